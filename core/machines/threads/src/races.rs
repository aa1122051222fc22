//! Finds data races by happens-before.
//!
//! Each cell of memory points to its history: the accesses that a later one could race with. Histories never
//! change, so the cells that a loop treats alike share one, and an instruction remembers the last change that it made.

use super::clock::Clock;
use super::shadow::{Census, Shadow};
use lockstep_cc::ir::pointer_to;
use lockstep_vm::host::Bytes;
use lockstep_vm::memory::{Memory, number_of, place_of};
use std::cell::Cell;
use std::rc::Rc;

const MAX_HISTORY_BYTES: u64 = 512 << 20;
/// For the histories and the program's own memory together, so that both fit in a browser's tab.
const MAX_JOINT_BYTES: u64 = 1152 << 20;
/// The shadows of freed objects are dropped each time that the shadows have grown by this much.
const SWEPT_EVERY_BYTES: usize = 16 << 20;
const SHORTCUTS: usize = 128;
/// What the allocator and the counts add to a history.
const HISTORY_BYTES: usize = 48;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Access {
    pub thread: u16,
    pub write: bool,
    pub atomic: bool,
    pub tick: u32,
    pub pc: u32,
}

impl Access {
    /// Whatever would race with `other` would race with this too.
    fn covers(self, other: Self) -> bool {
        (self.write || !other.write) && (!self.atomic || other.atomic)
    }
}

pub struct History {
    accesses: Vec<Access>,
    /// Of all the histories that exist.
    bytes: Rc<Cell<usize>>,
}

impl Drop for History {
    fn drop(&mut self) {
        self.bytes
            .set(self.bytes.get() - HISTORY_BYTES - size_of_val(&*self.accesses));
    }
}

pub type Past = Option<Rc<History>>;

#[inline(always)]
pub fn same(a: &Past, b: &Past) -> bool {
    a.as_ref().map(Rc::as_ptr) == b.as_ref().map(Rc::as_ptr)
}

/// Equal histories are made more than once, when another thread's turn comes between two rounds of a loop.
pub fn is_alike(a: &Past, b: &Past) -> bool {
    same(a, b)
        || a.as_ref()
            .zip(b.as_ref())
            .is_some_and(|(a, b)| a.accesses == b.accesses)
}

/// The bytes that finding races may take, beside this memory.
pub fn history_limit(memory: &Memory) -> u64 {
    MAX_HISTORY_BYTES.min(MAX_JOINT_BYTES.saturating_sub(memory.in_use))
}

#[derive(Clone, Default)]
struct Shortcut {
    access: Access,
    from: Past,
    to: Past,
}

#[derive(Clone)]
pub struct Races {
    /// By an object's place in the table.
    shadows: Vec<Shadow>,
    shortcuts: Box<[Shortcut; SHORTCUTS]>,
    bytes: Rc<Cell<usize>>,
    census: Census,
    /// The least that the shadows have taken since the latest sweep. Only this counts towards the limit.
    swept_bytes: usize,
}

impl Default for Races {
    fn default() -> Self {
        let shortcuts = Box::new(std::array::from_fn(|_| Shortcut::default()));
        Self {
            shadows: Vec::new(),
            shortcuts,
            bytes: Rc::default(),
            census: Census::default(),
            swept_bytes: 0,
        }
    }
}

impl Races {
    /// True if this instruction has met the same history before, so that there is no more to do.
    #[inline(always)]
    pub fn is_routine(&mut self, bytes: Bytes, access: Access) -> bool {
        let Some(shadow) = self.shadows.get_mut(place_of(bytes.pointer)) else {
            return false;
        };
        let shortcut = &self.shortcuts[access.pc as usize % SHORTCUTS];
        let fits = shadow.number == number_of(bytes.pointer)
            && bytes.size == 1 << shadow.shift
            && bytes.offset & (bytes.size - 1) == 0;
        if !fits || shortcut.access != access {
            return false;
        }
        let cell = (bytes.offset >> shadow.shift) as usize;
        let past = shadow.get(cell);
        if same(past, &shortcut.to) {
            return true;
        }
        let known = same(past, &shortcut.from);
        if known {
            shadow.set(cell, &shortcut.to, &mut self.census);
        }
        known
    }

    /// Records an access to an object of `size` bytes. `pc` is the user's instruction behind it.
    /// Returns the earlier accesses that it races with, each with its offset.
    pub fn record(
        &mut self,
        bytes: Bytes,
        size: u32,
        access: Access,
        pc: u32,
        clock: &Clock,
    ) -> Vec<(Access, u32)> {
        let mut rivals: Vec<(Access, u32)> = Vec::new();
        let place = self.lay_out(bytes, size);
        let (shadow, shortcut) = (
            &mut self.shadows[place],
            &mut self.shortcuts[access.pc as usize % SHORTCUTS],
        );
        let mut cells = (bytes.offset >> shadow.shift) as usize
            ..((bytes.offset + bytes.size) >> shadow.shift) as usize;
        while !cells.is_empty() {
            let run = shadow.run(cells.clone());
            cells.start = run.end;
            let past = shadow.get(run.start);
            if shortcut.access != access || !same(past, &shortcut.from) {
                let offset = (run.start as u32) << shadow.shift;
                let to = after(
                    past,
                    Access { pc, ..access },
                    clock,
                    &self.bytes,
                    &mut |rival| {
                        if rivals.iter().all(|known| known.0.pc != rival.pc) {
                            rivals.push((rival, offset));
                        }
                    },
                );
                *shortcut = Shortcut {
                    access,
                    from: past.clone(),
                    to,
                };
            }
            if !same(past, &shortcut.to) {
                shadow.fill(run, &shortcut.to, &mut self.census);
            }
        }
        rivals
    }

    /// Gives the object cells that are small enough for this access.
    fn lay_out(&mut self, bytes: Bytes, size: u32) -> usize {
        let (place, number) = (place_of(bytes.pointer), number_of(bytes.pointer));
        if self.shadows.len() <= place {
            self.shadows.resize(place + 1, Shadow::default());
        }
        let (old, shift) = (
            &mut self.shadows[place],
            (bytes.offset | bytes.size | 8).trailing_zeros(),
        );
        if old.number == number && old.shift <= shift {
            return place;
        }
        let mut new = Shadow::new(number, size, shift, &mut self.census);
        if old.number == number {
            new.inherit(old, &mut self.census);
        }
        old.clear(&mut self.census);
        *old = new;
        place
    }

    pub fn is_full(&mut self, memory: &Memory) -> bool {
        if self.census.bytes() > self.swept_bytes + SWEPT_EVERY_BYTES {
            self.sweep(memory);
        }
        self.swept_bytes = self.swept_bytes.min(self.census.bytes());
        (self.bytes.get() + self.swept_bytes) as u64 > history_limit(memory)
    }

    #[cold]
    fn sweep(&mut self, memory: &Memory) {
        for shadow in &mut self.shadows {
            if memory
                .object(pointer_to(shadow.number))
                .is_none_or(|object| object.freed.is_some())
            {
                shadow.clear(&mut self.census);
            }
        }
        self.swept_bytes = self.census.bytes();
    }

    /// A clone shares the mixed pages at first, but a loop over them soon copies them all.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.shadows) + size_of_val(&*self.shortcuts) + self.census.bytes()
    }
}

fn after(
    past: &Past,
    access: Access,
    clock: &Clock,
    bytes: &Rc<Cell<usize>>,
    race: &mut dyn FnMut(Access),
) -> Past {
    let earlier = past.as_ref().map_or(&[][..], |history| &history.accesses);
    let is_before = |old: &Access| old.tick <= clock.of(old.thread.into()).all;
    let conflicts = |old: &&Access| {
        (old.write || access.write) && !(old.atomic && access.atomic) && !is_before(old)
    };
    earlier
        .iter()
        .filter(conflicts)
        .for_each(|rival| race(*rival));
    if earlier
        .iter()
        .any(|old| (old.thread, old.tick) == (access.thread, access.tick) && old.covers(access))
    {
        return past.clone();
    }
    let mut accesses = Vec::with_capacity(earlier.len() + 1);
    accesses.extend(
        earlier
            .iter()
            .filter(|old| !(is_before(old) && access.covers(**old))),
    );
    accesses.push(access);
    bytes.set(bytes.get() + HISTORY_BYTES + size_of_val(&*accesses));
    Some(Rc::new(History {
        accesses,
        bytes: bytes.clone(),
    }))
}
