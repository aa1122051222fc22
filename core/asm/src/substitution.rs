//! Names that stand for other tokens, as NASM's `%define` and MARS's `.eqv` make them.

use crate::Token;
use std::collections::BTreeMap;

/// This many bytes of text cost as much as one more token.
const BYTES_PER_TOKEN: usize = 16;

#[derive(Default)]
pub struct Substitutions<'a> {
    bodies: BTreeMap<String, Vec<Token<'a>>>,
}

impl<'a> Substitutions<'a> {
    /// Makes `name` stand for `body` from now on, whatever it stood for before.
    pub fn define(&mut self, name: &str, body: &[Token<'a>]) {
        self.bodies.insert(name.to_owned(), body.to_vec());
    }

    /// The tokens that `name` stands for, each in the place of the token `used`. They are not
    /// expanded again, so no definition can loop.
    pub fn expand(&self, name: &str, used: &Token) -> Option<Vec<Token<'a>>> {
        let body = self.bodies.get(name)?;
        Some(body.iter().map(|token| token.in_place_of(used)).collect())
    }
}

/// Bounds the work of expansion, since a few definitions that each use the last twice can stand
/// for more tokens than memory holds.
pub struct Budget {
    spent: usize,
    limit: usize,
}

impl Budget {
    pub fn new(tokens: usize) -> Self {
        Self {
            spent: 0,
            limit: tokens,
        }
    }

    pub fn spend_on_tokens(&mut self, tokens: &[Token]) {
        for token in tokens {
            self.spent += 1;
            self.spend_on_bytes(token.text.len());
        }
    }

    pub fn spend_on_bytes(&mut self, bytes: usize) {
        self.spent += bytes / BYTES_PER_TOKEN;
    }

    pub fn is_exceeded(&self) -> bool {
        self.spent > self.limit
    }
}
