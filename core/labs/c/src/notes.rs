//! The entries of the list of what the checks found.

use lockstep_protocol::{Diagnostic, Edit, Note, Verdict, msg};

/// A note that states a problem, with a button whose edits go to it.
pub fn problem_note(problem: Diagnostic, go_there: Vec<Edit>) -> Note {
    let verdict = if problem.is_error() {
        Verdict::Bad
    } else {
        Verdict::Caution
    };
    Note::judged(verdict, problem.message).offering(msg!("editor.go-there"), go_there)
}
