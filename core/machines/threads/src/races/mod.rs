//! Finds data races by happens-before.
//!
//! Two accesses to the same bytes race if one of them writes, they are not both atomic, and neither
//! happens before the other. Each access is stamped with its thread's epoch, so an earlier access
//! happens before the present one just when the present thread's vector clock has reached that
//! epoch. A race is thus found even if the two accesses were far apart in this run. The stamps are
//! those of FastTrack (Flanagan and Freund, 2009).
//!
//! Shadow memory gives each cell of memory a history. The invariant is that whatever would race
//! with some past access to the cell also races with one in its history. An access may therefore
//! drop those that happen before it and that it covers, and most histories hold one or two.
//!
//! A loop does the same to cell after cell. Histories never change, so those cells share one, and
//! each instruction caches the last transition that it made from one history to another. While the
//! thread stays in its epoch, the common case is a comparison of pointers, with no look at a clock.

mod atomics;
mod history;
mod shadow;
mod watch;

pub use atomics::{Effect, Operation, Order};
pub use history::Access;
pub use watch::{NotedAccess, Watch};

use crate::clock::VectorClock;
use atomics::AtomicClocks;
use history::{History, SharedTally};
use lockstep_cc::ir::pointer_to;
use lockstep_vm::host::Bytes;
use lockstep_vm::memory::{Memory, number_of, place_of};
use shadow::{Footprint, Shadow};

const MAX_HISTORY_BYTES: u64 = 512 << 20;
/// The limit on the histories and the program's memory together, so that both fit in a browser tab.
const MAX_JOINT_BYTES: u64 = 1152 << 20;
/// The shadows of freed objects are dropped each time that the shadows have grown by this much.
const SWEEP_EVERY_BYTES: usize = 16 << 20;
const CACHED_TRANSITIONS: usize = 128;
const LARGEST_CELL_BYTES: u32 = 8;

/// The bytes that finding races may take, beside this memory.
pub fn history_limit(memory: &Memory) -> u64 {
    MAX_HISTORY_BYTES.min(MAX_JOINT_BYTES.saturating_sub(memory.in_use))
}

/// This access turned one history into another, and any races that it made have been reported.
#[derive(Clone, Default)]
struct Transition {
    access: Access,
    from: History,
    to: History,
}

/// An earlier access that races with the present one.
struct Rival {
    access: Access,
    /// The first offset in the object at which they meet.
    offset: u32,
}

#[derive(Clone)]
pub struct RaceFinder {
    pub atomics: AtomicClocks,
    /// Each object's shadow, by the object's place in the table of objects.
    shadows: Vec<Shadow>,
    /// A direct-mapped cache, indexed by the address of the instruction.
    transitions: Box<[Transition; CACHED_TRANSITIONS]>,
    history_bytes: SharedTally,
    footprint: Footprint,
    /// The least that the shadows have taken since the latest sweep. Only this much counts towards
    /// the limit, since the rest may belong to freed objects.
    swept_bytes: usize,
}

impl Default for RaceFinder {
    fn default() -> Self {
        Self {
            atomics: AtomicClocks::default(),
            shadows: Vec::new(),
            transitions: Box::new(std::array::from_fn(|_| Transition::default())),
            history_bytes: SharedTally::default(),
            footprint: Footprint::default(),
            swept_bytes: 0,
        }
    }
}

impl RaceFinder {
    /// The fast path: records an access to one whole cell, if its instruction has just met the same
    /// history. Returns whether it could.
    #[inline(always)]
    fn record_from_cache(&mut self, bytes: Bytes, access: Access) -> bool {
        let Some(shadow) = self.shadows.get_mut(place_of(bytes.pointer)) else {
            return false;
        };
        let cached = &self.transitions[access.pc as usize % CACHED_TRANSITIONS];
        let is_one_cell = shadow.object == number_of(bytes.pointer)
            && bytes.size == 1 << shadow.cell_shift
            && bytes.offset & (bytes.size - 1) == 0;
        if !is_one_cell || cached.access != access {
            return false;
        }
        let cell = (bytes.offset >> shadow.cell_shift) as usize;
        let history = shadow.get(cell);
        if history.is(&cached.to) {
            return true;
        }
        if !history.is(&cached.from) {
            return false;
        }
        shadow.set(cell, &cached.to, &mut self.footprint);
        true
    }

    /// Records any access, and returns the earlier ones that it races with, one for each
    /// instruction. If the access is made in the library, `user_pc` is the user's call behind it.
    fn record(
        &mut self,
        bytes: Bytes,
        object_size: u32,
        access: Access,
        user_pc: u32,
        clock: &VectorClock,
    ) -> Vec<Rival> {
        self.prepare_shadow(bytes, object_size);
        let shadow = &mut self.shadows[place_of(bytes.pointer)];
        let cached = &mut self.transitions[access.pc as usize % CACHED_TRANSITIONS];
        let remembered = Access {
            pc: user_pc,
            ..access
        };

        let mut rivals: Vec<Rival> = Vec::new();
        let mut cell = (bytes.offset >> shadow.cell_shift) as usize;
        let end = ((bytes.offset + bytes.size) >> shadow.cell_shift) as usize;
        while cell < end {
            let run = shadow.uniform_run(cell..end);
            let history = shadow.get(cell);
            if cached.access != access || !history.is(&cached.from) {
                let offset = (cell as u32) << shadow.cell_shift;
                for access in history.rivals(remembered, clock) {
                    if rivals.iter().all(|known| known.access.pc != access.pc) {
                        rivals.push(Rival { access, offset });
                    }
                }
                *cached = Transition {
                    access,
                    from: history.clone(),
                    to: history.after(remembered, clock, &self.history_bytes),
                };
            }
            cell = run.end;
            if !history.is(&cached.to) {
                shadow.fill(run, &cached.to, &mut self.footprint);
            }
        }
        rivals
    }

    /// Gives the object a shadow whose cells are small enough for this access to cover whole ones.
    fn prepare_shadow(&mut self, bytes: Bytes, object_size: u32) {
        let place = place_of(bytes.pointer);
        if self.shadows.len() <= place {
            self.shadows.resize(place + 1, Shadow::default());
        }
        let object = number_of(bytes.pointer);
        let cell_shift = (bytes.offset | bytes.size | LARGEST_CELL_BYTES).trailing_zeros();
        let old = &mut self.shadows[place];
        // The place may still hold the shadow of an object that has been freed.
        let is_same_object = old.object == object;
        if is_same_object && old.cell_shift <= cell_shift {
            return;
        }
        let mut new = Shadow::new(object, object_size, cell_shift, &mut self.footprint);
        if is_same_object {
            new.inherit(old, &mut self.footprint);
        }
        old.clear(&mut self.footprint);
        *old = new;
    }

    fn is_past_limit(&mut self, memory: &Memory) -> bool {
        if self.footprint.bytes() > self.swept_bytes + SWEEP_EVERY_BYTES {
            self.sweep(memory);
        }
        self.swept_bytes = self.swept_bytes.min(self.footprint.bytes());
        (self.history_bytes.get() + self.swept_bytes) as u64 > history_limit(memory)
    }

    /// Drops the shadows of the objects that have been freed.
    #[cold]
    fn sweep(&mut self, memory: &Memory) {
        for shadow in &mut self.shadows {
            let object = memory.object(pointer_to(shadow.object));
            if object.is_none_or(|object| object.freed.is_some()) {
                shadow.clear(&mut self.footprint);
            }
        }
        self.swept_bytes = self.footprint.bytes();
    }

    /// The cost of a checkpoint. It shares the mixed pages at first, but a loop over them soon
    /// copies them all.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.shadows)
            + size_of_val(&*self.transitions)
            + self.footprint.bytes()
            + self.atomics.bytes()
    }
}
