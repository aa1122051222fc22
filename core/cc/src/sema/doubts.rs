//! Warns where a text that was taken for C would mean something else in C++.

use super::Sema;
use super::operand::Operand;
use crate::ast::{Base, Expr, Form, TypeExpr};
use crate::library::among;
use crate::types::{Basic, Type};
use lockstep_protocol::{Msg, msg};

/// The functions whose results depend on the precision.
const ROUNDING: &str = "sqrt cbrt hypot pow exp exp2 expm1 log log2 log10 log1p sin cos tan asin \
    acos atan atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma floor ceil \
    round trunc fmod";

/// Whether an expression is a `char` or a `bool` in C++, and an `int` in C.
fn is_wider_in_c(operand: &Expr) -> bool {
    match &operand.form {
        Form::Number(Basic::Char, _) | Form::Prefix("!", _) => true,
        Form::Binary(symbol, ..) => ["<", ">", "<=", ">=", "==", "!=", "&&", "||"].contains(symbol),
        _ => false,
    }
}

impl Sema<'_> {
    fn is_in_doubt(&self) -> bool {
        self.is_c() && self.options.is_language_guessed && !self.is_trial
    }

    fn note_c_meaning(&mut self, meaning: Msg) {
        self.problems
            .warn("c-or-cpp", self.pos, msg!("cc.c-or-cpp", meaning));
    }

    /// C's `abs` takes an `int`, and its `sqrt` a `double`, where C++ has one for each type.
    pub(super) fn note_overload_in_cpp(
        &mut self,
        name: &str,
        function: &Operand,
        arguments: &[Operand],
    ) {
        let is_librarys =
            matches!(function, Operand::Functions(own) if self[own.all[0].callable].in_library());
        if !self.is_in_doubt() || !is_librarys {
            return;
        }
        let types: Vec<Basic> = arguments
            .iter()
            .filter_map(|own| own.ty()?.number())
            .collect();
        let is_single = types.iter().all(|&own| own == Basic::Float);
        if name == "abs" && types.iter().any(|&own| own > Basic::UInt) {
            self.note_c_meaning(msg!("cc.c-or-cpp.abs"));
        } else if (is_single || types.contains(&Basic::LongDouble)) && among(ROUNDING, name) {
            let suffix = if is_single { "f" } else { "l" };
            let other = [name, suffix].concat();
            self.note_c_meaning(msg!("cc.c-or-cpp.precision", name, other));
        }
    }

    pub(super) fn note_size_in_cpp(&mut self, written: &TypeExpr, ty: Type) {
        if !self.is_in_doubt() {
            return;
        }
        if ty.record().is_some() && self.unit.types.size(ty) == Some(0) {
            self.note_c_meaning(msg!("cc.c-or-cpp.empty"));
        }
        let Base::TypeOf(operand) = &written.base else {
            return;
        };
        if is_wider_in_c(operand) {
            self.note_c_meaning(msg!("cc.c-or-cpp.size"));
        } else if let Form::Name(path) = &operand.form
            && self.is_hidden_by_tag(path.name())
        {
            self.note_c_meaning(msg!("cc.c-or-cpp.tag", name = &**path.name()));
        }
    }

    fn is_hidden_by_tag(&self, name: &str) -> bool {
        let mut scopes = self.outwards(self.scope).map(|scope| &self[scope]);
        scopes
            .find(|scope| scope.names.contains_key(name) || scope.tags.contains_key(name))
            .is_some_and(|scope| !scope.names.contains_key(name))
    }
}
