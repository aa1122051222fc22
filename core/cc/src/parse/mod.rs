//! Turns tokens into a syntax tree, by recursive descent. Each rule of the grammar is a method,
//! with the rule in its comment.
//!
//! The parser never backtracks: it decides by looking ahead, with the help of [`scopes`]. After an
//! error it skips to the next statement or declaration and reads on (panic-mode recovery). It keeps
//! the words that it skipped, so that a later use of one is not reported as undeclared.

mod ambiguities;
mod assembly;
mod attributes;
mod conditions;
mod declarations;
mod declarators;
mod deferred;
mod enums;
mod expressions;
mod functions;
mod keywords;
mod lambdas;
mod lists;
mod literals;
mod lookahead;
mod mentions;
mod namespaces;
mod openmp;
mod operands;
mod parameters;
mod paths;
mod primaries;
mod records;
mod recovery;
mod repair;
mod scopes;
mod specifiers;
mod statements;
mod stream;
mod templates;

pub use deferred::{Bookmark, LibraryReader};
pub use keywords::alternative_operator;
pub use primaries::is_trait;

use crate::Language;
use crate::ast::{DeferredCode, Node, Unit};
use crate::lexer::{Kind, Name, Token, Tokens};
use crate::problems::{Fallible, Pos, Problems, Span};
use lockstep_protocol::{Msg, msg};
use mentions::Mentions;
use scopes::{ScopeId, Scopes};
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use stream::Stream;

const MAX_DEPTH: usize = 300;

pub fn parse(
    tokens: Tokens,
    language: Language,
    problems: &mut Problems,
) -> Fallible<(Unit, LibraryReader)> {
    let mut program = tokens.program;
    repair::replace_strays(&mut program, problems)?;
    repair::match_braces(&program, problems)?;

    let mut reader = LibraryReader {
        stream: Stream::new(tokens.library, Language::Cpp, Pos::default()),
        scopes: Scopes::new(),
    };
    let library = reader.parser(problems).file();

    let stream = Stream::new(program, language, Pos::start_of(0));
    let root = reader.scopes.open_program();
    let mut parser = Parser::new(&stream, &mut reader.scopes, root, problems);
    let unit = Unit {
        library,
        program: parser.file(),
        skipped: parser.skipped,
        headers: tokens.headers,
        tokens: stream.len(),
        spans: parser.spans,
    };
    Ok((unit, reader))
}

/// Parses the condition of an `#if`.
pub fn lone_expression(tokens: Vec<Token>, pos: Pos, problems: &mut Problems) -> Fallible<Node> {
    let stream = Stream::without_keywords(tokens, pos);
    let mut scopes = Scopes::new();
    let mut parser = Parser::new(&stream, &mut scopes, ScopeId::LIBRARY, problems);
    let expression = parser.conditional()?;
    if parser.at_end() {
        Ok(expression)
    } else {
        Err(parser.expected(msg!("cc.an-operator")))
    }
}

/// What surrounds the next token. Recovery from an error puts it back as it was.
#[derive(Clone, Default)]
struct Context {
    scope: ScopeId,
    /// Whether the parser is inside template arguments, where `>` is not an operator.
    in_angles: bool,
    in_function: bool,
    in_lambda: bool,
    has_c_linkage: bool,
    /// The class whose members are being read. There is none in the body of a method.
    class: Option<Name>,
}

struct Parser<'a> {
    stream: &'a Stream,
    next: usize,
    problems: &'a mut Problems,
    scopes: &'a mut Scopes,
    /// The scope that `::` names.
    root: ScopeId,
    context: Context,
    mentions: Mentions,
    /// The bodies of methods that wait for the end of their outermost class.
    pending: Vec<Rc<DeferredCode>>,
    default_values: Vec<deferred::DefaultValue>,
    depth: usize,
    lookahead_depth: Cell<usize>,
    /// Whether anything has been skipped after an error.
    has_recovered: bool,
    /// See [`Unit::skipped`].
    skipped: BTreeSet<Name>,
    spans: BTreeMap<Pos, Span>,
}

impl<'a> Parser<'a> {
    fn new(
        stream: &'a Stream,
        scopes: &'a mut Scopes,
        root: ScopeId,
        problems: &'a mut Problems,
    ) -> Self {
        Self {
            stream,
            next: 0,
            problems,
            scopes,
            root,
            context: Context {
                scope: root,
                ..Context::default()
            },
            mentions: Mentions::default(),
            pending: Vec::new(),
            default_values: Vec::new(),
            depth: 0,
            lookahead_depth: Cell::new(0),
            has_recovered: false,
            skipped: BTreeSet::new(),
            spans: BTreeMap::new(),
        }
    }

    fn is_cpp(&self) -> bool {
        self.stream.language == Language::Cpp
    }

    fn in_library(&self) -> bool {
        self.root == ScopeId::LIBRARY
    }

    /// Notes that what has been read since token `first` is the text of the expression at `pos`.
    fn keep_span(&mut self, pos: Pos, first: usize) {
        let first = self.stream.token(first);
        let last = self.previous();
        if pos.in_library() || first.pos.file != pos.file || last.pos.file != pos.file {
            return;
        }
        let span = first.span.union(last.span);
        let known = self.spans.entry(pos).or_insert(span);
        *known = known.union(span);
    }

    fn peek(&self, ahead: usize) -> &'a Token {
        self.stream.token(self.next + ahead)
    }

    fn previous(&self) -> &'a Token {
        self.stream.token(self.next.saturating_sub(1))
    }

    /// Returns the keyword or the punctuation that is `ahead` tokens on. See [`Stream::symbol`].
    fn symbol(&self, ahead: usize) -> &'static str {
        self.stream.symbol(self.next + ahead)
    }

    fn pos(&self) -> Pos {
        self.peek(0).pos
    }

    fn at(&self, symbol: &str) -> bool {
        self.stream.is(self.next, symbol)
    }

    fn at_any(&self, symbols: &[&str]) -> bool {
        self.stream.is_any(self.next, symbols)
    }

    fn at_identifier(&self) -> bool {
        self.stream.is_identifier(self.next)
    }

    fn at_end(&self) -> bool {
        self.peek(0).kind == Kind::End || self.problems.is_full()
    }

    fn take(&mut self) -> &'a Token {
        let token = self.peek(0);
        self.next = (self.next + 1).min(self.stream.len() - 1);
        token
    }

    /// Takes the next token if it is `symbol`.
    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.at(symbol);
        self.next += usize::from(found);
        found
    }

    /// Takes the next token if it is written as `word`, which need not be a keyword.
    fn eat_word(&mut self, word: &str) -> bool {
        let found = self.peek(0).is(word);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, symbol: &str) -> Fallible<()> {
        if self.eat(symbol) {
            Ok(())
        } else {
            Err(self.expected(Msg::plain(symbol)))
        }
    }

    fn identifier(&mut self) -> Fallible<Name> {
        if self.at_identifier() {
            return Ok(self.take().text.clone());
        }
        Err(self.expected(msg!("cc.a-name")))
    }

    /// Parses the optional part of a rule that `symbol` introduces.
    fn after<T>(
        &mut self,
        symbol: &str,
        parse: fn(&mut Self) -> Fallible<T>,
    ) -> Fallible<Option<T>> {
        if !self.eat(symbol) {
            return Ok(None);
        }
        parse(self).map(Some)
    }

    /// Parses the optional part of a rule that is left out when `symbol` comes at once.
    fn unless_at<T>(
        &mut self,
        symbol: &str,
        parse: fn(&mut Self) -> Fallible<T>,
    ) -> Fallible<Option<T>> {
        if self.at(symbol) {
            return Ok(None);
        }
        parse(self).map(Some)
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
    fn skip_parentheses(&mut self) -> Fallible<()> {
        if !self.at("(") {
            return Ok(());
        }
        match self.stream.past_bracket(self.next) {
            Some(end) => self.next = end,
            None => {
                self.take();
                return Err(self.expected(Msg::plain(")")));
            }
        }
        Ok(())
    }
}
