//! A line of tokens, with a cursor that the assemblers' parsers move along it.

use crate::{Parsed, Place, Style, Token};
use lockstep_protocol::{Diagnostic, Msg, msg};

#[derive(Clone)]
pub struct Line<'a> {
    pub tokens: Vec<Token<'a>>,
    /// The index of the next token to read.
    pub at: usize,
    /// The source that the tokens were made from, without its comment.
    code: &'a str,
    start: Place,
    end: Place,
}

/// The tokens of a statement that follow its labels.
pub fn without_labels<'t, 'a>(mut tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    while let [_, colon, rest @ ..] = tokens
        && colon.word == ":"
    {
        tokens = rest;
    }
    tokens
}

impl<'a> Line<'a> {
    /// The line of `tokens`, which were made from the `code` at `start`.
    pub(crate) fn new(tokens: Vec<Token<'a>>, code: &'a str, start: Place) -> Self {
        Self {
            tokens,
            at: 0,
            code,
            start,
            end: start.after(code),
        }
    }

    /// A line that an assembler has put together, and that has no text of its own.
    pub fn of(tokens: Vec<Token<'a>>, number: u32) -> Self {
        Self::new(tokens, "", Place::start_of(number))
    }

    /// A line of other tokens that has this line's text and place.
    pub fn with_tokens(&self, tokens: Vec<Token<'a>>) -> Self {
        Self {
            tokens,
            at: 0,
            ..*self
        }
    }

    /// A line of only `tokens`, which must be one or more of this line's own, in order.
    pub fn part(&self, tokens: &[Token<'a>]) -> Self {
        let first = &tokens[0];
        let last = &tokens[tokens.len() - 1];
        let offset = |token: &Token| token.text.as_ptr().addr() - self.code.as_ptr().addr();
        Self {
            tokens: tokens.to_vec(),
            at: 0,
            code: &self.code[offset(first)..offset(last) + last.text.len()],
            start: first.place,
            end: last.end(),
        }
    }

    pub fn number(&self) -> u32 {
        self.end.line
    }

    /// The length of the line's code, as it was written.
    pub fn bytes(&self) -> usize {
        self.code.len()
    }

    pub fn peek(&self) -> Option<&Token<'a>> {
        self.tokens.get(self.at)
    }

    /// The word of the token this far ahead. It is empty past the end of the line.
    pub fn ahead(&self, distance: usize) -> &str {
        self.tokens
            .get(self.at + distance)
            .map_or("", |token| &token.word)
    }

    /// Whether the token this far ahead is one of `words`.
    pub fn has_ahead(&self, distance: usize, words: &[&str]) -> bool {
        words.contains(&self.ahead(distance))
    }

    pub fn is_over(&self) -> bool {
        self.at >= self.tokens.len()
    }

    /// The tokens that have not been read yet.
    pub fn unread(&self) -> &[Token<'a>] {
        &self.tokens[self.at..]
    }

    /// The place of the next token, or of the end of the line.
    pub fn place(&self) -> Place {
        self.peek().map_or(self.end, |token| token.place)
    }

    /// The code that has not been read yet, with its spaces tidied.
    pub fn rest(&self) -> String {
        let read = self.place().column.saturating_sub(self.start.column);
        let unread: String = self.code.chars().skip(read as usize).collect();
        unread.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn skip(&mut self, tokens: usize) {
        self.at += tokens;
    }

    pub fn skip_rest(&mut self) {
        self.at = self.tokens.len();
    }

    /// Reads `word` if it comes next, and says whether it did.
    pub fn eat(&mut self, word: &str) -> bool {
        let found = self.ahead(0) == word;
        if found {
            self.skip(1);
        }
        found
    }

    pub fn expect(&mut self, word: &str) -> Parsed<()> {
        if self.eat(word) {
            Ok(())
        } else {
            Err(self.expected(msg!("code.symbol", word)))
        }
    }

    /// Reads the next token, whatever it is.
    pub fn take(&mut self) -> Parsed<Token<'a>> {
        self.value_token(|_| true)
    }

    /// Reads the next token, which must be one that `accepts` takes for a value.
    pub fn value_token(&mut self, accepts: impl Fn(&Token) -> bool) -> Parsed<Token<'a>> {
        self.take_if(accepts)
            .ok_or_else(|| self.expected(msg!("code.value")))
    }

    pub fn name(&mut self) -> Parsed<Token<'a>> {
        self.take_if(|token| token.is_name())
            .ok_or_else(|| self.expected(msg!("code.name")))
    }

    /// Reads the next token if `accepts` takes it.
    pub fn take_if(&mut self, accepts: impl Fn(&Token) -> bool) -> Option<Token<'a>> {
        let token = self.peek().filter(|token| accepts(token))?.clone();
        self.skip(1);
        Some(token)
    }

    /// The next token, if a colon follows it and so makes it a label.
    pub fn peek_label(&self) -> Option<Token<'a>> {
        if self.ahead(1) == ":" {
            self.peek().cloned()
        } else {
            None
        }
    }

    /// Reads one or more items, with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads a comma and an item, if a comma comes next.
    pub fn after_comma<T>(
        &mut self,
        item: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        if self.eat(",") {
            item(self).map(Some)
        } else {
            Ok(None)
        }
    }

    /// The error for a line that does not go on with `what`, as the grammar calls for.
    pub fn expected(&self, what: Msg) -> Diagnostic {
        if let Some(token) = self.peek() {
            return token.is_not(what);
        }
        let problem = msg!("code.missing", what);
        match self.tokens.last() {
            Some(last) if last.style == Style::Toolchain => last.error(problem),
            _ => self.end.error(problem),
        }
    }

    /// Refuses a number at the start of a statement. Had it clearly been a line number, cleaning
    /// would have removed it.
    pub fn refuse_number(&self) -> Parsed<()> {
        match self.peek() {
            Some(token) if token.text.starts_with(char::is_numeric) => {
                Err(token.error(msg!("code.line-number")))
            }
            _ => Ok(()),
        }
    }

    /// Refuses any token that is left over.
    pub fn finish(&self) -> Parsed<()> {
        match self.peek() {
            Some(token) => Err(token.error(msg!("code.extra"))),
            None => Ok(()),
        }
    }
}
