//! The natives behind `long double`, whose values are passed by their addresses.

use super::{Call, Caller};
use crate::fault::Outcome;
use crate::image::Service;
use crate::memory::Memory;
use lockstep_cc::extended;
use lockstep_cc::ir::{Binary, Scalar};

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

/// Carries out `__extended_binary`, `__extended_from` or `__extended_to`.
pub fn call(call: &mut Call) -> Outcome<u64> {
    let [code, pointer, first, second] = call.words();
    let scalar = SCALARS[code as usize % SCALARS.len()];
    let number_at = |pointer: u64| read(Caller::HOST, call.memory, pointer);
    let result = match call.service {
        Service::ExtendedTo => return Ok(extended::to_scalar(scalar, number_at(pointer)?)),
        Service::ExtendedFrom => extended::from_scalar(scalar, first),
        _ => {
            let operation = OPERATIONS[code as usize % OPERATIONS.len()];
            let result = extended::binary(operation, number_at(first)?, number_at(second)?);
            if operation.compares() {
                return Ok(result as u64);
            }
            result
        }
    };
    Caller::HOST.write(call.memory, pointer, &result.to_le_bytes())?;
    Ok(0)
}

pub fn read(caller: Caller, memory: &Memory, pointer: u64) -> Outcome<u128> {
    let at = caller.reach(memory, pointer, extended::BYTES as u64, false)?;
    let significand = memory.pages.read_any(at, 8).bits;
    let sign_and_exponent = memory.pages.read_any(at + 8, 2).bits;
    Ok(u128::from(sign_and_exponent) << 64 | u128::from(significand))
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
