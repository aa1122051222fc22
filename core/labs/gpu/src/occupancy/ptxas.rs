//! Reads what `nvcc -Xptxas -v` prints.
//!
//! It goes by words, not lines, so that build-log prefixes and rewrapped lines do no harm.

use lockstep_lab::object;
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_typed::{self as typed, excerpt};
use serde_json::Value;

const MAX_BYTES: usize = 1 << 20;
const MAX_KERNELS: usize = 1000;
const MAX_REGISTERS: u32 = 1 << 16;
const MAX_SHARED: u32 = 1 << 24;

#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// As the compiler prints it; empty if only the figures were pasted.
    pub symbol: String,
    name: String,
    /// Such as `sm_90a`; empty if not printed.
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

    /// The name in the source, unless overloads or templates share it.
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

/// The qualified name at the front of an Itanium symbol: `demo::apply` from `_ZN4demo5applyEPKfPfi`.
fn source_name(symbol: &str) -> String {
    let nested = symbol.strip_prefix("_ZN");
    let mut rest = nested
        .or_else(|| symbol.strip_prefix("_Z"))
        .unwrap_or_default();
    let mut parts = Vec::new();
    while nested.is_some() || parts.is_empty() {
        let after = rest.trim_start_matches(|character: char| character.is_ascii_digit());
        let length = rest[..rest.len() - after.len()].parse().ok();
        let Some((part, tail)) = length.and_then(|length| after.split_at_checked(length)) else {
            break;
        };
        parts.push(part);
        rest = tail;
    }
    if parts.is_empty() {
        symbol.to_owned()
    } else {
        parts.join("::")
    }
}

fn words(text: &str) -> Vec<Word> {
    let gap = |character| typed::narrow(character) == ':';
    let word = |item: typed::Item| Word {
        text: item.text.to_owned(),
        lower: typed::normalised(item.text),
        line: item.line,
    };
    typed::items(text, gap).map(word).collect()
}

/// A count. Before CUDA 3, sizes were printed as a sum, such as `1040+16`.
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
    let words = words(text);
    let lower: Vec<&str> = words.iter().map(|word| word.lower.as_str()).collect();
    let mut entries: Vec<Entry> = Vec::new();
    // The kernel whose "Used … registers" is still to come, and the line that announced it.
    let mut announced: Option<(Entry, usize)> = None;
    let (mut described, mut failed) = (String::new(), Vec::new());
    for (index, word) in words.iter().enumerate() {
        let ahead = |by: usize| &words[index + by];
        match lower[index..] {
            ["compiling", "entry", "function", _, ref rest @ ..] => {
                let target = if let ["for", target, ..] = rest {
                    target
                } else {
                    ""
                };
                if let Some(unfinished) =
                    announced.replace((Entry::new(&ahead(3).text, target), word.line))
                {
                    return Err(no_registers(unfinished));
                }
                described = ahead(3).text.clone();
            }
            ["function", "properties", "for", _, ..] => described = ahead(3).text.clone(),
            ["error", "entry", "function", _, ..] => failed.push(&ahead(3).text),
            [_, "bytes", "spill", direction, ..] => {
                if let Some((entry, _)) = announced
                    .as_mut()
                    .filter(|(entry, _)| entry.symbol == described)
                {
                    let spilled = if direction == "stores" {
                        &mut entry.spill_stores
                    } else {
                        &mut entry.spill_loads
                    };
                    *spilled = amount(word, u32::MAX)?;
                }
            }
            ["used", _, "registers" | "register", ..] => {
                if entries.len() == MAX_KERNELS {
                    return Err(Diagnostic::error(
                        "limit",
                        msg!("input.too-many", limit = MAX_KERNELS),
                    ));
                }
                let entry = announced
                    .take()
                    .map_or_else(|| Entry::new(&described, ""), |(entry, _)| entry);
                let failed = failed.contains(&&entry.symbol);
                entries.push(Entry {
                    registers: amount(ahead(1), MAX_REGISTERS)?,
                    failed,
                    ..entry
                });
                described.clear();
            }
            [_, "bytes", "smem", ..] => {
                if let Some(entry) = entries.last_mut() {
                    entry.shared = amount(word, MAX_SHARED)?;
                }
            }
            _ => {}
        }
    }
    match announced {
        Some(unfinished) => Err(no_registers(unfinished)),
        None if entries.is_empty() => Err(Diagnostic::error(
            "bad-value",
            msg!("occupancy.error.no-kernel"),
        )),
        None => Ok(entries),
    }
}

fn no_registers((entry, line): (Entry, usize)) -> Diagnostic {
    Diagnostic::error(
        "bad-value",
        msg!("occupancy.error.cut", line, kernel = excerpt(&entry.name)),
    )
    .at(line, 1)
}
