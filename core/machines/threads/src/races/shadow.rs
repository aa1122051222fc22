//! Shadow memory: for each cell of an object, the history of the accesses to it.
//!
//! Two things keep it small. An object's cells are as large as its accesses allow, up to 8 bytes,
//! and are split only when a smaller or misaligned access comes. And a loop or a `memset` leaves
//! the same history in every cell, so a page whose cells are all alike is kept as one value.
//!
//! ```text
//!   pages    │ Uniform │ Uniform │       Mixed       │ Uniform │
//!                 │         │      │ │ │ │ │ │ │ │ │      │
//!   histories     A         A      A A A A B B B B B      B
//!                                          ▲ a loop has got this far
//! ```
//!
//! A mixed page is shared with checkpoints until it is written. It turns uniform again when a write
//! to either of its ends leaves all its cells alike, which is how a loop finishes with a page.

use super::history::History;
use std::ops::Range;
use std::rc::Rc;

const PAGE_CELLS: usize = 1024;

#[derive(Clone)]
enum Page {
    Uniform(History),
    Mixed(Rc<[History]>),
}

impl Page {
    fn make_uniform(&mut self, history: &History, footprint: &mut Footprint) {
        if let Self::Mixed(cells) = self {
            footprint.mixed_cells -= cells.len();
        }
        *self = Self::Uniform(history.clone());
    }
}

/// The size of all the shadows together.
#[derive(Clone, Copy, Default)]
pub struct Footprint {
    pages: usize,
    mixed_cells: usize,
}

impl Footprint {
    /// The sizes are WebAssembly's on every platform, so that a run meets the same limit on each.
    pub fn bytes(self) -> usize {
        const PAGE_BYTES: usize = 12;
        const CELL_BYTES: usize = 4;
        PAGE_BYTES * self.pages + CELL_BYTES * self.mixed_cells
    }
}

/// The shadow of one object.
#[derive(Clone, Default)]
pub struct Shadow {
    /// The object's number.
    pub object: u32,
    /// A cell stands for `1 << cell_shift` bytes.
    pub cell_shift: u32,
    cells: usize,
    pages: Vec<Page>,
}

impl Shadow {
    pub fn new(object: u32, size: u32, cell_shift: u32, footprint: &mut Footprint) -> Self {
        let cells = size.div_ceil(1 << cell_shift) as usize;
        let pages = vec![Page::Uniform(History::default()); cells.div_ceil(PAGE_CELLS)];
        footprint.pages += pages.len();
        Self {
            object,
            cell_shift,
            cells,
            pages,
        }
    }

    pub fn clear(&mut self, footprint: &mut Footprint) {
        for page in std::mem::take(self).pages {
            footprint.pages -= 1;
            if let Page::Mixed(cells) = page {
                footprint.mixed_cells -= cells.len();
            }
        }
    }

    /// Takes over the histories from a shadow of the same object that has larger cells.
    pub fn inherit(&mut self, coarse: &Self, footprint: &mut Footprint) {
        let split = coarse.cell_shift - self.cell_shift;
        let mut cell = 0;
        while cell < coarse.cells {
            let run = coarse.uniform_run(cell..coarse.cells);
            let own_cells = run.start << split..(run.end << split).min(self.cells);
            self.fill(own_cells, coarse.get(cell), footprint);
            cell = run.end;
        }
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> &History {
        match &self.pages[cell / PAGE_CELLS] {
            Page::Uniform(history) => history,
            Page::Mixed(cells) => &cells[cell % PAGE_CELLS],
        }
    }

    /// The start of `cells` that is known to share one history: as far as the end of a uniform
    /// page, or else a single cell.
    pub fn uniform_run(&self, cells: Range<usize>) -> Range<usize> {
        let end = match self.pages[cells.start / PAGE_CELLS] {
            Page::Uniform(_) => cells.end.min(self.page_around(cells.start).end),
            Page::Mixed(_) => cells.start + 1,
        };
        cells.start..end
    }

    /// The cells of the page that holds this one.
    fn page_around(&self, cell: usize) -> Range<usize> {
        let start = cell - cell % PAGE_CELLS;
        start..(start + PAGE_CELLS).min(self.cells)
    }

    pub fn fill(&mut self, mut cells: Range<usize>, history: &History, footprint: &mut Footprint) {
        while !cells.is_empty() {
            let page = self.page_around(cells.start);
            if page.start == cells.start && page.end <= cells.end {
                self.pages[page.start / PAGE_CELLS].make_uniform(history, footprint);
                cells.start = page.end;
            } else {
                self.set(cells.start, history, footprint);
                cells.start += 1;
            }
        }
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, history: &History, footprint: &mut Footprint) {
        let index = cell % PAGE_CELLS;
        if let Page::Mixed(cells) = &mut self.pages[cell / PAGE_CELLS]
            && index != 0
            && index + 1 != cells.len()
            && let Some(cells) = Rc::get_mut(cells)
        {
            cells[index] = history.clone();
        } else {
            self.set_slowly(cell, history, footprint);
        }
    }

    /// Sets a cell whose page is uniform or shared with a checkpoint, or one at the end of a page.
    #[inline(never)]
    fn set_slowly(&mut self, cell: usize, history: &History, footprint: &mut Footprint) {
        let index = cell % PAGE_CELLS;
        let length = self.page_around(cell).len();
        let page = &mut self.pages[cell / PAGE_CELLS];
        match page {
            Page::Uniform(old) if length == 1 || old.is(history) => *old = history.clone(),
            Page::Uniform(old) => {
                let history_at = |own| if own == index { history } else { &*old };
                *page = Page::Mixed((0..length).map(history_at).cloned().collect());
                footprint.mixed_cells += length;
            }
            Page::Mixed(cells) => {
                Rc::make_mut(cells)[index] = history.clone();
                let is_at_end = index == 0 || index + 1 == length;
                if is_at_end && are_all_equal(cells) {
                    page.make_uniform(history, footprint);
                }
            }
        }
    }
}

fn are_all_equal(cells: &[History]) -> bool {
    // The ends are compared first, since they differ while a loop is partway through the page.
    cells[0].equals(&cells[cells.len() - 1])
        && cells.windows(2).all(|pair| pair[0].equals(&pair[1]))
}
