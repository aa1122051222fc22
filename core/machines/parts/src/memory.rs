//! Rows of words in sparse, copy-on-write pages, so that a checkpoint shares what has not changed.

use std::rc::Rc;

const PAGE_WORDS: usize = 4096;
pub const MAX_BYTES: usize = 512 << 20;

#[derive(Clone)]
pub struct Memory {
    /// Words in a row.
    width: usize,
    /// A page holds 2 to this power of rows.
    page_shift: u32,
    pages: Vec<Rc<[f64]>>,
    /// Stands for every page that was never written.
    blank: Rc<[f64]>,
    pages_in_use: usize,
}

impl Memory {
    pub fn new(width: usize) -> Self {
        let page_shift = (PAGE_WORDS / width).max(1).ilog2();
        Self {
            width,
            page_shift,
            pages: Vec::new(),
            blank: vec![0.0; width << page_shift].into(),
            pages_in_use: 0,
        }
    }

    fn locate(&self, row: usize) -> (usize, usize) {
        (
            row >> self.page_shift,
            (row & ((1 << self.page_shift) - 1)) * self.width,
        )
    }

    pub fn row(&self, row: usize) -> &[f64] {
        let (page, start) = self.locate(row);
        &self.pages.get(page).unwrap_or(&self.blank)[start..start + self.width]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        let (page, start) = self.locate(row);
        if page >= self.pages.len() {
            self.pages.resize(page + 1, self.blank.clone());
        }
        self.pages_in_use += usize::from(Rc::ptr_eq(&self.pages[page], &self.blank));
        &mut Rc::make_mut(&mut self.pages[page])[start..start + self.width]
    }

    pub fn bytes(&self) -> usize {
        self.pages_in_use * size_of_val(&*self.blank) + size_of_val(&*self.pages)
    }

    /// A page that only one of the two has written counts as a difference.
    pub fn is_same(&self, other: &Self) -> bool {
        self.pages.len() == other.pages.len()
            && self
                .pages
                .iter()
                .zip(&other.pages)
                .all(|(ours, theirs)| Rc::ptr_eq(ours, theirs) || ours == theirs)
    }
}
