//! The notation for operands in the table. `"MSXZ v & v/f i"` is one shape, and `;` separates
//! several.
//!
//! The first word lists encodings:
//! - `M` is for MMX registers, and `S` for legacy SSE.
//! - `X` is for VEX at 128 bits, `Y` for 256 bits, and `Z` for 256 bits from AVX2 on.
//! - `1` or `2` says that only so many lanes are computed.
//! - `a` says that memory must be aligned even under VEX, and `u` that it never must.
//!
//! Each later word is an operand: a register, or `/` and a size of memory, or both.
//! - Registers: `v` at the encoding's width, `x` XMM, `p` MMX, `d` 32 bits, `q` 64 bits, `r` either
//!   of those two.
//! - Sizes: `f` the full width, `l` one lane, `n` a source lane for each result lane, `x` 16 bytes,
//!   or a digit.
//! - `i` is an immediate, unless the mnemonic spells it out.
//! - `+` reads the target. `&` does so in a legacy form, and is a register of its own under VEX.
//! - `0` reads xmm0, and `z` does so where it is written.

use crate::{Extension, Lane, Place, Written};

/// The ways in which one operand may be written.
#[derive(Clone, Copy)]
pub struct Operand {
    /// A register, or an immediate.
    pub register: Option<Written>,
    /// A 64-bit general register, where a 32-bit one will do as well.
    pub long_register: Option<Written>,
    pub memory: Option<Written>,
}

impl Operand {
    pub fn choices(&self) -> impl Iterator<Item = Written> {
        [self.register, self.long_register, self.memory]
            .into_iter()
            .flatten()
    }

    /// Returns `written` if it is allowed here, with the size of memory filled in.
    pub fn accept(&self, written: Written) -> Option<Written> {
        if written == Written::Memory(None) {
            return self.memory;
        }
        self.choices().find(|&choice| choice == written)
    }
}

/// One shape in one encoding.
pub struct Shape {
    pub operands: Vec<Operand>,
    /// The written target, if there is one, and then the sources.
    pub places: Vec<Place>,
    pub extension: Extension,
    /// The bytes in a register of this encoding.
    pub width: u8,
    pub computed_lanes: Option<u8>,
    /// Whether memory must be aligned, if the notation says.
    pub aligned: Option<bool>,
}

/// What the row and the mnemonic say, which the notation needs.
pub struct Context {
    pub since: Extension,
    pub input: Lane,
    pub output: Lane,
    pub vex: bool,
    pub has_immediate: bool,
}

/// Every shape that the notation stands for, in every encoding that suits the mnemonic.
pub fn expand(notation: &str, context: &Context) -> Vec<Shape> {
    let is_legacy = !context.vex && context.since < Extension::Avx;
    // Whole numbers and doubles came to the XMM registers with SSE2.
    let needs_sse2 = notation.starts_with('M') || context.input == Lane::F64;
    let mut shapes = Vec::new();
    for text in notation.split(';') {
        let (heading, operands) = text.split_once(' ').unwrap_or((text, ""));
        let heading = heading.as_bytes();
        let lane_digit = heading.iter().find(|letter| letter.is_ascii_digit());
        let aligned = if heading.contains(&b'a') {
            Some(true)
        } else if heading.contains(&b'u') {
            Some(false)
        } else {
            None
        };
        for encoding in heading {
            let (width, oldest) = match encoding {
                b'M' if is_legacy => (8, Extension::Mmx),
                b'S' if is_legacy && needs_sse2 => (16, Extension::Sse2),
                b'S' if is_legacy => (16, Extension::Sse),
                b'X' if context.vex => (16, Extension::Avx),
                b'Y' if context.vex => (32, Extension::Avx),
                b'Z' if context.vex => (32, Extension::Avx2),
                _ => continue,
            };
            let mut shape = Shape {
                operands: Vec::new(),
                places: Vec::new(),
                extension: context.since.max(oldest),
                width,
                computed_lanes: lane_digit.map(|digit| digit - b'0'),
                aligned,
            };
            for word in operands.split(' ') {
                shape.add(word.as_bytes(), context);
            }
            shapes.push(shape);
        }
    }
    shapes
}

impl Shape {
    /// Takes in one word of the notation.
    fn add(&mut self, word: &[u8], context: &Context) {
        let letter = word[0];
        let (place, is_written) = match letter {
            b'+' => (Some(Place::Operand(0)), false),
            b'&' if !context.vex => (Some(Place::Operand(0)), false),
            b'0' => (Some(Place::Xmm0), false),
            b'z' => (Some(Place::Xmm0), true),
            b'i' => (None, context.has_immediate),
            _ => (Some(Place::Operand(self.operands.len() as u8)), true),
        };
        self.places.extend(place);
        if is_written {
            let memory_bytes = self.memory_bytes(word, context);
            self.operands.push(Operand {
                register: self.register(letter),
                long_register: (letter == b'r').then_some(Written::General(8)),
                memory: memory_bytes.map(|bytes| Written::Memory(Some(bytes))),
            });
        }
    }

    fn register(&self, letter: u8) -> Option<Written> {
        match letter {
            b'i' => Some(Written::Immediate),
            b'v' | b'&' if self.width == 8 => Some(Written::Mm),
            b'v' | b'&' if self.width == 32 => Some(Written::Ymm),
            b'v' | b'&' | b'x' | b'z' => Some(Written::Xmm),
            b'p' => Some(Written::Mm),
            b'd' | b'r' => Some(Written::General(4)),
            b'q' => Some(Written::General(8)),
            _ => None,
        }
    }

    fn memory_bytes(&self, word: &[u8], context: &Context) -> Option<u8> {
        let [.., b'/', size] = *word else {
            return None;
        };
        Some(match size {
            b'f' => self.width,
            b'l' => context.input.bytes() as u8,
            b'n' => self.width / (context.output.bytes() / context.input.bytes()) as u8,
            b'x' => 16,
            digit => digit - b'0',
        })
    }

    /// The shape as Intel's manual writes it: "xmm, xmm/m128".
    pub fn describe(&self) -> String {
        let describe = |operand: &Operand| {
            let choices: Vec<String> = operand.choices().map(Written::manual_name).collect();
            choices.join("/")
        };
        let operands: Vec<String> = self.operands.iter().map(describe).collect();
        operands.join(", ")
    }
}

impl Written {
    /// The kind of operand as Intel's manual writes it.
    pub fn manual_name(self) -> String {
        match self {
            Written::Mm => "mm".to_owned(),
            Written::Xmm => "xmm".to_owned(),
            Written::Ymm => "ymm".to_owned(),
            Written::General(bytes) => format!("r{}", 8 * u32::from(bytes)),
            Written::Memory(Some(bytes)) => format!("m{}", 8 * u32::from(bytes)),
            Written::Memory(None) => "m".to_owned(),
            Written::Immediate => "imm8".to_owned(),
        }
    }
}
