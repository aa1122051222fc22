//! Follows the bound of a loop, or the grid of a launch, back to the constant that sets it.
//!
//! Macros and constants are gone from the IR, so this reads the tokens as they were written.

use crate::lexer::{self, Kind, Token};
use crate::problems::Pos;
use std::cell::Cell;
use std::ops::Range;

const MOST_LOOKUPS: u32 = 64;
const TYPES: [&str; 6] = ["int", "long", "unsigned", "size_t", "float", "double"];

#[derive(PartialEq)]
pub struct Size {
    /// As `N = 1 << 20`, or only the name if it is read from the input.
    pub text: String,
    pub pos: Pos,
}

pub struct Finder<'a> {
    tokens: Vec<Token>,
    /// For each token: the declaration or function that it is in, or 0 if outside all brackets.
    owners: Vec<u32>,
    /// The calls that the run is in.
    callers: &'a [Pos],
    has_arguments: bool,
    lookups: Cell<u32>,
}

fn nesting(token: &Token) -> i32 {
    match token.text.as_bytes() {
        [b'(' | b'[' | b'{'] => 1,
        [b')' | b']' | b'}'] => -1,
        _ => 0,
    }
}

fn shares_line(a: Pos, b: Pos) -> bool {
    (a.file, a.line) == (b.file, b.line)
}

impl<'a> Finder<'a> {
    /// Each file is its name and its text. The first is the program.
    pub fn new(files: &[(String, String)], callers: &'a [Pos], has_arguments: bool) -> Self {
        let (mut tokens, mut owners, mut depth, mut owner) = (Vec::new(), Vec::new(), 0, 1);
        // Headers come before the program.
        for (file, (_, text)) in files.iter().enumerate().rev() {
            tokens.append(&mut lexer::tokens(text, file as u16));
        }
        for token in &tokens {
            depth += nesting(token);
            owners.push(if depth > 0 { owner } else { 0 });
            owner += u32::from(depth <= 0 && (token.is("}") || token.is(";")));
        }
        Self {
            tokens,
            owners,
            callers,
            has_arguments,
            lookups: Cell::new(0),
        }
    }

    pub fn of_loop(&self, pos: Pos) -> Option<Size> {
        let is_keyword = |token: &Token| token.is("for") || token.is("while");
        let keyword = self.tokens.iter().rposition(|token| {
            shares_line(token.pos, pos) && token.pos <= pos && is_keyword(token)
        })?;
        let first = if self.is(keyword, "for") {
            self.end(keyword + 2, ";") + 1
        } else {
            keyword + 2
        };
        let last = self.end(first, ";");
        let test = (first..last).find(|&at| {
            ["<", "<=", "!=", ">", ">="]
                .iter()
                .any(|test| self.is(at, test))
        })?;
        self.trace(
            if self.tokens[test].text.starts_with('>') {
                first..test
            } else {
                test + 1..last
            },
            first,
        )
    }

    pub fn of_launch(&self, pos: Pos) -> Option<Size> {
        let opens = |&at: &usize| {
            shares_line(self.tokens[at].pos, pos) && self.is(at, "<<") && self.is(at + 1, "<")
        };
        let grid = (0..self.tokens.len()).find(opens)? + 2;
        self.trace(grid..self.end(grid, ","), grid)
    }

    fn is(&self, at: usize, text: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(text))
    }

    fn follows(&self, at: usize, text: &str) -> bool {
        self.is(at.wrapping_sub(1), text)
    }

    fn is_member(&self, at: usize) -> bool {
        self.follows(at, ".") || self.follows(at, "->")
    }

    fn is_declared(&self, at: usize) -> bool {
        at > 0
            && self.tokens[at - 1].kind == Kind::Word
            && !self.follows(at, "else")
            && !self.follows(at, "return")
    }

    fn mentions(&self, range: Range<usize>, word: &str) -> bool {
        range.into_iter().any(|at| self.is(at, word))
    }

    /// The `separator`, semicolon or closing bracket that ends what starts at `at`.
    fn end(&self, mut at: usize, separator: &str) -> usize {
        let mut depth = 0;
        while let Some(token) = self.tokens.get(at) {
            depth += nesting(token);
            if depth < 0 || depth == 0 && (token.is(separator) || token.is(";")) {
                break;
            }
            at += 1;
        }
        at
    }

    /// The first name in `range` that leads to a constant. Names are looked up as they stand at `from`.
    fn trace(&self, range: Range<usize>, from: usize) -> Option<Size> {
        for at in range.clone() {
            let token = self.tokens.get(at)?;
            let divides = |other| {
                self.is(other, &token.text)
                    && (self.follows(other, "/") || self.follows(other, "%"))
            };
            let is_axis = self.is_member(at) && token.text.len() == 1;
            if token.kind != Kind::Word
                || self.is(at + 1, "(")
                || is_axis
                || range.clone().any(divides)
            {
                continue;
            } else if self.lookups.replace(self.lookups.get() + 1) >= MOST_LOOKUPS {
                return None;
            } else if let Some(size) = self.look_up(at, from) {
                return Some(size);
            }
        }
        None
    }

    fn look_up(&self, used: usize, from: usize) -> Option<Size> {
        let (mut mentions, mut macros) = (Vec::new(), Vec::new());
        for (at, token) in self.tokens.iter().enumerate() {
            if token.is(&self.tokens[used].text) && self.is_member(at) == self.is_member(used) {
                (if self.follows(at, "define") {
                    &mut macros
                } else {
                    &mut mentions
                })
                .push(at);
            }
        }
        match macros[..] {
            [] => {}
            [at] => {
                let length = self.tokens[at + 1..]
                    .iter()
                    .take_while(|token| !token.starts_line)
                    .count();
                return self.defined_as(at, at + 1..at + 1 + length, from);
            }
            // Which of them holds is up to `#if`.
            _ => return None,
        }
        let is_local = |at: usize| self.owners[at] == self.owners[from] && at < from;
        for &at in mentions
            .iter()
            .rev()
            .filter(|&&at| is_local(at) && !self.is_member(at))
        {
            if let Some(size) = self.set_at(at) {
                return size;
            } else if self.is_declared(at) || self.follows(at, "&") && self.is_declared(at - 1) {
                return self.passed_for(at);
            }
        }
        // A global or a member may be set anywhere.
        let mut settings = mentions
            .iter()
            .rev()
            .filter(|&&at| self.owners[at] == 0 || !self.is_declared(at));
        settings.find_map(|&at| self.set_at(at))?
    }

    /// `None` unless the name is given a value here.
    fn set_at(&self, at: usize) -> Option<Option<Size>> {
        let Token { text, pos, .. } = &self.tokens[at];
        let reads = |token: &Token| token.is("cin") || token.text.ends_with("scanf");
        let mut statement = self.tokens[..at]
            .iter()
            .rev()
            .take_while(|token| !token.is(";"));
        let value = match () {
            _ if self.is(at + 1, "=") => at + 2..self.end(at + 2, ","),
            _ if self.is(at + 1, "(") || self.is(at + 1, "{") => at + 2..self.end(at + 2, ";"),
            _ if self.is(at + 1, ".") && self.is(at + 2, "x") && self.is(at + 3, "=") => {
                at + 4..self.end(at + 4, ",")
            }
            _ if (self.follows(at, "&") || self.follows(at, ">")) && statement.any(reads) => {
                return Some(Some(Size {
                    text: text.to_string(),
                    pos: *pos,
                }));
            }
            _ => return None,
        };
        let is_skipped = !self.has_arguments
            && self.mentions(value.clone(), "argv")
            && !self.mentions(value.clone(), "argc");
        (!is_skipped).then(|| self.defined_as(at, value, at))
    }

    fn defined_as(&self, name: usize, value: Range<usize>, from: usize) -> Option<Size> {
        let tokens = self.tokens.get(value.clone())?;
        let is_plain = tokens
            .iter()
            .all(|token| token.kind != Kind::Word || TYPES.contains(&&*token.text))
            && tokens
                .iter()
                .any(|token| token.kind == Kind::Number && !token.is("0") && !token.is("1"));
        if !is_plain && !self.mentions(value.clone(), "argv") {
            return self.trace(value, from);
        }
        let mut text = [&self.tokens[name].text, " ="].concat();
        for (index, token) in tokens.iter().enumerate() {
            text += if token.spaced || index == 0 { " " } else { "" };
            text += &token.text;
        }
        Some(Size {
            text,
            pos: self.tokens[name].pos,
        })
    }

    /// If `declared` is a parameter: what the call that the run is in passes for it.
    fn passed_for(&self, declared: usize) -> Option<Size> {
        let open = (1..declared).rfind(|&at| self.owners[at] == 0 || self.is(at, "{"))? + 1;
        let function = &self.tokens[open - 1].text;
        let is_call = |&at: &usize| {
            self.is(at, function)
                && self
                    .callers
                    .iter()
                    .any(|&caller| shares_line(caller, self.tokens[at].pos))
        };
        let call = (0..self.tokens.len())
            .find(is_call)
            .filter(|_| self.is(open, "("))?;
        let starts = |&at: &usize| self.is(at, "(") && (at == call + 1 || self.follows(at, ">"));
        let (mut parameter, mut argument) = (open, (call..self.tokens.len()).find(starts)?);
        while self.end(parameter + 1, ",") < declared {
            (parameter, argument) = (self.end(parameter + 1, ","), self.end(argument + 1, ","));
        }
        self.trace(argument + 1..self.end(argument + 1, ","), call)
    }
}
