//! Memory as objects. A pointer names its object, so every access is checked against exactly that one.

mod pages;

pub use crate::object::{GPU_READ, GPU_WRITE, HOST_READ, HOST_WRITE, Kind, Object, Origin};
pub use pages::{PAGE, Pages};

use crate::fault::{Fault, Limit, MemoryAccess, Misuse, Outcome};
use lockstep_cc::Pos;
use lockstep_cc::ir::{ORIGIN, pointer_to};
use std::collections::VecDeque;

pub const MAX_BYTES: u64 = 1 << 30;
/// The part of that which recursive calls may take, in all the threads together.
pub const MAX_STACK_BYTES: u64 = 256 << 20;
/// The low bits of an object's number are its place in the table. The high bits tell it from earlier ones there.
const INDEX_BITS: u32 = 22;
const MAX_PAGES: usize = (3 << 30) / PAGE;
/// This many freed objects are remembered, to say where a dangling pointer came from.
const REMEMBERED: usize = 256;

#[derive(Clone)]
pub struct Memory {
    pub pages: Pages,
    objects: Vec<Object>,
    freed: VecDeque<u32>,
    /// Unused room, by the logarithm of its size.
    holes: [Vec<u32>; 31],
    /// Objects, and the records of recursive calls.
    pub in_use: u64,
    /// The records and the local objects of recursive calls.
    pub stacks: u64,
    /// The same for the other processes of the run, which share the limit.
    pub stacks_elsewhere: u64,
    /// The room that has been made for local objects. It is used again by later ones, and never given back.
    pub room_for_locals: u64,
    /// Bytes that the GPU has been told to write, and that the host has not waited for: object, start and end.
    in_flight: Vec<(u32, u32, u32)>,
}

impl Default for Memory {
    fn default() -> Self {
        let (pages, freed, holes, in_use, in_flight) = Default::default();
        Self {
            pages,
            objects: vec![Object::default()],
            freed,
            holes,
            in_use,
            stacks: 0,
            stacks_elsewhere: 0,
            room_for_locals: 0,
            in_flight,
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

/// No two objects have the same place at once.
#[inline(always)]
pub fn place_of(pointer: u64) -> usize {
    index_of(number_of(pointer))
}

#[inline(always)]
fn index_of(number: u32) -> usize {
    number as usize % (1 << INDEX_BITS)
}

/// What an object counts towards the limit. A block on the heap may be given twice the room that it asked for, so
/// most of that room counts: otherwise many such blocks would take over 2 GB before they reached the limit.
fn weight(object: &Object) -> u64 {
    let bytes = object.footprint();
    if object.kind != Kind::Heap {
        return bytes;
    }
    let room = bytes.next_multiple_of(PAGE as u64).min(1 << object.class());
    bytes.max(room - room / 8)
}

impl Memory {
    /// The object, live or lately freed.
    #[inline(always)]
    pub fn object(&self, pointer: u64) -> Option<&Object> {
        self.objects
            .get(index_of(number_of(pointer)))
            .filter(|object| object.number == number_of(pointer))
    }

    pub fn object_mut(&mut self, pointer: u64) -> Option<&mut Object> {
        self.objects
            .get_mut(index_of(number_of(pointer)))
            .filter(|object| object.number == number_of(pointer))
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.objects
            .iter()
            .skip(1)
            .filter(|object| object.freed.is_none())
    }

    /// Its bytes are unset. The first objects get the numbers 1, 2, 3 and so on.
    pub fn allocate(&mut self, size: u64, kind: Kind, origin: Origin) -> Outcome<u64> {
        let mut object = Object {
            size: size.min(MAX_BYTES) as u32,
            rights: kind.rights(),
            kind,
            origin,
            ..Object::default()
        };
        let full = self.objects.len() >= (1 << INDEX_BITS) - 1
            || self.pages.count() > MAX_PAGES - MAX_BYTES as usize / PAGE;
        if size > MAX_BYTES || self.in_use + weight(&object) > MAX_BYTES || full {
            return Err(Fault::Limit(Limit::Memory).into());
        }
        self.in_use += weight(&object);
        let (class, holes) = (object.class(), &mut self.holes[object.class()]);
        if holes.is_empty() {
            if kind == Kind::Stack {
                // The pages of a larger object are dropped when it is released.
                let page = if 1 << class < PAGE { PAGE } else { 0 };
                self.room_for_locals +=
                    (page + PAGE.div_ceil(1 << class) * Object::ENTRY_BYTES) as u64;
            }
            let start = self.pages.extend((1_usize << class).div_ceil(PAGE));
            holes.extend(
                (0..PAGE.div_ceil(1 << class) as u32)
                    .rev()
                    .map(|piece| start + (piece << class)),
            );
        }
        object.start = holes.pop().unwrap_or_default();
        if 1 << class < PAGE {
            self.pages
                .fill(object.start, object.footprint() as u32, None);
        }
        Ok(self.enter(object))
    }

    /// Gives an object a number, and returns the pointer to it.
    fn enter(&mut self, mut object: Object) -> u64 {
        let reused = if self.freed.len() > REMEMBERED {
            self.freed.pop_front()
        } else {
            None
        };
        object.number = reused.map_or(self.objects.len() as u32, |old| {
            old.wrapping_add(1 << INDEX_BITS)
        });
        match self.objects.get_mut(index_of(object.number)) {
            Some(place) => *place = object,
            None => self.objects.push(object),
        }
        pointer_to(object.number)
    }

    /// Changes the size of what `malloc` returned without moving its bytes, if the room that it has suits the new
    /// size too. The result is a new object, so that a pointer to the old one is still caught as dangling.
    pub fn resize(&mut self, pointer: u64, size: u64, call: Pos) -> Option<u64> {
        let old = *self.object(pointer)?;
        let new = Object {
            size: size.try_into().ok()?,
            aligned: false,
            origin: Origin::Call(call),
            ..old
        };
        let from_malloc = old.kind == Kind::Heap && matches!(old.origin, Origin::Call(_));
        if !from_malloc
            || old.freed.is_some()
            || offset_of(pointer) != 0
            || new.class() != old.class()
        {
            return None;
        }
        let in_use = self.in_use - weight(&old) + weight(&new);
        if in_use > MAX_BYTES {
            return None;
        }
        self.in_use = in_use;
        self.pages.fill(
            old.start + old.size.min(new.size),
            old.size.abs_diff(new.size),
            None,
        );
        *self.object_mut(pointer)? = Object {
            rights: 0,
            freed: Some(call.line),
            ..old
        };
        self.freed.push_back(old.number);
        Some(self.enter(new))
    }

    #[inline(always)]
    pub fn bytes_of(&self, pointers: &[u64]) -> u64 {
        pointers
            .iter()
            .filter_map(|&pointer| self.object(pointer))
            .map(Object::footprint)
            .sum()
    }

    /// Counts a recursive call. Its local objects have been allocated, and so are in use already.
    #[inline(always)]
    pub fn grow_stacks(&mut self, records: u64, locals: u64) -> Result<(), Limit> {
        self.in_use += records;
        self.stacks += records + locals;
        if self.stacks + self.stacks_elsewhere > MAX_STACK_BYTES {
            return Err(Limit::Stacks);
        }
        if self.in_use > MAX_BYTES {
            return Err(Limit::Memory);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn shrink_stacks(&mut self, records: u64, locals: u64) {
        self.in_use -= records;
        self.stacks -= records + locals;
    }

    pub fn release(&mut self, pointer: u64, line: u32) {
        let Some(object) = self
            .object_mut(pointer)
            .filter(|object| object.freed.is_none())
        else {
            return;
        };
        (object.rights, object.freed) = (0, Some(line));
        let object = *object;
        if 1 << object.class() >= PAGE {
            self.pages.fill(
                object.start,
                (object.footprint() as u32).next_multiple_of(PAGE as u32),
                None,
            );
        }
        self.in_use -= weight(&object);
        self.holes[object.class()].push(object.start);
        self.freed.push_back(object.number);
    }

    /// Releases what a call like `malloc` returned, if it is of one of these kinds.
    pub fn free(
        &mut self,
        pointer: u64,
        kinds: &[Kind],
        line: u32,
    ) -> Result<(), (Misuse, MemoryAccess)> {
        let spot = self.spot(pointer, 0, 0, true);
        match spot.object {
            _ if pointer == 0 => Ok(()),
            Some(Object { freed: Some(_), .. }) => Err((Misuse::Freed, spot)),
            Some(Object {
                kind,
                origin: Origin::Call(_),
                ..
            }) if kinds.contains(&kind) && spot.offset == 0 => {
                self.release(pointer, line);
                Ok(())
            }
            _ => Err((Misuse::BadFree, spot)),
        }
    }

    /// `size` bytes, `delta` past a pointer.
    pub fn spot(&self, pointer: u64, delta: i64, size: u64, write: bool) -> MemoryAccess {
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

    /// Where a spot is in the pages, if one of `rights` allows it. The host's may be in flight: see [`Self::is_in_flight`].
    pub fn check(&self, spot: &MemoryAccess, rights: u8, lane: usize) -> Result<u32, Misuse> {
        let Some(object) = spot.object else {
            let known = index_of(number_of(spot.pointer)) < self.objects.len();
            return Err(match index_of(number_of(spot.pointer)) {
                0 if spot.pointer < 1 << 20 => Misuse::Null,
                1.. if known && spot.offset.unsigned_abs() < MAX_BYTES => Misuse::Freed,
                _ => Misuse::Wild,
            });
        };
        let own = if object.kind == Kind::Static || object.rights != 0 {
            object.rights | object.kind.rights()
        } else {
            0
        };
        match () {
            _ if object.freed.is_some() => Err(Misuse::Freed),
            _ if own & rights == 0 && spot.write && own & rights >> 1 != 0 => Err(Misuse::ReadOnly),
            _ if own & rights == 0 => Err(Misuse::WrongSide),
            _ if spot.offset < 0
                || (spot.offset as u64).saturating_add(spot.size) > object.size.into() =>
            {
                Err(Misuse::OutOfBounds)
            }
            _ => Ok(object.start + spot.offset as u32 + lane as u32 * object.lane_stride()),
        }
    }

    pub fn reach(&self, spot: MemoryAccess, rights: u8, lane: usize) -> Outcome<u32> {
        self.check(&spot, rights, lane)
            .map_err(|misuse| Fault::Memory(misuse, spot).in_lane(lane))
    }

    /// The GPU is writing these bytes. Until [`Self::land`], the host takes the slow path to them.
    pub fn begin_device_write(&mut self, pointer: u64, start: u32, end: u32) {
        match self
            .in_flight
            .iter_mut()
            .find(|(number, ..)| *number == number_of(pointer))
        {
            Some((_, first, last)) => (*first, *last) = (start.min(*first), end.max(*last)),
            None => self.in_flight.push((number_of(pointer), start, end)),
        }
        self.object_mut(pointer)
            .into_iter()
            .for_each(|object| object.rights &= GPU_READ | GPU_WRITE);
    }

    pub fn is_in_flight(&self, spot: &MemoryAccess) -> bool {
        let overlaps = |start: u32, end: u32| {
            spot.offset < end.into() && spot.offset + spot.size as i64 > start.into()
        };
        self.in_flight
            .iter()
            .any(|&(number, start, end)| number == number_of(spot.pointer) && overlaps(start, end))
    }

    pub fn land(&mut self) {
        for (number, ..) in std::mem::take(&mut self.in_flight) {
            let object = self
                .object_mut(pointer_to(number))
                .filter(|object| object.freed.is_none());
            object
                .into_iter()
                .for_each(|object| object.rights = object.kind.rights());
        }
    }

    /// The pages that only its clones still have.
    pub fn bytes_kept_by_clones(&self) -> usize {
        self.pages.bytes_besides(self.in_use as usize / PAGE)
    }

    /// What a clone copies at once.
    pub fn table_bytes(&self) -> usize {
        self.pages.count() * size_of::<usize>() + size_of_val(&*self.objects)
    }
}
