//! Carries messages. Each rank has one link out and one in, and a message holds each for latency + bytes / bandwidth.
//!
//! A short message leaves at once. A long or a synchronous one sends word ahead, which takes no time but keeps its
//! place in the line, and leaves when a receive has matched that. So no message overtakes another from the same rank.

use super::Settings;
use super::agenda::{Agenda, Due};
use super::buffer::{Buffer, Payload};
use super::datatype::Items;
use super::log::{Journey, Log};
use super::mailbox::{Mailbox, Pattern};
use super::reports::Site;
use super::slab::Slab;
use super::unbuffered::Unbuffered;
use std::rc::Rc;

/// The end of time, in nanoseconds. Sums of a few times cannot overflow.
const LATEST: u64 = 1 << 62;

pub struct Envelope {
    /// From 1, in the order of sending.
    pub number: u64,
    /// Ranks of the world.
    pub from: u32,
    pub to: u32,
    /// The sender's rank in the communicator.
    pub source: i32,
    pub pattern: Pattern,
    pub items: Items,
    /// The start of its contents.
    pub preview: Rc<Payload>,
    /// It does not wait for its receive.
    pub eager: bool,
    pub site: Site,
    pub step: u64,
    pub time: u64,
}

#[derive(Clone)]
pub(super) struct Message {
    pub envelope: Rc<Envelope>,
    pub payload: Rc<Payload>,
}

/// Who must be told when a message is matched.
#[derive(Clone, Copy)]
pub(super) enum Sender {
    Request(u32),
    /// Its send is over. This is its place in [`Unbuffered`].
    Need(u64),
    Nobody,
}

#[derive(Clone)]
pub(super) struct Flight {
    pub message: Message,
    pub sender: Sender,
    /// How many waits the sender had finished.
    after: u64,
    receive: Option<u32>,
    /// It has left the sender, and is on the receiver's link.
    landing: bool,
}

/// A send or a receive that its rank has not finished.
#[derive(Clone)]
pub(super) struct Request {
    pub rank: u32,
    pub site: Site,
    pub step: u64,
    pub sends: bool,
    /// For a send, the source is the receiver.
    pub pattern: Pattern,
    pub buffer: Buffer,
    /// What the buffer held at the start, if it is being watched.
    pub guarded: Option<Rc<Payload>>,
    pub done: bool,
    /// How many waits its rank had finished, and how many the other rank had when it started its side.
    pub after: u64,
    pub counterpart: Option<u64>,
    /// A send's, until it is delivered.
    pub flight: Option<u32>,
    pub delivered: Option<Message>,
}

#[derive(Clone, Default)]
pub(super) struct Port {
    pub mailbox: Mailbox,
    pub has_sent_to_itself: bool,
    /// When each link is next free.
    outwards: u64,
    inwards: u64,
}

#[derive(Clone)]
pub struct Network {
    settings: Rc<Settings>,
    pub(super) agenda: Agenda,
    pub(super) ports: Vec<Port>,
    pub(super) flights: Slab<Flight>,
    pub(super) requests: Slab<Request>,
    pub(super) unbuffered: Unbuffered,
    pub log: Log,
    pub messages: u64,
    pub bytes: u64,
}

impl Network {
    pub(super) fn new(settings: &Rc<Settings>) -> Self {
        let (flights, requests, log, messages, bytes) = Default::default();
        let (agenda, unbuffered) = (Agenda::new(settings.ranks), Unbuffered::new(settings.ranks));
        let ports = vec![Port::default(); settings.ranks as usize];
        Self {
            settings: settings.clone(),
            agenda,
            ports,
            flights,
            requests,
            unbuffered,
            log,
            messages,
            bytes,
        }
    }

    pub fn now(&self) -> u64 {
        self.agenda.now
    }

    /// Moves messages until a rank can run.
    pub(super) fn next_rank(&mut self) -> Option<u32> {
        loop {
            match self.agenda.take()? {
                Due::Rank(rank) => return Some(rank),
                Due::Flight(slot) if self.flights[slot].landing => self.arrive(slot),
                Due::Flight(slot) => self.land(slot),
            }
        }
    }

    pub(super) fn send(&mut self, message: Message, sender: Sender) -> u32 {
        let envelope = message.envelope.clone();
        (self.messages, self.bytes) = (envelope.number, self.bytes + envelope.items.bytes());
        self.ports[envelope.from as usize].has_sent_to_itself |= envelope.from == envelope.to;
        let after = self.unbuffered.waits(envelope.from);
        let slot = self.flights.insert(Flight {
            message,
            sender,
            after,
            receive: None,
            landing: false,
        });
        self.log.add_journey(Journey {
            departed: envelope.time,
            envelope,
            arrived: None,
            received: None,
        });
        self.depart(slot);
        slot
    }

    pub(super) fn post(&mut self, receive: u32) {
        let (request, flights) = (&self.requests[receive], &self.flights);
        let pattern_of = |slot| flights[slot].message.envelope.pattern;
        if let Some(slot) =
            self.ports[request.rank as usize]
                .mailbox
                .post(request.pattern, receive, &pattern_of)
        {
            self.pair(slot, receive);
        }
    }

    /// Its envelope, and its time on a link if this is the message itself and not word of it.
    fn cargo(&self, slot: u32) -> (Rc<Envelope>, Option<u64>) {
        let flight = &self.flights[slot];
        let envelope = flight.message.envelope.clone();
        let carries = envelope.eager || flight.receive.is_some();
        let cost = carries.then(|| self.settings.transit(envelope.items.bytes()));
        (envelope, cost)
    }

    fn depart(&mut self, slot: u32) {
        let (envelope, cost) = self.cargo(slot);
        let link = &mut self.ports[envelope.from as usize].outwards;
        let departed = self.agenda.now.max(*link);
        *link = (departed + cost.unwrap_or(0)).min(LATEST);
        self.flights[slot].landing = false;
        self.agenda.book_flight(slot, *link);
        self.log
            .journey_mut(envelope.number)
            .into_iter()
            .for_each(|journey| journey.departed = departed);
    }

    fn land(&mut self, slot: u32) {
        let (envelope, cost) = self.cargo(slot);
        // The link in is counted from the end of the last message on it, so one that meets no other is not delayed.
        let link = &mut self.ports[envelope.to as usize].inwards;
        let arrival = self.agenda.now.max(*link + cost.unwrap_or(0)).min(LATEST);
        if cost.is_some() {
            *link = arrival;
        }
        self.flights[slot].landing = true;
        self.agenda.book_flight(slot, arrival);
        if let (true, Sender::Request(send)) = (envelope.eager, self.flights[slot].sender) {
            self.complete(send);
        }
    }

    fn arrive(&mut self, slot: u32) {
        let (envelope, cost) = self.cargo(slot);
        if let Some(journey) = self
            .log
            .journey_mut(envelope.number)
            .filter(|_| cost.is_some())
        {
            journey.arrived = Some(self.agenda.now);
        }
        if let Some(receive) = self.flights[slot].receive {
            return self.deliver(slot, receive);
        }
        match self.ports[envelope.to as usize]
            .mailbox
            .arrive(envelope.pattern, slot)
        {
            Some(receive) => self.pair(slot, receive),
            // It may be probing.
            None => self.agenda.wake(envelope.to),
        }
    }

    fn pair(&mut self, slot: u32, receive: u32) {
        if self.flights[slot].message.envelope.eager {
            return self.deliver(slot, receive);
        }
        self.flights[slot].receive = Some(receive);
        self.depart(slot);
    }

    fn deliver(&mut self, slot: u32, receive: u32) {
        let flight = self.flights.remove(slot);
        let (posted_after, from) = (self.requests[receive].after, flight.message.envelope.from);
        match flight.sender {
            Sender::Request(send) => {
                (self.requests[send].flight, self.requests[send].counterpart) =
                    (None, Some(posted_after));
                self.complete(send);
            }
            Sender::Need(place) => self.unbuffered.learn(from, place, posted_after),
            Sender::Nobody => {}
        }
        let request = &mut self.requests[receive];
        (request.counterpart, request.delivered) = (Some(flight.after), Some(flight.message));
        self.complete(receive);
    }

    fn complete(&mut self, request: u32) {
        let request = &mut self.requests[request];
        request.done = true;
        self.agenda.wake(request.rank);
    }

    pub(super) fn sent_after(&self, slot: u32) -> u64 {
        self.flights[slot].after
    }

    pub(super) fn table_bytes(&self) -> usize {
        let mailboxes: usize = self
            .ports
            .iter()
            .map(|port| size_of::<Port>() + port.mailbox.bytes())
            .sum();
        let queues = self.agenda.bytes() + self.flights.bytes() + self.requests.bytes();
        mailboxes + queues + self.unbuffered.bytes() + self.log.bytes()
    }
}
