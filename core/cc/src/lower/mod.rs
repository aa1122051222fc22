//! The syntax tree to IR. Names, types, overloads and templates are all settled on the way, in one pass.
//!
//! Every module here adds methods to [`Compiler`]. An expression is lowered to a [`value::Value`], which is read
//! only when something needs its contents.

mod builder;
mod calls;
mod conditions;
mod conversions;
mod debug_types;
mod declarations;
mod describe;
mod expressions;
mod functions;
mod initializers;
mod lambdas;
mod lifetime;
mod mentions;
mod openmp;
mod operators;
mod overloads;
mod records;
mod resolve;
mod scopes;
mod sides;
mod statements;
mod tables;
mod templates;
mod value;
mod variables;

use crate::ast::Unit;
use crate::ir::Program;
use crate::lexer::Name;
use crate::problems::{Failed, Fallible, Pos, Problems};
use crate::types::Types;
use builder::Body;
use debug_types::NumberedTypes;
use functions::Callable;
use lockstep_protocol::{Msg, msg};
use records::Record;
use scopes::{GLOBAL, LIBRARY, Scope, ScopeId};
use std::collections::{BTreeMap, BTreeSet};
use templates::ClassTemplate;

/// A level takes up to 2 KB of the stack, which in wasm is 1 MB.
const MAX_DEPTH: usize = 360;
/// Templates can ask for any amount of code. This counts expressions and declarations, and what they bring about.
const MAX_WORK: usize = 3_000_000;
/// What is written out in full is bounded by the limit on source, so each token adds this much to that allowance.
const WORK_PER_TOKEN: usize = 6;

pub fn lower(unit: &Unit, problems: &mut Problems) -> Fallible<Program> {
    let mut compiler = Compiler::new(unit, problems);
    for (which, name) in (0..).zip(crate::ir::SPECIALS) {
        compiler.bind(&name.into(), scopes::Entity::Special(which));
    }
    for (scope, declarations) in [(LIBRARY, &unit.library), (GLOBAL, &unit.program)] {
        compiler.scope = scope;
        compiler.declare_all(declarations);
    }
    compiler.finish_functions();
    compiler.check_sides();
    compiler.finish_debug_info();
    // Globals are destroyed in the reverse order of their construction.
    compiler.program.finalizers.reverse();
    Ok(compiler.program)
}

struct Compiler<'a> {
    problems: &'a mut Problems,
    skipped: &'a BTreeSet<Name>,
    program: Program,
    types: Types,
    scopes: Vec<Scope>,
    scope: ScopeId,
    records: Vec<Record>,
    /// By the scope that holds each one's values, which is also its id.
    enum_names: BTreeMap<u32, Name>,
    callables: Vec<Callable>,
    templates: Vec<ClassTemplate>,
    /// Callables that are used, and whose bodies are still to be lowered.
    wanted: Vec<usize>,
    strings: BTreeMap<Vec<u8>, u64>,
    /// The globals of which each thread has its own copy.
    thread_private: Vec<u32>,
    numbered_types: NumberedTypes,
    body: Body,
    pos: Pos,
    /// The last place in the user's own code, which answers for errors inside the library.
    blame: Pos,
    /// How many more calls of `constexpr` functions may be worked out here, one inside another.
    folds: u32,
    constexpr_names: BTreeSet<Name>,
    /// The last constant that was asked for used something `constexpr` whose value we cannot work out.
    gave_up: bool,
    depth: usize,
    work: usize,
    allowance: usize,
    /// The part of the work that went into calls of `constexpr` functions.
    folding_work: usize,
}

impl<'a> Compiler<'a> {
    fn new(unit: &'a Unit, problems: &'a mut Problems) -> Self {
        let (program, types, records, enum_names, callables, templates, wanted, strings, pos) =
            Default::default();
        Self {
            problems,
            skipped: &unit.skipped,
            program,
            types,
            scopes: vec![Scope::namespace(None), Scope::namespace(Some(LIBRARY))],
            scope: LIBRARY,
            records,
            enum_names,
            callables,
            templates,
            wanted,
            strings,
            thread_private: Vec::new(),
            numbered_types: NumberedTypes::default(),
            body: Body::new(u32::MAX, Default::default()),
            pos,
            blame: pos,
            folds: calls::MAX_FOLDS,
            constexpr_names: BTreeSet::new(),
            gave_up: false,
            depth: 0,
            work: 0,
            allowance: MAX_WORK + WORK_PER_TOKEN * unit.tokens,
            folding_work: 0,
        }
    }

    fn user_pos(&self) -> Pos {
        if self.pos.in_library() {
            self.blame
        } else {
            self.pos
        }
    }

    fn error(&mut self, problem: Msg) -> Failed {
        let message = if self.pos.in_library() {
            msg!("cc.in-library", problem)
        } else {
            problem
        };
        self.problems.note("compile", self.user_pos(), message)
    }

    fn unsupported(&mut self, feature: &str) -> Failed {
        self.problems.unsupported_feature(self.user_pos(), feature)
    }

    /// Does `work` with errors and instructions placed at `pos`. Every recursion passes through here.
    fn at<T>(&mut self, pos: Pos, work: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        let outer = (self.pos, self.blame, self.depth);
        let result = self.enter(pos).and_then(|()| work(self));
        (self.pos, self.blame, self.depth) = outer;
        result
    }

    fn enter(&mut self, pos: Pos) -> Fallible<()> {
        self.pos = pos;
        self.blame = self.user_pos();
        self.depth += 1;
        self.spend(1)
    }

    fn spend(&mut self, work: usize) -> Fallible<()> {
        self.work += work;
        if self.folds < calls::MAX_FOLDS {
            self.folding_work += work;
        }
        match () {
            _ if self.problems.is_full() => Err(Failed),
            _ if self.depth > MAX_DEPTH => {
                Err(self.problems.limit(self.blame, "nesting", MAX_DEPTH))
            }
            _ if self.work > self.allowance => {
                Err(self.problems.limit(self.blame, "code", MAX_WORK))
            }
            _ => Ok(()),
        }
    }

    fn within<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = work(self);
        self.scope = outer;
        result
    }
}
