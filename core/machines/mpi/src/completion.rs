//! Finishes requests, and looks for those that are done and for messages that have come.

use crate::buffer::Buffer;
use crate::mailbox::{ANY_SOURCE, ANY_TAG, PROC_NULL, Pattern};
use crate::network::{Message, Sender};
use crate::requests::{NULL_REQUEST, Request, RequestId};
use crate::turn::{Answer, Turn};
use crate::unbuffered::Wait;
use crate::{CallSite, Direction, Effect, Envelope, Mistake, Operation};
use lockstep_cc::ir::Scalar;
use lockstep_protocol::msg;
use lockstep_vm::fault::MemoryAccess;
use lockstep_vm::inspect::Whereabouts;
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::HOST_READ;

/// The value of `MPI_UNDEFINED`.
pub const UNDEFINED: i32 = -32766;
/// What the library is told when none of its requests is done.
const NONE_DONE: i32 = -1;
/// A test that finds nothing takes this long, so that a loop of tests lets time pass.
const POLL_NANOSECONDS: u64 = 200;
/// What looking at one of an array of requests costs the simulator.
const HANDLE_FUEL: u64 = 10;
const HANDLE_BYTES: u32 = 4;

/// The contents of an `MPI_Status`.
struct Status {
    source: i32,
    tag: i32,
    bytes: i32,
}

impl Status {
    fn empty(source: i32) -> Self {
        Self {
            source,
            tag: ANY_TAG,
            bytes: 0,
        }
    }

    fn of(envelope: &Envelope) -> Self {
        Self {
            source: envelope.source_in_communicator,
            tag: envelope.pattern.tag,
            bytes: envelope.items.bytes() as i32,
        }
    }
}

/// Finishing requests.
impl Turn<'_> {
    /// The rank's request with this handle, or `None` for a null request.
    fn request_with_handle(&self, handle: i32) -> Answer<Option<RequestId>> {
        if handle == NULL_REQUEST {
            return Ok(None);
        }
        let id = RequestId::from_handle(handle);
        match self.world.network.requests.get(id) {
            Some(request) if request.call.rank == self.id => Ok(Some(id)),
            _ => Err(Mistake::bad_argument("request", handle.into(), 0).into()),
        }
    }

    fn write_status(&mut self, address: u64, status: Status) -> Answer<()> {
        // The addresses 0 and 1 are the ways of asking for no status.
        if address <= 1 {
            return Ok(());
        }
        let error = 0;
        let fields = [status.source, status.tag, error, status.bytes].map(i32::to_le_bytes);
        Caller::HOST.write(&mut self.rank.memory, address, fields.as_flattened())?;
        Ok(())
    }

    /// Waits for a request and frees it. It `is_optional` if the program would have gone on without
    /// it, as after `MPI_Test` or `MPI_Waitany`.
    pub fn finish(&mut self, handle: i32, status_address: u64, is_optional: bool) -> Answer<()> {
        let Some(id) = self.request_with_handle(handle)? else {
            return self.write_status(status_address, Status::empty(ANY_SOURCE));
        };
        let operation = self.operation_of(id);
        let request = &self.world.network.requests[id];
        if !request.is_done {
            return Err(self.block_on(operation));
        }
        if request.delivered.is_some() {
            self.need_own_step()?;
        }

        let request = self.world.network.requests.remove(id);
        self.unguard(&request)?;
        let Some(message) = &request.delivered else {
            self.finish_send(&request, operation, is_optional);
            return self.write_status(status_address, Status::empty(PROC_NULL));
        };
        let had_choice = is_optional || self.wildcard_had_choice(operation);
        self.world.network.replay.add(Wait {
            operation,
            peer: message.envelope.from,
            peer_started_after: request.peer_started_after,
            had_choice,
            step: request.call.step,
        });
        self.unpack(&request.buffer, message)?;
        self.write_status(status_address, Status::of(&message.envelope))
    }

    /// Adds a send to the unbuffered replay, unless it would never have waited for its receive. Its
    /// message may still be on its way, and must no longer point to the request.
    fn finish_send(&mut self, request: &Request, operation: Operation, is_optional: bool) {
        let network = &mut self.world.network;
        let needs_receive = request.peer_started_after.is_some() || request.flight.is_some();
        let sender = match operation.peer {
            Some(peer) if needs_receive && !is_optional => Sender::Wait(network.replay.add(Wait {
                operation,
                peer,
                peer_started_after: request.peer_started_after,
                had_choice: false,
                step: request.call.step,
            })),
            _ => Sender::Nobody,
        };
        if let Some(flight) = request.flight {
            network.flights[flight].sender = sender;
        }
    }

    /// Whether a receive could have taken another message. It could not if only one rank could be
    /// sending, since one rank's messages keep their order.
    fn wildcard_had_choice(&self, receive: Operation) -> bool {
        let ports = &self.world.network.ports;
        receive.peer.is_none() && (ports.len() > 2 || ports[self.id].has_sent_to_itself)
    }

    /// Gives a guarded buffer back to the program, which should have left it alone.
    fn unguard(&mut self, request: &Request) -> Answer<()> {
        let Some(before) = &request.guarded else {
            return Ok(());
        };
        let bytes = before.bytes.len();
        let now = request.buffer.read(&self.rank.memory, bytes as u64);
        let is_untouched = now.is_ok_and(|now| match request.direction {
            Direction::Send => now == **before,
            Direction::Receive => now.unset_bytes() == bytes,
        });
        self.world.fuel += bytes as u64;
        if !is_untouched {
            let mistake = Mistake::minor("buffer-in-use", msg!("mpi.fault.written-early"));
            self.report(mistake.involving(request.call.site));
        } else if request.direction == Direction::Receive {
            request.buffer.write(&mut self.rank.memory, before)?;
        }
        Ok(())
    }

    /// Writes a message to its receive's buffer, if it fits.
    fn unpack(&mut self, buffer: &Buffer, message: &Message) -> Answer<()> {
        let envelope = &message.envelope;
        let sent = &envelope.items;
        let wanted = &buffer.items;
        self.show(Effect::Received(envelope.clone()));
        self.world.bytes_in_use -= sent.bytes();

        let mut report = |mut mistake: Mistake| {
            mistake.message = mistake
                .message
                .with("sent", sent.text())
                .with("wanted", wanted.text())
                .with("other", envelope.from);
            self.report(mistake.involving(envelope.site).about(envelope));
        };
        if let Some([theirs, own]) = sent.first_clash(wanted) {
            let text = msg!("mpi.fault.types", theirs, own);
            report(Mistake::minor("type-mismatch", text));
        }
        if envelope.pattern.is_collective() && sent.bytes() != wanted.bytes() {
            let text = msg!("mpi.fault.share");
            report(Mistake::fatal("collective-mismatch", text));
        } else if sent.bytes() > wanted.bytes() {
            let text = msg!("mpi.fault.truncated");
            report(Mistake::fatal("count-mismatch", text));
        } else {
            buffer.write(&mut self.rank.memory, &message.payload)?;
            self.touch(buffer, sent.bytes(), true);
            if let Some(logged) = self.world.network.log.message_mut(envelope.number) {
                logged.received_in_step = Some(self.world.step);
            }
        }
        Ok(())
    }

    /// Frees a send's request without waiting for it, as `MPI_Request_free` does.
    pub fn abandon(&mut self, handle: i32) -> Answer<()> {
        let Some(id) = self.request_with_handle(handle)? else {
            return Err(Mistake::bad_argument("request", handle.into(), 0).into());
        };
        let network = &mut self.world.network;
        if network.requests[id].direction == Direction::Receive {
            return Err(Mistake::fatal("unsupported", msg!("mpi.fault.free-receive")).into());
        }
        if let Some(flight) = network.requests.remove(id).flight {
            network.flights[flight].sender = Sender::Nobody;
        }
        Ok(())
    }

    /// The call that started a receive whose guarded buffer this access falls in.
    pub fn receive_that_guards(&self, access: &MemoryAccess) -> Option<CallSite> {
        for request in self.world.network.requests.iter() {
            if request.call.rank == self.id
                && request.direction == Direction::Receive
                && let Some(before) = &request.guarded
                && request.buffer.contains(access, before.bytes.len() as u64)
            {
                return Some(request.call.site);
            }
        }
        None
    }
}

/// Tests and probes. Each either `blocks` until it finds something, or polls.
impl Turn<'_> {
    /// Returns the index of the first request in an array that is done, or [`NONE_DONE`], or
    /// [`UNDEFINED`] if all are null.
    pub fn find_done(&mut self, handles: u64, count: i32, blocks: bool) -> Answer<i32> {
        self.catch_up()?;
        let mut first_pending = None;
        for index in 0..count {
            let handle = self.read_handle(handles, index as u32)?;
            self.world.fuel += HANDLE_FUEL;
            let Some(id) = self.request_with_handle(handle)? else {
                continue;
            };
            if self.world.network.requests[id].is_done {
                return Ok(index);
            }
            first_pending.get_or_insert(id);
        }
        let Some(pending) = first_pending else {
            return Ok(UNDEFINED);
        };
        if blocks {
            return Err(self.block_on(self.operation_of(pending)));
        }
        self.poll_in_vain();
        Ok(NONE_DONE)
    }

    /// A handle that was never set reads as 0, which names no request.
    fn read_handle(&self, handles: u64, index: u32) -> Answer<i32> {
        let memory = &self.rank.memory;
        let offset = HANDLE_BYTES * index;
        let read = memory.access_at(handles, offset.into(), HANDLE_BYTES.into(), false);
        memory.reach(read, HOST_READ, 0)?;
        let place = Whereabouts::at(handles);
        let bits = place.read(memory, offset, Scalar::I32);
        Ok(bits.unwrap_or(0) as i32)
    }

    /// Returns whether a message that fits the pattern has come. The message stays where it is.
    pub fn probe(&mut self, pattern: Pattern, status_address: u64, blocks: bool) -> Answer<bool> {
        if pattern.peer == PROC_NULL {
            self.write_status(status_address, Status::empty(PROC_NULL))?;
            return Ok(true);
        }
        self.catch_up()?;
        let operation = self.operation(Direction::Receive, pattern);
        let Some(flight) = self.world.network.ports[self.id].mailbox.peek(pattern) else {
            if blocks {
                return Err(self.block_on(operation));
            }
            self.poll_in_vain();
            return Ok(false);
        };

        let flight = &self.world.network.flights[flight];
        let status = Status::of(&flight.message.envelope);
        let wait = Wait {
            operation,
            peer: flight.message.envelope.from,
            peer_started_after: Some(flight.sent_after),
            had_choice: !blocks || self.wildcard_had_choice(operation),
            step: self.world.step,
        };
        self.world.network.replay.add(wait);
        self.write_status(status_address, status)?;
        Ok(true)
    }

    fn poll_in_vain(&mut self) {
        self.rank.set_clock(self.rank.clock + POLL_NANOSECONDS);
        self.show(Effect::Polled);
    }
}
