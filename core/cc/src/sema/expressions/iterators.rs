//! The iterators of `vector` and `string` are pointers here, which makes loops over them fast. In
//! gcc's library they are classes in `std`, and programs rely on two things that follow from that.

use crate::library::among;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::operand::Operand;
use crate::tree::{Callee, Expr, ExprKind};
use crate::types::Kind;

/// These return real pointers in gcc's library too.
const POINTER_FUNCTIONS: &str = "data c_str get release what allocate addressof";

impl Sema<'_> {
    /// Whether this is a call of something in `std` that may have returned an iterator.
    fn is_returned_iterator(&self, value: &Expr) -> bool {
        let ExprKind::Call(call) = &value.kind else {
            return false;
        };
        let Callee::Function(function) = call.callee else {
            return false;
        };
        let Some(&Some(callable)) = self.origins.get(function.0) else {
            return false;
        };
        matches!(value.ty.kind, Kind::Pointer(_))
            && Some(self.enclosing_namespace(self[callable].home)) == self.standard_namespace()
            && !among(POINTER_FUNCTIONS, &self.unit.functions[function.0].name)
    }

    /// Whether a call with these arguments finds the functions of `std`, as `sort(v.begin(), ..)`
    /// does. A pointer in a variable may have been an iterator, and counts if nothing else is found.
    pub(super) fn has_iterator(&self, arguments: &[Operand], is_last_resort: bool) -> bool {
        arguments.iter().any(|argument| match argument {
            Operand::Value(value) if matches!(value.ty.kind, Kind::Pointer(_)) => {
                is_last_resort && value.is_place() || self.is_returned_iterator(value)
            }
            _ => false,
        })
    }

    /// Puts a returned iterator in a temporary, so that `--v.end()` has something to change.
    pub(super) fn changeable_iterator(&mut self, value: Expr) -> Fallible<Expr> {
        if !self.is_returned_iterator(&value) {
            return Ok(value);
        }
        let temporary = self.materialize(value)?;
        let address = self.address_of(temporary);
        Ok(self.dereference(address))
    }
}
