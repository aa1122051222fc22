//! Carries messages between ranks.
//!
//! A message of n bytes takes latency + n / bandwidth, which is Hockney's model. Each rank has one
//! link out and one link in, and a message holds each for that long. The two times overlap, so a
//! message that meets no other pays only once. But a rank's sends go one after another, and so do
//! the messages that converge on it, which is why a tree broadcasts faster than a loop. Nothing
//! else is shared: the switch between the links is never busy.
//!
//! A short message is *eager*: it leaves at once, and waits in the receiver's mailbox. A long or a
//! synchronous one makes a *rendezvous*: a notice goes ahead, and the data leaves only when a
//! receive has matched that. The notice takes no time, but it keeps its place in line on both
//! links, so no message overtakes another from the same rank.
//!
//! ```text
//!   send ─► depart ─► cross ─► arrive ─► mailbox ─► pair ─► deliver
//!             ▲                  │                   │         ▲
//!             │                  └── rendezvous data ┼─────────┘
//!             └──────────── rendezvous notice ───────┘
//! ```

use crate::agenda::{Agenda, Event};
use crate::items::Items;
use crate::mailbox::{Mailbox, Pattern};
use crate::one_sided::Errand;
use crate::persistent::{Persistent, PersistentId};
use crate::reports::Call;
use crate::requests::{Request, RequestId, Role};
use crate::slab::{Slab, slab_key};
use crate::unbuffered::{UnbufferedReplay, WaitCount};
use crate::windows::Windows;
use crate::{CallSite, Log, LoggedMessage, Payload, RankId, Settings};
use std::collections::VecDeque;
use std::rc::Rc;

/// No message arrives after this many nanoseconds, so that sums of a few times cannot overflow.
const END_OF_TIME: u64 = 1 << 62;

/// All that is known about a message when it is sent, but for the bulk of its contents.
pub struct Envelope {
    /// Messages are numbered from 1, in the order of sending.
    pub number: u64,
    pub from: RankId,
    pub to: RankId,
    /// The sender's rank in the communicator, which the receiver sees as `MPI_SOURCE`.
    pub(crate) source_in_communicator: i32,
    /// What a receive must fit. Its peer is the sender.
    pub pattern: Pattern,
    pub items: Items,
    /// The start of the contents.
    pub preview: Rc<Payload>,
    /// The data leaves without waiting for a receive.
    pub is_eager: bool,
    /// The call, the step and the time that sent it.
    pub site: CallSite,
    pub step: u64,
    pub time: u64,
}

impl Envelope {
    pub(crate) fn sending_call(&self) -> Call {
        Call {
            rank: self.from,
            site: self.site,
            step: self.step,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Message {
    pub envelope: Rc<Envelope>,
    pub payload: Rc<Payload>,
}

/// What must be told, on the sender's side, when a message is delivered.
#[derive(Clone, Copy)]
pub(crate) enum Sender {
    Request(RequestId),
    /// The send has been finished, and is this wait in the unbuffered replay.
    Wait(WaitCount),
    Nobody,
}

#[derive(Clone, Copy)]
enum Link {
    OutOfSender,
    IntoReceiver,
}

slab_key!(FlightId);

/// A message that has been sent and not yet delivered.
#[derive(Clone)]
pub(crate) struct Flight {
    pub message: Message,
    pub sender: Sender,
    /// How many waits the sender had finished when it sent this.
    pub sent_after: WaitCount,
    /// The receive that has matched its notice, if it makes a rendezvous.
    receive: Option<RequestId>,
    /// What its arrival does, if it is part of a one-sided access.
    pub errand: Option<Errand>,
    /// The link that it took last.
    link: Link,
}

impl Flight {
    /// Whether this is the message itself, and not a notice of it.
    fn carries_data(&self) -> bool {
        self.message.envelope.is_eager || self.receive.is_some()
    }
}

/// What the network cannot do by itself.
pub(crate) enum Due {
    Rank(RankId),
    Errand(FlightId, Errand),
}

/// A rank's end of the network.
#[derive(Clone, Default)]
pub(crate) struct Port {
    pub mailbox: Mailbox,
    pub has_sent_to_itself: bool,
    /// The non-blocking collectives that have what they were waiting for.
    pub ready_schedules: VecDeque<RequestId>,
    link_out_free_at: u64,
    link_in_free_at: u64,
}

#[derive(Clone)]
pub struct Network {
    settings: Rc<Settings>,
    pub(crate) agenda: Agenda,
    pub(crate) ports: Vec<Port>,
    pub(crate) flights: Slab<FlightId, Flight>,
    pub(crate) requests: Slab<RequestId, Request>,
    pub(crate) persistent: Slab<PersistentId, Persistent>,
    pub(crate) windows: Windows,
    pub(crate) replay: UnbufferedReplay,
    pub log: Log,
    pub messages_sent: u64,
    pub bytes_sent: u64,
}

impl Network {
    pub(crate) fn new(settings: &Rc<Settings>) -> Self {
        Self {
            settings: settings.clone(),
            agenda: Agenda::new(settings.ranks),
            ports: vec![Port::default(); settings.ranks as usize],
            flights: Slab::default(),
            requests: Slab::default(),
            persistent: Slab::default(),
            windows: Windows::default(),
            replay: UnbufferedReplay::new(settings.ranks),
            log: Log::default(),
            messages_sent: 0,
            bytes_sent: 0,
        }
    }

    /// The time of the latest event, in nanoseconds.
    pub fn now(&self) -> u64 {
        self.agenda.now
    }

    /// Moves messages until something is due, if anything ever will be.
    pub(crate) fn next_due(&mut self) -> Option<Due> {
        loop {
            match self.agenda.pop()? {
                Event::Rank(rank) => return Some(Due::Rank(rank)),
                Event::Flight { flight, .. } => match self.flights[flight].link {
                    Link::OutOfSender => self.cross(flight),
                    Link::IntoReceiver => {
                        self.log_arrival(flight);
                        match self.flights[flight].errand.take() {
                            Some(errand) => return Some(Due::Errand(flight, errand)),
                            None => self.arrive(flight),
                        }
                    }
                },
            }
        }
    }

    pub(crate) fn send(&mut self, message: Message, sender: Sender) -> FlightId {
        let envelope = message.envelope.clone();
        self.messages_sent = envelope.number;
        self.bytes_sent += envelope.items.bytes();
        if envelope.from == envelope.to {
            self.ports[envelope.from].has_sent_to_itself = true;
        }
        let flight = self.flights.insert(Flight {
            message,
            sender,
            sent_after: self.replay.waits_of(envelope.from),
            receive: None,
            errand: None,
            link: Link::OutOfSender,
        });
        self.log.add_message(LoggedMessage {
            departed: envelope.time,
            envelope,
            arrived: None,
            received_in_step: None,
        });
        self.depart(flight);
        flight
    }

    /// Lets a receive take a message that is waiting, or else the first that fits it.
    pub(crate) fn post(&mut self, receive: RequestId) {
        let request = &self.requests[receive];
        let pattern_of = |flight| self.flights[flight].message.envelope.pattern;
        let mailbox = &mut self.ports[request.call.rank].mailbox;
        if let Some(flight) = mailbox.post(request.pattern, receive, pattern_of) {
            self.pair(flight, receive);
        }
    }

    /// How long a flight holds a link, or `None` while it is only a notice.
    fn time_on_link(&self, id: FlightId) -> Option<u64> {
        let flight = &self.flights[id];
        if !flight.carries_data() {
            return None;
        }
        Some(self.settings.transit(flight.message.envelope.items.bytes()))
    }

    /// Queues a flight on the sender's link.
    fn depart(&mut self, id: FlightId) {
        let duration = self.time_on_link(id).unwrap_or(0);
        let flight = &mut self.flights[id];
        let envelope = &flight.message.envelope;
        let free_at = &mut self.ports[envelope.from].link_out_free_at;
        let departure = self.agenda.now.max(*free_at);
        *free_at = (departure + duration).min(END_OF_TIME);
        flight.link = Link::OutOfSender;
        self.agenda.book_flight(id, *free_at);
        if let Some(logged) = self.log.message_mut(envelope.number) {
            logged.departed = departure;
        }
    }

    /// Moves a flight that has left the sender's link to the receiver's.
    fn cross(&mut self, id: FlightId) {
        let duration = self.time_on_link(id);
        let flight = &mut self.flights[id];
        let envelope = &flight.message.envelope;
        // Its time on this link is counted from the end of the last message, not from now. So it
        // overlaps its time on the other link, unless this one was busy.
        let free_at = &mut self.ports[envelope.to].link_in_free_at;
        let earliest = *free_at + duration.unwrap_or(0);
        let arrival = self.agenda.now.max(earliest).min(END_OF_TIME);
        if duration.is_some() {
            *free_at = arrival;
        }
        flight.link = Link::IntoReceiver;
        self.agenda.book_flight(id, arrival);
        // An eager send is complete once its data has left.
        if envelope.is_eager
            && let Sender::Request(send) = flight.sender
        {
            self.complete(send);
        }
    }

    fn log_arrival(&mut self, id: FlightId) {
        let flight = &self.flights[id];
        let envelope = &flight.message.envelope;
        if flight.carries_data()
            && let Some(logged) = self.log.message_mut(envelope.number)
        {
            logged.arrived = Some(self.agenda.now);
        }
    }

    fn arrive(&mut self, id: FlightId) {
        let flight = &self.flights[id];
        let envelope = &flight.message.envelope;
        if let Some(receive) = flight.receive {
            return self.deliver(id, receive);
        }
        match self.ports[envelope.to].mailbox.arrive(envelope.pattern, id) {
            Some(receive) => self.pair(id, receive),
            // The receiver may be asleep in a probe.
            None => self.agenda.wake(envelope.to),
        }
    }

    /// Acts on a match. If only a notice has come, the data can now leave.
    fn pair(&mut self, id: FlightId, receive: RequestId) {
        let flight = &mut self.flights[id];
        if flight.message.envelope.is_eager {
            self.deliver(id, receive);
        } else {
            flight.receive = Some(receive);
            self.depart(id);
        }
    }

    /// Hands a message to its receive, and tells each side when the other started.
    fn deliver(&mut self, id: FlightId, receive: RequestId) {
        let flight = self.flights.remove(id);
        let posted_after = self.requests[receive].started_after;
        match flight.sender {
            Sender::Request(send) => {
                self.requests[send].flight = None;
                self.requests[send].peer_started_after = Some(posted_after);
                self.complete(send);
            }
            Sender::Wait(place) => {
                let sender = flight.message.envelope.from;
                self.replay.note_receive(sender, place, posted_after);
            }
            Sender::Nobody => {}
        }
        let request = &mut self.requests[receive];
        request.peer_started_after = Some(flight.sent_after);
        request.delivered = Some(flight.message);
        self.complete(receive);
    }

    pub(crate) fn complete(&mut self, id: RequestId) {
        let request = &mut self.requests[id];
        request.is_done = true;
        if let Role::Awaited { schedule } = request.role {
            request.role = Role::Message;
            self.ports[request.call.rank]
                .ready_schedules
                .push_back(schedule);
        }
        self.agenda.wake(request.call.rank);
    }

    /// The bytes of a checkpoint, without the payloads, which checkpoints share.
    pub(crate) fn table_bytes(&self) -> usize {
        let bytes_of = |port: &Port| size_of::<Port>() + port.mailbox.bytes();
        let ports: usize = self.ports.iter().map(bytes_of).sum();
        let queues = self.agenda.bytes() + self.flights.bytes() + self.requests.bytes();
        let kept = self.persistent.bytes() + self.windows.bytes();
        ports + queues + kept + self.replay.bytes() + self.log.bytes()
    }
}
