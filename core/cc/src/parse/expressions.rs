//! Expressions with infix operators, from the loosest binding to the tightest, and folds.

use super::Parser;
use super::mentions::Mark;
use crate::ast::*;
use crate::problems::Fallible;
use crate::problems::Pos;
use lockstep_protocol::msg;
use std::rc::Rc;

/// Returns how tightly a binary operator binds.
fn precedence(symbol: &str) -> Option<usize> {
    Some(match symbol {
        "" | ";" | ")" | "," => return None,
        "||" => 0,
        "&&" => 1,
        "|" => 2,
        "^" => 3,
        "&" => 4,
        "==" | "!=" => 5,
        "<" | ">" | "<=" | ">=" => 6,
        "<<" | ">>" => 7,
        "+" | "-" => 8,
        "*" | "/" | "%" => 9,
        ".*" | "->*" => 10,
        _ => return None,
    })
}

fn is_assignment(symbol: &str) -> bool {
    symbol.ends_with('=') && precedence(symbol).is_none()
}

/// An operator, and how many tokens it is made of.
#[derive(Clone, Copy, Default)]
struct Operator {
    symbol: &'static str,
    length: usize,
}

impl Parser<'_> {
    /// expression: assignment (`,` assignment)*
    pub(super) fn expression(&mut self) -> Fallible<Node> {
        self.nested(|this| {
            let mut left = this.assignment()?;
            while this.at(",") && this.symbol(1) != "..." {
                let pos = this.take().pos;
                this.deepen()?;
                left = node(Form::Binary(",", left, this.assignment()?), pos);
            }
            Ok(left)
        })
    }

    /// Inside brackets, `>` is an operator again.
    pub(super) fn bracketed<T>(&mut self, parse: fn(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let outer = std::mem::take(&mut self.context.in_angles);
        let parsed = self.nested(parse);
        self.context.in_angles = outer;
        parsed
    }

    /// Reads an operand that is not evaluated, and so captures nothing.
    pub(super) fn unevaluated(&mut self, parse: fn(&mut Self) -> Fallible<Node>) -> Fallible<Node> {
        let mark = self.mentions.mark();
        let operand = parse(self);
        self.mentions.forget_uses(mark);
        operand
    }

    pub(super) fn parenthesized(&mut self) -> Fallible<Node> {
        self.expect("(")?;
        let inner = self.bracketed(Self::expression)?;
        self.expect(")")?;
        Ok(inner)
    }

    /// Takes the `...` after a pattern that began at `mark`, if there is one.
    pub(super) fn expansion(&mut self, mark: Mark) -> Option<Packs> {
        if !self.is_cpp() || !self.eat("...") {
            return None;
        }
        Some(self.mentions.expand(mark))
    }

    /// Returns the next operator. A `>` that closes a template or a launch is none.
    fn any_operator(&self) -> Operator {
        let is_joined = !self.peek(1).spaced;
        let (symbol, length) = match (self.symbol(0), self.symbol(1)) {
            (">", _) if self.context.in_angles => ("", 0),
            (">", ">") if self.symbol(2) == ">" => ("", 0),
            (">", ">") if is_joined => (">>", 2),
            (">", ">=") if is_joined => (">>=", 2),
            (".", "*") => (".*", 2),
            ("->", "*") => ("->*", 2),
            (symbol, _) => (symbol, 1),
        };
        Operator { symbol, length }
    }

    /// Returns the next operator, unless it is that of a fold.
    fn operator(&self) -> Operator {
        let operator = self.any_operator();
        if self.symbol(operator.length) == "..." {
            return Operator::default();
        }
        operator
    }

    /// assignment: conditional (assignment-operator initializer)? | `throw` assignment?
    pub(super) fn assignment(&mut self) -> Fallible<Node> {
        if self.at("throw") {
            return self.throw();
        }
        let mark = self.mentions.mark();
        let target = self.conditional()?;
        let pos = self.pos();
        let Operator { symbol, length } = self.operator();
        if !is_assignment(symbol) {
            return Ok(target);
        }
        self.next += length;
        let value = self.nested(Self::initializer)?;
        Ok(self.operation(Form::Binary(symbol, target, value), pos, mark))
    }

    /// Makes the node of an operator whose operands began at `mark`.
    pub(super) fn operation(&self, form: Form, pos: Pos, mark: Mark) -> Node {
        Rc::new(Expr {
            form,
            pos,
            is_parenthesized: false,
            may_be_dependent: self.mentions.is_dependent_since(mark),
        })
    }

    fn throw(&mut self) -> Fallible<Node> {
        let pos = self.take().pos;
        let mut operand = None;
        if !self.at_any(&[";", ")", ",", ":", "}"]) {
            operand = Some(self.nested(Self::assignment)?);
        }
        Ok(node(Form::Throw(operand), pos))
    }

    /// conditional: binary (`?` expression? `:` assignment)?
    pub(super) fn conditional(&mut self) -> Fallible<Node> {
        let test = self.nested(|this| this.binary(0))?;
        let pos = self.pos();
        if !self.eat("?") {
            return Ok(test);
        }
        let yes = self.unless_at(":", |this| this.bracketed(Self::expression))?;
        self.expect(":")?;
        let no = self.nested(Self::assignment)?;
        Ok(node(Form::Conditional { test, yes, no }, pos))
    }

    /// binary: unary (operator unary)*
    ///
    /// This is precedence climbing: it takes only the operators from level `loosest` on.
    fn binary(&mut self, loosest: usize) -> Fallible<Node> {
        let mark = self.mentions.mark();
        let mut left = self.nested(Self::unary)?;
        loop {
            let pos = self.pos();
            let Operator { symbol, length } = self.operator();
            let Some(level) = precedence(symbol).filter(|level| *level >= loosest) else {
                return Ok(left);
            };
            self.next += length;
            self.deepen()?;
            let right = self.nested(|this| this.binary(level + 1))?;
            left = self.operation(Form::Binary(symbol, left, right), pos, mark);
        }
    }

    /// Reads what is between the parentheses of a primary expression.
    pub(super) fn expression_or_fold(&mut self) -> Fallible<Node> {
        let mark = self.mentions.mark();
        if self.at("...") && self.is_cpp() {
            return self.fold(None, mark);
        }
        let first = self.expression()?;
        if self.is_cpp() && !self.at(")") && self.symbol(self.any_operator().length) == "..." {
            return self.fold(Some(first), mark);
        }
        Ok(first)
    }

    /// fold: (operand operator)? `...` (operator operand)?
    fn fold(&mut self, first: Option<Node>, mark: Mark) -> Fallible<Node> {
        let pos = self.pos();
        let is_pattern_first = self.mentions.has_packs_since(mark);
        let mut symbol = "";
        if first.is_some() {
            symbol = self.fold_operator()?;
        }
        self.take();
        let mut second = None;
        if first.is_none() || !self.at(")") {
            if first.is_some() && self.any_operator().symbol != symbol {
                return Err(self.expected(lockstep_protocol::Msg::plain(symbol)));
            }
            symbol = self.fold_operator()?;
            second = Some(self.nested(Self::unary)?);
        }
        let (pattern, initial, from_left) = match (first, second) {
            (Some(pattern), initial) if is_pattern_first || initial.is_none() => {
                (pattern, initial, false)
            }
            (initial, Some(pattern)) => (pattern, initial, true),
            _ => return Err(self.expected(msg!("cc.an-expression"))),
        };
        let fold = Fold {
            symbol,
            pattern,
            packs: self.mentions.expand(mark),
            initial,
            from_left,
        };
        Ok(node(Form::Fold(Box::new(fold)), pos))
    }

    fn fold_operator(&mut self) -> Fallible<&'static str> {
        let Operator { symbol, length } = self.any_operator();
        if symbol != "," && precedence(symbol).is_none() && !is_assignment(symbol) {
            return Err(self.expected(msg!("cc.an-operator")));
        }
        self.next += length;
        Ok(symbol)
    }
}
