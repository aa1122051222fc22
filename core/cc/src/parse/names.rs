//! C++ cannot be parsed without knowing which names are types and templates. This keeps just that much.

use super::Parser;
use crate::ast::{CONVERSION, DESTRUCTOR, Part, Path, TemplateArgument};
use crate::lexer::{Kind, Name};
use crate::library;
use crate::problems::{Fallible, Pos};
use lockstep_protocol::msg;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    Type,
    TypeTemplate,
    FunctionTemplate,
    /// A class template's name inside itself, where it needs no arguments.
    OwnName,
}

type Roles = BTreeMap<Name, Role>;

#[derive(Default)]
pub struct Names {
    /// Each with the namespace or class that it reopens.
    scopes: Vec<(Roles, Option<Name>)>,
    /// By the name of the namespace or class. A qualifier that is an alias is not followed: `nested` answers.
    members: BTreeMap<Name, Roles>,
    nested: Roles,
    /// Seen whether or not there is a `using`, so that a forgotten one is reported as such.
    in_namespaces: Roles,
    member_templates: Roles,
}

impl Names {
    pub fn open(&mut self, owner: Option<&Name>) {
        self.scopes.push((Roles::new(), owner.cloned()));
    }

    pub fn close(&mut self) {
        self.scopes.pop();
    }

    pub fn depth(&self) -> usize {
        self.scopes.len()
    }

    pub fn truncate(&mut self, depth: usize) {
        self.scopes.truncate(depth);
    }

    /// Closes the scope of a namespace or a class, and remembers what was in it.
    pub fn close_as(&mut self, owner: &Name, namespace: bool) {
        let mut members = self
            .members
            .insert(owner.clone(), Roles::new())
            .filter(|_| namespace)
            .unwrap_or_default();
        for (name, &role) in &self.scopes.pop().unwrap_or_default().0 {
            members.insert(name.clone(), role);
            if role != Role::OwnName {
                self.nested.insert(name.clone(), role);
            }
            if namespace {
                self.in_namespaces.insert(name.clone(), role);
            } else if role == Role::FunctionTemplate {
                self.member_templates.insert(name.clone(), role);
            }
        }
        self.members.insert(owner.clone(), members);
    }

    /// `outside` skips the scope of a template's parameters.
    pub fn declare(&mut self, name: &Name, role: Role, outside: bool) {
        let index = self.scopes.len() - 1 - usize::from(outside);
        if self.role_in(index, name) != Some(&Role::FunctionTemplate) {
            self.scopes[index].0.insert(name.clone(), role);
        }
    }

    fn role_in(&self, scope: usize, name: &str) -> Option<&Role> {
        let (own, reopened) = &self.scopes[scope];
        own.get(name)
            .or_else(|| self.members.get(reopened.as_ref()?)?.get(name))
    }

    pub fn role(&self, qualifier: Option<&str>, name: &str) -> Option<Role> {
        let in_scope = || {
            (0..self.scopes.len())
                .rev()
                .find_map(|scope| self.role_in(scope, name))
        };
        let found = match qualifier.map(|qualifier| (qualifier, self.members.get(qualifier))) {
            Some((qualifier, _)) if qualifier == name => Some(&Role::Value),
            Some(("std", Some(members))) => members.get(name).or(self.role_in(0, name)),
            Some((_, Some(members))) => members.get(name),
            Some((_, None)) => self.nested.get(name).or_else(in_scope),
            // `min` is a plain function in CUDA, and a template in std.
            None if in_scope() == Some(&Role::Value)
                && (1..self.scopes.len()).all(|scope| self.role_in(scope, name).is_none()) =>
            {
                self.in_namespaces
                    .get(name)
                    .filter(|role| **role == Role::FunctionTemplate)
                    .or_else(in_scope)
            }
            None => in_scope().or(self.in_namespaces.get(name)),
        };
        found.copied()
    }
}

impl Parser<'_> {
    /// What the path that starts `ahead` tokens on names, and how far on it ends. `None` is an unknown name.
    pub(super) fn look_at_path(&self, mut ahead: usize) -> (Option<Role>, usize) {
        ahead += usize::from(self.peek(ahead).is("::"));
        let mut qualifier = None;
        loop {
            let token = self.peek(ahead);
            if !super::is_identifier(token) {
                return (Some(Role::Value), ahead);
            }
            let mut role = self.names.role(qualifier, &token.text);
            ahead += 1;
            if let Some(end) = self.template_arguments_end(role, ahead) {
                ahead = end;
                role = Some(if role == Some(Role::FunctionTemplate) {
                    Role::Value
                } else {
                    Role::Type
                });
            }
            if !self.peek(ahead).is("::") {
                return (
                    role.map(|role| {
                        if role == Role::OwnName {
                            Role::Type
                        } else {
                            role
                        }
                    }),
                    ahead,
                );
            }
            (qualifier, ahead) = (Some(&*token.text), ahead + 1);
        }
    }

    /// Just past the `>`, if a template with this role is followed by arguments at `ahead`.
    fn template_arguments_end(&self, role: Option<Role>, mut ahead: usize) -> Option<usize> {
        if matches!(role?, Role::Value | Role::Type) || !self.peek(ahead).is("<") {
            return None;
        }
        let (mut angles, mut brackets) = (0, 0);
        loop {
            let token = self.peek(ahead);
            ahead += 1;
            match &*token.text {
                "(" | "[" => brackets += 1,
                ")" | "]" if brackets > 0 => brackets -= 1,
                ")" | "]" | ";" | "{" | "}" | "" => return None,
                "<" if brackets == 0 => angles += 1,
                ">" if brackets == 0 && angles > 1 => angles -= 1,
                ">" if brackets == 0 => break,
                _ => {}
            }
        }
        let used = ["(", "<<", ")", ",", ";", "}"].contains(&&*self.peek(ahead).text);
        (role != Some(Role::FunctionTemplate) || used).then_some(ahead)
    }

    /// path: `::`? (part `::`)* part
    pub(super) fn path(&mut self) -> Fallible<Path> {
        let first = self.next;
        let pos = self.pos();
        let rooted = self.eat("::");
        let mut qualifiers: Vec<Part> = Vec::new();
        loop {
            let is_said_to_be_template = self.eat("template");
            let name = self.part_name()?;
            let role = if is_said_to_be_template {
                Some(Role::TypeTemplate)
            } else {
                let qualifier = qualifiers.last().map(|part| &*part.name);
                self.names.role(qualifier, &name)
            };
            if role.is_none() {
                self.refuse_missing_library(&qualifiers, &name, pos)?;
            }
            let arguments = self.template_arguments(role)?;
            let part = Part { name, arguments };
            if !self.eat("::") {
                self.keep_span(pos, first);
                return Ok(Path {
                    rooted,
                    qualifiers,
                    last: part,
                    pos,
                });
            }
            qualifiers.push(part);
        }
    }

    /// Reports an unknown name that is from a library, before its template arguments are misread as comparisons.
    fn refuse_missing_library(
        &mut self,
        qualifiers: &[Part],
        name: &str,
        pos: Pos,
    ) -> Fallible<()> {
        let namespace = qualifiers
            .first()
            .map(|outer| &*outer.name)
            .filter(|outer| is_foreign(outer));
        let looks_like_template =
            self.at("<") && (self.starts_type(1) || self.peek(2).is("<") || self.peek(2).is(">"));
        if namespace.is_none() && !looks_like_template {
            return Ok(());
        }
        if let Some(header) = library::header_of(name) {
            let message = msg!("cc.needs-header", name, header);
            return Err(self.problems.syntax(pos, message));
        }
        match namespace {
            Some(namespace) => Err(self
                .problems
                .unsupported(pos, &format!("{namespace}::{name}"))),
            None if library::is_missing(name) => Err(self.problems.unsupported(pos, name)),
            None => Ok(()),
        }
    }

    /// What follows `.` or `->`.
    pub(super) fn member_name(&mut self) -> Fallible<Path> {
        let (pos, forced) = (self.pos(), self.eat("template"));
        let name = self.part_name()?;
        let role = if forced {
            Some(Role::TypeTemplate)
        } else {
            self.names.member_templates.get(&name).copied()
        };
        let last = Part {
            arguments: self.template_arguments(role)?,
            name,
        };
        Ok(Path {
            last,
            ..Path::plain("", pos)
        })
    }

    /// part: identifier | `~` identifier | `operator` symbol
    fn part_name(&mut self) -> Fallible<Name> {
        if self.eat("~") {
            return self.identifier().map(|_| DESTRUCTOR.into());
        }
        if !self.eat("operator") {
            return self.identifier();
        }
        if self.at("new") || self.at("delete") || self.peek(0).kind == Kind::Text {
            return Err(self
                .problems
                .unsupported(self.pos(), &["operator ", &self.peek(0).text].concat()));
        }
        if self.peek(0).kind == Kind::Word {
            return Ok(CONVERSION.into());
        }
        let mut name = ["operator", &self.take().text].concat();
        while self.peek(0).kind == Kind::Punctuation && !self.at("(") && name.len() < 11 {
            name += &self.take().text;
        }
        Ok(name.into())
    }

    fn template_arguments(
        &mut self,
        role: Option<Role>,
    ) -> Fallible<Option<Rc<[TemplateArgument]>>> {
        if self.template_arguments_end(role, 0).is_none() {
            return Ok(None);
        }
        self.take();
        let mut arguments = Vec::new();
        while !self.at(">") && (arguments.is_empty() || self.eat(",")) {
            arguments.push(self.nested(Self::template_argument)?);
        }
        self.expect(">")?;
        Ok(Some(arguments.into()))
    }

    pub(super) fn template_argument(&mut self) -> Fallible<TemplateArgument> {
        if self.starts_type(0) {
            return self.type_name().map(TemplateArgument::Type);
        }
        let outer = std::mem::replace(&mut self.in_angles, true);
        let value = self.conditional();
        self.in_angles = outer;
        value.map(TemplateArgument::Value)
    }
}

/// Namespaces that real compilers have more of than we do.
fn is_foreign(namespace: &str) -> bool {
    [
        "std",
        "chrono",
        "thrust",
        "cub",
        "cuda",
        "nvcuda",
        "wmma",
        "cooperative_groups",
        "cg",
    ]
    .contains(&namespace)
}
