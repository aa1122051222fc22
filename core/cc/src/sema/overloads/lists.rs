//! Whether a list in braces can be passed to a parameter ([over.ics.list]).

use super::ranking::{Binding, Conversion, Route};
use super::{Allowed, Choice};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::functions::CallableId;
use crate::sema::initialization::Init;
use crate::sema::operand::{List, Operand};
use crate::types::{Argument, Kind, Length, RecordId, ReferenceKind, Type};
use std::rc::Rc;

impl Sema<'_> {
    /// Returns the T of `std::initializer_list<T>`.
    pub(in crate::sema) fn list_element(&self, ty: Type) -> Option<Type> {
        let record = ty.record()?;
        self[record]
            .template
            .filter(|&template| Some(template) == self.standard_template("initializer_list"))?;
        match self.unit.types[record].arguments.as_deref()? {
            [Argument::Type(element)] => Some(*element),
            _ => None,
        }
    }

    /// Whether a function's first parameter is an `initializer_list`.
    pub(in crate::sema) fn takes_list(&mut self, callable: CallableId) -> Fallible<bool> {
        let Some(&first) = self.signature(callable)?.parameters.first() else {
            return Ok(false);
        };
        let first = self.unit.types.referent(first);
        Ok(match first.kind {
            Kind::Applied(list) => {
                self.standard_template("initializer_list")
                    .map(Argument::Template)
                    .as_ref()
                    == self.unit.types.arguments(list).first()
            }
            _ => self.list_element(first).is_some(),
        })
    }

    pub(super) fn list_conversion(
        &mut self,
        list: &Rc<List>,
        target: Type,
        allowed: Allowed,
    ) -> Fallible<Option<Conversion>> {
        if let Kind::Reference(to, kind) = target.kind {
            let to = self.unit.types[to];
            if let Some(Operand::Value(only)) = list.only()
                && self.relation(only.ty, to)?.is_some()
            {
                return self.reference_conversion(only, to, kind, allowed);
            }
            let takes_rvalue = kind == ReferenceKind::Rvalue || to.qualifiers.constant;
            let copy = if takes_rvalue {
                self.list_conversion(list, to, allowed)?
            } else {
                None
            };
            return Ok(copy.map(|copy| Conversion {
                binding: Some(Binding {
                    to,
                    kind: Some(kind),
                }),
                ..copy
            }));
        }
        if let Some(element) = self.list_element(target) {
            return Ok(self
                .worst_conversion(list, element)?
                .map(|worst| Conversion {
                    is_to_initializer_list: true,
                    ..worst
                }));
        }
        match target.kind {
            Kind::Array(_, Length::Known(count)) if list.items.len() > count as usize => Ok(None),
            Kind::Array(element, length) => {
                let array_length = if let Length::Known(count) = length {
                    Some(count)
                } else {
                    None
                };
                let worst = self.worst_conversion(list, self.unit.types[element])?;
                Ok(worst.map(|worst| Conversion {
                    array_length,
                    ..worst
                }))
            }
            Kind::Record(record) => self.class_list_conversion(list, record, allowed),
            _ => self.scalar_list_conversion(list, target, allowed),
        }
    }

    fn scalar_list_conversion(
        &mut self,
        list: &List,
        target: Type,
        allowed: Allowed,
    ) -> Fallible<Option<Conversion>> {
        let conversion = match (list.only(), list.items.len()) {
            (Some(Operand::List(_)), _) | (None, 1..) => None,
            (Some(only), _) => self.conversion(only, target, allowed)?,
            (None, 0) => Some(Conversion::EXACT),
        };
        Ok(conversion.map(|own| Conversion {
            array_length: (own.rank == super::ranking::Rank::Exact).then_some(0),
            ..own
        }))
    }

    fn class_list_conversion(
        &mut self,
        list: &Rc<List>,
        record: RecordId,
        allowed: Allowed,
    ) -> Fallible<Option<Conversion>> {
        let ty = Type::from(Kind::Record(record));
        if let Some(only) = list.only().and_then(Operand::ty)
            && let Some(distance) = self.distance(only, ty)?
        {
            return Ok(Some(Conversion::to_base(distance)));
        }
        self.try_complete(record)?;
        if allowed == Allowed::None || !self.unit.types[record].is_complete {
            return Ok(None);
        }
        let via = if self.is_aggregate(ty)? {
            let init = Init::Copy(Operand::List(list.clone()));
            self.unevaluated(|this| this.attempt(|this| this.initialize(ty, init)))?
                .map(|_| None)
        } else {
            match self.list_constructor(record, list)?.0 {
                Choice::One(chosen) => Some(Some(chosen.callable)),
                Choice::Ambiguous => Some(None),
                Choice::None => None,
            }
        };
        Ok(via.map(|via| Conversion {
            route: Route::User(via),
            ..Conversion::EXACT
        }))
    }

    fn worst_conversion(&mut self, list: &List, element: Type) -> Fallible<Option<Conversion>> {
        let mut worst = Conversion::EXACT;
        for item in &list.items {
            let Some(own) =
                self.conversion(&item.value, element.unqualified(), Allowed::Implicit)?
            else {
                return Ok(None);
            };
            let own = Conversion {
                is_to_initializer_list: false,
                ..own
            };
            if self.compare_conversions(&own, &worst).is_gt() {
                worst = own;
            }
        }
        Ok(Some(worst))
    }
}
