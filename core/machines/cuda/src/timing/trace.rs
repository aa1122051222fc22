//! What one warp did: its instructions in order, and what each memory access cost.

use crate::Settings;
use crate::traffic::SECTOR;
use lockstep_cc::ir::Binary;
use lockstep_vm::fault::Touch;
use lockstep_vm::image::{Callee, Image, Math, Native, Opcode};

/// A warp that runs longer is supposed to go on as it began.
const LONGEST: usize = 8192;
const PC_BITS: u32 = 26;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Path {
    #[default]
    Local,
    Constant,
    Shared,
    Global,
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub path: Path,
    /// Through the SM's memory unit.
    pub passes: u32,
    /// To or from the GPU's memory.
    pub bytes: u32,
}

#[derive(Clone, Default)]
pub struct Trace {
    /// Each has the number of active lanes above the instruction's.
    instructions: Vec<u32>,
    /// One for each load, store or atomic, and for a struct's copy one for each side.
    pub(super) costs: Vec<Cost>,
    /// Where the latest instruction's costs begin.
    own_costs: usize,
    full: bool,
}

impl Trace {
    #[inline(always)]
    pub fn push(&mut self, pc: u32, mask: u32) {
        self.full = self.instructions.len() >= LONGEST;
        if !self.full {
            self.instructions.push(mask.count_ones() << PC_BITS | pc);
            self.own_costs = self.costs.len();
        }
    }

    /// A struct's pieces are read and written by turns, and are added up by side.
    pub fn charge(&mut self, cost: Cost, touch: Touch) {
        match &mut self.costs[self.own_costs..] {
            _ if self.full => {}
            [read, written] => {
                let side = if touch == Touch::Read { read } else { written };
                (side.passes, side.bytes) = (side.passes + cost.passes, side.bytes + cost.bytes);
            }
            _ => self.costs.push(cost),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.instructions.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.instructions) + size_of_val(&*self.costs)
    }

    pub(super) fn pcs(&self) -> impl Iterator<Item = u32> {
        self.instructions.iter().map(|entry| entry % (1 << PC_BITS))
    }

    pub(super) fn takes_same_path(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.pcs().eq(other.pcs())
            && self
                .costs
                .iter()
                .map(|cost| cost.path)
                .eq(other.costs.iter().map(|cost| cost.path))
    }

    /// Floating-point operations in all the active lanes, as the source has them.
    pub(super) fn flops(&self, image: &Image) -> u64 {
        let flops = |pc: u32| {
            let code = &image.code[pc as usize];
            match (
                code.op.as_binary(),
                image
                    .calls
                    .get(code.x as usize)
                    .filter(|_| code.op == Opcode::Native)
                    .map(|call| call.callee),
            ) {
                (Some((Binary::Add | Binary::Sub | Binary::Mul | Binary::Div, scalar)), _) => {
                    u64::from(scalar.is_float())
                }
                (_, Some(Callee::Native(Native::Math(Math::Fma)))) => 2,
                (_, Some(Callee::Native(Native::Math(Math::Unary(..) | Math::Binary(..))))) => 1,
                _ => 0,
            }
        };
        self.pcs()
            .zip(&self.instructions)
            .map(|(pc, entry)| flops(pc) * u64::from(entry >> PC_BITS))
            .sum()
    }
}

/// The traced SM's cache for reads of global memory: direct-mapped, by sector.
#[derive(Clone)]
pub struct Cache(Vec<u32>);

impl Cache {
    pub fn new(settings: &Settings) -> Self {
        Self(vec![
            u32::MAX;
            if settings.timing {
                (settings.device.cache_kib * 1024 / SECTOR) as usize
            } else {
                0
            }
        ])
    }

    /// Afterwards it does.
    pub fn holds(&mut self, address: u32) -> bool {
        // Scrambled, so that rows a power of two apart do not all meet in one place.
        let (sector, places) = (address / SECTOR, self.0.len() as u64);
        let place = (u64::from(sector.wrapping_mul(0x9e37_79b9)) * places) >> 32;
        self.0
            .get_mut(place as usize)
            .is_some_and(|held| std::mem::replace(held, sector) == sector)
    }
}
