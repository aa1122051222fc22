//! A fault, in words, at its line.

use super::registers::{hex, word_text};
use super::workload::Workload;
use lockstep_parts::memory::MAX_BYTES;
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_vector::assembler::Named;
use lockstep_vector::{Fault, MAX_OUTPUT_BYTES, STACK_BYTES, STACK_END, VectorMachine};

const STACK_POINTER: usize = 29;
/// An address this near the stack pointer is taken to be meant for the stack.
const LARGEST_FRAME: u32 = 1 << 20;
/// An address this far past the start of an array is taken to be meant for that array.
const LONGEST_OVERRUN: u32 = 1 << 24;

pub fn explain(workload: &Workload, machine: &VectorMachine) -> Option<Diagnostic> {
    let fault = machine.fault?;
    let place = workload.listing.source[machine.pc].place;
    Some(place.fault(code(fault), describe(workload, machine, fault)))
}

/// Whether SPIM or MARS has this service, though this machine does not.
fn is_known_elsewhere(service: u32) -> bool {
    matches!(service, 13..=16 | 30..=59)
}

/// The fault's name in the API.
fn code(fault: Fault) -> &'static str {
    match fault {
        Fault::Unmapped(_) | Fault::BadJump(_) => "out-of-bounds",
        Fault::Misaligned { .. } => "misaligned",
        Fault::Overflow | Fault::DivideByZero | Fault::NotWhole(_) => "arithmetic",
        Fault::Length(_) => "out-of-range",
        Fault::Syscall(service) if is_known_elsewhere(service) => "unsupported",
        Fault::Syscall(_) => "bad-syscall",
        Fault::NoInput => "no-input",
        Fault::BadInput => "bad-input",
        Fault::MemoryFull | Fault::OutputFull | Fault::TooLong => "limit",
    }
}

fn describe(workload: &Workload, machine: &VectorMachine, fault: Fault) -> Msg {
    match fault {
        Fault::Unmapped(address) => {
            stack_problem(machine, address).unwrap_or_else(|| unmapped(workload, address))
        }
        Fault::Misaligned { address, size } => {
            msg!("vector.fault.misaligned", address = hex(address), size)
        }
        Fault::BadJump(address) => msg!("vector.fault.jump", address = hex(address)),
        Fault::Overflow => msg!("vector.fault.overflow"),
        Fault::DivideByZero => msg!("array.fault.zero"),
        Fault::NotWhole(value) if value.is_finite() => msg!("vector.fault.whole", value),
        Fault::NotWhole(value) => msg!("vector.fault.whole", value = value.to_string()),
        Fault::Length(length) => msg!(
            "vector.fault.length",
            length,
            longest = workload.rules.longest
        ),
        Fault::Syscall(service) if is_known_elsewhere(service) => {
            msg!("vector.fault.syscall", service)
        }
        Fault::Syscall(service) => msg!("vector.fault.no-service", service = word_text(service)),
        Fault::NoInput => msg!("vector.fault.no-input"),
        Fault::BadInput => msg!("vector.fault.bad-input"),
        Fault::MemoryFull => msg!("vector.error.data", limit = MAX_BYTES >> 20),
        Fault::OutputFull => msg!("vector.fault.output", limit = MAX_OUTPUT_BYTES >> 20),
        Fault::TooLong => msg!("vector.fault.too-long", limit = workload.limit),
    }
}

/// What is wrong with the stack, if an access that failed was to it.
fn stack_problem(machine: &VectorMachine, address: u32) -> Option<Msg> {
    if machine.registers[STACK_POINTER].abs_diff(address) > LARGEST_FRAME {
        return None;
    }
    let lowest = STACK_END - STACK_BYTES;
    if (lowest - 4 * STACK_BYTES..lowest).contains(&address) {
        Some(msg!("vector.fault.stack", limit = STACK_BYTES >> 20))
    } else if (STACK_END..STACK_END + STACK_BYTES).contains(&address) {
        Some(msg!("vector.fault.stack-empty", address = hex(address)))
    } else {
        None
    }
}

/// Names the array that an access ran past the end of, if there is one.
fn unmapped(workload: &Workload, address: u32) -> Msg {
    let is_just_before =
        |array: &&Named| array.address <= address && address - array.address < LONGEST_OVERRUN;
    let problem = match workload.listing.arrays.iter().rfind(is_just_before) {
        Some(array) => {
            let name = array.name.as_str();
            let index = (address - array.address) / array.size;
            msg!("vector.fault.past", name, index, count = array.count)
        }
        None => msg!("vector.fault.unmapped"),
    };
    problem.with("address", hex(address))
}
