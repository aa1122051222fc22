//! The working, and the whole mapping.

use super::names::{lowered, nested};
use super::{Composition, binary, cycle_notation};
use lockstep_protocol::{Arg, Body, Msg, Note, Panel, Table, Width, msg};
use lockstep_switching::functions::{cycles, inverse};

pub fn working(model: &Composition) -> Panel {
    let undone = nested(
        model
            .functions
            .iter()
            .rev()
            .map(|function| model.name(function.inverse())),
        "x",
    );
    let fixed = cycles(&model.mapping)
        .iter()
        .filter(|cycle| cycle.len() == 1)
        .count();
    let about = [
        Some(msg!(
            "network.working.address",
            nodes = 1_u32 << model.bits,
            bits = model.bits,
            formula = model.formula("x")
        )),
        in_bits(model).map(|[before, after]| msg!("network.working.bits", before, after)),
    ];
    let summary = [
        msg!(
            "network.working.cycles",
            cycles = cycle_notation(&model.mapping),
            fixed
        ),
        msg!(
            "network.working.inverse",
            formula = undone,
            cycles = cycle_notation(&inverse(&model.mapping))
        ),
    ];
    let steps = (0..model.functions.len()).map(|index| model.explain(index));
    let notes = about
        .into_iter()
        .flatten()
        .chain(steps)
        .chain(summary)
        .map(Note::from)
        .collect();
    Panel::of_notes("working", msg!("network.working"), Width::Half, notes)
}

/// As x₂x₁x₀ and x₁x̄₀x₂, if nothing is added.
fn in_bits(model: &Composition) -> Option<[String; 2]> {
    let name = |(bit, inverted): (u32, bool)| {
        [if inverted { "x\u{304}" } else { "x" }, &lowered(bit)].concat()
    };
    let traced = |bit: u32| {
        model
            .functions
            .iter()
            .rev()
            .try_fold((bit, false), |(bit, inverted), function| {
                function
                    .origin(bit)
                    .map(|(from, again)| (from, inverted != again))
            })
    };
    let all = || (0..model.bits).rev();
    Some([
        all().map(|bit| name((bit, false))).collect(),
        all()
            .map(|bit| traced(bit).map(name))
            .collect::<Option<_>>()?,
    ])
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
    Panel::new(
        "mapping",
        msg!("network.mapping"),
        Width::Half,
        Body::Table(table),
    )
}
