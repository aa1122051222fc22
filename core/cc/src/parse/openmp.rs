//! `#pragma omp`: directives and their clauses.

use super::Parser;
use crate::ast::*;
use crate::lexer::{Kind, Name};
use crate::library::among;
use crate::openmp::{Clauses, Construct, Counted, Directive, END, Listed, Sharing};
use crate::problems::{Failed, Fallible, Pos};
use crate::spelling::{nearest, suggesting, usual_slips};
use crate::types::Basic;
use lockstep_protocol::msg;

/// Each directive, whether a statement follows it, and the clauses that it takes.
const DIRECTIVES: [(&str, Construct, bool, &str); 17] = [
    (
        "parallel",
        Construct::Parallel,
        true,
        "private firstprivate shared default reduction num_threads if copyin proc_bind",
    ),
    (
        "for",
        Construct::For,
        true,
        "private firstprivate lastprivate reduction schedule collapse ordered nowait",
    ),
    (
        "sections",
        Construct::Sections,
        true,
        "private firstprivate lastprivate reduction nowait",
    ),
    (
        "simd",
        Construct::Hint,
        true,
        "private lastprivate reduction collapse safelen simdlen aligned",
    ),
    (
        "task",
        Construct::Task,
        true,
        "private firstprivate shared default if untied mergeable priority",
    ),
    ("section", Construct::Section, true, ""),
    (
        "single",
        Construct::Single,
        true,
        "private firstprivate copyprivate nowait",
    ),
    ("master", Construct::Master, true, ""),
    ("masked", Construct::Master, true, ""),
    ("critical", Construct::Critical, true, ""),
    ("ordered", Construct::Ordered, true, ""),
    (
        "atomic",
        Construct::Atomic,
        true,
        "read write update capture seq_cst acq_rel acquire release relaxed",
    ),
    ("taskgroup", Construct::Taskgroup, true, ""),
    ("barrier", Construct::Barrier, false, ""),
    ("taskwait", Construct::Taskwait, false, ""),
    ("taskyield", Construct::Hint, false, ""),
    ("flush", Construct::Hint, false, ""),
];
const LEFT_OUT: &str = "target teams distribute taskloop loop declare cancel cancellation scan depobj requires scope \
    depend final linear allocate order hint filter compare in_reduction task_reduction detach affinity";
const OPERATORS: [&str; 10] = ["+", "-", "*", "&", "|", "^", "&&", "||", "min", "max"];
const SCHEDULES: [&str; 5] = ["runtime", "static", "dynamic", "guided", "auto"];

impl Parser<'_> {
    /// One that stands among declarations: `threadprivate (` names `)`, or `declare simd`.
    pub(super) fn declarative(&mut self, into: &mut Vec<Decl>) -> Fallible<()> {
        self.take();
        if self.eat("threadprivate") {
            self.expect("(")?;
            let listed = self.listed(Sharing::Private)?;
            into.push(Decl::ThreadPrivate(
                listed.into_iter().map(|listed| listed.path).collect(),
            ));
            self.expect(")")?;
        } else if !self.at("declare") || !self.peek(1).is("simd") {
            return Err(self.refuse("cc.omp.outside", "threadprivate"));
        }
        while !self.at_end() && !self.take().is(END) {}
        Ok(())
    }

    /// directive: name+ (`(` name,* `)`)? (clause `,`?)* statement?
    pub(super) fn directive(&mut self) -> Fallible<Stmt> {
        let (pos, start) = (self.pos(), self.next);
        if self.peek(1).is("threadprivate") {
            let mut declarations = Vec::new();
            self.declarative(&mut declarations)?;
            return Ok(Stmt {
                action: Action::Declarations(declarations),
                pos,
            });
        }
        self.take();
        let Some(&(name, construct, has_body, own)) =
            DIRECTIVES.iter().find(|known| self.at(known.0))
        else {
            return Err(self.refuse(
                "cc.omp.directive",
                &DIRECTIVES.map(|known| known.0).join(" "),
            ));
        };
        self.take();
        let inner = DIRECTIVES[1..3]
            .iter()
            .find(|known| name == "parallel" && self.at(known.0));
        self.next += usize::from(inner.is_some());
        let simd = inner.map_or(name, |inner| inner.0) == "for" && self.eat("simd");
        let allowed = [
            own,
            inner.map_or("", |inner| inner.3),
            if simd { DIRECTIVES[3].3 } else { "" },
        ]
        .join(" ");
        let mut clauses = Clauses::default();
        if name == "critical" && self.eat("(") {
            clauses.name = self.identifier()?;
            self.expect(")")?;
        } else if name == "flush" {
            self.skip_parentheses();
        }
        while !self.eat(END) {
            self.clause(&mut clauses, &allowed)?;
            self.eat(",");
        }
        if has_body && (self.at("}") || self.starts_declaration(0)) {
            return Err(self
                .problems
                .syntax(pos, msg!("cc.omp.needs-statement", name)));
        }
        let mut body = has_body.then(|| self.nested(Self::statement)).transpose()?;
        let used = self.tokens[start..self.next]
            .windows(2)
            .filter(|pair| pair[1].kind == Kind::Word && !pair[0].is(".") && !pair[0].is("->"));
        let words = used.map(|pair| pair[1].text.clone()).collect();
        if let Some(inner) = inner {
            let clauses = divide(&mut clauses, body.as_ref());
            let directive = Directive {
                construct: inner.1,
                clauses,
                words: Default::default(),
                body,
            };
            body = Some(Stmt {
                action: Action::Directive(Box::new(directive)),
                pos,
            });
        }
        Ok(Stmt {
            action: Action::Directive(Box::new(Directive {
                construct,
                clauses,
                words,
                body,
            })),
            pos,
        })
    }

    /// The next word is none of `known`.
    fn refuse(&mut self, key: &'static str, known: &str) -> Failed {
        let (pos, word) = (self.pos(), self.peek(0).text.clone());
        if among(LEFT_OUT, &word) {
            return self.problems.unsupported(pos, &["omp ", &word].concat());
        }
        let meant = nearest(&word, &mut known.split(' '), usual_slips(&word));
        self.problems.syntax(
            pos,
            suggesting(lockstep_protocol::Msg::new(key).with("name", &*word), meant),
        )
    }

    fn one_of(&mut self, words: &[&'static str]) -> Fallible<usize> {
        let found = words.iter().position(|word| self.eat(word));
        found.ok_or_else(|| self.expected(lockstep_protocol::Msg::plain(words.join(" / "))))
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
            _ => self.skip_parentheses(),
        }
        Ok(())
    }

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
                clauses.schedule =
                    Some((kind, self.eat(",").then(|| self.expression()).transpose()?));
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
                        self.expect(":").map(|()| Sharing::Reduction(operator))?
                    }
                };
                for listed in self.listed(sharing)? {
                    self.add_listed(listed, clauses)?;
                }
            }
        }
        Ok(())
    }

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
            let (pos, name): (Pos, Name) = (self.pos(), self.identifier()?);
            let mut section = None;
            if matches!(sharing, Sharing::Reduction(_)) && self.eat("[") {
                let first = if self.at(":") {
                    node(Form::Number(Basic::Int, 0), pos)
                } else {
                    self.expression()?
                };
                self.expect(":")?;
                section = Some((first, self.expression()?));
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
    let (schedule, collapse) = (outer.schedule.take(), outer.collapse.take());
    let mut inner = Clauses {
        schedule,
        collapse,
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
    // The original would be shared for nothing.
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
