//! What one warp did: its instructions in order, and what each memory access cost.

use crate::Settings;
use crate::traffic::SECTOR;
use lockstep_cc::ir::Binary;
use lockstep_vm::fault::Touch;
use lockstep_vm::image::{Callee, Code, Image, Math, Native, Opcode};

/// A trace ends after this many instructions. A longer run is taken to go on as it began.
const LONGEST: usize = 8192;
const PC_BITS: u32 = 26;

/// The kind of memory that an access goes to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Path {
    #[default]
    Local,
    Constant,
    Shared,
    Global,
}

/// What one warp's access takes.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub path: Path,
    /// The passes through the SM's memory unit.
    pub passes: u32,
    /// The bytes to or from the GPU's memory.
    pub bytes: u32,
}

impl Cost {
    #[inline(always)]
    pub fn at_least(self, passes: u32) -> Self {
        Self {
            passes: self.passes.max(passes),
            ..self
        }
    }
}

#[derive(Clone, Default)]
pub struct Trace {
    /// Each entry is a program counter, with the number of active lanes above [`PC_BITS`].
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

    /// Gives the latest instruction a cost. A struct's pieces are read and written by turns, and
    /// are added up by side.
    pub fn charge(&mut self, cost: Cost, touch: Touch) {
        if self.full {
            return;
        }
        match &mut self.costs[self.own_costs..] {
            [read, written] => {
                let side = if touch == Touch::Read { read } else { written };
                side.passes += cost.passes;
                side.bytes += cost.bytes;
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

    /// Whether both ran the same instructions on the same kinds of memory, and so optimize alike.
    pub(super) fn takes_same_path(&self, other: &Self) -> bool {
        let same_memory = |(own, other): (&Cost, &Cost)| own.path == other.path;
        self.len() == other.len()
            && self.pcs().eq(other.pcs())
            && self.costs.len() == other.costs.len()
            && self.costs.iter().zip(&other.costs).all(same_memory)
    }

    /// Floating-point operations in all the active lanes, as the source has them.
    pub(super) fn flops(&self, image: &Image) -> u64 {
        let mut flops = 0;
        for (pc, entry) in self.pcs().zip(&self.instructions) {
            let lanes = u64::from(entry >> PC_BITS);
            flops += lanes * flops_of(image, &image.code[pc as usize]);
        }
        flops
    }
}

/// The floating-point operations of one instruction, in one lane.
fn flops_of(image: &Image, code: &Code) -> u64 {
    if let Some((Binary::Add | Binary::Sub | Binary::Mul | Binary::Div, scalar)) =
        code.op.as_binary()
    {
        return scalar.is_float().into();
    }
    if code.op != Opcode::Native {
        return 0;
    }
    match image.calls[code.x as usize].callee {
        Callee::Native(Native::Math(Math::Fma)) => 2,
        Callee::Native(Native::Math(Math::Unary(..) | Math::Binary(..))) => 1,
        _ => 0,
    }
}

/// The traced SM's cache for reads of global memory: direct-mapped, by sector.
#[derive(Clone)]
pub struct Cache {
    sectors: Vec<u32>,
}

impl Cache {
    pub fn new(settings: &Settings) -> Self {
        let kib = if settings.timing {
            settings.device.cache_kib
        } else {
            0
        };
        Self {
            sectors: vec![u32::MAX; (kib * 1024 / SECTOR) as usize],
        }
    }

    /// Returns whether the read is a hit. Either way, the cache holds its sector afterwards.
    pub fn read(&mut self, address: u32) -> bool {
        let sector = address / SECTOR;
        // Fibonacci hashing keeps rows that are a power of two apart from meeting in one place.
        let hash = u64::from(sector.wrapping_mul(0x9e37_79b9));
        let place = (hash * self.sectors.len() as u64) >> 32;
        let Some(held) = self.sectors.get_mut(place as usize) else {
            return false;
        };
        std::mem::replace(held, sector) == sector
    }
}
