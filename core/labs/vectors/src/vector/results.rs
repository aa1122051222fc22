//! The figures of a finished run, for the API.

use super::job::Job;
use super::rates::Rates;
use super::{VectorLab, working};
use lockstep_lab::object;
use lockstep_vector::VectorMachine;
use lockstep_vector::assembler::NamedFloat;
use lockstep_vector::timing::Timed;
use serde_json::Value;

pub fn of(lab: &VectorLab, end: &VectorMachine) -> Value {
    let job = &lab.job;
    let counts = end.counts;
    let first_strip = working::first_strip(job, end);
    let schedule = first_strip.iter().map(|timed| instruction(job, timed));
    let rates = Rates::new(job, end);
    let rates = rates.as_ref();
    let beside = lab.beside.as_ref().map(|beside| beside.results(job, end));
    object(vec![
        ("cycles", end.cycles().into()),
        ("instructions", counts.instructions.into()),
        ("flops", counts.flops.into()),
        ("words", counts.words.into()),
        ("mflops", job.mflops_of(end).into()),
        ("load_stalls", counts.load_stalls.into()),
        ("taken_branches", counts.taken_branches.into()),
        ("strips", end.strip.number.into()),
        ("convoys", end.timer.convoys.into()),
        ("t_start", end.timer.startup.into()),
        ("formula", working::formula(job, end, job.rules).into()),
        ("schedule", schedule.collect()),
        ("r_infinity", rates.map(|rates| rates.peak).into()),
        ("n_half", rates.and_then(|rates| rates.half).into()),
        ("n_v", rates.and_then(|rates| rates.break_even).into()),
        ("arrays", arrays(job, end)),
        ("vectors", vectors(job, end)),
        ("registers", registers(job, end)),
        ("beside", beside.into()),
    ])
}

fn instruction(job: &Job, timed: &Timed) -> Value {
    object(vec![
        ("line", job.line(timed.demand.pc).into()),
        ("start", timed.start.into()),
        ("first", timed.first.into()),
        ("end", timed.end.into()),
        ("convoy", timed.convoy.into()),
    ])
}

fn arrays(job: &Job, end: &VectorMachine) -> Value {
    let mut arrays = Vec::new();
    for array in &job.listing.arrays {
        arrays.push((array.name.as_str(), job.array(array, end).into()));
    }
    object(arrays)
}

fn vectors(job: &Job, end: &VectorMachine) -> Value {
    let mut vectors = Vec::new();
    for &register in job.listing.vectors.keys() {
        let elements = end.vectors[usize::from(register)].as_slice();
        vectors.push((job.vector_name(register), elements.into()));
    }
    object(vectors)
}

/// The scalar registers that the program names.
fn registers(job: &Job, end: &VectorMachine) -> Value {
    let mut registers = Vec::new();
    for (&register, name) in &job.listing.integers {
        let word = end.registers[usize::from(register)] as i32;
        registers.push((name.as_str(), f64::from(word).into()));
    }
    for (&register, NamedFloat { name, precision }) in &job.listing.floats {
        registers.push((name.as_str(), end.read_float(register, *precision).into()));
    }
    object(registers)
}
