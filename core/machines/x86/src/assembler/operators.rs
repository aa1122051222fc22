//! The infix operators of constant expressions.
//!
//! NASM, GNU's assembler and MASM differ in how tightly each binds, and in what some of them mean.

use Operator::*;
use lockstep_parts::formula::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, Unequal};

/// The assembler whose rules expressions follow. Intel's syntax may be GNU's or MASM's.
#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    Nasm,
    Gnu,
    Masm,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    SignedDivide,
    SignedRemainder,
    UnsignedDivide,
    UnsignedRemainder,
    ShiftLeft,
    ShiftRight,
    ShiftArithmetic,
    And,
    Or,
    OrNot,
    Xor,
    Compare(Comparison),
    LogicalAnd,
    LogicalOr,
    LogicalXor,
}

type Level = lockstep_asm::expression::Level<Operator>;

/// GNU's assembler reads `a ! !b` as one operator.
const DOUBLE_BANG: (&str, Operator) = ("! !", Xor);

const SUMS: Level = &[("+", Add), ("-", Subtract)];

/// This table and those below go from the loosest level to the tightest.
const NASM: &[Level] = &[
    &[("||", LogicalOr)],
    &[("^^", LogicalXor)],
    &[("&&", LogicalAnd)],
    &[
        ("=", Compare(Equal)),
        ("==", Compare(Equal)),
        ("!=", Compare(Unequal)),
        ("<>", Compare(Unequal)),
        ("<", Compare(Less)),
        ("<=", Compare(AtMost)),
        (">", Compare(Greater)),
        (">=", Compare(AtLeast)),
    ],
    &[("|", Or)],
    &[("^", Xor)],
    &[("&", And)],
    &[
        ("<<", ShiftLeft),
        ("<<<", ShiftLeft),
        (">>", ShiftRight),
        (">>>", ShiftArithmetic),
    ],
    SUMS,
    &[
        ("*", Multiply),
        ("/", UnsignedDivide),
        ("%", UnsignedRemainder),
        ("//", SignedDivide),
        ("%%", SignedRemainder),
    ],
];

const COMPARISONS: Level = &[
    ("==", Compare(Equal)),
    ("!=", Compare(Unequal)),
    ("<>", Compare(Unequal)),
    ("<", Compare(Less)),
    ("<=", Compare(AtMost)),
    (">", Compare(Greater)),
    (">=", Compare(AtLeast)),
    ("eq", Compare(Equal)),
    ("ne", Compare(Unequal)),
    ("lt", Compare(Less)),
    ("le", Compare(AtMost)),
    ("gt", Compare(Greater)),
    ("ge", Compare(AtLeast)),
];

const PRODUCTS: Level = &[
    ("*", Multiply),
    ("/", SignedDivide),
    ("%", SignedRemainder),
    ("mod", SignedRemainder),
    ("<<", ShiftLeft),
    ("shl", ShiftLeft),
    (">>", ShiftRight),
    ("shr", ShiftRight),
];

const GNU: &[Level] = &[
    &[("||", LogicalOr)],
    &[("&&", LogicalAnd)],
    COMPARISONS,
    SUMS,
    &[
        ("|", Or),
        ("or", Or),
        ("&", And),
        ("and", And),
        ("^", Xor),
        ("xor", Xor),
        DOUBLE_BANG,
        ("!", OrNot),
    ],
    PRODUCTS,
];

/// MASM has only words for logic. A fragment in Intel's syntax that has the symbols is really for
/// GNU's assembler, so they bind as they do there.
const MASM: &[Level] = &[
    &[("||", LogicalOr)],
    &[("&&", LogicalAnd)],
    &[("or", Or), ("xor", Xor)],
    &[("and", And)],
    COMPARISONS,
    SUMS,
    &[("|", Or), ("&", And), ("^", Xor), DOUBLE_BANG, ("!", OrNot)],
    PRODUCTS,
];

/// MASM's `not` applies to all that binds as tightly as a comparison.
pub const MASM_NOT_LEVEL: usize = 4;

impl Flavour {
    pub fn levels(self) -> &'static [Level] {
        match self {
            Self::Nasm => NASM,
            Self::Gnu => GNU,
            Self::Masm => MASM,
        }
    }

    /// The value of a comparison that holds.
    fn truth(self) -> i64 {
        if self == Self::Nasm { 1 } else { -1 }
    }

    /// The result of an operation, or `None` for a division by zero.
    pub fn apply(self, operator: Operator, a: i64, b: i64) -> Option<i64> {
        Some(match operator {
            SignedDivide | SignedRemainder | UnsignedDivide | UnsignedRemainder if b == 0 => {
                return None;
            }
            // NASM takes the count modulo 64, but the others shift every bit out.
            ShiftLeft | ShiftRight if self != Self::Nasm && !(0..64).contains(&b) => 0,
            Add => a.wrapping_add(b),
            Subtract => a.wrapping_sub(b),
            Multiply => a.wrapping_mul(b),
            SignedDivide => a.wrapping_div(b),
            SignedRemainder => a.wrapping_rem(b),
            UnsignedDivide => (a as u64 / b as u64) as i64,
            UnsignedRemainder => (a as u64 % b as u64) as i64,
            ShiftLeft => a.wrapping_shl(b as u32),
            ShiftRight => (a as u64).wrapping_shr(b as u32) as i64,
            ShiftArithmetic => a.wrapping_shr(b as u32),
            And => a & b,
            Or => a | b,
            OrNot => a | !b,
            Xor => a ^ b,
            Compare(comparison) => {
                let order = f64::from(a.cmp(&b) as i8);
                self.truth() * i64::from(comparison.holds(order, 0.0))
            }
            LogicalAnd => (a != 0 && b != 0).into(),
            LogicalOr => (a != 0 || b != 0).into(),
            LogicalXor => ((a != 0) != (b != 0)).into(),
        })
    }
}
