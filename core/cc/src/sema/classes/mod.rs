//! Structs, classes and unions: declaring them, and completing them when they are needed.

mod copies;
mod hierarchy;
mod implicit;
mod layout;
mod members;
mod stages;
mod synthesis;
mod type_info;
mod virtuals;

pub use implicit::Special;
pub use layout::Layout;
pub use type_info::TypeInfos;

use super::Sema;
use super::expressions::Closure;
use super::functions::CallableId;
use super::names::{Entity, Overload, ScopeId, ScopeKind};
use super::templates::Outside;
use crate::ast::{self, Access, Path, RecordKey};
use crate::lexer::Name;
use crate::problems::{Failed, Fallible};
use crate::tree::GlobalId;
use crate::types::{Argument, BitField, Kind, Record, RecordId, TemplateId, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Declared,
    /// It has a definition or a template, which has not been needed yet.
    Pending,
    Defining,
    Complete,
    /// Its definition was wrong, and that has been said.
    Broken,
}

pub struct Class {
    /// The scope of its members.
    pub scope: ScopeId,
    pub state: State,
    pub written: Option<Rc<ast::Record>>,
    pub template: Option<TemplateId>,
    /// The arguments of the template or the partial specialisation that it was made from, and the
    /// index of the latter.
    pub bound: Option<(Rc<[Argument]>, Option<usize>)>,
    pub bases: Vec<Base>,
    /// Its virtual bases at any depth, in the order of their construction. Their offsets hold only
    /// in a whole object of this class.
    pub virtual_bases: Vec<Base>,
    /// The base whose table its own table begins with.
    pub primary: Option<Base>,
    /// Its own data members, in order.
    pub members: Vec<Rc<Member>>,
    /// The names of the classes and functions that are its friends.
    pub friends: Vec<Name>,
    /// The friends that it defines, which only the type of an argument leads to.
    pub hidden_friends: Vec<(Name, Overload)>,
    /// The definitions of its members that stand outside it, and have not been matched up yet.
    pub outside: Vec<Outside>,
    /// The virtual functions that it declares.
    pub virtuals: Vec<CallableId>,
    /// The function that each entry of its own table was made for.
    pub slots: Vec<CallableId>,
    /// Each table that an object points to, with the offset of that pointer.
    pub tables: Option<Rc<[(u32, GlobalId)]>>,
    /// If it has virtual bases, the stage of a whole object.
    pub stage: Option<GlobalId>,
    pub closure: Option<Rc<Closure>>,
    pub is_polymorphic: bool,
    pub is_final: bool,
    pub is_empty: bool,
    /// Whether it is as simple as a struct of C's, so that nothing about it needs to be looked up.
    pub is_plain: bool,
    pub has_implicit_members: bool,
    /// Whether its destructor is `noexcept(false)`, or takes that from the destructor of a part.
    pub has_throwing_destructor: bool,
    /// Its size without its virtual bases, and without the padding that a derived class may use.
    pub data_size: u32,
    /// Its alignment without its virtual bases.
    pub base_align: u32,
}

impl Class {
    pub fn has_virtual_bases(&self) -> bool {
        !self.virtual_bases.is_empty()
    }

    /// Whether its objects start with a pointer to a table.
    pub fn has_table(&self) -> bool {
        self.is_polymorphic || self.has_virtual_bases()
    }

    /// Whether its constructors may name this base.
    pub fn constructs(&self, base: RecordId) -> bool {
        let mut all = self.bases.iter().chain(&self.virtual_bases);
        all.any(|own| own.record == base)
    }

    /// Returns where a virtual base lies in a whole object. With none, that is the object's start.
    pub fn start_of(&self, virtual_base: Option<RecordId>) -> u32 {
        let mut all = self.virtual_bases.iter();
        all.find(|own| Some(own.record) == virtual_base)
            .map_or(0, |own| own.offset)
    }
}

#[derive(Clone, Copy)]
pub struct Base {
    pub record: RecordId,
    pub offset: u32,
    pub access: Access,
    pub is_virtual: bool,
    /// See [`ast::BaseClass::is_dependent`].
    pub is_dependent: bool,
}

/// A data member.
#[derive(Clone)]
pub struct Member {
    pub name: Name,
    pub owner: RecordId,
    pub ty: Type,
    /// The place of this among the owner's members, or of the anonymous one that holds it.
    pub index: usize,
    pub offset: u32,
    pub bits: Option<BitField>,
    pub is_mutable: bool,
    pub access: Access,
    pub initializer: Option<ast::Initializer>,
}

impl Sema<'_> {
    /// Makes a class whose members will see `parent`.
    pub(super) fn new_class(&mut self, name: &Name, parent: ScopeId) -> RecordId {
        let record = RecordId(self.classes.len() as u32);
        let scope = self.new_scope(parent);
        self[scope].kind = ScopeKind::Class(record);
        let prefix = self.class_prefix(name, parent);
        self.unit.types.records.push(Record {
            name: name.clone(),
            prefix,
            pos: self.pos,
            ..Record::default()
        });
        self.classes.push(Class {
            scope,
            state: State::Declared,
            written: None,
            template: None,
            bound: None,
            bases: Vec::new(),
            virtual_bases: Vec::new(),
            primary: None,
            members: Vec::new(),
            friends: Vec::new(),
            hidden_friends: Vec::new(),
            outside: Vec::new(),
            virtuals: Vec::new(),
            slots: Vec::new(),
            tables: None,
            stage: None,
            closure: None,
            is_polymorphic: false,
            is_final: false,
            is_empty: false,
            is_plain: false,
            has_implicit_members: false,
            has_throwing_destructor: false,
            data_size: 0,
            base_align: 1,
        });
        record
    }

    /// Resolves `struct name`. A name that is new is declared outside any class or prototype.
    pub(super) fn tagged_type(&mut self, name: &Name) -> Fallible<Type> {
        if let Some(ty) = self.find_tag(name) {
            return Ok(ty);
        }
        if let Some(Entity::Type(ty)) = self.find(name)?
            && (!self.is_c()
                || ty
                    .record()
                    .is_some_and(|record| self.unit.types[record].pos.in_library()))
        {
            return Ok(ty);
        }
        let is_local = self.body.function.is_some() && self[self.scope].class().is_none();
        let home = if is_local {
            self.scope
        } else {
            self.enclosing_namespace(self.scope)
        };
        Ok(self.declare_early(name, home))
    }

    /// Declares a class from inside another declaration, which must be able to see it.
    fn declare_early(&mut self, name: &Name, home: ScopeId) -> Type {
        let ty = Kind::Record(self.new_class(name, home)).into();
        self.bind_tag(home, name, ty);
        if let Some(entry) = self[home].names.get_mut(name) {
            entry.order = 0;
        }
        ty
    }

    pub(super) fn befriend_class(&mut self, path: &Path) -> Fallible<()> {
        let Some(record) = self[self.scope].class() else {
            return Err(self.error(msg!("cc.misplaced", name = "friend")));
        };
        let name = match self
            .attempt(|this| this.lookup_bare(path))?
            .map(|found| found.entity)
        {
            Some(Entity::Type(Type {
                kind: Kind::Record(friend),
                ..
            })) => self.unit.types[friend].name.clone(),
            _ => path.name().clone(),
        };
        self[record].friends.push(name);
        Ok(())
    }

    pub(super) fn declare_record(&mut self, written: &Rc<ast::Record>) -> Fallible<()> {
        if !written.templates.is_empty() {
            return self.declare_class_template(written);
        }
        let name = written.path.name();
        let home = match self.qualifying_scope(&written.path)? {
            Some(scope) => scope,
            None => self.home_of_tags(),
        };
        let record = match self[home].tags.get(name).copied() {
            Some(known) => known
                .record()
                .ok_or_else(|| self.error(msg!("cc.redefined", name = &**name)))?,
            None => {
                let record = self.new_class(name, home);
                self.bind_tag(home, name, Kind::Record(record).into());
                record
            }
        };
        self.give_definition(record, written, home)
    }

    pub(super) fn give_definition(
        &mut self,
        record: RecordId,
        written: &Rc<ast::Record>,
        home: ScopeId,
    ) -> Fallible<()> {
        if written.members.is_none() {
            return Ok(());
        }
        if self[record].written.is_some() {
            return Err(self.error(msg!("cc.redefined", name = &**written.path.name())));
        }
        let parent = if written.path.is_qualified() {
            self.reopen(home, self.order_now())
        } else if self.is_c() {
            // The tags and enumerators inside it belong to the scope around it.
            self.scope
        } else {
            self.snapshot(self.scope)
        };
        let scope = self[record].scope;
        self[scope].parent = Some(parent);
        self[record].written = Some(written.clone());
        self[record].state = State::Pending;
        self.unit.types[record].pos = self.pos;
        let can_wait =
            self.pos.in_library() || self[home].class().is_some() && self.is_in_instance(home);
        if can_wait {
            Ok(())
        } else {
            self.try_complete(record)
        }
    }

    /// Whether a scope is part of an instance of a class template.
    pub(super) fn is_in_instance(&self, scope: ScopeId) -> bool {
        let mut classes = self.outwards(scope).filter_map(|outer| self[outer].class());
        classes.any(|record| self[record].bound.is_some())
    }

    /// Gives an inner class of an instance the definition that stands outside the template, if any.
    fn find_outside_definition(&mut self, record: RecordId) {
        let scope = self[record].scope;
        let Some(outer) = self[scope].parent.and_then(|home| self[home].class()) else {
            return;
        };
        let name = self.unit.types[record].name.clone();
        for (declaration, parent) in self.outside_definitions(outer, &name) {
            if let ast::Decl::Record(written) = &*declaration {
                self[scope].parent = Some(parent);
                self[record].written = Some(written.clone());
                self[record].state = State::Pending;
                self.unit.types[record].pos = written.path.pos;
            }
        }
    }

    /// Completes a class if it has a definition by now.
    pub(super) fn try_complete(&mut self, record: RecordId) -> Fallible<()> {
        if self[record].state == State::Declared {
            self.find_outside_definition(record);
        }
        match self[record].state {
            State::Pending => {}
            State::Broken => return Err(Failed),
            _ => return Ok(()),
        }
        if self[record].written.is_none() {
            self.choose_definition(record)?;
        }
        let Some(written) = self[record].written.clone() else {
            return Ok(());
        };
        self[record].state = State::Defining;
        let scope = self[record].scope;
        self[scope].access = if written.key == RecordKey::Class {
            Access::Private
        } else {
            Access::Public
        };
        let outcome = self.at(written.path.pos, |this| {
            this.in_earnest(|this| {
                this.elsewhere(scope, |this| this.define_class(record, &written))
            })
        });
        self[record].state = if outcome.is_ok() {
            State::Complete
        } else {
            State::Broken
        };
        outcome
    }

    pub(super) fn complete(&mut self, record: RecordId) -> Fallible<()> {
        self.size_of(Kind::Record(record).into()).map(drop)
    }

    /// Makes a class ready for lookup. One that is being defined shows its members so far.
    pub(super) fn open_class(&mut self, record: RecordId) -> Fallible<()> {
        if self[record].state == State::Defining {
            return Ok(());
        }
        self.complete(record)
    }
}
