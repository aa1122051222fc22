//! Memory banks, sorting and systolic arrays.

use super::{Dice, Draft, Form, Generator, Why};
use crate::dice::joined;

pub const GENERATORS: &[Generator] = &[
    ("bank-stride", "banks", |dice| {
        let draft = Draft::new()
            .set("banks", dice.pick(&[8, 16]))
            .set("busy", dice.roll(4..=8));
        let draft = draft
            .set("latency", dice.roll(8..=14))
            .set("n", dice.pick(&[16, 32, 64]));
        draft
            .set("stride", dice.pick(&[1, 2, 3, 4, 6, 8, 12, 16]))
            .ask("cycles", Form::Whole, Why::End)
    }),
    ("bank-matrix", "banks", |dice| {
        let draft = Draft::new()
            .set("mode", "matrix")
            .set("mapping", "straight")
            .set("line", "column");
        let (size, banks) = (dice.roll(4..=12), dice.pick(&[4, 6, 8, 12, 16]));
        let column = Draft::new()
            .set("banks", banks)
            .set("n", size)
            .set("stride", size);
        let draft = draft.worked_as(column.set("ports", size).set("busy", 1).set("latency", 0));
        draft
            .set("size", size)
            .set("banks", banks)
            .ask("cycles", Form::Whole, Why::End)
    }),
    ("merge-routing", "sort", |dice| {
        let half = 1 << dice.roll(1..=5);
        let (evens, odds) = ((0..half).map(|at| 2 * at), (0..half).map(|at| 2 * at + 1));
        let values = joined(&odds.chain(evens).collect::<Vec<u32>>(), " ");
        let draft = Draft::new()
            .set("algorithm", "batcher")
            .set("task", "merge")
            .set("values", values);
        draft
            .say("half", half)
            .say("n", 2 * half)
            .ask("routing_steps", Form::Whole, Why::End)
    }),
    ("bitonic-compares", "sort", |dice| {
        let draft = Draft::new()
            .set("algorithm", "bitonic")
            .set("n", 1 << dice.roll(3..=8));
        draft.ask("compare_steps", Form::Whole, Why::End)
    }),
    ("odd-even-rounds", "sort", |dice| {
        let values = joined(&unsorted(dice), ", ");
        let draft = Draft::new()
            .set("algorithm", "odd-even")
            .set("values", values);
        draft.ask("last_exchange", Form::Whole, Why::StepGiven)
    }),
    ("systolic-steps", "systolic", |dice| {
        let draft = Draft::new()
            .set("design", "output-stationary")
            .set("data", "random");
        let draft = ["m", "k", "n"]
            .into_iter()
            .fold(draft, |draft, key| draft.set(key, dice.roll(2..=6)));
        draft.ask("steps", Form::Whole, Why::StepGiven)
    }),
];

/// 1 to 6, 7 or 8, shuffled so that none stays in its place.
fn unsorted(dice: &mut Dice) -> Vec<u32> {
    let mut values: Vec<u32> = (1..=dice.roll(6..=8)).collect();
    for last in (1..values.len()).rev() {
        values.swap(last, dice.roll(0..=last as u32 - 1) as usize);
    }
    values
}
