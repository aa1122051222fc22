//! The preprocessor's directives: includes, conditions and definitions.
//!
//! The program and the library each get a preprocessor of their own, so that no macro of the user's
//! can disturb the library. The program is read first, since its includes choose the library's
//! parts.

mod appearance;
mod condition;
mod includes;
mod macros;
mod pragmas;

use crate::lexer::{self, Kind, Token, Tokens};
use crate::library::{self, among};
use crate::problems::{Failed, Fallible, Pos, Problems};
use crate::spelling::{nearest, suggesting, usual_slips};
use crate::{Language, MAX_SOURCE_BYTES, Platform, Sources};
pub use includes::{IncludedName, find_file};
use lockstep_protocol::{Msg, msg};
pub use macros::spelling;
use macros::{Macros, Renumbering};
use pragmas::Pragmas;

const MAX_INCLUDE_DEPTH: usize = 64;
/// Reading a file counts as at least this many bytes, so that empty ones cannot be included for
/// ever.
const BYTES_PER_FILE: usize = 100;
const DIRECTIVES: &str = "include define undef pragma if ifdef ifndef elif else endif error";
pub const ARCHITECTURE: &str = "__CUDA_ARCH__";

/// One pass over a unit.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub file: u16,
    pub language: Language,
    /// Whether the driver follows the file.
    pub is_driven: bool,
    /// Only the device's pass has `__CUDA_ARCH__`.
    pub is_for_device: bool,
}

pub fn is_cuda(platform: &dyn Platform) -> bool {
    platform.macros().contains(ARCHITECTURE)
}

pub fn preprocess(
    sources: &Sources,
    reading: Reading,
    problems: &mut Problems,
) -> Fallible<Tokens> {
    let earlier_problems = problems.count();
    let mut reader = Preprocessor::new(sources, reading, problems)?;
    reader.file(reading.file, Pos::start_of(reading.file), 0)?;
    if reading.is_driven {
        let driver = sources.files.len() as u16 - 1;
        reader.file(driver, Pos::start_of(driver), 0)?;
    }
    reader.flush()?;
    let Preprocessor {
        output: mut program,
        headers,
        mentions_architecture,
        ..
    } = reader;
    let has_sides = reading.language == Language::Cpp && is_cuda(sources.platform);
    if has_sides {
        crate::foreign::leave_out(&mut program, problems);
    }

    let platform = platform_library(sources, &program, problems)?;
    let as_cpp = Reading {
        language: Language::Cpp,
        ..reading
    };
    let mut reader = Preprocessor::new(sources, as_cpp, problems)?;
    reader.reads_library = true;
    for source in library::prelude(&platform) {
        reader.read_library(source)?;
    }
    for path in &headers {
        reader.library_header(path)?;
    }
    if reading.language == Language::Cpp {
        for path in library::parts_for(&program, &headers) {
            reader.library_header(path)?;
        }
    }
    reader.flush()?;
    let library = reader.output;

    if problems.count() > earlier_problems {
        return Err(Failed);
    }
    Ok(Tokens {
        library,
        program,
        asks_for_side: has_sides && mentions_architecture,
        headers,
    })
}

/// Returns a file's own tokens, with nothing left out and no library.
pub fn expanded(
    sources: &Sources,
    reading: Reading,
    problems: &mut Problems,
) -> Fallible<Vec<Token>> {
    let mut reader = Preprocessor::new(sources, reading, problems)?;
    reader.file(reading.file, Pos::start_of(reading.file), 0)?;
    reader.flush()?;
    Ok(reader.output)
}

/// Asks the platform for its part of the library, and notes whatever it refuses in the program.
fn platform_library(
    sources: &Sources,
    program: &[Token],
    problems: &mut Problems,
) -> Fallible<String> {
    let mut tokens = program.iter().map(|token| (&*token.text, token.pos));
    sources.platform.library(&mut tokens).map_err(|refused| {
        for problem in refused {
            problems.note(problem.code, problem.pos, problem.message);
        }
        Failed
    })
}

/// An `#if` whose `#endif` has not been reached.
struct Condition {
    pos: Pos,
    active: bool,
    /// One of its branches has been taken, or none may be.
    settled: bool,
}

struct Preprocessor<'a> {
    sources: &'a Sources<'a>,
    problems: &'a mut Problems,
    macros: Macros,
    /// These tokens are not expanded until a definition changes, so that a macro's arguments may
    /// span other directives.
    pending: Vec<Token>,
    output: Vec<Token>,
    included_once: Vec<u16>,
    bytes_read: usize,
    reads_library: bool,
    /// The library's headers that have been included, in order.
    headers: Vec<String>,
    pragmas: Pragmas,
    mentions_architecture: bool,
}

impl<'a> Preprocessor<'a> {
    fn new(sources: &'a Sources, reading: Reading, problems: &'a mut Problems) -> Fallible<Self> {
        let file_names = sources.files.iter().map(|(name, _)| (*name).into());
        let mut this = Self {
            sources,
            problems,
            macros: Macros::new(file_names.collect()),
            pending: Vec::new(),
            output: Vec::new(),
            included_once: Vec::new(),
            bytes_read: 0,
            reads_library: false,
            headers: Vec::new(),
            pragmas: Pragmas::default(),
            mentions_architecture: false,
        };
        this.read_library(match reading.language {
            Language::C => "#define __STDC_VERSION__ 201710L",
            Language::Cpp => "#define __cplusplus 201703L\n#define __GNUG__ 12",
        })?;
        this.read_library(&sources.platform.macros())?;
        // nvcc hands a C file to the host's compiler.
        if reading.language == Language::C {
            this.macros.defined.remove("__CUDACC__");
        }
        if !reading.is_for_device {
            this.macros.defined.remove(ARCHITECTURE);
        }
        this.read_library(library::MACROS)?;
        Ok(this)
    }

    /// Expands the pending tokens into the output.
    fn flush(&mut self) -> Fallible<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let pending = std::mem::take(&mut self.pending);
        let mut expanded = Vec::with_capacity(pending.len());
        self.macros.expand(pending, &mut expanded, self.problems)?;
        self.emit(expanded)
    }

    fn file(&mut self, file: u16, from: Pos, depth: usize) -> Fallible<()> {
        let text = self.sources.files[usize::from(file)].1;
        self.bytes_read += text.len() + BYTES_PER_FILE;
        if depth > MAX_INCLUDE_DEPTH {
            return Err(self.problems.limit(from, "includes", MAX_INCLUDE_DEPTH));
        }
        if self.bytes_read > MAX_SOURCE_BYTES {
            return Err(self.problems.limit(from, "source", MAX_SOURCE_BYTES >> 20));
        }
        appearance::check_direction(text, file, self.problems);
        let tokens = lexer::tokens_and_comments(text, file, &mut |comment| {
            appearance::check_comment(comment, self.problems)
        });
        self.mentions_architecture |= tokens.iter().any(|token| token.is(ARCHITECTURE));
        self.read(tokens, depth)
    }

    fn read(&mut self, tokens: Vec<Token>, depth: usize) -> Fallible<()> {
        const MISTAKEN_FOR_ELIF: &str = "elseif elsif elifdef elifndef";

        let mut conditions: Vec<Condition> = Vec::new();
        let checker = appearance::Checker::new(&tokens);
        for line in tokens.chunk_by(|_, next| !next.starts_line) {
            let active = conditions.last().is_none_or(|condition| condition.active);
            let is_directive = line[0].is("#");
            if active && !line[0].pos.in_library() && !is_free_text(line) {
                let is_sound = checker.check(line, self.problems);
                if is_directive && !is_sound {
                    return Err(Failed);
                }
            }
            if !is_directive {
                if active {
                    self.pending.extend_from_slice(line);
                }
                continue;
            }
            let [_, name, rest @ ..] = line else { continue };
            if matches!(
                &*name.text,
                "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif"
            ) {
                self.conditional(name, rest, active, &mut conditions)?;
            } else if active {
                self.directive(name, rest, depth)?;
            } else if among(MISTAKEN_FOR_ELIF, &name.text.to_ascii_lowercase()) {
                let message = unknown_directive(&name.text);
                self.problems.warn("hidden-text", name.pos, message);
            }
        }
        match conditions.pop() {
            Some(open) => Err(self.problems.syntax(open.pos, msg!("cc.no-endif"))),
            None => Ok(()),
        }
    }

    fn conditional(
        &mut self,
        name: &Token,
        rest: &[Token],
        active: bool,
        conditions: &mut Vec<Condition>,
    ) -> Fallible<()> {
        if name.text.starts_with("if") {
            conditions.push(Condition {
                pos: name.pos,
                active: false,
                settled: !active,
            });
        }
        let Some(mut condition) = conditions.pop() else {
            let message = msg!("cc.no-if", name = &*name.text);
            return Err(self.problems.syntax(name.pos, message));
        };
        if name.is("endif") {
            return Ok(());
        }
        if name.is("else") && rest.first().is_some_and(|next| next.text.starts_with("if")) {
            self.problems
                .warn("hidden-text", name.pos, msg!("cc.else-if"));
        }
        condition.active = !condition.settled && (name.is("else") || self.holds(name, rest)?);
        condition.settled |= condition.active;
        conditions.push(condition);
        Ok(())
    }

    /// Obeys any directive but a conditional. It fails only if reading on is pointless.
    fn directive(&mut self, name: &Token, rest: &[Token], depth: usize) -> Fallible<()> {
        let pos = name.pos;
        let first_word = rest.first().map_or("", |token| &token.text);
        match (&*name.text, first_word) {
            ("define", _) => {
                self.flush()?;
                self.macros.define(rest, pos, self.problems)?;
            }
            ("undef", word) => {
                self.flush()?;
                self.macros.defined.remove(word);
            }
            ("include", _) => self.include(rest, pos, depth)?,
            ("pragma", _) => self.pragma(rest, pos)?,
            ("warning", _) => {
                let message = msg!("cc.warning-directive", text = spelling(rest));
                self.problems.warn("warning-directive", pos, message);
            }
            ("line", _) => self.renumber(rest, pos)?,
            ("error", _) => {
                let message = msg!("cc.error-directive", text = spelling(rest));
                self.problems.syntax(pos, message);
            }
            // A misspelt condition leaves its `#else` and `#endif` with nothing to belong to.
            (name, _) if name.to_ascii_lowercase().starts_with("if") => {
                return Err(self.problems.syntax(pos, unknown_directive(name)));
            }
            (name, _) => _ = self.problems.syntax(pos, unknown_directive(name)),
        }
        Ok(())
    }

    /// `#line` changes only `__LINE__` and `__FILE__`. Messages keep to the editor's lines.
    fn renumber(&mut self, rest: &[Token], pos: Pos) -> Fallible<()> {
        self.flush()?;
        let mut words = Vec::new();
        self.macros
            .expand(rest.to_vec(), &mut words, self.problems)?;
        let number = words.first().and_then(|word| word.text.parse().ok());
        let name = words.get(1);
        let Some(number) = number.filter(|_| name.is_none_or(|name| name.kind == Kind::Text))
        else {
            return Err(self.problems.syntax(pos, msg!("cc.bad-line")));
        };
        self.macros.renumberings.push(Renumbering {
            pos,
            number,
            name: name.map(|name| name.text.clone()),
        });
        Ok(())
    }
}

/// Whether the line is a directive that ends in a message, where any letter may stand.
fn is_free_text(line: &[Token]) -> bool {
    match line {
        [hash, name, next, ..] if hash.is("#") => {
            among("error warning", &name.text)
                || name.is("pragma") && among("region mark message", &next.text)
        }
        _ => false,
    }
}

fn unknown_directive(name: &str) -> Msg {
    let meant = nearest(name, &mut DIRECTIVES.split(' '), usual_slips(name).max(2))
        .map(|meant| ["#", meant].concat());
    suggesting(msg!("cc.unknown-directive", name), meant.as_deref())
}
