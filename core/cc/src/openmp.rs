//! OpenMP's directives in the syntax tree.

use crate::ast::{Action, Decl, Form, Loop, Node, Path, Stmt, node};
use crate::lexer::Name;
use crate::types::Basic;
use std::collections::BTreeSet;

/// The tokens around a directive's own.
pub const START: &str = "#pragma omp";
pub const END: &str = "↵";

pub struct Directive {
    pub construct: Construct,
    pub clauses: Clauses,
    /// Every word in it and in its body: the variables that it may use.
    pub words: BTreeSet<Name>,
    pub body: Option<Stmt>,
}

/// `parallel for` and `parallel sections` are two directives, one inside the other.
#[derive(Clone, Copy, PartialEq)]
pub enum Construct {
    Parallel,
    Task,
    For,
    Sections,
    Section,
    Single,
    Master,
    Critical,
    Ordered,
    Atomic,
    Barrier,
    Taskwait,
    Taskgroup,
    /// It permits what we do not do, or asks for what always holds here.
    Hint,
}

#[derive(Default)]
pub struct Clauses {
    pub listed: Vec<Listed>,
    /// `default(…)`.
    pub unlisted: Option<Name>,
    pub condition: Option<Node>,
    pub threads: Option<Node>,
    /// Numbered as `omp_sched_t` is, with 0 for `runtime`.
    pub schedule: Option<(u8, Option<Node>)>,
    pub collapse: Option<Node>,
    pub ordered: bool,
    pub nowait: bool,
    /// An atomic statement that keeps what it read.
    pub reads: bool,
    /// Of a critical section.
    pub name: Name,
}

#[derive(Clone)]
pub struct Listed {
    pub path: Path,
    pub sharing: Sharing,
    /// `a[first:count]`.
    pub section: Option<(Node, Node)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    Shared,
    Private,
    FirstPrivate,
    LastPrivate,
    Reduction(&'static str),
    CopyIn,
    CopyPrivate,
}

impl Clauses {
    pub fn sharing(&self, name: &str) -> Option<Sharing> {
        self.listed
            .iter()
            .find(|listed| &**listed.path.name() == name)
            .map(|listed| listed.sharing)
    }
}

/// `for (variable = first; variable <test> bound; variable += step)`, the only loop that threads can share.
pub struct Counted<'a> {
    pub variable: &'a Path,
    /// Unless it was declared earlier.
    pub declaration: Option<&'a Stmt>,
    pub first: &'a Node,
    pub test: &'static str,
    pub bound: &'a Node,
    pub step: Node,
    pub body: &'a Stmt,
}

fn mentions(written: &Node, name: &Name) -> bool {
    let any = |all: &[&Node]| all.iter().any(|part| mentions(part, name));
    match &written.form {
        Form::Name(path) => path.name() == name,
        Form::Prefix(_, a) | Form::Postfix(_, a) | Form::Cast(_, a) | Form::Construct(_, a) => {
            any(&[a])
        }
        Form::Member { object, .. } => any(&[object]),
        Form::Binary(_, a, b) | Form::Subscript(a, b) => any(&[a, b]),
        Form::Conditional(a, b, c) => any(&[a, b, c]),
        Form::Call(callee, all) => any(&[callee]) || any(&Vec::from_iter(all)),
        Form::List { items, .. } => items.iter().any(|item| any(&[&item.value])),
        _ => false,
    }
}

impl<'a> Counted<'a> {
    pub fn depends_on(&self, name: &Name) -> bool {
        [self.first, self.bound, &self.step]
            .into_iter()
            .any(|part| mentions(part, name))
    }

    pub fn of(statement: &'a Stmt) -> Option<Self> {
        let Action::Loop(written) = &statement.action else {
            return None;
        };
        let Loop {
            start: Some(start),
            test: Some(test),
            step: Some(step),
            body,
            ..
        } = &**written
        else {
            return None;
        };
        let (variable, declaration, first) = match &start.action {
            Action::Declarations(all) => {
                let [Decl::Variable(only)] = &all[..] else {
                    return None;
                };
                (&only.path, Some(start), only.initializer.as_ref()?)
            }
            Action::Expression(assignment) => {
                let Form::Binary("=", target, first) = &assignment.form else {
                    return None;
                };
                let Form::Name(path) = &target.form else {
                    return None;
                };
                (path, None, first)
            }
            _ => return None,
        };
        let is_it =
            |side: &Node| matches!(&side.form, Form::Name(path) if path.name() == variable.name());
        const TESTS: [&str; 5] = ["<", "<=", "!=", ">=", ">"];
        let Form::Binary(symbol, left, right) = &test.form else {
            return None;
        };
        let which = TESTS.iter().position(|known| known == symbol)?;
        let (test, bound) = if is_it(left) {
            (TESTS[which], right)
        } else {
            (TESTS[4 - which], left)
        };
        let one = node(Form::Number(Basic::Int, 1), step.pos);
        let (sign, size) = match &step.form {
            _ if !is_it(left) && !is_it(right) => return None,
            Form::Prefix(sign @ ("++" | "--"), own) | Form::Postfix(sign, own) if is_it(own) => {
                (sign, &one)
            }
            Form::Binary(sign @ ("+=" | "-="), own, size) if is_it(own) => (sign, size),
            Form::Binary("=", own, sum) if is_it(own) => match &sum.form {
                Form::Binary(sign @ ("+" | "-"), own, size) if is_it(own) => (sign, size),
                Form::Binary(sign @ "+", size, own) if is_it(own) => (sign, size),
                _ => return None,
            },
            _ => return None,
        };
        let zero = node(Form::Number(Basic::Long, 0), step.pos);
        let step = node(Form::Binary(&sign[..1], zero, size.clone()), step.pos);
        Some(Self {
            variable,
            declaration,
            first,
            test,
            bound,
            step,
            body,
        })
    }
}
