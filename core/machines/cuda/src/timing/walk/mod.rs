//! One pass along one trace, which works out what each instruction would cost once optimized.
//!
//! The pass interprets the trace over symbolic values. Each register holds a [`Value`], which is a
//! value number and a constant offset. An instruction whose result is a constant, or is known
//! already, costs nothing, and any other emits a [`Step`]. A call only copies values to the
//! callee's parameters, which inlines it. A loop's test is free while it compares constants, which
//! unrolls the loop.
//!
//! The invariant is that a register holds no more than a compiler could know, although the trace
//! shows which way each branch went. So what is assigned under a branch on data is forgotten where
//! the arms meet, and what a rolled loop assigns is forgotten as the loop is entered. If the pass
//! finds that a loop must stay rolled, or a local must stay in memory, it tells the [`Optimizer`]
//! and stops, to be run again from the start.

mod memory;

use super::costs::{self, Unit};
use super::optimizer::{Optimizer, loop_start};
use super::trace::Trace;
use super::values::{Operation, Step, Value, Values};
use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::{Binary, Scalar};
use lockstep_vm::image::opcode::{HAS_VALUE, unsigned};
use lockstep_vm::image::{self, Call, Callee, Code, Image, Native, Opcode, Service};
use std::collections::BTreeMap;

/// A loop of more rounds than this stays a loop.
const MOST_UNROLLED: u32 = 32;
/// Since Fermi, nvcc writes out this many rounds of any other loop that counts in constant steps.
const ROUNDS_AT_ONCE: u32 = 4;

/// The comparison that a branch makes.
#[derive(Clone, Copy)]
struct Test {
    comparison: Binary,
    scalar: Scalar,
    left: Value,
    right: Value,
}

impl Test {
    fn depends_on_data(&self) -> bool {
        !self.left.is_constant() || !self.right.is_constant()
    }
}

/// A branch that depends on data, whose arms have not yet met again.
#[derive(Clone, Copy, PartialEq)]
struct OpenBranch {
    pc: u32,
    meeting: u32,
}

pub struct Walk<'a, 'o> {
    optimizer: &'o mut Optimizer<'a>,
    image: &'a Image,
    trace: &'o Trace,
    values: Values<'a>,
    /// What the narrow registers hold, and then the wide ones.
    registers: Vec<Value>,
    /// The index of the next access among the trace's costs.
    next_cost: usize,
    /// For the last instruction of each loop, the rounds since the loop was entered.
    rounds: Vec<u32>,
    /// The value numbers that each loop's test last compared. A constant step does not change them.
    compared: Vec<[u32; 2]>,
    open_branches: Vec<OpenBranch>,
    /// The latest call of each routine.
    callers: Vec<Option<&'a Call>>,
    /// What the locals that are kept in registers hold, by the address of each word.
    locals: BTreeMap<Value, Value>,
    /// For a pointer made from another by a variable index, the number that it started from.
    roots: BTreeMap<u32, u32>,
    /// After a store to shared memory, no load from it may be moved up, until the region ends.
    stored_to_shared: bool,
}

impl<'a, 'o> Walk<'a, 'o> {
    pub fn new(optimizer: &'o mut Optimizer<'a>, trace: &'o Trace) -> Self {
        let image = optimizer.image;
        let narrow = image.narrow.iter().map(|&bits| u64::from(bits));
        let initial = narrow.chain(image.wide.iter().copied());
        let mut registers = Vec::new();
        for (number, (bits, &is_constant)) in
            (1..).zip(initial.zip(image.constant.iter().flatten()))
        {
            registers.push(if is_constant {
                Value::constant(bits)
            } else {
                Value { number, offset: 0 }
            });
        }
        Self {
            values: Values::new(optimizer.device, registers.len()),
            optimizer,
            image,
            trace,
            registers,
            next_cost: 0,
            rounds: vec![0; image.code.len()],
            compared: vec![[0; 2]; image.code.len()],
            open_branches: Vec::new(),
            callers: vec![None; image.routines.len()],
            locals: BTreeMap::new(),
            roots: BTreeMap::new(),
            stored_to_shared: false,
        }
    }

    /// It stops early if it learns something that makes its work so far wrong.
    pub fn run(mut self) -> Vec<Step> {
        for pc in self.trace.pcs() {
            self.close_branches(pc);
            // The library's instructions are put down to the user's code that called it.
            if !self.image.places[pc as usize].pos.in_library() {
                self.values.pc = pc;
            }
            self.instruction(pc, &self.image.code[pc as usize]);
            if self.optimizer.learned {
                break;
            }
        }
        self.values.finish()
    }

    fn register(&mut self, wide: bool, register: u32) -> &mut Value {
        let first = if wide { self.image.narrow.len() } else { 0 };
        &mut self.registers[first + register as usize]
    }

    fn read(&mut self, scalar: Scalar, register: u32) -> Value {
        *self.register(scalar.is_wide(), register)
    }

    fn write(&mut self, to: Option<image::Value>, value: Value) {
        if let Some(to) = to {
            *self.register(to.scalar.is_wide(), to.register) = value;
        }
    }

    /// Where the arms of a branch meet, a compiler does not know which of them ran.
    fn close_branches(&mut self, pc: u32) {
        while let Some(&branch) = self.open_branches.last()
            && pc >= branch.meeting
            && self.image.routine_at(pc) == self.image.routine_at(branch.pc)
        {
            self.open_branches.pop();
            self.forget_written(branch.pc, branch.meeting);
        }
    }

    /// What is assigned in these instructions is not a constant outside them.
    fn forget_written(&mut self, start: u32, end: u32) {
        for code in &self.image.code[start as usize..end as usize] {
            let Some(to) = self.image.result_of(code) else {
                continue;
            };
            let value = self.read(to.scalar, to.register);
            let value = self.values.forget(value);
            self.write(Some(to), value);
        }
    }

    fn instruction(&mut self, pc: u32, code: &'a Code) {
        if let Some((comparison, scalar)) = code.op.as_branch() {
            let test = Test {
                comparison,
                scalar,
                left: self.read(scalar, code.a),
                right: self.read(scalar, code.b),
            };
            self.branch(pc, code, Some(test));
            return;
        }
        match code.op {
            Opcode::Jump => self.branch(pc, code, None),
            Opcode::Store1 | Opcode::Store2 | Opcode::Store4 | Opcode::Store8 => {
                let address = self.address(code);
                let value = self.read(code.scalar, code.d);
                self.store(address, &[value]);
            }
            Opcode::Copy => self.copy(code),
            Opcode::Call | Opcode::Native => self.call(&self.image.calls[code.x as usize]),
            Opcode::Return => self.return_to_caller(pc, code),
            _ => {
                if let Some(value) = self.evaluate(code) {
                    self.write(self.image.result_of(code), value);
                }
            }
        }
    }

    /// The value that an instruction works out. `None` for one that only the simulator needs.
    fn evaluate(&mut self, code: &Code) -> Option<Value> {
        if let Some((operation, scalar)) = code.op.as_binary() {
            // The sign matters to these only in the check for overflow, which a GPU does not make.
            let scalar = match operation {
                Binary::Add | Binary::Sub | Binary::Mul => unsigned(scalar),
                _ => scalar,
            };
            let left = self.read(scalar, code.a);
            let right = self.read(scalar, code.b);
            return Some(self.values.binary(operation, scalar, left, right));
        }
        if code.op == Opcode::Convert || code.op.as_conversion().is_some() {
            return Some(self.convert(code));
        }
        match code.op {
            Opcode::Address | Opcode::Advance => Some(self.address(code)),
            Opcode::Load1 | Opcode::Load2 | Opcode::Load4 | Opcode::Load8 => {
                let address = self.address(code);
                Some(self.load(address, 1)[0])
            }
            _ => None,
        }
    }

    /// Only a conversion to or from floating point takes an instruction.
    fn convert(&mut self, code: &Code) -> Value {
        let (from, to) = code.op.as_conversion().unwrap_or((code.from, code.scalar));
        let value = self.read(from, code.a);
        if let Some(bits) = value.bits() {
            return Value::constant(converted(from, to, bits));
        }
        if from == to {
            return value;
        }
        if !from.is_float() && !to.is_float() {
            // The constant part of a narrow value may be negative, whatever the value's type.
            let offset_type = if from.is_wide() { from } else { Scalar::I32 };
            let offset = converted(offset_type, to, value.offset);
            return Value { offset, ..value };
        }
        let widest = if from == Scalar::F64 { from } else { to };
        let unit = costs::float_unit(widest, self.optimizer.device);
        self.values
            .reuse_or(Operation::convert(to), value, value, |values| {
                values.emit(unit.once(), &[value])
            })
    }

    /// A jump, or a branch with a `test`. It costs nothing unless the test depends on data.
    fn branch(&mut self, pc: u32, code: &Code, test: Option<Test>) {
        let test = test.filter(Test::depends_on_data);
        let ends_loop = loop_start(pc, code).is_some();
        if let Some(test) = test
            && !(ends_loop && self.is_between_unrolled_rounds(pc, test))
        {
            self.emit_branch(test);
        }

        if ends_loop {
            self.rounds[pc as usize] += 1;
            if test.is_some() || self.rounds[pc as usize] > MOST_UNROLLED + 1 {
                self.optimizer.keep_rolled(pc);
            }
        } else if test.is_some() {
            self.open_branch(pc, code);
        }

        // A loop that starts just after this instruction is being entered.
        if let Some(end) = self.optimizer.loop_ends[pc as usize + 1] {
            self.rounds[end as usize] = 0;
            if self.optimizer.rolled[end as usize] {
                self.forget_written(pc + 1, end);
            }
        }
    }

    fn emit_branch(
        &mut self,
        Test {
            comparison,
            scalar,
            left,
            right,
        }: Test,
    ) {
        let is_predicate =
            comparison == Binary::Eq && right == Value::constant(0) && left.offset == 0;
        let predicate = if is_predicate {
            left
        } else {
            self.values.binary(comparison, scalar, left, right)
        };
        self.values.emit(Unit::Integer.once(), &[predicate]);
        self.end_region();
    }

    fn open_branch(&mut self, pc: u32, code: &Code) {
        // If the first arm ends by jumping over an `else`, the arms meet where that jump lands.
        let far = code.x.max(code.y);
        let before = &self.image.code[far as usize - 1];
        let meeting = if before.op == Opcode::Jump {
            before.x.max(far)
        } else {
            far
        };
        let branch = OpenBranch { pc, meeting };
        if !self.open_branches.contains(&branch) {
            self.open_branches.push(branch);
        }
    }

    /// Whether a loop's test falls between two rounds that are written out together.
    fn is_between_unrolled_rounds(&mut self, pc: u32, test: Test) -> bool {
        let numbers = [test.left.number, test.right.number];
        let previous = std::mem::replace(&mut self.compared[pc as usize], numbers);
        previous == numbers
            && !(self.rounds[pc as usize] + 1).is_multiple_of(ROUNDS_AT_ONCE)
            && !self.optimizer.device.is_tesla()
    }

    fn end_region(&mut self) {
        self.values.end_region();
        self.stored_to_shared = false;
    }

    /// Every call of the program's own functions is inlined.
    fn call(&mut self, call: &'a Call) {
        let arguments: Vec<Value> = call
            .arguments
            .iter()
            .map(|argument| self.read(argument.scalar, argument.register))
            .collect();
        let result = match call.callee {
            Callee::Routine(routine) => {
                self.callers[routine.index()] = Some(call);
                let parameters = &self.image.routines[routine.index()].parameters;
                for (&parameter, value) in parameters.iter().zip(arguments) {
                    self.write(Some(parameter), value);
                }
                return;
            }
            Callee::Native(Native::Math(math)) => {
                let scalar = call.result.map_or(Scalar::F32, |result| result.scalar);
                let (first, refinement) = costs::math(math, scalar, self.optimizer.device);
                let estimate = self.values.emit(first, &arguments);
                refinement.map_or(estimate, |sequence| self.values.emit(sequence, &[estimate]))
            }
            Callee::Native(Native::Service(service)) if service.is_atomic() => {
                self.atomic(&arguments, call.result.is_some())
            }
            Callee::Native(Native::Service(service)) if service.is_barrier() => {
                self.values.emit(Unit::Barrier.once(), &arguments);
                self.end_region();
                self.values.unknown()
            }
            Callee::Native(Native::Service(
                Service::Shuffle | Service::ShuffleUp | Service::ShuffleDown | Service::ShuffleXor,
            )) => self.values.emit(Unit::Shuffle.once(), &arguments[1..]),
            Callee::Native(Native::Service(Service::Printf)) => {
                self.values.emit(Unit::Print.once(), &arguments)
            }
            _ => self.values.emit(Unit::Integer.once(), &arguments),
        };
        self.write(call.result, result);
    }

    fn return_to_caller(&mut self, pc: u32, code: &Code) {
        let mut value = self.read(code.scalar, code.a);
        // Which `return` a lane takes may depend on its data.
        if !self.open_branches.is_empty() {
            value = self.values.forget(value);
        }
        if code.flags & HAS_VALUE != 0
            && let Some(call) = self.callers[self.image.routine_at(pc).index()]
        {
            self.write(call.result, value);
        }
    }
}
