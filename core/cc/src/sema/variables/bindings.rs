//! Structured bindings. Each name is a reference into one variable that has no name.

use crate::ast::{self, Binding};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::build::{is_bit_field, recast};
use crate::sema::initialization::Init;
use crate::sema::names::Entity;
use crate::sema::operand::{Operand, Overloads};
use crate::tree::{Category, Expr};
use crate::types::{Argument, Basic, Kind, Length, RecordId, ReferenceKind, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

impl Sema<'_> {
    pub(in crate::sema) fn declare_binding(
        &mut self,
        written: &Binding,
        given: Option<Init>,
    ) -> Fallible<()> {
        if self.body.function.is_none() || written.whole.specifiers.is_static {
            return Err(self.unsupported("global-binding"));
        }
        let init = match given {
            Some(init) => init,
            None => self.written_init(written.whole.initializer.as_ref())?,
        };
        let (whole, is_lvalue) = self.bound_object(&written.whole, init)?;
        let parts = self.parts_of(&whole, is_lvalue)?;
        if parts.len() != written.names.len() {
            return Err(self.error(msg!(
                "cc.binding-count",
                name = self.spell(whole.ty),
                wanted = parts.len(),
                given = written.names.len()
            )));
        }
        for (path, (part, ty)) in written.names.iter().zip(parts) {
            if is_bit_field(&part) {
                return Err(self.unsupported("bound-bit-field"));
            }
            let kind = if part.category == Category::Lvalue {
                ReferenceKind::Lvalue
            } else {
                ReferenceKind::Rvalue
            };
            let reference = self.unit.types.reference(part.ty, kind);
            let address = self.convert(part.into(), reference)?;
            self.at(path.pos, |this| {
                this.named_local(path.name(), ty, reference, address)
            })?;
            self.note_declared(path.name(), path.pos);
        }
        Ok(())
    }

    /// Returns the whole object, and whether it is bound by an lvalue reference.
    fn bound_object(&mut self, written: &ast::Variable, init: Init) -> Fallible<(Expr, bool)> {
        // `auto` does not turn an array into a pointer here.
        if let (Some(Operand::Value(array)), true) = (init.only(), written.ty.derived.is_empty())
            && matches!(array.ty.kind, Kind::Array(..))
        {
            let copy = self.copy_of(array.clone(), false)?;
            let ty = self
                .unit
                .types
                .with_qualifiers(array.ty, written.ty.qualifiers);
            return Ok((self.hidden_variable(ty, Init::Copy(copy.into()))?, false));
        }
        let variable = self.declare_local(written, Some(init))?.ok_or(Failed)?;
        let is_lvalue = matches!(
            self[variable].ty.kind,
            Kind::Reference(_, ReferenceKind::Lvalue)
        );
        Ok((self.use_variable(variable)?, is_lvalue))
    }

    /// Lists what each name stands for, with the type that `decltype` gives it.
    fn parts_of(&mut self, whole: &Expr, is_lvalue: bool) -> Fallible<Vec<(Expr, Type)>> {
        let mut parts = Vec::new();
        match whole.ty.kind {
            Kind::Array(element, Length::Known(count @ ..=256)) => {
                for index in 0..count {
                    parts.push((
                        self.element(whole.clone(), self.number(Basic::Int, index.into()))?,
                        self.unit.types[element],
                    ));
                }
            }
            Kind::Record(record) => match self.tuple_size(record)? {
                Some(count) => {
                    let source = recast(
                        whole,
                        whole.ty,
                        if is_lvalue {
                            Category::Lvalue
                        } else {
                            Category::Xvalue
                        },
                    );
                    for index in 0..count {
                        parts.push(self.tuple_element(&source, record, index)?);
                    }
                }
                None => {
                    let holder = self
                        .subobjects(record)
                        .into_iter()
                        .find(|own| !self[own.record].members.is_empty());
                    for member in self[holder.map_or(record, |own| own.record)]
                        .members
                        .clone()
                    {
                        self.require_access(
                            record,
                            member.owner,
                            member.access,
                            &member.name,
                            None,
                        )?;
                        let part = self.field(whole.clone(), &member)?;
                        let ty = if member.ty.is_reference() {
                            member.ty
                        } else {
                            part.ty
                        };
                        parts.push((part, ty));
                    }
                }
            },
            _ => {}
        }
        Ok(parts)
    }

    /// Finds a member of `std::name<arguments>`, if that has been defined.
    fn trait_member(
        &mut self,
        name: &str,
        arguments: &[Argument],
        member: &str,
    ) -> Fallible<Option<Entity>> {
        let Some(template) = self.standard_template(name) else {
            return Ok(None);
        };
        let Entity::Type(Type {
            kind: Kind::Record(record),
            ..
        }) = self.instantiate(template, arguments)?
        else {
            return Ok(None);
        };
        self.try_complete(record)?;
        if !self.unit.types[record].is_complete {
            return Ok(None);
        }
        Ok(self.find_member(record, member)?.map(|found| found.entity))
    }

    fn tuple_size(&mut self, record: RecordId) -> Fallible<Option<i64>> {
        match self.trait_member(
            "tuple_size",
            &[Argument::Type(Kind::Record(record).into())],
            "value",
        )? {
            Some(Entity::Variable(value)) => {
                let place = self.use_variable(value)?;
                let value = self.read(place);
                self.integer_value(&value).map(Some)
            }
            Some(Entity::Constant(_, value)) => Ok(Some(value)),
            _ => Ok(None),
        }
    }

    fn tuple_element(
        &mut self,
        source: &Expr,
        record: RecordId,
        index: i64,
    ) -> Fallible<(Expr, Type)> {
        let position = Argument::Value(Basic::ULong.into(), index);
        let explicit: Option<Rc<[Argument]>> = Some(Rc::new([position.clone()]));
        let part = match self.find_member(record, "get")?.map(|found| found.entity) {
            Some(Entity::Functions(all)) if self[all[0].callable].template.is_some() => self
                .call_overloads(
                    &Overloads {
                        explicit,
                        object: Some(source.clone()),
                        ..Overloads::new("get".into(), all, self.pos)
                    },
                    Vec::new(),
                )?,
            _ => self.call_associated("get", explicit, vec![source.clone().into()])?,
        };
        let ty = match self.trait_member(
            "tuple_element",
            &[position, Argument::Type(Kind::Record(record).into())],
            "type",
        )? {
            Some(Entity::Type(ty)) => self.unit.types.qualified(ty, source.ty.qualifiers),
            _ => part.ty,
        };
        Ok((part, ty))
    }
}
