//! Shows an example's comments in the reader's language, or blanks them while they would give a
//! hidden answer away.
//!
//! The engine, the link and the drafts know an example only in English. So the text is translated
//! on its way to the editor, and turned back if the editor returns it unchanged. Any other text is
//! the user's, and passes untouched both ways.

use crate::Words;
use crate::driver::Driver;
use lockstep_protocol::{Edit, LabId, Syntax};

/// The examples that this lab has shown. Undo can bring back any of them, in any language.
#[derive(Default)]
pub struct Comments {
    lab: Option<LabId>,
    versions: Vec<Version>,
    /// The language of the program, while its comments are blanked.
    blanked: Option<Syntax>,
}

struct Version {
    english: String,
    shown: String,
}

impl Comments {
    /// Follows the form and the language.
    pub fn observe(&mut self, driver: &Driver, words: &Words) {
        if self.lab != driver.form.lab {
            self.lab = driver.form.lab;
            self.versions.clear();
        }
        let will_hide = driver.hides_answers && driver.frame.is_none();
        self.blanked = None;
        if will_hide || driver.is_answer_hidden() {
            self.blanked = super::syntax(driver);
        }
        if driver.form.program_example.is_some()
            && let Some(program) = driver.field(Edit::PROGRAM)
        {
            let shown = self.example(&program.value, words);
            if self.versions.iter().all(|version| version.shown != shown) {
                let english = program.value.clone();
                self.versions.push(Version { english, shown });
            }
        }
    }

    fn example(&self, english: &str, words: &Words) -> String {
        match self.blanked {
            Some(syntax) => without_comments(english, syntax),
            None => words.translate_comments(english),
        }
    }

    /// The text that the reader sees of a program.
    pub fn to_reader(&self, program: &str, words: &Words) -> String {
        let mut versions = self.versions.iter();
        if versions.any(|version| version.english == program) {
            self.example(program, words)
        } else {
            program.to_owned()
        }
    }

    /// The program that the engine gets for the editor's text.
    pub fn to_engine(&self, text: String) -> String {
        match self.versions.iter().find(|version| version.shown == text) {
            Some(version) => version.english.clone(),
            None => text,
        }
    }

    /// The engine may offer to rewrite the program. If that is an example, it becomes the user's
    /// with the comments that they saw.
    pub fn keep_in(edits: &mut [Edit], driver: &Driver, words: &Words) {
        for edit in edits {
            if edit.key == Edit::PROGRAM
                && driver.form.program_example.is_some()
                && let Some(program) = &mut edit.value
            {
                *program = words.translate_comments(program);
            }
        }
    }
}

/// An example with an ellipsis for the words of each comment. Examples put a space after the sign.
fn without_comments(example: &str, syntax: Syntax) -> String {
    let signs: &[&str] = if syntax.is_c() {
        &["// "]
    } else {
        &["; ", "# "]
    };
    let mut blanked = String::new();
    for line in example.split_inclusive('\n') {
        let is_outside_strings = |start: &usize| line[..*start].matches('"').count() % 2 == 0;
        let starts = signs
            .iter()
            .filter_map(|sign| Some(line.find(sign)? + sign.len()));
        match starts.filter(is_outside_strings).min() {
            Some(start) => blanked.extend([&line[..start], "…", &line[line.trim_end().len()..]]),
            None => blanked += line,
        }
    }
    blanked
}
