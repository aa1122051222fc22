//! Conversions: what each costs, for choosing among overloads, and how it is made.

use super::Compiler;
use super::overloads::{Choice, Wanted};
use super::templates::Argument;
use super::value::{Category, Element, Held, Overloads, Value};
use crate::ast::{CONSTRUCTOR, CONVERSION};
use crate::ir::{Address, Binary, Operand, Register, Scalar};
use crate::problems::{Failed, Fallible};
use crate::types::{Basic, Kind, RecordId, ReferenceKind, Type};
use lockstep_protocol::msg;

pub type Cost = u32;

pub const EXACT: Cost = 0;
const QUALIFICATION: Cost = 2;
const PROMOTION: Cost = 10;
const STANDARD: Cost = 20;
/// C allows it and C++ does not. We do, as a last resort.
const LENIENT: Cost = 30;
const CONSTRUCTED: Cost = 100;
pub const VARIADIC: Cost = 1000;

impl Compiler<'_> {
    /// `None` if `value` cannot be passed as `target` without a cast.
    pub(super) fn cost(
        &mut self,
        value: &Value,
        target: Type,
        may_construct: bool,
    ) -> Fallible<Option<Cost>> {
        if let Kind::Reference(to, kind) = target.kind {
            let rvalue = kind == ReferenceKind::Rvalue;
            let (to, is_lvalue) = (self.types[to], value.category() == Category::Lvalue);
            if self.binds_directly(value, to) {
                let allowed = if is_lvalue {
                    !rvalue
                } else {
                    rvalue || to.qualifiers.constant
                };
                return Ok(allowed.then_some(
                    EXACT
                        + Cost::from(to.qualifiers != value.ty.qualifiers || !is_lvalue && !rvalue),
                ));
            }
            let copy = if rvalue || to.qualifiers.constant {
                self.cost(value, to, may_construct)?
            } else {
                None
            };
            return Ok(copy.map(|cost| cost + Cost::from(!rvalue)));
        }
        if let Some(overloads) = self.as_functions(value, target) {
            return Ok(self
                .named_function(&overloads, Some(target))?
                .map(|_| EXACT));
        }
        match &value.held {
            Held::List { items, .. } => self.list_cost(items, target),
            Held::Functions(_) | Held::Nothing => Ok(None),
            _ if value.ty.kind == target.kind => Ok(Some(EXACT)),
            _ if value.ty.record().is_none() && target.record().is_none() => {
                Ok(self.scalar_cost(value, target))
            }
            _ if !may_construct => Ok(None),
            _ => Ok(self
                .user_conversion(value, target, false)?
                .map(|(_, cost)| CONSTRUCTED + cost)),
        }
    }

    fn binds_directly(&self, value: &Value, to: Type) -> bool {
        value.place().is_some()
            && self.types.alike(value.ty, to)
            && to.qualifiers.union(value.ty.qualifiers) == to.qualifiers
    }

    fn scalar_cost(&mut self, value: &Value, target: Type) -> Option<Cost> {
        let from = self.types.decayed(value.ty);
        match (from.kind, target.kind) {
            (a, b) if a == b => Some(EXACT),
            (_, Kind::Pointer(_)) if value.is_null() => Some(STANDARD),
            (Kind::Pointer(a), Kind::Pointer(b)) => {
                let (a, b) = (self.types[a], self.types[b]);
                let keeps = b.qualifiers.constant || !a.qualifiers.constant;
                let is_literal = value.place().is_some()
                    && a.is(Basic::Char)
                    && self.literal_text(value).is_some();
                match () {
                    _ if !keeps && !is_literal => None,
                    _ if self.types.alike(a, b) => {
                        Some(if keeps { QUALIFICATION } else { LENIENT })
                    }
                    _ if b.is(Basic::Void) => Some(STANDARD),
                    _ => a.is(Basic::Void).then_some(LENIENT),
                }
            }
            (Kind::Pointer(_), Kind::Basic(Basic::Bool)) => Some(STANDARD + 2),
            (Kind::Enum { scoped: true, .. }, _) | (_, Kind::Enum { scoped: true, .. }) => None,
            // So that swapping the last two arguments of `cudaMemcpy` is caught, as nvcc catches it.
            (_, Kind::Enum { id, .. })
                if self
                    .enum_names
                    .get(&id)
                    .is_some_and(|name| name.starts_with("cuda")) =>
            {
                None
            }
            (Kind::Basic(Basic::Null), _) | (_, Kind::Enum { .. }) => {
                (from.is_integer() && target.is_integer()).then_some(LENIENT)
            }
            _ => from.number().zip(target.number()).map(|(from, to)| {
                if to == from.promoted() || (from, to) == (Basic::Float, Basic::Double) {
                    PROMOTION
                } else {
                    STANDARD
                }
            }),
        }
    }

    fn list_cost(&mut self, items: &[Element], target: Type) -> Fallible<Option<Cost>> {
        let values: Vec<Value> = items.iter().map(|item| item.value.clone()).collect();
        let element = match (
            self.library_instance(target, "initializer_list").as_deref(),
            target.record(),
        ) {
            (Some(&[Argument::Type(element)]), _) => element,
            (_, Some(record)) => {
                let fits = self.is_aggregate(target)?
                    || self.list_constructor(record, items)?.is_some()
                    || self.constructor_for(record, &values, true)?.is_some();
                return Ok(fits.then_some(CONSTRUCTED));
            }
            _ if items.len() <= 1 && target.scalar().is_some() => target,
            _ => return Ok(None),
        };
        let mut worst = Some(EXACT);
        for value in &values {
            worst = worst
                .zip(self.cost(value, element, true)?)
                .map(|(a, b)| a.max(b));
        }
        Ok(worst)
    }

    /// With `direct` false, only a constructor that converts in one step and is not `explicit`.
    pub(super) fn constructor_for(
        &mut self,
        record: RecordId,
        arguments: &[Value],
        direct: bool,
    ) -> Fallible<Option<usize>> {
        self.members(record)?;
        let mut callables = self.methods(record, CONSTRUCTOR);
        callables
            .retain(|&callable| direct || !self.callables[callable].written.specifiers.explicit);
        let overloads = &Overloads {
            name: self.records[record].name.clone(),
            callables,
            explicit: None,
            object: None,
        };
        let choice = self.at(self.pos, |this| {
            this.choose(Wanted {
                overloads,
                arguments,
                operator: false,
                may_construct: direct,
            })
        })?;
        Ok(if let Choice::One(callable) = choice {
            Some(callable)
        } else {
            None
        })
    }

    /// A constructor of `target` or a conversion of `value`'s class, and the cost of what is left to do after it.
    pub(super) fn user_conversion(
        &mut self,
        value: &Value,
        target: Type,
        explicit: bool,
    ) -> Fallible<Option<(usize, Cost)>> {
        if let Some(record) = target.record()
            && let Some(constructor) =
                self.constructor_for(record, std::slice::from_ref(value), false)?
        {
            return Ok(Some((constructor, EXACT)));
        }
        let mut best: Option<(usize, Cost)> = None;
        for callable in self.conversions(value) {
            let result = self.signature(callable)?.result;
            let converted =
                self.operand(self.types.referent(result), Operand::Register(Register(0)));
            let allowed = explicit || !self.callables[callable].written.specifiers.explicit;
            if let Some(cost) = self
                .cost(&converted, target, false)?
                .filter(|&cost| allowed && best.is_none_or(|(_, least)| cost < least))
            {
                best = Some((callable, cost));
            }
        }
        Ok(best)
    }

    fn conversions(&mut self, value: &Value) -> Vec<usize> {
        let record = value
            .ty
            .record()
            .filter(|&record| self.members(record).is_ok());
        record
            .map(|record| self.methods(record, CONVERSION))
            .unwrap_or_default()
    }

    pub(super) fn conversion_to_scalar(&mut self, value: &Value) -> Option<usize> {
        let mut conversions = self.conversions(value).into_iter();
        conversions.find(|&callable| {
            self.signature(callable)
                .is_ok_and(|signature| signature.result.scalar().is_some())
        })
    }

    pub(super) fn mismatch(&mut self, value: &Value, target: Type) -> Failed {
        let message = msg!(
            "cc.mismatch",
            found = self.describe(value),
            wanted = self.spell(target)
        );
        self.error(message)
    }

    /// Converts without a cast, to a scalar type.
    pub(super) fn convert(&mut self, value: Value, target: Type) -> Fallible<Operand> {
        if self.cost(&value, target, true)?.is_none() {
            return Err(self.mismatch(&value, target));
        }
        self.force(value, target)
    }

    /// Converts as a cast does, to a scalar type.
    pub(super) fn force(&mut self, value: Value, target: Type) -> Fallible<Operand> {
        let to = target
            .scalar()
            .ok_or_else(|| self.mismatch(&value, target))?;
        let functions = self.as_functions(&value, target);
        let value = match (&value.held, functions) {
            (_, Some(overloads)) if self.named_function(&overloads, Some(target))?.is_some() => {
                self.function_pointer(&overloads, Some(target))?
            }
            (Held::List { items, .. }, _) => match &items[..] {
                [] => return Ok(Operand::constant(to, 0)),
                [only] => return self.force(only.value.clone(), target),
                _ => {
                    return Err(
                        self.error(msg!("cc.too-many-initializers", name = self.spell(target)))
                    );
                }
            },

            _ if value.ty.record().is_some() => match self.user_conversion(&value, target, true)? {
                Some((conversion, _)) => self.invoke(conversion, Some(value), Vec::new())?,
                None => return Err(self.mismatch(&value, target)),
            },
            _ => value,
        };
        let (ty, operand) = self.scalar(value.clone())?;
        let from = ty.scalar().unwrap_or(Scalar::U64);
        if from.is_float() && target.number().is_none() || to.is_float() && ty.number().is_none() {
            return Err(self.mismatch(&value, target));
        }
        Ok(if target.is(Basic::Bool) {
            self.is_nonzero(ty, operand)
        } else {
            self.change(from, to, operand)
        })
    }

    pub(super) fn is_nonzero(&mut self, ty: Type, operand: Operand) -> Operand {
        let scalar = ty
            .number()
            .map_or(Scalar::U64, |basic| basic.promoted().scalar());
        if ty.is(Basic::Bool) {
            operand
        } else {
            self.binary(Binary::Ne, scalar, operand, Operand::constant(scalar, 0))
        }
    }

    /// What a parameter or a variable of type `target` receives: a scalar, or the address of an object.
    pub(super) fn pass(&mut self, value: Value, target: Type) -> Fallible<Operand> {
        if target.record().is_none() && !target.is_reference() {
            return self.convert(value, target);
        }
        if self.cost(&value, target, true)?.is_none() {
            let needs_variable = target.is_reference()
                && self.types.alike(value.ty, self.types.referent(target))
                && value.category() != Category::Lvalue;
            return Err(if needs_variable {
                self.error(msg!("cc.not-lvalue"))
            } else {
                self.mismatch(&value, target)
            });
        }
        let to = self.types.referent(target);
        let own = value.category() == Category::Temporary && value.ty.kind == to.kind;
        let object = if own || target.is_reference() && self.binds_directly(&value, to) {
            value
        } else {
            self.temporary(to.unqualified(), Some(value))?
        };
        let address = self.address(&object)?;
        Ok(self.pointer_operand(address))
    }

    pub(super) fn cast(&mut self, value: Value, target: Type) -> Fallible<Value> {
        match target.kind {
            Kind::Basic(Basic::Void) => Ok(self.nothing()),
            Kind::Reference(to, kind) => {
                let address = match value.place() {
                    Some(place) => place.address,
                    None => Address::at(self.pass(value, target)?),
                };
                Ok(self.placed(
                    self.types[to],
                    address,
                    if kind == ReferenceKind::Rvalue {
                        Category::Expiring
                    } else {
                        Category::Lvalue
                    },
                ))
            }
            // GCC lets one vector be taken for another of its size.
            _ if self
                .vector_bytes(target)
                .is_some_and(|bytes| self.vector_bytes(value.ty) == Some(bytes)) =>
            {
                self.address(&value)
                    .map(|address| self.placed(target, address, Category::Expiring))
            }
            Kind::Record(_) | Kind::Array(..) => self.temporary(target, Some(value)),
            _ => {
                let is_address = matches!(value.ty.kind, Kind::Pointer(_) | Kind::Array(..));
                self.program.reads_addresses |=
                    is_address && target.is_integer() && !self.pos.in_library();
                self.force(value, target)
                    .map(|operand| self.operand(target.unqualified(), operand))
            }
        }
    }

    fn vector_bytes(&mut self, ty: Type) -> Option<u32> {
        ty.record()
            .filter(|&record| self.records[record].name.starts_with("__m"))?;
        self.size_of(ty).ok()
    }
}
