//! A grid on its way through a chip. Every thread does one multiply-add.
//!
//! ```text
//! on the host ─▶ sent ─▶ dealing ─▶ issuing ─▶ finished
//!                           ▲          │
//!                           └──────────┘  the next wave
//! ```
//!
//! A step of dealing gives one block to each SM, until the SMs are full. A step of issuing is a
//! cycle, in which each scheduler sends as many threads of a warp as it has SPs.

use super::Chip;
use crate::occupancy::{Fit, Kernel, WARP};
use lockstep_parts::Machine;
use std::ops::Range;

/// About what a step costs, in the units of [`Machine::step`].
const STEP_FUEL: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    OnHost,
    Sent,
    Dealing,
    Issuing,
    Finished,
    /// Not even one block fits on an SM.
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Waiting,
    Running,
    Done,
}

/// A warp in an SM's slots.
#[derive(Clone, Debug, PartialEq)]
pub struct Warp {
    pub block: u32,
    /// Its number in that block.
    pub number: u32,
    pub progress: Progress,
}

/// Where every scheduler has got to in a wave.
#[derive(Clone, Copy)]
struct Turn {
    /// How many of its warps it has finished.
    warp: u32,
    /// The first lane of the next warp that is now on the SPs.
    lane: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Launch {
    pub blocks: u32,
    pub threads: u32,
    pub blocks_per_sm: u32,
    sms: u32,
    schedulers: u32,
    /// The SPs that one scheduler feeds.
    lanes: u32,
    pub phase: Phase,
    /// Waves are counted from 1.
    pub wave: u32,
    /// The blocks of earlier waves.
    pub retired: u32,
    /// The blocks of earlier waves, and those of this wave so far.
    pub dealt: u32,
    /// The cycles that this wave has been issuing for.
    wave_cycles: u32,
    pub cycles: u64,
}

impl Launch {
    pub fn new(chip: &Chip, blocks: u32, kernel: Kernel) -> Self {
        Self {
            blocks,
            threads: kernel.threads,
            blocks_per_sm: Fit::new(&chip.device.sm, kernel).blocks,
            sms: chip.device.sms,
            schedulers: chip.schedulers(),
            lanes: chip.lanes(),
            phase: Phase::OnHost,
            wave: 0,
            retired: 0,
            dealt: 0,
            wave_cycles: 0,
            cycles: 0,
        }
    }

    pub fn warps_per_block(&self) -> u32 {
        self.threads.div_ceil(WARP)
    }

    pub fn blocks_per_wave(&self) -> u32 {
        self.sms * self.blocks_per_sm
    }

    /// Blocks are dealt to the SMs in turn, so SM 0 never has fewer than another.
    pub fn blocks_on(&self, sm: u32) -> u32 {
        (self.dealt - self.retired)
            .saturating_sub(sm)
            .div_ceil(self.sms)
    }

    /// The block in an SM's nth place for blocks.
    pub fn block_at(&self, sm: u32, place: u32) -> Option<u32> {
        if place >= self.blocks_on(sm) {
            return None;
        }
        Some(self.retired + place * self.sms + sm)
    }

    /// The warp in a slot. Slot n belongs to scheduler n modulo their number, and each scheduler
    /// takes its slots in order.
    pub fn warp_at(&self, sm: u32, slot: u32) -> Option<Warp> {
        let block = self.block_at(sm, slot / self.warps_per_block())?;
        Some(Warp {
            block,
            number: slot % self.warps_per_block(),
            progress: self.slot_progress(slot),
        })
    }

    /// The warp that a scheduler issues in this cycle, and the lanes of it that are on the SPs.
    pub fn issuing(&self, sm: u32, scheduler: u32) -> Option<(Warp, Range<u32>)> {
        let turn = self.turn()?;
        let warp = self.warp_at(sm, turn.warp * self.schedulers + scheduler)?;
        Some((warp, turn.lane..turn.lane + self.lanes))
    }

    /// `None` while the block is still to be dealt.
    pub fn block_progress(&self, block: u32) -> Option<Progress> {
        let Some(in_wave) = block.checked_sub(self.retired) else {
            return Some(Progress::Done);
        };
        if block >= self.dealt {
            return None;
        }
        let first_slot = in_wave / self.sms * self.warps_per_block();
        let first = self.slot_progress(first_slot);
        let last = self.slot_progress(first_slot + self.warps_per_block() - 1);
        Some(if first == last {
            first
        } else {
            Progress::Running
        })
    }

    /// The blocks that SM 0 has begun, in all waves.
    pub fn begun(&self) -> u32 {
        let slots = self
            .turn()
            .map_or(0, |turn| (turn.warp + 1) * self.schedulers);
        let in_wave = slots
            .div_ceil(self.warps_per_block())
            .min(self.blocks_on(0));
        self.retired.div_ceil(self.sms) + in_wave
    }

    /// `None` until the wave begins to issue.
    fn turn(&self) -> Option<Turn> {
        let lanes_sent = self.wave_cycles.checked_sub(1)? * self.lanes;
        Some(Turn {
            warp: lanes_sent / WARP,
            lane: lanes_sent % WARP,
        })
    }

    fn slot_progress(&self, slot: u32) -> Progress {
        match self.turn() {
            Some(turn) if slot / self.schedulers < turn.warp => Progress::Done,
            Some(turn) if slot / self.schedulers == turn.warp => Progress::Running,
            _ => Progress::Waiting,
        }
    }

    fn deal(&mut self) {
        self.dealt = self.blocks.min(self.dealt + self.sms);
        self.phase = Phase::Dealing;
    }

    fn can_deal(&self) -> bool {
        self.dealt < self.blocks && self.blocks_on(0) < self.blocks_per_sm
    }

    /// Runs a cycle. The wave is over when the busiest scheduler has nothing left.
    fn issue(&mut self) {
        self.phase = Phase::Issuing;
        self.wave_cycles += 1;
        if self.issuing(0, 0).is_some() {
            self.cycles += 1;
        } else {
            self.next_wave();
        }
    }

    fn next_wave(&mut self) {
        self.retired = self.dealt;
        self.wave_cycles = 0;
        if self.dealt == self.blocks {
            self.phase = Phase::Finished;
        } else {
            self.wave += 1;
            self.deal();
        }
    }
}

impl Machine for Launch {
    fn halted(&self) -> bool {
        matches!(self.phase, Phase::Finished | Phase::Refused)
    }

    fn step(&mut self) -> u64 {
        match self.phase {
            Phase::Finished | Phase::Refused => {}
            Phase::OnHost if self.blocks_per_sm == 0 => self.phase = Phase::Refused,
            Phase::OnHost => self.phase = Phase::Sent,
            Phase::Sent => self.next_wave(),
            Phase::Dealing if self.can_deal() => self.deal(),
            Phase::Dealing | Phase::Issuing => self.issue(),
        }
        STEP_FUEL
    }

    fn progress(&self) -> f32 {
        self.retired as f32 / self.blocks as f32
    }
}
