//! A run's figures, kept in the link so that the next run can be set beside them.

use super::wording::rough;
use super::{devices, metrics, unset};
use lockstep_cuda::CudaMachine;
use lockstep_lab::joined;
use lockstep_lab::lens::{Lens, Summary};
use lockstep_protocol::gpu::Cause;
use lockstep_protocol::{
    Arg, Body, Diagnostic, Edit, Msg, Named, Note, Panel, Table, Verdict, Width, msg, number,
};
use lockstep_typed as typed;

#[derive(Clone, Copy)]
enum Format {
    Rough,
    Exact,
    Percent,
}

/// The name and format of each figure of a summary. The shares of the [`Cause`]s follow them.
const FIGURES: [(&str, Format); 7] = [
    ("microseconds", Format::Rough),
    ("cycles", Format::Exact),
    ("instructions", Format::Exact),
    ("occupancy", Format::Percent),
    ("lane-use", Format::Percent),
    ("all-transactions", Format::Exact),
    ("all-passes", Format::Exact),
];

/// The figures of the launch that took longest, rounded to keep the link short.
fn summary(end: &CudaMachine) -> Option<Summary> {
    let profile = end.profile.as_deref()?;
    let device = &end.settings.device;
    let total = &profile.launch.counts;
    let mut figures = vec![
        1e6 * metrics::seconds(profile.launch.cycles, device),
        profile.launch.cycles as f64,
        profile.sample.instructions.round(),
        metrics::occupancy(&profile.launch, device),
        total.lane_use(),
        total.global.cost as f64,
        total.shared.cost as f64,
    ];
    figures.extend(
        Cause::ALL
            .iter()
            .map(|&cause| profile.timing.share_of(cause)),
    );
    for figure in &mut figures {
        *figure = (1000.0 * *figure).round() / 1000.0;
    }
    Some(Summary {
        label: [&profile.launch.kernel.source().name, " @ ", device.name].concat(),
        figures,
    })
}

/// A summary as the link has it, which is `label: figure figure …`.
fn write(summary: &Summary) -> String {
    let figures = summary.figures.iter().map(|&figure| number::exact(figure));
    format!("{}: {}", summary.label, joined(figures, " "))
}

/// Reads what `write` wrote.
pub fn read(text: &str) -> Result<Option<Summary>, Diagnostic> {
    let count = FIGURES.len() + Cause::ALL.len();
    if let Some((label, figures)) = text.rsplit_once(':')
        && let Ok(figures) = typed::numbers(figures, count)
        && figures.len() == count
    {
        let label = typed::excerpt(label);
        return Ok(Some(Summary { label, figures }));
    }
    Err(Diagnostic::error("bad-value", msg!("gpu.error.pinned")))
}

pub fn panel(end: &CudaMachine, lens: &Lens) -> Option<Panel> {
    let own = summary(end)?;
    let pinned = lens.pinned.as_ref();
    let pin = vec![Edit::set(Edit::PINNED, write(&own))];
    let note = match pinned {
        None => Note::from(msg!("gpu.pin.hint")).offering(msg!("gpu.pin"), pin),
        Some(pinned) => verdict(pinned, &own)
            .offering(msg!("gpu.pin"), pin)
            .offering(msg!("gpu.unpin"), vec![unset(Edit::PINNED)]),
    };
    let table = table(pinned, &own, devices::name(&end.settings.device));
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

/// The causes of stalls are only listed when there are two runs to compare.
fn table(pinned: Option<&Summary>, own: &Summary, device: Msg) -> Table {
    let mut columns = vec![msg!("gpu.column.figure")];
    let mut runs = Vec::new();
    let mut figures =
        Vec::from(FIGURES.map(|(name, format)| (Msg::within("gpu.column", name), format)));
    if let Some(pinned) = pinned {
        columns.push(msg!("gpu.pinned-run", label = pinned.label.as_str()));
        runs.push(pinned);
        figures.extend(
            Cause::ALL
                .iter()
                .map(|cause| (cause.label(), Format::Percent)),
        );
    }
    columns.push(msg!("gpu.this-run", device));
    runs.push(own);

    let mut rows = Vec::new();
    for (index, (label, format)) in figures.into_iter().enumerate() {
        let mut row = vec![Arg::from(label)];
        for run in &runs {
            let figure = run.figures[index];
            row.push(match format {
                Format::Rough => Arg::Number(rough(figure)),
                Format::Exact => Arg::Number(figure),
                Format::Percent => Arg::Percent(figure),
            });
        }
        rows.push(row);
    }
    Table {
        columns,
        rows,
        row_per_step: false,
    }
}

/// Whether this run is faster than the pinned one. Half a percent either way is the same.
fn verdict(pinned: &Summary, own: &Summary) -> Note {
    let microseconds = |run: &Summary| run.figures[0].max(1e-3);
    let ratio = microseconds(pinned) / microseconds(own);
    match ratio {
        1.005.. => Note::judged(Verdict::Good, msg!("gpu.pin.faster", ratio = rough(ratio))),
        ..0.995 => Note::judged(
            Verdict::Bad,
            msg!("gpu.pin.slower", ratio = rough(1.0 / ratio)),
        ),
        _ => msg!("gpu.pin.same").into(),
    }
}
