//! How the sentences speak of a time, a call and a message.

use super::MpiProgram;
use lockstep_labs_c::time::{self, Unit};
use lockstep_mpi::{CallSite, Envelope};
use lockstep_protocol::Msg;

/// The unit that suits a time. Latencies are given in microseconds, so nothing is shown in less.
pub fn unit_for(nanoseconds: u64) -> Unit {
    time::unit_for(nanoseconds.max(time::MICROSECONDS_FROM))
}

pub fn in_unit(nanoseconds: u64, unit: &Unit) -> f64 {
    nanoseconds as f64 / unit.nanoseconds
}

/// A time, with the unit that suits it.
pub fn duration(nanoseconds: u64) -> Msg {
    let unit = unit_for(nanoseconds);
    Msg::within("mpi.time", unit.name).with("value", in_unit(nanoseconds, &unit))
}

/// Adds `from`, `to`, `number`, `items`, `bytes` and `tag` to a sentence.
pub fn with_envelope(sentence: Msg, envelope: &Envelope) -> Msg {
    sentence
        .with("from", envelope.from)
        .with("to", envelope.to)
        .with("number", envelope.number)
        .with("items", envelope.items.text())
        .with("bytes", envelope.items.bytes())
        .with("tag", envelope.pattern.tag)
}

impl MpiProgram {
    pub(super) fn call_name(&self, site: CallSite) -> &str {
        site.name(&self.start.world.image)
    }

    pub(super) fn call_line(&self, site: CallSite) -> Msg {
        self.files.line(site.pos(&self.start.world.image))
    }

    /// Adds `call` and `line` to a sentence.
    pub(super) fn with_call(&self, sentence: Msg, site: CallSite) -> Msg {
        sentence
            .with("call", self.call_name(site))
            .with("line", self.call_line(site))
    }
}
