//! The wires of each function, and the chosen address passing through them.

use super::Composition;
use lockstep_protocol::schematics::switching::{BitRow, Bits, Column, Picture, Trail, Wiring};
use lockstep_protocol::{Msg, Note, Panel, Width, msg};
use lockstep_switching::functions::{Function, mapping};

/// Every line of a small network. Of a large one, a sample and the chosen one.
pub fn drawn_lines(lines: u32, chosen: u32) -> impl Fn(u32) -> bool {
    // An odd step, so that the sample's low bits vary too.
    let step = if lines > Wiring::MOST_DRAWN {
        (lines / Wiring::MOST_DRAWN) | 1
    } else {
        1
    };
    move |line| line % step == 0 || line == chosen
}

pub fn wires(model: &Composition, reached: u32) -> Panel {
    let (lines, drawn) = (1 << model.bits, drawn_lines(1 << model.bits, model.input));
    let whole = lines <= Wiring::MOST_DRAWN;
    let column = |&function: &Function| Column {
        label: Some(Msg::plain(model.name(function))),
        wires: if whole {
            mapping(&[function], model.bits)
                .into_iter()
                .map(|line| line as u16)
                .collect()
        } else {
            Vec::new()
        },
        switches: Vec::new(),
        names: Vec::new(),
        clashes: Vec::new(),
    };
    let trail = |from: u32| {
        let way = model.way(from);
        Trail {
            from: from as u16,
            way: way[1..]
                .iter()
                .map(|&line| (line as u16, Some(line as u16)))
                .collect(),
            detail: Msg::plain(lockstep_lab::joined(way, " → ")),
        }
    };
    let wiring = Wiring {
        lines,
        columns: model.functions.iter().map(column).collect(),
        trails: (0..lines).filter(|&line| drawn(line)).map(trail).collect(),
        reached,
        chosen: model.input,
        tags: Vec::new(),
        reading: None,
        board: None,
        key: reached,
    };
    let output = model.mapping[model.input as usize];
    Panel {
        headline: Some(Msg::plain(format!("{} → {output}", model.input))),
        notes: Vec::from_iter((!whole).then(|| Note::from(msg!("network.sample")))),
        ..Panel::new(
            "wires",
            msg!("network.wires"),
            Width::Half,
            Picture::Wiring(wiring).into(),
        )
    }
}

pub fn bits(model: &Composition, reached: u32) -> Panel {
    let row = |(&function, &value): (&Function, &u32)| BitRow {
        function: model.name(function),
        origins: (0..model.bits).map(|bit| function.origin(bit)).collect(),
        added: match function {
            Function::Pm2 { plus, .. } => if plus { "+ 1" } else { "− 1" }.to_owned(),
            Function::Shift { by, .. } => {
                format!("{} {}", if by < 0 { '−' } else { '+' }, by.abs())
            }
            _ => String::new(),
        },
        value,
    };
    let rows = model
        .functions
        .iter()
        .zip(&model.way(model.input)[1..])
        .map(row)
        .collect();
    let bits = Bits {
        width: model.bits,
        input: model.input,
        rows,
        reached,
    };
    let formula = format!(
        "{} = {}",
        model.formula(&model.input.to_string()),
        model.mapping[model.input as usize]
    );
    Panel {
        notes: vec![Msg::plain(formula).into()],
        ..Panel::new(
            "bits",
            msg!("network.bits"),
            Width::Half,
            Picture::Bits(bits).into(),
        )
    }
}
