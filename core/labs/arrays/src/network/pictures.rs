//! The wires of each function, and the chosen address passing through them.

use super::Composition;
use lockstep_lab::joined;
use lockstep_protocol::switching::{BitOrigin, BitRow, Bits, Column, Hop, Trail, Wiring};
use lockstep_protocol::{Body, Msg, Panel, Width, msg};
use lockstep_switching::functions::{Function, mapping};

/// Tells which lines to draw: all those of a small network, or else a sample and the chosen one.
pub fn drawn_lines(lines: u32, chosen: u32) -> impl Fn(u32) -> bool {
    // The step is odd, so that the sample's low bits vary too.
    let step = if lines > Wiring::MOST_DRAWN {
        (lines / Wiring::MOST_DRAWN) | 1
    } else {
        1
    };
    move |line| line % step == 0 || line == chosen
}

pub fn wires(model: &Composition, reached: u32) -> Panel {
    let lines = 1 << model.bits;
    let is_drawn = drawn_lines(lines, model.input);
    let drawn = (0..lines).filter(|&line| is_drawn(line));
    let functions = model.functions.iter();
    let picture = Body::Wiring(Wiring {
        lines,
        columns: functions.map(|&function| column(model, function)).collect(),
        trails: drawn.map(|from| trail(model, from)).collect(),
        reached,
        chosen: model.input,
        tags: Vec::new(),
        reading: None,
        board: None,
    });
    let mut panel = Panel::new("wires", msg!("network.wires"), Width::Half, picture);
    panel.headline = Some(Msg::plain(format!("{} → {}", model.input, model.output())));
    if lines > Wiring::MOST_DRAWN {
        panel.notes.push(msg!("network.sample").into());
    }
    panel
}

/// One function's wires. A large network has too many to draw, and shows only its trails.
fn column(model: &Composition, function: Function) -> Column {
    let mut wires = Vec::new();
    if 1 << model.bits <= Wiring::MOST_DRAWN {
        let outputs = mapping(&[function], model.bits);
        wires.extend(outputs.into_iter().map(|line| line as u16));
    }
    Column {
        label: Some(Msg::plain(model.name(function))),
        wires,
        switches: Vec::new(),
        names: Vec::new(),
        clashes: Vec::new(),
    }
}

fn trail(model: &Composition, from: u32) -> Trail {
    let way = model.way(from);
    // There are no switches here, so a word leaves each column where it arrived.
    let straight_through = |&line: &u32| Hop {
        enters: line as u16,
        leaves: Some(line as u16),
    };
    Trail {
        from: from as u16,
        way: way[1..].iter().map(straight_through).collect(),
        detail: Msg::plain(joined(way, " → ")),
    }
}

/// The chosen address in binary, with a row for what each function does to its bits.
pub fn bits(model: &Composition, reached: u32) -> Panel {
    let way = model.way(model.input);
    let mut rows = Vec::new();
    for (&function, &value) in model.functions.iter().zip(&way[1..]) {
        let origin = |bit| match function.origin(bit) {
            Some(from) if from.inverted => BitOrigin::Inverted(from.bit),
            Some(from) => BitOrigin::Copied(from.bit),
            None => BitOrigin::Sum,
        };
        rows.push(BitRow {
            function: model.name(function),
            origins: (0..model.bits).map(origin).collect(),
            added: addend(function),
            value,
        });
    }
    let picture = Body::AddressBits(Bits {
        width: model.bits,
        input: model.input,
        rows,
        reached,
    });
    let formula = model.formula(&model.input.to_string());
    Panel {
        notes: vec![Msg::plain(format!("{formula} = {}", model.output())).into()],
        ..Panel::new("bits", msg!("network.bits"), Width::Half, picture)
    }
}

/// What a function adds to the bits that it treats as a number.
fn addend(function: Function) -> String {
    match function {
        Function::Pm2 { plus: true, .. } => "+ 1".to_owned(),
        Function::Pm2 { plus: false, .. } => "− 1".to_owned(),
        Function::Shift { by, .. } if by < 0 => format!("− {}", -by),
        Function::Shift { by, .. } => format!("+ {by}"),
        _ => String::new(),
    }
}
