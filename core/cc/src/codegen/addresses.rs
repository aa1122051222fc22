//! The arithmetic of addresses: subscripts, and pointers that are moved or subtracted.

use super::Generator;
use super::builder::unsigned;
use super::scalars::register_scalar;
use crate::arithmetic;
use crate::ir::{Address, Binary, Index, Op, Operand, Scalar};
use crate::tree::Expr;
use crate::types::{Kind, Length, Type};

impl<'a> Generator<'a, '_> {
    /// Returns `sizeof`, which is not a constant for a variable-length array. `void` has one byte.
    pub(super) fn size_operand(&mut self, ty: Type) -> Operand {
        if let Some(size) = self.types.size(ty) {
            return Operand::Wide(size.into());
        }
        match ty.kind {
            Kind::Array(_, Length::Variable(size)) => {
                let address = self.local_address(size);
                self.code.load(Scalar::U64, address)
            }
            Kind::Array(element, Length::Known(count)) => {
                let each = self.size_operand(self.types[element]);
                self.code
                    .binary_with(Binary::Mul, Scalar::U64, each, count.into())
            }
            _ => Operand::Wide(1),
        }
    }

    pub(super) fn element(&mut self, array: &'a Expr, index: &'a Expr, element: Type) -> Address {
        let start = if array.ty.is_object() {
            self.address(array)
        } else {
            Address::at(self.scalar(array))
        };
        let count = self.scalar(index);
        self.element_address(start, element, register_scalar(index.ty), count)
    }

    /// Returns the address that is `count` elements past `start`. The count is of type `scalar`.
    pub(super) fn element_address(
        &mut self,
        start: Address,
        element: Type,
        scalar: Scalar,
        count: Operand,
    ) -> Address {
        let size = self.size_operand(element);
        let Some(scale) = size.bits().map(|size| size as u32) else {
            let count = self.code.convert(scalar, Scalar::I64, count);
            let bytes = self.code.binary(Binary::Mul, Scalar::U64, count, size);
            return self.advanced(start, bytes, 1);
        };
        if let Some(bits) = count.bits() {
            let count = arithmetic::converted(scalar, Scalar::I64, bits) as i64;
            let offset = count
                .saturating_mul(scale.into())
                .saturating_add(start.offset.into());
            return Address {
                offset: offset.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
                ..start
            };
        }
        if scalar.is_wide() {
            return self.advanced(start, count, scale);
        }
        let index = Index {
            value: count,
            scale,
            signed: scalar != Scalar::U32,
        };
        match start.index {
            None => Address {
                index: Some(index),
                ..start
            },
            // Rows and columns become one index, which is far quicker than a pointer for each lane.
            Some(rows) if scale > 0 && rows.scale.is_multiple_of(scale) => {
                let columns = u64::from(rows.scale / scale);
                let first = self
                    .code
                    .binary_with(Binary::Mul, Scalar::U32, rows.value, columns);
                let value = self.code.binary(Binary::Add, Scalar::U32, first, count);
                Address {
                    index: Some(Index {
                        value,
                        scale,
                        signed: true,
                    }),
                    ..start
                }
            }
            Some(_) => Address {
                index: Some(index),
                ..Address::at(self.code.pointer(start))
            },
        }
    }

    fn advanced(&mut self, start: Address, wide_count: Operand, scale: u32) -> Address {
        let pointer = self.code.pointer(start);
        Address::at(
            self.code
                .compute(Scalar::U64, Op::Advance(pointer, wide_count, scale)),
        )
    }

    fn pointee(&self, pointer: &Expr) -> Type {
        self.types.pointee(pointer.ty).unwrap_or(pointer.ty)
    }

    pub(super) fn advance(
        &mut self,
        pointer: &'a Expr,
        count: &'a Expr,
        is_backwards: bool,
    ) -> Operand {
        let start = Address::at(self.scalar(pointer));
        let mut scalar = register_scalar(count.ty);
        let mut count = self.scalar(count);
        if is_backwards {
            if scalar != Scalar::I32 {
                count = self.code.convert(scalar, Scalar::I64, count);
                scalar = Scalar::I64;
            }
            let zero = Operand::constant(scalar, 0);
            count = self.code.binary(Binary::Sub, unsigned(scalar), zero, count);
        }
        let address = self.element_address(start, self.pointee(pointer), scalar, count);
        self.code.pointer(address)
    }

    pub(super) fn distance(&mut self, left: &'a Expr, right: &'a Expr) -> Operand {
        let end = self.scalar(left);
        let start = self.scalar(right);
        let bytes = self.code.binary(Binary::Sub, Scalar::U64, end, start);
        let size = self.size_operand(self.pointee(left));
        self.code.binary(Binary::Div, Scalar::I64, bytes, size)
    }

    /// Moves a pointer between a class and its base. A null pointer stays null.
    pub(super) fn adjust(&mut self, pointer: &'a Expr, offset: i32) -> Operand {
        let pointer = self.scalar(pointer);
        if offset == 0 {
            return pointer;
        }
        let result = self.code.register(Scalar::U64);
        self.code.set(result, pointer);
        let is_object = self.code.binary_with(Binary::Ne, Scalar::U64, pointer, 0);
        let after = self.code.only_if(is_object);
        let moved = self.code.pointer(Address {
            offset,
            ..Address::at(pointer)
        });
        self.code.set(result, moved);
        self.code.fall_into(after);
        Operand::Register(result)
    }
}
