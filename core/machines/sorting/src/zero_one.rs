//! The 0-1 principle: fixed comparisons that sort every list of zeros and ones sort every list.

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
            assert_sorts(
                &plan,
                (0..shape.pes()).map(|pe| (bits >> pe & 1) as Key).collect(),
            );
        }
    }
}

#[test]
fn every_merge_passes_on_up_to_256_pes() {
    let lines = [4, 32, 64, 128].map(|pes| (Algorithm::Batcher, Shape::line(pes)));
    for (algorithm, shape) in
        meshes(&[(2, 2), (16, 2), (6, 4), (2, 16), (8, 8), (10, 8), (16, 16)]).chain(lines)
    {
        let (plan, width, half) = (
            Rc::new(Plan::new(algorithm, shape, true)),
            shape.columns / 2,
            shape.pes() / 2,
        );
        for (left, right) in (0..=half).flat_map(|left| (0..=half).map(move |right| (left, right)))
        {
            let mut keys = vec![1; shape.pes()];
            shape
                .snake(0, width)
                .take(left)
                .chain(shape.snake(width, width).take(right))
                .for_each(|pe| keys[pe] = 0);
            assert_sorts(&plan, keys);
        }
    }
}
