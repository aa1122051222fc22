//! Little-endian bytes in copy-on-write pages: data growing up from one address, and the stack down from another.

use super::Fault;
use lockstep_parts::memory::MAX_BYTES;
use std::ops::Range;
use std::rc::Rc;

pub const PAGE_BYTES: u32 = 4096;
pub const DATA_START: u32 = 0x1000_0000;
pub const STACK_END: u32 = 0x8000_0000;
pub const STACK_BYTES: u32 = 64 << 20;

type Page = [u32; PAGE_BYTES as usize / 4];

#[derive(Clone)]
pub struct AddressSpace {
    /// `None` is a gap. Pages that were never written share `blank`.
    data: Vec<Option<Rc<Page>>>,
    stack: Vec<Option<Rc<Page>>>,
    blank: Rc<Page>,
    written_pages: usize,
    /// Where `sbrk` goes on from.
    pub heap: u32,
}

impl Default for AddressSpace {
    fn default() -> Self {
        Self {
            data: Vec::new(),
            stack: Vec::new(),
            blank: Rc::new([0; _]),
            written_pages: 0,
            heap: DATA_START,
        }
    }
}

fn stack_page(address: u32) -> Option<usize> {
    (STACK_END - STACK_BYTES..STACK_END)
        .contains(&address)
        .then(|| ((STACK_END - 1 - address) / PAGE_BYTES) as usize)
}

fn data_page(address: u32) -> usize {
    (address.wrapping_sub(DATA_START) / PAGE_BYTES) as usize
}

impl AddressSpace {
    /// Makes the pages of these data addresses usable.
    pub fn map(&mut self, addresses: Range<u64>) -> Result<(), Fault> {
        if addresses.start < DATA_START.into()
            || addresses.end > u64::from(DATA_START) + MAX_BYTES as u64
        {
            return Err(Fault::MemoryFull);
        }
        let pages =
            data_page(addresses.start as u32)..data_page(addresses.end as u32 + PAGE_BYTES - 1);
        self.data.resize(self.data.len().max(pages.end), None);
        self.data[pages]
            .iter_mut()
            .for_each(|page| *page = page.take().or_else(|| Some(self.blank.clone())));
        Ok(())
    }

    /// The word that holds `size` bytes at `address`.
    #[inline(always)]
    fn word(&self, address: u32, size: u32) -> Result<u32, Fault> {
        if !address.is_multiple_of(size) {
            return Err(Fault::Misaligned { address, size });
        }
        let index = (address % PAGE_BYTES / 4) as usize;
        match self.data.get(data_page(address)) {
            Some(Some(page)) => Ok(page[index]),
            _ => {
                let page = self
                    .stack
                    .get(stack_page(address).ok_or(Fault::Unmapped(address))?);
                Ok(page.and_then(Option::as_ref).map_or(0, |page| page[index]))
            }
        }
    }

    /// `size` is 1, 2 or 4.
    #[inline(always)]
    pub fn load(&self, address: u32, size: u32) -> Result<u32, Fault> {
        let word = self.word(address, size)?;
        Ok(if size == 4 {
            word
        } else {
            word >> (address % 4 * 8) & ((1 << (8 * size)) - 1)
        })
    }

    #[inline(always)]
    pub fn store(&mut self, address: u32, size: u32, value: u32) -> Result<(), Fault> {
        if !address.is_multiple_of(size) {
            return Err(Fault::Misaligned { address, size });
        }
        let (index, shift) = ((address % PAGE_BYTES / 4) as usize, address % 4 * 8);
        let mask = (u32::MAX >> (32 - 8 * size)) << shift;
        let merge = |page: &mut Page| {
            page[index] = if size == 4 {
                value
            } else {
                page[index] & !mask | (value << shift) & mask
            }
        };
        match self
            .data
            .get_mut(data_page(address))
            .and_then(Option::as_mut)
            .and_then(Rc::get_mut)
        {
            Some(page) => merge(page),
            None => merge(self.own_page(address)?),
        }
        Ok(())
    }

    #[inline(never)]
    fn own_page(&mut self, address: u32) -> Result<&mut Page, Fault> {
        let page = match stack_page(address) {
            Some(page) => {
                self.stack.resize(self.stack.len().max(page + 1), None);
                self.stack[page].get_or_insert_with(|| self.blank.clone())
            }
            None => self
                .data
                .get_mut(data_page(address))
                .and_then(Option::as_mut)
                .ok_or(Fault::Unmapped(address))?,
        };
        self.written_pages += usize::from(Rc::ptr_eq(page, &self.blank));
        Ok(Rc::make_mut(page))
    }

    /// As in SPIM, a double need only be on a word boundary.
    pub fn load_double(&self, address: u32) -> Result<f64, Fault> {
        Ok(f64::from_bits(
            u64::from(self.load(address, 4)?)
                | u64::from(self.load(address.wrapping_add(4), 4)?) << 32,
        ))
    }

    pub fn store_double(&mut self, address: u32, value: f64) -> Result<(), Fault> {
        self.store(address, 4, value.to_bits() as u32)?;
        self.store(address.wrapping_add(4), 4, (value.to_bits() >> 32) as u32)
    }

    /// An element of a vector: a 32-bit integer or a double.
    pub fn load_element(&self, address: u32, word: bool) -> Result<f64, Fault> {
        if word {
            self.load(address, 4).map(|bits| f64::from(bits as i32))
        } else {
            self.load_double(address)
        }
    }

    pub fn store_element(&mut self, address: u32, word: bool, value: f64) -> Result<(), Fault> {
        if word {
            self.store(address, 4, value as i64 as u32)
        } else {
            self.store_double(address, value)
        }
    }

    pub fn bytes(&self) -> usize {
        self.written_pages * PAGE_BYTES as usize
            + size_of_val(&*self.data)
            + size_of_val(&*self.stack)
    }
}
