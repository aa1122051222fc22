//! Pipelines, vector machines and the laws of speedup.

use super::{Arg, Dice, Draft, Form, Generator, Why};
use crate::dice::joined;

/// The values of the vector lab's `chaining`.
const CHAINED: u32 = 1;
const UNCHAINED: u32 = 0;

pub const GENERATORS: &[Generator] = &[
    Generator::new("pipeline-time", "pipeline", |dice| {
        pipeline(dice).ask("cycles", Form::Whole, Why::StepGiven)
    }),
    Generator::new("pipeline-throughput", "pipeline", |dice| {
        pipeline(dice).ask("throughput", Form::Number, Why::End)
    }),
    Generator::new("pipeline-speedup", "pipeline", |dice| {
        pipeline(dice).ask("speedup", Form::Number, Why::End)
    }),
    Generator::new("pipeline-efficiency", "pipeline", |dice| {
        pipeline(dice).ask("efficiency", Form::Share, Why::End)
    }),
    Generator::new("collision-vector", "pipeline", collision_vector),
    Generator::new("chained-beats", "vector", |dice| beats(dice, CHAINED)),
    Generator::new("unchained-beats", "vector", |dice| beats(dice, UNCHAINED)),
    Generator::new("convoys", "vector", convoys),
    Generator::new("strip-mining", "vector", strip_mining),
    Generator::new("amdahl", "speedup", |dice| law(dice, "amdahl")),
    Generator::new("amdahl-fraction", "speedup", amdahl_fraction),
    Generator::new("gustafson", "speedup", |dice| law(dice, "gustafson")),
    Generator::new("sum-steps", "speedup", sum_steps),
];

/// A linear pipeline with one stage that is at least as slow as the others.
fn pipeline(dice: &mut Dice) -> Draft {
    let count = dice.roll(4..=5);
    let mut stages = dice.list(count, 1..=2);
    let slowest = dice.below(count);
    stages[slowest as usize] = dice.roll(2..=4);
    // A stage of 1 makes each step of the lab one cycle.
    stages[dice.other_than(slowest, count) as usize] = 1;
    Draft::new()
        .set("mode", "linear")
        .set("stages", joined(&stages, ", "))
        .say("count", count)
        .set("tasks", dice.roll(5..=20))
}

fn collision_vector(dice: &mut Dice) -> Draft {
    let last_cycle = dice.roll(5..=7);
    // The first stage begins and ends each task, and each cycle between goes to one of three
    // others.
    let mut stage_in_cycle = vec![0];
    stage_in_cycle.extend(dice.list(last_cycle - 1, 1..=3));
    stage_in_cycle.push(0);

    let mut rows: Vec<String> = Vec::new();
    for stage in 0..=3 {
        if stage_in_cycle.contains(&stage) {
            let mark = |&busy: &u32| if busy == stage { 'X' } else { '.' };
            rows.push(stage_in_cycle.iter().map(mark).collect());
        }
    }
    Draft::new()
        .set("mode", "reservation")
        .list("table", rows.join("\n"))
        .ask("collision_vector", Form::Bits, Why::End)
}

fn beats(dice: &mut Dice, chaining: u32) -> Draft {
    let program = ["V3 ← A", "V2 ← V0 + V1", "V4 ← V2 × V3"];
    // Both operands of the product must come out together for it to chain.
    let operand_latency = dice.roll(5..=8);
    Draft::new()
        .set("convention", "beats")
        .set("chaining", chaining)
        .list("program", program.join("\n"))
        .set("n", dice.roll(16..=64))
        .set("load", operand_latency)
        .set("fadd", operand_latency)
        .set("fmul", dice.roll(6..=9))
        .ask("cycles", Form::Whole, Why::End)
}

/// A machine with chaining, timed in chimes.
fn chimes() -> Draft {
    Draft::new()
        .set("convention", "chimes")
        .set("chaining", CHAINED)
}

/// A program in which each line uses the line before it, or loads another array.
fn convoys(dice: &mut Dice) -> Draft {
    let mut program = vec!["V0 ← A".to_owned()];
    let mut arrays = ["B", "C"].into_iter();
    let last = dice.roll(4..=6);
    for target in 1..=last {
        // All the dice are thrown for every line, even for one that turns out to be a load.
        let may_load = dice.below(3) == 0 && target < last;
        let operand = if target == 1 {
            "s".to_owned()
        } else {
            format!("V{}", dice.below(target - 1))
        };
        let operator = dice.pick(&["+", "×"]);
        if may_load && let Some(array) = arrays.next() {
            program.push(format!("V{target} ← {array}"));
        } else {
            let previous = target - 1;
            program.push(format!("V{target} ← V{previous} {operator} {operand}"));
        }
    }
    program.push(format!("D ← V{last}"));
    chimes()
        .set("n", 64)
        .list("program", program.join("\n"))
        .ask("convoys", Form::Whole, Why::End)
}

fn strip_mining(dice: &mut Dice) -> Draft {
    let daxpy = ["V1 ← X", "V2 ← s × V1", "V3 ← Y", "V4 ← V2 + V3", "Y ← V4"];
    let length = dice.roll(70..=500);
    let memory_latency = dice.roll(10..=14);
    chimes()
        .list("program", daxpy.join("\n"))
        .set("n", length)
        .set("mvl", 64)
        .set("load", memory_latency)
        .set("store", memory_latency)
        .set("loop_overhead", dice.roll(10..=20))
        .set("fadd", dice.roll(5..=7))
        .set("fmul", dice.roll(7..=9))
        .ask("cycles", Form::Whole, Why::End)
}

fn law(dice: &mut Dice, model: &str) -> Draft {
    let serial = Arg::Percent(f64::from(dice.roll(2..=30)) / 100.0);
    Draft::new()
        .set("model", model)
        .set("serial_fraction", serial)
        .set("processors", dice.pick(&[4, 8, 10, 16, 20, 32, 64, 100]))
        .ask("speedup", Form::Number, Why::End)
}

fn amdahl_fraction(dice: &mut Dice) -> Draft {
    let processors = dice.pick(&[16, 32, 50, 64, 100, 128]);
    Draft::new()
        .set("model", "amdahl")
        .set("solve", "serial_fraction")
        .set("processors", processors)
        .set("speedup", dice.roll(4..=processors * 3 / 4))
        .ask("serial_fraction", Form::Number, Why::End)
}

fn sum_steps(dice: &mut Dice) -> Draft {
    let processors = 1 << dice.roll(2..=6);
    Draft::new()
        .set("model", "sum")
        .set("n", processors * dice.roll(2..=16))
        .set("processors", processors)
        .ask("parallel_steps", Form::Whole, Why::StepGiven)
}
