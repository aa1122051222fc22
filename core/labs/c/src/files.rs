//! A program's source files, and places in them.

use lockstep_cc::ir::Program;
use lockstep_cc::{Platform, Pos, Problem, Sources};
use lockstep_lab::Refusal;
use lockstep_protocol::{Diagnostic, Edit, Msg, Severity, msg};
use std::rc::Rc;

/// A `main` that was written for the program.
pub const DRIVER_FILE: &str = "main()";

/// An expression with more characters than this is cut short.
const LONGEST_EXPRESSION: usize = 22;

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

    /// Returns the source of the access or call at `pos`, such as `a[i + 1]`, cut to fit in a label.
    pub fn expression(&self, program: &Program, pos: Pos) -> Option<String> {
        let (_, source) = self.0.get(usize::from(pos.file))?;
        let written = program.spans.get(&pos)?.text_in(source)?;
        let lines: Vec<&str> = written.lines().map(str::trim).collect();
        let text = lines.join(" ");
        match text.char_indices().nth(LONGEST_EXPRESSION) {
            Some((cut, _)) => Some(format!("{}…", &text[..cut])),
            None => Some(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lockstep_cc::ir::Op;

    struct Bare;

    impl Platform for Bare {
        fn macros(&self) -> String {
            String::new()
        }

        fn library(
            &self,
            _: &mut dyn Iterator<Item = (&str, Pos)>,
        ) -> Result<String, Vec<Problem>> {
            Ok(String::new())
        }
    }

    /// Returns the text that is shown for the first load of a function that returns `expression`.
    fn shown(expression: &str) -> String {
        let source = format!(
            "// 向量\r\n#define AT(p, i) p[i]\r\nstruct S {{ int x; }};\r\n\
     int f(int* a, S* s, int i) {{ return \\\n{expression}; }}"
        );
        let files = Files::of_program(source, Vec::new());
        let program = files.compile(&Bare, false).ok().unwrap();
        let function = program.functions.iter().find(|own| &*own.name == "f");
        let mut instructions = function.unwrap().blocks[0].instructions.iter();
        let load = instructions.find(|own| matches!(own.op, Op::Load(_)));
        files.expression(&program, load.unwrap().pos).unwrap()
    }

    #[test]
    fn an_access_is_shown_as_it_was_written() {
        for access in [
            "a[i + 1]",
            "*(a + i)",
            "s->x",
            "(*s).x",
            "(a + 1)[i]",
            "((char*)a)[i]",
            "AT(a, i)",
        ] {
            assert_eq!(shown(&format!("1 + {access} * 2")), access);
        }
        assert_eq!(shown("a[i]++"), "a[i]");
        assert_eq!(shown("a[i +\n    1]"), "a[i + 1]");
        assert_eq!(
            shown("a[i + i + i + i + i + i + i]"),
            "a[i + i + i + i + i + …"
        );
    }
}
