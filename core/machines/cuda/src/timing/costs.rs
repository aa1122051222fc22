//! Which unit runs each operation, and how many of its instructions that takes.

use lockstep_cc::ir::{Binary, Scalar};
use lockstep_gpu::devices::Device;
use lockstep_vm::image::Math;

/// The kind of hardware that an instruction needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Float,
    Integer,
    /// The special function unit, for roots, logarithms and the like.
    Special,
    Double,
    Load,
    Store,
    /// A shuffle goes through shared memory's crossbar.
    Shuffle,
    Barrier,
    Print,
}

/// A chain of instructions on one unit, each waiting for the one before.
#[derive(Clone, Copy)]
pub struct Sequence {
    pub unit: Unit,
    pub count: u8,
}

impl Unit {
    pub fn times(self, count: u8) -> Sequence {
        Sequence { unit: self, count }
    }

    pub fn once(self) -> Sequence {
        self.times(1)
    }

    pub fn accesses_memory(self) -> bool {
        matches!(self, Self::Load | Self::Store | Self::Shuffle)
    }
}

/// The unit for floating-point arithmetic on this type.
pub fn float_unit(scalar: Scalar, device: &Device) -> Unit {
    if scalar == Scalar::F64 && device.double_units > 0 {
        Unit::Double
    } else {
        Unit::Float
    }
}

/// `constant` is the right operand, if the compiler knows it.
pub fn binary(
    operation: Binary,
    scalar: Scalar,
    constant: Option<u64>,
    device: &Device,
) -> Sequence {
    let tesla = device.is_tesla();
    if scalar.is_float() {
        // A division by a constant becomes a multiplication.
        let count = match (operation, constant) {
            (Binary::Div, None) if tesla && scalar == Scalar::F32 => 5,
            (Binary::Div, None) => 8,
            _ => 1,
        };
        return float_unit(scalar, device).times(count);
    }
    // Tesla multiplies 24 bits at a time. No GPU divides whole numbers in hardware.
    let multiply = if tesla { 4 } else { 1 };
    let divide = if tesla { 33 } else { 16 };
    let count = match (operation, constant) {
        (Binary::Mul | Binary::Div | Binary::Rem, Some(constant)) if constant.is_power_of_two() => {
            1
        }
        (Binary::Mul, _) => multiply,
        (Binary::Div, Some(_)) => multiply + 2,
        (Binary::Rem, Some(_)) => 2 * multiply + 2,
        (Binary::Div | Binary::Rem, None) => divide,
        _ => 1,
    };
    Unit::Integer.times(if scalar.is_wide() { 2 * count } else { count })
}

/// A maths function is one sequence, or an estimate on the special unit and then its refinement.
pub fn math(math: Math, result: Scalar, device: &Device) -> (Sequence, Option<Sequence>) {
    let unit = float_unit(result, device);
    match math.name() {
        "" | "abs" | "fabs" | "floor" | "ceil" | "trunc" | "rint" | "round" | "fmin" | "fmax"
        | "copysign" => (unit.once(), None),
        _ if unit == Unit::Double => (unit.times(20), None),
        "rsqrt" | "exp2" | "log2" => (Unit::Special.once(), None),
        "sqrt" | "exp" | "log" => (Unit::Special.once(), Some(unit.times(4))),
        _ => (Unit::Special.times(2), Some(unit.times(10))),
    }
}
