//! A nest of loops whose iterations are numbered from 0, so that any stretch of them can be run.
//!
//! In a rectangular nest, a number is taken apart by division. In any other, the outer loops are
//! walked, and of each innermost loop the part that falls in the stretch is run.

use super::sharing::Copies;
use crate::ast::{Action, Stmt};
use crate::openmp::{Counted, Directive, Listed, Sharing};
use crate::problems::{Failed, Fallible};
use crate::sema::Sema;
use crate::sema::initialization::Init;
use crate::sema::names::Entity;
use crate::tree::{Expr, ExprKind, Loop, StmtKind};
use crate::types::Type;
use lockstep_protocol::msg;

/// The tests of a loop, as `__omp_count` numbers them.
const TESTS: [&str; 5] = ["<", "<=", ">", ">=", "!="];

/// What is worked out before a loop starts.
#[derive(Clone)]
struct Bounds {
    first: Expr,
    step: Expr,
    count: Expr,
}

#[derive(Clone)]
struct Level<'d> {
    counted: Counted<'d>,
    ty: Type,
    /// It has none if they depend on the variable of a loop around it.
    bounds: Option<Bounds>,
}

#[derive(Clone)]
pub struct Nest<'d> {
    levels: Vec<Level<'d>>,
    pub total: Expr,
    pub body: &'d Stmt,
}

/// The iterations from `first` up to `end`. There is at least one.
#[derive(Clone)]
pub struct Stretch {
    pub first: Expr,
    pub end: Expr,
}

/// Makes one iteration, given its number.
pub type Iteration<'w, 'a> = &'w mut dyn FnMut(&mut Sema<'a>, Expr) -> Fallible<()>;

/// The one statement inside any braces.
fn unwrapped(statement: &Stmt) -> &Stmt {
    match &statement.action {
        Action::Block(only, _) if only.len() == 1 => unwrapped(&only[0]),
        _ => statement,
    }
}

impl Nest<'_> {
    /// The values that another function needs, to run a stretch of this nest.
    pub fn carried_with(&self, stretch: &Stretch) -> Vec<Expr> {
        let mut values = vec![
            stretch.first.clone(),
            stretch.end.clone(),
            self.total.clone(),
        ];
        for Bounds { first, step, count } in
            self.levels.iter().filter_map(|level| level.bounds.clone())
        {
            values.extend([first, step, count]);
        }
        values
    }

    /// The nest and the stretch, as that function has them.
    pub fn received(&self, values: &[Expr]) -> (Self, Stretch) {
        let mut nest = Self {
            total: values[2].clone(),
            ..self.clone()
        };
        let all_bounds = nest
            .levels
            .iter_mut()
            .filter_map(|level| level.bounds.as_mut());
        for (bounds, own) in all_bounds.zip(values[3..].chunks(3)) {
            *bounds = Bounds {
                first: own[0].clone(),
                step: own[1].clone(),
                count: own[2].clone(),
            };
        }
        (
            nest,
            Stretch {
                first: values[0].clone(),
                end: values[1].clone(),
            },
        )
    }

    fn is_rectangular(&self) -> bool {
        self.levels.iter().all(|level| level.bounds.is_some())
    }
}

impl<'a> Sema<'a> {
    /// Checks the loops that follow a directive, and counts their iterations.
    pub(super) fn nest<'d>(&mut self, mut directive: &'d Directive) -> Fallible<Nest<'d>> {
        while let Some(inner) = directive.inner() {
            directive = inner;
        }
        let clauses = &directive.clauses;
        let depth = clauses
            .value("collapse")
            .map_or(Ok(1), |depth| self.constant(depth))?;
        let body = directive.body.as_ref().ok_or(Failed)?;
        let mut nest = Nest {
            levels: Vec::new(),
            total: self.long(1),
            body,
        };
        // The types of inner variables may be deduced from the outer ones.
        let types = self.new_scope(self.scope);
        while (nest.levels.len() as i64) < depth {
            let written = if nest.levels.is_empty() {
                body
            } else {
                unwrapped(nest.body)
            };
            let level = self.at(written.pos, |this| {
                let outer = || {
                    nest.levels
                        .iter()
                        .map(|level| level.counted.variable.name())
                };
                let counted = Counted::of(written)
                    .filter(|counted| outer().all(|name| counted.fits_inside(name)));
                let counted = counted.ok_or_else(|| this.error(msg!("cc.omp.loop")))?;
                let name = counted.variable.name();
                if matches!(
                    clauses.sharing(name),
                    Some(Sharing::FirstPrivate | Sharing::Reduction(..))
                ) {
                    return Err(this.error(msg!("cc.omp.counter", name = &**name)));
                }
                let ty = this.within(types, |this| this.counter_type(&counted))?;
                let mut bounds = None;
                if !outer().any(|name| counted.depends_on(name)) {
                    bounds = Some(this.bounds(&counted, ty)?);
                }
                Ok(Level {
                    counted,
                    ty,
                    bounds,
                })
            })?;
            nest.body = level.counted.body;
            nest.levels.push(level);
        }

        if let Some(name) = ["schedule", "ordered", "dist_schedule"]
            .into_iter()
            .find(|name| clauses.has(name))
            && !nest.is_rectangular()
        {
            return Err(self.error(msg!("cc.omp.triangular", name)));
        }
        nest.total = self.count_iterations(&nest)?;
        Ok(nest)
    }

    fn counter_type(&mut self, counted: &Counted) -> Fallible<Type> {
        let mut ty = match counted.declaration {
            Some(declared) => self.resolve(&declared.ty)?,
            None => self.type_of_listed(counted.variable)?,
        };
        if self.has_auto(ty) {
            let first = self.unevaluated(|this| this.expression(counted.first))?;
            ty = self.deduce_declared(ty, &Init::Copy(first))?;
        }
        let is_iterator = self.unit.types.pointee(ty).is_some() || ty.record().is_some();
        if !ty.is_integer() && !is_iterator {
            return Err(self.error(msg!("cc.omp.loop")));
        }
        self.bind(counted.variable.name(), Entity::Unlisted(ty));
        Ok(ty)
    }

    fn bounds(&mut self, counted: &Counted, ty: Type) -> Fallible<Bounds> {
        let first = self.expression(counted.first)?;
        let first = if ty.is_object() {
            self.hidden_variable(ty, Init::Copy(first))?
        } else {
            let first = self.convert(first, ty)?;
            self.kept(first)
        };
        let mut ends = [self.value(counted.bound)?, first.clone()];
        if ty.is_integer() {
            for end in &mut ends {
                let whole = self.integer(end.clone())?;
                *end = self.as_long(whole);
            }
        }
        let distance = self.binary_operator("-", ends.map(Into::into))?;
        let step = self.whole_number(&counted.step)?;
        let is_unit = matches!(step.kind, ExprKind::Constant(1 | u64::MAX));
        if counted.test == "!=" && !is_unit {
            return Err(self.error(msg!("cc.omp.loop")));
        }
        let test = TESTS
            .iter()
            .position(|test| *test == counted.test)
            .unwrap_or(0);
        let count = self.answer_of(
            "__omp_count",
            vec![distance, step.clone(), self.long(test as i64)],
        )?;
        Ok(Bounds { first, step, count })
    }

    fn count_iterations(&mut self, nest: &Nest) -> Fallible<Expr> {
        if nest.is_rectangular() {
            let mut all = nest.levels.iter().filter_map(|level| level.bounds.as_ref());
            let mut total = all.next().map_or(self.long(1), |outer| outer.count.clone());
            for bounds in all {
                total = self.operate("*", total, bounds.count.clone())?;
                total = self.kept(total);
            }
            return Ok(total);
        }
        let total = self.hidden_local(self.long(0));
        self.emit_block(&mut |this| {
            this.declare_counters(nest, &[])?;
            this.walk(&nest.levels, &mut |this, row| {
                this.add_to(&total, row.count.clone())
            })
        })?;
        Ok(total)
    }

    pub(super) fn add_to(&mut self, total: &Expr, more: Expr) -> Fallible<()> {
        let update = self.update("+=", total.clone(), more)?;
        self.emit_discarded(update)
    }

    /// The lists of a directive, with the variables of `simd` loops added, which keep their last values.
    pub(super) fn listed_for(&self, directive: &Directive, nest: &Nest) -> Vec<Listed> {
        let mut all = directive.clauses.listed.clone();
        for Level { counted, .. } in &nest.levels {
            let name = counted.variable.name();
            let known = all.iter().position(|listed| listed.path.name() == name);
            match known {
                Some(known) if counted.declaration.is_some() => _ = all.remove(known),
                Some(known) if matches!(all[known].sharing, Sharing::Linear(_)) => {
                    all[known].sharing = Sharing::LastPrivate
                }
                None if counted.declaration.is_none() && directive.is_simd => {
                    all.push(Listed::implicit(counted.variable, Sharing::LastPrivate))
                }
                _ => {}
            }
        }
        all
    }

    /// Declares the loops' variables, but for those that are listed and so have copies already.
    pub(super) fn declare_counters(&mut self, nest: &Nest, listed: &[Listed]) -> Fallible<()> {
        for Level {
            counted,
            ty,
            bounds,
        } in &nest.levels
        {
            let name = counted.variable.name();
            let has_copy = |listed: &Listed| {
                listed.path.name() == name && !matches!(listed.sharing, Sharing::Shared)
            };
            if !listed.iter().any(has_copy) {
                let first = bounds
                    .as_ref()
                    .map(|bounds| &bounds.first)
                    .filter(|_| ty.is_object());
                self.own_variable(name, *ty, first)?;
                self.note_declared(name, counted.variable.pos);
            }
        }
        Ok(())
    }

    /// Gives a loop's variable its value in iteration `index` of that loop.
    fn count_up(&mut self, level: &Level, bounds: &Bounds, index: Expr) -> Fallible<()> {
        let variable = self.named(level.counted.variable)?;
        self.set_linear(variable, &bounds.first, &bounds.step, index)
    }

    fn set_linear(
        &mut self,
        variable: Expr,
        first: &Expr,
        step: &Expr,
        index: Expr,
    ) -> Fallible<()> {
        let mut value = self.read(index);
        if !matches!(step.kind, ExprKind::Constant(1)) {
            value = self.operate("*", value, step.clone())?;
        }
        if !matches!(first.kind, ExprKind::Constant(0)) {
            value = self.binary_operator("+", [first.clone().into(), value.into()])?;
        }
        if variable.ty.is_integer() {
            value = self.converted(value, variable.ty);
        }
        self.emit_assignment(variable, value)
    }

    /// Walks all but the innermost of these loops, and gives `row` the bounds of that one.
    fn walk(
        &mut self,
        levels: &[Level],
        row: &mut dyn FnMut(&mut Self, &Bounds) -> Fallible<()>,
    ) -> Fallible<()> {
        let level = &levels[0];
        let bounds = match &level.bounds {
            Some(bounds) => bounds.clone(),
            None => self.at(level.counted.variable.pos, |this| {
                this.bounds(&level.counted, level.ty)
            })?,
        };
        if levels.len() == 1 {
            row(self, &bounds)?;
        } else {
            self.emit_count(bounds.count.clone(), &mut |this, index| {
                this.count_up(level, &bounds, index)?;
                this.walk(&levels[1..], row)
            })?;
        }
        self.count_up(level, &bounds, bounds.count.clone())
    }

    /// Emits a loop in which `index`, a variable, goes on up to `end`. Each round is a step.
    pub(super) fn run_to(
        &mut self,
        index: &Expr,
        end: &Expr,
        iteration: Iteration<'_, 'a>,
    ) -> Fallible<()> {
        let body = self.block(&mut |this| iteration(this, index.clone()))?;
        let step = self.collect(&mut |this| {
            this.mark_step();
            this.add_to(index, this.long(1))
        })?;
        let test = self.operate("<", index.clone(), end.clone())?;
        let test = Some(self.truth(test)?);
        self.emit(StmtKind::Loop(Box::new(Loop {
            body,
            step,
            before_test: Vec::new(),
            test,
            tests_first: false,
            is_written: false,
        })));
        Ok(())
    }

    /// Runs a stretch of a nest. `stretch.first` is a variable, which this uses up.
    pub(super) fn run_stretch(
        &mut self,
        nest: &Nest,
        stretch: &Stretch,
        copies: &Copies,
        iteration: Iteration<'_, 'a>,
    ) -> Fallible<()> {
        self.pos = nest.levels[0].counted.pos;
        let mut begin = |this: &mut Self, number: Expr| {
            for linear in &copies.linear {
                this.set_linear(
                    linear.own.clone(),
                    &linear.first,
                    &linear.step,
                    number.clone(),
                )?;
            }
            iteration(this, number)
        };
        if nest.is_rectangular() {
            return self.run_to(&stretch.first, &stretch.end, &mut |this, number| {
                this.take_apart(nest, number.clone())?;
                begin(this, number)
            });
        }

        let passed = self.hidden_local(self.long(0));
        let innermost = &nest.levels[nest.levels.len() - 1];
        self.walk(&nest.levels, &mut |this, row| {
            let first = this.operate("-", stretch.first.clone(), passed.clone())?;
            let first = this.answer_of("__omp_max", vec![first, this.long(0)])?;
            let end = this.operate("-", stretch.end.clone(), passed.clone())?;
            let end = this.answer_of("__omp_min", vec![end, row.count.clone()])?;
            let has_any = this.operate("<", first.clone(), end.clone())?;
            this.emit_if(has_any, &mut |this| {
                this.run_to(&first, &end, &mut |this, index| {
                    this.count_up(innermost, row, index.clone())?;
                    let number = this.operate("+", passed.clone(), index)?;
                    begin(this, number)
                })
            })?;
            this.add_to(&passed, row.count.clone())
        })
    }

    /// Sets the variables of a rectangular nest for the iteration with this number.
    fn take_apart(&mut self, nest: &Nest, number: Expr) -> Fallible<()> {
        let mut rest = number;
        for (depth, level) in nest.levels.iter().enumerate().rev() {
            let Some(bounds) = &level.bounds else {
                continue;
            };
            if depth == 0 {
                return self.count_up(level, bounds, rest);
            }
            let own = self.operate("%", rest.clone(), bounds.count.clone())?;
            self.count_up(level, bounds, own)?;
            rest = self.operate("/", rest, bounds.count.clone())?;
            rest = self.kept(rest);
        }
        Ok(())
    }

    /// Gives the loops' variables the values that they have after the loops.
    pub(super) fn finish_counters(&mut self, nest: &Nest) -> Fallible<()> {
        if !nest.is_rectangular() {
            return Ok(());
        }
        for level in &nest.levels {
            if let Some(bounds) = &level.bounds {
                self.count_up(level, bounds, bounds.count.clone())?;
            }
        }
        Ok(())
    }
}
