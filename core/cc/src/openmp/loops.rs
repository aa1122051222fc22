//! The canonical form of a loop, whose iterations can be counted before it starts.

use crate::ast::{Action, Decl, Form, Node, Path, Stmt, Variable, node};
use crate::lexer::Name;
use crate::problems::Pos;
use crate::types::Basic;

/// `for (variable = first; variable <test> bound; variable += step)`, the only loop that threads
/// can share.
#[derive(Clone)]
pub struct Counted<'a> {
    pub pos: Pos,
    pub variable: &'a Path,
    /// The variable's declaration, unless that came before the loop.
    pub declaration: Option<&'a Variable>,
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

/// Whether an expression is `a * variable + b`, or simpler.
fn is_linear(expression: &Node, name: &Name) -> bool {
    match &expression.form {
        Form::Name(_) => true,
        Form::Binary("+" | "-" | "*", left, right) if !mentions(right, name) => {
            is_linear(left, name)
        }
        Form::Binary("+" | "-" | "*", left, right) if !mentions(left, name) => {
            is_linear(right, name)
        }
        _ => !mentions(expression, name),
    }
}

fn declared_by(start: &Stmt) -> Option<&Variable> {
    match &start.action {
        Action::Declarations(declarations) => match &declarations[..] {
            [Decl::Variable(only)] => Some(only),
            _ => None,
        },
        _ => None,
    }
}

/// Reads `int variable = first` or `variable = first`.
fn initialization(start: &Stmt) -> Option<(&Path, &Node)> {
    match &start.action {
        Action::Declarations(_) => {
            let only = declared_by(start)?;
            let value = &only.initializer.as_ref()?.value;
            match &value.form {
                Form::List { items, .. } if items.len() == 1 => Some((&only.path, &items[0].value)),
                _ => Some((&only.path, value)),
            }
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

    /// Whether it may be collapsed with the loop around it that has this variable.
    pub fn fits_inside(&self, outer: &Name) -> bool {
        self.variable.name() != outer
            && is_linear(self.first, outer)
            && is_linear(self.bound, outer)
            && !mentions(&self.step, outer)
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
        let name = variable.name();
        if mentions(bound, name) || mentions(&step, name) {
            return None;
        }
        let declaration = declared_by(start);
        Some(Self {
            pos: statement.pos,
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
