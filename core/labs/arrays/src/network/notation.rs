//! Addresses and permutations as text.

use lockstep_lab::joined;
use lockstep_switching::functions::cycles;

/// A longer list is cut short on the page.
const MOST_LISTED: usize = 128;

/// Reads digits as binary if they are as many 0s and 1s as an address has. As a decimal number,
/// that would be no line's.
pub fn binary_address(digits: &str, bits: u32) -> Option<u32> {
    if digits.len() != bits as usize || !is_zeros_and_ones(digits) {
        return None;
    }
    u32::from_str_radix(digits, 2).ok()
}

pub fn is_zeros_and_ones(text: &str) -> bool {
    text.bytes().all(|digit| matches!(digit, b'0' | b'1'))
}

pub fn binary(value: u32, bits: u32) -> String {
    format!("{value:0width$b}", width = bits as usize)
}

/// A permutation as its cycles, with its fixed points, as textbooks write it.
pub fn cycle_notation(mapping: &[u32]) -> String {
    let bracketed = |cycle| format!("({})", joined(cycle, " "));
    cut_short(cycles(mapping).iter().map(bracketed).collect())
}

/// Ends a long list with an ellipsis. Its entries end at spaces and at closing brackets.
pub fn cut_short(mut list: String) -> String {
    if let Some((end, _)) = list.match_indices([' ', ')']).nth(MOST_LISTED) {
        list.replace_range(end.., " …");
    }
    list
}
