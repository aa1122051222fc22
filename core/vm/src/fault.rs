//! What can go wrong in a run.

use crate::inspect::Named;
use crate::memory::Object;
use crate::shape::{Illegal, Shape, ThreadId};
use lockstep_cc::Pos;
use lockstep_cc::ir::{Binary, Name, Scalar};
use std::mem::discriminant;

const MAX_REPORTS: usize = 20;

/// The fault is boxed, so that the usual answer fits in a register.
pub type Outcome<T = ()> = Result<T, Box<Raised>>;

/// A fault, and the first lane that has it.
pub struct Raised {
    pub lane: usize,
    pub fault: Fault,
}

/// A read or a write, as the program meant it: an object and an offset, which may be out of bounds.
#[derive(Clone, Copy, Debug)]
pub struct MemoryAccess {
    pub pointer: u64,
    /// The object that the pointer names, unless it is none that is remembered.
    pub object: Option<Object>,
    pub offset: i64,
    pub size: u64,
    /// The size of an element, as far as the access tells.
    pub stride: u32,
    pub write: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misuse {
    Null,
    Wild,
    Freed,
    OutOfBounds,
    /// The GPU used the host's memory, or the host used the GPU's.
    WrongSide,
    ReadOnly,
    Misaligned,
    Unset,
    /// The host did not wait for the GPU to finish writing it.
    InFlight,
    /// The program freed something that the matching allocator did not return.
    BadFree,
}

/// What is wrong with a `FILE*`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StreamMisuse {
    Null,
    Closed,
    Wild,
}

/// The kind of an access.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Read = 1,
    Write,
    Atomic,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    Instructions,
    Memory,
    Output,
    Files,
    Depth,
    Stacks,
    ThreadStack,
    NestedWaits,
    Threads,
    RaceHistory,
}

/// Arithmetic that C leaves undefined, and what the machine made of it.
#[derive(Clone, Copy, Debug)]
pub enum Undefined {
    Binary {
        operation: Binary,
        scalar: Scalar,
        a: u64,
        b: u64,
        result: u64,
    },
    Conversion {
        from: Scalar,
        to: Scalar,
        bits: u64,
        result: u64,
    },
}

#[derive(Clone, Debug)]
pub enum Fault {
    Memory(Misuse, MemoryAccess),
    /// A runtime call was given such a pointer. It returns an error code, and the program goes on.
    Refused(Misuse, MemoryAccess),
    /// A string runs into bytes that were never set.
    Unterminated(MemoryAccess),
    UnsetVariable(Name),
    Race {
        access: MemoryAccess,
        touch: Touch,
        other: ThreadId,
        other_touch: Touch,
        other_pos: Pos,
    },
    /// A barrier can never open, since `absent` threads of the block are elsewhere. The `example`
    /// is at another barrier, or has ended.
    Barrier {
        waiting: u32,
        absent: u32,
        example: ThreadId,
        other_barrier: Option<Pos>,
    },
    Deadlock,
    /// A `std::thread` is destroyed before it has been joined or detached.
    StillJoinable,
    Launch(Illegal),
    /// The host traps on these two. A GPU goes on.
    DivisionByZero,
    DivisionOverflow,
    Undefined(Undefined),
    /// A kernel's `printf` has a conversion that only the host's knows, such as `%zu`.
    FormatOnGpu(String),
    NotFunction,
    /// What `cudaMemcpyToSymbol` was given is not a variable on the GPU.
    NotSymbol,
    NoResult(Name),
    NegativeLength(i64),
    /// A conversion such as `%d` has an argument of the wrong type, or none at all.
    Format {
        conversion: String,
        has_argument: bool,
    },
    Stream(StreamMisuse),
    Assertion(String),
    Thrown(String),
    Aborted,
    Unsupported(Name),
    Limit(Limit),
}

impl Fault {
    pub fn in_lane(self, lane: usize) -> Box<Raised> {
        Box::new(Raised { lane, fault: self })
    }

    /// Whether the fault ends the run. A real machine would go on from the others, and so do we.
    pub fn is_fatal(&self) -> bool {
        !matches!(
            self,
            Self::Memory(Misuse::Unset | Misuse::InFlight, _)
                | Self::NotSymbol
                | Self::Refused(..)
                | Self::UnsetVariable(_)
                | Self::Undefined(_)
                | Self::FormatOnGpu(_)
                | Self::Race { .. }
                | Self::Launch(_)
        )
    }

    pub fn access(&self) -> Option<&MemoryAccess> {
        match self {
            Self::Memory(_, access)
            | Self::Refused(_, access)
            | Self::Unterminated(access)
            | Self::Race { access, .. } => Some(access),
            _ => None,
        }
    }
}

impl From<Fault> for Box<Raised> {
    fn from(fault: Fault) -> Self {
        fault.in_lane(0)
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    pub step: u64,
    pub pos: Pos,
    /// The GPU thread that has the fault. It is `None` on the host.
    pub thread: Option<ThreadId>,
    pub shape: Option<Shape>,
    /// What the program calls the memory in question.
    pub name: Option<Named>,
    /// The deep recursion in which a limit was reached.
    pub recursion: Option<Recursion>,
    pub fault: Fault,
}

/// One report for each mistake, however many threads make it.
#[derive(Clone, Default)]
pub struct Reports {
    pub minor: Vec<Report>,
    /// The fault that ended the run.
    pub fatal: Option<Report>,
}

impl Report {
    /// Whether a fault at `pos` is the mistake that this report is already about.
    fn covers(&self, pos: Pos, fault: &Fault) -> bool {
        match (&self.fault, fault) {
            (
                Fault::Race {
                    other_pos: known_other,
                    ..
                },
                Fault::Race { other_pos, .. },
            ) => {
                let is_between = |first: Pos, second: Pos| {
                    self.pos.shares_line(first) && known_other.shares_line(second)
                };
                is_between(pos, *other_pos) || is_between(*other_pos, pos)
            }
            (Fault::Race { .. }, Fault::Memory(Misuse::Unset, _)) => self.is_race_on_line(pos),
            (known, _) => self.pos.shares_line(pos) && discriminant(known) == discriminant(fault),
        }
    }

    fn is_race_on_line(&self, pos: Pos) -> bool {
        let Fault::Race { other_pos, .. } = self.fault else {
            return false;
        };
        self.pos.shares_line(pos) || other_pos.shares_line(pos)
    }
}

impl Reports {
    pub fn is_new(&self, pos: Pos, fault: &Fault) -> bool {
        if fault.is_fatal() {
            return true;
        }
        self.minor.len() < MAX_REPORTS && !self.minor.iter().any(|known| known.covers(pos, fault))
    }

    pub fn add(&mut self, report: Report) {
        if report.fault.is_fatal() {
            self.fatal = Some(report);
            return;
        }
        // Whether a read that races with a write finds a value is the luck of the schedule. Only
        // the race is the mistake.
        self.minor.retain(|known| {
            let is_unset_read = matches!(known.fault, Fault::Memory(Misuse::Unset, _));
            !(is_unset_read && report.is_race_on_line(known.pos))
        });
        self.minor.push(report);
    }
}

/// A recursive call, and how many frames deep the thread is.
#[derive(Clone, Copy, Debug)]
pub struct Recursion {
    pub call: Pos,
    pub depth: usize,
}
