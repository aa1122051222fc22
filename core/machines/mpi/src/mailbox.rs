//! Matches a rank's messages with its receives, each in logarithmic time.
//!
//! A waiting message is filed under all four patterns that it fits, and a waiting receive under its own. So a receive
//! takes the first message to have arrived, and a message goes to the first receive to have been posted.

use std::collections::BTreeMap;

pub const ANY_SOURCE: i32 = -2;
pub const ANY_TAG: i32 = -1;
const ORDER_BITS: u32 = 48;

#[derive(Clone, Copy)]
pub struct Pattern {
    /// Tells communicators apart. It is odd for their collectives.
    pub context: i32,
    /// A rank of the world.
    pub source: i32,
    pub tag: i32,
}

impl Pattern {
    pub fn is_collective(self) -> bool {
        self.context % 2 != 0
    }

    fn key(self, order: u64) -> u128 {
        let place = u64::from(self.source as u16) << ORDER_BITS | order;
        u128::from(self.context as u32) << 96
            | u128::from(self.tag as u32) << 64
            | u128::from(place)
    }

    /// The patterns that a message with this one fits. Collectives use no wildcards.
    fn fitted(self) -> impl Iterator<Item = Self> {
        let all = [
            (self.source, self.tag),
            (ANY_SOURCE, self.tag),
            (self.source, ANY_TAG),
            (ANY_SOURCE, ANY_TAG),
        ];
        let all = all.into_iter().map(move |(source, tag)| Self {
            source,
            tag,
            ..self
        });
        all.take(if self.is_collective() { 1 } else { 4 })
    }
}

type Queues = BTreeMap<u128, u32>;

/// Its key, its order and its slot.
fn first(queues: &Queues, pattern: Pattern) -> Option<(u128, u64, u32)> {
    let (&key, &slot) = queues.range(pattern.key(0)..).next()?;
    let order = key - pattern.key(0);
    (order < 1 << ORDER_BITS).then_some((key, order as u64, slot))
}

#[derive(Clone, Default)]
pub struct Mailbox {
    messages: Queues,
    receives: Queues,
    filed: u64,
}

impl Mailbox {
    /// The receive that takes it. If there is none, the message waits.
    pub fn arrive(&mut self, pattern: Pattern, message: u32) -> Option<u32> {
        let earliest = pattern
            .fitted()
            .filter_map(|own| first(&self.receives, own))
            .min_by_key(|found| found.1);
        if let Some((key, ..)) = earliest {
            return self.receives.remove(&key);
        }
        self.filed += 1;
        pattern
            .fitted()
            .for_each(|own| _ = self.messages.insert(own.key(self.filed), message));
        None
    }

    pub fn peek(&self, pattern: Pattern) -> Option<u32> {
        first(&self.messages, pattern).map(|found| found.2)
    }

    /// The message that it takes. If there is none, the receive waits.
    pub fn post(
        &mut self,
        pattern: Pattern,
        receive: u32,
        pattern_of: &dyn Fn(u32) -> Pattern,
    ) -> Option<u32> {
        let Some((_, order, message)) = first(&self.messages, pattern) else {
            self.filed += 1;
            self.receives.insert(pattern.key(self.filed), receive);
            return None;
        };
        pattern_of(message)
            .fitted()
            .for_each(|own| _ = self.messages.remove(&own.key(order)));
        Some(message)
    }

    pub fn bytes(&self) -> usize {
        40 * (self.messages.len() + self.receives.len())
    }
}
