//! The program's globals: the user's, the library's that are used, and string literals.

use super::linker::Linker;
use super::shapes::shape;
use super::symbols::{Item, has_storage, is_device_side};
use crate::arithmetic;
use crate::ir::debug::DeclaredGlobal;
use crate::ir::{self, Operand, Scalar, Shape, Space, pointer_to};
use crate::problems::Pos;
use crate::tree::{Global, Pass, Target};
use lockstep_protocol::msg;
use rustc_hash::FxHashMap;

/// The name of every string literal.
pub const STRING: &str = "\"…\"";
/// The alignment of an array that has no length.
const UNSIZED_ALIGN: u32 = 16;

#[derive(Default)]
pub struct Globals<'a> {
    indices: FxHashMap<Item, u32>,
    /// The definitions that the program has, with their indices, in order.
    added: Vec<(Item, u32)>,
    /// How many of those have been given their pointers.
    relocated: usize,
    strings: FxHashMap<&'a [u8], u64>,
}

fn is_users(global: &Global) -> bool {
    !global.pos.in_library() && !global.name.is_empty()
}

impl<'a> Linker<'a> {
    /// The user's globals can be looked at even if nothing uses them.
    pub fn add_users_globals(&mut self, unit: usize) {
        let tree = &self.symbols.units[unit];
        for (index, global) in tree.globals.iter().enumerate() {
            let owner = global.owner.map(|owner| &tree.functions[owner.0]);
            let is_in_device_code = owner.is_some_and(|owner| is_device_side(owner.side));
            let is_of_this_pass = match tree.pass {
                Pass::Only => true,
                Pass::Host => !is_in_device_code,
                Pass::Device => is_in_device_code,
            };
            if is_users(global) && has_storage(global) && is_of_this_pass {
                self.global_address(Item { unit, index }, global.pos);
            }
        }
    }

    /// Returns the bits of a pointer to a global, which is added to the program if it is new.
    pub fn global_address(&mut self, declared: Item, used_at: Pos) -> u64 {
        let Some(item) = self.symbols.resolve_global(declared) else {
            let name = &*self.symbols.global(declared).name;
            self.problems
                .note("compile", used_at, msg!("cc.link.no-variable", name));
            return 0;
        };
        let index = match self.globals.indices.get(&item) {
            Some(&index) => index,
            None => self.add_global(item),
        };
        pointer_to(index + 1)
    }

    /// Returns the index of a global, if the program has it.
    pub fn existing_global(&self, declared: Item) -> Option<u32> {
        let item = self.symbols.resolve_global(declared)?;
        self.globals.indices.get(&item).copied()
    }

    fn add_global(&mut self, item: Item) -> u32 {
        let global = self.symbols.global(item);
        let types = &self.symbols.units[item.unit].types;
        let size = types
            .size(global.ty)
            .filter(|_| global.space != Space::DynamicShared);
        let align = if size.is_some() {
            types.align(global.ty)
        } else {
            UNSIZED_ALIGN
        };
        let bytes = global.contents.bytes.clone();
        let index = self.program.globals.len() as u32;
        self.program.globals.push(ir::Global {
            name: global.name.clone(),
            pos: global.pos,
            space: global.space,
            // The initialiser of a flexible array member reaches past the end of its struct.
            size: size.unwrap_or(0).max(bytes.len() as u32),
            align: align.max(global.align),
            shape: shape(types, global.ty),
            bytes,
        });
        self.globals.indices.insert(item, index);
        self.globals.added.push((item, index));
        index
    }

    /// Fills in the pointers of the globals that are new, and of those that they lead to.
    pub fn relocate(&mut self) {
        while let Some(&(item, index)) = self.globals.added.get(self.globals.relocated) {
            self.globals.relocated += 1;
            let global = self.symbols.global(item);
            let on_device = matches!(global.space, Space::Device | Space::Constant);
            for relocation in &global.contents.pointers {
                let start = match &relocation.target {
                    Target::Global(id) => {
                        self.global_address(Item::global(item.unit, *id), global.pos)
                    }
                    Target::Function(id) => {
                        self.function_address(Item::function(item.unit, *id), on_device)
                    }
                    Target::Text(text) => self.string(text, global.pos),
                };
                let pointer = arithmetic::advance(start, relocation.offset, 1).to_le_bytes();
                let bytes = &mut self.program.globals[index as usize].bytes;
                let place = relocation.at as usize..relocation.at as usize + pointer.len();
                bytes.resize(bytes.len().max(place.end), 0);
                bytes[place].copy_from_slice(&pointer);
            }
        }
    }

    /// Returns the value of a global number that never changes.
    pub fn constant_global(&self, declared: Item, scalar: Scalar) -> Option<Operand> {
        // The two passes over a file may give a constant different values.
        let mut global = self.symbols.global(declared);
        if !global.is_defined {
            global = self.symbols.global(self.symbols.resolve_global(declared)?);
        }
        let contents = &global.contents;
        let is_fixed = match global.space {
            Space::Literal => true,
            Space::Device => global.ty.qualifiers.constant && !contents.bytes.is_empty(),
            _ => false,
        };
        let is_plain = contents.pointers.is_empty() && !global.ty.qualifiers.volatile;
        if !is_fixed || !is_plain || global.ty.scalar() != Some(scalar) {
            return None;
        }
        let mut bytes = [0; 8];
        for (byte, &stored) in bytes.iter_mut().zip(&contents.bytes) {
            *byte = stored;
        }
        let mut bits = u64::from_le_bytes(bytes);
        if scalar.size() < 4 {
            bits = arithmetic::converted(Scalar::U32, scalar, bits);
        }
        Some(Operand::constant(scalar, bits))
    }

    /// Returns the bits of a pointer to a string literal. Equal ones are one object.
    pub fn string(&mut self, text: &'a [u8], pos: Pos) -> u64 {
        if let Some(&pointer) = self.globals.strings.get(text) {
            return pointer;
        }
        let pointer = self.literal(STRING, text.to_vec(), text.len() as u32 + 1, pos);
        self.globals.strings.insert(text, pointer);
        pointer
    }

    /// Adds constant bytes to the program, and returns the bits of a pointer to them.
    pub fn literal(&mut self, name: &str, bytes: Vec<u8>, size: u32, pos: Pos) -> u64 {
        self.program.globals.push(ir::Global {
            name: name.into(),
            pos,
            space: Space::Literal,
            size,
            align: 1,
            shape: Shape::Opaque,
            bytes,
        });
        pointer_to(self.program.globals.len() as u32)
    }

    pub fn describe_globals(&mut self) {
        for (item, index) in std::mem::take(&mut self.globals.added) {
            let global = self.symbols.global(item);
            if global.is_thread_local && self.thread_copy().is_some() {
                self.program.debug.thread_private.push(index);
            }
            let owner = global
                .owner
                .map(|id| self.existing_number(Item::function(item.unit, id)));
            // A `static` of a function that the program lacks is never in scope.
            if is_users(global) && owner != Some(None) {
                self.program.debug.globals.push(DeclaredGlobal {
                    index,
                    ty: self.numbered_types.id(item.unit, global.ty),
                    function: owner.flatten().map(|id| id.0),
                });
            }
        }
    }

    /// Returns the native that finds a thread's copy of a global, if there are threads.
    pub fn thread_copy(&self) -> Option<Item> {
        let mut units = self.symbols.units.iter().enumerate();
        units.find_map(|(index, unit)| Some(Item::function(index, unit.thread_copy?)))
    }
}
