//! Tokens to a syntax tree, by recursive descent. After an error it skips to the next statement and reads on.

mod declarations;
mod expressions;
mod names;
mod openmp;
mod records;
mod statements;
mod types;

use crate::ast::{Node, Unit};
use crate::characters::{code_point, plain_form};
use crate::lexer::{Kind, Name, Token, Tokens};
use crate::library;
use crate::problems::{Failed, Fallible, Pos, Problems, Span};
use crate::spelling::{KEYWORDS, nearest, suggesting, usual_slips};
use lockstep_protocol::{Msg, msg};
use names::Names;
use std::collections::{BTreeMap, BTreeSet};

const MAX_DEPTH: usize = 300;

pub fn parse(tokens: Tokens, problems: &mut Problems) -> Fallible<Unit> {
    let mut parser = Parser::new(tokens.library, Pos::default(), problems);
    let library = parser.file();
    let (program, repaired) = repair(tokens.program, parser.problems);
    if !repaired || !braces_match(&program, parser.problems) {
        return Err(Failed);
    }
    parser.restart(
        program,
        Pos {
            file: 0,
            line: 1,
            column: 1,
        },
    );
    let program = parser.file();
    Ok(Unit {
        library,
        program,
        skipped: parser.skipped,
        tokens: parser.tokens.len(),
        spans: parser.spans,
    })
}

pub fn lone_expression(tokens: Vec<Token>, pos: Pos, problems: &mut Problems) -> Fallible<Node> {
    let mut parser = Parser::new(tokens, pos, problems);
    let expression = parser.conditional()?;
    if parser.at_end() {
        Ok(expression)
    } else {
        Err(parser.expected(msg!("cc.an-operator")))
    }
}

/// Reports stray characters. Where it is plain what was meant, that takes their place, so parsing can go on.
fn repair(mut tokens: Vec<Token>, problems: &mut Problems) -> (Vec<Token>, bool) {
    let mut repaired = true;
    for token in &mut tokens {
        let spelled = ["and", "or", "not"].iter().position(|word| token.is(word));
        if let Some(index) = spelled {
            *token = Token::new(Kind::Punctuation, ["&&", "||", "!"][index], token.pos);
        }
        let Some(first) = token
            .text
            .chars()
            .next()
            .filter(|_| token.kind == Kind::Stray)
        else {
            continue;
        };
        if let Some(meant) = plain_form(first) {
            problems.note(
                "syntax",
                token.pos,
                msg!(
                    "cc.full-width",
                    found = first.to_string(),
                    meant = meant.as_str()
                ),
            );
            repaired &= !meant.contains(['"', '\'']);
            token.kind = Kind::Punctuation;
            token.text = meant.into();
            continue;
        }
        let message = match first {
            '/' => msg!("cc.open-comment"),
            '"' | '\'' => msg!("cc.open-quote", quote = first.to_string()),
            'R' => msg!("cc.open-quote", quote = ")\""),
            _ if first.is_ascii_graphic() => msg!("cc.stray", found = &*token.text),
            _ if first.is_control() => msg!("cc.stray-control", code = code_point(first)),
            _ => msg!(
                "cc.stray",
                found = format!("{first} ({})", code_point(first))
            ),
        };
        problems.syntax(token.pos, message);
        repaired = false;
    }
    (tokens, repaired)
}

/// One missing brace would make nonsense of all that follows. Indentation says which one it probably is.
fn braces_match(tokens: &[Token], problems: &mut Problems) -> bool {
    let (mut open, mut suspect, mut indent) = (Vec::new(), None, 0);
    for token in tokens {
        if token.starts_line {
            indent = token.pos.column;
        }
        if token.is("{") {
            open.push((token.pos, indent));
        } else if token.is("}") {
            let Some((opener, opened_at)) = open.pop() else {
                problems.syntax(token.pos, msg!("cc.extra-brace"));
                return false;
            };
            suspect = suspect.or((token.starts_line && indent < opened_at).then_some(opener));
        }
    }
    open.pop()
        .map(|(last, _)| problems.syntax(suspect.unwrap_or(last), msg!("cc.open-brace")))
        .is_none()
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
    /// The last is always [`Kind::End`].
    tokens: Vec<Token>,
    next: usize,
    problems: &'a mut Problems,
    names: Names,
    /// Inside template arguments, where `>` is not an operator.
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

    fn restart(&mut self, mut tokens: Vec<Token>, start: Pos) {
        tokens.push(Token::new(
            Kind::End,
            "",
            tokens.last().map_or(start, |last| last.pos),
        ));
        (self.tokens, self.next) = (tokens, 0);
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

    fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Fallible<()> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.expected(Msg::plain(text)))
        }
    }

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
        let problem = match token.kind {
            Kind::End => msg!("cc.expected-at-end", wanted),
            _ => msg!(
                "cc.expected",
                wanted,
                found = token.text.chars().take(40).collect::<String>()
            ),
        };
        self.problems.syntax(
            token.pos,
            if token.from_macro {
                msg!("cc.from-macro", problem)
            } else {
                problem
            },
        )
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
        let column = previous
            .pos
            .column
            .saturating_add(previous.text.chars().count() as u16);
        self.problems.syntax(
            Pos {
                column,
                ..previous.pos
            },
            msg!("cc.semicolon"),
        );
        Ok(())
    }

    fn identifier(&mut self) -> Fallible<Name> {
        if is_identifier(self.peek(0)) && !library::is_reserved(&self.peek(0).text) {
            return Ok(self.take().text);
        }
        Err(self.expected(msg!("cc.a-name")))
    }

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

    /// Parses items up to a `}` or the end. One that fails is skipped.
    fn each(&mut self, parse: &mut dyn FnMut(&mut Self) -> Fallible<()>) {
        while !self.at("}") && !self.at_end() {
            let before = (
                self.next,
                self.names.depth(),
                self.in_angles,
                self.in_function,
            );
            if self.nested(&mut *parse).is_err() {
                self.names.truncate(before.1);
                (self.next, _, self.in_angles, self.in_function) = before;
                self.skip_item();
            }
        }
    }

    fn skip_item(&mut self) {
        while self.at(crate::openmp::START) {
            while !self.at_end() && !self.at("{") && !self.take().is(crate::openmp::END) {}
        }
        let (mut braces, mut semicolons) = (0, if self.at("for") { 3 } else { 1 });
        while !self.at_end() && (braces > 0 || !self.at("}")) {
            let token = self.take();
            braces += i32::from(token.is("{")) - i32::from(token.is("}"));
            semicolons -= i32::from(braces == 0 && token.is(";"));
            let goes_on = ["else", "while", "catch", ";", ")", ","].contains(&&*self.peek(0).text);
            if braces == 0 && (semicolons <= 0 || token.is("}") && !goes_on) && !self.at("else") {
                return;
            }
            if token.kind == Kind::Word {
                self.skipped.insert(token.text);
            }
        }
    }
}
