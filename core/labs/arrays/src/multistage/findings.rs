//! The working, the passes and every request's way.

use super::narration;
use super::requests::arrow;
use super::rounds::Multistage;
use crate::network::notation::{binary, cut_short, cycle_notation};
use lockstep_lab::joined;
use lockstep_protocol::{Arg, Body, Edit, Msg, Note, Panel, Table, Verdict, Width, msg};
use lockstep_switching::fabric::{Control, Fabric, Kind};
use std::cmp::Ordering;

/// With more nodes, the count of permutations is too long to be exact, or to read.
const MOST_COUNTED_NODES: u32 = 16;
const CLASHES_LISTED: usize = 4;
const LONGEST_SIGNALS: usize = 400;

pub fn panels(model: &Multistage) -> Vec<Panel> {
    let mut panels = vec![working(model), passes(model)];
    if model.design.fabric.kind != Kind::Crossbar {
        panels.push(ways(model));
    }
    panels
}

fn working(model: &Multistage) -> Panel {
    let lines = structure(&model.design.fabric);
    let mut notes: Vec<Note> = lines.into_iter().map(Note::from).collect();
    if let Some(mapping) = model.permutation() {
        let cycles = cycle_notation(&mapping);
        notes.push(msg!("multistage.working.cycles", cycles).into());
    }
    for clash in model.first_round.clashes.iter().take(CLASHES_LISTED) {
        let jump = vec![
            Edit::set("input", clash.loser.from),
            Edit::step((clash.stage + 1).into()),
        ];
        let note = Note::judged(Verdict::Bad, narration::clash(model, clash));
        notes.push(note.offering(msg!("multistage.show"), jump));
    }
    notes.push(verdict(model).into());
    Panel::of_notes("working", msg!("network.working"), Width::Half, notes)
}

/// How many passes the requests take, and whether that is proved to be the fewest.
fn verdict(model: &Multistage) -> Msg {
    let count = model.requests.len();
    let passes = model.schedule.passes.len();
    let bound = model.schedule.bound;
    if model.by_hand {
        msg!("multistage.working.by-hand", count)
    } else if !model.blocked() {
        msg!("multistage.working.one-pass", count)
    } else if passes > bound {
        msg!("multistage.working.bound", passes, bound)
    } else if model.design.fabric.kind == Kind::Benes {
        msg!("multistage.working.shared-ends", passes)
    } else {
        let blocked = model.first_round.clashes.len();
        msg!("multistage.working.fewest", passes, blocked, count)
    }
}

/// What the network is made of, and how much it can do in one pass.
fn structure(fabric: &Fabric) -> Vec<Msg> {
    let nodes = fabric.lines();
    if fabric.kind == Kind::Crossbar {
        let points = nodes * nodes;
        return vec![msg!("multistage.working.crossbar", nodes, points)];
    }
    let stages = fabric.stages();
    let signals: u32 = (0..stages).map(|stage| fabric.signals(stage)).sum();
    let formula = match fabric.kind {
        Kind::Benes => format!("2 log₂ {nodes} − 1"),
        _ => format!("log₂ {nodes}"),
    };
    let parts = msg!(
        "multistage.working.parts",
        formula,
        stages,
        each = nodes / 2,
        switches = stages * nodes / 2,
        signals
    );
    vec![parts, reach(fabric, signals)]
}

/// How many of all the permutations pass at once.
fn reach(fabric: &Fabric, signals: u32) -> Msg {
    let nodes = fabric.lines();
    if fabric.kind == Kind::Benes {
        return msg!("multistage.working.rearrangeable", nodes);
    }
    if nodes > MOST_COUNTED_NODES {
        let signals = signals.to_string();
        return msg!("multistage.working.power", signals, nodes);
    }
    let passable = 1_u64 << signals;
    let all: u64 = (1..=u64::from(nodes)).product();
    let share = Arg::Percent(passable as f64 / all as f64);
    msg!(
        "multistage.working.share",
        signals,
        passable,
        nodes,
        all,
        share
    )
}

/// Each pass with its requests and, unless the network is a crossbar, its control signals.
fn passes(model: &Multistage) -> Panel {
    let signals = model.signals();
    let mut columns = vec![
        msg!("multistage.column.pass"),
        msg!("multistage.column.requests"),
    ];
    let mut notes = Vec::new();
    if !signals.is_empty() {
        if model.design.fabric.control == Control::Stage {
            columns.push(msg!("multistage.column.word"));
            notes.push(msg!("multistage.key.word").into());
        } else {
            columns.push(msg!("multistage.column.signals"));
            notes.push(msg!("multistage.key.signals").into());
        }
    }
    let mut rows = Vec::new();
    for (index, requests) in model.schedule.passes.iter().enumerate() {
        let requests = cut_short(joined(requests.iter().copied().map(arrow), " "));
        let mut row = vec![(index + 1).to_string().into(), requests.into()];
        if !signals.is_empty() {
            let spelled = signals.get(index).map_or("", String::as_str);
            row.push(for_reading(spelled).into());
        }
        rows.push(row);
    }
    let table = Body::Table(Table {
        columns,
        rows,
        row_per_step: false,
    });
    Panel {
        notes,
        ..Panel::new("passes", msg!("multistage.passes"), Width::Half, table)
    }
}

fn for_reading(signals: &str) -> String {
    match signals.get(..LONGEST_SIGNALS) {
        Some(start) => format!("{start}…"),
        None => signals.replace(',', ", "),
    }
}

/// The line on which each request of the first round leaves each stage.
fn ways(model: &Multistage) -> Panel {
    let design = &model.design;
    let stages = 0..design.fabric.stages();
    let mut columns = vec![
        msg!("multistage.column.request"),
        msg!("multistage.column.tag"),
    ];
    for stage in stages.clone() {
        columns.push(msg!("multistage.stage", stage = design.stage_number(stage)));
    }
    let mut rows = Vec::new();
    for trail in &model.first_round.trails {
        let tag = binary(trail.request.to, design.fabric.bits);
        let mut row: Vec<Arg> = vec![arrow(trail.request).into(), tag.into()];
        for stage in stages.clone() {
            let after = stage as usize + 1;
            row.push(match after.cmp(&trail.lines.len()) {
                Ordering::Less => {
                    let line = design.line_name(stage, trail.lines[after]);
                    line.to_string().into()
                }
                Ordering::Equal => msg!("multistage.blocked").into(),
                Ordering::Greater => "".into(),
            });
        }
        rows.push(row);
    }
    let table = Body::Table(Table {
        columns,
        rows,
        row_per_step: false,
    });
    Panel::new("ways", msg!("multistage.ways"), Width::Full, table)
}
