//! The types of lanes. While it is worked on, a lane of any type is held in an `i64`.

use lockstep_protocol::named;

named! {
    pub enum Lane {
        I8 = "i8", U8 = "u8", I16 = "i16", U16 = "u16", I32 = "i32", U32 = "u32",
        I64 = "i64", U64 = "u64", F32 = "f32", F64 = "f64",
    }
}

impl Lane {
    #[inline(always)]
    pub const fn bytes(self) -> usize {
        [1, 1, 2, 2, 4, 4, 8, 8, 4, 8][self as usize]
    }

    #[inline(always)]
    pub fn is_float(self) -> bool {
        matches!(self, Lane::F32 | Lane::F64)
    }

    #[inline(always)]
    pub fn is_signed_integer(self) -> bool {
        matches!(self, Lane::I8 | Lane::I16 | Lane::I32 | Lane::I64)
    }

    /// The unsigned integer of the same width.
    pub(crate) fn unsigned(self) -> Lane {
        match self.bytes() {
            1 => Lane::U8,
            2 => Lane::U16,
            4 => Lane::U32,
            _ => Lane::U64,
        }
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        8 * self.bytes() as u32
    }

    #[inline(always)]
    pub(crate) fn mask(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    /// The low bits of `value`, extended as this type is. A float is its bits.
    #[inline(always)]
    pub(crate) fn wrap(self, value: i64) -> i64 {
        let spare = 64 - self.bits();
        if self.is_signed_integer() {
            value << spare >> spare
        } else {
            value & self.mask() as i64
        }
    }
}
