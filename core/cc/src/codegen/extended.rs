//! `long double` and `__int128`, which fit in no register.
//!
//! Such a value is a pointer to a slot of its own, which is not written again while the value is in
//! use. Natives do the arithmetic.

use super::Generator;
use super::builder::unsigned;
use super::functions::hidden_parameter;
use crate::ir::{self, Address, Binary, Op, Operand, Scalar, function_pointer};
use crate::problems::Pos;
use crate::types::Basic;
use crate::wide::Wide;

pub const NATIVE_PREFIX: &str = "__extended_";

/// The sign is the top bit of the 16 that follow the significand's 8 bytes.
const SIGN_OFFSET: u32 = 8;
const SIGN_BIT: u64 = 1 << 15;

/// The number by which the natives know an operation or a type, with the wide type in the next byte.
fn code(number: u8, wide: Wide) -> (Operand, Scalar) {
    let both = u32::from(number) | (wide as u32) << 8;
    (Operand::Narrow(both), Scalar::I32)
}

fn wide(operand: Operand) -> (Operand, Scalar) {
    (operand, Scalar::U64)
}

impl Generator<'_, '_> {
    pub(super) fn new_extended(&mut self) -> Operand {
        let slot = self.slot_for(Basic::LongDouble.into());
        self.code.pointer(Address::of_slot(slot))
    }

    pub(super) fn extended_constant(&mut self, bits: u128) -> Operand {
        let value = self.new_extended();
        let low = Address::at(value);
        self.code
            .store(Scalar::U64, low, Operand::Wide(bits as u64));
        self.code
            .store(Scalar::U64, low.plus(8), Operand::Wide((bits >> 64) as u64));
        value
    }

    pub(super) fn read_extended(&mut self, from: Address) -> Operand {
        let value = self.new_extended();
        self.copy_object(Address::at(value), from, Basic::LongDouble.into());
        value
    }

    pub(super) fn extended_negation(&mut self, value: Operand) -> Operand {
        let result = self.read_extended(Address::at(value));
        let address = Address::at(result).plus(SIGN_OFFSET);
        let top = self.code.load(Scalar::U16, address);
        let flipped = self
            .code
            .binary_with(Binary::Xor, Scalar::U32, top, SIGN_BIT);
        self.code.store(Scalar::U16, address, flipped);
        result
    }

    pub(super) fn extended_binary(
        &mut self,
        ty: Wide,
        operation: Binary,
        a: Operand,
        b: Operand,
    ) -> Operand {
        let result = self.new_extended();
        let arguments = vec![code(operation as u8, ty), wide(result), wide(a), wide(b)];
        let call = self.extended_call("binary", arguments, Some(Scalar::I32));
        let truth = self.code.compute(Scalar::I32, call);
        if operation.compares() { truth } else { result }
    }

    pub(super) fn extended_from(&mut self, from: Scalar, to: Wide, value: Operand) -> Operand {
        let result = self.new_extended();
        let bits = self.code.widen_bits(from, value);
        let call = self.extended_call(
            "from",
            vec![code(from as u8, to), wide(result), wide(bits)],
            None,
        );
        self.code.emit(call);
        result
    }

    pub(super) fn extended_to(&mut self, from: Wide, to: Scalar, value: Operand) -> Operand {
        let call = self.extended_call(
            "to",
            vec![code(to as u8, from), wide(value)],
            Some(Scalar::U64),
        );
        let bits = self.code.compute(Scalar::U64, call);
        self.code.convert(Scalar::U64, unsigned(to), bits)
    }

    pub(super) fn extended_convert(&mut self, from: Wide, to: Wide, value: Operand) -> Operand {
        let result = self.new_extended();
        let arguments = vec![code(from as u8, to), wide(result), wide(value)];
        let call = self.extended_call("convert", arguments, None);
        self.code.emit(call);
        result
    }

    fn extended_call(
        &mut self,
        name: &str,
        arguments: Vec<(Operand, Scalar)>,
        result: Option<Scalar>,
    ) -> Op {
        let mut native = ir::Function {
            name: [NATIVE_PREFIX, name].concat().into(),
            pos: Pos::start_of(Pos::LIBRARY),
            result,
            ..ir::Function::default()
        };
        for &(_, scalar) in &arguments {
            hidden_parameter(&mut native, scalar);
        }
        let id = self.linker.made_up_native(native);
        Op::Call(Operand::Wide(function_pointer(id.0)), arguments)
    }
}
