//! Matches a rank's messages with its receives.
//!
//! MPI's rule is that a receive takes the first message to have arrived that fits it, and a message
//! goes to the first receive to have been posted that it fits. Real libraries search two lists, of
//! posted receives and of unexpected messages. That is quadratic for a program that leaves many
//! waiting, so here both are ordered maps, keyed by pattern and then by age.
//!
//! A receive has one pattern, perhaps with wildcards. A message fits exactly four: its own, and
//! those with a wildcard for the source, the tag or both. So a waiting message is filed under all
//! four, and a new receive looks up just its own. A waiting receive is filed once, and a new
//! message looks up its four and takes the oldest. Each match takes logarithmic time. The invariant
//! is that no waiting message fits a waiting receive.

use crate::RankId;
use crate::network::FlightId;
use crate::requests::RequestId;
use std::collections::BTreeMap;

pub const ANY_SOURCE: i32 = -2;
pub const ANY_TAG: i32 = -1;
pub const PROC_NULL: i32 = -1;

/// What an entry takes, with its share of the map's nodes.
const ENTRY_BYTES: usize = 40;

/// What a message is matched by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    /// This tells communicators apart. It is odd for their collectives.
    pub(crate) context: i32,
    /// The other rank's number in the world, or [`ANY_SOURCE`] or [`PROC_NULL`].
    pub(crate) peer: i32,
    pub tag: i32,
}

/// No communicator has this context. It is odd, since the program itself matches nothing in it.
const ONE_SIDED: i32 = 1;

impl Pattern {
    pub(crate) const NOBODY: Self = Self {
        context: 0,
        peer: PROC_NULL,
        tag: 0,
    };

    pub(crate) fn one_sided(peer: RankId) -> Self {
        Self {
            context: ONE_SIDED,
            peer: peer.0 as i32,
            tag: 0,
        }
    }

    pub fn is_one_sided(self) -> bool {
        self.context == ONE_SIDED
    }

    pub fn is_collective(self) -> bool {
        self.context % 2 != 0
    }

    /// The other rank, if the pattern names one.
    pub(crate) fn peer_rank(self) -> Option<RankId> {
        u32::try_from(self.peer).ok().map(RankId)
    }

    /// The patterns of the receives that a message with this one fits.
    fn fitted(self) -> impl Iterator<Item = Self> {
        let with = |peer, tag| Self { peer, tag, ..self };
        let all = [
            self,
            with(ANY_SOURCE, self.tag),
            with(self.peer, ANY_TAG),
            with(ANY_SOURCE, ANY_TAG),
        ];
        // Collectives use no wildcards.
        let count = if self.is_collective() { 1 } else { all.len() };
        all.into_iter().take(count)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    pattern: Pattern,
    /// The entry's place in the order of filing.
    order: u64,
}

/// The oldest entry that is filed under exactly this pattern.
fn oldest<T: Copy>(queue: &BTreeMap<Key, T>, pattern: Pattern) -> Option<(Key, T)> {
    let (&key, &entry) = queue.range(Key { pattern, order: 0 }..).next()?;
    if key.pattern != pattern {
        return None;
    }
    Some((key, entry))
}

#[derive(Clone, Default)]
pub struct Mailbox {
    unexpected: BTreeMap<Key, FlightId>,
    posted: BTreeMap<Key, RequestId>,
    /// How many messages and receives have had to wait.
    filed: u64,
}

impl Mailbox {
    /// Returns the receive that takes a new message. If there is none, the message waits.
    pub fn arrive(&mut self, pattern: Pattern, message: FlightId) -> Option<RequestId> {
        let candidates = pattern.fitted().filter_map(|own| oldest(&self.posted, own));
        if let Some((key, _)) = candidates.min_by_key(|(key, _)| key.order) {
            return self.posted.remove(&key);
        }
        let order = self.next_order();
        for pattern in pattern.fitted() {
            self.unexpected.insert(Key { pattern, order }, message);
        }
        None
    }

    /// Returns the message that a new receive takes. If there is none, the receive waits.
    pub fn post(
        &mut self,
        pattern: Pattern,
        receive: RequestId,
        pattern_of: impl Fn(FlightId) -> Pattern,
    ) -> Option<FlightId> {
        let Some((Key { order, .. }, message)) = oldest(&self.unexpected, pattern) else {
            let order = self.next_order();
            self.posted.insert(Key { pattern, order }, receive);
            return None;
        };
        for pattern in pattern_of(message).fitted() {
            self.unexpected.remove(&Key { pattern, order });
        }
        Some(message)
    }

    /// Takes back a receive. Returns false if a message has matched it already.
    pub fn withdraw(&mut self, pattern: Pattern, receive: RequestId) -> bool {
        let from_oldest = self.posted.range(Key { pattern, order: 0 }..);
        let mut alike = from_oldest.take_while(|(key, _)| key.pattern == pattern);
        let Some((&key, _)) = alike.find(|(_, posted)| **posted == receive) else {
            return false;
        };
        self.posted.remove(&key);
        true
    }

    /// The message that a receive with this pattern would take.
    pub fn peek(&self, pattern: Pattern) -> Option<FlightId> {
        let (_, message) = oldest(&self.unexpected, pattern)?;
        Some(message)
    }

    fn next_order(&mut self) -> u64 {
        self.filed += 1;
        self.filed
    }

    pub fn bytes(&self) -> usize {
        ENTRY_BYTES * (self.unexpected.len() + self.posted.len())
    }
}
