//! The entries of the list of what the checks found.

use lockstep_protocol::{Diagnostic, Edit, Note, msg};

/// A note that states a problem, with a button whose edits go to it.
pub fn problem_note(problem: Diagnostic, go_there: Vec<Edit>) -> Note {
    let verdict = crate::faults::verdict(&problem);
    Note::judged(verdict, problem.message).offering(msg!("editor.go-there"), go_there)
}
