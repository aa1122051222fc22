//! Declarators: the pointers, arrays and parameter lists around a declared name.

use super::Parser;
use super::lookahead::Within;
use super::paths::Position;
use super::scopes::{ScopeId, ScopeKind};
use super::specifiers::atomic;
use crate::ast::*;
use crate::problems::Fallible;
use std::rc::Rc;

/// Whether a declarator has a name.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    Required,
    /// It declares a parameter, which may be a pack.
    Optional,
    None,
}

pub struct Declarator {
    pub ty: TypeExpr,
    pub path: Option<Path>,
    /// Whether it has a `...`.
    pub is_pack: bool,
    /// The scope of its initialiser, which is in its class if its name is qualified.
    pub scope: ScopeId,
    /// The scope of the parameters that are nearest to its name.
    pub parameters: Option<ScopeId>,
}

impl Parser<'_> {
    /// pointers: ((`*` | `&` | `&&` | path `::` `*`) qualifier*)*
    pub(super) fn pointers(
        &mut self,
        ty: &mut TypeExpr,
        specifiers: &mut Specifiers,
    ) -> Fallible<()> {
        loop {
            let mut class = None;
            if self.is_cpp() && self.past_member_pointer(self.next).is_some() {
                class = Some(Rc::new(self.path(Position::Type)?));
                self.expect("::")?;
            }
            let symbol = self.symbol(0);
            let is_reference = self.is_cpp() && matches!(symbol, "&" | "&&");
            if symbol != "*" && !is_reference {
                return Ok(());
            }
            self.deepen()?;
            self.take();
            let mut qualifiers = Qualifiers::default();
            self.qualifiers(&mut qualifiers, specifiers)?;
            ty.derived.push(match (symbol, class) {
                (_, Some(class)) => Derived::MemberPointer(class, qualifiers),
                ("*", None) => Derived::Pointer(qualifiers),
                ("&", None) => Derived::Reference(ReferenceKind::Lvalue),
                _ => Derived::Reference(ReferenceKind::Rvalue),
            });
            if self.eat("_Atomic") {
                *ty = atomic(ty.clone());
            }
        }
    }

    pub(super) fn declarator(
        &mut self,
        base: TypeExpr,
        naming: Naming,
        specifiers: &mut Specifiers,
    ) -> Fallible<Declarator> {
        let outer = self.context.scope;
        let mut declarator = Declarator {
            ty: base,
            path: None,
            is_pack: false,
            scope: outer,
            parameters: None,
        };
        self.extend_declarator(&mut declarator, naming, specifiers)?;
        self.context.scope = outer;
        Ok(declarator)
    }

    /// declarator: pointers `...`? (path | `(` declarator `)`)? suffix*
    ///
    /// C's declarators read from the inside out, so each suffix goes into the type before whatever
    /// the parentheses held.
    fn extend_declarator(
        &mut self,
        declarator: &mut Declarator,
        naming: Naming,
        specifiers: &mut Specifiers,
    ) -> Fallible<()> {
        self.nested(|this| {
            this.pointers(&mut declarator.ty, specifiers)?;
            let outer = declarator.ty.derived.len();
            this.declarator_core(declarator, naming, specifiers)?;
            while let Some(suffix) = this.suffix(declarator, naming, specifiers)? {
                this.deepen()?;
                let derived = &mut declarator.ty.derived;
                derived.insert(outer.min(derived.len()), suffix);
            }
            Ok(())
        })
    }

    fn declarator_core(
        &mut self,
        declarator: &mut Declarator,
        naming: Naming,
        specifiers: &mut Specifiers,
    ) -> Fallible<()> {
        if self.opens_inner_declarator(self.next, naming) {
            self.take();
            self.skip_qualifiers()?;
            self.extend_declarator(declarator, naming, specifiers)?;
            return self.expect(")");
        }
        declarator.is_pack = naming == Naming::Optional && self.eat("...");
        if naming != Naming::None && (self.at_identifier() || self.at_any(&["operator", "::"])) {
            let path = self.path(Position::Declarator)?;
            self.enter_owner(&path);
            declarator.scope = self.context.scope;
            declarator.path = Some(path);
        }
        Ok(())
    }

    /// What follows the name of a member that is defined outside its class may use that class's
    /// names.
    pub(super) fn enter_owner(&mut self, path: &Path) {
        if let Within::Scope(owner) = self.owner_of(path) {
            self.context.scope = self.scopes.reopen(self.context.scope, owner);
        }
    }

    /// suffix: `[` expression? `]` | parameters
    fn suffix(
        &mut self,
        declarator: &mut Declarator,
        naming: Naming,
        specifiers: &mut Specifiers,
    ) -> Fallible<Option<Derived>> {
        self.attributes(specifiers)?;
        if self.eat("[") {
            self.skip_qualifiers()?;
            if self.symbol(1) == "]" {
                self.eat("*");
            }
            let length = self.unless_at("]", |this| this.bracketed(Self::assignment))?;
            self.expect("]")?;
            return Ok(Some(Derived::Array(length)));
        }
        if !self.at("(") {
            return Ok(None);
        }
        let may_be_initializer =
            naming == Naming::Required && self.is_cpp() && self.context.class.is_none();
        if may_be_initializer && !self.opens_parameters(self.next) {
            return Ok(None);
        }
        let outer = self.open_scope(ScopeKind::Block);
        declarator.parameters.get_or_insert(self.context.scope);
        let mut parameters = self.parameters(None)?;
        self.after_parameters(&mut parameters, specifiers)?;
        self.context.scope = outer;
        Ok(Some(Derived::Function(Rc::new(parameters))))
    }

    /// Reads the type that follows `operator`.
    pub(super) fn conversion_type(&mut self) -> Fallible<TypeExpr> {
        let mut ty = self.plain_base_type()?;
        self.pointers(&mut ty, &mut Specifiers::default())?;
        Ok(ty)
    }
}
