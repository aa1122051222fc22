//! Arithmetic, comparison and assignment.

use super::Compiler;
use super::value::{Category, Held, Place, Value};
use crate::ast::{Expr, Form};
use crate::ir::{Address, Binary, Operand, Scalar};
use crate::problems::{Failed, Fallible};
use crate::spelling::suggesting;
use crate::types::{Basic, Type};
use lockstep_protocol::msg;

type Typed = (Type, Operand);

impl Compiler<'_> {
    fn bad_operands(&mut self, symbol: &str, operands: &[&Value]) -> Failed {
        let types: Vec<String> = operands
            .iter()
            .map(|operand| self.describe(operand))
            .collect();
        self.error(msg!("cc.bad-operands", symbol, types = types.join(", ")))
    }

    /// It is a number or a pointer, or can become one.
    fn has_scalar(&mut self, value: &Value) -> bool {
        let plain =
            value.ty.record().is_none() && !matches!(value.held, Held::Nothing | Held::List { .. });
        plain || self.conversion_to_scalar(value).is_some()
    }

    pub(super) fn prefix(&mut self, symbol: &str, written: &Expr) -> Fallible<Value> {
        if symbol == "&" {
            return self
                .place_expression(written)
                .and_then(|value| self.address_of(value));
        }
        let value = self.expression(written)?;
        if let Some(result) = self.overloaded(symbol, std::slice::from_ref(&value))? {
            return Ok(result);
        }
        if !self.has_scalar(&value) {
            return Err(self.bad_operands(symbol, &[&value]));
        }
        match symbol {
            "*" => return self.dereference(value),
            "++" | "--" => {
                return self.assign_with(&symbol[..1], value, self.number(Basic::Int, 1));
            }
            _ => {}
        }
        let (ty, operand) = self.scalar(value.clone())?;
        if symbol == "!" {
            let scalar = ty
                .number()
                .map_or(Scalar::U64, |basic| basic.promoted().scalar());
            let zero = self.binary(Binary::Eq, scalar, operand, Operand::constant(scalar, 0));
            return Ok(self.operand(Basic::Bool, zero));
        }
        let number = ty.number().filter(|_| symbol != "~" || ty.is_integer());
        let basic = number
            .ok_or_else(|| self.bad_operands(symbol, &[&value]))?
            .promoted();
        let scalar = basic.scalar();
        let bits = if scalar.is_wide() {
            Scalar::U64
        } else {
            Scalar::U32
        };
        let result = match symbol {
            "~" => self.binary(
                Binary::Xor,
                bits,
                operand,
                Operand::constant(bits, u64::MAX),
            ),
            "-" if scalar.is_float() => self.binary(
                Binary::Xor,
                bits,
                operand,
                Operand::constant(bits, 1 << (8 * bits.size() - 1)),
            ),
            "-" => self.binary(Binary::Sub, scalar, Operand::constant(bits, 0), operand),
            _ => operand,
        };
        Ok(self.operand(basic, result))
    }

    pub(super) fn postfix(&mut self, symbol: &str, written: &Expr) -> Fallible<Value> {
        let mut target = self.expression(written)?;
        if let Some(result) =
            self.overloaded(symbol, &[target.clone(), self.number(Basic::Int, 0)])?
        {
            return Ok(result);
        }
        let before = self.decay(target.clone())?;
        if let (Held::Place(place), Held::Operand(old)) = (&mut target.held, &before.held) {
            place.known = Some(*old);
        }
        self.assign_with(&symbol[..1], target, self.number(Basic::Int, 1))?;
        Ok(before)
    }

    pub(super) fn infix(&mut self, symbol: &str, left: &Expr, right: &Expr) -> Fallible<Value> {
        match symbol {
            "," => return self.expression(left).and(self.expression(right)),
            "&&" | "||" => return self.logical(symbol == "&&", left, right),
            _ if Binary::from_symbol(symbol).is_none() => {
                return self.assignment(symbol, left, right);
            }
            _ => {}
        }
        let named = if let Form::Name(path) = &left.form {
            &**path.name()
        } else {
            ""
        };
        // The right side is checked even if the left is wrong.
        let left = self
            .expression(left)
            .inspect_err(|_| drop(self.expression(right)))?;
        match (named, symbol, &left.held) {
            // Every stream is of one class here, so their types do not rule this out.
            ("cin", "<<", _) | ("cout" | "cerr", ">>", _) if left.ty.record().is_some() => {
                let problem = msg!("cc.bad-operands", symbol, types = named);
                return Err(self.error(suggesting(
                    problem,
                    Some(if symbol == "<<" { ">>" } else { "<<" }),
                )));
            }
            (_, "<<", Held::Functions(_)) => return Err(self.error(msg!("cc.launch-form"))),
            _ => {}
        }
        let left = if left.ty.scalar().is_some() {
            self.decay(left)
        } else {
            Ok(left)
        };
        let right = self.expression(right);
        let operands = [left?, right?];
        let [left, right] = match self.overloaded(symbol, &operands)? {
            Some(result) => return Ok(result),
            None => operands,
        };
        self.operate(symbol, left, right)
    }

    pub(super) fn operate(&mut self, symbol: &str, left: Value, right: Value) -> Fallible<Value> {
        let mut result = None;
        // A stream converts to bool, but `cout >> x` is not a shift.
        let shifts_class = left.ty.record().is_some() && ["<<", ">>"].contains(&symbol);
        if self.has_scalar(&left) && self.has_scalar(&right) && !shifts_class {
            let (a, b) = (self.scalar(left.clone())?, self.scalar(right.clone())?);
            result = match (a.0.number(), b.0.number()) {
                (Some(_), Some(_)) => self.arithmetic(symbol, a, b),
                _ => self.pointer_arithmetic(symbol, a, b)?,
            };
        }
        result.ok_or_else(|| self.bad_operands(symbol, &[&left, &right]))
    }

    fn arithmetic(&mut self, symbol: &str, a: Typed, b: Typed) -> Option<Value> {
        let ((operation, swapped), left, right) =
            (Binary::from_symbol(symbol)?, a.0.number()?, b.0.number()?);
        let common = if operation.shifts() {
            left.promoted()
        } else {
            left.promoted().max(right.promoted())
        };
        let for_floats = operation.compares()
            || matches!(
                operation,
                Binary::Add | Binary::Sub | Binary::Mul | Binary::Div
            );
        if !for_floats && left.max(right) >= Basic::Float {
            return None;
        }
        let scalar = common.scalar();
        let (a, b) = (
            self.change(left.scalar(), scalar, a.1),
            self.change(right.scalar(), scalar, b.1),
        );
        let (a, b) = if swapped { (b, a) } else { (a, b) };
        let result = self.binary(operation, scalar, a, b);
        Some(self.operand(
            if operation.compares() {
                Basic::Bool
            } else {
                common
            },
            result,
        ))
    }

    fn pointer_arithmetic(&mut self, symbol: &str, a: Typed, b: Typed) -> Fallible<Option<Value>> {
        let Some((operation, swapped)) = Binary::from_symbol(symbol) else {
            return Ok(None);
        };
        // gcc moves a `void*` by bytes.
        let sized = |ty: Type| {
            if ty.is(Basic::Void) {
                Basic::Char.into()
            } else {
                ty
            }
        };
        Ok(
            match (
                self.types.pointee(a.0).map(sized),
                self.types.pointee(b.0).map(sized),
                operation,
            ) {
                (None, Some(_), Binary::Add) => return self.pointer_arithmetic(symbol, b, a),
                (Some(element), None, Binary::Add | Binary::Sub) if b.0.is_integer() => {
                    let (mut scalar, mut count) = self.index(self.operand(b.0, b.1))?;
                    if operation == Binary::Sub {
                        let signed = if scalar == Scalar::I32 {
                            scalar
                        } else {
                            Scalar::I64
                        };
                        count = self.change(scalar, signed, count);
                        (scalar, count) = (
                            signed,
                            self.binary(Binary::Sub, signed, Operand::constant(signed, 0), count),
                        );
                    }
                    let address =
                        self.element_address(Address::at(a.1), element, (scalar, count))?;
                    let pointer = self.pointer_operand(address);
                    Some(self.operand(a.0, pointer))
                }
                (Some(element), Some(other), Binary::Sub) if self.types.alike(element, other) => {
                    let (bytes, size) = (
                        self.binary(Binary::Sub, Scalar::I64, a.1, b.1),
                        self.size_operand(element)?,
                    );
                    let count = self.binary(Binary::Div, Scalar::I64, bytes, size);
                    Some(self.operand(Basic::Long, count))
                }
                _ if operation.compares() => {
                    let wide = |(ty, operand): Typed| {
                        if ty.number().is_none() {
                            Some(operand)
                        } else {
                            (operand.bits() == Some(0)).then_some(Operand::Wide(0))
                        }
                    };
                    wide(a).zip(wide(b)).map(|(a, b)| {
                        let (a, b) = if swapped { (b, a) } else { (a, b) };
                        let result = self.binary(operation, Scalar::U64, a, b);
                        self.operand(Basic::Bool, result)
                    })
                }
                _ => None,
            },
        )
    }

    /// The right side is evaluated first, as in C++17.
    fn assignment(&mut self, symbol: &str, left: &Expr, right: &Expr) -> Fallible<Value> {
        let value = self.expression(right);
        let operands = [self.place_expression(left)?, value?];
        let implicit = symbol == "="
            && operands[0].ty.record().is_some_and(|record| {
                operands[1].ty.record() == Some(record)
                    && self.members(record).is_ok()
                    && !self.copies_itself(record, "operator=")
            });
        if !implicit && let Some(result) = self.overloaded(symbol, &operands)? {
            return Ok(result);
        }
        let [target, value] = operands;
        if symbol != "=" {
            return self.assign_with(&symbol[..symbol.len() - 1], target, value);
        }
        let address = self.assignable(&target)?;
        if target.ty.record().is_none() {
            let operand = self.convert(value, target.ty)?;
            return Ok(self.assign(target, address, operand));
        }
        let source = if implicit {
            value
        } else {
            self.temporary(target.ty.unqualified(), Some(value))?
        };
        self.at(target.pos, |this| this.copy(address, &source, "operator="))?;
        Ok(target)
    }

    fn assignable(&mut self, target: &Value) -> Fallible<Address> {
        match target
            .place()
            .filter(|place| place.category == Category::Lvalue || target.ty.record().is_some())
        {
            None => Err(self.error(msg!("cc.not-lvalue"))),
            Some(_) if self.types.element(target.ty).is_some() => {
                Err(self.error(msg!("cc.assign-array")))
            }
            Some(_) if target.ty.qualifiers.constant => {
                Err(self.error(msg!("cc.assign-const", name = self.spell(target.ty))))
            }
            Some(place) => Ok(place.address),
        }
    }

    fn assign(&mut self, target: Value, address: Address, operand: Operand) -> Value {
        let outer = std::mem::replace(&mut self.pos, target.pos);
        self.store(target.ty, address, operand);
        self.pos = outer;
        // A copy, so that an assignment is never taken for a constant expression.
        let known = target
            .ty
            .scalar()
            .map(|scalar| self.compute(scalar, crate::ir::Op::Move(operand)));
        Value {
            held: Held::Place(Place {
                address,
                category: Category::Lvalue,
                known,
            }),
            ..target
        }
    }

    fn assign_with(&mut self, symbol: &str, target: Value, value: Value) -> Fallible<Value> {
        let address = self.assignable(&target)?;
        if target.ty.record().is_some() {
            return Err(self.bad_operands(&[symbol, "="].concat(), &[&target, &value]));
        }
        let result = self.operate(symbol, target.clone(), value)?;
        let operand = self.convert(result, target.ty)?;
        Ok(self.assign(target, address, operand))
    }
}
