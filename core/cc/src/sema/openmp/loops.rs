//! The constructs that share iterations out: among threads, teams or tasks.

use super::nest::{Nest, Stretch};
use super::sharing::Copies;
use crate::ast::{Action, Stmt};
use crate::openmp::{Construct, Directive, Reducing, Sharing};
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::tree::{Expr, Loop, StmtKind};
use crate::types::Basic;
use lockstep_protocol::msg;

/// The kinds of schedule, as the runtime numbers them. The middle four are those of `omp_sched_t`.
const SCHEDULES: [&str; 6] = ["runtime", "static", "dynamic", "guided", "auto", "sections"];

fn has_scan(directive: &Directive) -> bool {
    let mut listed = directive.clauses.listed.iter();
    listed.any(|listed| matches!(listed.sharing, Sharing::Reduction(_, Reducing::InScan)))
}

impl Sema<'_> {
    /// Makes the copies of a loop's variables and has `run` emit its iterations. That returns whether
    /// the last was among them, and then the values go back.
    fn with_loop(
        &mut self,
        directive: &Directive,
        nest: &Nest,
        run: &mut dyn FnMut(&mut Self, &mut Copies) -> Fallible<Expr>,
    ) -> Fallible<()> {
        let mut listed = self.listed_for(directive, nest);
        let is_task = directive.construct == Construct::Taskloop;
        listed.retain(|own| !(is_task && matches!(own.sharing, Sharing::FirstPrivate)));
        self.emit_block(&mut |this| {
            let mut copies = match directive.construct {
                Construct::For => this.privatize_in_team(&listed)?,
                _ => this.privatize(&listed)?,
            };
            if is_task {
                this.note_stand_ins(&copies)?;
            }
            this.declare_counters(nest, &listed)?;
            let had_last = run(this, &mut copies)?;
            this.finish_counters(nest)?;
            this.keep_last(&copies, had_last)?;
            this.reduce(&copies, directive)
        })
    }

    fn run_body(&mut self, nest: &Nest, stretch: &Stretch, copies: &Copies) -> Fallible<()> {
        self.run_stretch(nest, stretch, copies, &mut |this, _| {
            this.sealed_all(&[nest.body], true)
        })
    }

    /// Emits `while (before, test) body`.
    fn emit_while(
        &mut self,
        before: &mut dyn FnMut(&mut Self) -> Fallible<Expr>,
        body: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let mut test = None;
        let before_test = self.collect(&mut |this| {
            let condition = before(this)?;
            test = Some(this.truth(condition)?);
            Ok(())
        })?;
        let body = self.block(body)?;
        self.emit(StmtKind::Loop(Box::new(Loop {
            body,
            step: Vec::new(),
            before_test,
            test,
            tests_first: true,
            is_written: false,
        })));
        Ok(())
    }

    /// A variable for a `long` that has no value yet.
    fn long_variable(&mut self) -> Expr {
        let local = self.new_local(None, Basic::Long.into());
        self.emit(StmtKind::Declare(local));
        self.local(local)
    }

    fn begin_sharing(
        &mut self,
        count: Expr,
        schedule: &str,
        chunk: Expr,
        is_ordered: bool,
    ) -> Fallible<()> {
        let kind = SCHEDULES
            .iter()
            .position(|known| *known == schedule)
            .unwrap_or(1);
        self.service(
            "__runtime_loop",
            vec![
                count,
                self.long(kind as i64),
                chunk,
                self.long(is_ordered.into()),
            ],
        )
    }

    /// Runs `work` with each chunk that the runtime gives this thread.
    fn each_chunk(
        &mut self,
        work: &mut dyn FnMut(&mut Self, Stretch) -> Fallible<()>,
    ) -> Fallible<()> {
        let first = self.long_variable();
        self.emit_while(
            &mut |this| {
                let next = this.call_library("__runtime_chunk", Vec::new())?;
                this.emit_assignment(first.clone(), next)?;
                this.operate("<=", this.long(0), first.clone())
            },
            &mut |this| {
                let end = this.answer_of("__runtime_chunk_end", Vec::new())?;
                work(
                    this,
                    Stretch {
                        first: first.clone(),
                        end,
                    },
                )
            },
        )
    }

    pub(super) fn shared_loop(&mut self, directive: &Directive) -> Fallible<()> {
        let nest = self.nest(directive)?;
        self.share_out(directive, &nest, None)?;
        self.closing_barrier(directive)
    }

    /// Shares a nest out among the threads, or only the `part` of it that is their team's.
    fn share_out(
        &mut self,
        directive: &Directive,
        nest: &Nest,
        part: Option<&Stretch>,
    ) -> Fallible<()> {
        let clauses = &directive.clauses;
        let count = match part {
            Some(part) => self.operate("-", part.end.clone(), part.first.clone())?,
            None => nest.total.clone(),
        };
        let chunk = self.clause_number(clauses, "schedule")?;
        self.begin_sharing(
            count,
            clauses.word("schedule"),
            chunk,
            clauses.has("ordered") || has_scan(directive),
        )?;
        self.with_loop(directive, nest, &mut |this, copies| {
            let had_last = this.call_library("__runtime_was_last", Vec::new())?;
            if has_scan(directive) {
                this.scan(nest, copies, true)?;
                return Ok(had_last);
            }
            this.each_chunk(&mut |this, chunk| {
                if let Some(part) = part {
                    this.add_to(&chunk.first, part.first.clone())?;
                    this.add_to(&chunk.end, part.first.clone())?;
                }
                this.run_body(nest, &chunk, copies)
            })?;
            let Some(part) = part else {
                return Ok(had_last);
            };
            let is_last_part = this.operate("==", part.end.clone(), nest.total.clone())?;
            this.operate("&", had_last, is_last_part)
        })
    }

    /// A loop that the one thread runs in full.
    pub(super) fn own_loop(&mut self, directive: &Directive) -> Fallible<()> {
        self.mark_step();
        let nest = self.nest(directive)?;
        self.with_loop(directive, &nest, &mut |this, copies| {
            let has_any = this.operate("<", this.long(0), nest.total.clone())?;
            if has_scan(directive) {
                this.scan(&nest, copies, false)?;
                return Ok(has_any);
            }
            let whole = Stretch {
                first: this.hidden_local(this.long(0)),
                end: nest.total.clone(),
            };
            this.emit_if(has_any.clone(), &mut |this| {
                this.run_body(&nest, &whole, copies)
            })?;
            Ok(has_any)
        })
    }

    /// `loop` is shared among the teams or the threads that it stands directly in.
    pub(super) fn bound_loop(&mut self, directive: &Directive) -> Fallible<()> {
        let outer = self.outer_region().map(|outer| outer.construct);
        match (directive.clauses.word("bind"), outer) {
            ("teams", _) | ("", Some(Construct::Teams)) => self.distribute(directive),
            ("parallel", _) | ("", Some(Construct::Parallel)) => self.shared_loop(directive),
            _ => self.own_loop(directive),
        }
    }

    pub(super) fn distribute(&mut self, directive: &Directive) -> Fallible<()> {
        let nest = self.nest(directive)?;
        let chunk = self.clause_number(&directive.clauses, "dist_schedule")?;
        let Some(parallel) = directive.inner() else {
            return self.with_loop(directive, &nest, &mut |this, copies| {
                this.each_team_chunk(&nest, &chunk, &mut |this, stretch| {
                    this.run_body(&nest, stretch, copies)
                })
            });
        };
        let shared = parallel.inner().unwrap_or(parallel);
        let mut share_out = |this: &mut Self, values: &[Expr]| {
            let (nest, part) = nest.received(values);
            this.in_region(shared, &mut |this| {
                this.share_out(shared, &nest, Some(&part))
            })
        };
        self.each_team_chunk(&nest, &chunk, &mut |this, stretch| {
            let carried = nest.carried_with(stretch);
            this.in_region(parallel, &mut |this| {
                this.parallel(parallel, &carried, &mut share_out)
            })
        })?;
        Ok(())
    }

    /// Runs `work` with each chunk that is this team's. Returns whether one was the last.
    fn each_team_chunk(
        &mut self,
        nest: &Nest,
        chunk: &Expr,
        work: &mut dyn FnMut(&mut Self, &Stretch) -> Fallible<()>,
    ) -> Fallible<Expr> {
        let round = self.hidden_local(self.long(0));
        let reached = self.hidden_local(self.long(-1));
        let stretch = Stretch {
            first: self.long_variable(),
            end: self.long_variable(),
        };
        self.emit_while(
            &mut |this| {
                for (place, side) in [&stretch.first, &stretch.end].into_iter().zip(0..) {
                    let arguments = vec![
                        nest.total.clone(),
                        chunk.clone(),
                        round.clone(),
                        this.long(side),
                    ];
                    let edge = this.call_library("__omp_team_chunk", arguments)?;
                    this.emit_assignment(place.clone(), edge)?;
                }
                this.operate("<", stretch.first.clone(), stretch.end.clone())
            },
            &mut |this| {
                this.emit_assignment(reached.clone(), stretch.end.clone())?;
                this.add_to(&round, this.long(1))?;
                work(this, &stretch)
            },
        )?;
        self.operate("==", reached, nest.total.clone())
    }

    pub(super) fn taskloop(&mut self, directive: &Directive) -> Fallible<()> {
        let clauses = &directive.clauses;
        if let Some(both) = clauses.listed.iter().find(|listed| {
            matches!(
                listed.sharing,
                Sharing::FirstAndLastPrivate | Sharing::Linear(_)
            )
        }) {
            return Err(self
                .problems
                .unsupported(both.path.pos, "taskloop firstprivate(x) lastprivate(x)"));
        }
        let nest = self.nest(directive)?;
        let flags = self.task_flags(directive)?;
        let arguments = vec![
            nest.total.clone(),
            self.clause_number(clauses, "grainsize")?,
            self.clause_number(clauses, "num_tasks")?,
        ];
        let tasks = self.answer_of("__omp_loop_tasks", arguments)?;

        let mut run = |this: &mut Self, values: &[Expr]| {
            let (nest, mut stretch) = nest.received(values);
            stretch.first = this.kept(stretch.first);
            this.with_loop(directive, &nest, &mut |this, copies| {
                this.run_body(&nest, &stretch, copies)?;
                this.operate("==", stretch.end.clone(), nest.total.clone())
            })
        };
        let mut create_all = |this: &mut Self| {
            this.emit_count(tasks.clone(), &mut |this, task| {
                let next = this.operate("+", task.clone(), this.long(1))?;
                let first = this.answer_of(
                    "__omp_block_start",
                    vec![nest.total.clone(), tasks.clone(), task],
                )?;
                let end = this.answer_of(
                    "__omp_block_start",
                    vec![nest.total.clone(), tasks.clone(), next],
                )?;
                this.task(
                    directive,
                    flags.clone(),
                    &nest.carried_with(&Stretch { first, end }),
                    &mut run,
                )
            })
        };
        if clauses.has("nogroup") {
            create_all(self)
        } else {
            self.taskgroup(&mut create_all)
        }
    }

    /// Each section is an iteration of a loop.
    pub(super) fn sections(&mut self, directive: &Directive, written: &Stmt) -> Fallible<()> {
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
        self.begin_sharing(
            self.long(sections.len() as i64),
            "sections",
            self.long(1),
            false,
        )?;
        self.emit_block(&mut |this| {
            let copies = this.privatize_in_team(&directive.clauses.listed)?;
            this.each_chunk(&mut |this, chunk| {
                this.run_to(&chunk.first, &chunk.end, &mut |this, index| {
                    for (number, section) in (0..).zip(&sections) {
                        let is_this = this.operate("==", index.clone(), this.long(number))?;
                        this.emit_if(is_this, &mut |this| this.sealed_all(section, false))?;
                    }
                    Ok(())
                })
            })?;
            let had_last = this.call_library("__runtime_was_last", Vec::new())?;
            this.keep_last(&copies, had_last)?;
            this.reduce(&copies, directive)
        })?;
        self.closing_barrier(directive)
    }
}
