#![no_main]

use lockstep_core::Params;
use lockstep_exercises::Sheet;

libfuzzer_sys::fuzz_target!(|link: &str| {
    lockstep_fuzz::open(link, Vec::new());
    drop(lockstep_core::link(Params::from_link(link)));
    let Ok(sheet) = Sheet::from_link(link) else {
        return;
    };
    drop(sheet.link());
    for (question, answer) in sheet.pose().unwrap_or_default().iter().zip(&sheet.answers) {
        if let Some(run) = question.runs(answer).first() {
            lockstep_fuzz::open(run, Vec::new());
        }
    }
});
