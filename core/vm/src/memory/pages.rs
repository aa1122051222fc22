//! Bytes in copy-on-write pages, with shadow memory: each byte has a bit that says whether it has
//! been set.
//!
//! The flat memories of the other machines stand on `lockstep_parts::pages`. These pages do not,
//! because they are shared within one memory as well as between checkpoints: filling or copying a
//! whole page only copies a pointer. The table is also dense, so an access has no missing page to
//! test for.

use crate::watch::Writes;
use std::ops::Range;
use std::rc::Rc;

pub const PAGE: usize = 4096;

/// What a read of up to eight bytes finds.
#[derive(Clone, Copy)]
pub struct Contents {
    pub bits: u64,
    /// Whether every one of the bytes has been given a value.
    pub is_set: bool,
}

#[derive(Clone)]
pub struct Page {
    bytes: [u8; PAGE],
    set: [u8; PAGE / 8],
    /// The count of this `Rc` is how many pages exist, in this machine and all its checkpoints.
    _census: Rc<()>,
}

impl Page {
    /// Reads at an address that is a multiple of `SIZE`.
    #[inline(always)]
    pub fn read<const SIZE: usize>(&self, at: u32) -> Contents {
        let at = at as usize & (PAGE - SIZE);
        let mut bytes = [0; 8];
        bytes[..SIZE].copy_from_slice(&self.bytes[at..at + SIZE]);
        let wanted = Self::bits::<SIZE>(at);
        let is_set = self.set[at / 8] & wanted == wanted;
        Contents {
            bits: u64::from_le_bytes(bytes),
            is_set,
        }
    }

    #[inline(always)]
    pub fn write<const SIZE: usize>(&mut self, at: u32, value: u64) {
        let at = at as usize & (PAGE - SIZE);
        self.bytes[at..at + SIZE].copy_from_slice(&value.to_le_bytes()[..SIZE]);
        self.set[at / 8] |= Self::bits::<SIZE>(at);
    }

    /// Whether every byte near these addresses, which are all in this page, has been set. It may
    /// say no needlessly.
    #[inline(always)]
    pub fn is_all_set_around(&self, at: &[u32; 32]) -> bool {
        at.iter()
            .fold(u8::MAX, |all, &at| all & self.set[at as usize % PAGE / 8])
            == u8::MAX
    }

    /// The bytes from `at` to at most the end of the page, if every one of them has been set.
    pub fn set_bytes(&self, at: u32, most: u32) -> Option<&[u8]> {
        let start = at as usize % PAGE;
        let length = (PAGE - start).min(most as usize);
        if !self.is_all_set(start, length) {
            return None;
        }
        Some(&self.bytes[start..start + length])
    }

    fn is_all_set(&self, start: usize, length: usize) -> bool {
        spans(start, length).all(|(index, bits)| self.set[index] & bits == bits)
    }

    /// The shadow bits of an aligned access, within their byte.
    #[inline(always)]
    fn bits<const SIZE: usize>(at: usize) -> u8 {
        (((1_u32 << SIZE) - 1) << (at % 8)) as u8
    }

    fn mark(&mut self, start: usize, length: usize, set: bool) {
        for (index, bits) in spans(start, length) {
            if set {
                self.set[index] |= bits;
            } else {
                self.set[index] &= !bits;
            }
        }
    }

    /// The offsets from `start` of the bytes that have not been set.
    fn gaps(&self, start: usize, length: usize) -> Vec<usize> {
        if self.is_all_set(start, length) {
            return Vec::new();
        }
        (0..length)
            .filter(|offset| self.set[(start + offset) / 8] >> ((start + offset) % 8) & 1 == 0)
            .collect()
    }
}

/// The bytes of a bit set that a range of bits touches, each with the bits in it.
fn spans(start: usize, length: usize) -> impl Iterator<Item = (usize, u8)> {
    let end = start + length;
    (start / 8..end.div_ceil(8)).map(move |index| {
        let low = start.saturating_sub(8 * index);
        let high = (end - 8 * index).min(8);
        (index, ((1_u32 << high) - (1 << low)) as u8)
    })
}

#[derive(Clone)]
pub struct Pages {
    table: Vec<Rc<Page>>,
    /// A page with no byte set, and a page of zeros. Each stands for any number of pages.
    unset: Rc<Page>,
    zeros: Rc<Page>,
    pub census: Rc<()>,
    watch: Option<Box<Watch>>,
}

/// A watch on the writes to some bytes, for a debugger.
///
/// A store already takes a slow path when its page is shared. So the watch shares the pages that
/// it is on, and the fast path needs no test of its own.
#[derive(Clone)]
struct Watch {
    bytes: Range<u32>,
    writes: Writes,
    /// The watched pages, from the first.
    held: Vec<Rc<Page>>,
}

impl Default for Pages {
    fn default() -> Self {
        let census = Rc::new(());
        let blank = |set| {
            Rc::new(Page {
                bytes: [0; PAGE],
                set: [set; PAGE / 8],
                _census: census.clone(),
            })
        };
        Self {
            table: Vec::new(),
            unset: blank(0),
            zeros: blank(u8::MAX),
            census,
            watch: None,
        }
    }
}

impl Pages {
    pub fn count(&self) -> usize {
        self.table.len()
    }

    /// What these pages and all their clones take, besides `own` pages.
    pub fn bytes_besides(&self, own: usize) -> usize {
        Rc::strong_count(&self.census).saturating_sub(own) * (PAGE + PAGE / 8)
    }

    /// Adds unset pages, and returns the address of the first.
    pub fn extend(&mut self, pages: usize) -> u32 {
        let start = self.table.len() * PAGE;
        self.table
            .resize(self.table.len() + pages, self.unset.clone());
        self.note_cleared(start as u32, (pages * PAGE) as u32);
        start as u32
    }

    /// Begins to watch these bytes, which need not exist yet, and forgets any earlier writes.
    pub fn watch(&mut self, bytes: Range<u32>) {
        if let Some(watch) = &mut self.watch
            && watch.bytes == bytes
        {
            watch.writes = Writes::default();
            return;
        }
        self.watch = Some(Box::new(Watch {
            bytes,
            writes: Writes::default(),
            held: Vec::new(),
        }));
        self.hold_watched_pages(0, u32::MAX);
    }

    /// What has happened to the watched bytes.
    pub fn watched_writes(&self) -> Option<Writes> {
        Some(self.watch.as_ref()?.writes)
    }

    /// Shares anew those of the watched pages that lie in this range.
    fn hold_watched_pages(&mut self, start: u32, end: u32) {
        let Some(watch) = &mut self.watch else { return };
        let first = watch.bytes.start as usize / PAGE;
        let past = (watch.bytes.end as usize)
            .div_ceil(PAGE)
            .min(self.table.len());
        watch
            .held
            .resize(past.saturating_sub(first), self.unset.clone());
        for number in first.max(start as usize / PAGE)..past.min((end as usize).div_ceil(PAGE)) {
            watch.held[number - first] = self.table[number].clone();
        }
    }

    /// Whoever writes through [`Self::page_mut`] must call this afterwards.
    #[inline(always)]
    pub fn note_write(&mut self, start: u32, length: u32) {
        if self.watch.is_some() {
            self.note_watched_write(start, start + length);
        }
    }

    /// The same for a warp: each lane of `mask` has written `size` bytes at its address.
    #[inline(always)]
    pub fn note_writes(&mut self, at: &[u32; 32], mask: u32, size: u32) {
        if self.watch.is_some() {
            for lane in crate::lanes(mask) {
                self.note_watched_write(at[lane], at[lane] + size);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn note_watched_write(&mut self, start: u32, end: u32) {
        let Some(watch) = &mut self.watch else { return };
        if start.max(watch.bytes.start) < end.min(watch.bytes.end) {
            watch.writes.write();
        }
        self.hold_watched_pages(start, end);
    }

    /// Bytes are made unset when an object is given them, and when a declaration is passed. If
    /// that takes in all the watched ones, they now belong to something new.
    #[inline(always)]
    fn note_cleared(&mut self, start: u32, length: u32) {
        let Some(watch) = &mut self.watch else { return };
        let end = start.saturating_add(length);
        if start <= watch.bytes.start && watch.bytes.end <= end {
            watch.writes.create();
        }
        self.hold_watched_pages(start, end);
    }

    /// Writes at an address that is a multiple of `SIZE`.
    #[inline(always)]
    pub fn write<const SIZE: usize>(&mut self, at: u32, value: u64) {
        match Rc::get_mut(&mut self.table[at as usize / PAGE]) {
            Some(page) => page.write::<SIZE>(at, value),
            None => self.write_to_shared_page(at, value, SIZE),
        }
    }

    #[cold]
    #[inline(never)]
    fn write_to_shared_page(&mut self, at: u32, value: u64, size: usize) {
        // The watch lets go meanwhile, or every store near the watched bytes would copy their page.
        if let Some(watch) = &mut self.watch
            && let Some(index) = (at as usize / PAGE).checked_sub(watch.bytes.start as usize / PAGE)
            && let Some(held) = watch.held.get_mut(index)
        {
            *held = self.unset.clone();
        }
        self.write_bytes(at, &value.to_le_bytes()[..size]);
    }

    /// Whether these bytes are not as they were in `earlier`. Pages that the two share are passed
    /// over. Each other one spends one of `allowance`, and when that is gone the answer is no.
    pub fn differ_from(&self, earlier: &Self, bytes: Range<u32>, allowance: &mut u32) -> bool {
        for (at, length) in pieces(bytes.start, bytes.len() as u32) {
            let new = &self.table[at as usize / PAGE];
            let old = earlier.table.get(at as usize / PAGE).unwrap_or(&self.unset);
            if Rc::ptr_eq(new, old) {
                continue;
            }
            if length == PAGE {
                let Some(left) = allowance.checked_sub(1) else {
                    return false;
                };
                *allowance = left;
            }
            let start = at as usize % PAGE;
            let is_newly_set = spans(start, length)
                .any(|(index, bits)| new.set[index] & !old.set[index] & bits != 0);
            if is_newly_set || new.bytes[start..][..length] != old.bytes[start..][..length] {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    pub fn page(&self, at: u32) -> &Page {
        &self.table[at as usize / PAGE]
    }

    #[inline(always)]
    pub fn page_mut(&mut self, at: u32) -> &mut Page {
        let page = &mut self.table[at as usize / PAGE];
        if Rc::get_mut(page).is_none() {
            return Self::unshared(page);
        }
        Rc::get_mut(page).expect("it has one owner")
    }

    #[cold]
    #[inline(never)]
    fn unshared(page: &mut Rc<Page>) -> &mut Page {
        Rc::make_mut(page)
    }

    /// Sets every byte of a range to `value`. With no value, the bytes become zero and unset.
    pub fn fill(&mut self, start: u32, length: u32, value: Option<u8>) {
        // The whole pages of the range are all the same, so they share one.
        let mut whole_page = match value {
            None => Some(self.unset.clone()),
            Some(0) => Some(self.zeros.clone()),
            Some(_) => None,
        };
        for (at, length) in pieces(start, length) {
            let number = at as usize / PAGE;
            if length == PAGE
                && let Some(whole_page) = &whole_page
            {
                self.table[number] = whole_page.clone();
                continue;
            }
            let page = self.page_mut(at);
            let start = at as usize % PAGE;
            page.bytes[start..start + length].fill(value.unwrap_or(0));
            page.mark(start, length, value.is_some());
            if length == PAGE {
                whole_page = Some(self.table[number].clone());
            }
        }
        match value {
            Some(_) => self.note_write(start, length),
            None => self.note_cleared(start, length),
        }
    }

    pub fn write_bytes(&mut self, start: u32, mut bytes: &[u8]) {
        for (at, length) in pieces(start, bytes.len() as u32) {
            let page = self.page_mut(at);
            let start = at as usize % PAGE;
            page.bytes[start..start + length].copy_from_slice(&bytes[..length]);
            page.mark(start, length, true);
            self.note_write(at, length as u32);
            bytes = &bytes[length..];
        }
    }

    /// Copies as `memmove` does. What was unset stays so, and whole pages are shared.
    pub fn copy(&mut self, to: u32, from: u32, total: u32) {
        const SIZE: u32 = PAGE as u32;
        let would_overwrite_source = to > from && to - from < total;
        let mut left = total;
        while left > 0 {
            // Each piece lies within one page of the source and one of the target.
            let (offset, length) = if would_overwrite_source {
                let room = |start: u32| (start + left - 1) % SIZE + 1;
                let length = left.min(room(to)).min(room(from));
                (left - length, length)
            } else {
                let done = total - left;
                let room = |start: u32| SIZE - (start + done) % SIZE;
                (done, left.min(room(to)).min(room(from)))
            };
            self.copy_piece(
                (to + offset) as usize,
                (from + offset) as usize,
                length as usize,
            );
            left -= length;
        }
        self.note_write(to, total);
    }

    /// Copies a few bytes that are aligned to their number. Returns whether any of them changed.
    #[inline(always)]
    pub fn copy_small(&mut self, to: u32, from: u32, size: u32) -> bool {
        let mut changed = false;
        for offset in (0..size).step_by(4) {
            let to = to + offset;
            let from = from + offset;
            let Contents { bits: word, is_set } = self.page(from).read::<4>(from);
            if is_set && size >= 4 {
                let page = self.page_mut(to);
                changed |= page.read::<4>(to).bits != word;
                page.write::<4>(to, word);
            } else {
                let length = size.min(4);
                changed |= self.read_any(to, length).bits != self.read_any(from, length).bits;
                self.copy(to, from, length);
            }
        }
        self.note_write(to, size);
        changed
    }

    fn copy_piece(&mut self, to: usize, from: usize, length: usize) {
        let source = from % PAGE..from % PAGE + length;
        let start = to % PAGE;
        if length == PAGE {
            self.table[to / PAGE] = self.table[from / PAGE].clone();
            return;
        }
        let gaps = self.table[from / PAGE].gaps(source.start, length);
        match self.table.get_disjoint_mut([to / PAGE, from / PAGE]) {
            Ok([target, other]) => Rc::make_mut(target).bytes[start..start + length]
                .copy_from_slice(&other.bytes[source]),
            Err(_) => self.page_mut(to as u32).bytes.copy_within(source, start),
        }
        let page = self.page_mut(to as u32);
        page.mark(start, length, true);
        for gap in gaps {
            page.mark(start + gap, 1, false);
        }
    }

    /// Like [`Page::read`], but at any alignment.
    pub fn read_any(&self, at: u32, size: u32) -> Contents {
        let mut value = 0;
        let mut is_all_set = true;
        for byte in 0..size {
            let Contents { bits, is_set } = self.page(at + byte).read::<1>(at + byte);
            value |= bits << (8 * byte);
            is_all_set &= is_set;
        }
        Contents {
            bits: value,
            is_set: is_all_set,
        }
    }
}

/// Cuts a range at the edges of pages, and returns each piece's address and length.
fn pieces(mut start: u32, mut left: u32) -> impl Iterator<Item = (u32, usize)> {
    std::iter::from_fn(move || {
        if left == 0 {
            return None;
        }
        let at = start;
        let length = left.min(PAGE as u32 - at % PAGE as u32);
        start += length;
        left -= length;
        Some((at, length as usize))
    })
}
