//! How globals and statics get their first values, and how they are destroyed.
//!
//! A constant value is there before anything runs. Any other is given by a function that runs
//! before `main`, or on first use if the variable is local or belongs to a thread.

use super::VariableId;
use crate::ir::{Side, Space};
use crate::lexer::Name;
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::functions::CallableId;
use crate::sema::names::{LIBRARY, ScopeId};
use crate::tree::Call;
use crate::tree::Callee;
use crate::tree::{Expr, ExprKind, FunctionId, GlobalId, Linkage, StmtKind};
use crate::types::{Basic, Signature, Type};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Startup {
    /// The library's initialisers, which run before the program's.
    early: Vec<FunctionId>,
    /// The functions with the attribute `constructor`, which run before their file's initialisers.
    constructors: Vec<FunctionId>,
    /// The initialisers of thread-local globals, and the function that runs them all once in a thread.
    in_thread: Vec<FunctionId>,
    thread_starter: Option<FunctionId>,
    /// The functions through which a use of a thread-local global reaches the file that defines it.
    own_starters: Vec<(GlobalId, FunctionId)>,
    started_in_thread: BTreeSet<GlobalId>,
    /// The globals that C has defined with no value, and may yet define with one.
    pub tentative: BTreeSet<GlobalId>,
    /// Those of them whose types had no size yet.
    pub incomplete: Vec<VariableId>,
    /// The static members of instances that have no definition yet, each with its class's scope.
    pub undefined: Vec<(VariableId, ScopeId)>,
}

type Value<'a, 'b> = &'a mut dyn FnMut(&mut Sema<'b>) -> Fallible<Expr>;

impl<'b> Sema<'b> {
    /// `value` analyses the initialiser, in the function that will run it.
    pub(super) fn start_global(
        &mut self,
        global: GlobalId,
        in_function: bool,
        is_constexpr: bool,
        value: Value<'_, 'b>,
    ) -> Fallible<()> {
        if in_function {
            let value = value(self)?;
            let work = self.dynamic_work(global, value, is_constexpr)?;
            return if work.is_empty() {
                Ok(())
            } else {
                self.emit_once(global, &work)
            };
        }
        let entry = &self.unit.globals[global.0];
        let (is_shared, is_thread_local) = (
            entry.linkage.is_weak && !entry.linkage.symbol.is_empty(),
            entry.is_thread_local,
        );
        let function = self.new_function(Name::default(), Side::Host, None);
        let mut is_needed = false;
        self.write_function(function, &mut |this| {
            let value = value(this)?;
            let work = this.dynamic_work(global, value, is_constexpr)?;
            is_needed = !work.is_empty();
            match is_needed && is_shared {
                true => this.emit_once(global, &work),
                false => work
                    .into_iter()
                    .try_for_each(|action| this.emit_discarded(action)),
            }
        })?;
        if !is_needed {
            self.unit.functions[function.0].definition = None;
        } else if is_thread_local {
            self.startup.in_thread.push(function);
            self.startup.started_in_thread.insert(global);
            self.starter_of(global);
        } else if self.pos.in_library() {
            self.startup.early.push(function);
        } else {
            self.unit.initializers.push(function);
        }
        Ok(())
    }

    /// Gives a global its value now, if that is a constant. Returns what is left for the run to do.
    fn dynamic_work(
        &mut self,
        global: GlobalId,
        mut value: Expr,
        is_constexpr: bool,
    ) -> Fallible<Vec<Expr>> {
        let ty = self.unit.globals[global.0].ty;
        let mut work = Vec::new();
        if ty.number().is_none() {
            value = self.map_bound_temporaries(&value, &mut |this, temporary| {
                this.made_static(temporary, is_constexpr, &mut work)
            })?;
        }
        let contents = match value.kind {
            ExprKind::Uninitialized => Some(Default::default()),
            _ if is_constexpr => Some(self.evaluate(&value, Some(global))?),
            _ => self.try_evaluate(&value, Some(global)),
        };
        let destructor = self.destructor_of(ty)?;
        let place = self.global_place(global);
        match contents {
            Some(contents) => {
                let is_fixed = is_constexpr && !self.has_mutable_part(ty)
                    || ty.qualifiers.constant
                        && !ty.qualifiers.volatile
                        && (ty.scalar().is_some() || ty.is_wide_integer());
                let entry = &mut self.unit.globals[global.0];
                entry.contents = contents;
                let may_move =
                    entry.space == Space::Host || entry.space == Space::Device && is_constexpr;
                if is_fixed && may_move && !entry.is_thread_local {
                    entry.space = Space::Literal;
                }
            }
            None if self.is_c() && self.is_found_by_running(&value) => {
                return Err(self.error(lockstep_protocol::msg!("cc.static-initializer")));
            }
            None => work.push(self.void(ExprKind::Initialize {
                place: place.clone(),
                value,
            })),
        }
        if let Some(destructor) = destructor.filter(|_| !self.pos.in_library() && !self.on_device())
        {
            work.push(self.destroy_at_exit(global, destructor)?);
        }
        Ok(work)
    }

    /// Whether a value is plainly no constant. gcc works out more than C asks, such as `sqrt(2)`.
    fn is_found_by_running(&self, value: &Expr) -> bool {
        match &value.kind {
            ExprKind::Convert(inner) => self.is_found_by_running(inner),
            ExprKind::Binary { left, right, .. } => {
                self.is_found_by_running(left) || self.is_found_by_running(right)
            }
            ExprKind::Load { place, .. } => !place.ty.qualifiers.constant,
            ExprKind::Call(call) => {
                let is_librarys = matches!(call.callee, Callee::Function(id)
                    if self.unit.functions[id.0].pos.in_library());
                !is_librarys || value.ty.number().is_none() && !value.ty.is_object()
            }
            _ => false,
        }
    }

    /// Moves a temporary that a global is bound to into a global of its own.
    fn made_static(
        &mut self,
        temporary: Expr,
        is_constexpr: bool,
        work: &mut Vec<Expr>,
    ) -> Fallible<Expr> {
        let ExprKind::Temporary { value, .. } = &temporary.kind else {
            return Err(Failed);
        };
        let global = self.new_global(Name::default(), temporary.ty, Linkage::default());
        work.extend(self.dynamic_work(global, value.clone(), is_constexpr)?);
        Ok(self.make(ExprKind::Global(global), temporary.ty, temporary.category))
    }

    fn destroy_at_exit(&mut self, global: GlobalId, destructor: FunctionId) -> Fallible<Expr> {
        let is_per_thread = self.unit.globals[global.0].is_thread_local
            && self[LIBRARY].entity("__at_thread_exit").is_some();
        let parameters = if is_per_thread {
            vec![self.void_pointer()]
        } else {
            Vec::new()
        };
        let function = self.new_function(Name::default(), Side::Host, None);
        self.write_function(function, &mut |this| {
            for &parameter in &parameters {
                this.hidden_parameter(parameter);
            }
            let place = this.global_place(global);
            this.body.effects.callees.push(destructor);
            this.emit_discarded(this.void(ExprKind::Destroy { place, destructor }))
        })?;
        let ty = self
            .unit
            .types
            .function(Signature::plain(Basic::Void.into(), parameters));
        let ty = self.unit.types.pointer(ty);
        let pointer = self.function_address(function, ty);
        if is_per_thread {
            return self.call_library(
                "__at_thread_exit",
                vec![pointer, self.number(Basic::Null, 0)],
            );
        }
        self.call_library("atexit", vec![pointer])
    }

    fn new_flag(&mut self, linkage: Linkage, is_thread_local: bool) -> Fallible<Expr> {
        let flag = self.new_global(Name::default(), Basic::Int.into(), linkage);
        if is_thread_local {
            self.make_thread_local(flag)?;
        }
        Ok(self.global_place(flag))
    }

    /// Emits work that is done only the first time, however many threads or files get here.
    fn emit_once(&mut self, global: GlobalId, work: &[Expr]) -> Fallible<()> {
        let entry = &self.unit.globals[global.0];
        if entry.space == Space::Device && entry.owner.is_some() {
            return Err(self.error(lockstep_protocol::msg!("cc.not-constant")));
        }
        let mut linkage = entry.linkage.clone();
        if !linkage.symbol.is_empty() {
            linkage.symbol += " is ready";
        }
        let is_thread_local = entry.is_thread_local;
        let is_contended = entry.owner.is_some()
            && !is_thread_local
            && self[LIBRARY].entity("__static_begin").is_some();
        let flag = self.new_flag(linkage, is_thread_local)?;
        let address = self.address_of(flag.clone());
        let lock = self.converted(address, Basic::Long.into());
        let is_first = if is_contended {
            self.call_library("__static_begin", vec![lock.clone()])?
        } else {
            self.unary_operator("!", flag.clone())?
        };
        self.emit_if(is_first, &mut |this| {
            if is_contended {
                let action = this.call_library("__static_end", vec![lock.clone()])?;
                this.emit(StmtKind::Defer {
                    action,
                    only_if_thrown: false,
                });
            }
            for action in work {
                this.emit_discarded(action.clone())?;
            }
            this.emit_initialization(flag.clone(), this.number(Basic::Int, 1));
            Ok(())
        })
    }

    fn call_made_up(&mut self, function: FunctionId) -> Expr {
        self.body.effects.callees.push(function);
        let call = Call {
            callee: Callee::Function(function),
            arguments: Vec::new(),
            in_order: 0,
        };
        self.prvalue(ExprKind::Call(Box::new(call)), Type::from(Basic::Void))
    }

    /// As with gcc, a thread's first use of one of a file's thread-local globals initialises them all.
    pub(super) fn started_in_thread(&mut self, global: GlobalId, place: Expr) -> Fallible<Expr> {
        let entry = &self.unit.globals[global.0];
        if !entry.is_thread_local || self.body.is_unevaluated || self.is_c() {
            return Ok(place);
        }
        let starter = if !entry.is_defined {
            self.starter_of(global)
        } else if self.startup.started_in_thread.contains(&global) {
            self.thread_starter()
        } else {
            return Ok(place);
        };
        let start = self.call_made_up(starter);
        self.sequence(start, place)
    }

    fn thread_starter(&mut self) -> FunctionId {
        let starter = match self.startup.thread_starter {
            Some(starter) => starter,
            None => self.new_function(Name::default(), Side::Host, None),
        };
        self.startup.thread_starter = Some(starter);
        starter
    }

    /// The function that starts a global which is defined further down, or in another file.
    fn starter_of(&mut self, global: GlobalId) -> FunctionId {
        let mut known = self.startup.own_starters.iter();
        if let Some(&(_, starter)) = known.find(|(own, _)| *own == global) {
            return starter;
        }
        let starter = self.new_function(Name::default(), Side::Host, None);
        self.startup.own_starters.push((global, starter));
        starter
    }

    /// If no file has anything to run for the global, its starter falls back on an empty function.
    fn write_own_starters(&mut self) {
        for (global, starter) in std::mem::take(&mut self.startup.own_starters) {
            let mut linkage = self.unit.globals[global.0].linkage.clone();
            if !linkage.symbol.is_empty() {
                linkage.symbol.insert_str(0, "starter of ");
            }
            self.unit.functions[starter.0].linkage = linkage;
            let outcome = if self.startup.started_in_thread.contains(&global) {
                self.write_function(starter, &mut |this| {
                    let all = this.thread_starter();
                    let call = this.call_made_up(all);
                    this.emit_discarded(call)
                })
            } else {
                let empty = self.new_function(Name::default(), Side::Host, None);
                self.unit.functions[starter.0].fallback = Some(empty);
                self.write_function(empty, &mut |_| Ok(()))
            };
            outcome.ok();
        }
    }

    pub(in crate::sema) fn finish_variables(&mut self) {
        for variable in std::mem::take(&mut self.startup.incomplete) {
            self.complete_tentative(variable).ok();
        }
        for (variable, class) in std::mem::take(&mut self.startup.undefined) {
            self.define_from_outside(variable, class).ok();
        }
        let registers = self[LIBRARY]
            .functions("atexit")
            .iter()
            .any(|own| self[own.callable].function.is_some());
        if registers && self.unit.finalizer.is_none() {
            self.unit.finalizer = self.library_function("__run_at_exit").ok();
        }
    }

    pub(in crate::sema) fn run_before_main(&mut self, callable: CallableId) -> Fallible<()> {
        let takes_nothing = self[callable].template.is_none()
            && !self[callable].is_method
            && self.signature(callable)?.parameters.is_empty();
        if !takes_nothing {
            return Err(self.problems.unsupported(self.user_pos(), "constructor"));
        }
        let function = self.function_for(callable)?;
        if !self.startup.constructors.contains(&function) {
            self.startup.constructors.push(function);
        }
        Ok(())
    }

    pub(in crate::sema) fn finish_startup(&mut self) {
        let mut early = std::mem::take(&mut self.startup.early);
        // Only the file that defines such a function runs it.
        for &function in &self.startup.constructors {
            if self.unit.functions[function.0].definition.is_some() {
                early.push(function);
            }
        }
        self.unit.initializers.splice(..0, early);
        self.write_own_starters();
        let Some(starter) = self.startup.thread_starter else {
            return;
        };
        let outcome = self.write_function(starter, &mut |this| {
            let flag = this.new_flag(Linkage::default(), true)?;
            let is_first = this.unary_operator("!", flag.clone())?;
            this.emit_if(is_first, &mut |this| {
                this.emit_initialization(flag.clone(), this.number(Basic::Int, 1));
                for function in this.startup.in_thread.clone() {
                    let call = this.call_made_up(function);
                    this.emit_discarded(call)?;
                }
                Ok(())
            })
        });
        outcome.ok();
    }
}
