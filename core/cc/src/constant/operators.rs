//! Conversions and operators on values. Those whose results are undefined are refused.

use super::memory::Object;
use super::{Evaluated, Refusal, Value, known, require};
use crate::arithmetic::{self, converted};
use crate::extended;
use crate::ir::{Binary, Scalar};
use crate::types::{Basic, Type};

/// Returns the number that the bits of an integer stand for.
pub fn integer(value: &Value, ty: Type) -> Evaluated<i128> {
    let scalar = known(ty.scalar())?;
    require(value.object.is_none())?;
    Ok(widened(scalar, value.bits as u64))
}

fn widened(scalar: Scalar, bits: u64) -> i128 {
    match scalar {
        Scalar::U64 => bits.into(),
        _ => (converted(scalar, Scalar::I64, bits) as i64).into(),
    }
}

fn fits(number: i128, scalar: Scalar) -> bool {
    widened(scalar, converted(Scalar::U64, scalar, number as u64)) == number
}

fn is_nan(scalar: Scalar, bits: u64) -> bool {
    f64::from_bits(converted(scalar, Scalar::F64, bits)).is_nan()
}

fn sign_bit(scalar: Scalar) -> u64 {
    1 << (8 * scalar.size() - 1)
}

#[inline(never)]
pub fn convert(value: &Value, from: Type, to: Type) -> Evaluated {
    if to.is(Basic::Void) {
        return Ok(Value::default());
    }
    if to.number() == Some(Basic::Bool) {
        return Ok(Value::truth(!is_zero(value, from)));
    }
    if value.object.is_some() {
        require(to.number().is_none())?;
        return Ok(*value);
    }
    let bits = value.bits as u64;
    match (from.scalar(), to.scalar()) {
        (None, None) => match (from.wide(), to.wide()) {
            (Some(from), Some(to)) => Ok(Value::extended(from.convert(to, value.bits))),
            _ => Ok(*value),
        },
        (Some(from), None) => Ok(Value::extended(known(to.wide())?.widen(from, bits))),
        (None, Some(to)) => {
            if from.is(Basic::LongDouble) && !to.is_float() {
                require(fits(known(extended::whole_part(value.bits))?, to))?;
            }
            Ok(Value::number(known(from.wide())?.narrow(to, value.bits)))
        }
        (Some(from), Some(to)) => {
            if from.is_float() && !to.is_float() {
                let number = f64::from_bits(converted(from, Scalar::F64, bits));
                require(!number.is_nan() && fits(number as i128, to))?;
            }
            Ok(Value::number(converted(from, to, bits)))
        }
    }
}

fn is_zero(value: &Value, ty: Type) -> bool {
    match ty.scalar() {
        None => ty.wide().is_some_and(|wide| wide.is_zero(value.bits)),
        Some(scalar) if scalar.is_float() => value.bits as u64 & !sign_bit(scalar) == 0,
        Some(_) => value.is_null(),
    }
}

#[inline(never)]
pub fn negate(value: &Value, ty: Type) -> Evaluated {
    match ty.scalar() {
        None if ty.is(Basic::LongDouble) => Ok(Value::extended(value.bits ^ extended::SIGN)),
        Some(scalar) if scalar.is_float() => {
            Ok(Value::number(value.bits as u64 ^ sign_bit(scalar)))
        }
        _ => binary(Binary::Sub, &Value::default(), ty, value, ty),
    }
}

#[inline(never)]
pub fn complement(value: &Value, ty: Type) -> Evaluated {
    if ty.is_wide_integer() {
        return Ok(Value::extended(!value.bits));
    }
    let scalar = known(ty.scalar())?;
    Ok(Value::number(converted(
        Scalar::U64,
        scalar,
        !value.bits as u64,
    )))
}

#[inline(never)]
pub fn binary(operation: Binary, a: &Value, a_type: Type, b: &Value, b_type: Type) -> Evaluated {
    if a.object.is_some() || b.object.is_some() {
        return compare_pointers(operation, a, b).map(Value::truth);
    }
    let Some(scalar) = a_type.scalar() else {
        let result = known(a_type.wide())?.binary(operation, a.bits, b.bits);
        return Ok(Value::extended(known(result)?));
    };
    if !scalar.is_float() {
        require(is_defined(
            operation,
            scalar,
            integer(a, a_type)?,
            integer(b, b_type)?,
        ))?;
    }
    let a = a.bits as u64;
    let b = b.bits as u64;
    let mut bits = known(arithmetic::checked(operation, scalar, a, b))?;
    // The NaN that gcc makes of two constants is positive, unlike the processor's.
    if scalar.is_float() && is_nan(scalar, bits) && !is_nan(scalar, a) && !is_nan(scalar, b) {
        bits &= !sign_bit(scalar);
    }
    Ok(Value::number(bits))
}

fn is_defined(operation: Binary, scalar: Scalar, a: i128, b: i128) -> bool {
    let width = 8 * scalar.size();
    match operation {
        Binary::Div | Binary::Rem => b != 0 && fits(a / b, scalar),
        Binary::Shl | Binary::Shr if !(0..width.into()).contains(&b) => false,
        _ if !scalar.is_signed() => true,
        Binary::Add => fits(a + b, scalar),
        Binary::Sub => fits(a - b, scalar),
        Binary::Mul => fits(a * b, scalar),
        // A one may be shifted into the sign, but not past it.
        Binary::Shl => fits(a << b, scalar) || a << b >> width == 0,
        _ => true,
    }
}

fn compare_pointers(operation: Binary, a: &Value, b: &Value) -> Evaluated<bool> {
    if a.object == b.object {
        return match operation {
            Binary::Eq => Ok(a.offset() == b.offset()),
            Binary::Ne => Ok(a.offset() != b.offset()),
            Binary::Lt => Ok(a.offset() < b.offset()),
            Binary::Le => Ok(a.offset() <= b.offset()),
            _ => Err(Refusal::NotConstant),
        };
    }
    let are_distinct = match (a.object, b.object) {
        // The linker may keep two literals as one.
        (Some(Object::Text(_)), Some(Object::Text(_))) => false,
        (Some(_), Some(_)) => true,
        _ => a.is_null() || b.is_null(),
    };
    require(are_distinct && matches!(operation, Binary::Eq | Binary::Ne))?;
    Ok(operation == Binary::Ne)
}
