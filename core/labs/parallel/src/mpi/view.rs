//! Puts the lab's panels together.

use super::chart::MessageChart;
use super::{MpiProgram, checks, contents, deadlock, narration, opening, team, working};
use crate::common::editor_line;
use lockstep_lab::debugger::Debugger;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::{Interest, Mark, Opening};
use lockstep_lab::{Concealed, View};
use lockstep_labs_c::{folder_panel, language, output};
use lockstep_mpi::MpiMachine;
use lockstep_parts::Machine;
use lockstep_protocol::forecast::Forecast;
use lockstep_protocol::{Cursor, Edit, Msg, Panel, Stride, msg};

impl View for MpiProgram {
    const SPOILERS: &[&str] = &["mpi.chart"];
    const MARKS: &[Mark] = opening::MARKS;
    lockstep_labs_c::view_variables!();

    fn survey(&mut self, end: &MpiMachine) -> Option<f32> {
        self.survey.advance(end)
    }

    fn forecast(&mut self, end: &MpiMachine) -> Option<Forecast> {
        let arguments = &end.world.settings.arguments;
        Some(self.outlook.forecast(end, &self.files, arguments))
    }

    fn opening(&self, end: &MpiMachine) -> Opening {
        opening::opening(end)
    }

    fn interest(&self, now: &MpiMachine, end: &MpiMachine) -> Interest {
        opening::interest(now, end)
    }

    fn narration(&self, now: &MpiMachine) -> Vec<Msg> {
        vec![narration::sentence(self, now)]
    }

    fn language(&self) -> Option<&'static str> {
        Some(language::of(&self.start.world.image.program))
    }

    fn pictures(&self, now: &MpiMachine, end: &MpiMachine, lens: &Lens) -> Vec<Panel> {
        // A run that is too long for the log is drawn from what the machine remembers at this step.
        let is_all_logged = end.world.network.log.horizon.is_none();
        let drawn = if is_all_logged { end } else { now };

        // A deadlock's picture takes the place of a message, unless the user has asked to see one.
        let deadlock = deadlock::panel(self, end);
        let message = if deadlock.is_none() || lens.message.is_some() {
            contents::message_in_focus(now, drawn, lens)
        } else {
            None
        };

        let mut panels = vec![MessageChart::new(self, now, drawn, end, lens).panel(message)];
        panels.extend(deadlock);
        if let Some(message) = message {
            panels.push(contents::panel(self, now, message, lens));
        }
        panels.push(checks::panel(self, end));
        let folder = folder_panel::panel(&[&now.world.folder], &[&end.world.folder], lens);
        panels.extend(folder);
        panels.push(team::panel(self, now, lens));
        panels
    }

    /// Until a message has been sent, the pictures would tell of the first, or that none comes.
    fn conceal(&self, now: &MpiMachine, step: &mut Concealed) {
        if now.world.network.messages_sent == 0 {
            step.pictures.retain(|panel| panel.id != "message");
            step.pictures[0].notes.clear();
        }
        step.pictures.push(output::so_far(&now.world.console));
    }

    fn findings(&self, end: &MpiMachine) -> Vec<Panel> {
        let warnings = self.run_warnings(end);
        let mut panels = vec![
            output::panel(&end.world.console, &[], warnings, Some(end.exit_code())),
            working::panel(self, end),
        ];
        panels.extend(self.survey.panels(end));
        panels
    }

    fn cursor(&self, now: &MpiMachine) -> Cursor {
        let line = narration::pos(now).and_then(editor_line);
        Cursor {
            ran: line,
            next: None,
        }
    }

    fn debugger(&self) -> Option<&dyn Debugger<MpiMachine>> {
        Some(self)
    }

    fn measure(&self, now: &MpiMachine, _: u8) -> u64 {
        now.world.handled
    }

    /// A stride goes to the next step that sends or receives a message.
    fn strides(&self, now: &MpiMachine) -> Vec<Stride> {
        let handled = now.world.handled;
        let previous = match &now.latest {
            Some(step) if step.effect.handles_message() => handled - 1,
            _ => handled,
        };
        vec![Stride {
            label: msg!("mpi.stride"),
            back: (now.world.step > 0).then(|| Edit::reach(0, previous)),
            forward: (!now.halted()).then(|| Edit::reach(0, handled + 1)),
        }]
    }
}
