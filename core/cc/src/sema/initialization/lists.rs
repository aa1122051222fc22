//! Initialisers in braces ([dcl.init.list]).

use super::Init;
use crate::arithmetic::converted;
use crate::ast::{Access, Body, CONSTRUCTOR};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::build::CONST;
use crate::sema::constants::integer_of;
use crate::sema::operand::{List, Operand, Overloads};
use crate::sema::overloads::{Allowed, Choice, Request};
use crate::tree::{Expr, ExprKind, Part};
use crate::types::{Basic, Kind, Length, RecordId, ReferenceKind, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

impl Sema<'_> {
    pub(super) fn initialize_from_list(
        &mut self,
        ty: Type,
        list: &Rc<List>,
        is_direct: bool,
    ) -> Fallible<Expr> {
        self.at(list.pos, |this| match ty.kind {
            Kind::Reference(to, kind) => {
                this.reference_from_list(ty, this.unit.types[to], kind, list)
            }
            Kind::Array(..) => this.aggregate_from_list(ty, list),
            Kind::Record(record) => this.class_from_list(record, list, is_direct),
            _ => this.scalar_from_list(ty, list, is_direct),
        })
    }

    fn reference_from_list(
        &mut self,
        reference: Type,
        to: Type,
        kind: ReferenceKind,
        list: &Rc<List>,
    ) -> Fallible<Expr> {
        if let Some(Operand::Value(only)) = list.only()
            && self.relation(only.ty, to)?.is_some()
        {
            return self.bind_reference(reference, only.clone(), Allowed::Implicit);
        }
        if kind == ReferenceKind::Lvalue && !to.qualifiers.constant {
            return Err(self.error(msg!("cc.not-lvalue")));
        }
        let value = self.initialize(to, Init::Copy(Operand::List(list.clone())))?;
        self.pointer_to(value, to)
    }

    fn scalar_from_list(&mut self, ty: Type, list: &List, is_direct: bool) -> Fallible<Expr> {
        let only = match &list.items[..] {
            [] => return self.zero_value(ty),
            [only] if only.designators.is_empty() => only.value.clone(),
            [_] => return Err(self.error(msg!("cc.bad-designator", name = self.spell(ty)))),
            [first, ..] if self.is_c() => first.value.clone(),
            _ => return Err(self.too_many_values(ty)),
        };
        if let (Kind::Enum { id, underlying, .. }, Some(from)) = (ty.kind, only.ty())
            && is_direct
            && self.enum_scopes[id.0 as usize].is_fixed
            && matches!(from.kind, Kind::Basic(_))
        {
            let value = self.convert(only, underlying.into())?;
            return Ok(self.converted(value, ty));
        }
        self.check_narrowing(&only, ty)?;
        self.initialize_from(
            ty,
            only,
            if is_direct {
                Allowed::Explicit
            } else {
                Allowed::Implicit
            },
        )
    }

    /// g++ refuses a constant that does not fit, and only warns of any other value.
    pub(super) fn check_narrowing(&mut self, operand: &Operand, target: Type) -> Fallible<()> {
        let target = self.unit.types.referent(target);
        let (Operand::Value(value), Kind::Basic(to)) = (operand, target.kind) else {
            return Ok(());
        };
        let Some(from) = value
            .ty
            .number()
            .filter(|&from| from != to && !self.is_c() && !matches!(to, Basic::Void | Basic::Null))
        else {
            return Ok(());
        };
        let (ours, theirs) = (from.scalar(), to.scalar());
        let is_wider = ours.size() < theirs.size() && (theirs.is_signed() || !ours.is_signed())
            || ours == theirs && to != Basic::Bool;
        let is_safe = match (ours.is_float(), theirs.is_float()) {
            (true, true) => from < to,
            (false, false) => from == Basic::Bool || is_wider,
            _ => false,
        };
        if is_safe || target.is_wide_integer() {
            return Ok(());
        }
        let value = self.read(value.clone());
        let narrows = match self.try_bits(&value) {
            None => self.body.refuses_narrowing || self.is_trial && self.pos.in_library(),
            Some(_) if ours.is_float() => !theirs.is_float(),
            Some(bits) if to == Basic::Bool => bits > 1,
            Some(bits) if theirs.is_float() => {
                converted(theirs, ours, converted(ours, theirs, bits)) != bits
            }
            Some(bits) => {
                let before = integer_of(value.ty, bits);
                before != integer_of(target, converted(ours, theirs, bits))
                    || before < 0 && ours.is_signed() != theirs.is_signed()
            }
        };
        if narrows {
            return Err(self.error_at(
                value.pos,
                msg!("cc.narrowing", found = from.name(), wanted = to.name()),
            ));
        }
        Ok(())
    }

    pub(in crate::sema) fn is_aggregate(&mut self, ty: Type) -> Fallible<bool> {
        let Some(record) = ty.record() else {
            return Ok(matches!(ty.kind, Kind::Array(..)));
        };
        self.complete(record)?;
        let class = &self[record];
        let constructors = self[class.scope].functions(CONSTRUCTOR);
        let has_constructor = constructors.iter().any(|own| {
            let written = &self[own.callable].written;
            !matches!(written.body, Body::Defaulted | Body::Deleted) || written.specifiers.explicit
        });
        let is_public = class.members.iter().all(|own| own.access == Access::Public)
            && class.bases.iter().all(|own| own.access == Access::Public);
        Ok(is_public && !has_constructor && !class.has_table() && class.closure.is_none())
    }

    fn class_from_list(
        &mut self,
        record: RecordId,
        list: &Rc<List>,
        is_direct: bool,
    ) -> Fallible<Expr> {
        let ty = Type::from(Kind::Record(record));
        let is_aggregate = self.is_aggregate(ty)?;
        let element = self.list_element(ty);
        if let Some(Operand::Value(only)) = list.only()
            && self.distance(only.ty, ty)?.is_some()
            && (is_aggregate
                || element.is_some()
                || !only.is_place() && !self.has_list_constructor(record)?)
        {
            return self.copy_construct(record, only.clone(), is_direct);
        }
        if let Some(element) = element {
            return self.initializer_list(ty, element, list);
        }
        if is_aggregate {
            return self.aggregate_from_list(ty, list);
        }
        if list.items.iter().any(|item| !item.designators.is_empty()) {
            return Err(self.error(msg!("cc.bad-designator", name = self.spell(ty))));
        }
        let (choice, arguments) = self.list_constructor(record, list)?;
        let constructors = self.constructor_set(record, true)?;
        let chosen = self.chosen(choice, &constructors, &arguments)?;
        if !is_direct && self[chosen.callable].written.specifiers.explicit {
            return Err(self.error(msg!("cc.explicit", name = self.spell(ty))));
        }
        if arguments.is_empty() {
            return self.zero_value(ty);
        }
        for (argument, &parameter) in arguments
            .iter()
            .zip(&self.signature(chosen.callable)?.parameters)
        {
            self.check_narrowing(argument, parameter)?;
        }
        self.construct_chosen(record, &chosen, arguments, true)
    }

    fn has_list_constructor(&mut self, record: RecordId) -> Fallible<bool> {
        Ok(!self.list_constructors(record)?.all.is_empty())
    }

    fn list_constructors(&mut self, record: RecordId) -> Fallible<Overloads> {
        let mut found = Vec::new();
        for overload in self.constructors(record)?.iter() {
            if self.takes_list(overload.callable)? {
                found.push(*overload);
            }
        }
        Ok(Overloads::new(
            self.unit.types[record].name.clone(),
            found.into(),
            self.pos,
        ))
    }

    /// A constructor that takes the whole list comes before any that takes its items. Returns the
    /// choice, and the arguments that it is for.
    pub(in crate::sema) fn list_constructor(
        &mut self,
        record: RecordId,
        list: &Rc<List>,
    ) -> Fallible<(Choice, Vec<Operand>)> {
        let constructors = self.constructor_set(record, true)?;
        let items = list.values();
        let by_items = Request {
            is_from_list: true,
            ..Request::new(&constructors, &items)
        };
        if items.is_empty()
            && let choice @ Choice::One(_) = self.choose(&by_items)?
        {
            return Ok((choice, items));
        }
        let whole = vec![Operand::List(list.clone())];
        let for_lists = self.list_constructors(record)?;
        match self.choose(&Request::new(&for_lists, &whole))? {
            Choice::None => Ok((self.choose(&by_items)?, items)),
            choice => Ok((choice, whole)),
        }
    }

    /// A `std::initializer_list` is a pointer to a temporary array, and its length.
    fn initializer_list(&mut self, ty: Type, element: Type, list: &Rc<List>) -> Fallible<Expr> {
        let count = list.items.len() as u32;
        if count == 0 {
            return self.aggregate(ty, Vec::new());
        }
        let element = self.unit.types.qualified(element, CONST);
        let size = self.size_of(element)?;
        let mut parts = Vec::new();
        for (index, item) in (0..).zip(&list.items) {
            parts.push(self.part_from(index * size, None, element, item.value.clone())?);
        }
        let array = self.unit.types.array(element, Length::Known(count));
        let elements = self.prvalue(ExprKind::Aggregate { cleared: 0, parts }, array);
        let elements = self.materialize(elements)?;
        let fields = [
            (0, self.read(elements)),
            (8, self.number(Basic::ULong, count.into())),
        ];
        let parts = fields.map(|(offset, value)| Part {
            offset,
            bits: None,
            value,
            count: None,
            destructor: None,
        });
        Ok(self.prvalue(
            ExprKind::Aggregate {
                cleared: 0,
                parts: parts.into(),
            },
            ty,
        ))
    }
}
