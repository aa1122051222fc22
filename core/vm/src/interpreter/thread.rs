//! The state of `N` lanes that share an instruction stream: one host thread, or a warp.
//!
//! Lanes that disagree at a branch split into groups. The group that is earliest in the program runs, and groups
//! that reach the same place become one. Since blocks are in source order, that rejoins lanes at the branch's
//! post-dominator or sooner, through `break`, `return` and `goto` alike.

use super::LANE_BITS;
use super::calls::Frame;
use crate::image::{Image, Value};
use lockstep_cc::Pos;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Nothing,
    Barrier,
    /// For other lanes to reach a shuffle, a vote or `__syncwarp`.
    Lanes,
    /// It is polling memory, and lets others run for a while.
    Turn,
}

#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub pc: u32,
    pub frame: u32,
    pub mask: u32,
    pub wait: Wait,
}

#[derive(Clone)]
pub struct Thread<const N: usize> {
    /// Of the group that is running. With no lanes in `mask`, none is.
    pub pc: u32,
    pub frame: u32,
    pub mask: u32,
    /// All ones in the lanes of `mask`.
    pub blend: [u32; N],
    pub parked: Vec<Group>,
    pub narrow: Vec<[u32; N]>,
    pub wide: Vec<[u64; N]>,
    pub frames: Vec<Frame>,
    /// The lanes that are inside each routine.
    pub(super) inside: Vec<u32>,
    /// The registers of routines that were re-entered, and the objects of every frame.
    pub(super) saved: (Vec<[u32; N]>, Vec<[u64; N]>),
    pub(super) objects: Vec<u64>,
    /// The stack that its recursive calls take.
    pub recursion_bytes: u64,
}

impl<const N: usize> Thread<N> {
    pub fn new(image: &Image) -> Self {
        let (pc, frame, mask, parked, frames, saved, objects) = Default::default();
        let (narrow, wide) = (
            image.narrow.iter().map(|&bits| [bits; N]).collect(),
            image.wide.iter().map(|&bits| [bits; N]).collect(),
        );
        Self {
            pc,
            frame,
            mask,
            blend: [0; N],
            parked,
            narrow,
            wide,
            frames,
            inside: vec![0; image.routines.len()],
            saved,
            objects,
            recursion_bytes: 0,
        }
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
        match value.scalar.is_wide() {
            true => self.wide[value.register as usize][lane % N],
            false => self.narrow[value.register as usize][lane % N].into(),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, value: Value, lane: usize, bits: u64) {
        match value.scalar.is_wide() {
            true => self.wide[value.register as usize][lane % N] = bits,
            false => self.narrow[value.register as usize][lane % N] = bits as u32,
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

    #[inline(always)]
    pub fn park(&mut self, group: Group) {
        match self.parked.iter_mut().find(|other| {
            (other.pc, other.frame, other.wait) == (group.pc, group.frame, group.wait)
        }) {
            Some(same) => same.mask |= group.mask,
            None => self.parked.push(group),
        }
    }

    /// Lanes inside a call count as being at that call.
    #[inline(always)]
    fn precedes(&self, a: &Group, b: &Group) -> bool {
        let (mut a, mut b) = ((a.frame, a.pc), (b.frame, b.pc));
        while a.0 != b.0 {
            let deeper = if a.0 > b.0 { &mut a } else { &mut b };
            let frame = &self.frames[deeper.0 as usize];
            *deeper = (frame.parent, frame.call);
        }
        a.1 < b.1
    }

    /// Makes the earliest group that can run the running one.
    #[inline(always)]
    pub fn regroup(&mut self) {
        let (mut best, mut chosen) = (self.running(), None);
        for (index, group) in self
            .parked
            .iter()
            .enumerate()
            .filter(|(_, group)| group.wait == Wait::Nothing)
        {
            if best.mask == 0 || !self.precedes(&best, group) {
                (best, chosen) = (*group, Some(index));
            }
        }
        let Some(index) = chosen else { return };
        self.parked.swap_remove(index);
        if (best.pc, best.frame) == (self.pc, self.frame) {
            best.mask |= self.mask;
        } else if self.mask != 0 {
            self.park(self.running());
        }
        (self.pc, self.frame) = (best.pc, best.frame);
        self.set_mask(best.mask);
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

    /// The instruction and the frame of the user's own code that `pc` is in, or was called from.
    pub fn in_user_code(&self, image: &Image, mut pc: u32, mut frame: u32) -> (u32, u32) {
        while image.places[pc as usize].pos.in_library()
            && frame > 0
            && let Some(callee) = self.frames.get(frame as usize)
        {
            (pc, frame) = (callee.call, callee.parent);
        }
        (pc, frame)
    }

    /// Where the user's code is, just after an instruction has run.
    pub fn pos(&self, image: &Image) -> Pos {
        image.places[self
            .in_user_code(image, self.pc.saturating_sub(1), self.frame)
            .0 as usize]
            .pos
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.narrow)
            + size_of_val(&*self.wide)
            + size_of_val(&*self.saved.0)
            + size_of_val(&*self.saved.1)
            + size_of_val(&*self.frames)
            + size_of_val(&*self.objects)
    }
}
