//! Interconnection functions as books write them.
//!
//! ```text
//! sequence = product { [ "," | "→" ] product }      applied from left to right
//! product  = term { "∘" term }                       applied from right to left
//! term     = function [ "^" power ] [ "(" ( sequence | input ) ")" ]
//! ```

use super::names::{self, Name};
use super::notation::binary_address;
use super::scanner::Scanner;
use lockstep_protocol::{Diagnostic, Msg, msg, named};
use lockstep_switching::functions::{Function, Reordering};
use lockstep_typed::excerpt;

const MOST_FUNCTIONS: usize = 24;
const LONGEST_TEXT: usize = 2000;
const LONGEST_NAME: usize = 24;
const SEQUENCE_MARKS: &[&str] = &[",", ";", "→", "->", "then", "再", "然后", "然後"];
const PRODUCT_MARKS: &[&str] = &["∘", "○", "◦", "circ"];

named! {
    /// What the k of a sub- or super- form counts. As the number of the top bit, it is one less.
    pub enum Subscripts { Bits = "bits", TopBit = "top-bit" }
}

impl Subscripts {
    /// How much less k is than the number of bits that the form acts on.
    pub fn offset(self) -> u32 {
        match self {
            Self::Bits => 0,
            Self::TopBit => 1,
        }
    }
}

#[derive(Clone, Default)]
pub struct Expression {
    /// The functions, in the order in which they apply.
    pub functions: Vec<Function>,
    pub input: Option<u32>,
    /// Where in the text its argument is, be it a number or `x`.
    argument_at: Option<usize>,
}

/// Which bits a reordering acts on, if not all: a sub- form takes the lowest, and a super- form the
/// highest.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Sub,
    Super,
}

type Parsed<T> = Result<T, Diagnostic>;

pub fn parse(text: &str, bits: u32, subscripts: Subscripts) -> Parsed<Expression> {
    if text.len() > LONGEST_TEXT {
        return Err(Diagnostic::error("limit", too_many()));
    }
    let mut parser = Parser {
        text: Scanner::new(text),
        bits,
        subscripts,
    };
    let expression = parser.sequence(0)?;
    // Homework often ends in "= ?", or in the answer.
    let mut rest = parser.text;
    if rest.eat("=") && !rest.eat("?") {
        rest.digits();
    }
    if rest.peek().is_some() {
        return Err(rest.unexpected());
    }
    Ok(expression)
}

fn too_many() -> Msg {
    msg!("network.error.too-many", limit = MOST_FUNCTIONS)
}

struct Parser {
    text: Scanner,
    bits: u32,
    subscripts: Subscripts,
}

impl Parser {
    /// Applies `first` and then `second`. Only the first may have an argument.
    fn compose(&self, mut first: Expression, second: Expression) -> Parsed<Expression> {
        if let Some(at) = second.argument_at {
            let problem = msg!("network.error.two-inputs");
            return Err(self.text.error_at(at, "ambiguous", problem));
        }
        first.functions.extend(second.functions);
        if first.functions.len() > MOST_FUNCTIONS {
            return Err(self.text.error("limit", too_many()));
        }
        Ok(first)
    }

    fn sequence(&mut self, depth: usize) -> Parsed<Expression> {
        let mut all = self.product(depth)?;
        loop {
            while self.text.eat_any(SEQUENCE_MARKS) {}
            // Books join the names of a stage's functions, as in "shuffle-exchange".
            let at = self.text.at;
            if self.text.has_at(at, "-")
                && self.text.char_at(at + 1).is_some_and(char::is_alphabetic)
            {
                self.text.at += 1;
            }
            if matches!(self.text.peek(), None | Some(')' | '=')) {
                return Ok(all);
            }
            let next = self.product(depth)?;
            all = self.compose(all, next)?;
        }
    }

    fn product(&mut self, depth: usize) -> Parsed<Expression> {
        let mut all = self.term(depth)?;
        while self.text.eat_any(PRODUCT_MARKS) {
            let earlier = self.term(depth)?;
            all = self.compose(earlier, all)?;
        }
        Ok(all)
    }

    fn term(&mut self, depth: usize) -> Parsed<Expression> {
        if depth > MOST_FUNCTIONS {
            return Err(self.text.error("limit", too_many()));
        }
        let mut function = self.function()?;
        let power = self.power()?;
        if power < 0 {
            function = function.inverse();
        }
        let outer = Expression {
            functions: vec![function; power.unsigned_abs() as usize],
            ..Expression::default()
        };
        if !self.text.eat("(") {
            return Ok(outer);
        }
        let inner = self.argument(depth)?;
        self.text.expect(")")?;
        if self.text.peek() == Some('(') {
            return Err(self.text.error("ambiguous", msg!("network.error.form")));
        }
        self.compose(inner, outer)
    }

    /// The power that a function is raised to, which is 1 if none is written.
    fn power(&mut self) -> Parsed<i32> {
        // A power in raised type may follow a raised form with no mark between them.
        let at = self.text.at;
        let follows_raised_form = self.text.has_at(at - 1, ")-") && !self.text.has_at(at, "->");
        if follows_raised_form || self.text.eat("^") {
            return self.signed(MOST_FUNCTIONS as u32);
        }
        Ok(1)
    }

    /// What stands between a function's brackets: a line's number, `x`, or more functions.
    fn argument(&mut self, depth: usize) -> Parsed<Expression> {
        let start = self.text.at;
        let input = self.input()?;
        if input.is_none() && !self.text.eat("x") {
            return self.sequence(depth + 1);
        }
        Ok(Expression {
            functions: Vec::new(),
            input,
            argument_at: Some(start),
        })
    }

    /// A line's number, in decimal, or in binary if it has exactly as many digits as an address.
    fn input(&mut self) -> Parsed<Option<u32>> {
        let start = self.text.at;
        let has_prefix = self.text.eat("0b");
        let Some(digits) = self.text.digits() else {
            return Ok(None);
        };
        let is_binary = has_prefix || binary_address(&digits, self.bits).is_some();
        let radix = if is_binary { 2 } else { 10 };
        let last = (1_u32 << self.bits) - 1;
        if let Ok(line) = u32::from_str_radix(&digits, radix)
            && line <= last
        {
            return Ok(Some(line));
        }
        let problem = msg!("network.error.input", input = excerpt(&digits), last);
        Err(self.text.error_at(start, "out-of-range", problem))
    }

    /// A number in a function's name, written as `3`, `_3` or `_(3)`.
    fn number(&mut self, least: u32, most: u32) -> Parsed<u32> {
        let is_bracketed = self.text.eat("_") && self.text.eat("(");
        let start = self.text.at;
        let Some(digits) = self.text.digits() else {
            return Err(self.text.error("bad-value", msg!("network.error.number")));
        };
        if is_bracketed {
            self.text.expect(")")?;
        }
        if let Ok(value) = digits.parse()
            && (least..=most).contains(&value)
        {
            return Ok(value);
        }
        let number = excerpt(&digits);
        let nodes = 1_u32 << self.bits;
        let problem = msg!("network.error.range", number, least, most, nodes);
        Err(self.text.error_at(start, "out-of-range", problem))
    }

    /// Reads a sign as 1 or −1, if there is one.
    fn sign(&mut self) -> Option<i32> {
        self.text.eat("_");
        let has_plus = self.text.eat("+");
        if self.text.eat("-") {
            Some(-1)
        } else if has_plus {
            Some(1)
        } else {
            None
        }
    }

    fn signed(&mut self, most: u32) -> Parsed<i32> {
        let sign = self.sign().unwrap_or(1);
        Ok(sign * self.number(0, most)? as i32)
    }

    /// Reads the size of a group of lines, and returns its logarithm.
    fn group_bits(&mut self) -> Parsed<u32> {
        let start = self.text.at;
        let size = self.number(1, 1 << self.bits)?;
        if !size.is_power_of_two() {
            let problem = msg!("network.error.group", size);
            return Err(self.text.error_at(start, "bad-value", problem));
        }
        Ok(size.ilog2())
    }

    /// A function with the words around it, as in "the inverse shuffle permutation".
    fn function(&mut self) -> Parsed<Function> {
        self.text.eat("the ");
        let is_inverse = self.text.eat_any(&["inverse-", "inverse", "逆"]);
        let function = self.named_function()?;
        self.skip_noun()?;
        Ok(if is_inverse {
            function.inverse()
        } else {
            function
        })
    }

    /// Passes over the noun in "shuffle permutation". A name straight after it would be the same
    /// function again.
    fn skip_noun(&mut self) -> Parsed<()> {
        let start = self.text.at;
        if !self.text.eat_any(&names::NOUNS) {
            self.text.at = start;
            return Ok(());
        }
        let end = self.text.at;
        if self.text.peek().is_some_and(char::is_alphabetic) && !self.text.eat("then") {
            let problem = msg!("network.error.named-twice");
            return Err(self.text.error("ambiguous", problem));
        }
        self.text.at = end;
        Ok(())
    }

    fn form_prefix(&mut self) -> Option<Form> {
        if self.text.eat_any(&["sub-", "sub", "子"]) {
            Some(Form::Sub)
        } else if self.text.eat_any(&["super-", "super", "超"]) {
            Some(Form::Super)
        } else {
            None
        }
    }

    fn named_function(&mut self) -> Parsed<Function> {
        let form = self.form_prefix();
        self.text.peek();
        let name_at = self.text.at;
        let ahead: String = self.text.chars_from(name_at).take(LONGEST_NAME).collect();
        let Some((name, length)) = names::starting(&ahead) else {
            return Err(self.text.unexpected());
        };
        self.text.at += length;
        self.skip_noun()?;
        match name {
            Name::Reorder(how) => self.reordering(how, form),
            _ if form.is_some() => {
                let problem = msg!("network.error.no-form");
                Err(self.text.error_at(name_at, "bad-value", problem))
            }
            Name::Identity => Ok(Function::Identity),
            Name::Exchange if !self.number_follows() => Ok(Function::Cube(0)),
            Name::Exchange | Name::Cube => Ok(Function::Cube(self.number(0, self.bits - 1)?)),
            Name::Flip => Ok(Function::Flip(self.group_bits()?)),
            Name::Pm2 => self.plus_minus(),
            Name::Shift => self.shift(),
        }
    }

    /// Whether a number is attached to the name that was just read.
    fn number_follows(&self) -> bool {
        matches!(self.text.char_at(self.text.at), Some('_' | '0'..='9'))
    }

    fn plus_minus(&mut self) -> Parsed<Function> {
        let Some(sign) = self.sign() else {
            return Err(self.text.error("bad-value", msg!("network.error.sign")));
        };
        Ok(Function::Pm2 {
            plus: sign > 0,
            bit: self.number(0, self.bits - 1)?,
        })
    }

    fn shift(&mut self) -> Parsed<Function> {
        let by = self.signed(1 << self.bits)?;
        let width = if self.text.eat("mod") {
            self.group_bits()?
        } else {
            self.bits
        };
        Ok(Function::Shift { by, width })
    }

    /// Without a prefix, a lowered number makes a sub- form, and a raised one in brackets a super-
    /// form.
    fn reordering(&mut self, mut how: Reordering, prefix: Option<Form>) -> Parsed<Function> {
        let is_numbered = self.number_follows();
        if how == Reordering::Shuffle && self.text.has_at(self.text.at, "^-1_") {
            self.text.at += "^-1".len();
            how = Reordering::Unshuffle;
        }
        let is_lowered = self.text.has_at(self.text.at, "_");
        let is_raised = prefix.is_none() && self.text.eat("^(");
        let form = match prefix {
            Some(form) => form,
            None if is_raised => Form::Super,
            None if is_lowered => Form::Sub,
            None if is_numbered => {
                return Err(self.text.error("ambiguous", msg!("network.error.form")));
            }
            None => {
                let width = self.bits;
                return Ok(Function::Reorder { how, low: 0, width });
            }
        };
        let offset = self.subscripts.offset();
        let width = self.number(1 - offset, self.bits - offset)? + offset;
        if is_raised {
            self.text.expect(")")?;
        }
        let low = match form {
            Form::Sub => 0,
            Form::Super => self.bits - width,
        };
        Ok(Function::Reorder { how, low, width })
    }
}
