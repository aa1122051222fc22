//! Finishes requests, and looks for those that are done and for messages that have come.

use super::Effect;
use super::buffer::Buffer;
use super::mailbox::{ANY_SOURCE, ANY_TAG, Pattern};
use super::network::{Envelope, Message, Request, Sender};
use super::reports::{Mistake, Site, Waiting};
use super::requests::{NOBODY, NULL_REQUEST};
use super::services::refusal;
use super::turn::{Answer, Turn};
use super::unbuffered::Need;
use lockstep_cc::ir::Scalar;
use lockstep_protocol::msg;
use lockstep_vm::fault::MemoryAccess;
use lockstep_vm::inspect::Whereabouts;
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::HOST_READ;

pub const UNDEFINED: i32 = -32766;
const POLL_NANOSECONDS: u64 = 200;

impl Turn<'_> {
    /// `None` for a null request.
    fn slot_of(&self, handle: i32) -> Answer<Option<u32>> {
        let slot = handle.wrapping_sub(NULL_REQUEST + 1) as u32;
        match self.world.network.requests.get(slot) {
            Some(request) if request.rank == self.number => Ok(Some(slot)),
            _ if handle == NULL_REQUEST => Ok(None),
            _ => Err(refusal("request", handle.into(), 0).into()),
        }
    }

    /// The source, the tag and the length. Small addresses are the ways of asking for none.
    fn write_status(&mut self, status: u64, [source, tag, bytes]: [i32; 3]) -> Answer<()> {
        if status > 1 {
            let fields = [source, tag, 0, bytes].map(i32::to_le_bytes);
            Caller::HOST.write(&mut self.rank.memory, status, fields.as_flattened())?;
        }
        Ok(())
    }

    pub fn finish(&mut self, handle: i32, status: u64, chosen: bool) -> Answer<()> {
        let Some(slot) = self.slot_of(handle)? else {
            return self.write_status(status, [ANY_SOURCE, ANY_TAG, 0]);
        };
        let (request, waiting) = (&self.world.network.requests[slot], self.waiting_for(slot));
        if !request.done {
            return Err(self.sleep(waiting));
        }
        if request.delivered.is_some() {
            self.ensure_fresh()?;
        }
        let request = self.world.network.requests.remove(slot);
        self.unguard(&request)?;
        let (after, step) = (request.counterpart, request.step);
        if let Some(message) = &request.delivered {
            let (peer, chosen) = (message.envelope.from, chosen || self.had_choice(waiting));
            self.world.network.unbuffered.add(Need {
                waiting,
                peer,
                after,
                chosen,
                step,
            });
            self.unpack(&request.buffer, message)?;
            return self.write_status(status, status_of(&message.envelope));
        }
        let (network, mut sender) = (&mut self.world.network, Sender::Nobody);
        if let Some(peer) = waiting
            .peer
            .filter(|_| !chosen && (after.is_some() || request.flight.is_some()))
        {
            sender = Sender::Need(network.unbuffered.add(Need {
                waiting,
                peer,
                after,
                chosen,
                step,
            }));
        }
        request
            .flight
            .into_iter()
            .for_each(|flight| network.flights[flight].sender = sender);
        self.write_status(status, [NOBODY, ANY_TAG, 0])
    }

    /// A wildcard has none if only one rank could be sending: one rank's messages keep their order.
    fn had_choice(&self, waiting: Waiting) -> bool {
        let ports = &self.world.network.ports;
        waiting.peer.is_none()
            && (ports.len() > 2 || ports[self.number as usize].has_sent_to_itself)
    }

    /// The buffer is the program's again. It should have been left alone.
    fn unguard(&mut self, request: &Request) -> Answer<()> {
        let Some(before) = &request.guarded else {
            return Ok(());
        };
        let (memory, bytes) = (&mut self.rank.memory, before.bytes.len());
        let untouched = match request.buffer.read(memory, bytes as u64) {
            Ok(now) if request.sends => now == **before,
            Ok(now) => now.unset.iter().map(|gap| gap.len()).sum::<usize>() == bytes,
            Err(_) => false,
        };
        self.world.spent += bytes as u64;
        if !untouched {
            self.report(
                Mistake::minor("buffer-in-use", msg!("mpi.fault.written-early")).with(request.site),
            );
        } else if !request.sends {
            request.buffer.write(memory, before)?;
        }
        Ok(())
    }

    fn unpack(&mut self, buffer: &Buffer, Message { envelope, payload }: &Message) -> Answer<()> {
        self.show(Effect::Received(envelope.clone()));
        let (sent, wanted) = (&envelope.items, &buffer.items);
        self.world.in_use -= sent.bytes();
        let mut report = |mistake: Mistake| {
            let message = mistake
                .message
                .with("sent", sent.text())
                .with("wanted", wanted.text());
            let message = message.with("other", envelope.from);
            self.report(
                Mistake { message, ..mistake }
                    .with(envelope.site)
                    .about(envelope.number),
            );
        };
        let clash = sent.clash(wanted);
        if let Some([theirs, own]) = clash {
            report(Mistake::minor(
                "type-mismatch",
                msg!("mpi.fault.types", theirs, own),
            ));
        }
        if envelope.pattern.is_collective() && sent.bytes() != wanted.bytes() {
            report(Mistake::fatal(
                "collective-mismatch",
                msg!("mpi.fault.share"),
            ));
        } else if sent.bytes() > wanted.bytes() {
            report(Mistake::fatal(
                "count-mismatch",
                msg!("mpi.fault.truncated"),
            ));
        } else {
            buffer.write(&mut self.rank.memory, payload)?;
            let (journey, step) = (
                self.world.network.log.journey_mut(envelope.number),
                self.world.step,
            );
            journey
                .into_iter()
                .for_each(|journey| journey.received = Some(step));
        }
        Ok(())
    }

    pub fn abandon(&mut self, handle: i32) -> Answer<()> {
        let slot = self
            .slot_of(handle)?
            .ok_or_else(|| refusal("request", handle.into(), 0))?;
        let network = &mut self.world.network;
        if !network.requests[slot].sends {
            return Err(Mistake::fatal("unsupported", msg!("mpi.fault.free-receive")).into());
        }
        let flight = network.requests.remove(slot).flight;
        flight
            .into_iter()
            .for_each(|flight| network.flights[flight].sender = Sender::Nobody);
        Ok(())
    }

    /// A test that finds nothing takes a moment, so that a loop of them lets time pass.
    fn poll(&mut self) {
        self.rank.set_clock(self.rank.clock + POLL_NANOSECONDS);
        self.show(Effect::Polled);
    }

    pub fn any(&mut self, handles: u64, count: i32, waits: bool) -> Answer<i32> {
        self.catch_up()?;
        let (memory, mut unfinished) = (&self.rank.memory, None);
        for index in 0..count {
            let offset = 4 * index as u32;
            memory.reach(
                memory.access_at(handles, offset.into(), 4, false),
                HOST_READ,
                0,
            )?;
            let handle = Whereabouts::Memory(handles, 0)
                .read(memory, offset, Scalar::I32)
                .unwrap_or(0);
            self.world.spent += 10;
            match self.slot_of(handle as i32)? {
                Some(slot) if self.world.network.requests[slot].done => return Ok(index),
                slot => unfinished = unfinished.or(slot),
            }
        }
        match unfinished {
            None => Ok(UNDEFINED),
            Some(slot) if waits => Err(self.sleep(self.waiting_for(slot))),
            Some(_) => {
                self.poll();
                Ok(-1)
            }
        }
    }

    pub fn probe(&mut self, pattern: Pattern, status: u64, waits: bool) -> Answer<bool> {
        if pattern.source == NOBODY {
            return self
                .write_status(status, [NOBODY, ANY_TAG, 0])
                .map(|()| true);
        }
        self.catch_up()?;
        let (waiting, network) = (self.waiting(pattern, false), &mut self.world.network);
        let Some(flight) = network.ports[self.number as usize].mailbox.peek(pattern) else {
            if waits {
                return Err(self.sleep(waiting));
            }
            self.poll();
            return Ok(false);
        };
        let (envelope, after) = (
            network.flights[flight].message.envelope.clone(),
            network.sent_after(flight),
        );
        let (peer, chosen, step) = (
            envelope.from,
            !waits || self.had_choice(waiting),
            self.world.step,
        );
        self.world.network.unbuffered.add(Need {
            waiting,
            peer,
            after: Some(after),
            chosen,
            step,
        });
        self.write_status(status, status_of(&envelope))
            .map(|()| true)
    }

    /// The call that started a receive whose buffer holds this spot.
    pub fn receive_into(&self, spot: &MemoryAccess) -> Option<Site> {
        let owns = |request: &&Request| {
            let guarded = request
                .guarded
                .as_ref()
                .filter(|_| request.rank == self.number && !request.sends);
            guarded.is_some_and(|before| request.buffer.holds(spot, before.bytes.len() as u64))
        };
        self.world
            .network
            .requests
            .iter()
            .find(owns)
            .map(|request| request.site)
    }
}

fn status_of(envelope: &Envelope) -> [i32; 3] {
    [
        envelope.source,
        envelope.pattern.tag,
        envelope.items.bytes() as i32,
    ]
}
