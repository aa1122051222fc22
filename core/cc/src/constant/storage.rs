//! The bytes of one object, which cost nothing until they are written.

use super::{Budget, Evaluated, Refusal, Value, known, require};
use rustc_hash::FxHashMap;

pub const POINTER_BYTES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Byte {
    Unset,
    Known(u8),
    /// That byte of a pointer into an object, whose bits only the linker knows.
    Pointer(u8),
}

/// Its callers see to it that they stay within `size`.
#[derive(Default)]
pub struct Storage {
    pub size: usize,
    /// The first of the bytes.
    pub bytes: Vec<Byte>,
    /// The bytes after those are zero up to here, and then unset.
    pub cleared: usize,
    /// The pointer that was last written at each offset. The bytes tell whether it is still there.
    pointers: FxHashMap<usize, Value>,
}

impl Storage {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            ..Self::default()
        }
    }

    pub fn byte(&self, at: usize) -> Byte {
        match self.bytes.get(at) {
            Some(&byte) => byte,
            None if at < self.cleared => Byte::Known(0),
            None => Byte::Unset,
        }
    }

    /// Reads a scalar of at most 16 bytes.
    pub fn read(&self, at: usize, length: usize) -> Evaluated {
        if self.byte(at) == Byte::Pointer(0) {
            require(length == POINTER_BYTES)?;
            require((1..length).all(|index| self.byte(at + index) == Byte::Pointer(index as u8)))?;
            return known(self.pointers.get(&at).copied());
        }
        let mut bits = 0;
        for index in (at..at + length).rev() {
            let Byte::Known(byte) = self.byte(index) else {
                return Err(Refusal::NotConstant);
            };
            bits = bits << 8 | u128::from(byte);
        }
        Ok(Value::extended(bits))
    }

    pub fn write(
        &mut self,
        at: usize,
        length: usize,
        value: &Value,
        budget: &mut Budget,
    ) -> Evaluated<()> {
        if value.is_null() {
            return self.clear(at, length, budget);
        }
        self.grow(at + length, budget)?;
        for (index, byte) in self.bytes[at..at + length].iter_mut().enumerate() {
            *byte = match value.object {
                Some(_) => Byte::Pointer(index as u8),
                None => Byte::Known((value.bits >> (8 * index)) as u8),
            };
        }
        if value.object.is_some() {
            self.pointers.insert(at, *value);
        }
        Ok(())
    }

    pub fn clear(&mut self, at: usize, length: usize, budget: &mut Budget) -> Evaluated<()> {
        if at > self.cleared {
            self.grow(at, budget)?;
        }
        let end = self.bytes.len().min(at + length);
        if at < end {
            budget.spend_on_bytes(end - at)?;
            self.bytes[at..end].fill(Byte::Known(0));
        }
        self.cleared = self.cleared.max(at + length);
        Ok(())
    }

    /// Returns a copy of some of the bytes.
    pub fn excerpt(&self, at: usize, length: usize) -> Self {
        let mut excerpt = Self::new(length);
        excerpt.cleared = self.cleared.saturating_sub(at).min(length);
        for index in at..self.bytes.len().min(at + length) {
            excerpt.bytes.push(self.bytes[index]);
            if let Some(pointer) = self.pointer_at(index) {
                excerpt.pointers.insert(index - at, pointer);
            }
        }
        excerpt
    }

    pub fn paste(&mut self, at: usize, source: &Self, budget: &mut Budget) -> Evaluated<()> {
        let written = source.bytes.len();
        if written > 0 {
            budget.spend_on_bytes(written)?;
            self.grow(at + written, budget)?;
        }
        for (index, &byte) in source.bytes.iter().enumerate() {
            self.bytes[at + index] = byte;
            if let Some(pointer) = source.pointer_at(index) {
                self.pointers.insert(at + index, pointer);
            }
        }
        if source.cleared > written {
            self.clear(at + written, source.cleared - written, budget)?;
        }
        Ok(())
    }

    fn pointer_at(&self, at: usize) -> Option<Value> {
        if self.bytes[at] != Byte::Pointer(0) {
            return None;
        }
        self.pointers.get(&at).copied()
    }

    /// Spells out the bytes up to `end`.
    fn grow(&mut self, end: usize, budget: &mut Budget) -> Evaluated<()> {
        let length = self.bytes.len();
        if end > length {
            budget.spend_on_bytes(end - length)?;
            self.bytes
                .resize(self.cleared.clamp(length, end), Byte::Known(0));
            self.bytes.resize(end, Byte::Unset);
        }
        Ok(())
    }
}
