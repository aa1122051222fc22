//! What a register or a cell of memory can hold, and how its value is typed and written.

use lockstep_parts::formula::is_whole;
use lockstep_protocol::{Msg, msg};
use lockstep_typed::{excerpt, normalised, number};

/// Up to this size, a double holds every whole number.
const LARGEST_EXACT: f64 = (1u64 << 53) as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// An integer of so many bits. Either kind takes a value of the other, as an assembler does.
    Signed(u32),
    Unsigned(u32),
    /// A flag or a length, from 0 up to this.
    UpTo(u32),
    /// An IEEE number, whose bits may be typed in hexadecimal.
    Single,
    Double,
    /// Any finite number. This and the next two are held as the bits of a double.
    Real,
    /// A signed integer of so many bits.
    Whole(u32),
    /// A signed integer of 32 bits, or else a single.
    WholeOrSingle,
}

impl Format {
    /// The format that a name such as `u8` or `f64` stands for.
    pub fn named(name: &str) -> Option<Self> {
        let (kind, bits) = name.split_at_checked(1)?;
        match (kind, bits.parse().ok()?) {
            ("i", bits @ (8 | 16 | 32 | 64)) => Some(Self::Signed(bits)),
            ("u", bits @ (8 | 16 | 32 | 64)) => Some(Self::Unsigned(bits)),
            ("f", 32) => Some(Self::Single),
            ("f", 64) => Some(Self::Double),
            _ => None,
        }
    }

    /// The name of a format that memory can have.
    pub fn name(self) -> String {
        let kind = match self {
            Self::Signed(_) => 'i',
            Self::Unsigned(_) | Self::UpTo(_) => 'u',
            _ => 'f',
        };
        format!("{kind}{}", 8 * self.bytes())
    }

    pub fn bytes(self) -> u32 {
        match self {
            Self::Signed(bits) | Self::Unsigned(bits) => bits / 8,
            Self::UpTo(_) | Self::Single => 4,
            Self::Double | Self::Real | Self::Whole(_) | Self::WholeOrSingle => 8,
        }
    }

    /// A value in ASCII, with enough digits to give the same bits again.
    pub fn text(self, bits: u64) -> String {
        let text = match self {
            Self::Signed(width) => sign_extended(bits, width).to_string(),
            Self::Unsigned(_) | Self::UpTo(_) => bits.to_string(),
            Self::Single => format!("{:?}", f32::from_bits(bits as u32)),
            _ => format!("{:?}", f64::from_bits(bits)),
        };
        text.trim_end_matches(".0").to_owned()
    }

    /// Says what may be typed.
    pub fn hint(self) -> Msg {
        match self {
            Self::Signed(bits) | Self::Unsigned(bits) | Self::Whole(bits) => {
                msg!("edits.hint.integer", bits)
            }
            Self::UpTo(most) => msg!("edits.hint.up-to", most),
            Self::Single | Self::Double => msg!("edits.hint.float", bits = 8 * self.bytes()),
            Self::Real | Self::WholeOrSingle => msg!("edits.hint.real"),
        }
    }

    /// The bits of a typed value, or why it does not fit.
    pub fn read(self, typed: &str) -> Result<u64, Msg> {
        let text = normalised(typed);
        let bits = match self {
            _ if text.is_empty() => Err(msg!("edits.value.empty")),
            Self::Signed(width) | Self::Unsigned(width) => integer_bits(&text, width),
            Self::UpTo(most) => integer(&text, 0, most.into()).map(|value| value as u64),
            Self::Single | Self::Double if text.starts_with("0x") => {
                integer_bits(&text, 8 * self.bytes())
            }
            Self::Single => float(&text)
                .and_then(single)
                .map(|value| value.to_bits().into()),
            Self::Double => float(&text).map(f64::to_bits),
            Self::Real => real(&text).map(f64::to_bits),
            Self::Whole(width) => whole(&text, width).map(f64::to_bits),
            Self::WholeOrSingle => whole(&text, 32)
                .or_else(|_| real(&text).and_then(single).map(f64::from))
                .map(f64::to_bits),
        };
        bits.map_err(|problem| problem.with("text", excerpt(typed)))
    }
}

fn sign_extended(bits: u64, width: u32) -> i64 {
    let spare = 64 - width;
    (bits << spare) as i64 >> spare
}

/// An integer in decimal, hexadecimal or binary, with all its digits.
pub(super) fn exact_integer(text: &str) -> Option<i128> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (digits, radix) = match unsigned.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (unsigned, 10),
    };
    let size = i128::try_from(u128::from_str_radix(digits, radix).ok()?).ok()?;
    Some(if text.starts_with('-') { -size } else { size })
}

fn real(text: &str) -> Result<f64, Msg> {
    let value = number(text).or(exact_integer(text).map(|value| value as f64));
    value.ok_or_else(|| {
        if text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            msg!("edits.value.hex")
        } else {
            msg!("edits.value.number")
        }
    })
}

fn float(text: &str) -> Result<f64, Msg> {
    match text {
        "inf" | "∞" => Ok(f64::INFINITY),
        "-inf" | "-∞" => Ok(f64::NEG_INFINITY),
        "nan" => Ok(f64::NAN),
        _ => real(text),
    }
}

fn single(value: f64) -> Result<f32, Msg> {
    let rounded = value as f32;
    if value.is_finite() && !rounded.is_finite() {
        return Err(msg!("edits.value.single"));
    }
    Ok(rounded)
}

fn integer(text: &str, least: i128, most: i128) -> Result<i128, Msg> {
    let value = match exact_integer(text) {
        Some(value) => value,
        None => {
            let value = real(text)?;
            if value.abs() < LARGEST_EXACT && !is_whole(value) {
                return Err(msg!("edits.value.whole"));
            }
            value as i128
        }
    };
    if !(least..=most).contains(&value) {
        let range = msg!("edits.value.range", least = least.to_string());
        return Err(range.with("most", most.to_string()));
    }
    Ok(value)
}

/// The two's complement of a number that fits `width` bits, with a sign or without.
fn integer_bits(text: &str, width: u32) -> Result<u64, Msg> {
    let value = integer(text, -(1 << (width - 1)), (1 << width) - 1)?;
    Ok(value as u64 & u64::MAX >> (64 - width))
}

/// A signed integer. In hexadecimal, its top bit is its sign.
fn whole(text: &str, width: u32) -> Result<f64, Msg> {
    if text.starts_with("0x") {
        return Ok(sign_extended(integer_bits(text, width)?, width) as f64);
    }
    let bound = 1 << (width - 1);
    Ok(integer(text, -bound, bound - 1)? as f64)
}
