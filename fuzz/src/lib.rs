//! Drives the core as the page does. A panic, a hang or a huge allocation is a finding.

use lockstep_core::Session;
use lockstep_protocol::{Edit, Outcome, Request};

/// Enough to finish and draw a small run. A long one is stopped, as a user would stop it.
const SLICES: u32 = 2;

pub fn open(link: &str, edits: Vec<Edit>) {
    let mut session = Session::default();
    let mut ask = |request| {
        let mut slices = 0..SLICES;
        session
            .handle(request, &mut || slices.next().is_some())
            .outcome
    };
    let opened = ask(Request::Open {
        link: link.to_owned(),
        edits,
        settled: false,
        hides_answer: false,
    });
    if let Outcome::Drawn { frame, .. } = opened {
        ask(Request::Seek(frame.steps / 2));
    }
}

/// Runs with a low limit, so that an endless loop ends at once and the time goes to the parser.
pub fn run_program(lab: &str, program: &str) {
    type_in(&format!("{lab}?limit=3000"), "program", program);
}

pub fn type_in(link: &str, key: &str, text: &str) {
    open(link, vec![Edit::set(key, text)]);
}
