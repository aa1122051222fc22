//! Follows the bound of a loop, or the grid of a launch, back to the constant that sets it, so that
//! the forecast of a long run can say which line to change.
//!
//! Macros and constants are folded away before the IR, so this reads the tokens as they were
//! written. It takes the first name in the bound and finds where that is defined, assigned or
//! passed. If the value there is a plain number, or is read from the input, that is the answer.
//! Otherwise it goes on with the names in that value. It knows nothing of types or blocks, so it is
//! a heuristic: it gives up where it is in doubt, and nothing but a hint depends on it.

use crate::lexer::{self, Kind, Token};
use crate::preprocess::spelling;
use crate::problems::Pos;
use std::cell::Cell;
use std::ops::Range;

const MOST_LOOKUPS: u32 = 64;
/// The words that a plain number may be cast with.
const TYPES: [&str; 6] = ["int", "long", "unsigned", "size_t", "float", "double"];
const COMPARISONS: [&str; 5] = ["<", "<=", "!=", ">", ">="];
/// The owner of the tokens that are outside all brackets.
const TOP_LEVEL: u32 = 0;

#[derive(PartialEq)]
pub struct Size {
    /// The setting, such as `N = 1 << 20`. It is only the name if the value is read from the input.
    pub text: String,
    pub pos: Pos,
}

/// How a name is given a value.
enum Setting {
    /// The value is read by `scanf` or `cin`.
    Input,
    /// The value is that of the expression in these tokens.
    Value(Range<usize>),
}

pub struct Finder<'a> {
    tokens: Vec<Token>,
    /// For each token, the number of the declaration or function whose brackets it is in.
    owners: Vec<u32>,
    /// The calls that the run is in.
    callers: &'a [Pos],
    /// Whether the program was given any arguments. If not, a value from `argv` was never used.
    has_arguments: bool,
    lookups: Cell<u32>,
}

/// Returns how the token changes the depth of brackets.
fn nesting(token: &Token) -> i32 {
    match token.text.as_bytes() {
        [b'(' | b'[' | b'{'] => 1,
        [b')' | b']' | b'}'] => -1,
        _ => 0,
    }
}

fn owners_of(tokens: &[Token]) -> Vec<u32> {
    let mut owners = Vec::new();
    let mut owner = TOP_LEVEL + 1;
    let mut depth = 0;
    for token in tokens {
        depth += nesting(token);
        owners.push(if depth > 0 { owner } else { TOP_LEVEL });
        if depth <= 0 && (token.is("}") || token.is(";")) {
            owner += 1;
        }
    }
    owners
}

impl<'a> Finder<'a> {
    /// `files` are the texts of the sources. The first is the program.
    pub fn new(files: &[&str], callers: &'a [Pos], has_arguments: bool) -> Self {
        let mut tokens = Vec::new();
        // Going backwards puts the headers before the program.
        for (file, text) in files.iter().enumerate().rev() {
            tokens.append(&mut lexer::tokens(text, file as u16));
        }
        Self {
            owners: owners_of(&tokens),
            tokens,
            callers,
            has_arguments,
            lookups: Cell::new(0),
        }
    }

    /// Finds what sets the bound of the loop whose test is at `pos`.
    pub fn of_loop(&self, pos: Pos) -> Option<Size> {
        let keyword = self.loop_keyword(pos)?;
        let mut start = keyword + 2;
        if self.is(keyword, "for") {
            start = self.end(start, ";") + 1;
        }
        let end = self.end(start, ";");
        let comparison =
            (start..end).find(|&at| COMPARISONS.iter().any(|symbol| self.is(at, symbol)))?;
        let larger_side = if self.tokens[comparison].text.starts_with('>') {
            start..comparison
        } else {
            comparison + 1..end
        };
        self.trace(larger_side, start)
    }

    /// The loop over an OpenMP loop's chunks has the place of the pragma, and stands for the loop
    /// that follows it.
    fn loop_keyword(&self, pos: Pos) -> Option<usize> {
        let is_keyword = |at| (self.is(at, "for") || self.is(at, "while")) && self.is(at + 1, "(");
        let mut line = (0..self.tokens.len()).filter(|&at| self.tokens[at].pos.shares_line(pos));
        let first = line.clone().next()?;
        if self.is(first, "#") {
            return (first..self.tokens.len()).find(|&at| is_keyword(at));
        }
        line.rfind(|&at| self.tokens[at].pos <= pos && is_keyword(at))
    }

    /// Finds what sets the grid of the launch at `pos`.
    pub fn of_launch(&self, pos: Pos) -> Option<Size> {
        let opens_chevrons = |&at: &usize| {
            self.tokens[at].pos.shares_line(pos) && self.is(at, "<<") && self.is(at + 1, "<")
        };
        let grid = (0..self.tokens.len()).find(opens_chevrons)? + 2;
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

    /// Whether the name follows a word that can only be its type.
    fn is_declared(&self, at: usize) -> bool {
        at > 0
            && self.tokens[at - 1].kind == Kind::Word
            && !self.follows(at, "else")
            && !self.follows(at, "return")
    }

    fn mentions(&self, range: &Range<usize>, word: &str) -> bool {
        range.clone().any(|at| self.is(at, word))
    }

    /// Finds the `separator`, semicolon or closing bracket that ends what starts at `at`.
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

    /// Follows the first name in `range` that leads to a constant. Names are looked up as they
    /// stand at `from`.
    fn trace(&self, range: Range<usize>, from: usize) -> Option<Size> {
        for at in range.clone() {
            let token = self.tokens.get(at)?;
            if token.kind != Kind::Word || !self.may_be_size(at, &range) {
                continue;
            }
            if self.lookups.get() >= MOST_LOOKUPS {
                return None;
            }
            self.lookups.set(self.lookups.get() + 1);
            if let Some(size) = self.look_up(at, from) {
                return Some(size);
            }
        }
        None
    }

    /// A function is no size, and nor is the `x` of `blockDim.x`, or a name that the expression
    /// divides by.
    fn may_be_size(&self, at: usize, expression: &Range<usize>) -> bool {
        let name = &self.tokens[at].text;
        let is_function = self.is(at + 1, "(");
        let is_axis = self.is_member(at) && name.len() == 1;
        let divides =
            |other| self.is(other, name) && (self.follows(other, "/") || self.follows(other, "%"));
        !is_function && !is_axis && !expression.clone().any(divides)
    }

    /// Looks for the name at `used` as a macro, then as a local variable, and then anywhere.
    fn look_up(&self, used: usize, from: usize) -> Option<Size> {
        let name = &self.tokens[used].text;
        let (macros, mentions): (Vec<usize>, Vec<usize>) = (0..self.tokens.len())
            .filter(|&at| self.is(at, name) && self.is_member(at) == self.is_member(used))
            .partition(|&at| self.follows(at, "define"));
        match macros[..] {
            [] => {}
            [at] => return self.size_in(at, self.rest_of_line(at), from),
            // Which of several definitions holds is up to `#if`.
            _ => return None,
        }

        for &at in mentions.iter().rev() {
            let is_local = self.owners[at] == self.owners[from] && at < from;
            if !is_local || self.is_member(at) {
                continue;
            }
            if let Some(setting) = self.setting_at(at) {
                return self.size_of(at, setting);
            }
            if self.is_declared(at) || self.follows(at, "&") && self.is_declared(at - 1) {
                return self.passed_for(at);
            }
        }

        // A global or a member may be set anywhere.
        for &at in mentions.iter().rev() {
            let is_another_variable = self.owners[at] != TOP_LEVEL && self.is_declared(at);
            if !is_another_variable && let Some(setting) = self.setting_at(at) {
                return self.size_of(at, setting);
            }
        }
        None
    }

    fn rest_of_line(&self, at: usize) -> Range<usize> {
        let rest = self.tokens[at + 1..].iter();
        let length = rest.take_while(|token| !token.starts_line).count();
        at + 1..at + 1 + length
    }

    /// Returns how the name at `at` is given a value there, if it is.
    fn setting_at(&self, at: usize) -> Option<Setting> {
        let value = if self.is(at + 1, "=") {
            at + 2..self.end(at + 2, ",")
        } else if self.is(at + 1, "(") || self.is(at + 1, "{") {
            at + 2..self.end(at + 2, ";")
        } else if self.is(at + 1, ".") && self.is(at + 2, "x") && self.is(at + 3, "=") {
            at + 4..self.end(at + 4, ",")
        } else if self.is_read_from_input(at) {
            return Some(Setting::Input);
        } else {
            return None;
        };
        let needs_arguments = self.mentions(&value, "argv") && !self.mentions(&value, "argc");
        if needs_arguments && !self.has_arguments {
            return None;
        }
        Some(Setting::Value(value))
    }

    fn is_read_from_input(&self, at: usize) -> bool {
        let earlier = self.tokens[..at].iter().rev();
        let mut statement = earlier.take_while(|token| !token.is(";"));
        (self.follows(at, "&") || self.follows(at, ">"))
            && statement.any(|token| token.is("cin") || token.text.ends_with("scanf"))
    }

    fn size_of(&self, name: usize, setting: Setting) -> Option<Size> {
        match setting {
            Setting::Input => Some(Size {
                text: self.tokens[name].text.to_string(),
                pos: self.tokens[name].pos,
            }),
            Setting::Value(value) => self.size_in(name, value, name),
        }
    }

    /// Returns `name = value` if the value is a number or an argument, and otherwise follows the
    /// value.
    fn size_in(&self, name: usize, value: Range<usize>, from: usize) -> Option<Size> {
        let tokens = self.tokens.get(value.clone())?;
        let is_name = |token: &Token| token.kind == Kind::Word && !TYPES.contains(&&*token.text);
        let is_amount =
            |token: &Token| token.kind == Kind::Number && !token.is("0") && !token.is("1");
        let is_plain = !tokens.iter().any(is_name) && tokens.iter().any(is_amount);
        if !is_plain && !self.mentions(&value, "argv") {
            return self.trace(value, from);
        }
        let name = &self.tokens[name];
        Some(Size {
            text: format!("{} = {}", name.text, spelling(tokens)),
            pos: name.pos,
        })
    }

    /// If `declared` is a parameter, follows the argument that the running call passes for it.
    fn passed_for(&self, declared: usize) -> Option<Size> {
        let function =
            (1..declared).rfind(|&at| self.owners[at] == TOP_LEVEL || self.is(at, "{"))?;
        if !self.is(function + 1, "(") {
            return None;
        }
        let is_running_call = |&at: &usize| {
            let pos = self.tokens[at].pos;
            self.is(at, &self.tokens[function].text)
                && self.callers.iter().any(|caller| caller.shares_line(pos))
        };
        let call = (0..self.tokens.len()).find(is_running_call)?;
        let opens_arguments =
            |&at: &usize| self.is(at, "(") && (at == call + 1 || self.follows(at, ">"));

        // Each of these is the parenthesis or the comma before an item.
        let mut parameter = function + 1;
        let mut argument = (call..self.tokens.len()).find(opens_arguments)?;
        while self.end(parameter + 1, ",") < declared {
            parameter = self.end(parameter + 1, ",");
            argument = self.end(argument + 1, ",");
        }
        self.trace(argument + 1..self.end(argument + 1, ","), call)
    }
}
