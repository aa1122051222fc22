//! What each kind of instruction computes, a lane at a time. Running and tracing both go through
//! this.

use crate::flags::{CARRY, PARITY, ZERO};
use crate::float::{Order, Rounding};
use crate::kind::{Binary, Kind};
use crate::reader::{Position, Recorder, Sources, fill_lane};
use crate::strings::Search;
use crate::{Lane, Vector, float, integer, routes};

/// Fills in `result`, which must start as zeros, and returns the flags.
pub fn evaluate(sources: &Sources, result: &mut Vector, recorder: &mut impl Recorder) -> u32 {
    let operation = sources.operation;
    let search = match operation.kind {
        Kind::CompareToFlags => return compare_flags(sources),
        Kind::Test => return test_flags(sources),
        Kind::StringIndex(length) | Kind::StringMask(length) => Some(Search::new(sources, length)),
        _ => None,
    };
    let result_lane = operation.result_lane;
    for index in 0..usize::from(operation.result_count) {
        recorder.begin_lane();
        let value = if let Some(search) = &search {
            search.lane(sources, index, recorder)
        } else if index >= operation.computed_lanes.into() {
            sources.take(0, index, recorder)
        } else if let Kind::Route(route) = operation.kind {
            match routes::follow(route, sources, index) {
                Some(pick) => sources.take(pick.source, pick.lane, recorder),
                None => 0,
            }
        } else {
            compute(sources, index, recorder)
        };
        fill_lane(result, result_lane, index, value);
    }
    search.map_or(0, |search| search.flags)
}

fn compare_flags(sources: &Sources) -> u32 {
    let lane = sources.operation.source_lanes[0];
    match float::order(lane, sources.peek(0, 0), sources.peek(1, 0)) {
        Order::Less => CARRY,
        Order::Equal => ZERO,
        Order::Greater => 0,
        Order::Unordered => ZERO | PARITY | CARRY,
    }
}

/// ZF says that `a & b` is all zeros, and CF that `!a & b` is. Of floats, only the signs count.
fn test_flags(sources: &Sources) -> u32 {
    let lane = sources.operation.source_lanes[0];
    let tested = if lane.is_float() {
        float::sign_bit(lane)
    } else {
        -1
    };
    let mut flags = ZERO | CARRY;
    for index in 0..sources.count(0) {
        let a = sources.peek(0, index);
        let b = sources.peek(1, index) & tested;
        if a & b != 0 {
            flags &= !ZERO;
        }
        if !a & b != 0 {
            flags &= !CARRY;
        }
    }
    flags
}

#[inline(always)]
pub fn combine(binary: Binary, lane: Lane, a: i64, b: i64, recorder: &mut impl Recorder) -> i64 {
    if lane.is_float() && !binary.is_logic() {
        float::binary(binary, lane, a, b)
    } else {
        integer::binary(binary, lane, a, b, recorder)
    }
}

/// Combines two lanes. Each of `places` is a source and a lane.
#[inline(never)]
fn join(
    binary: Binary,
    sources: &Sources,
    places: [(usize, usize); 2],
    recorder: &mut impl Recorder,
) -> i64 {
    let [(a_source, a_lane), (b_source, b_lane)] = places;
    let a = sources.peek(a_source, a_lane);
    let b = sources.peek(b_source, b_lane);
    let result = combine(binary, sources.operation.result_lane, a, b, recorder);
    // A minimum or a maximum is wired only to the lane that it chose.
    let chooses = matches!(binary, Binary::Minimum | Binary::Maximum);
    if !chooses || result != b {
        recorder.read(a_source, a_lane);
    }
    if !chooses || result == b {
        recorder.read(b_source, b_lane);
    }
    result
}

/// Lane `index` of the result, for the kinds that do arithmetic.
fn compute(sources: &Sources, index: usize, recorder: &mut impl Recorder) -> i64 {
    let operation = sources.operation;
    let immediate = sources.immediate;
    let last = sources.last();
    let input = operation.source_lanes[last];
    let output = operation.result_lane;
    let mut take = |source, at| sources.take(source, at, recorder);
    match operation.kind {
        Kind::Each(binary) => join(binary, sources, [(0, index), (1, index)], recorder),
        Kind::Horizontal(binary) => {
            let side = routes::side_by_side(sources, index);
            let at = side.start + 2 * side.offset;
            let neighbours = [(side.source, at), (side.source, at + 1)];
            join(binary, sources, neighbours, recorder)
        }
        Kind::AddSubtract => {
            let binary = match index % 2 {
                0 => Binary::Subtract,
                _ => Binary::Add,
            };
            join(binary, sources, [(0, index), (1, index)], recorder)
        }
        Kind::Absolute => integer::wrap(output, take(0, index).abs(), recorder),
        Kind::MultiplyEven(_) => take(0, 2 * index).wrapping_mul(take(1, 2 * index)),
        Kind::MultiplyAdd(_) => {
            let at = 2 * index;
            let factors = [take(0, at), take(1, at), take(0, at + 1), take(1, at + 1)];
            integer::multiply_add(output, factors, recorder)
        }
        Kind::SumDifferences => sum_differences(sources, [8 * index; 2], 8, recorder),
        Kind::SlidingDifferences => sliding_differences(sources, index, recorder),
        Kind::MinimumPosition if index > 1 => 0,
        Kind::MinimumPosition => {
            let at = (0..8).min_by_key(|&at| sources.peek(0, at)).unwrap_or(0);
            let least = take(0, at);
            if index == 0 { least } else { at as i64 }
        }
        Kind::Shift(direction) => {
            integer::shift(direction, output, take(0, index), sources.shift_count())
        }
        Kind::ShiftEach(direction) => {
            integer::shift(direction, output, take(0, index), take(1, index) as u64)
        }
        Kind::Pack(_) => {
            let side = routes::side_by_side(sources, index);
            let wide = take(side.source, side.start / 2 + side.offset);
            integer::saturate(output, wide, recorder)
        }
        Kind::Widen(_) => take(0, index),
        Kind::SignMask if index > 0 => 0,
        Kind::SignMask => (0..sources.count(0))
            .map(|at| (take(0, at) >> (input.bits() - 1) & 1) << at)
            .sum(),
        Kind::Convert(_) => float::convert(
            input,
            output,
            take(last, index),
            Rounding::Nearest,
            recorder,
        ),
        Kind::Truncate(_) => {
            float::convert(input, output, take(last, index), Rounding::ToZero, recorder)
        }
        Kind::Root => float::root(input, take(last, index)),
        Kind::Reciprocal => float::reciprocal(take(last, index)),
        Kind::ReciprocalRoot => float::reciprocal_root(take(last, index)),
        Kind::Round => float::round(input, take(last, index), immediate),
        Kind::Compare => {
            let order = float::order(input, take(0, index), take(1, index));
            -i64::from(float::holds(operation.predicate(immediate), order))
        }
        Kind::Dot => dot_product(sources, index, recorder),
        Kind::Fused(signs) => {
            let [a, b, c] = operation.fused_order();
            let terms = [take(a, index), take(b, index), take(c, index)];
            float::fused(output, terms, signs, index)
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

/// The sum of the absolute differences of `count` lanes, from these first lanes of the two sources.
fn sum_differences(
    sources: &Sources,
    [first_a, first_b]: [usize; 2],
    count: usize,
    recorder: &mut impl Recorder,
) -> i64 {
    let mut sum = 0;
    for at in 0..count {
        let a = sources.take(0, first_a + at, recorder);
        let b = sources.take(1, first_b + at, recorder);
        sum += (a - b).abs();
    }
    sum
}

/// `mpsadbw`. Each block has three bits of the immediate: two choose the fixed bytes, and one says
/// where the window starts.
fn sliding_differences(sources: &Sources, index: usize, recorder: &mut impl Recorder) -> i64 {
    let Position { start, offset, .. } = sources.position(index);
    let control = if start == 0 {
        sources.immediate
    } else {
        sources.immediate >> 3
    };
    let window = 2 * start + (control & 4) + offset;
    let fixed = 2 * start + (control & 3) * 4;
    sum_differences(sources, [window, fixed], 4, recorder)
}

/// `dpps` and `dppd`. The immediate's high bits choose the products, and its low bits the lanes
/// that get their sum.
fn dot_product(sources: &Sources, index: usize, recorder: &mut impl Recorder) -> i64 {
    let Position {
        block,
        start,
        offset,
    } = sources.position(index);
    if sources.immediate >> offset & 1 == 0 {
        return 0;
    }
    let mut product = |at: usize| {
        if sources.immediate >> (4 + at) & 1 == 0 {
            return 0;
        }
        let factors = [(0, start + at), (1, start + at)];
        join(Binary::Multiply, sources, factors, recorder)
    };
    let add = |a, b| float::binary(Binary::Add, sources.operation.result_lane, a, b);
    let low = add(product(0), product(1));
    if block == 2 {
        return low;
    }
    add(low, add(product(2), product(3)))
}
