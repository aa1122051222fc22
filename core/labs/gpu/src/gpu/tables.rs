//! The profiler's two tables: one row for each line of the kernels, and one for each launch.

use super::metrics::{self, Line};
use super::model::CudaProgram;
use super::wording::{extent, rough};
use lockstep_cuda::{CudaMachine, Launch, MOST_LAUNCHES_KEPT, Traffic};
use lockstep_protocol::{Arg, Body, Msg, Panel, Table, Width, msg};

fn table(columns: &[&str], rows: Vec<Vec<Arg>>) -> Body {
    Body::Table(Table {
        columns: columns
            .iter()
            .map(|name| Msg::within("gpu.column", name))
            .collect(),
        rows,
        row_per_step: false,
    })
}

pub fn lines(model: &CudaProgram, end: &CudaMachine) -> Option<Panel> {
    let lines = metrics::lines(end);
    if lines.is_empty() {
        return None;
    }
    let columns = [
        "line",
        "executions",
        "lane-use",
        "warps",
        "divergent",
        "transactions",
        "efficiency",
        "passes",
    ];
    let rows = lines.iter().map(|line| line_row(model, line)).collect();
    Some(Panel::new(
        "lines",
        msg!("gpu.lines"),
        Width::Full,
        table(&columns, rows),
    ))
}

fn line_row(model: &CudaProgram, &Line { pos, counts }: &Line) -> Vec<Arg> {
    let place = match model.files.other_file(pos) {
        Some(file) => format!("{file}:{}", pos.line),
        None => pos.line.to_string(),
    };
    let if_used = |traffic: Traffic, value: Arg| {
        if traffic.requests > 0 {
            value
        } else {
            "".into()
        }
    };
    vec![
        place.into(),
        counts.executions.into(),
        Arg::Percent(counts.lane_use()),
        counts.warps.into(),
        counts.divergent_warps.into(),
        if_used(counts.global, counts.global.per_request().into()),
        if_used(counts.global, Arg::Percent(counts.global.efficiency())),
        if_used(counts.shared, counts.shared.per_request().into()),
    ]
}

/// A single launch needs no table.
pub fn launches(end: &CudaMachine) -> Option<Panel> {
    if end.launches.len() <= 1 {
        return None;
    }
    let device = &end.settings.device;
    let row = |launch: &Launch| {
        vec![
            Arg::from(&*launch.kernel.source().name),
            extent(launch.shape.grid).into(),
            extent(launch.shape.block).into(),
            launch.registers.into(),
            Arg::Percent(metrics::occupancy(launch, device)),
            launch.cycles.into(),
            rough(1e6 * metrics::seconds(launch.cycles, device)).into(),
        ]
    };
    let columns = [
        "kernel",
        "grid",
        "block",
        "registers",
        "occupancy",
        "cycles",
        "microseconds",
    ];
    let rows = end.launches.iter().map(row).collect();
    let mut panel = Panel::new(
        "launches",
        msg!("gpu.launches"),
        Width::Full,
        table(&columns, rows),
    );
    if end.launch_count > MOST_LAUNCHES_KEPT as u64 {
        let note = msg!(
            "code.truncated",
            shown = MOST_LAUNCHES_KEPT,
            all = end.launch_count
        );
        panel.notes.push(note.into());
    }
    Some(panel)
}
