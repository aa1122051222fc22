//! How the library reads and writes a program's memory, with the checks that its own accesses get.

use super::MAX_FILE_BYTES;
use crate::fault::{Fault, Limit, MemoryAccess, Misuse, Outcome};
use crate::memory::{
    Contents, GPU_READ, GPU_WRITE, HOST_READ, HOST_WRITE, Memory, PAGE, offset_of,
};

/// Who is touching memory: the host, or one lane of a warp.
#[derive(Clone, Copy)]
pub struct Caller {
    pub(super) is_host: bool,
    pub lane: usize,
}

impl Caller {
    pub const HOST: Self = Self {
        is_host: true,
        lane: 0,
    };

    pub fn lane(lane: usize) -> Self {
        Self {
            is_host: false,
            lane,
        }
    }

    /// Returns where `size` bytes at a pointer are in the pages, if the caller may use them.
    pub(super) fn reach(
        self,
        memory: &Memory,
        pointer: u64,
        size: u64,
        write: bool,
    ) -> Outcome<u32> {
        let right = match (self.is_host, write) {
            (true, false) => HOST_READ,
            (true, true) => HOST_WRITE,
            (false, false) => GPU_READ,
            (false, true) => GPU_WRITE,
        };
        let access = MemoryAccess {
            stride: 1,
            ..memory.access_at(pointer, 0, size, write)
        };
        memory.reach(access, right, self.lane)
    }

    /// Reads a string up to its zero, or up to `most` bytes.
    pub fn text(self, memory: &Memory, pointer: u64, most: usize) -> Outcome<Vec<u8>> {
        let start = self.reach(memory, pointer, 0, false)?;
        let object = memory.object(pointer);
        let room = object.map_or(0, |object| i64::from(object.size) - offset_of(pointer)) as usize;
        let byte_at = |offset: usize| memory.access_at(pointer, offset as i64, 1, false);
        let mut text = Vec::new();
        while text.len() < most {
            if text.len() >= room {
                return Err(Fault::Memory(Misuse::OutOfBounds, byte_at(room)).in_lane(self.lane));
            }
            let at = start + text.len() as u32;
            let left = room.min(most) - text.len();
            // Long text goes a page at a time.
            if (at as usize).is_multiple_of(PAGE)
                && left >= PAGE
                && let Some(page) = memory.pages.page(at).set_bytes(at, PAGE as u32)
                && !page.contains(&0)
            {
                text.extend_from_slice(page);
                continue;
            }
            let Contents { bits: byte, is_set } = memory.pages.read_any(at, 1);
            if !is_set {
                return Err(Fault::Unterminated(byte_at(text.len())).in_lane(self.lane));
            }
            if byte == 0 {
                break;
            }
            text.push(byte as u8);
        }
        Ok(text)
    }

    /// Reads a string up to its zero, or up to the first byte that is not wanted.
    pub(super) fn text_while(
        self,
        memory: &Memory,
        pointer: u64,
        is_wanted: &dyn Fn(u8) -> bool,
    ) -> Outcome<Vec<u8>> {
        let mut text = Vec::new();
        loop {
            let next = pointer + text.len() as u64;
            let at = self.reach(memory, next, 1, false)?;
            let Contents { bits, is_set } = memory.pages.read_any(at, 1);
            if !is_set {
                let access = memory.access_at(next, 0, 1, false);
                return Err(Fault::Unterminated(access).in_lane(self.lane));
            }
            if !is_wanted(bits as u8) {
                return Ok(text);
            }
            text.push(bits as u8);
        }
    }

    /// Reads bytes whether they are set or not, since the padding of a struct may be among them.
    pub(super) fn bytes(self, memory: &Memory, pointer: u64, size: u64) -> Outcome<Vec<u8>> {
        if size == 0 {
            return Ok(Vec::new());
        }
        let mut at = self.reach(memory, pointer, size, false)?;
        // No file and no console has room for more, so it need not be copied to be refused.
        if size > MAX_FILE_BYTES as u64 {
            return Err(Fault::Limit(Limit::Files).into());
        }
        let end = at + size as u32;
        let mut bytes = Vec::with_capacity(size as usize);
        while at < end {
            let stop = end.min((at + 1).next_multiple_of(PAGE as u32));
            let page = memory.pages.page(at);
            match page.set_bytes(at, stop - at) {
                Some(set) => bytes.extend_from_slice(set),
                None => bytes.extend((at..stop).map(|at| page.read::<1>(at).bits as u8)),
            }
            at = stop;
        }
        Ok(bytes)
    }

    pub fn string(self, memory: &Memory, pointer: u64) -> Outcome<String> {
        let bytes = self.text(memory, pointer, usize::MAX)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    pub fn write(self, memory: &mut Memory, pointer: u64, bytes: &[u8]) -> Outcome {
        let at = self.reach(memory, pointer, bytes.len() as u64, true)?;
        memory.pages.write_bytes(at, bytes);
        Ok(())
    }

    /// Sets `size` bytes to `byte`. With no byte, they become unset.
    pub fn fill(self, memory: &mut Memory, pointer: u64, size: u64, byte: Option<u8>) -> Outcome {
        if size > 0 {
            let at = self.reach(memory, pointer, size, true)?;
            memory.pages.fill(at, size as u32, byte);
        }
        Ok(())
    }

    pub fn copy(self, memory: &mut Memory, to: u64, from: u64, size: u64) -> Outcome {
        if size > 0 {
            let source = self.reach(memory, from, size, false)?;
            let target = self.reach(memory, to, size, true)?;
            memory.pages.copy(target, source, size as u32);
        }
        let read = memory.access_at(from, 0, size, false);
        if self.is_host && memory.is_in_flight(&read) {
            return Err(Fault::Memory(Misuse::InFlight, read).into());
        }
        Ok(())
    }
}
