//! Cuts the source into statements, and replaces the names that `%define` has given a meaning.

use super::syntax::Origin;
use super::{Syntax, is_word, slashes, unsupported};
use lockstep_asm::dialects::Toolchain;
use lockstep_asm::{Budget, Errors, Lexer, Line, Parsed, Row, Substitutions, Token};
use lockstep_protocol::{Refusal, msg};

/// The most tokens in a program, once every `%define` has been replaced.
const MAX_TOKENS: usize = 1 << 20;
/// The most tokens of a statement that are shown to the user.
const MAX_SHOWN_TOKENS: usize = 40;

pub struct Statement<'a> {
    pub line: Line<'a>,
    /// The index of the first token after the labels.
    pub start: usize,
    /// In a listing, this is the address of the next instruction, which `rip` stands for.
    pub rip: i64,
    /// In GNU's syntax, a statement after a semicolon may have been meant as a comment.
    pub follows_semicolon: bool,
}

impl<'a> Statement<'a> {
    pub fn new(tokens: Vec<Token<'a>>, line_number: u32) -> Self {
        Self {
            line: Line::of(tokens, line_number),
            start: 0,
            rip: 0,
            follows_semicolon: false,
        }
    }

    /// The tokens after the labels.
    pub fn body(&self) -> &[Token<'a>] {
        &self.line.tokens[self.start..]
    }
}

/// The tokens as they were written, with their spaces tidied.
pub fn text_of(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens.iter().take(MAX_SHOWN_TOKENS) {
        if token.spaced {
            text.push(' ');
        }
        text.push_str(token.text);
    }
    // The labels that are made for a listing's addresses start with `@`.
    text.trim_start().replace('@', "")
}

/// The statements of a source that is not a listing.
pub fn read<'a>(text: &'a str, origin: &Origin) -> Result<Vec<Statement<'a>>, Refusal> {
    let mut reader = Reader::new(text, origin);
    let mut statements = Vec::new();
    let mut errors = Errors::default();
    for row in lockstep_asm::rows(text) {
        let pieces = match reader.split(row) {
            Ok(pieces) => pieces,
            Err(error) if error.code == "limit" => return Err(error.into()),
            Err(_) if errors.is_full() => break,
            Err(error) => {
                errors.push(error);
                continue;
            }
        };
        let semicolon = row.text.split_once(';');
        let semicolon = semicolon.map(|(before, _)| row.start.after(before));
        for tokens in pieces {
            let column = tokens[0].place.column;
            statements.push(Statement {
                follows_semicolon: semicolon.is_some_and(|place| place.column < column),
                ..Statement::new(tokens, row.start.line)
            });
        }
    }
    errors.finish()?;
    Ok(statements)
}

pub struct Reader<'a> {
    dialect: Toolchain,
    defined: Substitutions<'a>,
    budget: Budget,
}

impl<'a> Reader<'a> {
    pub fn new(text: &str, origin: &Origin) -> Self {
        let mut dialect = if origin.is_gnu {
            Toolchain::gnu()
        } else {
            Toolchain::default()
        };
        if origin.syntax == Syntax::Nasm && slashes::divide(text) {
            dialect = dialect.with_double_slash_operator();
        }
        Self {
            dialect,
            defined: Substitutions::default(),
            budget: Budget::new(MAX_TOKENS),
        }
    }

    /// The tokens of each statement in a row. No statement is empty.
    pub fn split(&mut self, row: Row<'a>) -> Parsed<Vec<Vec<Token<'a>>>> {
        let mut lexer = Lexer::new(row, &mut self.dialect);
        let mut statements = Vec::new();
        let mut tokens = Vec::new();
        while let Some(token) = lexer.next_token(&mut self.dialect)? {
            if token.text == ";" {
                statements.push(std::mem::take(&mut tokens));
            } else {
                self.append(token, &mut tokens)?;
            }
        }
        if !self.define(&tokens)? {
            statements.push(tokens);
        }
        statements.retain(|tokens| !tokens.is_empty());
        Ok(statements)
    }

    /// Adds a token to a statement, or else the tokens that it stands for.
    fn append(&mut self, token: &Token<'a>, statement: &mut Vec<Token<'a>>) -> Parsed<()> {
        let length_before = statement.len();
        // The name in `%define name` is being given a new meaning.
        let is_defined_here =
            matches!(&statement[..], [mark, word] if mark.text == "%" && is_word(word));
        if !is_defined_here && let Some(body) = self.defined.expand(token.text, token) {
            statement.extend(body);
        } else {
            statement.push(token.clone());
        }
        self.budget.spend_on_tokens(&statement[length_before..]);
        if self.budget.is_exceeded() {
            return Err(token.fault("limit", msg!("x86.error.expansion", limit = MAX_TOKENS)));
        }
        Ok(())
    }

    /// Takes in a `%define`, and says whether the statement was one.
    fn define(&mut self, statement: &[Token<'a>]) -> Parsed<bool> {
        let [mark, directive, name, body @ ..] = statement else {
            return Ok(false);
        };
        if mark.text != "%" || !directive.is_one_of(&["define", "xdefine"]) {
            return Ok(false);
        }
        let has_parameters = matches!(body, [next, ..] if next.text == "(" && !next.spaced);
        if has_parameters {
            return Err(unsupported(directive));
        }
        self.defined.define(name.text, body);
        Ok(true)
    }
}
