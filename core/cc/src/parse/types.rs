//! Specifiers and declarators.

use super::names::Role;
use super::{Parser, is_identifier};
use crate::ast::*;
use crate::lexer::Kind;
use crate::problems::Fallible;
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

/// These change nothing that can be seen here.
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

/// A keyword that can begin a declaration.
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
            || self.look_at_path(ahead).0 == Some(Role::Type)
    }

    /// As against an expression such as `dim3(2, 2)`. Two names in a row can only be a declaration.
    pub(super) fn starts_declaration(&self, ahead: usize) -> bool {
        let token = self.peek(ahead);
        let (role, end) = match &*token.text {
            word if is_basic_word(word) => (Some(Role::Type), ahead + 1),
            word if is_type_word(word) => return true,
            _ => self.look_at_path(ahead),
        };
        let (after, next) = (self.peek(end), self.peek(end + 1));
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
        let (mut pos, mut base, mut words) = (self.pos(), None, Vec::new());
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
                "auto" => base = self.eat("auto").then_some(Base::Auto),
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
            let words: Vec<&str> = words.iter().map(|word| &**word).collect();
            base = Some(Base::Basic(match basic(&words) {
                Some(basic) => basic,
                None if words.contains(&"double") && words.contains(&"long") => {
                    return Err(self.problems.unsupported(pos, "long double"));
                }
                None => {
                    return Err(self
                        .problems
                        .syntax(pos, msg!("cc.unknown-type", name = words.join(" "))));
                }
            }));
        }
        Ok(base.map(|base| TypeExpr {
            qualifiers,
            ..TypeExpr::new(base, pos)
        }))
    }

    /// `Name(`, `~Name`, `operator`, or one of those after `Name::`.
    fn at_special_member(&self) -> bool {
        let (role, end) = self.look_at_path(0);
        let after = self.peek(end);
        if end == 0 || self.peek(end - 1).is("::") {
            return after.is("~") || after.is("operator");
        }
        let own =
            end == 1 && self.class.as_ref() == Some(&self.peek(0).text) && !self.peek(2).is("*");
        after.is("(") && (own && !self.in_function || end > 2 && role == Some(Role::Value))
    }

    /// Qualifiers, storage classes and attributes, which may stand almost anywhere.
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

    /// Reads the parentheses after `__attribute__`. Most attributes change nothing, and are skipped.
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

    /// A type where no struct may be defined.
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

    pub(super) fn pointers(
        &mut self,
        ty: &mut TypeExpr,
        specifiers: &mut Specifiers,
    ) -> Fallible<()> {
        while ["*", "&", "&&"].contains(&&*self.peek(0).text) {
            self.deepen()?;
            let (symbol, mut qualifiers) = (self.take(), Qualifiers::default());
            self.qualifiers(&mut qualifiers, specifiers)?;
            ty.derived.push(match symbol.is("*") {
                true => Derived::Pointer(qualifiers),
                false => Derived::Reference {
                    rvalue: symbol.is("&&"),
                },
            });
        }
        Ok(())
    }

    /// declarator: pointers (path | `(` declarator `)`)? (`[` expression? `]` | `(` parameters `)`)*
    pub(super) fn declarator(
        &mut self,
        ty: &mut TypeExpr,
        specifiers: &mut Specifiers,
    ) -> Fallible<Option<Path>> {
        self.nested(|this| {
            this.pointers(ty, specifiers)?;
            let (outer, mut path) = (ty.derived.len(), None);
            let wrapped_name =
                is_identifier(this.peek(1)) && this.peek(2).is(")") && !this.starts_type(1);
            if this.at("(") && (this.peek(1).is("*") || this.peek(1).is("&") || wrapped_name) {
                this.take();
                path = this.declarator(ty, specifiers)?;
                this.expect(")")?;
            } else if this.at("...") && is_identifier(this.peek(1)) {
                return Err(this
                    .problems
                    .unsupported_feature(this.pos(), "variadic-template"));
            } else if is_identifier(this.peek(0)) || this.at("operator") || this.at("~") {
                path = Some(this.path()?);
            }
            let owner = path
                .as_ref()
                .and_then(|path| path.qualifiers.last())
                .map(|part| part.name.clone());
            loop {
                let suffix = if this.eat("[") {
                    this.qualifiers(&mut Qualifiers::default(), &mut Specifiers::default())?;
                    let length = if this.at("]") {
                        None
                    } else {
                        Some(this.bracketed(Self::assignment)?)
                    };
                    this.expect("]")?;
                    Derived::Array(length)
                } else if this.at("(") && this.starts_parameters() {
                    this.names.open(owner.as_ref());
                    let parameters = this.parameters()?;
                    this.names.close();
                    Derived::Function(Rc::new(parameters))
                } else {
                    return Ok(path);
                };
                this.deepen()?;
                ty.derived.insert(outer, suffix);
            }
        })
    }

    /// As against the arguments of a constructor.
    fn starts_parameters(&self) -> bool {
        let unknown = !self.in_function && self.look_at_path(1).0.is_none();
        self.peek(1).is(")") || self.peek(1).is("...") || unknown || self.starts_declaration(1)
    }

    /// parameters: `(` (specifiers declarator (`=` expression)?),* `...`? `)`
    pub(super) fn parameters(&mut self) -> Fallible<Parameters> {
        self.expect("(")?;
        let mut parameters = Parameters::default();
        if self.at("void") && self.peek(1).is(")") {
            self.take();
        }
        while !self.at(")") && (parameters.list.is_empty() || self.eat(",")) {
            if self.eat("...") {
                parameters.variadic = true;
                break;
            }
            let mut ty = self.plain_base_type()?;
            let name = self
                .declarator(&mut ty, &mut Specifiers::default())?
                .map(|path| path.last.name);
            self.qualifiers(&mut Qualifiers::default(), &mut Specifiers::default())?;
            name.iter()
                .for_each(|name| self.names.declare(name, Role::Value, false));
            let default = if self.eat("=") {
                Some(self.bracketed(Self::initializer)?)
            } else {
                None
            };
            parameters.list.push(Parameter { name, ty, default });
        }
        self.expect(")")?;
        Ok(parameters)
    }
}

fn basic(words: &[&str]) -> Option<Basic> {
    let count = |wanted: &str| words.iter().filter(|word| **word == wanted).count();
    let (unsigned, signed, longs) = (count("unsigned"), count("signed"), count("long"));
    let mut rest = words
        .iter()
        .copied()
        .filter(|word| !["unsigned", "signed", "long", "int"].contains(word));
    let (main, plain) = (rest.next(), words.len() == 1);
    if rest.next().is_some() || unsigned + signed > 1 || count("int") > 1 {
        return None;
    }
    Some(match (main, longs) {
        (None, 0) => [Basic::Int, Basic::UInt][unsigned],
        (None, 1) => [Basic::Long, Basic::ULong][unsigned],
        (None, 2) => [Basic::LongLong, Basic::ULongLong][unsigned],
        (Some("short"), 0) => [Basic::Short, Basic::UShort][unsigned],
        (Some("char"), 0) if count("int") == 0 => {
            [Basic::Char, Basic::SChar, Basic::UChar][signed + 2 * unsigned]
        }
        (Some("void"), _) if plain => Basic::Void,
        (Some("bool" | "_Bool"), _) if plain => Basic::Bool,
        (Some("float"), _) if plain => Basic::Float,
        (Some("double"), _) if plain => Basic::Double,
        _ => return None,
    })
}
