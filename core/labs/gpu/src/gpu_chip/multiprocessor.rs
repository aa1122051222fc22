//! The inside of an SM, with a warp's threads passing through its SPs.

use super::diagram::Scene;
use super::parts::{Build, across, down, each, group, part, use_of};
use lockstep_gpu::occupancy::WARP;
use lockstep_protocol::floorplan::{Inside, Part, Role, Slot, Use};
use lockstep_protocol::msg;

/// Threads and SPs are drawn in rows of this many, so that each thread stands over its SP.
const COLUMNS: u32 = 8;

impl Scene<'_> {
    pub fn multiprocessor(&self) -> Part {
        let texture = if self.chip.is_tesla() {
            part("texture-cache", Role::Storage, 1.0)
        } else {
            part("texture", Role::Arithmetic, 1.0)
        };
        let memories = vec![
            self.shared_memory(),
            part("constant-cache", Role::Storage, 1.0),
            texture,
        ];
        let schedulers = self.chip.schedulers();
        let partitions = each(0..schedulers, &|scheduler| self.partition(scheduler));
        self.sm_box(self.sm).holding(Inside::Down(vec![
            part("instruction-cache", Role::Storage, 1.1),
            across(16.0, partitions).wired(schedulers),
            part("load-store", Role::Control, 1.1).wired(schedulers),
            across(1.7, memories).wired(3),
        ]))
    }

    /// A scheduler, with its warps and the units that it feeds.
    fn partition(&self, scheduler: u32) -> Part {
        let is_issuing = self.now.issuing(self.sm, scheduler).is_some();
        let threads = (0..WARP).map(|lane| self.thread(self.sm, scheduler, lane));
        let threads = Inside::Slots {
            columns: Some(COLUMNS),
            slots: threads.collect(),
        };
        let has_one_row = self.chip.device.cores == COLUMNS && self.chip.schedulers() == 1;
        let sps = if has_one_row {
            self.named_sps()
        } else {
            self.tiled_sps(scheduler)
        };
        let parts = vec![
            part("warps", Role::Plain, 2.9).holding(self.warps(scheduler)),
            self.issue_unit(scheduler),
            part("threads", Role::Plain, 4.8).holding(threads),
            sps.wired(COLUMNS).active_if(is_issuing),
            self.side_units(),
        ];
        Part {
            role: Role::Cluster,
            ..group(1.0, Inside::Down(parts))
        }
    }

    /// While it is issuing a warp, it bears that warp's name.
    fn issue_unit(&self, scheduler: u32) -> Part {
        let unit = part("issue", Role::Control, 1.4);
        let Some((warp, _)) = self.now.issuing(self.sm, scheduler) else {
            return unit;
        };
        let which = msg!("gpu-chip.warp", block = warp.block, warp = warp.number);
        let label = if self.chip.schedulers() == 1 {
            msg!("gpu-chip.issuing", which)
        } else {
            which
        };
        Part {
            label: Some(label),
            active: true,
            ..unit
        }
    }

    /// The GT200's eight SPs are few enough to draw one by one, each over its own registers.
    fn named_sps(&self) -> Part {
        let column = |sp| {
            let used = self.on_sp(self.sm, 0, sp).usage;
            let unit = part("sp", Role::Arithmetic, 1.5)
                .numbered(sp)
                .active_if(used == Use::Running);
            let registers = self.registers("sp-registers", COLUMNS).numbered(sp);
            down(1.0, vec![unit, registers])
        };
        across(3.2, each(0..COLUMNS, &column))
    }

    /// The SPs of one scheduler as tiles, over the registers that they share.
    fn tiled_sps(&self, scheduler: u32) -> Part {
        let chip = self.chip;
        let slots = (0..chip.lanes())
            .map(|sp| self.on_sp(self.sm, scheduler, sp))
            .collect();
        let sps = part("sps", Role::Plain, 3.0)
            .numbered(chip.lanes())
            .holding(Inside::Slots {
                columns: Some(COLUMNS),
                slots,
            });
        down(
            4.6,
            vec![sps, self.registers("registers", chip.schedulers())],
        )
    }

    /// One of so many equal parts of the register file.
    fn registers(&self, name: &str, parts: u32) -> Part {
        let registers = self.chip.device.sm.registers / parts;
        part(name, Role::Storage, 1.0).with("registers", registers.into())
    }

    /// A scheduler's warp slots, in two rows.
    fn warps(&self, scheduler: u32) -> Inside {
        let now = self.now;
        // The textbook's SM counts threads, so it may hold more part-filled warps than whole ones.
        let slots = self
            .chip
            .device
            .warp_slots()
            .max(now.blocks_per_sm * now.warps_per_block());
        let slot = |slot| match now.warp_at(self.sm, slot) {
            Some(warp) => Slot::numbered(use_of(warp.progress), warp.number.into()),
            None => Slot::EMPTY,
        };
        let slots: Vec<_> = (scheduler..slots)
            .step_by(self.chip.schedulers() as usize)
            .map(slot)
            .collect();
        Inside::Slots {
            columns: Some(slots.len().div_ceil(2) as u32),
            slots,
        }
    }

    /// A lane of the warp that a scheduler is issuing.
    fn thread(&self, sm: u32, scheduler: u32, lane: u32) -> Slot {
        let Some((warp, lanes)) = self.now.issuing(sm, scheduler) else {
            return Slot::EMPTY;
        };
        let thread = WARP * warp.number + lane;
        if thread >= self.now.threads {
            return Slot::plain(Use::Masked);
        }
        let used = if lane < lanes.start {
            Use::Done
        } else if lane < lanes.end {
            Use::Running
        } else {
            Use::Ready
        };
        Slot::numbered(used, thread.into())
    }

    /// The thread that is on one of a scheduler's SPs.
    fn on_sp(&self, sm: u32, scheduler: u32, sp: u32) -> Slot {
        match self.now.issuing(sm, scheduler) {
            Some((_, lanes)) => self.thread(sm, scheduler, lanes.start + sp),
            None => Slot::EMPTY,
        }
    }

    /// All the SPs of an SM, too small to show their threads' numbers.
    pub fn all_sps(&self, sm: u32) -> Part {
        let cores = self.chip.device.cores;
        let lanes = self.chip.lanes();
        let slot = |sp: u32| {
            let used = self.on_sp(sm, sp / lanes, sp % lanes).usage;
            Slot::plain(used)
        };
        let slots = (0..cores).map(slot).collect();
        part("sps", Role::Plain, 5.0)
            .numbered(cores)
            .holding(Inside::Slots {
                columns: None,
                slots,
            })
    }

    /// The arithmetic units that this grid does not use.
    pub fn side_units(&self) -> Part {
        let device = &self.chip.device;
        let special = part("sfu", Role::Arithmetic, 1.0).with("count", device.special_units.into());
        let double = part("dpu", Role::Arithmetic, 1.0).with("count", device.double_units.into());
        let units = if self.chip.is_tesla() {
            vec![special.clone(), special, double]
        } else {
            vec![special, double, part("tensor", Role::Arithmetic, 1.4)]
        };
        across(1.4, units)
    }

    pub fn shared_memory(&self) -> Part {
        let name = if self.chip.is_tesla() { "shared" } else { "l1" };
        part(name, Role::Storage, 1.6).with("size", (self.chip.device.sm.shared / 1024).into())
    }
}
