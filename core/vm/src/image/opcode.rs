//! The interpreter's instructions. Each says its types, so that it takes one dispatch.

use lockstep_cc::ir::{Binary, Scalar};

/// Calls `$apply!` with the operations that have an opcode of their own, and then `$($rest)*`.
///
/// There are three lists: binary operations, conversions and branches. A row has the opcode, its
/// meaning, and the types of the register files that it reads and writes. Both the enum and the
/// interpreter's `match` are made from them, so they cannot disagree.
macro_rules! with_operations {
    ($apply:ident! { $($rest:tt)* }) => { $apply! {
        [
            Add32  Add U32 u32 u32,   Sub32  Sub U32 u32 u32,   Mul32  Mul U32 u32 u32,
            And32  And U32 u32 u32,   Or32   Or  U32 u32 u32,   Xor32  Xor U32 u32 u32,
            Shl32  Shl U32 u32 u32,   Eq32   Eq  U32 u32 u32,   Ne32   Ne  U32 u32 u32,

            DivI32 Div I32 u32 u32,   RemI32 Rem I32 u32 u32,   ShrI32 Shr I32 u32 u32,
            LtI32  Lt  I32 u32 u32,   LeI32  Le  I32 u32 u32,   MinI32 Min I32 u32 u32,
            MaxI32 Max I32 u32 u32,   AddI32 Add I32 u32 u32,   SubI32 Sub I32 u32 u32,
            MulI32 Mul I32 u32 u32,

            DivU32 Div U32 u32 u32,   RemU32 Rem U32 u32 u32,   ShrU32 Shr U32 u32 u32,
            LtU32  Lt  U32 u32 u32,   LeU32  Le  U32 u32 u32,   MinU32 Min U32 u32 u32,
            MaxU32 Max U32 u32 u32,

            Add64  Add U64 u64 u64,   Sub64  Sub U64 u64 u64,   Mul64  Mul U64 u64 u64,
            And64  And U64 u64 u64,   Or64   Or  U64 u64 u64,   Xor64  Xor U64 u64 u64,
            Shl64  Shl U64 u64 u64,   Eq64   Eq  U64 u64 u32,   Ne64   Ne  U64 u64 u32,

            DivI64 Div I64 u64 u64,   RemI64 Rem I64 u64 u64,   ShrI64 Shr I64 u64 u64,
            LtI64  Lt  I64 u64 u32,   LeI64  Le  I64 u64 u32,   MinI64 Min I64 u64 u64,
            MaxI64 Max I64 u64 u64,   AddI64 Add I64 u64 u64,   SubI64 Sub I64 u64 u64,
            MulI64 Mul I64 u64 u64,

            DivU64 Div U64 u64 u64,   RemU64 Rem U64 u64 u64,   ShrU64 Shr U64 u64 u64,
            LtU64  Lt  U64 u64 u32,   LeU64  Le  U64 u64 u32,   MinU64 Min U64 u64 u64,
            MaxU64 Max U64 u64 u64,

            AddF32 Add F32 u32 u32,   SubF32 Sub F32 u32 u32,   MulF32 Mul F32 u32 u32,
            DivF32 Div F32 u32 u32,   EqF32  Eq  F32 u32 u32,   NeF32  Ne  F32 u32 u32,
            LtF32  Lt  F32 u32 u32,   LeF32  Le  F32 u32 u32,   MinF32 Min F32 u32 u32,
            MaxF32 Max F32 u32 u32,

            AddF64 Add F64 u64 u64,   SubF64 Sub F64 u64 u64,   MulF64 Mul F64 u64 u64,
            DivF64 Div F64 u64 u64,   EqF64  Eq  F64 u64 u32,   NeF64  Ne  F64 u64 u32,
            LtF64  Lt  F64 u64 u32,   LeF64  Le  F64 u64 u32,   MinF64 Min F64 u64 u64,
            MaxF64 Max F64 u64 u64,
        ]
        [
            Move32     U32 U32 u32 u32,   Move64     U64 U64 u64 u64,   SignExtend I32 I64 u32 u64,
            ZeroExtend U32 U64 u32 u64,   Truncate   U64 U32 u64 u32,   ToI8       I32 I8  u32 u32,
            ToU8       I32 U8  u32 u32,   I32ToF32   I32 F32 u32 u32,   U32ToF32   U32 F32 u32 u32,
            I32ToF64   I32 F64 u32 u64,   F32ToI32   F32 I32 u32 u32,   F64ToI32   F64 I32 u64 u32,
            F32ToF64   F32 F64 u32 u64,   F64ToF32   F64 F32 u64 u32,
        ]
        [
            IfEq32  Eq U32 u32,   IfLtI32 Lt I32 u32,   IfLtU32 Lt U32 u32,
            IfEq64  Eq U64 u64,   IfLtI64 Lt I64 u64,   IfLtU64 Lt U64 u64,
        ]
        $($rest)*
    } };
}
pub(crate) use with_operations;

macro_rules! declare {
    (
        [$($binary:ident $operation:ident $scalar:ident $_a:ident $_b:ident,)*]
        [$($convert:ident $from:ident $to:ident $_c:ident $_d:ident,)*]
        [$($branch:ident $test:ident $compared:ident $_e:ident,)*]
    ) => {
        /// The comment of each opcode says which fields of [`Code`] it uses. Binary operations and
        /// conversions read `a` and `b`, and write `d`. A branch goes to `x` if its test holds and
        /// otherwise to `y`, and `d` is its statement.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Opcode {
            $($binary,)*
            $($convert,)*
            $($branch,)*
            /// Makes any other conversion, from `from` to `scalar`.
            Convert,
            /// Multiplies, and keeps the factors in `x` and `x + 1` for a fused addition.
            Factors32, Factors64,
            /// Adds or subtracts `a` and `b`, but takes the unrounded product of `x` and `x + 1` for
            /// one of them, as its flags say. It spoils `y`.
            FusedAdd32, FusedAdd64, FusedSub32, FusedSub64,
            /// Sets `d` to pointer `a` moved by narrow `b` times `x`, plus `y`. Loads and stores
            /// find their addresses in the same way.
            Address,
            /// Sets `d` to pointer `a` moved by wide `b` times `x`.
            Advance,
            Load1, Load2, Load4, Load8,
            Store1, Store2, Store4, Store8,
            /// Goes to `x`.
            Jump,
            /// Statement `x` begins. Only a GPU's code has these.
            Statement,
            /// Makes call `x` of the image.
            Call,
            /// Returns, with the `scalar` in `a` if the flag [`HAS_VALUE`] is set.
            Return,
            /// Checks that variable `x` has a value, which its flag `a` says.
            Require,
            // The rest are left to the runtime.
            /// Copies `x` bytes from pointer `b` to pointer `a`, which are aligned to `y`.
            Copy,
            /// Sets `x` bytes at pointer `a` to zero.
            Clear,
            /// Marks the object at pointer `a` as having no value.
            Forget,
            /// Gives slot `x`, whose pointer is `d`, an object of `a` bytes.
            Resize,
            /// Makes call `x`, to a function that the machine provides.
            Native,
            /// Launches the kernel of call `x`.
            Launch,
        }

        // Each table is in the order of the enum, so an opcode's number finds its row.
        const BINARIES: &[(Opcode, Binary, Scalar)] =
            &[$((Opcode::$binary, Binary::$operation, Scalar::$scalar),)*];
        const CONVERSIONS: &[(Opcode, Scalar, Scalar)] =
            &[$((Opcode::$convert, Scalar::$from, Scalar::$to),)*];
        const BRANCHES: &[(Opcode, Binary, Scalar)] =
            &[$((Opcode::$branch, Binary::$test, Scalar::$compared),)*];
    };
}
with_operations!(declare! {});

// The flags of an access.
pub const UNSIGNED_INDEX: u8 = 1;
pub const VOLATILE: u8 = 2;
/// The value is only passed on, so it need not have been set.
pub const UNCHECKED: u8 = 4;

// The flags of a return.
pub const HAS_VALUE: u8 = 1;
/// It is a `return` statement, as against the closing brace.
pub const EARLY: u8 = 2;

// The flags of a fused addition.
pub const PRODUCT_IS_RIGHT: u8 = 1;
pub const NEGATED_PRODUCT: u8 = 2;
pub const NEGATED_ADDEND: u8 = 4;

/// The statement of a branch inside `&&`, `||` or `?:`.
pub const NO_STATEMENT: u32 = u32::MAX;

const NARROWEST_VECTOR: u32 = 16;
const WIDEST_VECTOR: u32 = 32;

/// One instruction. As a rule `d` is the destination register, `a` and `b` are the sources, and `x`
/// and `y` are immediates. [`Opcode`] has the details.
#[derive(Clone, Copy, Debug)]
pub struct Code {
    pub op: Opcode,
    pub flags: u8,
    pub scalar: Scalar,
    pub from: Scalar,
    pub d: u32,
    pub a: u32,
    pub b: u32,
    pub x: u32,
    pub y: u32,
}

impl Code {
    pub fn new(op: Opcode) -> Self {
        Self {
            op,
            flags: 0,
            scalar: Scalar::U32,
            from: Scalar::U32,
            d: 0,
            a: 0,
            b: 0,
            x: 0,
            y: 0,
        }
    }

    /// Whether the bytes that this copies or clears would fit in a vector register.
    pub fn fits_in_vector(&self) -> bool {
        self.x <= WIDEST_VECTOR
    }

    /// Whether this copies something of the size and the alignment of a vector.
    pub fn is_vector_move(&self) -> bool {
        self.op == Opcode::Copy && self.fits_in_vector() && self.y >= NARROWEST_VECTOR
    }

    /// The bytes that an access adds to its pointer, given the bits of its index.
    #[inline(always)]
    pub fn displacement(&self, index: u32) -> i64 {
        let index = if self.flags & UNSIGNED_INDEX != 0 {
            i64::from(index)
        } else {
            i64::from(index as i32)
        };
        index * i64::from(self.x) + i64::from(self.y as i32)
    }
}

/// Where the sign makes no difference, there is only the unsigned form.
pub fn unsigned(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::I32 => Scalar::U32,
        Scalar::I64 => Scalar::U64,
        other => other,
    }
}

fn find(table: &[(Opcode, Binary, Scalar)], operation: Binary, scalar: Scalar) -> Option<Opcode> {
    look_up(table, operation, scalar).or_else(|| look_up(table, operation, unsigned(scalar)))
}

fn look_up<T: Copy + PartialEq>(
    table: &[(Opcode, T, Scalar)],
    key: T,
    scalar: Scalar,
) -> Option<Opcode> {
    for &(opcode, row_key, row_scalar) in table {
        if row_key == key && row_scalar == scalar {
            return Some(opcode);
        }
    }
    None
}

impl Opcode {
    pub fn binary(operation: Binary, scalar: Scalar) -> Option<Self> {
        find(BINARIES, operation, scalar)
    }

    pub fn branch(test: Binary, scalar: Scalar) -> Option<Self> {
        find(BRANCHES, test, scalar)
    }

    pub fn conversion(from: Scalar, to: Scalar) -> Self {
        let from = if from.size() < 4 { Scalar::I32 } else { from };
        // Between integers, one opcode serves wherever the sign makes no difference to the bits.
        let are_integers = !from.is_float() && !to.is_float();
        let (from, to) = match (from.size(), to.size()) {
            (4, 8) if are_integers && from.is_signed() => (from, Scalar::I64),
            (4, 8) if are_integers => (from, Scalar::U64),
            (8, 4) if are_integers => (Scalar::U64, Scalar::U32),
            (4, 1) if are_integers => (Scalar::I32, to),
            _ => (from, to),
        };
        look_up(CONVERSIONS, from, to).unwrap_or(Self::Convert)
    }

    /// Returns the form that a multiplication, an addition or a subtraction takes in a fusion.
    pub(super) fn fused(self) -> Self {
        match self {
            Self::MulF32 => Self::Factors32,
            Self::MulF64 => Self::Factors64,
            Self::AddF32 => Self::FusedAdd32,
            Self::AddF64 => Self::FusedAdd64,
            Self::SubF32 => Self::FusedSub32,
            Self::SubF64 => Self::FusedSub64,
            other => other,
        }
    }

    pub fn as_binary(self) -> Option<(Binary, Scalar)> {
        match self {
            Self::Factors32 => Some((Binary::Mul, Scalar::F32)),
            Self::Factors64 => Some((Binary::Mul, Scalar::F64)),
            Self::FusedAdd32 => Some((Binary::Add, Scalar::F32)),
            Self::FusedAdd64 => Some((Binary::Add, Scalar::F64)),
            Self::FusedSub32 => Some((Binary::Sub, Scalar::F32)),
            Self::FusedSub64 => Some((Binary::Sub, Scalar::F64)),
            _ => {
                let &(_, operation, scalar) = BINARIES.get(self as usize)?;
                Some((operation, scalar))
            }
        }
    }

    pub fn as_conversion(self) -> Option<(Scalar, Scalar)> {
        let row = (self as usize).checked_sub(BINARIES.len())?;
        let &(_, from, to) = CONVERSIONS.get(row)?;
        Some((from, to))
    }

    pub fn as_branch(self) -> Option<(Binary, Scalar)> {
        let row = (self as usize).checked_sub(BINARIES.len() + CONVERSIONS.len())?;
        let &(_, test, scalar) = BRANCHES.get(row)?;
        Some((test, scalar))
    }
}
