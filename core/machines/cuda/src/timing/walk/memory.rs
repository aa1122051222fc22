//! The addresses, loads and stores along a trace.

use super::Walk;
use crate::timing::costs::Unit;
use crate::timing::trace::Path;
use crate::timing::values::{Motion, Operation, Value};
use lockstep_cc::ir::Scalar;
use lockstep_vm::image::{Code, Opcode};

/// Only so many words of a struct are followed when it is copied.
const MOST_WORDS_COPIED: u32 = 64;

/// Where an access goes.
enum Destination {
    /// It is to a local that is kept in registers, and costs nothing.
    Registers,
    Memory(Path),
}

impl Walk<'_, '_> {
    /// One instruction scales an index and adds it to a pointer. A constant part rides in the
    /// access itself.
    pub(super) fn address(&mut self, code: &Code) -> Value {
        let has_wide_index = code.op == Opcode::Advance;
        let pointer = self.read(Scalar::U64, code.a);
        let index = *self.register(has_wide_index, code.b);
        let known = if has_wide_index {
            index.offset
        } else {
            index.offset as i32 as u64
        };
        let offset = known
            .wrapping_mul(code.x.into())
            .wrapping_add(code.y as i32 as u64)
            .wrapping_add(pointer.offset);
        if index.is_constant() {
            return Value { offset, ..pointer };
        }
        let scaled = Value {
            offset: code.x.into(),
            ..index
        };
        let moved = self
            .values
            .reuse_or(Operation::INDEX, pointer.bare(), scaled, |values| {
                values.emit(Unit::Integer.once(), &[pointer, index])
            });
        if self.optimizer.has_locals {
            self.roots.insert(moved.number, self.root_of(pointer));
        }
        moved.plus(offset)
    }

    fn root_of(&self, pointer: Value) -> u32 {
        self.roots
            .get(&pointer.number)
            .copied()
            .unwrap_or(pointer.number)
    }

    /// Moves on to the trace's next access. Returns the index of its cost, and where it goes.
    fn next_access(&mut self, address: Value) -> (usize, Destination) {
        let index = self.next_cost;
        self.next_cost += 1;
        let path = self
            .trace
            .costs
            .get(index)
            .map_or(Path::Constant, |cost| cost.path);
        let root = self.root_of(address);
        if path == Path::Local
            && let Some(&in_memory) = self.optimizer.in_memory.get(root as usize)
        {
            if root != address.number {
                // Registers cannot be indexed by a variable.
                self.optimizer.keep_in_memory(root);
            } else if !in_memory {
                return (index, Destination::Registers);
            }
        }
        (index, Destination::Memory(path))
    }

    /// Loads so many words in one access, and returns their values.
    pub(super) fn load(&mut self, address: Value, words: u32) -> Vec<Value> {
        let (cost, Destination::Memory(path)) = self.next_access(address) else {
            let read = |word: u32| {
                let held = self.locals.get(&address.plus((4 * word).into()));
                self.values.forget(held.copied().unwrap_or_default())
            };
            return (0..words).map(read).collect();
        };
        let has_fixed_address = address.number as usize <= self.registers.len();
        let value = if path == Path::Constant && has_fixed_address {
            // An instruction can take such a constant as its operand.
            self.values
                .reuse_or(Operation::CONSTANT, address, address, |values| {
                    values.unknown()
                })
        } else if path == Path::Global || !self.stored_to_shared {
            self.values
                .access(Unit::Load, &[address], cost, Motion::Early)
        } else {
            self.values
                .access(Unit::Load, &[address], cost, Motion::InOrder)
        };
        vec![value; words as usize]
    }

    pub(super) fn store(&mut self, address: Value, words: &[Value]) {
        let (cost, Destination::Memory(path)) = self.next_access(address) else {
            for (word, &value) in (0_u64..).zip(words) {
                self.locals.insert(address.plus(4 * word), value);
            }
            return;
        };
        let first = self.values.materialize(words[0]);
        let last = self.values.materialize(words[words.len() - 1]);
        self.values
            .access(Unit::Store, &[address, first, last], cost, Motion::InOrder);
        if path == Path::Global {
            // Any later load might be of what was stored.
            self.end_region();
        } else {
            self.stored_to_shared = true;
        }
    }

    /// The copy of a whole struct.
    pub(super) fn copy(&mut self, code: &Code) {
        let to = self.read(Scalar::U64, code.a);
        let from = self.read(Scalar::U64, code.b);
        let words = self.load(from, code.x.div_ceil(4).clamp(1, MOST_WORDS_COPIED));
        if code.x > 0 {
            self.store(to, &words);
        } else {
            // An empty struct left no cost in the trace, so the load must give its back.
            self.next_cost -= 1;
        }
    }

    /// An atomic whose result is dropped is not waited for, like a store.
    pub(super) fn atomic(&mut self, arguments: &[Value], has_result: bool) -> Value {
        let (cost, _) = self.next_access(arguments[0]);
        self.end_region();
        let unit = if has_result { Unit::Load } else { Unit::Store };
        self.values.access(unit, arguments, cost, Motion::InOrder)
    }
}
