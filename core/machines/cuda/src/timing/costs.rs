//! Which unit runs each operation, and how many of its instructions that takes.

use lockstep_cc::ir::{Binary, Scalar};
use lockstep_gpu::devices::Device;
use lockstep_vm::image::Math;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Float,
    Integer,
    Special,
    Double,
    Load,
    Store,
    /// It goes through shared memory's crossbar.
    Shuffle,
    Barrier,
    Print,
}

/// So many instructions, each waiting for the one before.
pub type Sequence = (Unit, u8);

pub fn real(scalar: Scalar, device: &Device) -> Unit {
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
    let tesla = device.capability < 20;
    // Tesla multiplies 24 bits at a time. No GPU divides whole numbers in hardware.
    let (multiply, divide) = if tesla { (4, 33) } else { (1, 16) };
    let count = match (operation, constant) {
        (Binary::Div, None) if scalar.is_float() => {
            return (
                real(scalar, device),
                if tesla && scalar == Scalar::F32 { 5 } else { 8 },
            );
        }
        _ if scalar.is_float() => return (real(scalar, device), 1),
        (Binary::Mul | Binary::Div | Binary::Rem, Some(constant)) if constant.is_power_of_two() => {
            1
        }
        (Binary::Mul, _) => multiply,
        (Binary::Div, Some(_)) => multiply + 2,
        (Binary::Rem, Some(_)) => 2 * multiply + 2,
        (Binary::Div | Binary::Rem, None) => divide,
        _ => 1,
    };
    (
        Unit::Integer,
        if scalar.is_wide() { 2 * count } else { count },
    )
}

pub fn math(math: Math, result: Scalar, device: &Device) -> [Option<Sequence>; 2] {
    let unit = real(result, device);
    match math.name() {
        "" | "abs" | "fabs" | "floor" | "ceil" | "trunc" | "rint" | "round" | "fmin" | "fmax"
        | "copysign" => [Some((unit, 1)), None],
        _ if unit == Unit::Double => [Some((unit, 20)), None],
        "rsqrt" | "exp2" | "log2" => [Some((Unit::Special, 1)), None],
        "sqrt" | "exp" | "log" => [Some((Unit::Special, 1)), Some((unit, 4))],
        _ => [Some((Unit::Special, 2)), Some((unit, 10))],
    }
}
