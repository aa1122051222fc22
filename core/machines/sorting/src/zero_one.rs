//! Checks the plans by the zero-one principle (Knuth, The Art of Computer Programming, 5.3.4).
//!
//! A fixed sequence of comparisons that sorts every list of zeros and ones sorts every list, since
//! replacing each value by whether it passes a threshold changes no comparison's effect. So 2ⁿ runs
//! settle a sort on n PEs, in place of n!. A merge needs far fewer: a sorted half is fixed by its
//! number of zeros.

use super::{Algorithm, Key, Plan, Shape, Sorter};
use lockstep_parts::Machine;
use std::rc::Rc;

fn assert_sorts(plan: &Rc<Plan>, keys: Vec<Key>) {
    let mut machine = Sorter::new(plan.clone(), keys.clone());
    machine.run(u64::MAX, u64::MAX);
    let zeros = keys.iter().filter(|&&key| key == 0).count();
    let mut snake = plan.shape.snake(0, plan.shape.columns).enumerate();
    assert!(
        snake.all(|(place, pe)| machine.own[pe] == Key::from(place >= zeros)),
        "{keys:?}"
    );
}

fn meshes(sides: &[(usize, usize)]) -> impl Iterator<Item = (Algorithm, Shape)> {
    sides
        .iter()
        .map(|&(rows, columns)| (Algorithm::Mesh, Shape { rows, columns }))
}

#[test]
fn every_sort_passes_on_up_to_16_pes() {
    let lines = [
        (Algorithm::OddEven, 13),
        (Algorithm::OddEven, 16),
        (Algorithm::Batcher, 16),
        (Algorithm::Bitonic, 16),
    ];
    let lines = lines.map(|(algorithm, pes)| (algorithm, Shape::line(pes)));
    for (algorithm, shape) in meshes(&[(4, 4), (2, 8), (6, 2)]).chain(lines) {
        let plan = Rc::new(Plan::new(algorithm, shape, false));
        for bits in 0..1u32 << shape.pes() {
            let keys = (0..shape.pes()).map(|pe| (bits >> pe & 1) as Key);
            assert_sorts(&plan, keys.collect());
        }
    }
}

/// Two sorted halves, with this many zeros in each.
fn sorted_halves(shape: Shape, left_zeros: usize, right_zeros: usize) -> Vec<Key> {
    let width = shape.columns / 2;
    let left = shape.snake(0, width).take(left_zeros);
    let right = shape.snake(width, width).take(right_zeros);
    let mut keys = vec![1; shape.pes()];
    for pe in left.chain(right) {
        keys[pe] = 0;
    }
    keys
}

#[test]
fn every_merge_passes_on_up_to_256_pes() {
    let lines = [4, 32, 64, 128].map(|pes| (Algorithm::Batcher, Shape::line(pes)));
    let sides = [(2, 2), (16, 2), (6, 4), (2, 16), (8, 8), (10, 8), (16, 16)];
    for (algorithm, shape) in meshes(&sides).chain(lines) {
        let plan = Rc::new(Plan::new(algorithm, shape, true));
        let half = shape.pes() / 2;
        for left_zeros in 0..=half {
            for right_zeros in 0..=half {
                assert_sorts(&plan, sorted_halves(shape, left_zeros, right_zeros));
            }
        }
    }
}
