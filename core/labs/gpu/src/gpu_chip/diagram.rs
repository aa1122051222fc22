//! The whole system, and one TPC, with the grid's blocks on their SMs.
//!
//! The number that each part is given is its size, as a share of the row or column that it is in.

use super::config::Zoom;
use super::parts::{Build, across, down, each, group, labelled, legend, part, use_of};
use lockstep_gpu::chip::Chip;
use lockstep_gpu::chip::launch::{Launch, Phase};
use lockstep_protocol::floorplan::{Floorplan, Inside, Part, Role, Slot, Use};
use lockstep_protocol::{Edit, Msg, Named, msg};
use std::ops::Range;

pub struct Scene<'a> {
    pub chip: &'a Chip,
    pub now: &'a Launch,
    /// The SM to zoom in on.
    pub sm: u32,
}

fn zoom_to(zoom: Zoom, sm: u32) -> Vec<Edit> {
    vec![Edit::set("zoom", zoom.name()), Edit::set("sm", sm)]
}

impl Scene<'_> {
    pub fn plan(&self, zoom: Zoom) -> Floorplan {
        let view = match zoom {
            Zoom::Chip => self.system(),
            Zoom::Tpc => self.tpc(),
            Zoom::Sm => self.multiprocessor(),
        };
        let legend = match zoom {
            Zoom::Sm => legend(
                "gpu-chip.thread",
                &[Use::Ready, Use::Running, Use::Done, Use::Empty, Use::Masked],
            ),
            Zoom::Chip | Zoom::Tpc => legend(
                "gpu-chip.block",
                &[Use::Ready, Use::Running, Use::Done, Use::Empty],
            ),
        };
        let gap = group(0.1, Inside::Nothing);
        Floorplan {
            whole: down(25.0, vec![self.trail(zoom), gap, view.sized(23.0)]),
            legend,
            depth: zoom as u32,
            beat: self.now.dealt + self.now.cycles as u32,
        }
    }

    /// The three levels as buttons, and the chip's peaks.
    fn trail(&self, zoom: Zoom) -> Part {
        let mut parts = Vec::new();
        for &to in Zoom::ALL {
            let number = if to == Zoom::Tpc {
                self.sm / self.chip.sms_per_tpc
            } else {
                self.sm
            };
            let button = labelled(Msg::within("gpu-chip.part", to.name()), Role::Button, 1.0);
            let button = button.numbered(number).wired(1);
            parts.push(button.clickable(zoom_to(to, self.sm)).chosen_if(to == zoom));
        }
        let device = &self.chip.device;
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        let peaks = msg!(
            "gpu-chip.peaks",
            gflops = device.peak_gflops().round(),
            bandwidth = tenths(device.gb_per_s())
        );
        parts.push(labelled(peaks, Role::Plain, 3.0));
        across(1.3, parts)
    }

    /// The host, the chip and its memory, from top to bottom.
    fn system(&self) -> Part {
        let chip = self.chip;
        let sent = self.now.phase == Phase::Sent;
        let host = vec![
            part("host-memory", Role::Storage, 1.1),
            part("host", Role::Control, 1.0).wired(1),
            part("bus", Role::Link, 3.0)
                .with("generation", chip.pci_express.into())
                .with("rate", chip.device.link_gb_per_s.into())
                .wired(1)
                .active_if(sent),
        ];
        let memory = each(0..chip.controllers, &|_| {
            part("dram", Role::Storage, 1.0).with("kind", chip.memory.into())
        });
        let rows = vec![
            across(1.4, host),
            self.die().wired(1).active_if(sent),
            across(1.3, memory).wired(chip.controllers),
        ];
        down(1.0, rows)
    }

    fn die(&self) -> Part {
        let Self { chip, now, .. } = *self;
        let waiting = if matches!(now.phase, Phase::OnHost | Phase::Refused) {
            0
        } else {
            now.blocks - now.dealt
        };
        let rows = vec![
            part("dealer", Role::Control, 1.15)
                .numbered(waiting)
                .active_if(matches!(now.phase, Phase::Sent | Phase::Dealing)),
            self.array().wired(5).active_if(now.phase == Phase::Dealing),
            part("interconnect", Role::Link, 1.05).wired(5),
            across(2.7, each(0..chip.controllers, &|_| self.memory_partition()))
                .wired(chip.controllers),
        ];
        Part {
            role: Role::Die,
            ..down(19.5, rows)
        }
    }

    /// All the TPCs, in their GPCs if the chip has any.
    fn array(&self) -> Part {
        let chip = self.chip;
        let tpcs = chip.tpcs();
        // Where the TPCs do not share out evenly, the first GPCs have one more.
        let first_of = |gpc: u32| gpc * (tpcs / chip.gpcs) + gpc.min(tpcs % chip.gpcs);
        let tiles = |tpcs: Range<u32>, places: u32| {
            let mut tiles = each(tpcs, &|tpc| self.small_tpc(tpc));
            tiles.resize(places as usize, Part::default());
            Inside::Tiled(tiles)
        };
        let gpc = |gpc| {
            let tiles = tiles(first_of(gpc)..first_of(gpc + 1), first_of(1));
            part("gpc", Role::Cluster, 1.0).numbered(gpc).holding(tiles)
        };
        let inside = if chip.gpcs == 0 {
            tiles(0..tpcs, tpcs)
        } else {
            Inside::Tiled(each(0..chip.gpcs, &gpc))
        };
        let array = part("array", Role::Region, 13.5)
            .with("tpcs", tpcs.into())
            .with("sms", chip.device.sms.into());
        array.holding(inside)
    }

    fn sms_of(&self, tpc: u32) -> Range<u32> {
        tpc * self.chip.sms_per_tpc..(tpc + 1) * self.chip.sms_per_tpc
    }

    fn tpc_box(&self, tpc: u32) -> Part {
        part("tpc", Role::Cluster, 1.0)
            .numbered(tpc)
            .with("sms", self.chip.sms_per_tpc.into())
    }

    pub fn sm_box(&self, sm: u32) -> Part {
        part("sm", Role::Processor, 1.0)
            .numbered(sm)
            .with("sps", self.chip.device.cores.into())
    }

    /// A TPC as one tile of the whole chip.
    fn small_tpc(&self, tpc: u32) -> Part {
        // Until the launch, the GT200's SMs show their names. A modern chip's are too small.
        let shows_names = self.chip.is_tesla() && self.now.phase == Phase::OnHost;
        let sms = each(self.sms_of(tpc), &|sm| {
            let inside = if shows_names {
                Inside::Nothing
            } else {
                self.blocks(sm)
            };
            self.sm_box(sm)
                .holding(inside)
                .clickable(zoom_to(Zoom::Tpc, sm))
                .chosen_if(sm == self.sm)
        });
        let whole = self
            .tpc_box(tpc)
            .clickable(zoom_to(Zoom::Tpc, self.sms_of(tpc).start));
        if self.chip.is_tesla() {
            whole.holding(Inside::Down(vec![
                across(4.0, sms),
                part("texture", Role::Arithmetic, 1.0),
            ]))
        } else {
            Part {
                role: Role::Plain,
                label: None,
                inside: Inside::Across(sms),
                ..whole
            }
        }
    }

    /// One slot for each block of this kernel that the SM has room for.
    fn blocks(&self, sm: u32) -> Inside {
        let slot = |place| {
            let block = self.now.block_at(sm, place);
            let progress = block.and_then(|block| self.now.block_progress(block));
            Slot {
                usage: progress.map_or(Use::Empty, use_of),
                number: block.map(u64::from),
            }
        };
        Inside::Slots {
            columns: None,
            slots: (0..self.now.blocks_per_sm).map(slot).collect(),
        }
    }

    /// One memory controller, with what stands in front of it.
    fn memory_partition(&self) -> Part {
        let chip = self.chip;
        let name = if chip.is_tesla() { "l2-texture" } else { "l2" };
        let kib = chip.controllers * chip.l2_kib_per_controller;
        let mut parts = vec![part(name, Role::Storage, 1.0).with("size", kib.into())];
        if chip.is_tesla() {
            parts.push(part("rop", Role::Arithmetic, 1.0));
        }
        let bits = chip.controller_bits();
        parts.push(part("controller", Role::Control, 1.0).with("bits", bits.into()));
        down(1.0, parts)
    }

    /// The TPC of the chosen SM, close up.
    fn tpc(&self) -> Part {
        let chip = self.chip;
        let tpc = self.sm / chip.sms_per_tpc;
        let sms = each(self.sms_of(tpc), &|sm| self.small_sm(sm));
        let sms = across(14.0, sms).wired(chip.sms_per_tpc);
        let inside = if chip.is_tesla() {
            vec![
                part("tpc-cache", Role::Storage, 1.2),
                sms,
                part("texture", Role::Arithmetic, 1.2).wired(chip.sms_per_tpc),
                part("texture-cache", Role::Storage, 1.2),
            ]
        } else {
            vec![sms]
        };
        let whole = self.tpc_box(tpc).sized(19.0).holding(Inside::Down(inside));
        down(
            1.0,
            vec![whole, part("interconnect", Role::Link, 1.1).wired(1)],
        )
    }

    /// An SM as one column of its TPC.
    fn small_sm(&self, sm: u32) -> Part {
        let issue = |scheduler| {
            let is_issuing = self.now.issuing(sm, scheduler).is_some();
            part("issue", Role::Control, 1.0).active_if(is_issuing)
        };
        let parts = vec![
            part("blocks", Role::Plain, 3.6).holding(self.blocks(sm)),
            part("instruction-cache", Role::Storage, 1.2),
            across(1.2, each(0..self.chip.schedulers(), &issue)),
            self.all_sps(sm),
            self.side_units(),
            self.shared_memory(),
        ];
        self.sm_box(sm)
            .holding(Inside::Down(parts))
            .clickable(zoom_to(Zoom::Sm, sm))
            .chosen_if(sm == self.sm)
    }
}
