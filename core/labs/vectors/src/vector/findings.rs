//! The figures of a finished run, for the page and for the API.

use super::job::Job;
use super::narration::cause;
use super::rates::Rates;
use super::{VectorLab, assumptions, working};
use lockstep_lab::object;
use lockstep_lab::programs;
use lockstep_protocol::{Arg, Body, Edit, Figure, Msg, Note, Panel, Table, Verdict, Width, msg};
use lockstep_vector::timing::{Convention, Timed};
use lockstep_vector::{Value as Operand, VectorMachine};
use serde_json::Value;

fn mflops(job: &Job, end: &VectorMachine) -> f64 {
    job.mflops(end.counts.flops as f64, end.cycles() as f64)
}

/// What a run leaves: what it printed, and the made-up arrays that it stored into.
fn outcome(job: &Job, end: &VectorMachine) -> Vec<f64> {
    let printed = String::from_utf8_lossy(&end.console.output);
    let stored = job
        .listing
        .arrays
        .iter()
        .filter(|array| array.stored)
        .flat_map(|array| job.array(array, end));
    printed
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .chain(stored)
        .collect()
}

fn agree(lab: &VectorLab, end: &VectorMachine) -> Option<bool> {
    let (_, machine, job) = lab.beside.as_ref()?;
    let (ours, theirs) = (outcome(&lab.job, end), outcome(job, machine));
    let close = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-9 * a.abs().max(1.0);
    Some(
        machine.fault.is_none()
            && ours.len() == theirs.len()
            && ours.iter().zip(&theirs).all(close),
    )
}

pub fn panels(lab: &VectorLab, end: &VectorMachine) -> Vec<Panel> {
    let (job, counts) = (&lab.job, end.counts);
    if end.fault.is_some() {
        return Vec::new();
    }
    let mut figures = vec![
        Figure::new(end.cycles(), msg!("vector.figure.cycles")),
        Figure::new(counts.instructions, msg!("vector.figure.instructions")),
    ];
    figures.extend(match counts.vector_instructions {
        0 => [
            Figure::new(counts.load_stalls, msg!("vector.figure.load-stalls")),
            Figure::new(counts.taken_branches, msg!("vector.figure.branches")),
        ],
        _ => [
            Figure::new(mflops(job, end), msg!("bsp.figure.mflops")),
            Figure::new(counts.flops, msg!("vector.figure.flops")),
        ],
    });
    let cautions = assumptions::cautions(job)
        .into_iter()
        .map(|caution| Note::judged(Verdict::Caution, caution));
    let lines = working::lines(job, end)
        .into_iter()
        .chain(assumptions::scalars(job));
    let notes = cautions.chain(lines.map(Note::from)).collect();
    let mut panels = vec![
        Panel::of_notes("working", msg!("speedup.working"), Width::Half, notes),
        Panel::new(
            "answer",
            msg!("array.answer"),
            Width::Half,
            Body::Figures(figures),
        ),
    ];
    panels.extend(comparison(lab, end));
    panels.extend(job.program.exercise.then(|| schedule(job, end)));
    panels.extend(Rates::new(job, end).map(|rates| rates.panel()));
    if let Some(array) = job.listing.arrays.iter().rfind(|array| array.stored) {
        let values = job.array(array, end);
        let finite = values.iter().all(|value| value.is_finite());
        let panel = programs::output_panel(&values, 8, None, Width::Full);
        panels.extend(finite.then(|| Panel {
            title: msg!("vector.array", name = array.name.as_str()),
            ..panel
        }));
    }
    panels
}

fn comparison(lab: &VectorLab, end: &VectorMachine) -> Option<Panel> {
    let (name, machine, _) = lab.beside.as_ref()?;
    let row = |label: Msg, figure: fn(&VectorMachine) -> u64| {
        vec![label.into(), figure(end).into(), figure(machine).into()]
    };
    let table = Table {
        columns: vec![
            msg!("routing.figure"),
            msg!("vector.this-program"),
            Msg::within("vector.example", name),
        ],
        rows: vec![
            row(msg!("vector.figure.instructions"), |machine| {
                machine.counts.instructions
            }),
            row(msg!("vector.figure.cycles"), VectorMachine::cycles),
        ],
        row_per_step: false,
    };
    let verdict = if agree(lab, end)? {
        Note::judged(Verdict::Good, msg!("vector.agree"))
    } else {
        Note::judged(Verdict::Bad, msg!("vector.differ"))
    };
    let notes = vec![verdict.offering(
        msg!("vector.open-other"),
        vec![Edit::set(Edit::EXAMPLE, name)],
    )];
    Some(Panel {
        notes,
        ..Panel::new(
            "beside",
            msg!("vector.field.beside"),
            Width::Full,
            Body::Table(table),
        )
    })
}

fn schedule(job: &Job, end: &VectorMachine) -> Panel {
    let convoys = job.rules.convention == Convention::Chimes;
    let row = |timed: &Timed| {
        let last = if convoys {
            timed.convoy.into()
        } else {
            timed
                .cause
                .map_or(Arg::from(""), |why| cause(job, why, "short").into())
        };
        vec![
            job.code(timed.demand.pc).into(),
            timed.start.into(),
            timed.first.into(),
            timed.end.into(),
            last,
        ]
    };
    let columns = [
        "instruction",
        "start",
        "first",
        "end",
        if convoys { "convoy" } else { "cause" },
    ]
    .map(|name| Msg::within("vector.column", name));
    let table = Table {
        columns: columns.into(),
        rows: working::first_strip(job, end).iter().map(row).collect(),
        row_per_step: false,
    };
    let title = if end.strip.number > 1 {
        msg!(
            "vector.first-strip",
            length = job.rules.first_strip(job.program.elements)
        )
    } else {
        msg!("vector.schedule")
    };
    Panel::new("schedule", title, Width::Half, Body::Table(table))
}

pub fn results(lab: &VectorLab, end: &VectorMachine) -> Value {
    let (job, counts) = (&lab.job, end.counts);
    let timed = |timed: &Timed| {
        let line = job.listing.source[timed.demand.pc].1.line;
        let figures = [
            ("line", line.into()),
            ("start", timed.start),
            ("first", timed.first),
            ("end", timed.end),
            ("convoy", timed.convoy),
        ];
        object(figures.map(|(key, figure)| (key, figure.into())).into())
    };
    let vectors = job.listing.vectors.keys().map(|&register| {
        (
            job.vector_name(register),
            end.vectors[usize::from(register)][..].into(),
        )
    });
    let integers = job.listing.integers.iter().map(|(&register, name)| {
        (
            name.as_str(),
            end.element(Operand::Integer(register), 0).into(),
        )
    });
    let floats = job
        .listing
        .floats
        .iter()
        .map(|(&register, (name, double))| {
            (name.as_str(), end.read_float(register, *double).into())
        });
    let beside = lab.beside.as_ref().map(|(_, machine, _)| {
        object(vec![
            ("cycles", machine.cycles().into()),
            ("instructions", machine.counts.instructions.into()),
            ("agrees", agree(lab, end).into()),
        ])
    });
    let rates = Rates::new(job, end);
    object(vec![
        ("cycles", end.cycles().into()),
        ("instructions", counts.instructions.into()),
        ("flops", counts.flops.into()),
        ("words", counts.words.into()),
        ("mflops", mflops(job, end).into()),
        ("load_stalls", counts.load_stalls.into()),
        ("taken_branches", counts.taken_branches.into()),
        ("strips", end.strip.number.into()),
        ("convoys", end.timer.convoys.into()),
        ("t_start", end.timer.startup.into()),
        ("formula", working::formula(job, end, job.rules).into()),
        (
            "schedule",
            working::first_strip(job, end).iter().map(timed).collect(),
        ),
        ("r_infinity", rates.as_ref().map(|rates| rates.peak).into()),
        ("n_half", rates.as_ref().and_then(|rates| rates.half).into()),
        (
            "n_v",
            rates.as_ref().and_then(|rates| rates.break_even).into(),
        ),
        (
            "arrays",
            object(
                job.listing
                    .arrays
                    .iter()
                    .map(|array| (array.name.as_str(), job.array(array, end).into()))
                    .collect(),
            ),
        ),
        ("vectors", object(vectors.collect())),
        ("registers", object(integers.chain(floats).collect())),
        ("beside", beside.into()),
    ])
}
