//! Which constructs may stand inside which, as gcc has it.

use crate::lexer::Name;
use crate::openmp::{Construct, Directive};
use crate::problems::Fallible;
use crate::sema::Sema;
use lockstep_protocol::{Msg, Named, msg};

/// A construct around the code that is being analysed.
#[derive(Clone)]
pub struct Region {
    pub construct: Construct,
    /// The name of a critical section.
    name: Name,
    is_ordered: bool,
    is_simd: bool,
    is_concurrent: bool,
    is_combined: bool,
}

impl Region {
    /// Whether the code in it belongs to a new team.
    fn begins_team(&self) -> bool {
        matches!(
            self.construct,
            Construct::Parallel | Construct::Teams | Construct::Target
        )
    }

    /// What the program calls it.
    fn shown(&self) -> &'static str {
        if self.is_concurrent {
            "loop"
        } else if self.is_simd {
            "simd"
        } else {
            self.construct.name()
        }
    }

    /// Whether it takes a construct as its next one inwards.
    fn admits_directly(&self, inner: &Directive) -> bool {
        use Construct::*;
        if self.is_concurrent {
            return matches!(inner.construct, Parallel | Loop | Simd);
        }
        if self.is_simd {
            return matches!(inner.construct, Simd | Loop | Atomic | Scan)
                || inner.construct == Ordered && inner.clauses.has("simd");
        }
        match inner.construct {
            Distribute => self.construct == Teams,
            Teams => self.construct == Target,
            Parallel | Loop => true,
            _ => self.construct != Teams,
        }
    }

    /// Whether it takes a construct anywhere in the same team.
    fn admits(&self, inner: Construct) -> bool {
        use Construct::*;
        let is_shared_out = matches!(self.construct, For | Sections | Single | Task | Taskloop);
        match inner {
            For | Sections | Single | Barrier => {
                !is_shared_out && !matches!(self.construct, Master | Masked | Critical | Ordered)
            }
            Master | Masked => !is_shared_out,
            _ => true,
        }
    }
}

/// Says what is wrong with a construct's place among these, which are outermost first.
fn misplacement(directive: &Directive, around: &[Region]) -> Option<Msg> {
    let construct = directive.construct;
    let name = construct.name();
    let inside = |outer: &Region| Some(msg!("cc.omp.nesting", name, outer = outer.shown()));
    let last = around.last();
    if let Some(last) = last.filter(|last| !last.admits_directly(directive)) {
        return inside(last);
    }
    let mut in_team = around
        .iter()
        .rev()
        .take_while(|region| !region.begins_team());
    if let Some(outer) = in_team.find(|region| !region.admits(construct)) {
        return inside(outer);
    }

    let clauses = &directive.clauses;
    let needs = |outer: &str| Some(msg!("cc.omp.outside-construct", name, outer));
    match construct {
        Construct::Critical => {
            let is_same = |region: &Region| {
                region.construct == construct && *region.name == *clauses.word("name")
            };
            around
                .iter()
                .any(is_same)
                .then(|| msg!("cc.omp.same-critical"))
        }
        Construct::Ordered if !clauses.has("simd") => {
            use Construct::*;
            let decides = |region: &&Region| {
                region.begins_team()
                    || matches!(region.construct, For | Critical | Ordered | Task | Taskloop)
            };
            let outer = around.iter().rev().find(decides)?;
            if outer.is_ordered {
                None
            } else {
                needs("for ordered")
            }
        }
        Construct::Loop if last.is_none() && !clauses.has("bind") => needs("parallel"),
        Construct::Cancel | Construct::CancellationPoint => {
            let cancelled = ["parallel", "for", "sections"]
                .into_iter()
                .find(|kind| clauses.has(kind));
            let outer = cancelled.unwrap_or("task");
            let found = last.map(|last| last.construct.name());
            if cancelled.is_none() && construct == Construct::Cancel {
                let decides = |region: &&Region| {
                    region.begins_team()
                        || matches!(region.construct, Construct::Taskgroup | Construct::Taskloop)
                };
                if around
                    .iter()
                    .rev()
                    .find(decides)
                    .is_some_and(Region::begins_team)
                {
                    return needs("taskgroup");
                }
            }
            let fits = found == Some(outer) || outer == "task" && found == Some("taskloop");
            if fits { None } else { needs(outer) }
        }
        _ => None,
    }
}

impl Sema<'_> {
    /// Checks a construct, and does `work` inside it.
    pub(super) fn in_region(
        &mut self,
        directive: &Directive,
        work: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        if self.on_device() {
            return Err(self
                .problems
                .unsupported(self.pos, "__device__ { #pragma omp }"));
        }
        if let Some(problem) = misplacement(directive, &self.body.regions) {
            return Err(self.error(problem));
        }
        self.check_clauses(directive)?;
        self.body.regions.push(Region {
            construct: directive.construct,
            name: directive.clauses.word("name").into(),
            is_ordered: directive.clauses.has("ordered"),
            is_simd: directive.is_simd,
            is_concurrent: directive.is_concurrent,
            is_combined: directive.is_combined,
        });
        let outcome = work(self);
        self.body.regions.pop();
        outcome
    }

    /// The construct around the present one.
    pub(super) fn outer_region(&self) -> Option<&Region> {
        self.body.regions.iter().rev().nth(1)
    }

    /// Whether the present construct is a later part of a combined directive.
    pub(super) fn is_in_combined(&self) -> bool {
        self.outer_region().is_some_and(|outer| outer.is_combined)
    }

    /// The construct that made the team, if it is in this function.
    pub(super) fn team_construct(&self) -> Option<Construct> {
        let region = self
            .body
            .regions
            .iter()
            .rfind(|region| region.begins_team())?;
        Some(region.construct)
    }
}
