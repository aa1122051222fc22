//! What constructors, destructors and assignments do to the parts of an object, unasked.

use super::stages::BasePart;
use super::{Base, Member, Special};
use crate::ast::MemberInitializer;
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::build::recast;
use crate::sema::functions::CallableId;
use crate::sema::initialization::Init;
use crate::sema::names::{Entity, ScopeId};
use crate::tree::{Category, Expr, ExprKind, StmtKind};
use crate::types::{Kind, RecordId, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

/// What one of a constructor's initialisers names.
enum Named {
    Class(RecordId),
    Member(Rc<Member>),
}

impl Named {
    /// A constructor that delegates to another of its own class leaves it everything.
    fn clashes_with(&self, other: &Self, own_class: RecordId) -> bool {
        match (self, other) {
            (Self::Member(a), Self::Member(b)) => a.name == b.name,
            (Self::Class(a), Self::Class(b)) if a == b => true,
            _ => [self, other]
                .iter()
                .any(|named| matches!(named, Self::Class(class) if *class == own_class)),
        }
    }
}

struct Written<'a> {
    named: Named,
    initializer: &'a MemberInitializer,
    scope: ScopeId,
}

impl Sema<'_> {
    /// Emits the whole body of a member that is `= default`.
    pub(in crate::sema) fn synthesize(&mut self, id: CallableId, special: Special) -> Fallible<()> {
        let record = self[id].owner.ok_or(Failed)?;
        let object = self.receive_object(id)?;
        let signature = self.signature(id)?;
        let Some(&parameter) = signature.parameters.first() else {
            return match special {
                Special::Destructor => self.destroy_parts_later(&object, record),
                _ => self.construct_parts(&object, record, &[]),
            };
        };
        let source = self.hidden_parameter(parameter);
        let source = recast(
            &source,
            source.ty,
            if special.moves() {
                Category::Xvalue
            } else {
                Category::Lvalue
            },
        );
        if matches!(special, Special::CopyConstructor | Special::MoveConstructor) {
            return self.copy_parts(&object, record, source);
        }
        self.assign_parts(&object, record, &source)?;
        let result = self.address_of(object);
        self.emit(StmtKind::Return(Some(result)));
        Ok(())
    }

    /// Returns the place of a member itself, even if it is a reference.
    pub(in crate::sema) fn member_place(&mut self, object: &Expr, member: &Member) -> Expr {
        let mut qualifiers = object.ty.qualifiers;
        qualifiers.constant &= !member.is_mutable;
        let stored = self.stored_type(member.ty);
        let ty = self.unit.types.qualified(stored, qualifiers);
        let kind = ExprKind::Member {
            object: object.clone(),
            offset: member.offset,
            bits: member.bits,
        };
        self.make(kind, ty, object.category)
    }

    /// Returns a direct or a virtual base of an object that need not be a whole one.
    pub(super) fn base_of(&mut self, object: &Expr, base: Base) -> Fallible<Expr> {
        if base.is_virtual && !self.body.is_unevaluated {
            return self.base_part(object.clone(), base.record, false);
        }
        let mut ty = object.ty;
        ty.kind = Kind::Record(base.record);
        Ok(self.part_of(object.clone(), base.offset, ty))
    }

    pub(super) fn construct_part(&mut self, place: Expr, value: Expr) -> Fallible<()> {
        self.emit_initialization(place.clone(), value);
        let destruction = self.destruction_if_thrown(place)?;
        self.defer(destruction, true);
        Ok(())
    }

    pub(super) fn construct_base_part(&mut self, part: BasePart, mut value: Expr) -> Fallible<()> {
        if let Some(stage) = &part.stage {
            value = self.at_stage(&value, stage)?;
        }
        let place = part.place.clone();
        match part.condition.clone() {
            Some(is_whole) => self.emit_if(is_whole, &mut |this| {
                this.emit_initialization(place.clone(), value.clone());
                Ok(())
            })?,
            None => self.emit_initialization(place.clone(), value),
        }
        let destruction = self.destruction_if_thrown(place)?;
        self.destroy_base_later(part, destruction, true)
    }

    fn destruction(&mut self, place: Expr) -> Fallible<Option<Expr>> {
        let destructor = self.destructor_of(place.ty)?;
        Ok(destructor.map(|destructor| self.void(ExprKind::Destroy { place, destructor })))
    }

    /// The destructor runs only if the rest throws, so it does not make the constructor a real one.
    fn destruction_if_thrown(&mut self, place: Expr) -> Fallible<Option<Expr>> {
        let called = self.body.effects.callees.len();
        let destruction = self.destruction(place)?;
        if self.body.is_unevaluated {
            self.body.effects.callees.truncate(called);
        }
        Ok(destruction)
    }

    fn defer(&mut self, action: Option<Expr>, only_if_thrown: bool) {
        if let Some(action) = action {
            self.emit(StmtKind::Defer {
                action,
                only_if_thrown,
            });
        }
    }

    fn destroy_base_later(
        &mut self,
        part: BasePart,
        destruction: Option<Expr>,
        only_if_thrown: bool,
    ) -> Fallible<()> {
        let Some(mut action) = destruction else {
            return Ok(());
        };
        if let Some(stage) = part.stage {
            let entry = self.enter_stage(part.place, stage)?;
            action = self.sequence(entry, action)?;
        }
        if let Some(is_whole) = part.condition {
            action = self.choice(is_whole, action, self.nothing())?;
        }
        self.defer(Some(action), only_if_thrown);
        Ok(())
    }

    /// Arranges what a destructor does after its body.
    pub(in crate::sema) fn destroy_parts_later(
        &mut self,
        object: &Expr,
        record: RecordId,
    ) -> Fallible<()> {
        if self.unit.types[record].is_union && !self.body.is_unevaluated {
            return Ok(());
        }
        self.point_to_tables(object, record)?;
        for part in self.base_parts(object, record)? {
            let destruction = self.destruction(part.place.clone())?;
            self.destroy_base_later(part, destruction, false)?;
        }
        for member in self[record].members.clone() {
            if !member.name.is_empty() || self.body.is_unevaluated {
                let place = self.member_place(object, &member);
                let destruction = self.destruction(place)?;
                self.defer(destruction, false);
            }
        }
        Ok(())
    }

    /// Emits what a constructor does before its body.
    pub(in crate::sema) fn construct_parts(
        &mut self,
        object: &Expr,
        record: RecordId,
        initializers: &[MemberInitializer],
    ) -> Fallible<()> {
        let written = self.named_initializers(record, initializers)?;
        let for_class = |wanted| {
            written
                .iter()
                .find(|own| matches!(own.named, Named::Class(class) if class == wanted))
        };
        if let Some(delegation) = for_class(record) {
            let itself = BasePart {
                place: object.clone(),
                stage: self.body.stage.clone(),
                condition: None,
            };
            return self.construct_base(itself, Some(delegation));
        }
        for part in self.base_parts(object, record)? {
            let own = part.place.ty.record().and_then(for_class);
            // The arguments may use the members of a virtual base, which only a table leads to.
            if own.is_some() && self.body.stage.is_some() {
                self.point_to_tables(object, record)?;
            }
            self.construct_base(part, own)?;
        }
        self.construct_members(object, record, &written)
    }

    /// Emits a constructor that only passes its arguments on to that of a base.
    pub(in crate::sema) fn construct_around(
        &mut self,
        object: &Expr,
        record: RecordId,
        base: Expr,
    ) -> Fallible<()> {
        for part in self.base_parts(object, record)? {
            match part.place.ty.kind == base.ty.kind {
                true => self.construct_base_part(part, base.clone())?,
                false => self.construct_base(part, None)?,
            }
        }
        self.construct_members(object, record, &[])
    }

    fn construct_base(&mut self, part: BasePart, written: Option<&Written>) -> Fallible<()> {
        let pos = written.map_or(self.pos, |own| own.initializer.value.pos);
        self.at(pos, |this| {
            let init = match written {
                Some(own) => {
                    this.within(own.scope, |this| this.direct_init(&own.initializer.value))?
                }
                None => Init::Default,
            };
            let value = this.initialize_base(part.place.ty, init)?;
            this.construct_base_part(part, value)
        })
    }

    fn construct_members(
        &mut self,
        object: &Expr,
        record: RecordId,
        written: &[Written],
    ) -> Fallible<()> {
        self.point_to_tables(object, record)?;
        let is_union = self.unit.types[record].is_union;
        for member in self[record].members.clone() {
            let mut is_written = false;
            for own in written {
                if let Named::Member(named) = &own.named
                    && named.index == member.index
                {
                    is_written = true;
                    let value = self.at(own.initializer.value.pos, |this| {
                        let init = this.direct_init(&own.initializer.value)?;
                        this.initialize(named.ty, init)
                    })?;
                    let place = self.member_place(object, named);
                    self.at(own.initializer.path.pos, |this| {
                        this.construct_part(place, value)
                    })?;
                }
            }
            let is_idle = member.initializer.is_none()
                && !self.body.is_unevaluated
                && (is_union || member.name.is_empty() && !self.has_initializers(member.ty));
            if !is_written && !is_idle && (!is_union || written.is_empty()) {
                let value = self.default_member_value(object, &member, Init::Default)?;
                let place = self.member_place(object, &member);
                self.construct_part(place, value)?;
            }
        }
        Ok(())
    }

    fn has_initializers(&self, ty: Type) -> bool {
        ty.record().is_some_and(|record| {
            !self.unit.types[record].is_union
                || self[record]
                    .members
                    .iter()
                    .any(|member| member.initializer.is_some())
        })
    }

    /// Returns the value that the class gives a member, or else initialises it as `otherwise` says.
    pub(in crate::sema) fn default_member_value(
        &mut self,
        object: &Expr,
        member: &Member,
        otherwise: Init,
    ) -> Fallible<Expr> {
        let Some(written) = &member.initializer else {
            if member.ty.is_reference()
                || matches!(otherwise, Init::Default)
                    && member.ty.qualifiers.constant
                    && member.ty.record().is_none()
            {
                return Err(self.error(msg!("cc.needs-initializer", name = &*member.name)));
            }
            return self.initialize(member.ty, otherwise);
        };
        let outer = self.body.object.replace(object.clone());
        let value = self.within(self[member.owner].scope, |this| {
            this.at(written.value.pos, |this| {
                let init = this.written_init(Some(written))?;
                this.initialize(member.ty, init)
            })
        });
        self.body.object = outer;
        value
    }

    fn named_initializers<'w>(
        &mut self,
        record: RecordId,
        initializers: &'w [MemberInitializer],
    ) -> Fallible<Vec<Written<'w>>> {
        let mut all = Vec::new();
        for initializer in initializers {
            let path = &initializer.path;
            for item in self.expansion_of(initializer.packs.as_ref())? {
                // A parameter of the same name does not hide the member.
                let own = self[self[record].scope]
                    .entity(path.name())
                    .filter(|own| matches!(own, Entity::Field(_)));
                let entity = match own.cloned() {
                    Some(field) => field,
                    None => self.within(item.scope, |this| this.lookup(path))?.entity,
                };
                let named = match entity {
                    Entity::Field(member) if member.owner == record => Named::Member(member),
                    Entity::Type(Type {
                        kind: Kind::Record(class),
                        ..
                    }) if class == record || self[record].constructs(class) => Named::Class(class),
                    _ => {
                        let owner = self.unit.types[record].name.to_string();
                        return Err(self.error_at(
                            path.pos,
                            msg!("cc.no-member", name = &**path.name(), owner),
                        ));
                    }
                };
                if all
                    .iter()
                    .any(|earlier: &Written| earlier.named.clashes_with(&named, record))
                {
                    return Err(self.error_at(
                        path.pos,
                        msg!("cc.initialized-twice", name = &**path.name()),
                    ));
                }
                all.push(Written {
                    named,
                    initializer,
                    scope: item.scope,
                });
            }
        }
        Ok(all)
    }
}
