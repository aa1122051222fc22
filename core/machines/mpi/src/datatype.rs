//! A datatype says where values lie in memory, and what they are.

use lockstep_cc::ir::Scalar::{self, *};
use lockstep_protocol::{Msg, msg};
use std::rc::Rc;

pub const FIRST_TYPE: i32 = 20_001;
/// Added to a handle: the same values, with no gaps between them.
pub const DENSE: i32 = 1 << 30;
/// Of one derived type.
pub const MAX_BLOCKS: usize = 1 << 20;

/// Raw bytes match any type. A pair is a value and then an `int`.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Raw,
    Text,
    Number,
    Pair,
}

pub const BASICS: [(&str, Scalar, Family); 30] = [
    ("MPI_INT", I32, Family::Number),
    ("MPI_BYTE", U8, Family::Raw),
    ("MPI_PACKED", U8, Family::Raw),
    ("MPI_CHAR", I8, Family::Text),
    ("MPI_SIGNED_CHAR", I8, Family::Number),
    ("MPI_UNSIGNED_CHAR", U8, Family::Number),
    ("MPI_SHORT", I16, Family::Number),
    ("MPI_UNSIGNED_SHORT", U16, Family::Number),
    ("MPI_UNSIGNED", U32, Family::Number),
    ("MPI_LONG", I64, Family::Number),
    ("MPI_UNSIGNED_LONG", U64, Family::Number),
    ("MPI_LONG_LONG", I64, Family::Number),
    ("MPI_UNSIGNED_LONG_LONG", U64, Family::Number),
    ("MPI_FLOAT", F32, Family::Number),
    ("MPI_DOUBLE", F64, Family::Number),
    ("MPI_C_BOOL", U8, Family::Number),
    ("MPI_INT8_T", I8, Family::Number),
    ("MPI_UINT8_T", U8, Family::Number),
    ("MPI_INT16_T", I16, Family::Number),
    ("MPI_UINT16_T", U16, Family::Number),
    ("MPI_INT32_T", I32, Family::Number),
    ("MPI_UINT32_T", U32, Family::Number),
    ("MPI_INT64_T", I64, Family::Number),
    ("MPI_UINT64_T", U64, Family::Number),
    ("MPI_AINT", I64, Family::Number),
    ("MPI_2INT", I32, Family::Pair),
    ("MPI_SHORT_INT", I16, Family::Pair),
    ("MPI_LONG_INT", I64, Family::Pair),
    ("MPI_FLOAT_INT", F32, Family::Pair),
    ("MPI_DOUBLE_INT", F64, Family::Pair),
];

/// Values of one of [`BASICS`], one after another in a message.
#[derive(Clone, Copy)]
pub struct Run {
    pub basic: usize,
    pub count: u64,
}

#[derive(Clone, Default)]
pub struct Datatype {
    /// Its place in [`BASICS`], unless it is derived.
    pub basic: Option<usize>,
    /// The offset and the length of each stretch of bytes, in the order that they are sent.
    pub blocks: Vec<(i64, u64)>,
    pub runs: Vec<Run>,
    pub size: u64,
    /// The lower and the upper one, once it has any.
    pub bounds: Option<(i64, i64)>,
    pub alignment: u32,
    pub committed: bool,
}

impl Datatype {
    pub fn basic(basic: usize) -> Self {
        let (_, scalar, family) = BASICS[basic];
        let (size, run) = (u64::from(scalar.size()), Run { basic, count: 1 });
        let mut made = Self {
            basic: Some(basic),
            size,
            committed: true,
            ..Self::default()
        };
        made.add_block(0, size);
        made.add_run(run);
        made.alignment = scalar.size();
        if family == Family::Pair {
            made.alignment = made.alignment.max(4);
            made.add_block(made.alignment.into(), 4);
            made.add_run(Run { basic: 0, count: 1 });
            made.size += 4;
        }
        made.bounds = Some((
            0,
            i64::from(made.alignment) << u8::from(family == Family::Pair),
        ));
        made
    }

    pub fn extent(&self) -> i64 {
        self.bounds
            .map_or(0, |(lower, upper)| upper.wrapping_sub(lower))
    }

    /// Any number of them are one stretch of bytes, from the buffer's start.
    pub fn is_contiguous(&self) -> bool {
        self.size == 0 || self.blocks == [(0, self.extent() as u64)]
    }

    fn add_block(&mut self, offset: i64, length: u64) {
        match self.blocks.last_mut() {
            Some((start, last)) if start.wrapping_add(*last as i64) == offset => *last += length,
            _ => self.blocks.push((offset, length)),
        }
    }

    fn add_run(&mut self, run: Run) {
        match self.runs.last_mut() {
            Some(last) if last.basic == run.basic => last.count += run.count,
            _ => self.runs.push(run),
        }
    }

    /// False if that would make it too large.
    pub fn append(&mut self, part: &Self, displacement: i64, count: u64) -> bool {
        let Some((lower, upper)) = part.bounds.filter(|_| count > 0) else {
            return true;
        };
        // A part that is all of a piece is repeated by making it longer.
        let repeats = |whole: bool| if whole { (1, count) } else { (count, 1) };
        let (blocks, runs) = (repeats(part.is_contiguous()), repeats(part.runs.len() < 2));
        let fits = |have: usize, more: usize, times: u64| {
            have as u64 + more as u64 * times <= MAX_BLOCKS as u64
        };
        self.size = self.size.saturating_add(part.size.saturating_mul(count));
        if self.size > 1 << 40
            || !fits(self.blocks.len(), part.blocks.len(), blocks.0)
            || !fits(self.runs.len(), part.runs.len(), runs.0)
        {
            return false;
        }
        let start =
            |index: u64| displacement.wrapping_add(part.extent().wrapping_mul(index as i64));
        for index in 0..blocks.0 {
            for &(offset, length) in &part.blocks {
                self.add_block(start(index).wrapping_add(offset), length * blocks.1);
            }
        }
        for _ in 0..runs.0 {
            part.runs.iter().for_each(|run| {
                self.add_run(Run {
                    count: run.count * runs.1,
                    ..*run
                })
            });
        }
        let (lower, upper) = (
            start(0).wrapping_add(lower),
            start(count - 1).wrapping_add(upper),
        );
        self.bounds = Some(
            self.bounds
                .map_or((lower, upper), |own| (own.0.min(lower), own.1.max(upper))),
        );
        self.alignment = self.alignment.max(part.alignment);
        true
    }
}

/// Some values of one type.
#[derive(Clone)]
pub struct Items {
    pub count: u64,
    pub datatype: Rc<Datatype>,
}

impl Items {
    pub fn bytes(&self) -> u64 {
        self.count.saturating_mul(self.datatype.size)
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let runs = &self.datatype.runs;
        let (times, longer) = if runs.len() < 2 {
            (self.count.min(1), self.count)
        } else {
            (self.count, 1)
        };
        (0..times).flat_map(move |_| runs).map(move |run| Run {
            count: run.count.saturating_mul(longer),
            ..*run
        })
    }

    /// The first two basic types that meet and differ, as far as the shorter goes.
    pub fn clash(&self, other: &Self) -> Option<[&'static str; 2]> {
        if Rc::ptr_eq(&self.datatype, &other.datatype) {
            return None;
        }
        let (mut ours, mut theirs) = (self.runs(), other.runs());
        let (mut a, mut b) = (ours.next()?, theirs.next()?);
        // Two repeating sequences that agree for the sum of their periods agree for ever.
        let mut left: u64 = self
            .datatype
            .runs
            .iter()
            .chain(&other.datatype.runs)
            .map(|run| run.count)
            .sum();
        loop {
            let (own, met) = (BASICS[a.basic], BASICS[b.basic]);
            if own.2 == Family::Raw || met.2 == Family::Raw {
                return None;
            }
            if own.1 != met.1 {
                return Some([own.0, met.0]);
            }
            let both = a.count.min(b.count);
            left = left.checked_sub(both)?;
            a = if a.count == both {
                ours.next()?
            } else {
                Run {
                    count: a.count - both,
                    ..a
                }
            };
            b = if b.count == both {
                theirs.next()?
            } else {
                Run {
                    count: b.count - both,
                    ..b
                }
            };
        }
    }

    /// As "4 × MPI_INT".
    pub fn text(&self) -> Msg {
        match (self.datatype.basic, &self.datatype.runs[..]) {
            (Some(basic), _) => msg!("mpi.items", count = self.count, name = BASICS[basic].0),
            (_, [run]) => {
                msg!(
                    "mpi.items",
                    count = self.count.saturating_mul(run.count),
                    name = BASICS[run.basic].0
                )
            }
            _ => msg!(
                "mpi.items-derived",
                count = self.count,
                bytes = self.datatype.size
            ),
        }
    }
}
