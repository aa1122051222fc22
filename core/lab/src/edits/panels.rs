//! The list of a run's edits, and those of them that could not be made.

use super::list::{Item, REMOVE, SWITCH_ON};
use super::{Edits, KEY};
use lockstep_parts::pokes::Pokeable;
use lockstep_protocol::{Diagnostic, Edit, Msg, Note, Panel, Verdict, Width, Workbench, msg};

impl Edits {
    /// An error for each edit whose step or place the run turned out not to have.
    pub fn reports<M: Pokeable>(&self, end: &M) -> Vec<Diagnostic> {
        let mut reports = Vec::new();
        for (index, item) in self.in_force().enumerate() {
            let problem = if end.pokes().has_missed(index) {
                msg!("edits.missed")
            } else if item.step > end.steps() && end.halted() {
                msg!("edits.past-end", steps = end.steps())
            } else {
                continue;
            };
            reports.push(Diagnostic::error("out-of-range", about(item, problem)).on(KEY));
        }
        reports
    }

    /// The list, with buttons that keep the view at its step. A run with no edits has no panels.
    pub fn panels<M: Pokeable>(&self, now: &M, end: &M) -> Vec<Panel> {
        if self.items.is_empty() {
            return Vec::new();
        }
        let mut panels = vec![self.list(now.steps())];
        let mut problems = Vec::new();
        for report in self.reports(end) {
            problems.push(Note::judged(Verdict::Bad, report.message));
        }
        if !problems.is_empty() {
            let title = msg!("edits.label");
            panels.push(Panel::of_notes(
                Workbench::CHECKS,
                title,
                Width::Full,
                problems,
            ));
        }
        panels
    }

    fn list(&self, step: u64) -> Panel {
        let staying = |edit| vec![edit, Edit::step(step)];
        let mut summary = Note::from(msg!("edits.summary"));
        if self.items.iter().any(|item| item.is_off) {
            let switch_on = staying(Edit::set(Edit::ENTRY, SWITCH_ON));
            summary = summary.offering(msg!("edits.switch-on"), switch_on);
        }
        let mut notes = vec![summary.offering(msg!("edits.clear"), staying(Edit::set(KEY, "")))];
        for item in &self.items {
            let note = if item.is_off {
                Note::judged(Verdict::Caution, about(item, msg!("edits.item.off")))
            } else {
                Note::from(about(item, msg!("edits.item")))
            };
            let remove = Edit::set(Edit::ENTRY, format!("{REMOVE}{item}"));
            notes.push(
                note.offering(msg!("edits.go"), vec![Edit::step(item.step)])
                    .offering(msg!("edits.remove"), staying(remove)),
            );
        }
        Panel::of_notes(KEY, msg!("edits.title"), Width::Full, notes)
    }
}

fn about(item: &Item, message: Msg) -> Msg {
    message
        .with("step", item.step)
        .with("name", item.place.as_str())
        .with("value", item.value.as_str())
}
