//! Turns the instructions that a warp ran into those that an optimizing compiler would have had it run.
//!
//! The IR that is stepped through stays as it was written. Along each trace, this folds constants, unrolls loops
//! whose bounds are known, reuses results, inlines calls and keeps small arrays and structs in registers.

pub use super::values::Step;

use super::costs::{self, Unit};
use super::trace::{Path, Trace};
use super::values::{Value, Values};
use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::{Binary, Scalar};
use lockstep_gpu::devices::Device;
use lockstep_vm::image::opcode::HAS_VALUE;
use lockstep_vm::image::{self, Call, Callee, Code, Image, Native, Opcode, Service};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A loop of more rounds than this stays a loop.
const MOST_UNROLLED: u32 = 32;
/// Since Fermi, nvcc writes out this many rounds of any other loop that counts in constant steps.
const ROUNDS_AT_ONCE: u32 = 4;

pub struct Optimizer<'a> {
    image: &'a Image,
    device: &'a Device,
    has_locals: bool,
    /// For the first instruction of each loop, its last.
    loop_ends: Vec<Option<u32>>,
    /// By last instruction: loops that cannot be unrolled.
    rolled: Vec<bool>,
    /// By the number of their pointer: locals that are indexed by a variable, and so stay in memory.
    in_memory: Vec<bool>,
    /// Either of those two has grown, so what was optimized before is wrong.
    learned: bool,
}

impl<'a> Optimizer<'a> {
    pub fn new(image: &'a Image, device: &'a Device) -> Self {
        let mut loop_ends = vec![None; image.code.len() + 1];
        for (pc, code) in (0..).zip(&image.code) {
            back_target(pc, code)
                .into_iter()
                .for_each(|start| loop_ends[start as usize] = Some(pc));
        }
        let registers = image.narrow.len() + image.wide.len();
        let has_locals = image
            .routines
            .iter()
            .any(|routine| !routine.slots.is_empty());
        Self {
            image,
            device,
            has_locals,
            loop_ends,
            rolled: vec![false; image.code.len()],
            in_memory: vec![false; registers + 1],
            learned: false,
        }
    }

    pub fn optimize_all(&mut self, traces: &[&Trace]) -> Vec<Rc<[Step]>> {
        let mut all: Vec<Rc<[Step]>> = Vec::new();
        let mut distinct: Vec<usize> = Vec::new();
        while let Some(trace) = traces.get(all.len()) {
            let same = distinct
                .iter()
                .rev()
                .take(16)
                .find(|&&index| traces[index].takes_same_path(trace));
            let steps = same.map(|&index| all[index].clone()).unwrap_or_else(|| {
                distinct.push(all.len());
                Walk::new(self, trace).run().into()
            });
            all.push(steps);
            if std::mem::take(&mut self.learned) {
                (all, distinct) = Default::default();
            }
        }
        all
    }
}

fn back_target(pc: u32, code: &Code) -> Option<u32> {
    let target = if code.op.as_branch().is_some() {
        code.x.min(code.y)
    } else {
        code.x
    };
    (target <= pc && (code.op == Opcode::Jump || code.op.as_branch().is_some())).then_some(target)
}

/// One pass along one trace.
struct Walk<'a, 'o> {
    optimizer: &'o mut Optimizer<'a>,
    image: &'a Image,
    trace: &'o Trace,
    values: Values<'a>,
    /// The narrow registers, and then the wide.
    registers: Vec<Value>,
    next_cost: usize,
    rounds: Vec<u32>,
    /// The numbers that each loop's test last compared. A constant step changes only their offsets.
    compared: Vec<[u32; 2]>,
    /// Branches that depend on data, and where their arms meet.
    open: Vec<(u32, u32)>,
    /// The latest call of each routine.
    callers: Vec<Option<&'a Call>>,
    /// What locals that are kept in registers hold, by pointer and offset.
    locals: BTreeMap<(u32, u64), Value>,
    /// For a pointer made from another by a variable index, the number that it started from.
    roots: BTreeMap<u32, u32>,
    stored_to_shared: bool,
}

impl<'a, 'o> Walk<'a, 'o> {
    fn new(optimizer: &'o mut Optimizer<'a>, trace: &'o Trace) -> Self {
        let image = optimizer.image;
        let initial = image
            .narrow
            .iter()
            .map(|&bits| u64::from(bits))
            .chain(image.wide.iter().copied())
            .zip(image.constant.iter().flatten());
        let registers: Vec<Value> = (1..)
            .zip(initial)
            .map(|(number, (bits, &constant))| {
                if constant {
                    Value::constant(bits)
                } else {
                    Value { number, offset: 0 }
                }
            })
            .collect();
        let (values, rounds, callers) = (
            Values::new(optimizer.device, registers.len()),
            vec![0; image.code.len()],
            vec![None; image.routines.len()],
        );
        let (next_cost, open, locals, roots, stored_to_shared) = Default::default();
        Self {
            optimizer,
            image,
            trace,
            values,
            registers,
            next_cost,
            rounds,
            compared: vec![[0; 2]; image.code.len()],
            open,
            callers,
            locals,
            roots,
            stored_to_shared,
        }
    }

    fn place(&mut self, wide: bool, register: u32) -> &mut Value {
        &mut self.registers[register as usize + if wide { self.image.narrow.len() } else { 0 }]
    }

    fn get(&mut self, value: image::Value) -> Value {
        *self.place(value.scalar.is_wide(), value.register)
    }

    fn set(&mut self, to: Option<image::Value>, value: Value) {
        to.into_iter()
            .for_each(|to| *self.place(to.scalar.is_wide(), to.register) = value);
    }

    fn run(mut self) -> Vec<Step> {
        for pc in self.trace.pcs() {
            while let Some((start, end)) = self.open.pop_if(|(start, end)| {
                pc >= *end && self.image.routine_at(pc) == self.image.routine_at(*start)
            }) {
                self.forget_written(start, end);
            }
            self.values.pc = if self.image.places[pc as usize].pos.in_library() {
                self.values.pc
            } else {
                pc
            };
            self.instruction(pc, &self.image.code[pc as usize]);
            if self.optimizer.learned {
                break;
            }
        }
        self.values.finish()
    }

    /// What is assigned in these instructions is not a constant outside them.
    fn forget_written(&mut self, start: u32, end: u32) {
        for to in self.image.code[start as usize..end as usize]
            .iter()
            .filter_map(|code| self.image.result_of(code))
        {
            let value = self.get(to);
            let value = self.values.forget(value);
            self.set(Some(to), value);
        }
    }

    fn instruction(&mut self, pc: u32, code: &'a Code) {
        let operands = |this: &mut Self, scalar: Scalar| {
            [code.a, code.b].map(|register| *this.place(scalar.is_wide(), register))
        };
        let value = match code.op {
            op if op.as_binary().is_some() => op.as_binary().map(|(operation, scalar)| {
                let [a, b] = operands(self, scalar);
                self.values.binary(operation, scalar, a, b)
            }),
            op if op == Opcode::Convert || op.as_conversion().is_some() => Some(self.convert(code)),
            op if op == Opcode::Jump || op.as_branch().is_some() => {
                let tested = op
                    .as_branch()
                    .map(|(test, scalar)| (test, scalar, operands(self, scalar)));
                return self.branch(pc, code, tested);
            }
            Opcode::Address | Opcode::Advance => Some(self.address(code)),
            Opcode::Load1 | Opcode::Load2 | Opcode::Load4 | Opcode::Load8 => {
                let address = self.address(code);
                Some(self.load(address, 1)[0])
            }
            Opcode::Store1 | Opcode::Store2 | Opcode::Store4 | Opcode::Store8 => {
                let (address, value) = (
                    self.address(code),
                    *self.place(code.scalar.is_wide(), code.d),
                );
                return self.store(address, &[value]);
            }
            Opcode::Copy => {
                let [to, from] = operands(self, Scalar::U64);
                let words = self.load(from, code.x.div_ceil(4).clamp(1, 64));
                return if code.x > 0 {
                    self.store(to, &words)
                } else {
                    self.next_cost -= 1
                };
            }
            Opcode::Call | Opcode::Native => return self.call(&self.image.calls[code.x as usize]),
            Opcode::Return => {
                let (caller, value) = (
                    self.callers[self.image.routine_at(pc).index()],
                    *self.place(code.scalar.is_wide(), code.a),
                );
                // Which `return` a lane takes may depend on its data.
                let value = if self.open.is_empty() {
                    value
                } else {
                    self.values.forget(value)
                };
                return self.set(
                    caller
                        .and_then(|call| call.result)
                        .filter(|_| code.flags & HAS_VALUE != 0),
                    value,
                );
            }
            _ => None,
        };
        value
            .into_iter()
            .for_each(|value| self.set(self.image.result_of(code), value));
    }

    fn convert(&mut self, code: &Code) -> Value {
        let (from, to) = code.op.as_conversion().unwrap_or((code.from, code.scalar));
        let value = *self.place(from.is_wide(), code.a);
        match value.bits() {
            Some(bits) => Value::constant(converted(from, to, bits)),
            None if from == to => value,
            None if !from.is_float() && !to.is_float() => Value {
                offset: converted(
                    if from.is_wide() { from } else { Scalar::I32 },
                    to,
                    value.offset,
                ),
                ..value
            },
            None => {
                let unit = costs::real(
                    if from == Scalar::F64 { from } else { to },
                    self.optimizer.device,
                );
                self.values.once(200 + to as u8, value, value, |values| {
                    values.emit((unit, 1), &[value])
                })
            }
        }
    }

    fn branch(&mut self, pc: u32, code: &Code, tested: Option<(Binary, Scalar, [Value; 2])>) {
        let depends = tested.filter(|(.., [a, b])| a.bits().zip(b.bits()).is_none());
        if let Some((test, scalar, [a, b])) =
            depends.filter(|&(.., operands)| !self.runs_on(pc, code, operands))
        {
            let outcome = if test == Binary::Eq && b == Value::constant(0) && a.offset == 0 {
                a
            } else {
                self.values.binary(test, scalar, a, b)
            };
            self.values.emit((Unit::Integer, 1), &[outcome]);
            self.end_region();
        }
        if back_target(pc, code).is_some() {
            self.rounds[pc as usize] += 1;
            if depends.is_some() || self.rounds[pc as usize] > MOST_UNROLLED + 1 {
                self.optimizer.learned |=
                    !std::mem::replace(&mut self.optimizer.rolled[pc as usize], true);
            }
        } else if depends.is_some() {
            let far = code.x.max(code.y);
            let before = &self.image.code[far as usize - 1];
            let meeting = if before.op == Opcode::Jump {
                before.x.max(far)
            } else {
                far
            };
            self.open
                .extend(Some((pc, meeting)).filter(|entry| !self.open.contains(entry)));
        }
        if let Some(end) = self.optimizer.loop_ends[pc as usize + 1] {
            self.rounds[end as usize] = 0;
            if self.optimizer.rolled[end as usize] {
                self.forget_written(pc + 1, end);
            }
        }
    }

    /// Whether this is a loop's test between two rounds that are written out together.
    fn runs_on(&mut self, pc: u32, code: &Code, operands: [Value; 2]) -> bool {
        let numbers = operands.map(|operand| operand.number);
        back_target(pc, code).is_some()
            && std::mem::replace(&mut self.compared[pc as usize], numbers) == numbers
            && !(self.rounds[pc as usize] + 1).is_multiple_of(ROUNDS_AT_ONCE)
            && self.optimizer.device.capability >= 20
    }

    fn end_region(&mut self) {
        self.values.end_region();
        self.stored_to_shared = false;
    }

    /// One instruction scales an index and adds it to a pointer. A constant part rides in the access itself.
    fn address(&mut self, code: &Code) -> Value {
        let (pointer, index) = (
            *self.place(true, code.a),
            *self.place(code.op == Opcode::Advance, code.b),
        );
        let known = if code.op == Opcode::Advance {
            index.offset
        } else {
            index.offset as i32 as u64
        };
        let offset = known
            .wrapping_mul(code.x.into())
            .wrapping_add(code.y as i32 as u64)
            .wrapping_add(pointer.offset);
        if index.number == 0 {
            return Value { offset, ..pointer };
        }
        let scaled = Value {
            offset: code.x.into(),
            ..index
        };
        let moved = self.values.once(240, pointer.bare(), scaled, |values| {
            values.emit((Unit::Integer, 1), &[pointer, index])
        });
        if self.optimizer.has_locals {
            self.roots.insert(
                moved.number,
                self.roots
                    .get(&pointer.number)
                    .copied()
                    .unwrap_or(pointer.number),
            );
        }
        moved.plus(offset)
    }

    /// The index of the next access's cost, and its path. `None` is a local that is kept in registers.
    fn path(&mut self, address: Value) -> (usize, Option<Path>) {
        let (index, path) = (
            self.next_cost,
            self.trace
                .costs
                .get(self.next_cost)
                .map_or(Path::Constant, |cost| cost.path),
        );
        self.next_cost += 1;
        let root = self
            .roots
            .get(&address.number)
            .copied()
            .unwrap_or(address.number);
        match self
            .optimizer
            .in_memory
            .get_mut(root as usize)
            .filter(|_| path == Path::Local)
        {
            Some(in_memory) if root != address.number => {
                self.optimizer.learned |= !std::mem::replace(in_memory, true)
            }
            Some(false) => return (index, None),
            _ => {}
        }
        (index, Some(path))
    }

    /// The values of so many words.
    fn load(&mut self, address: Value, words: u32) -> Vec<Value> {
        let value = match self.path(address) {
            (_, None) => {
                let word = |word: u32| {
                    self.locals
                        .get(&(
                            address.number,
                            address.offset.wrapping_add((4 * word).into()),
                        ))
                        .copied()
                };
                let held: Vec<_> = (0..words).map(word).collect();
                return held
                    .into_iter()
                    .map(|value| self.values.forget(value.unwrap_or_default()))
                    .collect();
            }
            // An instruction can take a constant as its operand.
            (_, Some(Path::Constant)) if address.number as usize <= self.registers.len() => {
                self.values.once(241, address, address, |values| {
                    values.forget(Value::default())
                })
            }
            (cost, Some(path)) => self.values.access(
                Unit::Load,
                &[address],
                cost,
                path == Path::Global || !self.stored_to_shared,
            ),
        };
        vec![value; words as usize]
    }

    fn store(&mut self, address: Value, words: &[Value]) {
        let (cost, Some(path)) = self.path(address) else {
            for (word, &value) in (0_u64..).zip(words) {
                self.locals.insert(
                    (address.number, address.offset.wrapping_add(4 * word)),
                    value,
                );
            }
            return;
        };
        let [first, last] =
            [words[0], words[words.len() - 1]].map(|value| self.values.whole(value));
        self.values
            .access(Unit::Store, &[address, first, last], cost, false);
        if path == Path::Global {
            self.end_region()
        } else {
            self.stored_to_shared = true
        }
    }

    fn call(&mut self, call: &'a Call) {
        let arguments: Vec<Value> = call
            .arguments
            .iter()
            .map(|&argument| self.get(argument))
            .collect();
        let result = match call.callee {
            Callee::Routine(routine) => {
                self.callers[routine.index()] = Some(call);
                let parameters = &self.image.routines[routine.index()].parameters;
                return parameters
                    .iter()
                    .zip(arguments)
                    .for_each(|(&parameter, value)| self.set(Some(parameter), value));
            }
            Callee::Native(Native::Math(math)) => {
                let sequences = costs::math(
                    math,
                    call.result.map_or(Scalar::F32, |result| result.scalar),
                    self.optimizer.device,
                );
                sequences
                    .into_iter()
                    .flatten()
                    .fold(arguments, |sources, sequence| {
                        vec![self.values.emit(sequence, &sources)]
                    })[0]
            }
            Callee::Native(Native::Service(service)) if service.is_atomic() => {
                let (cost, _) = self.path(arguments[0]);
                self.end_region();
                self.values.access(
                    if call.result.is_some() {
                        Unit::Load
                    } else {
                        Unit::Store
                    },
                    &arguments,
                    cost,
                    false,
                )
            }
            Callee::Native(Native::Service(service)) if service.is_barrier() => {
                self.values.emit((Unit::Barrier, 1), &arguments);
                self.end_region();
                self.values.forget(Value::default())
            }
            Callee::Native(Native::Service(
                Service::Shuffle | Service::ShuffleUp | Service::ShuffleDown | Service::ShuffleXor,
            )) => self.values.emit((Unit::Shuffle, 1), &arguments[1..]),
            Callee::Native(Native::Service(Service::Printf)) => {
                self.values.emit((Unit::Print, 1), &arguments)
            }
            _ => self.values.emit((Unit::Integer, 1), &arguments),
        };
        self.set(call.result, result);
    }
}
