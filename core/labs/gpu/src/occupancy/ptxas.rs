//! Reads what `nvcc -Xptxas -v` prints.
//!
//! It goes by words, not lines, so that build-log prefixes and rewrapped lines do no harm.

use lockstep_lab::object;
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_typed::{Item, excerpt, items, narrow, normalised};
use serde_json::Value;

const MAX_BYTES: usize = 1 << 20;
const MAX_KERNELS: usize = 1000;
const MAX_REGISTERS: u32 = 1 << 16;
const MAX_SHARED: u32 = 1 << 24;

/// One kernel, compiled for one target.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// The name as the compiler prints it. It is empty if only the figures were pasted.
    pub symbol: String,
    /// The name as the source has it.
    name: String,
    /// Such as `sm_90a`. It is empty if it was not printed.
    pub target: String,
    pub registers: u32,
    /// Static shared memory only.
    pub shared: u32,
    pub spill_stores: u32,
    pub spill_loads: u32,
    /// `ptxas` reported an error for this kernel.
    pub failed: bool,
}

struct Word {
    text: String,
    lower: String,
    line: usize,
}

impl Entry {
    fn new(symbol: &str, target: &str) -> Self {
        Self {
            symbol: symbol.to_owned(),
            name: source_name(symbol),
            target: target.to_owned(),
            ..Self::default()
        }
    }

    /// The name in the source, or the symbol if overloads or templates share that name.
    pub fn label(&self, among: &[Self]) -> Msg {
        let shared = among
            .iter()
            .any(|other| other.name == self.name && other.symbol != self.symbol);
        let name = excerpt(if shared { &self.symbol } else { &self.name });
        if name.is_empty() {
            msg!("occupancy.unnamed")
        } else {
            Msg::plain(format!("{name} {}", self.target).trim())
        }
    }

    pub fn result(&self) -> Value {
        object(vec![
            ("symbol", self.symbol.as_str().into()),
            ("name", self.name.as_str().into()),
            ("target", self.target.as_str().into()),
            ("registers", self.registers.into()),
            ("shared", self.shared.into()),
            ("spill_stores", self.spill_stores.into()),
            ("spill_loads", self.spill_loads.into()),
        ])
    }
}

/// `8.6` for `sm_86`; `10.0` for `sm_100f`.
pub fn capability_of(target: &str) -> Option<String> {
    let digits = target
        .strip_prefix("sm_")
        .or_else(|| target.strip_prefix("compute_"))?;
    let number: u32 = digits.trim_end_matches(char::is_alphabetic).parse().ok()?;
    Some(format!("{}.{}", number / 10, number % 10))
}

/// The qualified name at the front of a symbol that is mangled by the Itanium ABI, such as
/// `demo::apply` from `_ZN4demo5applyEPKfPfi`. Each part is its length and then its letters, and
/// that of a `static` function has an `L` before it.
fn source_name(symbol: &str) -> String {
    // With separate compilation, nvcc puts the file's name before a static function's symbol.
    let mangled = match symbol.strip_prefix("__nv_static_") {
        Some(rest) => rest.find("__Z").map_or("", |start| &rest[start + 1..]),
        None => symbol,
    };
    let nested = mangled.strip_prefix("_ZN");
    let mut rest = nested
        .or_else(|| mangled.strip_prefix("_Z"))
        .unwrap_or_default();
    let mut parts = Vec::new();
    while nested.is_some() || parts.is_empty() {
        rest = rest.strip_prefix('L').unwrap_or(rest);
        let after = rest.trim_start_matches(|character: char| character.is_ascii_digit());
        let length = rest[..rest.len() - after.len()].parse().ok();
        let Some((part, tail)) = length.and_then(|length| after.split_at_checked(length)) else {
            break;
        };
        // The compiler makes up these namespaces for what is private to one file.
        if !part.starts_with("_GLOBAL__N") && !part.starts_with("_INTERNAL_") {
            parts.push(part);
        }
        rest = tail;
    }
    if parts.is_empty() {
        symbol.to_owned()
    } else {
        parts.join("::")
    }
}

fn words(text: &str) -> Vec<Word> {
    let gap = |character| narrow(character) == ':';
    let word = |item: Item| Word {
        text: item.text.to_owned(),
        lower: normalised(item.text),
        line: item.line,
    };
    items(text, gap).map(word).collect()
}

/// Reads a count. Before CUDA 3, sizes were printed as a sum, such as `1040+16`.
fn amount(word: &Word, limit: u32) -> Result<u32, Diagnostic> {
    let total = word
        .lower
        .split('+')
        .try_fold(0u32, |total, part| total.checked_add(part.parse().ok()?));
    total.filter(|total| *total <= limit).ok_or_else(|| {
        let message = msg!(
            "occupancy.error.amount",
            line = word.line,
            text = excerpt(&word.text),
            limit
        );
        Diagnostic::error("bad-value", message).at(word.line, 1)
    })
}

pub fn read(text: &str) -> Result<Vec<Entry>, Diagnostic> {
    if text.len() > MAX_BYTES {
        return Err(Diagnostic::error(
            "limit",
            msg!("occupancy.error.long", limit = MAX_BYTES >> 20),
        ));
    }
    let mut reader = Reader::default();
    let words = words(text);
    let lower: Vec<&str> = words.iter().map(|word| word.lower.as_str()).collect();
    for index in 0..words.len() {
        reader.read_phrase(&words[index..], &lower[index..])?;
    }
    if let Some(unfinished) = reader.announced {
        return Err(unfinished.cut_short());
    }
    if reader.entries.is_empty() {
        return Err(Diagnostic::error(
            "bad-value",
            msg!("occupancy.error.no-kernel"),
        ));
    }
    Ok(reader.entries)
}

/// A kernel whose "Used … registers" is still to come.
struct Announced {
    entry: Entry,
    line: usize,
}

impl Announced {
    fn cut_short(&self) -> Diagnostic {
        let kernel = excerpt(&self.entry.name);
        let message = msg!("occupancy.error.cut", line = self.line, kernel);
        Diagnostic::error("bad-value", message).at(self.line, 1)
    }
}

#[derive(Default)]
struct Reader {
    entries: Vec<Entry>,
    announced: Option<Announced>,
    /// The symbol that the output is now about, which may be a device function and not a kernel.
    described: String,
    /// The symbols that `ptxas` has reported errors for.
    failed: Vec<String>,
}

impl Reader {
    /// Takes note of the phrase that these words begin with, if it is one that we know.
    fn read_phrase(&mut self, words: &[Word], lower: &[&str]) -> Result<(), Diagnostic> {
        match *lower {
            ["compiling", "entry", "function", _, "for", target, ..] => {
                self.announce(words, target)?
            }
            ["compiling", "entry", "function", _, ..] => self.announce(words, "")?,
            ["function", "properties", "for", _, ..] => self.described = words[3].text.clone(),
            ["error", "entry", "function", _, ..] => self.failed.push(words[3].text.clone()),
            [_, "bytes", "spill", direction, ..] => self.add_spill(&words[0], direction)?,
            ["used", _, "registers" | "register", ..] => self.add_entry(&words[1])?,
            [_, "bytes", "smem", ..] => {
                if let Some(entry) = self.entries.last_mut() {
                    entry.shared = amount(&words[0], MAX_SHARED)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The words are "Compiling entry function" and a symbol.
    fn announce(&mut self, words: &[Word], target: &str) -> Result<(), Diagnostic> {
        if let Some(unfinished) = &self.announced {
            return Err(unfinished.cut_short());
        }
        self.described = words[3].text.clone();
        self.announced = Some(Announced {
            entry: Entry::new(&self.described, target),
            line: words[0].line,
        });
        Ok(())
    }

    fn add_spill(&mut self, bytes: &Word, direction: &str) -> Result<(), Diagnostic> {
        if let Some(Announced { entry, .. }) = &mut self.announced
            && entry.symbol == self.described
        {
            let bytes = amount(bytes, u32::MAX)?;
            match direction {
                "stores" => entry.spill_stores = bytes,
                _ => entry.spill_loads = bytes,
            }
        }
        Ok(())
    }

    /// The count of registers completes a kernel, whether or not it was announced.
    fn add_entry(&mut self, registers: &Word) -> Result<(), Diagnostic> {
        if self.entries.len() == MAX_KERNELS {
            return Err(Diagnostic::error(
                "limit",
                msg!("input.too-many", limit = MAX_KERNELS),
            ));
        }
        let mut entry = match self.announced.take() {
            Some(announced) => announced.entry,
            None => Entry::new(&self.described, ""),
        };
        entry.registers = amount(registers, MAX_REGISTERS)?;
        entry.failed = self.failed.contains(&entry.symbol);
        self.entries.push(entry);
        self.described.clear();
        Ok(())
    }
}
