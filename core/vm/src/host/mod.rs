//! A thread of the host, run step by step.
//!
//! A step is one statement. But once a loop has gone round a few times, the rest of it is
//! fast-forwarded, in steps of many instructions: no one wants a million steps of `a[i] = i`. So is
//! a call that has been made often. Where a step ends depends only on the program, so a step's
//! number means the same in every run.

mod access;
pub mod recursion;
mod services;
mod start;

pub use access::{Bytes, Watcher};

use crate::debugging::Debuggee;
use crate::fault::{Fault, Outcome, Report, Reports};
use crate::image::{Code, Image, Native, Opcode, Service, Value, opcode};
use crate::inspect::{self, Scope, Whereabouts};
use crate::interpreter::{Event, Location, Thread};
use crate::libc::{self, Process};
use crate::memory::Memory;
use access::{Access, run};
use lockstep_cc::ir::Variable;
use lockstep_parts::probe::Probe;
use std::rc::Rc;

const ROUNDS_STEPPED: u8 = 2;
const CALLS_STEPPED: u8 = 16;
/// The most instructions that one step may run.
const LONGEST_STEP: u32 = 1 << 16;

#[derive(Clone)]
pub struct Host {
    pub image: Rc<Image>,
    pub thread: Thread<1>,
    /// The root that is running. The roots are the initialisers, `main` and the finalisers, which
    /// are routines 0, 1, 2 and so on.
    root: usize,
    is_main_thread: bool,
    /// The program's `argv`.
    arguments: Rc<[String]>,
    /// The address of this thread's `errno`.
    errno: Option<u64>,
    /// For each jump backwards and each call, how often it has been stepped through.
    repeats: Rc<Vec<u8>>,
    /// A loop is stepped through for this many rounds.
    pub patience: u8,
    fast_forward: Option<FastForward>,
    /// The statement that the latest step began with.
    pub statement: Option<u32>,
    /// Whether the latest step fast-forwarded through the user's code.
    pub fast_forwarded: bool,
    /// The instructions that are left to the latest step.
    budget: u32,
    /// Whether the latest step has passed the start of a statement, so that the next start ends it.
    has_begun_statement: bool,
    descent: recursion::Descent,
    pub instructions: u64,
    /// What `main` returned, or what was given to `exit`.
    pub status: Option<i32>,
    /// What a thread other than the main one has returned.
    pub returned: Option<u64>,
}

/// A loop or a call that is being run at full speed. It is over once `frame` has passed `last_pc`,
/// or has returned.
#[derive(Clone, Copy)]
struct FastForward {
    frame: u32,
    last_pc: u32,
}

impl FastForward {
    const ENDLESS: Self = Self {
        frame: 0,
        last_pc: u32::MAX,
    };

    #[inline(always)]
    fn is_over_at(self, frame: u32, pc: u32) -> bool {
        frame < self.frame || frame == self.frame && pc > self.last_pc
    }
}

/// What the host cannot do by itself. The number is an index into the image's calls.
#[derive(Clone, Copy)]
pub enum Request {
    Service(Service, u32),
    Launch(u32),
}

impl Host {
    pub fn begin_step(&mut self) {
        self.begin_turn(LONGEST_STEP);
    }

    /// Begins a step of at most `budget` instructions.
    pub fn begin_turn(&mut self, budget: u32) {
        self.budget = budget;
        self.has_begun_statement = self.is_fast_forwarding();
        self.fast_forwarded = self.is_fast_forwarding();
        self.note_descent();
    }

    pub fn is_fast_forwarding(&self) -> bool {
        self.fast_forward.is_some()
    }

    pub fn is_between_statements(&self) -> bool {
        self.image.places[self.thread.pc as usize].starts_statement
    }

    /// Makes this step take up a statement that the last one left half done.
    pub fn continue_statement(&mut self) {
        self.has_begun_statement = true;
    }

    /// Goes on with the step until it is over, or until it needs the machine. It can be resumed
    /// again after a fault that is not fatal.
    pub fn resume<W: Watcher>(
        &mut self,
        memory: &mut Memory,
        process: &mut Process,
        checks: bool,
        watcher: &mut W,
        probe: &mut Probe,
    ) -> Outcome<Option<Request>> {
        let image = self.image.clone();
        while self.budget > 0 && !self.has_ended() {
            let Thread { pc, frame, .. } = self.thread;
            if !self.is_fast_forwarding() && self.ends_step_here(memory, watcher) {
                break;
            }
            let mut returning_to = None;
            if probe.is_on() {
                self.thread.probe_statement(&image, probe);
                if probe.has_stopped() {
                    break;
                }
                returning_to = self.thread.returning_to(&image);
            }
            let allowed = if self.is_fast_forwarding() && !probe.is_on() {
                self.budget
            } else {
                1
            };
            let mut left = allowed;
            let mut access = Access {
                watcher,
                memory,
                checks,
                fast_forward: self.fast_forward.unwrap_or(FastForward::ENDLESS),
            };
            let event = run(&mut self.thread, &image, &mut access, &mut left);
            self.spend(u64::from(allowed - left), process);
            process.nanoseconds -= watcher.take_free();

            match event? {
                Event::Paused => self.note_repeats(pc, frame),
                Event::Native(Native::Math(math), call) => {
                    libc::compute(math, &image.calls[call as usize], &mut self.thread)
                }
                Event::Native(Native::Service(service), call) => {
                    if !self.serve(service, call, memory, process, watcher)? {
                        return Ok(Some(Request::Service(service, call)));
                    }
                }
                Event::Ended(code) if W::THREADS && !self.is_main_thread => {
                    self.returned = Some(self.value_returned_by(&code));
                    break;
                }
                Event::Ended(code) => {
                    if self.is_in_main() {
                        self.status = Some(self.thread.narrow[code.a as usize][0] as i32);
                    }
                    self.start_root(self.root + 1, memory)?;
                }
                Event::Other(code) if code.op == Opcode::Launch => {
                    self.fast_forward = None;
                    return Ok(Some(Request::Launch(code.x)));
                }
                Event::Other(code) => self.execute(&code, memory, process, checks, watcher)?,
            }
            if let Some(call) = returning_to {
                self.thread.probe_return(call, &image, probe);
                if probe.has_stopped() {
                    break;
                }
            }
        }
        if self.has_ended() {
            process.flush_streams()?;
        }
        if probe.has_stopped() {
            // No statement has just run, so the variables are those of the place of the pause.
            self.statement = None;
        }
        Ok(None)
    }

    /// The thread for a debugger, unless it has ended. See [`Debuggee::new`] for `is_held`.
    pub fn debuggee(&self, is_held: bool) -> Option<Debuggee<'_, 1>> {
        if self.has_ended() || self.returned.is_some() || self.thread.frames.is_empty() {
            return None;
        }
        let Thread { pc, frame, .. } = self.thread;
        let next = Location { pc, frame };
        Some(Debuggee::new(&self.thread, &self.image, next, is_held))
    }

    /// Decides whether the step ends before the next instruction, and notes the statement that it
    /// begins if not.
    #[inline(always)]
    fn ends_step_here<W: Watcher>(&mut self, memory: &Memory, watcher: &mut W) -> bool {
        let pc = self.thread.pc as usize;
        let place = self.image.places[pc];
        if place.starts_statement {
            if self.has_begun_statement {
                return true;
            }
            self.has_begun_statement = true;
            self.statement = Some(place.statement);
        }
        W::THREADS && watcher.ends_step_before(memory, &self.thread, &self.image.code[pc])
    }

    fn value_returned_by(&self, code: &Code) -> u64 {
        if code.flags & opcode::HAS_VALUE == 0 {
            return 0;
        }
        self.thread.get(Value::new(code.a, code.scalar), 0)
    }

    /// Charges for instructions. The host runs one a nanosecond.
    fn spend(&mut self, instructions: u64, process: &mut Process) {
        let from_budget = instructions.min(LONGEST_STEP.into()) as u32;
        self.budget = self.budget.saturating_sub(from_budget);
        self.instructions += instructions;
        process.nanoseconds += instructions;
    }

    /// Starts or stops fast-forwarding, after a pause in a run that began at `pc` of `frame`.
    fn note_repeats(&mut self, pc: u32, frame: u32) {
        if let Some(fast_forward) = self.fast_forward {
            if fast_forward.is_over_at(self.thread.frame, self.thread.pc) {
                self.fast_forward = None;
            }
            return;
        }
        let has_looped = self.thread.frame == frame && self.thread.pc <= pc;
        let has_called = self.thread.frame > frame;
        if !has_looped && !has_called {
            return;
        }
        let stepped = if has_looped {
            self.patience
        } else {
            CALLS_STEPPED
        };
        if self.repeats[pc as usize] < stepped {
            Rc::make_mut(&mut self.repeats)[pc as usize] += 1;
        } else {
            self.fast_forward = Some(FastForward { frame, last_pc: pc });
            self.fast_forwarded |= !self.image.places[pc as usize].pos.in_library();
        }
    }

    /// Returns the variables that are in scope in the user's own code.
    pub fn variables(&self, memory: &Memory) -> Vec<(&Variable, Whereabouts)> {
        let Self { thread, image, .. } = self;
        let Location { pc, frame } = thread.in_user_code(image, thread.pc, thread.frame);
        let routine = thread.frames.get(frame as usize).map(|frame| frame.routine);
        // The scope is that of the statement that has just run, unless the thread has left its
        // routine.
        let statement = match self.statement {
            Some(latest) if Some(image.statements[latest as usize].routine) == routine => latest,
            _ => image.places[pc as usize].statement,
        };
        inspect::variables(thread, image, memory, Scope { frame, statement }, 0)
    }

    /// Adds a report of the fault, unless it is known already, or is a minor one that only `checks`
    /// asks for.
    pub fn report(
        &self,
        fault: Fault,
        step: u64,
        checks: bool,
        memory: &Memory,
        reports: &mut Rc<Reports>,
    ) {
        let is_only_checked = matches!(fault, Fault::Memory(..)) && !fault.is_fatal();
        if (checks || !is_only_checked) && reports.is_new(self.pos_of(&fault), &fault) {
            Rc::make_mut(reports).add(self.report_of(fault, step, memory));
        }
    }

    pub fn report_of(&self, fault: Fault, step: u64, memory: &Memory) -> Report {
        let name = fault.access().and_then(|access| {
            inspect::name_of(&self.thread, &self.image, memory, access.pointer, 0)
        });
        Report {
            step,
            pos: self.pos_of(&fault),
            thread: None,
            shape: None,
            name,
            recursion: self.recursion_behind(&fault),
            fault,
        }
    }

    pub fn bytes(&self) -> usize {
        self.thread.bytes()
    }
}
