//! `throw` and `try`, as calls of `library/language.h` around one node that catches everything.

use crate::ast::{self, Handler};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::build::CONST;
use crate::sema::initialization::Init;
use crate::sema::names::Entity;
use crate::sema::operand::{List, Operand};
use crate::sema::variables::Storage;
use crate::tree::{Exceptions, Expr, ExprKind, StmtKind};
use crate::types::{Basic, Length, Signature, Type};
use lockstep_protocol::msg;

impl Sema<'_> {
    pub(in crate::sema) fn need_exceptions(&mut self) -> Fallible<()> {
        if self.unit.exceptions.is_some() {
            return Ok(());
        }
        let Entity::Variable(variable) = self.library_entity("__unwinding")? else {
            return Err(Failed);
        };
        self.realize(variable)?;
        let Storage::Global(unwinding) = self[variable].storage else {
            return Err(Failed);
        };
        self.unit.exceptions = Some(Exceptions {
            unwinding,
            terminate: self.library_function("__terminate")?,
        });
        Ok(())
    }

    fn require_host(&mut self, name: &str) -> Fallible<()> {
        if self.on_device() {
            return Err(self.error(msg!("cc.host-only", name)));
        }
        Ok(())
    }

    pub(in crate::sema) fn throw(&mut self, written: Option<&ast::Expr>) -> Fallible<Expr> {
        self.require_host("throw")?;
        let Some(written) = written else {
            return self.call_library("__rethrow", Vec::new());
        };
        let operand = self.value(written)?;
        let ty = self.unit.types.decayed(operand.ty);
        // No handler can see a variable that ends before it begins, so that one may be moved.
        let is_dying = matches!(operand.kind, ExprKind::Local(local) if local.0 >= self.body.locals_before_try && !self.body.parameters.contains(&local));
        let value = self.move_or_copy(operand, ty, is_dying)?;
        let size = self.size_expression(ty)?;
        let memory = self.call_library("__allocate_exception", vec![size])?;
        let type_info = self.type_info_pointer(ty)?;
        let destructor = self.destructor_pointer(ty)?;
        self.with_value(memory, &mut |this, kept| {
            let address = this.read(kept);
            let pointer = this.unit.types.pointer(ty);
            let place = this.dereference(this.converted(address.clone(), pointer));
            let construction = this.void(ExprKind::Initialize {
                place,
                value: value.clone(),
            });
            let raise = this.call_library(
                "__throw_exception",
                vec![address, type_info.clone(), destructor.clone()],
            )?;
            this.sequence(construction, raise)
        })
    }

    /// Returns the destructor of a class as a `void (*)(void*)`, or a null pointer.
    fn destructor_pointer(&mut self, ty: Type) -> Fallible<Expr> {
        let signature = Signature::plain(Basic::Void.into(), vec![self.void_pointer()]);
        let function = self.unit.types.function(signature);
        let pointer = self.unit.types.pointer(function);
        Ok(match self.destructor_of(ty)? {
            Some(destructor) => self.function_address(destructor, pointer),
            None => self.zero(pointer),
        })
    }

    pub(super) fn try_statement(
        &mut self,
        written: &ast::Stmt,
        handlers: &[Handler],
    ) -> Fallible<()> {
        self.require_host("try")?;
        self.need_exceptions()?;
        self.body.jumps.add_barrier();
        let mut types = Vec::new();
        for handler in handlers {
            types.push(
                handler
                    .parameter
                    .as_ref()
                    .map(|own| self.resolve(&own.ty))
                    .transpose()?,
            );
        }
        let table = self.handler_table(&types)?;
        let record = self.library_type("__try_block")?;
        let record = self.hidden_variable(record, Init::Default)?;
        let record = self.address_of(record);
        let body = self.block(&mut |this| {
            let count = this.number(Basic::Long, handlers.len() as u64);
            this.emit_service("__enter_try", vec![record.clone(), table.clone(), count])?;
            this.defer_service("__leave_try", vec![record.clone()])?;
            let outer = std::mem::replace(&mut this.body.locals_before_try, this.body.locals.len());
            this.statement(written);
            this.body.locals_before_try = outer;
            Ok(())
        })?;
        let handler = self.block(&mut |this| {
            this.emit_service("__begin_catch", Vec::new())?;
            this.defer_service("__end_catch", Vec::new())?;
            this.emit_handlers(handlers, &types)
        })?;
        self.emit(StmtKind::Try {
            body: Box::new(body),
            handler: Box::new(handler),
        });
        Ok(())
    }

    pub(in crate::sema) fn emit_service(
        &mut self,
        name: &str,
        arguments: Vec<Expr>,
    ) -> Fallible<()> {
        let call = self.call_library(name, arguments)?;
        self.emit_discarded(call)
    }

    fn defer_service(&mut self, name: &str, arguments: Vec<Expr>) -> Fallible<()> {
        let action = self.call_library(name, arguments)?;
        self.emit(StmtKind::Defer {
            action,
            only_if_thrown: false,
        });
        Ok(())
    }

    /// Makes the array of types by which a `throw` knows beforehand whether it will be caught.
    fn handler_table(&mut self, types: &[Option<Type>]) -> Fallible<Expr> {
        let mut entries: Vec<Operand> = Vec::new();
        for ty in types {
            entries.push(match ty {
                Some(ty) => self.type_info_pointer(*ty)?.into(),
                None => self.number(Basic::Null, 0).into(),
            });
        }
        let class = self.library_type("type_info")?;
        let entry = self.unit.types.pointer(Type {
            qualifiers: CONST,
            ..class
        });
        let array = self
            .unit
            .types
            .array(entry, Length::Known(types.len() as u32));
        self.hidden_variable(array, Init::DirectList(List::of(entries, self.pos)))
    }

    fn emit_handlers(&mut self, handlers: &[Handler], types: &[Option<Type>]) -> Fallible<()> {
        let Some(handler) = handlers.first() else {
            return self.emit_service("__rethrow", Vec::new());
        };
        self.at(handler.pos, |this| {
            let (Some(parameter), Some(ty)) = (&handler.parameter, types[0]) else {
                this.mark_step();
                this.statement(&handler.body);
                return Ok(());
            };
            let wanted = this.type_info_pointer(ty)?;
            let found = this.call_library("__caught_as", vec![wanted])?;
            let found = this.hidden_local(found);
            let test = this.truth(found.clone())?;
            let yes = this.block(&mut |this| {
                this.mark_step();
                let address = this.read(found.clone());
                let pointer = this.unit.types.pointer(this.unit.types.referent(ty));
                let caught = this.dereference(this.converted(address, pointer));
                let variable = ast::Variable {
                    path: ast::Path::plain(
                        parameter.name.as_deref().unwrap_or_default(),
                        parameter.pos,
                    ),
                    ty: parameter.ty.clone(),
                    specifiers: ast::Specifiers::default(),
                    initializer: None,
                    width: None,
                    templates: Vec::new(),
                };
                this.declare_local(&variable, Some(Init::Copy(caught.into())))?;
                this.statement(&handler.body);
                Ok(())
            })?;
            let no = this.block(&mut |this| this.emit_handlers(&handlers[1..], &types[1..]))?;
            this.emit(StmtKind::If {
                test,
                yes: Box::new(yes),
                no: Some(Box::new(no)),
                is_written: false,
            });
            Ok(())
        })
    }
}
