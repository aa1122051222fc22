//! A fault, in words, at its line.

use super::BspLab;
use lockstep_bsp::{Bsp, FaultKind, MAX_STATEMENT_WORDS};
use lockstep_parts::printer;
use lockstep_protocol::{Diagnostic, msg};

pub fn explain(lab: &BspLab, machine: &Bsp) -> Option<Diagnostic> {
    let fault = machine.fault?;
    let problem = match fault.kind {
        FaultKind::Subscript {
            array,
            index,
            length,
        } => {
            let name = lab.program.arrays[array].name.as_str();
            msg!("bsp.fault.subscript", name, index, last = length - 1)
        }
        FaultKind::Stride(stride) => msg!("bsp.fault.stride", stride),
        FaultKind::Lengths { one, other } => msg!("bsp.fault.lengths", one, other),
        FaultKind::Exchange { distance, length } => msg!("bsp.fault.exchange", distance, length),
        FaultKind::Undefined(index) => msg!("bsp.fault.undefined", index),
        FaultKind::TooLong => {
            let clocks = machine.clocks - 1;
            msg!("bsp.fault.too-long", clocks, limit = lab.limit)
        }
        FaultKind::TooWide => msg!("bsp.fault.too-wide", limit = MAX_STATEMENT_WORDS),
        FaultKind::OutputFull => msg!("code.output-full", limit = printer::MAX_VALUES),
    };
    let (_, place) = &lab.source[fault.statement];
    Some(place.fault(code(fault.kind), problem))
}

/// The fault's name in the API.
fn code(kind: FaultKind) -> &'static str {
    match kind {
        FaultKind::Subscript { .. } => "out-of-bounds",
        FaultKind::Stride(_) => "bad-stride",
        FaultKind::Lengths { .. } => "length-mismatch",
        FaultKind::Exchange { .. } => "bad-route",
        FaultKind::Undefined(_) => "arithmetic",
        FaultKind::TooLong | FaultKind::TooWide | FaultKind::OutputFull => "limit",
    }
}
