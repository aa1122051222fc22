//! One call of an intrinsic, with its operands under the names that the program gives them.

use super::{arrays, variables};
use crate::simd::Shown;
use lockstep_intrinsics::{Executed, Kind, SimdMachine};
use lockstep_simd::{Lane, Trace};

pub fn trace(now: &SimdMachine, done: &Executed) -> Trace {
    let intrinsic = &now.intrinsics[done.intrinsic];
    let mut trace = intrinsic
        .form
        .operation
        .trace(&done.sources, done.immediate);
    // An instruction that treats all bits alike has no lanes of its own, so it takes those of the data.
    let in_memory = || arrays::holding(now, done.touched?.pointer).map(|array| array.lane);
    let in_source = || {
        done.sources[..trace.sources.len()]
            .iter()
            .find_map(|value| last_used_as(now, value, done.step))
    };
    let straight = (0..).zip(&trace.origins).all(|(lane, origin)| {
        !origin.from.is_empty() && origin.from.iter().all(|from| from.1 == lane)
    });
    let alike = trace
        .sources
        .iter()
        .all(|source| (source.lane, source.count) == (trace.result.lane, trace.result.count));
    if ["move", "logic"].contains(&trace.family)
        && straight
        && alike
        && let Some(lane) = intrinsic.lane.or_else(in_memory).or_else(in_source)
    {
        recut(&mut trace, lane);
    }
    if intrinsic.result.bytes() == 8 && matches!(intrinsic.result, Kind::Vector(..)) {
        let count = 8 / trace.result.lane.bytes();
        trace.origins.truncate(count);
        trace.result.count = trace.origins.len();
    }
    trace
}

fn recut(trace: &mut Trace, lane: Lane) {
    let count = trace.result.count * trace.result.lane.bytes() / lane.bytes();
    let Some(first) = trace.origins.first().cloned().filter(|_| count > 0) else {
        return;
    };
    let origin = |index| lockstep_simd::Origin {
        from: first.from.iter().map(|from| (from.0, index)).collect(),
        ..first
    };
    trace.origins = (0..count as u8).map(origin).collect();
    for lanes in trace.sources.iter_mut().chain([&mut trace.result]) {
        (lanes.lane, lanes.count) = (lane, count);
    }
}

/// The lanes that an intrinsic before this step last cut this value into.
pub fn last_used_as(now: &SimdMachine, value: &[u8], before: u64) -> Option<Lane> {
    now.recent
        .iter()
        .rev()
        .filter(|done| done.step < before)
        .find_map(|done| {
            let intrinsic = &now.intrinsics[done.intrinsic];
            let own = intrinsic
                .form
                .operation
                .trace(&done.sources, done.immediate);
            let lanes = [&own.result]
                .into_iter()
                .chain(&own.sources)
                .find(|lanes| lanes.value[..8] == value[..8])?;
            match own.family {
                "move" | "logic" => intrinsic
                    .lane
                    .or_else(|| Some(arrays::holding(now, done.touched?.pointer)?.lane)),
                _ => Some(lanes.lane),
            }
        })
}

pub fn shown(now: &SimdMachine, done: &Executed) -> Shown {
    let (intrinsic, trace) = (&now.intrinsics[done.intrinsic], trace(now, done));
    let named = |pointer: u64| {
        variables::vector_at(now, pointer).or_else(|| arrays::element_at(now, pointer))
    };
    // A value that has no name of its own is called by its place among the arguments.
    let source = |index: usize| match intrinsic.sources[index] {
        Some(position) => {
            let is_pointer = matches!(
                intrinsic.parameters[usize::from(position)],
                Kind::Vector(..) | Kind::Pointer { .. }
            );
            Some(done.arguments[index])
                .filter(|_| is_pointer)
                .and_then(named)
                .unwrap_or_else(|| format!("#{}", position + 1))
        }
        None => "(…)".to_owned(),
    };
    let target = done
        .touched
        .filter(|spot| spot.write)
        .map_or(done.target, |spot| spot.pointer);
    Shown {
        text: intrinsic.name.clone(),
        sources: (0..trace.sources.len()).map(source).collect(),
        target: named(target).unwrap_or_else(|| "=".to_owned()),
        trace,
    }
}
