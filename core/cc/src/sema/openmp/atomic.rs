//! `atomic`: only the access to the variable is indivisible, so the rest of the statement is worked
//! out first.

use crate::ast::{Action, Form, Node, Path, Stmt, node};
use crate::ir::Binary;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::names::Entity;
use crate::tree::LocalId;
use lockstep_protocol::msg;

const OPERAND: &str = "__operand";

/// They are written alike.
fn same(a: &Node, b: &Node) -> bool {
    match (&a.form, &b.form) {
        (Form::Name(a), Form::Name(b)) => a.name() == b.name(),
        (Form::Number(_, a), Form::Number(_, b)) => a == b,
        (Form::This, Form::This) => true,
        (Form::Prefix(x, a), Form::Prefix(y, b)) => x == y && same(a, b),
        (Form::Binary(x, a, c), Form::Binary(y, b, d)) => x == y && same(a, b) && same(c, d),
        (Form::Subscript(a, c), Form::Subscript(b, d)) => same(a, b) && same(c, d),
        (
            Form::Member {
                object: a,
                member: c,
                ..
            },
            Form::Member {
                object: b,
                member: d,
                ..
            },
        ) => same(a, b) && c.name() == d.name(),
        _ => false,
    }
}

/// The operand that is not part of the update, and the update with [`OPERAND`] in its place.
fn split(update: &Node, reads: bool) -> Option<(Node, Node)> {
    let Form::Binary(symbol, target, value) = &update.form else {
        return None;
    };
    let name = || node(Form::Name(Path::plain(OPERAND, value.pos)), value.pos);
    let with = |symbol, left: &Node, right: Node| {
        node(Form::Binary(symbol, left.clone(), right), update.pos)
    };
    let (operand, value) = match &value.form {
        _ if *symbol != "=" => (value.clone(), name()),
        Form::Binary(sign, own, other) if same(own, target) => {
            (other.clone(), with(sign, own, name()))
        }
        Form::Binary(sign, other, own) if same(own, target) => {
            (other.clone(), with(sign, &name(), own.clone()))
        }
        _ if reads => split(value, false).filter(|_| is_update(value))?,
        _ => return None,
    };
    Some((operand, with(symbol, target, value)))
}

fn is_update(written: &Node) -> bool {
    match written.form {
        Form::Prefix("++" | "--", _) | Form::Postfix(..) => true,
        Form::Binary(symbol, ..) => symbol.ends_with('=') && Binary::from_symbol(symbol).is_none(),
        _ => false,
    }
}

impl Sema<'_> {
    pub(super) fn atomic(&mut self, reads: bool, body: &Stmt) -> Fallible<()> {
        let statements = match &body.action {
            Action::Block(two, _) if reads && two.len() == 2 => &two[..],
            _ => std::slice::from_ref(body),
        };
        self.pos = body.pos;
        self.mark_step();
        let mut updates = Vec::new();
        let mut has_operand = false;
        for statement in statements {
            let update = match &statement.action {
                Action::Expression(update) if is_update(update) => update,
                _ => return Err(self.error(msg!("cc.omp.atomic"))),
            };
            let Some((operand, update)) = split(update, reads).filter(|_| !has_operand) else {
                updates.push(update.clone());
                continue;
            };
            let value = self.value(&operand)?;
            let value = self.scalar(value)?;
            let ty = self.hidden_local(value).ty;
            let variable = self.local_variable(LocalId(self.body.locals.len() - 1), ty);
            self.bind(&OPERAND.into(), Entity::Variable(variable));
            has_operand = true;
            updates.push(update);
        }
        self.emit_service("__runtime_atomic", vec![self.long(reads.into())])?;
        for update in updates {
            self.emit_expression(&update)?;
        }
        self.emit_service("__runtime_plain", Vec::new())
    }
}
