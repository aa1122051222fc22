//! The program that is being put together: its roots, and the list of functions still to generate.

use super::debug_types::NumberedTypes;
use super::exceptions::Unwinding;
use super::functions;
use super::globals::Globals;
use super::symbols::{Item, Symbols};
use crate::ir::{self, FunctionId, Program, Side};
use crate::problems::Problems;
use crate::tree::{self, Pass, Unit};
use lockstep_protocol::msg;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// A function of the tree, as the program has it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Instance {
    pub item: Item,
    /// Where there are exceptions, a function for both sides has a second copy for the device, which
    /// does not test for them.
    pub is_device_copy: bool,
}

pub struct Linker<'a> {
    pub symbols: &'a Symbols<'a>,
    pub problems: &'a mut Problems,
    pub program: Program,
    /// It is `None` while the program is taken to have no `try`.
    pub unwinding: Option<Unwinding>,
    /// Whether a `try` has been met that there was no provision for.
    pub must_start_again: bool,
    pub work: usize,
    pub globals: Globals<'a>,
    pub numbered_types: NumberedTypes,
    numbers: FxHashMap<Instance, FunctionId>,
    waiting: VecDeque<(Instance, FunctionId)>,
    /// The natives that no header declares.
    made_up: Vec<FunctionId>,
}

fn is_root(unit: &Unit, function: &tree::Function) -> bool {
    let is_of_this_pass = match unit.pass {
        Pass::Only => true,
        Pass::Host => function.side != Side::Device,
        Pass::Device => function.side == Side::Kernel,
    };
    function.is_root && function.definition.is_some() && is_of_this_pass
}

impl<'a> Linker<'a> {
    pub fn new(
        symbols: &'a Symbols<'a>,
        unwinding: Option<Unwinding>,
        problems: &'a mut Problems,
    ) -> Self {
        Self {
            symbols,
            problems,
            program: Program::default(),
            unwinding,
            must_start_again: false,
            work: 0,
            globals: Globals::default(),
            numbered_types: NumberedTypes::default(),
            numbers: FxHashMap::default(),
            waiting: VecDeque::new(),
            made_up: Vec::new(),
        }
    }

    pub fn has_stopped(&self) -> bool {
        self.must_start_again || self.problems.is_full()
    }

    /// Generates all that the roots can reach.
    pub fn link(&mut self) {
        for unit in 0..self.symbols.units.len() {
            self.add_roots(unit);
            self.add_users_globals(unit);
        }
        while !self.has_stopped() {
            self.relocate();
            let Some((instance, id)) = self.waiting.pop_front() else {
                break;
            };
            let function = functions::generate(self, instance, id);
            let entry = &mut self.program.functions[id.index()];
            *entry = ir::Function {
                address_taken: entry.address_taken,
                ..function
            };
        }
    }

    pub fn finish(mut self) -> Program {
        self.describe_globals();
        let debug = &mut self.program.debug;
        debug.types = self.numbered_types.describe(self.symbols.units);
        debug.mentions.sort_by_key(|mention| mention.pos);
        self.program
    }

    fn add_roots(&mut self, index: usize) {
        let unit = &self.symbols.units[index];
        self.program.reads_addresses |= unit.reads_addresses;
        for (id, function) in unit.functions.iter().enumerate() {
            if is_root(unit, function) {
                self.root(index, tree::FunctionId(id));
            }
        }
        if unit.pass == Pass::Device {
            return;
        }
        for &initializer in &unit.initializers {
            let number = self.root(index, initializer);
            self.program.initializers.extend(number);
        }
        if let (Some(main), None) = (unit.main, self.program.main) {
            self.program.main = self.root(index, main);
        }
        // All the files share one list of what to do at exit, so one of them is enough to run it.
        if let Some(finalizer) = unit.finalizer
            && self.program.finalizers.is_empty()
        {
            let number = self.root(index, finalizer);
            self.program.finalizers.extend(number);
        }
    }

    fn root(&mut self, unit: usize, id: tree::FunctionId) -> Option<u32> {
        let target = self.resolve(Item::function(unit, id), false)?;
        Some(self.number(target, false).0)
    }

    /// Returns the function that a declaration means, or notes that there is none.
    pub fn resolve(&mut self, declared: Item, from_device: bool) -> Option<Item> {
        let target = self.symbols.resolve_function(declared, from_device);
        if target.is_none() {
            let function = self.symbols.function(declared);
            let message = msg!("cc.never-defined", name = &*function.name);
            self.problems.note("compile", function.first_use, message);
        }
        target
    }

    /// Returns the number of a resolved function, and sees to it that it is generated.
    pub fn number(&mut self, item: Item, from_device: bool) -> FunctionId {
        let function = self.symbols.function(item);
        let has_two_copies = self.unwinding.is_some()
            && function.side == Side::Both
            && function.definition.is_some();
        let instance = Instance {
            item,
            is_device_copy: has_two_copies && from_device,
        };
        *self.numbers.entry(instance).or_insert_with(|| {
            let id = FunctionId(self.program.functions.len() as u32);
            self.program.functions.push(functions::heading(function));
            self.waiting.push_back((instance, id));
            id
        })
    }

    /// Returns the number of a function, if the program has it.
    pub fn existing_number(&self, declared: Item) -> Option<FunctionId> {
        let item = self.symbols.resolve_function(declared, false)?;
        let find = |is_device_copy| {
            self.numbers.get(&Instance {
                item,
                is_device_copy,
            })
        };
        find(false).or(find(true)).copied()
    }

    /// Returns the bits of a pointer to a function.
    pub fn function_address(&mut self, declared: Item, from_device: bool) -> u64 {
        let Some(target) = self.resolve(declared, from_device) else {
            return 0;
        };
        let function = self.symbols.function(target);
        // A call through a pointer packs its extra arguments, and a native would not unpack them.
        if function.variadic && function.definition.is_none() {
            let pos = self.symbols.function(declared).first_use;
            self.problems
                .unsupported(pos, &["&", &function.name].concat());
        }
        let id = self.number(target, from_device);
        self.program.functions[id.index()].address_taken = true;
        ir::function_pointer(id.0)
    }

    /// Returns the number of a native that the compiler calls for itself.
    pub fn made_up_native(&mut self, native: ir::Function) -> FunctionId {
        let functions = &mut self.program.functions;
        let is_same = |id: &&FunctionId| functions[id.index()].name == native.name;
        if let Some(&known) = self.made_up.iter().find(is_same) {
            return known;
        }
        let id = FunctionId(functions.len() as u32);
        functions.push(native);
        self.made_up.push(id);
        id
    }
}
