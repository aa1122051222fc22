//! What `Operation::run` calls. The common operations each get a copy of their definition with the lane type
//! fixed, which for most compiles to the host's vector instructions. The rest share one.

use crate::definition::{combine, evaluate};
use crate::kind::{Binary, Direction, Kind, Route};
use crate::reader::{Silent, Sources};
use crate::{File, Lane, Operation, Slots, Vector, float, integer, routes, strings};

pub type Kernel = fn(&Operation, &mut File, &Slots) -> u32;

type Block = [u8; 16];

#[inline(always)]
fn load(file: &File, slot: u8, block: usize) -> Block {
    file[usize::from(slot) % 32].as_chunks().0[block]
}

#[inline(always)]
fn store(file: &mut File, slot: u8, block: usize, value: Block) {
    file[usize::from(slot) % 32].as_chunks_mut().0[block] = value;
}

/// Sets each lane of the first `$lanes` in a block from the same lane of two sources.
macro_rules! lanewise {
    ($binary:ident, $lane:ident, $number:ty, $lanes:expr, $operation:ident, $file:ident, $slots:ident) => {{
        #[inline(always)]
        fn block(file: &mut File, slots: &Slots, block: usize) {
            let (mut a, b) = (
                load(file, slots.sources[0], block),
                load(file, slots.sources[1], block),
            );
            let mut index = 0;
            while index < $lanes {
                let lane = &mut a.as_chunks_mut().0[index];
                let (x, y) = (
                    <$number>::from_le_bytes(*lane),
                    <$number>::from_le_bytes(b.as_chunks().0[index]),
                );
                let result = combine(
                    Binary::$binary,
                    Lane::$lane,
                    x as i64,
                    y as i64,
                    &mut Silent,
                );
                *lane = (result as $number).to_le_bytes();
                index += 1;
            }
            store(file, slots.target, block, a);
        }
        block($file, $slots, 0);
        if $lanes > 1 && $operation.wide {
            block($file, $slots, 1);
        }
    }};
}

macro_rules! kernel {
    ($binary:ident, $lane:ident, $number:ty, $lanes:expr) => {{
        #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
        fn kernel(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
            lanewise!($binary, $lane, $number, $lanes, operation, file, slots);
            0
        }
        kernel
    }};
}

/// An operation that takes less time than a call does, with its operands. A caller's loop holds copies of them all.
#[derive(Clone, Copy)]
pub struct Shortcut {
    number: u8,
    wide: bool,
    pub slots: Slots,
}

impl Shortcut {
    pub fn of(operation: &Operation, slots: Slots) -> Option<Self> {
        Some(Self {
            number: number_of(operation),
            wide: operation.wide,
            slots,
        })
        .filter(|own| own.number != 0)
    }
}

macro_rules! shortcuts {
    ($($number:literal $binary:ident $lane:ident $type:ty,)+) => {
        /// 0 if it has none.
        fn number_of(operation: &Operation) -> u8 {
            let is_logic = matches!(operation.kind, Kind::Each(Binary::And | Binary::Or | Binary::Xor));
            match (operation.kind, if is_logic { Lane::U8 } else { operation.result_lane }) {
                _ if operation.computed_lanes < operation.result_count => 0,
                (Kind::Route(Route::Move), lane) if usize::from(operation.result_count) * lane.bytes() >= 16 => COPY,
                $((Kind::Each(Binary::$binary), Lane::$lane) => $number,)+
                _ => 0,
            }
        }

        impl Shortcut {
            #[inline(always)]
            pub fn run(&self, file: &mut File) {
                let slots = &self.slots;
                match self.number {
                    $($number => lanewise!($binary, $lane, $type, 16 / size_of::<$type>(), self, file, slots),)+
                    _ => copy_blocks(self.wide, file, slots),
                }
            }
        }
    };
}

shortcuts! {
    1 Add U8 u8, 2 Add U16 u16, 3 Add U32 u32, 4 Subtract U8 u8, 5 Subtract U16 u16, 6 Subtract U32 u32,
    7 AddSaturating U8 u8, 8 AddSaturating I16 i16, 9 SubtractSaturating U8 u8, 10 SubtractSaturating I16 i16,
    11 Multiply I16 i16, 12 Multiply I32 i32, 13 Add F32 u32, 14 Subtract F32 u32, 15 Multiply F32 u32,
    16 And U8 u8, 17 Or U8 u8, 18 Xor U8 u8,
}
const COPY: u8 = 19;

macro_rules! kernels {
    ($key:expr, $scalar:literal, $($binary:ident: $($lane:ident $number:ty),+;)+) => {
        match $key {
            $($((Binary::$binary, Lane::$lane) => {
                kernel!($binary, $lane, $number, if $scalar { 1 } else { 16 / size_of::<$number>() })
            })+)+
            _ => shared,
        }
    };
}

pub fn choose(operation: &Operation) -> Kernel {
    let lane = operation.result_lane;
    let bytes = usize::from(operation.result_count) * lane.bytes();
    let is_scalar = operation.computed_lanes < operation.result_count;
    match operation.kind {
        Kind::StringIndex(_) | Kind::StringMask(_) => string,
        Kind::Route(Route::Move) if !is_scalar && bytes >= 16 => copy,
        Kind::Route(Route::Move | Route::MoveLowest) if !is_scalar => copy_low,
        Kind::Route(route) if !is_scalar => match route {
            Route::UnpackLow if lane == Lane::U8 => {
                |operation, file, slots| routed(Route::UnpackLow, 1, operation, file, slots)
            }
            Route::UnpackHigh if lane == Lane::U8 => {
                |operation, file, slots| routed(Route::UnpackHigh, 1, operation, file, slots)
            }
            Route::ShuffleBytes => {
                |operation, file, slots| routed(Route::ShuffleBytes, 1, operation, file, slots)
            }
            _ => any_route,
        },
        Kind::Shift(_) if lane.bytes() == 2 => shift::<2>,
        Kind::Shift(_) if lane.bytes() == 4 => shift::<4>,
        Kind::Pack(Lane::I8 | Lane::U8) => pack_words,
        Kind::MultiplyAdd(Lane::I32) => multiply_add_words,
        Kind::Fused(_) if lane == Lane::F32 => fused_singles,
        Kind::Each(binary) if is_scalar => kernels! { (binary, lane), true,
            Add: F32 u32, F64 u64;
            Subtract: F32 u32, F64 u64;
            Multiply: F32 u32, F64 u64;
        },
        // An MMX form borrows the XMM kernel, but this one would set the 8 bytes past its register.
        Kind::Each(Binary::Equal) if bytes == 8 => shared,
        Kind::Each(binary @ (Binary::And | Binary::AndNot | Binary::Or | Binary::Xor)) => {
            kernels! { (binary, Lane::U8), false, And: U8 u8; AndNot: U8 u8; Or: U8 u8; Xor: U8 u8; }
        }
        Kind::Each(binary) => kernels! { (binary, lane), false,
            Add: U8 u8, U16 u16, U32 u32, U64 u64, F32 u32, F64 u64;
            Subtract: U8 u8, U16 u16, U32 u32, U64 u64, F32 u32, F64 u64;
            AddSaturating: I8 i8, U8 u8, I16 i16, U16 u16;
            SubtractSaturating: I8 i8, U8 u8, I16 i16, U16 u16;
            Multiply: I16 i16, I32 i32, F32 u32, F64 u64;
            MultiplyHigh: I16 i16;
            Average: U8 u8;
            Minimum: U8 u8, I16 i16, I32 i32, F32 u32;
            Maximum: U8 u8, I16 i16, I32 i32, F32 u32;
            Equal: I8 i8, I16 i16, I32 i32;
            Greater: I8 i8, I16 i16, I32 i32;
        },
        _ => shared,
    }
}

#[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
fn copy(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    copy_blocks(operation.wide, file, slots);
    0
}

#[inline(always)]
fn copy_blocks(wide: bool, file: &mut File, slots: &Slots) {
    store(file, slots.target, 0, load(file, slots.sources[0], 0));
    if wide {
        store(file, slots.target, 1, load(file, slots.sources[0], 1));
    }
}

/// The low 4 or 8 bytes, and zeros above them.
fn copy_low(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let mask = if matches!(operation.kind, Kind::Route(Route::Move)) {
        u64::MAX
    } else {
        operation.result_lane.mask()
    };
    let low = u128::from_le_bytes(load(file, slots.sources[0], 0)) & u128::from(mask);
    store(file, slots.target, 0, low.to_le_bytes());
    0
}

fn string(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    shared(
        &strings::with_lanes(*operation, slots.immediate),
        file,
        slots,
    )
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

#[inline(always)]
fn finish(operation: &Operation, file: &mut File, slots: &Slots, result: &Vector) -> u32 {
    store(file, slots.target, 0, result.as_chunks().0[0]);
    if operation.wide {
        store(file, slots.target, 1, result.as_chunks().0[1]);
    }
    0
}

#[inline(always)]
fn get<const BYTES: usize>(vector: &Vector, index: usize) -> [u8; BYTES] {
    vector.as_chunks().0[index % (32 / BYTES)]
}

#[inline(always)]
fn set<const BYTES: usize>(vector: &mut Vector, index: usize, value: [u8; BYTES]) {
    vector.as_chunks_mut().0[index % (32 / BYTES)] = value;
}

#[inline(always)]
fn routed(
    route: Route,
    bytes: usize,
    operation: &Operation,
    file: &mut File,
    slots: &Slots,
) -> u32 {
    let (sources, mut result) = (sources(operation, file, slots), [0; 32]);
    for index in 0..operation.result_count.into() {
        if let Some((source, at)) = routes::follow(route, &sources, index) {
            let value = sources.values[source % 4];
            match bytes {
                4 => set::<4>(&mut result, index, get(value, at)),
                2 => set::<2>(&mut result, index, get(value, at)),
                1 => set::<1>(&mut result, index, get(value, at)),
                _ => set::<8>(&mut result, index, get(value, at)),
            }
        }
    }
    finish(operation, file, slots, &result)
}

fn any_route(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let Kind::Route(route) = operation.kind else {
        return 0;
    };
    routed(route, operation.result_lane.bytes(), operation, file, slots)
}

fn shift<const BYTES: usize>(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let (sources, mut result) = (sources(operation, file, slots), [0; 32]);
    let (lane, count) = (operation.result_lane, sources.shift_count());
    let is_left = matches!(operation.kind, Kind::Shift(Direction::Left));
    let direction = if is_left {
        Direction::Left
    } else {
        Direction::Right
    };
    for index in 0..operation.result_count.into() {
        let mut value = [0; 8];
        value[..BYTES].copy_from_slice(&get::<BYTES>(sources.values[0], index));
        let shifted = integer::shift(direction, lane, lane.wrap(i64::from_le_bytes(value)), count);
        set::<BYTES>(&mut result, index, shifted.to_le_bytes().as_chunks().0[0]);
    }
    finish(operation, file, slots, &result)
}

fn pack_words(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let (sources, mut result) = (sources(operation, file, slots), [0; 32]);
    let lane = if operation.result_lane == Lane::I8 {
        Lane::I8
    } else {
        Lane::U8
    };
    for index in 0..operation.result_count.into() {
        let (source, start, offset) = routes::side_by_side(&sources, index);
        let word = i16::from_le_bytes(get(sources.values[source], start / 2 + offset));
        set(
            &mut result,
            index,
            [integer::saturate(lane, word.into(), &mut Silent) as u8],
        );
    }
    finish(operation, file, slots, &result)
}

fn multiply_add_words(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let (values, mut result) = (sources(operation, file, slots).values, [0; 32]);
    for index in 0..operation.result_count.into() {
        let word =
            |source: usize, at| i16::from_le_bytes(get(values[source], 2 * index + at)).into();
        let sum = integer::multiply_add(
            Lane::I32,
            [word(0, 0), word(1, 0), word(0, 1), word(1, 1)],
            &mut Silent,
        );
        set(&mut result, index, (sum as i32).to_le_bytes());
    }
    finish(operation, file, slots, &result)
}

fn fused_singles(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let Kind::Fused(signs) = operation.kind else {
        return 0;
    };
    let values = sources(operation, file, slots).values;
    let ([a, b, c], mut result) = (operation.fused_order(), *values[0]);
    for index in 0..operation.result_count.min(operation.computed_lanes).into() {
        let term = |source: usize| u32::from_le_bytes(get(values[source], index)).into();
        let sum = float::fused(Lane::F32, [term(a), term(b), term(c)], signs, index);
        set(&mut result, index, (sum as u32).to_le_bytes());
    }
    finish(operation, file, slots, &result)
}

pub fn shared(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
    let mut result = [0; 32];
    let flags = evaluate(&sources(operation, file, slots), &mut result, &mut Silent);
    if operation.result_count > 0 {
        finish(operation, file, slots, &result);
    }
    flags
}
