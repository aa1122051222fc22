//! Specifiers: the type, the qualifiers and the storage class that a declaration starts with.

use super::names::{Lookahead, Role};
use super::{Parser, is_identifier};
use crate::ast::*;
use crate::lexer::{Kind, Name};
use crate::problems::{Fallible, Pos};
use crate::types::Basic;
use lockstep_protocol::msg;
use std::rc::Rc;

fn is_basic_word(word: &str) -> bool {
    matches!(
        word,
        "void"
            | "bool"
            | "_Bool"
            | "char"
            | "short"
            | "int"
            | "long"
            | "float"
            | "double"
            | "signed"
            | "unsigned"
    )
}

/// Whether the word is a hint to an optimiser, which changes nothing that can be seen here.
fn is_hint(word: &str) -> bool {
    matches!(
        word,
        "inline"
            | "__inline"
            | "__inline__"
            | "__forceinline__"
            | "__forceinline"
            | "__noinline__"
            | "register"
            | "restrict"
            | "__restrict"
            | "__restrict__"
            | "_Noreturn"
            | "typename"
            | "noexcept"
    )
}

/// Whether the word is a keyword that can begin a declaration.
pub fn is_type_word(word: &str) -> bool {
    is_basic_word(word)
        || is_hint(word)
        || Specifiers::default().flag(word).is_some()
        || matches!(
            word,
            "const"
                | "volatile"
                | "struct"
                | "class"
                | "union"
                | "enum"
                | "auto"
                | "decltype"
                | "typeof"
                | "__typeof__"
                | "alignas"
                | "__align__"
                | "__attribute__"
                | "__launch_bounds__"
        )
}

impl Specifiers {
    fn flag(&mut self, word: &str) -> Option<&mut bool> {
        Some(match word {
            "typedef" => &mut self.typedef,
            "static" => &mut self.is_static,
            "extern" => &mut self.external,
            "constexpr" => &mut self.constexpr,
            "friend" => &mut self.friend,
            "explicit" => &mut self.explicit,
            "mutable" => &mut self.mutable,
            "__host__" => &mut self.host,
            "__device__" => &mut self.device,
            "__global__" => &mut self.global,
            "__shared__" => &mut self.shared,
            "__constant__" => &mut self.constant,
            "__managed__" => &mut self.managed,
            _ => return None,
        })
    }
}

/// The start of a declaration. A struct that is defined there is hoisted out, to be declared first.
#[derive(Default)]
pub struct Head {
    pub specifiers: Specifiers,
    pub template: Template,
    pub hoisted: Vec<Decl>,
}

impl Parser<'_> {
    pub(super) fn starts_type(&self, ahead: usize) -> bool {
        let token = self.peek(ahead);
        token.kind == Kind::Word && is_type_word(&token.text)
            || self.look_at_path(ahead).role == Some(Role::Type)
    }

    /// Tells a declaration from an expression such as `dim3(2, 2)`. Two names in a row can only be
    /// a declaration.
    pub(super) fn starts_declaration(&self, ahead: usize) -> bool {
        let token = self.peek(ahead);
        let Lookahead { role, end } = match &*token.text {
            word if is_basic_word(word) => Lookahead {
                role: Some(Role::Type),
                end: ahead + 1,
            },
            word if is_type_word(word) => return true,
            _ => self.look_at_path(ahead),
        };
        let after = self.peek(end);
        let next = self.peek(end + 1);
        match role {
            Some(Role::Type) if after.is("(") => next.is("*") || next.is("&"),
            Some(Role::Type) => !after.is("{"),
            Some(Role::Value | Role::FunctionTemplate) => false,
            _ => is_identifier(after) && after.pos.line == token.pos.line,
        }
    }

    /// specifiers: (storage class | qualifier | attribute | type)*
    ///
    /// There is no type before a constructor, a destructor or a conversion.
    pub(super) fn specifiers(&mut self, head: &mut Head) -> Fallible<Option<TypeExpr>> {
        let mut pos = self.pos();
        let mut base = None;
        let mut words = Vec::new();
        let mut qualifiers = Qualifiers::default();
        loop {
            self.qualifiers(&mut qualifiers, &mut head.specifiers)?;
            let word = self.peek(0).text.clone();
            let untyped = base.is_none() && words.is_empty();
            if untyped {
                pos = self.pos();
            }
            match &*word {
                _ if is_basic_word(&word) && base.is_none() => words.push(self.take().text),
                _ if !untyped || self.at_special_member() => break,
                "struct" | "class" | "union" => base = Some(self.record(head)?),
                "enum" => base = Some(self.enumeration(head)?),
                "auto" => {
                    self.take();
                    base = Some(Base::Auto);
                }
                "decltype" | "typeof" | "__typeof__" => {
                    self.take();
                    base = Some(Base::Of(self.parenthesized()?));
                }
                _ if is_identifier(self.peek(0)) || self.at("::") => {
                    base = Some(Base::Named(Rc::new(self.path()?)))
                }
                _ => break,
            }
        }
        if !words.is_empty() {
            base = Some(Base::Basic(self.basic_type(&words, pos)?));
        }
        Ok(base.map(|base| TypeExpr {
            qualifiers,
            ..TypeExpr::new(base, pos)
        }))
    }

    /// Returns the type that words such as `unsigned long` spell, or reports that they spell none.
    fn basic_type(&mut self, words: &[Name], pos: Pos) -> Fallible<Basic> {
        let words: Vec<&str> = words.iter().map(|word| &**word).collect();
        if let Some(basic) = basic(&words) {
            return Ok(basic);
        }
        if words.contains(&"double") && words.contains(&"long") {
            return Err(self.problems.unsupported(pos, "long double"));
        }
        let message = msg!("cc.unknown-type", name = words.join(" "));
        Err(self.problems.syntax(pos, message))
    }

    /// Whether what comes next is `Name(`, `~Name`, `operator`, or one of those after `Name::`.
    fn at_special_member(&self) -> bool {
        let Lookahead { role, end } = self.look_at_path(0);
        let after = self.peek(end);
        if end == 0 || self.peek(end - 1).is("::") {
            return after.is("~") || after.is("operator");
        }
        let names_own_class =
            end == 1 && self.class.as_ref() == Some(&self.peek(0).text) && !self.peek(2).is("*");
        after.is("(")
            && (names_own_class && !self.in_function || end > 2 && role == Some(Role::Value))
    }

    pub(super) fn skip_qualifiers(&mut self) -> Fallible<()> {
        self.qualifiers(&mut Qualifiers::default(), &mut Specifiers::default())
    }

    /// Reads qualifiers, storage classes and attributes, which may stand almost anywhere.
    pub(super) fn qualifiers(
        &mut self,
        qualifiers: &mut Qualifiers,
        specifiers: &mut Specifiers,
    ) -> Fallible<()> {
        loop {
            let word = self.peek(0).text.clone();
            match &*word {
                "const" => qualifiers.constant = true,
                "volatile" => qualifiers.volatile = true,
                "alignas" | "__align__" => {
                    self.take();
                    specifiers.align = Some(self.parenthesized()?);
                    continue;
                }
                "__attribute__" | "__launch_bounds__" => {
                    self.take();
                    self.attribute(specifiers)?;
                    continue;
                }
                "[" if self.peek(1).is("[") && self.peek(3).is("]") && self.peek(4).is("]") => {
                    self.next += 4
                }
                word if is_hint(word) => {}
                word => match specifiers.flag(word) {
                    Some(flag) => *flag = true,
                    None => return Ok(()),
                },
            }
            self.take();
        }
    }

    /// Reads the parentheses after `__attribute__`. Most attributes change nothing, and are
    /// skipped.
    fn attribute(&mut self, specifiers: &mut Specifiers) -> Fallible<()> {
        let start = self.next;
        let name = self.peek(2).clone();
        match name.text.trim_matches('_') {
            "aligned" => {
                self.next += 3;
                specifiers.align = Some(self.parenthesized()?);
            }
            "intrinsic" if name.pos.in_library() => {
                specifiers.intrinsic = Some(self.peek(4).text.clone())
            }
            "packed" | "vector_size" | "constructor" | "cleanup" => {
                return Err(self.problems.unsupported(name.pos, &name.text));
            }
            _ => {}
        }
        self.next = start;
        self.skip_parentheses();
        Ok(())
    }

    pub(super) fn base_type(&mut self, head: &mut Head) -> Fallible<TypeExpr> {
        self.specifiers(head)?
            .ok_or_else(|| self.expected(msg!("cc.a-type")))
    }

    /// Reads a type in a place where no struct may be defined.
    pub(super) fn plain_base_type(&mut self) -> Fallible<TypeExpr> {
        let mut head = Head::default();
        let ty = self.base_type(&mut head)?;
        if head.hoisted.is_empty() {
            Ok(ty)
        } else {
            Err(self.problems.unsupported_feature(ty.pos, "inline-type"))
        }
    }

    /// type-name: specifiers declarator, with no name
    pub(super) fn type_name(&mut self) -> Fallible<TypeExpr> {
        let mut ty = self.plain_base_type()?;
        match self.declarator(&mut ty, &mut Specifiers::default())? {
            Some(path) => Err(self
                .problems
                .syntax(path.pos, msg!("cc.name-in-type", name = &**path.name()))),
            None => Ok(ty),
        }
    }
}

/// Returns the built-in type that these words spell, in any order.
fn basic(words: &[&str]) -> Option<Basic> {
    const MODIFIERS: [&str; 4] = ["unsigned", "signed", "long", "int"];
    let count = |wanted: &str| words.iter().filter(|word| **word == wanted).count();
    let mut nouns = words.iter().filter(|word| !MODIFIERS.contains(word));
    let noun = nouns.next().copied();
    if nouns.next().is_some() || count("unsigned") + count("signed") > 1 || count("int") > 1 {
        return None;
    }
    let by_sign = |signed, unsigned| {
        if count("unsigned") > 0 {
            unsigned
        } else {
            signed
        }
    };
    let is_alone = words.len() == 1;
    Some(match (noun, count("long")) {
        (None, 0) => by_sign(Basic::Int, Basic::UInt),
        (None, 1) => by_sign(Basic::Long, Basic::ULong),
        (None, 2) => by_sign(Basic::LongLong, Basic::ULongLong),
        (Some("short"), 0) => by_sign(Basic::Short, Basic::UShort),
        (Some("char"), _) if is_alone => Basic::Char,
        (Some("char"), 0) if count("int") == 0 => by_sign(Basic::SChar, Basic::UChar),
        (Some("void"), _) if is_alone => Basic::Void,
        (Some("bool" | "_Bool"), _) if is_alone => Basic::Bool,
        (Some("float"), _) if is_alone => Basic::Float,
        (Some("double"), _) if is_alone => Basic::Double,
        _ => return None,
    })
}
