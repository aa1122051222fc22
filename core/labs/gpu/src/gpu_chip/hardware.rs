//! The chip view: one grid launched on one chip, or on two side by side.

use super::config::Zoom;
use super::diagram::Scene;
use super::{TONES, findings, parts, waves};
use lockstep_gpu::chip::Chip;
use lockstep_gpu::chip::launch::{Launch, Phase, Warp};
use lockstep_gpu::occupancy::{Fit, Kernel, WARP};
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::{Interest, Opening};
use lockstep_lab::{Concealed, Model, Refusal, View, figures, object};
use lockstep_parts::abreast::Abreast;
use lockstep_protocol::{Arg, Diagnostic, Edit, Figure, Msg, Named, Panel, Stride, Width, msg};
use serde_json::Value;
use std::ops::Range;

// The measures along a run that `Edit::reach` can aim at. Both are of the first chip.
const BLOCKS_BEGUN: u8 = 0;
const WAVES: u8 = 1;

/// One of the chips that are shown.
pub struct Side {
    pub name: Msg,
    pub chip: Chip,
}

pub struct Hardware {
    /// The user's chip, and then the one beside it, if any.
    pub sides: Vec<Side>,
    pub blocks: u32,
    pub kernel: Kernel,
}

/// The share of the SPs' cycles in which they had a thread.
pub fn utilisation(chip: &Chip, end: &Launch) -> f64 {
    f64::from(end.retired * end.threads) / (f64::from(chip.cores()) * end.cycles.max(1) as f64)
}

/// What one chip did in this step.
fn say(side: &Side, now: &Launch) -> Msg {
    let sentence = match now.phase {
        Phase::OnHost => msg!(
            "gpu-chip.say.host",
            blocks = now.blocks,
            threads = now.threads
        ),
        Phase::Sent => msg!("gpu-chip.say.sent", blocks = now.blocks_per_sm),
        Phase::Refused => msg!("gpu-chip.say.refused"),
        Phase::Finished => msg!("gpu-chip.say.finished", cycles = now.cycles),
        Phase::Dealing | Phase::Issuing => match now.issuing(0, 0) {
            Some((warp, lanes)) => say_issue(&side.chip, now, &warp, lanes),
            None => say_deal(now),
        },
    };
    sentence.with("name", side.name.clone())
}

fn say_deal(now: &Launch) -> Msg {
    let first = now.block_at(0, now.blocks_on(0) - 1).unwrap_or(0);
    let last = now.dealt - 1;
    let sentence = if first == last {
        msg!("gpu-chip.say.deal-one")
    } else {
        msg!("gpu-chip.say.deal")
    };
    sentence
        .with("wave", now.wave)
        .with("first", first)
        .with("last", last)
}

fn say_issue(chip: &Chip, now: &Launch, warp: &Warp, lanes: Range<u32>) -> Msg {
    let first = WARP * warp.number + lanes.start;
    let end = now.threads.min(WARP * warp.number + lanes.end);
    let sentence = if first < end {
        msg!("gpu-chip.say.issue", first, last = end - 1)
    } else {
        msg!("gpu-chip.say.issue-nothing")
    };
    sentence
        .with("block", warp.block)
        .with("warp", warp.number)
        .with("pass", lanes.end / chip.lanes())
        .with("passes", chip.cycles_per_warp())
}

fn chip_results(chip: &Chip, end: &Launch) -> Vec<(&'static str, Value)> {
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
}

impl Model for Hardware {
    type Config = Self;
    type Machine = Abreast<Launch>;

    fn build(config: Self, _: Option<&Self>) -> Result<Self, Refusal> {
        Ok(config)
    }

    fn start(&self) -> Self::Machine {
        let launch = |side: &Side| Launch::new(&side.chip, self.blocks, self.kernel);
        Abreast {
            machines: self.sides.iter().map(launch).collect(),
        }
    }

    fn figures(&self, end: &Self::Machine) -> Vec<Figure> {
        let chip = &self.sides[0].chip;
        let launch = &end.machines[0];
        figures(vec![
            ("cycles", launch.cycles.into()),
            ("waves", launch.wave.into()),
            ("utilisation", Arg::Percent(utilisation(chip, launch))),
            ("cores", chip.cores().into()),
            ("peak-gflops", chip.device.peak_gflops().into()),
            ("gb-a-second", chip.device.gb_per_s().into()),
        ])
    }

    fn results(&self, end: &Self::Machine) -> Value {
        let mut results = chip_results(&self.sides[0].chip, &end.machines[0]);
        let beside = self
            .sides
            .get(1)
            .map(|side| object(chip_results(&side.chip, &end.machines[1])));
        results.push(("beside", beside.into()));
        object(results)
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for side in &self.sides {
            if let Some(reason) = waves::refusal(&side.chip, self.fit(&side.chip)) {
                let message = msg!("gpu-chip.about-chip", name = side.name.clone(), reason);
                warnings.push(Diagnostic::warning("cannot-launch", message));
            }
        }
        warnings
    }
}

impl Hardware {
    fn fit(&self, chip: &Chip) -> Fit {
        Fit::new(&chip.device.sm, self.kernel)
    }

    /// One chip's panels, from top to bottom. The working does not change from step to step, but it
    /// belongs above the list of parts, which follows the zoom.
    fn panels(&self, side: &Side, now: &Launch, end: &Launch, lens: &Lens) -> [Panel; 4] {
        let chip = &side.chip;
        let sm = lens.sm.min(chip.device.sms - 1);
        let plan = Scene { chip, now, sm }.plan(Zoom::ALL[lens.zoom]);
        let glossary = parts::glossary(&plan.whole);
        let title = |key| Msg::new(key).with("name", side.name.clone());
        [
            Panel {
                headline: Some(msg!("gpu-chip.cores", cores = chip.cores())),
                ..Panel::new("chip", side.name.clone(), Width::Half, plan.into())
            },
            waves::panel(
                title("gpu-chip.waves.title"),
                chip,
                self.fit(chip),
                now,
                end,
            ),
            findings::peaks(title("gpu-chip.peaks.title"), chip),
            Panel::of_notes(
                "parts",
                title("gpu-chip.parts.title"),
                Width::Half,
                glossary,
            ),
        ]
    }
}

impl View for Hardware {
    const SPOILERS: &[&str] = &[
        "gpu-chip.peaks",
        "gpu-chip.say.issue",
        "gpu-chip.say.issue-nothing",
    ];

    fn opening(&self, _: &Self::Machine) -> Opening {
        Opening::EARLY
    }

    /// The lab opens when the chips are issuing, and best where the first wastes its SPs: on a warp
    /// that has run out of threads, or in a last wave that leaves SMs empty.
    fn interest(&self, now: &Self::Machine, _: &Self::Machine) -> Interest {
        const ISSUES: u8 = 1;
        const WASTES: u8 = 2;
        let is_issuing = |launch: &&Launch| launch.phase == Phase::Issuing;
        let first = &now.machines[0];
        let Some((warp, lanes)) = first.issuing(0, 0).filter(|_| is_issuing(&first)) else {
            return Interest::NONE;
        };
        let has_no_threads = WARP * warp.number + lanes.start >= first.threads;
        let last_sm = self.sides[0].chip.device.sms - 1;
        let is_tail = first.wave > 1 && first.blocks_on(last_sm) == 0;
        Interest {
            kind: if has_no_threads || is_tail {
                WASTES
            } else {
                ISSUES
            },
            degree: now.machines.iter().filter(is_issuing).count() as u64,
        }
    }

    fn narration(&self, now: &Self::Machine) -> Vec<Msg> {
        // While the grid is on the host, there is nothing to say twice.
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
        match which {
            WAVES => launch.wave.into(),
            _ => launch.begun().into(),
        }
    }

    fn strides(&self, now: &Self::Machine) -> Vec<Stride> {
        let launch = &now.machines[0];
        let stride = |label, which, blocks_each: u32| {
            let so_far = self.measure(now, which);
            let more =
                launch.blocks_per_sm > 0 && so_far < self.blocks.div_ceil(blocks_each).into();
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

    /// Each row has one kind of panel, for each of the chips.
    fn pictures(&self, now: &Self::Machine, end: &Self::Machine, lens: &Lens) -> Vec<Panel> {
        let width = if self.sides.len() == 1 {
            Width::Full
        } else {
            Width::Half
        };
        let mut rows: [Vec<Panel>; 4] = Default::default();
        for (index, side) in self.sides.iter().enumerate() {
            let panels = self.panels(side, &now.machines[index], &end.machines[index], lens);
            let suffix = if index == 0 { "" } else { "-beside" };
            for (row, panel) in rows.iter_mut().zip(panels) {
                let id = [&panel.id, suffix].concat().into();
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

    fn conceal(&self, _: &Self::Machine, step: &mut Concealed) {
        step.pictures.retain(|panel| !panel.id.starts_with("waves"));
    }

    fn findings(&self, _: &Self::Machine) -> Vec<Panel> {
        if self.sides.iter().any(|side| side.chip.is_tesla()) {
            vec![findings::textbook()]
        } else {
            Vec::new()
        }
    }
}
