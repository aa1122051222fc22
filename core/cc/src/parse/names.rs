//! C++ cannot be parsed without knowing which names are types and templates. This keeps just that
//! much.

use super::Parser;
use crate::ast::{CONVERSION, DESTRUCTOR, Part, Path, TemplateArgument};
use crate::lexer::{Kind, Name};
use crate::library;
use crate::problems::{Fallible, Pos};
use lockstep_protocol::msg;
use std::collections::BTreeMap;
use std::rc::Rc;

const LIBRARY_SCOPE: usize = 0;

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
struct Scope {
    roles: Roles,
    /// The namespace or class whose earlier members are seen here too.
    reopens: Option<Name>,
}

#[derive(Default)]
pub struct Names {
    /// The scopes that are open, outermost first.
    scopes: Vec<Scope>,
    /// The members of each namespace and class, by its name.
    members: BTreeMap<Name, Roles>,
    /// The members of them all. Aliases are not followed, so this answers for a qualifier that is
    /// one.
    nested: Roles,
    /// The members of all namespaces. They are seen with or without a `using`, so that a forgotten
    /// one is reported as such.
    in_namespaces: Roles,
    /// The methods that are templates, in any class.
    member_templates: Roles,
}

impl Names {
    pub fn open(&mut self, reopens: Option<&Name>) {
        self.scopes.push(Scope {
            roles: Roles::new(),
            reopens: reopens.cloned(),
        });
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

    /// Closes the scope of a namespace, and adds its names to those that the namespace had before.
    pub fn close_namespace(&mut self, namespace: &Name) {
        let roles = self.take_members();
        self.in_namespaces.extend(roles.clone());
        self.members
            .entry(namespace.clone())
            .or_default()
            .extend(roles);
    }

    /// Closes the scope of a class or an enum, and remembers its names.
    pub fn close_class(&mut self, class: &Name) {
        let roles = self.take_members();
        for (name, &role) in &roles {
            if role == Role::FunctionTemplate {
                self.member_templates.insert(name.clone(), role);
            }
        }
        self.members.insert(class.clone(), roles);
    }

    fn take_members(&mut self) -> Roles {
        let roles = self.scopes.pop().unwrap_or_default().roles;
        for (name, &role) in &roles {
            if role != Role::OwnName {
                self.nested.insert(name.clone(), role);
            }
        }
        roles
    }

    pub fn declare(&mut self, name: &Name, role: Role) {
        let mut scope = self.scopes.len() - 1;
        // The innermost scope is that of the template's parameters, and its own name belongs
        // outside.
        if matches!(role, Role::TypeTemplate | Role::FunctionTemplate) {
            scope -= 1;
        }
        // A plain overload does not hide a template.
        if self.role_in(scope, name) != Some(Role::FunctionTemplate) {
            self.scopes[scope].roles.insert(name.clone(), role);
        }
    }

    fn role_in(&self, scope: usize, name: &str) -> Option<Role> {
        let Scope { roles, reopens } = &self.scopes[scope];
        if let Some(&role) = roles.get(name) {
            return Some(role);
        }
        self.members.get(reopens.as_ref()?)?.get(name).copied()
    }

    /// Finds the innermost scope that declares the name, and the role that it has there.
    fn innermost(&self, name: &str) -> Option<(usize, Role)> {
        (0..self.scopes.len())
            .rev()
            .find_map(|scope| Some((scope, self.role_in(scope, name)?)))
    }

    pub fn role(&self, qualifier: Option<&str>, name: &str) -> Option<Role> {
        match qualifier {
            Some(qualifier) => self.qualified_role(qualifier, name),
            None => self.unqualified_role(name),
        }
    }

    fn qualified_role(&self, qualifier: &str, name: &str) -> Option<Role> {
        // `Name::Name` is a constructor.
        if qualifier == name {
            return Some(Role::Value);
        }
        let Some(members) = self.members.get(qualifier) else {
            let nested = self.nested.get(name).copied();
            return nested.or_else(|| Some(self.innermost(name)?.1));
        };
        match members.get(name) {
            None if qualifier == "std" => self.role_in(LIBRARY_SCOPE, name),
            role => role.copied(),
        }
    }

    fn unqualified_role(&self, name: &str) -> Option<Role> {
        let in_namespace = || self.in_namespaces.get(name).copied();
        match self.innermost(name) {
            // `min` is a plain function in CUDA, and a template in std.
            Some((LIBRARY_SCOPE, Role::Value))
                if in_namespace() == Some(Role::FunctionTemplate) =>
            {
                Some(Role::FunctionTemplate)
            }
            Some((_, role)) => Some(role),
            None => in_namespace(),
        }
    }
}

/// What looking ahead at a path has found.
#[derive(Clone, Copy)]
pub struct Lookahead {
    /// What the path names, or `None` if the name is unknown.
    pub role: Option<Role>,
    /// How many tokens ahead it ends.
    pub end: usize,
}

impl Parser<'_> {
    /// Looks at the path that starts `ahead` tokens on, without taking it.
    pub(super) fn look_at_path(&self, mut ahead: usize) -> Lookahead {
        if self.peek(ahead).is("::") {
            ahead += 1;
        }
        let mut qualifier = None;
        loop {
            let token = self.peek(ahead);
            if !super::is_identifier(token) {
                return Lookahead {
                    role: Some(Role::Value),
                    end: ahead,
                };
            }
            let declared = self.names.role(qualifier, &token.text);
            let arguments_end = self.template_arguments_end(declared, ahead + 1);
            let role = match (declared, arguments_end) {
                (Some(Role::FunctionTemplate), Some(_)) => Some(Role::Value),
                (_, Some(_)) | (Some(Role::OwnName), None) => Some(Role::Type),
                (role, None) => role,
            };
            let end = arguments_end.unwrap_or(ahead + 1);
            if !self.peek(end).is("::") {
                return Lookahead { role, end };
            }
            qualifier = Some(&*token.text);
            ahead = end + 1;
        }
    }

    /// Returns the distance to just past the `>`, if a template with this role is followed by
    /// arguments at `ahead`.
    fn template_arguments_end(&self, role: Option<Role>, mut ahead: usize) -> Option<usize> {
        if matches!(role?, Role::Value | Role::Type) || !self.peek(ahead).is("<") {
            return None;
        }
        let mut angles = 0;
        let mut brackets = 0;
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
        // `max < a || b > c` compares, but `max<T>(a, b)` is a call.
        let is_used = ["(", "<<", ")", ",", ";", "}"].contains(&&*self.peek(ahead).text);
        if role == Some(Role::FunctionTemplate) && !is_used {
            return None;
        }
        Some(ahead)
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

    /// Reports an unknown name that is from a library, before its template arguments are misread as
    /// comparisons.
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

    /// Reads the name that follows `.` or `->`.
    pub(super) fn member_name(&mut self) -> Fallible<Path> {
        let pos = self.pos();
        let is_said_to_be_template = self.eat("template");
        let name = self.part_name()?;
        let role = if is_said_to_be_template {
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
            let name = format!("operator {}", self.peek(0).text);
            return Err(self.problems.unsupported(self.pos(), &name));
        }
        if self.peek(0).kind == Kind::Word {
            return Ok(CONVERSION.into());
        }
        let mut name = ["operator", &self.take().text].concat();
        while self.peek(0).kind == Kind::Punctuation
            && !self.at("(")
            && name.len() < "operator>>=".len()
        {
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

/// Whether real compilers have more of this namespace than we do.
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
