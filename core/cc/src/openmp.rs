//! OpenMP's directives in the syntax tree.

use crate::ast::{Action, Decl, Form, Node, Path, Stmt, node};
use crate::lexer::Name;
use crate::types::Basic;
use std::collections::BTreeSet;

// The preprocessor puts these two tokens around those of a directive.
pub const START: &str = "#pragma omp";
pub const END: &str = "↵";

/// A directive that stands among declarations.
pub enum Declarative {
    ThreadPrivate(Vec<Path>),
}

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
    /// A directive with no effect: it permits what we do not do, or asks for what always holds
    /// here.
    Hint,
}

#[derive(Default)]
pub struct Clauses {
    pub listed: Vec<Listed>,
    /// The word in `default(…)`, which says how the variables that are not listed are shared.
    pub unlisted: Option<Name>,
    pub condition: Option<Node>,
    pub threads: Option<Node>,
    pub schedule: Option<Schedule>,
    pub collapse: Option<Node>,
    pub ordered: bool,
    pub nowait: bool,
    /// Whether an atomic statement keeps what it read.
    pub reads: bool,
    /// The name of a critical section.
    pub name: Name,
}

pub struct Schedule {
    /// The kind, numbered as `omp_sched_t` is, with 0 for `runtime`.
    pub kind: u8,
    pub chunk: Option<Node>,
}

/// A variable in a data-sharing clause.
#[derive(Clone)]
pub struct Listed {
    pub path: Path,
    pub sharing: Sharing,
    pub section: Option<Section>,
}

/// The part of an array that a reduction names as `a[first:count]`.
#[derive(Clone)]
pub struct Section {
    pub first: Node,
    pub count: Node,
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

/// `for (variable = first; variable <test> bound; variable += step)`, the only loop that threads
/// can share.
pub struct Counted<'a> {
    pub variable: &'a Path,
    /// The variable's declaration, unless that came before the loop.
    pub declaration: Option<&'a Stmt>,
    pub first: &'a Node,
    pub test: &'static str,
    pub bound: &'a Node,
    pub step: Node,
    pub body: &'a Stmt,
}

fn mentions(expression: &Node, name: &Name) -> bool {
    let within = |part: &Node| mentions(part, name);
    match &expression.form {
        Form::Name(path) => path.name() == name,
        Form::Prefix(_, operand)
        | Form::Postfix(_, operand)
        | Form::Cast(_, _, operand)
        | Form::Construct(_, operand) => within(operand),
        Form::Member { object, .. } => within(object),
        Form::Binary(_, left, right) | Form::Subscript(left, right) => {
            within(left) || within(right)
        }
        Form::Conditional { test, yes, no } => within(test) || yes.iter().any(within) || within(no),
        Form::Call {
            callee, arguments, ..
        } => within(callee) || arguments.iter().any(within),
        Form::List { items, .. } => items.iter().any(|item| within(&item.value)),
        _ => false,
    }
}

fn is_variable(expression: &Node, variable: &Path) -> bool {
    matches!(&expression.form, Form::Name(path) if path.name() == variable.name())
}

/// Reads `int variable = first` or `variable = first`.
fn initialization(start: &Stmt) -> Option<(&Path, &Node)> {
    match &start.action {
        Action::Declarations(declarations) => {
            let [Decl::Variable(only)] = &declarations[..] else {
                return None;
            };
            Some((&only.path, &only.initializer.as_ref()?.value))
        }
        Action::Expression(assignment) => {
            let Form::Binary("=", target, first) = &assignment.form else {
                return None;
            };
            let Form::Name(variable) = &target.form else {
                return None;
            };
            Some((variable, first))
        }
        _ => None,
    }
}

/// Reads a comparison of the variable with a bound, as if the variable were on the left.
fn comparison<'a>(test: &'a Node, variable: &Path) -> Option<(&'static str, &'a Node)> {
    let Form::Binary(symbol, left, right) = &test.form else {
        return None;
    };
    let mirrored = match *symbol {
        "<" => ">",
        "<=" => ">=",
        "!=" => "!=",
        ">=" => "<=",
        ">" => "<",
        _ => return None,
    };
    if is_variable(left, variable) {
        Some((symbol, right))
    } else if is_variable(right, variable) {
        Some((mirrored, left))
    } else {
        None
    }
}

/// Returns what a step such as `i++`, `i -= 2` or `i = i + n` adds to the variable, as a `long`.
fn increment(step: &Node, variable: &Path) -> Option<Node> {
    let is_counter = |operand: &Node| is_variable(operand, variable);
    let one = node(Form::Number(Basic::Int, 1), step.pos);
    let (symbol, size) = match &step.form {
        Form::Prefix(symbol @ ("++" | "--"), target) | Form::Postfix(symbol, target)
            if is_counter(target) =>
        {
            (symbol, &one)
        }
        Form::Binary(symbol @ ("+=" | "-="), target, size) if is_counter(target) => (symbol, size),
        Form::Binary("=", target, sum) if is_counter(target) => match &sum.form {
            Form::Binary(symbol @ ("+" | "-"), left, size) if is_counter(left) => (symbol, size),
            Form::Binary(symbol @ "+", size, right) if is_counter(right) => (symbol, size),
            _ => return None,
        },
        _ => return None,
    };
    let sign = &symbol[..1];
    let zero = node(Form::Number(Basic::Long, 0), step.pos);
    Some(node(Form::Binary(sign, zero, size.clone()), step.pos))
}

impl<'a> Counted<'a> {
    pub fn depends_on(&self, name: &Name) -> bool {
        [self.first, self.bound, &self.step]
            .into_iter()
            .any(|part| mentions(part, name))
    }

    /// Recognises a loop in OpenMP's canonical form.
    pub fn of(statement: &'a Stmt) -> Option<Self> {
        let Action::Loop(written) = &statement.action else {
            return None;
        };
        let start = written.start.as_ref()?;
        let (variable, first) = initialization(start)?;
        let (test, bound) = comparison(written.test.as_ref()?, variable)?;
        let step = increment(written.step.as_ref()?, variable)?;
        let declaration = matches!(start.action, Action::Declarations(_)).then_some(start);
        Some(Self {
            variable,
            declaration,
            first,
            test,
            bound,
            step,
            body: &written.body,
        })
    }
}
