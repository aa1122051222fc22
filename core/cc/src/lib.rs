//! One front end for C, the C++ of course programs, and CUDA.
//!
//! ```text
//! text ─ lexer ─ preprocess ─ parse ─ lower (names, types, templates) ─ optimize ─▶ ir::Program
//! ```
//!
//! The standard library is source code too, in `library/`. What it declares without a body, the machine provides.

pub mod arithmetic;
mod ast;
pub mod characters;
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

pub use library::file_name;
pub use platform::Platform;
pub use problems::{Pos, Problem};

use problems::Problems;

pub const MAX_SOURCE_BYTES: usize = 4 << 20;

/// The first file is the program. The others are there for it to include.
pub struct Sources<'a> {
    pub files: &'a [(&'a str, &'a str)],
    /// The last file is not a header, but is read after the program: a `main` that was written for it.
    pub driven: bool,
    pub platform: &'a dyn Platform,
}

/// It mentions `main(`, outside its comments and strings.
pub fn has_main(source: &str) -> bool {
    source.contains("main")
        && lexer::tokens(source, 0)
            .windows(2)
            .any(|pair| pair[0].is("main") && pair[1].is("("))
}

/// The program, or its errors in the order of the source.
pub fn compile(sources: &Sources) -> Result<ir::Program, Vec<Problem>> {
    let mut problems = Problems::default();
    let program = preprocess::preprocess(sources, &mut problems)
        .and_then(|tokens| parse::parse(tokens, &mut problems))
        .and_then(|unit| lower::lower(&unit, &mut problems));
    let warnings = std::mem::take(&mut problems.warnings);
    let problems = problems.sorted();
    let mut program = match program {
        Ok(program) if problems.is_empty() => ir::Program {
            warnings,
            ..program
        },
        _ => {
            return Err(
                line_numbers::explain(sources, &problems).map_or(problems, |cause| vec![cause])
            );
        }
    };
    program.functions.iter_mut().for_each(optimize::optimize);
    Ok(program)
}
