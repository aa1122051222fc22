//! Kernels that set each lane from the same lane of two sources. Each is a loop of fixed length
//! over a 16-byte block, which the compiler turns into vector instructions.

use super::{Kernel, general, load, store};
use crate::definition::combine;
use crate::kind::Binary;
use crate::reader::Silent;
use crate::{File, Lane, Operation, Slots};

/// Applies `$binary` to the first `$lanes` lanes of each block, and copies the rest from source 0.
/// `$number` is the Rust integer that holds the bits of a `$lane`.
macro_rules! lanewise {
    (
        $binary:ident, $lane:ident, $number:ty, $lanes:expr,
        $wide:expr, $file:ident, $slots:ident
    ) => {{
        #[inline(always)]
        fn block(file: &mut File, slots: &Slots, block: usize) {
            let mut a = load(file, slots.sources[0], block);
            let b = load(file, slots.sources[1], block);
            let mut index = 0;
            while index < $lanes {
                let lane = &mut a.as_chunks_mut().0[index];
                let x = <$number>::from_le_bytes(*lane) as i64;
                let y = <$number>::from_le_bytes(b.as_chunks().0[index]) as i64;
                let result = combine(Binary::$binary, Lane::$lane, x, y, &mut Silent);
                *lane = (result as $number).to_le_bytes();
                index += 1;
            }
            store(file, slots.target, block, a);
        }
        block($file, $slots, 0);
        if $lanes > 1 && $wide {
            block($file, $slots, 1);
        }
    }};
}
pub(super) use lanewise;

/// Defines a kernel for each operation and lane type that is listed, and picks the one for `$key`.
macro_rules! kernels {
    ($key:expr, scalar: $scalar:literal, $($binary:ident: $($lane:ident $number:ty),+;)+) => {
        match $key {
            $($((Binary::$binary, Lane::$lane) => {
                const LANES: usize = if $scalar { 1 } else { 16 / size_of::<$number>() };
                #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
                fn kernel(operation: &Operation, file: &mut File, slots: &Slots) -> u32 {
                    lanewise!($binary, $lane, $number, LANES, operation.wide, file, slots);
                    0
                }
                kernel
            })+)+
            _ => general,
        }
    };
}

pub fn choose(binary: Binary, operation: &Operation) -> Kernel {
    if operation.is_scalar() {
        return kernels! { (binary, operation.result_lane), scalar: true,
            Add: F32 u32, F64 u64;
            Subtract: F32 u32, F64 u64;
            Multiply: F32 u32, F64 u64;
        };
    }
    // An MMX form borrows the XMM kernel, but this one would set the 8 bytes past its register.
    if binary == Binary::Equal && operation.result_bytes() == 8 {
        return general;
    }
    kernels! { (binary, packed_lane(binary, operation)), scalar: false,
        And: U8 u8;
        AndNot: U8 u8;
        Or: U8 u8;
        Xor: U8 u8;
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
    }
}

/// The lane type that a packed operation is run at. Logic is the same at every type, so it is
/// always run on bytes.
pub fn packed_lane(binary: Binary, operation: &Operation) -> Lane {
    if binary.is_logic() {
        Lane::U8
    } else {
        operation.result_lane
    }
}
