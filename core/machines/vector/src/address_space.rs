//! The memory of a MIPS program: little-endian bytes, with the data growing up from one address and
//! the stack growing down from another.

use super::Fault;
use lockstep_parts::memory::MAX_BYTES;
use lockstep_parts::pages::PageTable;
use std::ops::Range;
use std::rc::Rc;

pub const PAGE_BYTES: u32 = 4096;
pub const DATA_START: u32 = 0x1000_0000;
pub const STACK_END: u32 = 0x8000_0000;
pub const STACK_BYTES: u32 = 64 << 20;

type Page = [u32; PAGE_BYTES as usize / 4];

#[derive(Clone)]
pub struct AddressSpace {
    /// Only the pages that the assembler or `sbrk` has mapped may be used.
    data: PageTable<Page>,
    /// Its pages are numbered from the top down, and all of them may be used.
    stack: PageTable<Page>,
    /// The address that the next `sbrk` returns.
    pub heap: u32,
}

impl Default for AddressSpace {
    fn default() -> Self {
        let empty = PageTable::new(Rc::new([0; _]));
        Self {
            data: empty.clone(),
            stack: empty,
            heap: DATA_START,
        }
    }
}

fn stack_page(address: u32) -> Option<usize> {
    if !(STACK_END - STACK_BYTES..STACK_END).contains(&address) {
        return None;
    }
    Some(((STACK_END - 1 - address) / PAGE_BYTES) as usize)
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
        let first = data_page(addresses.start as u32);
        let end = data_page(addresses.end as u32 + PAGE_BYTES - 1);
        self.data.map(first..end);
        Ok(())
    }

    /// The word that holds `size` bytes at `address`.
    #[inline(always)]
    fn word(&self, address: u32, size: u32) -> Result<u32, Fault> {
        if !address.is_multiple_of(size) {
            return Err(Fault::Misaligned { address, size });
        }
        let index = (address % PAGE_BYTES / 4) as usize;
        if let Some(page) = self.data.mapped(data_page(address)) {
            return Ok(page[index]);
        }
        let number = stack_page(address).ok_or(Fault::Unmapped(address))?;
        Ok(self.stack.page(number)[index])
    }

    /// Loads 1, 2 or 4 bytes, and extends them with zeros.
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
        let index = (address % PAGE_BYTES / 4) as usize;
        let shift = address % 4 * 8;
        let mask = (u32::MAX >> (32 - 8 * size)) << shift;
        let merge = |page: &mut Page| {
            page[index] = if size == 4 {
                value
            } else {
                page[index] & !mask | (value << shift) & mask
            }
        };
        match self.data.exclusive(data_page(address)) {
            Some(page) => merge(page),
            None => merge(self.own_page(address)?),
        }
        Ok(())
    }

    /// The slow path of a store: the page is the stack's, or must be copied, or does not exist.
    #[inline(never)]
    fn own_page(&mut self, address: u32) -> Result<&mut Page, Fault> {
        if let Some(number) = stack_page(address) {
            return Ok(self.stack.page_mut(number));
        }
        let number = data_page(address);
        if self.data.mapped(number).is_none() {
            return Err(Fault::Unmapped(address));
        }
        Ok(self.data.page_mut(number))
    }

    /// As in SPIM, a double need only be on a word boundary.
    pub fn load_double(&self, address: u32) -> Result<f64, Fault> {
        let low = self.load(address, 4)?;
        let high = self.load(address.wrapping_add(4), 4)?;
        Ok(f64::from_bits(u64::from(high) << 32 | u64::from(low)))
    }

    pub fn store_double(&mut self, address: u32, value: f64) -> Result<(), Fault> {
        self.store(address, 4, value.to_bits() as u32)?;
        self.store(address.wrapping_add(4), 4, (value.to_bits() >> 32) as u32)
    }

    /// Loads an element of a vector, which is a 32-bit integer or a double.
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
        self.data.bytes() + self.stack.bytes()
    }
}
