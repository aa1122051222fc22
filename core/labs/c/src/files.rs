//! A program's source files, and places in them.

use lockstep_cc::ir::Program;
use lockstep_cc::{Platform, Pos, Problem, Sources};
use lockstep_lab::Refusal;
use lockstep_protocol::{Diagnostic, Edit, Msg, Severity, msg};
use std::rc::Rc;

/// A `main` that was written for the program.
pub const DRIVER_FILE: &str = "main()";

/// Each file's name and text. The first is the program.
#[derive(PartialEq)]
pub struct Files(pub Vec<(String, String)>);

/// Files that were compiled for the same platform, and what came of them.
pub type Earlier<'a> = Option<(&'a Files, &'a Rc<Program>)>;

impl Files {
    pub fn of_program(program: String, others: Vec<(String, String)>) -> Self {
        Self(
            [("main.c".to_owned(), program)]
                .into_iter()
                .chain(others)
                .collect(),
        )
    }

    /// For a program that must bring its own `main`.
    pub fn compile_main(
        &self,
        platform: &dyn Platform,
        earlier: Earlier,
    ) -> Result<Rc<Program>, Refusal> {
        let missing = || {
            Diagnostic::error("compile", msg!("c.error.no-main"))
                .on(Edit::PROGRAM)
                .into()
        };
        Some(self.compile_unless(earlier, platform, false)?)
            .filter(|program| program.main.is_some())
            .ok_or_else(missing)
    }

    pub fn compile_unless(
        &self,
        earlier: Earlier,
        platform: &dyn Platform,
        driven: bool,
    ) -> Result<Rc<Program>, Refusal> {
        let same = earlier.filter(|(files, _)| *files == self);
        same.map_or_else(
            || self.compile(platform, driven),
            |(_, program)| Ok(program.clone()),
        )
    }

    pub fn compile(&self, platform: &dyn Platform, driven: bool) -> Result<Rc<Program>, Refusal> {
        let files: Vec<(&str, &str)> = self
            .0
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_str()))
            .collect();
        let compiled = lockstep_cc::compile(&Sources {
            files: &files,
            driven,
            platform,
        });
        compiled.map(Rc::new).map_err(|problems| {
            Refusal(
                problems
                    .into_iter()
                    .map(|problem| self.diagnostic(problem.code, problem.pos, problem.message))
                    .collect(),
            )
        })
    }

    pub fn warnings(&self, program: &Program) -> Vec<Diagnostic> {
        let warning = |problem: &Problem| Diagnostic {
            severity: Severity::Warning,
            ..self.diagnostic(problem.code, problem.pos, problem.message.clone())
        };
        program.warnings.iter().map(warning).collect()
    }

    /// The name of the file, unless it is the program itself.
    pub fn other_file(&self, pos: Pos) -> Option<&str> {
        self.0
            .get(usize::from(pos.file))
            .filter(|_| pos.file > 0)
            .map(|(name, _)| name.as_str())
    }

    /// As "line 8".
    pub fn line(&self, pos: Pos) -> Msg {
        match self.other_file(pos) {
            Some(file) => msg!("c.line-of", line = pos.line.to_string(), file),
            None => msg!("c.line", line = pos.line.to_string()),
        }
    }

    /// A sentence that starts with its line.
    pub fn at(&self, pos: Pos, problem: Msg) -> Msg {
        match self.other_file(pos) {
            Some(file) => msg!("c.at-file", line = pos.line.to_string(), file, problem),
            None if pos.in_library() => problem,
            None => msg!("code.at", line = pos.line.to_string(), problem),
        }
    }

    pub fn diagnostic(&self, code: &'static str, pos: Pos, problem: Msg) -> Diagnostic {
        let diagnostic = Diagnostic::error(code, self.at(pos, problem)).on(Edit::PROGRAM);
        match self.other_file(pos) {
            _ if pos.in_library() => diagnostic,
            Some(DRIVER_FILE) => diagnostic,
            Some(file) => diagnostic
                .in_file(file)
                .at(pos.line as usize, pos.column.into()),
            None => diagnostic.at(pos.line as usize, pos.column.into()),
        }
    }
}

impl Files {
    /// The expression that starts at `pos`, such as `a[i + 1]`, as far as a name and its brackets go.
    pub fn expression(&self, pos: Pos) -> Option<String> {
        const LONGEST: usize = 22;
        let line = self
            .0
            .get(usize::from(pos.file))?
            .1
            .lines()
            .nth(pos.line as usize - 1)?;
        let (mut text, mut depth) = (String::new(), 0);
        for character in line.chars().skip(usize::from(pos.column) - 1) {
            depth += i32::from("[(".contains(character)) - i32::from("])".contains(character));
            let goes_on = depth > 0
                || character.is_alphanumeric()
                || "_.])".contains(character)
                || character == '*' && text.is_empty();
            if !goes_on || depth < 0 {
                break;
            }
            if text.chars().count() == LONGEST {
                return Some(text + "…");
            }
            text.push(character);
        }
        Some(text).filter(|text| !text.is_empty())
    }
}
