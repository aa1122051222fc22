//! What each line of the kernels did, over the whole run.

use super::job::Job;
use lockstep_cc::Pos;
use lockstep_cuda::{Counts, CudaMachine};
use lockstep_gpu::devices::Device;
use lockstep_protocol::{Arg, Body, Margin, Msg, Panel, Table, Verdict, Width, msg};

/// In the order of the source. A function that several kernels call has their counts added up.
pub fn lines(end: &CudaMachine) -> Vec<(Pos, Counts)> {
    let mut lines: Vec<(Pos, Counts)> = Vec::new();
    for (kernel, finished) in &end.kernels {
        let running = end
            .grid
            .as_ref()
            .filter(|grid| grid.kernel.function == kernel.function);
        for (statement, counts) in kernel
            .image
            .statements
            .iter()
            .zip(running.map_or(&**finished, |grid| grid.counts()))
        {
            let pos = Pos {
                column: 1,
                ..statement.pos
            };
            match lines.binary_search_by_key(&pos, |(pos, _)| *pos) {
                _ if counts.executions == 0 => {}
                Ok(known) => lines[known].1.merge(counts),
                Err(place) => lines.insert(place, (pos, *counts)),
            }
        }
    }
    lines
}

pub fn total(end: &CudaMachine) -> Counts {
    let mut total = Counts::default();
    lines(end)
        .iter()
        .for_each(|(_, counts)| total.merge(counts));
    total
}

fn tenths(value: f64) -> f64 {
    (10.0 * value).round() / 10.0
}

pub fn whole_percent(share: f64) -> Arg {
    // Anything short of all must not read as 100%.
    Arg::Percent(if share < 1.0 {
        (100.0 * share).round().min(99.0) / 100.0
    } else {
        1.0
    })
}

pub fn transactions(device: &Device, count: f64) -> Msg {
    let message = if device.capability < 30 {
        msg!("gpu.margin.transactions")
    } else {
        msg!("gpu.margin.sectors")
    };
    message.with("count", tenths(count))
}

pub fn margins(end: &CudaMachine) -> Vec<Margin> {
    let (device, mut margins) = (&end.settings.device, Vec::new());
    let ends: Vec<Pos> = end
        .kernels
        .iter()
        .filter_map(|(kernel, _)| kernel.source().statements.last().copied())
        .collect();
    for (pos, counts) in lines(end).into_iter().filter(|(pos, _)| pos.file == 0) {
        let (first, share) = (margins.len(), whole_percent(counts.lane_use()));
        let mut add = |text, verdict, detail| {
            margins.push(Margin {
                line: pos.line,
                text,
                verdict,
                detail,
            })
        };
        let lane_use = msg!(
            "gpu.detail.lanes",
            executions = counts.executions,
            lanes = tenths(32.0 * counts.lane_use())
        );
        if counts.divergences > 0 {
            let detail = msg!(
                "gpu.detail.diverges",
                divergent = counts.divergent_warps,
                warps = counts.warps,
                times = counts.divergences
            );
            add(msg!("gpu.margin.diverges"), Some(Verdict::Caution), detail);
        } else if counts.lane_use() < 0.75 {
            add(
                msg!("gpu.margin.lanes", share = share.clone()),
                Some(Verdict::Caution),
                lane_use.clone(),
            );
        }
        if counts.global.requests > 0 {
            let (global, used) = (counts.global, whole_percent(counts.global.efficiency()));
            let detail = msg!(
                "gpu.detail.global",
                requests = global.requests,
                each = transactions(device, global.per_request()),
                used
            );
            add(
                transactions(device, global.per_request()),
                (global.efficiency() < 0.6 && global.per_request() > 2.0).then_some(Verdict::Bad),
                detail,
            );
        }
        if counts.shared.worst > 1 {
            let detail = msg!(
                "gpu.detail.shared",
                requests = counts.shared.requests,
                passes = counts.shared.cost,
                least = counts.shared.needed
            );
            add(
                msg!("gpu.margin.conflict", ways = counts.shared.worst),
                Some(Verdict::Bad),
                detail,
            );
        }
        let is_closing_brace =
            ends.iter().any(|end| end.line == pos.line) && counts.shared.requests == 0;
        if margins.len() == first && !is_closing_brace {
            margins.push(Margin {
                line: pos.line,
                text: Msg::plain(share),
                verdict: None,
                detail: lane_use,
            });
        }
    }
    margins
}

pub fn table(job: &Job, end: &CudaMachine) -> Option<Panel> {
    let timed = |requests: u64, value: Arg| if requests > 0 { value } else { "".into() };
    let row = |(pos, counts): (Pos, Counts)| {
        let (global, shared) = (counts.global, counts.shared);
        vec![
            job.files
                .other_file(pos)
                .map_or_else(
                    || pos.line.to_string(),
                    |file| format!("{file}:{}", pos.line),
                )
                .into(),
            counts.executions.into(),
            Arg::Percent(counts.lane_use()),
            counts.warps.into(),
            counts.divergent_warps.into(),
            timed(global.requests, global.per_request().into()),
            timed(global.requests, Arg::Percent(global.efficiency())),
            timed(shared.requests, shared.per_request().into()),
        ]
    };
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
    let (columns, rows) = (
        columns.map(|name| Msg::within("gpu.column", name)).into(),
        lines(end).into_iter().map(row).collect::<Vec<_>>(),
    );
    (!rows.is_empty()).then(|| {
        Panel::new(
            "lines",
            msg!("gpu.lines"),
            Width::Full,
            Body::Table(Table {
                columns,
                rows,
                row_per_step: false,
            }),
        )
    })
}
