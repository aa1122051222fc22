//! Expressions, from the loosest binding to the tightest.

use super::names::Lookahead;
use super::{Parser, is_identifier};
use crate::ast::*;
use crate::problems::Fallible;
use lockstep_protocol::msg;

const ASSIGNMENTS: [&str; 11] = [
    "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=",
];
const PREFIXES: [&str; 8] = ["+", "-", "!", "~", "*", "&", "++", "--"];
/// The binary operators, from the loosest binding to the tightest.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// Finds a binary operator in [`LEVELS`].
fn precedence(found: &str) -> Option<(usize, &'static str)> {
    for (level, symbols) in LEVELS.iter().enumerate() {
        if let Some(symbol) = symbols.iter().find(|symbol| **symbol == found) {
            return Some((level, symbol));
        }
    }
    None
}

impl Parser<'_> {
    /// expression: assignment (`,` assignment)*
    pub(super) fn expression(&mut self) -> Fallible<Node> {
        self.nested(|this| {
            let mut left = this.assignment()?;
            while this.at(",") {
                let pos = this.take().pos;
                this.deepen()?;
                left = node(Form::Binary(",", left, this.assignment()?), pos);
            }
            Ok(left)
        })
    }

    /// Inside brackets, `>` is an operator again.
    pub(super) fn bracketed<T>(&mut self, parse: fn(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let outer = std::mem::take(&mut self.in_angles);
        let parsed = self.nested(parse);
        self.in_angles = outer;
        parsed
    }

    pub(super) fn parenthesized(&mut self) -> Fallible<Node> {
        self.expect("(")?;
        let inner = self.bracketed(Self::expression)?;
        self.expect(")")?;
        Ok(inner)
    }

    /// initializer: assignment | `{` … `}`
    pub(super) fn initializer(&mut self) -> Fallible<Node> {
        if self.at("{") {
            self.list()
        } else {
            self.assignment()
        }
    }

    /// list: `(` initializer,* `)` | `{` (designator* `=`)? initializer,* `}`
    pub(super) fn list(&mut self) -> Fallible<Node> {
        let pos = self.pos();
        let braces = self.eat("{");
        if !braces {
            self.expect("(")?;
        }
        let close = if braces { "}" } else { ")" };
        let mut items = Vec::new();
        // Only braces may have a comma after the last item.
        while !self.at(close) || !braces && self.previous().is(",") {
            let designators = if braces {
                self.designators()?
            } else {
                Vec::new()
            };
            items.push(Item {
                designators,
                value: self.bracketed(Self::initializer)?,
            });
            if !self.eat(",") {
                break;
            }
        }
        self.expect(close)?;
        Ok(node(Form::List { items, braces }, pos))
    }

    /// designator: `.` name | `[` conditional `]`
    fn designators(&mut self) -> Fallible<Vec<Designator>> {
        let mut designators = Vec::new();
        loop {
            let lambda = self.at("[") && ["]", "&", "="].contains(&&*self.peek(1).text);
            if self.eat(".") {
                designators.push(Designator::Member(self.identifier()?));
            } else if !lambda && self.eat("[") {
                designators.push(Designator::Element(self.bracketed(Self::conditional)?));
                self.expect("]")?;
            } else if designators.is_empty() {
                return Ok(designators);
            } else {
                self.expect("=")?;
                return Ok(designators);
            }
        }
    }

    fn arguments(&mut self) -> Fallible<Vec<Node>> {
        Ok(match &self.list()?.form {
            Form::List { items, .. } => items.iter().map(|item| item.value.clone()).collect(),
            _ => Vec::new(),
        })
    }

    /// Returns the next operator, and how many tokens it is made of. A `>` that closes a template
    /// or a launch is none.
    fn operator(&self) -> (&str, usize) {
        let first = self.peek(0);
        let second = self.peek(1);
        match (&*first.text, &*second.text) {
            (">", _) if self.in_angles => ("", 0),
            (">", ">") if self.peek(2).is(">") => ("", 0),
            (">", ">") if !second.spaced => (">>", 2),
            (">", ">=") if !second.spaced => (">>=", 2),
            (text, _) => (text, 1),
        }
    }

    /// assignment: conditional (assignment-operator initializer)?
    pub(super) fn assignment(&mut self) -> Fallible<Node> {
        let target = self.conditional()?;
        let pos = self.pos();
        let (found, length) = self.operator();
        let Some(symbol) = ASSIGNMENTS.into_iter().find(|symbol| *symbol == found) else {
            return Ok(target);
        };
        self.next += length;
        let value = self.nested(Self::initializer)?;
        Ok(node(Form::Binary(symbol, target, value), pos))
    }

    /// conditional: binary (`?` expression `:` assignment)?
    pub(super) fn conditional(&mut self) -> Fallible<Node> {
        let test = self.nested(|this| this.binary(0))?;
        let pos = self.pos();
        if !self.eat("?") {
            return Ok(test);
        }
        let yes = self.bracketed(Self::expression)?;
        self.expect(":")?;
        let no = self.nested(Self::assignment)?;
        Ok(node(Form::Conditional(test, yes, no), pos))
    }

    /// binary: unary (operator unary)*
    ///
    /// This is precedence climbing: it takes only the operators from `LEVELS[loosest]` on.
    fn binary(&mut self, loosest: usize) -> Fallible<Node> {
        let mut left = self.nested(Self::unary)?;
        loop {
            let pos = self.pos();
            let (found, length) = self.operator();
            let Some((level, symbol)) = precedence(found) else {
                return Ok(left);
            };
            if level < loosest {
                return Ok(left);
            }
            self.next += length;
            self.deepen()?;
            let right = self.nested(|this| this.binary(level + 1))?;
            left = node(Form::Binary(symbol, left, right), pos);
        }
    }

    /// unary: prefix unary | `(` type `)` unary | `sizeof` … | `new` … | `delete` … | postfix
    fn unary(&mut self) -> Fallible<Node> {
        let first = self.next;
        let pos = self.pos();
        let word = self.peek(0).text.clone();
        let form = match &*word {
            "(" if self.starts_cast() => {
                let ty = self.parenthesized_type()?;
                if self.at("{") {
                    let literal = node(Form::Construct(ty, self.list()?), pos);
                    return self.postfix(literal, first);
                }
                Form::Cast(ty, self.nested(Self::unary)?)
            }
            "sizeof" => Form::SizeOf(self.measured_type()?),
            "alignof" | "_Alignof" | "__alignof__" => Form::AlignOf(self.measured_type()?),
            "new" => self.allocation()?,
            "delete" => {
                self.take();
                let array = self.eat("[") && self.eat("]");
                let pointer = self.nested(Self::unary)?;
                Form::Delete { pointer, array }
            }
            _ => {
                let Some(symbol) = PREFIXES.into_iter().find(|symbol| self.eat(symbol)) else {
                    let primary = self.primary()?;
                    return self.postfix(primary, first);
                };
                Form::Prefix(symbol, self.nested(Self::unary)?)
            }
        };
        self.keep_span(pos, first);
        Ok(node(form, pos))
    }

    /// (`sizeof` | `alignof`) (`(` type `)` | unary)
    fn measured_type(&mut self) -> Fallible<TypeExpr> {
        let pos = self.take().pos;
        if self.at("(") && self.starts_cast() {
            return self.parenthesized_type();
        }
        let operand = self.nested(Self::unary)?;
        Ok(TypeExpr::new(Base::Of(operand), pos))
    }

    /// Whether the `(` that comes next opens a type. An unknown name before `*)` can only be a
    /// type.
    fn starts_cast(&self) -> bool {
        let Lookahead { role, end } = self.look_at_path(1);
        let stars = (end..)
            .take_while(|&ahead| self.peek(ahead).is("*"))
            .count();
        let unknown = role.is_none() && stars > 0 && self.peek(end + stars).is(")");
        unknown
            || self.starts_type(1) && self.starts_declaration(1) && !self.at_dereferencing_cast()
    }

    /// Tells the expression `(float(*p) + 1)` from the type `(float(*)[4])`.
    fn at_dereferencing_cast(&self) -> bool {
        self.peek(2).is("(") && self.peek(3).is("*") && is_identifier(self.peek(4))
    }

    fn parenthesized_type(&mut self) -> Fallible<TypeExpr> {
        self.take();
        let ty = self.bracketed(Self::type_name)?;
        self.expect(")")?;
        Ok(ty)
    }

    /// `new` specifiers pointers (`[` expression `]`)* list?
    fn allocation(&mut self) -> Fallible<Form> {
        self.take();
        if self.at("(") {
            return Err(self.unsupported("placement-new"));
        }
        let mut ty = self.plain_base_type()?;
        self.pointers(&mut ty, &mut Specifiers::default())?;
        let outer = ty.derived.len();
        let mut count = None;
        while self.eat("[") {
            self.deepen()?;
            let length = self.bracketed(Self::expression)?;
            self.expect("]")?;
            match count {
                None => count = Some(length),
                Some(_) => ty.derived.insert(outer, Derived::Array(Some(length))),
            }
        }
        let initializer = if self.at_any(&["(", "{"]) {
            Some(self.list()?)
        } else {
            None
        };
        Ok(Form::New {
            ty,
            count,
            initializer,
        })
    }

    /// postfix: primary (subscript | arguments | chevrons arguments | (`.` | `->`) name | `++` |
    /// `--`)*
    ///
    /// The primary has been read as `left`, from token `first` on.
    fn postfix(&mut self, mut left: Node, first: usize) -> Fallible<Node> {
        loop {
            let pos = left.pos;
            let form = match (&*self.peek(0).text, &*self.peek(1).text) {
                ("[", _) => {
                    self.take();
                    let index = self.bracketed(Self::expression)?;
                    self.expect("]")?;
                    Form::Subscript(left, index)
                }
                ("(", _) => Form::Call(left, self.arguments()?),
                ("<<", "<") | ("<", "<") => Form::Launch(left, self.chevrons()?, self.arguments()?),
                ("." | "->", _) => {
                    let arrow = self.take().is("->");
                    let member = self.member_name()?;
                    Form::Member {
                        object: left,
                        member,
                        arrow,
                    }
                }
                ("++" | "--", _) => {
                    let symbol = if self.take().is("++") { "++" } else { "--" };
                    Form::Postfix(symbol, left)
                }
                _ => return Ok(left),
            };
            // The memory that `count[i]++` reads and writes is `count[i]`.
            if !matches!(form, Form::Postfix(..)) {
                self.keep_span(pos, first);
            }
            self.deepen()?;
            left = node(form, pos);
        }
    }

    /// chevrons: `<<<` initializer,+ `>>>`
    fn chevrons(&mut self) -> Fallible<Vec<Node>> {
        while self.eat("<<") || self.eat("<") {}
        let mut sizes = vec![self.bracketed(Self::initializer)?];
        while self.eat(",") {
            sizes.push(self.bracketed(Self::initializer)?);
        }
        if !(0..3).all(|ahead| self.peek(ahead).is(">")) || !self.peek(3).is("(") {
            return Err(self.problems.syntax(self.pos(), msg!("cc.launch-form")));
        }
        self.next += 3;
        Ok(sizes)
    }
}
