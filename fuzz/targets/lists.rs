#![no_main]

use lockstep_core::{Job, Params};
use lockstep_exercises::{Outcome, Sheet, read_class};

const MAX_STEPS: u64 = 1000;

// The input is a line with a link, a line with the key of one of its fields, and then what is typed
// there. If the link is a worksheet's, the text is taken as answers.
libfuzzer_sys::fuzz_target!(|input: &str| {
    let [link, key, text] = input.splitn(3, '\n').collect::<Vec<_>>()[..] else {
        return;
    };
    match Sheet::from_link(link) {
        Ok(sheet) => answer(&sheet, text),
        Err(_) => lockstep_fuzz::type_in(link, key, text),
    }
});

/// Reads the text as a whole class's answers, and then as the answer to each question that does not
/// ask for a program.
fn answer(sheet: &Sheet, text: &str) {
    drop(read_class(sheet, text, None));
    for question in sheet.pose().unwrap_or_default() {
        if question.starter().is_some() {
            continue;
        }
        let outcomes: Vec<Outcome> = question.runs(text).iter().map(|link| run(link)).collect();
        question.mark(text, &outcomes);
    }
}

fn run(link: &str) -> Outcome {
    let report = Job::new(Params::from_link(link), MAX_STEPS).finish();
    Outcome {
        status: "finished".into(),
        results: report.results,
        ..Outcome::default()
    }
}
