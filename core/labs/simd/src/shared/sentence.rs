//! What one instruction did to its lanes, in words.

use super::Shown;
use lockstep_protocol::simd::SourceLane;
use lockstep_protocol::{Msg, Named, msg};
use lockstep_simd::{Lanes, Origin, Trace};

/// What the instruction did and why, with how many lanes wrapped or saturated.
pub fn sentence(shown: &Shown) -> Msg {
    let trace = &shown.trace;
    let first = trace.sources.first().unwrap_or(&trace.result);
    let last = trace.sources.last().unwrap_or(&trace.result);
    // These three families boil their lanes down to a few bits, so the source is what to speak of.
    let (subject, from) = match trace.family {
        "flags" | "string" | "mask" => (first, first),
        _ => (&trace.result, last),
    };
    let is_one_lane = is_scalar_form(trace, subject) || shown.compares_scalars();
    let count = if is_one_lane { 1 } else { subject.count };
    let lanes = msg!("simd.lanes", count, kind = subject.lane.name());
    let did = Msg::within("simd.say", trace.family)
        .with("lanes", lanes)
        .with("from", from.lane.name());

    let text = shown.text.as_str();
    let origins = || trace.origins.iter();
    let saturated = origins().filter(|origin| origin.saturated).count();
    let wrapped = origins().filter(|origin| origin.wrapped).count();
    if saturated > 0 {
        msg!("simd.said.saturated", text, did, count = saturated)
    } else if wrapped > 0 {
        msg!("simd.said.wrapped", text, did, count = wrapped)
    } else {
        msg!("simd.said", text, did)
    }
}

/// A scalar form works on its lowest lane, and only copies the others from its first source.
fn is_scalar_form(trace: &Trace, subject: &Lanes) -> bool {
    let only_moves = matches!(
        trace.family,
        "move" | "shuffle" | "unpack" | "blend" | "insert" | "broadcast"
    );
    if only_moves || !subject.lane.is_float() || trace.sources.len() < 2 {
        return false;
    }
    let is_copy = |origin: &Origin| matches!(origin.from[..], [SourceLane { source: 0, .. }]);
    trace.origins.len() > 1 && trace.origins[1..].iter().all(is_copy)
}
