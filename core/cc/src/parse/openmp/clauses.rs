//! The clauses of a directive, but for their lists.

use super::grammar::{EXCLUSIVE, REPEATABLE, clauses_of, map_kinds, required_by};
use crate::library::among;
use crate::openmp::{Clause, Clauses, Construct, END, Reducing, Sharing};
use crate::parse::Parser;
use crate::problems::{Fallible, Pos};
use lockstep_protocol::{Msg, Named, msg};

const SCHEDULES: [&str; 5] = ["static", "dynamic", "guided", "auto", "runtime"];
/// The clauses that take one expression.
const NUMBERS: &str = "num_threads collapse safelen simdlen final priority grainsize num_tasks device \
    num_teams thread_limit filter hint";

impl Parser<'_> {
    /// Reads the rest of a directive's line.
    pub(super) fn clauses(&mut self, constructs: &[Construct]) -> Fallible<Clauses> {
        let pos = self.previous().pos;
        let mut clauses = Clauses::default();
        if constructs[0] == Construct::Critical && self.eat("(") {
            let word = self.identifier()?;
            clauses.others.push(Clause {
                word,
                ..Clause::plain("name", pos)
            });
            self.expect(")")?;
        } else if constructs[0] == Construct::Flush && self.eat("(") {
            let items = self.items_listed()?;
            clauses.others.push(Clause {
                items,
                ..Clause::plain("list", pos)
            });
            self.expect(")")?;
        }

        let mut allowed: Vec<&'static str> = constructs
            .iter()
            .flat_map(|&construct| clauses_of(construct).split_whitespace())
            .collect();
        // The end of a parallel region is a barrier anyway.
        if constructs[0] != Construct::Target && constructs.contains(&Construct::Parallel) {
            allowed.retain(|&name| name != "nowait");
        }
        while !self.eat(END) {
            if self.at("{") {
                return Err(self.problems.syntax(self.pos(), msg!("cc.omp.brace")));
            }
            let Some(name) = allowed.iter().copied().find(|name| self.eat_word(name)) else {
                return Err(self.refuse("cc.omp.clause", &allowed.join(" ")));
            };
            self.clause(name, constructs, &mut clauses)?;
            self.eat(",");
        }
        self.check_clauses(constructs[0], &clauses, pos)?;
        Ok(clauses)
    }

    fn check_clauses(&mut self, construct: Construct, clauses: &Clauses, pos: Pos) -> Fallible<()> {
        let required = required_by(construct);
        if !required.is_empty() && !required.split(' ').any(|name| clauses.has(name)) {
            let message = msg!(
                "cc.omp.needs-clause",
                name = construct.name(),
                clauses = required.replace(' ', " / ")
            );
            return Err(self.problems.syntax(pos, message));
        }
        for listed in &clauses.listed {
            let (name, other) = match listed.sharing {
                Sharing::CopyPrivate => ("copyprivate", "nowait"),
                Sharing::Reduction(_, Reducing::Plainly) => ("reduction", "nogroup"),
                Sharing::Reduction(_, Reducing::InScan) => ("inscan", "schedule"),
                _ => continue,
            };
            if clauses.has(other) {
                return Err(self.problems.syntax(pos, msg!("cc.omp.clash", name, other)));
            }
        }
        Ok(())
    }

    /// Reads what follows a clause's name.
    fn clause(
        &mut self,
        name: &'static str,
        constructs: &[Construct],
        clauses: &mut Clauses,
    ) -> Fallible<()> {
        let mut clause = Clause::plain(name, self.previous().pos);
        if name == "ordered" && self.at("(")
            || name == "depend" && constructs[0] == Construct::Ordered
        {
            return Err(self.problems.unsupported(clause.pos, "ordered(n)"));
        }
        if self.sharing_clause(name, clauses)? {
            return Ok(());
        }
        let is_bare = "nowait ordered untied mergeable nogroup threads simd read write update capture compare \
            weak seq_cst acq_rel acquire release relaxed parallel for sections taskgroup";
        if !among(is_bare, name) {
            self.expect("(")?;
            self.argument(&mut clause, constructs)?;
            self.expect(")")?;
        }

        for earlier in &clauses.others {
            let is_repeated = earlier.name == name
                && (!among(REPEATABLE, name) || name == "if" && earlier.word == clause.word);
            let is_excluded = earlier.name != name
                && EXCLUSIVE
                    .iter()
                    .any(|group| among(group, name) && among(group, earlier.name));
            if is_repeated {
                return Err(self
                    .problems
                    .syntax(clause.pos, msg!("cc.omp.repeated", name)));
            }
            if is_excluded {
                return Err(self
                    .problems
                    .syntax(clause.pos, msg!("cc.omp.clash", name, other = earlier.name)));
            }
        }
        clauses.others.push(clause);
        Ok(())
    }

    /// Passes over any of these words that come next with a colon or a comma. They change nothing here.
    pub(super) fn skip_modifiers(&mut self, modifiers: &str) {
        while among(modifiers, &self.peek(0).text) && [":", ","].contains(&self.symbol(1)) {
            self.next += 2;
        }
    }

    /// Reads what is in the parentheses of a clause.
    fn argument(&mut self, clause: &mut Clause, constructs: &[Construct]) -> Fallible<()> {
        let mut word = "";
        match clause.name {
            "if" => {
                if self.symbol(1) == ":" || self.peek(0).is("target") && self.symbol(1).is_empty() {
                    word = self.construct_of_condition(constructs)?;
                }
                clause.value = Some(self.assignment()?);
            }
            "grainsize" | "num_tasks" if self.peek(0).is("strict") && self.symbol(1) == ":" => {
                return Err(self.problems.unsupported(self.pos(), "strict:"));
            }
            name if among(NUMBERS, name) => {
                clause.value = Some(self.assignment()?);
                // gcc makes the lowest number of teams that is allowed.
                if name == "num_teams" {
                    self.after(":", Self::assignment)?;
                }
            }
            "schedule" | "dist_schedule" => {
                self.skip_modifiers("monotonic nonmonotonic simd");
                word = self.one_of(if clause.name == "schedule" {
                    &SCHEDULES
                } else {
                    &["static"]
                })?;
                if word != "auto" && word != "runtime" {
                    clause.value = self.after(",", Self::assignment)?;
                }
            }
            "default" => word = self.one_of(&["shared", "none", "private", "firstprivate"])?,
            "proc_bind" => word = self.one_of(&["master", "primary", "close", "spread"])?,
            "bind" => word = self.one_of(&["teams", "parallel", "thread"])?,
            "order" => {
                self.skip_modifiers("reproducible unconstrained");
                word = self.one_of(&["concurrent"])?;
            }
            "defaultmap" => word = self.default_map()?,
            _ => word = self.list_argument(clause, constructs[0])?,
        }
        clause.word = word.into();
        Ok(())
    }

    /// Reads the `parallel:` of `if(parallel: …)`.
    fn construct_of_condition(&mut self, constructs: &[Construct]) -> Fallible<&'static str> {
        let names: Vec<&str> = constructs
            .iter()
            .map(|construct| construct.name())
            .collect();
        for &name in &names {
            let count = name.split(' ').count();
            if self.words_ahead(name) == count && self.symbol(count) == ":" {
                self.next += count + 1;
                return Ok(name);
            }
        }
        Err(self.expected(Msg::plain(names.join(" / "))))
    }

    /// Returns `scalar` if the clause maps the scalars, which are otherwise copied.
    fn default_map(&mut self) -> Fallible<&'static str> {
        let pos = self.pos();
        let how = self.one_of(&[
            "tofrom",
            "to",
            "from",
            "alloc",
            "firstprivate",
            "none",
            "default",
        ])?;
        let mut what = "";
        if self.eat(":") {
            what = self.one_of(&["scalar", "aggregate", "pointer"])?;
        }
        match (how, what) {
            ("default" | "none", _) | ("firstprivate", "scalar" | "pointer") => Ok(""),
            ("firstprivate", _) | (_, "" | "pointer") => Err(self
                .problems
                .unsupported(pos, &format!("defaultmap({how})"))),
            _ => Ok(what),
        }
    }

    /// Reads the list of a clause that does not say how variables are shared, and returns its kind.
    fn list_argument(
        &mut self,
        clause: &mut Clause,
        construct: Construct,
    ) -> Fallible<&'static str> {
        let mut kind = "";
        match clause.name {
            "depend"
                if ["iterator", "depobj"]
                    .iter()
                    .any(|word| self.peek(0).is(word)) =>
            {
                let word = self.take();
                return Err(self
                    .problems
                    .unsupported(word.pos, &format!("depend({})", word.text)));
            }
            "depend" => kind = self.one_of(&["in", "out", "inout", "mutexinoutset"])?,
            "map" => {
                self.skip_modifiers("always close");
                if self.symbol(1) == ":" || !map_kinds(construct).contains(&"tofrom") {
                    kind = self.one_of(map_kinds(construct))?;
                }
            }
            "task_reduction" => {
                self.reduction_name()?;
                self.expect(":")?;
            }
            _ => {}
        }
        if !kind.is_empty() {
            self.expect(":")?;
        }
        clause.items = self.items_listed()?;
        if clause.name == "aligned" {
            clause.value = self.after(":", Self::assignment)?;
        }
        Ok(kind)
    }
}
