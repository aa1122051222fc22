//! Turns tokens into a syntax tree, by recursive descent. Each rule of the grammar is a method,
//! with the rule in its comment.
//!
//! The parser never backtracks: it decides by looking ahead, with the help of [`names`]. After an
//! error it skips to the next statement or declaration and reads on (panic-mode recovery). It keeps
//! the words that it skipped, so that a later use of one is not reported as undeclared.

mod declarations;
mod declarators;
mod expressions;
mod names;
mod openmp;
mod primaries;
mod records;
mod repair;
mod statements;
mod types;

use crate::ast::{Node, Unit};
use crate::lexer::{Kind, Name, Token, Tokens};
use crate::library;
use crate::problems::{Failed, Fallible, Pos, Problems, Span};
use crate::spelling::{KEYWORDS, nearest, suggesting, usual_slips};
use lockstep_protocol::{Msg, msg};
use names::Names;
use std::collections::{BTreeMap, BTreeSet};

const MAX_DEPTH: usize = 300;
/// A message quotes at most this many characters of a token.
const LONGEST_QUOTE: usize = 40;

pub fn parse(tokens: Tokens, problems: &mut Problems) -> Fallible<Unit> {
    let mut parser = Parser::new(tokens.library, Pos::default(), problems);
    let library = parser.file();

    let mut tokens = tokens.program;
    repair::replace_strays(&mut tokens, parser.problems)?;
    repair::match_braces(&tokens, parser.problems)?;
    parser.restart(tokens, Pos::start_of(0));
    let program = parser.file();
    Ok(Unit {
        library,
        program,
        skipped: parser.skipped,
        tokens: parser.tokens.len(),
        spans: parser.spans,
    })
}

/// Parses the condition of an `#if`.
pub fn lone_expression(tokens: Vec<Token>, pos: Pos, problems: &mut Problems) -> Fallible<Node> {
    let mut parser = Parser::new(tokens, pos, problems);
    let expression = parser.conditional()?;
    if parser.at_end() {
        Ok(expression)
    } else {
        Err(parser.expected(msg!("cc.an-operator")))
    }
}

fn is_identifier(token: &Token) -> bool {
    token.kind == Kind::Word && !is_keyword(&token.text)
}

fn is_keyword(word: &str) -> bool {
    types::is_type_word(word)
        || matches!(
            word,
            "if" | "else"
                | "for"
                | "while"
                | "do"
                | "switch"
                | "case"
                | "default"
                | "break"
                | "continue"
                | "return"
                | "goto"
                | "sizeof"
                | "new"
                | "delete"
                | "this"
                | "true"
                | "false"
                | "nullptr"
                | "operator"
                | "template"
                | "namespace"
                | "using"
        )
}

struct Parser<'a> {
    /// The last token is always [`Kind::End`].
    tokens: Vec<Token>,
    next: usize,
    problems: &'a mut Problems,
    names: Names,
    /// Whether the parser is inside template arguments, where `>` is not an operator.
    in_angles: bool,
    in_function: bool,
    /// The class whose members are being read.
    class: Option<Name>,
    depth: usize,
    /// See [`Unit::skipped`].
    skipped: BTreeSet<Name>,
    spans: BTreeMap<Pos, Span>,
}

impl<'a> Parser<'a> {
    fn new(tokens: Vec<Token>, start: Pos, problems: &'a mut Problems) -> Self {
        let mut parser = Self {
            tokens: Vec::new(),
            next: 0,
            problems,
            names: Names::default(),
            in_angles: false,
            in_function: false,
            class: None,
            depth: 0,
            skipped: BTreeSet::new(),
            spans: BTreeMap::new(),
        };
        parser.restart(tokens, start);
        parser
    }

    /// Notes that what has been read since token `first` is the text of the expression at `pos`.
    fn keep_span(&mut self, pos: Pos, first: usize) {
        let first = &self.tokens[first];
        let last = self.previous();
        if pos.in_library() || first.pos.file != pos.file || last.pos.file != pos.file {
            return;
        }
        let span = first.span.union(last.span);
        let known = self.spans.entry(pos).or_insert(span);
        *known = known.union(span);
    }

    /// Goes on to other tokens, with the names of the earlier ones still in scope.
    fn restart(&mut self, mut tokens: Vec<Token>, start: Pos) {
        let end = tokens.last().map_or(start, |last| last.pos);
        tokens.push(Token::new(Kind::End, "", end));
        self.tokens = tokens;
        self.next = 0;
        self.names.open(None);
    }

    fn peek(&self, ahead: usize) -> &Token {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    fn previous(&self) -> &Token {
        &self.tokens[self.next.saturating_sub(1)]
    }

    fn pos(&self) -> Pos {
        self.peek(0).pos
    }

    fn at(&self, text: &str) -> bool {
        self.peek(0).is(text)
    }

    fn at_end(&self) -> bool {
        self.peek(0).kind == Kind::End || self.problems.is_full()
    }

    fn take(&mut self) -> Token {
        let token = self.peek(0).clone();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        token
    }

    /// Takes the next token if it is `text`.
    fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.next += 1;
        }
        found
    }

    fn at_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.peek(0).text)
    }

    /// Parses the optional part of a rule that the token `text` introduces.
    fn after<T>(
        &mut self,
        text: &str,
        parse: impl FnOnce(&mut Self) -> Fallible<T>,
    ) -> Fallible<Option<T>> {
        if !self.eat(text) {
            return Ok(None);
        }
        parse(self).map(Some)
    }

    /// Parses the optional part of a rule that is left out when the token `text` comes at once.
    fn unless_at<T>(
        &mut self,
        text: &str,
        parse: impl FnOnce(&mut Self) -> Fallible<T>,
    ) -> Fallible<Option<T>> {
        if self.at(text) {
            return Ok(None);
        }
        parse(self).map(Some)
    }

    /// Reports that the next token starts a feature that we lack.
    fn unsupported(&mut self, feature: &str) -> Failed {
        self.problems.unsupported_feature(self.pos(), feature)
    }

    fn expect(&mut self, text: &str) -> Fallible<()> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.expected(Msg::plain(text)))
        }
    }

    /// Reports the next token, or a likelier cause if there is one: a feature that we lack, or a
    /// misspelt keyword.
    fn expected(&mut self, wanted: Msg) -> Failed {
        let token = self.peek(0).clone();
        if token.kind == Kind::Word && library::is_reserved(&token.text) {
            return self.problems.unsupported(token.pos, &token.text);
        }
        let previous = self.previous().clone();
        let pair = [&*previous.text, &token.text].concat();
        if ["?:", "::*", ".*", "->*", ")::"].contains(&&*pair) {
            return self
                .problems
                .unsupported(previous.pos, &pair.replace(')', "decltype(…)"));
        }
        if is_identifier(&previous)
            && self.names.role(None, &previous.text).is_none()
            && let Some(meant) = nearest(
                &previous.text,
                &mut KEYWORDS.split(' '),
                usual_slips(&previous.text),
            )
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
    fn semicolon(&mut self) -> Fallible<()> {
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

    fn identifier(&mut self) -> Fallible<Name> {
        if is_identifier(self.peek(0)) && !library::is_reserved(&self.peek(0).text) {
            return Ok(self.take().text);
        }
        Err(self.expected(msg!("cc.a-name")))
    }

    /// Counts one more level of the tree. The nearest [`Self::nested`] around it undoes that.
    fn deepen(&mut self) -> Fallible<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            Err(self.problems.limit(self.pos(), "nesting", MAX_DEPTH))
        } else {
            Ok(())
        }
    }

    /// Every recursion goes through here, which bounds the tree's height and so the stack.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let depth = self.depth;
        let parsed = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    /// Skips a balanced `(…)`, if there is one.
    fn skip_parentheses(&mut self) {
        let mut depth = 0;
        while (depth > 0 || self.at("(")) && !self.at_end() {
            depth += i32::from(self.at("(")) - i32::from(self.at(")"));
            self.take();
            if depth == 0 {
                break;
            }
        }
    }

    /// Parses items up to a `}` or the end. An item that fails is skipped.
    fn each(&mut self, parse: &mut dyn FnMut(&mut Self) -> Fallible<()>) {
        while !self.at("}") && !self.at_end() {
            let Self {
                next,
                in_angles,
                in_function,
                ..
            } = *self;
            let scopes = self.names.depth();
            if self.nested(&mut *parse).is_err() {
                self.names.truncate(scopes);
                self.next = next;
                self.in_angles = in_angles;
                self.in_function = in_function;
                self.skip_item();
            }
        }
    }

    /// Skips one statement or declaration from its start, going only by its braces and semicolons.
    fn skip_item(&mut self) {
        while self.at(crate::openmp::START) {
            while !self.at_end() && !self.at("{") && !self.take().is(crate::openmp::END) {}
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
                self.skipped.insert(token.text);
            }
        }
    }
}
