//! Whose variables are shown: those of the chosen task, or else of the one that the step is about.

use super::{MapReduceProgram, config};
use lockstep_lab::lens::Lens;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::variables::{Debuggee, Owner, Subject, Watchable};
use lockstep_mapreduce::{Attempt, AttemptId, Cause, MapReduceMachine};
use lockstep_protocol::msg;
use lockstep_vm::inspect::Viewpoint;
use lockstep_vm::memory::Memory;

fn attempt_of(owner: Owner) -> AttemptId {
    AttemptId::new(owner.process as usize)
}

/// Each attempt at a task is a process of its own.
fn attempt_in_view<'a>(now: &'a MapReduceMachine, lens: &Lens) -> Option<&'a Attempt> {
    let active = now.active_attempt();
    let Some(task) = config::chosen_task(lens, &now.plan) else {
        return active;
    };
    let mut attempts = active.into_iter().chain(&now.attempts);
    attempts.find(|attempt| attempt.task == task && now.process(attempt.id).is_some())
}

impl Debuggee for MapReduceProgram {
    fn files(&self) -> &Files {
        &self.files
    }

    fn subject(&self, now: &MapReduceMachine, lens: &Lens) -> Subject {
        let mut subject = Subject {
            title: msg!("variables.title"),
            owners: Vec::new(),
            touched: Vec::new(),
            note: None,
        };
        if let Some(attempt) = attempt_in_view(now, lens) {
            subject.title = msg!("variables.of-task", task = attempt.task.to_string());
            subject.owners = vec![Owner::main_thread_of(attempt.id.number() as u32)];
            if now
                .process(attempt.id)
                .is_some_and(|process| process.is_idle())
            {
                subject.note = Some(msg!("variables.between-calls"));
            }
        }
        subject
    }

    fn thread(now: &MapReduceMachine, owner: Owner) -> Option<(Viewpoint<'_>, &Memory)> {
        let attempt = attempt_of(owner);
        let process = now.process(attempt)?;
        let is_active = now.active_attempt().is_some_and(|own| own.id == attempt);
        let fault = match now.fatal.as_ref().map(|fatal| &fatal.cause) {
            Some(Cause::Fault(report)) if is_active => Some(&report.fault),
            _ => None,
        };
        let viewpoint = process.host.viewpoint().cut_short_by(fault);
        Some((viewpoint, &process.memory))
    }

    fn watchable(now: &mut MapReduceMachine, owner: Owner) -> Option<Watchable<'_>> {
        let process = now.process_mut(attempt_of(owner))?;
        Some(Watchable::of_host(&mut process.host, &mut process.memory))
    }
}
