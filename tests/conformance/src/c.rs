//! Running C, C++ and CUDA programs: in the `gpu` lab, unless another is named.

use crate::{complaints, repository, run};
use lockstep_core::{Report, Status};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

pub fn run_source(program: &str) -> Report {
    run(&json!({"lab": "gpu", "program": program}))
}

/// The files of a folder of the reference data that have one of these extensions, in order.
pub fn files_in(folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
    let entries = fs::read_dir(repository().join("tests/conformance/data").join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        extensions
            .iter()
            .any(|wanted| path.extension().is_some_and(|own| own == *wanted))
    });
    paths.sort();
    assert!(!paths.is_empty(), "{folder}");
    paths
}

pub fn run_file(path: &Path, retype: fn(String) -> String) -> Report {
    run(&config_of(lab_of(path), path, retype))
}

/// The `gpu` lab reads everything as nvcc does, so what gcc compiles is run in another.
pub fn lab_of(path: &Path) -> &'static str {
    match path.extension() {
        Some(extension) if extension == "cu" => "gpu",
        _ => "threads",
    }
}

/// With the input, the arguments and the headers that lie beside it. `retype` is applied to all
/// their texts.
pub fn config_of(lab: &str, path: &Path, retype: fn(String) -> String) -> Value {
    let read = |path: &Path| fs::read_to_string(path).ok().map(retype);
    let program = read(path).unwrap();
    let included = program
        .lines()
        .filter_map(|line| line.strip_prefix("#include \"")?.split('"').next());
    let files: BTreeMap<&str, String> = included
        .filter_map(|name| Some((name, read(&path.with_file_name(name))?)))
        .collect();
    let mut config = json!({"lab": lab, "program": program, "files": json!(files).to_string()});
    for key in ["stdin", "args"] {
        if let Some(text) = read(&path.with_extension(key)) {
            config[key] = text.into();
        }
    }
    config
}

#[track_caller]
pub fn assert_prints(report: &Report, expected: &str, name: &str) {
    // Some programs try the preprocessor's oddities on purpose, and gcc -Wall warns about them too.
    let mut report = report.clone();
    report
        .diagnostics
        .retain(|diagnostic| !["hidden-text", "unknown-pragma"].contains(&&*diagnostic.code));
    assert_eq!(
        (report.status, complaints(&report)),
        (Status::Finished, String::new()),
        "{name}"
    );
    for (number, (ours, theirs)) in (1..).zip(report.stdout.lines().zip(expected.lines())) {
        assert_eq!(ours, theirs, "{name}, line {number} of the output");
    }
    assert_eq!(report.stdout, expected, "{name}");
}

/// Each program of a folder prints its `.expected`.
pub fn assert_all_print_as_expected(folder: &str, extension: &str, retype: fn(String) -> String) {
    for path in files_in(folder, &[extension]) {
        let expected = fs::read_to_string(path.with_extension("expected")).unwrap();
        assert_prints(
            &run_file(&path, retype),
            &expected,
            &path.display().to_string(),
        );
    }
}

/// `%` stands for each number in turn, and `@` for the next.
pub fn numbered(count: usize, text: &str) -> String {
    (0..count)
        .map(|number| {
            text.replace('%', &number.to_string())
                .replace('@', &(number + 1).to_string())
        })
        .collect()
}
