//! Functions, function templates and their instances.

mod bodies;
mod declare;
mod implicit;
mod outside;
mod signatures;

pub use implicit::by_name;

use super::Sema;
use super::body::Effects;
use super::classes::Special;
use super::names::{Entity, GLOBAL, LIBRARY, ScopeId};
use crate::Language;
use crate::ast::{self, Body, CONSTRUCTOR, CONVERSION, DESTRUCTOR};
use crate::ir::Side;
use crate::problems::{Fallible, Pos};
use crate::tree::FunctionId;
use crate::types::{Argument, RecordId, Signature, TemplateId};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CallableId(pub u32);

/// Something that overload resolution may choose.
pub struct Callable {
    /// Its first declaration.
    pub written: Rc<ast::Function>,
    /// The scope in which that is read. That of an instance binds the template's parameters.
    pub scope: ScopeId,
    /// The namespace or the class that it belongs to.
    pub home: ScopeId,
    pub owner: Option<RecordId>,
    /// Whether it has a `this`.
    pub is_method: bool,
    pub is_inline: bool,
    pub is_main: bool,
    /// Whether it is an instance that does not take its body from its template.
    pub is_specialized: bool,
    pub side: Side,
    pub role: Role,
    /// Its parameters, if it is a template.
    pub template: Option<ast::Template>,
    pub origin: Option<Origin>,
    pub instances: FxHashMap<Rc<[Argument]>, CallableId>,
    /// That of a template is a pattern.
    pub prototype: Option<Prototype>,
    /// The later declarations that add default arguments.
    pub redeclarations: Vec<Source>,
    pub definition: Option<Source>,
    pub defaulted: Option<Rc<Defaulted>>,
    /// Where a virtual function's entry is in the table of its class.
    pub table_offset: Option<u32>,
    /// The functions that the compiler has made around this one.
    pub wrappers: Vec<CallableId>,
    pub function: Option<FunctionId>,
    pub progress: Progress,
    pub first_use: Pos,
}

#[derive(Clone)]
pub enum Role {
    Written,
    /// A constructor that passes its arguments on to this one of a base.
    Inherits(CallableId),
    /// A lambda's conversion to a pointer. This is its `operator()`.
    ClosurePointer(CallableId),
    /// A plain function that calls this method: a lambda's on no object, or a virtual one on its
    /// first argument.
    Forwards(CallableId),
    /// A constructor of a class template, as a guide to deducing the class's arguments.
    Guide(TemplateId),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Unused,
    Wanted,
    Defining,
    Defined,
}

#[derive(Clone)]
pub struct Origin {
    pub template: CallableId,
    pub arguments: Rc<[Argument]>,
}

#[derive(Clone)]
pub struct Prototype {
    pub signature: Rc<Signature>,
    /// See [`super::resolve::ParameterList::sources`].
    pub sources: Rc<[usize]>,
}

/// A declaration, and the scope in which it is read.
#[derive(Clone)]
pub struct Source {
    pub written: Rc<ast::Function>,
    pub scope: ScopeId,
}

pub struct Defaulted {
    pub special: Special,
    pub is_deleted: bool,
    pub is_trivial: bool,
    pub effects: Effects,
}

impl Callable {
    pub fn name(&self) -> &str {
        self.written.path.name()
    }

    pub fn in_library(&self) -> bool {
        self.written.path.pos.in_library()
    }

    pub fn set_signature(&mut self, signature: Signature) {
        self.prototype = Some(Prototype {
            signature: Rc::new(signature),
            sources: Rc::new([]),
        });
    }
}

fn side_of(written: &ast::Function) -> Side {
    let specifiers = &written.specifiers;
    match (specifiers.host, specifiers.device) {
        _ if specifiers.global => Side::Kernel,
        (true, true) => Side::Both,
        (false, true) => Side::Device,
        _ if specifiers.constexpr || matches!(written.body, Body::Defaulted) => Side::Both,
        _ => Side::Host,
    }
}

impl Sema<'_> {
    pub(super) fn new_callable(
        &mut self,
        written: &Rc<ast::Function>,
        scope: ScopeId,
        home: ScopeId,
    ) -> CallableId {
        let specifiers = &written.specifiers;
        let owner = self[home].class();
        let name = &**written.path.name();
        let allocates = name.starts_with("operator new") || name.starts_with("operator delete");
        let is_in_class = owner.is_some() || specifiers.friend;
        self.callables.push(Callable {
            written: written.clone(),
            scope,
            home,
            owner,
            is_method: owner.is_some() && !specifiers.is_static && !allocates,
            is_inline: specifiers.inline
                || specifiers.constexpr
                || is_in_class && !matches!(written.body, Body::Declared | Body::Pure),
            is_main: name == "main" && home == GLOBAL,
            is_specialized: false,
            side: side_of(written),
            role: Role::Written,
            template: written
                .templates
                .last()
                .filter(|own| !own.is_empty())
                .cloned(),
            origin: None,
            instances: FxHashMap::default(),
            prototype: None,
            redeclarations: Vec::new(),
            definition: written.is_defined().then(|| Source {
                written: written.clone(),
                scope,
            }),
            defaulted: None,
            table_offset: None,
            wrappers: Vec::new(),
            function: None,
            progress: Progress::Unused,
            first_use: self.blame,
        });
        CallableId(self.callables.len() as u32 - 1)
    }

    /// Finds or makes a function around `inner` that belongs to `home`.
    pub(super) fn wrapper(
        &mut self,
        inner: CallableId,
        home: ScopeId,
        role: Role,
        signature: Signature,
    ) -> CallableId {
        if let Some(&known) = self[inner]
            .wrappers
            .iter()
            .find(|&&own| self[own].home == home)
        {
            return known;
        }
        let wrapper = self.new_callable(&self[inner].written.clone(), home, home);
        let side = self[inner].side;
        let origin = self[inner].origin.clone();
        let entry = &mut self[wrapper];
        entry.role = role;
        entry.side = side;
        entry.is_inline = true;
        entry.template = None;
        entry.definition = None;
        entry.origin = origin;
        entry.set_signature(signature);
        self[inner].wrappers.push(wrapper);
        wrapper
    }

    /// Returns the name that messages and the debugger use.
    pub(super) fn shown_name(&self, id: CallableId) -> String {
        let callable = &self[id];
        let class = callable
            .owner
            .map_or("", |record| &self.unit.types[record].name);
        match (callable.name(), &callable.origin, &callable.prototype) {
            (CONSTRUCTOR, ..) => class.to_owned(),
            (DESTRUCTOR, ..) => ["~", class].concat(),
            (CONVERSION, _, Some(own)) => format!("operator {}", self.spell(own.signature.result)),
            (name, Some(origin), _) if !callable.in_library() => [
                name,
                &self.unit.types.spell_arguments(&origin.arguments, false),
            ]
            .concat(),
            (name, ..) => name.to_owned(),
        }
    }

    /// Returns its place in the typed tree, without asking for its body.
    pub(super) fn function_for(&mut self, id: CallableId) -> Fallible<FunctionId> {
        if let Some(function) = self[id].function {
            return Ok(function);
        }
        let signature = self.signature(id)?;
        let written = self[id].written.clone();
        let function = self.new_function(self.shown_name(id).into(), self[id].side, Some(id));
        self[id].function = Some(function);
        let mut parameters = Vec::from_iter(self.this_type(id));
        if self.takes_stage(id) {
            parameters.push(self.void_pointer());
        }
        parameters.extend(&signature.parameters);
        let mut namespaces = Vec::new();
        if self[id].side == Side::Kernel {
            namespaces.extend(
                self.outwards(self[id].home)
                    .filter_map(|scope| self[scope].name.clone())
                    .filter(|name| !name.is_empty()),
            );
            namespaces.reverse();
        }
        let linkage = self.at(written.path.pos, |this| {
            Ok(this.function_linkage(id, &signature))
        })?;
        let is_closure = self[id]
            .owner
            .is_some_and(|record| self[record].closure.is_some());
        let is_made_up =
            !matches!(self[id].role, Role::Written) || matches!(written.body, Body::Defaulted);
        let fallback = self.library_namesake(id)?;

        let entry = &mut self.unit.functions[function.0];
        entry.pos = written.path.pos;
        entry.namespaces = namespaces;
        entry.linkage = linkage;
        entry.result = signature.result;
        entry.parameters = parameters;
        entry.variadic = signature.variadic;
        entry.is_constexpr = written.specifiers.constexpr || is_closure || is_made_up;

        entry.intrinsic = written.specifiers.intrinsic.clone();
        entry.fallback = fallback;
        Ok(function)
    }

    /// A program may write out the prototype of a library function for itself.
    fn library_namesake(&mut self, id: CallableId) -> Fallible<Option<FunctionId>> {
        if self[id].home != GLOBAL || self[id].definition.is_some() {
            return Ok(None);
        }
        let is_c = self.options.language == Language::C;
        for overload in self[LIBRARY].functions(self[id].name()).iter() {
            if self[overload.callable].template.is_none()
                && (is_c || self.has_same_parameters(id, overload.callable)?)
            {
                return self.require_function(overload.callable).map(Some);
            }
        }
        Ok(None)
    }

    /// Returns its place in the typed tree, and sees to it that it gets its body.
    pub(super) fn require_function(&mut self, id: CallableId) -> Fallible<FunctionId> {
        let function = self.function_for(id)?;
        if self[id].progress == Progress::Unused {
            self[id].progress = Progress::Wanted;
            self[id].first_use = self.user_pos();
            self.unit.functions[function.0].first_use = self.user_pos();
            self.wanted.push(id);
        }
        Ok(function)
    }

    /// Notes that the present code calls a function.
    pub(super) fn use_function(&mut self, id: CallableId) -> Fallible<FunctionId> {
        let function = self.mention_function(id)?;
        self.body.effects.callees.push(function);
        Ok(function)
    }

    /// A function that is only named in `sizeof` or its like needs no body.
    pub(super) fn mention_function(&mut self, id: CallableId) -> Fallible<FunctionId> {
        if self.body.is_unevaluated {
            self.function_for(id)
        } else {
            self.require_function(id)
        }
    }

    pub(super) fn library_function(&mut self, name: &str) -> Fallible<FunctionId> {
        match self.library_entity(name)? {
            Entity::Functions(all) => self.require_function(all[0].callable),
            _ => Err(self.undeclared(name, None)),
        }
    }
}
