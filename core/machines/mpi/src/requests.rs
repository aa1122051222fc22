//! Starts sends and receives. Every one is a request, and a blocking call finishes its own at once.
//!
//! A message is read from its buffer as it is sent, and written to the other buffer as its receive
//! is finished. In between, the program must leave the buffer of a non-blocking call alone, so we
//! *guard* it. A send's buffer is compared afterwards with what was sent. A receive's is made
//! unset, so that a read of it is noticed at once, and a write shows afterwards.

use crate::buffer::{self, Buffer};
use crate::mailbox::{ANY_TAG, PROC_NULL, Pattern};
use crate::network::{FlightId, Message, Sender};
use crate::reports::Call;
use crate::slab::slab_key;
use crate::turn::{Answer, Turn};
use crate::unbuffered::WaitCount;
use crate::{CallSite, Effect, Envelope, Mistake, Payload, RankId};
use lockstep_protocol::msg;
use lockstep_vm::fault::Misuse;
use lockstep_vm::memory::{HOST_WRITE, Memory};
use std::rc::Rc;

/// The handle `MPI_REQUEST_NULL`. The handles of real requests follow it.
pub const NULL_REQUEST: i32 = 100_000;

/// The most messages and requests that may be under way at once.
const MAX_PENDING: usize = 1 << 20;
/// Only this much of the start of a receive's buffer is guarded.
const GUARDED_BYTES: u64 = 1 << 16;
const PREVIEW_BYTES: usize = 256;
/// What a message costs the simulator besides its bytes, in units of one instruction.
const MESSAGE_FUEL: u64 = 200;

/// The mode of a send or a receive, as the bits that `mpi.h` gives it.
#[derive(Clone, Copy)]
pub struct Mode(pub i32);

impl Mode {
    fn is_synchronous(self) -> bool {
        self.0 & 1 != 0
    }

    fn is_buffered(self) -> bool {
        self.0 & 2 != 0
    }

    fn is_nonblocking(self) -> bool {
        self.0 & 4 != 0
    }

    /// Whether a send of so many bytes leaves without waiting for its receive.
    fn is_eager(self, bytes: u64, eager_limit: u64) -> bool {
        let is_short = eager_limit > 0 && bytes <= eager_limit;
        self.is_buffered() || (is_short && !self.is_synchronous())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Send,
    Receive,
}

/// A rank's send or receive, as the narration and the reports of deadlocks describe it.
#[derive(Clone, Copy)]
pub struct Operation {
    pub rank: RankId,
    pub site: CallSite,
    pub direction: Direction,
    /// The other rank, or `None` if any will do.
    pub peer: Option<RankId>,
    /// The tag, or `None` if any will do or this is part of a collective.
    pub tag: Option<i32>,
}

slab_key!(RequestId);

impl RequestId {
    pub fn from_handle(handle: i32) -> Self {
        Self(handle.wrapping_sub(NULL_REQUEST + 1) as u32)
    }

    pub fn handle(self) -> u64 {
        NULL_REQUEST as u64 + 1 + u64::from(self.0)
    }
}

/// A send or a receive that its rank has started and not finished.
#[derive(Clone)]
pub(crate) struct Request {
    /// The call that started it.
    pub call: Call,
    pub direction: Direction,
    pub pattern: Pattern,
    pub buffer: Buffer,
    /// What the buffer held at the start, if it is guarded.
    pub guarded: Option<Rc<Payload>>,
    /// The network has done its part, so finishing the request will not block.
    pub is_done: bool,
    /// How many waits its rank had finished when it started.
    pub started_after: WaitCount,
    /// The same for the other side, once the two have met.
    pub peer_started_after: Option<WaitCount>,
    /// A send's message, until that is delivered.
    pub flight: Option<FlightId>,
    /// A receive's message, once that is delivered.
    pub delivered: Option<Message>,
}

impl Turn<'_> {
    fn open_request(
        &mut self,
        direction: Direction,
        buffer: Buffer,
        pattern: Pattern,
    ) -> Answer<RequestId> {
        self.check_declaration(&buffer);
        let call = self.current_call();
        let network = &mut self.world.network;
        if network.requests.count() + network.flights.count() >= MAX_PENDING {
            let message = msg!("mpi.fault.pending", limit = MAX_PENDING);
            return Err(Mistake::fatal("limit", message).into());
        }
        Ok(network.requests.insert(Request {
            call,
            direction,
            pattern,
            buffer,
            guarded: None,
            is_done: pattern.peer == PROC_NULL,
            started_after: network.replay.waits_of(self.id),
            peer_started_after: None,
            flight: None,
            delivered: None,
        }))
    }

    /// Starts a send to the pattern's peer.
    pub fn send(
        &mut self,
        buffer: Buffer,
        pattern: Pattern,
        mode: Mode,
        source_in_communicator: i32,
    ) -> Answer<RequestId> {
        if pattern.peer == PROC_NULL {
            return self.open_request(Direction::Send, buffer, pattern);
        }
        self.need_own_step()?;
        self.catch_up()?;
        let id = self.open_request(Direction::Send, buffer.clone(), pattern)?;
        let bytes = buffer.items.bytes();
        let payload = Rc::new(buffer.read(&self.rank.memory, bytes)?);
        self.touch(&buffer, bytes, false);
        let envelope = Rc::new(Envelope {
            number: self.world.network.messages_sent + 1,
            from: self.id,
            to: RankId(pattern.peer as u32),
            source_in_communicator,
            pattern: Pattern {
                peer: self.id.0 as i32,
                ..pattern
            },
            items: buffer.items,
            preview: preview_of(&payload),
            is_eager: mode.is_eager(bytes, self.world.settings.eager),
            site: self.rank.site(),
            step: self.world.step,
            time: self.rank.clock,
        });
        self.show(Effect::Sent(envelope.clone()));
        self.world.bytes_in_use += bytes;
        self.world.fuel += MESSAGE_FUEL + bytes / 2;

        let network = &mut self.world.network;
        if mode.is_nonblocking() && self.world.settings.checks {
            network.requests[id].guarded = Some(payload.clone());
        }
        let message = Message { envelope, payload };
        if mode.is_buffered() {
            network.send(message, Sender::Nobody);
            network.requests[id].is_done = true;
        } else {
            let flight = network.send(message, Sender::Request(id));
            network.requests[id].flight = Some(flight);
        }
        Ok(id)
    }

    /// Starts a receive from the pattern's peer.
    pub fn receive(&mut self, buffer: Buffer, pattern: Pattern, mode: Mode) -> Answer<RequestId> {
        if pattern.peer == PROC_NULL {
            return self.open_request(Direction::Receive, buffer, pattern);
        }
        if mode.is_nonblocking() {
            self.need_own_step()?;
        }
        self.catch_up()?;
        let id = self.open_request(Direction::Receive, buffer.clone(), pattern)?;
        if let Some(warning) = lack_of_room(&self.rank.memory, &buffer) {
            self.report(warning);
        } else if mode.is_nonblocking() && self.world.settings.checks {
            self.guard_receive(id, &buffer)?;
        }
        if mode.is_nonblocking() {
            self.show(Effect::Posted(self.operation_of(id)));
        }
        self.world.network.post(id);
        Ok(id)
    }

    fn guard_receive(&mut self, id: RequestId, buffer: &Buffer) -> Answer<()> {
        let memory = &mut self.rank.memory;
        // A bad buffer is reported when a message is written to it, if one ever is.
        let Ok(before) = buffer.read(memory, buffer.items.bytes().min(GUARDED_BYTES)) else {
            return Ok(());
        };
        buffer.write(memory, &Payload::all_unset(before.bytes.len()))?;
        self.world.fuel += before.bytes.len() as u64;
        self.world.network.requests[id].guarded = Some(Rc::new(before));
        Ok(())
    }

    /// Describes a send or a receive that the present call makes or waits for.
    pub fn operation(&self, direction: Direction, pattern: Pattern) -> Operation {
        let has_tag = pattern.tag != ANY_TAG && !pattern.is_collective();
        Operation {
            rank: self.id,
            site: self.rank.site(),
            direction,
            peer: pattern.peer_rank(),
            tag: if has_tag { Some(pattern.tag) } else { None },
        }
    }

    pub fn operation_of(&self, id: RequestId) -> Operation {
        let request = &self.world.network.requests[id];
        self.operation(request.direction, request.pattern)
    }
}

fn preview_of(payload: &Rc<Payload>) -> Rc<Payload> {
    if payload.bytes.len() <= PREVIEW_BYTES {
        payload.clone()
    } else {
        Rc::new(payload.prefix(PREVIEW_BYTES))
    }
}

/// Warns of a receive that claims more room than its buffer has. A shorter message may still fit.
fn lack_of_room(memory: &Memory, buffer: &Buffer) -> Option<Mistake> {
    let bytes = buffer.items.bytes();
    if !buffer.is_contiguous() || bytes == 0 {
        return None;
    }
    let write = buffer::byte_access(memory, buffer.pointer, bytes, true);
    if memory.check(&write, HOST_WRITE, 0) != Err(Misuse::OutOfBounds) {
        return None;
    }
    let object_size = write.object.map_or(0, |object| i64::from(object.size));
    let room = (object_size - write.offset).max(0) as u64;
    let items = buffer.items.text();
    let message = msg!("mpi.fault.no-room", items, bytes, room);
    Some(Mistake::warning("out-of-bounds", message))
}
