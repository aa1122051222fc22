//! Default operands that show an instruction off: some lanes overflow and some do not, and controls
//! mix lanes up. Throughout, `index` says which source is meant, and `at` which of its lanes.

use lockstep_lab::joined;
use lockstep_simd::{Lane, Lanes, Trace};

/// Bytes for the first source and for the second. Wider lanes scale them up.
const UNSIGNED: [[i16; 16]; 2] = [
    [
        10, 200, 100, 250, 60, 128, 30, 255, 0, 180, 90, 220, 45, 150, 75, 240,
    ],
    [
        20, 100, 100, 10, 40, 128, 50, 1, 5, 60, 90, 80, 15, 50, 125, 8,
    ],
];
const SIGNED: [[i16; 16]; 2] = [
    [
        10, 100, -100, 50, -20, 120, 30, -128, 0, 90, -60, 70, 45, -90, 25, 127,
    ],
    [
        20, 50, 60, 50, -30, -40, -10, -1, 5, 60, -80, 20, 15, -90, 75, 1,
    ],
];
const FACTORS: [[i16; 8]; 2] = [
    [3, 100, -7, 12, 120, 9, 25, 6],
    [5, 90, 6, 12, 110, -2, 4, 7],
];
const TO_PACK: [[i16; 8]; 2] = [
    [10, 300, 100, -20, 60, 127, -200, 45],
    [5, 90, 1000, 30, 200, 75, 120, 15],
];
const REALS: [[f32; 8]; 3] = [
    [1.5, -2.0, 9.0, 4.25, 10.0, -0.5, 7.0, 100.0],
    [0.5, 4.0, 9.0, -2.0, 2.5, 8.0, 7.0, 0.25],
    [10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0, 80.0],
];
const FRACTIONS: [f32; 8] = [1.5, -2.75, 2.5, 7.25, -0.5, 3.5, 99.875, -8.125];
const PERMUTATION: [i16; 8] = [3, 0, 6, 1, 7, 2, 5, 4];
const BYTE_CHOICES: [i16; 16] = [3, 2, 1, 0, 7, 6, 5, 4, 8, 8, 0x80, 0x80, 15, 14, 13, 12];

/// The first lane of each source of an instruction that only moves lanes. Its lanes count up from
/// there, so each number in the result shows where it came from.
const FIRST_LABELS: [usize; 4] = [10, 50, 90, 130];
const MASK: [i16; 4] = [-1, 0, 0, -1];

pub fn immediate(mnemonic: &str, family: &str) -> &'static str {
    match (mnemonic.trim_start_matches('v'), family) {
        ("perm2f128" | "perm2i128", _) => "0x21",
        ("shufpd" | "permilpd", _) => "0b0101",
        ("insertps", _) => "0x90",
        ("dpps", _) => "0xF1",
        ("dppd", _) => "0x31",
        ("pcmpistrm" | "pcmpestrm", _) => "0x40",
        (_, "string") => "0x0C",
        (_, "shuffle") => "0x1B",
        (_, "blend") => "0b10100101",
        (_, "shift") => "2",
        (_, "byte-shift") => "3",
        (_, "differences") => "0",
        _ => "1",
    }
}

pub fn source(mnemonic: &str, shape: &Trace, index: usize) -> String {
    if shape.family == "string" {
        return string_source(mnemonic, shape, index).to_owned();
    }
    let Lanes { lane, count, .. } = shape.sources[index];
    let entry = |at: usize| match control(mnemonic, shape, index, at) {
        Some(bits) if lane.is_float() && bits >= 0 => format!("{bits:#x}"),
        Some(value) => value.to_string(),
        None if moves_lanes(shape.family) => (FIRST_LABELS[index] + at).to_string(),
        None if lane.is_float() => real(shape.family, index, at).to_string(),
        None => integer(shape.family, lane, index, at).to_string(),
    };
    joined((0..count).map(entry), " ")
}

/// The sources are what to look for, the text, and their two lengths.
fn string_source(mnemonic: &str, shape: &Trace, index: usize) -> &'static str {
    // The instructions that give a mask look for any vowel, and the others look for a word.
    let gives_mask = mnemonic.ends_with('m');
    match index {
        0 if gives_mask => "\"aeiou\"",
        0 => "\"step\"",
        1 if shape.sources[1].count < 16 => "\"lockstep\"",
        1 => "\"in lockstep, go\"",
        2 if gives_mask => "5",
        2 => "4",
        _ => "15",
    }
}

fn moves_lanes(family: &str) -> bool {
    matches!(
        family,
        "move" | "byte-shift" | "unpack" | "shuffle" | "broadcast" | "blend" | "insert" | "extract"
    )
}

/// A lane of an operand that says what to do with the others.
fn control(mnemonic: &str, shape: &Trace, index: usize, at: usize) -> Option<i16> {
    let value = match (mnemonic.trim_start_matches('v'), shape.family, index) {
        ("pshufb", _, 1) => BYTE_CHOICES[at % 16],
        ("permd" | "permps", _, 0) => PERMUTATION[at % 8],
        ("permilps", _, 1) => PERMUTATION[at % 8] % 4,
        ("permilpd", _, 1) => [2, 0][at % 2],
        (name, _, 0) if name.contains("maskmov") => MASK[at % 4],
        (_, "blend", 2) => MASK[at % 4],
        (name, "shift", 1) if name.contains('v') => at as i16 + 1,
        (_, "shift", 1) => 2 * i16::from(at == 0),
        _ => return None,
    };
    Some(value)
}

fn real(family: &str, index: usize, at: usize) -> f32 {
    match family {
        "root" | "reciprocal" => {
            [4.0, 2.0, 16.0, 0.25, 1.0, 100.0, 64.0, 9.0][(at + 2 * index) % 8]
        }
        "round" | "convert" => FRACTIONS[(at + 2 * index) % 8],
        _ => REALS[index % 3][at % 8],
    }
}

fn integer(family: &str, lane: Lane, index: usize, at: usize) -> i64 {
    let table = index % 2;
    // The upper half of a YMM register differs from the lower.
    let place = (at + at / 16 * 5) % 16;
    let unsigned = i64::from(UNSIGNED[table][place]);
    let mut byte = i64::from(SIGNED[table][place]);
    let mut factor = i64::from(FACTORS[table][at % 8]);
    if !lane.is_signed_integer() {
        byte = unsigned;
        factor = factor.abs();
    }
    // Picks among the scales for lanes of 1, 2, 4 and 8 bytes.
    let scale = |scales: [i64; 4]| scales[lane.bytes().ilog2() as usize];
    match family {
        "pack" => i64::from(TO_PACK[table][at % 8]) * scale([250, 1, 250, 250]),
        "multiply" if factor > 50 => factor * scale([1, 10, 1000, 1]),
        "multiply" | "multiply-add" => factor,
        "compare" | "extreme" | "absolute" | "convert" | "widen" | "mask" | "shift" | "flags" => {
            byte
        }
        "logic" => {
            let mask = [0x0F, 0xF0, 0xFF, 0x00][at % 4];
            let pattern = if table == 0 { unsigned } else { mask };
            pattern * scale([1, 0x0101, 0x0101_0101, 0x01_0101_0101_0101])
        }
        _ => byte * scale([1, 250, 16_000_000, 100_000_000]),
    }
}
