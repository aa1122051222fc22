//! The latest vector instruction and the general registers, as pictures.

use super::places::{self, FLAGS};
use crate::shared::{self, Shown};
use lockstep_lab::lens::Lens;
use lockstep_protocol::cells::Cells;
use lockstep_protocol::simd::Moment;
use lockstep_protocol::{Body, Panel, Width, msg};
use lockstep_x86::{Cpu, registers};

/// A value this large is probably an address, so it is shown in hexadecimal.
const LEAST_ADDRESS: u32 = 1 << 24;

/// The latest vector instruction, which may have run some steps ago.
pub fn shown(now: &Cpu) -> Option<Shown> {
    let (vector, trace) = now.trace()?;
    let text = now.program.sources[vector.at as usize].text.clone();
    Some(Shown {
        text,
        trace,
        sources: vector.source_names.clone(),
        target: vector.target_name.clone(),
    })
}

pub fn wires(now: &Cpu, lens: &Lens) -> Panel {
    let moment = if now.latest_is_fresh() {
        Moment::Now
    } else {
        Moment::Earlier
    };
    shared::wires(shown(now).as_ref(), moment, lens, Width::Half)
}

/// A register as a signed number, of 64 bits if `long` and else of 32.
pub fn decimal(value: u64, long: bool) -> String {
    if long {
        (value as i64).to_string()
    } else {
        (value as i32).to_string()
    }
}

pub fn flags(now: &Cpu) -> String {
    lockstep_lab::joined(
        FLAGS.map(|(name, bit)| format!("{name}={}", now.flags() >> bit & 1)),
        " ",
    )
}

/// The general registers that the program has used so far, and the flags.
pub fn general(now: &Cpu) -> Panel {
    let program = &now.program;
    // A bit for each register that is named by an instruction that has run.
    let mut named = 0;
    for (source, &count) in program.sources.iter().zip(&now.counts) {
        if count > 0 {
            named |= source.general;
        }
    }
    let is_used = |&number: &u8| {
        let is_set = now.general[usize::from(number)] != 0 && number != registers::RSP;
        named >> number & 1 != 0 || is_set
    };
    let body = with_flags(now, (0..16).filter(is_used));
    Panel::new("general", msg!("x86.general"), Width::Half, body)
}

pub fn all_general(now: &Cpu) -> Panel {
    let count = if now.program.long { 16 } else { 8 };
    let body = with_flags(now, 0..count);
    Panel::new("all-registers", msg!("registers.all"), Width::Half, body)
}

fn with_flags(now: &Cpu, numbers: impl Iterator<Item = u8>) -> Body {
    let mut cells = Vec::new();
    for number in numbers {
        let text = register_text(now.general[usize::from(number)], now.program.long);
        cells.push(places::general(&now.program, number).named_cell(now, &text));
    }
    for flag @ (_, bit) in FLAGS {
        let text = (now.flags() >> bit & 1).to_string();
        cells.push(places::flag(flag).named_cell(now, &text));
    }
    Body::Cells(Cells::flowing(cells))
}

fn register_text(value: u64, long: bool) -> String {
    let size = if long {
        (value as i64).unsigned_abs()
    } else {
        (value as i32).unsigned_abs().into()
    };
    if size < LEAST_ADDRESS.into() {
        decimal(value, long)
    } else {
        format!("{value:#x}")
    }
}
