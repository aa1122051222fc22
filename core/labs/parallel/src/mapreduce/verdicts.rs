//! The notes under the main picture: what is wrong, and whether failures changed the answer.

use super::config::COMBINER;
use super::rerun::Comparison;
use super::{MapReduceProgram, checks, failures};
use crate::common::problem_note;
use lockstep_mapreduce::MapReduceMachine;
use lockstep_protocol::{Edit, Note, Verdict, msg};

pub fn notes(model: &MapReduceProgram, end: &MapReduceMachine) -> Vec<Note> {
    let mut notes = Vec::new();
    for fault in &end.minor {
        let problem = checks::explain(model, fault);
        notes.push(problem_note(problem, vec![Edit::step(fault.step)]));
    }
    for warning in model.compiler_warnings() {
        notes.push(Note::judged(Verdict::Caution, warning.message));
    }
    if let Some(warning) = checks::wrong_combiner(model, end) {
        let switch_off = vec![Edit::set(COMBINER, 0)];
        let note = Note::judged(Verdict::Caution, warning.message);
        notes.push(note.offering(msg!("mapreduce.no-combiner"), switch_off));
    }
    notes.extend(after_failures(model, end));
    if notes.is_empty() {
        notes.push(invitation(end));
    }
    notes
}

/// Says whether the answer is the one that a healthy cluster gives.
fn after_failures(model: &MapReduceProgram, end: &MapReduceMachine) -> Option<Note> {
    let healthy = model.reruns.healthy.as_ref()?;
    let note = match healthy.compared_with(end)? {
        Comparison::Same => {
            let ticks = healthy.totals.as_ref()?.makespan;
            Note::judged(Verdict::Good, msg!("mapreduce.verdict.same", ticks))
        }
        Comparison::Differs(difference) => {
            let text = checks::with_difference(msg!("mapreduce.verdict.differs"), difference);
            Note::judged(Verdict::Bad, text)
        }
    };
    Some(note.offering(msg!("mapreduce.heal"), failures::heal_all()))
}

/// Offers the failures that show most, which are those of the node that ends the job.
fn invitation(end: &MapReduceMachine) -> Note {
    let note = Note::from(msg!("mapreduce.flow-hint"));
    if end.plan.settings.nodes.len() == 1 || end.fatal.is_some() {
        return note;
    }
    let Some(last) = end.last_done() else {
        return note;
    };
    let node = last.node;
    let kill_midway = failures::kill(&end.plan, node, last.start.midpoint(end.now));
    let slow = failures::switch_speed(&end.plan, node);
    note.offering(msg!("mapreduce.kill", node), kill_midway)
        .offering(msg!("mapreduce.slow", node), slow)
}
