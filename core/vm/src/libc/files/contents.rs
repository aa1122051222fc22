//! The bytes of one file, in blocks that checkpoints share.

use crate::memory::PAGE;
use std::rc::Rc;

#[derive(Clone)]
struct Block {
    bytes: [u8; PAGE],
    /// A block that the program has written counts as a page of its memory does, so that the
    /// timeline knows what its checkpoints keep alive.
    census: Option<Rc<()>>,
}

/// Every byte of the blocks past `length` is zero.
#[derive(Clone, Default)]
pub struct Contents {
    blocks: Vec<Rc<Block>>,
    length: usize,
}

impl Contents {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn to_vec(&self) -> Vec<u8> {
        self.read(0, self.length)
    }

    /// Returns at most `most` bytes from `start` on.
    pub fn read(&self, start: usize, most: usize) -> Vec<u8> {
        let end = start.saturating_add(most).min(self.length);
        let mut bytes = Vec::with_capacity(end.saturating_sub(start));
        let mut at = start;
        while at < end {
            let rest_of_block = &self.blocks[at / PAGE].bytes[at % PAGE..];
            let length = rest_of_block.len().min(end - at);
            bytes.extend_from_slice(&rest_of_block[..length]);
            at += length;
        }
        bytes
    }

    pub(super) fn write(&mut self, mut at: usize, mut bytes: &[u8], census: Option<&Rc<()>>) {
        self.resize(self.length.max(at + bytes.len()));
        while !bytes.is_empty() {
            let block = Rc::make_mut(&mut self.blocks[at / PAGE]);
            block.census = census.cloned();
            let rest_of_block = &mut block.bytes[at % PAGE..];
            let length = rest_of_block.len().min(bytes.len());
            rest_of_block[..length].copy_from_slice(&bytes[..length]);
            bytes = &bytes[length..];
            at += length;
        }
    }

    /// Cuts the file short, or lengthens it with zeros.
    pub(super) fn resize(&mut self, length: usize) {
        let count = length.div_ceil(PAGE);
        if count != self.blocks.len() {
            let blank = Block {
                bytes: [0; PAGE],
                census: None,
            };
            self.blocks.resize(count, Rc::new(blank));
        }
        if length < self.length && !length.is_multiple_of(PAGE) {
            Rc::make_mut(&mut self.blocks[count - 1]).bytes[length % PAGE..].fill(0);
        }
        self.length = length;
    }
}
