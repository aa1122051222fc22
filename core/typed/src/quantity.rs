//! Numbers that may have a unit: `2 GB`, `1Gb/s`, `5 min`. Prefixes are decimal, unless written as
//! in `GiB`.

use crate::errors::{bad_value, quoting};
use crate::text::{narrowed, up_to_last_digit};
use crate::{normalised, number};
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

/// Each prefix with its size, where mega is 1. The longer ones come first, so that they are tried
/// first.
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
/// The names of each unit of time, with its length in seconds.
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
        // `Mb` is bits and `MB` is bytes. In `mb`, and in `MBPS`, the case says nothing.
        let cased = narrowed(name);
        match self {
            Self::Megabytes => {
                let size = prefix_size(&lower, &["", "b"])?;
                let says_bits = cased.contains('b') && name.starts_with(char::is_uppercase);
                Some(if says_bits { size / 8.0 } else { size })
            }
            Self::MegabitsPerSecond => {
                let size = prefix_size(&lower, &["", "b", "b/s", "bps", "bit/s"])?;
                let says_bytes = cased.contains('B') && !cased.contains('S');
                Some(if says_bytes { 8.0 * size } else { size })
            }
            Self::Megahertz => prefix_size(&lower, &["", "hz"]),
            Self::Seconds => seconds_in(&lower),
            Self::Milliseconds => Some(1e3 * seconds_in(&lower)?),
            Self::Nanoseconds => Some(1e9 * seconds_in(&lower)?),
            Self::Times => ["x", "×", "倍"].contains(&lower.as_str()).then_some(1.0),
        }
    }

    fn examples(self) -> &'static str {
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

    /// Reads a quantity, and returns it in this unit. A number with no unit of its own is
    /// multiplied by `bare`.
    pub fn read(
        self,
        text: &str,
        bare: f64,
        range: RangeInclusive<f64>,
    ) -> Result<f64, Diagnostic> {
        let plain = narrowed(text);
        let plain = plain.trim();
        let figure = up_to_last_digit(plain);
        let size = match plain[figure.len()..].trim() {
            "" => Some(bare),
            name => self.size_of(name),
        };
        let (Some(count), Some(size)) = (number(figure), size) else {
            let message = msg!("input.quantity", examples = self.examples());
            return Err(quoting(bad_value(message), text));
        };
        let value = count * size;
        if !range.contains(&value) {
            let message = msg!("input.range", min = *range.start(), max = *range.end());
            return Err(quoting(Diagnostic::error("out-of-range", message), text));
        }
        Ok(value)
    }
}

/// The size of the prefix that `name` starts with, if the rest of it is one of `base_units`.
fn prefix_size(name: &str, base_units: &[&str]) -> Option<f64> {
    for &(prefix, size) in &PREFIXES {
        if let Some(base_unit) = name.strip_prefix(prefix) {
            return base_units.contains(&base_unit).then_some(size);
        }
    }
    None
}

fn seconds_in(name: &str) -> Option<f64> {
    for &(names, seconds) in &TIMES {
        if names.split(' ').any(|known| known == name) {
            return Some(seconds);
        }
    }
    None
}
