//! `scan`: a loop whose every iteration sees the reduction of those before it.
//!
//! A thread goes through its chunk twice. The first time it runs the input phase, and keeps each
//! running total. Then the threads add their totals to the original in order, and each learns what
//! came before its chunk. The second time it runs the scan phase.

use super::nest::{Nest, Stretch};
use super::reductions::Reduced;
use super::sharing::{Copies, Copy};
use crate::ast::{Action, Stmt};
use crate::openmp::Construct;
use crate::problems::Fallible;
use crate::sema::Sema;
use crate::tree::{Expr, StmtKind};
use lockstep_protocol::msg;

/// The body of a loop, on either side of its `scan`.
struct Phases<'d> {
    input: Vec<&'d Stmt>,
    scan: Vec<&'d Stmt>,
    is_inclusive: bool,
}

struct Scanned {
    reduced: Reduced,
    /// The total of the chunk so far, and later that of the chunks before it.
    total: Expr,
    /// A pointer to the totals that the chunk's iterations see.
    seen: Expr,
}

fn phases(body: &Stmt) -> Option<Phases<'_>> {
    let Action::Block(statements, _) = &body.action else {
        return None;
    };
    let (place, is_inclusive) = statements
        .iter()
        .enumerate()
        .find_map(|(place, statement)| match &statement.action {
            Action::Directive(scan) if scan.construct == Construct::Scan => {
                Some((place, scan.clauses.has("inclusive")))
            }
            _ => None,
        })?;
    let mut input = Vec::from_iter(&statements[..place]);
    let mut scan = Vec::from_iter(&statements[place + 1..]);
    if !is_inclusive {
        std::mem::swap(&mut input, &mut scan);
    }
    Some(Phases {
        input,
        scan,
        is_inclusive,
    })
}

impl Sema<'_> {
    /// Runs this thread's part of the loop, or all of it. The reductions are then complete.
    pub(super) fn scan(
        &mut self,
        nest: &Nest,
        copies: &mut Copies,
        is_shared: bool,
    ) -> Fallible<()> {
        let phases = phases(nest.body).ok_or_else(|| self.error(msg!("cc.omp.scan")))?;
        let mut chunk = Stretch {
            first: self.long(0),
            end: nest.total.clone(),
        };
        if is_shared {
            chunk.first = self.answer_of("__runtime_chunk", Vec::new())?;
            chunk.end = self.answer_of("__omp_chunk_end", vec![chunk.first.clone()])?;
        }
        let length = self.operate("-", chunk.end.clone(), chunk.first.clone())?;
        let mut all = Vec::new();
        for reduced in std::mem::take(&mut copies.reduced) {
            all.push(self.start_scan(reduced, length.clone())?);
        }

        self.emit_if(length.clone(), &mut |this| {
            this.scan_pass(nest, &chunk, copies, &mut |this, index| {
                this.input_phase(&phases, &all, index)
            })?;
            if is_shared {
                this.service("__runtime_ordered", Vec::new())?;
            }
            for Scanned { reduced, total, .. } in &all {
                let Copy { original, own } = reduced.whole.clone();
                this.transfer(own.clone(), original.clone())?;
                this.combine(
                    &reduced.operator,
                    Copy {
                        original,
                        own: total.clone(),
                    },
                )?;
                this.transfer(total.clone(), own)?;
            }
            if is_shared {
                this.service("__runtime_chunk", Vec::new())?;
            }
            Ok(())
        })?;
        if is_shared {
            self.service("__omp_barrier", Vec::new())?;
        }
        self.emit_if(length, &mut |this| {
            this.scan_pass(nest, &chunk, copies, &mut |this, index| {
                for Scanned {
                    reduced,
                    total,
                    seen,
                } in &all
                {
                    let own = reduced.whole.own.clone();
                    this.transfer(own.clone(), total.clone())?;
                    let seen = this.element(seen.clone(), index.clone())?;
                    this.combine(
                        &reduced.operator,
                        Copy {
                            original: own,
                            own: seen,
                        },
                    )?;
                }
                this.sealed_all(&phases.scan, false)
            })
        })
    }

    fn start_scan(&mut self, reduced: Reduced, length: Expr) -> Fallible<Scanned> {
        let ty = reduced.whole.own.ty;
        if reduced.elements.is_some() || !self.is_plain(ty) {
            return Err(self
                .problems
                .unsupported(self.pos, &format!("reduction(inscan, {})", self.spell(ty))));
        }
        let total = self.new_local(None, ty);
        self.emit(StmtKind::Declare(total));
        let total = self.local(total);
        self.transfer(total.clone(), reduced.whole.own.clone())?;
        let room = self.operate("+", length, self.long(1))?;
        Ok(Scanned {
            reduced,
            total,
            seen: self.scratch_array(ty, room)?,
        })
    }

    /// Goes through the chunk. `work` is given each iteration's place in it.
    fn scan_pass(
        &mut self,
        nest: &Nest,
        chunk: &Stretch,
        copies: &Copies,
        work: &mut dyn FnMut(&mut Self, Expr) -> Fallible<()>,
    ) -> Fallible<()> {
        let first = self.read(chunk.first.clone());
        let stretch = Stretch {
            first: self.hidden_local(first),
            end: chunk.end.clone(),
        };
        self.run_stretch(nest, &stretch, copies, &mut |this, number| {
            let index = this.operate("-", number, chunk.first.clone())?;
            work(this, index)
        })
    }

    fn input_phase(&mut self, phases: &Phases, all: &[Scanned], index: Expr) -> Fallible<()> {
        for Scanned { reduced, .. } in all {
            self.start_from_identity(&reduced.operator, reduced.whole.clone())?;
        }
        self.sealed_all(&phases.input, false)?;
        for Scanned {
            reduced,
            total,
            seen,
        } in all
        {
            let seen = self.element(seen.clone(), index.clone())?;
            if !phases.is_inclusive {
                self.transfer(seen.clone(), total.clone())?;
            }
            self.combine(
                &reduced.operator,
                Copy {
                    original: total.clone(),
                    own: reduced.whole.own.clone(),
                },
            )?;
            if phases.is_inclusive {
                self.transfer(seen, total.clone())?;
            }
        }
        Ok(())
    }
}
