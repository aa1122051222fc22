//! The natives behind `long double` and `__int128`, whose values are passed by their addresses.

use super::{Call, Caller};
use crate::fault::{Fault, Outcome};
use crate::image::Service;
use crate::memory::Memory;
use lockstep_cc::ir::{Binary, Scalar};
use lockstep_cc::wide::Wide;

/// The operations and the scalars, by the numbers that the compiler passes.
const OPERATIONS: [Binary; 16] = {
    use Binary::*;
    [
        Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, Eq, Ne, Lt, Le, Min, Max,
    ]
};
const SCALARS: [Scalar; 10] = {
    use Scalar::*;
    [I8, U8, I16, U16, I32, U32, F32, I64, U64, F64]
};

/// Carries out one of the natives whose names start with `__extended_`.
pub fn call(call: &mut Call) -> Outcome<u64> {
    let [code, pointer, first, second] = call.words();
    let [number, wide, ..] = code.to_le_bytes().map(usize::from);
    let wide = Wide::ALL[wide % Wide::ALL.len()];
    let scalar = SCALARS[number % SCALARS.len()];
    let number_at = |pointer: u64| read(Caller::HOST, call.memory, pointer, wide);
    let result = match call.service {
        Service::ExtendedTo => return Ok(wide.narrow(scalar, number_at(pointer)?)),
        Service::ExtendedFrom => wide.widen(scalar, first),
        Service::ExtendedConvert => {
            let from = Wide::ALL[number % Wide::ALL.len()];
            from.convert(wide, read(Caller::HOST, call.memory, first, from)?)
        }
        _ => {
            let operation = OPERATIONS[number % OPERATIONS.len()];
            let result = wide.binary(operation, number_at(first)?, number_at(second)?);
            let result = result.ok_or(Fault::DivisionByZero)?;
            if operation.compares() {
                return Ok(result as u64);
            }
            result
        }
    };
    Caller::HOST.write(call.memory, pointer, &result.to_le_bytes())?;
    Ok(0)
}

pub fn read(caller: Caller, memory: &Memory, pointer: u64, wide: Wide) -> Outcome<u128> {
    let at = caller.reach(memory, pointer, wide.bytes() as u64, false)?;
    let low = memory.pages.read_any(at, 8).bits;
    let high = memory.pages.read_any(at + 8, (wide.bytes() - 8) as _).bits;
    Ok(u128::from(high) << 64 | u128::from(low))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_are_in_the_order_of_the_enums() {
        assert!(
            OPERATIONS
                .map(|operation| operation as u8)
                .into_iter()
                .eq(0..16)
        );
        assert!(SCALARS.map(|scalar| scalar as u8).into_iter().eq(0..10));
    }
}
