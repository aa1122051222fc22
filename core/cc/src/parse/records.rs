//! Structs, classes and unions.

use super::Parser;
use super::attributes::Attributes;
use super::paths::{Position, named};
use super::scopes::{Entry, Role, ScopeId, ScopeKind};
use super::specifiers::Head;
use crate::ast::*;
use crate::lexer::Name;
use crate::problems::Fallible;
use std::rc::Rc;

/// Names a class or an enum that is written with its keyword.
pub fn elaborated(path: Path) -> Base {
    if path.is_qualified() || path.last.arguments.is_some() {
        Base::Named(Rc::new(path))
    } else {
        Base::Tag(path.last.name)
    }
}

impl Parser<'_> {
    /// Reads the name of a class or an enum, or makes one up. Messages call such a type by its
    /// typedef instead.
    pub(super) fn tag(&mut self) -> Fallible<Path> {
        if self.at_identifier() || self.at("::") {
            return self.path(Position::Declarator);
        }
        let name = format!("(unnamed {}.{})", u8::from(!self.in_library()), self.next);
        Ok(Path::plain(&name, self.pos()))
    }

    pub(super) fn scope_outside_classes(&self) -> ScopeId {
        let inner = [ScopeKind::Class, ScopeKind::Template];
        self.scopes.outside(self.context.scope, &inner)
    }

    /// record: (`struct` | `class` | `union`) path? (`final`? bases? `{` member* `}`)?
    pub(super) fn record(&mut self, head: &mut Head) -> Fallible<Base> {
        let keyword = self.take();
        let key = match &*keyword.text {
            "struct" => RecordKey::Struct,
            "class" => RecordKey::Class,
            _ => RecordKey::Union,
        };
        let mut attributes = Attributes::default();
        self.class_attributes(&mut attributes)?;
        let path = self.tag()?;
        let is_final = matches!(self.symbol(1), "{" | ":") && self.eat_word("final");
        let is_defined = self.at("{") || self.is_cpp() && self.at(":");
        let is_unnamed = path.name().starts_with('(');
        if is_unnamed && !is_defined {
            self.identifier()?;
        }
        if !is_defined && (!self.at(";") || head.specifiers.friend || !head.may_lack_type) {
            self.mention_class(&path, !head.templates.is_empty() && self.at(";"));
            return Ok(elaborated(path));
        }

        let mut record = Record {
            path: path.clone(),
            key,
            is_final,
            align: None,
            packing: keyword.packing.map(|packing| packing.get().into()),
            templates: std::mem::take(&mut head.templates),
            bases: Vec::new(),
            members: None,
        };
        let all_members = self.declare_class(&path, !record.templates.is_empty());
        if is_defined {
            self.nested(|this| this.class_body(&mut record, all_members))?;
            if self.at("__attribute__") {
                self.class_attributes(&mut attributes)?;
            }
        }
        record.align = attributes.align;
        if attributes.packed.is_some() {
            record.packing = Some(1);
        }
        head.hoisted.push(Decl::Record(Rc::new(record)));
        let may_be_anonymous = self.context.class.is_some() || key == RecordKey::Union;
        if is_unnamed && may_be_anonymous && self.at(";") && !head.specifiers.typedef {
            let member = self.anonymous_member(&path, all_members, &head.specifiers);
            head.hoisted.push(member);
        }
        Ok(elaborated(path))
    }

    /// The members of an anonymous struct are reached as if they were those of the outer scope.
    fn anonymous_member(
        &mut self,
        class: &Path,
        members: ScopeId,
        specifiers: &Specifiers,
    ) -> Decl {
        self.scopes[self.context.scope].merged.push(members);
        Decl::Variable(Rc::new(Variable {
            path: named(Name::default(), class.pos),
            ty: TypeExpr::new(Base::Tag(class.name().clone()), class.pos),
            specifiers: specifiers.clone(),
            initializer: None,
            width: None,
            templates: Vec::new(),
        }))
    }

    /// Notes `struct name`, which declares the name if it is new.
    fn mention_class(&mut self, path: &Path, is_template: bool) {
        if !self.is_cpp() || path.is_qualified() {
            return;
        }
        let scope = self.context.scope;
        let query = super::scopes::Query {
            name: path.name(),
            is_qualifier: true,
        };
        if let Some(entry) = self.scopes.unqualified(scope, query) {
            return self.mention(path.name(), entry);
        }
        let inner = [ScopeKind::Class, ScopeKind::Template, ScopeKind::Block];
        let namespace = self.scopes.outside(scope, &inner);
        self.declare_class_in(namespace, path.name(), is_template);
    }

    /// Returns the scope that merges all the definitions of the class: see [`Entry::members`].
    pub(super) fn declare_class(&mut self, path: &Path, is_template: bool) -> ScopeId {
        let scope = self.declaring_scope();
        let is_specialization = path.last.arguments.is_some();
        if self.is_cpp() && !path.is_qualified() && !is_specialization {
            return self.declare_class_in(scope, path.name(), is_template);
        }
        // C's tags are not among its other names, and never come before `::`.
        let known = self.members_of(path).filter(|_| self.is_cpp());
        known.unwrap_or_else(|| self.scopes.open(scope, ScopeKind::Class))
    }

    fn declare_class_in(&mut self, scope: ScopeId, name: &Name, is_template: bool) -> ScopeId {
        let known = self.scopes.own(scope, name);
        if let Some(members) = known.and_then(|known| known.members) {
            return members;
        }
        let role = match known {
            // A variable or a function hides a class of the same name.
            Some(known) => known.role,
            None if is_template => Role::TypeTemplate,
            None => Role::Type,
        };
        let members = self.scopes.open(scope, ScopeKind::Class);
        let entry = Entry {
            members: Some(members),
            is_dependent: self.scopes[scope].is_dependent,
            ..Entry::new(role)
        };
        self.scopes.declare(scope, name, entry);
        members
    }

    /// bases? `{` member* `}`
    fn class_body(&mut self, record: &mut Record, all_members: ScopeId) -> Fallible<()> {
        let outer = self.context.clone();
        let name = record.path.name().clone();
        if self.is_cpp() {
            self.enter_owner(&record.path);
            self.open_scope(ScopeKind::Class);
            self.scopes[all_members].merged.push(self.context.scope);
            let own_name = Entry {
                members: Some(all_members),
                ..Entry::new(Role::OwnName)
            };
            self.declare(&name, own_name);
        }
        let mut separator = ":";
        while self.eat(separator) {
            record.bases.push(self.base_class(record.key)?);
            separator = ",";
        }

        self.expect("{")?;
        self.context.class = Some(name);
        self.context.in_function = false;
        self.context.in_angles = false;
        self.context.has_c_linkage = false;
        let first_method = self.pending.len();
        let first_value = self.default_values.len();
        let mut members = Vec::new();
        self.each(&mut |this| this.member(&mut members));
        self.read_default_values(first_value, &mut members);
        if outer.class.is_none() {
            self.read_pending(first_method);
        }
        self.context = outer;
        record.members = Some(members);
        self.expect("}")
    }

    fn access(&mut self) -> Option<Access> {
        let access = match self.symbol(0) {
            "public" => Access::Public,
            "protected" => Access::Protected,
            "private" => Access::Private,
            _ => return None,
        };
        self.take();
        Some(access)
    }

    /// member: access `:` | declaration
    fn member(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        let Some(access) = self.access() else {
            return self.declaration(into);
        };
        into.push(Decl::Access(access));
        self.expect(":")
    }

    /// base: (`virtual` | access)* type `...`?
    fn base_class(&mut self, key: RecordKey) -> Fallible<BaseClass> {
        self.skip_attributes()?;
        let usual = match key {
            RecordKey::Class => Access::Private,
            _ => Access::Public,
        };
        let starts_virtual = self.eat("virtual");
        let access = self.access().unwrap_or(usual);
        let is_virtual = starts_virtual || self.eat("virtual");
        let mark = self.mentions.mark();
        let ty = self.plain_base_type()?;
        let is_dependent = self.mentions.is_dependent_since(mark);
        if let Some(base) = self.members_of_type(&ty) {
            let class = &mut self.scopes[self.context.scope];
            if is_dependent {
                class.distant.push(base);
            } else {
                class.merged.push(base);
            }
        }
        Ok(BaseClass {
            ty,
            access,
            is_virtual,
            packs: self.expansion(mark),
            is_dependent,
        })
    }
}
