//! Four gigabytes of addresses, in copy-on-write pages. What was never written is zero.

use std::rc::Rc;

pub const MAX_BYTES: usize = 512 << 20;
pub const STACK_TOP: u64 = 0x7fff_0000;
pub const STACK_BYTES: u64 = 8 << 20;
/// Above the stack, for what `fs:` and `gs:` reach.
pub const THREAD_AREA: u64 = STACK_TOP + 0x8000;
const PAGE: usize = 4096;

type Page = [u8; PAGE];
type Table = [Option<Rc<Page>>; 1024];

#[derive(Clone, Default)]
pub struct Memory {
    tables: Vec<Option<Rc<Table>>>,
    pub pages: usize,
}

impl Memory {
    #[inline(always)]
    fn page(&self, address: u32) -> Option<&Page> {
        self.tables.get(address as usize >> 22)?.as_ref()?[address as usize / PAGE % 1024]
            .as_deref()
    }

    #[inline(never)]
    fn page_mut(&mut self, address: u32) -> &mut Page {
        let index = address as usize >> 22;
        if index >= self.tables.len() {
            self.tables.resize(index + 1, None);
        }
        let table =
            Rc::make_mut(self.tables[index].get_or_insert_with(|| Rc::new([const { None }; 1024])));
        Rc::make_mut(
            table[address as usize / PAGE % 1024].get_or_insert_with(|| {
                self.pages += 1;
                Rc::new([0; PAGE])
            }),
        )
    }

    pub fn byte(&self, address: u32) -> u8 {
        self.page(address)
            .map_or(0, |page| page[address as usize % PAGE])
    }

    /// Up to 8 bytes. It works on whole words, since a copy of any length is slow in WebAssembly.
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
            (address, bytes) = (address.wrapping_add(here.len() as u32), rest);
        }
    }

    pub fn bytes(&self) -> usize {
        self.pages * PAGE
    }
}
