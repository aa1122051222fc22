//! Expressions: the dispatch, and what every operator asks of its operands.

mod allocation;
mod arithmetic;
mod assignment;
mod calls;
mod casts;
mod conditional;
mod invocation;
mod iterators;
mod lambdas;
mod launches;
mod lists;
mod members;
mod names;
mod operators;
mod traits;

pub use invocation::Dispatch;
pub use lambdas::Closure;

use super::Sema;
use super::operand::Operand;
use super::overloads::Allowed;
use crate::ast::{self, Fold, Form, Node};
use crate::extended;
use crate::problems::{Failed, Fallible};
use crate::tree::{Expr, ExprKind};
use crate::types::{Basic, Kind, Type};
use lockstep_protocol::msg;

impl Sema<'_> {
    pub(super) fn expression(&mut self, written: &ast::Expr) -> Fallible<Operand> {
        self.note_expression(written);
        let outer = std::mem::replace(&mut self.body.may_be_dependent, written.may_be_dependent);
        let operand = self.at(written.pos, |this| match &written.form {
            Form::Name(path) => this.name(path),
            Form::Prefix("&", operand) => this.address(operand),
            Form::Member {
                object,
                member,
                arrow,
            } => this.member(object, member, *arrow),
            Form::List { items, .. } => this.list(items),
            Form::Generic(control, associations) => this.generic_selection(control, associations),
            Form::Prefix(symbol, operand) => this.prefix(symbol, operand).map(Operand::Value),
            Form::Binary(symbol, left, right) => {
                this.infix(symbol, left, right).map(Operand::Value)
            }
            Form::Call {
                callee,
                arguments,
                is_dependent,
            } => this
                .call(callee, arguments, *is_dependent)
                .map(Operand::Value),
            form => this.typed_expression(form).map(Operand::Value),
        });
        self.body.may_be_dependent = outer;
        operand
    }

    /// This is apart from [`Self::expression`] so that a long sum takes little of the stack.
    #[inline(never)]
    fn typed_expression(&mut self, form: &Form) -> Fallible<Expr> {
        match form {
            Form::Number(Basic::Char, bits) if self.is_c() => Ok(self.number(Basic::Int, *bits)),
            Form::Number(basic, bits) => Ok(self.number(*basic, *bits)),
            Form::Extended(text) => match extended::parse(text) {
                Some(bits) => Ok(self.prvalue(ExprKind::Extended(bits), Basic::LongDouble.into())),
                None => Err(self.error(msg!("cc.bad-number", text = &**text))),
            },
            Form::Text(bytes) => Ok(self.text(bytes)),
            Form::Suffixed(literal, name) => self.suffixed(literal, name),
            Form::This => {
                let object = self
                    .body
                    .object
                    .clone()
                    .ok_or_else(|| self.no_object("this"))?;
                Ok(self.address_of(object))
            }
            Form::Postfix(symbol, operand) => self.postfix(symbol, operand),
            Form::Conditional { test, yes, no } => self.conditional(test, yes.as_deref(), no),
            Form::Launch {
                kernel,
                sizes,
                arguments,
            } => self.launch(kernel, sizes, arguments),
            Form::Subscript(array, index) => self.subscript(array, index),
            Form::Construct(ty, list) => self.construction(ty, list),
            Form::CompoundLiteral(ty, list) => self.compound_literal(ty, list),
            Form::Cast(kind, ty, operand) => {
                let ty = self.resolve_concrete(ty);
                let operand = self.expression(operand)?;
                self.cast(*kind, operand, ty?)
            }
            Form::SizeOf(ty) => self.size_operator(ty),
            Form::AlignOf(ty) => self.align_operator(ty),
            Form::PackSize(name) => {
                let items = self.concrete_expansion(&[name.clone()].into())?;
                Ok(self.folded(Basic::ULong.into(), items.len() as u64))
            }
            Form::Noexcept(operand) => self.noexcept_operator(operand),
            Form::TypeId(ty) => {
                let ty = self.resolve_concrete(ty)?;
                let pointer = self.type_info_pointer(ty)?;
                Ok(self.dereference(pointer))
            }
            Form::TypeIdOf(operand) => self.type_id_of(operand),
            Form::Trait(name, arguments) => self.type_trait(name, arguments),
            Form::OffsetOf(ty, designators) => self.offset_of(ty, designators),
            Form::New(new) => self.allocate(new),
            Form::Delete { pointer, array } => self.delete(pointer, *array),
            Form::Throw(value) => self.throw(value.as_deref()),
            Form::Fold(fold) => self.fold(fold),
            Form::Lambda(lambda) => self.lambda(lambda),
            Form::Statements(block) => self.statement_expression(block),
            _ => Err(self.error(msg!("cc.no-pack"))),
        }
    }

    /// Analyses an expression that must have a type of its own.
    pub(super) fn value(&mut self, written: &ast::Expr) -> Fallible<Expr> {
        let operand = self.expression(written)?;
        self.value_of(operand)
    }

    pub(super) fn value_of(&mut self, operand: Operand) -> Fallible<Expr> {
        match &operand {
            Operand::Value(value) => Ok(value.clone()),
            Operand::Functions(overloads) => self.at(overloads.pos, |this| {
                match this.lone_function(overloads)? {
                    Some(lone) => this.function_value(overloads, lone),
                    None => Err(this.error(msg!("cc.overloaded", name = &*overloads.name))),
                }
            }),
            Operand::List(list) => {
                Err(self.error_at(list.pos, msg!("cc.not-scalar", found = "{…}")))
            }
        }
    }

    /// Analyses arguments, and expands the packs among them. Each is checked even if one is wrong.
    pub(super) fn operands<'n>(
        &mut self,
        written: impl IntoIterator<Item = &'n Node>,
    ) -> Fallible<Vec<Operand>> {
        let mut all = Vec::new();
        let mut outcome = Ok(());
        for node in written {
            outcome = outcome.and(self.add_operands(node, &mut all));
            if outcome.is_err() && self.is_trial {
                break;
            }
        }
        outcome.map(|()| all)
    }

    fn add_operands(&mut self, written: &Node, all: &mut Vec<Operand>) -> Fallible<()> {
        let Form::Expansion(pattern, packs) = &written.form else {
            all.push(self.expression(written)?);
            return Ok(());
        };
        for scope in self.concrete_expansion(packs)? {
            all.push(self.within(scope, |this| this.expression(pattern))?);
        }
        Ok(())
    }

    fn fold(&mut self, fold: &Fold) -> Fallible<Expr> {
        let mut operands = Vec::new();
        for scope in self.concrete_expansion(&fold.packs)? {
            operands.push(self.within(scope, |this| this.expression(&fold.pattern))?);
        }
        if !fold.from_left {
            operands.reverse();
        }
        if let Some(initial) = &fold.initial {
            operands.insert(0, self.expression(initial)?);
        }
        let mut operands = operands.into_iter();
        let Some(mut result) = operands.next() else {
            return match fold.symbol {
                "&&" | "||" => Ok(self.number(Basic::Bool, (fold.symbol == "&&").into())),
                "," => Ok(self.nothing()),
                symbol => Err(self.error(msg!("cc.bad-operands", symbol, types = ""))),
            };
        };
        for next in operands {
            let pair = if fold.from_left {
                [result, next]
            } else {
                [next, result]
            };
            result = self.binary_operator(fold.symbol, pair)?.into();
        }
        self.value_of(result)
    }

    fn generic_selection(
        &mut self,
        control: &ast::Expr,
        associations: &[(Option<ast::TypeExpr>, Node)],
    ) -> Fallible<Operand> {
        let ty = self.unevaluated(|this| this.value(control))?.ty;
        let ty = self.unit.types.decayed(ty);
        let mut chosen = None;
        for (written, value) in associations {
            let Some(written) = written else {
                chosen = Some(value);
                continue;
            };
            let wanted = self.resolve(written)?;
            // An enum is compatible with its integer type, though not with another enum.
            let is_enum = |own: Type| matches!(own.kind, Kind::Enum { .. });
            let is_underlying = is_enum(ty) != is_enum(wanted)
                && ty.number() == wanted.number()
                && ty.qualifiers == wanted.qualifiers;
            if wanted == ty || is_underlying {
                return self.expression(value);
            }
        }
        let default = chosen.ok_or_else(|| {
            self.error(msg!(
                "cc.bad-operands",
                symbol = "_Generic",
                types = self.spell(ty)
            ))
        })?;
        self.expression(default)
    }

    /// Returns the number or the pointer that a class converts itself to, if there is just one.
    pub(super) fn scalar_type(&mut self, ty: Type) -> Fallible<Option<Type>> {
        if ty.record().is_none() {
            return Ok((!ty.is(Basic::Void)).then(|| self.unit.types.decayed(ty)));
        }
        let mut found = None;
        for overload in self.conversion_functions(ty)? {
            if self[overload.callable].template.is_some()
                || self[overload.callable].written.specifiers.explicit
            {
                continue;
            }
            let result = self.full_signature(overload.callable)?.result;
            let result = self.unit.types.decayed(self.unit.types.referent(result));
            if result.record().is_none()
                && found
                    .replace(result)
                    .is_some_and(|earlier| earlier != result)
            {
                return Ok(None);
            }
        }
        Ok(found)
    }

    /// Reads a number or a pointer. A class may convert itself to one.
    pub(super) fn scalar(&mut self, value: Expr) -> Fallible<Expr> {
        match self.scalar_type(value.ty)? {
            Some(ty) if value.ty.record().is_some() => self.convert(value.into(), ty),
            Some(_) => Ok(self.read(value)),
            None => Err(self.error_at(
                value.pos,
                msg!("cc.not-scalar", found = self.spell(value.ty)),
            )),
        }
    }

    pub(super) fn integer_or_enum(&mut self, value: Expr) -> Fallible<Expr> {
        let value = self.scalar(value)?;
        if !value.ty.is_integer() || value.ty.is(Basic::Null) {
            return Err(self.not_integer(&value));
        }
        self.refuse_wide_integer(value.ty)?;
        Ok(value)
    }

    /// Reads an integer, as an `int` or wider.
    pub(super) fn integer(&mut self, value: Expr) -> Fallible<Expr> {
        let value = self.scalar(value)?;
        let value = self.integer_or_enum(self.narrowed(value))?;
        self.promoted(value.clone())
            .ok_or_else(|| self.not_integer(&value))
    }

    fn not_integer(&mut self, value: &Expr) -> Failed {
        self.error_at(
            value.pos,
            msg!("cc.not-integer", found = self.spell(value.ty)),
        )
    }

    pub(super) fn condition(&mut self, written: &ast::Expr) -> Fallible<Expr> {
        let value = self.value(written)?;
        self.truth(value)
    }

    /// Converts to `bool`, as `if` does.
    pub(super) fn truth(&mut self, value: Expr) -> Fallible<Expr> {
        let boolean = Type::from(Basic::Bool);
        match (&value.kind, value.ty.kind) {
            // In C a comparison has been made an `int`, and need not be tested again.
            (ExprKind::Convert(inner), Kind::Basic(Basic::Int)) if inner.ty.is(Basic::Bool) => {
                Ok(inner.clone())
            }
            (_, Kind::Record(_)) if !self.conversion_functions(value.ty)?.is_empty() => {
                let converted = self.at(value.pos, |this| {
                    this.through_function(value, boolean, Allowed::Explicit)
                })?;
                self.truth(converted)
            }
            (_, Kind::Enum { scoped: true, .. }) => {
                Err(self.at(value.pos, |this| Ok(this.mismatch(&value.into(), boolean)))?)
            }
            _ => {
                let value = self.scalar(value)?;
                Ok(self.converted(value, boolean))
            }
        }
    }
}
