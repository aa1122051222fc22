//! Finishes requests, and looks for those that are done and for messages that have come.

use crate::buffer::Buffer;
use crate::mailbox::{ANY_SOURCE, ANY_TAG, PROC_NULL, Pattern};
use crate::network::{Message, Sender};
use crate::requests::{NULL_REQUEST, Request, RequestId, Role};
use crate::schedules::AGAIN;
use crate::turn::{Answer, Turn};
use crate::unbuffered::Wait;
use crate::{Direction, Effect, Envelope, Mistake, Operation};
use lockstep_cc::ir::Scalar;
use lockstep_protocol::msg;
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
    is_cancelled: bool,
}

impl Status {
    fn empty(source: i32) -> Self {
        Self {
            source,
            tag: ANY_TAG,
            bytes: 0,
            is_cancelled: false,
        }
    }

    fn of(envelope: &Envelope) -> Self {
        Self {
            source: envelope.source_in_communicator,
            tag: envelope.pattern.tag,
            bytes: envelope.items.bytes() as i32,
            is_cancelled: false,
        }
    }
}

/// Finishing requests.
impl Turn<'_> {
    /// The rank's request with this handle, or `None` for a null or an inactive one.
    fn request_with_handle(&self, handle: i32) -> Answer<Option<RequestId>> {
        if handle == NULL_REQUEST {
            return Ok(None);
        }
        if let Some(persistent) = self.persistent_with_handle(handle) {
            return Ok(self.world.network.persistent[persistent].active);
        }
        let id = RequestId::from_handle(handle);
        match self.world.network.requests.get(id) {
            Some(request)
                if request.call.rank == self.id && self.handle_of(id) == handle as u64 =>
            {
                Ok(Some(id))
            }
            _ => Err(Mistake::bad_argument("request", handle.into(), 0).into()),
        }
    }

    fn write_status(&mut self, address: u64, status: Status) -> Answer<()> {
        // The addresses 0 and 1 are the ways of asking for no status.
        if address <= 1 {
            return Ok(());
        }
        let error = 0;
        let cancelled = status.is_cancelled.into();
        let fields = [status.source, status.tag, error, status.bytes, cancelled];
        let fields = fields.map(i32::to_le_bytes);
        Caller::HOST.write(&mut self.rank.memory, address, fields.as_flattened())?;
        Ok(())
    }

    /// Waits for a request and frees it. It `is_optional` if the program would have gone on without
    /// it, as after `MPI_Test` or `MPI_Waitany`.
    ///
    /// Returns what the program's handle is to become, or [`AGAIN`].
    pub fn finish(&mut self, handle: i32, status_address: u64, is_optional: bool) -> Answer<i32> {
        let mut status = Status::empty(ANY_SOURCE);
        if let Some(id) = self.request_with_handle(handle)? {
            let request = &self.world.network.requests[id];
            if !request.is_done {
                if self.has_ready_schedule() {
                    return Ok(AGAIN);
                }
                return Err(self.block_on(self.operation_of(id)));
            }
            if request.delivered.is_some() {
                self.need_own_step()?;
            }
            status = self.retire(id, is_optional)?;
        }
        self.write_status(status_address, status)?;
        let Some(persistent) = self.persistent_with_handle(handle) else {
            return Ok(NULL_REQUEST);
        };
        self.world.network.persistent[persistent].active = None;
        Ok(handle)
    }

    /// Frees a request that is done, and hands over its message if it has one.
    fn retire(&mut self, id: RequestId, is_optional: bool) -> Answer<Status> {
        let operation = self.operation_of(id);
        self.lift_guards(id);
        let request = self.world.network.requests.remove(id);
        let Some(message) = &request.delivered else {
            self.finish_send(&request, operation, is_optional);
            return Ok(Status {
                is_cancelled: request.role == Role::Cancelled,
                ..Status::empty(PROC_NULL)
            });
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
        Ok(Status::of(&message.envelope))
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

    /// Frees a request without waiting for it, as `MPI_Request_free` does.
    pub fn abandon(&mut self, handle: i32) -> Answer<()> {
        if let Some(id) = self.message_with_handle(handle)? {
            let request = &self.world.network.requests[id];
            if request.role == Role::Cancelled {
                self.lift_guards(id);
            } else if request.direction == Direction::Receive {
                return Err(Mistake::fatal("unsupported", msg!("mpi.fault.free-receive")).into());
            }
            let network = &mut self.world.network;
            if let Some(flight) = network.requests.remove(id).flight {
                network.flights[flight].sender = Sender::Nobody;
            }
        }
        if let Some(persistent) = self.persistent_with_handle(handle) {
            self.world.network.persistent.remove(persistent);
        }
        Ok(())
    }

    /// Takes back a receive, unless a message has matched it.
    pub fn cancel(&mut self, handle: i32) -> Answer<()> {
        self.catch_up()?;
        let Some(id) = self.message_with_handle(handle)? else {
            return Err(Mistake::bad_argument("request", handle.into(), 0).into());
        };
        let network = &mut self.world.network;
        let request = &mut network.requests[id];
        if request.direction == Direction::Send {
            return Err(Mistake::fatal("unsupported", msg!("mpi.fault.cancel-send")).into());
        }
        if network.ports[self.id].mailbox.withdraw(request.pattern, id) {
            request.role = Role::Cancelled;
            network.complete(id);
        }
        Ok(())
    }

    /// The send or the receive with this handle, or `None` for an inactive persistent request.
    fn message_with_handle(&self, handle: i32) -> Answer<Option<RequestId>> {
        if handle == NULL_REQUEST {
            return Err(Mistake::bad_argument("request", handle.into(), 0).into());
        }
        let id = self.request_with_handle(handle)?;
        if let Some(id) = id
            && let Role::Schedule { .. } = self.world.network.requests[id].role
        {
            return Err(Mistake::bad_argument("collective-request", 0, 0).into());
        }
        Ok(id)
    }
}

/// Tests and probes. Each either `blocks` until it finds something, or polls. Before it does
/// either, it returns [`AGAIN`] if a non-blocking collective can go on.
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
        if self.has_ready_schedule() {
            return Ok(AGAIN);
        }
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

    /// Returns 1 if a message that fits the pattern has come, or else 0. The message stays where it is.
    pub fn probe(&mut self, pattern: Pattern, status_address: u64, blocks: bool) -> Answer<i32> {
        if pattern.peer == PROC_NULL {
            self.write_status(status_address, Status::empty(PROC_NULL))?;
            return Ok(1);
        }
        self.catch_up()?;
        let operation = self.operation(Direction::Receive, pattern);
        let Some(flight) = self.world.network.ports[self.id].mailbox.peek(pattern) else {
            if self.has_ready_schedule() {
                return Ok(AGAIN);
            }
            if blocks {
                return Err(self.block_on(operation));
            }
            self.poll_in_vain();
            return Ok(0);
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
        Ok(1)
    }

    fn poll_in_vain(&mut self) {
        self.rank.set_clock(self.rank.clock + POLL_NANOSECONDS);
        self.show(Effect::Polled);
    }
}
