//! `auto`, which is deduced as a template's parameter is.

use super::deduction::Deduction;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::tree::Expr;
use crate::types::{Argument, Kind, Type};
use lockstep_protocol::msg;

impl Sema<'_> {
    /// Works out a type that has `auto` in it from its first value.
    pub(in crate::sema) fn deduce_auto(&mut self, declared: Type, value: &Expr) -> Fallible<Type> {
        let mut deduction = Deduction::of_auto();
        let matches = self.deduce_from(declared, &value.clone().into(), 0, &mut deduction)?;
        match deduction.arguments.pop() {
            Some(Some(Argument::Type(ty))) if matches => Ok(self.replace_auto(declared, ty)),
            _ => Err(self.error(msg!("cc.cannot-deduce"))),
        }
    }

    pub(in crate::sema) fn replace_auto(&mut self, declared: Type, with: Type) -> Type {
        let ty = match declared.kind {
            Kind::Auto => with,
            Kind::Pointer(inner) => {
                let inner = self.replace_auto(self.unit.types[inner], with);
                self.unit.types.pointer(inner)
            }
            Kind::Reference(inner, kind) => {
                let inner = self.replace_auto(self.unit.types[inner], with);
                self.unit.types.reference(inner, kind)
            }
            _ => declared,
        };
        self.unit.types.qualified(ty, declared.qualifiers)
    }
}
