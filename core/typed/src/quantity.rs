//! Numbers that may have a unit: `2 GB`, `1Gb/s`, `5 min`. Prefixes are decimal, unless written as in `GiB`.

use super::{excerpt, is_invisible, narrow, normalised, number};
use lockstep_protocol::{Diagnostic, msg};
use std::ops::RangeInclusive;

/// What a quantity is measured in.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Megabytes,
    MegabitsPerSecond,
    Seconds,
    Milliseconds,
    /// A multiple, such as a speed.
    Times,
    Nanoseconds,
    Megahertz,
}

const PREFIXES: [(&str, f64); 8] = [
    ("ki", 1.024e-3),
    ("mi", 1.048_576),
    ("gi", 1_073.741_824),
    ("ti", 1_099_511.627_776),
    ("k", 1e-3),
    ("m", 1.0),
    ("g", 1e3),
    ("t", 1e6),
];
const TIMES: [(&str, f64); 7] = [
    ("ps 皮秒", 1e-12),
    ("ns 纳秒 奈秒", 1e-9),
    ("us µs μs 微秒", 1e-6),
    ("ms 毫秒", 1e-3),
    ("s sec secs second seconds 秒", 1.0),
    ("min mins minute minutes 分 分钟 分鐘", 60.0),
    ("h hr hrs hour hours 小时 小時", 3600.0),
];

impl Unit {
    /// How many of this unit there are in one `name`.
    pub fn size_of(self, name: &str) -> Option<f64> {
        let lower = normalised(name);
        let prefixed = || {
            PREFIXES
                .iter()
                .find_map(|(prefix, size)| Some((lower.strip_prefix(prefix)?, *size)))
        };
        let seconds = || {
            TIMES
                .iter()
                .find(|(names, _)| names.split(' ').any(|known| known == lower))
                .map(|time| time.1)
        };
        // `Mb` is bits and `MB` is bytes. In `mb`, and in `MBPS`, the case says nothing.
        let has = |letter: char| name.chars().any(|found| narrow(found) == letter);
        let says_bits = has('b') && name.starts_with(char::is_uppercase);
        let says_bytes = has('B') && !has('S');
        match self {
            Self::Megabytes => match prefixed()? {
                ("" | "b", size) => Some(if says_bits { size / 8.0 } else { size }),
                _ => None,
            },
            Self::MegabitsPerSecond => match prefixed()? {
                ("" | "b" | "b/s" | "bps" | "bit/s", size) => {
                    Some(if says_bytes { 8.0 * size } else { size })
                }
                _ => None,
            },
            Self::Seconds => seconds(),
            Self::Milliseconds => seconds().map(|seconds| 1e3 * seconds),
            Self::Nanoseconds => seconds().map(|seconds| 1e9 * seconds),
            Self::Megahertz => match prefixed()? {
                ("" | "hz", size) => Some(size),
                _ => None,
            },
            Self::Times => ["x", "×", "倍"].contains(&lower.as_str()).then_some(1.0),
        }
    }

    fn example(self) -> &'static str {
        match self {
            Self::Megabytes => "500, 500 MB, 2 GB",
            Self::MegabitsPerSecond => "100, 100 Mb/s, 1 Gb/s",
            Self::Seconds => "90, 90 s, 2 min",
            Self::Milliseconds => "20, 20 ms",
            Self::Times => "1, 2.5",
            Self::Nanoseconds => "15, 15 ns, 0.2 μs",
            Self::Megahertz => "1476, 1476 MHz, 1.5 GHz",
        }
    }

    /// A number with no unit of its own is multiplied by `bare`.
    pub fn read(
        self,
        text: &str,
        bare: f64,
        range: RangeInclusive<f64>,
    ) -> Result<f64, Diagnostic> {
        let narrowed: String = text
            .chars()
            .filter(|&found| !is_invisible(found))
            .map(narrow)
            .collect();
        let narrowed = narrowed.trim();
        let digits = narrowed.trim_end_matches(|found: char| !found.is_ascii_digit());
        let size = match narrowed[digits.len()..].trim() {
            "" => Some(bare),
            name => self.size_of(name),
        };
        let (code, message) = match number(digits).zip(size).map(|(value, size)| value * size) {
            Some(value) if range.contains(&value) => return Ok(value),
            Some(_) => (
                "out-of-range",
                msg!("input.range", min = *range.start(), max = *range.end()),
            ),
            None => (
                "bad-value",
                msg!("input.quantity", examples = self.example()),
            ),
        };
        Err(Diagnostic::error(code, message.with("text", excerpt(text))))
    }
}
