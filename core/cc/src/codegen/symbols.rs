//! Finds the definition that a declaration means, among those of all the files.

use crate::ir::{Side, Space};
use crate::problems::{Pos, Problems};
use crate::tree::{Function, FunctionId, Global, GlobalId, Linkage, Pass, Unit};
use lockstep_protocol::msg;
use rustc_hash::FxHashMap;

/// A function or a global of one of the units.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Item {
    pub unit: usize,
    pub index: usize,
}

impl Item {
    pub fn function(unit: usize, id: FunctionId) -> Self {
        Self { unit, index: id.0 }
    }

    pub fn global(unit: usize, id: GlobalId) -> Self {
        Self { unit, index: id.0 }
    }
}

/// One of the definitions of a symbol.
#[derive(Clone, Copy)]
struct Candidate {
    item: Item,
    is_weak: bool,
    pos: Pos,
}

type Table<'a> = FxHashMap<&'a str, Vec<Candidate>>;

pub struct Symbols<'a> {
    pub units: &'a [Unit],
    functions: Table<'a>,
    globals: Table<'a>,
}

pub fn is_device_side(side: Side) -> bool {
    matches!(side, Side::Device | Side::Kernel)
}

/// Dynamic shared memory is `extern`, but needs no definition.
pub fn has_storage(global: &Global) -> bool {
    global.is_defined || global.space == Space::DynamicShared
}

impl<'a> Symbols<'a> {
    /// Notes a problem for each symbol that two files define.
    pub fn new(units: &'a [Unit], problems: &mut Problems) -> Self {
        let mut functions = Table::default();
        let mut globals = Table::default();
        let mut define =
            |table: &mut Table<'a>, item: Item, linkage: &'a Linkage, name: &str, pos| {
                if linkage.symbol.is_empty() {
                    return;
                }
                let new = Candidate {
                    item,
                    is_weak: linkage.is_weak,
                    pos,
                };
                let known = table.entry(&linkage.symbol).or_default();
                if let Some(earlier) = known.iter().find(|&&earlier| clash(units, earlier, new)) {
                    report_clash(problems, name, earlier.pos, pos);
                }
                known.push(new);
            };
        for (unit, tree) in units.iter().enumerate() {
            for (index, own) in tree.functions.iter().enumerate() {
                if own.definition.is_some() {
                    define(
                        &mut functions,
                        Item { unit, index },
                        &own.linkage,
                        &own.name,
                        own.pos,
                    );
                }
            }
            for (index, own) in tree.globals.iter().enumerate() {
                if own.is_defined && own.space != Space::DynamicShared {
                    define(
                        &mut globals,
                        Item { unit, index },
                        &own.linkage,
                        &own.name,
                        own.pos,
                    );
                }
            }
        }
        Self {
            units,
            functions,
            globals,
        }
    }

    pub fn function(&self, item: Item) -> &'a Function {
        &self.units[item.unit].functions[item.index]
    }

    pub fn global(&self, item: Item) -> &'a Global {
        &self.units[item.unit].globals[item.index]
    }

    /// Returns the function that a call runs: one that has a body, or a native.
    pub fn resolve_function(&self, item: Item, from_device: bool) -> Option<Item> {
        let function = self.function(item);
        let pass = self.units[item.unit].pass;
        let is_kernel = function.side == Side::Kernel;
        let is_stub = is_kernel && pass == Pass::Host;
        if !is_stub && (function.definition.is_some() || function.pos.in_library()) {
            return Some(item);
        }
        let for_device = from_device || pass == Pass::Device || is_device_side(function.side);
        match self.best(&self.functions, &function.linkage, item, for_device) {
            Some(found) if is_kernel && self.units[found.unit].pass == Pass::Host => None,
            Some(found) => Some(found),
            None => Some(Item::function(item.unit, function.fallback?)),
        }
    }

    /// Finds a function of the user's, with C's linkage, that has the name of one of the library's.
    pub fn replacement(&self, item: Item) -> Option<Item> {
        let function = self.function(item);
        let after_name = function.linkage.symbol.strip_prefix(&*function.name)?;
        if !function.pos.in_library() || !after_name.starts_with("void (") {
            return None;
        }
        let candidates = self.functions.get(&*function.name)?;
        let own = candidates.iter().find(|own| !own.is_weak)?;
        Some(own.item)
    }

    /// Returns the one definition that stands for all the declarations of a global.
    pub fn resolve_global(&self, item: Item) -> Option<Item> {
        let global = self.global(item);
        let for_device = !matches!(global.space, Space::Host | Space::Literal);
        // Every file must come to the same choice, so all ask as the first would.
        let first = Item { unit: 0, index: 0 };
        let found = self.best(&self.globals, &global.linkage, first, for_device);
        found.or(has_storage(global).then_some(item))
    }

    /// Prefers the pass for the side that asks, then a strong definition, and then the asker's file.
    fn best(
        &self,
        table: &Table,
        linkage: &Linkage,
        asker: Item,
        for_device: bool,
    ) -> Option<Item> {
        let other_pass = if for_device { Pass::Host } else { Pass::Device };
        let candidates = table.get(linkage.symbol.as_str())?;
        let best = candidates.iter().min_by_key(|candidate| {
            let unit = &self.units[candidate.item.unit];
            let is_foreign = unit.file != self.units[asker.unit].file;
            [unit.pass == other_pass, candidate.is_weak, is_foreign]
        })?;
        Some(best.item)
    }
}

fn clash(units: &[Unit], a: Candidate, b: Candidate) -> bool {
    !a.is_weak && !b.is_weak && units[a.item.unit].file != units[b.item.unit].file
}

/// Each of the two definitions gets a problem, so that the user is shown both files.
fn report_clash(problems: &mut Problems, name: &str, first: Pos, second: Pos) {
    if first == second {
        problems.note("compile", first, msg!("cc.link.defined-in-header", name));
        return;
    }
    for pos in [first, second] {
        problems.note("compile", pos, msg!("cc.link.defined-twice", name));
    }
}
