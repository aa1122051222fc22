//! A grid on its way through a chip. Every thread does one multiply-add.
//!
//! ```text
//! on the host ─▶ sent ─▶ dealing ─▶ issuing ─▶ finished
//!                           ▲          │
//!                           └──────────┘  the next wave
//! ```
//!
//! A step of dealing gives one block to each SM, until the SMs are full. A step of issuing is a cycle, in which each
//! scheduler sends as many threads of a warp as it has SPs.

use super::Chip;
use crate::occupancy::{Fit, Kernel, WARP};
use lockstep_parts::Machine;
use std::ops::Range;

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
    pub number: u32,
    pub progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Launch {
    pub blocks: u32,
    pub threads: u32,
    pub blocks_per_sm: u32,
    sms: u32,
    schedulers: u32,
    lanes: u32,
    pub phase: Phase,
    /// From 1.
    pub wave: u32,
    /// The blocks of earlier waves, and those together with this wave's so far.
    pub retired: u32,
    pub dealt: u32,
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
        (place < self.blocks_on(sm)).then(|| self.retired + place * self.sms + sm)
    }

    /// Slot n belongs to scheduler n modulo their number, and each scheduler takes its slots in order.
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
        let (turn, lane) = self.turn()?;
        Some((
            self.warp_at(sm, turn * self.schedulers + scheduler)?,
            lane..lane + self.lanes,
        ))
    }

    /// `None` while the block is still to be dealt.
    pub fn block_progress(&self, block: u32) -> Option<Progress> {
        let Some(in_wave) = block.checked_sub(self.retired) else {
            return Some(Progress::Done);
        };
        let first = in_wave / self.sms * self.warps_per_block();
        let ends = [first, first + self.warps_per_block() - 1].map(|slot| self.slot_progress(slot));
        (block < self.dealt).then_some(if ends[0] == ends[1] {
            ends[0]
        } else {
            Progress::Running
        })
    }

    /// The blocks that SM 0 has begun, in all waves.
    pub fn begun(&self) -> u32 {
        let slots = self
            .turn()
            .map_or(0, |(turn, _)| (turn + 1) * self.schedulers);
        self.retired.div_ceil(self.sms)
            + slots
                .div_ceil(self.warps_per_block())
                .min(self.blocks_on(0))
    }

    /// How many warps each scheduler has finished in this wave, and the first lane that is now on the SPs.
    fn turn(&self) -> Option<(u32, u32)> {
        let lanes_sent = self.wave_cycles.checked_sub(1)? * self.lanes;
        Some((lanes_sent / WARP, lanes_sent % WARP))
    }

    fn slot_progress(&self, slot: u32) -> Progress {
        match self.turn() {
            Some((turn, _)) if slot / self.schedulers < turn => Progress::Done,
            Some((turn, _)) if slot / self.schedulers == turn => Progress::Running,
            _ => Progress::Waiting,
        }
    }

    fn deal(&mut self) {
        self.dealt = self.blocks.min(self.dealt + self.sms);
        self.phase = Phase::Dealing;
    }

    fn next_wave(&mut self) {
        (self.retired, self.wave_cycles) = (self.dealt, 0);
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
            Phase::OnHost => {
                self.phase = if self.blocks_per_sm == 0 {
                    Phase::Refused
                } else {
                    Phase::Sent
                }
            }
            Phase::Sent => self.next_wave(),
            Phase::Dealing
                if self.dealt < self.blocks && self.blocks_on(0) < self.blocks_per_sm =>
            {
                self.deal()
            }
            Phase::Dealing | Phase::Issuing => {
                (self.phase, self.wave_cycles) = (Phase::Issuing, self.wave_cycles + 1);
                if self.issuing(0, 0).is_some() {
                    self.cycles += 1
                } else {
                    self.next_wave()
                }
            }
        }
        4
    }

    fn progress(&self) -> f32 {
        self.retired as f32 / self.blocks as f32
    }
}
