//! The typed trees of a program's files to one program of IR.
//!
//! The [`Linker`] gives each function and global its number when it is first needed, starting from
//! the roots, so only what the program can reach is generated. A [`Generator`] writes one function.
//! It asks of each expression what its parent needs: bits, an address, or an object built in a given
//! place.
//!
//! A throw with no handler ends the run where it is, so a program with no `try` needs no code for
//! exceptions. We assume that there is none, and start again if we meet one.

mod addresses;
mod builder;
mod calls;
mod cleanups;
mod conditions;
mod debug_types;
mod exceptions;
mod extended;
mod functions;
mod globals;
mod linker;
mod locals;
mod mentions;
mod objects;
mod places;
mod scalars;
mod shapes;
mod sides;
mod statements;
mod symbols;
mod tables;

use crate::Language;
use crate::ir::{self, Address, Operand};
use crate::problems::{Pos, Problems};
use crate::tree::{Definition, Expr, Function, Unit};
use crate::types::Types;
use builder::Builder;
use linker::Linker;
use std::rc::Rc;

/// One level of the source may be three or four of the tree. In wasm the stack is 1 MB.
const MAX_DEPTH: usize = 1200;
/// What stands in the tree once is bounded by `sema`. This bounds what is generated again and
/// again: shared expressions, and the cleanups on each way out of a scope.
const MAX_WORK: usize = 3_000_000;

/// What an expression gives if it is `void`, or if a limit has been reached.
const NOTHING: Operand = Operand::Narrow(0);

pub fn generate(units: &[Unit], problems: &mut Problems) -> ir::Program {
    let symbols = symbols::Symbols::new(units, problems);
    let mut linker = Linker::new(&symbols, None, problems);
    linker.link();
    if linker.must_start_again {
        let unwinding = exceptions::Unwinding::new(&symbols);
        linker = Linker::new(&symbols, unwinding, problems);
        linker.link();
    }
    let program = linker.finish();
    sides::check(&program, problems);
    program
}

struct Generator<'a, 'l> {
    linker: &'l mut Linker<'a>,
    unit: usize,
    types: &'a Types,
    function: &'a Function,
    definition: &'a Definition,
    on_device: bool,
    code: Builder,
    locals: Vec<locals::LocalState>,
    cleanups: cleanups::Cleanups<'a>,
    landings: exceptions::Landings,
    jumps: statements::Jumps,
    /// Where a returned object or `long double` goes.
    result_address: Option<Address>,
    /// The pointer to the cells that hold the arguments for `...`.
    variadic_arguments: Operand,
    /// The place that the innermost aggregate is filling.
    destination: Address,
    /// The values that the innermost compound assignment is combining.
    update: places::UpdateValues,
    depth: usize,
    /// Whether the code in hand may be generated more than once, and so counts as work.
    is_repeated: bool,
}

/// What is put back when a node of the tree is left.
struct Outer {
    pos: Pos,
    is_repeated: bool,
}

impl Generator<'_, '_> {
    /// Moves to a node. Every recursion passes through here, and ends if this returns `None`.
    fn enter(&mut self, pos: Pos) -> Option<Outer> {
        if self.is_repeated {
            self.spend(1);
        }
        if self.depth >= MAX_DEPTH {
            let blamed = self.user_pos();
            self.linker.problems.limit(blamed, "nesting", MAX_DEPTH);
        }
        if self.linker.has_stopped() {
            return None;
        }
        self.depth += 1;
        Some(Outer {
            pos: std::mem::replace(&mut self.code.pos, pos),
            is_repeated: self.is_repeated,
        })
    }

    fn enter_expression(&mut self, expression: &Expr) -> Option<Outer> {
        let outer = self.enter(expression.pos)?;
        self.is_repeated |= Rc::strong_count(expression) > 1;
        Some(outer)
    }

    fn leave(&mut self, outer: Outer) {
        self.depth -= 1;
        self.code.pos = outer.pos;
        self.is_repeated = outer.is_repeated;
    }

    fn spend(&mut self, work: usize) {
        self.linker.work += work;
        if self.linker.work > MAX_WORK {
            let blamed = self.user_pos();
            self.linker.problems.limit(blamed, "code", MAX_WORK);
        }
    }

    /// Whether the rules of C hold here. The library is always C++.
    fn is_c(&self) -> bool {
        self.linker.symbols.units[self.unit].language == Language::C && !self.code.pos.in_library()
    }

    /// Returns the place in the user's own code that answers for the code in hand.
    fn user_pos(&self) -> Pos {
        if self.code.pos.in_library() {
            self.function.first_use
        } else {
            self.code.pos
        }
    }
}
