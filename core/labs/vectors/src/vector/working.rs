//! The derivation of the cycle count.

use super::job::Job;
use lockstep_protocol::{Msg, Named, msg};
use lockstep_vector::VectorMachine;
use lockstep_vector::timing::{Convention, Rules, Timed, Timer};

/// An exercise's first strip, timed again. The machine itself remembers only its last few instructions.
pub fn first_strip(job: &Job, end: &VectorMachine) -> Vec<Timed> {
    let mut timer = Timer::new(job.rules);
    timer.begin_strip();
    end.demands
        .iter()
        .map(|&demand| timer.issue(demand, 0, 0))
        .collect()
}

/// The count as aN + b, if it has that form for lengths around this one.
pub fn formula(job: &Job, end: &VectorMachine, rules: Rules) -> Option<String> {
    let n = job.program.elements;
    let [here, next, after] = [0, 1, 2].map(|more| {
        Rules {
            longest: u32::MAX,
            ..rules
        }
        .cycles(&end.demands, n + more) as i64
    });
    let (slope, constant) = (next - here, here - (next - here) * i64::from(n));
    let times = if slope == 1 {
        String::new()
    } else {
        slope.to_string()
    };
    let linear = n <= rules.longest
        && after - next == slope
        && slope > 0
        && end.demands.len() as u64 == end.counts.vector_instructions;
    linear.then(|| {
        format!(
            "{times}N {} {}",
            if constant < 0 { '−' } else { '+' },
            constant.abs()
        )
    })
}

pub fn lines(job: &Job, end: &VectorMachine) -> Vec<Msg> {
    let (rules, counts, cycles, n) = (job.rules, end.counts, end.cycles(), job.program.elements);
    let mut lines: Vec<Msg> = (counts.vector_instructions > 0)
        .then(|| Msg::within("vector.rule", rules.convention.name()))
        .into_iter()
        .collect();
    if !job.program.exercise {
        let (loads, branches) = (
            counts.load_stalls * u64::from(rules.load_stall),
            counts.taken_branches * u64::from(rules.branch_stall),
        );
        let message = match cycles.checked_sub(counts.instructions + loads + branches + 4) {
            Some(0) => msg!("vector.work.scalar"),
            _ => msg!("vector.work.mixed", vector = counts.vector_instructions),
        };
        lines.push(
            message
                .with("instructions", counts.instructions)
                .with("loads", loads)
                .with("branches", branches)
                .with("cycles", cycles),
        );
        return lines;
    }
    let counted = |how: Msg, rules: Rules| {
        let cycles = rules.cycles(&end.demands, n);
        formula(job, end, rules)
            .map_or(msg!("vector.work.count"), |formula| {
                msg!("vector.work.formula", formula)
            })
            .with("how", how)
            .with("n", n)
            .with("cycles", cycles)
    };
    if rules.convention == Convention::Chimes {
        let (strips, chimes) = (
            end.strip.number,
            end.timer.convoys / u64::from(end.strip.number),
        );
        let paid = if rules.overhead_once { 1 } else { strips };
        let fixed = u64::from(paid) * (u64::from(rules.loop_overhead) + end.timer.startup);
        let overheads = msg!(
            "vector.work.chimes",
            strips,
            paid,
            chimes,
            startup = end.timer.startup,
            overhead = rules.loop_overhead
        );
        lines.push(
            overheads
                .with("streaming", cycles.saturating_sub(fixed))
                .with("cycles", cycles),
        );
    }
    if end.repeats_demands() {
        if rules.convention == Convention::Beats {
            lines.push(counted(
                msg!("vector.how.serial"),
                Rules {
                    overlap: false,
                    chaining: false,
                    ..rules
                },
            ));
        }
        lines.push(counted(
            msg!("vector.how.unchained"),
            Rules {
                overlap: true,
                chaining: false,
                ..rules
            },
        ));
        lines.push(counted(
            msg!("vector.how.chained"),
            Rules {
                overlap: true,
                chaining: true,
                ..rules
            },
        ));
    }
    lines
}
