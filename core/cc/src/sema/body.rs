//! The function whose body is being analysed. Outside any function there is a scratch one.

use super::Sema;
use super::functions::CallableId;
use super::names::ScopeId;
use super::statements::Jumps;
use crate::ir::Side;
use crate::ir::debug::Probe;
use crate::lexer::Name;
use crate::problems::{Fallible, Pos};
use crate::tree::*;
use crate::types::{Basic, Type};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub struct Body {
    /// It tells this body's locals from those of the function around it.
    pub serial: u32,
    pub function: Option<FunctionId>,
    pub side: Side,
    /// It holds `auto` until the first `return`.
    pub result: Type,
    /// The result as it was declared, if that has `auto` in it.
    pub deduced_from: Option<Type>,
    /// Whether the result is `decltype(auto)`.
    pub keeps_category: bool,
    /// `*this`.
    pub object: Option<Expr>,
    pub receiver: Option<Receiver>,
    /// In a constructor or the destructor of a class with virtual bases, it points to the stage.
    pub stage: Option<Expr>,
    pub parameters: Vec<LocalId>,
    pub locals: Vec<Local>,
    /// The parameters that a wrapper hands on as they are, with no copy or move.
    pub handed_on: Vec<Expr>,
    /// The values of the locals that are constants.
    pub constants: FxHashMap<LocalId, Contents>,
    /// The places that stand for constants of an outer function, by their nodes, with their values.
    pub borrowed_constants: FxHashMap<*const Expression, (Expr, u64)>,
    /// The statements so far of the innermost block.
    pub statements: Vec<Stmt>,
    /// How many locals there were when the innermost `try` began.
    pub locals_before_try: usize,
    /// How many steps have been marked.
    pub steps: usize,
    pub jumps: Jumps,
    /// The OpenMP constructs around the present statement, outermost first.
    pub regions: Vec<super::openmp::Region>,
    pub effects: Effects,
    pub mentions: Vec<(Pos, Probe)>,
    /// Whether this is an operand of `sizeof` or its like, which never runs.
    pub is_unevaluated: bool,
    /// Whether a template's parameters stand for themselves here, and not for arguments.
    pub is_pattern: bool,
    /// See [`crate::ast::Expr::may_be_dependent`]. This is of the innermost expression.
    pub may_be_dependent: bool,
    /// Whether this is a `decltype` in a trial, where any narrowing is a failure.
    pub refuses_narrowing: bool,
}

/// What running some code would set off.
#[derive(Default)]
pub struct Effects {
    pub callees: Vec<FunctionId>,
    /// See [`Definition::may_raise`].
    pub may_raise: bool,
}

impl Body {
    pub fn new(serial: u32) -> Self {
        Self {
            serial,
            function: None,
            side: Side::Both,
            result: Basic::Void.into(),
            deduced_from: None,
            keeps_category: false,
            object: None,
            receiver: None,
            stage: None,
            parameters: Vec::new(),
            locals: Vec::new(),
            handed_on: Vec::new(),
            constants: FxHashMap::default(),
            borrowed_constants: FxHashMap::default(),
            statements: Vec::new(),
            locals_before_try: 0,
            steps: 0,
            jumps: Jumps::default(),
            regions: Vec::new(),
            effects: Effects::default(),
            mentions: Vec::new(),
            is_unevaluated: false,
            is_pattern: false,
            may_be_dependent: true,
            refuses_narrowing: false,
        }
    }

    fn into_definition(self, start: Pos, end: Pos) -> Definition {
        Definition {
            named_result: self.jumps.named_result(),
            labels: self.jumps.label_count,
            parameters: self.parameters,
            receiver: self.receiver,
            locals: self.locals,
            body: Stmt {
                kind: StmtKind::Block(self.statements, end),
                pos: start,
            },
            mentions: self.mentions,
            callees: self.effects.callees,
            may_raise: self.effects.may_raise,
        }
    }
}

impl Sema<'_> {
    pub(super) fn on_device(&self) -> bool {
        matches!(self.body.side, Side::Device | Side::Kernel)
    }

    /// Starts a new body, and returns the one that it interrupts.
    fn interrupt(&mut self) -> Box<Body> {
        self.bodies += 1;
        std::mem::replace(&mut self.body, Box::new(Body::new(self.bodies)))
    }

    /// Does `work` in another scope, and apart from the present function.
    #[inline(always)]
    pub(super) fn elsewhere<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.interrupt();
        let result = self.within(scope, work);
        self.body = outer;
        result
    }

    /// Gives a function the body that `work` makes. That leaves `self.pos` at the closing brace.
    pub(super) fn write_function(
        &mut self,
        function: FunctionId,
        work: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let outer = self.interrupt();
        let start = self.pos;
        self.body.function = Some(function);
        self.body.side = self.unit.functions[function.0].side;
        self.body.result = self.unit.functions[function.0].result;
        let outcome = work(self).and_then(|()| self.check_gotos());
        let body = std::mem::replace(&mut self.body, outer);
        let entry = &mut self.unit.functions[function.0];
        entry.result = body.result;
        entry.parameters = body
            .parameters
            .iter()
            .map(|local| body.locals[local.0].ty.unqualified())
            .collect();
        entry.definition = Some(Rc::new(body.into_definition(start, self.pos)));
        self.pos = start;
        outcome
    }

    /// Adds a function that returns nothing and has no body yet.
    pub(super) fn new_function(
        &mut self,
        name: Name,
        side: Side,
        origin: Option<CallableId>,
    ) -> FunctionId {
        self.origins.push(origin);
        self.unit.functions.push(Function {
            name,
            namespaces: Vec::new(),
            pos: self.pos,
            first_use: self.user_pos(),
            side,
            linkage: Linkage::default(),
            result: Basic::Void.into(),
            parameters: Vec::new(),
            variadic: false,
            is_constexpr: false,
            is_noexcept: false,
            is_root: false,
            intrinsic: None,
            definition: None,
            fallback: None,
        });
        FunctionId(self.unit.functions.len() - 1)
    }

    /// Analyses something that never runs, and returns what it would have set off too.
    #[inline(always)]
    pub(super) fn with_effects<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Effects) {
        let was_unevaluated = std::mem::replace(&mut self.body.is_unevaluated, true);
        let outer = std::mem::take(&mut self.body.effects);
        let result = work(self);
        self.body.is_unevaluated = was_unevaluated;
        (result, std::mem::replace(&mut self.body.effects, outer))
    }

    #[inline(always)]
    pub(super) fn unevaluated<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.with_effects(work).0
    }

    pub(super) fn new_local(&mut self, name: Option<Name>, ty: Type) -> LocalId {
        self.body.locals.push(Local {
            name,
            ty,
            pos: self.pos,
            align: 1,
            is_shared: false,
        });
        LocalId(self.body.locals.len() - 1)
    }

    /// Adds a parameter that has no name, and returns what it holds or refers to.
    pub(super) fn hidden_parameter(&mut self, ty: Type) -> Expr {
        let local = self.new_local(None, ty);
        self.body.parameters.push(local);
        self.local(local)
    }

    /// Keeps a scalar in a local that has no name, and returns its place.
    pub(super) fn hidden_local(&mut self, value: Expr) -> Expr {
        let local = self.new_local(None, value.ty);
        self.emit(StmtKind::Declare(local));
        let place = self.local(local);
        self.emit_initialization(place.clone(), value);
        place
    }

    pub(super) fn emit(&mut self, kind: StmtKind) {
        self.body.statements.push(Stmt {
            kind,
            pos: self.pos,
        });
    }

    pub(super) fn emit_discarded(&mut self, value: Expr) -> Fallible<()> {
        let discarded = self.discarded(value)?;
        self.emit(StmtKind::Evaluate(discarded));
        Ok(())
    }

    pub(super) fn emit_initialization(&mut self, place: Expr, value: Expr) {
        if !matches!(value.kind, ExprKind::Uninitialized) {
            let initialization = self.void(ExprKind::Initialize { place, value });
            self.emit(StmtKind::Evaluate(initialization));
        }
    }

    /// Marks the start of one of the user's statements.
    pub(super) fn mark_step(&mut self) {
        if !self.pos.in_library() {
            self.body.steps += 1;
            self.emit(StmtKind::Step);
        }
    }

    /// Returns the statements that `work` emits.
    pub(super) fn collect(
        &mut self,
        work: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<Vec<Stmt>> {
        let outer = std::mem::take(&mut self.body.statements);
        let outcome = work(self);
        let statements = std::mem::replace(&mut self.body.statements, outer);
        outcome.map(|()| statements)
    }

    /// Makes a block, with a scope of its own. `work` may leave `self.pos` at the closing brace.
    pub(super) fn block(
        &mut self,
        work: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<Stmt> {
        let pos = self.pos;
        let scope = self.new_scope(self.scope);
        let barriers = self.body.jumps.barriers.len();
        let statements = self.within(scope, |this| this.collect(work));
        self.body.jumps.barriers.truncate(barriers);
        let end = std::mem::replace(&mut self.pos, pos);
        Ok(Stmt {
            kind: StmtKind::Block(statements?, end),
            pos,
        })
    }

    pub(super) fn emit_block(
        &mut self,
        work: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let block = self.block(work)?;
        self.body.statements.push(block);
        Ok(())
    }

    /// Emits an `if` that the user did not write.
    pub(super) fn emit_if(
        &mut self,
        test: Expr,
        work: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let test = self.truth(test)?;
        let yes = Box::new(self.block(work)?);
        self.emit(StmtKind::If {
            test,
            yes,
            no: None,
            is_written: false,
        });
        Ok(())
    }

    /// Emits a loop that the user did not write. `work` gets each `long` index below `count`.
    pub(super) fn emit_count(
        &mut self,
        count: Expr,
        work: &mut dyn FnMut(&mut Self, Expr) -> Fallible<()>,
    ) -> Fallible<()> {
        let index = self.hidden_local(self.number(Basic::Long, 0));
        let test = self.operate("<", index.clone(), count)?;
        let test = Some(self.truth(test)?);
        let body = self.block(&mut |this| work(this, index.clone()))?;
        let next = self.increment("++", index, false)?;
        let step = self.collect(&mut |this| this.emit_discarded(next.clone()))?;
        self.emit(StmtKind::Loop(Box::new(Loop {
            body,
            step,
            before_test: Vec::new(),
            test,
            tests_first: true,
            is_written: false,
        })));
        Ok(())
    }
}
