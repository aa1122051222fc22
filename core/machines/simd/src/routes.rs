//! Where each lane comes from, in the instructions that only move lanes about.

use crate::kind::{Direction, Route};
use crate::reader::{Position, Sources};

/// The lane of a source that a route picks.
pub struct Pick {
    pub source: usize,
    pub lane: usize,
}

/// Returns the lane that lane `index` of the result copies, or `None` if it is zero.
#[inline(always)]
pub fn follow(route: Route, sources: &Sources, index: usize) -> Option<Pick> {
    let immediate = sources.immediate;
    let last = sources.last();
    let Position {
        block,
        start,
        offset,
    } = sources.position(index);
    // A shuffle's immediate has two bits for each of four lanes.
    let one_of_four = immediate >> (index % 4 * 2) & 3;
    let control = |source| sources.peek(source, index) as usize;
    let (source, lane) = match route {
        Route::Move => (last, index),
        Route::MoveLowest | Route::Extract if index > 0 => return None,
        Route::MoveLowest => (last, 0),
        Route::Halves(low, high) => {
            let half = block / 2;
            let from = usize::from(if index < half { low } else { high });
            (from / 2, from % 2 * half + index % half)
        }
        Route::DuplicateEven => (0, index & !1),
        Route::DuplicateOdd => (0, index | 1),
        Route::Broadcast => (0, 0),
        Route::BroadcastBlock => (0, offset),
        Route::ByteShift(Direction::Left) => (0, start + offset.checked_sub(immediate)?),
        Route::ByteShift(Direction::Right) if offset + immediate >= block => return None,
        Route::ByteShift(Direction::Right) => (0, index + immediate),
        Route::Align => {
            // Source 1 is the low half of a double block, and source 0 the high half.
            let shifted = offset + immediate;
            let source = 1usize.checked_sub(shifted / block)?;
            (source, start + shifted % block)
        }
        Route::UnpackLow => (index % 2, start + offset / 2),
        Route::UnpackHigh => (index % 2, start + (block + offset) / 2),
        Route::ShuffleBytes => {
            let chosen = usize::from(sources.values[1][index % 32]);
            if chosen >= 0x80 {
                return None;
            }
            (0, start + (chosen & (block - 1)))
        }
        Route::ShuffleLowWords if offset >= 4 => (0, index),
        Route::ShuffleHighWords if offset < 4 => (0, index),
        Route::ShuffleFours | Route::ShuffleLowWords | Route::ShuffleHighWords => {
            (0, (index & !3) + one_of_four)
        }
        Route::ShuffleSources => {
            let chosen = if block == 4 {
                one_of_four
            } else {
                immediate >> index & 1
            };
            let source = if offset < block / 2 { 0 } else { last };
            (source, start + chosen)
        }
        Route::PermuteInBlocks if block == 4 => (0, start + (control(1) & 3)),
        Route::PermuteInBlocks => (0, start + (control(1) >> 1 & 1)),
        Route::PermuteAcross => (1, control(0) & 7),
        Route::PermuteBlocks => {
            let chosen = if start == 0 {
                immediate
            } else {
                immediate >> 4
            };
            if chosen & 8 != 0 {
                return None;
            }
            (chosen >> 1 & 1, (chosen & 1) * block + offset)
        }
        Route::Blend => (immediate >> (index % 8) & 1, index),
        Route::BlendByMask => {
            let top = sources.operation.result_lane.bits() - 1;
            ((sources.peek(2, index) >> top & 1) as usize, index)
        }
        Route::Insert if index == immediate % block => (1, 0),
        Route::InsertAndZero if immediate >> index & 1 == 1 => return None,
        Route::InsertAndZero if index == immediate >> 4 & 3 => {
            (1, (immediate >> 6) % sources.count(1))
        }
        Route::InsertBlock if start == immediate % 2 * block => (1, offset),
        Route::Insert | Route::InsertAndZero | Route::InsertBlock => (0, index),
        Route::Extract => (0, immediate % block),
        Route::ExtractBlock => (0, immediate % 2 * block + index),
    };
    Some(Pick { source, lane })
}

/// A lane of the result, in an instruction that fills half of each block from each source.
pub struct Side {
    pub source: usize,
    /// The first lane of its block.
    pub start: usize,
    /// Its place in its half of the block.
    pub offset: usize,
}

#[inline(always)]
pub fn side_by_side(sources: &Sources, index: usize) -> Side {
    let half = usize::from(sources.operation.block_lanes / 2);
    Side {
        source: usize::from(index & half != 0),
        start: index & !(2 * half - 1),
        offset: index & (half - 1),
    }
}
