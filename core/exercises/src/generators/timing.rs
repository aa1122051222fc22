//! Pipelines, vector machines and the laws of speedup.

use super::{Arg, Dice, Draft, Form, Generator, Why};
use crate::dice::joined;

pub const GENERATORS: &[Generator] = &[
    ("pipeline-time", "pipeline", |dice| {
        pipeline(dice).ask("cycles", Form::Whole, Why::StepGiven)
    }),
    ("pipeline-throughput", "pipeline", |dice| {
        pipeline(dice).ask("throughput", Form::Number, Why::End)
    }),
    ("pipeline-speedup", "pipeline", |dice| {
        pipeline(dice).ask("speedup", Form::Number, Why::End)
    }),
    ("pipeline-efficiency", "pipeline", |dice| {
        pipeline(dice).ask("efficiency", Form::Share, Why::End)
    }),
    ("collision-vector", "pipeline", collision_vector),
    ("chained-beats", "vector", |dice| beats(dice, 1)),
    ("unchained-beats", "vector", |dice| beats(dice, 0)),
    ("convoys", "vector", convoys),
    ("strip-mining", "vector", |dice| {
        let daxpy = ["V1 ← X", "V2 ← s × V1", "V3 ← Y", "V4 ← V2 + V3", "Y ← V4"].map(String::from);
        let draft = chimes(1)
            .list("program", &daxpy)
            .set("n", dice.roll(70..=500))
            .set("mvl", 64);
        let memory = dice.roll(10..=14);
        let draft = draft
            .set("load", memory)
            .set("store", memory)
            .set("loop_overhead", dice.roll(10..=20));
        arithmetic(dice, draft).ask("cycles", Form::Whole, Why::End)
    }),
    ("amdahl", "speedup", |dice| law(dice, "amdahl")),
    ("amdahl-fraction", "speedup", |dice| {
        let processors = dice.pick(&[16, 32, 50, 64, 100, 128]);
        let draft = Draft::new()
            .set("model", "amdahl")
            .set("solve", "serial_fraction");
        let draft = draft
            .set("processors", processors)
            .set("speedup", dice.roll(4..=processors * 3 / 4));
        draft.ask("serial_fraction", Form::Number, Why::End)
    }),
    ("gustafson", "speedup", |dice| law(dice, "gustafson")),
    ("sum-steps", "speedup", |dice| {
        let processors = 1 << dice.roll(2..=6);
        let draft = Draft::new()
            .set("model", "sum")
            .set("n", processors * dice.roll(2..=16));
        draft
            .set("processors", processors)
            .ask("parallel_steps", Form::Whole, Why::StepGiven)
    }),
];

fn pipeline(dice: &mut Dice) -> Draft {
    let count = dice.roll(4..=5);
    let mut stages = dice.list(count, 1..=2);
    let slowest = dice.roll(0..=count - 1);
    stages[slowest as usize] = dice.roll(2..=4);
    // A stage of 1 makes each step of the lab one cycle.
    stages[dice.other_than(slowest, count) as usize] = 1;
    let draft = Draft::new()
        .set("mode", "linear")
        .set("stages", joined(&stages, ", "));
    draft.say("count", count).set("tasks", dice.roll(5..=20))
}

fn collision_vector(dice: &mut Dice) -> Draft {
    let last = dice.roll(5..=7);
    // The first stage begins and ends each task, and each cycle between goes to one of three others.
    let users: Vec<u32> = (0..=last)
        .map(|cycle| {
            if cycle % last == 0 {
                0
            } else {
                dice.roll(1..=3)
            }
        })
        .collect();
    let row = |stage| {
        users
            .iter()
            .map(|&user| if user == stage { 'X' } else { '.' })
            .collect::<String>()
    };
    let rows: Vec<String> = (0..=3).map(row).filter(|row| row.contains('X')).collect();
    Draft::new()
        .set("mode", "reservation")
        .list("table", &rows)
        .ask("collision_vector", Form::Bits, Why::End)
}

fn arithmetic(dice: &mut Dice, draft: Draft) -> Draft {
    draft
        .set("fadd", dice.roll(5..=7))
        .set("fmul", dice.roll(7..=9))
}

fn beats(dice: &mut Dice, chaining: u32) -> Draft {
    let program = ["V3 ← A", "V2 ← V0 + V1", "V4 ← V2 × V3"].map(String::from);
    let draft = Draft::new()
        .set("convention", "beats")
        .set("chaining", chaining)
        .list("program", &program);
    // Both operands of the product must come out together for it to chain.
    let first = dice.roll(5..=8);
    let draft = draft
        .set("n", dice.roll(16..=64))
        .set("load", first)
        .set("fadd", first);
    draft
        .set("fmul", dice.roll(6..=9))
        .ask("cycles", Form::Whole, Why::End)
}

fn chimes(chaining: u32) -> Draft {
    Draft::new()
        .set("convention", "chimes")
        .set("chaining", chaining)
}

fn convoys(dice: &mut Dice) -> Draft {
    let mut program = vec!["V0 ← A".to_owned()];
    let mut arrays = ["B", "C"].into_iter();
    let last = dice.roll(4..=6);
    for target in 1..=last {
        let load = (dice.roll(0..=2) == 0 && target < last)
            .then(|| arrays.next())
            .flatten();
        let other = if target == 1 {
            "s".to_owned()
        } else {
            format!("V{}", dice.roll(0..=target - 2))
        };
        let operation = format!("V{} {} {other}", target - 1, dice.pick(&["+", "×"]));
        program.push(format!("V{target} ← {}", load.unwrap_or(&operation)));
    }
    program.push(format!("D ← V{last}"));
    chimes(1)
        .set("n", 64)
        .list("program", &program)
        .ask("convoys", Form::Whole, Why::End)
}

fn law(dice: &mut Dice, model: &str) -> Draft {
    let serial = Arg::Percent(f64::from(dice.roll(2..=30)) / 100.0);
    let draft = Draft::new()
        .set("model", model)
        .set("serial_fraction", serial);
    draft
        .set("processors", dice.pick(&[4, 8, 10, 16, 20, 32, 64, 100]))
        .ask("speedup", Form::Number, Why::End)
}
