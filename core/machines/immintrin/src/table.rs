//! Reads `table.txt`, which says how its rows are written.

use super::signature::{Element, Kind};
use lockstep_simd::Lane;
use std::collections::BTreeMap;

const TABLE: &str = include_str!("table.txt");

/// One name that a row makes.
#[derive(Clone, Copy)]
pub struct Entry {
    stem: &'static str,
    suffix: &'static str,
    pub bytes: u8,
    types: &'static str,
    mnemonic: &'static str,
    options: &'static str,
}

pub fn entries() -> Vec<Entry> {
    let mut entries = Vec::new();
    for row in TABLE.lines() {
        if !row.is_empty() && !row.starts_with('#') {
            expand(row, &mut entries);
        }
    }
    entries
}

/// Makes an entry for each stem, suffix and width of a row.
fn expand(row: &'static str, entries: &mut Vec<Entry>) {
    let mut columns = row.splitn(6, ' ');
    let [stems, suffixes, widths, types, mnemonic, options] =
        std::array::from_fn(|_| columns.next().unwrap_or_default());
    for stem in stems.split(',') {
        for suffix in suffixes.split(',') {
            // An operation on one scalar has only a 128-bit form.
            let is_scalar = matches!(suffix, "ss" | "sd") && stem != "broadcast";
            for (letter, bytes) in [('m', 8), ('x', 16), ('y', 32)] {
                if widths.contains(letter) && (bytes == 16 || !is_scalar) {
                    entries.push(Entry {
                        stem,
                        suffix,
                        bytes,
                        types,
                        mnemonic,
                        options,
                    });
                }
            }
        }
    }
}

pub fn by_name() -> BTreeMap<String, Entry> {
    entries()
        .into_iter()
        .map(|entry| (entry.name(), entry))
        .collect()
}

impl Entry {
    pub fn name(&self) -> String {
        let prefix = if self.bytes == 32 { "_mm256" } else { "_mm" };
        let suffix = match (self.suffix, self.bytes) {
            ("-", _) => return format!("{prefix}_{}", self.stem),
            ("si" | "epi64", 8) => "si64",
            ("si", 16) => "si128",
            ("si", _) => "si256",
            (suffix, 8) => &suffix[1..],
            (suffix, _) => suffix,
        };
        format!("{prefix}_{}_{suffix}", self.stem)
    }

    /// What the suffix says that the lanes are.
    pub fn lane(&self) -> Option<Lane> {
        Some(match self.suffix {
            "ps" | "ss" | "ps1" | "f32" => Lane::F32,
            "pd" | "sd" | "pd1" | "f64" => Lane::F64,
            "epi8" => Lane::I8,
            "epu8" => Lane::U8,
            "epi16" => Lane::I16,
            "epu16" => Lane::U16,
            "epi32" => Lane::I32,
            "epu32" => Lane::U32,
            "epi64" | "epi64x" => Lane::I64,
            _ => return None,
        })
    }

    pub fn mnemonic(&self) -> String {
        let letters = match self.lane() {
            Some(Lane::F32 | Lane::F64) | None => self.suffix,
            Some(Lane::I8 | Lane::U8) => "b",
            Some(Lane::I16 | Lane::U16) => "w",
            Some(Lane::I32 | Lane::U32) => "d",
            Some(Lane::I64 | Lane::U64) => "q",
        };
        let sign = if self.suffix.starts_with("epu") {
            "u"
        } else {
            "s"
        };
        self.mnemonic
            .replace('%', self.stem)
            .replace('*', letters)
            .replace('^', sign)
    }

    pub fn operand_order(&self) -> Option<&'static str> {
        self.option('=')
    }

    pub fn fixed_immediate(&self) -> Option<u8> {
        self.option('#')?.parse().ok()
    }

    pub fn test(&self) -> Option<&'static str> {
        self.option('?')
    }

    /// Whether any processor that has its types has it, even if its instruction came later.
    pub fn needs_only_types(&self) -> bool {
        self.option('@').is_some()
    }

    /// Returns what follows the option's mark, if the row has it.
    fn option(&self, mark: char) -> Option<&'static str> {
        self.options
            .split(' ')
            .find_map(|option| option.strip_prefix(mark))
    }

    /// Returns the result and the parameters.
    pub fn signature(&self) -> (Kind, Vec<Kind>) {
        let result = self.kind(self.types.as_bytes()[0]);
        let parameters = match &self.types[2..] {
            "e*" => {
                let lane = self.kind(b'e');
                vec![lane; usize::from(self.bytes / lane.bytes())]
            }
            letters => letters.bytes().map(|letter| self.kind(letter)).collect(),
        };
        (result, parameters)
    }

    fn kind(&self, letter: u8) -> Kind {
        let element = match (letter.to_ascii_lowercase(), self.lane()) {
            (b'f', _) | (b'v' | b'h', Some(Lane::F32)) => Element::Float,
            (b'd', _) | (b'v' | b'h', Some(Lane::F64)) => Element::Double,
            _ => Element::Integer,
        };
        match letter {
            b'v' | b'f' | b'd' | b'i' => Kind::Vector(element, self.bytes),
            b'h' | b'F' | b'D' | b'I' => Kind::Vector(element, self.bytes.min(16)),
            b'M' => Kind::Vector(element, 8),
            b'e' => Kind::Lane(self.lane().unwrap_or(Lane::I32)),
            b'n' => Kind::General(4),
            b'q' => Kind::General(8),
            b'k' => Kind::Immediate,
            b'c' => Kind::Count,
            b'p' | b'P' => Kind::Pointer {
                writes: letter == b'P',
            },
            _ => Kind::Nothing,
        }
    }
}
