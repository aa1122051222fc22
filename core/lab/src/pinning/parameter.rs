//! The pin in a link. It is always packed, so that a link which was cut short there is noticed.

use super::old_links;
use crate::link::{self, Params};
use lockstep_protocol::{Address, Pin};

/// The keys that hold a pin in this lab's links.
pub fn keys(lab: &str) -> &'static [&'static str] {
    if lab.trim().eq_ignore_ascii_case(old_links::LAB) {
        &[Pin::KEY, old_links::KEY]
    } else {
        &[Pin::KEY]
    }
}

/// The live run's link, and the pin's `key=value` as it is written. That is empty if there is none.
pub fn split(link: &str) -> (String, String) {
    let address = Address::new(link);
    let keys = keys(address.route);
    let mut pin = "";
    for (piece, key) in address.pieces().zip(address.keys()) {
        // Older links of the CUDA lab spell out an empty pin.
        let is_empty = piece.ends_with('=') && piece.len() == key.len() + 1;
        if !is_empty && keys.iter().any(|known| key.eq_ignore_ascii_case(known)) {
            pin = piece;
        }
    }
    (address.without(keys), pin.to_owned())
}

/// The `key=value` that pins the live run of `link`. A pin never holds another.
pub fn piece_of(link: &str) -> String {
    link::packed_piece(Pin::KEY, &split(link).0)
}

/// The key and the unpacked value of a piece.
pub fn read(piece: &str) -> Option<(String, String)> {
    Params::from_link(&["?", piece].concat()).pairs.pop()
}
