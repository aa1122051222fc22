//! Offers the right lab for a program that was pasted into the wrong one.
//!
//! The text is only glanced at, since an engine need not have the other lab's compiler. So a glance
//! never stops a run: it adds a word to a refusal, or a warning to a run that shows nothing.

use lockstep_protocol::{Diagnostic, Msg, msg};

const C_LABS: [&str; 5] = ["gpu", "threads", "mpi", "mapreduce", "intrinsics"];

/// What a program's lines suggest that it uses.
#[derive(Default)]
struct Signs {
    main: bool,
    includes: bool,
    cuda: bool,
    mpi: bool,
    threads: bool,
    intrinsics: bool,
    x86: bool,
    mips: bool,
}

fn has_any(line: &str, words: &[&str]) -> bool {
    words.iter().any(|word| line.contains(word))
}

impl Signs {
    fn of(program: &str) -> Self {
        let mut signs = Self::default();
        for line in program.lines() {
            let code = line.split("//").next().unwrap_or(line).trim();
            if !code.starts_with(['*', '/']) {
                signs.read(code);
            }
        }
        signs
    }

    fn read(&mut self, line: &str) {
        let directive = line.strip_prefix('#').unwrap_or("").trim_start();
        if directive.starts_with("include") {
            self.includes = true;
            self.cuda |= line.contains("cuda");
            self.mpi |= has_any(line, &["<mpi.h", "\"mpi.h", "/mpi.h"]);
            self.threads |= has_any(line, &["pthread.h", "<threads.h", "<thread>", "<future>"]);
            self.intrinsics |= line.contains("intrin.h");
        }
        self.threads |= directive.starts_with("pragma") && line.contains(" omp ");
        self.main |= has_any(line, &[" main(", " main ("]);
        self.cuda |= has_any(line, &["__global__", "<<<", "cudaMalloc", "cudaGetDevice"]);
        self.mpi |= line.contains("MPI_Init");

        let is_instruction = line.contains(',') && !line.contains(['=', '{']);
        self.x86 |=
            is_instruction && has_any(line, &["xmm0", "ymm0", " eax", " rax", "%eax", "%rax"]);
        self.mips |= is_instruction && has_any(line, &["$t0", "$v0", "$a0", "$s0", "$f0", "$v1"]);
    }

    /// The lab that is about what the program uses.
    fn best_lab(&self) -> Option<&'static str> {
        if self.cuda {
            Some("gpu")
        } else if self.mpi {
            Some("mpi")
        } else if self.main && self.threads {
            Some("threads")
        } else if self.main && self.intrinsics {
            Some("intrinsics")
        } else {
            None
        }
    }

    /// The lab for a program that `lab` has refused, if the lab may be why.
    fn lab_after_refusal(&self, lab: &str) -> Option<&'static str> {
        let best = self.best_lab();
        if !C_LABS.contains(&lab) {
            let is_c = self.cuda || self.main && self.includes;
            return is_c.then(|| best.unwrap_or("threads"));
        }
        match best {
            // These two labs run each other's programs.
            Some("threads" | "intrinsics") if matches!(lab, "threads" | "intrinsics") => None,
            Some(_) => best,
            None if self.main || self.includes => None,
            None if self.x86 => Some("x86"),
            None if self.mips => Some("vector"),
            None => None,
        }
    }
}

/// What to say of a program in `lab`, if it belongs somewhere else.
pub fn advice(lab: &str, program: &str, has_files: bool, is_refused: bool) -> Option<Diagnostic> {
    let may_show_nothing = matches!(lab, "gpu" | "mpi") && !has_files;
    if !is_refused && !may_show_nothing {
        return None;
    }
    let signs = Signs::of(program);
    if is_refused && signs.cuda && signs.mpi {
        return Some(Diagnostic::error(
            "unsupported",
            msg!("c.elsewhere.mpi-with-cuda"),
        ));
    }
    let (other, message) = if is_refused {
        (signs.lab_after_refusal(lab)?, msg!("c.elsewhere.refused"))
    } else if signs.cuda || signs.mpi {
        return None;
    } else {
        (signs.best_lab()?, msg!("c.elsewhere.better"))
    };
    if other == lab {
        return None;
    }
    let message = message
        .with("lab", other)
        .with("title", Msg::within(other, "title"));
    Some(Diagnostic::warning(Diagnostic::WRONG_LAB, message))
}
