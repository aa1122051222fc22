//! What `Operation::run` calls.
//!
//! The [`general`] kernel can run any operation, but it looks up the kind and the lane type again
//! for every lane. So the common operations each get a kernel of their own, which inlines the same
//! lane function with those fixed. Most of them then compile to the host's vector instructions.
//!
//! Slots and lanes are indexed modulo their number, which spares every bounds check.

mod lanewise;
mod shortcut;
mod special;

pub use shortcut::Shortcut;

use crate::definition::evaluate;
use crate::kind::{Kind, Route};
use crate::reader::{Silent, Sources};
use crate::{File, Lane, Operation, Slots, Vector, strings};

pub type Kernel = fn(&Operation, &mut File, &Slots) -> u32;

/// An XMM register, or half of a YMM register.
type Block = [u8; 16];

pub fn choose(operation: &Operation) -> Kernel {
    let lane = operation.result_lane;
    match operation.kind {
        Kind::Each(binary) => lanewise::choose(binary, operation),
        Kind::Route(route) if !operation.is_scalar() => choose_route(route, operation),
        Kind::StringIndex(_) | Kind::StringMask(_) => string,
        Kind::Shift(_) if lane.bytes() == 2 => special::shift::<2>,
        Kind::Shift(_) if lane.bytes() == 4 => special::shift::<4>,
        Kind::Pack(Lane::I8 | Lane::U8) => special::pack_words,
        Kind::MultiplyAdd(Lane::I32) => special::multiply_add_words,
        Kind::Fused(_) if lane == Lane::F32 => special::fused_singles,
        _ => general,
    }
}

fn choose_route(route: Route, operation: &Operation) -> Kernel {
    let of_bytes = operation.result_lane == Lane::U8;
    match route {
        Route::Move if operation.result_bytes() >= 16 => special::copy,
        Route::Move | Route::MoveLowest => special::copy_low,
        Route::UnpackLow if of_bytes => special::unpack_low_bytes,
        Route::UnpackHigh if of_bytes => special::unpack_high_bytes,
        Route::ShuffleBytes => special::shuffle_bytes,
        _ => special::any_route,
    }
}

pub fn general(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let mut result = [0; 32];
    let flags = evaluate(&sources(operation, file, slots), &mut result, &mut Silent);
    if operation.result_count > 0 {
        finish(operation, file, slots, &result);
    }
    flags
}

fn string(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let operation = strings::with_lanes(*operation, slots.immediate);
    general(&operation, file, slots)
}

#[inline(always)]
fn load(file: &File, slot: u8, block: usize) -> Block {
    file[usize::from(slot) % 32].as_chunks().0[block]
}

#[inline(always)]
fn store(file: &mut File, slot: u8, block: usize, value: Block) {
    file[usize::from(slot) % 32].as_chunks_mut().0[block] = value;
}

#[inline(always)]
fn copy_blocks(wide: bool, file: &mut File, slots: &Slots) {
    store(file, slots.target, 0, load(file, slots.sources[0], 0));
    if wide {
        store(file, slots.target, 1, load(file, slots.sources[0], 1));
    }
}

#[inline(always)]
fn sources<'a>(operation: &'a Operation, file: &'a File, slots: &Slots) -> Sources<'a> {
    let source = |at: usize| &file[usize::from(slots.sources[at]) % 32];
    Sources {
        operation,
        values: [source(0), source(1), source(2), source(3)],
        immediate: slots.immediate.into(),
    }
}

/// Stores the result, and returns the flags of an instruction that sets none.
#[inline(always)]
fn finish(operation: &Operation, file: &mut File, slots: &Slots, result: &Vector) -> u32 {
    store(file, slots.target, 0, result.as_chunks().0[0]);
    if operation.wide {
        store(file, slots.target, 1, result.as_chunks().0[1]);
    }
    0
}
