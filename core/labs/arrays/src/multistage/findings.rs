//! The working, the passes and every request's way.

use super::{Multistage, arrow, narration};
use crate::network::{binary, cut_short, cycle_notation};
use lockstep_lab::joined;
use lockstep_protocol::{Arg, Body, Edit, Msg, Note, Panel, Table, Verdict, Width, msg};
use lockstep_switching::fabric::{Control, Kind};
use lockstep_switching::routing::Trail;

/// The passes whose signals are worked out. Each takes a run through the network.
pub const MOST_SIGNALS: usize = 64;
const CLASHES_LISTED: usize = 4;
const LONGEST_SIGNALS: usize = 400;

pub fn panels(model: &Multistage) -> Vec<Panel> {
    let ways = (model.design.fabric.kind != Kind::Crossbar).then(|| ways(model));
    [working(model), passes(model)]
        .into_iter()
        .chain(ways)
        .collect()
}

fn working(model: &Multistage) -> Panel {
    let (schedule, passes) = (&model.schedule, model.schedule.passes.len());
    let mut notes: Vec<Note> = structure(model).into_iter().map(Note::from).collect();
    notes.extend(model.permutation().map(|mapping| {
        msg!(
            "multistage.working.cycles",
            cycles = cycle_notation(&mapping)
        )
        .into()
    }));
    for clash in model.first.clashes.iter().take(CLASHES_LISTED) {
        let jump = vec![
            Edit::set("input", clash.loser.from),
            Edit::step((clash.stage + 1).into()),
        ];
        notes.push(
            Note::judged(Verdict::Bad, narration::clash(model, clash))
                .offering(msg!("multistage.show"), jump),
        );
    }
    let verdict = match passes {
        _ if model.by_hand => msg!("multistage.working.by-hand", count = model.requests.len()),
        ..=1 => msg!("multistage.working.one-pass", count = model.requests.len()),
        _ if passes > schedule.bound => {
            msg!("multistage.working.bound", passes, bound = schedule.bound)
        }
        _ if model.design.fabric.kind == Kind::Benes => {
            msg!("multistage.working.shared-ends", passes)
        }
        _ => msg!(
            "multistage.working.fewest",
            passes,
            blocked = model.first.clashes.len(),
            count = model.requests.len()
        ),
    };
    notes.push(verdict.into());
    Panel::of_notes("working", msg!("network.working"), Width::Half, notes)
}

/// What the network is made of, and how much it can do in one pass.
fn structure(model: &Multistage) -> Vec<Msg> {
    let fabric = &model.design.fabric;
    let (nodes, stages) = (fabric.lines(), fabric.stages());
    if fabric.kind == Kind::Crossbar {
        return vec![msg!(
            "multistage.working.crossbar",
            nodes,
            points = nodes * nodes
        )];
    }
    let signals: u32 = (0..stages).map(|stage| fabric.signals(stage)).sum();
    let formula = if fabric.kind == Kind::Benes {
        format!("2 log₂ {nodes} − 1")
    } else {
        format!("log₂ {nodes}")
    };
    let parts = msg!(
        "multistage.working.parts",
        formula,
        stages,
        each = nodes / 2,
        switches = stages * nodes / 2,
        signals
    );
    let power = msg!(
        "multistage.working.power",
        signals = signals.to_string(),
        nodes
    );
    let reach = match fabric.kind {
        Kind::Benes => msg!("multistage.working.rearrangeable", nodes),
        // Past this the numbers are too long to be exact, or to read.
        _ if nodes > 16 => power,
        _ => {
            let (passable, all) = (1_u64 << signals, (1..=u64::from(nodes)).product::<u64>());
            msg!(
                "multistage.working.share",
                signals,
                passable,
                nodes,
                all,
                share = Arg::Percent(passable as f64 / all as f64)
            )
        }
    };
    vec![parts, reach]
}

fn passes(model: &Multistage) -> Panel {
    let (signals, control) = (model.signals(MOST_SIGNALS), model.design.fabric.control);
    let row = |(index, requests): (usize, &Vec<_>)| {
        let spelled = signals
            .get(index)
            .map(|text| match text.get(..LONGEST_SIGNALS) {
                Some(start) => [start, "…"].concat(),
                None => text.replace(',', ", "),
            });
        let cells = [
            (index + 1).to_string(),
            cut_short(joined(requests.iter().copied().map(arrow), " ")),
        ];
        cells
            .into_iter()
            .chain((!signals.is_empty()).then(|| spelled.unwrap_or_default()))
            .map(Arg::from)
            .collect()
    };
    let heading = if control == Control::Stage {
        msg!("multistage.column.word")
    } else {
        msg!("multistage.column.signals")
    };
    let columns = [
        msg!("multistage.column.pass"),
        msg!("multistage.column.requests"),
    ]
    .into_iter()
    .chain((!signals.is_empty()).then_some(heading));
    let table = Table {
        columns: columns.collect(),
        rows: model.schedule.passes.iter().enumerate().map(row).collect(),
        row_per_step: false,
    };
    let key = if control == Control::Stage {
        msg!("multistage.key.word")
    } else {
        msg!("multistage.key.signals")
    };
    Panel {
        notes: Vec::from_iter((!signals.is_empty()).then(|| key.into())),
        ..Panel::new(
            "passes",
            msg!("multistage.passes"),
            Width::Half,
            Body::Table(table),
        )
    }
}

/// Of the first round.
fn ways(model: &Multistage) -> Panel {
    let (design, fabric) = (&model.design, &model.design.fabric);
    let row = |trail: &Trail| {
        let after = |stage: u32| match trail.lines.get(stage as usize + 1) {
            Some(&line) => design.line_name(stage, line).to_string().into(),
            None if trail.lines.len() == stage as usize + 1 => msg!("multistage.blocked").into(),
            None => "".into(),
        };
        [arrow(trail.request), binary(trail.request.to, fabric.bits)]
            .map(Arg::from)
            .into_iter()
            .chain((0..fabric.stages()).map(after))
            .collect()
    };
    let stages = (0..fabric.stages())
        .map(|stage| msg!("multistage.stage", stage = design.stage_number(stage)));
    let columns = [
        msg!("multistage.column.request"),
        msg!("multistage.column.tag"),
    ]
    .into_iter()
    .chain(stages)
    .collect();
    let table = Table {
        columns,
        rows: model.first.trails.iter().map(row).collect(),
        row_per_step: false,
    };
    Panel::new(
        "ways",
        msg!("multistage.ways"),
        Width::Full,
        Body::Table(table),
    )
}
