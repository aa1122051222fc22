//! Declarations at any level. Variables, functions, classes and templates have modules of their own.

use super::Sema;
use super::names::{Entity, Entry, GLOBAL, LIBRARY, Overload, Scope, ScopeId};
use super::resolve::Lengths;
use super::templates::Pattern;
use crate::ast::{Access, Alias, CONSTRUCTOR, Decl, Enum, Path};
use crate::lexer::Name;
use crate::problems::Fallible;
use crate::types::{self, Basic, EnumId, Kind, Type};
use lockstep_protocol::msg;
use std::rc::Rc;

pub struct EnumScope {
    /// The scope of the enumerators.
    pub scope: ScopeId,
    /// What `std::underlying_type` gives. Arithmetic may use a signed type all the same.
    pub underlying: Basic,
    /// Whether the underlying type was written.
    pub is_fixed: bool,
}

impl Sema<'_> {
    pub(super) fn declare_all(&mut self, declarations: &[Decl]) {
        for declaration in declarations {
            if self.declare(declaration).is_err() {
                self.poison(declaration);
            }
        }
    }

    /// Keeps the uses of a name whose declaration was wrong from being reported too.
    fn poison(&mut self, declaration: &Decl) {
        let names = match declaration {
            Decl::Variable(variable) => vec![variable.path.name()],
            Decl::Binding(binding) => binding.names.iter().map(Path::name).collect(),
            Decl::Function(function) => vec![function.path.name()],
            Decl::Alias(alias) => vec![&alias.name],
            Decl::Using(name, _) => vec![name],
            _ => Vec::new(),
        };
        for name in names {
            if !self[self.scope].names.contains_key(name) {
                self.bind(name, Entity::Poisoned);
            }
        }
    }

    pub(super) fn declare(&mut self, declaration: &Decl) -> Fallible<()> {
        match declaration {
            Decl::Variable(variable) => {
                self.at(variable.path.pos, |this| this.declare_variable(variable))
            }
            Decl::Binding(binding) => self.at(binding.whole.path.pos, |this| {
                this.declare_binding(binding, None)
            }),
            Decl::Function(function) => {
                self.at(function.path.pos, |this| this.declare_function(function))
            }
            Decl::Record(record) => self.at(record.path.pos, |this| this.declare_record(record)),
            Decl::Alias(alias) => self.at(alias.ty.pos, |this| this.declare_alias(alias)),
            Decl::Enum(enumeration) => {
                self.at(enumeration.pos, |this| this.declare_enum(enumeration))
            }
            Decl::Namespace {
                name,
                is_inline,
                members,
            } => {
                let scope = self.namespace(name, *is_inline);
                self.within(scope, |this| this.declare_all(members));
                Ok(())
            }
            Decl::Using(name, path) => {
                self.at(path.pos, |this| this.use_name(name, path, this.scope))
            }
            Decl::UsingEach(path, packs) => {
                let home = self.scope;
                for item in self.expansion_of(Some(packs))? {
                    self.within(item.scope, |this| this.use_name(path.name(), path, home))?;
                }
                Ok(())
            }
            Decl::UsingNamespace(path) => self.at(path.pos, |this| this.use_namespace(path)),
            Decl::Assertion(test, text) => self.at(test.pos, |this| {
                if this.constant_truth(test)? {
                    return Ok(());
                }
                Err(this.error(msg!("cc.static-assert", text = text.as_str())))
            }),
            Decl::Access(access) => {
                let scope = self.scope;
                self[scope].access = *access;
                Ok(())
            }
            Decl::FriendClass(path) => self.at(path.pos, |this| this.befriend_class(path)),
            Decl::Guide(guide) => self.at(guide.path.pos, |this| this.declare_guide(guide)),
            Decl::Instantiation(inner) => self.instantiate_explicitly(inner),
            Decl::Directive(directive) => self.declarative_directive(directive),
        }
    }

    fn declare_alias(&mut self, alias: &Rc<Alias>) -> Fallible<()> {
        if let Some(parameters) = &alias.template {
            return self.declare_template(&alias.name, parameters, Pattern::Alias(alias.clone()));
        }
        let in_function = self.body.function.is_some() && self[self.scope].class().is_none();
        let ty = self.resolve_with(
            &alias.ty,
            if in_function {
                Lengths::Computed
            } else {
                Lengths::MustBeConstant
            },
        )?;
        // A struct with no name goes by its typedef, in messages and for the linker.
        let own_name = match ty.kind {
            Kind::Record(record) if self[record].closure.is_none() => {
                Some(&mut self.unit.types[record].name)
            }
            Kind::Enum { id, .. } => Some(&mut self.unit.types.enums[id.0 as usize].name),
            _ => None,
        };
        if let Some(name) = own_name.filter(|name| name.starts_with('(')) {
            *name = alias.name.clone();
        }
        self.introduce(&alias.name, Entity::Type(ty))
    }

    /// Returns the scope that a struct or an enum which is declared here belongs to. C has no
    /// scopes inside structs.
    pub(super) fn home_of_tags(&self) -> ScopeId {
        let mut around = self.outwards(self.scope);
        around
            .find(|&scope| !self.is_c() || self[scope].class().is_none())
            .unwrap_or(GLOBAL)
    }

    pub(super) fn bind_tag(&mut self, home: ScopeId, name: &Name, ty: Type) {
        self[home].tags.insert(name.clone(), ty);
        if !self.is_c() && !self[home].names.contains_key(name) {
            self.bind_in(home, name, Entity::Type(ty));
        }
    }

    fn declare_enum(&mut self, written: &Enum) -> Fallible<()> {
        let home = self.home_of_tags();
        let fixed = match &written.underlying {
            Some(ty) => self.resolve(ty)?.number(),
            None => written.scoped.then_some(Basic::Int),
        };
        self.refuse_wide_integer(fixed.unwrap_or(Basic::Int).into())?;
        let scope = self.new_scope(self.scope);
        let enumerators = self.within(scope, |this| this.enumerators(written, fixed))?;
        let is_negative = enumerators.iter().any(|(_, value)| *value < 0);
        let all_fit = |least: i64, most: i64| {
            enumerators
                .iter()
                .all(|(_, value)| (least..=most).contains(value))
        };
        let fits_int = all_fit(i32::MIN.into(), i32::MAX.into());
        let underlying = fixed.unwrap_or(match is_negative {
            true if fits_int => Basic::Int,
            true => Basic::Long,
            false if all_fit(0, u32::MAX.into()) => Basic::UInt,
            false => Basic::ULong,
        });
        let in_arithmetic = if fixed.is_none() && fits_int && !self.is_c() {
            Basic::Int
        } else {
            underlying
        };

        let entry = types::Enum {
            name: written.name.clone(),
            prefix: self.prefix_of(home),
            enumerators: enumerators.clone(),
        };
        let members = EnumScope {
            scope,
            underlying,
            is_fixed: fixed.is_some(),
        };
        let id = match self[home].tags.get(&written.name).map(|ty| ty.kind) {
            Some(Kind::Enum { id, .. }) if self.unit.types[id].enumerators.is_empty() => {
                self.unit.types.enums[id.0 as usize] = entry;
                self.enum_scopes[id.0 as usize] = members;
                id
            }
            Some(_) => return Err(self.error(msg!("cc.redefined", name = &*written.name))),
            None => {
                self.unit.types.enums.push(entry);
                self.enum_scopes.push(members);
                EnumId(self.enum_scopes.len() as u32 - 1)
            }
        };
        let ty = Type::from(Kind::Enum {
            id,
            underlying: in_arithmetic,
            scoped: written.scoped,
        });
        self.bind_tag(home, &written.name, ty);

        for (enumerator, (name, value)) in written.enumerators.iter().zip(enumerators) {
            let is_int = self.is_c() && i32::try_from(value).is_ok();
            let constant = Entity::Constant(if is_int { Basic::Int.into() } else { ty }, value);
            self.bind_in(scope, &name, constant.clone());
            if !written.scoped {
                self.within(home, |this| {
                    this.at(enumerator.pos, |this| this.introduce(&name, constant))
                })?;
            }
        }
        Ok(())
    }

    /// Until the closing brace, each enumerator is a plain integer.
    fn enumerators(&mut self, written: &Enum, fixed: Option<Basic>) -> Fallible<Vec<(Name, i64)>> {
        let mut all = Vec::new();
        let mut next = 0;
        for enumerator in &written.enumerators {
            let value = match &enumerator.value {
                Some(value) => self.constant(value)?,
                None => next,
            };
            let least = if i32::try_from(value).is_ok() {
                Basic::Int
            } else {
                Basic::Long
            };
            self.bind(
                &enumerator.name,
                Entity::Constant(fixed.unwrap_or(least).into(), value),
            );
            all.push((enumerator.name.clone(), value));
            next = value.wrapping_add(1);
        }
        Ok(all)
    }

    /// Finds or makes a namespace in the present one.
    fn namespace(&mut self, name: &Name, is_inline: bool) -> ScopeId {
        let outer = self.scope;
        let mut known = self[outer].entity(name);
        if outer == GLOBAL && !name.is_empty() {
            known = known.or(self[LIBRARY].entity(name));
        }
        if let Some(Entity::Namespace(scope)) = known {
            return *scope;
        }
        let scope = self.add_scope(Scope::namespace(Some(outer), Some(name.clone())));
        self.bind(name, Entity::Namespace(scope));
        if is_inline || name.is_empty() {
            self[outer].usings.push((scope, 0));
        }
        scope
    }

    fn use_name(&mut self, name: &Name, path: &Path, home: ScopeId) -> Fallible<()> {
        if &**name == CONSTRUCTOR {
            return self.inherit_constructors(path, home);
        }
        let entity = self.lookup(path)?.entity;
        let Entity::Functions(more) = entity else {
            self.bind_in(home, name, entity);
            return Ok(());
        };
        self.declared += 1;
        let mut all = self[home].functions(name).to_vec();
        for overload in more.iter() {
            if all.iter().all(|known| known.callable != overload.callable) {
                all.push(Overload {
                    order: self.declared,
                    class: self[home].class(),
                    access: self[home].access,
                    ..*overload
                });
            }
        }
        let entry = Entry {
            entity: Entity::Functions(all.into()),
            order: 0,
            access: Access::Public,
        };
        self[home].names.insert(name.clone(), entry);
        Ok(())
    }

    fn use_namespace(&mut self, path: &Path) -> Fallible<()> {
        let Entity::Namespace(used) = self.lookup(path)?.entity else {
            return Err(self.error(msg!("cc.not-scope", name = &**path.name())));
        };
        self.declared += 1;
        let using = (used, self.declared);
        let scope = self.scope;
        if self[scope].usings.iter().all(|(known, _)| *known != used) {
            self[scope].usings.push(using);
        }
        Ok(())
    }
}
