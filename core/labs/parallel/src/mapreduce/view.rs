//! Puts the lab's panels together.

use super::{
    MapReduceProgram, checks, config, flow, listing, narration, nodes, opening, verdicts, working,
};
use crate::common::editor_line;
use lockstep_lab::debugger::Debugger;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::{Interest, Mark, Opening};
use lockstep_lab::{Concealed, View};
use lockstep_labs_c::{folder_panel, language};
use lockstep_mapreduce::{Event, MapReduceMachine};
use lockstep_protocol::{Cursor, Msg, Panel};
use lockstep_vm::libc::Folder;

impl View for MapReduceProgram {
    const MARKS: &[Mark] = opening::MARKS;
    lockstep_labs_c::view_variables!();

    fn survey(&mut self, end: &MapReduceMachine) -> Option<f32> {
        if end.fatal.is_some() {
            return None;
        }
        self.reruns.advance()
    }

    fn opening(&self, end: &MapReduceMachine) -> Opening {
        opening::opening(end)
    }

    fn interest(&self, now: &MapReduceMachine, _: &MapReduceMachine) -> Interest {
        opening::interest(now)
    }

    fn narration(&self, now: &MapReduceMachine) -> Vec<Msg> {
        match &now.fatal {
            Some(fault) => vec![checks::explain(self, fault).message],
            None => narration::sentences(now),
        }
    }

    fn language(&self) -> Option<&'static str> {
        Some(language::of(&self.program))
    }

    fn pictures(&self, now: &MapReduceMachine, end: &MapReduceMachine, lens: &Lens) -> Vec<Panel> {
        let chosen = config::chosen_task(lens, &now.plan);
        let mut flow = flow::panel(now, end, chosen);
        flow.notes = verdicts::notes(self, end);
        let mut panels = vec![flow, nodes::panel(now, end, chosen)];
        if let Some(task) = chosen {
            panels.push(listing::task_panel(now, end, task));
        }
        let folder = folder_panel::panel(&all_folders(now), &all_folders(end), lens);
        panels.extend(folder);
        panels
    }

    /// The notes judge the whole job.
    fn conceal(&self, _: &MapReduceMachine, step: &mut Concealed) {
        step.pictures[0].notes.clear();
    }

    fn findings(&self, end: &MapReduceMachine) -> Vec<Panel> {
        let mut panels = Vec::new();
        if end.fatal.is_none() {
            panels.push(listing::answer_panel(end));
            panels.push(working::panel(&self.reruns, end));
        }
        panels.extend(listing::printed_panel(end));
        panels
    }

    /// The cursor is at the fault, or else at the head of the function that the step is about.
    fn cursor(&self, now: &MapReduceMachine) -> Cursor {
        let pos = match (&now.fatal, &now.event) {
            (Some(fault), _) => Some(fault.pos),
            (None, Event::Working { stage, .. } | Event::Ended { stage, .. }) => {
                now.plan.interface.pos_of(*stage)
            }
            (None, _) => None,
        };
        let line = pos.and_then(editor_line);
        Cursor {
            ran: line,
            next: None,
        }
    }

    fn debugger(&self) -> Option<&dyn Debugger<MapReduceMachine>> {
        Some(self)
    }
}

/// The folder that every task starts with, and then those of the tasks.
fn all_folders(now: &MapReduceMachine) -> Vec<&Folder> {
    let mut folders = vec![&now.plan.settings.folder];
    folders.extend(super::results::folders(now));
    folders
}
