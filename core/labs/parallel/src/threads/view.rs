//! Puts the lab's panels together.

use super::{
    ThreadedProgram, checks, deadlock, lanes, loops, narration, opening, team, times, working,
};
use crate::common::editor_line;
use lockstep_lab::debugger::Debugger;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::{Interest, Opening};
use lockstep_lab::{Concealed, View};
use lockstep_labs_c::{folder_panel, language, output};
use lockstep_parts::Machine;
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::{Cursor, Edit, Msg, Panel, Stride, msg};
use lockstep_threads::ThreadMachine;

impl View for ThreadedProgram {
    lockstep_labs_c::view_variables!();

    fn survey(&mut self, end: &ThreadMachine) -> Option<f32> {
        self.scaling.advance(end)
    }

    fn forecast(&mut self, end: &ThreadMachine) -> Option<Forecast> {
        let arguments = &end.settings.arguments;
        Some(self.outlook.forecast(end, &self.files, arguments))
    }

    fn opening(&self, end: &ThreadMachine) -> Opening {
        opening::opening(&self.files, end)
    }

    fn interest(&self, now: &ThreadMachine, _: &ThreadMachine) -> Interest {
        opening::interest(now)
    }

    fn narration(&self, now: &ThreadMachine) -> Vec<Msg> {
        narration::sentences(&self.files, now)
    }

    fn language(&self) -> Option<&'static str> {
        Some(language::of(&self.start.image.program))
    }

    fn pictures(&self, now: &ThreadMachine, end: &ThreadMachine, lens: &Lens) -> Vec<Panel> {
        let files = &self.files;
        let main = deadlock::panel(files, now).unwrap_or_else(|| lanes::panel(now, end, lens));
        let mut panels = vec![main];
        panels.extend(loops::panel(files, now, end));
        panels.push(team::panel(files, now, end, lens));
        panels.push(checks::panel(files, end));
        let folder = folder_panel::panel(&[&now.process.folder], &[&end.process.folder], lens);
        panels.extend(folder);
        panels
    }

    fn conceal(&self, now: &ThreadMachine, step: &mut Concealed) {
        step.pictures.push(output::so_far(&now.process.console));
    }

    fn findings(&self, end: &ThreadMachine) -> Vec<Panel> {
        let warnings = self.run_warnings(end);
        let mut panels = vec![
            output::panel(&end.process.console, &[], warnings, end.status),
            self.scaling.panel(end),
            working::panel(&self.files, &self.scaling, end),
        ];
        if end.reports.fatal.is_none() {
            panels.push(times::panel(end));
        }
        panels
    }

    fn cursor(&self, now: &ThreadMachine) -> Cursor {
        let ran = narration::pos(now).and_then(editor_line);
        Cursor { ran, next: None }
    }

    fn debugger(&self) -> Option<&dyn Debugger<ThreadMachine>> {
        Some(self)
    }

    fn measure(&self, now: &ThreadMachine, _: u8) -> u64 {
        now.phases
    }

    /// A stride goes to the next fork, join or barrier.
    fn strides(&self, now: &ThreadMachine) -> Vec<Stride> {
        vec![Stride {
            label: msg!("threads.stride"),
            back: (now.step > 0).then(|| Edit::reach(0, now.phases.saturating_sub(1))),
            forward: (!now.halted()).then(|| Edit::reach(0, now.phases + 1)),
        }]
    }
}
