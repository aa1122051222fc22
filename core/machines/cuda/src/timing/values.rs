//! Numbers the values along one warp's path, and emits a step only for those that take work.

use super::costs::{self, Sequence, Unit};
use lockstep_cc::arithmetic::checked;
use lockstep_cc::ir::{Binary, Scalar};
use lockstep_gpu::devices::Device;

pub const NONE: u32 = u32::MAX;
/// About as many results as a compiler would keep in registers for reuse, with room for collisions.
const REMEMBERED: usize = 256;
const LONGEST_REGION: usize = 96;

/// A numbered value plus a constant. Number 0 is zero. The sum costs nothing for as long as an address can hold it.
#[derive(Clone, Copy, Default, PartialEq)]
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

    pub fn bits(self) -> Option<u64> {
        (self.number == 0).then_some(self.offset)
    }

    pub fn bare(self) -> Self {
        Self { offset: 0, ..self }
    }

    pub fn plus(self, more: u64) -> Self {
        Self {
            offset: self.offset.wrapping_add(more),
            ..self
        }
    }
}

/// An instruction of the optimized kernel, or a sequence of them.
#[derive(Clone, Copy)]
pub struct Step {
    pub unit: Unit,
    pub count: u8,
    /// The ids of the steps whose results it needs, or [`NONE`].
    pub sources: [u32; 3],
    pub id: u32,
    /// An index into the trace's costs, for a load or a store.
    pub cost: u32,
    pub pc: u32,
    /// A multiplication that an addition may absorb.
    fusable: bool,
    /// A load that may be moved up past arithmetic, or something that such a load needs.
    early: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Key(u8, Value, Value);

pub struct Values<'a> {
    device: &'a Device,
    /// In order of issue, up to `region`. From there on they are in program order, and their index is their id.
    steps: Vec<Step>,
    region: usize,
    /// The step that makes each number.
    makers: Vec<u32>,
    known: Vec<(Key, Value)>,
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
            known: vec![Default::default(); REMEMBERED],
            pc: 0,
        }
    }

    fn number(&mut self, maker: u32) -> Value {
        self.makers.push(maker);
        Value {
            number: self.makers.len() as u32 - 1,
            offset: 0,
        }
    }

    /// The same value, but the compiler no longer knows it.
    pub fn forget(&mut self, value: Value) -> Value {
        if value.number == 0 {
            self.number(NONE)
        } else {
            value
        }
    }

    pub fn emit(&mut self, (unit, count): Sequence, sources: &[Value]) -> Value {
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
        self.number(id)
    }

    pub fn access(&mut self, unit: Unit, sources: &[Value], cost: usize, early: bool) -> Value {
        let value = self.emit((unit, 1), sources);
        self.steps
            .last_mut()
            .into_iter()
            .for_each(|step| (step.cost, step.early) = (cost as u32, early));
        if self.steps.len() - self.region > LONGEST_REGION {
            self.end_region();
        }
        value
    }

    /// Computes something, unless it has been already. `kind` tells operations apart.
    pub fn once(
        &mut self,
        kind: u8,
        a: Value,
        b: Value,
        make: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let mixed = (u64::from(a.number) << 32 | u64::from(b.number))
            ^ a.offset.rotate_left(17)
            ^ b.offset.rotate_left(41)
            ^ u64::from(kind) << 9;
        let (key, place) = (
            Key(kind + 1, a, b),
            (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize % REMEMBERED,
        );
        if self.known[place].0 != key {
            let value = make(self);
            self.known[place] = (key, value);
        }
        self.known[place].1
    }

    /// In a register of its own, constant part and all.
    pub fn whole(&mut self, value: Value) -> Value {
        if value.number == 0 || value.offset == 0 {
            return value;
        }
        self.once(250, value, value, |this| {
            this.emit((Unit::Integer, 1), &[value])
        })
    }

    pub fn binary(&mut self, operation: Binary, scalar: Scalar, a: Value, b: Value) -> Value {
        if let Some(bits) = a
            .bits()
            .zip(b.bits())
            .and_then(|(a, b)| checked(operation, scalar, a, b))
        {
            return Value::constant(bits);
        }
        let commutes = matches!(operation, Binary::Add | Binary::Mul);
        let (a, b) = if commutes && a.number < b.number {
            (b, a)
        } else {
            (a, b)
        };
        let narrowed = |value: Value| {
            if scalar.is_wide() {
                value
            } else {
                Value {
                    offset: value.offset as u32 as u64,
                    ..value
                }
            }
        };
        match (operation, b.bits()) {
            _ if scalar.is_float() => self.compute(operation, scalar, a, b),
            (Binary::Add, Some(more)) => narrowed(a.plus(more)),
            (Binary::Sub, Some(less)) => narrowed(a.plus(less.wrapping_neg())),
            (Binary::Mul | Binary::Div, Some(1)) | (Binary::Shl | Binary::Shr, Some(0)) => a,
            (Binary::Mul, Some(factor)) => narrowed(
                self.compute(operation, scalar, a.bare(), b)
                    .plus(a.offset.wrapping_mul(factor)),
            ),
            (Binary::Add, None) => narrowed(
                self.compute(operation, scalar, a.bare(), b.bare())
                    .plus(a.offset.wrapping_add(b.offset)),
            ),
            // A constant is as good on the other side of a comparison.
            (_, Some(_)) if operation.compares() && self.makers[a.number as usize] != NONE => {
                self.compute(operation, scalar, a.bare(), b.plus(a.offset.wrapping_neg()))
            }
            _ => {
                let (a, b) = (self.whole(a), self.whole(b));
                self.compute(operation, scalar, a, b)
            }
        }
    }

    fn compute(&mut self, operation: Binary, scalar: Scalar, a: Value, b: Value) -> Value {
        self.once(10 * operation as u8 + scalar as u8, a, b, |this| {
            let sequence = costs::binary(operation, scalar, b.bits(), this.device);
            let value = this.emit(sequence, &[a, b]);
            let last = this.steps.len() - 1;
            this.steps[last].fusable = operation == Binary::Mul;
            let adds = matches!(operation, Binary::Add | Binary::Sub);
            let product = (0..2)
                .map(|side| (side, this.steps[last].sources[side] as usize))
                .find(|&(_, id)| {
                    adds && (this.region..last).contains(&id)
                        && this.steps[id].fusable
                        && this.steps[id].unit == sequence.0
                });
            if let Some((side, id)) = product {
                let (multiply, other) = (this.steps[id], this.steps[last].sources[1 - side]);
                (this.steps[last].sources, this.steps[last].count) = (
                    [multiply.sources[0], multiply.sources[1], other],
                    multiply.count,
                );
                (this.steps[id].count, this.steps[id].fusable) = (0, false);
            }
            value
        })
    }

    /// Nothing moves across this point. Before it, loads go first, so that their waits overlap.
    pub fn end_region(&mut self) {
        for index in (self.region..self.steps.len()).rev() {
            if let Step {
                early: true,
                sources,
                ..
            } = self.steps[index]
            {
                sources
                    .into_iter()
                    .filter(|&id| id != NONE && id as usize >= self.region)
                    .for_each(|id| self.steps[id as usize].early = true);
            }
        }
        if self.steps[self.region..].iter().any(|step| step.early) {
            let (early, late): (Vec<Step>, Vec<Step>) =
                self.steps.drain(self.region..).partition(|step| step.early);
            self.steps.extend(early.into_iter().chain(late));
        }
        self.region = self.steps.len();
    }

    /// Steps with a count of 0 were absorbed. They stay, so that every id is below the length.
    pub fn finish(mut self) -> Vec<Step> {
        self.end_region();
        self.steps
    }
}
