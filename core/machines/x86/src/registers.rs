//! The registers' names, and the slots that stand in for other operands.

pub const RAX: u8 = 0;
pub const RCX: u8 = 1;
pub const RDX: u8 = 2;
pub const RBX: u8 = 3;
pub const RSP: u8 = 4;
pub const RBP: u8 = 5;
pub const RSI: u8 = 6;
pub const RDI: u8 = 7;
/// Always 0. An immediate is this slot plus a constant.
pub const ZERO: u8 = 16;
/// Holds the memory operand, and then `ah` or its like as a target and as a source.
pub const LOADED: u8 = 17;
pub const HIGH: [u8; 2] = [18, 19];

/// In the vector file: the MMX registers, then the memory operand, two general operands, and a general result.
pub const MM: u8 = 16;
pub const VECTOR_LOADED: u8 = 24;
pub const VECTOR_GENERAL: u8 = 25;
pub const VECTOR_RESULT: u8 = 29;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Register {
    /// Its number and its bytes.
    General(u8, u8),
    /// `ah`, `ch`, `dh` or `bh`.
    High(u8),
    Mm(u8),
    Xmm(u8),
    Ymm(u8),
    Rip,
}

const WORDS: [&str; 8] = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"];

impl Register {
    pub fn named(name: &str) -> Option<Self> {
        let name = Some(name)
            .filter(|name| name.len() <= 5)?
            .to_ascii_lowercase();
        let numbered = |text: &str, below: u8| text.parse().ok().filter(|number| *number < below);
        let word = |text: &str| {
            WORDS
                .iter()
                .position(|word| *word == text)
                .map(|number| number as u8)
        };
        let byte = |last: char| word(&[name.strip_suffix(last)?, "x"].concat());
        Some(match name.split_at_checked(1)? {
            _ if name == "rip" => Self::Rip,
            ("m", rest) => Self::Mm(numbered(rest.strip_prefix('m')?, 8)?),
            ("x", rest) => Self::Xmm(numbered(rest.strip_prefix("mm")?, 16)?),
            ("y", rest) => Self::Ymm(numbered(rest.strip_prefix("mm")?, 16)?),
            ("e", rest) => Self::General(word(rest)?, 4),
            ("r", rest) if word(rest).is_some() => Self::General(word(rest)?, 8),
            ("r", rest) => {
                let digits = rest.trim_end_matches(['d', 'w', 'b']);
                let bytes = [("", 8), ("d", 4), ("w", 2), ("b", 1)]
                    .iter()
                    .find(|size| size.0 == &rest[digits.len()..])?
                    .1;
                Self::General(numbered(digits, 16).filter(|number| *number >= 8)?, bytes)
            }
            _ if word(&name).is_some() => Self::General(word(&name)?, 2),
            _ if name.len() == 3 => Self::General(
                word(name.strip_suffix('l')?).filter(|number| *number >= 4)?,
                1,
            ),
            _ => byte('l')
                .map(|number| Self::General(number, 1))
                .or(byte('h').map(Self::High))?,
        })
    }

    pub fn needs_64_bits(self) -> bool {
        matches!(
            self,
            Self::General(8.., _)
                | Self::General(_, 8)
                | Self::General(4.., 1)
                | Self::Xmm(8..)
                | Self::Ymm(8..)
                | Self::Rip
        )
    }
}

/// A register that real processors have, and this one does not.
pub fn is_left_out(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let family = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
    name.len() > 1
        && [
            "zmm", "st", "k", "cr", "dr", "cs", "ds", "es", "fs", "gs", "ss",
        ]
        .contains(&family)
}

/// Of a whole register.
pub fn name(number: u8, long: bool) -> String {
    match WORDS.get(usize::from(number)) {
        Some(word) => [if long { "r" } else { "e" }, word].concat(),
        None => format!("r{number}"),
    }
}
