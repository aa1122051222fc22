//! The memory that ranks expose to each other: its locks, and the accesses of its present epoch.
//!
//! Two accesses conflict if they overlap, one writes, they are not both atomic, and no
//! synchronisation lies between them. Each window has a shadow, which holds the latest access to
//! each range of bytes until that access is complete: at the next fence, at the owner's
//! `MPI_Win_wait`, or at the origin's flush or unlock.
//!
//! The owner's own loads and stores are not traced. Instead, outside a lock, the bytes of a put or
//! a get are guarded from its arrival to the end of the epoch, as a non-blocking call's are.
//! A store before the arrival shows against a copy from the start of the epoch.

use crate::guard::{GUARDED_BYTES, Guard};
use crate::reports::Call;
use crate::schedules::AGAIN;
use crate::turn::{Answer, Turn};
use crate::{CallSite, Direction, Mistake, Operation, Payload, RankId, World};
use lockstep_protocol::msg;
use lockstep_vm::fault::MemoryAccess;
use lockstep_vm::memory::Memory;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// What a mark or a guard takes, with its share of the table that it is in.
const ENTRY_BYTES: usize = 64;

/// One rank's part of a window.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WindowId {
    pub owner: RankId,
    /// The context of the window's own communicator.
    pub context: i32,
}

/// An access, as the shadow remembers it.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub call: Call,
    pub writes: bool,
    pub is_atomic: bool,
}

impl Mark {
    fn conflicts_with(&self, other: &Self) -> bool {
        (self.writes || other.writes) && !(self.is_atomic && other.is_atomic)
    }
}

#[derive(Clone, Copy)]
struct MarkedRange {
    end: i64,
    mark: Mark,
}

#[derive(Clone, Copy)]
struct Lock {
    holder: RankId,
    is_exclusive: bool,
}

#[derive(Clone)]
pub(crate) struct GuardedAccess {
    pub call: Call,
    pub guard: Guard,
}

#[derive(Clone, Default)]
pub(crate) struct Window {
    pub base: u64,
    pub size: i64,
    /// The bytes that a displacement of 1 stands for.
    pub unit: i64,
    /// How many fences came before the present epoch.
    fences: i32,
    /// What the first bytes held when the epoch began.
    at_start: Rc<Payload>,
    /// Disjoint ranges, by their starts.
    shadow: BTreeMap<i64, MarkedRange>,
    pub guarded: Vec<GuardedAccess>,
    locks: Vec<Lock>,
    /// The ranks that sleep until a lock is released.
    waiting: Vec<RankId>,
}

impl Window {
    /// Whether these ranges, which now hold `packed`, held something else when the epoch began.
    pub fn has_changed(&self, ranges: &[Range<i64>], mut packed: &[u8]) -> bool {
        for range in ranges {
            let (now, rest) = packed.split_at((range.end - range.start) as usize);
            let before = self.at_start.bytes.iter().skip(range.start as usize);
            if before.zip(now).any(|(before, now)| before != now) {
                return true;
            }
            packed = rest;
        }
        false
    }

    /// Records an access to some bytes. Returns an earlier one that conflicts with it.
    pub fn mark(&mut self, bytes: Range<i64>, mark: Mark) -> Option<Mark> {
        let mut conflict = None;
        while let Some((&start, &old)) = self.shadow.range(..bytes.end).next_back()
            && old.end > bytes.start
        {
            if old.mark.conflicts_with(&mark) {
                conflict = Some(old.mark);
            }
            self.shadow.remove(&start);
            if old.end > bytes.end {
                self.shadow.insert(bytes.end, old);
            }
            if start < bytes.start {
                let end = bytes.start;
                self.shadow.insert(start, MarkedRange { end, ..old });
            }
        }
        let end = bytes.end;
        self.shadow.insert(bytes.start, MarkedRange { end, mark });
        conflict
    }
}

#[derive(Clone, Default)]
pub struct Windows(BTreeMap<WindowId, Rc<Window>>);

impl Windows {
    pub(crate) fn get(&self, id: WindowId) -> &Window {
        &self.0[&id]
    }

    pub(crate) fn get_mut(&mut self, id: WindowId) -> &mut Window {
        let window = self.0.get_mut(&id);
        Rc::make_mut(window.expect("every rank has ended its epochs before a window goes"))
    }

    pub fn expose(&mut self, id: WindowId, base: u64, size: i64, unit: i64) {
        let window = Window {
            base,
            size,
            unit,
            ..Window::default()
        };
        self.0.insert(id, Rc::new(window));
    }

    pub fn withdraw(&mut self, id: WindowId) {
        self.0.remove(&id);
    }

    /// Forgets the accesses that an origin has made under a lock, now that they are complete.
    pub fn flush(&mut self, id: WindowId, origin: RankId) {
        let shadow = &mut self.get_mut(id).shadow;
        shadow.retain(|_, range| range.mark.call.rank != origin);
    }

    /// The put whose bytes an access of their owner falls in, before the epoch has ended.
    pub fn put_that_hides(&self, owner: RankId, access: &MemoryAccess) -> Option<CallSite> {
        let owned = self.0.iter().filter(|(id, _)| id.owner == owner);
        let mut guarded = owned.flat_map(|(_, window)| &window.guarded);
        Some(guarded.find(|own| own.guard.hides(access))?.call.site)
    }

    pub fn bytes(&self) -> usize {
        let bytes_of = |window: &Rc<Window>| {
            let entries = window.shadow.len() + window.guarded.len();
            size_of::<Window>() + ENTRY_BYTES * entries + window.at_start.bytes.len()
        };
        self.0.values().map(bytes_of).sum()
    }
}

impl World {
    /// Ends the epoch before a fence, unless a rank that left that fence sooner has done so.
    pub(crate) fn pass_fence(&mut self, id: WindowId, fences: i32, memory: &mut Memory) {
        if self.network.windows.get(id).fences < fences {
            self.network.windows.get_mut(id).fences = fences;
            self.end_epoch(id, memory);
            self.begin_epoch(id, memory);
        }
    }

    /// Notes what a window holds as its owner, whose memory this is, opens it to the others.
    pub(crate) fn begin_epoch(&mut self, id: WindowId, memory: &Memory) {
        if !self.settings.checks {
            return;
        }
        let window = self.network.windows.get_mut(id);
        let bytes = GUARDED_BYTES.min(window.size as u64);
        let at_start = Payload::at(memory, window.base, bytes).unwrap_or_default();
        window.at_start = Rc::new(at_start);
        self.fuel += bytes / 8;
    }

    /// Gives a window back to its owner, whose memory this is.
    pub(crate) fn end_epoch(&mut self, id: WindowId, memory: &mut Memory) {
        let window = self.network.windows.get_mut(id);
        window.shadow.clear();
        window.at_start = Rc::default();
        self.lift_window_guards(id, memory);
    }

    pub(crate) fn lift_window_guards(&mut self, id: WindowId, memory: &mut Memory) {
        let window = self.network.windows.get_mut(id);
        for mut access in std::mem::take(&mut window.guarded) {
            self.bytes_in_use -= access.guard.bytes();
            if !access.guard.lift(memory) {
                let message = msg!("mpi.fault.owner-wrote", other = id.owner);
                self.report(access.call, Mistake::minor("window-conflict", message));
            }
        }
    }
}

impl Turn<'_> {
    /// Waits until no other lock is in the way. Returns 0, or [`AGAIN`].
    pub fn lock(&mut self, id: WindowId, is_exclusive: bool) -> Answer<i32> {
        self.catch_up()?;
        let has_ready_schedule = self.has_ready_schedule();
        let window = self.world.network.windows.get_mut(id);
        let mut locks = window.locks.iter();
        let Some(&Lock { holder, .. }) = locks.find(|lock| lock.is_exclusive || is_exclusive)
        else {
            let holder = self.id;
            window.locks.push(Lock {
                holder,
                is_exclusive,
            });
            return Ok(0);
        };
        if has_ready_schedule {
            return Ok(AGAIN);
        }
        if !window.waiting.contains(&self.id) {
            window.waiting.push(self.id);
        }
        Err(self.block_on(Operation {
            rank: self.id,
            site: self.rank.site(),
            direction: Direction::Receive,
            peer: Some(holder),
            tag: None,
            wants_lock: true,
        }))
    }

    pub fn unlock(&mut self, id: WindowId) -> Answer<()> {
        self.catch_up()?;
        let network = &mut self.world.network;
        let window = network.windows.get_mut(id);
        window.locks.retain(|lock| lock.holder != self.id);
        for rank in window.waiting.drain(..) {
            network.agenda.wake(rank);
        }
        Ok(())
    }
}
