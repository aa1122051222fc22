//! A program's extra files, as a JSON object from name to text.

use super::excerpt;
use lockstep_protocol::{Diagnostic, msg};
use std::collections::BTreeMap;

const MAX_FILES: usize = 64;
const MAX_NAME_CHARACTERS: usize = 100;

/// In the order of their names.
pub fn files(json: &str) -> Result<Vec<(String, String)>, Diagnostic> {
    let files: BTreeMap<String, String> = serde_json::from_str(json).map_err(|error| {
        Diagnostic::error(
            "bad-value",
            msg!(
                "files.json",
                line = error.line(),
                column = error.column().max(1)
            ),
        )
    })?;
    if files.len() > MAX_FILES {
        return Err(Diagnostic::error(
            "limit",
            msg!("input.too-many", limit = MAX_FILES),
        ));
    }
    match files.keys().find(|name| !can_be_included(name)) {
        Some(name) => {
            let message = msg!(
                "files.bad-name",
                name = excerpt(name),
                limit = MAX_NAME_CHARACTERS
            );
            Err(Diagnostic::error("bad-value", message))
        }
        None => Ok(files.into_iter().collect()),
    }
}

fn can_be_included(name: &str) -> bool {
    (1..=MAX_NAME_CHARACTERS).contains(&name.chars().count())
        && name == name.trim()
        && !name.contains(|character: char| character.is_control() || "\"<>".contains(character))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_names_and_texts() {
        let read = files(r##"{"util/b.h": "#define 名 1\n", "a.cuh": ""}"##).unwrap();
        assert_eq!(
            read,
            [
                ("a.cuh".into(), String::new()),
                ("util/b.h".into(), "#define 名 1\n".into())
            ]
        );
    }

    #[test]
    fn says_what_is_wrong() {
        let many: Vec<String> = (0..=MAX_FILES)
            .map(|index| format!(r#""{index}.h": """#))
            .collect();
        for (json, key) in [
            ("common.h", "files.json"),
            (r#"["a.h"]"#, "files.json"),
            (r#"{"a.h": 1}"#, "files.json"),
            (r#"{"": ""}"#, "files.bad-name"),
            (r#"{"<a.h>": ""}"#, "files.bad-name"),
            (&format!("{{{}}}", many.join(",")), "input.too-many"),
        ] {
            assert_eq!(files(json).unwrap_err().message.key, key, "{json}");
        }
    }
}
