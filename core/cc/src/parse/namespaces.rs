//! Namespaces, and the three meanings of `using`.

use super::Parser;
use super::lookahead::Within;
use super::paths::Position;
use super::scopes::{Entry, Role, ScopeId};
use super::specifiers::Head;
use crate::ast::*;
use crate::lexer::Name;
use crate::problems::Fallible;

impl Parser<'_> {
    /// namespace: `inline`? `namespace` (name (`::` name)*)? `{` declaration* `}`
    /// | `namespace` name `=` path `;`
    pub(super) fn namespace(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        let is_inline = self.eat("inline");
        self.take();
        self.skip_attributes()?;
        let name = self.unless_at("{", Self::identifier)?.unwrap_or_default();
        if self.eat("=") {
            let path = self.path(Position::Type)?;
            let entry = Entry {
                members: self.members_of(&path),
                ..Entry::new(Role::Namespace)
            };
            self.declare(&name, entry);
            into.push(Decl::Using(name, path));
            return self.semicolon();
        }
        let outer = self.context.scope;
        self.context.scope = self.namespace_scope(&name, is_inline);
        let mut members = Vec::new();
        if self.at("::") {
            self.nested(|this| this.namespace(&mut members))?;
        } else {
            self.skip_attributes()?;
            self.expect("{")?;
            members = self.file();
            self.expect("}")?;
        }
        self.context.scope = outer;
        into.push(Decl::Namespace {
            name,
            is_inline,
            members,
        });
        Ok(())
    }

    fn namespace_scope(&mut self, name: &Name, is_inline: bool) -> ScopeId {
        let outer = self.context.scope;
        if let Some(scope) = self.scopes.own(outer, name).and_then(|known| known.members) {
            return scope;
        }
        let is_global = outer == self.root;
        let scope = self.scopes.open_namespace(outer);
        self.scopes[scope].is_std = is_global && &**name == "std";
        // What the program adds to one of the library's namespaces is kept apart from it.
        let around = if is_global { ScopeId::LIBRARY } else { outer };
        if let Some(twin) = self.find(Within::Scope(around), name, true)
            && twin.role == Role::Namespace
        {
            self.scopes[scope].merged.extend(twin.members);
        }
        if is_inline || name.is_empty() {
            self.scopes[outer].merged.push(scope);
        }
        let entry = Entry {
            members: Some(scope),
            ..Entry::new(Role::Namespace)
        };
        self.declare(name, entry);
        scope
    }

    /// using: `using` (`namespace` path | name `=` type | (`typename`? path `...`?),+) `;`
    pub(super) fn using(&mut self, head: Head, into: &mut Vec<Decl>) -> Fallible<()> {
        if self.eat("namespace") {
            let path = self.path(Position::Type)?;
            if let Some(namespace) = self.members_of(&path) {
                self.scopes[self.context.scope].distant.push(namespace);
            }
            into.push(Decl::UsingNamespace(path));
        } else if self.at_identifier() && matches!(self.symbol(1), "=" | "[" | "__attribute__") {
            let name = self.identifier()?;
            self.skip_attributes()?;
            self.expect("=")?;
            let mut defined = Head::default();
            let ty = self.aliased_type(&mut defined)?;
            into.append(&mut defined.hoisted);
            into.push(self.alias(name, ty, &head));
        } else {
            into.push(self.using_declarator()?);
            while self.eat(",") {
                into.push(self.using_declarator()?);
            }
        }
        self.semicolon()
    }

    /// Reads the type of an alias, which may define a struct.
    fn aliased_type(&mut self, head: &mut Head) -> Fallible<TypeExpr> {
        if self.at_any(&["struct", "class", "union", "enum"])
            && let Some(base) = self.specifiers(head)?
        {
            let naming = super::declarators::Naming::None;
            return Ok(self.declarator(base, naming, &mut head.specifiers)?.ty);
        }
        self.type_name()
    }

    fn using_declarator(&mut self) -> Fallible<Decl> {
        let mark = self.mentions.mark();
        let is_type = self.eat("typename");
        let path = self.path(Position::Type)?;
        let name = path.name().clone();
        if &*name == CONVERSION {
            self.conversion_type()?;
        }
        let found = self.find(self.owner_of(&path), &name, false);
        let repeats_class = path.qualifiers.last().is_some_and(|part| part.name == name)
            || found.is_some_and(|entry| entry.role == Role::OwnName);
        let is_constructor = self.context.class.is_some() && repeats_class && !is_type;
        if !is_constructor {
            let likeliest = if is_type { Role::Type } else { Role::Function };
            let entry = Entry {
                is_dependent: self.mentions.is_dependent_since(mark),
                ..found.unwrap_or(Entry::new(likeliest))
            };
            self.declare(&name, entry);
        }
        if self.eat("...") {
            return Ok(Decl::UsingEach(path, self.mentions.expand(mark)));
        }
        if is_constructor {
            return Ok(Decl::Using(CONSTRUCTOR.into(), path));
        }
        Ok(Decl::Using(name, path))
    }
}
