//! Names with their qualifiers and template arguments, and the names of operators.

use super::Parser;
use super::lookahead::Within;
use super::scopes::{Role, ScopeKind};
use crate::ast::{CONVERSION, DESTRUCTOR, Part, Path, Root};
use crate::lexer::{Kind, Name};
use crate::library::{self, among};
use crate::problems::{Fallible, Pos};
use lockstep_protocol::msg;

/// The namespaces of which real compilers have more than we do.
const FOREIGN: &str = "std chrono thrust cub cuda nvcuda wmma cooperative_groups cg";
/// The keywords of C++20, which are plain names to a program that declares them.
pub const LATER_KEYWORDS: &str = "co_await co_return co_yield concept requires consteval constinit";

/// Where a path stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    Expression,
    /// No comparison can stand here.
    Type,
    /// The path is being declared, so its last name need not be known.
    Declarator,
}

impl Parser<'_> {
    /// path: (`::` | decltype `::`)? (`template`? part `::`)* `template`? part
    pub(super) fn path(&mut self, position: Position) -> Fallible<Path> {
        let first = self.next;
        let pos = self.pos();
        let (root, mut within) = self.path_root()?;
        let mut qualifiers: Vec<Part> = Vec::new();
        loop {
            let is_said_to_be_template = self.eat("template");
            let name = self.part_name()?;
            let is_new = position == Position::Declarator && !self.at_any(&["::", "<"]);
            let mut entry = None;
            if !is_new {
                entry = self.find(within, &name, self.at("::"));
            }
            match entry {
                Some(entry) if within == Within::Here => self.mention(&name, entry),
                None if !is_new => self.refuse_missing_library(&qualifiers, within, &name, pos)?,
                _ => {}
            }

            let role = entry.map(|entry| entry.role);
            let has_arguments = self.opens_arguments(self.next, role, is_said_to_be_template)
                || self.opens_sure_arguments(position, &name, role);
            let mut part = Part {
                name,
                arguments: None,
            };
            if has_arguments {
                part.arguments = Some(self.template_arguments()?);
            }
            let goes_on = self.at("::") && self.symbol(1) != "*" && &*part.name != CONVERSION;
            if !goes_on || !self.is_cpp() {
                self.keep_span(pos, first);
                return Ok(Path {
                    root,
                    qualifiers,
                    last: part,
                    pos,
                });
            }
            self.take();
            qualifiers.push(part);
            within = Within::members_of(entry);
        }
    }

    fn path_root(&mut self) -> Fallible<(Root, Within)> {
        if self.is_cpp() && self.eat("::") {
            return Ok((Root::Global, Within::Global));
        }
        if !self.eat("decltype") {
            return Ok((Root::Here, Within::Here));
        }
        let operand = self.unevaluated(Self::parenthesized)?;
        self.expect("::")?;
        Ok((Root::Decltype(operand), Within::Unknown))
    }

    /// Whether a `<` comes next that cannot be a comparison, whatever the name is.
    fn opens_sure_arguments(&self, position: Position, name: &str, role: Option<Role>) -> bool {
        if !self.at("<") || !self.is_cpp() {
            return false;
        }
        let is_possible = match position {
            Position::Expression => is_operator(name),
            // This may be an `#include <…>` that lacks its `#`.
            Position::Type if role.is_none() && name == "include" => false,
            Position::Type => role != Some(Role::Type),
            Position::Declarator => true,
        };
        is_possible && self.past_angles(self.next).is_some()
    }

    /// Reports an unknown name that is from a library, before its template arguments are misread as
    /// comparisons.
    fn refuse_missing_library(
        &mut self,
        qualifiers: &[Part],
        within: Within,
        name: &str,
        pos: Pos,
    ) -> Fallible<()> {
        if !self.is_cpp() || is_operator(name) {
            return Ok(());
        }
        if within == Within::Here && among(LATER_KEYWORDS, name) {
            return Err(self.problems.unsupported(pos, name));
        }
        let is_in_namespace = match within {
            Within::Scope(scope) => self.scopes[scope].kind == ScopeKind::Namespace,
            Within::Unknown => qualifiers.len() == 1,
            Within::Here | Within::Global => false,
        };
        let outermost = qualifiers.first().map_or("", |outer| &outer.name);
        let is_foreign = is_in_namespace && among(FOREIGN, outermost);
        let looks_like_template = within == Within::Here
            && self.at("<")
            && (self.starts_type(self.next + 1) || matches!(self.symbol(2), "<" | ">"));
        if !is_foreign && !looks_like_template {
            return Ok(());
        }
        if let Some(header) = library::header_of(name) {
            let message = msg!("cc.needs-header", name, header);
            return Err(self.problems.syntax(pos, message));
        }
        if is_foreign {
            let name = format!("{outermost}::{name}");
            return Err(self.problems.unsupported(pos, &name));
        }
        if library::is_missing(name) {
            return Err(self.problems.unsupported(pos, name));
        }
        Ok(())
    }

    /// Reads the name that follows `.` or `->`.
    pub(super) fn member_name(&mut self) -> Fallible<Path> {
        let may_be_qualified = self.at("::") || matches!(self.symbol(1), "::" | "<");
        if may_be_qualified && self.look_at_path(self.next).is_qualified {
            return self.path(Position::Expression);
        }
        let pos = self.pos();
        let is_said_to_be_template = self.eat("template");
        let name = self.part_name()?;
        let has_arguments = is_said_to_be_template && self.at("<")
            || self.opens_member_arguments(self.next)
            || self.opens_sure_arguments(Position::Expression, &name, None);
        let mut path = named(name, pos);
        if has_arguments {
            path.last.arguments = Some(self.template_arguments()?);
        }
        Ok(path)
    }

    /// part: identifier | `~` (identifier arguments? | decltype) | `operator` symbol
    ///
    /// The type of a conversion is left for the caller to read.
    fn part_name(&mut self) -> Fallible<Name> {
        if self.eat("operator") {
            return self.operator_name();
        }
        if !self.is_cpp() || !self.eat("~") {
            return self.identifier();
        }
        if self.eat("decltype") {
            self.skip_parentheses()?;
        } else {
            self.identifier()?;
        }
        if self.at("<") {
            self.template_arguments()?;
        }
        Ok(DESTRUCTOR.into())
    }

    fn operator_name(&mut self) -> Fallible<Name> {
        if self.peek(0).kind == Kind::Text {
            self.take();
            return Ok(literal_operator(&self.take().text));
        }
        let first = self.symbol(0);
        let (symbol, length) = match (first, self.symbol(1)) {
            ("new", "[") => (" new[]", 3),
            ("new", _) => (" new", 1),
            ("delete", "[") => (" delete[]", 3),
            ("delete", _) => (" delete", 1),
            ("(", ")") => ("()", 2),
            ("[", "]") => ("[]", 2),
            (">", ">") => (">>", 2),
            (">", ">=") => (">>=", 2),
            ("->", "*") => ("->*", 2),
            ("<=", ">") => return Err(self.problems.unsupported(self.pos(), "<=>")),
            ("(" | ")" | "[" | "]" | "{" | "}" | ";" | "." | "..." | ":" | "?", _) => {
                return Err(self.expected(msg!("cc.an-operator")));
            }
            ("" | "::", _) => return Ok(CONVERSION.into()),
            _ if first.contains(char::is_alphabetic) => return Ok(CONVERSION.into()),
            _ => (first, 1),
        };
        for _ in 0..length {
            self.take();
        }
        Ok(["operator", symbol].concat().into())
    }
}

/// Like [`Path::plain`], but it shares the name's text.
pub fn named(name: Name, pos: Pos) -> Path {
    Path {
        root: Root::Here,
        qualifiers: Vec::new(),
        last: Part {
            name,
            arguments: None,
        },
        pos,
    }
}

pub fn literal_operator(suffix: &str) -> Name {
    ["operator\"\"", suffix].concat().into()
}

fn is_operator(name: &str) -> bool {
    name.strip_prefix("operator")
        .is_some_and(|symbol| symbol.starts_with(|first: char| !crate::lexer::in_word(first)))
}
