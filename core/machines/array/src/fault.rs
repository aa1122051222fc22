//! What can go wrong in a run.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    /// An index is outside its array. If the instruction names no array, the index is an address.
    Address {
        index: f64,
        array: Option<usize>,
    },
    NoSuchPe(f64),
    /// A route's distance is not whole, or is too long.
    Distance(f64),
    /// A routed word was used where none had arrived.
    MissingWord,
    NotWhole(f64),
    Overflow(f64),
    DivideByZero,
    /// A formula of the control unit has no finite value.
    Undefined,
    /// The machine is in a state that it was in this many instructions ago.
    Endless {
        period: u64,
    },
    TooLong,
    MemoryFull,
    OutputFull,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub pc: usize,
    /// The PE at fault. It is `None` if the fault is the control unit's, or every PE's.
    pub pe: Option<u32>,
    pub kind: FaultKind,
}

/// A fault on its way out of an instruction, before it is given the instruction's address.
pub(crate) struct Trap {
    pe: Option<u32>,
    kind: FaultKind,
}

pub(crate) type Outcome<T> = Result<T, Trap>;

impl Trap {
    pub(crate) fn in_pe(pe: usize, kind: FaultKind) -> Self {
        Self {
            pe: Some(pe as u32),
            kind,
        }
    }

    pub(crate) fn at(self, pc: usize) -> Fault {
        Fault {
            pc,
            pe: self.pe,
            kind: self.kind,
        }
    }
}

impl From<FaultKind> for Trap {
    fn from(kind: FaultKind) -> Self {
        Self { pe: None, kind }
    }
}
