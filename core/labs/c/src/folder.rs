//! A program's data: the folder that it starts with, and what it has written there.

use super::files::Files;
use lockstep_cc::file_name;
use lockstep_protocol::{Diagnostic, Severity, msg};
use lockstep_typed::{File, excerpt, file_json};
use lockstep_vm::libc::{Contents, Folder, MissingFile};
use serde_json::Value;
use std::collections::BTreeMap;

const SOURCE_EXTENSIONS: [&str; 12] = [
    "c", "cc", "cpp", "cxx", "c++", "cu", "h", "hh", "hpp", "hxx", "h++", "cuh",
];

/// The program can open every one of its extra files, sources too.
pub fn of(files: &[File]) -> Folder {
    let mut folder = Folder::default();
    for file in files {
        folder.give(&file.name, file.bytes());
    }
    folder
}

/// The files that have been written so far, by name. Most labs have one folder. Where there are
/// several, a later one's file replaces an earlier one's.
pub fn written<'a>(
    folders: impl IntoIterator<Item = &'a Folder>,
) -> BTreeMap<&'a str, &'a Contents> {
    let mut files = BTreeMap::new();
    for (name, contents) in folders.into_iter().flat_map(Folder::written) {
        files.insert(name, contents);
    }
    files
}

/// The API's `results.files`.
pub fn results<'a>(folders: impl IntoIterator<Item = &'a Folder>) -> Value {
    let mut files = serde_json::Map::new();
    for (name, contents) in written(folders) {
        files.insert(name.to_owned(), file_json(&contents.to_vec()));
    }
    Value::Object(files)
}

/// Warns of each file that the program tried to read and did not find.
pub fn warnings(files: &Files, folder: &Folder) -> Vec<Diagnostic> {
    let warning = |MissingFile { path, pos }: &MissingFile| {
        let problem = msg!("c.file.missing", name = excerpt(path));
        Diagnostic {
            severity: Severity::Warning,
            ..files.diagnostic("missing-file", *pos, problem)
        }
    };
    folder.missing().iter().map(warning).collect()
}

/// Whether a file has the extension of a source or a header.
pub(crate) fn has_source_name(name: &str) -> bool {
    let (_, extension) = name.rsplit_once('.').unwrap_or_default();
    SOURCE_EXTENSIONS.contains(&extension.to_ascii_lowercase().as_str())
}

/// Picks the files that the compiler may need: those with the extension of a source or a header,
/// and those that a directive names, as `#include "table.inc"` does.
pub fn sources_among(program: &str, files: Vec<File>) -> Vec<File> {
    let mut directives = directives_of(program);
    let mut is_source = vec![false; files.len()];
    let is_wanted = |file: &File, directives: &str| {
        let name = file_name(&file.name).to_ascii_lowercase();
        has_source_name(&name) || directives.contains(&name)
    };
    // A file that has just been picked may name one that was passed over.
    let mut has_picked = true;
    while std::mem::take(&mut has_picked) {
        for (file, is_source) in files.iter().zip(&mut is_source) {
            if !*is_source && is_wanted(file, &directives) {
                directives += &directives_of(&file.text);
                *is_source = true;
                has_picked = true;
            }
        }
    }

    let mut sources = Vec::new();
    for (mut file, _) in files.into_iter().zip(is_source).filter(|(_, is)| *is) {
        // A source in an old encoding differs from UTF-8 only in its comments and strings.
        if let Some(bytes) = file.binary.take() {
            file.text = String::from_utf8_lossy(&bytes).into_owned();
        }
        sources.push(file);
    }
    sources
}

/// The lines that may give `#include` a name, in lower case.
fn directives_of(source: &str) -> String {
    let mut directives = String::new();
    for line in source.lines() {
        if line.contains('#') && line.contains(['"', '<']) {
            directives += &line.to_ascii_lowercase();
        }
    }
    directives
}
