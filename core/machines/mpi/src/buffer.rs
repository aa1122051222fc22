//! Moves values between a rank's memory and a message. A byte that was never set stays so on arrival.

use super::datatype::Items;
use lockstep_vm::fault::{Fault, Limit, MemoryAccess, Outcome};
use lockstep_vm::memory::{HOST_READ, HOST_WRITE, MAX_BYTES, Memory, PAGE, number_of, offset_of};
use std::ops::Range;

#[derive(Clone, Default, PartialEq)]
pub struct Payload {
    pub bytes: Vec<u8>,
    /// In order.
    pub unset: Vec<Range<u32>>,
}

impl Payload {
    pub fn blank(bytes: usize) -> Self {
        Self {
            bytes: vec![0; bytes],
            unset: Vec::from_iter((bytes > 0).then_some(0..bytes as u32)),
        }
    }

    pub fn start(&self, bytes: usize) -> Self {
        let unset = self
            .unset
            .iter()
            .take_while(|gap| (gap.start as usize) < bytes)
            .cloned()
            .collect();
        Self {
            bytes: self.bytes[..bytes].to_vec(),
            unset,
        }
    }

    /// The little-endian number at an offset, whether it is set or not.
    #[inline(always)]
    pub fn bits(&self, offset: usize, size: usize) -> u64 {
        let rest = &self.bytes[offset..];
        match rest.first_chunk() {
            Some(word) => u64::from_le_bytes(*word) & u64::MAX >> (64 - 8 * size),
            None => rest[..size]
                .iter()
                .rev()
                .fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
        }
    }

    fn extend(&mut self, memory: &Memory, mut at: u32, end: u32) {
        while at < end {
            let (page, stop) = (
                memory.pages.page(at),
                end.min((at + 1).next_multiple_of(PAGE as u32)),
            );
            match page.set_bytes(at, stop - at) {
                Some(bytes) => self.bytes.extend_from_slice(bytes),
                None => (at..stop).for_each(|at| self.push(page.read::<1>(at))),
            }
            at = stop;
        }
    }

    fn push(&mut self, (byte, set): (u64, bool)) {
        let offset = self.bytes.len() as u32;
        match self.unset.last_mut() {
            _ if set => {}
            Some(gap) if gap.end == offset => gap.end += 1,
            _ => self.unset.push(offset..offset + 1),
        }
        self.bytes.push(byte as u8);
    }
}

#[derive(Clone)]
pub struct Buffer {
    pub pointer: u64,
    pub items: Items,
    /// Its values lie side by side, wherever the type would put them.
    pub dense: bool,
}

impl Buffer {
    pub fn is_contiguous(&self) -> bool {
        self.dense || self.items.datatype.is_contiguous()
    }

    /// Visits the pointer and the length of each stretch of the first `left` bytes.
    fn stretches(&self, mut left: u64, visit: &mut dyn FnMut(u64, u64) -> Outcome) -> Outcome {
        if left > 0 && self.is_contiguous() {
            return visit(self.pointer, left);
        }
        if left > MAX_BYTES {
            return Err(Fault::Limit(Limit::Memory).into());
        }
        let (datatype, mut element) = (&self.items.datatype, self.pointer);
        while left > 0 {
            for &(offset, length) in &datatype.blocks {
                if left > 0 {
                    // A displacement that is the difference of two addresses leads into the other object.
                    visit(element.wrapping_add_signed(offset), length.min(left))?;
                    left -= length.min(left);
                }
            }
            element = element.wrapping_add_signed(datatype.extent());
        }
        Ok(())
    }

    pub fn read(&self, memory: &Memory, bytes: u64) -> Outcome<Payload> {
        let mut payload = Payload::default();
        self.stretches(bytes, &mut |pointer, length| {
            let at = memory.reach(spot(memory, pointer, length, false), HOST_READ, 0)?;
            payload.bytes.reserve(length as usize);
            payload.extend(memory, at, at + length as u32);
            Ok(())
        })?;
        Ok(payload)
    }

    pub fn write(&self, memory: &mut Memory, payload: &Payload) -> Outcome {
        let (mut start, mut gaps) = (0, &payload.unset[..]);
        self.stretches(payload.bytes.len() as u64, &mut |pointer, length| {
            let at = memory.reach(spot(memory, pointer, length, true), HOST_WRITE, 0)?;
            let end = start + length as u32;
            memory
                .pages
                .write_bytes(at, &payload.bytes[start as usize..end as usize]);
            for gap in gaps.iter().take_while(|gap| gap.start < end) {
                let first = gap.start.max(start);
                memory
                    .pages
                    .fill(at + (first - start), gap.end.min(end) - first, None);
            }
            gaps = &gaps[gaps.partition_point(|gap| gap.end <= end)..];
            start = end;
            Ok(())
        })
    }

    /// The spot starts among its first `bytes`.
    pub fn holds(&self, spot: &MemoryAccess, bytes: u64) -> bool {
        let mut found = false;
        _ = self.stretches(bytes, &mut |pointer, length| {
            found |= number_of(pointer) == number_of(spot.pointer)
                && (0..length as i64).contains(&(spot.offset - offset_of(pointer)));
            Ok(())
        });
        found
    }
}

pub fn spot(memory: &Memory, pointer: u64, length: u64, write: bool) -> MemoryAccess {
    MemoryAccess {
        stride: 1,
        ..memory.access_at(pointer, 0, length, write)
    }
}
