//! A program, or one kernel of it, laid out for the interpreter.
//!
//! Every function has registers of its own in one file, and constants have registers that never
//! change. So an operand is just an index, and a call saves nothing unless it is recursive.

mod link;
mod liveness;
mod natives;
pub mod opcode;
mod registers;

pub use liveness::pressure;
pub use natives::{Math, Native, Service};
pub use opcode::{Code, Opcode};

use lockstep_cc::Pos;
use lockstep_cc::ir::{Function, FunctionId, Program, Register, Scalar};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

pub struct Image {
    pub program: Rc<Program>,
    pub code: Vec<Code>,
    /// Where each instruction comes from.
    pub places: Vec<Place>,
    pub routines: Vec<Routine>,
    /// The routine of each of the program's functions, if this image needs it.
    routine_of: Vec<Option<RoutineId>>,
    pub calls: Vec<Call>,
    pub statements: Vec<Statement>,
    /// What each register starts with. Register 0 of each file is always zero.
    pub narrow: Vec<u32>,
    pub wide: Vec<u64>,
    /// Whether each register is a constant: the narrow ones, and then the wide.
    pub constant: [Vec<bool>; 2],
    /// The narrow register of each of `threadIdx.x` and the rest, if it is used.
    pub specials: [Option<u32>; 12],
    /// The globals that the code names.
    pub globals: Vec<u32>,
    /// Whether a breakpoint stops before each instruction. It is found when it is first needed.
    pub(crate) stops: OnceCell<Vec<bool>>,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub pos: Pos,
    /// The latest statement to begin before the instruction. It means nothing in the library.
    pub statement: u32,
    pub starts_statement: bool,
}

#[derive(Clone, Copy)]
pub struct Statement {
    pub pos: Pos,
    pub routine: RoutineId,
    /// Its number in that routine.
    pub local: u32,
}

/// An index into [`Image::routines`]. The same function has another number in the program, and in
/// each image.
#[derive(Clone, Copy, PartialEq)]
pub struct RoutineId(pub u32);

impl RoutineId {
    /// The first root. In a GPU's image, that is the kernel.
    pub const FIRST: Self = Self(0);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A function as it is laid out in one image.
#[derive(Default)]
pub struct Routine {
    pub function: FunctionId,
    /// Its first instruction.
    pub entry: u32,
    /// Where each of the function's registers went.
    pub registers: Vec<u32>,
    /// Its own parts of the two register files, which a recursive call must save.
    pub narrow: Range<usize>,
    pub wide: Range<usize>,
    pub parameters: Vec<Value>,
    /// The function's slots that are in memory, in order.
    pub slots: Vec<StackSlot>,
}

#[derive(Clone, Copy)]
pub struct StackSlot {
    /// Its index among the function's slots.
    pub index: u32,
    /// The wide register that points to it.
    pub pointer: u32,
}

impl Routine {
    /// Finds one of the function's slots in [`Self::slots`].
    pub fn position_of(&self, slot: u32) -> Option<usize> {
        self.slots.binary_search_by_key(&slot, |own| own.index).ok()
    }
}

/// A register, and what it holds.
#[derive(Clone, Copy)]
pub struct Value {
    /// This is an index like the operands of a [`Code`]. The width of `scalar` says which of the
    /// two register files it indexes.
    pub register: u32,
    pub scalar: Scalar,
}

impl Value {
    #[inline(always)]
    pub fn new(register: u32, scalar: Scalar) -> Self {
        Self { register, scalar }
    }

    /// Whether the two have the same number in the same register file.
    pub fn is_same_register(self, other: Self) -> bool {
        self.register == other.register && self.scalar.is_wide() == other.scalar.is_wide()
    }
}

#[derive(Clone, Copy)]
pub enum Callee {
    Routine(RoutineId),
    Native(Native),
    /// The function that this wide register points to.
    Pointer(u32),
}

pub struct Call {
    pub callee: Callee,
    /// The function that it names, unless it goes through a pointer.
    pub function: Option<FunctionId>,
    pub arguments: Vec<Value>,
    pub result: Option<Value>,
}

impl Image {
    #[inline(always)]
    pub fn routine(&self, routine: RoutineId) -> &Routine {
        &self.routines[routine.index()]
    }

    pub fn function(&self, routine: RoutineId) -> &Function {
        &self.program.functions[self.routine(routine).function.index()]
    }

    /// Returns where one of a function's registers went. The type tells only its width.
    pub(crate) fn value_of(&self, routine: RoutineId, register: Register) -> Value {
        let is_wide = self.function(routine).wide[register.index()];
        let scalar = if is_wide { Scalar::U64 } else { Scalar::U32 };
        Value::new(self.routine(routine).registers[register.index()], scalar)
    }

    pub(crate) fn is_constant(&self, value: Value) -> bool {
        self.constant[usize::from(value.scalar.is_wide())][value.register as usize]
    }

    pub fn routine_of(&self, function: FunctionId) -> Option<RoutineId> {
        *self.routine_of.get(function.index())?
    }

    /// What a function pointer leads to, if this side can call it.
    pub fn callee_at(&self, pointer: u64) -> Option<Callee> {
        let function = FunctionId::at(pointer)?;
        if let Some(routine) = self.routine_of(function) {
            return Some(Callee::Routine(routine));
        }
        Native::of(self.program.functions.get(function.index())?).map(Callee::Native)
    }

    /// A function pointer may have been cast, so what it leads to need not take these arguments.
    pub fn accepts(&self, callee: Callee, call: &Call) -> bool {
        let Callee::Routine(routine) = callee else {
            return true;
        };
        let is_wide = |value: &Value| value.scalar.is_wide();
        let wanted = self.routine(routine).parameters.iter().map(is_wide);
        call.arguments.iter().map(is_wide).eq(wanted)
    }

    /// The statement that a warp at `pc` will run next, or is in the middle of.
    pub fn statement_ahead(&self, mut pc: u32) -> Option<&Statement> {
        while self.code[pc as usize].op == Opcode::Jump && self.code[pc as usize].x > pc {
            pc = self.code[pc as usize].x;
        }
        let place = &self.places[pc as usize];
        if place.pos.in_library() {
            return None;
        }
        self.statements.get(place.statement as usize)
    }

    pub fn routine_at(&self, pc: u32) -> RoutineId {
        let begun = self.routines.partition_point(|routine| routine.entry <= pc);
        RoutineId(begun as u32 - 1)
    }

    pub fn routine_ids(&self) -> impl Iterator<Item = RoutineId> {
        (0..self.routines.len() as u32).map(RoutineId)
    }

    /// The register that an instruction writes.
    pub fn result_of(&self, code: &Code) -> Option<Value> {
        let scalar = match code.op {
            Opcode::Call | Opcode::Native => return self.calls[code.x as usize].result,
            Opcode::Address | Opcode::Advance => Scalar::U64,
            Opcode::Convert | Opcode::Load1 | Opcode::Load2 | Opcode::Load4 | Opcode::Load8 => {
                code.scalar
            }
            op => match op.as_binary() {
                Some((operation, _)) if operation.compares() => Scalar::U32,
                Some((_, scalar)) => scalar,
                None => op.as_conversion()?.1,
            },
        };
        Some(Value::new(code.d, scalar))
    }

    /// For each call, returns the programming model's own service that it names: what follows
    /// `__runtime_`.
    pub fn runtime_calls(&self) -> impl Iterator<Item = Option<&str>> {
        self.calls.iter().map(|call| {
            let function = self.program.functions.get(call.function?.index())?;
            function.name.strip_prefix(natives::RUNTIME_PREFIX)
        })
    }

    pub fn uses(&self, service: Service) -> bool {
        self.code
            .iter()
            .any(|code| self.service_of(code) == Some(service))
    }

    pub fn service_of(&self, code: &Code) -> Option<Service> {
        if code.op != Opcode::Native {
            return None;
        }
        match self.calls.get(code.x as usize)?.callee {
            Callee::Native(Native::Service(service)) => Some(service),
            _ => None,
        }
    }
}
