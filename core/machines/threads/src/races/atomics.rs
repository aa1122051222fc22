//! What C's and C++'s atomic operations order.
//!
//! Every load sees the latest store, so a memory order changes no value here. It only says whether
//! one thread's past happens before another's future. A store that *releases* leaves its thread's
//! past at the location, and a load that *acquires* takes what it finds there. An update adds to
//! what is there, and a store by another thread replaces it: these are the standard's release
//! sequences. A fence lends its order to the relaxed operations before or after it.

use crate::ThreadId;
use crate::clock::{Edge, VectorClock};
use lockstep_vm::memory::Memory;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The locations in this many bytes share a page.
const PAGE_BYTES: u64 = 256;
/// The pages of freed objects are dropped each time that the pages have doubled, from this many.
const FIRST_SWEEP_PAGES: usize = 256;
/// What a page takes in a checkpoint that has not written to it.
const SHARED_PAGE_BYTES: usize = 32;

/// A `memory_order`. Since memory is sequentially consistent, `seq_cst` is just both.
#[derive(Clone, Copy)]
pub struct Order {
    acquires: bool,
    releases: bool,
}

impl Order {
    /// Decodes gcc's numbers, from `__ATOMIC_RELAXED` to `__ATOMIC_SEQ_CST`.
    pub fn from_code(code: u64) -> Self {
        Self {
            acquires: !matches!(code, 0 | 3),
            releases: code >= 3,
        }
    }

    /// gcc takes an order that does not suit a plain load or store for `seq_cst`, so this is all
    /// that matters to them.
    fn is_relaxed(self) -> bool {
        !self.acquires && !self.releases
    }
}

/// What an atomic operation does to its location.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Load,
    Store,
    /// It reads and writes, in one step.
    Update,
}

impl Effect {
    /// Decodes the numbers that `atomics.h` gives them.
    pub fn from_code(code: u64) -> Self {
        match code {
            0 => Self::Load,
            1 => Self::Store,
            _ => Self::Update,
        }
    }
}

/// An atomic operation.
#[derive(Clone, Copy)]
pub struct Operation {
    pub thread: ThreadId,
    pub address: u64,
    pub effect: Effect,
    pub order: Order,
}

#[derive(Clone, Default)]
struct Location {
    /// What happens before a thread that acquires the present value.
    released: VectorClock,
    /// The thread whose store began the release sequence.
    head: Option<ThreadId>,
}

#[derive(Clone, Default)]
struct Fences {
    /// The thread's past at its latest release fence, which its relaxed stores release.
    released: VectorClock,
    /// What its relaxed loads have found, which its next acquire fence acquires.
    pending: VectorClock,
}

#[derive(Clone, Default)]
pub struct AtomicClocks {
    /// A page is shared with checkpoints until it is written.
    pages: BTreeMap<u64, Rc<BTreeMap<u64, Location>>>,
    pages_after_sweep: usize,
    /// By thread.
    fences: Vec<Fences>,
}

impl AtomicClocks {
    fn fences_of(&mut self, thread: ThreadId) -> &mut Fences {
        if self.fences.len() <= thread.index() {
            self.fences.resize(thread.index() + 1, Fences::default());
        }
        &mut self.fences[thread.index()]
    }

    fn page_of(address: u64) -> u64 {
        address - address % PAGE_BYTES
    }

    /// The reading half of an operation by the thread that has this clock.
    pub fn read(&mut self, operation: Operation, clock: &mut VectorClock) {
        let acquires = match operation.effect {
            Effect::Load => !operation.order.is_relaxed(),
            Effect::Store => return,
            Effect::Update => operation.order.acquires,
        };
        let Some(page) = self.pages.get(&Self::page_of(operation.address)).cloned() else {
            return;
        };
        let Some(location) = page.get(&operation.address) else {
            return;
        };
        let into = if acquires {
            clock
        } else {
            &mut self.fences_of(operation.thread).pending
        };
        into.join(&location.released, Edge::Forced);
    }

    /// The writing half of an operation by the thread that has this clock.
    pub fn write(&mut self, operation: Operation, clock: &mut VectorClock, memory: &Memory) {
        let Operation {
            thread, address, ..
        } = operation;
        let releases = match operation.effect {
            Effect::Load => return,
            Effect::Store => !operation.order.is_relaxed(),
            Effect::Update => operation.order.releases,
        };
        if self.pages.len() > FIRST_SWEEP_PAGES.max(2 * self.pages_after_sweep) {
            self.sweep(memory);
        }

        let page = self.pages.entry(Self::page_of(address)).or_default();
        let location = Rc::make_mut(page).entry(address).or_default();
        if operation.effect == Effect::Store && location.head != Some(thread) {
            location.released = VectorClock::default();
            location.head = Some(thread);
        }
        if releases {
            clock.release(thread, &mut location.released, Edge::Forced);
        } else if let Some(fences) = self.fences.get(thread.index()) {
            location.released.join(&fences.released, Edge::Forced);
        }
    }

    pub fn fence(&mut self, thread: ThreadId, order: Order, clock: &mut VectorClock) {
        let fences = self.fences_of(thread);
        if order.acquires {
            clock.join(&fences.pending, Edge::Forced);
        }
        if order.releases {
            clock.release(thread, &mut fences.released, Edge::Forced);
        }
    }

    #[cold]
    fn sweep(&mut self, memory: &Memory) {
        let is_live = |address| {
            memory
                .object(address)
                .is_some_and(|own| own.freed.is_none())
        };
        self.pages.retain(|&address, _| is_live(address));
        self.pages_after_sweep = self.pages.len();
    }

    /// The cost of a checkpoint, if a page has one location.
    pub fn bytes(&self) -> usize {
        let location = size_of::<Location>() + size_of::<u64>() * self.fences.len();
        self.pages.len() * (SHARED_PAGE_BYTES + location)
    }
}
