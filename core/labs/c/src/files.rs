//! A program's source files, and places in them.

use super::folder::sources_among;
use lockstep_cc::ir::Program;
use lockstep_cc::{Declaration, Language, Platform, Pos, Problem, Sources};
use lockstep_lab::Refusal;
use lockstep_protocol::{Diagnostic, Edit, Msg, Severity, msg};
use lockstep_typed::File;
use std::rc::Rc;

/// The name of the file that holds a `main` that was written for the program.
pub const DRIVER_FILE: &str = "main()";

/// An expression with more characters than this is cut short.
const LONGEST_EXPRESSION: usize = 22;

#[derive(PartialEq)]
pub struct Files {
    /// The program, then its headers, and then its driver if it has one. A [`Pos`] indexes this.
    pub all: Vec<File>,
    /// That of the program, unless it is to be told from its text.
    pub language: Option<Language>,
}

/// The files that were last compiled for the same platform, and what came of them.
pub type Earlier<'a> = Option<(&'a Files, &'a Rc<Program>)>;

impl Files {
    /// Data files among the `others` are left out.
    pub fn new(name: &str, program: String, others: Vec<File>) -> Self {
        let sources = sources_among(&program, others);
        let mut all = vec![File::of_text(name, program)];
        all.extend(sources);
        Self {
            all,
            language: None,
        }
    }

    pub fn of_program(program: String, others: Vec<File>, language: Option<Language>) -> Self {
        Self {
            language,
            ..Self::new("main.c", program, others)
        }
    }

    /// Adds a `main` that was written for the program.
    pub fn add_driver(&mut self, text: String) {
        self.all.push(File::of_text(DRIVER_FILE, text));
    }

    /// Compiles a program that must bring its own `main`.
    pub fn compile_main(
        &self,
        platform: &dyn Platform,
        earlier: Earlier,
    ) -> Result<Rc<Program>, Refusal> {
        let program = self.compile_unless(earlier, platform, false)?;
        if program.main.is_none() {
            let missing = Diagnostic::error("compile", msg!("c.error.no-main"));
            return Err(missing.on(Edit::PROGRAM).into());
        }
        Ok(program)
    }

    /// Compiles the files, unless they are the same as the earlier ones.
    pub fn compile_unless(
        &self,
        earlier: Earlier,
        platform: &dyn Platform,
        driven: bool,
    ) -> Result<Rc<Program>, Refusal> {
        match earlier {
            Some((files, program)) if files == self => Ok(program.clone()),
            _ => self.compile(platform, driven),
        }
    }

    fn texts(&self) -> Vec<(&str, &str)> {
        let files = self.all.iter();
        files.map(|file| (&*file.name, &*file.text)).collect()
    }

    /// Returns the program's declarations as words, without compiling them.
    pub fn outline(&self, platform: &dyn Platform) -> Vec<Declaration> {
        lockstep_cc::outline(&Sources {
            files: &self.texts(),
            driven: false,
            language: None,
            platform,
        })
    }

    pub fn compile(&self, platform: &dyn Platform, driven: bool) -> Result<Rc<Program>, Refusal> {
        let files = self.texts();
        let sources = Sources {
            files: &files,
            driven,
            language: self.language,
            platform,
        };
        match lockstep_cc::compile(&sources) {
            Ok(program) => match lockstep_immintrin::check_immediates(&program) {
                Ok(()) => Ok(Rc::new(program)),
                Err(problem) => Err(self.explain(&problem).into()),
            },
            Err(errors) => Err(Refusal(
                errors.iter().map(|error| self.explain(error)).collect(),
            )),
        }
    }

    fn explain(&self, problem: &Problem) -> Diagnostic {
        self.diagnostic(problem.code, problem.pos, problem.message.clone())
    }

    pub fn warnings(&self, program: &Program) -> Vec<Diagnostic> {
        let warning = |problem: &Problem| Diagnostic {
            severity: Severity::Warning,
            ..self.explain(problem)
        };
        program.warnings.iter().map(warning).collect()
    }

    /// Returns the name of the file, unless it is the program itself.
    pub fn other_file(&self, pos: Pos) -> Option<&str> {
        if pos.file == 0 {
            return None;
        }
        Some(&self.all.get(usize::from(pos.file))?.name)
    }

    /// Names a place, as in "line 8".
    pub fn line(&self, pos: Pos) -> Msg {
        match self.other_file(pos) {
            Some(file) => msg!("c.line-of", line = pos.line.to_string(), file),
            None => msg!("c.line", line = pos.line.to_string()),
        }
    }

    /// Makes a sentence start with its line.
    pub fn at(&self, pos: Pos, problem: Msg) -> Msg {
        match self.other_file(pos) {
            Some(file) => msg!("c.at-file", line = pos.line.to_string(), file, problem),
            None if pos.in_library() => problem,
            None => msg!("code.at", line = pos.line.to_string(), problem),
        }
    }

    /// Makes an error, which marks its place if the editor has that file.
    pub fn diagnostic(&self, code: &'static str, pos: Pos, problem: Msg) -> Diagnostic {
        let mut diagnostic = Diagnostic::error(code, self.at(pos, problem)).on(Edit::PROGRAM);
        if crate::faults::is_warning(code) {
            diagnostic.severity = Severity::Warning;
        }
        if !self.is_in_editor(pos) {
            return diagnostic;
        }
        if let Some(file) = self.other_file(pos) {
            diagnostic = diagnostic.in_file(file);
        }
        diagnostic.at(pos.line as usize, pos.column.into())
    }

    /// Whether the user wrote the code at `pos`.
    pub(crate) fn is_in_editor(&self, pos: Pos) -> bool {
        !pos.in_library() && self.other_file(pos) != Some(DRIVER_FILE)
    }

    /// Returns the source of the access or call at `pos`, such as `a[i + 1]`, cut to fit in a
    /// label.
    pub fn expression(&self, program: &Program, pos: Pos) -> Option<String> {
        let source = &self.all.get(usize::from(pos.file))?.text;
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
        let files = Files::of_program(source, Vec::new(), None);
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
