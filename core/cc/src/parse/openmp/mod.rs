//! `#pragma omp`: the directives that are statements.

mod clauses;
mod combined;
mod declarative;
mod grammar;
mod lists;

use super::Parser;
use crate::ast::{Action, Stmt};
use crate::lexer::{Kind, Name};
use crate::library::among;
use crate::openmp::{Construct, END, START};
use crate::problems::{Failed, Fallible, Pos};
use crate::spelling::{nearest, suggesting, usual_slips};
use combined::Written;
use lockstep_protocol::{Msg, Named, msg};
use std::collections::BTreeSet;

impl Parser<'_> {
    /// directive: name+ (clause `,`?)* statement?
    pub(super) fn directive(&mut self) -> Fallible<Stmt> {
        let pos = self.pos();
        let start = self.next;
        if self.peek(1).is("threadprivate") || self.peek(1).is("declare") {
            let mut declarations = Vec::new();
            self.declarative(&mut declarations)?;
            return Ok(Stmt::new(Action::Declarations(declarations), pos));
        }
        let is_governed = [")", "else", "do"]
            .iter()
            .any(|word| self.previous().is(word));
        self.take();
        let constructs = self.constructs()?;
        let clauses = self.clauses(&constructs)?;

        let name = constructs[0].name();
        let mut body = None;
        if grammar::has_body(constructs[0]) {
            body = Some(self.governed_statement(name, pos)?);
        } else if is_governed {
            return Err(self.problems.syntax(pos, msg!("cc.omp.needs-block", name)));
        }
        let words = self.words_since(start);
        Ok(Written {
            constructs,
            clauses,
            words,
            pos,
        }
        .around(body))
    }

    fn governed_statement(&mut self, name: &'static str, pos: Pos) -> Fallible<Stmt> {
        if self.at("}") || !self.at(START) && self.starts_declaration(self.next) {
            return Err(self
                .problems
                .syntax(pos, msg!("cc.omp.needs-statement", name)));
        }
        let body = self.nested(Self::statement)?;
        if let Action::Directive(inner) = &body.action
            && inner.body.is_none()
        {
            return Err(self.problems.syntax(
                body.pos,
                msg!("cc.omp.needs-block", name = inner.construct.name()),
            ));
        }
        Ok(body)
    }

    /// How many of a phrase's first words come next.
    fn words_ahead(&self, phrase: &str) -> usize {
        let words = phrase.split(' ').enumerate();
        words
            .take_while(|&(ahead, word)| self.peek(ahead).is(word))
            .count()
    }

    /// Reads a directive's name, and returns its constructs from the outside in.
    fn constructs(&mut self) -> Fallible<Vec<Construct>> {
        let length = |construct: &Construct| construct.name().split(' ').count();
        let all = Construct::ALL.iter().copied();
        let fitting =
            all.filter(|construct| self.words_ahead(construct.name()) == length(construct));
        let Some(first) = fitting.max_by_key(length) else {
            let names: Vec<&str> = Construct::ALL
                .iter()
                .map(|construct| construct.name())
                .collect();
            return Err(self.refuse("cc.omp.directive", &names.join(" ")));
        };
        let count = grammar::COMBINED
            .map(|phrase| self.words_ahead(phrase))
            .into_iter()
            .max()
            .unwrap_or(0);
        if count <= 1 {
            self.next += length(&first);
            return Ok(vec![first]);
        }
        let constructs: Vec<Construct> = (0..count)
            .filter_map(|_| Construct::from_name(&self.take().text))
            .collect();
        if constructs.ends_with(&[Construct::Distribute, Construct::Parallel]) {
            return Err(self.expected(Msg::plain("for")));
        }
        Ok(constructs)
    }

    /// Returns the words that have been read since token `start`, but for the names of members.
    pub(super) fn words_since(&self, start: usize) -> BTreeSet<Name> {
        self.stream
            .tokens(start, self.next)
            .windows(2)
            .filter(|pair| pair[1].kind == Kind::Word && !pair[0].is(".") && !pair[0].is("->"))
            .map(|pair| pair[1].text.clone())
            .collect()
    }

    /// Reports that the next word is none of `known`.
    fn refuse(&mut self, key: &'static str, known: &str) -> Failed {
        let pos = self.pos();
        let word = self.peek(0).text.clone();
        if among(grammar::LEFT_OUT, &word) {
            return self.problems.unsupported(pos, &["omp ", &word].concat());
        }
        let meant = nearest(&word, &mut known.split(' '), usual_slips(&word));
        self.problems
            .syntax(pos, suggesting(Msg::new(key).with("name", &*word), meant))
    }

    /// Takes one of these words.
    fn one_of(&mut self, words: &[&'static str]) -> Fallible<&'static str> {
        let found = words.iter().copied().find(|word| self.eat_word(word));
        found.ok_or_else(|| self.expected(Msg::plain(words.join(" / "))))
    }

    fn skip_directive(&mut self) {
        while !self.at_end() && !self.take().is(END) {}
    }
}
