//! The list of what the checks found.

use super::diagnostics::{explain, of_host_threads};
use super::model::CudaProgram;
use super::unset;
use lockstep_cuda::CudaMachine;
use lockstep_labs_c::faults;
use lockstep_protocol::{Edit, Note, Panel, Verdict, Width, msg};

pub fn panel(model: &CudaProgram, end: &CudaMachine) -> Panel {
    let mut notes = Vec::new();
    for report in end.reports.minor.iter() {
        let problem = explain(model, report);
        let note = Note::judged(faults::verdict(&problem), problem.message);
        let jump = vec![unset("thread"), Edit::step(report.step)];
        notes.push(note.offering(msg!("editor.go-there"), jump));
    }
    notes.extend(of_host_threads(model, end).notes());
    if let Some(report) = &end.reports.fatal {
        let line = model.files.line(report.pos);
        notes.push(Note::judged(Verdict::Bad, msg!("c.checks.stopped", line)));
    } else if !end.settings.checks {
        notes.push(Note::judged(Verdict::Caution, msg!("gpu.checks.off")));
    } else if notes.is_empty() {
        notes.push(Note::judged(Verdict::Good, msg!("gpu.checks.clean")));
    }
    Panel::of_notes("checks", msg!("c.checks"), Width::Half, notes)
}
