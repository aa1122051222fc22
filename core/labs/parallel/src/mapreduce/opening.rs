//! The lab opens at what went wrong in the program or in the cluster, or else on the largest shuffle.

use lockstep_lab::opening::{Interest, Mark, Opening};
use lockstep_mapreduce::{Event, MapReduceMachine, Stage};

pub const MARKS: &[Mark] = &[
    // `map` splits a text that has no spaces.
    Mark::line("chinese", 1),
    // `reduce` lists the lines of a word.
    Mark::line("inverted-index", 7),
    // `combine` takes a mean too early.
    Mark::line("wrong-combiner", 16),
    // The tasks that run again are drawn against time.
    Mark::tab("dead-node", "nodes"),
    Mark::tab("slow-node", "nodes"),
];

const SHUFFLES: u8 = 1;
const BACKUP_WINS: u8 = 2;
const NODE_DIES: u8 = 3;

pub fn opening(end: &MapReduceMachine) -> Opening {
    match end.fatal.iter().chain(&end.minor).next() {
        Some(fault) => Opening::at(fault.step),
        None => Opening::EARLY,
    }
}

pub fn interest(now: &MapReduceMachine) -> Interest {
    match now.event {
        Event::Died { .. } => Interest::of_kind(NODE_DIES),
        Event::Ended {
            attempt,
            beaten: Some(_),
            ..
        } if now.attempts[attempt].is_backup => Interest::of_kind(BACKUP_WINS),
        Event::Ended {
            attempt,
            stage: Stage::Shuffle,
            ..
        } => {
            let task = now.task(now.attempts[attempt].task);
            Interest {
                kind: SHUFFLES,
                degree: task.products.fetched.bytes,
            }
        }
        _ => Interest::NONE,
    }
}
