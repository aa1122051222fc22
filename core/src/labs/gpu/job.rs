//! A program compiled, with its sources and its machine at the start.

use super::config::Config;
use crate::lab::Refusal;
use crate::labs::c::faults;
use crate::labs::c::files::{DRIVER_FILE, Files};
use crate::labs::c::outlook::Outlook;
use lockstep_cc::ir::{Program, Space};
use lockstep_cc::{Cuda, Pos};
use lockstep_protocol::{Diagnostic, Edit, msg};
use lockstep_vm::cuda::{CONSTANT_BYTES, CudaMachine};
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
        let mut files =
            Files([(MAIN_FILE.to_owned(), config.program)].into_iter().chain(config.files).collect());
        let (capability, driven) = (config.settings.device.capability, config.launch.is_some());
        let platform = Cuda { architecture: 10 * capability };
        if let Some(form) = &config.launch {
            let main = form.main_for(&*files.compile(&platform, false)?)?;
            files.0.push((DRIVER_FILE.to_owned(), main));
        }
        let earlier = previous.filter(|job| job.start.settings.device.capability == capability);
        let program =
            files.compile_unless(earlier.map(|job| (&job.files, &job.program)), &platform, driven)?;
        if program.main.is_none() {
            return Err(Diagnostic::error("compile", msg!("gpu.error.no-main")).on(Edit::PROGRAM).into());
        }
        let mut room = u64::from(CONSTANT_BYTES);
        for global in program.globals.iter().filter(|global| global.space == Space::Constant) {
            let full = || {
                files.diagnostic("compile", global.pos, msg!("gpu.error.constant", limit = CONSTANT_BYTES))
            };
            room = room.checked_sub(global.size.into()).ok_or_else(full)?;
        }
        let start = CudaMachine::new(&program, Rc::new(config.settings)).map_err(faults::too_large)?;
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
        let (_, main) = self.files.0.last().filter(|_| self.driven)?;
        Some([self.files.0[0].1.trim_end(), "\n\n", main].concat())
    }
}

impl Files {
    /// The expression that starts at `pos`, such as `a[i + 1]`, as far as a name and its brackets go.
    pub fn expression(&self, pos: Pos) -> Option<String> {
        const LONGEST: usize = 22;
        let line = self.0.get(usize::from(pos.file))?.1.lines().nth(pos.line as usize - 1)?;
        let (mut text, mut depth) = (String::new(), 0);
        for character in line.chars().skip(usize::from(pos.column) - 1) {
            depth += i32::from("[(".contains(character)) - i32::from("])".contains(character));
            let goes_on = depth > 0
                || character.is_alphanumeric()
                || "_.])".contains(character)
                || character == '*' && text.is_empty();
            if !goes_on || depth < 0 {
                break;
            }
            if text.chars().count() == LONGEST {
                return Some(text + "…");
            }
            text.push(character);
        }
        Some(text).filter(|text| !text.is_empty())
    }
}
