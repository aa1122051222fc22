//! Scalar arithmetic, as a control unit works out addresses, distances and bounds.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// Rounds down, so that `Modulo` has the sign of the divisor.
    Quotient,
    Modulo,
    Power,
    BitAnd,
    Min,
    Max,
    Compare(Comparison),
    // The operators from here on use only their first operand.
    Negate,
    Abs,
    Ceil,
    Sqrt,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparison {
    #[inline(always)]
    pub fn holds(self, a: f64, b: f64) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::AtLeast => a >= b,
            Self::Greater => a > b,
        }
    }
}

impl Operator {
    /// The result is not finite where it is undefined, or where an operand was not finite. So a
    /// caller need check only the value of a whole formula.
    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        // Some operations would hide an infinite operand. Adding this, which is zero for finite
        // operands and NaN for others, keeps it in view.
        let taint = || a * 0.0 + b * 0.0;
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b + taint(),
            Self::Quotient => (a / b).floor() + taint(),
            Self::Modulo if is_whole(a) && is_whole(b) && b != 0.0 => {
                let remainder = (a as i64).wrapping_rem(b as i64) as f64;
                if remainder * b < 0.0 {
                    remainder + b
                } else {
                    remainder
                }
            }
            Self::Modulo => a - b * (a / b).floor(),
            Self::Power => libm::pow(a, b) + taint(),
            Self::BitAnd if is_whole(a) && is_whole(b) => (a as i64 & b as i64) as f64,
            Self::BitAnd => f64::NAN,
            Self::Min => (if a < b { a } else { b }) + taint(),
            Self::Max => (if a > b { a } else { b }) + taint(),
            Self::Compare(comparison) => f64::from(u8::from(comparison.holds(a, b))) + taint(),
            Self::Negate => -a,
            Self::Abs => a.abs(),
            Self::Ceil => a.ceil(),
            Self::Sqrt => a.sqrt(),
        }
    }
}

#[inline(always)]
pub fn is_whole(value: f64) -> bool {
    value.trunc() - value == 0.0
}

/// `value` as an index below `length`, if it is one.
#[inline(always)]
pub fn index_below(value: f64, length: usize) -> Option<usize> {
    (value >= 0.0 && value < length as f64 && is_whole(value)).then_some(value as usize)
}

/// An expression over the control unit's variables, which are numbered from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Constant(f64),
    Variable(usize),
    Apply(Operator, Box<[Formula; 2]>),
}

impl Formula {
    /// Applies an operator, folding it to a constant if both operands are constants.
    pub fn new(operator: Operator, a: Self, b: Self) -> Self {
        match (a, b) {
            (Self::Constant(a), Self::Constant(b)) => Self::Constant(operator.apply(a, b)),
            (a, b) => Self::Apply(operator, Box::new([a, b])),
        }
    }

    #[inline]
    pub fn value(&self, variables: &[f64]) -> f64 {
        match self {
            Self::Constant(value) => *value,
            Self::Variable(index) => variables[*index],
            Self::Apply(operator, operands) => Self::work_out(*operator, operands, variables),
        }
    }

    /// The recursive case stands apart so that [`Self::value`] can be inlined for the leaves.
    fn work_out(operator: Operator, [a, b]: &[Self; 2], variables: &[f64]) -> f64 {
        operator.apply(a.value(variables), b.value(variables))
    }
}
