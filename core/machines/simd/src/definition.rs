//! What each kind of instruction computes, a lane at a time. Running and tracing both go through this.

use crate::flags::{CARRY, PARITY, ZERO};
use crate::kind::{Binary, Kind};
use crate::reader::{Recorder, Sources};
use crate::strings::Search;
use crate::{Lane, Vector, float, integer, routes};

/// `result` starts as zeros. Returns the flags.
pub fn evaluate(sources: &Sources, result: &mut Vector, recorder: &mut impl Recorder) -> u32 {
    let operation = sources.operation;
    if operation.kind.only_sets_flags() {
        return flags(sources);
    }
    let search = operation
        .kind
        .string_length()
        .map(|length| Search::new(sources, length));
    let (bytes, mask) = (operation.result_lane.bytes(), operation.result_lane.mask());
    for index in 0..usize::from(operation.result_count) {
        recorder.begin_lane();
        let value = match (&search, operation.kind) {
            (Some(search), _) => search.lane(sources, index, recorder),
            _ if index >= operation.computed_lanes.into() => sources.take(0, index, recorder),
            (_, Kind::Route(route)) => routes::follow(route, sources, index)
                .map_or(0, |(source, at)| sources.take(source, at, recorder)),
            _ => compute(sources, index, recorder),
        };
        let at = index * bytes % 32;
        let word = &mut result.as_chunks_mut().0[at / 8];
        *word = (u64::from_le_bytes(*word) | (value as u64 & mask) << (at % 8 * 8)).to_le_bytes();
    }
    search.map_or(0, |search| search.flags)
}

fn flags(sources: &Sources) -> u32 {
    let lane = sources.operation.source_lanes[0];
    if sources.operation.kind == Kind::CompareToFlags {
        let order = float::order(lane, sources.peek(0, 0), sources.peek(1, 0));
        return [CARRY, ZERO, 0, ZERO | PARITY | CARRY][order as usize];
    }
    let tested = if lane.is_float() {
        float::sign_bit(lane)
    } else {
        -1
    };
    let mut flags = ZERO | CARRY;
    for index in 0..sources.count(0) {
        let (a, b) = (sources.peek(0, index), sources.peek(1, index) & tested);
        flags &= !((ZERO * u32::from(a & b != 0)) | (CARRY * u32::from(!a & b != 0)));
    }
    flags
}

#[inline(always)]
pub fn combine(binary: Binary, lane: Lane, a: i64, b: i64, recorder: &mut impl Recorder) -> i64 {
    if lane.is_float()
        && !matches!(
            binary,
            Binary::And | Binary::AndNot | Binary::Or | Binary::Xor
        )
    {
        float::binary(binary, lane, a, b)
    } else {
        integer::binary(binary, lane, a, b, recorder)
    }
}

/// Each of `places` is a source and a lane.
#[inline(never)]
fn join(
    binary: Binary,
    sources: &Sources,
    places: [(usize, usize); 2],
    recorder: &mut impl Recorder,
) -> i64 {
    let [first, second] = places;
    let (a, b) = (
        sources.peek(first.0, first.1),
        sources.peek(second.0, second.1),
    );
    let result = combine(binary, sources.operation.result_lane, a, b, recorder);
    let chooses = matches!(binary, Binary::Minimum | Binary::Maximum);
    if !chooses || result != b {
        recorder.read(first.0, first.1);
    }
    if !chooses || result == b {
        recorder.read(second.0, second.1);
    }
    result
}

fn compute(sources: &Sources, index: usize, recorder: &mut impl Recorder) -> i64 {
    let (operation, immediate, last) = (sources.operation, sources.immediate, sources.last());
    let (input, output) = (operation.source_lanes[last], operation.result_lane);
    let block = usize::from(operation.block_lanes);
    let offset = index & (block - 1);
    let start = index - offset;
    let mut take = |source, at| sources.take(source, at, recorder);
    match operation.kind {
        Kind::Each(binary) => join(binary, sources, [(0, index), (1, index)], recorder),
        Kind::Horizontal(binary) => {
            let (side, start, offset) = routes::side_by_side(sources, index);
            let at = start + 2 * offset;
            join(binary, sources, [(side, at), (side, at + 1)], recorder)
        }
        Kind::AddSubtract => join(
            [Binary::Subtract, Binary::Add][index % 2],
            sources,
            [(0, index), (1, index)],
            recorder,
        ),
        Kind::Absolute => integer::wrap(output, take(0, index).abs(), recorder),
        Kind::MultiplyEven(_) => take(0, 2 * index).wrapping_mul(take(1, 2 * index)),
        Kind::MultiplyAdd(_) => {
            let factors = [
                take(0, 2 * index),
                take(1, 2 * index),
                take(0, 2 * index + 1),
                take(1, 2 * index + 1),
            ];
            integer::multiply_add(output, factors, recorder)
        }
        Kind::SumDifferences => (8 * index..8 * index + 8)
            .map(|at| (take(0, at) - take(1, at)).abs())
            .sum(),
        Kind::SlidingDifferences => {
            let control = if start == 0 {
                immediate
            } else {
                immediate >> 3
            };
            let (window, fixed) = (
                2 * start + (control & 4) + offset,
                2 * start + (control & 3) * 4,
            );
            (0..4)
                .map(|at| (take(0, window + at) - take(1, fixed + at)).abs())
                .sum()
        }
        Kind::MinimumPosition if index > 1 => 0,
        Kind::MinimumPosition => {
            let at = (0..8).min_by_key(|&at| sources.peek(0, at)).unwrap_or(0);
            [take(0, at), at as i64][index]
        }
        Kind::Shift(direction) => {
            integer::shift(direction, output, take(0, index), sources.shift_count())
        }
        Kind::ShiftEach(direction) => {
            integer::shift(direction, output, take(0, index), take(1, index) as u64)
        }
        Kind::Pack(_) => {
            let (side, start, offset) = routes::side_by_side(sources, index);
            integer::saturate(output, take(side, start / 2 + offset), recorder)
        }
        Kind::Widen(_) => take(0, index),
        Kind::SignMask if index > 0 => 0,
        Kind::SignMask => (0..sources.count(0))
            .map(|at| (take(0, at) >> (input.bits() - 1) & 1) << at)
            .sum(),
        Kind::Convert(_) => float::convert(input, output, take(last, index), false, recorder),
        Kind::Truncate(_) => float::convert(input, output, take(last, index), true, recorder),
        Kind::Root => float::root(input, take(last, index)),
        Kind::Reciprocal => float::reciprocal(take(last, index)),
        Kind::ReciprocalRoot => float::reciprocal_root(take(last, index)),
        Kind::Round => float::round(input, take(last, index), immediate),
        Kind::Compare => {
            let order = float::order(input, take(0, index), take(1, index));
            -i64::from(float::holds(operation.predicate(immediate), order))
        }
        Kind::Dot if immediate >> offset & 1 == 0 => 0,
        Kind::Dot => {
            let mut product = |at: usize| match immediate >> (4 + at) & 1 {
                0 => 0,
                _ => join(
                    Binary::Multiply,
                    sources,
                    [(0, start + at), (1, start + at)],
                    recorder,
                ),
            };
            let add = |a, b| float::binary(Binary::Add, output, a, b);
            let low = add(product(0), product(1));
            if block == 2 {
                low
            } else {
                add(low, add(product(2), product(3)))
            }
        }
        Kind::Fused(signs) => {
            let [a, b, c] = operation.fused_order();
            float::fused(
                output,
                [take(a, index), take(b, index), take(c, index)],
                signs,
                index,
            )
        }
        Kind::Route(_)
        | Kind::CompareToFlags
        | Kind::Test
        | Kind::StringIndex(_)
        | Kind::StringMask(_) => {
            unreachable!("evaluate does these itself")
        }
    }
}
