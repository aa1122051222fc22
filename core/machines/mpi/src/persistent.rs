//! Persistent requests: the arguments of a send or a receive, kept so that it can be started often.
//! Each start makes an ordinary request. Between them, the persistent one counts as null.

use crate::requests::{RequestId, Transfer};
use crate::slab::slab_key;
use crate::turn::{Answer, Turn};
use crate::{Direction, Mistake, RankId};

/// The handles lie above those of all ordinary requests.
const FIRST_HANDLE: i32 = 2_000_000;
const MAX_PERSISTENT: usize = 1 << 20;

slab_key!(PersistentId);

#[derive(Clone)]
pub(crate) struct Persistent {
    rank: RankId,
    direction: Direction,
    transfer: Transfer,
    /// The request that its latest start made, until that is finished.
    pub active: Option<RequestId>,
}

impl Turn<'_> {
    /// Returns the handle of a new persistent request.
    pub fn prepare(&mut self, direction: Direction, transfer: Transfer) -> Answer {
        self.check_declaration(&transfer.buffer);
        let persistent = &mut self.world.network.persistent;
        if persistent.count() >= MAX_PERSISTENT {
            return Err(Mistake::bad_argument("too-many", 0, MAX_PERSISTENT as i64).into());
        }
        let id = persistent.insert(Persistent {
            rank: self.id,
            direction,
            transfer,
            active: None,
        });
        Ok(FIRST_HANDLE as u64 + u64::from(id.0))
    }

    /// The rank's persistent request with this handle, if it has one.
    pub fn persistent_with_handle(&self, handle: i32) -> Option<PersistentId> {
        let id = PersistentId(handle.wrapping_sub(FIRST_HANDLE) as u32);
        let persistent = self.world.network.persistent.get(id)?;
        (persistent.rank == self.id).then_some(id)
    }

    /// Starts a persistent request, as `MPI_Start` does.
    pub fn activate(&mut self, handle: i32, attached_bytes: i64) -> Answer<()> {
        let Some(id) = self.persistent_with_handle(handle) else {
            return Err(Mistake::bad_argument("not-persistent", 0, 0).into());
        };
        let persistent = &self.world.network.persistent[id];
        if persistent.active.is_some() {
            return Err(Mistake::bad_argument("active", 0, 0).into());
        }
        let transfer = persistent.transfer.clone();
        let request = match persistent.direction {
            Direction::Send => self.send(transfer, attached_bytes)?,
            Direction::Receive => self.receive(transfer)?,
        };
        self.world.network.requests[request].is_private = true;
        self.world.network.persistent[id].active = Some(request);
        Ok(())
    }
}
