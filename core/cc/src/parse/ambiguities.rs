//! Tells declarations and types from expressions. The standard's rule is that whatever could be a
//! declaration is one, so this looks past a would-be declarator to see whether it holds up. Places
//! here are indices of tokens.

use super::Parser;
use super::declarators::Naming;
use super::keywords::{HINT, is_basic, only_declares};
use super::lookahead::Lookahead;
use super::scopes::Role;

/// How some code starts.
enum Start {
    /// No expression starts like this.
    Declaration,
    /// A type that ends before this token. `(` or `{` there may make an expression of it.
    Type(usize),
    Other(Lookahead),
}

impl Parser<'_> {
    fn start_at(&self, at: usize) -> Start {
        let stream = self.stream;
        let end = match stream.symbol(at) {
            "typename" => Some(self.look_at_path(at + 1).end),
            "typeof" | "__underlying_type" => stream.past_bracket(at + 1),
            "decltype" if self.past_decltype_qualifier(at).is_none() => stream.past_bracket(at + 1),
            symbol if is_basic(symbol) => Some(at + 1),
            symbol if only_declares(symbol) => return Start::Declaration,
            "[" if stream.is(at + 1, "[") => return Start::Declaration,
            _ => {
                let path = self.look_at_path(at);
                if path.role != Some(Role::Type) {
                    return Start::Other(path);
                }
                Some(path.end)
            }
        };
        match end {
            Some(end) if self.is_cpp() && stream.is_any(end, &["(", "{"]) => Start::Type(end),
            _ => Start::Declaration,
        }
    }

    pub(super) fn starts_type(&self, at: usize) -> bool {
        !matches!(self.start_at(at), Start::Other(_))
    }

    /// Whether `T(…)` or `T{…}` comes next, where an expression must.
    pub(super) fn at_construction(&self) -> bool {
        match self.start_at(self.next) {
            Start::Type(_) => true,
            Start::Declaration => false,
            Start::Other(Lookahead { role, end, .. }) => match role {
                _ if !self.is_cpp() => false,
                Some(Role::TypeTemplate) => self.stream.is_any(end, &["(", "{"]),
                _ => false,
            },
        }
    }

    /// Two names in a row can only be a declaration.
    fn is_followed_by_name(&self, at: usize, path: Lookahead) -> bool {
        let stream = self.stream;
        if !stream.is_identifier(path.end) {
            return false;
        }
        match path.role {
            Some(Role::TypeTemplate) => true,
            None => stream.token(path.end).pos.line == stream.token(at).pos.line,
            _ => false,
        }
    }

    /// Tells a declaration from an expression such as `dim3(2, 2)`.
    pub(super) fn starts_declaration(&self, at: usize) -> bool {
        let stream = self.stream;
        match self.start_at(at) {
            Start::Declaration => true,
            Start::Other(path) => self.is_followed_by_name(at, path),
            Start::Type(end) => match self.past_declarator(end, Naming::Required) {
                Some(end) if stream.is(end, "(") => stream
                    .past_bracket(end)
                    .is_some_and(|end| stream.is_any(end, &[";", ","])),
                Some(end) => stream.is_any(end, &[";", ",", "=", "{", ":"]),
                None => false,
            },
        }
    }

    /// Whether what starts here is a type, and not an expression, in a template's arguments.
    pub(super) fn starts_type_argument(&self, at: usize) -> bool {
        const ENDS: &[&str] = &[">", ",", ")", "..."];
        match self.start_at(at) {
            Start::Declaration => true,
            Start::Type(end) => self
                .past_declarator(end, Naming::None)
                .is_some_and(|end| self.stream.is_any(end, ENDS)),
            Start::Other(path) if path.role == Some(Role::TypeTemplate) => {
                self.stream.is_any(path.end, ENDS)
            }
            Start::Other(path) => self.is_unknown_pointer(path, ENDS),
        }
    }

    /// Whether the `(` that comes next holds a type. No cast leads to a function, so `(T())` is an
    /// expression.
    pub(super) fn at_parenthesized_type(&self) -> bool {
        if !self.at("(") {
            return false;
        }
        match self.start_at(self.next + 1) {
            Start::Declaration => true,
            Start::Type(end) => {
                self.opens_inner_declarator(end, Naming::None)
                    && self.starts_type_argument(self.next + 1)
            }
            Start::Other(path) => self.is_unknown_pointer(path, &[")"]),
        }
    }

    /// An unknown name before `*)` can only be a type.
    fn is_unknown_pointer(&self, path: Lookahead, ends: &[&str]) -> bool {
        let mut end = path.end;
        while self.stream.is_any(end, &["*", "&", "const"]) {
            end += 1;
        }
        path.role.is_none() && end > path.end && self.stream.is_any(end, ends)
    }

    /// Tells the `(` in `int (*p)[3]` from one that starts parameters.
    pub(super) fn opens_inner_declarator(&self, open: usize, naming: Naming) -> bool {
        let stream = self.stream;
        let first = open + 1;
        match stream.symbol(first) {
            _ if !stream.is(open, "(") => false,
            "*" | "&" | "&&" | "(" => true,
            HINT => stream.is(first + 1, "*"),
            _ if self.past_member_pointer(first).is_some() => true,
            _ if naming == Naming::None => false,
            "operator" => true,
            "..." => stream.is_identifier(first + 1),
            _ if stream.is_identifier(first) => {
                let path = self.look_at_path(first);
                let may_be_name = naming == Naming::Required || path.role != Some(Role::Type);
                may_be_name && stream.is_any(path.end, &[")", "[", "(", "operator"])
            }
            _ => false,
        }
    }

    fn past_declarator(&self, mut at: usize, naming: Naming) -> Option<usize> {
        let stream = self.stream;
        loop {
            if stream.is_any(at, &["*", "&", "&&", "const", "volatile", HINT]) {
                at += 1;
            } else if let Some(end) = self.past_member_pointer(at) {
                at = end;
            } else {
                break;
            }
        }
        if naming == Naming::Optional && stream.is(at, "...") {
            at += 1;
        }
        if self.opens_inner_declarator(at, naming) {
            let end = self.look_deeper(&|| self.past_declarator(at + 1, naming))?;
            if !stream.is(end, ")") {
                return None;
            }
            at = end + 1;
        } else if naming != Naming::None && stream.is_identifier(at) {
            at += 1;
        } else if naming == Naming::Required {
            return None;
        }
        self.past_suffixes(at)
    }

    fn past_suffixes(&self, mut at: usize) -> Option<usize> {
        let stream = self.stream;
        loop {
            if stream.is(at, "[") {
                at = stream.past_bracket(at)?;
            } else if stream.is(at, "(") && self.opens_parameters(at) {
                at = stream.past_bracket(at)?;
                while stream.is_any(at, &["const", "volatile", "&", "&&", "noexcept"]) {
                    at += 1;
                    if stream.is(at - 1, "noexcept") && stream.is(at, "(") {
                        at = stream.past_bracket(at)?;
                    }
                }
            } else {
                return Some(at);
            }
        }
    }

    /// Tells the parameters of a function from the arguments of a constructor.
    pub(super) fn opens_parameters(&self, open: usize) -> bool {
        let stream = self.stream;
        let mut at = open + 1;
        while !stream.is_any(at, &[")", "..."]) {
            let end = match self.start_at(at) {
                Start::Declaration => return true,
                Start::Type(end) => end,
                Start::Other(path) => {
                    // Outside a function, an unknown name is likelier to be a misspelt type.
                    let is_unknown = path.role.is_none() && !path.is_qualified;
                    return is_unknown && !self.context.in_function
                        || self.is_followed_by_name(at, path);
                }
            };
            match self.look_deeper(&|| self.past_declarator(end, Naming::Optional)) {
                Some(end) if stream.is(end, ",") => at = end + 1,
                // `f(T(xs)...)` expands a pack of expressions.
                Some(end) if stream.is(end, "...") => return stream.is(end - 2, "("),
                Some(end) => return stream.is_any(end, &[")", "="]),
                None => return false,
            }
        }
        true
    }
}
