//! The answer, and how a student would derive it.

use super::{Sizes, Systolic};
use lockstep_lab::joined;
use lockstep_protocol::systolic::SUMS;
use lockstep_protocol::{Arg, Body, Figure, Msg, Note, Panel, Verdict, Width, msg};
use lockstep_systolic::{Array, Design, Finished};

const MOST_QUOTED_ENTRIES: usize = 16;

pub fn panel(model: &Systolic, end: &Array) -> Panel {
    let figures = Body::Figures(vec![
        Figure::new(
            Arg::Percent(end.utilisation()),
            msg!("systolic.utilisation"),
        ),
        Figure::new(end.speedup(), msg!("systolic.speedup")),
    ]);
    let mut notes = Vec::new();
    for heading in &model.headings {
        notes.push(Note::judged(Verdict::Caution, heading.clone()));
    }
    notes.extend(quoted_result(model, end).map(Note::from));
    notes.extend(derivation(model, end).into_iter().map(Note::from));
    Panel {
        notes,
        ..Panel::new("working", msg!("systolic.working"), Width::Third, figures)
    }
}

fn derivation(model: &Systolic, end: &Array) -> Vec<Msg> {
    let Sizes { m, k, n } = model.sizes;
    let steps = end.step;
    let cells = end.cell_count();
    let busy = end.busy_cell_steps;
    let all = cells * steps;
    let utilisation = Arg::Percent(end.utilisation());
    let speedup = end.speedup();
    let timing = match model.design {
        Design::MatrixVector | Design::Fir => msg!("systolic.working.line"),
        Design::OutputStationary => msg!("systolic.working.output-stationary"),
        Design::WeightStationary => msg!("systolic.working.weight-stationary"),
    };
    let mut lines = vec![
        timing
            .with("m", m)
            .with("k", k)
            .with("n", n)
            .with("steps", steps),
        msg!(
            "systolic.working.busy",
            busy,
            cells,
            steps,
            all,
            utilisation
        ),
        msg!("systolic.working.speedup", busy, steps, speedup),
    ];
    // The count leaves out the time to load or unload whatever stays in the cells.
    match model.design {
        Design::MatrixVector | Design::Fir => {}
        Design::OutputStationary => lines.push(msg!("systolic.working.unloading", m)),
        Design::WeightStationary => lines.push(msg!("systolic.working.loading", k)),
    }
    lines
}

/// `y = (14, 32, 50)` or `C = [19, 22; 43, 50]`, if that is short.
fn quoted_result(model: &Systolic, end: &Array) -> Option<Msg> {
    let algebra = &model.algebra;
    let terms_each = if algebra.has_symbols {
        model.sizes.k
    } else {
        1
    };
    if end.finished.len() * terms_each > MOST_QUOTED_ENTRIES {
        return None;
    }
    let row =
        |row: &Vec<&Finished>| joined(row.iter().map(|entry| algebra.brief(&entry.sum)), ", ");
    let rows: Vec<String> = model.result_rows(end).iter().map(row).collect();
    let name = model.names[SUMS];
    let value = if name.is_vector {
        format!("({})", rows.join(", "))
    } else {
        format!("[{}]", rows.join("; "))
    };
    Some(msg!("systolic.working.result", name = name.whole(), value))
}
