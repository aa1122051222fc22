//! `for` and `sections`: the runtime numbers the iterations from 0, and hands them out in chunks.

use crate::ast::{Action, Stmt};
use crate::ir::{Address, Binary, End, Op, Operand, Scalar};
use crate::lower::Compiler;
use crate::lower::scopes::Entity;
use crate::lower::value::Value;
use crate::openmp::{Clauses, Construct, Counted, Listed, Sharing};
use crate::problems::Fallible;
use crate::types::Basic;
use lockstep_protocol::msg;

/// After the kinds of `omp_sched_t`.
const SECTIONS: u64 = 5;

/// One of the loops that are shared, with all that is worked out before it starts.
struct Level {
    first: Value,
    step: Operand,
    count: Operand,
}

/// The one statement inside any braces.
fn unwrapped(statement: &Stmt) -> &Stmt {
    match &statement.action {
        Action::Block(only, _) if only.len() == 1 => unwrapped(&only[0]),
        _ => statement,
    }
}

impl Compiler<'_> {
    pub(super) fn shared_loop(&mut self, clauses: &Clauses, written: &Stmt) -> Fallible<()> {
        let depth = clauses
            .collapse
            .as_ref()
            .map_or(Ok(1), |depth| self.constant(depth))?;
        let (mut loops, mut levels, mut body) = (Vec::new(), Vec::new(), written);
        let (mut listed, mut total) = (clauses.listed.clone(), Operand::Wide(1));
        while (loops.len() as i64) < depth.max(1) {
            let inner = if loops.is_empty() {
                body
            } else {
                unwrapped(body)
            };
            let counted = self.at(inner.pos, |this| {
                Counted::of(inner).ok_or_else(|| this.error(msg!("cc.omp.loop")))
            })?;
            // Every bound is worked out once, before the outermost loop starts.
            if loops
                .iter()
                .any(|outer: &Counted| counted.depends_on(outer.variable.name()))
            {
                return Err(self
                    .problems
                    .unsupported_feature(inner.pos, "triangular-collapse"));
            }
            let level = self.at(inner.pos, |this| this.level(&counted))?;
            total = self.binary(Binary::Mul, Scalar::I64, total, level.count);
            if clauses
                .sharing(counted.variable.name())
                .is_none_or(|sharing| sharing == Sharing::Shared)
            {
                listed.retain(|listed| listed.path.name() != counted.variable.name());
                listed.push(Listed {
                    path: counted.variable.clone(),
                    sharing: Sharing::Private,
                    section: None,
                });
            }
            body = counted.body;
            levels.push(level);
            loops.push(counted);
        }
        let (kind, chunk) = clauses.schedule.as_ref().map_or((1, None), |schedule| {
            (schedule.kind, schedule.chunk.as_ref())
        });
        let chunk = self.whole_number(chunk, 0)?;
        self.service(
            "__runtime_loop",
            &[
                total,
                Operand::Wide(kind.into()),
                chunk,
                Operand::Wide(clauses.ordered.into()),
            ],
        )?;
        self.scoped(|this| {
            let copies = this.privatize(&listed)?;
            let variables = loops
                .iter()
                .map(|counted| this.named(counted.variable))
                .collect::<Fallible<Vec<_>>>()?;
            this.pos = written.pos;
            this.each_iteration(&mut |this, index, next| {
                let mut rest = index;
                for (depth, (level, variable)) in levels.iter().zip(&variables).enumerate().rev() {
                    let own = if depth > 0 {
                        this.binary(Binary::Rem, Scalar::I64, rest, level.count)
                    } else {
                        rest
                    };
                    this.count_up(variable, level, own)?;
                    if depth > 0 {
                        rest = this.binary(Binary::Div, Scalar::I64, rest, level.count);
                    }
                }
                this.sealed(body, Some(next));
                Ok(())
            })?;
            for (level, variable) in levels.iter().zip(&variables) {
                this.count_up(variable, level, level.count)?;
            }
            this.keep_last(&copies)?;
            this.reduce(&copies, written)
        })?;
        self.closing_barrier(clauses, written)
    }

    fn level(&mut self, counted: &Counted) -> Fallible<Level> {
        let name = counted.variable.name();
        let ty = match counted.declaration.map(|declaration| &declaration.action) {
            Some(Action::Declarations(declarations)) => {
                let shown = self.body.function.variables.len();
                let mentioned = self.program.debug.mentions.len();
                let scope = self.new_scope(self.scope);
                let ty = self.within(scope, |this| {
                    this.unevaluated(|this| {
                        declarations
                            .iter()
                            .try_for_each(|declaration| this.declare(declaration))
                    })?;
                    this.type_of_listed(counted.variable)
                })?;
                self.body.function.variables.truncate(shown);
                self.program.debug.mentions.truncate(mentioned);
                ty
            }
            _ => self.type_of_listed(counted.variable)?,
        };
        let first = self.cleaning_up(|this| {
            this.expression(counted.first)
                .and_then(|first| this.convert(first, ty))
        })?;
        let first = self.operand(ty, first);
        let distance = self.cleaning_up(|this| {
            let mut ends = [this.expression(counted.bound)?, first.clone()];
            for end in ends.iter_mut().filter(|_| ty.number().is_some()) {
                let long = this.as_long(end.clone())?;
                *end = this.operand(Basic::Long, long);
            }
            let [bound, first] = ends;
            this.operate("-", bound, first)
                .and_then(|distance| this.as_long(distance))
        })?;
        let step = self.whole_number(Some(&counted.step), 0)?;
        let test = ["<", "<=", ">", ">=", "!="]
            .iter()
            .position(|known| *known == counted.test)
            .unwrap_or(0);
        let count = self.service("__omp_count", &[distance, step, Operand::Wide(test as u64)])?;
        if counted.declaration.is_some() {
            self.bind(name, Entity::Unlisted(ty));
        }
        Ok(Level { first, step, count })
    }

    /// Gives a loop's variable its value in iteration `index`.
    fn count_up(&mut self, variable: &Value, level: &Level, index: Operand) -> Fallible<()> {
        let offset = match level.step {
            Operand::Wide(1) => index,
            step => self.binary(Binary::Mul, Scalar::I64, index, step),
        };
        let offset = self.operand(Basic::Long, offset);
        let from_zero =
            self.scalar(level.first.clone())?.1.bits() == Some(0) && variable.ty.is_integer();
        let value = if from_zero {
            offset
        } else {
            self.operate("+", level.first.clone(), offset)?
        };
        let (value, place): (Operand, Address) =
            (self.convert(value, variable.ty)?, self.address(variable)?);
        self.store(variable.ty, place, value);
        Ok(())
    }

    /// Runs `work` with each iteration that this thread is given, and the block that goes on to the next.
    fn each_iteration(
        &mut self,
        work: &mut dyn FnMut(&mut Self, Operand, u32) -> Fallible<()>,
    ) -> Fallible<()> {
        let [chunk, body, next, ask, after] = [(); 5].map(|()| self.body.block());
        let [index, end] = [(); 2].map(|()| self.register(Scalar::I64));
        let now = Operand::Register(index);
        self.end_block(End::Jump(ask));
        self.body.start(chunk);
        let last = self.service("__runtime_chunk_end", &[])?;
        self.emit_to(Some(end), Op::Move(last));
        self.fall_into(body);
        work(self, now, next)?;
        self.fall_into(next);
        self.mark();
        self.emit_to(
            Some(index),
            Op::Binary(Binary::Add, Scalar::I64, now, Operand::Wide(1)),
        );
        let more = self.binary(Binary::Lt, Scalar::I64, now, Operand::Register(end));
        self.branch(more, body, ask, false);
        self.body.start(ask);
        let first = self.service("__runtime_chunk", &[])?;
        self.emit_to(Some(index), Op::Move(first));
        let has_one = self.binary(Binary::Le, Scalar::I64, Operand::Wide(0), now);
        self.branch(has_one, chunk, after, false);
        self.body.start(after);
        Ok(())
    }

    pub(super) fn sections(&mut self, clauses: &Clauses, written: &Stmt) -> Fallible<()> {
        let Action::Block(statements, _) = &written.action else {
            return Err(self.error(msg!("cc.omp.sections")));
        };
        let mut sections: Vec<Vec<&Stmt>> = Vec::new();
        for statement in statements {
            match (&statement.action, sections.last_mut()) {
                (Action::Directive(inner), _) if inner.construct == Construct::Section => {
                    sections.push(Vec::from_iter(&inner.body))
                }
                (_, Some(section)) => section.push(statement),
                (_, None) => sections.push(vec![statement]),
            }
        }
        self.service(
            "__runtime_loop",
            &[sections.len() as u64, SECTIONS, 1, 0].map(Operand::Wide),
        )?;
        self.scoped(|this| {
            let copies = this.privatize(&clauses.listed)?;
            this.each_iteration(&mut |this, index, _| {
                for (number, section) in (0..).zip(&sections) {
                    let is_this =
                        this.binary(Binary::Eq, Scalar::I64, index, Operand::Wide(number));
                    this.only_if(is_this, &mut |this| {
                        this.scoped(|this| {
                            section
                                .iter()
                                .try_for_each(|statement| this.between(statement, None))
                        })
                    })?;
                }
                Ok(())
            })?;
            this.keep_last(&copies)?;
            this.reduce(&copies, written)
        })?;
        self.closing_barrier(clauses, written)
    }
}
