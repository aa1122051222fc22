//! The latest messages and calls, for the chart.

use super::network::Envelope;
use super::reports::Site;
use std::collections::VecDeque;
use std::rc::Rc;

const MOST_MESSAGES: usize = 800;
const MOST_STAYS: usize = 600;

#[derive(Clone)]
pub struct Journey {
    pub envelope: Rc<Envelope>,
    /// When it took the sender's link, or else when it was sent.
    pub departed: u64,
    pub arrived: Option<u64>,
    /// The step that put it in the receiver's buffer.
    pub received: Option<u64>,
}

/// Time that a rank spent in one call.
#[derive(Clone, Copy)]
pub struct Stay {
    pub rank: u32,
    pub site: Site,
    pub time: (u64, u64),
    pub step: u64,
}

#[derive(Clone, Default)]
pub struct Log {
    pub journeys: VecDeque<Journey>,
    pub stays: VecDeque<Stay>,
    /// Something from before this time has been forgotten.
    pub horizon: Option<u64>,
}

impl Log {
    pub(super) fn add_journey(&mut self, journey: Journey) {
        if self.journeys.len() == MOST_MESSAGES {
            let old = self.journeys.pop_front();
            self.horizon = self.horizon.max(old.map(|old| old.envelope.time));
        }
        self.journeys.push_back(journey);
    }

    pub(super) fn add_stay(&mut self, stay: Stay) {
        if self.stays.len() == MOST_STAYS {
            self.horizon = self
                .horizon
                .max(self.stays.pop_front().map(|old| old.time.1));
        }
        self.stays.push_back(stay);
    }

    fn index_of(&self, number: u64) -> Option<usize> {
        usize::try_from(number.checked_sub(self.journeys.front()?.envelope.number)?).ok()
    }

    pub fn journey(&self, number: u64) -> Option<&Journey> {
        self.journeys.get(self.index_of(number)?)
    }

    pub(super) fn journey_mut(&mut self, number: u64) -> Option<&mut Journey> {
        self.journeys.get_mut(self.index_of(number)?)
    }

    pub(super) fn bytes(&self) -> usize {
        self.journeys.len() * size_of::<Journey>() + self.stays.len() * size_of::<Stay>()
    }
}
