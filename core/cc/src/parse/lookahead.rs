//! Looks names up, and finds where a path ends without taking it. Places here are indices of
//! tokens.

use super::keywords::is_basic;
use super::scopes::{Entry, Query, Role, ScopeId, ScopeKind};
use super::stream::Extent;
use super::{MAX_DEPTH, Parser};
use crate::ast::{Base, Part, Path, Root, TypeExpr};
use crate::lexer::Kind;

/// Where the next name of a path is looked up.
#[derive(Clone, Copy, PartialEq)]
pub enum Within {
    Here,
    Global,
    Scope(ScopeId),
    /// A class that the parser cannot tell, such as a template's parameter.
    Unknown,
}

impl Within {
    pub fn members_of(qualifier: Option<Entry>) -> Self {
        match qualifier.and_then(|entry| entry.members) {
            Some(scope) => Self::Scope(scope),
            None => Self::Unknown,
        }
    }
}

/// What looking ahead at a path has found.
#[derive(Clone, Copy)]
pub struct Lookahead {
    /// What the path names, or `None` if the name is unknown.
    pub role: Option<Role>,
    /// The token after it. For `A::*`, `A::~A` and `A::operator+`, that is the one after `::`.
    pub end: usize,
    pub is_qualified: bool,
}

impl Parser<'_> {
    pub(super) fn find(&self, within: Within, name: &str, is_qualifier: bool) -> Option<Entry> {
        let query = Query { name, is_qualifier };
        match within {
            Within::Here => match self.scopes.unqualified(self.context.scope, query) {
                None if self.is_cpp() && !self.in_library() => self.scopes.in_any_namespace(name),
                found => found,
            },
            Within::Global => self.scopes.unqualified(self.root, query),
            Within::Scope(scope) => match self.scopes.qualified(scope, query) {
                None if self.scopes[scope].kind == ScopeKind::Class => self.guess_member(name),
                found => found,
            },
            Within::Unknown => self.guess_member(name),
        }
    }

    pub(super) fn find_plain(&self, name: &str) -> Option<Entry> {
        self.find(Within::Here, name, false)
    }

    /// Takes a member of an unknown class to be like its namesakes. In a template there is no need,
    /// since the program must say `typename` or `template` there.
    fn guess_member(&self, name: &str) -> Option<Entry> {
        let namesakes = self.scopes.namesakes(name);
        if self.in_template() || namesakes.has_value {
            return None;
        }
        if namesakes.has_template {
            return Some(Entry::new(Role::FunctionTemplate));
        }
        namesakes.type_role.map(Entry::new)
    }

    /// Returns where the last name of a path that has been read is looked up.
    pub(super) fn owner_of(&self, path: &Path) -> Within {
        let mut within = match path.root {
            Root::Here => Within::Here,
            Root::Global => Within::Global,
            Root::Decltype(_) => Within::Unknown,
        };
        for Part { name, .. } in &path.qualifiers {
            within = Within::members_of(self.find(within, name, true));
        }
        within
    }

    /// Returns the scope of the class or the namespace that a path names.
    pub(super) fn members_of(&self, path: &Path) -> Option<ScopeId> {
        self.find(self.owner_of(path), path.name(), true)?.members
    }

    pub(super) fn members_of_type(&self, ty: &TypeExpr) -> Option<ScopeId> {
        match &ty.base {
            _ if !ty.derived.is_empty() => None,
            Base::Named(path) => self.members_of(path),
            Base::Tag(name) => self.find(Within::Here, name, true)?.members,
            _ => None,
        }
    }

    /// Bounds the recursion of looking ahead. Parsing what is too deep will report it.
    pub(super) fn look_deeper(&self, look: &dyn Fn() -> Option<usize>) -> Option<usize> {
        let depth = self.lookahead_depth.get();
        if depth > MAX_DEPTH {
            return None;
        }
        self.lookahead_depth.set(depth + 1);
        let found = look();
        self.lookahead_depth.set(depth);
        found
    }

    pub(super) fn look_at_path(&self, start: usize) -> Lookahead {
        let stream = self.stream;
        let mut within = Within::Here;
        let mut at = start;
        if stream.is(at, "::") {
            within = Within::Global;
            at += 1;
        } else if let Some(end) = self.past_decltype_qualifier(at) {
            within = Within::Unknown;
            at = end;
        }
        let mut class = "";
        loop {
            let is_qualified = within != Within::Here;
            let is_template = is_qualified && stream.is(at, "template");
            at += usize::from(is_template);
            if !stream.is_identifier(at) {
                return Lookahead {
                    role: Some(Role::Value),
                    end: at,
                    is_qualified,
                };
            }
            let name = &*stream.token(at).text;
            let entry = self.find(within, name, stream.is(at + 1, "::"));
            let declared = entry.map(|entry| entry.role);
            let mut arguments_end = None;
            if self.opens_arguments(at + 1, declared, is_template) {
                arguments_end = self.past_angles(at + 1);
            }
            let end = arguments_end.unwrap_or(at + 1);
            if !stream.is(end, "::") || !self.is_cpp() {
                let role = match declared {
                    // `Name::Name` is a constructor.
                    _ if name == class => Some(Role::Function),
                    Some(Role::OwnName) => Some(Role::Type),
                    Some(Role::TypeTemplate) if arguments_end.is_some() => Some(Role::Type),
                    role => role,
                };
                return Lookahead {
                    role,
                    end,
                    is_qualified,
                };
            }
            let is_namespace = declared == Some(Role::Namespace);
            class = if is_namespace { "" } else { name };
            within = Within::members_of(entry);
            at = end + 1;
        }
    }

    /// Looks past `decltype(…)::`.
    pub(super) fn past_decltype_qualifier(&self, at: usize) -> Option<usize> {
        if !self.stream.is(at, "decltype") {
            return None;
        }
        let end = self.stream.past_bracket(at + 1)?;
        self.stream.is(end, "::").then_some(end + 1)
    }

    /// Whether there is a `<` at `open` that starts the arguments of the name before it.
    pub(super) fn opens_arguments(&self, open: usize, role: Option<Role>, is_said: bool) -> bool {
        let stream = self.stream;
        if !stream.is(open, "<") || !self.is_cpp() {
            return false;
        }
        let is_followed_by = |symbols: &[&str]| {
            self.past_angles(open)
                .is_some_and(|end| stream.is_any(end, symbols))
        };
        match role {
            _ if is_said => true,
            Some(Role::TypeTemplate | Role::VariableTemplate | Role::OwnName) => true,
            // `max < a || b > c` compares, but `max<T>(a, b)` is a call.
            Some(Role::FunctionTemplate) => is_followed_by(&[
                "(", "<<", "<", ")", ",", ";", "}", ">", ":", "...", "==", "!=",
            ]),
            Some(Role::Function) => is_followed_by(&["("]),
            Some(_) => false,
            None => is_basic(stream.symbol(open + 1)) && !stream.is_any(open + 2, &["(", "{"]),
        }
    }

    /// Whether there is a `<` at `open` that starts the arguments of the name after `.` or `->`.
    /// The object's class is not known, so this goes by the members of that name in all classes.
    pub(super) fn opens_member_arguments(&self, open: usize) -> bool {
        let stream = self.stream;
        if !stream.is(open, "<") {
            return false;
        }
        if self.opens_arguments(open, None, false) {
            return true;
        }
        let namesakes = self.scopes.namesakes(&stream.token(open - 1).text);
        if !namesakes.has_template || !self.opens_arguments(open, Some(Role::Function), false) {
            return false;
        }
        let is_short = stream.is_any(open + 2, &[">", ","]) || stream.is(open + 1, ">");
        !namesakes.has_value || is_short || self.starts_type(open + 1)
    }

    /// Looks past the template arguments whose `<` is at `open`.
    pub(super) fn past_angles(&self, open: usize) -> Option<usize> {
        let extent = self.stream.extent(open);
        if matches!(extent.get(), Extent::Unknown) {
            let end = self.look_deeper(&|| self.find_past_operands(open + 1, &[">"]));
            extent.set(end.map_or(Extent::Unclosed, |end| Extent::Before(end as u32 + 1)));
        }
        self.stream.past_bracket(open)
    }

    /// Finds the first of these symbols that is in no brackets, nor in a template's arguments.
    pub(super) fn find_past_operands(&self, mut at: usize, symbols: &[&str]) -> Option<usize> {
        let stream = self.stream;
        while !stream.is_any(at, symbols) {
            at = match stream.symbol(at) {
                "" if stream.is_identifier(at) => self.look_at_path(at).end,
                "" if stream.token(at).kind == Kind::End => return None,
                "::" => self.look_at_path(at).end,
                "(" | "[" | "{" => stream.past_bracket(at)?,
                ")" | "]" | "}" | ";" => return None,
                // If an inner `<` is never closed, then neither is the outer one.
                "<" if symbols == [">"] && matches!(stream.extent(at).get(), Extent::Unclosed) => {
                    return None;
                }
                "." | "->" if stream.is(at + 1, "template") => self.past_angles(at + 3)?,
                "." | "->" if self.opens_member_arguments(at + 2) => self.past_angles(at + 2)?,
                "." | "->" | "operator" if !stream.is(at + 1, "(") => at + 2,
                symbol if symbol.ends_with("_cast") && stream.is(at + 1, "<") => {
                    self.past_angles(at + 1)?
                }
                _ => at + 1,
            };
        }
        Some(at)
    }

    /// Looks past the `Class::*` of a pointer to a member.
    pub(super) fn past_member_pointer(&self, at: usize) -> Option<usize> {
        let stream = self.stream;
        if !stream.is(at, "::") && !stream.is_any(at + 1, &["::", "<"]) {
            return None;
        }
        let path = self.look_at_path(at);
        let is_pointer = path.is_qualified && stream.is(path.end - 1, "::");
        (is_pointer && stream.is(path.end, "*")).then_some(path.end + 1)
    }
}
