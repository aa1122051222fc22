//! The catalogs, against each other and against the source.

use lockstep_conformance::{CATALOGS, repository};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn slots(template: &str) -> BTreeSet<&str> {
    template
        .split('{')
        .skip(1)
        .map(|slot| slot.split(['}', '|']).next().unwrap())
        .collect()
}

#[test]
fn translations_use_the_same_arguments_and_close_their_emphasis() {
    for (key, english) in &CATALOGS[0].0 {
        for template in CATALOGS.iter().map(|catalog| &catalog.0[key]) {
            assert_eq!(slots(template), slots(english), "{key}");
            assert!(
                template.matches('*').count() % 2 == 0 && !template.is_empty(),
                "{key}"
            );
        }
    }
}

#[test]
fn traditional_chinese_has_its_own_terms() {
    for (key, template) in &CATALOGS[2].0 {
        for mainland in [
            "並行",
            "流水線",
            "內存",
            "寄存器",
            "線程",
            "網絡",
            "數據",
            "鏈接",
            "串行",
        ] {
            assert!(!template.contains(mainland), "{key} has {mainland}");
        }
    }
}

fn sources(folder: &Path) -> String {
    let read = |path: &Path| match path.extension() {
        _ if path.is_dir() => sources(path),
        Some(extension) if extension == "rs" => fs::read_to_string(path)
            .unwrap()
            .split("#[cfg(test)]")
            .next()
            .unwrap()
            .to_owned(),
        _ => String::new(),
    };
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| read(&entry.unwrap().path()))
        .collect()
}

#[test]
fn every_key_written_in_the_source_is_in_the_catalogs() {
    let source: String = [
        "core/asm",
        "core/cc",
        "core/lab",
        "core/labs",
        "core/machines",
        "core/typed",
        "web/src",
    ]
    .map(|folder| sources(&repository().join(folder)))
    .concat()
    .split_whitespace()
    .collect();
    for call in ["msg!(\"", "words.get(\""] {
        let keys: Vec<&str> = source
            .split(call)
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap())
            .collect();
        assert!(keys.len() > 10);
        for key in keys {
            assert!(CATALOGS[0].0.contains_key(key), "{key}");
        }
    }
}

#[test]
fn the_compiler_names_every_feature_and_limit_that_has_a_message_and_no_other() {
    let source = sources(&repository().join("core/cc/src"));
    for (prefix, calls) in [
        (
            "cc.feature.",
            &[".unsupported_feature(", "self.unsupported("][..],
        ),
        ("cc.limit.", &[".limit("]),
    ] {
        let arguments = calls.iter().flat_map(|call| source.split(call).skip(1));
        let named: BTreeSet<&str> = arguments
            .filter_map(|rest| rest.lines().next()?.split('"').nth(1))
            .collect();
        let worded: BTreeSet<&str> = CATALOGS[0]
            .0
            .keys()
            .filter_map(|key| key.strip_prefix(prefix))
            .collect();
        assert_eq!(named, worded);
    }
}
