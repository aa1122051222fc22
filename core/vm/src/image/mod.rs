//! A program, or one kernel of it, laid out for the interpreter.
//!
//! Every function has registers of its own in one file, and constants have registers that never change. So an
//! operand is just an index, and a call saves nothing unless it is recursive.

mod link;
mod natives;
pub mod opcode;
mod registers;

pub use natives::{Math, Native, Service};
pub use opcode::{Code, Opcode};
pub use registers::pressure;

use lockstep_cc::Pos;
use lockstep_cc::ir::{Function, Program, Scalar};
use std::ops::Range;
use std::rc::Rc;

pub struct Image {
    pub program: Rc<Program>,
    pub code: Vec<Code>,
    /// Beside each instruction.
    pub places: Vec<Place>,
    pub routines: Vec<Routine>,
    /// By function.
    routine_of: Vec<Option<u32>>,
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
}

#[derive(Clone, Copy)]
pub struct Place {
    pub pos: Pos,
    /// The latest statement to begin before it. Meaningless in the library.
    pub statement: u32,
    pub starts_statement: bool,
}

#[derive(Clone, Copy)]
pub struct Statement {
    pub pos: Pos,
    pub routine: u32,
    /// Its number in that routine.
    pub local: u32,
}

#[derive(Default)]
pub struct Routine {
    pub function: u32,
    pub entry: u32,
    /// Where each of the function's registers went.
    pub registers: Vec<u32>,
    pub narrow: Range<usize>,
    pub wide: Range<usize>,
    pub parameters: Vec<Value>,
    /// The slots that are in memory, each with the wide register that points to it.
    pub slots: Vec<(u32, u32)>,
}

/// A register, and what it holds.
#[derive(Clone, Copy)]
pub struct Value {
    pub register: u32,
    pub scalar: Scalar,
}

#[derive(Clone, Copy)]
pub enum Callee {
    Routine(u32),
    Native(Native),
    /// This wide register points to it.
    Pointer(u32),
}

pub struct Call {
    pub callee: Callee,
    /// The function that it names, unless it goes through a pointer.
    pub function: Option<u32>,
    pub arguments: Vec<Value>,
    pub result: Option<Value>,
}

impl Image {
    pub fn function(&self, routine: u32) -> &Function {
        &self.program.functions[self.routines[routine as usize].function as usize]
    }

    pub fn routine_of(&self, function: u32) -> Option<u32> {
        *self.routine_of.get(function as usize)?
    }

    /// What a function pointer leads to, if this side can call it.
    pub fn callee_at(&self, pointer: u64) -> Option<Callee> {
        let function = lockstep_cc::ir::function_at(pointer)?;
        let native =
            || Native::of(self.program.functions.get(function as usize)?).map(Callee::Native);
        self.routine_of(function)
            .map(Callee::Routine)
            .or_else(native)
    }

    /// A function pointer may have been cast, so what it leads to need not take these arguments.
    pub fn accepts(&self, callee: Callee, call: &Call) -> bool {
        let Callee::Routine(routine) = callee else {
            return true;
        };
        let is_wide = |value: &Value| value.scalar.is_wide();
        call.arguments
            .iter()
            .map(is_wide)
            .eq(self.routines[routine as usize]
                .parameters
                .iter()
                .map(is_wide))
    }

    /// The statement that a warp at `pc` will run next, or is in the middle of.
    pub fn statement_ahead(&self, mut pc: u32) -> Option<&Statement> {
        while self.code[pc as usize].op == Opcode::Jump && self.code[pc as usize].x > pc {
            pc = self.code[pc as usize].x;
        }
        self.statements
            .get(self.places[pc as usize].statement as usize)
            .filter(|_| !self.places[pc as usize].pos.in_library())
    }

    pub fn routine_at(&self, pc: u32) -> usize {
        self.routines.partition_point(|routine| routine.entry <= pc) - 1
    }

    /// The register that an instruction writes.
    pub fn result_of(&self, code: &Code) -> Option<Value> {
        let of_binary = code.op.as_binary().map(|(operation, scalar)| {
            if operation.compares() {
                Scalar::U32
            } else {
                scalar
            }
        });
        let scalar = match code.op {
            Opcode::Call | Opcode::Native => return self.calls[code.x as usize].result,
            Opcode::Address | Opcode::Advance => Scalar::U64,
            Opcode::Convert | Opcode::Load1 | Opcode::Load2 | Opcode::Load4 | Opcode::Load8 => {
                code.scalar
            }
            op => of_binary.or(op.as_conversion().map(|(_, to)| to))?,
        };
        Some(Value {
            register: code.d,
            scalar,
        })
    }

    /// What follows `__runtime_` in the name that each call is to: a programming model's own services.
    pub fn runtime_calls(&self) -> impl Iterator<Item = Option<&str>> {
        self.calls.iter().map(|call| {
            self.program
                .functions
                .get(call.function? as usize)?
                .name
                .strip_prefix(natives::RUNTIME_PREFIX)
        })
    }

    pub fn uses(&self, service: Service) -> bool {
        self.code
            .iter()
            .any(|code| self.service_of(code) == Some(service))
    }

    pub fn service_of(&self, code: &Code) -> Option<Service> {
        match self
            .calls
            .get(code.x as usize)
            .filter(|_| code.op == Opcode::Native)?
            .callee
        {
            Callee::Native(Native::Service(service)) => Some(service),
            _ => None,
        }
    }
}
