//! What can go wrong in a run.

use crate::inspect::Named;
use crate::object::Object;
use crate::shape::{Illegal, Shape, ThreadId};
use lockstep_cc::Pos;
use lockstep_cc::ir::Name;

const MAX_REPORTS: usize = 20;

/// Boxed, so that the usual answer fits in a register.
pub type Outcome<T = ()> = Result<T, Box<Raised>>;

pub struct Raised {
    pub lane: usize,
    pub fault: Fault,
}

/// The memory that an access meant.
#[derive(Clone, Copy, Debug)]
pub struct MemoryAccess {
    pub pointer: u64,
    /// `None` if the pointer is to nothing that is remembered.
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
    /// The host's memory from the GPU, or the GPU's from the host.
    WrongSide,
    ReadOnly,
    Misaligned,
    Unset,
    /// The host did not wait for the GPU to finish writing it.
    InFlight,
    /// `free` of something that `malloc` did not return, and the like.
    BadFree,
}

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
    Depth,
    Stacks,
    ThreadStack,
    NestedWaits,
    Threads,
    RaceHistory,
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
        spot: MemoryAccess,
        touch: Touch,
        other: ThreadId,
        other_touch: Touch,
        other_pos: Pos,
    },
    /// `absent` threads of the block are elsewhere. One of them is at another barrier, or has ended.
    Barrier {
        waiting: u32,
        absent: u32,
        example: ThreadId,
        other_barrier: Option<Pos>,
    },
    Deadlock,
    Launch(Illegal),
    DivisionByZero,
    NotFunction,
    /// What `cudaMemcpyToSymbol` was given is not a variable on the GPU.
    NotSymbol,
    NoResult(Name),
    NegativeLength(i64),
    /// A conversion such as `%d`, and whether it had any argument at all.
    Format {
        conversion: String,
        has_argument: bool,
    },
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

    /// A real machine would go on from the others, and so do we.
    pub fn is_fatal(&self) -> bool {
        !matches!(
            self,
            Self::Memory(Misuse::Unset | Misuse::InFlight, _)
                | Self::NotSymbol
                | Self::Refused(..)
                | Self::UnsetVariable(_)
                | Self::Race { .. }
                | Self::Launch(_)
        )
    }

    pub fn spot(&self) -> Option<&MemoryAccess> {
        match self {
            Self::Memory(_, spot)
            | Self::Refused(_, spot)
            | Self::Unterminated(spot)
            | Self::Race { spot, .. } => Some(spot),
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
    /// `None` on the host.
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
    /// It ended the run.
    pub fatal: Option<Report>,
}

impl Reports {
    pub fn is_new(&self, pos: Pos, fault: &Fault) -> bool {
        let line = |pos: Pos| (pos.file, pos.line);
        let repeats = |known: &Report| match (&known.fault, fault) {
            (
                Fault::Race {
                    other_pos: theirs, ..
                },
                Fault::Race {
                    other_pos: ours, ..
                },
            ) => {
                let (old, new) = ([line(known.pos), line(*theirs)], [line(pos), line(*ours)]);
                old == new || old == [new[1], new[0]]
            }
            (Fault::Race { .. }, Fault::Memory(Misuse::Unset, _)) => explains(known, pos),
            (old, new) => {
                line(known.pos) == line(pos)
                    && std::mem::discriminant(old) == std::mem::discriminant(new)
            }
        };
        fault.is_fatal() || self.minor.len() < MAX_REPORTS && !self.minor.iter().any(repeats)
    }

    pub fn add(&mut self, report: Report) {
        if report.fault.is_fatal() {
            self.fatal = Some(report);
        } else {
            self.minor.retain(|known| {
                !matches!(known.fault, Fault::Memory(Misuse::Unset, _))
                    || !explains(&report, known.pos)
            });
            self.minor.push(report);
        }
    }
}

/// A read that races with a write finds no value or a value by luck of the schedule. Only the race is the mistake.
fn explains(race: &Report, read: Pos) -> bool {
    matches!(race.fault, Fault::Race { other_pos, .. } if [race.pos, other_pos].iter().any(|pos| (pos.file, pos.line) == (read.file, read.line)))
}

#[derive(Clone, Copy, Debug)]
pub struct Recursion {
    pub call: Pos,
    pub depth: usize,
}
