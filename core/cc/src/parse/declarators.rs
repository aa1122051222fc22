//! Declarators: the pointers, arrays and parameter lists around a declared name.

use super::names::Role;
use super::{Parser, is_identifier};
use crate::ast::*;
use crate::lexer::Name;
use crate::problems::Fallible;
use std::rc::Rc;

impl Parser<'_> {
    /// pointers: ((`*` | `&` | `&&`) qualifier*)*
    pub(super) fn pointers(
        &mut self,
        ty: &mut TypeExpr,
        specifiers: &mut Specifiers,
    ) -> Fallible<()> {
        while self.at_any(&["*", "&", "&&"]) {
            self.deepen()?;
            let symbol = self.take();
            let mut qualifiers = Qualifiers::default();
            self.qualifiers(&mut qualifiers, specifiers)?;
            ty.derived.push(match &*symbol.text {
                "*" => Derived::Pointer(qualifiers),
                "&" => Derived::Reference(ReferenceKind::Lvalue),
                _ => Derived::Reference(ReferenceKind::Rvalue),
            });
        }
        Ok(())
    }

    /// declarator: pointers (path | `(` declarator `)`)? suffix*
    ///
    /// C's declarators read from the inside out, so each suffix goes into `ty` before whatever the
    /// parentheses held.
    pub(super) fn declarator(
        &mut self,
        ty: &mut TypeExpr,
        specifiers: &mut Specifiers,
    ) -> Fallible<Option<Path>> {
        self.nested(|this| {
            this.pointers(ty, specifiers)?;
            let outer = ty.derived.len();
            let path = this.declarator_core(ty, specifiers)?;
            let qualifier = path.as_ref().and_then(|path| path.qualifiers.last());
            while let Some(suffix) = this.suffix(qualifier.map(|part| &part.name))? {
                this.deepen()?;
                ty.derived.insert(outer, suffix);
            }
            Ok(path)
        })
    }

    fn declarator_core(
        &mut self,
        ty: &mut TypeExpr,
        specifiers: &mut Specifiers,
    ) -> Fallible<Option<Path>> {
        let second = self.peek(1);
        let is_wrapped_name = is_identifier(second) && self.peek(2).is(")") && !self.starts_type(1);
        if self.at("(") && (second.is("*") || second.is("&") || is_wrapped_name) {
            self.take();
            let path = self.declarator(ty, specifiers)?;
            self.expect(")")?;
            return Ok(path);
        }
        if self.at("...") && is_identifier(second) {
            return Err(self.unsupported("variadic-template"));
        }
        if is_identifier(self.peek(0)) || self.at("operator") || self.at("~") {
            return self.path().map(Some);
        }
        Ok(None)
    }

    /// suffix: `[` expression? `]` | parameters
    ///
    /// The parameters of a method that is defined outside its class may use the names of that
    /// `owner`.
    fn suffix(&mut self, owner: Option<&Name>) -> Fallible<Option<Derived>> {
        if self.eat("[") {
            self.skip_qualifiers()?;
            let length = self.unless_at("]", |this| this.bracketed(Self::assignment))?;
            self.expect("]")?;
            return Ok(Some(Derived::Array(length)));
        }
        if self.at("(") && self.starts_parameters() {
            self.names.open(owner);
            let parameters = self.parameters()?;
            self.names.close();
            return Ok(Some(Derived::Function(Rc::new(parameters))));
        }
        Ok(None)
    }

    /// Tells the parameters of a function from the arguments of a constructor.
    fn starts_parameters(&self) -> bool {
        let unknown = !self.in_function && self.look_at_path(1).role.is_none();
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
            let path = self.declarator(&mut ty, &mut Specifiers::default())?;
            let pos = path.as_ref().map_or(ty.pos, |path| path.pos);
            let name = path.map(|path| path.last.name);
            self.skip_qualifiers()?;
            if let Some(name) = &name {
                self.names.declare(name, Role::Value);
            }
            let default = self.after("=", |this| this.bracketed(Self::initializer))?;
            parameters.list.push(Parameter {
                name,
                pos,
                ty,
                default,
            });
        }
        self.expect(")")?;
        Ok(parameters)
    }
}
