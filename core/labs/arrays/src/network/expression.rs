//! Interconnection functions as books write them.
//!
//! ```text
//! sequence = product { [ "," | "→" ] product }      applied from left to right
//! product  = term { "∘" term }                       applied from right to left
//! term     = function [ "^" power ] [ "(" ( sequence | input ) ")" ]
//! ```

use super::binary_address;
use super::names::{self, Name};
use lockstep_protocol::{Diagnostic, Msg, msg, named};
use lockstep_switching::functions::{Function, Reordering};
use lockstep_typed::{excerpt, is_invisible, narrow};

pub const MOST_FUNCTIONS: usize = 24;
const LONGEST: usize = 2000;
const LONGEST_NAME: usize = 24;

named! {
    /// What the k of a sub- or super- form counts. As the number of the top bit, it is one less.
    pub enum Subscripts { Bits = "bits", TopBit = "top-bit" }
}

#[derive(Clone, Default)]
pub struct Expression {
    /// In the order in which they apply.
    pub functions: Vec<Function>,
    pub input: Option<u32>,
    /// Where its argument is, be it a number or `x`.
    argument: Option<usize>,
}

type Parsed<T> = Result<T, Diagnostic>;

struct Parser {
    /// In lower case, with raised and lowered runs spelled `^…` and `_…`. Each has its line and column.
    text: Vec<(char, (usize, usize))>,
    at: usize,
    bits: u32,
    subscripts: Subscripts,
}

pub fn parse(text: &str, bits: u32, subscripts: Subscripts) -> Parsed<Expression> {
    if text.len() > LONGEST {
        return Err(Diagnostic::error(
            "limit",
            msg!("network.error.too-many", limit = MOST_FUNCTIONS),
        ));
    }
    let mut parser = Parser {
        text: flattened(text),
        at: 0,
        bits,
        subscripts,
    };
    let expression = parser.sequence(0)?;
    // Homework often ends in "= ?", or in the answer.
    if parser.eat("=") && !parser.eat("?") {
        parser.digits();
    }
    if parser.peek().is_none() {
        Ok(expression)
    } else {
        Err(parser.unexpected())
    }
}

fn flattened(text: &str) -> Vec<(char, (usize, usize))> {
    const SCRIPTS: [(char, &str); 2] = [('_', names::LOWERED), ('^', names::RAISED)];
    let (mut flat, mut script) = (Vec::new(), None);
    for (line, row) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        for (column, character) in (1..).zip(
            row.chars()
                .filter(|&character| !is_invisible(character))
                .chain([' ']),
        ) {
            let small = SCRIPTS.iter().find_map(|(mark, all)| {
                Some((
                    *mark,
                    all.chars()
                        .zip("0123456789+-()".chars())
                        .find(|pair| pair.0 == character)?
                        .1,
                ))
            });
            let before = std::mem::replace(&mut script, small.map(|(mark, _)| mark));
            let plain = small.map_or(narrow(character).to_ascii_lowercase(), |(_, plain)| plain);
            // LaTeX's marks say nothing that the rest does not.
            let kept = script
                .filter(|_| script != before)
                .into_iter()
                .chain([plain])
                .filter(|mark| !"\\${}".contains(*mark));
            flat.extend(kept.map(|character| (character, (line, column))));
        }
    }
    flat
}

impl Parser {
    fn peek(&mut self) -> Option<char> {
        while self.text.get(self.at)?.0.is_whitespace() {
            self.at += 1;
        }
        Some(self.text[self.at].0)
    }

    fn rest(&self, from: usize) -> impl Iterator<Item = char> {
        self.text[from.min(self.text.len())..]
            .iter()
            .map(|(character, _)| *character)
    }

    fn eat(&mut self, word: &str) -> bool {
        self.peek();
        let found = self
            .rest(self.at)
            .take(word.chars().count())
            .eq(word.chars());
        self.at += if found { word.chars().count() } else { 0 };
        found
    }

    fn fault(&self, at: usize, code: &'static str, problem: Msg) -> Diagnostic {
        let (line, column) = self
            .text
            .get(at)
            .or(self.text.last())
            .map_or((1, 1), |(_, place)| *place);
        let word: String = self
            .rest(at)
            .take_while(|next| !next.is_whitespace())
            .collect();
        let problem = problem.with("text", excerpt(&word));
        Diagnostic::error(code, msg!("input.at", line, column, problem)).at(line, column)
    }

    fn unexpected(&mut self) -> Diagnostic {
        let problem = match self.peek() {
            None => msg!("network.error.ends"),
            Some('·' | '*' | '.' | '×') => msg!("network.error.dot"),
            Some(_) => msg!("network.error.unknown"),
        };
        self.fault(self.at, "bad-value", problem)
    }

    fn digits(&mut self) -> Option<String> {
        self.peek();
        let digits: String = self
            .rest(self.at)
            .take_while(char::is_ascii_digit)
            .collect();
        self.at += digits.len();
        Some(digits).filter(|digits| !digits.is_empty())
    }

    fn then(&self, mut first: Expression, second: Expression) -> Parsed<Expression> {
        if let Some(at) = second.argument {
            return Err(self.fault(at, "ambiguous", msg!("network.error.two-inputs")));
        }
        first.functions.extend(second.functions);
        match first.functions.len() {
            ..=MOST_FUNCTIONS => Ok(first),
            _ => Err(self.fault(
                self.at,
                "limit",
                msg!("network.error.too-many", limit = MOST_FUNCTIONS),
            )),
        }
    }

    fn sequence(&mut self, depth: usize) -> Parsed<Expression> {
        let mut all = self.product(depth)?;
        loop {
            while [",", ";", "→", "->", "then", "再", "然后", "然後"]
                .iter()
                .any(|mark| self.eat(mark))
            {}
            // Books join the names of a stage's functions, as in "shuffle-exchange".
            if self.rest(self.at).next() == Some('-')
                && self
                    .rest(self.at + 1)
                    .next()
                    .is_some_and(char::is_alphabetic)
            {
                self.at += 1;
            }
            if matches!(self.peek(), None | Some(')' | '=')) {
                return Ok(all);
            }
            let next = self.product(depth)?;
            all = self.then(all, next)?;
        }
    }

    fn product(&mut self, depth: usize) -> Parsed<Expression> {
        let mut all = self.term(depth)?;
        while ["∘", "○", "◦", "circ"].iter().any(|mark| self.eat(mark)) {
            let earlier = self.term(depth)?;
            all = self.then(earlier, all)?;
        }
        Ok(all)
    }

    fn term(&mut self, depth: usize) -> Parsed<Expression> {
        if depth > MOST_FUNCTIONS {
            return Err(self.fault(
                self.at,
                "limit",
                msg!("network.error.too-many", limit = MOST_FUNCTIONS),
            ));
        }
        let (function, mut power) = (self.function()?, 1);
        // A power in raised type may follow a raised form with no mark between them.
        let raised_form = self.rest(self.at - 1).take(2).eq(")-".chars())
            && self.rest(self.at + 1).next() != Some('>');
        if raised_form || self.eat("^") {
            power = self.signed(MOST_FUNCTIONS as u32)?;
        }
        let function = if power < 0 {
            function.inverse()
        } else {
            function
        };
        let own = Expression {
            functions: vec![function; power.unsigned_abs() as usize],
            ..Expression::default()
        };
        if !self.eat("(") {
            return Ok(own);
        }
        let argument = Some(self.at);
        let inner = match self.input()? {
            Some(input) => Expression {
                input: Some(input),
                argument,
                ..Expression::default()
            },
            None if self.eat("x") => Expression {
                argument,
                ..Expression::default()
            },
            None => self.sequence(depth + 1)?,
        };
        if !self.eat(")") {
            return Err(self.unexpected());
        } else if self.peek() == Some('(') {
            return Err(self.fault(self.at, "ambiguous", msg!("network.error.form")));
        }
        self.then(inner, own)
    }

    /// In decimal, or in binary if it has exactly as many digits as an address.
    fn input(&mut self) -> Parsed<Option<u32>> {
        let (at, marked) = (self.at, self.eat("0b"));
        let Some(digits) = self.digits() else {
            return Ok(None);
        };
        let binary = marked || binary_address(&digits, self.bits).is_some();
        let value = u32::from_str_radix(&digits, if binary { 2 } else { 10 }).ok();
        match value.filter(|value| value >> self.bits == 0) {
            Some(value) => Ok(Some(value)),
            None => Err(self.fault(
                at,
                "out-of-range",
                msg!(
                    "network.error.input",
                    input = excerpt(&digits),
                    last = (1_u32 << self.bits) - 1
                ),
            )),
        }
    }

    /// A number in a function's name, with or without `_` and, after that, brackets.
    fn number(&mut self, least: u32, most: u32) -> Parsed<u32> {
        let bracketed = self.eat("_") && self.eat("(");
        let at = self.at;
        let digits = self
            .digits()
            .ok_or_else(|| self.fault(self.at, "bad-value", msg!("network.error.number")))?;
        if bracketed && !self.eat(")") {
            return Err(self.unexpected());
        }
        let outside = || {
            msg!(
                "network.error.range",
                number = excerpt(&digits),
                least,
                most,
                nodes = 1_u32 << self.bits
            )
        };
        let value = digits
            .parse()
            .ok()
            .filter(|value| (least..=most).contains(value));
        value.ok_or_else(|| self.fault(at, "out-of-range", outside()))
    }

    fn sign(&mut self, needed: bool) -> Parsed<bool> {
        self.eat("_");
        match (self.eat("+"), self.eat("-")) {
            (false, false) if needed => {
                Err(self.fault(self.at, "bad-value", msg!("network.error.sign")))
            }
            (_, minus) => Ok(!minus),
        }
    }

    fn signed(&mut self, most: u32) -> Parsed<i32> {
        let plus = self.sign(false)?;
        self.number(0, most)
            .map(|size| if plus { size as i32 } else { -(size as i32) })
    }

    /// Returns its logarithm.
    fn group_size(&mut self) -> Parsed<u32> {
        let (at, size) = (self.at, self.number(1, 1 << self.bits)?);
        size.is_power_of_two()
            .then(|| size.ilog2())
            .ok_or_else(|| self.fault(at, "bad-value", msg!("network.error.group", size)))
    }

    fn function(&mut self) -> Parsed<Function> {
        self.eat("the ");
        let is_inverse = ["inverse-", "inverse", "逆"]
            .iter()
            .any(|word| self.eat(word));
        let function = self.plain_function()?;
        self.noun()?;
        Ok(if is_inverse {
            function.inverse()
        } else {
            function
        })
    }

    /// Passes over the noun in "shuffle permutation". A name straight after it would be the same function again.
    fn noun(&mut self) -> Parsed<()> {
        let start = self.at;
        if !names::NOUNS.iter().any(|noun| self.eat(noun)) {
            self.at = start;
            return Ok(());
        }
        let end = self.at;
        if self.peek().is_some_and(char::is_alphabetic) && !self.eat("then") {
            return Err(self.fault(self.at, "ambiguous", msg!("network.error.named-twice")));
        }
        self.at = end;
        Ok(())
    }

    fn plain_function(&mut self) -> Parsed<Function> {
        let sub = ["sub-", "sub", "子"].iter().any(|word| self.eat(word));
        let above = !sub && ["super-", "super", "超"].iter().any(|word| self.eat(word));
        self.peek();
        let Some((name, length)) =
            names::starting(&self.rest(self.at).take(LONGEST_NAME).collect::<String>())
        else {
            return Err(self.unexpected());
        };
        let name_at = self.at;
        self.at += length;
        self.noun()?;
        let (bits, numbered) = (
            self.bits,
            self.rest(self.at)
                .next()
                .is_some_and(|next| next == '_' || next.is_ascii_digit()),
        );
        Ok(match name {
            Name::Reorder(how) => return self.reordering(how, sub, above, numbered),
            _ if sub || above => {
                return Err(self.fault(name_at, "bad-value", msg!("network.error.no-form")));
            }
            Name::Identity => Function::Identity,
            Name::Exchange if !numbered => Function::Cube(0),
            Name::Exchange | Name::Cube => Function::Cube(self.number(0, bits - 1)?),
            Name::Flip => Function::Flip(self.group_size()?),
            Name::Pm2 => Function::Pm2 {
                plus: self.sign(true)?,
                bit: self.number(0, bits - 1)?,
            },
            Name::Shift => {
                let by = self.signed(1 << bits)?;
                Function::Shift {
                    by,
                    width: if self.eat("mod") {
                        self.group_size()?
                    } else {
                        bits
                    },
                }
            }
        })
    }

    fn reordering(
        &mut self,
        mut how: Reordering,
        sub: bool,
        above: bool,
        numbered: bool,
    ) -> Parsed<Function> {
        let (bits, more) = (self.bits, u32::from(self.subscripts == Subscripts::TopBit));
        if self.rest(self.at).take(4).eq("^-1_".chars()) && how == Reordering::Shuffle {
            (self.at, how) = (self.at + 3, Reordering::Unshuffle);
        }
        let lowered = self.rest(self.at).next() == Some('_');
        let raised = !sub && !above && self.eat("^(");
        if !(sub || above || lowered || raised) {
            return match numbered {
                true => Err(self.fault(self.at, "ambiguous", msg!("network.error.form"))),
                false => Ok(Function::Reorder {
                    how,
                    low: 0,
                    width: bits,
                }),
            };
        }
        let width = self.number(1 - more, bits - more)? + more;
        if raised && !self.eat(")") {
            return Err(self.unexpected());
        }
        Ok(Function::Reorder {
            how,
            low: if above || raised { bits - width } else { 0 },
            width,
        })
    }
}
