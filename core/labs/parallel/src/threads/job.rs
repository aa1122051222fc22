//! A program compiled, with its sources and its machine at the start.

use super::config::Config;
use super::scaling::Scaling;
use lockstep_lab::Refusal;
use lockstep_labs_c::faults;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::outlook::Outlook;
use lockstep_threads::{Multicore, ThreadMachine};

pub struct Job {
    pub files: Files,
    pub outlook: Outlook,
    pub start: ThreadMachine,
    pub scaling: Scaling,
}

impl Job {
    pub fn new(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        let files = Files::of_program(config.program, config.files);
        let program = files.compile_main(
            &Multicore,
            previous.map(|job| (&job.files, &job.start.image.program)),
        )?;
        let start = ThreadMachine::new(&program, config.settings).map_err(faults::too_large)?;
        Ok(Self {
            files,
            outlook: Outlook::default(),
            start,
            scaling: Scaling::new(config.has_cores, config.sweep),
        })
    }
}
