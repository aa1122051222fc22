//! Moves values between a rank's memory and a message. A byte that was never set stays unset on
//! arrival, so a read of it is caught in whichever rank makes it.

use crate::datatype::Datatype;
use crate::items::Items;
use lockstep_vm::fault::{Fault, Limit, MemoryAccess, Outcome};
use lockstep_vm::memory::{
    Contents, HOST_READ, HOST_WRITE, MAX_BYTES, Memory, PAGE, number_of, offset_of,
};
use std::ops::Range;
use std::rc::Rc;

/// The contents of a message, packed with no gaps.
#[derive(Clone, Default, PartialEq)]
pub struct Payload {
    pub bytes: Vec<u8>,
    /// The ranges of `bytes` that were never set, in order.
    pub(crate) unset: Vec<Range<u32>>,
}

impl Payload {
    pub(crate) fn all_unset(length: usize) -> Self {
        let mut payload = Self {
            bytes: vec![0; length],
            unset: Vec::new(),
        };
        if length > 0 {
            payload.unset.push(0..length as u32);
        }
        payload
    }

    pub(crate) fn prefix(&self, length: usize) -> Self {
        let gaps = self.unset.iter().cloned();
        Self {
            bytes: self.bytes[..length].to_vec(),
            unset: gaps.take_while(|gap| gap.start < length as u32).collect(),
        }
    }

    pub fn is_set(&self, offset: usize) -> bool {
        !self.unset.iter().any(|gap| gap.contains(&(offset as u32)))
    }

    pub(crate) fn unset_bytes(&self) -> usize {
        self.unset.iter().map(|gap| gap.len()).sum()
    }

    /// The little-endian number of `size` bytes at an offset, whether it is set or not.
    #[inline(always)]
    pub fn bits(&self, offset: usize, size: usize) -> u64 {
        let rest = &self.bytes[offset..];
        // Reading a whole word is quickest, wherever one is left.
        if let Some(word) = rest.first_chunk() {
            let mask = u64::MAX >> (64 - 8 * size);
            return u64::from_le_bytes(*word) & mask;
        }
        let high_to_low = rest[..size].iter().rev();
        high_to_low.fold(0, |bits, &byte| bits << 8 | u64::from(byte))
    }

    /// The bits of the `long double` at an offset.
    pub fn extended(&self, offset: usize) -> u128 {
        u128::from(self.bits(offset + 8, 2)) << 64 | u128::from(self.bits(offset, 8))
    }

    /// Reads consecutive bytes.
    pub(crate) fn at(memory: &Memory, pointer: u64, length: u64) -> Outcome<Self> {
        let mut payload = Self::default();
        payload.append(memory, pointer, length)?;
        Ok(payload)
    }

    fn append(&mut self, memory: &Memory, pointer: u64, length: u64) -> Outcome {
        let read = byte_access(memory, pointer, length, false);
        let address = memory.reach(read, HOST_READ, 0)?;
        self.bytes.reserve(length as usize);
        self.extend_from(memory, address..address + length as u32);
        Ok(())
    }

    /// Appends the bytes at these addresses, a page at a time.
    fn extend_from(&mut self, memory: &Memory, addresses: Range<u32>) {
        let mut start = addresses.start;
        while start < addresses.end {
            let page = memory.pages.page(start);
            let end = addresses.end.min((start + 1).next_multiple_of(PAGE as u32));
            if let Some(all_set) = page.set_bytes(start, end - start) {
                self.bytes.extend_from_slice(all_set);
            } else {
                for address in start..end {
                    let Contents { bits: byte, is_set } = page.read::<1>(address);
                    self.push(byte as u8, is_set);
                }
            }
            start = end;
        }
    }

    fn push(&mut self, byte: u8, is_set: bool) {
        let offset = self.bytes.len() as u32;
        self.bytes.push(byte);
        if is_set {
            return;
        }
        match self.unset.last_mut() {
            Some(gap) if gap.end == offset => gap.end += 1,
            _ => self.unset.push(offset..offset + 1),
        }
    }
}

/// A pointer, a count and a datatype, as every call of MPI takes them.
#[derive(Clone)]
pub struct Buffer {
    pub pointer: u64,
    pub items: Items,
    /// The values lie side by side, wherever the datatype would put them.
    pub is_dense: bool,
}

impl Buffer {
    pub fn empty(datatype: Rc<Datatype>) -> Self {
        Self {
            pointer: 0,
            items: Items { count: 0, datatype },
            is_dense: false,
        }
    }

    pub fn is_contiguous(&self) -> bool {
        self.is_dense || self.items.datatype.is_contiguous()
    }

    /// Calls `visit` with the pointer and the length of each block that holds some of the first
    /// `bytes` of the message.
    pub fn for_each_block(
        &self,
        bytes: u64,
        visit: &mut dyn FnMut(u64, u64) -> Outcome,
    ) -> Outcome {
        if bytes > 0 && self.is_contiguous() {
            return visit(self.pointer, bytes);
        }
        if bytes > MAX_BYTES {
            return Err(Fault::Limit(Limit::Memory).into());
        }
        let datatype = &self.items.datatype;
        let mut element = self.pointer;
        let mut left = bytes;
        while left > 0 {
            for block in &datatype.blocks {
                if left == 0 {
                    break;
                }
                // An offset that is the difference of two addresses leads into the other object.
                let length = block.length.min(left);
                visit(element.wrapping_add_signed(block.offset), length)?;
                left -= length;
            }
            element = element.wrapping_add_signed(datatype.extent());
        }
        Ok(())
    }

    /// Packs the first `bytes` of the buffer's values.
    pub fn read(&self, memory: &Memory, bytes: u64) -> Outcome<Payload> {
        let mut payload = Payload::default();
        self.for_each_block(bytes, &mut |pointer, length| {
            payload.append(memory, pointer, length)
        })?;
        Ok(payload)
    }

    /// Unpacks a payload, which may fill only the start of the buffer.
    pub fn write(&self, memory: &mut Memory, payload: &Payload) -> Outcome {
        let mut start = 0;
        let mut gaps_left = &payload.unset[..];
        self.for_each_block(payload.bytes.len() as u64, &mut |pointer, length| {
            let write = byte_access(memory, pointer, length, true);
            let address = memory.reach(write, HOST_WRITE, 0)?;
            let end = start + length as u32;
            let pages = &mut memory.pages;
            pages.write_bytes(address, &payload.bytes[start as usize..end as usize]);
            for gap in gaps_left.iter().take_while(|gap| gap.start < end) {
                let first = gap.start.max(start);
                pages.fill(address + (first - start), gap.end.min(end) - first, None);
            }
            let finished = gaps_left.partition_point(|gap| gap.end <= end);
            gaps_left = &gaps_left[finished..];
            start = end;
            Ok(())
        })
    }

    /// Whether an access starts among the first `bytes` of the buffer's values.
    pub fn contains(&self, access: &MemoryAccess, bytes: u64) -> bool {
        let mut is_found = false;
        _ = self.for_each_block(bytes, &mut |pointer, length| {
            let is_same_object = number_of(pointer) == number_of(access.pointer);
            let offset = access.offset - offset_of(pointer);
            is_found |= is_same_object && (0..length as i64).contains(&offset);
            Ok(())
        });
        is_found
    }
}

/// An access to `length` bytes, which a report is to count in bytes and not in elements.
pub fn byte_access(memory: &Memory, pointer: u64, length: u64, write: bool) -> MemoryAccess {
    MemoryAccess {
        stride: 1,
        ..memory.access_at(pointer, 0, length, write)
    }
}
