//! What went wrong, and where.

use lockstep_cc::Pos;
use lockstep_protocol::{Msg, Severity};
use lockstep_vm::fault::{self, Fault, Raised};
use lockstep_vm::image::Image;

const MAX_REPORTS: usize = 20;

/// An instruction of the user's own code, which is usually a call of MPI.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Site(pub(super) u32);

impl Site {
    pub fn pos(self, image: &Image) -> Pos {
        image.places[self.0 as usize].pos
    }

    /// The function that it calls.
    pub fn name(self, image: &Image) -> &str {
        let function = image
            .calls
            .get(image.code[self.0 as usize].x as usize)
            .and_then(|call| call.function);
        function.map_or("MPI", |function| {
            &image.program.functions[function as usize].name
        })
    }
}

/// A rank that cannot go on.
#[derive(Clone, Copy)]
pub struct Waiting {
    pub rank: u32,
    pub site: Site,
    pub sends: bool,
    /// `None` if any rank will do.
    pub peer: Option<u32>,
    /// `None` for any tag, and in a collective.
    pub tag: Option<i32>,
}

/// A mistake in the use of MPI. The lab adds `who` and `call` to its message.
#[derive(Clone)]
pub struct Mistake {
    pub code: &'static str,
    pub message: Msg,
    pub severity: Severity,
    pub fatal: bool,
    /// Another call that is part of it, for `other_call` and `other_line`.
    pub other: Option<Site>,
    /// The number of the message at fault.
    pub message_number: Option<u64>,
    /// Who waits for whom, in a deadlock.
    pub waits: Vec<Waiting>,
}

impl Mistake {
    /// A real MPI would go on from it, and so do we.
    pub(super) fn minor(code: &'static str, message: Msg) -> Self {
        let (fatal, other, message_number, waits) = Default::default();
        Self {
            code,
            message,
            severity: Severity::Error,
            fatal,
            other,
            message_number,
            waits,
        }
    }

    pub(super) fn fatal(code: &'static str, message: Msg) -> Self {
        Self {
            fatal: true,
            ..Self::minor(code, message)
        }
    }

    pub(super) fn warning(code: &'static str, message: Msg) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::minor(code, message)
        }
    }

    pub(super) fn with(self, other: Site) -> Self {
        Self {
            other: Some(other),
            ..self
        }
    }

    pub(super) fn about(self, message_number: u64) -> Self {
        Self {
            message_number: Some(message_number),
            ..self
        }
    }
}

#[derive(Clone)]
pub enum Cause {
    /// Any C program could have it.
    Fault(fault::Report),
    Mistake(Mistake),
}

/// Why a call gives no answer.
pub(super) enum Stop {
    Fault(Box<Raised>),
    Mistake(Box<Mistake>),
    /// The call is to be made again in the rank's next turn.
    Later,
    /// It is to be made again once the rank is woken.
    Asleep,
}

impl From<Box<Raised>> for Stop {
    fn from(raised: Box<Raised>) -> Self {
        Self::Fault(raised)
    }
}

impl From<Mistake> for Stop {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(Box::new(mistake))
    }
}

#[derive(Clone)]
pub struct Report {
    pub step: u64,
    pub rank: u32,
    pub site: Site,
    pub pos: Pos,
    pub cause: Cause,
}

impl Report {
    pub fn mistake(&self) -> Option<&Mistake> {
        match &self.cause {
            Cause::Mistake(mistake) => Some(mistake),
            Cause::Fault(_) => None,
        }
    }

    pub fn fault(&self) -> Option<&Fault> {
        match &self.cause {
            Cause::Fault(report) => Some(&report.fault),
            Cause::Mistake(_) => None,
        }
    }

    fn is_fatal(&self) -> bool {
        self.fault().is_some_and(Fault::is_fatal)
            || self.mistake().is_some_and(|mistake| mistake.fatal)
    }
}

/// One report for each mistake, however many ranks make it.
#[derive(Clone, Default)]
pub struct Reports {
    /// In the order found.
    pub minor: Vec<Report>,
    /// It ended the run.
    pub fatal: Option<Report>,
}

impl Reports {
    pub fn all(&self) -> impl Iterator<Item = &Report> {
        self.minor.iter().chain(&self.fatal)
    }

    /// `code` is `None` for a read of an unset value.
    pub(super) fn is_new(&self, pos: Pos, code: Option<&str>) -> bool {
        let repeats = |known: &Report| {
            (known.pos.file, known.pos.line) == (pos.file, pos.line)
                && known.mistake().map(|mistake| mistake.code) == code
        };
        self.minor.len() < MAX_REPORTS && !self.minor.iter().any(repeats)
    }

    pub(super) fn add(&mut self, report: Report) {
        if report.is_fatal() {
            self.fatal.get_or_insert(report);
        } else if self.is_new(report.pos, report.mistake().map(|mistake| mistake.code)) {
            self.minor.push(report);
        }
    }
}
