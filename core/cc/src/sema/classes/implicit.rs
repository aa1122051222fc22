//! The members that a class has without declaring them, and what is true of those that are
//! `= default`.
//!
//! Such a member is deleted if its body would be wrong, and trivial if that would call nothing. So
//! both are found by making the body, as a trial.

use crate::ast::{self, Access, Body, CONSTRUCTOR, DESTRUCTOR, Path, TypeExpr};
use crate::ir::Side;
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::build::CONST;
use crate::sema::functions::{CallableId, Defaulted};
use crate::sema::names::{Overload, ScopeId};
use crate::tree::FunctionId;
use crate::types::{Basic, Kind, RecordId, ReferenceKind, Signature, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Special {
    DefaultConstructor,
    CopyConstructor,
    MoveConstructor,
    CopyAssignment,
    MoveAssignment,
    Destructor,
}

impl Special {
    fn name(self) -> &'static str {
        match self {
            Self::CopyAssignment | Self::MoveAssignment => "operator=",
            Self::Destructor => DESTRUCTOR,
            _ => CONSTRUCTOR,
        }
    }

    pub fn moves(self) -> bool {
        matches!(self, Self::MoveConstructor | Self::MoveAssignment)
    }
}

impl Sema<'_> {
    /// Tells which special member a method is, if any.
    pub(in crate::sema) fn special_kind(&mut self, id: CallableId) -> Fallible<Option<Special>> {
        let callable = &self[id];
        let is_constructor = callable.name() == CONSTRUCTOR;
        let Some(owner) = callable
            .owner
            .filter(|_| callable.template.is_none() && callable.origin.is_none())
        else {
            return Ok(None);
        };
        if callable.name() == DESTRUCTOR {
            return Ok(Some(Special::Destructor));
        }
        if !is_constructor && callable.name() != "operator=" {
            return Ok(None);
        }
        if callable
            .written
            .parameters
            .list
            .iter()
            .skip(1)
            .any(|parameter| parameter.default.is_none())
        {
            return Ok(None);
        }
        let signature = self.signature(id)?;
        let Some(&first) = signature.parameters.first() else {
            return Ok(Some(Special::DefaultConstructor));
        };
        if self.unit.types.referent(first).record() != Some(owner) {
            return Ok(None);
        }
        Ok(Some(
            match (
                is_constructor,
                matches!(first.kind, Kind::Reference(_, ReferenceKind::Rvalue)),
            ) {
                (true, false) => Special::CopyConstructor,
                (true, true) => Special::MoveConstructor,
                (false, false) => Special::CopyAssignment,
                (false, true) => Special::MoveAssignment,
            },
        ))
    }

    pub(in crate::sema) fn declare_implicit_members(&mut self, record: RecordId) -> Fallible<()> {
        if self[record].has_implicit_members || !self.unit.types[record].is_complete {
            return Ok(());
        }
        self[record].has_implicit_members = true;
        let scope = self[record].scope;
        let mut declared = Vec::new();
        let mut has_constructor = false;
        for name in [CONSTRUCTOR, DESTRUCTOR, "operator="] {
            for overload in self[scope].functions(name).iter() {
                if self[overload.callable].owner == Some(record) {
                    has_constructor |= name == CONSTRUCTOR;
                    declared.extend(self.special_kind(overload.callable)?);
                }
            }
        }
        let is_closure = self[record].closure.is_some();
        let declares_move = declared.iter().any(|special| special.moves());
        let may_move = declared
            .iter()
            .all(|special| *special == Special::DefaultConstructor);
        let wanted = [
            (Special::DefaultConstructor, !has_constructor && !is_closure),
            (Special::CopyConstructor, true),
            (Special::MoveConstructor, may_move),
            (Special::CopyAssignment, true),
            (Special::MoveAssignment, may_move && !is_closure),
            (Special::Destructor, true),
        ];
        self[scope].access = Access::Public;
        for (special, is_wanted) in wanted {
            if is_wanted && !declared.contains(&special) {
                let is_deleted = match special {
                    Special::CopyConstructor => declares_move,
                    Special::CopyAssignment => declares_move || is_closure,
                    _ => false,
                };
                self.declare_implicit(
                    record,
                    special,
                    if is_deleted {
                        Body::Deleted
                    } else {
                        Body::Defaulted
                    },
                );
            }
        }
        Ok(())
    }

    fn declare_implicit(&mut self, record: RecordId, special: Special, body: Body) {
        let class = Type::from(Kind::Record(record));
        let parameters = match special {
            Special::DefaultConstructor | Special::Destructor => Vec::new(),
            _ if special.moves() => vec![self.unit.types.reference(class, ReferenceKind::Rvalue)],
            _ => vec![self.unit.types.reference(
                Type {
                    qualifiers: CONST,
                    ..class
                },
                ReferenceKind::Lvalue,
            )],
        };
        let result = match special.name() {
            "operator=" => self.unit.types.reference(class, ReferenceKind::Lvalue),
            _ => Basic::Void.into(),
        };
        self.add_made_up_method(
            record,
            special.name(),
            Signature::plain(result, parameters),
            body,
        );
    }

    /// Adds a public method that has no text.
    pub(in crate::sema) fn add_made_up_method(
        &mut self,
        record: RecordId,
        name: &str,
        signature: Signature,
        body: Body,
    ) -> CallableId {
        let pos = self.unit.types[record].pos;
        let written = Rc::new(ast::Function {
            path: Path::plain(name, pos),
            result: TypeExpr::new(ast::Base::Basic(Basic::Void), pos),
            parameters: Rc::default(),
            specifiers: ast::Specifiers::default(),
            templates: Vec::new(),
            body,
        });
        let scope = self[record].scope;
        let callable = self.new_callable(&written, scope, scope);
        self[callable].side = Side::Both;
        self[callable].set_signature(signature);
        self.add_overload(scope, written.path.name(), callable);
        callable
    }

    pub(in crate::sema) fn constructors(&mut self, record: RecordId) -> Fallible<Rc<[Overload]>> {
        self.complete(record)?;
        self.declare_implicit_members(record)?;
        Ok(self[self[record].scope].functions(CONSTRUCTOR))
    }

    /// Obeys `using Base::Base`.
    pub(in crate::sema) fn inherit_constructors(
        &mut self,
        path: &Path,
        home: ScopeId,
    ) -> Fallible<()> {
        let base = self
            .qualifying_scope(path)?
            .and_then(|scope| self[scope].class());
        let (Some(base), Some(record)) = (base, self[home].class()) else {
            return Err(self.error(msg!("cc.misplaced", name = "using")));
        };
        for overload in self.constructors(base)?.iter() {
            if self.special_kind(overload.callable)?.is_none() {
                let access = std::mem::replace(&mut self[home].access, overload.access);
                self.add_overload(home, &CONSTRUCTOR.into(), overload.callable);
                self[home].access = access;
            }
        }
        self[record].is_plain = false;
        Ok(())
    }

    /// Returns what is true of a member that is `= default` where it is declared, or implicit.
    pub(in crate::sema) fn defaulted(&mut self, id: CallableId) -> Fallible<Option<Rc<Defaulted>>> {
        if !matches!(self[id].written.body, Body::Defaulted) || self[id].defaulted.is_some() {
            return Ok(self[id].defaulted.clone());
        }
        let (Some(record), Some(special)) = (self[id].owner, self.special_kind(id)?) else {
            return Ok(None);
        };
        let scope = self[record].scope;
        let (outcome, effects) = self.at(self.pos, |this| {
            Ok(this.elsewhere(scope, |this| {
                this.with_effects(|this| this.attempt(|this| this.synthesize(id, special)))
            }))
        })?;
        let class = &self[record];
        let has_own_work = match special {
            Special::Destructor => {
                self[id].table_offset.is_some() || self[id].written.specifiers.is_virtual
            }
            Special::DefaultConstructor => {
                class.has_table()
                    || class
                        .members
                        .iter()
                        .any(|member| member.initializer.is_some())
            }
            _ => class.has_table(),
        };
        let is_trivial = !has_own_work && effects.callees.is_empty();
        // A union does not know which of its members to work on.
        let is_torn =
            self.unit.types[record].is_union && !effects.callees.is_empty() && !has_own_work;
        let defaulted = Rc::new(Defaulted {
            special,
            is_deleted: outcome?.is_none() || is_torn,
            is_trivial,
            effects,
        });
        self[id].defaulted = Some(defaulted.clone());
        Ok(Some(defaulted))
    }

    pub(in crate::sema) fn is_deleted(&mut self, id: CallableId) -> Fallible<bool> {
        Ok(matches!(self[id].written.body, Body::Deleted)
            || self.defaulted(id)?.is_some_and(|own| own.is_deleted))
    }

    pub(in crate::sema) fn is_trivial(&mut self, id: CallableId) -> Fallible<bool> {
        Ok(self.defaulted(id)?.is_some_and(|own| own.is_trivial))
    }

    pub(in crate::sema) fn destructor(&mut self, record: RecordId) -> Fallible<Overload> {
        self.complete(record)?;
        self.declare_implicit_members(record)?;
        self[self[record].scope]
            .functions(DESTRUCTOR)
            .first()
            .copied()
            .ok_or(Failed)
    }

    /// Returns the function that destroys an object or each element of it, unless there is nothing
    /// to do.
    pub(in crate::sema) fn destructor_of(&mut self, ty: Type) -> Fallible<Option<FunctionId>> {
        let Some(record) = self.unit.types.innermost(ty).record() else {
            return Ok(None);
        };
        self.complete(record)?;
        if self[record].is_plain {
            return Ok(None);
        }
        let destructor = self.destructor(record)?;
        let name = self.shown_name(destructor.callable);
        self.require_access(record, record, destructor.access, &name, None)?;
        if self.is_deleted(destructor.callable)? {
            return Err(self.error(msg!("cc.deleted", name)));
        }
        if self.is_trivial(destructor.callable)? {
            return Ok(None);
        }
        self.use_function(destructor.callable).map(Some)
    }
}
