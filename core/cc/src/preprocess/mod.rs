//! The preprocessor's directives: includes, conditions and definitions.
//!
//! The program and the library each get a preprocessor of their own, so that no macro of the user's
//! can disturb the library. The program is read first, since its includes choose the library's
//! parts.

mod appearance;
mod condition;
mod macros;
mod pragmas;

use crate::lexer::{self, Kind, Token, Tokens};
use crate::library::{self, among, file_name};
use crate::problems::{Failed, Fallible, Pos, Problems};
use crate::spelling::{HEADERS, nearest, suggesting, usual_slips};
use crate::{MAX_SOURCE_BYTES, Sources, openmp};
use lockstep_protocol::{Msg, msg};
use macros::Macros;
pub use macros::spelling;

const MAX_INCLUDE_DEPTH: usize = 64;
/// Reading a file counts as at least this many bytes, so that empty ones cannot be included for
/// ever.
const BYTES_PER_FILE: usize = 100;
const DIRECTIVES: &str = "include define undef pragma if ifdef ifndef elif else endif error";
const ARCHITECTURE: &str = "__CUDA_ARCH__";

pub fn preprocess(sources: &Sources, problems: &mut Problems) -> Fallible<Tokens> {
    let mut reader = Preprocessor::new(sources, problems)?;
    reader.file(0, Pos::start_of(0), 0)?;
    if sources.driven {
        let driver = sources.files.len() as u16 - 1;
        reader.file(driver, Pos::start_of(driver), 0)?;
    }
    reader.flush()?;
    let Preprocessor {
        output: program,
        headers,
        ..
    } = reader;

    let platform = platform_library(sources, &program, problems)?;
    let mut reader = Preprocessor::new(sources, problems)?;
    reader.reads_library = true;
    for source in library::prelude(&platform) {
        reader.read(lexer::tokens(source, Pos::LIBRARY), 0)?;
    }
    for path in headers {
        reader.library_header(&path)?;
    }
    reader.flush()?;
    let library = reader.output;

    if problems.count() > 0 {
        return Err(Failed);
    }
    Ok(Tokens { library, program })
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
}

impl<'a> Preprocessor<'a> {
    fn new(sources: &'a Sources, problems: &'a mut Problems) -> Fallible<Self> {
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
        };
        let predefined = sources.platform.macros() + library::MACROS;
        this.read(lexer::tokens(&predefined, Pos::LIBRARY), 0)?;
        Ok(this)
    }

    /// Expands the pending tokens into the output.
    fn flush(&mut self) -> Fallible<()> {
        let pending = std::mem::take(&mut self.pending);
        self.macros.expand(pending, &mut self.output, self.problems)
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
        self.read(tokens, depth)
    }

    fn read(&mut self, tokens: Vec<Token>, depth: usize) -> Fallible<()> {
        const CONDITIONALS: &str = "if ifdef ifndef elif else endif";
        const MISTAKEN_FOR_ELIF: &str = "elseif elsif elifdef elifndef";

        let mut conditions: Vec<Condition> = Vec::new();
        let checker = appearance::Checker::new(&tokens);
        for line in tokens.chunk_by(|_, next| !next.starts_line) {
            let active = conditions.last().is_none_or(|condition| condition.active);
            let is_directive = line[0].is("#");
            if active && !is_free_text(line) {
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
            if among(CONDITIONALS, &name.text) {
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

    fn holds(&mut self, name: &Token, rest: &[Token]) -> Fallible<bool> {
        // nvcc reads a file twice and we read it once: we can tell which GPU this is, but not which
        // side.
        let is_version = |token: &Token| token.kind == Kind::Number && token.text.len() > 2;
        if rest.iter().any(|token| token.is(ARCHITECTURE)) && !rest.iter().any(is_version) {
            return Err(self.problems.unsupported_feature(name.pos, "side-test"));
        }
        if let Some(query) = rest.iter().find(|token| token.text.starts_with("__has_")) {
            return Err(self.problems.unsupported(query.pos, &query.text));
        }
        match (&*name.text, rest.first()) {
            ("ifdef" | "ifndef", Some(word)) => {
                Ok(self.macros.defined.contains_key(&word.text) == name.is("ifdef"))
            }
            _ => condition::holds(rest, name.pos, &mut self.macros, self.problems),
        }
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
            ("pragma", "once") if !self.included_once.contains(&pos.file) => {
                self.included_once.push(pos.file)
            }
            ("pragma", "omp") if self.sources.platform.has_openmp() => {
                let end = rest.last().map_or(pos, |last| last.pos);
                self.pending
                    .push(Token::new(Kind::Punctuation, openmp::START, pos));
                self.pending.extend_from_slice(&rest[1..]);
                self.pending
                    .push(Token::new(Kind::Punctuation, openmp::END, end));
            }
            ("pragma", "pack") => _ = self.problems.unsupported(pos, "#pragma pack"),
            ("pragma", _) => pragmas::pass_over(rest, pos, self.problems),
            ("warning", _) => {}
            ("line", _) => _ = self.problems.unsupported(pos, "#line"),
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

    fn include(&mut self, rest: &[Token], pos: Pos, depth: usize) -> Fallible<()> {
        let mut written = spelling(rest);
        if !written.starts_with(['<', '"']) {
            let mut expanded = Vec::new();
            self.macros
                .expand(rest.to_vec(), &mut expanded, self.problems)?;
            written = spelling(&expanded);
        }
        let after_opening = written.strip_prefix(['<', '"']);
        let Some((path, _)) = after_opening.and_then(|rest| rest.split_once(['>', '"'])) else {
            return Err(self.problems.syntax(pos, msg!("cc.bad-include")));
        };
        let path = path.trim();
        let platform = self.sources.platform;
        if let Some(file) = self.users_header(path).filter(|_| !pos.in_library()) {
            if !self.included_once.contains(&file) {
                self.file(file, pos, depth + 1)?;
            }
        } else if !self.library_header(path)? && !platform.has_header(path) {
            self.report_missing_header(path, written.starts_with('"'), pos);
        }
        Ok(())
    }

    /// Reads a header of the library's, and returns whether there is one of that name.
    fn library_header(&mut self, path: &str) -> Fallible<bool> {
        let own = self.sources.platform.optional_header(path);
        let Some(header) = own.or_else(|| library::header(path)) else {
            return Ok(false);
        };
        if !self.headers.iter().any(|included| included == path) {
            self.headers.push(path.to_owned());
            self.read(lexer::tokens(header.macros, Pos::LIBRARY), 0)?;
            if self.reads_library {
                self.read(lexer::tokens(header.source, Pos::LIBRARY), 0)?;
            }
        }
        Ok(true)
    }

    /// Users' files have no folders, and may come from a system that ignores case.
    fn users_header(&self, path: &str) -> Option<u16> {
        let mut headers = (0..).zip(self.sources.files).skip(1);
        headers
            .find(|(_, (name, _))| file_name(name).eq_ignore_ascii_case(file_name(path)))
            .map(|(file, _)| file)
    }

    fn report_missing_header(&mut self, path: &str, is_quoted: bool, pos: Pos) {
        if is_quoted {
            let name = file_name(path);
            self.problems.syntax(pos, msg!("cc.missing-header", name));
            return;
        }
        let problem = msg!("cc.unsupported", name = format!("<{path}>"));
        let meant = nearest(path, &mut HEADERS.split(' '), 2);
        self.problems
            .note("unsupported", pos, suggesting(problem, meant));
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
