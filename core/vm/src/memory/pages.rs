//! Bytes in copy-on-write pages. Each byte has a bit that says whether it has been set.

use std::rc::Rc;

pub const PAGE: usize = 4096;

#[derive(Clone)]
pub struct Page {
    bytes: [u8; PAGE],
    set: [u8; PAGE / 8],
    /// Its count is how many pages exist, in this machine and all its checkpoints.
    _census: Rc<()>,
}

impl Page {
    /// `at` is a multiple of `SIZE`. Also says whether every byte has been set.
    #[inline(always)]
    pub fn read<const SIZE: usize>(&self, at: u32) -> (u64, bool) {
        let (at, mut bytes) = (at as usize & (PAGE - SIZE), [0; 8]);
        bytes[..SIZE].copy_from_slice(&self.bytes[at..at + SIZE]);
        let wanted = Self::bits::<SIZE>(at);
        (
            u64::from_le_bytes(bytes),
            self.set[at / 8] & wanted == wanted,
        )
    }

    #[inline(always)]
    pub fn write<const SIZE: usize>(&mut self, at: u32, value: u64) {
        let at = at as usize & (PAGE - SIZE);
        self.bytes[at..at + SIZE].copy_from_slice(&value.to_le_bytes()[..SIZE]);
        self.set[at / 8] |= Self::bits::<SIZE>(at);
    }

    /// Every byte near these addresses, which are all in this page, has been set. It may say no needlessly.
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
        spans(start, length)
            .all(|(index, bits)| self.set[index] & bits == bits)
            .then(|| &self.bytes[start..start + length])
    }

    #[inline(always)]
    fn bits<const SIZE: usize>(at: usize) -> u8 {
        (((1_u32 << SIZE) - 1) << (at % 8)) as u8
    }

    fn mark(&mut self, start: usize, length: usize, set: bool) {
        for (index, bits) in spans(start, length) {
            self.set[index] = if set {
                self.set[index] | bits
            } else {
                self.set[index] & !bits
            };
        }
    }

    /// The offsets from `start` of the bytes that have not been set.
    fn gaps(&self, start: usize, length: usize) -> Vec<usize> {
        if spans(start, length).all(|(index, bits)| self.set[index] & bits == bits) {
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
        let (low, high) = (start.saturating_sub(8 * index), (end - 8 * index).min(8));
        (index, ((1_u32 << high) - (1 << low)) as u8)
    })
}

#[derive(Clone)]
pub struct Pages {
    table: Vec<Rc<Page>>,
    /// Zeros that count as unset, and zeros that count as set. Each stands for any number of pages.
    blanks: [Rc<Page>; 2],
    pub census: Rc<()>,
}

impl Default for Pages {
    fn default() -> Self {
        let census = Rc::new(());
        let blanks = [0, u8::MAX].map(|set| {
            Rc::new(Page {
                bytes: [0; PAGE],
                set: [set; PAGE / 8],
                _census: census.clone(),
            })
        });
        Self {
            table: Vec::new(),
            blanks,
            census,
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

    /// Returns the address of the first.
    pub fn extend(&mut self, pages: usize) -> u32 {
        let start = self.table.len() * PAGE;
        self.table
            .resize(self.table.len() + pages, self.blanks[0].clone());
        start as u32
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

    /// With no value, the bytes become zero and unset.
    pub fn fill(&mut self, start: u32, length: u32, value: Option<u8>) {
        // Whole pages are all the same, so they share one.
        let mut whole =
            (value.unwrap_or(0) == 0).then(|| self.blanks[usize::from(value.is_some())].clone());
        for (at, length) in pieces(start, length) {
            if let Some(whole) = whole.as_ref().filter(|_| length == PAGE) {
                self.table[at as usize / PAGE] = whole.clone();
            } else {
                let (page, start) = (self.page_mut(at), at as usize % PAGE);
                page.bytes[start..start + length].fill(value.unwrap_or(0));
                page.mark(start, length, value.is_some());
                if length == PAGE {
                    whole = Some(self.table[at as usize / PAGE].clone());
                }
            }
        }
    }

    pub fn write_bytes(&mut self, start: u32, mut bytes: &[u8]) {
        for (at, length) in pieces(start, bytes.len() as u32) {
            let (page, start) = (self.page_mut(at), at as usize % PAGE);
            page.bytes[start..start + length].copy_from_slice(&bytes[..length]);
            page.mark(start, length, true);
            bytes = &bytes[length..];
        }
    }

    /// The ranges may overlap. What was unset stays so, and whole pages are shared.
    pub fn copy(&mut self, to: u32, from: u32, total: u32) {
        let (backwards, mut left) = (to > from && to - from < total, total);
        while left > 0 {
            let room = |start: u32| {
                if backwards {
                    (start + left - 1) % PAGE as u32 + 1
                } else {
                    PAGE as u32 - (start + total - left) % PAGE as u32
                }
            };
            let length = left.min(room(to)).min(room(from));
            let offset = if backwards {
                left - length
            } else {
                total - left
            };
            self.copy_piece(
                (to + offset) as usize,
                (from + offset) as usize,
                length as usize,
            );
            left -= length;
        }
    }

    /// For a few bytes that are aligned to their number. Says whether any of them changed.
    #[inline(always)]
    pub fn copy_small(&mut self, to: u32, from: u32, size: u32) -> bool {
        let mut changed = false;
        for (to, from) in (0..size)
            .step_by(4)
            .map(|offset| (to + offset, from + offset))
        {
            match self.page(from).read::<4>(from) {
                (word, true) if size >= 4 => {
                    let page = self.page_mut(to);
                    changed |= page.read::<4>(to).0 != word;
                    page.write::<4>(to, word);
                }
                _ => {
                    changed |=
                        self.read_any(to, size.min(4)).0 != self.read_any(from, size.min(4)).0;
                    self.copy(to, from, size.min(4));
                }
            }
        }
        changed
    }

    fn copy_piece(&mut self, to: usize, from: usize, length: usize) {
        let (source, start) = (from % PAGE..from % PAGE + length, to % PAGE);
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
        gaps.into_iter()
            .for_each(|gap| page.mark(start + gap, 1, false));
    }

    /// At any alignment.
    pub fn read_any(&self, at: u32, size: u32) -> (u64, bool) {
        (0..size).fold((0, true), |(value, all_set), byte| {
            let (bits, set) = self.page(at + byte).read::<1>(at + byte);
            (value | bits << (8 * byte), all_set && set)
        })
    }
}

/// A range, cut at the edges of pages.
fn pieces(mut start: u32, mut left: u32) -> impl Iterator<Item = (u32, usize)> {
    std::iter::from_fn(move || {
        let (at, length) = (start, left.min(PAGE as u32 - start % PAGE as u32));
        (start, left) = (start + length, left - length);
        (length > 0).then_some((at, length as usize))
    })
}
