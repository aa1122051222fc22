//! What the whole run printed and counted.

use super::vector_count;
use lockstep_protocol::gpu::{MOST_OUTPUT_BYTES, Printed};
use lockstep_protocol::{Arg, Body, Figure, Margin, Msg, Note, Panel, Table, Verdict, Width, msg};
use lockstep_x86::Cpu;

const MOST_MARGINS: usize = 2000;

pub struct Function {
    pub name: String,
    /// Its own, without those of what it calls.
    pub instructions: u64,
    vectors: u64,
    /// Over the scalar version, if this is a packed one.
    pub speedup: Option<f64>,
    is_baseline: bool,
}

/// Those that ran. The scalar version has `scalar` in its name, or else a name that another's starts with.
pub fn functions(end: &Cpu) -> Vec<Function> {
    let program = &end.program;
    let counted = |(name, start): &(String, u32)| {
        let own = program.function_around(*start);
        let first = program
            .vectors
            .partition_point(|vector| vector.at < own.start);
        let vectors = program.vectors[first..]
            .iter()
            .take_while(|vector| vector.at < own.end);
        Function {
            name: if name.is_empty() {
                "—".to_owned()
            } else {
                name.clone()
            },
            instructions: end.counts[own.start as usize..own.end as usize]
                .iter()
                .sum(),
            vectors: vectors.map(|vector| end.counts[vector.at as usize]).sum(),
            speedup: None,
            is_baseline: false,
        }
    };
    let mut all: Vec<Function> = program
        .functions
        .iter()
        .map(counted)
        .filter(|own| own.instructions > 0)
        .collect();
    let is_stem = |own: &Function| {
        own.vectors == 0
            && all
                .iter()
                .any(|other| other.vectors > 0 && other.name.starts_with(&own.name))
    };
    let baseline = all
        .iter()
        .position(|own| own.name.to_ascii_lowercase().contains("scalar"))
        .or_else(|| all.iter().take(100).position(is_stem));
    if let Some(baseline) = baseline {
        let (scalar, entry) = (
            all[baseline].instructions as f64,
            program.functions.iter().find(|own| own.1 == program.entry),
        );
        all[baseline].is_baseline = true;
        for own in all.iter_mut().filter(|own| {
            own.vectors > 0 && !own.is_baseline && entry.is_none_or(|entry| entry.0 != own.name)
        }) {
            own.speedup = Some(scalar / own.instructions as f64);
        }
    }
    all
}

fn times(speedup: f64) -> Msg {
    msg!("x86.times", times = (100.0 * speedup).round() / 100.0)
}

pub fn figures(end: &Cpu) -> Panel {
    let all = functions(end);
    let best = all
        .iter()
        .filter(|own| own.speedup.is_some())
        .min_by_key(|own| own.instructions);
    let count = |own: &Function| {
        Figure::new(
            own.instructions,
            msg!("x86.figure.in", name = own.name.as_str()),
        )
    };
    let total = Figure::new(end.instructions, msg!("x86.figure.all"));
    let figures = match all.iter().find(|own| own.is_baseline).zip(best) {
        Some((scalar, packed)) => vec![
            count(scalar),
            count(packed),
            Figure::new(
                times(packed.speedup.unwrap_or(1.0)),
                msg!("x86.figure.speedup"),
            ),
            total,
        ],
        None => vec![
            total,
            Figure::new(vector_count(end), msg!("x86.figure.vector")),
        ],
    };
    Panel::new(
        "figures",
        msg!("x86.figures"),
        Width::Row,
        Body::Figures(figures),
    )
}

pub fn panels(end: &Cpu) -> Vec<Panel> {
    let all = functions(end);
    let row = |own: &Function| {
        let speedup = own
            .speedup
            .or(own.is_baseline.then_some(1.0))
            .map_or("".into(), |speedup| times(speedup).into());
        vec![
            Arg::from(own.name.as_str()),
            own.instructions.into(),
            own.vectors.into(),
            speedup,
        ]
    };
    let columns = ["function", "instructions", "vector", "speedup"]
        .map(|name| Msg::within("x86.column", name))
        .into();
    let table = Table {
        columns,
        rows: all.iter().map(row).collect(),
        row_per_step: false,
    };
    vec![
        output(end),
        working(end, &all),
        Panel::new(
            "functions",
            msg!("x86.functions"),
            Width::Half,
            Body::Table(table),
        ),
    ]
}

fn output(end: &Cpu) -> Panel {
    let mut room = MOST_OUTPUT_BYTES;
    let piece = |(bytes, stderr): (&[u8], bool)| {
        let kept = &bytes[..bytes.len().min(room)];
        room -= kept.len();
        (!kept.is_empty()).then(|| Printed {
            text: String::from_utf8_lossy(kept).into_owned(),
            stderr,
        })
    };
    let printed: Vec<Printed> = end.console.chunks().map_while(piece).collect();
    let note = match end.console.written {
        0 => Some(msg!("x86.no-output")),
        all => (all > MOST_OUTPUT_BYTES)
            .then(|| msg!("code.truncated", shown = MOST_OUTPUT_BYTES, all)),
    };
    let unknown = end
        .read_unknown
        .then(|| Note::judged(Verdict::Caution, msg!("x86.unknown-memory")));
    Panel {
        notes: note.map(Note::from).into_iter().chain(unknown).collect(),
        ..Panel::new(
            "output",
            msg!("code.output"),
            Width::Half,
            Body::Output(printed),
        )
    }
}

fn working(end: &Cpu, all: &[Function]) -> Panel {
    let vectors = vector_count(end);
    let mut notes = vec![msg!(
        "x86.working.total",
        all = end.instructions,
        vectors,
        others = end.instructions - vectors
    )];
    match all.iter().find(|own| own.is_baseline) {
        Some(scalar) => notes.extend(all.iter().take(20).filter_map(|own| {
            let message = msg!(
                "x86.working.speedup",
                name = own.name.as_str(),
                scalar = scalar.instructions,
                packed = own.instructions
            );
            Some(message.with("speedup", times(own.speedup?)))
        })),
        None => notes.push(msg!("x86.working.hint")),
    }
    notes.push(msg!("x86.working.model"));
    Panel::of_notes(
        "working",
        msg!("x86.working"),
        Width::Half,
        notes.into_iter().map(Note::from).collect(),
    )
}

/// Beside the first instruction of each run of them that repeats.
pub fn margins(end: &Cpu) -> Vec<Margin> {
    let (mut before, lines) = (1, end.program.sources.iter().zip(&end.counts));
    let changes =
        lines.filter(|&(_, &count)| std::mem::replace(&mut before, count) != count && count > 1);
    let margin = |(source, &count): (&lockstep_x86::program::Source, &u64)| Margin {
        line: source.line,
        text: msg!("x86.times", times = count),
        verdict: None,
        detail: msg!("x86.margin", count),
    };
    changes.take(MOST_MARGINS).map(margin).collect()
}
