//! How far a task has got, as the pictures show it. A task may have many attempts, and one of them
//! stands for it.

use lockstep_mapreduce::{Attempt, Event, Fate, MapReduceMachine, Stage, TaskId};
use lockstep_protocol::mapreduce::State;
use std::cmp::Ordering;

/// How good a claim an attempt has to stand for its task, from the least to the greatest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Stopped,
    Lost,
    Live { stages_done: usize },
}

/// The attempt that did the task, or else the furthest that is running, or else the last.
pub fn shown_attempt(machine: &MapReduceMachine, task: TaskId) -> Option<&Attempt> {
    // The step of a death shows what is lost, and not yet what makes up for it.
    let known = match machine.event {
        Event::Died { .. } => &machine.attempts[..machine.earlier_attempts],
        _ => &machine.attempts[..],
    };
    let attempts = known.iter().filter(|attempt| attempt.task == task);
    attempts.max_by_key(|attempt| match attempt.fate {
        Fate::Done | Fate::Running => Claim::Live {
            stages_done: attempt.stage_ends.len(),
        },
        Fate::Lost => Claim::Lost,
        Fate::Killed | Fate::Abandoned | Fate::Beaten => Claim::Stopped,
    })
}

pub fn stage_state(now: &MapReduceMachine, task: TaskId, stage: Stage) -> State {
    let Some(attempt) = shown_attempt(now, task) else {
        return State::Ahead;
    };
    let stages = now.plan.stages(task).iter();
    let stages_before = stages.take_while(|&&earlier| earlier < stage).count();
    match (stages_before.cmp(&attempt.stage_ends.len()), attempt.fate) {
        (Ordering::Equal, Fate::Running) => State::Running,
        (Ordering::Equal | Ordering::Greater, _) => State::Ahead,
        (Ordering::Less, Fate::Running | Fate::Done) if has_just_ended(now, attempt, stage) => {
            State::Fresh
        }
        (Ordering::Less, Fate::Running | Fate::Done) => State::Done,
        (Ordering::Less, _) => State::Lost,
    }
}

/// Whether a stage in this state has pairs to show, even if they have since been lost.
pub fn has_ended(state: State) -> bool {
    !matches!(state, State::Ahead | State::Running)
}

fn has_just_ended(now: &MapReduceMachine, own: &Attempt, own_stage: Stage) -> bool {
    let Event::Ended { attempt, stage, .. } = now.event else {
        return false;
    };
    attempt == own.id && stage == own_stage
}
