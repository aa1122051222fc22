//! A program's extra files, as a JSON object. Each name has a text, or `{"base64": "…"}` for bytes.

use crate::errors::{bad_value, too_many};
use crate::excerpt;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lockstep_protocol::{Diagnostic, msg};
use serde_json::{Map, Value};

const MAX_FILES: usize = 256;
const MAX_NAME_CHARACTERS: usize = 200;
const BASE64: &str = "base64";

/// One of a program's files: a source, a header or data.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    /// This is empty if the file is binary.
    pub text: String,
    /// The contents of a file that is not UTF-8.
    pub binary: Option<Vec<u8>>,
}

impl File {
    pub fn of_text(name: &str, text: String) -> Self {
        Self {
            name: name.to_owned(),
            text,
            binary: None,
        }
    }

    fn of_json(name: &str, contents: Value) -> Option<Self> {
        if let Value::String(text) = contents {
            return Some(Self::of_text(name, text));
        }
        let encoded = contents.get(BASE64)?.as_str()?;
        Some(match String::from_utf8(STANDARD.decode(encoded).ok()?) {
            Ok(text) => Self::of_text(name, text),
            Err(error) => Self {
                binary: Some(error.into_bytes()),
                ..Self::of_text(name, String::new())
            },
        })
    }

    pub fn bytes(&self) -> &[u8] {
        self.binary.as_deref().unwrap_or(self.text.as_bytes())
    }
}

/// Returns a file's contents as text, unless they are not UTF-8 or have control codes that no text
/// has.
pub fn as_text(bytes: &[u8]) -> Option<&str> {
    let is_binary = |byte: &u8| *byte < b' ' && !b"\t\n\r\x0c\x1b".contains(byte);
    if bytes.iter().any(is_binary) {
        return None;
    }
    std::str::from_utf8(bytes).ok()
}

/// Writes a file's contents in the form that [`files`] reads.
pub fn file_json(bytes: &[u8]) -> Value {
    if let Some(text) = as_text(bytes) {
        return text.into();
    }
    let mut binary = Map::new();
    binary.insert(BASE64.to_owned(), STANDARD.encode(bytes).into());
    Value::Object(binary)
}

/// Reads the name and the contents of each file, and returns them in the order of their names.
pub fn files(json: &str) -> Result<Vec<File>, Diagnostic> {
    let files: Map<String, Value> = serde_json::from_str(json).map_err(|error| {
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
    let read = |(name, contents): (String, Value)| {
        File::of_json(&name, contents)
            .ok_or_else(|| bad_value(msg!("files.bad-contents", name = excerpt(&name))))
    };
    files.into_iter().map(read).collect()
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
                File::of_text("a.cuh", String::new()),
                File::of_text("util/b.h", "#define 名 1\n".into()),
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
            (r#"{"a.h": 1}"#, "files.bad-contents"),
            (r#"{"a": {"base64": "?"}}"#, "files.bad-contents"),
            (r#"{"": ""}"#, "files.bad-name"),
            (r#"{"<a.h>": ""}"#, "files.bad-name"),
            (&format!("{{{}}}", many.join(",")), "input.too-many"),
        ] {
            assert_eq!(files(json).unwrap_err().message.key, key, "{json}");
        }
    }
}
