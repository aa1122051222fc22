//! Finds data races by what orders two accesses, not by which of them happened to come first.
//!
//! This is a happens-before detector with shadow memory, in the manner of FastTrack (Flanagan and
//! Freund, PLDI 2009). Each word remembers its last writer and two of its readers, each as a
//! [`Stamp`]: a thread and an epoch. A grid has too many threads for vector clocks, but it needs
//! none, since its threads synchronise in only a few ways. An earlier access happens before this
//! one if it was the same thread's, or a barrier lies between them, or `__syncwarp` does, or a lock
//! or a fence handed it over. Any other pair with a write in it is a race, in this schedule or in
//! some other, and so one run finds it whichever warp went first.
//!
//! The first reader's stamp is only replaced by a read that comes after it, and any other read goes
//! in the second place. So while several threads' reads are unordered, two different threads are
//! remembered, and a writer cannot be both of them.

mod order;
mod plane;

pub use order::{BlockClock, HappensBefore, Releases, WarpClock};

use crate::{first_lane, has_lane};
use lockstep_vm::fault::Touch;
use lockstep_vm::lanes;
use plane::{Plane, Pool, STAMPS};
use std::rc::Rc;

const EPOCH_SHIFT: u32 = 27;
const STATEMENT_SHIFT: u32 = 48;
const TOUCH_SHIFT: u32 = 62;
pub const MAX_THREADS: u64 = 1 << EPOCH_SHIFT;
const MAX_EPOCH: u32 = (1 << (STATEMENT_SHIFT - EPOCH_SHIFT)) - 1;
const MAX_STATEMENT: u32 = (1 << (TOUCH_SHIFT - STATEMENT_SHIFT)) - 1;
/// The most shadow memory that a launch may take, in pages of 4 KiB.
const MAX_PAGES: usize = 5 << 16;

/// One thread's access, packed into a word.
///
/// ```text
///  63   62 61       48 47      27 26       0
/// | touch | statement |  epoch   |  thread  |
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp(u64);

impl Stamp {
    /// No access at all. No real stamp is zero, since [`Touch`] counts from 1.
    const NONE: Self = Self(0);

    /// A stamp whose thread is still to be filled in, by [`Self::by`].
    #[inline(always)]
    fn new(touch: Touch, statement: u32, epoch: u32) -> Self {
        Self(
            (touch as u64) << TOUCH_SHIFT
                | u64::from(statement.min(MAX_STATEMENT)) << STATEMENT_SHIFT
                | u64::from(epoch) << EPOCH_SHIFT,
        )
    }

    #[inline(always)]
    fn by(self, thread: u32) -> Self {
        Self(self.0 | u64::from(thread))
    }

    #[inline(always)]
    fn differs_only_in_thread(self, other: Self) -> bool {
        (self.0 ^ other.0) >> EPOCH_SHIFT == 0
    }

    /// The thread's number in the whole grid.
    pub fn thread(self) -> u32 {
        self.0 as u32 % MAX_THREADS as u32
    }

    fn epoch(self) -> u32 {
        (self.0 >> EPOCH_SHIFT) as u32 & MAX_EPOCH
    }

    pub fn statement(self) -> u32 {
        (self.0 >> STATEMENT_SHIFT) as u32 & MAX_STATEMENT
    }

    pub fn touch(self) -> Touch {
        const TOUCHES: [Touch; 4] = [Touch::Read, Touch::Read, Touch::Write, Touch::Atomic];
        TOUCHES[(self.0 >> TOUCH_SHIFT) as usize]
    }
}

/// One warp's load, store or atomic.
pub struct WarpAccess<'a> {
    pub at: &'a [u32; 32],
    pub mask: u32,
    pub touch: Touch,
    pub statement: u32,
    /// The lanes whose write left the value as it was. Writes that agree are no race, since the
    /// result is the same whichever wins.
    pub unchanged: u32,
    /// It is a compare-and-swap, or the read of a signal. Either is recorded as a read that does
    /// not mind atomics, because a loop around a compare-and-swap starts with a plain read.
    pub polls: bool,
    /// The kernel's statements whose reads expect atomics to change the value under them.
    pub polling_statements: &'a [u32],
}

/// A lane whose access races with an earlier one.
#[derive(Clone, Copy)]
pub struct Conflict {
    pub lane: usize,
    pub earlier: Stamp,
}

/// The stamps of every place of one size.
#[derive(Clone, Default)]
struct Shadow {
    writers: Plane,
    first_readers: Plane,
    second_readers: Plane,
}

/// Words and bytes are shadowed apart, so that neighbouring `char`s are not taken for one place.
#[derive(Clone, Default)]
pub struct ShadowMemory {
    words: Shadow,
    bytes: Shadow,
    pool: Pool,
}

/// An address shifted right by one of these is an index into a plane.
const WORD_SHIFT: u32 = 2;
const BYTE_SHIFT: u32 = 0;

impl ShadowMemory {
    /// Its pages are counted along with memory's, by holding a clone of `census` each.
    pub fn new(census: Rc<()>) -> Self {
        Self {
            pool: Pool { census, made: 0 },
            ..Self::default()
        }
    }

    pub fn pages(&self) -> usize {
        self.pool.made
    }

    pub fn is_full(&self) -> bool {
        self.pool.made > MAX_PAGES
    }

    /// Records an access of `size` bytes in each lane. Returns the first race that it finds.
    #[inline(always)]
    pub fn record(
        &mut self,
        access: &WarpAccess,
        size: u32,
        order: &HappensBefore,
    ) -> Option<Conflict> {
        let (own, shift, other, other_shift) = if size < 4 {
            (&mut self.bytes, BYTE_SHIFT, &self.words, WORD_SHIFT)
        } else {
            (&mut self.words, WORD_SHIFT, &self.bytes, BYTE_SHIFT)
        };
        let mut found = None;
        for piece in 0..size >> shift {
            found = found.or(own.record(access, shift, piece, order, &mut self.pool));
        }
        if found.is_none() && !other.is_empty() {
            return other.search(access, other_shift, size, order);
        }
        found
    }

    /// Starts a block's epochs again, before they run out. It must have just passed a barrier.
    pub fn rewind(&mut self, block: &mut BlockClock) {
        for shadow in [&mut self.words, &mut self.bytes] {
            let Shadow {
                writers,
                first_readers,
                second_readers,
            } = shadow;
            for plane in [writers, first_readers, second_readers] {
                for stamp in plane.stamps_mut() {
                    if block.has_thread(stamp.thread()) {
                        stamp.0 &= !(u64::from(MAX_EPOCH) << EPOCH_SHIFT);
                    }
                }
            }
        }
        block.epoch = 1;
        block.barrier = 1;
    }
}

impl Shadow {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.writers.is_empty() && self.first_readers.is_empty() && self.second_readers.is_empty()
    }

    /// Looks for a race with an access that is recorded in the shadow of the other size.
    #[inline(never)]
    fn search(
        &self,
        access: &WarpAccess,
        shift: u32,
        size: u32,
        order: &HappensBefore,
    ) -> Option<Conflict> {
        let planes = [&self.writers, &self.first_readers, &self.second_readers];
        let rivals = if access.touch == Touch::Read {
            &planes[..1]
        } else {
            &planes[..]
        };
        for plane in rivals {
            for lane in lanes(access.mask) {
                let first = (access.at[lane] >> shift) as usize;
                let last = ((access.at[lane] + size - 1) >> shift) as usize;
                let Some(page) = plane.existing(first / STAMPS) else {
                    continue;
                };
                for &earlier in &page[first % STAMPS..=last % STAMPS] {
                    if !order.holds(earlier, lane) {
                        return Some(Conflict { lane, earlier });
                    }
                }
            }
        }
        None
    }

    /// Records the `piece`th word or byte of each lane's access. Lanes that fall in one page are
    /// taken together, so that the page is looked up once.
    fn record(
        &mut self,
        access: &WarpAccess,
        shift: u32,
        piece: u32,
        order: &HappensBefore,
        pool: &mut Pool,
    ) -> Option<Conflict> {
        let touch = if access.polls {
            Touch::Read
        } else {
            access.touch
        };
        let stamp = Stamp::new(touch, access.statement, order.block.epoch);
        let index = |lane: usize| ((access.at[lane] >> shift) + piece) as usize;
        let mut recording = Recording {
            access,
            order,
            left: access.mask,
            found: None,
        };
        while recording.left != 0 {
            let page = index(first_lane(recording.left)) / STAMPS;
            let entries = lanes(recording.left)
                .map(|lane| (lane, index(lane)))
                .take_while(|(_, index)| index / STAMPS == page)
                .map(|(lane, index)| Entry {
                    lane,
                    cell: index % STAMPS,
                    stamp: stamp.by(order.warp.first_thread + lane as u32),
                });
            if touch == Touch::Read {
                recording.reads(self, page, entries, pool);
            } else {
                recording.writes(self, page, entries, pool);
            }
        }
        recording.found
    }
}

/// One lane's new stamp, and where it goes in a page.
struct Entry {
    lane: usize,
    cell: usize,
    stamp: Stamp,
}

/// An access on its way into the shadow.
struct Recording<'a> {
    access: &'a WarpAccess<'a>,
    order: &'a HappensBefore<'a>,
    /// The lanes that are still to be recorded.
    left: u32,
    found: Option<Conflict>,
}

impl Recording<'_> {
    #[inline(always)]
    fn races(&mut self, lane: usize, earlier: Stamp) {
        self.found = self.found.or(Some(Conflict { lane, earlier }));
    }

    #[inline(always)]
    fn reads(
        &mut self,
        shadow: &mut Shadow,
        page: usize,
        entries: impl Iterator<Item = Entry> + Clone,
        pool: &mut Pool,
    ) {
        let writers = shadow.writers.get(page);
        let first_readers = shadow.first_readers.get_mut(page, pool);
        let mut second_lanes = 0;
        for Entry { lane, cell, stamp } in entries.clone() {
            let expected = self.access.polls && writers[cell].touch() == Touch::Atomic;
            if !self.order.holds(writers[cell], lane) && !expected {
                self.races(lane, writers[cell]);
            }
            if self.order.holds(first_readers[cell], lane) {
                first_readers[cell] = stamp;
            } else {
                second_lanes |= 1 << lane;
            }
            self.left &= self.left - 1;
        }
        if second_lanes != 0 {
            let second_readers = shadow.second_readers.get_mut(page, pool);
            for Entry { lane, cell, stamp } in entries {
                if has_lane(second_lanes, lane) {
                    second_readers[cell] = stamp;
                }
            }
        }
    }

    #[inline(always)]
    fn writes(
        &mut self,
        shadow: &mut Shadow,
        page: usize,
        entries: impl Iterator<Item = Entry>,
        pool: &mut Pool,
    ) {
        let Self { access, order, .. } = *self;
        let touch = access.touch;
        let writers = shadow.writers.get_mut(page, pool);
        let first_readers = shadow.first_readers.get(page);
        let second_readers = shadow.second_readers.get(page);
        for Entry { lane, cell, stamp } in entries {
            let writer = writers[cell];
            let harmless = writer.touch() == touch
                && (touch == Touch::Atomic || has_lane(access.unchanged, lane));
            let clashes = order.lockstep
                && touch == Touch::Write
                && writer.differs_only_in_thread(stamp)
                && self.clashes_in_warp(lane, writer, first_readers[cell]);
            let ordered = order.holds(writer, lane);
            if clashes || !ordered && !harmless {
                self.races(lane, writer);
            }
            for reader in [first_readers[cell], second_readers[cell]] {
                let expected = || {
                    touch == Touch::Atomic
                        && access.polling_statements.contains(&reader.statement())
                };
                if !order.holds(reader, lane) && !expected() {
                    self.races(lane, reader);
                }
            }
            // A harmless but unordered writer is kept, since a later access by this thread could
            // race with it.
            if ordered || !harmless {
                writers[cell] = stamp;
            }
            self.left &= self.left - 1;
        }
    }

    /// Whether `writer` is a lower lane of this very store, and the two conflict. Lockstep orders a
    /// warp's instructions, but not the lanes of one. Even equal values conflict if the word was
    /// read first: `x = x + 1` in each lane loses updates.
    #[inline(always)]
    fn clashes_in_warp(&self, lane: usize, writer: Stamp, reader: Stamp) -> bool {
        let Self { access, order, .. } = *self;
        let other = writer.thread().wrapping_sub(order.warp.first_thread) as usize;
        other < lane
            && has_lane(access.mask, other)
            && access.at[other] == access.at[lane]
            && (!has_lane(access.unchanged, lane)
                || reader != Stamp::NONE && reader.epoch() >= order.block.barrier)
    }
}
