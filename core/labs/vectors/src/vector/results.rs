//! The figures of a finished run, for the API.

use super::rates::Rates;
use super::workload::Workload;
use super::{VectorLab, working};
use lockstep_lab::object;
use lockstep_vector::VectorMachine;
use lockstep_vector::assembler::NamedFloat;
use lockstep_vector::timing::Timed;
use serde_json::Value;

pub fn of(lab: &VectorLab, end: &VectorMachine) -> Value {
    let workload = &lab.workload;
    let counts = end.counts;
    let first_strip = working::first_strip(workload, end);
    let schedule = first_strip.iter().map(|timed| instruction(workload, timed));
    let rates = Rates::new(workload, end);
    let rates = rates.as_ref();
    let beside = lab
        .beside
        .as_ref()
        .map(|beside| beside.results(workload, end));
    object(vec![
        ("cycles", end.cycles().into()),
        ("instructions", counts.instructions.into()),
        ("flops", counts.flops.into()),
        ("words", counts.words.into()),
        ("mflops", workload.mflops_of(end).into()),
        ("load_stalls", counts.load_stalls.into()),
        ("taken_branches", counts.taken_branches.into()),
        ("strips", end.strip.number.into()),
        ("convoys", end.timer.convoys.into()),
        ("t_start", end.timer.startup.into()),
        (
            "formula",
            working::formula(workload, end, workload.rules).into(),
        ),
        ("schedule", schedule.collect()),
        ("r_infinity", rates.map(|rates| rates.peak).into()),
        ("n_half", rates.and_then(|rates| rates.half).into()),
        ("n_v", rates.and_then(|rates| rates.break_even).into()),
        ("arrays", arrays(workload, end)),
        ("vectors", vectors(workload, end)),
        ("registers", registers(workload, end)),
        ("beside", beside.into()),
    ])
}

fn instruction(workload: &Workload, timed: &Timed) -> Value {
    object(vec![
        ("line", workload.line(timed.demand.pc).into()),
        ("start", timed.start.into()),
        ("first", timed.first.into()),
        ("end", timed.end.into()),
        ("convoy", timed.convoy.into()),
    ])
}

fn arrays(workload: &Workload, end: &VectorMachine) -> Value {
    let mut arrays = Vec::new();
    for array in &workload.listing.arrays {
        arrays.push((array.name.as_str(), workload.array(array, end).into()));
    }
    object(arrays)
}

fn vectors(workload: &Workload, end: &VectorMachine) -> Value {
    let mut vectors = Vec::new();
    for &register in workload.listing.vectors.keys() {
        let elements = end.vectors[usize::from(register)].as_slice();
        vectors.push((workload.vector_name(register), elements.into()));
    }
    object(vectors)
}

/// The scalar registers that the program names.
fn registers(workload: &Workload, end: &VectorMachine) -> Value {
    let mut registers = Vec::new();
    for (&register, name) in &workload.listing.integers {
        let word = end.registers[usize::from(register)] as i32;
        registers.push((name.as_str(), f64::from(word).into()));
    }
    for (&register, NamedFloat { name, precision }) in &workload.listing.floats {
        registers.push((name.as_str(), end.read_float(register, *precision).into()));
    }
    object(registers)
}
