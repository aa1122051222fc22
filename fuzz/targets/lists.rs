#![no_main]

use lockstep_exercises::{Outcome, Sheet, read_class};

// A link, the key of one of its fields, and then what is typed there. For a worksheet, that is answers.
libfuzzer_sys::fuzz_target!(|input: &str| {
    let [link, key, text] = input.splitn(3, '\n').collect::<Vec<_>>()[..] else {
        return;
    };
    let Ok(sheet) = Sheet::from_link(link) else {
        return lockstep_fuzz::type_in(link, key, text);
    };
    drop(read_class(&sheet, text, None));
    for question in sheet
        .pose()
        .unwrap_or_default()
        .iter()
        .filter(|question| question.starter().is_none())
    {
        let report = |link: &String| {
            let report =
                lockstep_core::Job::new(lockstep_core::Params::from_link(link), 1000).finish();
            Outcome {
                status: "finished".into(),
                results: report.results,
                ..Outcome::default()
            }
        };
        question.mark(
            text,
            &question.runs(text).iter().map(report).collect::<Vec<_>>(),
        );
    }
});
