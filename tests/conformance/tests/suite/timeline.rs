use lockstep_conformance::cases;
use lockstep_lab::search::Search;
use lockstep_lab::timeline::Timeline;
use lockstep_parts::Machine;
use proptest::prelude::*;
use std::cell::Cell;
use std::rc::Rc;

const SIZE: usize = 1000;

/// Counts its steps, and shares a meter that counts all the steps and copies ever made.
#[derive(Clone)]
struct Metered {
    step: u64,
    last: u64,
    meter: Rc<Cell<u64>>,
}

impl Machine for Metered {
    fn halted(&self) -> bool {
        self.step == self.last
    }

    fn step(&mut self) -> u64 {
        self.step += 1;
        self.meter.set(self.meter.get() + 1);
        1
    }

    fn progress(&self) -> f32 {
        0.0
    }

    fn bytes(&self) -> usize {
        SIZE
    }
}

fn finished(last: u64, copies: usize, fuel: u64) -> (Timeline<Metered>, Rc<Cell<u64>>) {
    let meter = Rc::new(Cell::new(0));
    let mut timeline = Timeline::new(
        Metered {
            step: 0,
            last,
            meter: meter.clone(),
        },
        copies * SIZE,
    );
    while !timeline.extend(u64::MAX, fuel) {}
    (timeline, meter)
}

#[test]
fn stepping_back_through_a_long_run_replays_little() {
    let (mut timeline, meter) = finished(1_000_000, 64, u64::MAX);
    meter.set(0);
    timeline.seek(777_777, u64::MAX);
    assert!(meter.replace(0) <= 1_000_000 / 24);
    for step in (776_777..777_777).rev() {
        assert!(timeline.seek(step, u64::MAX));
    }
    assert!(
        meter.get() / 1000 < 20,
        "{} steps replayed for each step back",
        meter.get() / 1000
    );
}

/// Returns how many slices it took to reach `value`, by a measure that goes up every `period`
/// steps.
fn search(timeline: &mut Timeline<Metered>, period: u64, value: u64, fuel: u64) -> usize {
    let mut search = Search::new(0, value);
    std::iter::from_fn(|| search.advance(timeline, fuel, &|now, _| now.step / period)).count()
}

#[test]
fn a_search_makes_few_probes_and_replays_little_for_a_near_goal() {
    let (mut timeline, meter) = finished(1_000_000, 64, u64::MAX);
    assert!(search(&mut timeline, 7, 111_111, u64::MAX) <= 32);
    assert_eq!(timeline.step(), 777_777);
    meter.set(0);
    search(&mut timeline, 7, 111_112, u64::MAX);
    assert_eq!(timeline.step(), 777_784);
    assert!(meter.get() < 30, "{} steps replayed", meter.get());
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_search_finds_the_first_step_or_else_the_last(last in 0..3000u64, copies in 1..80usize, fuel in 1..500u64, period in 1..60u64, values in prop::collection::vec(0..120u64, 1..10)) {
        let (mut timeline, _) = finished(last, copies, fuel);
        for value in values {
            search(&mut timeline, period, value, fuel);
            prop_assert_eq!(timeline.step(), (value * period).min(last));
        }
    }

    #[test]
    fn a_halved_budget_is_kept_from_then_on(last in 0..3000u64, copies in 1..80usize, targets in prop::collection::vec(0..3100u64, 2..10)) {
        let (mut timeline, meter) = finished(last, 2 * copies, u64::MAX);
        timeline.seek(targets[0], u64::MAX);
        timeline.limit_history(copies * SIZE);
        for target in targets {
            prop_assert!(Rc::strong_count(&meter) <= copies + 4);
            timeline.seek(target, u64::MAX);
            prop_assert_eq!(timeline.now().step, target.min(last));
        }
    }

    #[test]
    fn every_seek_arrives_within_the_budget(last in 0..3000u64, copies in 1..80usize, fuel in 1..500u64, targets in prop::collection::vec(0..3100u64, 1..20)) {
        let (mut timeline, meter) = finished(last, copies, fuel);
        for target in targets {
            while !timeline.seek(target, fuel) {}
            prop_assert_eq!((timeline.step(), timeline.now().step), (target.min(last), target.min(last)));
            // Beyond the budget: this test's handle, step 0, the cursor and the end.
            prop_assert!(Rc::strong_count(&meter) <= copies + 4);
        }
    }
}
