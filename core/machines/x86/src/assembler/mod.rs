//! Source in NASM's, Intel's or AT&T's syntax, or a listing from `objdump -d`, to a [`Program`].
//!
//! ```text
//! text ─ listing ─ tokens ─▶ statements ─ directives │ operands ─ instructions ─▶ code and data
//! ```
//!
//! The statements are gone through again until every label has the value that it had the time before.

mod directives;
mod entry;
mod expressions;
mod instructions;
mod listing;
mod operands;
mod operators;
mod scalar;
mod slashes;
mod syntax;
mod tokens;

pub use scalar::is_known as is_scalar;
pub use syntax::{has_escapes, has_numeric_labels};

use crate::memory::Memory;
use crate::program::{CODE, Datum, Instruction, Kind, Program, Source, VectorInstruction};
use crate::registers::Register;
use lockstep_protocol::{Msg, msg, named};
use lockstep_simd::Extension;
use operators::Dialect;
use std::collections::{BTreeMap, BTreeSet};
use tokens::{Line, Token};

const MAX_SOURCE_BYTES: usize = 1 << 20;
const MOST_PROBLEMS: usize = 20;
const MOST_PASSES: usize = 5;
/// Of a label in NASM's syntax, where it goes into the name of each local one.
const LONGEST_LABEL: usize = 255;
/// The value of a label that is waiting for its address.
const UNPLACED: i64 = i64::MIN + 1;
/// Where each of [`Program::sections`] starts, and the most that it can hold.
const SECTIONS: [(u64, u64); 3] = [
    (0x0800_0000, 64 << 20),
    (0x1000_0000, 64 << 20),
    (0x2000_0000, 512 << 20),
];

named! {
    /// In `intel`, which is GNU's and MASM's, a bare label means the memory there. In `nasm` it means the address.
    pub enum Syntax { Nasm = "nasm", Intel = "intel", Att = "att" }
}

/// What is left out is worked out from the source.
pub struct Options {
    pub syntax: Option<Syntax>,
    pub long: Option<bool>,
    pub latest: Extension,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub code: &'static str,
    pub line: u32,
    pub column: u32,
    pub message: Msg,
}

type Parsed<T> = Result<T, Problem>;

/// What one pass makes.
#[derive(Default)]
struct Pass {
    symbols: BTreeMap<String, i64>,
    /// The symbols that are numbers, and not labels.
    constants: BTreeSet<String>,
    code: Vec<Instruction>,
    sources: Vec<Source>,
    vectors: Vec<VectorInstruction>,
    /// `None` among the instructions.
    section: Option<usize>,
    /// The section is for the debugger or the linker.
    skips: bool,
    used: [u64; 3],
    memory: Memory,
    data: Vec<Datum>,
    /// Labels among the instructions wait to see whether an instruction or data comes next.
    waiting: Vec<String>,
    code_labels: Vec<(String, u32)>,
    called: Vec<u32>,
    /// The label that NASM's `.name` belongs to, and how many of each of GNU's `1:` there have been.
    scope: String,
    numbered: BTreeMap<String, i64>,
    problems: Vec<Problem>,
    refusals: Vec<Problem>,
}

struct Assembler {
    syntax: Syntax,
    dialect: Dialect,
    long: bool,
    latest: Extension,
    is_listing: bool,
    /// The symbols of the pass before, and how many instructions it made.
    earlier: BTreeMap<String, i64>,
    length: usize,
    pass: Pass,
}

/// The source is in plain characters. A line ends in `\n`; a `\r` ends one too, but is not counted.
pub fn assemble(source: &str, options: &Options) -> Result<Program, Vec<Problem>> {
    let problem = |code, message| {
        vec![Problem {
            code,
            line: 1,
            column: 1,
            message,
        }]
    };
    if source.len() > MAX_SOURCE_BYTES {
        return Err(problem(
            "limit",
            msg!("code.too-long", limit = MAX_SOURCE_BYTES >> 20),
        ));
    }
    let style = syntax::recognise(source, options.syntax);
    let mut lines = tokens::read(source, &style)?;
    let long = options.long.unwrap_or_else(|| is_long(&lines));
    let mut assembler = Assembler {
        syntax: style.syntax,
        dialect: style.dialect,
        long,
        latest: options.latest,
        is_listing: style.is_listing,
        earlier: BTreeMap::new(),
        length: 0,
        pass: Pass::default(),
    };
    for _ in 0..MOST_PASSES {
        assembler.length = assembler.pass.code.len();
        assembler.earlier = std::mem::take(&mut assembler.pass).symbols;
        lines.iter_mut().for_each(|line| assembler.line(line));
        assembler.place_labels(CODE + assembler.pass.code.len() as u64);
        if assembler.pass.symbols == assembler.earlier
            && assembler.pass.code.len() == assembler.length
        {
            return match assembler.pass.problems.is_empty() {
                true if assembler.pass.code.is_empty() => {
                    Err(problem("syntax", msg!("x86.error.empty")))
                }
                true => assembler.finish(&lines).map_err(|problem| vec![problem]),
                false => Err(assembler.pass.problems),
            };
        }
    }
    Err(problem("syntax", msg!("x86.error.circular")))
}

/// It says so, or uses something that only 64-bit code has.
fn is_long(lines: &[Line]) -> bool {
    let said = lines.iter().find_map(|line| {
        match line
            .tokens
            .iter()
            .map(Token::lower)
            .collect::<Vec<_>>()
            .concat()
            .as_str()
        {
            "bits64" | "[bits64]" | ".code64" | "use64" | "defaultrel" => Some(true),
            "bits32" | "[bits32]" | ".code32" | "use32" => Some(false),
            _ => None,
        }
    });
    let shows = |token: &Token| {
        Register::named(&token.text).is_some_and(Register::needs_64_bits)
            || ["syscall", "retq", "callq"].contains(&token.lower().as_str())
    };
    said.unwrap_or_else(|| lines.iter().flat_map(|line| &line.tokens).any(shows))
}

impl Assembler {
    fn line(&mut self, line: &mut Line) {
        line.at = 0;
        let before = self.pass.code.len();
        let Err(problem) = self.statement(line) else {
            return;
        };
        // Whatever is wrong with it, it takes the room of one instruction, so that the labels settle.
        if self.pass.code.len() == before && self.pass.section.is_none() {
            self.emit(
                Instruction {
                    constant: self.pass.refusals.len() as u64,
                    ..Instruction::new(Kind::Refused, 8)
                },
                line,
            );
        }
        if self.is_listing {
            self.pass.refusals.push(problem);
        } else if self.pass.problems.len() < MOST_PROBLEMS {
            self.pass.problems.push(problem);
        }
    }

    // statement = { label ":" } [ name ] [ directive | instruction ]
    fn statement(&mut self, line: &mut Line) -> Parsed<()> {
        while line.ahead(1) == ":" && line.tokens.get(line.at).is_some_and(Token::is_word) {
            let label = line.take()?;
            line.at += 1;
            if !self.constant(&label, line)? {
                self.label(&label)?;
            }
        }
        line.start = line.at;
        if line.ahead(0).starts_with(char::is_numeric) && !self.is_listing && !self.pass.skips {
            return Err(line.take()?.error(msg!("code.line-number")));
        }
        match line.is_over() || self.directive(line)? {
            true => line.finish(),
            false => self.instruction(line),
        }
    }

    /// The name that a label has in the table.
    fn full_name(&self, name: &str) -> String {
        let is_local = self.syntax == Syntax::Nasm && name.starts_with('.');
        if is_local {
            [&self.pass.scope, name].concat()
        } else {
            name.to_owned()
        }
    }

    fn define(&mut self, token: &Token, name: String, value: i64) -> Parsed<()> {
        match self.pass.symbols.insert(name, value) {
            _ if Register::named(&token.text).is_some() && self.syntax != Syntax::Att => {
                Err(token.error(msg!("code.reserved")))
            }
            Some(_) if !self.is_listing => Err(token.error(msg!("code.twice"))),
            _ => Ok(()),
        }
    }

    fn label(&mut self, token: &Token) -> Parsed<()> {
        if self.syntax == Syntax::Nasm && token.text.len() > LONGEST_LABEL {
            return Err(token.fault("limit", msg!("x86.error.long-label", limit = LONGEST_LABEL)));
        }
        let mut name = self.full_name(&token.text);
        if token.text.bytes().all(|byte| byte.is_ascii_digit()) {
            let count = self.pass.numbered.entry(name.clone()).or_default();
            *count += 1;
            name = format!("{name} {count}");
        } else if !token.text.starts_with('.') {
            self.pass.scope.clone_from(&name);
        }
        self.define(token, name.clone(), UNPLACED)?;
        self.pass.waiting.push(name);
        if self.pass.section.is_some() {
            self.place_labels(self.here());
        }
        Ok(())
    }

    fn place_labels(&mut self, address: u64) {
        for name in std::mem::take(&mut self.pass.waiting) {
            self.pass.symbols.insert(name.clone(), address as i64);
            match address < SECTIONS[0].0 {
                true => self.pass.code_labels.push((name, (address - CODE) as u32)),
                false => self.pass.data.push(Datum {
                    name,
                    addresses: address..address,
                    lane: lockstep_simd::Lane::U8,
                }),
            }
        }
    }

    /// Data among the instructions goes with the other data.
    fn data_section(&self) -> usize {
        self.pass.section.unwrap_or(1)
    }

    fn here(&self) -> u64 {
        SECTIONS[self.data_section()].0 + self.pass.used[self.data_section()]
    }

    fn emit(&mut self, instruction: Instruction, line: &Line) {
        self.place_labels(CODE + self.pass.code.len() as u64);
        let general = line
            .tokens
            .iter()
            .fold(0, |all, token| match Register::named(&token.text) {
                Some(Register::General(number, _) | Register::High(number)) => all | 1 << number,
                _ => all,
            });
        let column = line.tokens.get(line.start).map_or(1, |token| token.column);
        self.pass.sources.push(Source {
            line: line.number,
            column,
            text: line.text(line.start..line.tokens.len()),
            general,
        });
        self.pass.code.push(instruction);
    }

    fn finish(self, lines: &[Line]) -> Parsed<Program> {
        let start = self.entry(lines)?;
        let Pass {
            mut code,
            sources,
            vectors,
            used,
            memory,
            mut data,
            code_labels,
            mut called,
            refusals,
            ..
        } = self.pass;
        let entry = start.as_ref().map_or(0, |start| start.instruction);
        called.push(entry);
        called.sort_unstable();
        called.dedup();
        let name = |at: u32| {
            let own = code_labels[code_labels.partition_point(|label| label.1 < at)..]
                .iter()
                .take_while(|label| label.1 == at);
            own.map(|(name, _)| name.clone())
                .find(|name| !name.starts_with('@'))
                .unwrap_or_default()
        };
        code.push(Instruction::new(Kind::End, 8));
        for at in 1..code.len() {
            let goes_on = code[at - 1].kind as u8 <= Kind::Vector as u8;
            let jumps = matches!(code[at].kind, Kind::Branch | Kind::Loop);
            code[at - 1].then = (goes_on && jumps).then(|| code[at].as_jump());
        }
        data.retain(|datum| !datum.addresses.is_empty());
        Ok(Program {
            syntax: self.syntax,
            long: self.long,
            functions: called.into_iter().map(|at| (name(at), at)).collect(),
            sections: [0, 1, 2]
                .map(|section| SECTIONS[section].0..SECTIONS[section].0 + used[section]),
            is_open: self.is_listing || used == [0; 3] && start.is_none(),
            is_called: start.map_or(!code_labels.is_empty() && code_labels[0].1 == 0, |start| {
                start.is_called
            }),
            code,
            sources,
            vectors,
            entry,
            data,
            refusals,
            memory,
        })
    }
}
