//! Shadow memory: for each cell of an object, the history of the accesses to it.
//!
//! A loop or a `memset` leaves the same history in every cell, so a page whose cells are all alike is kept as one
//! value. Only the pages that are mixed take room for each cell.

use super::races::{Past, is_alike, same};
use std::ops::Range;
use std::rc::Rc;

const PAGE_CELLS: usize = 1024;

#[derive(Clone)]
enum Page {
    Uniform(Past),
    Mixed(Rc<[Past]>),
}

#[derive(Clone, Default)]
pub struct Shadow {
    /// The object's.
    pub number: u32,
    /// A cell is 2 to this power bytes: as large as the accesses so far allow.
    pub shift: u32,
    cells: usize,
    pages: Vec<Page>,
}

/// How many pages some shadows have, and how many cells those that are mixed.
#[derive(Clone, Copy, Default)]
pub struct Census {
    pages: usize,
    cells: usize,
}

impl Census {
    /// As in WebAssembly. It is the same on every platform, so that limits are too.
    pub fn bytes(self) -> usize {
        12 * self.pages + 4 * self.cells
    }
}

impl Shadow {
    pub fn new(number: u32, size: u32, shift: u32, census: &mut Census) -> Self {
        let cells = size.div_ceil(1 << shift) as usize;
        let pages = vec![Page::Uniform(None); cells.div_ceil(PAGE_CELLS)];
        census.pages += pages.len();
        Self {
            number,
            shift,
            cells,
            pages,
        }
    }

    pub fn clear(&mut self, census: &mut Census) {
        for page in std::mem::take(self).pages {
            census.pages -= 1;
            if let Page::Mixed(cells) = page {
                census.cells -= cells.len();
            }
        }
    }

    /// Takes over the histories of the same object's shadow with larger cells.
    pub fn inherit(&mut self, coarse: &Self, census: &mut Census) {
        let finer = coarse.shift - self.shift;
        let mut cell = 0;
        while cell < coarse.cells {
            let run = coarse.run(cell..coarse.cells);
            self.fill(
                run.start << finer..(run.end << finer).min(self.cells),
                coarse.get(cell),
                census,
            );
            cell = run.end;
        }
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> &Past {
        match &self.pages[cell / PAGE_CELLS] {
            Page::Uniform(past) => past,
            Page::Mixed(cells) => &cells[cell % PAGE_CELLS],
        }
    }

    /// The first of these cells, and those after it in its page if that is uniform.
    pub fn run(&self, cells: Range<usize>) -> Range<usize> {
        match self.pages[cells.start / PAGE_CELLS] {
            Page::Uniform(_) => cells.start..cells.end.min(self.page_of(cells.start).end),
            Page::Mixed(_) => cells.start..cells.start + 1,
        }
    }

    /// The cells of the page that holds this one.
    fn page_of(&self, cell: usize) -> Range<usize> {
        let start = cell - cell % PAGE_CELLS;
        start..(start + PAGE_CELLS).min(self.cells)
    }

    pub fn fill(&mut self, mut cells: Range<usize>, past: &Past, census: &mut Census) {
        while !cells.is_empty() {
            let page = self.page_of(cells.start);
            if page.start == cells.start && page.end <= cells.end {
                self.pages[page.start / PAGE_CELLS].make_uniform(past, census);
                cells.start = page.end;
            } else {
                self.set(cells.start, past, census);
                cells.start += 1;
            }
        }
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, past: &Past, census: &mut Census) {
        let index = cell % PAGE_CELLS;
        if let Page::Mixed(cells) = &mut self.pages[cell / PAGE_CELLS]
            && index != 0
            && index + 1 != cells.len()
            && let Some(cells) = Rc::get_mut(cells)
        {
            cells[index] = past.clone();
        } else {
            self.set_slowly(cell, past, census);
        }
    }

    /// For a page that is uniform or shared with a checkpoint, and for its ends, where a loop may have finished it.
    #[inline(never)]
    fn set_slowly(&mut self, cell: usize, past: &Past, census: &mut Census) {
        let (index, length) = (cell % PAGE_CELLS, self.page_of(cell).len());
        let page = &mut self.pages[cell / PAGE_CELLS];
        match page {
            Page::Uniform(old) if length == 1 || same(old, past) => *old = past.clone(),
            Page::Uniform(old) => {
                let cells = (0..length).map(|own| {
                    if own == index {
                        past.clone()
                    } else {
                        old.clone()
                    }
                });
                *page = Page::Mixed(cells.collect());
                census.cells += length;
            }
            Page::Mixed(cells) => {
                Rc::make_mut(cells)[index] = past.clone();
                let is_end = index == 0 || index + 1 == length;
                if is_end
                    && is_alike(&cells[0], &cells[length - 1])
                    && cells.windows(2).all(|pair| is_alike(&pair[0], &pair[1]))
                {
                    page.make_uniform(past, census);
                }
            }
        }
    }
}

impl Page {
    fn make_uniform(&mut self, past: &Past, census: &mut Census) {
        if let Self::Mixed(cells) = self {
            census.cells -= cells.len();
        }
        *self = Self::Uniform(past.clone());
    }
}
