//! What the whole run printed and counted.

use super::profile::{Function, functions};
use super::vector_count;
use lockstep_protocol::{
    Arg, Body, Figure, MOST_OUTPUT_BYTES, Margin, Msg, Note, Panel, Printed, Table, Verdict, Width,
    msg,
};
use lockstep_x86::Cpu;

const MOST_MARGINS: usize = 2000;
/// The working looks at only this many functions.
const MOST_WORKED: usize = 20;

fn times(speedup: f64) -> Msg {
    msg!("x86.times", times = (100.0 * speedup).round() / 100.0)
}

/// The scalar version against the best vector version, if the program has both.
pub fn figures(end: &Cpu) -> Panel {
    let all = functions(end);
    let baseline = all.iter().find(|function| function.is_baseline);
    let best = all
        .iter()
        .filter(|function| function.speedup.is_some())
        .min_by_key(|function| function.instructions);
    let count = |function: &Function| {
        let label = msg!("x86.figure.in", name = function.name.as_str());
        Figure::new(function.instructions, label)
    };
    let total = Figure::new(end.instructions, msg!("x86.figure.all"));
    let figures = if let Some(scalar) = baseline
        && let Some(packed) = best
        && let Some(speedup) = packed.speedup
    {
        let speedup = Figure::new(times(speedup), msg!("x86.figure.speedup"));
        vec![count(scalar), count(packed), speedup, total]
    } else {
        let vectors = Figure::new(vector_count(end), msg!("x86.figure.vector"));
        vec![total, vectors]
    };
    let body = Body::Figures(figures);
    Panel::new("figures", msg!("x86.figures"), Width::Row, body)
}

pub fn panels(end: &Cpu) -> Vec<Panel> {
    let all = functions(end);
    vec![output(end), working(end, &all), table(&all)]
}

fn table(all: &[Function]) -> Panel {
    let row = |function: &Function| {
        let speedup = match function.speedup {
            Some(speedup) => times(speedup).into(),
            None if function.is_baseline => times(1.0).into(),
            None => "".into(),
        };
        vec![
            Arg::from(function.name.as_str()),
            function.instructions.into(),
            function.vectors.into(),
            speedup,
        ]
    };
    let columns = ["function", "instructions", "vector", "speedup"];
    let table = Body::Table(Table {
        columns: columns.map(|name| Msg::within("x86.column", name)).into(),
        rows: all.iter().map(row).collect(),
        row_per_step: false,
    });
    Panel::new("functions", msg!("x86.functions"), Width::Half, table)
}

pub fn output(end: &Cpu) -> Panel {
    let mut printed = Vec::new();
    let mut room = MOST_OUTPUT_BYTES;
    for (bytes, stderr) in end.console.chunks() {
        let kept = &bytes[..bytes.len().min(room)];
        if kept.is_empty() {
            break;
        }
        room -= kept.len();
        let text = String::from_utf8_lossy(kept).into_owned();
        printed.push(Printed { text, stderr });
    }
    let mut notes = Vec::new();
    let all = end.console.written;
    if all == 0 {
        notes.push(msg!("x86.no-output").into());
    } else if all > MOST_OUTPUT_BYTES {
        notes.push(msg!("code.truncated", shown = MOST_OUTPUT_BYTES, all).into());
    }
    if end.read_unknown {
        notes.push(Note::judged(Verdict::Caution, msg!("x86.unknown-memory")));
    }
    let body = Body::Output(printed);
    Panel {
        notes,
        ..Panel::new("output", msg!("code.output"), Width::Half, body)
    }
}

fn working(end: &Cpu, functions: &[Function]) -> Panel {
    let all = end.instructions;
    let vectors = vector_count(end);
    let others = all - vectors;
    let mut lines = vec![msg!("x86.working.total", all, vectors, others)];
    if let Some(scalar) = functions.iter().find(|function| function.is_baseline) {
        for function in functions.iter().take(MOST_WORKED) {
            if let Some(speedup) = function.speedup {
                lines.push(msg!(
                    "x86.working.speedup",
                    name = function.name.as_str(),
                    scalar = scalar.instructions,
                    packed = function.instructions,
                    speedup = times(speedup)
                ));
            }
        }
    } else {
        lines.push(msg!("x86.working.hint"));
    }
    lines.push(msg!("x86.working.model"));
    let notes = lines.into_iter().map(Note::from).collect();
    Panel::of_notes("working", msg!("x86.working"), Width::Half, notes)
}

/// How often each repeated stretch of instructions ran, beside its first line.
pub fn margins(end: &Cpu) -> Vec<Margin> {
    let mut margins = Vec::new();
    let mut previous = 1;
    for (source, &count) in end.program.sources.iter().zip(&end.counts) {
        if margins.len() == MOST_MARGINS {
            break;
        }
        if count > 1 && count != previous {
            margins.push(Margin {
                line: source.line,
                text: msg!("x86.times", times = count),
                verdict: None,
                detail: msg!("x86.margin", count),
            });
        }
        previous = count;
    }
    margins
}
