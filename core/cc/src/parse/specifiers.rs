//! Specifiers: the type, the qualifiers and the storage class that a declaration starts with.

use super::Parser;
use super::declarators::Naming;
use super::keywords::{HINT, UNSUPPORTED, is_basic};
use super::mentions::Mark;
use super::paths::Position;
use super::scopes::Role;
use crate::ast::*;
use crate::lexer::Kind;
use crate::problems::{Fallible, Pos};
use crate::types::Basic;
use lockstep_protocol::msg;
use std::rc::Rc;

fn flag<'a>(specifiers: &'a mut Specifiers, symbol: &str) -> Option<&'a mut bool> {
    Some(match symbol {
        "typedef" => &mut specifiers.typedef,
        "static" => &mut specifiers.is_static,
        "extern" => &mut specifiers.external,
        "inline" => &mut specifiers.inline,
        "thread_local" => &mut specifiers.thread_local,
        "constexpr" => &mut specifiers.constexpr,
        "friend" => &mut specifiers.friend,
        "explicit" => &mut specifiers.explicit,
        "mutable" => &mut specifiers.mutable,
        "virtual" => &mut specifiers.is_virtual,
        "__host__" => &mut specifiers.host,
        "__device__" => &mut specifiers.device,
        "__global__" => &mut specifiers.global,
        "__shared__" => &mut specifiers.shared,
        "__constant__" => &mut specifiers.constant,
        "__managed__" => &mut specifiers.managed,
        _ => return None,
    })
}

/// The start of a declaration. A struct that is defined there is hoisted out, to be declared first.
#[derive(Default)]
pub struct Head {
    pub specifiers: Specifiers,
    pub templates: Templates,
    pub hoisted: Vec<Decl>,
    /// Whether it may have no type, as constructors and old C's declarations have none.
    pub may_lack_type: bool,
    pub mark: Mark,
}

/// Wraps a type in `_Atomic`.
pub fn atomic(ty: TypeExpr) -> TypeExpr {
    let pos = ty.pos;
    TypeExpr::new(Base::Atomic(Rc::new(ty)), pos)
}

impl Parser<'_> {
    /// specifiers: (storage class | qualifier | attribute | type)*
    ///
    /// There is no type before a constructor, a destructor or a conversion.
    pub(super) fn specifiers(&mut self, head: &mut Head) -> Fallible<Option<TypeExpr>> {
        let mut pos = self.pos();
        let mut base = None;
        let mut words = Vec::new();
        let mut qualifiers = Qualifiers::default();
        let mut is_atomic = false;
        loop {
            self.qualifiers(&mut qualifiers, &mut head.specifiers)?;
            let symbol = self.symbol(0);
            let untyped = base.is_none() && words.is_empty();
            if untyped {
                pos = self.pos();
            }
            if symbol == UNSUPPORTED || symbol == "asm" {
                return Err(self.unsupported_code(&self.peek(0).text));
            } else if symbol == "_Atomic" && (!untyped || self.symbol(1) != "(") {
                is_atomic = self.eat(symbol);
            } else if base.is_none() && is_basic(symbol) {
                self.take();
                words.push(symbol);
            } else if untyped && let Some(named) = self.type_specifier(head)? {
                base = Some(named);
            } else {
                break;
            }
        }
        if words.contains(&"_Complex") {
            base = Some(self.complex_type(words, pos)?);
        } else if !words.is_empty() {
            base = Some(Base::Basic(self.basic_type(&words, pos)?));
        }
        let Some(base) = base else { return Ok(None) };
        let mut ty = TypeExpr::new(base, pos);
        if is_atomic {
            ty = atomic(ty);
        }
        ty.qualifiers = qualifiers;
        Ok(Some(ty))
    }

    /// Reads any type but a built-in one, if one comes next.
    fn type_specifier(&mut self, head: &mut Head) -> Fallible<Option<Base>> {
        let symbol = self.symbol(0);
        let base = match symbol {
            _ if head.may_lack_type && self.is_cpp() && self.at_special_member() => {
                return Ok(None);
            }
            _ if head.may_lack_type && !self.is_cpp() && self.at_implicit_int() => {
                Base::Basic(Basic::Int)
            }
            "" if !self.at_identifier() => return Ok(None),
            "struct" | "class" | "union" => self.record(head)?,
            "enum" => self.enumeration(head)?,
            "auto" | "typeof" | "_Atomic" | "__underlying_type" => self.computed_type()?,
            "decltype" if self.past_decltype_qualifier(self.next).is_none() => {
                self.computed_type()?
            }
            "" | "::" | "typename" | "decltype" => {
                self.eat("typename");
                Base::Named(Rc::new(self.path(Position::Type)?))
            }
            _ => return Ok(None),
        };
        Ok(Some(base))
    }

    fn computed_type(&mut self) -> Fallible<Base> {
        let keyword = self.symbol(0);
        self.take();
        Ok(match keyword {
            "auto" => Base::Auto,
            "_Atomic" => Base::Atomic(Rc::new(self.parenthesized_type()?)),
            "__underlying_type" => Base::Underlying(Rc::new(self.parenthesized_type()?)),
            "decltype" if self.symbol(1) == "auto" => {
                self.skip_parentheses()?;
                Base::DecltypeAuto
            }
            "decltype" => Base::Decltype(self.unevaluated(Self::parenthesized)?),
            _ if self.at_parenthesized_type() => type_of_type(self.parenthesized_type()?),
            _ => Base::TypeOf(self.unevaluated(Self::parenthesized)?),
        })
    }

    /// Returns the type that words such as `unsigned long` spell, or reports that they spell none.
    fn basic_type(&mut self, words: &[&str], pos: Pos) -> Fallible<Basic> {
        basic(words).ok_or_else(|| {
            let message = msg!("cc.unknown-type", name = words.join(" "));
            self.problems.syntax(pos, message)
        })
    }

    fn complex_type(&mut self, mut words: Vec<&str>, pos: Pos) -> Fallible<Base> {
        words.retain(|word| *word != "_Complex");
        if words.is_empty() {
            return Ok(Base::Complex(Basic::Double));
        }
        match self.basic_type(&words, pos)? {
            part if part >= Basic::Float => Ok(Base::Complex(part)),
            _ => Err(self.problems.unsupported(pos, "_Complex int")),
        }
    }

    /// Whether a declarator comes next, with no type before it.
    fn at_implicit_int(&self) -> bool {
        if !self.at_identifier() {
            return self.at("*");
        }
        let is_declarator = match self.symbol(1) {
            ";" | "," | "=" | "[" => true,
            // A call that has strayed out of its function is reported as such.
            "(" => self.symbol(2) == ")" || self.peek(2).kind == Kind::Word,
            _ => false,
        };
        is_declarator && !self.starts_type(self.next)
    }

    /// Whether what comes next is `Name(`, `~Name`, `operator`, or one of those after `Name::`.
    fn at_special_member(&self) -> bool {
        let stream = self.stream;
        let may_be_path = self.at_identifier() && matches!(self.symbol(1), "(" | "::" | "<");
        if !may_be_path || self.context.in_function {
            return false;
        }
        let path = self.look_at_path(self.next);
        if stream.is(path.end - 1, "::") {
            return stream.is_any(path.end, &["~", "operator"]);
        }
        if !stream.is(path.end, "(") || stream.is_any(path.end + 1, &["*", "&"]) {
            return false;
        }
        match path.role {
            Some(Role::Function | Role::FunctionTemplate) if path.is_qualified => true,
            Some(Role::TypeTemplate) => true,
            _ => {
                !path.is_qualified
                    && self.context.class.as_ref() == Some(&self.peek(0).text)
                    && self.past_member_pointer(path.end + 1).is_none()
            }
        }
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
            self.attributes(specifiers)?;
            if self.peek(0).kind != Kind::Word {
                return Ok(());
            }
            match self.symbol(0) {
                "" => return Ok(()),
                "const" => qualifiers.constant = true,
                "volatile" => qualifiers.volatile = true,
                HINT => {}
                symbol => match flag(specifiers, symbol) {
                    Some(flag) => *flag = true,
                    None => return Ok(()),
                },
            }
            self.take();
        }
    }

    /// Reads a type in a place where no struct may be defined.
    pub(super) fn plain_base_type(&mut self) -> Fallible<TypeExpr> {
        self.base_type(&mut Head::default())
    }

    /// Like [`Self::plain_base_type`], but it keeps the specifiers.
    pub(super) fn base_type(&mut self, head: &mut Head) -> Fallible<TypeExpr> {
        let Some(ty) = self.specifiers(head)? else {
            return Err(self.expected(msg!("cc.a-type")));
        };
        if head.hoisted.is_empty() {
            Ok(ty)
        } else {
            Err(self.problems.unsupported_feature(ty.pos, "inline-type"))
        }
    }

    /// Reads a type that a word such as `override` may follow.
    pub(super) fn leading_type_name(&mut self) -> Fallible<TypeExpr> {
        let base = self.plain_base_type()?;
        let declarator = self.declarator(base, Naming::None, &mut Specifiers::default())?;
        Ok(declarator.ty)
    }

    /// type-name: specifiers declarator, with no name
    pub(super) fn type_name(&mut self) -> Fallible<TypeExpr> {
        let ty = self.leading_type_name()?;
        if self.at_identifier() && self.pos().line == self.previous().pos.line {
            let message = msg!("cc.name-in-type", name = &*self.peek(0).text);
            return Err(self.problems.syntax(self.pos(), message));
        }
        Ok(ty)
    }

    pub(super) fn parenthesized_type(&mut self) -> Fallible<TypeExpr> {
        self.expect("(")?;
        let ty = self.bracketed(Self::type_name)?;
        self.expect(")")?;
        Ok(ty)
    }
}

/// `typeof(T)` is `typeof(*(T*)0)`.
fn type_of_type(mut ty: TypeExpr) -> Base {
    let pos = ty.pos;
    ty.derived.push(Derived::Pointer(Qualifiers::default()));
    let zero = node(Form::Number(Basic::Int, 0), pos);
    let pointer = node(Form::Cast(CastKind::C, ty, zero), pos);
    Base::TypeOf(node(Form::Prefix("*", pointer), pos))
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
        (Some("__int128"), 0) if count("int") == 0 => by_sign(Basic::Int128, Basic::UInt128),
        (Some("void"), _) if is_alone => Basic::Void,
        (Some("bool"), _) if is_alone => Basic::Bool,
        (Some("float"), _) if is_alone => Basic::Float,
        (Some("double"), _) if is_alone => Basic::Double,
        (Some("double"), 1) if words.len() == 2 => Basic::LongDouble,
        _ => return None,
    })
}
