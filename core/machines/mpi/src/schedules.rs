//! The machine's part in non-blocking collectives.
//!
//! The library records such a collective as a *schedule* of sends, receives and local work, and
//! runs it until it needs a message that has not come. The schedule is then suspended, and becomes
//! ready when that message does. A call that would wait or poll while a schedule is ready returns
//! [`AGAIN`] instead, and the library advances the schedule before it repeats the call. So, as in
//! MPICH, messages travel while the program computes, but a new round starts only inside MPI.
//!
//! The program sees one request, whose buffers are guarded except while the schedule runs.

use crate::Direction;
use crate::buffer::Buffer;
use crate::mailbox::Pattern;
use crate::requests::{NULL_REQUEST, RequestId, Role};
use crate::turn::{Answer, Turn};

/// Tells the library to advance its schedules, and then to repeat the call.
pub const AGAIN: i32 = -2;

impl Turn<'_> {
    /// Returns the request that stands for a new schedule.
    pub fn open_schedule(&mut self) -> Answer<RequestId> {
        let nothing = Buffer::empty(self.world.predefined_types[0].clone());
        let id = self.open_request(Direction::Receive, nothing, Pattern::NOBODY)?;
        let request = &mut self.world.network.requests[id];
        request.role = Role::Schedule { awaits: None };
        request.is_done = false;
        Ok(id)
    }

    /// Suspends a schedule until one of its messages is done. Returns false if it is done already.
    pub fn suspend(&mut self, schedule: RequestId, awaited: RequestId) -> bool {
        let requests = &mut self.world.network.requests;
        if requests[awaited].is_done {
            return false;
        }
        requests[awaited].role = Role::Awaited { schedule };
        requests[schedule].role = Role::Schedule {
            awaits: Some(awaited),
        };
        self.set_guards(schedule);
        true
    }

    pub fn has_ready_schedule(&self) -> bool {
        !self.world.network.ports[self.id].ready_schedules.is_empty()
    }

    /// Returns the handle of a schedule that can go on, or the null request.
    pub fn resume_schedule(&mut self) -> u64 {
        let network = &mut self.world.network;
        let Some(schedule) = network.ports[self.id].ready_schedules.pop_front() else {
            return NULL_REQUEST as u64;
        };
        network.requests[schedule].role = Role::Schedule { awaits: None };
        self.lift_guards(schedule);
        schedule.handle()
    }

    /// The buffers stay MPI's until the program has waited for the request.
    pub fn conclude_schedule(&mut self, schedule: RequestId) {
        self.set_guards(schedule);
        self.world.network.complete(schedule);
    }
}
