//! One call of an intrinsic, with its operands under the names that the program gives them.

use super::{arrays, variables};
use crate::shared::Shown;
use lockstep_intrinsics::{Executed, Kind, SimdMachine};
use lockstep_protocol::simd::SourceLane;
use lockstep_simd::{Lane, Origin, Trace};

const MMX_BYTES: usize = 8;

pub fn shown(now: &SimdMachine, done: &Executed) -> Shown {
    let trace = trace(now, done);
    let target = match done.touched {
        Some(access) if access.write => access.pointer,
        _ => done.target,
    };
    Shown {
        text: now.intrinsics[done.intrinsic].name.clone(),
        sources: (0..trace.sources.len())
            .map(|source| source_name(now, done, source))
            .collect(),
        target: name_at(now, target).unwrap_or_else(|| "=".to_owned()),
        trace,
    }
}

fn name_at(now: &SimdMachine, pointer: u64) -> Option<String> {
    variables::vector_at(now, pointer).or_else(|| arrays::element_at(now, pointer))
}

/// A value that has no name of its own is called by its place among the arguments.
fn source_name(now: &SimdMachine, done: &Executed, source: usize) -> String {
    let intrinsic = &now.intrinsics[done.intrinsic];
    let Some(position) = intrinsic.sources[source] else {
        return "(…)".to_owned();
    };
    if let Kind::Vector(..) | Kind::Pointer { .. } = intrinsic.parameters[usize::from(position)]
        && let Some(name) = name_at(now, done.arguments[source])
    {
        return name;
    }
    format!("#{}", position + 1)
}

/// Says where each lane of the result came from, in the lanes that the program thinks in.
fn trace(now: &SimdMachine, done: &Executed) -> Trace {
    let mut trace = trace_of_instruction(now, done);
    // An instruction that treats all bits alike has no lanes of its own, so it takes those of the
    // data.
    if is_bitwise(&trace) && keeps_lanes_in_place(&trace) {
        let of_sources = || {
            let mut sources = done.sources[..trace.sources.len()].iter();
            sources.find_map(|value| last_used_as(now, value, done.step))
        };
        if let Some(lane) = lane_of_data(now, done).or_else(of_sources) {
            recut(&mut trace, lane);
        }
    }
    // A wider instruction may have stood in for MMX's.
    if let Kind::Vector(_, bytes) = now.intrinsics[done.intrinsic].result
        && usize::from(bytes) == MMX_BYTES
    {
        trace
            .origins
            .truncate(MMX_BYTES / trace.result.lane.bytes());
        trace.result.count = trace.origins.len();
    }
    trace
}

fn trace_of_instruction(now: &SimdMachine, done: &Executed) -> Trace {
    let operation = &now.intrinsics[done.intrinsic].form.operation;
    operation.trace(&done.sources, done.immediate)
}

fn is_bitwise(trace: &Trace) -> bool {
    matches!(trace.family, "move" | "logic")
}

/// Whether each lane of the result comes from that same lane of sources that are cut alike.
fn keeps_lanes_in_place(trace: &Trace) -> bool {
    let result = &trace.result;
    let are_cut_alike = trace
        .sources
        .iter()
        .all(|source| source.lane == result.lane && source.count == result.count);
    let is_straight = |(lane, origin): (u8, &Origin)| {
        !origin.from.is_empty() && origin.from.iter().all(|from| from.lane == lane)
    };
    are_cut_alike && (0..).zip(&trace.origins).all(is_straight)
}

/// Returns the lanes that the intrinsic's name gives, or else those of the array that it touched.
fn lane_of_data(now: &SimdMachine, done: &Executed) -> Option<Lane> {
    if let Some(lane) = now.intrinsics[done.intrinsic].lane {
        return Some(lane);
    }
    Some(arrays::holding(now, done.touched?.pointer)?.lane)
}

/// Cuts the same bytes into other lanes.
fn recut(trace: &mut Trace, lane: Lane) {
    let count = trace.result.count * trace.result.lane.bytes() / lane.bytes();
    if count == 0 {
        return;
    }
    let Some(first) = trace.origins.first().cloned() else {
        return;
    };
    let origin = |index| Origin {
        from: first
            .from
            .iter()
            .map(|&from| SourceLane {
                lane: index,
                ..from
            })
            .collect(),
        ..first
    };
    trace.origins = (0..count as u8).map(origin).collect();
    for lanes in trace.sources.iter_mut().chain([&mut trace.result]) {
        lanes.lane = lane;
        lanes.count = count;
    }
}

/// Returns the lanes that an intrinsic last cut this value into, before the given step. Values are
/// told apart by their first bytes.
pub fn last_used_as(now: &SimdMachine, value: &[u8], before: u64) -> Option<Lane> {
    let earlier = now.recent.iter().filter(|done| done.step < before);
    earlier.rev().find_map(|done| {
        let trace = trace_of_instruction(now, done);
        let mut operands = std::iter::once(&trace.result).chain(&trace.sources);
        let lanes = operands.find(|lanes| lanes.value[..MMX_BYTES] == value[..MMX_BYTES])?;
        if is_bitwise(&trace) {
            lane_of_data(now, done)
        } else {
            Some(lanes.lane)
        }
    })
}
