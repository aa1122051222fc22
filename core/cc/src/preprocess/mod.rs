//! Directives: includes, conditions and definitions.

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
use macros::{Macros, spelling};

const MAX_INCLUDE_DEPTH: usize = 64;
const DIRECTIVES: &str = "include define undef pragma if ifdef ifndef elif else endif error";
const ARCHITECTURE: &str = "__CUDA_ARCH__";

pub fn preprocess(sources: &Sources, problems: &mut Problems) -> Fallible<Tokens> {
    let mut program = Preprocessor::new(sources, problems)?;
    for file in [0]
        .into_iter()
        .chain(sources.driven.then(|| sources.files.len() as u16 - 1))
    {
        program.file(
            file,
            Pos {
                file,
                line: 1,
                column: 1,
            },
            0,
        )?;
    }
    program.flush()?;
    let (program, parts) = (program.output, program.library_parts);
    let own = sources
        .platform
        .library(&mut program.iter().map(|token| (&*token.text, token.pos)));
    let own = own.map_err(|refused| {
        refused.into_iter().fold(Failed, |_, problem| {
            problems.note(problem.code, problem.pos, problem.message)
        })
    })?;
    let mut library = Preprocessor::new(sources, problems)?;
    for part in library::parts(parts, &own) {
        library.read(lexer::tokens(part, Pos::LIBRARY), 0)?;
    }
    library.flush()?;
    let library = library.output;
    if problems.count() > 0 {
        Err(Failed)
    } else {
        Ok(Tokens { library, program })
    }
}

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
    /// Not expanded until a definition changes, so that a macro's arguments may span other directives.
    pending: Vec<Token>,
    output: Vec<Token>,
    included_once: Vec<u16>,
    bytes_read: usize,
    library_parts: u8,
}

impl<'a> Preprocessor<'a> {
    fn new(sources: &'a Sources, problems: &'a mut Problems) -> Fallible<Self> {
        let mut macros = Macros::default();
        macros.file_names = sources
            .files
            .iter()
            .map(|(name, _)| (*name).into())
            .collect();
        let (pending, output, included_once, bytes_read, library_parts) = Default::default();
        let mut this = Self {
            sources,
            problems,
            macros,
            pending,
            output,
            included_once,
            bytes_read,
            library_parts,
        };
        this.read(
            lexer::tokens(&(sources.platform.macros() + library::MACROS), Pos::LIBRARY),
            0,
        )?;
        Ok(this)
    }

    fn flush(&mut self) -> Fallible<()> {
        self.macros.expand(
            std::mem::take(&mut self.pending),
            &mut self.output,
            self.problems,
        )
    }

    fn file(&mut self, file: u16, from: Pos, depth: usize) -> Fallible<()> {
        let text = self.sources.files[usize::from(file)].1;
        self.bytes_read += text.len() + 100;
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
        let mut conditions: Vec<Condition> = Vec::new();
        let checker = appearance::Checker::new(&tokens);
        for line in tokens.chunk_by(|_, next| !next.starts_line) {
            let active = conditions.last().is_none_or(|condition| condition.active);
            if active
                && !is_free_text(line)
                && !checker.check(line, self.problems)
                && line[0].is("#")
            {
                return Err(Failed);
            }
            match line {
                [hash] if hash.is("#") => {}
                [hash, name, rest @ ..] if hash.is("#") => {
                    if among("if ifdef ifndef elif else endif", &name.text) {
                        self.conditional(name, rest, active, &mut conditions)?;
                    } else if active {
                        self.directive(name, rest, depth)?;
                    } else if among(
                        "elseif elsif elifdef elifndef",
                        &name.text.to_ascii_lowercase(),
                    ) {
                        self.problems
                            .warn("hidden-text", name.pos, unknown_directive(&name.text));
                    }
                }
                _ if active => self.pending.extend_from_slice(line),
                _ => {}
            }
        }
        conditions.pop().map_or(Ok(()), |open| {
            Err(self.problems.syntax(open.pos, msg!("cc.no-endif")))
        })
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
        let stray = || {
            self.problems
                .syntax(name.pos, msg!("cc.no-if", name = &*name.text))
        };
        let mut condition = conditions.pop().ok_or_else(stray)?;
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
        // nvcc reads a file twice and we read it once: we can tell which GPU this is, but not which side.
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

    /// Fails only if reading on is pointless.
    fn directive(&mut self, name: &Token, rest: &[Token], depth: usize) -> Fallible<()> {
        let pos = name.pos;
        match (&*name.text, rest.first().map_or("", |token| &token.text)) {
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
                _ = self
                    .problems
                    .syntax(pos, msg!("cc.error-directive", text = spelling(rest)))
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
        let path = written
            .strip_prefix(['<', '"'])
            .and_then(|rest| rest.split_once(['>', '"']));
        let path = path
            .ok_or_else(|| self.problems.syntax(pos, msg!("cc.bad-include")))?
            .0
            .trim();
        // Users' files have no folders, and may come from a system that ignores case.
        let name = file_name(path);
        let own = self
            .sources
            .files
            .iter()
            .skip(1)
            .position(|(known, _)| file_name(known).eq_ignore_ascii_case(name));
        match (own.map(|index| index as u16 + 1), library::header(path)) {
            (Some(file), _) if self.included_once.contains(&file) => {}
            (Some(file), _) => self.file(file, pos, depth + 1)?,
            (None, Some(parts)) => self.library_parts |= parts,
            _ if self.sources.platform.has_header(path) => {}
            _ if written.starts_with('"') => {
                self.problems.syntax(pos, msg!("cc.missing-header", name));
            }
            _ => {
                let problem = msg!("cc.unsupported", name = ["<", path, ">"].concat());
                self.problems.note(
                    "unsupported",
                    pos,
                    suggesting(problem, nearest(path, &mut HEADERS.split(' '), 2)),
                );
            }
        }
        Ok(())
    }
}

/// The directive ends in a message, where any letter may stand.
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
