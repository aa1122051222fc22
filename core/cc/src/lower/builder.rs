//! The function being written: its blocks, registers and slots.

use super::Compiler;
use super::lifetime::Cleanup;
use super::statements::Jumps;
use super::value::Value;
use crate::arithmetic;
use crate::ir::*;
use crate::problems::Fallible;
use crate::types::{Basic, Type};
use std::collections::BTreeSet;

pub struct Body {
    pub id: u32,
    pub function: Function,
    /// The blocks that have been started, in the order in which they will be laid out.
    pub order: Vec<u32>,
    pub current: u32,
    /// What must be destroyed on the way out, oldest first.
    pub cleanups: Vec<Cleanup>,
    pub jumps: Jumps,
    /// It holds `auto` until the first `return`.
    pub result: Type,
    /// The register that says where a returned struct goes.
    pub result_address: Option<Register>,
    /// `*this`.
    pub object: Option<Value>,
    /// The slots of the variables that all the threads of an OpenMP team share.
    pub shared_slots: BTreeSet<u32>,
}

impl Body {
    pub fn new(id: u32, function: Function) -> Self {
        let (cleanups, jumps, result_address, object) = Default::default();
        let result = Basic::Void.into();
        let mut body = Self {
            id,
            function,
            order: vec![0],
            current: 0,
            cleanups,
            jumps,
            result,
            result_address,
            object,
            shared_slots: BTreeSet::new(),
        };
        body.block();
        body
    }

    pub fn block(&mut self) -> u32 {
        let end = End::Return {
            value: None,
            early: false,
        };
        self.function.blocks.push(Block {
            instructions: Vec::new(),
            end,
            pos: self.function.pos,
        });
        self.function.blocks.len() as u32 - 1
    }

    pub fn start(&mut self, block: u32) {
        self.order.push(block);
        self.current = block;
    }

    /// Drops the blocks that nothing leads to, and numbers the rest in order.
    pub fn finish(self) -> Function {
        let mut function = self.function;
        let (mut reached, mut frontier) = (vec![false; function.blocks.len()], vec![0]);
        while let Some(block) = frontier.pop() {
            if !std::mem::replace(&mut reached[block as usize], true) {
                frontier.extend(
                    function.blocks[block as usize]
                        .end
                        .targets()
                        .map(|target| *target),
                );
            }
        }
        let mut numbers = vec![0; reached.len()];
        let mut blocks = Vec::new();
        for old in self
            .order
            .into_iter()
            .map(|old| old as usize)
            .filter(|&old| reached[old])
        {
            numbers[old] = blocks.len() as u32;
            let block = &mut function.blocks[old];
            blocks.push(Block {
                instructions: std::mem::take(&mut block.instructions),
                ..*block
            });
        }
        blocks
            .iter_mut()
            .flat_map(|block| block.end.targets())
            .for_each(|target| *target = numbers[*target as usize]);
        Function { blocks, ..function }
    }
}

impl Compiler<'_> {
    pub(super) fn emit_to(&mut self, to: Option<Register>, op: Op) {
        let body = &mut self.body;
        body.function.blocks[body.current as usize]
            .instructions
            .push(Instruction {
                op,
                to,
                pos: self.pos,
            });
    }

    pub(super) fn emit(&mut self, op: Op) {
        self.emit_to(None, op);
    }

    pub(super) fn register(&mut self, scalar: Scalar) -> Register {
        self.body.function.new_register(scalar.is_wide())
    }

    pub(super) fn compute(&mut self, scalar: Scalar, op: Op) -> Operand {
        let register = self.register(scalar);
        self.emit_to(Some(register), op);
        Operand::Register(register)
    }

    pub(super) fn binary(
        &mut self,
        operation: Binary,
        scalar: Scalar,
        a: Operand,
        b: Operand,
    ) -> Operand {
        let result = if operation.compares() {
            Scalar::U8
        } else {
            scalar
        };
        match a
            .bits()
            .zip(b.bits())
            .and_then(|(a, b)| arithmetic::folded(operation, scalar, a, b))
        {
            Some(bits) => Operand::constant(result, bits),
            None => self.compute(result, Op::Binary(operation, scalar, a, b)),
        }
    }

    pub(super) fn change(&mut self, from: Scalar, to: Scalar, value: Operand) -> Operand {
        let whole = !from.is_float() && !to.is_float();
        let widens = from.size() < to.size() && (to.is_signed() || !from.is_signed());
        let same_bits = whole && from.is_wide() == to.is_wide() && (to.size() >= 4 || widens);
        match value
            .bits()
            .and_then(|bits| arithmetic::folded_conversion(from, to, bits))
        {
            _ if from == to || same_bits => value,
            Some(bits) => Operand::constant(to, bits),
            None => self.compute(to, Op::Convert(from, to, value)),
        }
    }

    pub(super) fn pointer_operand(&mut self, address: Address) -> Operand {
        match address {
            Address {
                base: Base::Pointer(pointer),
                index: None,
                offset: 0,
            } => pointer,
            Address {
                base: Base::Pointer(Operand::Wide(bits)),
                index: None,
                offset,
            } => Operand::Wide(arithmetic::advance(bits, offset.into(), 1)),
            _ => self.compute(Scalar::U64, Op::Address(address)),
        }
    }

    pub(super) fn slot(&mut self, size: u32, scalar: Option<Scalar>, name: Option<Name>) -> u32 {
        let slots = &mut self.body.function.slots;
        slots.push(Slot {
            size,
            align: 1,
            name,
            scalar,
            in_memory: true,
            pos: self.pos,
        });
        slots.len() as u32 - 1
    }

    pub(super) fn slot_for(&mut self, ty: Type, name: Option<Name>) -> Fallible<u32> {
        let (size, align) = self.layout(ty)?;
        let slot = self.slot(size, ty.scalar(), name);
        self.body.function.slots[slot as usize].align = align;
        Ok(slot)
    }

    /// What is emitted after this is unreachable, until a block is started.
    pub(super) fn end_block(&mut self, end: End) {
        let block = &mut self.body.function.blocks[self.body.current as usize];
        (block.end, block.pos) = (end, self.pos);
        let unreachable = self.body.block();
        self.body.start(unreachable);
    }

    pub(super) fn fall_into(&mut self, block: u32) {
        self.end_block(End::Jump(block));
        self.body.start(block);
    }

    /// `of_statement` is true if the user wrote an `if`, a loop or a `switch`.
    pub(super) fn branch(&mut self, test: Operand, yes: u32, no: u32, of_statement: bool) {
        let last = (self.body.function.statements.len() as u32).checked_sub(1);
        self.end_block(match test.bits() {
            Some(bits) => End::Jump(if bits != 0 { yes } else { no }),
            None => End::Branch {
                test,
                yes,
                no,
                statement: last.filter(|_| of_statement),
            },
        });
    }

    /// Marks the start of a statement, which is where a step begins.
    pub(super) fn mark(&mut self) {
        if !self.pos.in_library() {
            self.body.function.statements.push(self.pos);
            self.emit(Op::Statement(
                self.body.function.statements.len() as u32 - 1,
            ));
        }
    }

    /// Lowers something for its type or its constant value. The code is never run.
    pub(super) fn unevaluated<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (current, cleanups) = (self.body.current, std::mem::take(&mut self.body.cleanups));
        let scratch = self.body.block();
        self.body.current = scratch;
        let result = work(self);
        self.body.function.blocks[scratch as usize].instructions = Vec::new();
        (self.body.current, self.body.cleanups) = (current, cleanups);
        result
    }

    /// Runs `work` only if `test` is not zero.
    pub(super) fn only_if(
        &mut self,
        test: Operand,
        work: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let (yes, after) = (self.body.block(), self.body.block());
        self.branch(test, yes, after, false);
        self.body.start(yes);
        work(self)?;
        self.fall_into(after);
        Ok(())
    }

    /// Writes another function, in the middle of this one.
    pub(super) fn write_function(
        &mut self,
        id: u32,
        work: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let function = self.program.functions[id as usize].clone();
        let outer = std::mem::replace(&mut self.body, Body::new(id, function));
        let result = work(self);
        let function = std::mem::replace(&mut self.body, outer).finish();
        let place = &mut self.program.functions[id as usize];
        *place = Function {
            address_taken: place.address_taken,
            ..function
        };
        result
    }

    pub(super) fn new_function(&mut self, name: Name, side: Side) -> u32 {
        self.program.functions.push(Function {
            name,
            side,
            pos: self.pos,
            ..Function::default()
        });
        self.program.functions.len() as u32 - 1
    }
}
