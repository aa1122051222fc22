//! A vector's lanes as numbers and as text.

use lockstep_protocol::Named;
use lockstep_protocol::simd::{Cell, Row};
use lockstep_simd::{Lane, Lanes};

pub fn is_float(lane: Lane) -> bool {
    matches!(lane, Lane::F32 | Lane::F64)
}

pub fn is_signed(lane: Lane) -> bool {
    matches!(lane, Lane::I8 | Lane::I16 | Lane::I32 | Lane::I64)
}

/// Of bytes that come lowest first.
pub fn bits_of(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .rev()
        .fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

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
        _ if is_signed(lane) => sign_extended(lane, bits) as f64,
        _ => bits as f64,
    }
}

/// In ASCII, with enough digits to give the same bits again.
pub fn exact(lane: Lane, bits: u64) -> String {
    let text = match lane {
        Lane::F32 => format!("{:?}", f32::from_bits(bits as u32)),
        Lane::F64 => format!("{:?}", f64::from_bits(bits)),
        _ if is_signed(lane) => sign_extended(lane, bits).to_string(),
        _ => bits.to_string(),
    };
    text.trim_end_matches(".0").to_owned()
}

fn rounded(value: f64) -> String {
    match value.abs() {
        size if !(0.01..1e6).contains(&size) => format!("{value:.1e}"),
        size => format!(
            "{value:.*}",
            [1000.0, 100.0, 10.0, 1.0]
                .iter()
                .filter(|&&step| size < step)
                .count()
        ),
    }
}

fn cell(lane: Lane, bits: u64) -> Cell {
    let exact = exact(lane, bits);
    let short = if is_float(lane) && exact.len() > 7 {
        rounded(number(lane, bits))
    } else {
        exact.clone()
    };
    let [short, exact] = [short, exact].map(|text| text.replace('-', "−").replace("inf", "∞"));
    Cell {
        short,
        exact,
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
