//! Four gigabytes of addresses, in which whatever was never written reads as zero.
//!
//! The code and the stack lie gigabytes apart, so the pages are in two levels, as on an 80386: a
//! directory of page tables. Both levels are copied on write.

use lockstep_parts::pages::PageTable;
use std::rc::Rc;

pub const MAX_BYTES: usize = 512 << 20;
pub const STACK_TOP: u64 = 0x7fff_0000;
pub const STACK_BYTES: u64 = 8 << 20;
/// The memory that `fs:` and `gs:` reach, which lies above the stack.
pub const THREAD_AREA: u64 = STACK_TOP + 0x8000;
const PAGE: usize = 4096;
const PAGES_PER_TABLE: usize = 1024;

type Page = [u8; PAGE];

#[derive(Clone)]
pub struct Memory {
    directory: PageTable<PageTable<Page>>,
    /// The number of pages that have been written, in all the tables.
    pub pages: usize,
}

impl Default for Memory {
    fn default() -> Self {
        let empty_table = PageTable::new(Rc::new([0; PAGE]));
        Self {
            directory: PageTable::new(Rc::new(empty_table)),
            pages: 0,
        }
    }
}

impl Memory {
    #[inline(always)]
    fn page(&self, address: u32) -> Option<&Page> {
        let number = address as usize / PAGE;
        let table = self.directory.mapped(number / PAGES_PER_TABLE)?;
        table.mapped(number % PAGES_PER_TABLE)
    }

    #[inline(never)]
    fn page_mut(&mut self, address: u32) -> &mut Page {
        let number = address as usize / PAGE;
        let table = self.directory.page_mut(number / PAGES_PER_TABLE);
        if table.mapped(number % PAGES_PER_TABLE).is_none() {
            self.pages += 1;
        }
        table.page_mut(number % PAGES_PER_TABLE)
    }

    pub fn byte(&self, address: u32) -> u8 {
        self.page(address)
            .map_or(0, |page| page[address as usize % PAGE])
    }

    /// Reads up to 8 bytes. It masks a whole word, since a copy of any length is slow in
    /// WebAssembly.
    #[inline(always)]
    pub fn read(&self, address: u32, bytes: u32) -> u64 {
        let word = self
            .page(address)
            .and_then(|page| page[address as usize % PAGE..].first_chunk());
        match word {
            Some(word) => u64::from_le_bytes(*word) & u64::MAX >> (64 - 8 * bytes),
            None => (0..bytes)
                .map(|index| u64::from(self.byte(address.wrapping_add(index))) << (8 * index))
                .sum(),
        }
    }

    #[inline(always)]
    pub fn write(&mut self, address: u32, bytes: u32, value: u64) {
        let mask = u64::MAX >> (64 - 8 * bytes);
        match self.page_mut(address)[address as usize % PAGE..].first_chunk_mut() {
            Some(word) => *word = (u64::from_le_bytes(*word) & !mask | value & mask).to_le_bytes(),
            None => self.write_all(address, &value.to_le_bytes()[..bytes as usize]),
        }
    }

    pub fn write_all(&mut self, mut address: u32, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let start = address as usize % PAGE;
            let (here, rest) = bytes.split_at(bytes.len().min(PAGE - start));
            self.page_mut(address)[start..start + here.len()].copy_from_slice(here);
            address = address.wrapping_add(here.len() as u32);
            bytes = rest;
        }
    }

    pub fn bytes(&self) -> usize {
        self.pages * PAGE
    }
}
