//! What the whole run printed.

use super::model::CudaProgram;
use super::{diagnostics, launch_form, unset};
use lockstep_cuda::CudaMachine;
use lockstep_labs_c::output;
use lockstep_protocol::{Edit, Note, Panel, msg};

pub fn panel(model: &CudaProgram, end: &CudaMachine) -> Panel {
    // If the run stopped inside a kernel, what that printed has not reached the host.
    let held = end.grid.as_ref().map_or(&[][..], |grid| grid.printed());
    let warnings = diagnostics::warnings(model, end);
    let mut panel = output::panel(&end.process.console, held, warnings, end.host.status);
    if let Some(whole) = model.with_main() {
        // Once the program has a `main` of its own, the launch form's values mean nothing.
        let mut edits = Vec::from(launch_form::KEYS.map(unset));
        edits.push(Edit::set(Edit::PROGRAM, whole));
        let note = Note::from(msg!("gpu.output.driven"));
        panel
            .notes
            .push(note.offering(msg!("gpu.write-main"), edits));
    }
    panel
}
