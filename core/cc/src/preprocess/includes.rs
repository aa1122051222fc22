//! `#include`: finds the program's own files, and the library's headers.

use super::{Preprocessor, spelling};
use crate::Sources;
use crate::lexer::{self, Token};
use crate::library::{self, Header, file_name};
use crate::problems::{Fallible, Pos};
use crate::spelling::{HEADERS, nearest, suggesting};
use lockstep_protocol::msg;
use std::cmp::Reverse;

/// What follows `#include`.
pub struct IncludedName {
    pub path: String,
    is_quoted: bool,
}

impl IncludedName {
    pub fn of(tokens: &[Token]) -> Option<Self> {
        let written = spelling(tokens);
        let (path, _) = written.strip_prefix(['<', '"'])?.split_once(['>', '"'])?;
        Some(Self {
            path: path.trim().to_owned(),
            is_quoted: written.starts_with('"'),
        })
    }
}

/// Adds the folders and the name of a path to `parts`, with `.` and `..` carried out.
fn follow<'a>(mut parts: Vec<&'a str>, path: &'a str) -> Vec<&'a str> {
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts
}

/// Finds one of the program's files. Its folders may have been lost, and it may come from a system
/// that ignores case, so the file of that name is taken whose path fits best.
pub fn find_file(sources: &Sources, name: &IncludedName, includer: u16) -> Option<u16> {
    let mut folder = follow(Vec::new(), sources.files.get(usize::from(includer))?.0);
    folder.pop();
    let beside_includer = follow(folder, &name.path);
    let written = follow(Vec::new(), &name.path);
    let mut best = None;
    for (file, (path, _)) in (0..).zip(sources.files) {
        // The first file's name may be made up, so only another file's quoted name leads to it.
        let may_be_included = file > 0 || includer > 0 && name.is_quoted;
        if !may_be_included || !file_name(path).eq_ignore_ascii_case(file_name(&name.path)) {
            continue;
        }
        let parts = follow(Vec::new(), path);
        let pairs = parts.iter().rev().zip(written.iter().rev());
        let shared = pairs.take_while(|(part, wanted)| part == wanted).count();
        let fit = (parts == beside_includer, shared, file > 0, Reverse(file));
        best = best.max(Some(fit));
    }
    best.map(|(.., Reverse(file))| file)
}

impl Preprocessor<'_> {
    /// Reads the name in an `#include`, which may come from a macro.
    pub(super) fn included_name(&mut self, tokens: &[Token], pos: Pos) -> Fallible<IncludedName> {
        if let Some(name) = IncludedName::of(tokens) {
            return Ok(name);
        }
        let mut expanded = Vec::new();
        self.macros
            .expand(tokens.to_vec(), &mut expanded, self.problems)?;
        IncludedName::of(&expanded).ok_or_else(|| self.problems.syntax(pos, msg!("cc.bad-include")))
    }

    pub(super) fn include(&mut self, rest: &[Token], pos: Pos, depth: usize) -> Fallible<()> {
        let name = self.included_name(rest, pos)?;
        if let Some(file) = find_file(self.sources, &name, pos.file) {
            if !self.included_once.contains(&file) {
                self.file(file, pos, depth + 1)?;
            }
        } else if self.can_include(&name, pos) {
            self.library_header(&name.path)?;
        } else {
            self.report_missing_header(&name, pos);
        }
        Ok(())
    }

    pub(super) fn can_include(&self, name: &IncludedName, pos: Pos) -> bool {
        find_file(self.sources, name, pos.file).is_some()
            || self.find_header(&name.path).is_some()
            || self.sources.platform.has_header(&name.path)
    }

    fn find_header(&self, path: &str) -> Option<Header> {
        let own = self.sources.platform.optional_header(path);
        own.or_else(|| library::header(path))
    }

    /// Reads a header of the library's, unless it has been read already.
    pub(super) fn library_header(&mut self, path: &str) -> Fallible<()> {
        if self.headers.iter().any(|included| included == path) {
            return Ok(());
        }
        let Some(header) = self.find_header(path) else {
            return Ok(());
        };
        self.headers.push(path.to_owned());
        self.read_library(header.macros)?;
        if self.reads_library {
            self.read_library(header.source)?;
        }
        Ok(())
    }

    pub(super) fn read_library(&mut self, text: &str) -> Fallible<()> {
        self.read(lexer::tokens(text, Pos::LIBRARY), 0)
    }

    fn report_missing_header(&mut self, name: &IncludedName, pos: Pos) {
        let path = &*name.path;
        if name.is_quoted {
            self.problems.miss_header(pos, file_name(path));
            return;
        }
        let problem = msg!("cc.unsupported", name = format!("<{path}>"));
        let meant = nearest(path, &mut HEADERS.split(' '), 2);
        self.problems
            .note("unsupported", pos, suggesting(problem, meant));
    }
}
