//! The rates of a finished run, counted from its clocks.

use super::BspLab;
use lockstep_bsp::Bsp;
use lockstep_lab::object;
use lockstep_lab::programs;
use lockstep_protocol::{Arg, Body, Figure, Note, Panel, Verdict, Width, msg};
use serde_json::Value;

fn nanoseconds(lab: &BspLab, end: &Bsp) -> f64 {
    end.clocks as f64 * lab.clock_ns
}

fn mflops(lab: &BspLab, end: &Bsp) -> f64 {
    1000.0 * end.schedule.counts.flops as f64 / nanoseconds(lab, end).max(f64::MIN_POSITIVE)
}

fn ns_per_word(lab: &BspLab, end: &Bsp) -> Option<f64> {
    Some(nanoseconds(lab, end) / end.schedule.counts.words as f64).filter(|time| time.is_finite())
}

pub fn panels(lab: &BspLab, end: &Bsp) -> Vec<Panel> {
    let output = programs::output_panel(end.printer.values(), 8, None, Width::Full);
    if end.fault.is_some() {
        return vec![output];
    }
    let (counts, hardware) = (end.schedule.counts, lab.hardware);
    let (time, rate, per_word) = (
        nanoseconds(lab, end),
        mflops(lab, end),
        ns_per_word(lab, end),
    );
    let share = |clocks: u64| Arg::Percent(clocks as f64 / end.clocks.max(1) as f64);
    let figures = vec![
        Figure::new(rate, msg!("bsp.figure.mflops")),
        Figure::new(
            per_word.map_or(Arg::from("–"), Arg::from),
            msg!("bsp.figure.word"),
        ),
        Figure::new(counts.conflict_clocks, msg!("bsp.figure.conflicts")),
        Figure::new(time / 1000.0, msg!("bsp.figure.time")),
        Figure::new(share(counts.memory_clocks), msg!("bsp.figure.memory")),
        Figure::new(share(counts.compute_clocks), msg!("bsp.figure.elements")),
    ];
    let (clock, elements, modules) = (lab.clock_ns, hardware.elements, hardware.modules);
    let peak = 1000.0 * f64::from(elements) / (f64::from(hardware.operation_clocks) * clock);
    let mut notes: Vec<Note> = vec![
        msg!("bsp.work.time", clocks = end.clocks, clock, time).into(),
        msg!(
            "bsp.work.rate",
            flops = counts.flops,
            time,
            rate,
            elements,
            each = hardware.operation_clocks,
            clock,
            peak
        )
        .into(),
    ];
    let best = clock / f64::from(elements);
    notes.extend(per_word.map(|per_word| {
        msg!(
            "bsp.work.word",
            time,
            words = counts.words,
            per_word,
            clock,
            elements,
            best
        )
        .into()
    }));
    notes.push(match counts.conflict_clocks {
        0 => Note::judged(Verdict::Good, msg!("bsp.work.no-conflict", modules)),
        clocks => Note::judged(
            Verdict::Bad,
            msg!("bsp.work.conflicts", clocks, modules, elements),
        ),
    });
    vec![
        Panel::new(
            "answer",
            msg!("array.answer"),
            Width::Half,
            Body::Figures(figures),
        ),
        Panel::of_notes("working", msg!("speedup.working"), Width::Half, notes),
        output,
    ]
}

pub fn results(lab: &BspLab, end: &Bsp) -> Value {
    let counts = end.schedule.counts;
    object(vec![
        ("cycles", end.clocks.into()),
        ("statements", end.statements.into()),
        ("flops", counts.flops.into()),
        ("words", counts.words.into()),
        ("conflict_cycles", counts.conflict_clocks.into()),
        ("mflops", mflops(lab, end).into()),
        ("ns_per_word", ns_per_word(lab, end).into()),
        ("output", end.printer.values().into()),
    ])
}
