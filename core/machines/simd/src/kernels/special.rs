//! Kernels for the common operations that are not lanewise: moves, shuffles, shifts, packs and
//! multiply-adds.

use super::{copy_blocks, finish, load, sources, store};
use crate::kind::{Direction, Kind, Route};
use crate::reader::Silent;
use crate::{File, Lane, Operation, Slots, Vector, float, integer, routes};

#[inline(always)]
fn get<const BYTES: usize>(vector: &Vector, index: usize) -> [u8; BYTES] {
    vector.as_chunks().0[index % (32 / BYTES)]
}

#[inline(always)]
fn set<const BYTES: usize>(vector: &mut Vector, index: usize, value: [u8; BYTES]) {
    vector.as_chunks_mut().0[index % (32 / BYTES)] = value;
}

#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
pub fn copy(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    copy_blocks(operation.wide, file, slots);
    0
}

/// Copies the low 4 or 8 bytes, and puts zeros above them.
pub fn copy_low(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let mask = match operation.kind {
        Kind::Route(Route::Move) => u64::MAX,
        _ => operation.result_lane.mask(),
    };
    let low = u128::from_le_bytes(load(file, slots.sources[0], 0)) & u128::from(mask);
    store(file, slots.target, 0, low.to_le_bytes());
    0
}

#[inline(always)]
fn routed(
    route: Route,
    lane_bytes: usize,
    operation: &Operation,
    file: &mut File,
    slots: &Slots,
) -> u32 {
    let sources = sources(operation, file, slots);
    let mut result = [0; 32];
    for index in 0..operation.result_count.into() {
        if let Some(routes::Pick { source, lane: at }) = routes::follow(route, &sources, index) {
            let value = sources.values[source % 4];
            match lane_bytes {
                4 => set::<4>(&mut result, index, get(value, at)),
                2 => set::<2>(&mut result, index, get(value, at)),
                1 => set::<1>(&mut result, index, get(value, at)),
                _ => set::<8>(&mut result, index, get(value, at)),
            }
        }
    }
    finish(operation, file, slots, &result)
}

pub fn unpack_low_bytes(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    routed(Route::UnpackLow, 1, operation, file, slots)
}

pub fn unpack_high_bytes(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    routed(Route::UnpackHigh, 1, operation, file, slots)
}

pub fn shuffle_bytes(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    routed(Route::ShuffleBytes, 1, operation, file, slots)
}

pub fn any_route(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let Kind::Route(route) = operation.kind else {
        return 0;
    };
    routed(route, operation.result_lane.bytes(), operation, file, slots)
}

pub fn shift<const BYTES: usize>(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let sources = sources(operation, file, slots);
    let lane = operation.result_lane;
    let count = sources.shift_count();
    let direction = match operation.kind {
        Kind::Shift(Direction::Left) => Direction::Left,
        _ => Direction::Right,
    };
    let mut result = [0; 32];
    for index in 0..operation.result_count.into() {
        let mut bytes = [0; 8];
        bytes[..BYTES].copy_from_slice(&get::<BYTES>(sources.values[0], index));
        let value = lane.wrap(i64::from_le_bytes(bytes));
        let shifted = integer::shift(direction, lane, value, count);
        set::<BYTES>(&mut result, index, shifted.to_le_bytes().as_chunks().0[0]);
    }
    finish(operation, file, slots, &result)
}

pub fn pack_words(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let sources = sources(operation, file, slots);
    // This tells the compiler that there are only two types to saturate to.
    let lane = match operation.result_lane {
        Lane::I8 => Lane::I8,
        _ => Lane::U8,
    };
    let mut result = [0; 32];
    for index in 0..operation.result_count.into() {
        let side = routes::side_by_side(&sources, index);
        let at = side.start / 2 + side.offset;
        let word = i16::from_le_bytes(get(sources.values[side.source], at));
        let byte = integer::saturate(lane, word.into(), &mut Silent) as u8;
        set(&mut result, index, [byte]);
    }
    finish(operation, file, slots, &result)
}

pub fn multiply_add_words(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let values = sources(operation, file, slots).values;
    let mut result = [0; 32];
    for index in 0..operation.result_count.into() {
        let word =
            |source: usize, at| i16::from_le_bytes(get(values[source], 2 * index + at)).into();
        let factors = [word(0, 0), word(1, 0), word(0, 1), word(1, 1)];
        let sum = integer::multiply_add(Lane::I32, factors, &mut Silent);
        set(&mut result, index, (sum as i32).to_le_bytes());
    }
    finish(operation, file, slots, &result)
}

pub fn fused_singles(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let Kind::Fused(signs) = operation.kind else {
        return 0;
    };
    let values = sources(operation, file, slots).values;
    let [a, b, c] = operation.fused_order();
    // A scalar form keeps the other lanes of source 0.
    let mut result = *values[0];
    for index in 0..operation.result_count.min(operation.computed_lanes).into() {
        let term = |source: usize| u32::from_le_bytes(get(values[source], index)).into();
        let sum = float::fused(Lane::F32, [term(a), term(b), term(c)], signs, index);
        set(&mut result, index, (sum as u32).to_le_bytes());
    }
    finish(operation, file, slots, &result)
}
