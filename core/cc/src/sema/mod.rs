//! Semantic analysis: from the syntax tree of one source file to its typed tree.
//!
//! ```text
//! declarations ─▶ classes, functions, variables ─▶ statements ─▶ expressions ─▶ initialization
//!                          │                                          │               │
//!                        names ◀──────── templates ◀──────────── overloads ◀──────────┘
//! ```
//!
//! Every module adds methods to [`Sema`]. There are no dependent expressions: a template's syntax
//! is analysed anew for each list of arguments, in a scope that binds its parameters. Work is put
//! off until it is needed, so a program pays only for the part of the library that it uses.

mod body;
mod build;
mod classes;
mod constants;
mod declarations;
mod doubts;
mod expressions;
mod functions;
mod initialization;
mod linkage;
mod mentions;
mod names;
mod openmp;
mod operand;
mod overloads;
mod resolve;
mod statements;
mod templates;
mod variables;

use crate::Language;
use crate::ast;
use crate::lexer::Name;
use crate::parse::LibraryReader;
use crate::problems::{Failed, Fallible, Pos, Problems};
use crate::tree::{Pass, Unit};
use body::Body;
use classes::Class;
use functions::{Callable, CallableId};
use lockstep_protocol::{Msg, msg};
use names::{Entity, GLOBAL, LIBRARY, Scope, ScopeId};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use templates::Template;
use variables::{Startup, Variable};

/// Each level takes some of the stack, which in wasm is small.
const MAX_DEPTH: usize = 900;
/// Templates can ask for any amount of code. This counts expressions and declarations.
const MAX_WORK: usize = 3_000_000;
/// What is written out in full is bounded by the limit on source, so each token adds this much to
/// that allowance.
const WORK_PER_TOKEN: usize = 12;

#[derive(Clone, Copy)]
pub struct Options {
    pub language: Language,
    /// Whether the text was taken for C though it might be C++.
    pub is_language_guessed: bool,
    pub file: u16,
    pub pass: Pass,
    /// Whether nothing is linked with this unit, so that it needs no symbols.
    pub is_alone: bool,
}

pub fn analyze(
    syntax: &ast::Unit,
    reader: LibraryReader,
    options: Options,
    problems: &mut Problems,
) -> Unit {
    let mut sema = Sema::new(syntax, reader, options, problems);
    for (which, name) in (0..).zip(crate::ir::SPECIALS) {
        sema.bind(&name.into(), Entity::Special(which));
    }
    sema.declare_all(&syntax.library);
    sema.scope = GLOBAL;
    sema.declare_all(&syntax.program);
    sema.finish_unit();
    sema.unit
}

struct Sema<'a> {
    syntax: &'a ast::Unit,
    reader: LibraryReader,
    options: Options,
    problems: &'a mut Problems,
    unit: Unit,
    /// The functions of a C file, which it may call before it declares them.
    in_file: FxHashMap<Name, Rc<ast::Function>>,

    scopes: Vec<Scope>,
    /// What is known of each record besides its layout.
    classes: Vec<Class>,
    /// The scope of each enum's values.
    enum_scopes: Vec<declarations::EnumScope>,
    callables: Vec<Callable>,
    /// The callable of each of the unit's functions, unless the compiler made that up.
    origins: Vec<Option<CallableId>>,
    templates: Vec<Template>,
    variables: Vec<Variable>,
    /// The functions that are used, and whose bodies are still to be analysed.
    wanted: Vec<CallableId>,
    startup: Startup,
    openmp: openmp::Declared,
    type_infos: classes::TypeInfos,
    /// How many names have been declared. See [`Scope::horizon`].
    declared: u32,

    scope: ScopeId,
    body: Box<Body>,
    /// How many bodies there have been.
    bodies: u32,
    pos: Pos,
    /// The last place in the user's own code, which answers for errors inside the library.
    blame: Pos,
    /// Whether an error only means that a substitution has failed, and is not reported.
    is_trial: bool,
    /// How often each local symbol has been asked for.
    namesakes: FxHashMap<String, u32>,
    depth: usize,
    work: usize,
}

/// Lets `self[id]` stand for an entry of one of [`Sema`]'s tables.
macro_rules! table {
    ($id:ty, $field:ident, $entry:ty) => {
        impl std::ops::Index<$id> for Sema<'_> {
            type Output = $entry;

            fn index(&self, id: $id) -> &$entry {
                &self.$field[usize::try_from(id.0).unwrap_or_default()]
            }
        }

        impl std::ops::IndexMut<$id> for Sema<'_> {
            fn index_mut(&mut self, id: $id) -> &mut $entry {
                &mut self.$field[usize::try_from(id.0).unwrap_or_default()]
            }
        }
    };
}

table!(ScopeId, scopes, Scope);
table!(crate::types::RecordId, classes, Class);
table!(CallableId, callables, Callable);
table!(crate::types::TemplateId, templates, Template);
table!(variables::VariableId, variables, Variable);

impl<'a> Sema<'a> {
    fn new(
        syntax: &'a ast::Unit,
        reader: LibraryReader,
        options: Options,
        problems: &'a mut Problems,
    ) -> Self {
        Self {
            syntax,
            reader,
            options,
            problems,
            unit: Unit {
                file: options.file,
                language: options.language,
                pass: options.pass,
                ..Unit::default()
            },
            in_file: match options.language {
                Language::C => functions::by_name(&syntax.program),
                Language::Cpp => FxHashMap::default(),
            },
            scopes: vec![
                Scope::namespace(None, None),
                Scope::namespace(Some(LIBRARY), None),
            ],
            classes: Vec::new(),
            enum_scopes: Vec::new(),
            callables: Vec::new(),
            origins: Vec::new(),
            templates: Vec::new(),
            variables: Vec::new(),
            wanted: Vec::new(),
            startup: Startup::default(),
            openmp: Default::default(),
            type_infos: Default::default(),
            declared: 0,
            scope: LIBRARY,
            body: Box::new(Body::new(0)),
            bodies: 0,
            pos: Pos::start_of(options.file),
            blame: Pos::start_of(options.file),
            is_trial: false,
            namesakes: FxHashMap::default(),
            depth: 0,
            work: 0,
        }
    }

    /// Does what was put off. Each such thing may ask for more.
    fn finish_unit(&mut self) {
        loop {
            while let Some(callable) = self.wanted.pop() {
                self.blame = self[callable].first_use;
                self.pos = self.blame;
                self.define(callable).ok();
            }
            self.finish_variables();
            if self.wanted.is_empty() {
                return self.finish_startup();
            }
        }
    }

    /// Whether the rules of C hold here. The library is always C++.
    fn is_c(&self) -> bool {
        self.options.language == Language::C && !self.pos.in_library()
    }

    fn user_pos(&self) -> Pos {
        if self.pos.in_library() {
            self.blame
        } else {
            self.pos
        }
    }

    fn error(&mut self, problem: Msg) -> Failed {
        if self.is_trial {
            return Failed;
        }
        let message = if self.pos.in_library() {
            msg!("cc.in-library", problem)
        } else {
            problem
        };
        self.problems.note("compile", self.user_pos(), message)
    }

    fn error_at(&mut self, pos: Pos, problem: Msg) -> Failed {
        let outer = (self.pos, self.blame);
        self.blame = self.user_pos();
        self.pos = pos;
        let failed = self.error(problem);
        (self.pos, self.blame) = outer;
        failed
    }

    /// This is reported in a trial too, since passing a candidate over could change the result.
    fn unsupported(&mut self, feature: &str) -> Failed {
        self.problems.unsupported_feature(self.user_pos(), feature)
    }

    /// Does `work` with errors and nodes placed at `pos`. Every recursion passes through here.
    #[inline(always)]
    fn at<T>(&mut self, pos: Pos, work: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let outer = self.enter(pos)?;
        let result = work(self);
        (self.pos, self.blame) = outer;
        self.depth -= 1;
        result
    }

    /// Returns the position and the blame that it replaces.
    fn enter(&mut self, pos: Pos) -> Fallible<(Pos, Pos)> {
        self.work += 1;
        if self.problems.is_full() {
            return Err(Failed);
        }
        if self.depth >= MAX_DEPTH {
            return Err(self.problems.limit(self.blame, "nesting", MAX_DEPTH));
        }
        if self.work > MAX_WORK + WORK_PER_TOKEN * self.syntax.tokens {
            return Err(self.problems.limit(self.blame, "code", MAX_WORK));
        }
        let outer = (self.pos, self.blame);
        self.pos = pos;
        self.blame = self.user_pos();
        self.depth += 1;
        Ok(outer)
    }

    #[inline(always)]
    fn within<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = work(self);
        self.scope = outer;
        result
    }

    /// Does `work` as a trial, and returns `None` if it fails: substitution failure is not an error.
    #[inline(always)]
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<Option<T>> {
        let errors = self.problems.count();
        let outer = std::mem::replace(&mut self.is_trial, true);
        let result = work(self);
        self.is_trial = outer;
        if self.problems.count() > errors || self.problems.is_full() {
            return Err(Failed);
        }
        Ok(result.ok())
    }

    /// Does `work` outside any trial. An error in an instance's body is an error, whoever asked.
    #[inline(always)]
    fn in_earnest<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.is_trial);
        let result = work(self);
        self.is_trial = outer;
        result
    }
}
