//! The latest messages and calls, for the chart.

use crate::{CallSite, Envelope, RankId};
use std::collections::VecDeque;
use std::rc::Rc;

const MOST_MESSAGES: usize = 800;
const MOST_CALLS: usize = 600;

#[derive(Clone)]
pub struct LoggedMessage {
    pub envelope: Rc<Envelope>,
    /// The time at which it took the sender's link.
    pub departed: u64,
    /// The time at which its contents reached the receiver.
    pub arrived: Option<u64>,
    /// The step that put it in the receiver's buffer.
    pub received_in_step: Option<u64>,
}

/// The time that a rank spent in one call of MPI.
#[derive(Clone, Copy)]
pub struct LoggedCall {
    pub rank: RankId,
    pub site: CallSite,
    pub start: u64,
    pub end: u64,
    /// The first step that shows it.
    pub step: u64,
}

#[derive(Clone, Default)]
pub struct Log {
    /// The messages, in the order of their numbers.
    pub messages: VecDeque<LoggedMessage>,
    pub calls: VecDeque<LoggedCall>,
    /// If anything has been forgotten, the log is complete only from this time on.
    pub horizon: Option<u64>,
}

impl Log {
    pub(crate) fn add_message(&mut self, message: LoggedMessage) {
        if self.messages.len() == MOST_MESSAGES
            && let Some(oldest) = self.messages.pop_front()
        {
            self.forget_until(oldest.envelope.time);
        }
        self.messages.push_back(message);
    }

    pub(crate) fn add_call(&mut self, call: LoggedCall) {
        if self.calls.len() == MOST_CALLS
            && let Some(oldest) = self.calls.pop_front()
        {
            self.forget_until(oldest.end);
        }
        self.calls.push_back(call);
    }

    fn forget_until(&mut self, time: u64) {
        self.horizon = self.horizon.max(Some(time));
    }

    /// The message with this number, if it is still remembered.
    pub fn message(&self, number: u64) -> Option<&LoggedMessage> {
        self.messages.get(self.index_of(number)?)
    }

    pub(crate) fn message_mut(&mut self, number: u64) -> Option<&mut LoggedMessage> {
        self.messages.get_mut(self.index_of(number)?)
    }

    fn index_of(&self, number: u64) -> Option<usize> {
        let oldest = self.messages.front()?.envelope.number;
        usize::try_from(number.checked_sub(oldest)?).ok()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.messages.len() * size_of::<LoggedMessage>()
            + self.calls.len() * size_of::<LoggedCall>()
    }
}
