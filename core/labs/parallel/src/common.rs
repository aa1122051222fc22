//! Small things that the labs with C programs share.

use lockstep_cc::Pos;
use lockstep_protocol::Edit;

pub use lockstep_labs_c::notes::problem_note;

/// The line for the editor's cursor, if the place is in the file that the editor shows.
pub fn editor_line(pos: Pos) -> Option<u32> {
    if pos.file != 0 {
        return None;
    }
    Some(pos.line)
}

/// An edit that gives a field its default again.
pub fn reset(key: &str) -> Edit {
    Edit {
        key: key.to_owned(),
        value: None,
    }
}
