//! The questions' own words in every language, to recognise them in answers and in headings.
//! Whoever marks may read another language than whoever answered, so the marker's one catalog is
//! not enough.

use lockstep_protocol::{Arg, Catalog, Language, Msg, Named};
use std::collections::BTreeMap;
use std::sync::LazyLock;

const QUESTIONS: &str = include_str!("../../../static/locales/exercises/questions.json");

static CATALOGS: LazyLock<Vec<Catalog>> = LazyLock::new(|| {
    let messages: BTreeMap<String, BTreeMap<String, String>> =
        serde_json::from_str(QUESTIONS).expect("the questions are valid JSON");
    let mut catalogs = Vec::new();
    for language in Language::ALL {
        let texts = messages
            .iter()
            .map(|(key, texts)| (key.clone(), texts[language.name()].clone()));
        catalogs.push(Catalog(texts.collect()));
    }
    catalogs
});

/// A question's title or text in each language. A lecturer's own text has only one.
pub fn wordings(message: &Msg) -> Vec<String> {
    if message.key == "plain"
        && let Some(Arg::Text(text)) = message.arg("value")
    {
        return vec![text.clone()];
    }
    CATALOGS
        .iter()
        .map(|catalog| catalog.text(message))
        .collect()
}

/// The message `<prefix>.<id>` in each language, with a gap for each number that a seed would fill
/// in.
pub fn templates(prefix: &str, id: &str) -> Vec<String> {
    let key = Msg::within(prefix, id).key;
    let mut templates = Vec::new();
    for catalog in CATALOGS.iter() {
        if let Some(template) = catalog.0.get(key.as_ref()) {
            // Every second piece is the name of an argument.
            let fixed_parts: Vec<&str> = template.split(['{', '}']).step_by(2).collect();
            templates.push(fixed_parts.join(" "));
        }
    }
    templates
}
