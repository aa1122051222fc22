//! The operations that take less time than a call through a pointer does. A caller's loop inlines
//! all of them, and picks one by its number.

use super::lanewise::{lanewise, packed_lane};
use super::{copy_blocks, load, store};
use crate::definition::combine;
use crate::kind::{Binary, Kind, Route};
use crate::reader::Silent;
use crate::{File, Lane, Operation, Slots};

/// Such an operation, with its operands.
#[derive(Clone, Copy)]
pub struct Shortcut {
    number: u8,
    wide: bool,
    pub slots: Slots,
}

impl Shortcut {
    pub fn of(operation: &Operation, slots: Slots) -> Option<Self> {
        if operation.is_scalar() {
            return None;
        }
        let number = match operation.kind {
            Kind::Route(Route::Move) if operation.result_bytes() >= 16 => COPY,
            Kind::Each(binary) => number_of(binary, packed_lane(binary, operation))?,
            _ => return None,
        };
        Some(Self {
            number,
            wide: operation.wide,
            slots,
        })
    }
}

macro_rules! shortcuts {
    ($($number:literal: $binary:ident $lane:ident $type:ty,)+) => {
        fn number_of(binary: Binary, lane: Lane) -> Option<u8> {
            match (binary, lane) {
                $((Binary::$binary, Lane::$lane) => Some($number),)+
                _ => None,
            }
        }

        impl Shortcut {
            #[inline(always)]
            pub fn run(&self, file: &mut File) {
                let slots = &self.slots;
                match self.number {
                    $($number => {
                        const LANES: usize = 16 / size_of::<$type>();
                        lanewise!($binary, $lane, $type, LANES, self.wide, file, slots)
                    })+
                    _ => copy_blocks(self.wide, file, slots),
                }
            }
        }
    };
}

shortcuts! {
    1: Add U8 u8,
    2: Add U16 u16,
    3: Add U32 u32,
    4: Subtract U8 u8,
    5: Subtract U16 u16,
    6: Subtract U32 u32,
    7: AddSaturating U8 u8,
    8: AddSaturating I16 i16,
    9: SubtractSaturating U8 u8,
    10: SubtractSaturating I16 i16,
    11: Multiply I16 i16,
    12: Multiply I32 i32,
    13: Add F32 u32,
    14: Subtract F32 u32,
    15: Multiply F32 u32,
    16: And U8 u8,
    17: Or U8 u8,
    18: Xor U8 u8,
}
const COPY: u8 = 19;
