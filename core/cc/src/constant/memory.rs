//! The objects that a pointer may point into, and loads from and stores to them.

use super::storage::{Byte, POINTER_BYTES, Storage};
use super::{Evaluated, Evaluator, Refusal, Value, known, require};
use crate::arithmetic::converted;
use crate::ir::{Scalar, Space};
use crate::tree::{Contents, FunctionId, GlobalId, LocalId, Relocation, Target};
use crate::types::{BitField, Type};
use rustc_hash::FxHashMap;
use std::rc::Rc;

const MAX_OBJECTS: usize = 1 << 19;
/// The first object that is made holds the result.
const RESULT: Object = Object::Own {
    index: 0,
    serial: 0,
};

/// Its numbers are short, because values fill the stack of a deep recursion.
#[derive(Clone, Copy, PartialEq)]
pub enum Object {
    /// One of [`Memory::stack`]. The serial number tells it from a later one at the same index.
    Own {
        index: u32,
        serial: u32,
    },
    /// A local of the function that is being analysed.
    Outer {
        local: u32,
        size: u32,
    },
    Global(u32),
    Function(u32),
    /// One of [`Memory::texts`].
    Text(u32),
}

struct Allocation {
    serial: u32,
    storage: Storage,
}

#[derive(Default)]
pub struct Memory {
    /// The result, and then the locals and temporaries. Only these can be written.
    stack: Vec<Allocation>,
    next_serial: u32,
    /// The global that the result is.
    destination: Option<GlobalId>,
    texts: Vec<Rc<[u8]>>,
    text_indices: FxHashMap<*const u8, u32>,
}

impl Memory {
    pub fn new(destination: Option<GlobalId>) -> Self {
        Self {
            destination,
            ..Self::default()
        }
    }

    pub fn allocate(&mut self, size: u32) -> Evaluated {
        if self.stack.len() == MAX_OBJECTS {
            return Err(Refusal::TooCostly);
        }
        self.stack.push(Allocation {
            serial: self.next_serial,
            storage: Storage::new(size as usize),
        });
        self.next_serial += 1;
        Ok(self.own(self.stack.len() - 1))
    }

    pub fn height(&self) -> usize {
        self.stack.len()
    }

    /// Ends the lives of the objects that were made since the stack had this height.
    pub fn release(&mut self, height: usize) {
        self.stack.truncate(height);
    }

    /// Takes its value from one of the stack's objects.
    pub fn unset(&mut self, index: usize) {
        let storage = &mut self.stack[index].storage;
        storage.bytes.clear();
        storage.cleared = 0;
    }

    pub fn own(&self, index: usize) -> Value {
        Value::start_of(Object::Own {
            index: index as u32,
            serial: self.stack[index].serial,
        })
    }

    pub fn global(&self, global: GlobalId) -> Value {
        if self.destination == Some(global) {
            return Value::start_of(RESULT);
        }
        Value::start_of(Object::Global(global.0 as u32))
    }

    pub fn text(&mut self, text: &Rc<[u8]>) -> Value {
        let index = self.text_indices.entry(text.as_ptr()).or_insert_with(|| {
            self.texts.push(text.clone());
            self.texts.len() as u32 - 1
        });
        Value::start_of(Object::Text(*index))
    }

    fn relocated(&mut self, pointer: &Relocation) -> Value {
        let start = match &pointer.target {
            Target::Global(global) => self.global(*global),
            Target::Function(function) => Value::start_of(Object::Function(function.0 as u32)),
            Target::Text(text) => self.text(text),
        };
        start.moved(pointer.offset)
    }

    /// Returns the living object that holds `length` bytes at an address, and their offset.
    fn locate(&mut self, address: &Value, length: usize) -> Evaluated<(&mut Storage, usize)> {
        let Some(Object::Own { index, serial }) = address.object else {
            return Err(Refusal::NotConstant);
        };
        let allocation = known(self.stack.get_mut(index as usize))?;
        require(allocation.serial == serial)?;
        let at = offset_within(address, length, allocation.storage.size)?;
        Ok((&mut allocation.storage, at))
    }
}

fn offset_within(address: &Value, length: usize, size: usize) -> Evaluated<usize> {
    let last = known(size.checked_sub(length))?;
    require(address.bits <= last as u128)?;
    Ok(address.bits as usize)
}

/// The bytes that a bit-field touches. Others of its unit may be unset, or outside the object.
struct FieldBytes {
    address: Value,
    length: usize,
    shift: u8,
    mask: u128,
}

impl FieldBytes {
    fn new(place: &Value, field: BitField) -> Self {
        let shift = field.shift % 8;
        Self {
            address: place.moved((field.shift / 8).into()),
            length: (shift + field.width).div_ceil(8).into(),
            shift,
            mask: ((1 << field.width) - 1) << shift,
        }
    }
}

/// Returns how many bytes hold the value of a scalar.
fn value_bytes(ty: Type) -> Evaluated<usize> {
    if let Some(wide) = ty.wide() {
        return Ok(wide.bytes());
    }
    Ok(known(ty.scalar())?.size() as usize)
}

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn load(&mut self, place: &Value, ty: Type) -> Evaluated {
        require(!ty.qualifiers.volatile)?;
        let value = match place.field {
            Some(field) => self.load_field(place, field, known(ty.scalar())?)?,
            None => self.read(place, value_bytes(ty)?)?,
        };
        if value.object.is_some() {
            require(ty.number().is_none())?;
            return Ok(value);
        }
        match ty.scalar() {
            Some(scalar) if !scalar.is_float() => Ok(Value::number(converted(
                Scalar::U64,
                scalar,
                value.bits as u64,
            ))),
            _ => Ok(value),
        }
    }

    fn load_field(&mut self, place: &Value, field: BitField, scalar: Scalar) -> Evaluated {
        let bytes = FieldBytes::new(place, field);
        let unit = self.read(&bytes.address, bytes.length)?;
        require(unit.object.is_none())?;
        let bits = (unit.bits & bytes.mask) >> bytes.shift;
        if scalar.is_signed() && bits << 1 >> field.width != 0 {
            return Ok(Value::extended(bits | u128::MAX << field.width));
        }
        Ok(Value::extended(bits))
    }

    #[inline(never)]
    pub(super) fn store(&mut self, place: &Value, ty: Type, value: &Value) -> Evaluated<()> {
        if let Some(field) = place.field {
            return self.store_field(place, field, value);
        }
        let length = value_bytes(ty)?;
        let (storage, at) = self.memory.locate(place, length)?;
        storage.write(at, length, value, &mut self.budget)
    }

    fn store_field(&mut self, place: &Value, field: BitField, value: &Value) -> Evaluated<()> {
        let bytes = FieldBytes::new(place, field);
        let (storage, at) = self.memory.locate(&bytes.address, bytes.length)?;
        let mut old = 0;
        for index in 0..bytes.length {
            if let Byte::Known(byte) = storage.byte(at + index) {
                old |= u128::from(byte) << (8 * index);
            }
        }
        let new = Value::extended(old & !bytes.mask | value.bits << bytes.shift & bytes.mask);
        storage.write(at, bytes.length, &new, &mut self.budget)
    }

    #[inline(never)]
    pub(super) fn clear(&mut self, address: &Value, length: u32) -> Evaluated<()> {
        if length == 0 {
            return Ok(());
        }
        let (storage, at) = self.memory.locate(address, length as usize)?;
        storage.clear(at, length as usize, &mut self.budget)
    }

    #[inline(never)]
    pub(super) fn copy(&mut self, to: &Value, from: &Value, length: u32) -> Evaluated<()> {
        let excerpt = self.excerpt(from, length as usize)?;
        let (storage, at) = self.memory.locate(to, length as usize)?;
        storage.paste(at, &excerpt, &mut self.budget)
    }

    fn read(&mut self, address: &Value, length: usize) -> Evaluated {
        match self.memory.locate(address, length) {
            Ok((storage, at)) => storage.read(at, length),
            Err(_) => self.excerpt(address, length)?.read(0, length),
        }
    }

    /// Copies some bytes out of any object that can be read.
    fn excerpt(&mut self, address: &Value, length: usize) -> Evaluated<Storage> {
        let (size, bytes, pointers): (usize, &[u8], &[Relocation]) = match known(address.object)? {
            Object::Own { .. } => {
                let (storage, at) = self.memory.locate(address, length)?;
                return Ok(storage.excerpt(at, length));
            }
            Object::Outer { local, size } => {
                let contents = known(self.context.local_constant(LocalId(local as usize)))?;
                (size as usize, &contents.bytes, &contents.pointers)
            }
            Object::Global(index) => {
                require(self.context.is_constant(GlobalId(index as usize)))?;
                let unit = self.context.unit();
                let global = &unit.globals[index as usize];
                let size = known(unit.types.size(global.ty))?;
                (
                    size as usize,
                    &global.contents.bytes,
                    &global.contents.pointers,
                )
            }
            Object::Text(index) => {
                let text = &self.memory.texts[index as usize];
                (text.len() + 1, text, &[])
            }
            Object::Function(_) => return Err(Refusal::NotConstant),
        };
        let at = offset_within(address, length, size)?;
        let mut excerpt = Storage::new(length);
        excerpt.cleared = length;
        let written = bytes.get(at..).unwrap_or_default().iter().take(length);
        excerpt.bytes.extend(written.map(|&byte| Byte::Known(byte)));

        let first = pointers.partition_point(|pointer| pointer.at as usize + POINTER_BYTES <= at);
        for pointer in &pointers[first..] {
            let start = pointer.at as usize;
            if start >= at + length {
                break;
            }
            require(start >= at && start + POINTER_BYTES <= at + length)?;
            let value = self.memory.relocated(pointer);
            excerpt.write(start - at, POINTER_BYTES, &value, &mut self.budget)?;
        }
        Ok(excerpt)
    }

    /// Returns what the result holds. Its padding and its unset bytes become zeros.
    pub(super) fn result(&self) -> Evaluated<Contents> {
        let storage = &self.memory.stack[0].storage;
        let mut contents = Contents::default();
        while let Some(&byte) = storage.bytes.get(contents.bytes.len()) {
            match byte {
                Byte::Unset => contents.bytes.push(0),
                Byte::Known(byte) => contents.bytes.push(byte),
                Byte::Pointer(_) => {
                    let at = contents.bytes.len();
                    let pointer = storage.read(at, POINTER_BYTES)?;
                    contents.pointers.push(Relocation {
                        at: at as u32,
                        target: self.target(known(pointer.object)?)?,
                        offset: pointer.offset(),
                    });
                    contents.bytes.extend([0; POINTER_BYTES]);
                }
            }
        }
        Ok(contents)
    }

    /// Names an object for the linker, if it has one address for the whole of the run.
    fn target(&self, object: Object) -> Evaluated<Target> {
        let id = match object {
            Object::Function(index) => return Ok(Target::Function(FunctionId(index as usize))),
            Object::Text(index) => {
                return Ok(Target::Text(self.memory.texts[index as usize].clone()));
            }
            Object::Global(index) => GlobalId(index as usize),
            RESULT => known(self.memory.destination)?,
            Object::Own { .. } | Object::Outer { .. } => return Err(Refusal::NotConstant),
        };
        let global = &self.context.unit().globals[id.0];
        require(
            !global.is_thread_local
                && !matches!(global.space, Space::Shared | Space::DynamicShared),
        )?;
        Ok(Target::Global(id))
    }
}
