//! A program compiled, with its sources and its machine at the start.

use super::config::Config;
use lockstep_intrinsics::{SimdMachine, X86};
use lockstep_lab::Refusal;
use lockstep_labs_c::faults;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::outlook::Outlook;
use lockstep_simd::Extension;

pub struct SimdProgram {
    pub(super) files: Files,
    pub(super) outlook: Outlook,
    pub(super) start: SimdMachine,
    generation: Extension,
}

impl SimdProgram {
    pub(super) fn new(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        let files = Files::of_program(config.program, config.files, config.language);
        let generation = config.generation;
        let earlier = previous
            .filter(|model| model.generation == generation)
            .map(|model| (&model.files, &model.start.host.image.program));
        let program = files.compile_main(&X86::new(generation), earlier)?;
        let start = SimdMachine::new(&program, config.settings).map_err(faults::too_large)?;
        Ok(Self {
            files,
            outlook: Outlook::default(),
            start,
            generation,
        })
    }
}
