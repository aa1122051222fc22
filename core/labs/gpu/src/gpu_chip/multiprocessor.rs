//! The inside of an SM, with a warp's threads passing through its SPs.

use super::diagram::Scene;
use super::parts::{Build, across, down, each, group, part, use_of};
use lockstep_gpu::occupancy::WARP;
use lockstep_protocol::msg;
use lockstep_protocol::schematics::floorplan::{Inside, Part, Role, Slot, Use};

/// Threads and SPs are drawn in rows of this many, so that each thread stands over its SP.
const COLUMNS: u32 = 8;

impl Scene<'_> {
    pub fn multiprocessor(&self) -> Part {
        let mut memories = vec![
            self.shared_memory(),
            part("constant-cache", Role::Storage, 1.0),
        ];
        memories.push(match self.chip.is_tesla() {
            true => part("texture-cache", Role::Storage, 1.0),
            false => part("texture", Role::Arithmetic, 1.0),
        });
        let schedulers = self.chip.schedulers();
        self.sm_box(self.sm).holding(Inside::Down(vec![
            part("instruction-cache", Role::Storage, 1.1),
            across(
                16.0,
                each(0..schedulers, &|scheduler| self.partition_of(scheduler)),
            )
            .wired(schedulers),
            part("load-store", Role::Control, 1.1).wired(schedulers),
            across(1.7, memories).wired(3),
        ]))
    }

    /// A scheduler, with its warps and the units that it feeds.
    fn partition_of(&self, scheduler: u32) -> Part {
        let (chip, issuing) = (self.chip, self.now.issuing(self.sm, scheduler));
        let lanes = |range: std::ops::Range<u32>| {
            Inside::Slots(
                Some(COLUMNS),
                range
                    .map(|lane| self.thread(self.sm, scheduler, lane))
                    .collect(),
            )
        };
        let mut issue = part("issue", Role::Control, 1.4).active_if(issuing.is_some());
        if let Some((warp, _)) = &issuing {
            let which = msg!("gpu-chip.warp", block = warp.block, warp = warp.number);
            issue.label = Some(if chip.schedulers() == 1 {
                msg!("gpu-chip.issuing", which)
            } else {
                which
            });
        }
        let file = |name, share: u32| {
            part(name, Role::Storage, 1.0)
                .with("registers", (chip.device.sm.registers / share).into())
        };
        let sps = if chip.device.cores == COLUMNS && chip.schedulers() == 1 {
            let sp = |sp| {
                let busy = self.on_sp(self.sm, 0, sp).0 == Use::Running;
                down(
                    1.0,
                    vec![
                        part("sp", Role::Arithmetic, 1.5)
                            .numbered(sp)
                            .active_if(busy),
                        file("sp-registers", COLUMNS).numbered(sp),
                    ],
                )
            };
            across(3.2, each(0..COLUMNS, &sp))
        } else {
            let slots = (0..chip.lanes())
                .map(|sp| self.on_sp(self.sm, scheduler, sp))
                .collect();
            let sps = part("sps", Role::Plain, 3.0)
                .numbered(chip.lanes())
                .holding(Inside::Slots(Some(COLUMNS), slots));
            down(4.6, vec![sps, file("registers", chip.schedulers())])
        };
        let parts = vec![
            part("warps", Role::Plain, 2.9).holding(self.warps(scheduler)),
            issue,
            part("threads", Role::Plain, 4.8).holding(lanes(0..WARP)),
            sps.wired(COLUMNS).active_if(issuing.is_some()),
            self.side_units(),
        ];
        Part {
            role: Role::Cluster,
            ..group(1.0, Inside::Down(parts))
        }
    }

    fn warps(&self, scheduler: u32) -> Inside {
        let now = self.now;
        // The textbook's SM counts threads, so it may hold more part-filled warps than whole ones.
        let slots =
            (self.chip.device.sm.threads / WARP).max(now.blocks_per_sm * now.warps_per_block());
        let slot = |slot| match now.warp_at(self.sm, slot) {
            Some(warp) => Slot(use_of(warp.progress), Some(warp.number.into())),
            None => Slot(Use::Empty, None),
        };
        let slots: Vec<_> = (scheduler..slots)
            .step_by(self.chip.schedulers() as usize)
            .map(slot)
            .collect();
        Inside::Slots(Some(slots.len().div_ceil(2) as u32), slots)
    }

    /// A lane of the warp that a scheduler is issuing.
    fn thread(&self, sm: u32, scheduler: u32, lane: u32) -> Slot {
        let Some((warp, lanes)) = self.now.issuing(sm, scheduler) else {
            return Slot(Use::Empty, None);
        };
        let thread = WARP * warp.number + lane;
        let used = match lane {
            _ if thread >= self.now.threads => return Slot(Use::Masked, None),
            _ if lane < lanes.start => Use::Done,
            _ if lane < lanes.end => Use::Running,
            _ => Use::Ready,
        };
        Slot(used, Some(thread.into()))
    }

    fn on_sp(&self, sm: u32, scheduler: u32, sp: u32) -> Slot {
        match self.now.issuing(sm, scheduler) {
            Some((_, lanes)) => self.thread(sm, scheduler, lanes.start + sp),
            None => Slot(Use::Empty, None),
        }
    }

    pub fn all_sps(&self, sm: u32) -> Part {
        let (cores, lanes) = (self.chip.device.cores, self.chip.lanes());
        let slots = (0..cores)
            .map(|sp| Slot(self.on_sp(sm, sp / lanes, sp % lanes).0, None))
            .collect();
        part("sps", Role::Plain, 5.0)
            .numbered(cores)
            .holding(Inside::Slots(None, slots))
    }

    pub fn side_units(&self) -> Part {
        let device = &self.chip.device;
        let special = part("sfu", Role::Arithmetic, 1.0).with("count", device.special_units.into());
        let double = part("dpu", Role::Arithmetic, 1.0).with("count", device.double_units.into());
        across(
            1.4,
            match self.chip.is_tesla() {
                true => vec![special.clone(), special, double],
                false => vec![special, double, part("tensor", Role::Arithmetic, 1.4)],
            },
        )
    }

    pub fn shared_memory(&self) -> Part {
        let name = if self.chip.is_tesla() { "shared" } else { "l1" };
        part(name, Role::Storage, 1.6).with("size", (self.chip.device.sm.shared / 1024).into())
    }
}
