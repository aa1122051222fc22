//! Notices a program that uses a buffer while it is MPI's.
//!
//! A buffer that MPI reads is compared afterwards with what it held. One that MPI writes is made
//! unset, so that a read of it is noticed at once, and a write shows afterwards.

use crate::buffer::Buffer;
use crate::requests::RequestId;
use crate::turn::Turn;
use crate::{CallSite, Direction, Mistake, Payload};
use lockstep_protocol::msg;
use lockstep_vm::fault::MemoryAccess;
use lockstep_vm::memory::Memory;
use std::rc::Rc;

/// Only this much of the start of a receive's buffer is guarded.
pub const GUARDED_BYTES: u64 = 1 << 16;

#[derive(Clone)]
pub struct Guard {
    buffer: Buffer,
    direction: Direction,
    /// What the buffer held when the guard was set. A lifted guard has nothing.
    before: Option<Rc<Payload>>,
}

impl Guard {
    pub fn lifted(buffer: Buffer, direction: Direction) -> Self {
        Self {
            buffer,
            direction,
            before: None,
        }
    }

    /// Guards a buffer from which this payload has just been read.
    pub fn of_sent(buffer: Buffer, payload: Rc<Payload>) -> Self {
        Self {
            buffer,
            direction: Direction::Send,
            before: Some(payload),
        }
    }

    pub fn bytes(&self) -> u64 {
        let before = self.before.as_ref();
        before.map_or(0, |before| before.bytes.len() as u64)
    }

    /// A bad buffer is left unguarded. It is reported when a message uses it, if one ever does.
    pub fn set(&mut self, memory: &mut Memory) {
        let mut bytes = self.buffer.items.bytes();
        if self.direction == Direction::Receive {
            bytes = bytes.min(GUARDED_BYTES);
        }
        let Ok(before) = self.buffer.read(memory, bytes) else {
            return;
        };
        if self.direction == Direction::Receive {
            let unset = Payload::all_unset(before.bytes.len());
            if self.buffer.write(memory, &unset).is_err() {
                return;
            }
        }
        self.before = Some(Rc::new(before));
    }

    /// Gives the buffer back, and returns whether the program has left it alone.
    pub fn lift(&mut self, memory: &mut Memory) -> bool {
        let Some(before) = self.before.take() else {
            return true;
        };
        let bytes = before.bytes.len();
        let Ok(now) = self.buffer.read(memory, bytes as u64) else {
            return false;
        };
        match self.direction {
            Direction::Send => now == *before,
            Direction::Receive => {
                now.unset_bytes() == bytes && self.buffer.write(memory, &before).is_ok()
            }
        }
    }

    /// Whether the access is to bytes that this guard has made unset.
    pub fn hides(&self, access: &MemoryAccess) -> bool {
        self.direction == Direction::Receive && self.buffer.contains(access, self.bytes())
    }
}

impl Turn<'_> {
    /// Adds a buffer to those of a request. It is guarded from the next [`Self::set_guards`] on.
    pub fn add_guard(&mut self, id: RequestId, guard: Guard) {
        if self.world.settings.checks {
            self.world.network.requests[id].guards.push(guard);
        }
    }

    pub fn set_guards(&mut self, id: RequestId) {
        for guard in &mut self.world.network.requests[id].guards {
            if guard.before.is_none() {
                guard.set(&mut self.rank.memory);
                self.world.fuel += guard.bytes();
            }
        }
    }

    /// Gives a request's buffers back to the program, which should have left them alone.
    pub fn lift_guards(&mut self, id: RequestId) {
        let request = &mut self.world.network.requests[id];
        let mut is_untouched = true;
        for guard in &mut request.guards {
            self.world.fuel += guard.bytes();
            is_untouched &= guard.lift(&mut self.rank.memory);
        }
        if !is_untouched {
            let site = request.call.site;
            let mistake = Mistake::minor("buffer-in-use", msg!("mpi.fault.written-early"));
            self.report(mistake.involving(site));
        }
    }

    /// The call that is to write the guarded bytes that this access falls in.
    pub fn receive_that_guards(&self, access: &MemoryAccess) -> Option<CallSite> {
        let network = &self.world.network;
        for request in network.requests.iter() {
            if request.call.rank == self.id && request.guards.iter().any(|own| own.hides(access)) {
                return Some(request.call.site);
            }
        }
        network.windows.put_that_hides(self.id, access)
    }
}
