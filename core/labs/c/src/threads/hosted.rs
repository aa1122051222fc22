//! Threads in a lab that is about something else: in a rank, on a GPU's host, or with vectors.

use super::checks::{self, Finding};
use crate::files::Files;
use crate::notes::problem_note;
use crate::variables::{Owner, pointer_to_global};
use lockstep_lab::fields::Fields;
use lockstep_protocol::{Diagnostic, Edit, Msg, Note, msg};
use lockstep_threads::{MAX_THREADS, ThreadId, Threads};
use lockstep_vm::host::Host;
use lockstep_vm::memory::Memory;

const USUAL_THREADS: u32 = 4;

/// Declares the number of threads and cores. It is folded away unless the program seems to use them.
pub fn declare_threads(fields: &mut Fields, key: &'static str, label: Msg) -> u32 {
    let source = fields.text(Edit::PROGRAM).unwrap_or_default();
    let words = ["pragma omp", "omp.h", "pthread", "<thread>", "<future>"];
    let has_threads = words.iter().any(|word| source.contains(word));
    fields
        .field(key)
        .label(label)
        .folded_if(!has_threads)
        .int(USUAL_THREADS, 1..=MAX_THREADS as u32)
}

/// The races, deadlocks and misused locks of one process, or of several.
#[derive(Default)]
pub struct Problems {
    pub minor: Vec<Finding>,
    /// What ended the run. The outer machine has it too, but could not explain it.
    pub fatal: Option<Finding>,
}

impl Problems {
    pub fn of(files: &Files, threads: Option<&Threads>, host: &Host, memory: &Memory) -> Self {
        let Some(machine) = threads.and_then(|threads| threads.with_problems(host, memory)) else {
            return Self::default();
        };
        let fatal = machine.reports.fatal.as_ref().map(|report| Finding {
            step: report.step,
            problem: checks::explain(files, &machine, report),
        });
        let minor = checks::findings(files, &machine);
        Self { minor, fatal }
    }

    /// Adds those of another process, but for the ones that are at known places.
    pub fn add(&mut self, other: Self, reword: impl Fn(Msg) -> Msg) {
        let reworded = |mut finding: Finding| {
            finding.problem.message = reword(finding.problem.message);
            finding
        };
        let known = self.minor.len();
        for finding in other.minor {
            let new = &finding.problem;
            let is_known = self.minor[..known].iter().any(|Finding { problem, .. }| {
                let line = |own: &Diagnostic| own.place.map(|place| place.line);
                problem.code == new.code && problem.file == new.file && line(problem) == line(new)
            });
            if !is_known {
                self.minor.push(reworded(finding));
            }
        }
        if self.fatal.is_none() {
            self.fatal = other.fatal.map(reworded);
        }
    }

    /// The diagnostics of those that did not end the run.
    pub fn reports(self) -> impl Iterator<Item = Diagnostic> {
        self.minor.into_iter().map(|finding| finding.problem)
    }

    pub fn fault(self) -> Option<Diagnostic> {
        Some(self.fatal?.problem)
    }

    /// The entries for the list of what the checks found.
    pub fn notes(self) -> impl Iterator<Item = Note> {
        let note = |found: Finding| problem_note(found.problem, vec![Edit::step(found.step)]);
        self.minor.into_iter().map(note)
    }

    /// The sentence of the gravest problem that a step found.
    pub fn found_in(self, step: u64) -> Option<Msg> {
        let mut all = self.fatal.into_iter().chain(self.minor);
        Some(all.find(|finding| finding.step == step)?.problem.message)
    }
}

/// The thread that ran last, as the owner of variables in a process.
pub fn current_owner(threads: Option<&Threads>, process: u32) -> Owner {
    Owner {
        process,
        thread: threads.map_or(0, |threads| threads.current().into()),
        ..Owner::default()
    }
}

fn thread_of(owner: Owner) -> ThreadId {
    ThreadId::new(owner.thread as usize)
}

/// The interpreter of an owner of variables. `seated` is that of the thread that ran last.
pub fn host_of<'a>(
    threads: Option<&'a Threads>,
    seated: &'a Host,
    owner: Owner,
) -> Option<&'a Host> {
    match threads {
        Some(threads) if threads.current() != thread_of(owner) => threads.host_of(thread_of(owner)),
        _ => Some(seated),
    }
}

pub fn host_mut<'a>(
    threads: Option<&'a mut Threads>,
    seated: &'a mut Host,
    owner: Owner,
) -> Option<&'a mut Host> {
    match threads {
        Some(threads) if threads.current() != thread_of(owner) => {
            threads.host_mut(thread_of(owner))
        }
        _ => Some(seated),
    }
}

/// Where an owner has a global, which is somewhere else for each thread if it is `threadprivate`.
pub fn global_of(threads: Option<&Threads>, owner: Owner, index: u32) -> Option<u64> {
    let pointer = pointer_to_global(index);
    match threads {
        Some(threads) if threads.is_private(index) => threads.copy_of(thread_of(owner), pointer),
        _ => Some(pointer),
    }
}

/// Says which thread took a step, once there has been more than one.
pub fn in_thread(sentence: Msg, threads: Option<&Threads>) -> Msg {
    match threads {
        Some(threads) if threads.count() > 1 => {
            let thread = threads.current().to_string();
            msg!("c.together.in-thread", thread, sentence)
        }
        _ => sentence,
    }
}
