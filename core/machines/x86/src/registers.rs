//! The registers' names, and the slots of the processor's two register files.
//!
//! Each file has spare slots after the real registers. Any operand that is not a whole register is
//! copied through one of them, so that every operation works on slots alone.

pub const RAX: u8 = 0;
pub const RCX: u8 = 1;
pub const RDX: u8 = 2;
pub const RBX: u8 = 3;
pub const RSP: u8 = 4;
pub const RBP: u8 = 5;
pub const RSI: u8 = 6;
pub const RDI: u8 = 7;
pub const R8: u8 = 8;
pub const R9: u8 = 9;
/// The general slot that always holds 0.
pub const ZERO: u8 = 16;
/// The general slot for the operand in memory.
pub(crate) const LOADED: u8 = 17;
/// The general slots for `ah` or its like, as a target and as a source.
pub(crate) const HIGH: [u8; 2] = [18, 19];

/// The vector slot of `mm0`, which the other MMX registers follow.
pub const MM: u8 = 16;
/// The vector slot for a source in memory.
pub const VECTOR_LOADED: u8 = 24;
/// The first of the vector slots for sources in general registers.
pub(crate) const VECTOR_GENERAL: u8 = 25;
/// The vector slot for a result that goes to memory or to a general register.
pub(crate) const VECTOR_RESULT: u8 = 29;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Register {
    General {
        number: u8,
        bytes: u8,
    },
    /// `ah`, `ch`, `dh` or `bh`.
    High(u8),
    Mm(u8),
    Xmm(u8),
    Ymm(u8),
    Rip,
}

const LONGEST_NAME: usize = "xmm15".len();
const WORDS: [&str; 8] = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"];
const LOW_BYTES: [&str; 8] = ["al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil"];
const HIGH_BYTES: [&str; 4] = ["ah", "ch", "dh", "bh"];
/// Real processors have these families of registers, and this one does not.
const LEFT_OUT: [&str; 11] = [
    "zmm", "st", "k", "cr", "dr", "cs", "ds", "es", "fs", "gs", "ss",
];

fn number_among(names: &[&str], name: &str) -> Option<u8> {
    let index = names.iter().position(|known| *known == name)?;
    Some(index as u8)
}

fn number_below(limit: u8, digits: &str) -> Option<u8> {
    digits.parse().ok().filter(|&number| number < limit)
}

impl Register {
    /// The register of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        if name.len() > LONGEST_NAME {
            return None;
        }
        let name = name.to_ascii_lowercase();
        if name == "rip" {
            Some(Self::Rip)
        } else if let Some(digits) = name.strip_prefix("mm") {
            number_below(8, digits).map(Self::Mm)
        } else if let Some(digits) = name.strip_prefix("xmm") {
            number_below(16, digits).map(Self::Xmm)
        } else if let Some(digits) = name.strip_prefix("ymm") {
            number_below(16, digits).map(Self::Ymm)
        } else if let Some(number) = number_among(&HIGH_BYTES, &name) {
            Some(Self::High(number))
        } else {
            Self::lettered(&name).or_else(|| Self::numbered(&name))
        }
    }

    /// One of the first eight general registers: `al`, `ax`, `eax`, `rax` and their like.
    fn lettered(name: &str) -> Option<Self> {
        let (number, bytes) = if let Some(word) = name.strip_prefix('r') {
            (number_among(&WORDS, word)?, 8)
        } else if let Some(word) = name.strip_prefix('e') {
            (number_among(&WORDS, word)?, 4)
        } else if let Some(number) = number_among(&WORDS, name) {
            (number, 2)
        } else {
            (number_among(&LOW_BYTES, name)?, 1)
        };
        Some(Self::General { number, bytes })
    }

    /// One of the other eight: `r8b`, `r8w`, `r8d`, `r8` and their like.
    fn numbered(name: &str) -> Option<Self> {
        let rest = name.strip_prefix('r')?;
        let digits = rest.trim_end_matches(['d', 'w', 'b']);
        let bytes = match &rest[digits.len()..] {
            "" => 8,
            "d" => 4,
            "w" => 2,
            "b" => 1,
            _ => return None,
        };
        let number = number_below(16, digits).filter(|&number| number >= R8)?;
        Some(Self::General { number, bytes })
    }

    pub fn bytes(self) -> u32 {
        match self {
            Self::General { bytes, .. } => bytes.into(),
            Self::High(_) => 1,
            Self::Mm(_) | Self::Rip => 8,
            Self::Xmm(_) => 16,
            Self::Ymm(_) => 32,
        }
    }

    pub(crate) fn is_vector(self) -> bool {
        matches!(self, Self::Mm(_) | Self::Xmm(_) | Self::Ymm(_))
    }

    /// Whether only 64-bit code has this register.
    pub fn needs_64_bits(self) -> bool {
        match self {
            Self::General { number, bytes } => {
                number >= R8 || bytes == 8 || bytes == 1 && number >= RSP
            }
            Self::Xmm(number) | Self::Ymm(number) => number >= 8,
            Self::Rip => true,
            Self::High(_) | Self::Mm(_) => false,
        }
    }
}

/// Whether real processors have a register of this name, though this one does not.
pub(crate) fn is_left_out(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let family = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
    name.len() > 1 && LEFT_OUT.contains(&family)
}

/// The name of a whole general register, in 64-bit code if `long`.
pub fn name(number: u8, long: bool) -> String {
    match WORDS.get(usize::from(number)) {
        Some(word) if long => format!("r{word}"),
        Some(word) => format!("e{word}"),
        None => format!("r{number}"),
    }
}
