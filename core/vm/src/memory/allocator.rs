//! Makes and frees objects, and keeps a run within the limits on memory.

use super::{
    INDEX_BITS, Kind, MAX_BYTES, MAX_STACK_BYTES, Memory, Object, Origin, PAGE, index_of, offset_of,
};
use crate::fault::{Fault, Limit, MemoryAccess, Misuse, Outcome};
use lockstep_cc::Pos;
use lockstep_cc::ir::pointer_to;

const MAX_OBJECTS: usize = (1 << INDEX_BITS) - 1;
/// Past this, the largest object would no longer fit in the first 3 GiB of addresses.
const MAX_PAGES: usize = ((3 << 30) - MAX_BYTES as usize) / PAGE;
/// This many freed objects are remembered, to say where a dangling pointer came from.
const REMEMBERED: usize = 256;

/// Returns what an object counts towards the limit. A block on the heap may be given twice the room
/// that it asked for, so most of that room counts: otherwise many such blocks would take over 2 GB
/// before they reached the limit.
fn weight(object: &Object) -> u64 {
    let bytes = object.footprint();
    if object.kind != Kind::Heap {
        return bytes;
    }
    let room = bytes.next_multiple_of(PAGE as u64).min(1 << object.class());
    bytes.max(room - room / 8)
}

/// A small object is made unset when it is allocated. A larger one has pages of its own, which are
/// dropped as soon as it is released.
fn shares_page(class: usize) -> bool {
    1 << class < PAGE
}

impl Memory {
    /// Makes an object whose bytes are unset. The first objects get the numbers 1, 2, 3 and so on.
    pub fn allocate(&mut self, size: u64, kind: Kind, origin: Origin) -> Outcome<u64> {
        let mut object = Object {
            size: size.min(MAX_BYTES) as u32,
            rights: kind.rights(),
            kind,
            origin,
            ..Object::default()
        };
        let is_full = self.objects.len() >= MAX_OBJECTS || self.pages.count() > MAX_PAGES;
        if is_full || size > MAX_BYTES || self.in_use + weight(&object) > MAX_BYTES {
            return Err(Fault::Limit(Limit::Memory).into());
        }
        self.in_use += weight(&object);
        let class = object.class();
        if self.holes[class].is_empty() {
            self.make_holes(class, kind);
        }
        object.start = self.holes[class].pop().unwrap_or_default();
        if shares_page(class) {
            self.pages
                .fill(object.start, object.footprint() as u32, None);
        }
        Ok(self.enter(object))
    }

    /// Adds pages for a size class: one that is cut into pieces, or enough for one object.
    fn make_holes(&mut self, class: usize, kind: Kind) {
        let room = 1_usize << class;
        let pieces = PAGE.div_ceil(room);
        if kind == Kind::Stack {
            let kept_page = if shares_page(class) { PAGE } else { 0 };
            self.room_for_locals += (kept_page + pieces * Object::ENTRY_BYTES) as u64;
        }
        let start = self.pages.extend(room.div_ceil(PAGE));
        for piece in (0..pieces as u32).rev() {
            self.holes[class].push(start + (piece << class));
        }
    }

    /// Gives an object a number and a place in the table, and returns the pointer to it.
    fn enter(&mut self, mut object: Object) -> u64 {
        if self.freed.len() > REMEMBERED
            && let Some(forgotten) = self.freed.pop_front()
        {
            object.number = forgotten.wrapping_add(1 << INDEX_BITS);
            self.objects[index_of(forgotten)] = object;
        } else {
            object.number = self.objects.len() as u32;
            self.objects.push(object);
        }
        pointer_to(object.number)
    }

    /// Changes the size of what `malloc` returned without moving its bytes, if the room that it has
    /// suits the new size too. The result is a new object, so that a pointer to the old one is
    /// still caught as dangling.
    pub fn resize(&mut self, pointer: u64, size: u64, call: Pos) -> Option<u64> {
        let old = *self.object(pointer)?;
        let is_from_malloc = old.kind == Kind::Heap && matches!(old.origin, Origin::Call(_));
        if !is_from_malloc || old.freed.is_some() || offset_of(pointer) != 0 {
            return None;
        }
        let new = Object {
            size: size.try_into().ok()?,
            aligned: false,
            origin: Origin::Call(call),
            ..old
        };
        if new.class() != old.class() {
            return None;
        }
        let in_use = self.in_use - weight(&old) + weight(&new);
        if in_use > MAX_BYTES {
            return None;
        }
        self.in_use = in_use;
        let kept = old.size.min(new.size);
        self.pages
            .fill(old.start + kept, old.size.abs_diff(new.size), None);
        *self.object_mut(pointer)? = Object {
            rights: 0,
            freed: Some(call.line),
            ..old
        };
        self.freed.push_back(old.number);
        Some(self.enter(new))
    }

    /// Frees any live object. `line` is the line that freed it, or 0 at the end of a function.
    pub fn release(&mut self, pointer: u64, line: u32) {
        let Some(object) = self.object_mut(pointer) else {
            return;
        };
        if object.freed.is_some() {
            return;
        }
        object.rights = 0;
        object.freed = Some(line);
        let object = *object;
        if !shares_page(object.class()) {
            let whole_pages = (object.footprint() as u32).next_multiple_of(PAGE as u32);
            self.pages.fill(object.start, whole_pages, None);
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
        if pointer == 0 {
            return Ok(());
        }
        let access = self.access_at(pointer, 0, 0, true);
        let Some(object) = access.object else {
            return Err((Misuse::BadFree, access));
        };
        if object.freed.is_some() {
            return Err((Misuse::Freed, access));
        }
        let was_allocated =
            matches!(object.origin, Origin::Call(_)) && kinds.contains(&object.kind);
        if !was_allocated || access.offset != 0 {
            return Err((Misuse::BadFree, access));
        }
        self.release(pointer, line);
        Ok(())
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
}
