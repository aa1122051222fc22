//! The parameters of functions, and what follows them in a declarator.

use super::Parser;
use super::declarators::Naming;
use super::keywords::HINT;
use super::paths::named;
use super::scopes::{Entry, Role};
use crate::ast::*;
use crate::lexer::Name;
use crate::problems::Fallible;
use crate::types::Basic;
use lockstep_protocol::msg;
use std::rc::Rc;

/// The template parameters that a lambda's `auto` parameters have become.
type Invented<'a> = Option<&'a mut Vec<TemplateParameter>>;

impl Parser<'_> {
    /// parameters: `(` (parameter (`=` initializer)?),* `,`? `...`? `)`
    ///
    /// They are declared in the scope that is open.
    pub(super) fn parameters(&mut self, mut invented: Invented) -> Fallible<Parameters> {
        self.expect("(")?;
        let mut parameters = Parameters::default();
        if !self.is_cpp() && self.at_old_parameters() {
            return self.old_parameters();
        }
        if self.at("void") && self.symbol(1) == ")" {
            self.take();
        }
        while !self.at(")") && (parameters.list.is_empty() || self.eat(",")) {
            if self.at("...") {
                break;
            }
            let mut parameter = self.parameter(invented.as_deref_mut())?;
            // `int...` has no pack to expand, and so is `int, ...`.
            if parameter.packs.take_if(|packs| packs.is_empty()).is_some() {
                parameters.variadic = true;
            }
            if self.is_cpp() {
                parameter.default = self.after("=", |this| this.bracketed(Self::initializer))?;
            }
            parameters.list.push(parameter);
        }
        parameters.variadic |= self.eat("...");
        self.expect(")")?;
        Ok(parameters)
    }

    /// parameter: specifiers declarator
    pub(super) fn parameter(&mut self, invented: Invented) -> Fallible<Parameter> {
        let mark = self.mentions.mark();
        let base = self.plain_base_type()?;
        let mut declarator = self.declarator(base, Naming::Optional, &mut Specifiers::default())?;
        if matches!(declarator.ty.base, Base::Auto) && declarator.parameters.is_none() {
            let Some(invented) = invented else {
                return Err(self.problems.unsupported(declarator.ty.pos, "f(auto)"));
            };
            invented.push(self.invent(&mut declarator.ty, declarator.is_pack));
        }
        let ty = declarator.ty;
        let pos = declarator.path.as_ref().map_or(ty.pos, |path| path.pos);
        let name = declarator.path.map(|path| path.last.name);
        if let Some(name) = &name {
            let entry = Entry {
                is_pack: declarator.is_pack,
                ..self.entry_since(mark, Role::Value)
            };
            self.declare(name, entry);
        }
        Ok(Parameter {
            name,
            pos,
            ty,
            default: None,
            packs: declarator.is_pack.then(|| self.mentions.expand(mark)),
        })
    }

    /// Puts a new template parameter in the place of `auto`.
    fn invent(&mut self, ty: &mut TypeExpr, is_pack: bool) -> TemplateParameter {
        let name: Name = format!("auto:{}", self.next).into();
        ty.base = Base::Named(Rc::new(named(name.clone(), ty.pos)));
        self.scopes[self.context.scope].is_dependent = true;
        self.mentions.note_dependence();
        if is_pack {
            self.mentions.note_pack(&name);
        }
        TemplateParameter {
            name,
            kind: ParameterKind::Type,
            is_pack,
            default: None,
        }
    }

    /// (qualifier | `&` | `&&` | noexcept | attribute)* (`->` type)?
    pub(super) fn after_parameters(
        &mut self,
        parameters: &mut Parameters,
        specifiers: &mut Specifiers,
    ) -> Fallible<()> {
        if !self.is_cpp() {
            return Ok(());
        }
        loop {
            self.attributes(specifiers)?;
            match self.symbol(0) {
                "const" => parameters.qualifiers.constant = true,
                "volatile" => parameters.qualifiers.volatile = true,
                "&" => parameters.reference = Some(ReferenceKind::Lvalue),
                "&&" => parameters.reference = Some(ReferenceKind::Rvalue),
                HINT => {}
                "noexcept" | "throw" => {
                    parameters.noexcept = Some(self.exception_specification()?);
                    continue;
                }
                _ => break,
            }
            self.take();
        }
        parameters.trailing_result = self.after("->", Self::leading_type_name)?;
        Ok(())
    }

    /// `noexcept` (`(` expression `)`)? | `throw` `(` `)`
    fn exception_specification(&mut self) -> Fallible<Node> {
        let keyword = self.take();
        if keyword.is("throw") {
            self.expect("(")?;
            self.expect(")")?;
        } else if self.at("(") {
            return self.unevaluated(Self::parenthesized);
        }
        Ok(node(Form::Number(Basic::Bool, 1), keyword.pos))
    }

    /// Whether these are the parameters of old C, which are only names.
    fn at_old_parameters(&self) -> bool {
        let is_name = self.at_identifier() && matches!(self.symbol(1), "," | ")");
        self.at(")") || is_name && !self.starts_type(self.next)
    }

    /// old-parameters: name,* `)`
    fn old_parameters(&mut self) -> Fallible<Parameters> {
        let mut list = Vec::new();
        while !self.at(")") && (list.is_empty() || self.eat(",")) {
            let pos = self.pos();
            let name = self.identifier()?;
            self.declare(&name, Entry::new(Role::Value));
            list.push(Parameter {
                name: Some(name),
                pos,
                ty: TypeExpr::new(Base::Basic(Basic::Int), pos),
                default: None,
                packs: None,
            });
        }
        self.expect(")")?;
        Ok(Parameters {
            list,
            is_unspecified: true,
            ..Parameters::default()
        })
    }

    /// Reads the declarations between the parameters of old C and the body, which give them types.
    pub(super) fn old_parameter_types(&mut self, list: &mut Vec<Parameter>) -> Fallible<()> {
        while !list.is_empty() && self.starts_declaration(self.next) {
            let base = self.plain_base_type()?;
            loop {
                let specifiers = &mut Specifiers::default();
                let declarator = self.declarator(base.clone(), Naming::Required, specifiers)?;
                let Some(path) = declarator.path else {
                    return Err(self.expected(msg!("cc.a-name")));
                };
                let is_meant = |known: &&mut Parameter| known.name.as_ref() == Some(path.name());
                let Some(parameter) = list.iter_mut().find(is_meant) else {
                    let message = msg!("cc.not-a-parameter", name = &**path.name());
                    return Err(self.problems.syntax(path.pos, message));
                };
                parameter.ty = declarator.ty;
                if !self.eat(",") {
                    break;
                }
            }
            self.semicolon()?;
        }
        // Outside a definition, the names say nothing.
        if !self.at("{") {
            list.clear();
        }
        Ok(())
    }
}
