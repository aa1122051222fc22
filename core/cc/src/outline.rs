//! A program's outermost declarations, told apart by their brackets alone.
//!
//! This works on code that will never be compiled, such as a PyTorch wrapper or a template that
//! nothing uses.

use crate::lexer::{Name, Token};
use crate::preprocess::{self, Reading};
use crate::problems::{Pos, Problems};
use crate::{Language, Sources};
use std::ops::Range;

/// A declaration that is in no function or class, with its macros expanded.
pub struct Declaration {
    /// The namespaces around it, outermost first. One with no name is left out.
    pub namespaces: Vec<Name>,
    pub words: Vec<Name>,
    pub pos: Pos,
}

/// Returns the declarations of the first file and its headers, or none if it cannot be read.
pub fn outline(sources: &Sources) -> Vec<Declaration> {
    let reading = Reading {
        language: Language::Cpp,
        ..Reading::default()
    };
    let tokens = preprocess::expanded(sources, reading, &mut Problems::default());
    let tokens = tokens.unwrap_or_default();
    let mut declarations = Vec::new();
    for Extent { namespaces, range } in extents(&tokens) {
        let tokens = &tokens[range];
        declarations.push(Declaration {
            namespaces,
            words: tokens.iter().map(|token| token.text.clone()).collect(),
            pos: tokens[0].pos,
        });
    }
    declarations
}

/// Where a declaration is among the tokens.
pub struct Extent {
    pub namespaces: Vec<Name>,
    pub range: Range<usize>,
}

/// A declaration ends at a semicolon or a closing brace that is in no brackets.
pub fn extents(tokens: &[Token]) -> Vec<Extent> {
    /// Deeper namespaces are not entered, so that copying their names stays cheap.
    const MOST_SCOPES: usize = 16;

    let mut extents = Vec::new();
    // Each open `namespace a::b {` or `extern "C" {` has its names here.
    let mut scopes: Vec<Vec<Name>> = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        if depth == 0
            && token.is("{")
            && scopes.len() < MOST_SCOPES
            && let Some(names) = scope_opened_by(&tokens[start..at])
        {
            scopes.push(names);
            start = at + 1;
            continue;
        }
        match &*token.text {
            "(" | "{" => depth += 1,
            ")" | "}" if depth > 0 => depth -= 1,
            "}" => {
                scopes.pop();
                start = at + 1;
                continue;
            }
            _ => {}
        }
        if depth == 0 && (token.is(";") || token.is("}")) {
            extents.push(Extent {
                namespaces: scopes.concat(),
                range: start..at + 1,
            });
            start = at + 1;
        }
    }
    extents
}

fn scope_opened_by(head: &[Token]) -> Option<Vec<Name>> {
    match head {
        [first, names @ ..] if first.is("namespace") && names.len() < 16 => {
            let names = names.iter().step_by(2);
            Some(names.map(|name| name.text.clone()).collect())
        }
        [first, language] if first.is("extern") && language.text.starts_with('"') => {
            Some(Vec::new())
        }
        _ => None,
    }
}
