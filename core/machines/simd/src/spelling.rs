//! The names in the table are patterns. `*` is the letter of a lane type, `#` the order of a fused
//! multiply-add, and `?` a predicate.

use crate::Lane;

const ORDERS: [&str; 3] = ["132", "213", "231"];

/// The compare predicates, by number. The first with each stem may be written as the stem alone.
const PREDICATES: &str = "\
    eq_oq lt_os le_os unord_q neq_uq nlt_us nle_us ord_q \
    eq_uq nge_us ngt_us false_oq neq_oq ge_os gt_os true_uq \
    eq_os lt_oq le_oq unord_s neq_us nlt_uq nle_uq ord_s \
    eq_us nge_uq ngt_uq false_os neq_os ge_oq gt_oq true_us";

/// What a name says beyond its pattern.
pub struct Reading {
    pub lane: Lane,
    /// The number of the order or the predicate, if the name spells one out.
    pub spelled: Option<u8>,
}

fn predicate_count(vex: bool) -> usize {
    if vex { 32 } else { 8 }
}

fn letter(lane: Lane) -> u8 {
    match lane {
        Lane::I8 | Lane::U8 => b'b',
        Lane::I16 | Lane::U16 => b'w',
        Lane::I32 | Lane::U32 | Lane::F64 => b'd',
        Lane::I64 | Lane::U64 => b'q',
        Lane::F32 => b's',
    }
}

fn stem(predicate: &str) -> &str {
    predicate.split('_').next().unwrap_or(predicate)
}

fn predicate(word: &[u8], vex: bool) -> Option<usize> {
    let mut known = PREDICATES.split(' ').take(predicate_count(vex));
    known.position(|full| stem(full).as_bytes() == word || (vex && full.as_bytes() == word))
}

/// Reads `name`, if it fits the pattern.
pub fn read(pattern: &str, lanes: &[Lane], name: &str, vex: bool) -> Option<Reading> {
    let mut rest = name.as_bytes();
    let mut lane = lanes[0];
    let mut spelled = None;
    for symbol in pattern.bytes() {
        let length = match symbol {
            b'#' => 3,
            // A predicate runs up to the last two letters, such as `ps`.
            b'?' => rest.len().checked_sub(2)?,
            _ => 1,
        };
        let word = rest.split_off(..length)?;
        match symbol {
            b'*' => lane = *lanes.iter().find(|&&lane| letter(lane) == word[0])?,
            b'#' => spelled = Some(ORDERS.iter().position(|order| order.as_bytes() == word)? as u8),
            b'?' => spelled = Some(predicate(word, vex)? as u8),
            _ if symbol == word[0] => {}
            _ => return None,
        }
    }
    rest.is_empty().then_some(Reading { lane, spelled })
}

/// Every mnemonic that the pattern stands for, with each predicate in its shortest spelling.
pub fn each(pattern: &str, lanes: &[Lane], vex: bool, visit: &mut dyn FnMut(String)) {
    let variants = if pattern.contains('#') {
        ORDERS.len()
    } else if pattern.contains('?') {
        predicate_count(vex)
    } else {
        1
    };
    for (variant, full) in PREDICATES.split(' ').enumerate().take(variants) {
        for &lane in lanes {
            let mut name = String::from(if vex { "v" } else { "" });
            for symbol in pattern.chars() {
                match symbol {
                    '*' => name.push(letter(lane).into()),
                    '#' => name += ORDERS[variant],
                    '?' if predicate(stem(full).as_bytes(), vex) == Some(variant) => {
                        name += stem(full)
                    }
                    '?' => name += full,
                    _ => name.push(symbol),
                }
            }
            visit(name);
        }
    }
}
