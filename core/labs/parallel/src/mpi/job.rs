//! A program compiled, with its sources and its machine at the start.

use super::config::Config;
use super::survey::Survey;
use lockstep_lab::Refusal;
use lockstep_labs_c::faults;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::outlook::Outlook;
use lockstep_mpi::{Mpi, MpiMachine, Site};
use lockstep_protocol::Msg;

pub struct Job {
    pub files: Files,
    pub outlook: Outlook,
    pub start: MpiMachine,
    pub survey: Survey,
}

impl Job {
    pub fn new(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        let files = Files::of_program(config.program, config.files);
        let program = files.compile_main(
            &Mpi,
            previous.map(|job| (&job.files, &job.start.world.image.program)),
        )?;
        let start = MpiMachine::new(&program, config.settings).map_err(faults::too_large)?;
        Ok(Self {
            files,
            outlook: Outlook::default(),
            start,
            survey: Survey::default(),
        })
    }

    pub fn call(&self, site: Site) -> &str {
        site.name(&self.start.world.image)
    }

    pub fn line(&self, site: Site) -> Msg {
        self.files.line(site.pos(&self.start.world.image))
    }

    /// Adds `call` and `line`.
    pub fn at(&self, message: Msg, site: Site) -> Msg {
        message
            .with("call", self.call(site))
            .with("line", self.line(site))
    }
}
