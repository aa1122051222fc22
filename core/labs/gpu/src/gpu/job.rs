//! A program compiled, with its sources and its machine at the start.

use super::config::Config;
use lockstep_cc::ir::{Program, Space};
use lockstep_cuda::{CONSTANT_BYTES, Cuda, CudaMachine};
use lockstep_lab::Refusal;
use lockstep_labs_c::faults;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::outlook::Outlook;
use lockstep_protocol::{Diagnostic, Edit, msg};
use std::cell::OnceCell;
use std::rc::Rc;

pub const MAIN_FILE: &str = "main.cu";

pub struct Job {
    pub files: Files,
    pub outlook: Outlook,
    pub program: Rc<Program>,
    /// The last file is a `main` that was written for a lone kernel.
    pub driven: bool,
    pub start: CudaMachine,
    /// Warps on an SM against cycles. It takes many runs of the timing model.
    pub latency_curve: OnceCell<Vec<(f64, f64)>>,
}

impl Job {
    pub fn new(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        let mut files = Files::new(MAIN_FILE, config.program, config.files);
        let (capability, driven) = (config.settings.device.capability, config.launch.is_some());
        let platform = Cuda {
            architecture: 10 * capability,
        };
        if let Some(form) = &config.launch {
            let main = form.main_for(&*files.compile(&platform, false)?)?;
            files.add_driver(main);
        }
        let earlier = previous.filter(|job| job.start.settings.device.capability == capability);
        let program = files.compile_unless(
            earlier.map(|job| (&job.files, &job.program)),
            &platform,
            driven,
        )?;
        if program.main.is_none() {
            return Err(Diagnostic::error("compile", msg!("gpu.error.no-main"))
                .on(Edit::PROGRAM)
                .into());
        }
        let mut room = u64::from(CONSTANT_BYTES);
        for global in program
            .globals
            .iter()
            .filter(|global| global.space == Space::Constant)
        {
            let full = || {
                files.diagnostic(
                    "compile",
                    global.pos,
                    msg!("gpu.error.constant", limit = CONSTANT_BYTES),
                )
            };
            room = room.checked_sub(global.size.into()).ok_or_else(full)?;
        }
        let start =
            CudaMachine::new(&program, Rc::new(config.settings)).map_err(faults::too_large)?;
        Ok(Self {
            files,
            outlook: Outlook::default(),
            program,
            driven,
            start,
            latency_curve: OnceCell::new(),
        })
    }

    /// The program with its written `main` after it.
    pub fn with_main(&self) -> Option<String> {
        let main = &self.files.all.last().filter(|_| self.driven)?.text;
        Some([self.files.all[0].text.trim_end(), "\n\n", main].concat())
    }
}
