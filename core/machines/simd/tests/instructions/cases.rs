//! Seeded operands, rich in the values at which instructions change their behaviour.

use crate::entry::{Entry, slot};
use lockstep_simd::{Lane, Vector};

/// How many cases each form is run on. Case `n` has the immediate `n % 256`.
pub const CASES: usize = 512;

/// The values of xmm0, of four operands, and of a spare.
pub type Case = [Vector; 6];

#[derive(Clone, Copy, PartialEq)]
enum Filling {
    Numbers(Lane),
    Counts(Lane),
    Text,
    Length,
}

/// Forms that read the same types share their cases.
pub struct Pools {
    pub cases: Vec<Case>,
    first_cases: Vec<usize>,
}

impl Pools {
    pub fn new(entries: &[Entry], seed: u64) -> Self {
        let mut known = Vec::new();
        let mut cases = Vec::new();
        let mut first_cases = Vec::new();
        for entry in entries {
            let fillings = fillings(entry);
            let pool = known.iter().position(|&other| other == fillings);
            first_cases.push(pool.unwrap_or(known.len()) * CASES);
            if pool.is_none() {
                let mut random = Random(seed);
                cases.extend((0..CASES).map(|_| random.case(fillings)));
                known.push(fillings);
            }
        }
        Pools { cases, first_cases }
    }

    pub fn first_case(&self, entry: usize) -> usize {
        self.first_cases[entry]
    }

    pub fn of(&self, entry: usize) -> impl Iterator<Item = (&Case, u8)> {
        self.cases[self.first_case(entry)..][..CASES]
            .iter()
            .enumerate()
            .map(|(at, case)| (case, at as u8))
    }
}

fn fillings(entry: &Entry) -> [Filling; 6] {
    let trace = entry.trace(&[[0; 32]; 6], 0);
    let mut fillings = [Filling::Numbers(Lane::U8); 6];
    for (at, lanes) in trace.sources.iter().enumerate() {
        fillings[slot(entry.form.sources[at])] = match (trace.family, at) {
            ("string", 0 | 1) => Filling::Text,
            ("string", _) => Filling::Length,
            ("shift", 1) => Filling::Counts(lanes.lane),
            _ => Filling::Numbers(lanes.lane),
        };
    }
    fillings
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, limit: u64) -> u64 {
        self.next() % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }

    fn case(&mut self, fillings: [Filling; 6]) -> Case {
        let mut case = fillings.map(|filling| self.vector(filling));
        // Equal and disjoint operands are otherwise too rare.
        match self.below(16) {
            0 => case[2] = case[1],
            1 => case[3] = case[2],
            2 => case[2] = std::array::from_fn(|at| case[2][at] & !case[1][at]),
            3 => case[2] = std::array::from_fn(|at| case[2][at] & case[1][at]),
            _ => {}
        }
        case
    }

    fn vector(&mut self, filling: Filling) -> Vector {
        let bytes = match filling {
            Filling::Numbers(lane) | Filling::Counts(lane) => lane.bytes(),
            Filling::Text => self.pick(&[1, 2]),
            Filling::Length => 4,
        };
        let style = self.below(4);
        let mut vector = [0; 32];
        for lane in vector.chunks_mut(bytes) {
            let style = if style == 3 { self.below(3) } else { style };
            let value = match filling {
                Filling::Text if self.below(14) == 0 => 0,
                Filling::Text if style == 0 => {
                    self.pick(&[1, 0x7f, 0x80, 0xff, 0x7fff, 0x8001, 0xffff])
                }
                Filling::Text => self.pick(b"aaab").into(),
                Filling::Length if self.below(8) == 0 => self.integer(32),
                Filling::Length => self.below(40).wrapping_sub(20) as i64 as u64,
                Filling::Counts(_) if style > 0 => self.below(if style == 1 { 17 } else { 70 }),
                Filling::Numbers(_) if style == 0 => self.next(),
                Filling::Numbers(lane) if lane.is_float() && style == 1 => {
                    self.ordinary_float(lane)
                }
                Filling::Numbers(lane) if lane.is_float() => self.edge_float(lane),
                _ => self.integer(8 * bytes as u64),
            };
            lane.copy_from_slice(&value.to_le_bytes()[..bytes]);
        }
        vector
    }

    /// A number near zero or a power of two, where the limits of all the types are.
    fn integer(&mut self, bits: u64) -> u64 {
        let any = 1 << self.below(bits);
        let near = self.pick(&[0, 0, 1, u64::MAX]);
        let half = bits / 2;
        let powers = [0u64, 1 << (bits - 1), 1 << half, 1 << (half - 1), any];
        let value = self.pick(&powers).wrapping_add(near);
        self.pick(&[value, value.wrapping_neg()])
    }

    fn ordinary_float(&mut self, lane: Lane) -> u64 {
        let quarters = (self.below(81) as f64 - 40.0) / 4.0;
        let fraction = self.next() as i64 as f64 / (1u64 << 60) as f64;
        let near_limit = self.integer(64) as i64 as f64 + self.pick(&[0.0, 0.5, -0.5]);
        let near_small_limit = self.integer(32) as i32 as f64 + self.pick(&[0.0, 0.5, -0.5]);
        let value = self.pick(&[
            quarters,
            quarters,
            fraction,
            fraction,
            near_limit,
            near_small_limit,
        ]);
        if lane == Lane::F32 {
            (value as f32).to_bits().into()
        } else {
            value.to_bits()
        }
    }

    /// Zeros, denormals, infinities, both kinds of NaN, and the numbers beside them.
    fn edge_float(&mut self, lane: Lane) -> u64 {
        let (digits, top) = if lane == Lane::F32 {
            (23, 0xff)
        } else {
            (52, 0x7ff)
        };
        let ones = (1 << digits) - 1;
        let exponent = self.pick(&[
            0,
            0,
            1,
            top / 2 - digits - 1,
            top / 2 - 1,
            top / 2,
            top / 2 + 31,
            top - 1,
            top,
            top,
        ]);
        let any = self.next() & ones;
        let fraction = self.pick(&[0, 0, 0, 1, ones, ones / 2 + 1, any, any]);
        (self.below(2) * (top + 1) + exponent) << digits | fraction
    }
}
