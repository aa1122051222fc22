//! The field and the buttons that move a picture of memory.

use crate::fields::Fields;
use crate::lens::Lens;
use lockstep_protocol::{Chip, Control, Edit, Msg, Note, Verdict, msg};

/// The field that holds an address or a label. While it is empty, the picture follows the program.
pub const ADDRESS: &str = "address";

/// Declares that field, whose text goes into [`Lens::region`].
pub fn declare(fields: &mut Fields) {
    fields.lens.region = fields
        .field(ADDRESS)
        .label(msg!("memory.address"))
        .placeholder(msg!("simd.follows"))
        .lens()
        .folded()
        .parsed(Control::List, |text| Ok(text.trim().to_owned()));
}

/// The address that the user asked for, if they did. If `find` refuses it, a note says why.
pub fn asked(
    lens: &Lens,
    notes: &mut Vec<Note>,
    find: &dyn Fn(&str) -> Result<u64, Msg>,
) -> Option<u64> {
    if lens.region.is_empty() {
        return None;
    }
    match find(&lens.region) {
        Ok(address) => Some(address),
        Err(problem) => {
            notes.push(Note::judged(Verdict::Caution, problem));
            None
        }
    }
}

/// A button that sets a field. With no value, it cannot be pressed.
pub fn chip(label: Msg, key: &str, value: Option<impl ToString>) -> Chip<Msg> {
    Chip {
        label,
        chosen: false,
        edits: Vec::from_iter(value.map(|value| Edit::set(key, value))),
    }
}

/// The buttons for the pages before and after this one, and the one that follows the program again.
pub fn pager(
    key: &str,
    [back, on]: [Option<impl ToString>; 2],
    is_following: bool,
) -> Vec<Chip<Msg>> {
    let follow = Chip {
        chosen: is_following,
        ..chip(msg!("simd.follow"), key, Some(""))
    };
    vec![
        chip(msg!("simd.page.back"), key, back),
        chip(msg!("simd.page.on"), key, on),
        follow,
    ]
}
