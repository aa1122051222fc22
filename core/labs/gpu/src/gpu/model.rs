//! How the lab runs: a compiled program, its machine and its results. Nothing here draws.

use super::config::Config;
use super::{diagnostics, driver, results, summary};
use lockstep_cc::ir::{Program, Space};
use lockstep_cuda::Cuda;
use lockstep_cuda::{CONSTANT_BYTES, CudaMachine, Settings};
use lockstep_lab::{Model, Refusal};
use lockstep_labs_c::faults;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::outlook::Outlook;
use lockstep_protocol::{Diagnostic, Edit, Figure, msg};
use lockstep_typed::File;
use serde_json::Value;
use std::cell::OnceCell;
use std::rc::Rc;

const MAIN_FILE: &str = "main.cu";

/// A compiled program, with its sources and its machine at the start.
pub struct CudaProgram {
    pub(super) files: Files,
    pub(super) program: Rc<Program>,
    /// Whether the last file is a `main` that was written for a lone kernel.
    has_driver: bool,
    pub(super) start: CudaMachine,
    /// What has been learned about how long the run will be.
    pub(super) outlook: Outlook,
    /// Cycles against occupancy. It is kept because it takes many runs of the timing model.
    pub(super) latency_curve: OnceCell<Vec<(f64, f64)>>,
}

/// The user's program, followed by their headers.
pub fn sources(program: String, headers: Vec<File>) -> Files {
    Files::new(MAIN_FILE, program, headers)
}

/// What the compiler is to compile for.
pub fn platform(settings: &Settings) -> Cuda {
    Cuda {
        architecture: 10 * settings.device.capability,
    }
}

impl Model for CudaProgram {
    type Config = Config;
    type Machine = CudaMachine;

    fn build(config: Config, previous: Option<&Self>) -> Result<Self, Refusal> {
        let mut files = sources(config.program, config.files);
        let platform = platform(&config.settings);
        let has_driver = config.launch.is_some();
        if let Some(form) = &config.launch {
            let probe = driver::probe_for(form);
            let has_probe = probe.is_some();
            if let Some(probe) = probe {
                files.add_driver(probe);
            }
            let without_main = files.compile(&platform, has_probe)?;
            if has_probe {
                files.all.pop();
            }
            let main = driver::main_for(form, &without_main)?;
            files.add_driver(main);
        }
        let capability = config.settings.device.capability;
        let compiled_before = previous
            .filter(|model| model.start.settings.device.capability == capability)
            .map(|model| (&model.files, &model.program));
        let program = files.compile_unless(compiled_before, &platform, has_driver)?;
        if program.main.is_none() {
            let error = Diagnostic::error("compile", msg!("gpu.error.no-main"));
            return Err(error.on(Edit::PROGRAM).into());
        }
        check_constant_memory(&files, &program)?;
        let start =
            CudaMachine::new(&program, Rc::new(config.settings)).map_err(faults::too_large)?;
        Ok(Self {
            files,
            program,
            has_driver,
            start,
            outlook: Outlook::default(),
            latency_curve: OnceCell::new(),
        })
    }

    fn start(&self) -> CudaMachine {
        self.start.clone()
    }

    fn figures(&self, end: &CudaMachine) -> Vec<Figure> {
        summary::figures(end)
    }

    fn results(&self, end: &CudaMachine) -> Value {
        results::results(self, end)
    }

    fn reports(&self, end: &CudaMachine) -> Vec<Diagnostic> {
        let minor = end.reports.minor.iter();
        let faults = minor.map(|report| diagnostics::explain(self, report));
        let of_threads = diagnostics::of_host_threads(self, end).reports();
        faults
            .chain(of_threads)
            .chain(diagnostics::warnings(self, end))
            .collect()
    }

    fn fault(&self, end: &CudaMachine) -> Option<Diagnostic> {
        let report = end.reports.fatal.as_ref()?;
        let of_threads = diagnostics::of_host_threads(self, end).fault();
        of_threads.or_else(|| Some(diagnostics::explain(self, report)))
    }

    fn stdout(&self, end: &CudaMachine) -> String {
        end.process.console.text(false)
    }
}

impl CudaProgram {
    /// The user's program followed by the `main` that was written for it, if one was.
    pub(super) fn with_main(&self) -> Option<String> {
        if !self.has_driver {
            return None;
        }
        let program = &self.files.all.first()?.text;
        let main = &self.files.all.last()?.text;
        Some([program.trim_end(), "\n\n", main].concat())
    }
}

/// Blames the first `__constant__` variable that does not fit.
fn check_constant_memory(files: &Files, program: &Program) -> Result<(), Diagnostic> {
    let mut used = 0;
    for global in &program.globals {
        if global.space != Space::Constant {
            continue;
        }
        used += u64::from(global.size);
        if used > CONSTANT_BYTES.into() {
            let problem = msg!("gpu.error.constant", limit = CONSTANT_BYTES);
            return Err(files.diagnostic("compile", global.pos, problem));
        }
    }
    Ok(())
}
