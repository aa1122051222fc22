//! A vector's lanes as numbers and as text.

use lockstep_protocol::Named;
use lockstep_protocol::simd::{Cell, Row};
use lockstep_simd::{Lane, Lanes};

/// A float with more characters than this is rounded to fit its cell.
const MOST_CHARACTERS: usize = 7;

/// Little-endian bytes in hexadecimal, highest digit first.
pub fn hexadecimal(bytes: &[u8]) -> String {
    bytes
        .iter()
        .rev()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// The number that these little-endian bytes hold.
pub fn bits_of(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .rev()
        .fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// The bits of each lane, lowest lane first.
pub fn each_lane(lanes: &Lanes) -> impl Iterator<Item = u64> {
    lanes
        .value
        .chunks(lanes.lane.bytes())
        .take(lanes.count)
        .map(bits_of)
}

fn sign_extended(lane: Lane, bits: u64) -> i64 {
    let spare = 64 - 8 * lane.bytes();
    (bits << spare) as i64 >> spare
}

pub fn number(lane: Lane, bits: u64) -> f64 {
    match lane {
        Lane::F32 => f32::from_bits(bits as u32).into(),
        Lane::F64 => f64::from_bits(bits),
        _ if lane.is_signed_integer() => sign_extended(lane, bits) as f64,
        _ => bits as f64,
    }
}

/// A lane in ASCII, with enough digits to give the same bits again.
pub fn exact(lane: Lane, bits: u64) -> String {
    let text = match lane {
        Lane::F32 => format!("{:?}", f32::from_bits(bits as u32)),
        Lane::F64 => format!("{:?}", f64::from_bits(bits)),
        _ if lane.is_signed_integer() => sign_extended(lane, bits).to_string(),
        _ => bits.to_string(),
    };
    text.trim_end_matches(".0").to_owned()
}

/// About four significant digits, with an exponent if the value is very large or very small.
fn rounded(value: f64) -> String {
    let size = value.abs();
    if !(0.01..1e6).contains(&size) {
        return format!("{value:.1e}");
    }
    let decimals = match size {
        1000.0.. => 0,
        100.0.. => 1,
        10.0.. => 2,
        1.0.. => 3,
        _ => 4,
    };
    format!("{value:.decimals$}")
}

fn cell(lane: Lane, bits: u64) -> Cell {
    let exact = exact(lane, bits);
    let short = if lane.is_float() && exact.len() > MOST_CHARACTERS {
        rounded(number(lane, bits))
    } else {
        exact.clone()
    };
    let typeset = |text: String| text.replace('-', "−").replace("inf", "∞");
    Cell {
        short: typeset(short),
        exact: typeset(exact),
        hex: format!("{bits:0digits$X}", digits = 2 * lane.bytes()),
    }
}

pub fn row(name: &str, lanes: &Lanes, in_hex: bool) -> Row {
    Row {
        name: name.to_owned(),
        kind: lanes.lane.name().to_owned(),
        lane_bytes: lanes.lane.bytes() as u8,
        cells: each_lane(lanes)
            .map(|bits| cell(lanes.lane, bits))
            .collect(),
        in_hex,
    }
}
