//! The translations of the examples' comments, against the programs themselves.

use lockstep_conformance::{Row, repository};
use lockstep_core::{Job, Params, labs};
use lockstep_protocol::Catalog;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

const LANGUAGES: [&str; 2] = ["zh-Hans", "zh-Hant"];
/// So many narrow characters fit in an editor of 560 px.
const COLUMNS: usize = 60;

/// A program whose comments the page translates.
struct Program {
    lab: &'static str,
    /// The name of an example, or the path of one of `compare`'s listings.
    name: String,
    text: String,
    comment_sign: &'static str,
}

impl Program {
    /// Each line's code, and the words of its comment.
    fn split<'a>(&self, text: &'a str) -> Vec<(&'a str, &'a str)> {
        let split = |line: &'a str| line.split_once(self.comment_sign).unwrap_or((line, ""));
        let lines = text.split('\n').map(split);
        lines.map(|(code, words)| (code, words.trim())).collect()
    }
}

fn examples() -> Vec<Program> {
    let mut programs = Vec::new();
    for lab in labs() {
        for &(name, values) in lab.examples {
            let Some(&(_, text)) = values.iter().find(|(key, _)| *key == "program") else {
                continue;
            };
            let comment_sign = match (lab.name, name) {
                ("vector", _) | ("x86", "textbook") => "#",
                ("array" | "bsp" | "x86", _) => ";",
                _ => "//",
            };
            programs.push(Program {
                lab: lab.name,
                name: name.to_owned(),
                text: text.to_owned(),
                comment_sign,
            });
        }
    }
    programs
}

/// `compare` has a folder of listings for each problem.
fn listings() -> Vec<Program> {
    let mut programs = Vec::new();
    let folders = fs::read_dir(repository().join("core/labs/compare/src/examples")).unwrap();
    for files in folders.filter_map(|folder| fs::read_dir(folder.unwrap().path()).ok()) {
        for path in files.map(|file| file.unwrap().path()) {
            let comment_sign = match path.extension().unwrap().to_str().unwrap() {
                "s" => "#",
                "asm" | "bsp" => ";",
                _ => "//",
            };
            programs.push(Program {
                lab: "compare",
                name: path.display().to_string(),
                text: fs::read_to_string(&path).unwrap(),
                comment_sign,
            });
        }
    }
    programs
}

/// Each lab's translations, line by line, from the English.
fn translations(language: &str) -> BTreeMap<String, Row> {
    let mut of_labs = BTreeMap::new();
    // Labs share a download, so a line must mean the same in all of them.
    let mut of_all = Row::new();
    for file in fs::read_dir(repository().join("static/comments")).unwrap() {
        let path = file.unwrap().path();
        let comments: BTreeMap<String, Row> =
            serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        let mut lines = Row::new();
        for (english, texts) in &comments {
            let text = &texts[language];
            assert_eq!(text.lines().count(), english.lines().count(), "{english}");
            for (english, line) in english.lines().zip(text.lines()) {
                let other = of_all.insert(english.to_owned(), line.to_owned());
                assert!(other.is_none_or(|other| other == line), "{english}");
                lines.insert(english.to_owned(), line.to_owned());
            }
        }
        let lab = path.file_stem().unwrap().to_str().unwrap();
        of_labs.insert(lab.to_owned(), lines);
    }
    of_labs
}

fn catalog(lines: &Row) -> Catalog {
    let entry =
        |(english, line): (&String, &String)| ([Catalog::COMMENT, english].concat(), line.clone());
    Catalog(lines.iter().map(entry).collect())
}

fn width(line: &str) -> usize {
    let is_wide = |character: &char| *character >= '\u{2e80}';
    line.chars().count() + line.chars().filter(is_wide).count()
}

#[test]
fn every_comment_is_translated_and_nothing_else_is() {
    for language in LANGUAGES {
        let translations = translations(language);
        let mut used = BTreeSet::new();
        for program in examples().iter().chain(&listings()) {
            let Program {
                lab, name, text, ..
            } = program;
            let lines = &translations[*lab];
            let shown = catalog(lines).translate_comments(text);
            let mut expected = program.split(text);
            for (_, words) in expected.iter_mut().filter(|(_, words)| !words.is_empty()) {
                used.insert((lab.to_string(), words.to_string()));
                let translation = lines.get(*words);
                *words = translation.unwrap_or_else(|| panic!("{lab} {name} lacks: {words}"));
            }
            assert_eq!(program.split(&shown), expected, "{lab} {name}");
            for (english, line) in text.lines().zip(shown.lines()) {
                assert!(line == english || width(line) <= COLUMNS, "{line}");
            }
        }
        for (lab, lines) in translations {
            for english in lines.into_keys() {
                let comment = (lab.clone(), english);
                assert!(used.contains(&comment), "no example has {comment:?}");
            }
        }
    }
}

#[test]
fn traditional_comments_have_their_own_terms() {
    let mainland = "並行 流水線 內存 寄存器 線程 網絡 數據 鏈接 字節 循環 地址 進程 數組 模塊";
    for lines in translations("zh-Hant").values() {
        for line in lines.values() {
            let found = mainland.split(' ').find(|term| line.contains(term));
            assert_eq!(found, None, "{line}");
        }
    }
}

/// Once the user edits an example, the engine gets its Chinese comments.
#[test]
fn a_translated_example_starts_as_the_english_one_does() {
    const STEPS: u64 = 3;
    let translations = LANGUAGES.map(translations);
    for Program {
        lab, name, text, ..
    } in examples()
    {
        let start = |program: &str| {
            let pairs = [("lab", lab), ("example", &name), ("program", program)];
            let pairs = pairs.map(|(key, value)| (key.to_owned(), value.to_owned()));
            let report = Job::new(Params::from_pairs(pairs), STEPS).finish();
            (report.status, report.steps, report.diagnostics)
        };
        let in_english = start(&text);
        for of_labs in &translations {
            let translated = catalog(&of_labs[lab]).translate_comments(&text);
            assert_eq!(start(&translated), in_english, "{lab} {name}");
        }
    }
}
