//! Local variables.

use super::VariableId;
use crate::ast;
use crate::lexer::Name;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::sema::constants::bits_of;
use crate::sema::initialization::Init;
use crate::sema::names::Entity;
use crate::sema::resolve::Lengths;
use crate::tree::{Expr, ExprKind, LocalId, StmtKind};
use crate::types::{Kind, Length, Type};
use lockstep_protocol::msg;

impl Sema<'_> {
    /// `given` takes the place of the initialiser, as in a range-based `for`.
    pub(in crate::sema) fn declare_local(
        &mut self,
        written: &ast::Variable,
        given: Option<Init>,
    ) -> Fallible<Option<VariableId>> {
        let lengths = if self.on_device() {
            Lengths::MustBeConstant
        } else {
            Lengths::Computed
        };
        let ty = self.written_type(written, lengths)?;
        if let Some(signature) = self.unit.types.signature(ty) {
            return self
                .declare_with_signature(written, &signature)
                .map(|()| None);
        }
        let name = written.path.name();
        let local = self.new_local(Some(name.clone()).filter(|name| !name.is_empty()), ty);
        self.body.locals[local.0].pos = written.path.pos;
        self.body.locals[local.0].align = self.alignment(written.specifiers.align.as_ref())?;
        let variable = self.local_variable(local, ty);
        // It is in scope in its own initialiser, as in `p = malloc(sizeof *p)`, if its type is known.
        let is_known = !self.has_auto(ty) && !matches!(ty.kind, Kind::Array(_, Length::Unknown));
        if is_known {
            self.name_local(name, variable)?;
        }
        let init = match given {
            Some(init) => init,
            None => self.written_init(written.initializer.as_ref())?,
        };
        let ty = self.settled_type(written, ty, &init)?;
        self.require_initializer(name, ty, &init)?;
        let is_initialized = !matches!(init, Init::Default);
        let value = self.variable_value(ty, init)?;
        let ty = if matches!(ty.kind, Kind::Array(_, Length::Unknown)) {
            value.ty
        } else {
            ty
        };
        self.body.locals[local.0].ty = ty;
        self[variable].ty = ty;
        if !is_known {
            self.name_local(name, variable)?;
        }
        self.note_constant(variable, local, &value, written.specifiers.constexpr)?;
        if self.is_variably_modified(ty)
            || !self.is_c() && (is_initialized || !matches!(value.kind, ExprKind::Uninitialized))
        {
            self.body.jumps.add_barrier();
        }
        // A `constexpr` number has been worked out already, and must not cost the run its calls.
        let value = match self[variable].constant {
            Some(bits) if written.specifiers.constexpr && ty.number().is_some() => {
                self.prvalue(ExprKind::Constant(bits), ty.unqualified())
            }
            _ => value,
        };
        self.start_local(local, value)?;
        self.note_declared(name, written.path.pos);
        Ok(Some(variable))
    }

    fn name_local(&mut self, name: &Name, variable: VariableId) -> Fallible<()> {
        if name.is_empty() {
            Ok(())
        } else {
            self.introduce(name, Entity::Variable(variable))
        }
    }

    pub(super) fn require_initializer(
        &mut self,
        name: &str,
        ty: Type,
        init: &Init,
    ) -> Fallible<()> {
        let element = self.unit.types.innermost(ty);
        let has_no_value = element
            .record()
            .is_none_or(|record| self[record].is_plain && !self[record].is_empty);
        let is_unset_const = ty.qualifiers.constant && !self.is_c() && has_no_value;
        if matches!(init, Init::Default) && (ty.is_reference() || is_unset_const) {
            return Err(self.error(msg!("cc.needs-initializer", name)));
        }
        Ok(())
    }

    pub(super) fn variable_value(&mut self, ty: Type, init: Init) -> Fallible<Expr> {
        let gets_length =
            matches!(ty.kind, Kind::Array(_, Length::Unknown)) && !matches!(init, Init::Default);
        if gets_length {
            self.require_instantiable(self.unit.types.innermost(ty))?;
        } else if !ty.is_reference() {
            self.require_instantiable(ty)?;
        }
        match init {
            Init::Copy(operand) => self.convert(operand, ty),
            init => self.initialize(ty, init),
        }
    }

    fn note_constant(
        &mut self,
        variable: VariableId,
        local: LocalId,
        value: &Expr,
        is_constexpr: bool,
    ) -> Fallible<()> {
        let ty = self[variable].ty;
        let contents = match ty.number() {
            _ if is_constexpr => Some(self.evaluate(value, None)?),
            Some(_) if ty.qualifiers.constant && !ty.qualifiers.volatile => {
                self.try_evaluate(value, None)
            }
            _ => None,
        };
        if let Some(contents) = contents {
            self[variable].constant = bits_of(&contents, ty).filter(|_| !ty.is_reference());
            self.body.constants.insert(local, contents);
        }
        Ok(())
    }

    /// Emits a local's beginning, and arranges its end.
    pub(in crate::sema) fn start_local(&mut self, local: LocalId, value: Expr) -> Fallible<()> {
        let ty = self.body.locals[local.0].ty;
        self.emit(StmtKind::Declare(local));
        let place = self.local_place(local);
        let mut extended = Vec::new();
        let mut value = value;
        if ty.is_reference() || ty.is_object() {
            value = self.map_bound_temporaries(&value, &mut |_, temporary| {
                extended.push(temporary.clone());
                Ok(temporary)
            })?;
        }
        if extended.is_empty() {
            self.emit_initialization(place, value);
        } else {
            let initialization = self.void(ExprKind::Initialize { place, value });
            self.emit(StmtKind::Extend {
                initialization,
                extended,
            });
        }
        if let Some(destructor) = self.destructor_of(ty)? {
            self.body.jumps.add_barrier();
            self.emit(StmtKind::DestroyLater(local, destructor));
        }
        Ok(())
    }

    /// Declares a variable that has no name, and returns what it holds or refers to.
    pub(in crate::sema) fn hidden_variable(&mut self, ty: Type, init: Init) -> Fallible<Expr> {
        let value = self.variable_value(ty, init)?;
        let local = self.new_local(None, ty);
        self.start_local(local, value)?;
        Ok(self.local(local))
    }

    /// Declares a variable with a value that is of its type already. If `kept_as` is a reference,
    /// the value is an address, though the variable goes on being a `ty`.
    pub(in crate::sema) fn named_local(
        &mut self,
        name: &Name,
        ty: Type,
        kept_as: Type,
        value: Expr,
    ) -> Fallible<(VariableId, LocalId)> {
        let local = self.new_local(Some(name.clone()), kept_as);
        let variable = self.local_variable(local, ty);
        self.introduce(name, Entity::Variable(variable))?;
        self.start_local(local, value)?;
        Ok((variable, local))
    }
}
