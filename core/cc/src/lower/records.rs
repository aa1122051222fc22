//! Structs, classes and unions: their members and their layout.

use super::Compiler;
use super::resolve::Lengths;
use super::scopes::{Entity, Field, ScopeId};
use super::templates::{Argument, Pattern};
use super::value::{Category, Value};
use crate::ast::{self, CONSTRUCTOR, DESTRUCTOR, Decl, Node};
use crate::lexer::Name;
use crate::problems::{Failed, Fallible, Pos};
use crate::types::{Kind, Length, RecordId, Type};
use lockstep_protocol::msg;
use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

#[derive(Default)]
pub struct Record {
    pub name: Name,
    pub pos: Pos,
    pub scope: ScopeId,
    pub union: bool,
    /// Its template, and the arguments.
    pub instance: Option<(usize, Rc<[Argument]>)>,
    /// It is only a pattern to deduce from.
    pub dependent: bool,
    pub members: Vec<Member>,
    /// Where each name is among the members.
    pub positions: BTreeMap<Name, usize>,
    pub state: State,
    pub size: u32,
    pub align: u32,
    pub traits: Traits,
}

#[derive(Default)]
pub enum State {
    #[default]
    Declared,
    /// Its members are read when something first needs them.
    Defined(Rc<ast::Record>),
    Completing,
    Complete,
    Wrong,
}

/// What cannot be done by leaving bytes alone, or by copying them.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub constructs: bool,
    pub copies: bool,
    pub destroys: bool,
}

#[derive(Clone)]
pub struct Member {
    pub name: Name,
    pub field: Field,
    pub initializer: Option<Node>,
}

impl Record {
    pub fn template(&self) -> Option<usize> {
        self.instance.as_ref().map(|(template, _)| *template)
    }
}

impl Index<RecordId> for Vec<Record> {
    type Output = Record;

    fn index(&self, id: RecordId) -> &Record {
        &self[id.0]
    }
}

impl IndexMut<RecordId> for Vec<Record> {
    fn index_mut(&mut self, id: RecordId) -> &mut Record {
        &mut self[id.0]
    }
}

impl Compiler<'_> {
    pub(super) fn new_record(&mut self, name: &Name, parent: ScopeId) -> RecordId {
        let scope = self.new_scope(parent);
        let record = RecordId(self.records.len());
        self.scopes[scope].record = Some(record);
        self.scopes[scope]
            .names
            .insert(name.clone(), Entity::Type(Kind::Record(record).into()));
        self.records.push(Record {
            name: name.clone(),
            pos: self.pos,
            scope,
            align: 1,
            ..Record::default()
        });
        record
    }

    pub(super) fn declare_tag(&mut self, name: &Name) -> Type {
        let ty = Kind::Record(self.new_record(name, self.scope)).into();
        let scope = &mut self.scopes[self.scope];
        scope.tags.insert(name.clone(), ty);
        scope.names.entry(name.clone()).or_insert(Entity::Type(ty));
        ty
    }

    pub(super) fn declare_record(&mut self, written: &Rc<ast::Record>) -> Fallible<()> {
        let name = written.path.name();
        let ty = match &written.template {
            Some(parameters) if !parameters.is_empty() => {
                return self.declare_template(
                    name,
                    parameters.clone(),
                    Pattern::Record(written.clone()),
                );
            }
            None if !written.path.is_qualified() => self.scopes[self.scope]
                .tags
                .get(name)
                .copied()
                .unwrap_or_else(|| self.declare_tag(name)),
            _ => self.resolve(&ast::TypeExpr::new(
                ast::Base::Named(Rc::new(written.path.clone())),
                self.pos,
            ))?,
        };
        if written.members.is_none() {
            return Ok(());
        }
        let open = |&record: &RecordId| matches!(self.records[record].state, State::Declared);
        let record = ty
            .record()
            .filter(open)
            .ok_or_else(|| self.error(msg!("cc.redefined", name = &**name)))?;
        self.records[record].state = State::Defined(written.clone());
        // C lets a struct that is defined inside another be used outside it.
        if self.scopes[self.scope].record.is_some() && self.records[record].instance.is_none() {
            let outer = self.enclosing_namespace(self.scope);
            self.scopes[outer].tags.entry(name.clone()).or_insert(ty);
        }
        if self.pos.in_library() {
            Ok(())
        } else {
            self.complete(record).map(drop)
        }
    }

    /// The scope that holds its members. Inside the record itself, those that have been read so far.
    pub(super) fn members(&mut self, record: RecordId) -> Fallible<ScopeId> {
        if !matches!(self.records[record].state, State::Completing) {
            self.complete(record)?;
        }
        Ok(self.records[record].scope)
    }

    /// Size and alignment.
    pub(super) fn complete(&mut self, record: RecordId) -> Fallible<(u32, u32)> {
        let entry = &self.records[record];
        let written = match (
            &entry.state,
            entry
                .template()
                .map(|template| &self.templates[template].pattern),
        ) {
            (State::Complete, _) => return Ok((entry.size, entry.align)),
            (State::Wrong, _) => return Err(Failed),
            (State::Defined(written), _) => written.clone(),
            (State::Declared, Some(Pattern::Record(written))) if written.members.is_some() => {
                written.clone()
            }
            _ => {
                return Err(self.error(msg!(
                    "cc.incomplete",
                    name = self.spell(Kind::Record(record).into())
                )));
            }
        };
        let entry = &mut self.records[record];
        (entry.state, entry.union, entry.pos) =
            (State::Completing, written.union, written.path.pos);
        let scope = entry.scope;
        let read = self.at(written.path.pos, |this| {
            this.within(scope, |this| this.read_members(record, &written))
        });
        self.records[record].state = State::Wrong;
        read?;
        self.seal(record);
        let statics = self.records[record]
            .template()
            .map(|template| self.templates[template].statics.clone());
        statics
            .iter()
            .flatten()
            .try_for_each(|written| self.define_static_member(record, written))?;
        self.complete(record)
    }

    fn read_members(&mut self, record: RecordId, written: &ast::Record) -> Fallible<()> {
        let mut result = Ok(());
        if let Some(align) = &written.align {
            self.records[record].align = self.alignment(align)?;
        }
        for member in written.members.iter().flatten() {
            let declared = match member {
                Decl::Variable(variable) if !variable.specifiers.is_static => self
                    .at(variable.path.pos, |this| {
                        this.declare_field(record, variable)
                    }),
                _ => self.declare(member),
            };
            result = result.and(declared);
        }
        result
    }

    pub(super) fn alignment(&mut self, written: &ast::Expr) -> Fallible<u32> {
        let align = u32::try_from(self.constant(written)?)
            .ok()
            .filter(|align| align.is_power_of_two() && *align <= 4096);
        align.ok_or_else(|| self.error(msg!("cc.bad-alignment")))
    }

    fn declare_field(&mut self, record: RecordId, variable: &ast::Variable) -> Fallible<()> {
        let mut ty = self.resolve_with(&variable.ty, Lengths::MustBeConstant)?;
        if let Some((element, Length::Unknown)) = self.types.element(ty) {
            ty = self.types.array(element, Length::Known(0));
        }
        let align = variable
            .specifiers
            .align
            .as_ref()
            .map_or(Ok(1), |align| self.alignment(align))?;
        let name = variable.path.name();
        let field = self.add_member(record, name, ty, align, variable.specifiers.mutable)?;
        if let Some(member) = self.records[record].members.last_mut() {
            member.initializer = variable.initializer.clone();
        }
        let Some(anonymous) = ty.record().filter(|_| name.is_empty()) else {
            return self.introduce(name, Entity::Field(field));
        };
        for (name, entity) in self.scopes[self.records[anonymous].scope].names.clone() {
            if let Entity::Field(inner) = entity {
                self.introduce(
                    &name,
                    Entity::Field(Field {
                        record,
                        offset: field.offset + inner.offset,
                        ..inner
                    }),
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn add_member(
        &mut self,
        record: RecordId,
        name: &Name,
        ty: Type,
        align: u32,
        mutable: bool,
    ) -> Fallible<Field> {
        let (size, natural) = self.layout(ty)?;
        let (align, entry) = (align.max(natural), &self.records[record]);
        let offset = if entry.union {
            0
        } else {
            entry.size.next_multiple_of(align)
        };
        let end = self.checked_size(u64::from(offset) + u64::from(size))?;
        let (field, entry) = (
            Field {
                record,
                ty,
                offset,
                mutable,
            },
            &mut self.records[record],
        );
        (entry.size, entry.align) = (entry.size.max(end), entry.align.max(align));
        entry
            .positions
            .entry(name.clone())
            .or_insert(entry.members.len());
        entry.members.push(Member {
            name: name.clone(),
            field,
            initializer: None,
        });
        Ok(field)
    }

    /// Called once all the members are known.
    pub(super) fn seal(&mut self, record: RecordId) {
        let mut traits = Traits {
            constructs: !self.methods(record, CONSTRUCTOR).is_empty(),
            copies: self.copies_itself(record, CONSTRUCTOR)
                || self.copies_itself(record, "operator="),
            destroys: !self.methods(record, DESTRUCTOR).is_empty(),
        };
        for member in &self.records[record].members {
            let own = self.traits(member.field.ty);
            traits.constructs |= own.constructs || member.initializer.is_some();
            traits.copies |= own.copies;
            traits.destroys |= own.destroys;
        }
        let entry = &mut self.records[record];
        (entry.state, entry.traits) = (State::Complete, traits);
        entry.size = entry.size.max(1).next_multiple_of(entry.align);
    }

    /// The type must be complete.
    pub(super) fn traits(&self, ty: Type) -> Traits {
        self.types
            .innermost(ty)
            .record()
            .map(|record| self.records[record].traits)
            .unwrap_or_default()
    }

    pub(super) fn methods(&self, record: RecordId, name: &str) -> Vec<usize> {
        match self.scopes[self.records[record].scope].names.get(name) {
            Some(Entity::Functions(callables)) => callables.clone(),
            _ => Vec::new(),
        }
    }

    /// It has a method of this name that takes just another of its kind.
    pub(super) fn copies_itself(&mut self, record: RecordId, name: &str) -> bool {
        self.methods(record, name).into_iter().any(|callable| {
            let single = self.callables[callable].written.parameters.list.len() == 1;
            let signature = (single && !self.callables[callable].is_template())
                .then(|| self.signature(callable));
            signature.is_some_and(|signature| {
                signature.is_ok_and(|signature| {
                    self.types.referent(signature.parameters[0]).record() == Some(record)
                })
            })
        })
    }

    pub(super) fn field_of(&mut self, object: &Value, field: Field) -> Fallible<Value> {
        let mut inherited = object.ty.qualifiers;
        inherited.constant &= !field.mutable;
        let (ty, address) = (
            self.types.qualified(field.ty, inherited),
            self.address(object)?.plus(field.offset),
        );
        let category = if object.category() == Category::Lvalue {
            Category::Lvalue
        } else {
            Category::Expiring
        };
        Ok(self.stored(ty, address, category))
    }

    /// The `*this` that a member of `record` belongs to. In a lambda, that is the one it captured.
    pub(super) fn own_object(&mut self, record: Option<RecordId>) -> Fallible<Option<Value>> {
        let Some(object) = self.body.object.clone() else {
            return Ok(None);
        };
        let captured = object
            .ty
            .record()
            .and_then(|own| self.scopes[self.records[own].scope].names.get("this"));
        let object = match captured {
            Some(Entity::Field(field)) if record != object.ty.record() => {
                self.field_of(&object, *field)?
            }
            _ => object,
        };
        Ok(Some(object).filter(|object| record.is_none() || object.ty.record() == record))
    }
}
