//! Numbers the values along one warp's path, and emits a step only for those that take work.
//!
//! This is local value numbering, in which a value is a number plus a constant. So `a[i]` and
//! `a[i + 1]` share their arithmetic and differ in an offset, as they do in a GPU's addressing.
//! Steps are collected in regions, which end at branches, barriers and stores to global memory.
//! Within a region, a multiplication fuses with the addition that uses it, and loads move to the
//! front.

use super::costs::{self, Sequence, Unit};
use lockstep_cc::arithmetic::checked;
use lockstep_cc::ir::{Binary, Scalar};
use lockstep_gpu::devices::Device;

/// No step, or no cost.
pub const NONE: u32 = u32::MAX;
/// About as many results as a compiler would keep in registers for reuse, with room for collisions.
const REMEMBERED: usize = 256;
/// An access ends a region of more steps than this, since there are not the registers for more.
const LONGEST_REGION: usize = 96;

/// A numbered value plus a constant. Number 0 is zero. The sum costs nothing for as long as an
/// address can hold it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value {
    pub number: u32,
    pub offset: u64,
}

impl Value {
    pub fn constant(bits: u64) -> Self {
        Self {
            number: 0,
            offset: bits,
        }
    }

    pub fn is_constant(self) -> bool {
        self.number == 0
    }

    pub fn bits(self) -> Option<u64> {
        if self.is_constant() {
            Some(self.offset)
        } else {
            None
        }
    }

    /// The value without its constant part.
    pub fn bare(self) -> Self {
        Self { offset: 0, ..self }
    }

    pub fn plus(self, more: u64) -> Self {
        Self {
            offset: self.offset.wrapping_add(more),
            ..self
        }
    }

    /// The value with its constant part wrapped round to this type's width.
    fn wrapped(self, scalar: Scalar) -> Self {
        if scalar.is_wide() {
            return self;
        }
        Self {
            offset: u64::from(self.offset as u32),
            ..self
        }
    }
}

/// Whether an access may be moved up past arithmetic.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Early,
    InOrder,
}

/// What was computed, as a small number for the table of results. The ranges do not overlap.
#[derive(Clone, Copy, PartialEq)]
pub struct Operation(u8);

impl Operation {
    /// Adding a scaled index to a pointer.
    pub const INDEX: Self = Self(240);
    /// Reading constant memory at a fixed address.
    pub const CONSTANT: Self = Self(241);
    /// Adding a value's constant part to it.
    const MATERIALIZE: Self = Self(250);

    fn binary(operation: Binary, scalar: Scalar) -> Self {
        Self(10 * operation as u8 + scalar as u8)
    }

    pub fn convert(to: Scalar) -> Self {
        Self(200 + to as u8)
    }
}

/// An instruction of the optimized kernel, or a sequence of them.
#[derive(Clone, Copy)]
pub struct Step {
    pub unit: Unit,
    pub count: u8,
    /// The ids of the steps whose results it needs, or [`NONE`].
    pub sources: [u32; 3],
    /// Its place in program order.
    pub id: u32,
    /// An index into the trace's costs, for a load or a store.
    pub cost: u32,
    pub pc: u32,
    /// A multiplication that an addition may absorb.
    fusable: bool,
    /// A load that may be moved up past arithmetic, or something that such a load needs.
    early: bool,
}

impl Step {
    /// Whether it is a multiplication that has become part of a later addition.
    pub fn is_absorbed(&self) -> bool {
        self.count == 0
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Expression {
    operation: Operation,
    left: Value,
    right: Value,
}

impl Expression {
    /// Its place in the table of results.
    fn place(&self) -> usize {
        let Self {
            operation,
            left,
            right,
        } = self;
        let mixed = (u64::from(left.number) << 32 | u64::from(right.number))
            ^ left.offset.rotate_left(17)
            ^ right.offset.rotate_left(41)
            ^ u64::from(operation.0) << 9;
        (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize % REMEMBERED
    }
}

pub struct Values<'a> {
    device: &'a Device,
    /// They are in order of issue up to `region`. From there on they are in program order, and a
    /// step's index is its id.
    steps: Vec<Step>,
    /// The index of the first step of the open region.
    region: usize,
    /// The step that makes each number.
    makers: Vec<u32>,
    /// A direct-mapped table of results. A collision forgets one, as a lack of registers would.
    known: Vec<Option<(Expression, Value)>>,
    /// The instruction that new steps are put down to.
    pub pc: u32,
}

impl<'a> Values<'a> {
    /// Numbers up to `given` need no step.
    pub fn new(device: &'a Device, given: usize) -> Self {
        Self {
            device,
            steps: Vec::new(),
            region: 0,
            makers: vec![NONE; given + 1],
            known: vec![None; REMEMBERED],
            pc: 0,
        }
    }

    fn new_number(&mut self, maker: u32) -> Value {
        self.makers.push(maker);
        Value {
            number: self.makers.len() as u32 - 1,
            offset: 0,
        }
    }

    /// A new value that takes no step to make.
    pub fn unknown(&mut self) -> Value {
        self.new_number(NONE)
    }

    /// The same value, but the compiler no longer knows it as a constant.
    pub fn forget(&mut self, value: Value) -> Value {
        if value.is_constant() {
            self.unknown()
        } else {
            value
        }
    }

    /// Adds a step that waits for the first three of `sources`, and returns its result.
    pub fn emit(&mut self, Sequence { unit, count }: Sequence, sources: &[Value]) -> Value {
        let sources = [0, 1, 2].map(|index| {
            sources
                .get(index)
                .map_or(NONE, |source| self.makers[source.number as usize])
        });
        let id = self.steps.len() as u32;
        self.steps.push(Step {
            unit,
            count,
            sources,
            id,
            cost: NONE,
            pc: self.pc,
            fusable: false,
            early: false,
        });
        self.new_number(id)
    }

    /// Adds a load or a store, whose `cost` is an index into the trace's costs.
    pub fn access(&mut self, unit: Unit, sources: &[Value], cost: usize, motion: Motion) -> Value {
        let value = self.emit(unit.once(), sources);
        if let Some(step) = self.steps.last_mut() {
            step.cost = cost as u32;
            step.early = motion == Motion::Early;
        }
        if self.steps.len() - self.region > LONGEST_REGION {
            self.end_region();
        }
        value
    }

    /// The result of an operation, which is computed by `make` unless it is remembered.
    pub fn reuse_or(
        &mut self,
        operation: Operation,
        left: Value,
        right: Value,
        make: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let expression = Expression {
            operation,
            left,
            right,
        };
        let place = expression.place();
        if let Some((known, value)) = self.known[place]
            && known == expression
        {
            return value;
        }
        let value = make(self);
        self.known[place] = Some((expression, value));
        value
    }

    /// Puts a value in a register of its own, constant part and all.
    pub fn materialize(&mut self, value: Value) -> Value {
        if value.is_constant() || value.offset == 0 {
            return value;
        }
        self.reuse_or(Operation::MATERIALIZE, value, value, |values| {
            values.emit(Unit::Integer.once(), &[value])
        })
    }

    /// Folds what it can of `a operation b`, and computes the rest.
    pub fn binary(&mut self, operation: Binary, scalar: Scalar, a: Value, b: Value) -> Value {
        if let (Some(a), Some(b)) = (a.bits(), b.bits())
            && let Some(bits) = checked(operation, scalar, a, b)
        {
            return Value::constant(bits);
        }
        // One order for the operands lets results be reused, and puts a constant on the right.
        let commutes = matches!(operation, Binary::Add | Binary::Mul);
        let (a, b) = if commutes && a.number < b.number {
            (b, a)
        } else {
            (a, b)
        };
        if scalar.is_float() {
            return self.compute(operation, scalar, a, b);
        }
        match (operation, b.bits()) {
            (Binary::Add, Some(more)) => a.plus(more).wrapped(scalar),
            (Binary::Sub, Some(less)) => a.plus(less.wrapping_neg()).wrapped(scalar),
            (Binary::Mul | Binary::Div, Some(1)) | (Binary::Shl | Binary::Shr, Some(0)) => a,
            (Binary::Mul, Some(factor)) => {
                let product = self.compute(operation, scalar, a.bare(), b);
                product.plus(a.offset.wrapping_mul(factor)).wrapped(scalar)
            }
            (Binary::Add, None) => {
                let sum = self.compute(operation, scalar, a.bare(), b.bare());
                sum.plus(a.offset.wrapping_add(b.offset)).wrapped(scalar)
            }
            // A constant is as good on the other side of a comparison.
            (_, Some(_)) if operation.compares() && self.makers[a.number as usize] != NONE => {
                self.compute(operation, scalar, a.bare(), b.plus(a.offset.wrapping_neg()))
            }
            _ => {
                let a = self.materialize(a);
                let b = self.materialize(b);
                self.compute(operation, scalar, a, b)
            }
        }
    }

    fn compute(&mut self, operation: Binary, scalar: Scalar, a: Value, b: Value) -> Value {
        self.reuse_or(Operation::binary(operation, scalar), a, b, |values| {
            let sequence = costs::binary(operation, scalar, b.bits(), values.device);
            let value = values.emit(sequence, &[a, b]);
            let id = values.steps.len() - 1;
            values.steps[id].fusable = operation == Binary::Mul;
            if matches!(operation, Binary::Add | Binary::Sub) {
                values.fuse(id);
            }
            value
        })
    }

    /// Makes an addition a multiply-add, if one of its operands is a product of the same region.
    fn fuse(&mut self, addition: usize) {
        let Step {
            unit,
            sources: [left, right, _],
            ..
        } = self.steps[addition];
        for (product, addend) in [(left as usize, right), (right as usize, left)] {
            if !(self.region..addition).contains(&product) {
                continue;
            }
            let multiply = self.steps[product];
            if multiply.fusable && multiply.unit == unit {
                self.steps[addition].sources = [multiply.sources[0], multiply.sources[1], addend];
                self.steps[addition].count = multiply.count;
                self.steps[product].count = 0;
                self.steps[product].fusable = false;
                return;
            }
        }
    }

    /// Nothing moves across this point. Before it, loads go first, so that their waits overlap.
    pub fn end_region(&mut self) {
        // What an early step needs must be early too.
        for index in (self.region..self.steps.len()).rev() {
            let Step { early, sources, .. } = self.steps[index];
            if !early {
                continue;
            }
            for source in sources {
                if source != NONE && source as usize >= self.region {
                    self.steps[source as usize].early = true;
                }
            }
        }
        if self.steps[self.region..].iter().any(|step| step.early) {
            let (early, late): (Vec<Step>, Vec<Step>) =
                self.steps.drain(self.region..).partition(|step| step.early);
            self.steps.extend(early.into_iter().chain(late));
        }
        self.region = self.steps.len();
    }

    /// Steps that were absorbed stay among them, so that every id is below the length.
    pub fn finish(mut self) -> Vec<Step> {
        self.end_region();
        self.steps
    }
}
