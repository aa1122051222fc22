//! `#pragma omp`: directives and their clauses.

use super::Parser;
use crate::ast::*;
use crate::lexer::{Kind, Name};
use crate::library::among;
use crate::openmp::{
    Clauses, Construct, Counted, Declarative, Directive, END, Listed, Schedule, Section, Sharing,
};
use crate::problems::{Failed, Fallible};
use crate::spelling::{nearest, suggesting, usual_slips};
use crate::types::Basic;
use lockstep_protocol::{Msg, msg};
use std::collections::BTreeSet;

/// How a directive is written.
struct Syntax {
    name: &'static str,
    construct: Construct,
    /// Whether a statement follows it.
    has_body: bool,
    /// The clauses that it takes.
    clauses: &'static str,
}

impl Syntax {
    const fn with_body(name: &'static str, construct: Construct, clauses: &'static str) -> Self {
        Self {
            name,
            construct,
            has_body: true,
            clauses,
        }
    }

    const fn alone(name: &'static str, construct: Construct) -> Self {
        Self {
            name,
            construct,
            has_body: false,
            clauses: "",
        }
    }
}

const FOR: Syntax = Syntax::with_body(
    "for",
    Construct::For,
    "private firstprivate lastprivate reduction schedule collapse ordered nowait",
);
const SECTIONS: Syntax = Syntax::with_body(
    "sections",
    Construct::Sections,
    "private firstprivate lastprivate reduction nowait",
);
const SIMD: Syntax = Syntax::with_body(
    "simd",
    Construct::Hint,
    "private lastprivate reduction collapse safelen simdlen aligned",
);
const DIRECTIVES: [Syntax; 17] = [
    Syntax::with_body(
        "parallel",
        Construct::Parallel,
        "private firstprivate shared default reduction num_threads if copyin proc_bind",
    ),
    FOR,
    SECTIONS,
    SIMD,
    Syntax::with_body(
        "task",
        Construct::Task,
        "private firstprivate shared default if untied mergeable priority",
    ),
    Syntax::with_body("section", Construct::Section, ""),
    Syntax::with_body(
        "single",
        Construct::Single,
        "private firstprivate copyprivate nowait",
    ),
    Syntax::with_body("master", Construct::Master, ""),
    Syntax::with_body("masked", Construct::Master, ""),
    Syntax::with_body("critical", Construct::Critical, ""),
    Syntax::with_body("ordered", Construct::Ordered, ""),
    Syntax::with_body(
        "atomic",
        Construct::Atomic,
        "read write update capture seq_cst acq_rel acquire release relaxed",
    ),
    Syntax::with_body("taskgroup", Construct::Taskgroup, ""),
    Syntax::alone("barrier", Construct::Barrier),
    Syntax::alone("taskwait", Construct::Taskwait),
    Syntax::alone("taskyield", Construct::Hint),
    Syntax::alone("flush", Construct::Hint),
];
/// The directives and clauses that OpenMP has, and we do not.
const LEFT_OUT: &str = "target teams distribute taskloop loop declare cancel cancellation scan \
    depobj requires scope depend final linear allocate order hint filter compare in_reduction \
    task_reduction detach affinity";
const OPERATORS: [&str; 10] = ["+", "-", "*", "&", "|", "^", "&&", "||", "min", "max"];
const SCHEDULES: [&str; 5] = ["runtime", "static", "dynamic", "guided", "auto"];

impl Parser<'_> {
    /// Reads a directive that stands among declarations: `threadprivate (` names `)`, or
    /// `declare simd`.
    pub(super) fn declarative(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        self.take();
        if self.eat_word("threadprivate") {
            self.expect("(")?;
            let listed = self.listed(Sharing::Private)?;
            let paths = listed.into_iter().map(|listed| listed.path).collect();
            into.push(Decl::Directive(Box::new(Declarative::ThreadPrivate(paths))));
            self.expect(")")?;
        } else if !self.peek(0).is("declare") || !self.peek(1).is("simd") {
            return Err(self.refuse("cc.omp.outside", "threadprivate"));
        }
        while !self.at_end() && !self.take().is(END) {}
        Ok(())
    }

    /// directive: name+ (`(` name,* `)`)? (clause `,`?)* statement?
    pub(super) fn directive(&mut self) -> Fallible<Stmt> {
        let pos = self.pos();
        let start = self.next;
        if self.peek(1).is("threadprivate") {
            let mut declarations = Vec::new();
            self.declarative(&mut declarations)?;
            return Ok(Stmt::new(Action::Declarations(declarations), pos));
        }
        self.take();
        let Some(syntax) = DIRECTIVES.iter().find(|known| self.eat_word(known.name)) else {
            let names = DIRECTIVES.map(|known| known.name).join(" ");
            return Err(self.refuse("cc.omp.directive", &names));
        };
        let mut combined = None;
        if syntax.construct == Construct::Parallel {
            combined = [FOR, SECTIONS]
                .into_iter()
                .find(|inner| self.eat_word(inner.name));
        }
        let mut clauses = self.clauses(syntax, combined.as_ref())?;

        let mut body = None;
        if syntax.has_body {
            if self.at("}") || self.starts_declaration(self.next) {
                let message = msg!("cc.omp.needs-statement", name = syntax.name);
                return Err(self.problems.syntax(pos, message));
            }
            body = Some(self.nested(Self::statement)?);
        }
        let statement = |directive| Stmt::new(Action::Directive(Box::new(directive)), pos);
        if let Some(inner) = combined {
            body = Some(statement(Directive {
                construct: inner.construct,
                clauses: divide(&mut clauses, body.as_ref()),
                words: BTreeSet::new(),
                body,
            }));
        }
        Ok(statement(Directive {
            construct: syntax.construct,
            clauses,
            words: self.words_since(start),
            body,
        }))
    }

    /// Reads the rest of a directive's line. `combined` is the `for` or `sections` that follows
    /// `parallel`.
    fn clauses(&mut self, syntax: &Syntax, combined: Option<&Syntax>) -> Fallible<Clauses> {
        let is_loop = combined.unwrap_or(syntax).construct == Construct::For;
        let of_simd = if is_loop && self.eat_word("simd") {
            SIMD.clauses
        } else {
            ""
        };
        let of_combined = combined.map_or("", |inner| inner.clauses);
        let allowed = [syntax.clauses, of_combined, of_simd].join(" ");

        let mut clauses = Clauses::default();
        if syntax.name == "critical" && self.eat("(") {
            clauses.name = self.identifier()?;
            self.expect(")")?;
        } else if syntax.name == "flush" {
            self.skip_parentheses()?;
        }
        while !self.eat(END) {
            self.clause(&mut clauses, &allowed)?;
            self.eat(",");
        }
        Ok(clauses)
    }

    /// Returns the words that have been read since token `start`, but for the names of members.
    pub(super) fn words_since(&self, start: usize) -> BTreeSet<Name> {
        self.stream
            .tokens(start, self.next)
            .windows(2)
            .filter(|pair| pair[1].kind == Kind::Word && !pair[0].is(".") && !pair[0].is("->"))
            .map(|pair| pair[1].text.clone())
            .collect()
    }

    /// Reports that the next word is none of `known`.
    fn refuse(&mut self, key: &'static str, known: &str) -> Failed {
        let pos = self.pos();
        let word = self.peek(0).text.clone();
        if among(LEFT_OUT, &word) {
            return self.problems.unsupported(pos, &["omp ", &word].concat());
        }
        let meant = nearest(&word, &mut known.split(' '), usual_slips(&word));
        self.problems
            .syntax(pos, suggesting(Msg::new(key).with("name", &*word), meant))
    }

    /// Takes one of these words, and returns its index.
    fn one_of(&mut self, words: &[&'static str]) -> Fallible<usize> {
        let found = words.iter().position(|word| self.eat_word(word));
        found.ok_or_else(|| self.expected(Msg::plain(words.join(" / "))))
    }

    fn clause(&mut self, clauses: &mut Clauses, allowed: &str) -> Fallible<()> {
        if self.at("{") {
            return Err(self.problems.syntax(self.pos(), msg!("cc.omp.brace")));
        }
        if self.at_end() || !among(allowed, &self.peek(0).text) {
            return Err(self.refuse("cc.omp.clause", allowed));
        }
        let word = self.take();
        match &*word.text {
            "nowait" => clauses.nowait = true,
            "ordered" if self.at("(") => {
                return Err(self.problems.unsupported(word.pos, "ordered(n)"));
            }
            "ordered" => clauses.ordered = true,
            "read" | "capture" => clauses.reads = true,
            "private" | "firstprivate" | "lastprivate" | "shared" | "copyin" | "copyprivate"
            | "reduction" | "default" | "if" | "num_threads" | "collapse" | "schedule" => {
                self.expect("(")?;
                self.argument(&word.text, clauses)?;
                self.expect(")")?;
            }
            _ => self.skip_parentheses()?,
        }
        Ok(())
    }

    /// Reads what is in the parentheses of a clause. A modifier such as `monotonic:` changes
    /// nothing.
    fn argument(&mut self, clause: &str, clauses: &mut Clauses) -> Fallible<()> {
        if clause != "reduction" && self.peek(1).is(":") {
            self.one_of(&["parallel", "task", "monotonic", "nonmonotonic", "simd"])?;
            self.take();
        }
        match clause {
            "if" => clauses.condition = Some(self.expression()?),
            "num_threads" => clauses.threads = Some(self.expression()?),
            "collapse" => clauses.collapse = Some(self.expression()?),
            "default" => {
                self.one_of(&["shared", "none", "private", "firstprivate"])?;
                clauses.unlisted = Some(self.previous().text.clone());
            }
            "schedule" => {
                let kind = self.one_of(&SCHEDULES)? as u8;
                let chunk = self.after(",", Self::expression)?;
                clauses.schedule = Some(Schedule { kind, chunk });
            }
            _ => {
                let sharing = match clause {
                    "private" => Sharing::Private,
                    "firstprivate" => Sharing::FirstPrivate,
                    "lastprivate" => Sharing::LastPrivate,
                    "shared" => Sharing::Shared,
                    "copyin" => Sharing::CopyIn,
                    "copyprivate" => Sharing::CopyPrivate,
                    _ => {
                        let operator = OPERATORS[self.one_of(&OPERATORS)?];
                        self.expect(":")?;
                        Sharing::Reduction(operator)
                    }
                };
                for listed in self.listed(sharing)? {
                    self.add_listed(listed, clauses)?;
                }
            }
        }
        Ok(())
    }

    /// A variable may be listed only once, except as both `firstprivate` and `lastprivate`.
    fn add_listed(&mut self, listed: Listed, clauses: &mut Clauses) -> Fallible<()> {
        let name = &**listed.path.name();
        match (clauses.sharing(name), listed.sharing) {
            (None, _)
            | (Some(Sharing::FirstPrivate), Sharing::LastPrivate)
            | (Some(Sharing::LastPrivate), Sharing::FirstPrivate) => clauses.listed.push(listed),
            _ => {
                return Err(self
                    .problems
                    .syntax(listed.path.pos, msg!("cc.omp.listed-twice", name)));
            }
        }
        Ok(())
    }

    /// (name (`[` first? `:` count `]`)?),+
    fn listed(&mut self, sharing: Sharing) -> Fallible<Vec<Listed>> {
        let mut all = Vec::new();
        while all.is_empty() || self.eat(",") {
            let pos = self.pos();
            let name = self.identifier()?;
            self.note_use(&name);
            let mut section = None;
            if matches!(sharing, Sharing::Reduction(_)) && self.eat("[") {
                let first = if self.at(":") {
                    node(Form::Number(Basic::Int, 0), pos)
                } else {
                    self.expression()?
                };
                self.expect(":")?;
                let count = self.expression()?;
                section = Some(Section { first, count });
                self.expect("]")?;
                if self.at("[") {
                    return Err(self.problems.unsupported(pos, &[&name, "[:][:]"].concat()));
                }
            }
            all.push(Listed {
                path: Path::plain(&name, pos),
                sharing,
                section,
            });
        }
        Ok(all)
    }
}

/// Takes the loop's or the sections' clauses out of those of a combined directive.
fn divide(outer: &mut Clauses, body: Option<&Stmt>) -> Clauses {
    let mut inner = Clauses {
        schedule: outer.schedule.take(),
        collapse: outer.collapse.take(),
        ordered: outer.ordered,
        nowait: true,
        ..Clauses::default()
    };
    for listed in &mut outer.listed {
        if matches!(
            listed.sharing,
            Sharing::FirstPrivate | Sharing::LastPrivate | Sharing::Reduction(_)
        ) {
            inner.listed.push(listed.clone());
            listed.sharing = Sharing::Shared;
        }
    }
    // The loop has a counter of its own, so the region need not share the original.
    if let Some(Counted {
        variable,
        declaration: None,
        ..
    }) = body.and_then(Counted::of)
        && outer.sharing(variable.name()).is_none()
    {
        outer.listed.push(Listed {
            path: variable.clone(),
            sharing: Sharing::Private,
            section: None,
        });
    }
    inner
}
