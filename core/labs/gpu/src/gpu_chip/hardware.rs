//! The chip view: one grid launched on one chip, or on two side by side.

use super::config::Zoom;
use super::diagram::Scene;
use super::{TONES, findings, parts, waves};
use lockstep_gpu::chip::Chip;
use lockstep_gpu::chip::launch::{Launch, Phase};
use lockstep_gpu::occupancy::{Fit, Kernel, WARP};
use lockstep_lab::lens::Lens;
use lockstep_lab::{Model, Refusal, View, object};
use lockstep_parts::abreast::Abreast;
use lockstep_protocol::{Diagnostic, Edit, Msg, Named, Panel, Stride, Width, msg};
use serde_json::Value;

/// The measures, both on the first chip.
const BLOCKS_BEGUN: u8 = 0;
const WAVES: u8 = 1;

pub struct Side {
    pub name: Msg,
    pub chip: Chip,
}

pub struct Hardware {
    pub sides: Vec<Side>,
    pub blocks: u32,
    pub kernel: Kernel,
}

/// The share of the SPs' cycles in which they had a thread.
pub fn utilisation(chip: &Chip, end: &Launch) -> f64 {
    f64::from(end.retired * end.threads) / (f64::from(chip.cores()) * end.cycles.max(1) as f64)
}

fn say(side: &Side, now: &Launch) -> Msg {
    let sentence = match (now.phase, now.issuing(0, 0)) {
        (Phase::OnHost, _) => msg!(
            "gpu-chip.say.host",
            blocks = now.blocks,
            threads = now.threads
        ),
        (Phase::Sent, _) => msg!("gpu-chip.say.sent", blocks = now.blocks_per_sm),
        (Phase::Refused, _) => msg!("gpu-chip.say.refused"),
        (Phase::Finished, _) => msg!("gpu-chip.say.finished", cycles = now.cycles),
        (_, None) => {
            let first = now.block_at(0, now.blocks_on(0) - 1).unwrap_or(0);
            let key = if first + 1 == now.dealt {
                "gpu-chip.say.deal-one"
            } else {
                "gpu-chip.say.deal"
            };
            Msg::new(key)
                .with("wave", now.wave)
                .with("first", first)
                .with("last", now.dealt - 1)
        }
        (_, Some((warp, lanes))) => {
            let (first, end) = (
                WARP * warp.number + lanes.start,
                now.threads.min(WARP * warp.number + lanes.end),
            );
            let sentence = match first < end {
                true => msg!("gpu-chip.say.issue", first, last = end - 1),
                false => msg!("gpu-chip.say.issue-nothing"),
            };
            let (pass, passes) = (lanes.end / side.chip.lanes(), side.chip.cycles_per_warp());
            sentence
                .with("block", warp.block)
                .with("warp", warp.number)
                .with("pass", pass)
                .with("passes", passes)
        }
    };
    sentence.with("name", side.name.clone())
}

impl Model for Hardware {
    type Config = Self;
    type Machine = Abreast<Launch>;

    fn build(config: Self, _: Option<&Self>) -> Result<Self, Refusal> {
        Ok(config)
    }

    fn start(&self) -> Self::Machine {
        Abreast {
            machines: self
                .sides
                .iter()
                .map(|side| Launch::new(&side.chip, self.blocks, self.kernel))
                .collect(),
        }
    }

    fn results(&self, end: &Self::Machine) -> Value {
        let entries = |index: usize| {
            let (chip, end) = (&self.sides[index].chip, &end.machines[index]);
            vec![
                ("sms", chip.device.sms.into()),
                ("cores", chip.cores().into()),
                ("gflops", chip.device.peak_gflops().into()),
                ("gflops_with_multiply", chip.gflops_with_multiply().into()),
                ("gflops_double", chip.double_gflops().into()),
                ("bandwidth", chip.device.gb_per_s().into()),
                ("cycles_per_warp", chip.cycles_per_warp().into()),
                ("blocks_per_sm", end.blocks_per_sm.into()),
                ("waves", end.wave.into()),
                ("cycles", end.cycles.into()),
                ("utilisation", utilisation(chip, end).into()),
            ]
        };
        let mut results = entries(0);
        results.push((
            "beside",
            (self.sides.len() > 1).then(|| object(entries(1))).into(),
        ));
        object(results)
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let warning = |side: &Side| {
            let reason = waves::refusal(&side.chip, Fit::new(&side.chip.device.sm, self.kernel))?;
            Some(Diagnostic::warning(
                "cannot-launch",
                msg!("gpu-chip.about-chip", name = side.name.clone(), reason),
            ))
        };
        self.sides.iter().filter_map(warning).collect()
    }
}

impl View for Hardware {
    fn opening_step(&self, _: &Self::Machine) -> u64 {
        0
    }

    fn narration(&self, now: &Self::Machine) -> Vec<Msg> {
        let sides = if now.machines[0].phase == Phase::OnHost {
            &self.sides[..1]
        } else {
            &self.sides
        };
        sides
            .iter()
            .zip(&now.machines)
            .map(|(side, launch)| say(side, launch))
            .collect()
    }

    fn measure(&self, now: &Self::Machine, which: u8) -> u64 {
        let launch = &now.machines[0];
        if which == WAVES {
            launch.wave
        } else {
            launch.begun()
        }
        .into()
    }

    fn strides(&self, now: &Self::Machine) -> Vec<Stride> {
        let launch = &now.machines[0];
        let stride = |label, which, per_count: u32| {
            let so_far = self.measure(now, which);
            let more = launch.blocks_per_sm > 0 && so_far < self.blocks.div_ceil(per_count).into();
            Stride {
                label,
                back: (so_far > 1).then(|| Edit::reach(which, so_far - 1)),
                forward: more.then(|| Edit::reach(which, so_far + 1)),
            }
        };
        vec![
            stride(
                msg!("gpu-chip.stride.block"),
                BLOCKS_BEGUN,
                self.sides[0].chip.device.sms,
            ),
            stride(
                msg!("gpu-chip.stride.wave"),
                WAVES,
                launch.blocks_per_wave(),
            ),
        ]
    }

    /// The working does not change, but it belongs above the list of parts, which follows the zoom.
    fn pictures(&self, now: &Self::Machine, end: &Self::Machine, lens: &Lens) -> Vec<Panel> {
        let width = if self.sides.len() == 1 {
            Width::Full
        } else {
            Width::Half
        };
        let mut rows: [Vec<Panel>; 4] = Default::default();
        for (index, side) in self.sides.iter().enumerate() {
            let (chip, now, end) = (&side.chip, &now.machines[index], &end.machines[index]);
            let plan = Scene {
                chip,
                now,
                sm: lens.sm.min(chip.device.sms - 1),
            }
            .plan(Zoom::ALL[lens.zoom]);
            let glossary = parts::glossary(&plan.whole);
            let title = |key| Msg::new(key).with("name", side.name.clone());
            let panels = [
                Panel {
                    headline: Some(msg!("gpu-chip.cores", cores = chip.cores())),
                    ..Panel::new("chip", side.name.clone(), width, plan.into())
                },
                waves::panel(
                    title("gpu-chip.waves.title"),
                    chip,
                    Fit::new(&chip.device.sm, self.kernel),
                    now,
                    end,
                ),
                findings::peaks(title("gpu-chip.peaks.title"), chip),
                Panel::of_notes("parts", title("gpu-chip.parts.title"), width, glossary),
            ];
            for (row, panel) in rows.iter_mut().zip(panels) {
                let id = [&panel.id, ["", "-beside"][index]].concat().into();
                row.push(Panel {
                    id,
                    width,
                    tone: TONES[index],
                    ..panel
                });
            }
        }
        rows.into_iter().flatten().collect()
    }

    fn findings(&self, _: &Self::Machine) -> Vec<Panel> {
        self.sides
            .iter()
            .any(|side| side.chip.is_tesla())
            .then(findings::textbook)
            .into_iter()
            .collect()
    }
}
