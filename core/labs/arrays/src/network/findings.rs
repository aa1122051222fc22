//! The working, and the whole mapping.

use super::names::{lowered, nested};
use super::notation::{binary, cycle_notation};
use super::{Composition, narration};
use lockstep_protocol::{Arg, Body, Msg, Note, Panel, Table, Width, msg};
use lockstep_switching::functions::{BitOrigin, Function, cycles, inverse};

pub fn working(model: &Composition) -> Panel {
    let bits = model.bits;
    let mut lines = vec![msg!(
        "network.working.address",
        nodes = 1_u32 << bits,
        bits,
        formula = model.formula("x")
    )];
    if let Some(after) = in_bits(&model.functions, bits)
        && let Some(before) = in_bits(&[], bits)
    {
        lines.push(msg!("network.working.bits", before, after));
    }
    for index in 0..model.functions.len() {
        lines.push(narration::explain(model, index));
    }

    let all_cycles = cycles(&model.mapping);
    lines.push(msg!(
        "network.working.cycles",
        cycles = cycle_notation(&model.mapping),
        fixed = all_cycles.iter().filter(|cycle| cycle.len() == 1).count()
    ));
    let backwards = model.functions.iter().rev();
    let inverses = backwards.map(|function| model.name(function.inverse()));
    lines.push(msg!(
        "network.working.inverse",
        formula = nested(inverses, "x"),
        cycles = cycle_notation(&inverse(&model.mapping))
    ));

    let notes = lines.into_iter().map(Note::from).collect();
    Panel::of_notes("working", msg!("network.working"), Width::Half, notes)
}

/// The result in terms of the input's bits, such as x₁x̄₀x₂. There is none if a function adds.
fn in_bits(functions: &[Function], bits: u32) -> Option<String> {
    const OVERBAR: char = '\u{304}';
    let mut text = String::new();
    for bit in (0..bits).rev() {
        let origin = trace_back(functions, bit)?;
        text.push('x');
        if origin.inverted {
            text.push(OVERBAR);
        }
        text += &lowered(origin.bit);
    }
    Some(text)
}

/// Follows a bit of the result back through all the functions.
fn trace_back(functions: &[Function], mut bit: u32) -> Option<BitOrigin> {
    let mut inverted = false;
    for function in functions.iter().rev() {
        let origin = function.origin(bit)?;
        bit = origin.bit;
        inverted ^= origin.inverted;
    }
    Some(BitOrigin { bit, inverted })
}
pub fn table(model: &Composition) -> Panel {
    let undone = inverse(&model.mapping);
    let row = |x: u32| {
        let y = model.mapping[x as usize];
        [
            x.to_string(),
            binary(x, model.bits),
            binary(y, model.bits),
            y.to_string(),
            undone[x as usize].to_string(),
        ]
        .map(Arg::from)
        .into()
    };
    let columns = vec![
        Msg::plain("x"),
        msg!("network.column.binary"),
        msg!("network.column.result"),
        Msg::plain("f(x)"),
        Msg::plain("f⁻¹(x)"),
    ];
    let table = Table {
        columns,
        rows: (0..1 << model.bits).map(row).collect(),
        row_per_step: false,
    };
    let title = msg!("network.mapping");
    Panel::new("mapping", title, Width::Half, Body::Table(table))
}
