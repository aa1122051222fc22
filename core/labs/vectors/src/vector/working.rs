//! The derivation of the cycle count.

use super::workload::Workload;
use lockstep_protocol::{Msg, Named, msg};
use lockstep_vector::timing::{Convention, Rules, Timed, Timer};
use lockstep_vector::{DRAIN_CYCLES, VectorMachine};

/// An exercise's first strip, timed again. The machine itself remembers only its last few
/// instructions.
pub fn first_strip(workload: &Workload, end: &VectorMachine) -> Vec<Timed> {
    let mut timer = Timer::new(workload.rules);
    timer.begin_strip();
    end.demands
        .iter()
        .map(|&demand| timer.issue(demand, 0, 0))
        .collect()
}

/// The count as aN + b, if it has that form for lengths around this one.
pub fn formula(workload: &Workload, end: &VectorMachine, rules: Rules) -> Option<String> {
    let n = workload.program.elements;
    let is_one_strip =
        n <= rules.longest && end.demands.len() as u64 == end.counts.vector_instructions;
    if !is_one_strip {
        return None;
    }
    let unbounded = Rules {
        longest: u32::MAX,
        ..rules
    };
    let cycles = |length| unbounded.cycles(&end.demands, length) as i64;
    let [here, next, after] = [n, n + 1, n + 2].map(cycles);
    let slope = next - here;
    if slope <= 0 || after - next != slope {
        return None;
    }
    let constant = here - slope * i64::from(n);
    let sign = if constant < 0 { '−' } else { '+' };
    let term = match slope {
        1 => "N".to_owned(),
        _ => format!("{slope}N"),
    };
    Some(format!("{term} {sign} {}", constant.abs()))
}

pub fn lines(workload: &Workload, end: &VectorMachine) -> Vec<Msg> {
    let convention = workload.rules.convention;
    let mut lines = Vec::new();
    if end.counts.vector_instructions > 0 {
        lines.push(Msg::within("vector.rule", convention.name()));
    }
    if !workload.program.exercise {
        lines.push(whole_program(workload.rules, end));
        return lines;
    }
    if convention == Convention::Chimes {
        lines.push(chimes(workload.rules, end));
    }
    if end.repeats_demands() {
        lines.extend(alternatives(workload, end));
    }
    lines
}

/// The cycles as instructions plus stalls, and whatever more the vector units took.
fn whole_program(rules: Rules, end: &VectorMachine) -> Msg {
    let counts = end.counts;
    let loads = counts.load_stalls * u64::from(rules.load_stall);
    let branches = counts.taken_branches * u64::from(rules.branch_stall);
    let scalar_cycles = counts.instructions + loads + branches + DRAIN_CYCLES;
    let message = if end.cycles() == scalar_cycles {
        msg!("vector.work.scalar")
    } else {
        msg!("vector.work.mixed", vector = counts.vector_instructions)
    };
    message
        .with("instructions", counts.instructions)
        .with("loads", loads)
        .with("branches", branches)
        .with("cycles", end.cycles())
}

/// The cycles as each strip's overheads plus the time in which elements stream.
fn chimes(rules: Rules, end: &VectorMachine) -> Msg {
    let strips = end.strip.number;
    let paid = if rules.overhead_once { 1 } else { strips };
    let fixed = u64::from(paid) * (u64::from(rules.loop_overhead) + end.timer.startup);
    msg!(
        "vector.work.chimes",
        strips,
        paid,
        chimes = end.timer.convoys / u64::from(strips),
        startup = end.timer.startup,
        overhead = rules.loop_overhead,
        streaming = end.cycles().saturating_sub(fixed),
        cycles = end.cycles()
    )
}

/// The exercise timed in each of the ways that exams ask for: in sequence, overlapped, and chained.
fn alternatives(workload: &Workload, end: &VectorMachine) -> Vec<Msg> {
    let n = workload.program.elements;
    let timed = |how: Msg, rules: Rules| {
        let message = match formula(workload, end, rules) {
            Some(formula) => msg!("vector.work.formula", formula),
            None => msg!("vector.work.count"),
        };
        let cycles = rules.cycles(&end.demands, n);
        message.with("how", how).with("n", n).with("cycles", cycles)
    };
    let chained = Rules {
        overlap: true,
        chaining: true,
        ..workload.rules
    };
    let unchained = Rules {
        chaining: false,
        ..chained
    };
    let serial = Rules {
        overlap: false,
        ..unchained
    };
    let mut lines = Vec::new();
    if workload.rules.convention == Convention::Beats {
        lines.push(timed(msg!("vector.how.serial"), serial));
    }
    lines.push(timed(msg!("vector.how.unchained"), unchained));
    lines.push(timed(msg!("vector.how.chained"), chained));
    lines
}
