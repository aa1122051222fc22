//! Finds data races by what orders two accesses, not by which of them happened to come first.
//!
//! Each word remembers its last writer and two of its readers. An earlier access is ordered before this one if it
//! was the same thread's, or a barrier lies between them, or `__syncwarp` does, or a lock or a fence handed it over.
//! Any other pair with a write in it is a race, in this schedule or in some other.

use lockstep_vm::fault::Touch;
use lockstep_vm::lanes;
use std::collections::BTreeMap;
use std::rc::Rc;

pub const MAX_THREADS: u64 = 1 << 27;
const MAX_EPOCH: u32 = (1 << 21) - 1;
pub const MAX_STATEMENT: u32 = (1 << 14) - 1;
const STAMPS: usize = 512;
/// In pages of 4 KiB.
const MAX_PAGES: usize = 5 << 16;

/// From the top: the touch, the statement, the epoch and the thread. Zero is no access at all.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp(u64);

impl Stamp {
    pub fn thread(self) -> u32 {
        self.0 as u32 % MAX_THREADS as u32
    }

    fn epoch(self) -> u32 {
        (self.0 >> 27) as u32 & MAX_EPOCH
    }

    pub fn statement(self) -> u32 {
        (self.0 >> 48) as u32 & MAX_STATEMENT
    }

    pub fn touch(self) -> Touch {
        [Touch::Read, Touch::Read, Touch::Write, Touch::Atomic][(self.0 >> 62) as usize]
    }
}

/// Time in one block. Epochs advance at each barrier, `__syncwarp` and release.
#[derive(Clone, Copy, Default)]
pub struct BlockClock {
    /// Threads are numbered through the whole grid.
    pub first_thread: u32,
    pub threads: u32,
    pub epoch: u32,
    /// Accesses of earlier epochs are before the last barrier.
    pub barrier: u32,
    /// One of its threads had acquired before that barrier.
    pub acquired: bool,
}

impl BlockClock {
    pub fn tick(&mut self) -> u32 {
        self.epoch = (self.epoch + 1).min(MAX_EPOCH);
        self.epoch
    }

    pub fn is_running_out(&self) -> bool {
        self.epoch > MAX_EPOCH / 2
    }
}

#[derive(Clone, Copy, Default)]
pub struct WarpClock {
    pub first_thread: u32,
    /// The epoch of each lane's last `__syncwarp`.
    pub synced: [u32; 32],
    /// The lanes that have passed a fence, and those that have used the result of an atomic.
    pub fenced: u32,
    pub acquired: u32,
}

/// What has been handed over through locks and fences. It does not say to whom: any thread that acquires has it.
#[derive(Clone, Default)]
pub struct Released {
    /// A thread's own accesses, or a block's, that are before this epoch. By their first thread.
    threads: BTreeMap<u32, u32>,
    blocks: BTreeMap<u32, u32>,
}

impl Released {
    pub fn add(&mut self, block: &mut BlockClock, warp: &WarpClock, releasing: u32) {
        let epoch = block.tick();
        for lane in lanes(releasing) {
            self.threads.insert(warp.first_thread + lane as u32, epoch);
        }
        self.blocks.insert(block.first_thread, block.barrier);
    }
}

/// Decides what is ordered before the accesses of one warp's instruction.
pub struct Order<'a> {
    pub block: &'a BlockClock,
    pub warp: &'a WarpClock,
    pub released: &'a Released,
    pub lockstep: bool,
    /// Shared memory is handed on from block to block, so another block's stamps there mean nothing.
    pub shared: bool,
    /// Something other than a barrier may order two threads: lockstep, `__syncwarp` or an acquire.
    pub subtle: bool,
}

impl Order<'_> {
    #[inline(always)]
    fn holds(&self, old: Stamp, lane: usize) -> bool {
        let own_block = old.thread().wrapping_sub(self.block.first_thread) < self.block.threads;
        let settled = if own_block {
            old.epoch() < self.block.barrier
        } else {
            self.shared
        };
        settled
            || old.0 == 0
            || old.thread() == self.warp.first_thread + lane as u32
            || self.subtle && self.holds_subtly(old, lane, own_block)
    }

    #[inline(never)]
    fn holds_subtly(&self, old: Stamp, lane: usize, own_block: bool) -> bool {
        let other = old.thread().wrapping_sub(self.warp.first_thread) as usize;
        if own_block && other < 32 {
            let synced = self.warp.synced[other].min(self.warp.synced[lane]);
            if self.lockstep || old.epoch() < synced || synced == MAX_EPOCH {
                return true;
            }
        }
        let after = |released: &BTreeMap<u32, u32>, key: u32| {
            released
                .get(&key)
                .is_some_and(|&epoch| old.epoch() < epoch || epoch == MAX_EPOCH)
        };
        let block = old.thread() - old.thread() % self.block.threads;
        (self.block.acquired || self.warp.acquired >> lane & 1 != 0)
            && (after(&self.released.threads, old.thread()) || after(&self.released.blocks, block))
    }
}

#[derive(Clone)]
struct Page {
    stamps: [Stamp; STAMPS],
    _census: Rc<()>,
}

#[derive(Clone, Default)]
struct Plane(Vec<Option<Rc<Page>>>);

static BLANK: [Stamp; STAMPS] = [Stamp(0); STAMPS];

impl Plane {
    #[inline(always)]
    fn get(&self, page: usize) -> &[Stamp; STAMPS] {
        self.0
            .get(page)
            .and_then(Option::as_ref)
            .map_or(&BLANK, |page| &page.stamps)
    }

    #[inline(always)]
    fn get_mut(&mut self, page: usize, pool: &mut Pool) -> &mut [Stamp; STAMPS] {
        if page >= self.0.len() || self.0[page].is_none() {
            self.create(page, pool);
        }
        &mut Rc::make_mut(self.0[page].get_or_insert_with(|| pool.page())).stamps
    }

    #[cold]
    fn create(&mut self, page: usize, pool: &mut Pool) {
        self.0.resize(self.0.len().max(page + 1), None);
        self.0[page] = Some(pool.page());
    }
}

#[derive(Clone, Default)]
struct Pool {
    census: Rc<()>,
    made: usize,
}

impl Pool {
    #[inline(never)]
    fn page(&mut self) -> Rc<Page> {
        self.made += 1;
        Rc::new(Page {
            stamps: [Stamp(0); STAMPS],
            _census: self.census.clone(),
        })
    }
}

/// One warp's access to one word, or one byte, in each lane.
pub struct Touches<'a> {
    pub at: &'a [u32; 32],
    pub mask: u32,
    pub touch: Touch,
    pub statement: u32,
    /// Lanes whose write left the value as it was. Writes that agree are no race: whichever wins, it is the same.
    pub agreeing: u32,
    /// A compare-and-swap. Its loop starts with a plain read, so it is treated as a read that atomics do not mind.
    pub swap: bool,
    /// The kernel's statements that have one.
    pub swaps: &'a [u32],
}

/// Words and smaller pieces are watched apart, so that neighbouring `char`s are not taken for one place.
#[derive(Clone, Default)]
pub struct History {
    /// For each: the writers, the first readers, and the second.
    planes: [[Plane; 3]; 2],
    pool: Pool,
}

impl History {
    /// Its pages are counted along with memory's.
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

    /// Records an access of `size` bytes. Returns a lane that races, and with what.
    #[inline(always)]
    pub fn record(
        &mut self,
        touches: &Touches,
        size: u32,
        order: &Order,
    ) -> Option<(usize, Stamp)> {
        let (shift, mut found) = (if size < 4 { 0 } else { 2 }, None);
        for piece in 0..size >> shift {
            found = found.or(self.record_piece(touches, shift, piece, order));
        }
        let others = &self.planes[usize::from(shift != 0)];
        if found.is_none() && others.iter().any(|plane| !plane.0.is_empty()) {
            return Self::across_sizes(others, touches, size, order);
        }
        found
    }

    /// Looks for a race between words and smaller pieces, in the planes that this access is not recorded in.
    #[inline(never)]
    fn across_sizes(
        planes: &[Plane; 3],
        touches: &Touches,
        size: u32,
        order: &Order,
    ) -> Option<(usize, Stamp)> {
        let (shift, rivals) = (
            if size < 4 { 2 } else { 0 },
            if touches.touch == Touch::Read { 1 } else { 3 },
        );
        for plane in &planes[..rivals] {
            for lane in lanes(touches.mask) {
                let (first, last) = (
                    touches.at[lane] >> shift,
                    (touches.at[lane] + size - 1) >> shift,
                );
                let Some(Some(page)) = plane.0.get(first as usize / STAMPS) else {
                    continue;
                };
                let stamps = &page.stamps[first as usize % STAMPS..=last as usize % STAMPS];
                if let Some(&old) = stamps.iter().find(|&&old| !order.holds(old, lane)) {
                    return Some((lane, old));
                }
            }
        }
        None
    }

    fn record_piece(
        &mut self,
        touches: &Touches,
        shift: u32,
        piece: u32,
        order: &Order,
    ) -> Option<(usize, Stamp)> {
        let [writers, firsts, seconds] = &mut self.planes[usize::from(shift == 0)];
        let touch = if touches.swap {
            Touch::Read
        } else {
            touches.touch
        };
        let base = (touch as u64) << 62
            | u64::from(touches.statement.min(MAX_STATEMENT)) << 48
            | u64::from(order.block.epoch) << 27;
        let cell = |lane: usize| ((touches.at[lane] >> shift) + piece) as usize;
        let (mut left, mut found) = (touches.mask, None);
        while left != 0 {
            let page = cell(left.trailing_zeros() as usize % 32) / STAMPS;
            let here = lanes(left)
                .map(|lane| (lane, cell(lane)))
                .take_while(|(_, cell)| cell / STAMPS == page);
            let here = here.map(|(lane, cell)| {
                (
                    lane,
                    cell % STAMPS,
                    Stamp(base | u64::from(order.warp.first_thread + lane as u32)),
                )
            });
            if touch == Touch::Read {
                let (written, read, mut crowded) =
                    (writers.get(page), firsts.get_mut(page, &mut self.pool), 0);
                for (lane, cell, stamp) in here.clone() {
                    let expected = touches.swap && written[cell].touch() == Touch::Atomic;
                    if !order.holds(written[cell], lane) && !expected {
                        found = found.or(Some((lane, written[cell])));
                    }
                    if order.holds(read[cell], lane) {
                        read[cell] = stamp
                    } else {
                        crowded |= 1 << lane
                    }
                    left &= left - 1;
                }
                if crowded != 0 {
                    let also = seconds.get_mut(page, &mut self.pool);
                    here.filter(|(lane, ..)| crowded >> lane & 1 != 0)
                        .for_each(|(_, cell, stamp)| also[cell] = stamp);
                }
                continue;
            }
            let (written, readers) = (
                writers.get_mut(page, &mut self.pool),
                [firsts.get(page), seconds.get(page)],
            );
            for (lane, cell, stamp) in here {
                let (old, agrees) = (written[cell], touches.agreeing >> lane & 1 != 0);
                let harmless = old.touch() == touch && (touch == Touch::Atomic || agrees);
                // Lockstep orders a warp's instructions, but not the lanes of one. `x = x + 1` in each loses updates.
                let clashes =
                    order.lockstep && touch == Touch::Write && (old.0 ^ stamp.0) >> 27 == 0 && {
                        let other = old.thread().wrapping_sub(order.warp.first_thread) as usize;
                        other < lane
                            && touches.mask >> other & 1 != 0
                            && touches.at[other] == touches.at[lane]
                            && (!agrees
                                || readers[0][cell].0 != 0
                                    && readers[0][cell].epoch() >= order.block.barrier)
                    };
                let ordered = order.holds(old, lane);
                if clashes || !ordered && !harmless {
                    found = found.or(Some((lane, old)));
                }
                for read in [readers[0][cell], readers[1][cell]] {
                    let expected =
                        || touch == Touch::Atomic && touches.swaps.contains(&read.statement());
                    if !order.holds(read, lane) && !expected() {
                        found = found.or(Some((lane, read)));
                    }
                }
                // An unordered writer is kept: it is the one that a later access by this thread could race with.
                if ordered || !harmless {
                    written[cell] = stamp;
                }
                left &= left - 1;
            }
        }
        found
    }

    /// Starts a block's epochs again, just after a barrier.
    pub fn rewind(&mut self, block: &mut BlockClock) {
        let pages = self
            .planes
            .iter_mut()
            .flatten()
            .flat_map(|plane| plane.0.iter_mut().flatten());
        for stamp in pages.flat_map(|page| &mut Rc::make_mut(page).stamps) {
            if stamp.thread().wrapping_sub(block.first_thread) < block.threads {
                stamp.0 &= !(u64::from(MAX_EPOCH) << 27);
            }
        }
        (block.epoch, block.barrier) = (1, 1);
    }
}
