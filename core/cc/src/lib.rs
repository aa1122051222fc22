//! One front end for C, the C++ of course programs, and CUDA.
//!
//! ```text
//! text ─ lexer ─ preprocess ─ parse ─ lower (names, types, templates) ─ optimize ─▶ ir::Program
//! ```
//!
//! The standard library is source code too, in `library/`. What it declares without a body, the
//! machine provides.

pub mod arithmetic;
mod ast;
mod builtins;
mod c_headers;
pub mod characters;
pub mod extended;
pub mod ir;
mod lexer;
mod library;
mod line_numbers;
mod literal;
mod lower;
mod openmp;
mod optimize;
mod parse;
mod platform;
mod preprocess;
mod problems;
pub mod sizes;
mod spelling;
mod types;

pub use builtins::builtins;
pub use library::{Header, file_name};
pub use platform::Platform;
pub use problems::{Pos, Problem, Span};

use problems::{Fallible, Problems};

pub const MAX_SOURCE_BYTES: usize = 4 << 20;

pub struct Sources<'a> {
    /// Each file's name and text. The first is the program, and the others are there for it to
    /// include.
    pub files: &'a [(&'a str, &'a str)],
    /// Whether the last file is a `main` that was written for the program. It is then read after
    /// the program.
    pub driven: bool,
    pub platform: &'a dyn Platform,
}

/// Whether the source has `main(` outside its comments and strings.
pub fn has_main(source: &str) -> bool {
    source.contains("main")
        && lexer::tokens(source, 0)
            .windows(2)
            .any(|pair| pair[0].is("main") && pair[1].is("("))
}

/// Returns the program, or its errors in the order of the source.
pub fn compile(sources: &Sources) -> Result<ir::Program, Vec<Problem>> {
    let mut problems = Problems::default();
    let translated = translate(sources, &mut problems);
    if let Ok(mut program) = translated
        && problems.count() == 0
    {
        program.warnings = problems.warnings;
        for function in &mut program.functions {
            optimize::optimize(function);
        }
        return Ok(program);
    }
    let errors = problems.sorted();
    match line_numbers::explain(sources, &errors) {
        Some(cause) => Err(vec![cause]),
        None => Err(errors),
    }
}

/// A stage that recovers from an error still returns its result, so that later ones can report
/// theirs.
fn translate(sources: &Sources, problems: &mut Problems) -> Fallible<ir::Program> {
    let tokens = preprocess::preprocess(sources, problems)?;
    let unit = parse::parse(tokens, problems)?;
    let mut program = lower::lower(&unit, problems)?;
    program.spans = unit.spans;
    Ok(program)
}
