//! The whole system, and one TPC, with the grid's blocks on their SMs.

use super::config::Zoom;
use super::parts::{Build, across, down, each, group, labelled, legend, part, use_of};
use lockstep_gpu::chip::Chip;
use lockstep_gpu::chip::launch::{Launch, Phase};
use lockstep_protocol::schematics::floorplan::{Floorplan, Inside, Part, Role, Slot, Use};
use lockstep_protocol::{Edit, Msg, Named, msg};
use std::ops::Range;

pub struct Scene<'a> {
    pub chip: &'a Chip,
    pub now: &'a Launch,
    /// The one to zoom in on.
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
        let uses = &[Use::Ready, Use::Running, Use::Done, Use::Empty, Use::Masked];
        Floorplan {
            whole: down(
                25.0,
                vec![
                    self.trail(zoom),
                    group(0.1, Inside::Nothing),
                    Part { size: 23.0, ..view },
                ],
            ),
            legend: match zoom {
                Zoom::Sm => legend("gpu-chip.thread", uses),
                _ => legend("gpu-chip.block", &uses[..4]),
            },
            depth: zoom as u32,
            beat: self.now.dealt + self.now.cycles as u32,
        }
    }

    /// The three levels as buttons, and the chip's peaks.
    fn trail(&self, zoom: Zoom) -> Part {
        let mut parts = each(0..3, &|level| {
            let to = Zoom::ALL[level as usize];
            let number = if to == Zoom::Tpc {
                self.sm / self.chip.sms_per_tpc
            } else {
                self.sm
            };
            let button = labelled(Msg::within("gpu-chip.part", to.name()), Role::Button, 1.0)
                .numbered(number);
            Part {
                edits: zoom_to(to, self.sm),
                chosen: to == zoom,
                ..button
            }
            .wired(1)
        });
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

    fn system(&self) -> Part {
        let (chip, now) = (self.chip, self.now);
        let sent = now.phase == Phase::Sent;
        let host = vec![
            part("host-memory", Role::Storage, 1.1),
            part("host", Role::Control, 1.0).wired(1),
            part("bus", Role::Link, 3.0)
                .with("generation", chip.pci_express.into())
                .with("rate", chip.device.link_gb_per_s.into())
                .wired(1)
                .active_if(sent),
        ];
        let waiting = if matches!(now.phase, Phase::OnHost | Phase::Refused) {
            0
        } else {
            now.blocks - now.dealt
        };
        let die = vec![
            part("dealer", Role::Control, 1.15)
                .numbered(waiting)
                .active_if(sent || now.phase == Phase::Dealing),
            self.array().wired(5).active_if(now.phase == Phase::Dealing),
            part("interconnect", Role::Link, 1.05).wired(5),
            across(2.7, each(0..chip.controllers, &|_| self.partition())).wired(chip.controllers),
        ];
        let memory = each(0..chip.controllers, &|_| {
            part("dram", Role::Storage, 1.0).with("kind", chip.memory.into())
        });
        let die = Part {
            role: Role::Die,
            ..down(19.5, die)
        }
        .wired(1)
        .active_if(sent);
        down(
            1.0,
            vec![
                across(1.4, host),
                die,
                across(1.3, memory).wired(chip.controllers),
            ],
        )
    }

    fn array(&self) -> Part {
        let (chip, tpcs) = (self.chip, self.chip.tpcs());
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

    fn small_tpc(&self, tpc: u32) -> Part {
        // Until the launch, the GT200's SMs show their names. A modern chip's are too small for that.
        let named = self.chip.is_tesla() && self.now.phase == Phase::OnHost;
        let sms = each(self.sms_of(tpc), &|sm| Part {
            edits: zoom_to(Zoom::Tpc, sm),
            chosen: sm == self.sm,
            ..self.sm_box(sm).holding(if named {
                Inside::Nothing
            } else {
                self.blocks(sm)
            })
        });
        let whole = Part {
            edits: zoom_to(Zoom::Tpc, self.sms_of(tpc).start),
            ..self.tpc_box(tpc)
        };
        if self.chip.is_tesla() {
            whole.holding(Inside::Down(vec![
                across(4.0, sms),
                part("texture", Role::Arithmetic, 1.0),
            ]))
        } else {
            Part {
                role: Role::Plain,
                label: None,
                ..whole
            }
            .holding(Inside::Across(sms))
        }
    }

    /// One slot for each block of this kernel that the SM has room for.
    fn blocks(&self, sm: u32) -> Inside {
        let slot = |place| {
            let block = self.now.block_at(sm, place);
            let progress = block.and_then(|block| self.now.block_progress(block));
            Slot(progress.map_or(Use::Empty, use_of), block.map(u64::from))
        };
        Inside::Slots(None, (0..self.now.blocks_per_sm).map(slot).collect())
    }

    fn partition(&self) -> Part {
        let chip = self.chip;
        let cache = part(
            if chip.is_tesla() { "l2-texture" } else { "l2" },
            Role::Storage,
            1.0,
        );
        let mut front = vec![cache.with(
            "size",
            (chip.controllers * chip.l2_kib_per_controller).into(),
        )];
        front.extend(chip.is_tesla().then(|| part("rop", Role::Arithmetic, 1.0)));
        front.push(
            part("controller", Role::Control, 1.0).with("bits", chip.controller_bits().into()),
        );
        down(1.0, front)
    }

    fn tpc(&self) -> Part {
        let (chip, tpc) = (self.chip, self.sm / self.chip.sms_per_tpc);
        let sms = each(self.sms_of(tpc), &|sm| {
            let issue = |unit| {
                part("issue", Role::Control, 1.0).active_if(self.now.issuing(sm, unit).is_some())
            };
            let parts = vec![
                part("blocks", Role::Plain, 3.6).holding(self.blocks(sm)),
                part("instruction-cache", Role::Storage, 1.2),
                across(1.2, each(0..chip.schedulers(), &issue)),
                self.all_sps(sm),
                self.side_units(),
                self.shared_memory(),
            ];
            Part {
                edits: zoom_to(Zoom::Sm, sm),
                chosen: sm == self.sm,
                ..self.sm_box(sm).holding(Inside::Down(parts))
            }
        });
        let sms = across(14.0, sms).wired(chip.sms_per_tpc);
        let inside = match chip.is_tesla() {
            true => vec![
                part("tpc-cache", Role::Storage, 1.2),
                sms,
                part("texture", Role::Arithmetic, 1.2).wired(chip.sms_per_tpc),
                part("texture-cache", Role::Storage, 1.2),
            ],
            false => vec![sms],
        };
        let whole = Part {
            size: 19.0,
            ..self.tpc_box(tpc)
        }
        .holding(Inside::Down(inside));
        down(
            1.0,
            vec![whole, part("interconnect", Role::Link, 1.1).wired(1)],
        )
    }
}
