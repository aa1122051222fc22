//! Code that is parsed later than it is met. A class's methods and default values may use members
//! that come after them, and most of the library's functions are never needed at all.

use super::Parser;
use super::scopes::{ScopeId, Scopes};
use super::stream::Stream;
use crate::ast::*;
use crate::problems::{Failed, Fallible, Problems};
use std::cell::OnceCell;
use std::rc::Rc;

/// Where a function's code starts.
#[derive(Clone, Copy)]
pub struct Bookmark {
    token: usize,
    /// The scope of its parameters.
    scope: ScopeId,
}

/// Parses the library's functions on demand.
pub struct LibraryReader {
    pub(super) stream: Stream,
    pub(super) scopes: Scopes,
}

impl LibraryReader {
    pub fn read(&mut self, bookmark: &Bookmark, problems: &mut Problems) -> Fallible<Code> {
        // Code of the program's is left unread only after a syntax error.
        if self.scopes.is_in_program(bookmark.scope) {
            return Err(Failed);
        }
        let mut parser = self.parser(problems);
        let code = parser.code_at(*bookmark)?;
        if parser.has_recovered {
            return Err(Failed);
        }
        Ok(code)
    }

    pub(super) fn parser<'a>(&'a mut self, problems: &'a mut Problems) -> Parser<'a> {
        Parser::new(&self.stream, &mut self.scopes, ScopeId::LIBRARY, problems)
    }
}

/// The default value of a member, which waits for the end of its class.
pub struct DefaultValue {
    member: crate::lexer::Name,
    start: usize,
    end: usize,
}

impl Parser<'_> {
    /// Reads a function's code, or skips it if it is to be read later.
    pub(super) fn function_body(&mut self, scope: ScopeId) -> Fallible<Body> {
        let waits = self.in_library() || self.context.class.is_some();
        let Some(end) = self.past_code().filter(|_| waits) else {
            return self.immediate_body(scope);
        };
        let deferred = Rc::new(DeferredCode {
            code: OnceCell::new(),
            bookmark: self.bookmark(scope),
        });
        if !self.in_library() {
            self.pending.push(deferred.clone());
        }
        self.next = end;
        Ok(Body::Defined(deferred))
    }

    pub(super) fn immediate_body(&mut self, scope: ScopeId) -> Fallible<Body> {
        let bookmark = self.bookmark(scope);
        let code = OnceCell::from(self.code(scope)?);
        Ok(Body::Defined(Rc::new(DeferredCode { code, bookmark })))
    }

    fn bookmark(&self, scope: ScopeId) -> Bookmark {
        Bookmark {
            token: self.next,
            scope,
        }
    }

    /// Looks past the member initialisers and the body. A brace after a name is an initialiser's.
    fn past_code(&self) -> Option<usize> {
        let stream = self.stream;
        let mut at = self.next;
        loop {
            let open = stream.find(at, &["{", ";"])?;
            at = stream.past_bracket(open)?;
            if open == self.next || stream.is_any(open - 1, &[")", "}", "..."]) {
                return Some(at);
            }
        }
    }

    fn code_at(&mut self, bookmark: Bookmark) -> Fallible<Code> {
        self.next = bookmark.token;
        self.code(bookmark.scope)
    }

    /// Parses the methods that have been skipped, from number `first` on.
    pub(super) fn read_pending(&mut self, first: usize) {
        let resume = self.next;
        let context = self.context.clone();
        for deferred in self.pending.split_off(first) {
            match self.nested(|this| this.code_at(deferred.bookmark)) {
                Ok(code) => _ = deferred.code.set(code),
                Err(Failed) => self.context = context.clone(),
            }
        }
        self.next = resume;
    }

    /// Skips a member's default value, if it has one whose end can be found.
    pub(super) fn defer_default_value(&mut self, member: &Variable) -> bool {
        if !self.at_any(&["=", "{"]) {
            return false;
        }
        let Some(end) = self.find_past_operands(self.next, &[",", ";"]) else {
            return false;
        };
        self.default_values.push(DefaultValue {
            member: member.path.name().clone(),
            start: self.next,
            end,
        });
        self.next = end;
        true
    }

    /// Parses the default values that have been skipped, from number `first` on.
    pub(super) fn read_default_values(&mut self, first: usize, members: &mut [Decl]) {
        let resume = self.next;
        let context = self.context.clone();
        let mut values = self.default_values.split_off(first).into_iter().peekable();
        for member in members {
            let Decl::Variable(variable) = member else {
                continue;
            };
            let Some(value) = values.next_if(|value| value.member == *variable.path.name()) else {
                continue;
            };
            match self.default_value(&value) {
                Ok(initializer) => Rc::make_mut(variable).initializer = initializer,
                Err(Failed) => self.context = context.clone(),
            }
        }
        self.next = resume;
    }

    fn default_value(&mut self, value: &DefaultValue) -> Fallible<Option<Initializer>> {
        self.next = value.start;
        let initializer = self.variable_initializer()?;
        if self.next < value.end {
            self.semicolon()?;
            self.skip_item();
        }
        Ok(initializer)
    }
}
