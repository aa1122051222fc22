//! The names that a program may use without declaring them, for the editor to complete. They are
//! read from the library itself, so the list cannot disagree with the compiler.

use crate::lexer::{Kind, Token};
use crate::library::{self, among};
use crate::preprocess::{Reading, preprocess};
use crate::problems::Problems;
use crate::{Platform, Sources};
use std::collections::BTreeMap;

/// These come before a parenthesis or a brace, and name nothing.
const KEYWORDS: &str = "alignas const decltype enum int long operator sizeof struct union void";
const SIDES: &str = "__host__ __device__";

/// Returns a line for each name. That of a function goes on with a tab and its first declaration.
pub fn builtins(platform: &dyn Platform) -> String {
    let sources = Sources {
        files: &[("", "")],
        driven: false,
        language: None,
        platform,
    };
    let Ok(tokens) = preprocess(&sources, Reading::default(), &mut Problems::default()) else {
        return String::new();
    };
    let macros = platform.macros() + library::MACROS;
    let mut names = BTreeMap::new();
    for line in macros.lines() {
        if let Some(definition) = line.strip_prefix("#define ")
            && let Some(name) = definition.split([' ', '(']).next()
            && !name.starts_with("__")
        {
            names.insert(name, String::new());
        }
    }
    for declaration in declarations(&tokens.library) {
        add_names(declaration, &mut names);
    }

    let mut text = String::new();
    for (name, declaration) in names {
        text += &[name, "\t", &declaration, "\n"].concat();
    }
    text
}

/// Cuts the tokens after each semicolon or closing brace that is in no braces.
fn declarations(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let mut depth = 0;
    tokens.split_inclusive(move |token| {
        depth += i32::from(token.is("{")) - i32::from(token.is("}"));
        depth == 0 && (token.is(";") || token.is("}"))
    })
}

fn add_names<'a>(declaration: &'a [Token], names: &mut BTreeMap<&'a str, String>) {
    let head_length = declaration.iter().position(|token| token.is("{"));
    let head = &declaration[..head_length.unwrap_or(declaration.len())];
    let has = |word| head.iter().any(|token| token.is(word));
    // The library's own names begin with two underscores, but so do many that kernels call.
    let is_for_kernels = has("__device__") && !has("__host__");
    let is_public = |token: &Token| {
        let name = &*token.text;
        let is_private = name.starts_with("__") && !is_for_kernels;
        token.kind == Kind::Word && name.len() > 2 && !is_private && !among(KEYWORDS, name)
    };
    let is_enum = has("enum");

    let mut parentheses = 0;
    for (index, pair) in declaration.windows(2).enumerate() {
        let [token, next] = pair else { break };
        parentheses += i32::from(token.is("(")) - i32::from(token.is(")"));
        if index >= head.len() && !is_enum {
            break;
        }
        if parentheses > 0 || !is_public(token) {
            continue;
        }
        if next.is("(") {
            let rest = &declaration[index..];
            let length = rest.iter().position(|token| token.is(")"));
            let written = &declaration[..=index + length.unwrap_or(0)];
            names.entry(&token.text).or_insert_with(|| spell(written));
        } else if among(", ; = { }", &next.text) {
            names.entry(&token.text).or_default();
        }
    }
}

fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens.iter().filter(|token| !among(SIDES, &token.text)) {
        let follows_word = token.kind == Kind::Word && text.ends_with(char::is_alphanumeric);
        if !text.is_empty() && !text.ends_with('(') && (token.spaced || follows_word) {
            text.push(' ');
        }
        text += &token.text;
    }
    text
}
