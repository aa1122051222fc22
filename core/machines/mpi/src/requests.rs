//! Starts sends and receives. Every one is a request, and a blocking call finishes its own at once.
//!
//! A message is read from its buffer as it is sent, and written to the other buffer as its receive
//! is finished. In between, the program must leave the buffer of a non-blocking call alone, so we
//! *guard* it.

use crate::buffer::{self, Buffer};
use crate::guard::Guard;
use crate::mailbox::{ANY_TAG, PROC_NULL, Pattern};
use crate::network::{FlightId, Message, Sender};
use crate::reports::Call;
use crate::slab::slab_key;
use crate::turn::{Answer, Turn};
use crate::unbuffered::WaitCount;
use crate::{CallSite, Effect, Envelope, Mistake, Payload, RankId, World};
use lockstep_protocol::msg;
use lockstep_vm::fault::Misuse;
use lockstep_vm::memory::{HOST_WRITE, Memory};
use std::rc::Rc;

/// The handle `MPI_REQUEST_NULL`. The handles of real requests follow it.
pub const NULL_REQUEST: i32 = 100_000;
/// This is added to the handle of a request that the program is never given. So a stale handle of
/// the program's cannot name it.
const PRIVATE: i32 = 1 << 29;

/// The most messages and requests that may be under way at once.
const MAX_PENDING: usize = 1 << 20;
/// The value of `MPI_BSEND_OVERHEAD`.
pub const BSEND_OVERHEAD: i32 = 96;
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
    /// It waits for no message, but for the peer to release its lock on a window.
    pub wants_lock: bool,
}

/// The arguments of a send or a receive.
#[derive(Clone)]
pub struct Transfer {
    pub buffer: Buffer,
    pub pattern: Pattern,
    pub mode: Mode,
    /// The non-blocking collective that it is part of.
    pub schedule: Option<RequestId>,
    /// The calling rank's number in the communicator.
    pub own_rank: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Message,
    /// A receive that was taken back before any message matched it.
    Cancelled,
    /// A whole non-blocking collective.
    Schedule {
        awaits: Option<RequestId>,
    },
    /// The message that such a collective is suspended on.
    Awaited {
        schedule: RequestId,
    },
    OneSided,
}

slab_key!(RequestId);

impl RequestId {
    pub fn from_handle(handle: i32) -> Self {
        Self((handle & !PRIVATE).wrapping_sub(NULL_REQUEST + 1) as u32)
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
    pub role: Role,
    /// Only the library or a persistent request knows of it.
    pub is_private: bool,
    pub guards: Vec<Guard>,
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
    /// The handle that names a request which exists.
    pub fn handle_of(&self, id: RequestId) -> u64 {
        if self.world.network.requests[id].is_private {
            id.handle() + PRIVATE as u64
        } else {
            id.handle()
        }
    }

    pub fn open_request(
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
            role: Role::Message,
            is_private: pattern.is_collective(),
            guards: Vec::new(),
            is_done: pattern.peer == PROC_NULL,
            started_after: network.replay.waits_of(self.id),
            peer_started_after: None,
            flight: None,
            delivered: None,
        }))
    }

    /// The messages of a non-blocking collective belong to the call that started it.
    fn open_transfer(&mut self, direction: Direction, transfer: &Transfer) -> Answer<RequestId> {
        let id = self.open_request(direction, transfer.buffer.clone(), transfer.pattern)?;
        if let Some(schedule) = transfer.schedule {
            let requests = &mut self.world.network.requests;
            requests[id].call = requests[schedule].call;
        }
        Ok(id)
    }

    /// Starts a send to the pattern's peer. A buffered one must fit in the attached bytes.
    pub fn send(&mut self, transfer: Transfer, attached_bytes: i64) -> Answer<RequestId> {
        let Transfer { pattern, mode, .. } = transfer;
        if pattern.peer == PROC_NULL {
            return self.open_transfer(Direction::Send, &transfer);
        }
        let needed = (transfer.buffer.items.bytes() as i64).saturating_add(BSEND_OVERHEAD.into());
        if mode.is_buffered() && !pattern.is_collective() && needed > attached_bytes {
            return Err(Mistake::bad_argument("attached", needed, attached_bytes).into());
        }
        self.need_own_step()?;
        self.catch_up()?;
        let id = self.open_transfer(Direction::Send, &transfer)?;
        let buffer = transfer.buffer;
        let bytes = buffer.items.bytes();
        let payload = Rc::new(buffer.read(&self.rank.memory, bytes)?);
        self.touch(&buffer, bytes, false);
        let envelope = Rc::new(Envelope {
            number: self.world.network.messages_sent + 1,
            from: self.id,
            to: RankId(pattern.peer as u32),
            source_in_communicator: transfer.own_rank,
            pattern: Pattern {
                peer: self.id.0 as i32,
                ..pattern
            },
            items: buffer.items.clone(),
            preview: preview_of(&payload),
            is_eager: mode.is_eager(bytes, self.world.settings.eager),
            site: self.world.network.requests[id].call.site,
            step: self.world.step,
            time: self.rank.clock,
        });
        self.show(Effect::Sent(envelope.clone()));
        self.world.charge_message(bytes);
        if mode.is_nonblocking() {
            self.add_guard(id, Guard::of_sent(buffer, payload.clone()));
        }

        let network = &mut self.world.network;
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
    pub fn receive(&mut self, transfer: Transfer) -> Answer<RequestId> {
        let Transfer { pattern, mode, .. } = transfer;
        if pattern.peer == PROC_NULL {
            return self.open_transfer(Direction::Receive, &transfer);
        }
        if mode.is_nonblocking() {
            self.need_own_step()?;
        }
        self.catch_up()?;
        let id = self.open_transfer(Direction::Receive, &transfer)?;
        let buffer = transfer.buffer;
        if let Some(warning) = lack_of_room(&self.rank.memory, &buffer) {
            self.report(warning);
        } else if mode.is_nonblocking() {
            self.add_guard(id, Guard::lifted(buffer, Direction::Receive));
            self.set_guards(id);
        }
        if mode.is_nonblocking() {
            self.show(Effect::Posted(self.operation_of(id)));
        }
        self.world.network.post(id);
        Ok(id)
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
            wants_lock: false,
        }
    }

    pub fn operation_of(&self, id: RequestId) -> Operation {
        let request = &self.world.network.requests[id];
        match request.role {
            Role::Schedule {
                awaits: Some(awaited),
            } => self.operation_of(awaited),
            _ => self.operation(request.direction, request.pattern),
        }
    }
}

impl World {
    pub(crate) fn charge_message(&mut self, bytes: u64) {
        self.bytes_in_use += bytes;
        self.fuel += MESSAGE_FUEL + bytes / 2;
    }
}

pub fn preview_of(payload: &Rc<Payload>) -> Rc<Payload> {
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
