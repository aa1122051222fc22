//! A sparse array of stamps. Its pages are copied on write, so a checkpoint of it is cheap.

use super::Stamp;
use std::rc::Rc;

/// The stamps in one page.
pub const STAMPS: usize = 512;

#[derive(Clone)]
struct Page {
    stamps: [Stamp; STAMPS],
    /// It is only held, so that the count of references says how many pages are alive.
    _census: Rc<()>,
}

#[derive(Clone, Default)]
pub struct Plane(Vec<Option<Rc<Page>>>);

static BLANK: [Stamp; STAMPS] = [Stamp::NONE; STAMPS];

impl Plane {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` if nothing has been recorded in the page.
    #[inline(always)]
    pub fn existing(&self, page: usize) -> Option<&[Stamp; STAMPS]> {
        Some(&self.0.get(page)?.as_ref()?.stamps)
    }

    #[inline(always)]
    pub fn get(&self, page: usize) -> &[Stamp; STAMPS] {
        self.existing(page).unwrap_or(&BLANK)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, page: usize, pool: &mut Pool) -> &mut [Stamp; STAMPS] {
        if page >= self.0.len() || self.0[page].is_none() {
            self.create(page, pool);
        }
        &mut Rc::make_mut(self.0[page].get_or_insert_with(|| pool.page())).stamps
    }

    #[cold]
    fn create(&mut self, page: usize, pool: &mut Pool) {
        self.0.resize(self.0.len().max(page + 1), None);
        self.0[page] = Some(pool.page());
    }

    pub fn stamps_mut(&mut self) -> impl Iterator<Item = &mut Stamp> {
        self.0
            .iter_mut()
            .flatten()
            .flat_map(|page| &mut Rc::make_mut(page).stamps)
    }
}

/// Makes pages, and counts them.
#[derive(Clone, Default)]
pub struct Pool {
    pub census: Rc<()>,
    pub made: usize,
}

impl Pool {
    #[inline(never)]
    fn page(&mut self) -> Rc<Page> {
        self.made += 1;
        Rc::new(Page {
            stamps: [Stamp::NONE; STAMPS],
            _census: self.census.clone(),
        })
    }
}
