//! Values that the user typed and the program's results do not depend on.

use super::ArrayLab;
use super::data::LIST_KEYS;
use lockstep_array::ArrayMachine;
use lockstep_protocol::{Diagnostic, Msg, msg};

const MOST_CHECKED: usize = 1 << 12;

pub fn warnings(lab: &ArrayLab, end: &ArrayMachine) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (list, key) in LIST_KEYS.into_iter().enumerate() {
        if lab.typed[list]
            && let Some(problem) = problem(lab, end, list)
        {
            let problem = problem.with("field", Msg::within("array.field", key));
            warnings.push(Diagnostic::warning("unused-values", problem).on(key));
        }
    }
    warnings
}

fn problem(lab: &ArrayLab, end: &ArrayMachine, list: usize) -> Option<Msg> {
    if list >= lab.workload.listing.inputs.len() {
        return Some(msg!("array.unused.list"));
    }
    // A program that runs on any size of machine loops over all its values, and tracing many takes
    // time.
    if lab.serial.is_some() && lab.workload.counts[list] > MOST_CHECKED {
        return None;
    }
    let unused = &lab.serial_work(end)?.unused[list];
    let nth = unused.first()? + 1;
    Some(msg!(
        "array.unused.values",
        count = unused.len(),
        all = lab.workload.counts[list],
        nth
    ))
}
