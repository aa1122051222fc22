//! The answer, and how a student would derive it.

use super::Systolic;
use lockstep_protocol::schematics::systolic::SUMS;
use lockstep_protocol::{Arg, Body, Figure, Msg, Note, Panel, Verdict, Width, msg};
use lockstep_systolic::{Array, Design, Finished};

const MOST_QUOTED_ENTRIES: usize = 16;

pub fn panel(model: &Systolic, end: &Array) -> Panel {
    let ([m, k, n], steps, cells, busy) =
        (model.sizes, end.step, end.cell_count(), end.busy_cell_steps);
    let (utilisation, speedup) = (Arg::Percent(end.utilisation()), end.speedup());
    let figures = vec![
        Figure::new(utilisation.clone(), msg!("systolic.utilisation")),
        Figure::new(speedup, msg!("systolic.speedup")),
    ];
    let (timing, left_out) = match model.design {
        Design::MatrixVector | Design::Fir => (msg!("systolic.working.line"), None),
        Design::OutputStationary => (
            msg!("systolic.working.output-stationary"),
            Some(msg!("systolic.working.unloading", m)),
        ),
        Design::WeightStationary => (
            msg!("systolic.working.weight-stationary"),
            Some(msg!("systolic.working.loading", k)),
        ),
    };
    let mut notes: Vec<Note> = model
        .headings
        .iter()
        .map(|heading| Note::judged(Verdict::Caution, heading.clone()))
        .collect();
    let lines = [
        quoted_result(model, end),
        Some(
            timing
                .with("m", m)
                .with("k", k)
                .with("n", n)
                .with("steps", steps),
        ),
        Some(msg!(
            "systolic.working.busy",
            busy,
            cells,
            steps,
            all = cells * steps,
            utilisation
        )),
        Some(msg!("systolic.working.speedup", busy, steps, speedup)),
        left_out,
    ];
    notes.extend(lines.into_iter().flatten().map(Note::from));
    Panel {
        notes,
        ..Panel::new(
            "working",
            msg!("systolic.working"),
            Width::Third,
            Body::Figures(figures),
        )
    }
}

/// `y = (14, 32, 50)` or `C = [19, 22; 43, 50]`, if that is short.
fn quoted_result(model: &Systolic, end: &Array) -> Option<Msg> {
    let weight = if model.algebra.has_symbols {
        model.sizes[1]
    } else {
        1
    };
    (end.finished.len() * weight <= MOST_QUOTED_ENTRIES).then(|| {
        let name = model.names[SUMS];
        let row = |row: &Vec<&Finished>| {
            row.iter()
                .map(|result| model.algebra.brief(&result.sum))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let rows: Vec<String> = model.result_rows(end).iter().map(row).collect();
        let value = if name.is_vector {
            format!("({})", rows.join(", "))
        } else {
            format!("[{}]", rows.join("; "))
        };
        msg!("systolic.working.result", name = name.whole(), value)
    })
}
