//! Undefined arithmetic in words: what was asked for, and what the machine made of it.

use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::{Binary, Scalar};
use lockstep_protocol::{Msg, msg};
use lockstep_vm::fault::Undefined;

pub fn describe(undefined: Undefined) -> Msg {
    match undefined {
        Undefined::Binary {
            operation,
            scalar,
            a,
            b,
            result,
        } => {
            // A shift's count has been given the type of what is shifted.
            let signed = if scalar.is_wide() {
                Scalar::I64
            } else {
                Scalar::I32
            };
            let right = number(if operation.shifts() { signed } else { scalar }, b);
            let problem = if operation.shifts() {
                msg!("c.undefined.shift", most = 8 * scalar.size() - 1)
            } else if operation.divides() && b == 0 {
                msg!("c.undefined.division")
            } else {
                msg!("c.undefined.overflow", kind = type_name(scalar))
            };
            let sum = format!("{} {} {right}", number(scalar, a), symbol(operation));
            problem
                .with("sum", sum)
                .with("result", number(scalar, result))
        }
        Undefined::Conversion {
            from,
            to,
            bits,
            result,
        } => msg!(
            "c.undefined.conversion",
            value = number(from, bits),
            kind = type_name(to),
            result = number(to, result)
        ),
    }
}

fn number(scalar: Scalar, bits: u64) -> String {
    match scalar {
        Scalar::F32 => format!("{:?}", f32::from_bits(bits as u32)),
        Scalar::F64 => format!("{:?}", f64::from_bits(bits)),
        Scalar::U64 => bits.to_string(),
        _ => (converted(scalar, Scalar::I64, bits) as i64).to_string(),
    }
}

fn symbol(operation: Binary) -> &'static str {
    match operation {
        Binary::Add => "+",
        Binary::Sub => "-",
        Binary::Mul => "*",
        Binary::Div => "/",
        Binary::Rem => "%",
        Binary::Shl => "<<",
        _ => ">>",
    }
}

fn type_name(integer: Scalar) -> &'static str {
    match integer {
        Scalar::I8 => "char",
        Scalar::U8 => "unsigned char",
        Scalar::I16 => "short",
        Scalar::U16 => "unsigned short",
        Scalar::I32 => "int",
        Scalar::U32 => "unsigned int",
        Scalar::I64 => "long",
        _ => "unsigned long",
    }
}
