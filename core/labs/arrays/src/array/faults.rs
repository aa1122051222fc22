//! A fault, in words, at its line.

use super::workload::Workload;
use lockstep_array::{ArrayMachine, Fault, FaultKind, Kind, OPERATIONS_PER_INSTRUCTION};
use lockstep_parts::{memory, printer};
use lockstep_protocol::{Diagnostic, Msg, msg};

/// An overflowing result that is larger than this is not worth printing.
const LARGEST_PRINTED: f64 = 1e30;

pub fn explain(workload: &Workload, machine: &ArrayMachine) -> Option<Diagnostic> {
    let fault = machine.fault?;
    let mut problem = describe(workload, machine, fault);
    if let Some(pe) = fault.pe {
        problem = msg!("array.fault.in-pe", pe = pe.to_string(), problem);
    }
    let place = workload.listing.source[fault.pc].place;
    Some(place.fault(code(fault.kind), problem))
}

/// The fault's name in the API.
fn code(kind: FaultKind) -> &'static str {
    match kind {
        FaultKind::Address { .. } | FaultKind::NoSuchPe(_) => "out-of-bounds",
        FaultKind::Distance(_) | FaultKind::MissingWord => "bad-route",
        FaultKind::NotWhole(_)
        | FaultKind::Overflow(_)
        | FaultKind::DivideByZero
        | FaultKind::Undefined => "arithmetic",
        FaultKind::Endless { .. } => "endless-loop",
        FaultKind::TooLong | FaultKind::MemoryFull | FaultKind::OutputFull => "limit",
    }
}

fn describe(workload: &Workload, machine: &ArrayMachine, fault: Fault) -> Msg {
    let wiring = workload.hardware.wiring;
    match fault.kind {
        FaultKind::Address { index, array } => out_of_bounds(workload, index, array),
        FaultKind::NoSuchPe(pe) => msg!("array.fault.pe", pe, last = wiring.nodes - 1),
        FaultKind::Distance(distance) => {
            let length = match workload.program.instructions[fault.pc].kind {
                Kind::Shift(..) => wiring.side,
                _ => wiring.nodes,
            };
            msg!("array.fault.distance", distance, most = length - 1)
        }
        FaultKind::MissingWord => msg!("array.fault.missing", network = workload.network_name()),
        FaultKind::NotWhole(value) => msg!("array.fault.whole", value),
        FaultKind::Overflow(value) if value.abs() < LARGEST_PRINTED => {
            msg!("array.fault.overflow", value)
        }
        FaultKind::Overflow(_) => msg!("array.fault.huge"),
        FaultKind::DivideByZero => msg!("array.fault.zero"),
        FaultKind::Undefined => msg!("array.fault.undefined"),
        FaultKind::Endless { period } => msg!("array.fault.endless", period),
        FaultKind::TooLong => msg!(
            "array.fault.too-long",
            instructions = machine.counts.instructions,
            limit = workload.limit,
            operations = workload.limit * OPERATIONS_PER_INSTRUCTION
        ),
        FaultKind::MemoryFull => msg!("array.fault.memory-full", limit = memory::MAX_BYTES >> 20),
        FaultKind::OutputFull => msg!("code.output-full", limit = printer::MAX_VALUES),
    }
}

fn out_of_bounds(workload: &Workload, index: f64, array: Option<usize>) -> Msg {
    let Some(array) = array else {
        let last = workload.hardware.memory_words - 1;
        return msg!("array.fault.address", index, last);
    };
    let array = &workload.program.arrays[array];
    let name = array.name.as_str();
    msg!("array.fault.index", name, index, last = array.rows - 1)
}
