//! Times as exercises write them: `3`, `0.5`, `3Δt`, `Δt`, `50 ns`. Results are in the smallest
//! unit that is used.

use super::MAX_STAGES;
use super::lists::{without_arrows_or_dashes, wrong_count};
use lockstep_protocol::{Diagnostic, msg, number};
use lockstep_typed::{self as typed, Read, excerpt, narrow};

/// Times are held as whole numbers of thousandths of their unit, so that sums and comparisons are
/// exact.
pub const PARTS: f64 = 1000.0;
const LONGEST_TIME: f64 = 1e9;
const LONGEST_TEXT: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq)]
pub struct Unit {
    /// Its spellings, which spaces divide. The first is how it is shown.
    spellings: &'static str,
    /// Its length, or `None` if it cannot be changed into another unit.
    picoseconds: Option<f64>,
}

const DELTA: Unit = Unit {
    spellings: "Δt ∆t △t δt dt t τ",
    picoseconds: None,
};
pub const CYCLES: Unit = Unit {
    spellings: "cycles cycle clocks clock cc 拍 个周期 周期 個週期 週期 个时钟周期 時脈週期",
    picoseconds: None,
};
const UNITS: [Unit; 7] = [
    DELTA,
    CYCLES,
    Unit::physical("ps 皮秒", 1.0),
    Unit::physical("ns nsec 纳秒 奈秒", 1e3),
    Unit::physical("μs µs us 微秒", 1e6),
    Unit::physical("ms 毫秒", 1e9),
    Unit::physical("s sec 秒", 1e12),
];

impl Unit {
    const fn physical(spellings: &'static str, picoseconds: f64) -> Self {
        Self {
            spellings,
            picoseconds: Some(picoseconds),
        }
    }

    fn named(word: &str) -> Option<Self> {
        UNITS.into_iter().find(|unit| {
            let mut spellings = unit.spellings.split(' ');
            spellings.any(|known| known.eq_ignore_ascii_case(word))
        })
    }

    pub fn name(self) -> &'static str {
        self.spellings.split(' ').next().unwrap_or_default()
    }

    /// How many of `other` there are in one of this.
    fn size_in(self, other: Self) -> Result<f64, Diagnostic> {
        if self == other {
            return Ok(1.0);
        }
        match (self.picoseconds, other.picoseconds) {
            (Some(own), Some(others)) => Ok(own / others),
            _ => Err(mixed(other, self)),
        }
    }
}

fn mixed(first: Unit, second: Unit) -> Diagnostic {
    let problem = msg!(
        "pipeline.error.units",
        first = first.name(),
        second = second.name()
    );
    Diagnostic::error("ambiguous", problem)
}
/// One time as it is written.
#[derive(Clone, Copy)]
struct Written {
    amount: f64,
    unit: Option<Unit>,
}

impl Written {
    fn read(word: &str) -> Option<Self> {
        if Unit::named(word) == Some(DELTA) {
            return Some(Self {
                amount: 1.0,
                unit: Some(DELTA),
            });
        }
        let figure = word.trim_end_matches(|last: char| !last.is_ascii_digit());
        let name = &word[figure.len()..];
        let unit = match name.trim().trim_start_matches(['*', '×', '·']) {
            "" | "." => None,
            name => Some(Unit::named(name)?),
        };
        Some(Self {
            amount: typed::number(figure)?,
            unit,
        })
    }

    fn amount_in(self, unit: Option<Unit>) -> Result<f64, Diagnostic> {
        match self.unit.zip(unit) {
            Some((own, wanted)) => Ok(self.amount * own.size_in(wanted)?),
            None => Ok(self.amount),
        }
    }
}

#[derive(Default)]
pub struct Times {
    /// Each time, in thousandths of the unit. `None` is a time that is to be found.
    pub each: Vec<Option<u64>>,
    pub unit: Option<Unit>,
}

/// The stages' times, in any form that a list of numbers may have. Arrows and dashes may stand
/// between them.
pub fn stages(text: &str) -> Result<Read<Times>, Diagnostic> {
    if text.len() > LONGEST_TEXT {
        return Err(wrong_count());
    }
    let (text, heading_unit) = with_units_attached(&without_arrows_or_dashes(text));
    let written: Vec<Written> = words(&text).filter_map(Written::read).collect();
    let unit = smallest_unit(&written, heading_unit)?;
    // A list holds only numbers, so an unknown time passes through it as NaN.
    let value = |word: &str| match word {
        "?" | "x" | "X" => Some(f64::NAN),
        _ => Written::read(word)?.amount_in(unit).ok(),
    };
    let list = typed::list_of(&text, MAX_STAGES, &value)?;
    let mut each = Vec::new();
    for amount in list.value.values {
        if amount.is_nan() {
            each.push(None);
        } else {
            each.push(Some(thousandths(amount)?));
        }
    }
    if each.is_empty() {
        return Err(wrong_count());
    }
    let mut reading = list.reading;
    if let Some(unit) = unit {
        reading.remark(msg!("pipeline.read.unit", unit = unit.name()));
    }
    Ok(Read {
        value: Times { each, unit },
        reading,
    })
}

#[derive(Default)]
pub struct Total {
    /// The time is counted in thousandths of the unit.
    pub time: u64,
    pub unit: Option<Unit>,
}

/// One time, in the stages' `unit` if they have one, or else in its own.
pub fn total(text: &str, unit: Option<Unit>) -> Result<Total, Diagnostic> {
    let not_a_number =
        || Diagnostic::error("bad-value", msg!("input.number", text = excerpt(text)));
    let written = Written::read(&typed::normalised(text)).ok_or_else(not_a_number)?;
    Ok(Total {
        time: thousandths(written.amount_in(unit)?)?,
        unit: unit.or(written.unit),
    })
}

fn thousandths(amount: f64) -> Result<u64, Diagnostic> {
    let text = number::data(amount);
    if amount <= 0.0 || amount > LONGEST_TIME {
        let problem = msg!("pipeline.error.time", text, max = LONGEST_TIME);
        return Err(Diagnostic::error("out-of-range", problem));
    }
    let parts = amount * PARTS;
    if (parts - parts.round()).abs() > 1e-12 * parts {
        let problem = msg!("pipeline.error.decimals", text);
        return Err(Diagnostic::error("bad-value", problem));
    }
    Ok(parts.round() as u64)
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && !"∆△?.*×·-".contains(character)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Makes `50 ns` one word. A unit that follows no number, as in the heading `time (ns)`, is taken
/// out and returned.
fn with_units_attached(text: &str) -> (String, Option<Unit>) {
    let ends_word = |character| is_separator(narrow(character));
    let is_space = |character: char| character.is_whitespace() && !"\n\r".contains(character);
    let mut attached = String::new();
    let mut heading_unit = None;
    for piece in text.split_inclusive(ends_word) {
        let (word, separator) = piece.split_at(piece.trim_end_matches(ends_word).len());
        let word: String = word.chars().map(narrow).collect();
        let before = attached.trim_end_matches(is_space);
        let previous_word = before.rsplit(is_separator).next();
        let follows_number = previous_word.and_then(typed::literal).is_some();
        // `(Δt)` names the unit, but `(Δt, 2Δt)` starts with a time.
        let is_in_brackets =
            attached.ends_with(['(', '（', '[']) && separator.starts_with([')', '）', ']']);
        let is_after_slash = attached.ends_with('/');
        match Unit::named(&word) {
            Some(_) if follows_number => attached.insert_str(before.len(), &word),
            Some(unit) if is_in_brackets || is_after_slash => {
                heading_unit = Some(unit);
                // The unit and the mark before it become spaces, so that later columns stay put.
                attached.pop();
                attached += &" ".repeat(word.chars().count() + 1);
            }
            _ => attached += &word,
        }
        attached += separator;
    }
    (attached, heading_unit)
}

/// One unit anywhere is that of all the times. With several, each time needs its own.
fn smallest_unit(
    written: &[Written],
    heading_unit: Option<Unit>,
) -> Result<Option<Unit>, Diagnostic> {
    let mut units = heading_unit
        .into_iter()
        .chain(written.iter().filter_map(|time| time.unit));
    let Some(mut smallest) = units.next() else {
        return Ok(None);
    };
    for unit in units {
        if unit != smallest && written.iter().any(|time| time.unit.is_none()) {
            return Err(mixed(smallest, unit));
        }
        if unit.size_in(smallest)? < 1.0 {
            smallest = unit;
        }
    }
    Ok(Some(smallest))
}
