//! A run's figures, kept in the link so that the next run can be set beside them.

use super::devices;
use super::timing::{self, rough};
use lockstep_cuda::CudaMachine;
use lockstep_lab::joined;
use lockstep_lab::lens::{Lens, Summary};
use lockstep_protocol::gpu::Cause;
use lockstep_protocol::{
    Arg, Body, Diagnostic, Edit, Msg, Named, Note, Panel, Table, Verdict, Width, msg, number,
};
use lockstep_typed as typed;

/// Each figure's label, and whether it is a share. The shares of the stalls follow.
const FIGURES: [(&str, bool); 7] = [
    ("microseconds", false),
    ("cycles", false),
    ("instructions", false),
    ("occupancy", true),
    ("lane-use", true),
    ("all-transactions", false),
    ("all-passes", false),
];

fn summary(end: &CudaMachine) -> Option<Summary> {
    // Every figure is of one launch, the one that took longest.
    let profile = end.profile.as_deref()?;
    let device = &end.settings.device;
    let total = &profile.launch.counts;
    let mut figures = vec![
        1e6 * timing::seconds(profile.launch.cycles, device),
        profile.launch.cycles as f64,
        profile.sample.instructions.round(),
        timing::occupancy(&profile.launch, device),
        total.lane_use(),
        total.global.cost as f64,
        total.shared.cost as f64,
    ];
    let causes = profile.timing.causes;
    figures.extend(causes.map(|cycles| cycles as f64 / causes.iter().sum::<u64>().max(1) as f64));
    figures
        .iter_mut()
        .for_each(|figure| *figure = (1000.0 * *figure).round() / 1000.0);
    Some(Summary {
        label: [&profile.launch.kernel.source().name, " @ ", device.name].concat(),
        figures,
    })
}

fn spelled(summary: &Summary) -> String {
    [
        &summary.label,
        ": ",
        &joined(
            summary.figures.iter().map(|&figure| number::exact(figure)),
            " ",
        ),
    ]
    .concat()
}

/// `label: figure figure …`
pub fn read(text: &str) -> Result<Option<Summary>, Diagnostic> {
    let count = FIGURES.len() + Cause::ALL.len();
    let summary = text.rsplit_once(':').and_then(|(label, figures)| {
        Some(Summary {
            label: typed::excerpt(label),
            figures: typed::numbers(figures, count).ok()?,
        })
    });
    summary
        .filter(|summary| summary.figures.len() == count)
        .map(Some)
        .ok_or_else(|| Diagnostic::error("bad-value", msg!("gpu.error.pinned")))
}

pub fn panel(end: &CudaMachine, lens: &Lens) -> Option<Panel> {
    let own = summary(end)?;
    let runs: Vec<&Summary> = lens.pinned.iter().chain([&own]).collect();
    let figures = FIGURES
        .iter()
        .map(|&(name, share)| (Msg::within("gpu.column", name), share));
    let row = |(index, (label, share)): (usize, (Msg, bool))| {
        let cell = |run: &&Summary| match run.figures[index] {
            figure if share => Arg::Percent(figure),
            figure => Arg::Number(if index == 0 { rough(figure) } else { figure }),
        };
        [label.into()]
            .into_iter()
            .chain(runs.iter().map(cell))
            .collect()
    };
    let stalls = Cause::ALL
        .iter()
        .map(|cause| (cause.label(), true))
        .filter(|_| lens.pinned.is_some());
    let headings = lens
        .pinned
        .iter()
        .map(|pinned| msg!("gpu.pinned-run", label = pinned.label.as_str()));
    let columns = [msg!("gpu.column.figure")]
        .into_iter()
        .chain(headings)
        .chain([msg!(
            "gpu.this-run",
            device = devices::name(&end.settings.device)
        )])
        .collect();
    let table = Table {
        columns,
        rows: figures.chain(stalls).enumerate().map(row).collect(),
        row_per_step: false,
    };
    let pin = vec![Edit::set(Edit::PINNED, spelled(&own))];
    let note = match lens
        .pinned
        .as_ref()
        .map(|pinned| pinned.figures[0].max(1e-3) / own.figures[0].max(1e-3))
    {
        None => Note::from(msg!("gpu.pin.hint")).offering(msg!("gpu.pin"), pin),
        Some(ratio) => match ratio {
            1.005.. => Note::judged(Verdict::Good, msg!("gpu.pin.faster", ratio = rough(ratio))),
            ..0.995 => Note::judged(
                Verdict::Bad,
                msg!("gpu.pin.slower", ratio = rough(1.0 / ratio)),
            ),
            _ => msg!("gpu.pin.same").into(),
        }
        .offering(msg!("gpu.pin"), pin)
        .offering(
            msg!("gpu.unpin"),
            vec![Edit {
                key: Edit::PINNED.to_owned(),
                value: None,
            }],
        ),
    };
    Some(Panel {
        notes: vec![note],
        ..Panel::new(
            "comparison",
            msg!("gpu.comparison"),
            Width::Half,
            Body::Table(table),
        )
    })
}
