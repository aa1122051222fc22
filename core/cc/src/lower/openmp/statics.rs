//! A `static` local is initialised once, however many threads reach it together.

use crate::ast::{Expr, Form};
use crate::ir::{Address, Binary, Operand, Scalar};
use crate::lower::Compiler;
use crate::lower::scopes::LIBRARY;
use crate::problems::Fallible;

impl Expr {
    /// It names nothing, so it can be worked out before `main`, with no lock.
    pub(crate) fn is_literal(&self) -> bool {
        match &self.form {
            Form::Number(..) | Form::Text(_) => true,
            Form::Prefix(_, operand) | Form::Cast(_, operand) => operand.is_literal(),
            Form::Binary(_, left, right) => left.is_literal() && right.is_literal(),
            Form::List { items, .. } => items.iter().all(|item| item.value.is_literal()),
            _ => false,
        }
    }
}

impl Compiler<'_> {
    pub(crate) fn has_threads(&self) -> bool {
        !self.pos.in_library() && self.find_in(LIBRARY, "__static_begin").is_some()
    }

    /// `start` sets the flag `ready`, whose address is also its lock.
    pub(crate) fn start_once(
        &mut self,
        ready: Address,
        start: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let flag = self.pointer_operand(ready);
        let answer = self.service("__static_begin", &[flag])?;
        let is_first = self.binary(Binary::Ne, Scalar::I32, answer, Operand::Narrow(0));
        self.only_if(is_first, &mut |this| {
            start(this)?;
            this.service("__static_end", &[flag]).map(drop)
        })
    }
}
