//! Starts sends and receives.
//!
//! A message is read from its buffer as it is sent, and written to the other as its receive is finished. Meanwhile the
//! buffer of a non-blocking receive is made unset, so that a read of it is noticed, and a write shows afterwards.

use super::Effect;
use super::buffer::{self, Buffer, Payload};
use super::mailbox::{ANY_TAG, Pattern};
use super::network::{Envelope, Message, Request, Sender};
use super::reports::{Mistake, Waiting};
use super::turn::{Answer, Turn};
use lockstep_protocol::msg;
use lockstep_vm::fault::Misuse;
use lockstep_vm::memory::HOST_WRITE;
use std::rc::Rc;

pub const NOBODY: i32 = -1;
pub const NULL_REQUEST: i32 = 100_000;
/// The bits of a mode, as in mpi.h.
const SYNCHRONOUS: i32 = 1;
const BUFFERED: i32 = 2;
const IMMEDIATE: i32 = 4;

/// Messages and requests that are under way at once.
const MAX_PENDING: usize = 1 << 20;
const GUARDED_BYTES: u64 = 1 << 16;
const PREVIEW_BYTES: usize = 256;
/// What a message takes to simulate, in instructions, besides its bytes.
const MESSAGE_FUEL: u64 = 200;

impl Turn<'_> {
    fn open(&mut self, buffer: Buffer, pattern: Pattern, sends: bool) -> Answer<u32> {
        self.check_declaration(&buffer);
        let (rank, site, step) = (self.number, self.site(), self.world.step);
        let network = &mut self.world.network;
        if network.requests.count() + network.flights.count() >= MAX_PENDING {
            return Err(
                Mistake::fatal("limit", msg!("mpi.fault.pending", limit = MAX_PENDING)).into(),
            );
        }
        let (done, after) = (pattern.source == NOBODY, network.unbuffered.waits(rank));
        let (guarded, counterpart, flight, delivered) = Default::default();
        let request = Request {
            rank,
            site,
            step,
            sends,
            pattern,
            buffer,
            guarded,
            done,
            after,
            counterpart,
            flight,
            delivered,
        };
        Ok(network.requests.insert(request))
    }

    /// The pattern's source is the receiver. `source` is this rank in the communicator.
    pub fn send(&mut self, buffer: Buffer, pattern: Pattern, mode: i32, source: i32) -> Answer {
        if pattern.source == NOBODY {
            return self.open(buffer, pattern, true).map(handle_of);
        }
        self.ensure_fresh()?;
        self.catch_up()?;
        let (items, bytes) = (buffer.items.clone(), buffer.items.bytes());
        let slot = self.open(buffer.clone(), pattern, true)?;
        let payload = Rc::new(buffer.read(&self.rank.memory, bytes)?);
        let short = payload.bytes.len() <= PREVIEW_BYTES;
        let limit = self.world.settings.eager;
        let envelope = Rc::new(Envelope {
            number: self.world.network.messages + 1,
            from: self.number,
            to: pattern.source as u32,
            source,
            pattern: Pattern {
                source: self.number as i32,
                ..pattern
            },
            items,
            preview: if short {
                payload.clone()
            } else {
                Rc::new(payload.start(PREVIEW_BYTES))
            },
            eager: mode & BUFFERED != 0 || mode & SYNCHRONOUS == 0 && bytes <= limit && limit > 0,
            site: self.site(),
            step: self.world.step,
            time: self.rank.clock,
        });
        self.show(Effect::Sent(envelope.clone()));
        self.world.in_use += bytes;
        self.world.spent += MESSAGE_FUEL + bytes / 2;
        let (network, watched) = (
            &mut self.world.network,
            mode & IMMEDIATE != 0 && self.world.settings.checks,
        );
        network.requests[slot].guarded = watched.then(|| payload.clone());
        let message = Message { envelope, payload };
        if mode & BUFFERED != 0 {
            network.send(message, Sender::Nobody);
            network.requests[slot].done = true;
        } else {
            network.requests[slot].flight = Some(network.send(message, Sender::Request(slot)));
        }
        Ok(handle_of(slot))
    }

    pub fn receive(&mut self, buffer: Buffer, pattern: Pattern, mode: i32) -> Answer {
        if pattern.source == NOBODY {
            return self.open(buffer, pattern, false).map(handle_of);
        }
        if mode & IMMEDIATE != 0 {
            self.ensure_fresh()?;
        }
        self.catch_up()?;
        let slot = self.open(buffer.clone(), pattern, false)?;
        let (memory, bytes) = (&mut self.rank.memory, buffer.items.bytes());
        let spot = buffer::spot(memory, buffer.pointer, bytes, true);
        if buffer.is_contiguous()
            && bytes > 0
            && memory.check(&spot, HOST_WRITE, 0) == Err(Misuse::OutOfBounds)
        {
            let room = (spot.object.map_or(0, |object| i64::from(object.size)) - spot.offset).max(0)
                as u64;
            let message = msg!(
                "mpi.fault.no-room",
                items = buffer.items.text(),
                bytes,
                room
            );
            self.report(Mistake::warning("out-of-bounds", message));
        } else if mode & IMMEDIATE != 0
            && self.world.settings.checks
            && let Ok(before) = buffer.read(memory, bytes.min(GUARDED_BYTES))
        {
            buffer.write(memory, &Payload::blank(before.bytes.len()))?;
            self.world.spent += before.bytes.len() as u64;
            self.world.network.requests[slot].guarded = Some(Rc::new(before));
        }
        if mode & IMMEDIATE != 0 {
            self.show(Effect::Posted(self.waiting_for(slot)));
        }
        self.world.network.post(slot);
        Ok(handle_of(slot))
    }

    pub fn waiting(&self, pattern: Pattern, sends: bool) -> Waiting {
        let tag = Some(pattern.tag).filter(|&tag| tag != ANY_TAG && !pattern.is_collective());
        Waiting {
            rank: self.number,
            site: self.site(),
            sends,
            peer: pattern.source.try_into().ok(),
            tag,
        }
    }

    pub fn waiting_for(&self, slot: u32) -> Waiting {
        let request = &self.world.network.requests[slot];
        self.waiting(request.pattern, request.sends)
    }
}

fn handle_of(slot: u32) -> u64 {
    NULL_REQUEST as u64 + 1 + u64::from(slot)
}
