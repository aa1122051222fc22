//! The tokens that the parser reads, with the symbol of each and the end of each bracket.

use super::keywords::{self, Symbols, alternative_operator, is_basic, is_optional_in_c};
use crate::Language;
use crate::lexer::{Kind, Token};
use crate::problems::Pos;
use std::cell::Cell;

/// Where what a token opens comes to an end.
#[derive(Clone, Copy)]
pub enum Extent {
    /// Only the parser can tell whether a `<` opens anything. It notes here what it finds.
    Unknown,
    Unclosed,
    /// The index of the token after the one that closes it.
    Before(u32),
}

pub struct Stream {
    pub language: Language,
    /// The last token is always [`Kind::End`].
    tokens: Vec<Token>,
    symbols: Vec<&'static str>,
    extents: Vec<Cell<Extent>>,
}

impl Stream {
    /// `start` is the place of the end, if there are no tokens.
    pub fn new(tokens: Vec<Token>, language: Language, start: Pos) -> Self {
        let mut stream = Self::with(tokens, &keywords::symbols(language), language, start);
        if language == Language::C {
            stream.release_declared_keywords();
        }
        stream
    }

    pub fn without_keywords(tokens: Vec<Token>, start: Pos) -> Self {
        Self::with(tokens, &keywords::punctuation(), Language::C, start)
    }

    fn with(mut tokens: Vec<Token>, known: &Symbols, language: Language, start: Pos) -> Self {
        tokens.retain(|token| !token.is("__extension__"));
        let end = tokens.last().map_or(start, |last| last.pos);
        tokens.push(Token::new(Kind::End, "", end));
        let symbol = |token: &Token| known.get(&*token.text).copied().unwrap_or_default();
        let symbols: Vec<&str> = tokens.iter().map(symbol).collect();
        Self {
            language,
            extents: match_brackets(&symbols),
            tokens,
            symbols,
        }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn token(&self, at: usize) -> &Token {
        &self.tokens[at.min(self.tokens.len() - 1)]
    }

    pub fn tokens(&self, start: usize, end: usize) -> &[Token] {
        &self.tokens[start..end]
    }

    /// Returns a keyword or punctuation in its usual spelling. Other tokens have the empty symbol.
    pub fn symbol(&self, at: usize) -> &'static str {
        self.symbols.get(at).copied().unwrap_or_default()
    }

    pub fn is(&self, at: usize, symbol: &str) -> bool {
        // The parser asks this constantly, and nearly every no is settled by the first byte.
        let found = self.symbol(at);
        found.as_bytes().first() == symbol.as_bytes().first() && found == symbol
    }

    pub fn is_any(&self, at: usize, symbols: &[&str]) -> bool {
        symbols.iter().any(|symbol| self.is(at, symbol))
    }

    pub fn is_identifier(&self, at: usize) -> bool {
        self.symbol(at).is_empty() && self.token(at).kind == Kind::Word
    }

    pub fn extent(&self, at: usize) -> &Cell<Extent> {
        &self.extents[at.min(self.extents.len() - 1)]
    }

    /// Returns the index after the bracket that closes the one at `open`.
    pub fn past_bracket(&self, open: usize) -> Option<usize> {
        match self.extent(open).get() {
            Extent::Before(end) => Some(end as usize),
            _ => None,
        }
    }

    /// Finds the first of these symbols that is in no brackets. It gives up at a closing bracket.
    pub fn find(&self, mut at: usize, symbols: &[&str]) -> Option<usize> {
        while !self.is_any(at, symbols) {
            at = match self.symbol(at) {
                "(" | "[" | "{" => self.past_bracket(at)?,
                ")" | "]" | "}" => return None,
                _ if at >= self.len() => return None,
                _ => at + 1,
            };
        }
        Some(at)
    }

    /// Makes plain names of words such as `bool` and `true`, in a C program that declares them.
    fn release_declared_keywords(&mut self) {
        let mut declared = Vec::new();
        let mut enum_end = 0;
        for at in 1..self.len() {
            if self.is(at, "{") && (at.saturating_sub(2)..at).any(|word| self.is(word, "enum")) {
                enum_end = self.past_bracket(at).unwrap_or_default();
            }
            let token = &self.tokens[at];
            let is_keyword = token.kind == Kind::Word && !self.symbol(at).is_empty();
            if is_keyword
                && self.looks_declared(at, at < enum_end)
                && is_optional_in_c(&token.text)
                && !declared.contains(&token.text)
            {
                declared.push(token.text.clone());
            }
        }
        for (token, symbol) in self.tokens.iter().zip(&mut self.symbols) {
            if declared.contains(&token.text) {
                *symbol = "";
            }
        }
    }

    /// Whether the keyword at `at` stands where only a name could.
    fn looks_declared(&self, at: usize, in_enum: bool) -> bool {
        if self.is(at + 1, "=") || in_enum && self.is_any(at - 1, &["{", ","]) {
            return true;
        }
        let follows_type = is_basic(self.symbol(at - 1));
        match self.symbol(at) {
            "true" | "false" | "nullptr" => follows_type,
            _ if alternative_operator(&self.tokens[at].text).is_some() => {
                follows_type || self.is_any(at + 1, &[";", ",", ")", "["])
            }
            _ => self.is(at + 1, ";"),
        }
    }
}

/// Braces are known to match, so a bracket that is still open at a closing brace is never closed.
fn match_brackets(symbols: &[&str]) -> Vec<Cell<Extent>> {
    let extents = vec![Cell::new(Extent::Unknown); symbols.len()];
    let mut open: Vec<usize> = Vec::new();
    for (at, symbol) in symbols.iter().enumerate() {
        let opener = match symbol.as_bytes() {
            [b'(' | b'[' | b'{'] => {
                open.push(at);
                continue;
            }
            [b')'] => "(",
            [b']'] => "[",
            [b'}'] => "{",
            _ => continue,
        };
        while opener == "{" && open.pop_if(|last| symbols[*last] != "{").is_some() {}
        if let Some(start) = open.pop_if(|last| symbols[*last] == opener) {
            extents[start].set(Extent::Before(at as u32 + 1));
        }
    }
    extents
}
