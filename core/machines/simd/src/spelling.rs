//! The names in the table are patterns. `*` is the letter of a lane type, `#` the order of a fused
//! multiply-add, and `?` a predicate.

use crate::Lane;

const ORDERS: [&str; 3] = ["132", "213", "231"];

/// The first with each stem may be written as the stem alone.
const PREDICATES: &str = "eq_oq lt_os le_os unord_q neq_uq nlt_us nle_us ord_q eq_uq nge_us ngt_us false_oq \
    neq_oq ge_os gt_os true_uq eq_os lt_oq le_oq unord_s neq_us nlt_uq nle_uq ord_s eq_us nge_uq ngt_uq false_os \
    neq_os ge_oq gt_oq true_us";

fn letter(lane: Lane) -> u8 {
    b"bbwwddqqsd"[lane as usize]
}

fn stem(predicate: &str) -> &str {
    predicate.split('_').next().unwrap_or(predicate)
}

fn predicate(word: &[u8], vex: bool) -> Option<usize> {
    let mut known = PREDICATES.split(' ').take(if vex { 32 } else { 8 });
    known.position(|full| stem(full).as_bytes() == word || vex && full.as_bytes() == word)
}

/// The lane type, and the order or predicate, if `name` fits the pattern.
pub fn read(pattern: &str, lanes: &[Lane], name: &str, vex: bool) -> Option<(Lane, Option<u8>)> {
    let (mut rest, mut lane, mut spelled) = (name.as_bytes(), lanes[0], None);
    for symbol in pattern.bytes() {
        let length = match symbol {
            b'#' => 3,
            b'?' => rest.len().checked_sub(2)?,
            _ => 1,
        };
        let word;
        (word, rest) = rest.split_at_checked(length)?;
        match symbol {
            b'*' => lane = *lanes.iter().find(|&&lane| letter(lane) == word[0])?,
            b'#' => spelled = Some(ORDERS.iter().position(|order| order.as_bytes() == word)? as u8),
            b'?' => spelled = Some(predicate(word, vex)? as u8),
            _ if symbol == word[0] => {}
            _ => return None,
        }
    }
    rest.is_empty().then_some((lane, spelled))
}

/// Every mnemonic that the pattern stands for, with each predicate in its shortest spelling.
pub fn each(pattern: &str, lanes: &[Lane], vex: bool, visit: &mut dyn FnMut(String)) {
    let variants = match () {
        _ if pattern.contains('#') => ORDERS.len(),
        _ if pattern.contains('?') => {
            if vex {
                32
            } else {
                8
            }
        }
        _ => 1,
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
