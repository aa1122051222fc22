//! What went wrong, and where.

use crate::{Envelope, Operation, RankId, World};
use lockstep_cc::Pos;
use lockstep_protocol::{Msg, Severity};
use lockstep_vm::fault;
use lockstep_vm::image::Image;
use std::rc::Rc;

const MOST_REPORTS: usize = 20;

/// An instruction of the user's own code, which is usually a call of MPI.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CallSite {
    pub(crate) pc: u32,
}

impl CallSite {
    pub fn pos(self, image: &Image) -> Pos {
        image.places[self.pc as usize].pos
    }

    /// The name of the function that it calls, or just "MPI" if that is not known.
    pub fn name(self, image: &Image) -> &str {
        let call = image.calls.get(image.code[self.pc as usize].x as usize);
        match call.and_then(|call| call.function) {
            Some(function) => &image.program.functions[function.index()].name,
            None => "MPI",
        }
    }
}

/// One call of MPI in a run: who made it, where, and in which step.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    pub rank: RankId,
    pub site: CallSite,
    pub step: u64,
}

/// A mistake in the use of MPI.
#[derive(Clone)]
pub struct Mistake {
    pub code: &'static str,
    /// The lab adds the arguments `who` and `call`.
    pub message: Msg,
    pub severity: Severity,
    /// Whether it ends the run.
    pub fatal: bool,
    /// Another call that is part of it, from which the lab adds `other_call` and `other_line`.
    pub other_site: Option<CallSite>,
    /// The number of the message at fault.
    pub message_number: Option<u64>,
    /// In a deadlock, what each rank is blocked on. Those in the cycle come first.
    pub blocked: Vec<Operation>,
}

impl Mistake {
    /// An error that a real MPI would go on from, as we do.
    pub(crate) fn minor(code: &'static str, message: Msg) -> Self {
        Self {
            code,
            message,
            severity: Severity::Error,
            fatal: false,
            other_site: None,
            message_number: None,
            blocked: Vec::new(),
        }
    }

    pub(crate) fn fatal(code: &'static str, message: Msg) -> Self {
        Self {
            fatal: true,
            ..Self::minor(code, message)
        }
    }

    pub(crate) fn warning(code: &'static str, message: Msg) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::minor(code, message)
        }
    }

    /// An argument that MPI would refuse. The message is `mpi.bad.<what>`, and it may mention the
    /// argument's value and the most that is allowed.
    pub(crate) fn bad_argument(what: &str, value: i64, most: i64) -> Self {
        let code = match what {
            "rank" | "minus-one" => "bad-rank",
            "too-many" => "limit",
            "representation" => "unsupported",
            _ if what.starts_with("epoch-") => "bad-epoch",
            _ => "bad-argument",
        };
        let message = Msg::within("mpi.bad", what)
            .with("value", value as f64)
            .with("most", most as f64);
        Self::fatal(code, message)
    }

    pub(crate) fn involving(mut self, other: CallSite) -> Self {
        self.other_site = Some(other);
        self
    }

    pub(crate) fn about(mut self, envelope: &Envelope) -> Self {
        self.message_number = Some(envelope.number);
        self
    }

    pub fn is_deadlock(&self) -> bool {
        !self.blocked.is_empty()
    }
}

#[derive(Clone)]
pub enum Cause {
    /// A fault that any C program could have.
    Fault(fault::Report),
    Mistake(Mistake),
}

#[derive(Clone)]
pub struct Report {
    pub step: u64,
    pub rank: RankId,
    pub site: CallSite,
    pub pos: Pos,
    pub cause: Cause,
}

impl Report {
    pub(crate) fn new(call: Call, pos: Pos, cause: Cause) -> Self {
        Self {
            step: call.step,
            rank: call.rank,
            site: call.site,
            pos,
            cause,
        }
    }

    pub fn mistake(&self) -> Option<&Mistake> {
        match &self.cause {
            Cause::Mistake(mistake) => Some(mistake),
            Cause::Fault(_) => None,
        }
    }

    /// The mistake's code, or `None` for a fault.
    pub(crate) fn code(&self) -> Option<&'static str> {
        Some(self.mistake()?.code)
    }

    fn is_fatal(&self) -> bool {
        match &self.cause {
            Cause::Fault(report) => report.fault.is_fatal(),
            Cause::Mistake(mistake) => mistake.fatal,
        }
    }
}

/// There is one report for each kind of mistake on each line, however many ranks make it.
#[derive(Clone, Default)]
pub struct Reports {
    /// The reports that did not end the run, in the order in which they were found.
    pub minor: Vec<Report>,
    /// The report that ended the run.
    pub fatal: Option<Report>,
}

impl Reports {
    pub fn all(&self) -> impl Iterator<Item = &Report> {
        self.minor.iter().chain(&self.fatal)
    }

    /// The same reports as [`Self::all`], with the fatal one first.
    pub fn gravest_first(&self) -> impl Iterator<Item = &Report> {
        self.fatal.iter().chain(&self.minor)
    }

    /// Whether a minor report would be kept. `code` is as [`Report::code`] gives it.
    pub(crate) fn is_new(&self, pos: Pos, code: Option<&str>) -> bool {
        let is_alike = |known: &Report| {
            known.pos.file == pos.file && known.pos.line == pos.line && known.code() == code
        };
        self.minor.len() < MOST_REPORTS && !self.minor.iter().any(is_alike)
    }

    pub(crate) fn add(&mut self, report: Report) {
        if report.is_fatal() {
            self.fatal.get_or_insert(report);
        } else if self.is_new(report.pos, report.code()) {
            self.minor.push(report);
        }
    }
}

impl World {
    /// Blames a call for a mistake. With the checks off, only a fatal one is kept.
    pub(crate) fn report(&mut self, call: Call, mistake: Mistake) {
        let pos = call.site.pos(&self.image);
        let is_kept =
            mistake.fatal || (self.settings.checks && self.reports.is_new(pos, Some(mistake.code)));
        if is_kept {
            let report = Report::new(call, pos, Cause::Mistake(mistake));
            Rc::make_mut(&mut self.reports).add(report);
        }
    }
}
