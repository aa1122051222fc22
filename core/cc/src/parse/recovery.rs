//! Reports syntax errors, and reads on after them.

use super::Parser;
use super::keywords::UNSUPPORTED;
use super::paths::LATER_KEYWORDS;
use crate::lexer::Kind;
use crate::library::among;
use crate::openmp;
use crate::problems::{Failed, Fallible};
use crate::spelling::{KEYWORDS, nearest, suggesting, usual_slips};
use lockstep_protocol::{Msg, msg};

/// A message quotes at most this many characters of a token.
const LONGEST_QUOTE: usize = 40;

impl Parser<'_> {
    /// Reports that the next token starts something that we lack, which is written as `code`.
    pub(super) fn unsupported_code(&mut self, code: &str) -> Failed {
        self.problems.unsupported(self.pos(), code)
    }

    /// Reports the next token, or a likelier cause if there is one: a feature that we lack, or a
    /// misspelt keyword.
    pub(super) fn expected(&mut self, wanted: Msg) -> Failed {
        let token = self.peek(0);
        let previous = self.previous();
        let is_later_keyword = self.is_cpp()
            && among(LATER_KEYWORDS, &token.text)
            && self.find_plain(&token.text).is_none();
        if self.at_any(&[UNSUPPORTED, "asm"]) || is_later_keyword {
            return self.unsupported_code(&token.text);
        }
        if previous.is("<=") && token.is(">") && !token.spaced {
            return self.problems.unsupported(previous.pos, "<=>");
        }
        let slips = usual_slips(&previous.text);
        if self.stream.is_identifier(self.next.saturating_sub(1))
            && self.find_plain(&previous.text).is_none()
            && let Some(meant) = nearest(&previous.text, &mut KEYWORDS.split(' '), slips)
        {
            let problem = msg!("cc.undeclared", name = &*previous.text);
            return self
                .problems
                .syntax(previous.pos, suggesting(problem, Some(meant)));
        }
        let mut problem = if token.kind == Kind::End {
            msg!("cc.expected-at-end", wanted)
        } else {
            let found: String = token.text.chars().take(LONGEST_QUOTE).collect();
            msg!("cc.expected", wanted, found)
        };
        if token.from_macro {
            problem = msg!("cc.from-macro", problem);
        }
        self.problems.syntax(token.pos, problem)
    }

    /// A semicolon that is missing at the end of a line is reported there, and then supposed.
    pub(super) fn semicolon(&mut self) -> Fallible<()> {
        if self.eat(";") {
            return Ok(());
        }
        let previous = self.previous();
        if previous.pos.line == self.pos().line && !self.at("}") && !self.at_end() {
            return self.expect(";");
        }
        let length = previous.text.chars().count() as u16;
        let mut pos = previous.pos;
        pos.column = pos.column.saturating_add(length);
        self.problems.syntax(pos, msg!("cc.semicolon"));
        Ok(())
    }

    /// Parses items up to a `}` or the end. An item that fails is skipped.
    pub(super) fn each(&mut self, parse: &mut dyn FnMut(&mut Self) -> Fallible<()>) {
        while !self.at("}") && !self.at_end() {
            let start = self.next;
            let context = self.context.clone();
            if self.nested(&mut *parse).is_err() {
                self.has_recovered = true;
                self.next = start;
                self.context = context;
                self.skip_item();
            }
        }
    }

    /// Skips one statement or declaration from its start, going only by its braces and semicolons.
    pub(super) fn skip_item(&mut self) {
        while self.at(openmp::START) {
            while !self.at_end() && !self.at("{") && !self.take().is(openmp::END) {}
        }
        let mut open_braces = 0;
        let mut semicolons_left = if self.at("for") { 3 } else { 1 };
        while !self.at_end() && (open_braces > 0 || !self.at("}")) {
            let token = self.take();
            match &*token.text {
                "{" => open_braces += 1,
                "}" => open_braces -= 1,
                ";" if open_braces == 0 => semicolons_left -= 1,
                _ => {}
            }
            let ends_with_block = token.is("}") && !self.at_any(&["while", "catch", ";", ")", ","]);
            if open_braces == 0 && (semicolons_left <= 0 || ends_with_block) && !self.at("else") {
                return;
            }
            if token.kind == Kind::Word {
                self.skipped.insert(token.text.clone());
            }
        }
    }
}
