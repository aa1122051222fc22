//! The state of `N` lanes that share an instruction stream: one host thread, or a warp.
//!
//! Lanes that disagree at a branch split into groups. The group that is earliest in the program
//! runs, and groups that reach the same place become one. Since blocks are in source order, that
//! rejoins lanes at the branch's post-dominator or sooner, through `break`, `return` and `goto`
//! alike.

use super::LANE_BITS;
use super::calls::Frame;
use crate::image::{Image, Value};
use crate::watch::RegisterWatch;
use lockstep_cc::Pos;

/// What a parked group of lanes is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Nothing,
    Barrier,
    /// It waits for other lanes to reach a shuffle, a vote or `__syncwarp`.
    Lanes,
    /// It is polling memory, and lets others run for a while.
    Turn,
}

/// An instruction of a frame.
#[derive(Clone, Copy)]
pub struct Location {
    pub pc: u32,
    pub frame: u32,
}

/// Lanes that are at the same instruction of the same frame.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub pc: u32,
    pub frame: u32,
    pub mask: u32,
    pub wait: Wait,
}

#[derive(Clone)]
pub struct Thread<const N: usize> {
    /// The next instruction, the frame and the lanes of the running group. If `mask` is empty, no
    /// group is running.
    pub pc: u32,
    pub frame: u32,
    pub mask: u32,
    /// `mask` as SIMD wants it: all ones in each of its lanes, and zero in the others.
    pub blend: [u32; N],
    /// The groups that are not running.
    pub parked: Vec<Group>,
    /// The two register files.
    pub narrow: Vec<[u32; N]>,
    pub wide: Vec<[u64; N]>,
    pub frames: Vec<Frame>,
    /// The lanes that are inside each routine.
    pub(super) inside: Vec<u32>,
    /// The stacks of the registers that recursive calls have saved.
    pub(super) saved_narrow: Vec<[u32; N]>,
    pub(super) saved_wide: Vec<[u64; N]>,
    /// The pointers to the local objects of every frame, outermost first.
    pub(super) objects: Vec<u64>,
    /// The stack that its recursive calls take.
    pub recursion_bytes: u64,
    /// The instructions whose undefined arithmetic it has reported, in order.
    pub(super) reported: Vec<u32>,
    /// Only a clone that a debugger replays has this.
    pub watch: Option<Box<RegisterWatch>>,
}

impl<const N: usize> Thread<N> {
    pub fn new(image: &Image) -> Self {
        Self {
            pc: 0,
            frame: 0,
            mask: 0,
            blend: [0; N],
            parked: Vec::new(),
            narrow: image.narrow.iter().map(|&bits| [bits; N]).collect(),
            wide: image.wide.iter().map(|&bits| [bits; N]).collect(),
            frames: Vec::new(),
            inside: vec![0; image.routines.len()],
            saved_narrow: Vec::new(),
            saved_wide: Vec::new(),
            objects: Vec::new(),
            recursion_bytes: 0,
            reported: Vec::new(),
            watch: None,
        }
    }

    #[inline(always)]
    pub(crate) fn first_lane(&self) -> usize {
        self.mask.trailing_zeros() as usize
    }

    #[inline(always)]
    pub fn set_mask(&mut self, mask: u32) {
        self.mask = mask;
        for (blend, bit) in self.blend.iter_mut().zip(LANE_BITS) {
            *blend = if mask & bit != 0 { u32::MAX } else { 0 };
        }
    }

    #[inline(always)]
    pub fn get(&self, value: Value, lane: usize) -> u64 {
        if value.scalar.is_wide() {
            self.wide[value.register as usize][lane % N]
        } else {
            self.narrow[value.register as usize][lane % N].into()
        }
    }

    #[inline(always)]
    pub fn set(&mut self, value: Value, lane: usize, bits: u64) {
        if value.scalar.is_wide() {
            self.wide[value.register as usize][lane % N] = bits;
        } else {
            self.narrow[value.register as usize][lane % N] = bits as u32;
        }
    }

    pub fn running(&self) -> Group {
        Group {
            pc: self.pc,
            frame: self.frame,
            mask: self.mask,
            wait: Wait::Nothing,
        }
    }

    /// Sets a group aside. It joins a parked group that is at the same place and waits for the same
    /// thing.
    #[inline(always)]
    pub fn park(&mut self, group: Group) {
        let is_alike = |other: &&mut Group| {
            other.pc == group.pc && other.frame == group.frame && other.wait == group.wait
        };
        match self.parked.iter_mut().find(is_alike) {
            Some(alike) => alike.mask |= group.mask,
            None => self.parked.push(group),
        }
    }

    /// Parks some of the running lanes, which will go on at `pc`.
    #[inline(always)]
    pub(super) fn split_off(&mut self, mask: u32, pc: u32) {
        self.park(Group {
            pc,
            mask,
            ..self.running()
        });
        self.set_mask(self.mask & !mask);
    }

    /// Whether `a` is earlier in the program than `b`. Lanes inside a call count as being at that
    /// call.
    #[inline(always)]
    fn precedes(&self, mut a: Group, mut b: Group) -> bool {
        while a.frame != b.frame {
            let deeper = if a.frame > b.frame { &mut a } else { &mut b };
            let frame = &self.frames[deeper.frame as usize];
            deeper.frame = frame.parent;
            deeper.pc = frame.call;
        }
        a.pc < b.pc
    }

    /// Makes the earliest group that can run the running one.
    #[inline(always)]
    pub fn regroup(&mut self) {
        let mut earliest = self.running();
        let mut chosen = None;
        for (index, &group) in self.parked.iter().enumerate() {
            if group.wait == Wait::Nothing
                && (earliest.mask == 0 || !self.precedes(earliest, group))
            {
                earliest = group;
                chosen = Some(index);
            }
        }
        let Some(index) = chosen else { return };
        self.parked.swap_remove(index);
        if earliest.pc == self.pc && earliest.frame == self.frame {
            earliest.mask |= self.mask;
        } else if self.mask != 0 {
            self.park(self.running());
        }
        self.pc = earliest.pc;
        self.frame = earliest.frame;
        self.set_mask(earliest.mask);
    }

    /// Sets the running group aside, and goes on with another if there is one.
    pub fn suspend(&mut self, wait: Wait) {
        self.park(Group {
            wait,
            ..self.running()
        });
        self.mask = 0;
        self.regroup();
    }

    /// Lets the groups that have this wait run again.
    pub fn wake(&mut self, wait: Wait) {
        while let Some(index) = self.parked.iter().position(|group| group.wait == wait) {
            let group = self.parked.swap_remove(index);
            self.park(Group {
                wait: Wait::Nothing,
                ..group
            });
        }
        self.regroup();
    }

    /// Returns the place in the user's own code that `pc` is in, or was called from.
    pub fn in_user_code(&self, image: &Image, mut pc: u32, mut frame: u32) -> Location {
        while image.places[pc as usize].pos.in_library()
            && frame > 0
            && let Some(callee) = self.frames.get(frame as usize)
        {
            pc = callee.call;
            frame = callee.parent;
        }
        Location { pc, frame }
    }

    /// Where the user's code is, just after an instruction has run.
    pub fn pos(&self, image: &Image) -> Pos {
        let Location { pc, .. } = self.in_user_code(image, self.pc.saturating_sub(1), self.frame);
        image.places[pc as usize].pos
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.narrow)
            + size_of_val(&*self.wide)
            + size_of_val(&*self.saved_narrow)
            + size_of_val(&*self.saved_wide)
            + size_of_val(&*self.frames)
            + size_of_val(&*self.objects)
    }
}
