//! The sparse, copy-on-write page table under every flat memory.
//!
//! A clone of a machine is a checkpoint, so cloning a memory must be cheap. A clone copies only the
//! table and shares every page. The first write to a shared page copies that one page. A page that
//! was never written takes no room, and reads as the table's blank page.

use std::ops::Range;
use std::rc::Rc;

/// What a [`PageTable`] can hold.
pub trait Page {
    /// Returns the page for writing, after copying it if it is shared. This is [`Rc::make_mut`],
    /// which stable Rust cannot call on a type parameter that may be a slice.
    fn unshare(page: &mut Rc<Self>) -> &mut Self;
}

impl<T: Clone> Page for T {
    #[inline(always)]
    fn unshare(page: &mut Rc<Self>) -> &mut Self {
        Rc::make_mut(page)
    }
}

impl<T: Clone> Page for [T] {
    #[inline(always)]
    fn unshare(page: &mut Rc<Self>) -> &mut Self {
        Rc::make_mut(page)
    }
}

pub struct PageTable<P: ?Sized> {
    /// `None` is a page that has been neither mapped nor written.
    entries: Vec<Option<Rc<P>>>,
    blank: Rc<P>,
    written_pages: usize,
}

// A derived `Clone` would ask that the pages can be cloned, and a slice cannot.
impl<P: ?Sized> Clone for PageTable<P> {
    fn clone(&self) -> Self {
        Self {
            entries: self.entries.clone(),
            blank: self.blank.clone(),
            written_pages: self.written_pages,
        }
    }
}

impl<P: Page + ?Sized> PageTable<P> {
    pub fn new(blank: Rc<P>) -> Self {
        Self {
            entries: Vec::new(),
            blank,
            written_pages: 0,
        }
    }

    /// Returns the page if it has been mapped or written.
    #[inline(always)]
    pub fn mapped(&self, number: usize) -> Option<&P> {
        self.entries.get(number)?.as_deref()
    }

    /// Returns the page, or the blank one in its place.
    #[inline(always)]
    pub fn page(&self, number: usize) -> &P {
        self.mapped(number).unwrap_or(&self.blank)
    }

    /// The fast path of a write: returns the page only if it can be changed in place.
    #[inline(always)]
    pub fn exclusive(&mut self, number: usize) -> Option<&mut P> {
        Rc::get_mut(self.entries.get_mut(number)?.as_mut()?)
    }

    /// Returns the page for writing. It is mapped and copied first if it needs to be.
    #[inline(always)]
    pub fn page_mut(&mut self, number: usize) -> &mut P {
        if number >= self.entries.len() {
            self.grow(number + 1);
        }
        let page = self.entries[number].get_or_insert_with(|| self.blank.clone());
        if Rc::ptr_eq(page, &self.blank) {
            self.written_pages += 1;
        }
        P::unshare(page)
    }

    /// Maps these pages. They take no room until they are written.
    pub fn map(&mut self, numbers: Range<usize>) {
        if numbers.end > self.entries.len() {
            self.grow(numbers.end);
        }
        for entry in &mut self.entries[numbers] {
            entry.get_or_insert_with(|| self.blank.clone());
        }
    }

    #[cold]
    fn grow(&mut self, entries: usize) {
        self.entries.resize(entries, None);
    }

    /// The room that the table and its written pages take.
    pub fn bytes(&self) -> usize {
        self.written_pages * size_of_val(&*self.blank) + size_of_val(&*self.entries)
    }
}

impl<P: Page + PartialEq + ?Sized> PartialEq for PageTable<P> {
    /// Tables of different lengths count as different, whatever their pages hold.
    fn eq(&self, other: &Self) -> bool {
        let is_same = |number| {
            let ours = self.page(number);
            let theirs = other.page(number);
            std::ptr::eq(ours, theirs) || ours == theirs
        };
        self.entries.len() == other.entries.len() && (0..self.entries.len()).all(is_same)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_keeps_its_contents_and_shares_the_pages_that_did_not_change() {
        let mut table = PageTable::new(Rc::new([0_u8; 4]));
        table.page_mut(0)[0] = 1;
        table.page_mut(2)[0] = 2;
        let checkpoint = table.clone();
        assert!(table.exclusive(2).is_none());

        table.page_mut(2)[0] = 3;
        assert_eq!(checkpoint.page(2)[0], 2);
        assert_eq!(table.page(2)[0], 3);
        assert!(std::ptr::eq(table.page(0), checkpoint.page(0)));
        assert_eq!(table.bytes(), checkpoint.bytes());
    }

    #[test]
    fn a_mapped_page_is_blank_and_takes_no_room() {
        let mut table = PageTable::new(Rc::new([0_u8; 4096]));
        table.map(1..3);
        assert!(table.mapped(0).is_none());
        assert_eq!(table.mapped(2), Some(&[0; 4096]));
        assert!(table.bytes() < 4096);
    }
}
