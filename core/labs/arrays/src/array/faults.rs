//! A fault, in words, at its line.

use super::job::Job;
use lockstep_array::{ArrayMachine, FaultKind, Kind, OPERATIONS_PER_INSTRUCTION};
use lockstep_parts::{memory, printer};
use lockstep_protocol::{Diagnostic, Msg, Named, msg};

pub fn explain(job: &Job, machine: &ArrayMachine) -> Option<Diagnostic> {
    let (fault, hardware) = (machine.fault?, &job.hardware);
    let (wiring, kind) = (hardware.wiring, &job.program.instructions[fault.pc].kind);
    let (code, problem) = match fault.kind {
        FaultKind::Address {
            index,
            array: Some(array),
        } => {
            let array = &job.program.arrays[array];
            (
                "out-of-bounds",
                msg!(
                    "array.fault.index",
                    name = array.name.as_str(),
                    index,
                    last = array.rows - 1
                ),
            )
        }
        FaultKind::Address { index, array: None } => (
            "out-of-bounds",
            msg!(
                "array.fault.address",
                index,
                last = hardware.memory_words - 1
            ),
        ),
        FaultKind::NoSuchPe(pe) => (
            "out-of-bounds",
            msg!("array.fault.pe", pe, last = wiring.nodes - 1),
        ),
        FaultKind::Distance(distance) => {
            let most = if matches!(kind, Kind::Shift(..)) {
                wiring.side
            } else {
                wiring.nodes
            } - 1;
            ("bad-route", msg!("array.fault.distance", distance, most))
        }
        FaultKind::MissingWord => (
            "bad-route",
            msg!(
                "array.fault.missing",
                network = Msg::within("topology", wiring.topology.name())
            ),
        ),
        FaultKind::NotWhole(value) => ("arithmetic", msg!("array.fault.whole", value)),
        FaultKind::Overflow(value) if value.abs() < 1e30 => {
            ("arithmetic", msg!("array.fault.overflow", value))
        }
        FaultKind::Overflow(_) => ("arithmetic", msg!("array.fault.huge")),
        FaultKind::DivideByZero => ("arithmetic", msg!("array.fault.zero")),
        FaultKind::Undefined => ("arithmetic", msg!("array.fault.undefined")),
        FaultKind::Endless { period } => ("endless-loop", msg!("array.fault.endless", period)),
        FaultKind::TooLong => {
            let (instructions, operations) = (
                machine.counts.instructions,
                job.limit * OPERATIONS_PER_INSTRUCTION,
            );
            (
                "limit",
                msg!(
                    "array.fault.too-long",
                    instructions,
                    limit = job.limit,
                    operations
                ),
            )
        }
        FaultKind::MemoryFull => (
            "limit",
            msg!("array.fault.memory-full", limit = memory::MAX_BYTES >> 20),
        ),
        FaultKind::OutputFull => (
            "limit",
            msg!("code.output-full", limit = printer::MAX_VALUES),
        ),
    };
    let problem = fault.pe.map_or(problem.clone(), |pe| {
        msg!("array.fault.in-pe", pe = pe.to_string(), problem)
    });
    Some(job.listing.source[fault.pc].1.fault(code, problem))
}
