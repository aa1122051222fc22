//! Work on every lane of a register at once, written so that it compiles to SIMD.
//!
//! Lanes go four at a time, straight into the register. A temporary array would be cleared or
//! copied with a bulk instruction, and in WebAssembly that takes longer than the arithmetic.

use super::Thread;
use std::cell::Cell;

/// Each lane's own bit of a mask. SIMD has no shift by a different count in each lane, so these are
/// looked up.
pub const LANE_BITS: [u32; 32] = {
    let mut bits = [0; 32];
    let mut lane = 0;
    while lane < 32 {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// Both register files, as cells, because an instruction may write the register that it reads.
pub struct Files<'a, const N: usize> {
    narrow: &'a [[Cell<u32>; N]],
    wide: &'a [[Cell<u64>; N]],
    blend: &'a [u32; N],
}

/// What one of the register files holds: `u32` for the narrow one, and `u64` for the wide.
pub trait Word: Copy + Into<u64> {
    fn file<const N: usize>(thread: &Thread<N>) -> &[[Self; N]];
    fn cells<'a, const N: usize>(files: &Files<'a, N>, register: u32) -> &'a [Cell<Self>; N];
    fn of(bits: u64) -> Self;
    /// Returns `self` if `keep` is all ones and `old` if it is zero, with no branch.
    fn blend(self, old: Self, keep: u32) -> Self;
}

macro_rules! word {
    ($type:ty, $file:ident) => {
        impl Word for $type {
            #[inline(always)]
            fn file<const N: usize>(thread: &Thread<N>) -> &[[Self; N]] {
                &thread.$file
            }

            #[inline(always)]
            fn cells<'a, const N: usize>(
                files: &Files<'a, N>,
                register: u32,
            ) -> &'a [Cell<Self>; N] {
                &files.$file[register as usize]
            }

            #[inline(always)]
            fn of(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn blend(self, old: Self, keep: u32) -> Self {
                let keep = keep as i32 as Self;
                self & keep | old & !keep
            }
        }
    };
}
word!(u32, narrow);
word!(u64, wide);

#[inline(always)]
fn as_cells<W, const N: usize>(file: &mut [[W; N]]) -> &[[Cell<W>; N]] {
    Cell::from_mut(file.as_flattened_mut())
        .as_slice_of_cells()
        .as_chunks()
        .0
}

impl<const N: usize> Files<'_, N> {
    /// Writes the running lanes of a register. `value` is asked about the others too.
    #[inline(always)]
    pub fn update<W: Word>(&self, register: u32, value: impl Fn(usize) -> W) {
        let to = W::cells(self, register);
        if N == 1 {
            return to[0].set(value(0));
        }
        for lane in (0..N / 4).map(|quad| 4 * quad) {
            let blended = |lane: usize, new: W| new.blend(to[lane].get(), self.blend[lane]);
            let new = [
                value(lane),
                value(lane + 1),
                value(lane + 2),
                value(lane + 3),
            ];
            let new = [
                blended(lane, new[0]),
                blended(lane + 1, new[1]),
                blended(lane + 2, new[2]),
                blended(lane + 3, new[3]),
            ];
            to[lane].set(new[0]);
            to[lane + 1].set(new[1]);
            to[lane + 2].set(new[2]);
            to[lane + 3].set(new[3]);
        }
    }
}

impl<const N: usize> Thread<N> {
    #[inline(always)]
    pub fn files(&mut self) -> Files<'_, N> {
        Files {
            narrow: as_cells(&mut self.narrow),
            wide: as_cells(&mut self.wide),
            blend: &self.blend,
        }
    }

    /// Writes `values` to the running lanes of a register.
    #[inline(always)]
    pub fn put<W: Word>(&mut self, register: u32, values: &[W; N]) {
        self.files().update(register, |lane| values[lane]);
    }

    /// Sets register `d` to `operation(a, b)` in the running lanes.
    #[inline(always)]
    pub fn map<From: Word, To: Word>(
        &mut self,
        d: u32,
        a: u32,
        b: u32,
        operation: impl Fn(u64, u64) -> u64,
    ) {
        let files = self.files();
        let a = From::cells(&files, a);
        let b = From::cells(&files, b);
        files.update(
            d,
            #[inline(always)]
            |lane| To::of(operation(a[lane].get().into(), b[lane].get().into())),
        );
    }

    /// The running lanes in which `test` holds.
    #[inline(always)]
    pub fn test<W: Word>(&self, a: u32, b: u32, test: impl Fn(u64, u64) -> bool) -> u32 {
        let a = &W::file(self)[a as usize];
        let b = &W::file(self)[b as usize];
        let mut holds = 0;
        for lane in 0..N {
            holds |= if test(a[lane].into(), b[lane].into()) {
                LANE_BITS[lane]
            } else {
                0
            };
        }
        if N == 1 { holds } else { holds & self.mask }
    }
}
