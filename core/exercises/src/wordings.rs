//! The questions' own words in every language, to recognise them in answers and in headings. Whoever marks may read
//! another language than whoever answered, so the marker's one catalog is not enough.

use lockstep_protocol::{Arg, Catalog, Language, Msg, Named};
use std::collections::BTreeMap;
use std::sync::LazyLock;

const QUESTIONS: &str = include_str!("../../../static/locales/exercises/questions.json");

static CATALOGS: LazyLock<Vec<Catalog>> = LazyLock::new(|| {
    let messages: BTreeMap<String, BTreeMap<String, String>> =
        serde_json::from_str(QUESTIONS).expect("the questions are valid JSON");
    let catalog = |language: &Language| {
        Catalog(
            messages
                .iter()
                .map(|(key, texts)| (key.clone(), texts[language.name()].clone()))
                .collect(),
        )
    };
    Language::ALL.iter().map(catalog).collect()
});

/// A question's title or text in each language. A lecturer's own text has only one.
pub fn wordings(message: &Msg) -> Vec<String> {
    match message.arg("value") {
        Some(Arg::Text(text)) if message.key == "plain" => vec![text.clone()],
        _ => CATALOGS
            .iter()
            .map(|catalog| catalog.text(message))
            .collect(),
    }
}

/// The same, with a gap for each number that a seed would fill in.
pub fn templates(prefix: &str, id: &str) -> Vec<String> {
    let key = Msg::within(prefix, id).key;
    let unfilled = |template: &String| {
        template
            .split(['{', '}'])
            .step_by(2)
            .collect::<Vec<_>>()
            .join(" ")
    };
    CATALOGS
        .iter()
        .filter_map(|catalog| catalog.0.get(&*key))
        .map(unfilled)
        .collect()
}
