//! Goes through the definition of a class: its bases, and then its members in order.

use super::layout::Layout;
use super::{Base, Member};
use crate::ast::{self, Access, Body, CONSTRUCTOR, DESTRUCTOR, Decl, RecordKey};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::names::{Entity, Entry};
use crate::types::Basic;
use crate::types::{BaseClass, Field, Kind, Length, RecordId, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

fn declares_virtual(member: &Decl) -> bool {
    matches!(member, Decl::Function(function) if function.specifiers.is_virtual)
}

impl Sema<'_> {
    pub(super) fn define_class(&mut self, record: RecordId, written: &ast::Record) -> Fallible<()> {
        let members = written.members.as_deref().unwrap_or_default();
        self.unit.types[record].is_union = written.key == RecordKey::Union;
        self[record].is_final = written.is_final;
        if !self.is_c() {
            let own_name = Entry {
                entity: Entity::Type(Kind::Record(record).into()),
                order: 0,
                access: Access::Public,
            };
            let scope = self.scope;
            self[scope]
                .names
                .insert(written.path.name().clone(), own_name);
        }
        for base in &written.bases {
            self.at(base.ty.pos, |this| this.add_bases(record, base))?;
        }
        let inherits_table = self[record]
            .bases
            .iter()
            .any(|base| self[base.record].is_polymorphic);
        self[record].is_polymorphic = inherits_table || members.iter().any(declares_virtual);

        let mut layout = Layout::new(written.key == RecordKey::Union, written.packing);
        self.place_bases(record, &mut layout);
        let mut outcome = Ok(());
        for member in members {
            match member {
                Decl::Variable(field)
                    if !field.specifiers.is_static && field.templates.is_empty() =>
                {
                    outcome = outcome.and(self.at(field.path.pos, |this| {
                        this.declare_field(record, field, &mut layout)
                    }));
                }
                _ => self.declare_all(std::slice::from_ref(member)),
            }
        }
        outcome?;
        let align = self.alignment(written.align.as_ref())?;
        self.finish_class(record, layout, align)?;
        self.assign_slots(record)
    }

    fn add_bases(&mut self, record: RecordId, written: &ast::BaseClass) -> Fallible<()> {
        for item in self.expansion_of(written.packs.as_ref())? {
            let ty = self.within(item.scope, |this| this.resolve(&written.ty))?;
            let bad_base = |this: &mut Self| this.error(msg!("cc.bad-base", name = this.spell(ty)));
            let base = ty.record().ok_or_else(|| bad_base(self))?;
            self.complete(base)?;
            if self[base].is_final
                || self.unit.types[base].is_union
                || self[record].bases.iter().any(|known| known.record == base)
            {
                return Err(bad_base(self));
            }
            let direct = Base {
                record: base,
                offset: 0,
                access: written.access,
                is_virtual: written.is_virtual,
                is_dependent: written.is_dependent,
            };
            self[record].bases.push(direct);
            let mut shared = self[base].virtual_bases.clone();
            if direct.is_virtual {
                shared.push(direct);
            }
            let known = &mut self[record].virtual_bases;
            shared.retain(|new| known.iter().all(|own| own.record != new.record));
            known.extend(shared);
        }
        Ok(())
    }

    fn declare_field(
        &mut self,
        record: RecordId,
        written: &ast::Variable,
        layout: &mut Layout,
    ) -> Fallible<()> {
        let name = written.path.name();
        if layout.is_open_ended {
            return Err(self.error(msg!("cc.after-flexible", name = &**name)));
        }
        let mut ty = self.resolve(&written.ty)?;
        if let Kind::Array(element, Length::Unknown) = ty.kind {
            layout.is_open_ended = true;
            ty = self
                .unit
                .types
                .array(self.unit.types[element], Length::Known(0));
        }
        self.require_instantiable(ty)?;
        let align = self.alignment(written.specifiers.align.as_ref())?;
        let (offset, bits) = match &written.width {
            Some(width) => {
                let width = self.bit_width(ty, width, name)?;
                let (offset, bits) = self.place_bit_field(layout, ty, width, !name.is_empty())?;
                if name.is_empty() {
                    return Ok(());
                }
                (offset, Some(bits))
            }
            None => (self.place_field(layout, ty, align)?, None),
        };
        let member = Member {
            name: name.clone(),
            owner: record,
            ty,
            index: self[record].members.len(),
            offset,
            bits,
            is_mutable: written.specifiers.mutable,
            access: self[self.scope].access,
            initializer: written.initializer.clone(),
        };
        let member = Rc::new(member);
        self[record].members.push(member.clone());
        self.name_field(member)
    }

    fn bit_width(&mut self, ty: Type, written: &ast::Expr, name: &str) -> Fallible<u32> {
        self.refuse_wide_integer(ty)?;
        let width = self.constant(written)?;
        let most = 8 * self.size_of(ty)?;
        match u32::try_from(width) {
            Ok(width) if ty.is_integer() && width <= most && (width > 0 || name.is_empty()) => {
                Ok(width)
            }
            _ => Err(self.error(msg!("cc.bad-width", most))),
        }
    }

    /// The members of an anonymous struct or union are named as those of the class around it.
    fn name_field(&mut self, member: Rc<Member>) -> Fallible<()> {
        if !member.name.is_empty() {
            return self.introduce(&member.name.clone(), Entity::Field(member));
        }
        let anonymous = member.ty.record().ok_or(Failed)?;
        for inner in self[anonymous].members.clone() {
            self.name_field(Rc::new(Member {
                owner: member.owner,
                index: member.index,
                offset: member.offset + inner.offset,
                access: member.access,
                ..(*inner).clone()
            }))?;
        }
        Ok(())
    }

    /// Whether the class declares a constructor, a destructor or an assignment.
    fn declares_specials(&self, record: RecordId) -> bool {
        let names = &self[self[record].scope].names;
        [CONSTRUCTOR, DESTRUCTOR, "operator="]
            .iter()
            .any(|name| names.contains_key(*name))
    }

    pub(in crate::sema) fn is_plain(&self, ty: Type) -> bool {
        let ty = self.unit.types.innermost(ty);
        match ty.kind {
            Kind::Record(record) => self[record].is_plain,
            _ => !ty.is_reference(),
        }
    }

    pub(in crate::sema) fn finish_class(
        &mut self,
        record: RecordId,
        mut layout: Layout,
        align: u32,
    ) -> Fallible<()> {
        let own_size = layout.data_size() as u32;
        self[record].base_align = layout.align.max(align);
        self.place_virtual_bases(record, &mut layout);
        let class = &self[record];
        let is_plain_member = |member: &Rc<Member>| {
            self.is_plain(member.ty)
                && member.initializer.is_none()
                && (self.is_c() || !member.ty.qualifiers.constant)
        };
        let is_plain = !class.has_table()
            && !self.declares_specials(record)
            && class.bases.iter().all(|base| self[base.record].is_plain)
            && class.members.iter().all(is_plain_member);
        let is_empty = !class.has_table()
            && class.members.is_empty()
            && class.bases.iter().all(|base| self[base.record].is_empty);
        let bases = class
            .bases
            .iter()
            .filter(|base| !base.is_virtual)
            .map(|base| BaseClass {
                record: base.record,
                offset: base.offset,
            })
            .collect();
        let fields = class
            .members
            .iter()
            .map(|member| Field {
                name: member.name.clone(),
                ty: member.ty,
                offset: member.offset,
                bits: member.bits,
            })
            .collect();

        let align = layout.align.max(align);
        let least = u64::from(!self.is_c());
        let size = self.checked_size(layout.size().max(least).next_multiple_of(align.into()))?;
        let data_size = match is_empty {
            true => 0,
            false if self.keeps_padding(record) => size,
            false => own_size,
        };
        let has_throwing_destructor = self.has_throwing_destructor(record);
        let class = &mut self[record];
        class.is_plain = is_plain;
        class.has_throwing_destructor = has_throwing_destructor;
        class.is_empty = is_empty;
        class.data_size = data_size;
        let entry = &mut self.unit.types[record];
        entry.size = size;
        entry.align = align;
        entry.bases = bases;
        entry.fields = fields;
        entry.is_complete = true;
        Ok(())
    }

    fn has_throwing_destructor(&self, record: RecordId) -> bool {
        let destructors = self[self[record].scope].functions(DESTRUCTOR);
        let condition = destructors
            .first()
            .and_then(|own| self[own.callable].written.parameters.noexcept.as_ref());
        match condition {
            Some(condition) => !matches!(condition.form, ast::Form::Number(_, 1)),
            None => self
                .inner_classes(record)
                .into_iter()
                .any(|part| self[part].has_throwing_destructor),
        }
    }

    pub(in crate::sema) fn has_mutable_part(&self, ty: Type) -> bool {
        self.unit
            .types
            .innermost(ty)
            .record()
            .is_some_and(|record| {
                self[record].members.iter().any(|member| member.is_mutable)
                    || self
                        .inner_classes(record)
                        .into_iter()
                        .any(|part| self.has_mutable_part(Kind::Record(part).into()))
            })
    }

    /// Lists the classes of a class's members and of its direct bases.
    pub(in crate::sema) fn inner_classes(&self, record: RecordId) -> Vec<RecordId> {
        let class = &self[record];
        let members = class
            .members
            .iter()
            .filter_map(|member| self.unit.types.innermost(member.ty).record());
        members
            .chain(class.bases.iter().map(|base| base.record))
            .collect()
    }

    /// Whether it is a POD by the rules of C++03, whose padding a derived class may not use.
    fn keeps_padding(&self, record: RecordId) -> bool {
        let class = &self[record];
        let is_provided = |name| {
            let all = self[class.scope].functions(name);
            all.iter().any(|own| {
                matches!(
                    self[own.callable].written.body,
                    Body::Declared | Body::Defined(_)
                )
            })
        };
        let is_simple = |member: &Rc<Member>| {
            let inner = self.unit.types.innermost(member.ty);
            member.access == Access::Public
                && member.initializer.is_none()
                && !inner.is_reference()
                && inner.record().is_none_or(|inner| {
                    self[inner].is_plain && self[inner].bases.is_empty()
                        || self.keeps_padding(inner)
                })
        };
        !class.has_table()
            && class.bases.is_empty()
            && ![CONSTRUCTOR, DESTRUCTOR, "operator="]
                .into_iter()
                .any(is_provided)
            && class.members.iter().all(is_simple)
    }

    /// Checks that there can be an object of this type.
    pub(in crate::sema) fn require_instantiable(&mut self, ty: Type) -> Fallible<()> {
        let element = self.unit.types.innermost(ty);
        if element.is(Basic::Void) {
            return Err(self.error(msg!("cc.incomplete", name = "void")));
        }
        self.size_of(if self.is_variable_length(ty) {
            element
        } else {
            ty
        })?;
        if let Some(record) = element.record()
            && let Some(pure) = self.pure_function(record)?
        {
            return Err(self.error(msg!(
                "cc.abstract",
                name = self.spell(element),
                method = self.shown_name(pure)
            )));
        }
        Ok(())
    }
}
