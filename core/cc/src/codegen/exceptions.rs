//! Exceptions, by a flag that is tested after each call that may throw.
//!
//! A function that throws sets the thread's flag and returns. Its caller then branches to the
//! landing block of its top cleanup. That block clears the flag, runs the one cleanup and goes on to
//! the landing block of the next, so the code grows only as the cleanups do. The chain ends in a
//! handler, or sets the flag again and returns.

use super::Generator;
use super::cleanups::{Action, CleanupId, Occasion};
use super::symbols::{Item, Symbols};
use crate::ir::{Address, End, Op, Operand, Register, Scalar};
use crate::tree::{Expr, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a program that has a `try` needs to know.
pub struct Unwinding {
    flag: Item,
    terminate: Item,
    throwers: FxHashSet<Item>,
}

impl Unwinding {
    pub fn new(symbols: &Symbols) -> Option<Self> {
        let mut units = symbols.units.iter().enumerate();
        let (unit, ids) = units.find_map(|(index, unit)| Some((index, unit.exceptions?)))?;
        Some(Self {
            flag: Item::global(unit, ids.unwinding),
            terminate: Item::function(unit, ids.terminate),
            throwers: find_throwers(symbols),
        })
    }
}

/// Finds the functions that an exception may leave, by following calls backwards from those that
/// raise one.
fn find_throwers(symbols: &Symbols) -> FxHashSet<Item> {
    let mut callers: FxHashMap<Item, Vec<Item>> = FxHashMap::default();
    let mut frontier = Vec::new();
    for (unit, tree) in symbols.units.iter().enumerate() {
        for (index, function) in tree.functions.iter().enumerate() {
            let Some(definition) = function
                .definition
                .as_ref()
                .filter(|_| !function.is_noexcept)
            else {
                continue;
            };
            let caller = Item { unit, index };
            if definition.may_raise {
                frontier.push(caller);
            }
            for &callee in &definition.callees {
                if let Some(callee) = symbols.resolve_function(Item::function(unit, callee), false)
                {
                    callers.entry(callee).or_default().push(caller);
                }
            }
        }
    }
    let mut throwers = FxHashSet::default();
    while let Some(function) = frontier.pop() {
        if throwers.insert(function) {
            frontier.extend(callers.remove(&function).unwrap_or_default());
        }
    }
    throwers
}

#[derive(Default)]
pub struct Landings {
    /// The landing block for each stack of cleanups. That of the empty stack leaves the function.
    blocks: FxHashMap<Option<CleanupId>, u32>,
    unwritten: Vec<(Option<CleanupId>, u32)>,
    /// The register that points to the flag.
    flag: Option<Register>,
}

impl<'a> Generator<'a, '_> {
    pub(super) fn has_exceptions(&self) -> bool {
        self.linker.unwinding.is_some() && !self.on_device
    }

    /// Follows a call. `callee` is `None` if it was made through a pointer.
    pub(super) fn test_for_throw(&mut self, callee: Option<Item>) {
        let Some(unwinding) = &self.linker.unwinding else {
            return;
        };
        if self.on_device || callee.is_some_and(|callee| !unwinding.throwers.contains(&callee)) {
            return;
        }
        let flag = self.flag_address();
        let has_thrown = self.code.load(Scalar::I32, flag);
        let landing = self.landing(self.cleanups.top);
        let next = self.code.block();
        self.code.branch(has_thrown, landing, next, None);
        self.code.start(next);
    }

    /// The library raises only what it has found a handler for, so without a `try` this is not run.
    pub(super) fn raise(&mut self) {
        if self.has_exceptions() {
            let landing = self.landing(self.cleanups.top);
            self.code.jump(landing);
        }
    }

    pub(super) fn undoing(&mut self, attempt: &'a Expr, undo: &'a Expr) -> Operand {
        let depth = self.cleanups.depth();
        self.push_cleanup(Action::Evaluate(undo), Occasion::Throw);
        let value = self.scalar(attempt);
        self.withdraw_throw_cleanups(depth);
        value
    }

    pub(super) fn try_statement(&mut self, body: &'a Stmt, handler: &'a Stmt) {
        if !self.has_exceptions() {
            let mut units = self.linker.symbols.units.iter();
            if !self.on_device && units.any(|unit| unit.exceptions.is_some()) {
                self.linker.must_start_again = true;
            }
            return self.statement(body);
        }
        let catch = self.code.block();
        let after = self.code.block();
        let scope = self.open_scope();
        self.push_cleanup(Action::Catch(catch), Occasion::Throw);
        self.statement(body);
        self.close_scope(scope);
        self.code.jump(after);
        self.code.start(catch);
        self.statement(handler);
        self.code.fall_into(after);
    }

    fn flag_address(&mut self) -> Address {
        let register = self
            .landings
            .flag
            .get_or_insert_with(|| self.code.register(Scalar::U64));
        Address::at(Operand::Register(*register))
    }

    fn set_flag(&mut self, is_set: bool) {
        let flag = self.flag_address();
        self.code
            .store(Scalar::I32, flag, Operand::Narrow(is_set.into()));
    }

    fn landing(&mut self, top: Option<CleanupId>) -> u32 {
        *self.landings.blocks.entry(top).or_insert_with(|| {
            let block = self.code.block();
            self.landings.unwritten.push((top, block));
            block
        })
    }

    /// Writes the landing blocks, and finds the flag after the function's first instructions.
    pub(super) fn finish_landings(&mut self, prologue_length: usize) {
        // An exception that leaves a cleanup while another is in flight ends the program.
        self.cleanups.top = None;
        self.push_cleanup(Action::Terminate, Occasion::Throw);
        let end = self.code.pos;
        while let Some((top, block)) = self.landings.unwritten.pop() {
            self.code.start(block);
            self.code.pos = end;
            match top {
                Some(top) => self.land(top),
                None if self.function.is_noexcept => self.terminate(),
                None => {
                    self.set_flag(true);
                    self.return_unwinding();
                }
            }
        }

        let (Some(register), Some(unwinding)) = (self.landings.flag, &self.linker.unwinding) else {
            return;
        };
        let flag = unwinding.flag;
        self.code.current = 0;
        self.code.pos = self.function.pos;
        let mut rest = self.code.instructions().split_off(prologue_length);
        let pointer = self.global_pointer(flag);
        self.code.set(register, pointer);
        self.code.instructions().append(&mut rest);
    }

    fn land(&mut self, top: CleanupId) {
        let cleanup = self.cleanups.get(top);
        if matches!(cleanup.action, Action::Terminate) {
            return self.terminate();
        }
        self.code.pos = cleanup.pos;
        self.set_flag(false);
        self.run_cleanup(cleanup);
        let next = match cleanup.action {
            Action::Catch(handler) => handler,
            _ => self.landing(cleanup.below),
        };
        self.code.jump(next);
    }

    fn terminate(&mut self) {
        self.set_flag(false);
        if let Some(unwinding) = &self.linker.unwinding {
            let callee = self.function_operand(unwinding.terminate);
            self.code.emit(Op::Call(callee, Vec::new()));
        }
        self.return_unwinding();
    }

    /// The caller ignores the value, but the machine would report its absence.
    fn return_unwinding(&mut self) {
        let value = self.zero_result();
        self.code.end_block(End::Return { value, early: true });
    }
}
