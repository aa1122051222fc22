//! The forms of statement that `omp atomic` takes.
//!
//! Only the access to the variable is indivisible. So a statement is split into its operand, which
//! is worked out first, and the rest, in which a name stands for the operand.

use super::Clauses;
use crate::ast::{Action, Form, Node, Path, Stmt, node};

pub const OPERAND: &str = "(operand)";
const OPERATORS: [&str; 9] = ["+", "-", "*", "/", "&", "|", "^", "<<", ">>"];

pub struct Atomic {
    /// The place that is accessed atomically.
    pub variable: Node,
    pub operand: Option<Node>,
    /// What is evaluated in one step. With none, that is the statement as it is written.
    pub steps: Vec<Node>,
}

/// Whether two expressions are written alike.
fn same(a: &Node, b: &Node) -> bool {
    match (&a.form, &b.form) {
        (Form::Name(a), Form::Name(b)) => a.name() == b.name(),
        (Form::Number(_, a), Form::Number(_, b)) => a == b,
        (Form::This, Form::This) => true,
        (Form::Prefix(x, a), Form::Prefix(y, b)) => x == y && same(a, b),
        (Form::Cast(_, _, a), Form::Cast(_, _, b)) => same(a, b),
        (Form::Binary(x, a, c), Form::Binary(y, b, d)) => x == y && same(a, b) && same(c, d),
        (Form::Subscript(a, c), Form::Subscript(b, d)) => same(a, b) && same(c, d),
        (
            Form::Member {
                object: a,
                member: c,
                ..
            },
            Form::Member {
                object: b,
                member: d,
                ..
            },
        ) => same(a, b) && c.name() == d.name(),
        (
            Form::Call {
                callee: a,
                arguments: c,
                ..
            },
            Form::Call {
                callee: b,
                arguments: d,
                ..
            },
        ) => same(a, b) && c.len() == d.len() && c.iter().zip(d).all(|(c, d)| same(c, d)),
        _ => false,
    }
}

fn binary(symbol: &'static str, left: &Node, right: &Node) -> Node {
    node(Form::Binary(symbol, left.clone(), right.clone()), left.pos)
}

fn placeholder(operand: &Node) -> Node {
    node(Form::Name(Path::plain(OPERAND, operand.pos)), operand.pos)
}

/// Reads `target = value`.
fn assignment(expression: &Node) -> Option<(&Node, &Node)> {
    match &expression.form {
        Form::Binary("=", target, value) => Some((target, value)),
        _ => None,
    }
}

fn expression_of(statement: &Stmt) -> Option<&Node> {
    match &statement.action {
        Action::Expression(expression) => Some(expression),
        _ => None,
    }
}

/// Takes the variable off the front of a chain such as `x + a - b`, as g++ does. Returns the
/// operator that follows it, and the rest.
fn regrouped(chain: &Node, variable: &Node) -> Option<(&'static str, Node)> {
    let Form::Binary(last, left, right) = &chain.form else {
        return None;
    };
    if same(left, variable) {
        return Some((last, right.clone()));
    }
    let (first, rest) = regrouped(left, variable)?;
    let is_associative = matches!(
        (first, *last),
        ("+", "+" | "-") | ("*", "*" | "/") | ("&", "&") | ("|", "|") | ("^", "^")
    );
    if left.is_parenthesized || !is_associative {
        return None;
    }
    Some((first, binary(last, &rest, right)))
}

impl Atomic {
    /// Recognises a statement in one of the forms that its clauses allow.
    pub fn of(clauses: &Clauses, statement: &Stmt, is_c: bool) -> Option<Self> {
        if clauses.has("compare") {
            return Self::comparison(statement, clauses.has("capture"));
        }
        if let Action::Block(pair, _) = &statement.action
            && let [first, second] = &pair[..]
            && clauses.has("capture")
        {
            return Self::captured_pair(expression_of(first)?, expression_of(second)?, is_c);
        }
        let expression = expression_of(statement)?;
        if clauses.has("write") {
            return Self::write(expression);
        }
        if clauses.has("read") {
            let (_, variable) = assignment(expression)?;
            return Some(Self::whole(variable, expression));
        }
        if !clauses.has("capture") {
            return Self::update(expression, is_c);
        }
        let (copy, update) = assignment(expression)?;
        let mut atomic = Self::update(update, is_c)?;
        atomic.steps = vec![binary("=", copy, &atomic.steps[0])];
        Some(atomic)
    }

    fn whole(variable: &Node, expression: &Node) -> Self {
        Self {
            variable: variable.clone(),
            operand: None,
            steps: vec![expression.clone()],
        }
    }

    fn with_operand(variable: &Node, operand: &Node, step: Node) -> Self {
        Self {
            variable: variable.clone(),
            operand: Some(operand.clone()),
            steps: vec![step],
        }
    }

    fn write(expression: &Node) -> Option<Self> {
        let (variable, value) = assignment(expression)?;
        if let Form::Number(..) = value.form {
            return Some(Self::whole(variable, expression));
        }
        Some(Self::with_operand(
            variable,
            value,
            binary("=", variable, &placeholder(value)),
        ))
    }

    /// `x++`, `x += e`, `x = x + e`, `x = e + x` and their like.
    fn update(expression: &Node, is_c: bool) -> Option<Self> {
        let (symbol, variable, value) = match &expression.form {
            Form::Prefix("++" | "--", variable) | Form::Postfix(_, variable) => {
                return Some(Self::whole(variable, expression));
            }
            Form::Binary(symbol, variable, value) => (*symbol, variable, value),
            _ => return None,
        };
        if OPERATORS.contains(&symbol.strip_suffix('=')?) {
            return Some(Self::with_operand(
                variable,
                value,
                binary(symbol, variable, &placeholder(value)),
            ));
        }
        let Form::Binary(operator, left, right) = &value.form else {
            return None;
        };
        if symbol != "=" || !OPERATORS.contains(operator) {
            return None;
        }
        if same(right, variable) && !same(left, variable) {
            let result = binary(operator, &placeholder(left), variable);
            return Some(Self::with_operand(
                variable,
                left,
                binary("=", variable, &result),
            ));
        }
        if is_c && !same(left, variable) {
            return None;
        }
        let (operator, operand) = regrouped(value, variable)?;
        let result = binary(operator, variable, &placeholder(&operand));
        Some(Self::with_operand(
            variable,
            &operand,
            binary("=", variable, &result),
        ))
    }

    /// `{ v = x; update }`, `{ v = x; x = e; }` or `{ update; v = x; }`.
    fn captured_pair(first: &Node, second: &Node, is_c: bool) -> Option<Self> {
        let reads = |capture: &Node, atomic: &Self| {
            assignment(capture).is_some_and(|(_, read)| same(read, &atomic.variable))
        };
        if let Some(mut atomic) = Self::update(second, is_c).or_else(|| Self::write(second))
            && reads(first, &atomic)
        {
            atomic.steps.insert(0, first.clone());
            return Some(atomic);
        }
        let mut atomic = Self::update(first, is_c).filter(|atomic| reads(second, atomic))?;
        atomic.steps.push(second.clone());
        Some(atomic)
    }

    /// `x = x < e ? e : x`, `if (x == e) { x = d; }` and their like. What captures may stand around it.
    fn comparison(statement: &Stmt, captures: bool) -> Option<Self> {
        let (test, variable) = match &statement.action {
            Action::Block(pair, _) if captures && pair.len() == 2 => {
                return pair.iter().find_map(|part| Self::comparison(part, true));
            }
            Action::If { test, yes, no, .. } if captures || no.is_none() => {
                let Action::Block(only, _) = &yes.action else {
                    return None;
                };
                let [only] = &only[..] else {
                    return None;
                };
                (test, assignment(expression_of(only)?)?.0)
            }
            _ => {
                let (mut variable, mut value) = assignment(expression_of(statement)?)?;
                if captures && let Some(inner) = assignment(value) {
                    variable = inner.0;
                    value = inner.1;
                }
                match &value.form {
                    Form::Conditional { test, no, .. } if same(no, variable) => (test, variable),
                    _ => return None,
                }
            }
        };
        let is_comparison = match &test.form {
            Form::Binary("<" | ">" | "==", left, right) => {
                same(left, variable) || same(right, variable)
            }
            _ => captures,
        };
        if !is_comparison {
            return None;
        }
        Some(Self {
            variable: variable.clone(),
            operand: None,
            steps: Vec::new(),
        })
    }
}
