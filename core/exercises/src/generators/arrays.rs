//! Memory banks, sorting and systolic arrays.

use super::{Dice, Draft, Form, Generator, Why};
use crate::dice::joined;

pub const GENERATORS: &[Generator] = &[
    Generator::new("bank-stride", "banks", bank_stride),
    Generator::new("bank-matrix", "banks", bank_matrix),
    Generator::new("merge-routing", "sort", merge_routing),
    Generator::new("bitonic-compares", "sort", bitonic_compares),
    Generator::new("odd-even-rounds", "sort", odd_even_rounds),
    Generator::new("systolic-steps", "systolic", systolic_steps),
];

fn bank_stride(dice: &mut Dice) -> Draft {
    Draft::new()
        .set("banks", dice.pick(&[8, 16]))
        .set("busy", dice.roll(4..=8))
        .set("latency", dice.roll(8..=14))
        .set("n", dice.pick(&[16, 32, 64]))
        .set("stride", dice.pick(&[1, 2, 3, 4, 6, 8, 12, 16]))
        .ask("cycles", Form::Whole, Why::End)
}

fn bank_matrix(dice: &mut Dice) -> Draft {
    let size = dice.roll(4..=12);
    let banks = dice.pick(&[4, 6, 8, 12, 16]);
    // A column is a vector whose stride is the size of the matrix, and the lab has a working for
    // that.
    let column_as_vector = Draft::new()
        .set("banks", banks)
        .set("n", size)
        .set("stride", size)
        .set("ports", size)
        .set("busy", 1)
        .set("latency", 0);
    Draft::new()
        .set("mode", "matrix")
        .set("mapping", "straight")
        .set("line", "column")
        .set("size", size)
        .set("banks", banks)
        .ask("cycles", Form::Whole, Why::End)
        .worked_as(column_as_vector)
}

fn merge_routing(dice: &mut Dice) -> Draft {
    let half = 1 << dice.roll(1..=5);
    let odds = (0..half).map(|index| 2 * index + 1);
    let evens = (0..half).map(|index| 2 * index);
    let values: Vec<u32> = odds.chain(evens).collect();
    Draft::new()
        .set("algorithm", "batcher")
        .set("task", "merge")
        .set("values", joined(&values, " "))
        .say("half", half)
        .say("n", 2 * half)
        .ask("routing_steps", Form::Whole, Why::End)
}

fn bitonic_compares(dice: &mut Dice) -> Draft {
    Draft::new()
        .set("algorithm", "bitonic")
        .set("n", 1 << dice.roll(3..=8))
        .ask("compare_steps", Form::Whole, Why::End)
}

fn odd_even_rounds(dice: &mut Dice) -> Draft {
    Draft::new()
        .set("algorithm", "odd-even")
        .set("values", joined(&unsorted(dice), ", "))
        .ask("last_exchange", Form::Whole, Why::StepGiven)
}

fn systolic_steps(dice: &mut Dice) -> Draft {
    Draft::new()
        .set("design", "output-stationary")
        .set("data", "random")
        .set("m", dice.roll(2..=6))
        .set("k", dice.roll(2..=6))
        .set("n", dice.roll(2..=6))
        .ask("steps", Form::Whole, Why::StepGiven)
}

/// The numbers from 1 to 6, 7 or 8, shuffled so that none stays in its place. This is Sattolo's
/// algorithm.
fn unsorted(dice: &mut Dice) -> Vec<u32> {
    let mut values: Vec<u32> = (1..=dice.roll(6..=8)).collect();
    for last in (1..values.len()).rev() {
        values.swap(last, dice.index(last));
    }
    values
}
