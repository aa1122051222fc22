//! A zip file. Its entries are unpacked one at a time, so that those which are not wanted cost
//! nothing.

use crate::text::decode;
use std::io::{Cursor, Read};
use wasm_bindgen::prelude::*;
use zip::ZipArchive;

#[wasm_bindgen]
pub struct Archive(ZipArchive<Cursor<Vec<u8>>>);

#[wasm_bindgen]
impl Archive {
    pub fn open(bytes: Vec<u8>) -> Option<Archive> {
        ZipArchive::new(Cursor::new(bytes)).ok().map(Self)
    }

    /// Windows writes the names in the system's own encoding, and does not say which that is. One
    /// name is too short to tell it from, so they are decoded together.
    pub fn names(&self) -> Vec<String> {
        let names: Vec<&[u8]> = self.0.file_names_raw().collect();
        let text = decode(&names.join(&0u8));
        text.split('\0').map(str::to_owned).collect()
    }

    /// The size that an entry claims to have once it is unpacked.
    pub fn size(&mut self, index: usize) -> Option<f64> {
        Some(self.0.by_index_raw(index).ok()?.size() as f64)
    }

    /// Returns `None` for an entry that is damaged or encrypted, or larger than it claims.
    pub fn read(&mut self, index: usize) -> Option<Vec<u8>> {
        let entry = self.0.by_index(index).ok()?;
        let size = entry.size();
        let mut bytes = Vec::new();
        let mut bounded = entry.take(size.saturating_add(1));
        bounded.read_to_end(&mut bytes).ok()?;
        (bytes.len() as u64 == size).then_some(bytes)
    }
}
