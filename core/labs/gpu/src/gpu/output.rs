//! What the whole run printed.

use super::job::Job;
use lockstep_cuda::CudaMachine;
use lockstep_labs_c::output;
use lockstep_protocol::{Diagnostic, Edit, Note, Panel, msg};

pub fn warnings(job: &Job, end: &CudaMachine) -> Vec<Diagnostic> {
    let mut warnings = job.files.warnings(&job.program);
    if end.lost_output {
        warnings.push(Diagnostic::warning(
            "unflushed-output",
            msg!("gpu.output.lost"),
        ));
    }
    warnings.extend(output::input_warning(
        &end.process.console,
        &end.settings.input,
    ));
    warnings
}

pub fn panel(job: &Job, end: &CudaMachine) -> Panel {
    let held = end.grid.as_ref().map_or(&[][..], |grid| grid.printed());
    let mut panel = output::panel(
        &end.process.console,
        held,
        warnings(job, end),
        end.host.status,
    );
    panel.notes.extend(job.with_main().map(|whole| {
        Note::from(msg!("gpu.output.driven")).offering(msg!("gpu.write-main"), own_main(whole))
    }));
    panel
}

/// The launch form has done its job, and goes.
fn own_main(whole: String) -> Vec<Edit> {
    let dropped = ["grid", "threads", "n", "arguments", "kernel", "shared"].map(|key| Edit {
        key: key.to_owned(),
        value: None,
    });
    dropped
        .into_iter()
        .chain([Edit::set(Edit::PROGRAM, whole)])
        .collect()
}
