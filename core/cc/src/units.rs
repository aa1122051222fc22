//! Which of a program's files are compiled, and in which language.

use crate::lexer::{self, Kind, Token};
use crate::library::among;
use crate::preprocess::{IncludedName, find_file};
use crate::{Language, Sources};

/// A file that is compiled, with all that it includes.
#[derive(Clone, Copy)]
pub struct Unit {
    pub file: u16,
    /// That of its extension. The first file has none here, since its name may be made up.
    pub language: Option<Language>,
    /// Whether it is the first file, or includes it. The driver is read after this unit.
    pub has_program: bool,
}

fn language_of(name: &str) -> Option<Language> {
    match name.rsplit_once('.')?.1 {
        "c" => Some(Language::C),
        "cc" | "cpp" | "cxx" | "C" | "cu" => Some(Language::Cpp),
        _ => None,
    }
}

/// The tokens of the files that sources reach, whatever their `#if`s may say.
pub struct Survey<'a> {
    sources: &'a Sources<'a>,
    files: Vec<Option<Surveyed>>,
}

struct Surveyed {
    includes: Vec<u16>,
    has_mark_of_cpp: bool,
}

impl<'a> Survey<'a> {
    pub fn new(sources: &'a Sources<'a>) -> Self {
        let files = sources.files.iter().map(|_| None).collect();
        Self { sources, files }
    }

    /// Returns the units, with that of the first file first.
    pub fn units(&mut self) -> Vec<Unit> {
        let mut others = Vec::new();
        for (file, (name, _)) in (0..).zip(self.sources.files).skip(1) {
            if let Some(language) = language_of(name) {
                others.push(Unit {
                    file,
                    language: Some(language),
                    has_program: false,
                });
            }
        }
        let first = Unit {
            file: 0,
            language: None,
            has_program: true,
        };
        if others.is_empty() {
            return vec![first];
        }

        let mut included = self.reached_from(0);
        for other in &mut others {
            let reached = self.reached_from(other.file);
            other.has_program = reached.contains(&0);
            included.extend(reached);
        }
        others.retain(|other| !included.contains(&other.file));
        let program = match others.iter().position(|other| other.has_program) {
            Some(includer) => others.remove(includer),
            None => first,
        };
        for other in &mut others {
            other.has_program = false;
        }
        others.insert(0, program);
        others
    }

    /// Whether the first file is plainly C++, by its name or its text.
    pub fn is_plainly_cpp(&mut self) -> bool {
        if language_of(self.sources.files[0].0) == Some(Language::Cpp) {
            return true;
        }
        let mut files = self.reached_from(0);
        files.push(0);
        files.iter().any(|&file| self.file(file).has_mark_of_cpp)
    }

    /// Returns the other files that one includes, directly or not.
    fn reached_from(&mut self, start: u16) -> Vec<u16> {
        let mut reached = vec![start];
        let mut visited = 0;
        while let Some(&file) = reached.get(visited) {
            visited += 1;
            for included in &self.file(file).includes {
                if !reached.contains(included) {
                    reached.push(*included);
                }
            }
        }
        reached.split_off(1)
    }

    fn file(&mut self, file: u16) -> &Surveyed {
        self.files[usize::from(file)].get_or_insert_with(|| survey(self.sources, file))
    }
}

fn survey(sources: &Sources, file: u16) -> Surveyed {
    let mut surveyed = Surveyed {
        includes: Vec::new(),
        has_mark_of_cpp: false,
    };
    let text = sources.files[usize::from(file)].1;
    if text.len() > crate::MAX_SOURCE_BYTES {
        return surveyed;
    }
    // C's headers have C++ in them too, under `#ifdef __cplusplus`. This counts the open conditions
    // from such a one on.
    let mut guards = 0;
    let tokens = lexer::tokens(text, file);
    for line in tokens.chunk_by(|_, next| !next.starts_line) {
        let directive = match line {
            [hash, name, ..] if hash.is("#") => &*name.text,
            _ => "",
        };
        let mut is_marked = false;
        if directive.starts_with("if") {
            guards += usize::from(guards > 0 || line.iter().any(|word| word.is("__cplusplus")));
        } else if directive == "endif" {
            guards = guards.saturating_sub(1);
        } else if directive != "include" {
            let is_code = matches!(directive, "" | "define");
            is_marked = is_code && (0..line.len()).any(|at| is_mark_of_cpp(&line[at..]));
        } else if let Some(name) = IncludedName::of(&line[2..]) {
            let included = find_file(sources, &name, file);
            surveyed.includes.extend(included);
            is_marked = included.is_none() && !name.path.contains('.');
        }
        surveyed.has_mark_of_cpp |= is_marked && guards == 0;
    }
    surveyed
}

/// Whether the tokens start with something that C does not have. C++'s keywords alone do not tell,
/// since they are good names in C.
fn is_mark_of_cpp(tokens: &[Token]) -> bool {
    let [first, second, rest @ ..] = tokens else {
        return false;
    };
    let third = rest.first().map_or("", |third| &third.text);
    match &*first.text {
        "::" | "constexpr" => second.kind == Kind::Word,
        "using" => second.is("namespace"),
        "namespace" | "class" => second.kind == Kind::Word && among("{ :", third),
        "template" => second.is("<") && among("typename class", third),
        "static_cast" | "reinterpret_cast" => second.is("<"),
        "extern" => second.kind == Kind::Text,
        // In C, `auto x = 1.5` would quietly declare an `int`.
        "auto" => among("& *", &second.text) || among("= : (", third),
        _ => false,
    }
}
