//! `atomic`: no other thread runs between two calls of the runtime.

use crate::ast;
use crate::openmp::{Atomic, Clauses, OPERAND};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::tree::Category;
use lockstep_protocol::msg;

impl Sema<'_> {
    pub(super) fn atomic(&mut self, clauses: &Clauses, body: &ast::Stmt) -> Fallible<()> {
        self.pos = body.pos;
        self.mark_step();
        let Some(atomic) = Atomic::of(clauses, body, self.is_c()) else {
            let kind = ["compare", "capture", "read", "write"]
                .into_iter()
                .find(|kind| clauses.has(kind));
            let example = match kind {
                Some("compare") => "x = x < e ? e : x",
                Some("capture") => "v = x++",
                Some("read") => "v = x",
                Some(_) => "x = e",
                None => return Err(self.error(msg!("cc.omp.atomic"))),
            };
            return Err(self.error(msg!(
                "cc.omp.atomic-form",
                name = kind.unwrap_or_default(),
                example
            )));
        };
        let variable = self.unevaluated(|this| this.value(&atomic.variable))?;
        if variable.category != Category::Lvalue || variable.ty.is_object() {
            return Err(self.error(msg!("cc.omp.atomic-type", found = self.spell(variable.ty))));
        }
        if let Some(operand) = &atomic.operand {
            let operand = self.value(operand)?;
            let operand = self.scalar(operand)?;
            let operand = self.hidden_local(operand);
            self.bind_place(OPERAND, operand);
        }

        let keeps_read = clauses.has("read") || clauses.has("capture");
        self.service("__runtime_atomic", vec![self.long(keeps_read.into())])?;
        for step in &atomic.steps {
            self.emit_expression(step)?;
        }
        if atomic.steps.is_empty() {
            self.sealed(body)?;
        }
        self.service("__runtime_plain", Vec::new())
    }
}
