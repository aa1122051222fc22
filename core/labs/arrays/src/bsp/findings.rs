//! The rates of a finished run, counted from its clocks.

use super::BspLab;
use lockstep_bsp::{Bsp, Counts, Hardware};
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

/// The mean time for each word that was fetched or stored, if any was.
fn ns_per_word(lab: &BspLab, end: &Bsp) -> Option<f64> {
    match end.schedule.counts.words {
        0 => None,
        words => Some(nanoseconds(lab, end) / words as f64),
    }
}

pub fn panels(lab: &BspLab, end: &Bsp) -> Vec<Panel> {
    let output = programs::output_panel(end.printer.values(), 8, None, Width::Full);
    if end.fault.is_some() {
        return vec![output];
    }
    vec![answer(lab, end), working(lab, end), output]
}

fn answer(lab: &BspLab, end: &Bsp) -> Panel {
    let counts = end.schedule.counts;
    let per_word = ns_per_word(lab, end).map_or(Arg::from("–"), Arg::from);
    let microseconds = nanoseconds(lab, end) / 1000.0;
    let share = |clocks: u64| Arg::Percent(clocks as f64 / end.clocks.max(1) as f64);
    let figures = Body::Figures(vec![
        Figure::new(mflops(lab, end), msg!("bsp.figure.mflops")),
        Figure::new(per_word, msg!("bsp.figure.word")),
        Figure::new(counts.conflict_clocks, msg!("bsp.figure.conflicts")),
        Figure::new(microseconds, msg!("bsp.figure.time")),
        Figure::new(share(counts.memory_clocks), msg!("bsp.figure.memory")),
        Figure::new(share(counts.compute_clocks), msg!("bsp.figure.elements")),
    ]);
    Panel::new("answer", msg!("array.answer"), Width::Half, figures)
}

fn working(lab: &BspLab, end: &Bsp) -> Panel {
    let Counts {
        flops,
        words,
        conflict_clocks,
        ..
    } = end.schedule.counts;
    let Hardware {
        elements,
        modules,
        operation_clocks: each,
        ..
    } = lab.hardware;
    let clock = lab.clock_ns;
    let time = nanoseconds(lab, end);
    let rate = mflops(lab, end);
    let peak = 1000.0 * f64::from(elements) / (f64::from(each) * clock);
    let mut lines = vec![
        msg!("bsp.work.time", clocks = end.clocks, clock, time),
        msg!(
            "bsp.work.rate",
            flops,
            time,
            rate,
            elements,
            each,
            clock,
            peak
        ),
    ];
    if let Some(per_word) = ns_per_word(lab, end) {
        let best = clock / f64::from(elements);
        lines.push(msg!(
            "bsp.work.word",
            time,
            words,
            per_word,
            clock,
            elements,
            best
        ));
    }
    let mut notes: Vec<Note> = lines.into_iter().map(Note::from).collect();
    notes.push(match conflict_clocks {
        0 => Note::judged(Verdict::Good, msg!("bsp.work.no-conflict", modules)),
        clocks => Note::judged(
            Verdict::Bad,
            msg!("bsp.work.conflicts", clocks, modules, elements),
        ),
    });
    Panel::of_notes("working", msg!("speedup.working"), Width::Half, notes)
}

pub fn compared(lab: &BspLab, end: &Bsp) -> Vec<Figure> {
    let counts = end.schedule.counts;
    lockstep_lab::figures(vec![
        ("cycles", end.clocks.into()),
        ("mflops", mflops(lab, end).into()),
        ("conflict-cycles", counts.conflict_clocks.into()),
        ("flops", counts.flops.into()),
        ("words", counts.words.into()),
    ])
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
