//! The notation for operands in the table. `"MSXZ v & v/f i"` is one shape, and `;` separates several.
//!
//! The first word lists encodings: `M` for MMX registers, `S` for legacy SSE, `X` for VEX at 128 bits, `Y` for 256
//! bits, and `Z` for 256 bits from AVX2 on. In it, `1` or `2` says that only so many lanes are computed, `a` that
//! memory must be aligned even under VEX, and `u` that it never must.
//!
//! An operand is a register, `/` and a size of memory, or both.
//! - Registers: `v` at the encoding's width, `x` XMM, `p` MMX, `d` 32 bits, `q` 64 bits, `r` either of those.
//! - Sizes: `f` the full width, `l` one lane, `n` a source lane for each result lane, `x` 16 bytes, or a digit.
//! - `i` is an immediate, unless the mnemonic spells it out.
//! - `+` reads the target. `&` does so in a legacy form, and is a register of its own under VEX.
//! - `0` reads xmm0, and `z` does so where it is written.

use crate::{Extension, Lane, Place, Written};

#[derive(Clone, Copy)]
pub struct Operand {
    /// The ways to write it: registers, and then memory.
    pub choices: [Option<Written>; 3],
}

impl Operand {
    /// With the size of memory filled in.
    pub fn accept(&self, written: Written) -> Option<Written> {
        if written == Written::Memory(None) {
            return self.choices[2];
        }
        self.choices.contains(&Some(written)).then_some(written)
    }
}

/// One shape in one encoding.
pub struct Shape {
    pub operands: Vec<Operand>,
    /// The written target, if there is one, and then the sources.
    pub places: Vec<Place>,
    pub extension: Extension,
    pub width: u8,
    pub computed_lanes: Option<u8>,
    pub aligned: Option<bool>,
}

pub struct Context {
    pub since: Extension,
    pub input: Lane,
    pub output: Lane,
    pub vex: bool,
    pub has_immediate: bool,
}

pub fn expand(notation: &str, context: &Context) -> Vec<Shape> {
    let mut shapes = Vec::new();
    let is_legacy = !context.vex && context.since < Extension::Avx;
    for text in notation.split(';') {
        let (heading, operands) = text.split_once(' ').unwrap_or((text, ""));
        let has = |letter| heading.as_bytes().contains(&letter);
        // Whole numbers and doubles came to the XMM registers with SSE2.
        let needs_sse2 = notation.starts_with('M') || context.input == Lane::F64;
        for encoding in heading.bytes() {
            let (width, least) = match encoding {
                b'M' if is_legacy => (8, Extension::Mmx),
                b'S' if is_legacy => (
                    16,
                    if needs_sse2 {
                        Extension::Sse2
                    } else {
                        Extension::Sse
                    },
                ),
                b'X' if context.vex => (16, Extension::Avx),
                b'Y' if context.vex => (32, Extension::Avx),
                b'Z' if context.vex => (32, Extension::Avx2),
                _ => continue,
            };
            let mut shape = Shape {
                operands: Vec::new(),
                places: Vec::new(),
                extension: context.since.max(least),
                width,
                computed_lanes: heading
                    .bytes()
                    .find(u8::is_ascii_digit)
                    .map(|digit| digit - b'0'),
                aligned: (has(b'a') || has(b'u')).then_some(has(b'a')),
            };
            operands
                .split(' ')
                .for_each(|word| shape.add(word.as_bytes(), context));
            shapes.push(shape);
        }
    }
    shapes
}

impl Shape {
    fn add(&mut self, word: &[u8], context: &Context) {
        let register = match word[0] {
            b'+' => return self.places.push(Place::Operand(0)),
            b'&' if !context.vex => return self.places.push(Place::Operand(0)),
            b'0' => return self.places.push(Place::Xmm0),
            b'i' if !context.has_immediate => return,
            b'i' => Some(Written::Immediate),
            b'v' | b'&' => {
                Some([Written::Mm, Written::Xmm, Written::Ymm][usize::from(self.width / 16)])
            }
            b'x' | b'z' => Some(Written::Xmm),
            b'p' => Some(Written::Mm),
            b'd' | b'r' => Some(Written::General(4)),
            b'q' => Some(Written::General(8)),
            _ => None,
        };
        let memory = match *word {
            [.., b'/', b'f'] => Some(self.width),
            [.., b'/', b'l'] => Some(context.input.bytes() as u8),
            [.., b'/', b'n'] => {
                Some(self.width / (context.output.bytes() / context.input.bytes()) as u8)
            }
            [.., b'/', b'x'] => Some(16),
            [.., b'/', digit] => Some(digit - b'0'),
            _ => None,
        };
        match word[0] {
            b'i' => {}
            b'z' => self.places.push(Place::Xmm0),
            _ => self.places.push(Place::Operand(self.operands.len() as u8)),
        }
        let long = (word[0] == b'r').then_some(Written::General(8));
        self.operands.push(Operand {
            choices: [
                register,
                long,
                memory.map(|bytes| Written::Memory(Some(bytes))),
            ],
        });
    }

    /// As "xmm, xmm/m128".
    pub fn describe(&self) -> String {
        let mut text = String::new();
        for operand in &self.operands {
            let mut separator = if text.is_empty() { "" } else { ", " };
            for &choice in operand.choices.iter().flatten() {
                text += separator;
                separator = "/";
                text += match choice {
                    Written::Mm => "mm",
                    Written::Xmm => "xmm",
                    Written::Ymm => "ymm",
                    Written::General(4) => "r32",
                    Written::General(_) => "r64",
                    Written::Memory(bytes) => ["m8", "m16", "m32", "m64", "m128", "m256"]
                        [bytes.map_or(0, u8::ilog2) as usize],
                    Written::Immediate => "imm8",
                };
            }
        }
        text
    }
}
