//! The function that is being written: its blocks, registers and slots. Operations on constants are
//! folded here.

use crate::arithmetic;
use crate::ir::*;
use crate::problems::Pos;

pub struct Builder {
    pub function: Function,
    /// The blocks that have been started, in the order in which they will be laid out.
    order: Vec<u32>,
    pub current: u32,
    /// The position of the next instruction.
    pub pos: Pos,
}

/// A loop over the wide indices below some count.
pub struct CountedLoop {
    index: Register,
    body: u32,
    test: u32,
}

impl CountedLoop {
    /// Returns how many rounds have been finished.
    pub fn index(&self) -> Operand {
        Operand::Register(self.index)
    }
}

/// Returns the unsigned scalar that fills the same register. The arithmetic that the compiler makes
/// up is unsigned, so that it is never reported as the user's overflow.
pub fn unsigned(scalar: Scalar) -> Scalar {
    if scalar.is_wide() {
        Scalar::U64
    } else {
        Scalar::U32
    }
}

impl Builder {
    pub fn new(function: Function) -> Self {
        let mut builder = Self {
            pos: function.pos,
            function,
            order: vec![0],
            current: 0,
        };
        builder.block();
        builder
    }

    pub fn block(&mut self) -> u32 {
        self.function.blocks.push(Block {
            instructions: Vec::new(),
            end: End::Return {
                value: None,
                early: false,
            },
            pos: self.function.pos,
        });
        self.function.blocks.len() as u32 - 1
    }

    pub fn start(&mut self, block: u32) {
        self.order.push(block);
        self.current = block;
    }

    /// What is emitted after this is unreachable, until a block is started.
    pub fn end_block(&mut self, end: End) {
        let block = &mut self.function.blocks[self.current as usize];
        block.end = end;
        block.pos = self.pos;
        let unreachable = self.block();
        self.start(unreachable);
    }

    pub fn jump(&mut self, block: u32) {
        self.end_block(End::Jump(block));
    }

    pub fn fall_into(&mut self, block: u32) {
        self.jump(block);
        self.start(block);
    }

    pub fn branch(&mut self, test: Operand, yes: u32, no: u32, statement: Option<u32>) {
        match test.bits() {
            Some(0) => self.jump(no),
            Some(_) => self.jump(yes),
            None => self.end_block(End::Branch {
                test,
                yes,
                no,
                statement,
            }),
        }
    }

    /// Starts code that runs only if `test` is not zero. Returns the block to fall into after it.
    pub fn only_if(&mut self, test: Operand) -> u32 {
        let yes = self.block();
        let after = self.block();
        self.branch(test, yes, after, None);
        self.start(yes);
        after
    }

    pub fn begin_loop(&mut self) -> CountedLoop {
        let counted = CountedLoop {
            index: self.register(Scalar::U64),
            body: self.block(),
            test: self.block(),
        };
        self.set(counted.index, Operand::Wide(0));
        self.jump(counted.test);
        self.start(counted.body);
        counted
    }

    pub fn end_loop(&mut self, counted: CountedLoop, count: Operand) {
        let next = Op::Binary(Binary::Add, Scalar::U64, counted.index(), Operand::Wide(1));
        self.emit_to(Some(counted.index), next);
        self.fall_into(counted.test);
        let more = self.binary(Binary::Lt, Scalar::U64, counted.index(), count);
        let after = self.block();
        self.branch(more, counted.body, after, None);
        self.start(after);
    }

    /// Marks the start of a statement, which is where a step begins.
    pub fn mark(&mut self) {
        if !self.pos.in_library() {
            self.emit(Op::Statement(self.function.statements.len() as u32));
            self.function.statements.push(self.pos);
        }
    }

    pub fn latest_statement(&self) -> Option<u32> {
        (self.function.statements.len() as u32).checked_sub(1)
    }

    /// Returns what the current block holds so far.
    pub fn instructions(&mut self) -> &mut Vec<Instruction> {
        &mut self.function.blocks[self.current as usize].instructions
    }

    pub fn emit_to(&mut self, to: Option<Register>, op: Op) {
        let pos = self.pos;
        self.instructions().push(Instruction { op, to, pos });
    }

    pub fn emit(&mut self, op: Op) {
        self.emit_to(None, op);
    }

    pub fn register(&mut self, scalar: Scalar) -> Register {
        self.function.new_register(scalar.is_wide())
    }

    pub fn set(&mut self, register: Register, value: Operand) {
        self.emit_to(Some(register), Op::Move(value));
    }

    pub fn compute(&mut self, scalar: Scalar, op: Op) -> Operand {
        let register = self.register(scalar);
        self.emit_to(Some(register), op);
        Operand::Register(register)
    }

    pub fn binary(&mut self, operation: Binary, scalar: Scalar, a: Operand, b: Operand) -> Operand {
        let result = if operation.compares() {
            Scalar::U8
        } else {
            scalar
        };
        if let (Some(a), Some(b)) = (a.bits(), b.bits())
            && let Some(bits) = arithmetic::folded(operation, scalar, a, b)
        {
            return Operand::constant(result, bits);
        }
        self.compute(result, Op::Binary(operation, scalar, a, b))
    }

    /// Like [`Self::binary`], with a constant on the right.
    pub fn binary_with(
        &mut self,
        operation: Binary,
        scalar: Scalar,
        a: Operand,
        bits: u64,
    ) -> Operand {
        self.binary(operation, scalar, a, Operand::constant(scalar, bits))
    }

    pub fn convert(&mut self, from: Scalar, to: Scalar, value: Operand) -> Operand {
        let are_integers = !from.is_float() && !to.is_float();
        let widens = from.size() < to.size() && (to.is_signed() || !from.is_signed());
        let keeps_bits =
            are_integers && from.is_wide() == to.is_wide() && (to.size() >= 4 || widens);
        if from == to || keeps_bits {
            return value;
        }
        match value
            .bits()
            .and_then(|bits| arithmetic::folded_conversion(from, to, bits))
        {
            Some(bits) => Operand::constant(to, bits),
            None => self.compute(to, Op::Convert(from, to, value)),
        }
    }

    /// Returns the bits of a scalar as they are, in a wide operand.
    pub fn widen_bits(&mut self, scalar: Scalar, value: Operand) -> Operand {
        self.convert(unsigned(scalar), Scalar::U64, value)
    }

    pub fn pointer(&mut self, address: Address) -> Operand {
        if let (Base::Pointer(pointer), None) = (address.base, address.index) {
            if address.offset == 0 {
                return pointer;
            }
            if let Operand::Wide(bits) = pointer {
                return Operand::Wide(arithmetic::advance(bits, address.offset.into(), 1));
            }
        }
        self.compute(Scalar::U64, Op::Address(address))
    }

    pub fn load(&mut self, scalar: Scalar, address: Address) -> Operand {
        self.compute(scalar, Op::Load(plain_access(scalar, address)))
    }

    pub fn store(&mut self, scalar: Scalar, address: Address, value: Operand) {
        self.emit(Op::Store(plain_access(scalar, address), value));
    }

    pub fn copy(&mut self, to: Address, from: Address, size: u32, align: u32) {
        if size > 0 {
            self.emit(Op::Copy {
                to,
                from,
                size,
                align,
            });
        }
    }

    /// Makes a slot that has no name.
    pub fn slot(&mut self, size: u32, align: u32, scalar: Option<Scalar>) -> u32 {
        let slots = &mut self.function.slots;
        slots.push(Slot {
            size,
            align,
            name: None,
            scalar,
            in_memory: true,
            pos: self.pos,
        });
        slots.len() as u32 - 1
    }

    /// Drops the blocks that nothing leads to, and numbers the rest in order.
    pub fn finish(self) -> Function {
        let mut function = self.function;
        let mut is_reached = vec![false; function.blocks.len()];
        let mut frontier = vec![0];
        while let Some(block) = frontier.pop() {
            if !std::mem::replace(&mut is_reached[block], true) {
                let targets = function.blocks[block].end.targets();
                frontier.extend(targets.map(|target| *target as usize));
            }
        }

        let mut numbers = vec![0; is_reached.len()];
        let mut blocks = Vec::new();
        for old in self.order {
            if is_reached[old as usize] {
                numbers[old as usize] = blocks.len() as u32;
                let block = &mut function.blocks[old as usize];
                blocks.push(Block {
                    instructions: std::mem::take(&mut block.instructions),
                    ..*block
                });
            }
        }
        for target in blocks.iter_mut().flat_map(|block| block.end.targets()) {
            *target = numbers[*target as usize];
        }
        Function { blocks, ..function }
    }
}

fn plain_access(scalar: Scalar, address: Address) -> Access {
    Access {
        scalar,
        address,
        volatile: false,
        unchecked: false,
    }
}
