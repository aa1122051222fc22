//! Memory as objects, so that every access is checked against exactly the one that it was meant
//! for.
//!
//! ```text
//! pointer:  │ generation │ place in the table │ ORIGIN + offset │
//!           63         54 53                32 31              0
//! ```
//!
//! Arithmetic changes only the low half, so a pointer that strays still names its object. A freed
//! object stays in the table for a while. When its place is used again the generation goes up, so a
//! dangling pointer never reaches the new object.
//!
//! The bytes lie in [`Pages`]. An object is given room of a power of two, from a free list for each
//! such size class.

mod allocator;
mod object;
mod pages;

pub use object::{ANY_RIGHT, GPU_READ, GPU_WRITE, HOST_READ, HOST_WRITE, Kind, Object, Origin};
pub use pages::{Contents, PAGE, Pages};

use crate::fault::{Fault, MemoryAccess, Misuse, Outcome};
use lockstep_cc::ir::{ORIGIN, pointer_to};
use std::collections::VecDeque;
use std::ops::Range;

pub const MAX_BYTES: u64 = 1 << 30;
/// The part of that which recursive calls may take, in all the threads together.
pub const MAX_STACK_BYTES: u64 = 256 << 20;
/// The low bits of an object's number are its place in the table. The high bits tell it from
/// earlier ones there.
const INDEX_BITS: u32 = 22;
/// A pointer below this is taken for null, moved by a member's offset or an index.
const NEAR_NULL: u64 = 1 << 20;

#[derive(Clone)]
pub struct Memory {
    pub pages: Pages,
    /// The table of objects. Place 0 is what a null pointer names, and has no rights.
    objects: Vec<Object>,
    /// The numbers of the freed objects whose places have not been used again, oldest first.
    freed: VecDeque<u32>,
    /// The addresses of the unused room in each size class.
    holes: [Vec<u32>; 31],
    /// The bytes that count towards the limit: those of objects, and the records of recursive
    /// calls.
    pub in_use: u64,
    /// The bytes of the records and the local objects of recursive calls.
    pub stacks: u64,
    /// The same for the other processes of the run, which share the limit.
    pub stacks_elsewhere: u64,
    /// The room that has been made for local objects. It is used again by later ones, and never
    /// given back.
    pub room_for_locals: u64,
    device_writes: Vec<DeviceWrite>,
}

/// Bytes of an object that the GPU has been told to write, and that the host has not waited for.
#[derive(Clone)]
struct DeviceWrite {
    object: u32,
    bytes: Range<u32>,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            pages: Pages::default(),
            objects: vec![Object::default()],
            freed: VecDeque::new(),
            holes: Default::default(),
            in_use: 0,
            stacks: 0,
            stacks_elsewhere: 0,
            room_for_locals: 0,
            device_writes: Vec::new(),
        }
    }
}

#[inline(always)]
pub fn number_of(pointer: u64) -> u32 {
    (pointer >> 32) as u32
}

#[inline(always)]
pub fn offset_of(pointer: u64) -> i64 {
    i64::from(pointer as u32) - i64::from(ORIGIN)
}

/// Returns the place in the table that a pointer names. No two objects have the same place at once.
#[inline(always)]
pub fn place_of(pointer: u64) -> usize {
    index_of(number_of(pointer))
}

#[inline(always)]
fn index_of(number: u32) -> usize {
    number as usize % (1 << INDEX_BITS)
}

impl Memory {
    /// The object, live or lately freed.
    #[inline(always)]
    pub fn object(&self, pointer: u64) -> Option<&Object> {
        self.objects
            .get(place_of(pointer))
            .filter(|object| object.number == number_of(pointer))
    }

    pub fn object_mut(&mut self, pointer: u64) -> Option<&mut Object> {
        self.objects
            .get_mut(place_of(pointer))
            .filter(|object| object.number == number_of(pointer))
    }

    /// The objects that are live.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.objects
            .iter()
            .skip(1)
            .filter(|object| object.freed.is_none())
    }

    #[inline(always)]
    pub fn bytes_of(&self, pointers: &[u64]) -> u64 {
        pointers
            .iter()
            .filter_map(|&pointer| self.object(pointer))
            .map(Object::footprint)
            .sum()
    }

    /// Describes an access to `size` bytes, `delta` past a pointer.
    pub fn access_at(&self, pointer: u64, delta: i64, size: u64, write: bool) -> MemoryAccess {
        let object = self
            .object(pointer)
            .copied()
            .filter(|object| object.number != 0);
        MemoryAccess {
            pointer,
            object,
            offset: offset_of(pointer).saturating_add(delta),
            size,
            stride: size.min(16) as u32,
            write,
        }
    }

    /// Returns where an access is in the pages, if one of `rights` allows it. The host must also
    /// ask [`Self::is_in_flight`].
    pub fn check(&self, access: &MemoryAccess, rights: u8, lane: usize) -> Result<u32, Misuse> {
        let Some(object) = access.object else {
            return Err(self.misuse_of_unknown(access));
        };
        if object.freed.is_some() {
            return Err(Misuse::Freed);
        }
        // A write by the GPU takes the host's rights away only to keep it off the fast path.
        let mut granted = object.rights;
        if object.kind == Kind::Static || granted != 0 {
            granted |= object.kind.rights();
        }
        if granted & rights == 0 {
            let may_read = granted & rights >> 1 != 0;
            return Err(if access.write && may_read {
                Misuse::ReadOnly
            } else {
                Misuse::WrongSide
            });
        }
        if access.offset < 0
            || (access.offset as u64).saturating_add(access.size) > object.size.into()
        {
            return Err(Misuse::OutOfBounds);
        }
        Ok(object.start + access.offset as u32 + lane as u32 * object.lane_stride())
    }

    /// Says what is wrong with a pointer that names no object.
    fn misuse_of_unknown(&self, access: &MemoryAccess) -> Misuse {
        let was_once_used = (1..self.objects.len()).contains(&place_of(access.pointer));
        if access.pointer < NEAR_NULL {
            Misuse::Null
        } else if was_once_used && access.offset.unsigned_abs() < MAX_BYTES {
            Misuse::Freed
        } else {
            Misuse::Wild
        }
    }

    /// Like [`Self::check`], but raises the fault.
    pub fn reach(&self, access: MemoryAccess, rights: u8, lane: usize) -> Outcome<u32> {
        self.check(&access, rights, lane)
            .map_err(|misuse| Fault::Memory(misuse, access).in_lane(lane))
    }

    /// Notes that the GPU is writing these bytes. Until [`Self::finish_device_writes`], the host
    /// takes the slow path to their object.
    pub fn begin_device_write(&mut self, pointer: u64, start: u32, end: u32) {
        let object = number_of(pointer);
        match self
            .device_writes
            .iter_mut()
            .find(|write| write.object == object)
        {
            Some(DeviceWrite { bytes, .. }) => *bytes = start.min(bytes.start)..end.max(bytes.end),
            None => self.device_writes.push(DeviceWrite {
                object,
                bytes: start..end,
            }),
        }
        if let Some(object) = self.object_mut(pointer) {
            object.rights &= GPU_READ | GPU_WRITE;
        }
    }

    /// Whether the GPU may still be writing any of the bytes of this access.
    pub fn is_in_flight(&self, access: &MemoryAccess) -> bool {
        self.device_writes.iter().any(|write| {
            write.object == number_of(access.pointer)
                && access.offset < write.bytes.end.into()
                && access.offset + access.size as i64 > write.bytes.start.into()
        })
    }

    /// Notes that the host has waited for the GPU, and gives it its rights back.
    pub fn finish_device_writes(&mut self) {
        for write in std::mem::take(&mut self.device_writes) {
            if let Some(object) = self.object_mut(pointer_to(write.object))
                && object.freed.is_none()
            {
                object.rights = object.kind.rights();
            }
        }
    }

    /// The bytes of the pages that only its clones still have.
    pub fn bytes_kept_by_clones(&self) -> usize {
        self.pages.bytes_besides(self.in_use as usize / PAGE)
    }

    /// The bytes that a clone copies at once.
    pub fn table_bytes(&self) -> usize {
        self.pages.count() * size_of::<usize>() + size_of_val(&*self.objects)
    }
}
