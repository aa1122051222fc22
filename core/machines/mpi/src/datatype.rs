//! A datatype says where values lie in memory, and what they are.
//!
//! MPI calls the first its type map, and the second its type signature. Both are kept flat and
//! run-length coded: the map as blocks of bytes, and the signature as runs of one basic type.

use crate::slab::slab_key;
use lockstep_cc::ir::Scalar;

/// The handle of the first of [`BASIC_TYPES`]. Those of derived types follow the last.
pub const FIRST_TYPE: i32 = 20_001;
const FIRST_DERIVED_TYPE: i32 = FIRST_TYPE + BASIC_TYPES.len() as i32;
/// The library adds this to a handle to mean the same values with no gaps between them.
pub const DENSE: i32 = 1 << 30;
/// The most blocks, and the most runs, in one derived type.
pub const MAX_BLOCKS: usize = 1 << 20;
const MAX_TYPE_BYTES: u64 = 1 << 40;
pub const PAIR_INDEX_BYTES: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    /// Raw bytes match any type.
    Raw,
    Text,
    Number,
    /// A `long double` has 16 bytes, though its scalar is that of a `double`.
    Extended,
    /// A pair is a value and then its index, which is an `int`.
    Pair,
}

/// One of MPI's predefined types.
pub struct BasicType {
    pub name: &'static str,
    pub scalar: Scalar,
    pub family: Family,
}

impl BasicType {
    const fn new(name: &'static str, scalar: Scalar, family: Family) -> Self {
        Self {
            name,
            scalar,
            family,
        }
    }

    /// The size of its value, without a pair's index.
    pub fn size(&self) -> u32 {
        match self.family {
            Family::Extended => 16,
            _ => self.scalar.size(),
        }
    }
}

static MPI_INT: &BasicType = &BASIC_TYPES[0];

/// Where several have one scalar, the first is the one that a report recommends.
pub static BASIC_TYPES: [BasicType; 33] = [
    BasicType::new("MPI_INT", Scalar::I32, Family::Number),
    BasicType::new("MPI_BYTE", Scalar::U8, Family::Raw),
    BasicType::new("MPI_PACKED", Scalar::U8, Family::Raw),
    BasicType::new("MPI_CHAR", Scalar::I8, Family::Text),
    BasicType::new("MPI_SIGNED_CHAR", Scalar::I8, Family::Number),
    BasicType::new("MPI_UNSIGNED_CHAR", Scalar::U8, Family::Number),
    BasicType::new("MPI_SHORT", Scalar::I16, Family::Number),
    BasicType::new("MPI_UNSIGNED_SHORT", Scalar::U16, Family::Number),
    BasicType::new("MPI_UNSIGNED", Scalar::U32, Family::Number),
    BasicType::new("MPI_LONG", Scalar::I64, Family::Number),
    BasicType::new("MPI_UNSIGNED_LONG", Scalar::U64, Family::Number),
    BasicType::new("MPI_LONG_LONG", Scalar::I64, Family::Number),
    BasicType::new("MPI_UNSIGNED_LONG_LONG", Scalar::U64, Family::Number),
    BasicType::new("MPI_FLOAT", Scalar::F32, Family::Number),
    BasicType::new("MPI_DOUBLE", Scalar::F64, Family::Number),
    BasicType::new("MPI_C_BOOL", Scalar::U8, Family::Number),
    BasicType::new("MPI_INT8_T", Scalar::I8, Family::Number),
    BasicType::new("MPI_UINT8_T", Scalar::U8, Family::Number),
    BasicType::new("MPI_INT16_T", Scalar::I16, Family::Number),
    BasicType::new("MPI_UINT16_T", Scalar::U16, Family::Number),
    BasicType::new("MPI_INT32_T", Scalar::I32, Family::Number),
    BasicType::new("MPI_UINT32_T", Scalar::U32, Family::Number),
    BasicType::new("MPI_INT64_T", Scalar::I64, Family::Number),
    BasicType::new("MPI_UINT64_T", Scalar::U64, Family::Number),
    BasicType::new("MPI_AINT", Scalar::I64, Family::Number),
    BasicType::new("MPI_OFFSET", Scalar::I64, Family::Number),
    BasicType::new("MPI_COUNT", Scalar::I64, Family::Number),
    BasicType::new("MPI_2INT", Scalar::I32, Family::Pair),
    BasicType::new("MPI_SHORT_INT", Scalar::I16, Family::Pair),
    BasicType::new("MPI_LONG_INT", Scalar::I64, Family::Pair),
    BasicType::new("MPI_FLOAT_INT", Scalar::F32, Family::Pair),
    BasicType::new("MPI_DOUBLE_INT", Scalar::F64, Family::Pair),
    BasicType::new("MPI_LONG_DOUBLE", Scalar::F64, Family::Extended),
];

slab_key!(DerivedTypeId);

impl DerivedTypeId {
    pub fn from_handle(handle: i32) -> Self {
        Self(handle.wrapping_sub(FIRST_DERIVED_TYPE) as u32)
    }

    pub fn handle(self) -> u64 {
        FIRST_DERIVED_TYPE as u64 + u64::from(self.0)
    }
}

/// Consecutive bytes of an element, at an offset from its start.
#[derive(Clone, Copy, PartialEq)]
pub struct Block {
    pub offset: i64,
    pub length: u64,
}

/// Values of one basic type, one after another in a message.
#[derive(Clone, Copy)]
pub struct Run {
    pub basic: &'static BasicType,
    pub count: u64,
}

/// The offsets at which an element starts and ends, for the purpose of placing the next.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub lower: i64,
    pub upper: i64,
}

/// How to repeat a list of blocks or of runs.
#[derive(Clone, Copy)]
pub struct Repetition {
    /// How many times the list is repeated.
    pub copies: u64,
    /// How many times longer each entry is made.
    pub stretch: u64,
}

impl Repetition {
    /// A list that is all of one piece is repeated by making that longer.
    fn of(count: u64, is_one_piece: bool) -> Self {
        if is_one_piece {
            Self {
                copies: count.min(1),
                stretch: count,
            }
        } else {
            Self {
                copies: count,
                stretch: 1,
            }
        }
    }

    /// Whether a list that has `present` entries can take this repetition of `added` more.
    fn fits(self, present: usize, added: usize) -> bool {
        present as u64 + added as u64 * self.copies <= MAX_BLOCKS as u64
    }
}

/// A derived type would have too many bytes, blocks or runs.
pub struct TooLarge;

#[derive(Clone, Default)]
pub struct Datatype {
    /// The predefined type that this is, unless it is derived.
    pub basic: Option<&'static BasicType>,
    /// Where an element's bytes lie, in the order in which they are sent.
    pub blocks: Vec<Block>,
    /// What those bytes are.
    pub runs: Vec<Run>,
    /// The bytes that an element takes in a message.
    pub size: u64,
    /// An empty type has no bounds, unless it was resized.
    pub bounds: Option<Bounds>,
    pub alignment: u32,
    pub is_committed: bool,
}

impl Datatype {
    pub fn predefined(basic: &'static BasicType) -> Self {
        let value_size = basic.size();
        let mut datatype = Self {
            basic: Some(basic),
            size: value_size.into(),
            alignment: value_size,
            is_committed: true,
            ..Self::default()
        };
        datatype.add_block(0, value_size.into());
        datatype.add_run(basic, 1);
        let mut extent = value_size;
        if basic.family == Family::Pair {
            // The pair is laid out as a struct, so each of its two members gets an aligned place.
            datatype.alignment = value_size.max(PAIR_INDEX_BYTES);
            datatype.add_block(datatype.alignment.into(), PAIR_INDEX_BYTES.into());
            datatype.add_run(MPI_INT, 1);
            datatype.size += u64::from(PAIR_INDEX_BYTES);
            extent = 2 * datatype.alignment;
        }
        datatype.bounds = Some(Bounds {
            lower: 0,
            upper: extent.into(),
        });
        datatype
    }

    /// The predefined type that all its values have, if they have one.
    pub fn sole_basic_type(&self) -> Option<&'static BasicType> {
        match self.runs[..] {
            [run] => Some(run.basic),
            _ => self.basic,
        }
    }

    /// The distance in memory from one element to the next.
    pub fn extent(&self) -> i64 {
        match self.bounds {
            Some(bounds) => bounds.upper.wrapping_sub(bounds.lower),
            None => 0,
        }
    }

    /// Whether any number of elements make one block, from the start of the buffer.
    pub fn is_contiguous(&self) -> bool {
        let whole = Block {
            offset: 0,
            length: self.extent() as u64,
        };
        self.size == 0 || self.blocks == [whole]
    }

    /// How to repeat its runs, to make the signature of `count` elements.
    pub fn repetition_of_runs(&self, count: u64) -> Repetition {
        Repetition::of(count, self.runs.len() < 2)
    }

    /// The bytes that it counts for, towards the limit on memory.
    pub fn footprint(&self) -> u64 {
        const ENTRY_BYTES: u64 = 16;
        ENTRY_BYTES * (self.blocks.len() + self.runs.len()) as u64
    }

    /// Adds `count` consecutive elements of `part`, starting at `displacement`.
    pub fn append(&mut self, part: &Self, displacement: i64, count: u64) -> Result<(), TooLarge> {
        let Some(part_bounds) = part.bounds else {
            return Ok(());
        };
        if count == 0 {
            return Ok(());
        }
        let blocks = Repetition::of(count, part.is_contiguous());
        let runs = part.repetition_of_runs(count);
        self.size = self.size.saturating_add(part.size.saturating_mul(count));
        if self.size > MAX_TYPE_BYTES
            || !blocks.fits(self.blocks.len(), part.blocks.len())
            || !runs.fits(self.runs.len(), part.runs.len())
        {
            return Err(TooLarge);
        }

        let start_of =
            |index: u64| displacement.wrapping_add(part.extent().wrapping_mul(index as i64));
        for index in 0..blocks.copies {
            for block in &part.blocks {
                let offset = start_of(index).wrapping_add(block.offset);
                self.add_block(offset, block.length * blocks.stretch);
            }
        }
        for _ in 0..runs.copies {
            for run in &part.runs {
                self.add_run(run.basic, run.count * runs.stretch);
            }
        }
        self.widen_bounds(Bounds {
            lower: start_of(0).wrapping_add(part_bounds.lower),
            upper: start_of(count - 1).wrapping_add(part_bounds.upper),
        });
        self.alignment = self.alignment.max(part.alignment);
        Ok(())
    }

    fn add_block(&mut self, offset: i64, length: u64) {
        match self.blocks.last_mut() {
            Some(last) if last.offset.wrapping_add(last.length as i64) == offset => {
                last.length += length;
            }
            _ => self.blocks.push(Block { offset, length }),
        }
    }

    fn add_run(&mut self, basic: &'static BasicType, count: u64) {
        match self.runs.last_mut() {
            Some(last) if std::ptr::eq(last.basic, basic) => last.count += count,
            _ => self.runs.push(Run { basic, count }),
        }
    }

    fn widen_bounds(&mut self, added: Bounds) {
        let bounds = self.bounds.get_or_insert(added);
        bounds.lower = bounds.lower.min(added.lower);
        bounds.upper = bounds.upper.max(added.upper);
    }
}
