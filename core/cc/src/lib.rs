//! One front end for C, the C++ of course programs, and CUDA.
//!
//! ```text
//! text ─ lexer ─ preprocess ─ parse ─ sema ─ codegen ─ optimize ─▶ ir::Program
//! ```
//!
//! The standard library is source code too, in `library/`. What it declares without a body, the
//! machine provides.

pub mod arithmetic;
mod ast;
mod builtins;
mod c_headers;
pub mod characters;
mod codegen;
mod constant;
pub mod extended;
mod foreign;
pub mod ir;
mod lexer;
mod library;
mod line_numbers;
mod literal;
mod openmp;
mod optimize;
mod outline;
mod parse;
mod platform;
mod preprocess;
mod problems;
mod sema;
pub mod sizes;
mod spelling;
mod splice;
mod translate;
mod tree;
mod types;
mod units;
pub mod wide;

pub use builtins::builtins;
pub use library::{Header, file_name};
pub use openmp::START as OPENMP_PRAGMA;
pub use outline::{Declaration, outline};
pub use platform::Platform;
pub use problems::{Pos, Problem, Span};

pub const MAX_SOURCE_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Language {
    C,
    #[default]
    Cpp,
}

pub struct Sources<'a> {
    /// Each file's name and text. The first is the program. Any other source that nothing includes
    /// is compiled too, and linked with it.
    pub files: &'a [(&'a str, &'a str)],
    /// Whether the last file is a `main` that was written for the program. It is then read after
    /// the program.
    pub driven: bool,
    /// The language of the first file, unless it is to be told from the program.
    pub language: Option<Language>,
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
    let mut program =
        translate::translate(sources).map_err(|errors| {
            match line_numbers::explain(sources, &errors) {
                Some(cause) => vec![cause],
                None => errors,
            }
        })?;
    for function in &mut program.functions {
        optimize::optimize(function);
    }
    Ok(program)
}
