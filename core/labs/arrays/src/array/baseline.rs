//! The time that one PE would take, against which the speedup is measured.

use super::ArrayLab;
use lockstep_array::ArrayMachine;

pub struct Baseline {
    pub cycles: u64,
    pub basis: Basis,
}

/// Where the time on one PE comes from, from the best source to the worst.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    /// The same program ran on one PE, and gave the same output.
    Measured,
    /// It is the work that the results depend on.
    Traced,
    /// It is all the work of all the PEs, some of which may be redundant.
    UpperBound,
}

impl Baseline {
    pub(super) fn new(lab: &ArrayLab, end: &ArrayMachine, output: &[f64]) -> Self {
        let (cycles, basis) = if let Some(machine) = run_on_one_pe(lab, end, output) {
            (machine.clock.cycles(), Basis::Measured)
        } else if let Some(work) = lab.serial_work(end) {
            (work.cycles, Basis::Traced)
        } else {
            (end.clock.useful, Basis::UpperBound)
        };
        Self { cycles, basis }
    }
}

/// A finished run on one PE that gave this output, if there is one.
fn run_on_one_pe<'a>(
    lab: &'a ArrayLab,
    end: &'a ArrayMachine,
    output: &[f64],
) -> Option<&'a ArrayMachine> {
    if lab.workload.hardware.pes() == 1 {
        return Some(end);
    }
    let serial = lab.serial.as_ref()?;
    let serial_output = serial.workload.output(&serial.machine);
    if serial.machine.fault.is_some()
        || !agree(output, &serial_output, lab.workload.hardware.word_bits)
    {
        return None;
    }
    Some(&serial.machine)
}

/// One PE adds in another order, so its sums may round differently.
fn agree(ours: &[f64], theirs: &[f64], word_bits: u32) -> bool {
    let largest = ours.iter().map(|value| value.abs()).fold(1.0, f64::max);
    let precision = if word_bits == 64 { 1e-9 } else { 1e-3 };
    let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= largest * precision;
    ours.len() == theirs.len() && ours.iter().zip(theirs).all(is_close)
}
