//! The natives behind `long double`, whose values are passed by their addresses.

use super::{Argument, Caller};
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
pub fn call(service: Service, arguments: &[Argument], memory: &mut Memory) -> Outcome<u64> {
    let argument = |index: usize| arguments.get(index).map_or(0, |given| given.bits);
    let scalar = SCALARS[argument(0) as usize % SCALARS.len()];
    let host = Caller::HOST;
    let result = match service {
        Service::ExtendedTo => {
            return Ok(extended::to_scalar(
                scalar,
                read(host, memory, argument(1))?,
            ));
        }
        Service::ExtendedFrom => extended::from_scalar(scalar, argument(2)),
        _ => {
            let operation = OPERATIONS[argument(0) as usize % OPERATIONS.len()];
            let a = read(host, memory, argument(2))?;
            let b = read(host, memory, argument(3))?;
            let result = extended::binary(operation, a, b);
            if operation.compares() {
                return Ok(result as u64);
            }
            result
        }
    };
    host.write(memory, argument(1), &result.to_le_bytes())?;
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
