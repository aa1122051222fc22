//! A memory of rows of words, in which each processing element or memory module has one column.

use crate::pages::PageTable;
use std::ops::Range;

const PAGE_WORDS: usize = 4096;
pub const MAX_BYTES: usize = 512 << 20;

#[derive(Clone)]
pub struct Memory {
    /// The number of words in a row.
    width: usize,
    /// A page holds `1 << page_shift` rows, so no row straddles two pages.
    page_shift: u32,
    pages: PageTable<[f64]>,
}

impl Memory {
    pub fn new(width: usize) -> Self {
        let page_shift = (PAGE_WORDS / width).max(1).ilog2();
        let blank = vec![0.0; width << page_shift];
        Self {
            width,
            page_shift,
            pages: PageTable::new(blank.into()),
        }
    }

    fn words_in_page(&self, row: usize) -> Range<usize> {
        let start = (row & ((1 << self.page_shift) - 1)) * self.width;
        start..start + self.width
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.pages.page(row >> self.page_shift)[self.words_in_page(row)]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        let words = self.words_in_page(row);
        &mut self.pages.page_mut(row >> self.page_shift)[words]
    }

    pub fn bytes(&self) -> usize {
        self.pages.bytes()
    }

    /// Whether the two hold the same words. One that has written further than the other differs.
    pub fn is_same(&self, other: &Self) -> bool {
        self.pages == other.pages
    }
}
