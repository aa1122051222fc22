//! Finds the multiplications that nvcc fuses with additions, so that they are not rounded.
//!
//! It fuses a product if nothing but additions and subtractions use it, perhaps by way of variables
//! and negations. Of two such products in one sum it takes the one that is added, or else the
//! earlier.
//!
//! Both instructions stay, so that a variable shows its product and every count is that of the
//! source. The multiplication also keeps its factors in a pair of registers, and the addition starts
//! again from those. The invariant is that wherever a register is taken to hold a product, that pair
//! holds its factors: a register is followed out of the product's block only if nothing else ever
//! writes it.

use crate::image::opcode::{NEGATED_ADDEND, NEGATED_PRODUCT, PRODUCT_IS_RIGHT};
use lockstep_cc::ir::{Binary, Function, Instruction, Op, Operand, Scalar};

/// What an instruction has to do with a fusion.
#[derive(Clone, Copy)]
pub struct Role {
    /// The pair of registers that holds the factors, among the function's pairs of its width.
    pub pair: u32,
    /// The flags of an addition.
    pub flags: u8,
}

#[derive(Default)]
pub struct Fusions {
    /// The role of each of the function's instructions, in order. It may be empty.
    pub roles: Vec<Option<Role>>,
    /// How many pairs are needed: of narrow registers, and then of wide ones.
    pub pairs: [u32; 2],
}

struct Product {
    /// The number of its instruction.
    at: usize,
    block: usize,
    scalar: Scalar,
    is_fusable: bool,
    /// The last addition that takes it.
    last_use: Option<usize>,
    /// Whether an addition in another block takes it.
    is_lasting: bool,
    pair: u32,
}

/// A product in a register.
#[derive(Clone, Copy)]
struct Held {
    product: usize,
    is_negated: bool,
}

/// An addition or a subtraction, with the products that its two operands hold.
struct Sum {
    at: usize,
    block: usize,
    subtracts: bool,
    terms: [Option<Held>; 2],
}

#[derive(Clone, Copy, Default)]
struct Usage {
    writes: u32,
    /// The latest block to write it, so far.
    written_in: Option<usize>,
    /// Whether some block reads it before writing it.
    enters_block: bool,
    /// Whether it is read earlier in the function than it is first written.
    is_read_early: bool,
}

struct Finder {
    usage: Vec<Usage>,
    held: Vec<Option<Held>>,
    /// The registers that the present block has put products in.
    holders: Vec<usize>,
    products: Vec<Product>,
    sums: Vec<Sum>,
}

pub fn find(function: &Function) -> Fusions {
    let mut finder = Finder {
        usage: survey(function),
        held: vec![None; function.wide.len()],
        holders: Vec::new(),
        products: Vec::new(),
        sums: Vec::new(),
    };
    let mut at = 0;
    for (index, block) in function.blocks.iter().enumerate() {
        for instruction in &block.instructions {
            finder.follow(instruction, at, index);
            at += 1;
        }
        let mut end = block.end;
        if let Some(operand) = end.operand() {
            finder.round(*operand);
        }
        finder.leave_block();
    }
    finder.choose(at)
}

fn survey(function: &Function) -> Vec<Usage> {
    let mut all = vec![Usage::default(); function.wide.len()];
    for parameter in &function.parameters {
        all[parameter.register.index()].writes = 1;
    }
    crate::image::liveness::for_each_mention(function, &mut |mention| {
        let usage = &mut all[mention.register];
        if mention.is_write {
            usage.writes += 1;
            usage.written_in = Some(mention.block);
        } else {
            usage.enters_block |= usage.written_in != Some(mention.block);
            usage.is_read_early |= usage.written_in.is_none();
        }
    });
    all
}

impl Finder {
    fn held_in(&self, operand: Operand) -> Option<Held> {
        match operand {
            Operand::Register(register) => self.held[register.index()],
            _ => None,
        }
    }

    /// Notes a use that needs the rounded product, if the operand holds one.
    fn round(&mut self, operand: Operand) {
        if let Some(held) = self.held_in(operand) {
            self.products[held.product].is_fusable = false;
        }
    }

    fn follow(&mut self, instruction: &Instruction, at: usize, block: usize) {
        let mut result = None;
        match instruction.op {
            Op::Move(source) => result = self.held_in(source),
            Op::Binary(Binary::Xor, scalar, source, sign)
                if sign.bits() == Some(1 << (8 * scalar.size() - 1)) =>
            {
                result = self.held_in(source).map(|held| Held {
                    is_negated: !held.is_negated,
                    ..held
                });
            }
            Op::Binary(operation @ (Binary::Add | Binary::Sub), scalar, a, b)
                if scalar.is_float() =>
            {
                self.sums.push(Sum {
                    at,
                    block,
                    subtracts: operation == Binary::Sub,
                    terms: [self.held_in(a), self.held_in(b)],
                });
            }
            _ => instruction
                .op
                .clone()
                .operands(&mut |operand| self.round(*operand)),
        }
        if let Op::Binary(Binary::Mul, scalar, ..) = instruction.op
            && scalar.is_float()
        {
            result = Some(Held {
                product: self.products.len(),
                is_negated: false,
            });
            self.products.push(Product {
                at,
                block,
                scalar,
                is_fusable: true,
                last_use: None,
                is_lasting: false,
                pair: 0,
            });
        }
        let Some(to) = instruction.to else { return };
        self.held[to.index()] = result;
        if let Some(held) = result {
            self.holders.push(to.index());
            // A copy that is made in another block may outlast the factors.
            let product = &mut self.products[held.product];
            product.is_fusable &= product.block == block || !self.usage[to.index()].enters_block;
        }
    }

    /// A product that may meet another value of its register must be rounded.
    fn leave_block(&mut self) {
        for register in self.holders.drain(..) {
            let usage = self.usage[register];
            if usage.writes == 1 && !usage.is_read_early {
                continue;
            }
            if let Some(held) = self.held[register].take() {
                self.products[held.product].is_fusable &= !usage.enters_block;
            }
        }
    }

    /// Chooses each sum's product, and gives the chosen products their pairs.
    fn choose(mut self, instructions: usize) -> Fusions {
        let mut chosen = vec![None; instructions];
        for sum in &self.sums {
            let Some((product, flags)) = sum.choice(&self.products) else {
                continue;
            };
            chosen[sum.at] = Some((product, flags));
            chosen[self.products[product].at] = Some((product, 0));
            let product = &mut self.products[product];
            product.last_use = Some(sum.at);
            product.is_lasting |= product.block != sum.block;
        }

        let mut fusions = Fusions::default();
        let mut free: [Vec<u32>; 2] = Default::default();
        for (at, choice) in chosen.into_iter().enumerate() {
            let Some((product, flags)) = choice else {
                fusions.roles.push(None);
                continue;
            };
            let product = &mut self.products[product];
            let width = usize::from(product.scalar.is_wide());
            if at == product.at {
                let spare = if product.is_lasting {
                    None
                } else {
                    free[width].pop()
                };
                product.pair = spare.unwrap_or(fusions.pairs[width]);
                fusions.pairs[width] += u32::from(spare.is_none());
            } else if product.last_use == Some(at) && !product.is_lasting {
                free[width].push(product.pair);
            }
            fusions.roles.push(Some(Role {
                pair: product.pair,
                flags,
            }));
        }
        fusions
    }
}

impl Sum {
    /// Returns the product to fuse, and the flags that say how.
    fn choice(&self, products: &[Product]) -> Option<(usize, u8)> {
        let mut best: Option<(usize, u8)> = None;
        for (term, is_right) in self.terms.into_iter().zip([false, true]) {
            let Some(held) = term.filter(|held| products[held.product].is_fusable) else {
                continue;
            };
            let mut flags = if held.is_negated { NEGATED_PRODUCT } else { 0 };
            if is_right {
                flags |= PRODUCT_IS_RIGHT;
            }
            if self.subtracts {
                flags ^= if is_right {
                    NEGATED_PRODUCT
                } else {
                    NEGATED_ADDEND
                };
            }
            let rank = |(product, flags): (usize, u8)| (flags & NEGATED_PRODUCT, product);
            if best.is_none_or(|best| rank((held.product, flags)) < rank(best)) {
                best = Some((held.product, flags));
            }
        }
        best
    }
}
