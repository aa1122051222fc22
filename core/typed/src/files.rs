//! A program's extra files, as a JSON object from name to text.

use crate::errors::{bad_value, too_many};
use crate::excerpt;
use lockstep_protocol::{Diagnostic, msg};
use std::collections::BTreeMap;

const MAX_FILES: usize = 64;
const MAX_NAME_CHARACTERS: usize = 100;

/// One of a program's source files.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub text: String,
}

/// Reads the name and the text of each file, and returns them in the order of their names.
pub fn files(json: &str) -> Result<Vec<File>, Diagnostic> {
    let files: BTreeMap<String, String> = serde_json::from_str(json).map_err(|error| {
        let column = error.column().max(1);
        bad_value(msg!("files.json", line = error.line(), column))
    })?;
    if files.len() > MAX_FILES {
        return Err(too_many(MAX_FILES));
    }
    if let Some(name) = files.keys().find(|name| !can_be_included(name)) {
        let name = excerpt(name);
        let message = msg!("files.bad-name", name, limit = MAX_NAME_CHARACTERS);
        return Err(bad_value(message));
    }
    Ok(files
        .into_iter()
        .map(|(name, text)| File { name, text })
        .collect())
}

/// Whether an `#include` line could spell this name.
fn can_be_included(name: &str) -> bool {
    let is_forbidden = |mark: char| mark.is_control() || matches!(mark, '"' | '<' | '>');
    (1..=MAX_NAME_CHARACTERS).contains(&name.chars().count())
        && name == name.trim()
        && !name.contains(is_forbidden)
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
                File {
                    name: "a.cuh".into(),
                    text: String::new()
                },
                File {
                    name: "util/b.h".into(),
                    text: "#define 名 1\n".into()
                }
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
