//! What must be done on the way out of a scope or a full expression.
//!
//! The cleanups that are due at any point form a stack. Each has a link to the one below it, and
//! none is ever changed or dropped, so the index of the top one stands for the whole stack. A `goto`
//! or a call that may throw keeps that index, and its way out is written at the end of the function.

use super::Generator;
use crate::ir::{Address, Operand, Register, Scalar};
use crate::problems::Pos;
use crate::tree::{Expr, FunctionId};
use crate::types::Type;

/// Every way out of a scope destroys its objects again, so short source can ask for many such calls.
const CLEANUP_WORK: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CleanupId(usize);

#[derive(Clone, Copy)]
pub enum Action<'a> {
    Destroy {
        address: Address,
        ty: Type,
        destructor: FunctionId,
    },
    DestroyElements {
        start: Address,
        element: Type,
        count: Operand,
        destructor: FunctionId,
    },
    Evaluate(&'a Expr),
    /// An exception goes no further, but to this block.
    Catch(u32),
    /// An exception goes no further, and ends the program.
    Terminate,
}

/// When a cleanup is run. A throw runs them all.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    AnyExit,
    /// It is a temporary that outlives its full expression.
    EndOfOuterScope,
    /// It is the variable that the function returns.
    AnyExitButReturn,
    Throw,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Ordinary,
    Return,
}

#[derive(Clone, Copy)]
pub struct Cleanup<'a> {
    pub action: Action<'a>,
    pub below: Option<CleanupId>,
    pub pos: Pos,
    occasion: Occasion,
    /// For a temporary in an operand that may be skipped, the register that says whether it was made.
    guard: Option<Register>,
    /// How many cleanups the stack has, up to and including this.
    depth: usize,
}

#[derive(Default)]
pub struct Cleanups<'a> {
    all: Vec<Cleanup<'a>>,
    pub top: Option<CleanupId>,
    /// The block of the outermost branch in this full expression that may skip the code in hand.
    pub fork: Option<u32>,
    /// The temporaries of this statement that outlive it.
    pub extended: &'a [Expr],
}

/// A block or a full expression that has been opened.
pub struct Scope {
    depth: usize,
    outer_fork: Option<u32>,
    first_variable: usize,
}

impl<'a> Cleanups<'a> {
    pub fn get(&self, id: CleanupId) -> Cleanup<'a> {
        self.all[id.0]
    }

    pub fn depth(&self) -> usize {
        self.top.map_or(0, |top| self.all[top.0].depth)
    }

    /// Notes that `block` ends in a branch. Returns the fork to put back where its arms meet.
    pub fn fork_at(&mut self, block: u32) -> Option<u32> {
        let outer = self.fork;
        self.fork.get_or_insert(block);
        outer
    }

    fn push(&mut self, cleanup: Cleanup<'a>) {
        let linked = Cleanup {
            below: self.top,
            depth: self.depth() + 1,
            ..cleanup
        };
        self.top = Some(CleanupId(self.all.len()));
        self.all.push(linked);
    }

    /// Takes the top cleanup off, unless the stack is only so deep.
    fn pop_above(&mut self, depth: usize) -> Option<Cleanup<'a>> {
        let cleanup = self.get(self.top?);
        if cleanup.depth <= depth {
            return None;
        }
        self.top = cleanup.below;
        Some(cleanup)
    }

    /// Takes off all above `depth`, and returns them oldest first.
    fn split_off(&mut self, depth: usize) -> Vec<Cleanup<'a>> {
        let mut taken = Vec::new();
        while let Some(cleanup) = self.pop_above(depth) {
            taken.push(cleanup);
        }
        taken.reverse();
        taken
    }
}

impl<'a> Generator<'a, '_> {
    pub(super) fn open_scope(&mut self) -> Scope {
        Scope {
            depth: self.cleanups.depth(),
            outer_fork: self.cleanups.fork.take(),
            first_variable: self.code.function.variables.len(),
        }
    }

    pub(super) fn close_scope(&mut self, scope: Scope) {
        self.run_cleanups(scope.depth, Exit::Ordinary);
        self.cleanups.fork = scope.outer_fork;
        self.hide_variables(scope.first_variable);
    }

    pub(super) fn push_cleanup(&mut self, action: Action<'a>, occasion: Occasion) {
        let mut guard = None;
        if occasion == Occasion::Throw {
            // It is withdrawn before the end of any arm that it is in, and so needs no guard.
            if !self.has_exceptions() {
                return;
            }
        } else if let Some(fork) = self.cleanups.fork {
            let is_made = self.code.register(Scalar::U8);
            let here = std::mem::replace(&mut self.code.current, fork);
            self.code.set(is_made, Operand::Narrow(0));
            self.code.current = here;
            self.code.set(is_made, Operand::Narrow(1));
            guard = Some(is_made);
        }
        self.cleanups.push(Cleanup {
            action,
            below: None,
            pos: self.code.pos,
            occasion,
            guard,
            depth: 0,
        });
    }

    /// Takes the cleanups above `depth` off the stack, and runs those that this exit calls for.
    pub(super) fn run_cleanups(&mut self, depth: usize, exit: Exit) {
        while let Some(cleanup) = self.cleanups.pop_above(depth) {
            if self.linker.has_stopped() {
                return;
            }
            let is_due = match cleanup.occasion {
                Occasion::AnyExit | Occasion::EndOfOuterScope => true,
                Occasion::AnyExitButReturn => exit != Exit::Return,
                Occasion::Throw => false,
            };
            self.spend(if is_due { CLEANUP_WORK } else { 1 });
            if is_due {
                self.run_cleanup(cleanup);
            }
        }
    }

    /// Like [`Self::run_cleanups`], on a path that jumps away. The code after it still has them all.
    pub(super) fn leave_scopes(&mut self, depth: usize, exit: Exit) {
        let top = self.cleanups.top;
        self.run_cleanups(depth, exit);
        self.cleanups.top = top;
    }

    pub(super) fn run_cleanup(&mut self, cleanup: Cleanup<'a>) {
        let after = cleanup
            .guard
            .map(|is_made| self.code.only_if(Operand::Register(is_made)));
        match cleanup.action {
            Action::Destroy {
                address,
                ty,
                destructor,
            } => self.destroy(address, ty, destructor),
            Action::DestroyElements {
                start,
                element,
                count,
                destructor,
            } => {
                self.destroy_elements(start, element, count, destructor);
            }
            Action::Evaluate(action) => {
                let was_repeated = std::mem::replace(&mut self.is_repeated, true);
                self.full_expression(action);
                self.is_repeated = was_repeated;
            }
            Action::Catch(_) | Action::Terminate => {}
        }
        if let Some(after) = after {
            self.code.fall_into(after);
        }
    }

    /// Drops the cleanups above `depth` that are only for a throw. The temporaries among them stay.
    pub(super) fn withdraw_throw_cleanups(&mut self, depth: usize) {
        if !self.has_exceptions() {
            return;
        }
        for cleanup in self.cleanups.split_off(depth) {
            self.spend(1);
            if cleanup.occasion != Occasion::Throw {
                self.cleanups.push(cleanup);
            }
        }
    }

    /// Evaluates an expression for its side effects, and destroys its temporaries.
    pub(super) fn full_expression(&mut self, expression: &'a Expr) {
        let scope = self.open_scope();
        self.discard(expression);
        self.close_scope(scope);
    }

    /// Like [`Self::full_expression`], but the `extended` temporaries pass to the scope around it.
    pub(super) fn extend(&mut self, initialization: &'a Expr, extended: &'a [Expr]) {
        let depth = self.cleanups.depth();
        let outer = std::mem::replace(&mut self.cleanups.extended, extended);
        self.discard(initialization);
        self.cleanups.extended = outer;

        let mut short_lived = Vec::new();
        for cleanup in self.cleanups.split_off(depth) {
            if cleanup.occasion == Occasion::EndOfOuterScope {
                self.cleanups.push(cleanup);
            } else {
                short_lived.push(cleanup);
            }
        }
        let kept = self.cleanups.depth();
        for cleanup in short_lived {
            self.cleanups.push(cleanup);
        }
        self.run_cleanups(kept, Exit::Ordinary);
    }
}
