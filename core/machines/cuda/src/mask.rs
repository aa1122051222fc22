//! Sets of a warp's lanes. In every mask, bit n is lane n.

/// The lowest lane in a mask. The remainder tells the compiler that it needs no bounds check.
#[inline(always)]
pub fn first_lane(mask: u32) -> usize {
    mask.trailing_zeros() as usize % 32
}

#[inline(always)]
pub fn has_lane(mask: u32, lane: usize) -> bool {
    mask >> lane & 1 != 0
}
