//! Times as exercises write them: `3`, `0.5`, `3Δt`, `Δt`, `50 ns`. Results are in the smallest unit that is used.

use super::MAX_STAGES;
use lockstep_protocol::{Arg, Diagnostic, Msg, msg, number};
use lockstep_typed::{self as typed, Read, excerpt, narrow};
use serde_json::Value;

/// Times are held as whole numbers of thousandths of their unit, so that sums and comparisons are exact.
const PARTS: f64 = 1000.0;
const LONGEST_TIME: f64 = 1e9;
const LONGEST_TEXT: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq)]
pub struct Unit {
    /// The first is how it is shown.
    spellings: &'static str,
    /// `None` if it cannot be changed into another.
    picoseconds: Option<f64>,
}

const DELTA: Unit = Unit {
    spellings: "Δt ∆t △t δt dt t τ",
    picoseconds: None,
};
const CYCLES: Unit = Unit {
    spellings: "cycles cycle clocks clock cc 拍 个周期 周期 個週期 週期 个时钟周期 時脈週期",
    picoseconds: None,
};
const UNITS: [Unit; 7] = [
    DELTA,
    CYCLES,
    Unit {
        spellings: "ps 皮秒",
        picoseconds: Some(1.0),
    },
    Unit {
        spellings: "ns nsec 纳秒 奈秒",
        picoseconds: Some(1e3),
    },
    Unit {
        spellings: "μs µs us 微秒",
        picoseconds: Some(1e6),
    },
    Unit {
        spellings: "ms 毫秒",
        picoseconds: Some(1e9),
    },
    Unit {
        spellings: "s sec 秒",
        picoseconds: Some(1e12),
    },
];

impl Unit {
    fn named(word: &str) -> Option<Self> {
        UNITS.into_iter().find(|unit| {
            unit.spellings
                .split(' ')
                .any(|known| known.eq_ignore_ascii_case(word))
        })
    }

    pub fn name(self) -> &'static str {
        self.spellings.split(' ').next().unwrap_or_default()
    }

    /// How many of `other` there are in one of this.
    fn size_in(self, other: Self) -> Result<f64, Diagnostic> {
        match (self.picoseconds, other.picoseconds) {
            _ if self == other => Ok(1.0),
            (Some(own), Some(others)) => Ok(own / others),
            _ => Err(mixed(other, self)),
        }
    }
}

fn mixed(first: Unit, second: Unit) -> Diagnostic {
    Diagnostic::error(
        "ambiguous",
        msg!(
            "pipeline.error.units",
            first = first.name(),
            second = second.name()
        ),
    )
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
        let (figure, name) = word.split_at(
            word.trim_end_matches(|last: char| !last.is_ascii_digit())
                .len(),
        );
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
    /// In thousandths of the unit. `None` is a time that is to be found.
    pub each: Vec<Option<u64>>,
    pub unit: Option<Unit>,
}

/// The stages' times, in any form that a list of numbers may have. Arrows and dashes may stand between them.
pub fn stages(text: &str) -> Result<Read<Times>, Diagnostic> {
    if text.len() > LONGEST_TEXT {
        return Err(super::lists::wrong_count());
    }
    let (text, heading_unit) = with_units_attached(&super::lists::without_arrows(text, true));
    let written: Vec<Written> = words(&text).filter_map(Written::read).collect();
    let unit = smallest_unit(&written, heading_unit)?;
    let value = |word: &str| match word {
        "?" | "x" | "X" => Some(f64::NAN),
        _ => Written::read(word)?.amount_in(unit).ok(),
    };
    let Read {
        value: list,
        mut reading,
    } = typed::list_of(&text, MAX_STAGES, &value)?;
    if list.values.is_empty() {
        return Err(super::lists::wrong_count());
    }
    let time = |&amount: &f64| {
        if amount.is_nan() {
            Ok(None)
        } else {
            thousandths(amount).map(Some)
        }
    };
    let each = list.values.iter().map(time).collect::<Result<_, _>>()?;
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
    /// In thousandths of the unit.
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
    let (parts, text) = (amount * PARTS, number::data(amount));
    if amount <= 0.0 || amount > LONGEST_TIME {
        Err(Diagnostic::error(
            "out-of-range",
            msg!("pipeline.error.time", text, max = LONGEST_TIME),
        ))
    } else if (parts - parts.round()).abs() > 1e-12 * parts {
        Err(Diagnostic::error(
            "bad-value",
            msg!("pipeline.error.decimals", text),
        ))
    } else {
        Ok(parts.round() as u64)
    }
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && !"∆△?.*×·-".contains(character)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Makes `50 ns` one word. A unit that follows no number, as in the heading `time (ns)`, is taken out and returned.
fn with_units_attached(text: &str) -> (String, Option<Unit>) {
    let (mut attached, mut heading_unit) = (String::new(), None);
    for piece in text.split_inclusive(|character| is_separator(narrow(character))) {
        let word: String = piece
            .trim_end_matches(|last| is_separator(narrow(last)))
            .chars()
            .map(narrow)
            .collect();
        let separator: String = piece.chars().skip(word.chars().count()).collect();
        let figure =
            attached.trim_end_matches(|last: char| last.is_whitespace() && !"\n\r".contains(last));
        let follows_number = figure
            .rsplit(is_separator)
            .next()
            .and_then(typed::literal)
            .is_some();
        // `(Δt)` names the unit, but `(Δt, 2Δt)` starts with a time.
        let is_in_brackets =
            attached.ends_with(['(', '（', '[']) && separator.starts_with([')', '）', ']']);
        let is_after_slash = attached.ends_with('/');
        match Unit::named(&word) {
            Some(_) if follows_number => attached.insert_str(figure.len(), &word),
            Some(unit) if is_in_brackets || is_after_slash => {
                heading_unit = Some(unit);
                attached.pop();
                attached += &" ".repeat(word.chars().count() + 1);
            }
            _ => attached += &word,
        }
        attached += &separator;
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
        } else if unit.size_in(smallest)? < 1.0 {
            smallest = unit;
        }
    }
    Ok(Some(smallest))
}

/// Turns the ticks that a schedule counts back into the user's times.
#[derive(Clone, Copy)]
pub struct Clock {
    /// In thousandths of the unit.
    pub tick: u64,
    pub unit: Option<Unit>,
}

impl Clock {
    /// A tick is one bare unit of time.
    pub const PLAIN: Self = Self {
        tick: PARTS as u64,
        unit: None,
    };

    pub fn time(self, ticks: impl Into<u64>) -> f64 {
        ticks.into() as f64 * self.tick as f64 / PARTS
    }

    /// With its unit.
    pub fn text(self, ticks: impl Into<u64>) -> Arg {
        let time = self.time(ticks);
        match self.unit {
            None => time.into(),
            Some(CYCLES) => msg!("pipeline.in-cycles", time).into(),
            Some(unit) => msg!("pipeline.in-unit", time, unit = unit.name()).into(),
        }
    }

    /// The unit alone, as a rate or an axis names it.
    pub fn unit_name(self) -> Option<Msg> {
        self.unit.map(|unit| {
            if unit == CYCLES {
                msg!("pipeline.cycle")
            } else {
                Msg::plain(unit.name())
            }
        })
    }

    /// A whole time is a whole number in the API.
    pub fn json(self, ticks: impl Into<u64>) -> Value {
        let time = self.time(ticks);
        if time.fract() == 0.0 {
            (time as u64).into()
        } else {
            time.into()
        }
    }
}
