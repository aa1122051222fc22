//! MIPS as SPIM and MARS take it, with three spellings of vector instructions. docs/vector-language.md is the manual.
//!
//! line = { label ":" } [ name "=" constant | directive | instruction | arrow ]

mod arithmetic;
mod arrows;
mod data;
mod entry;
mod inputs;
mod macros;
mod mnemonics;
mod names;
mod operands;
mod scalar;
mod setup;
mod statements;
mod vector;

pub use mnemonics::keywords;
pub use setup::Named;

use crate::{AddressSpace, Code, DATA_START, Op, Program, Start, TEXT_START};
use lockstep_asm::{self as asm, Dialect, Errors, Line, Parsed, Place, Token};
use lockstep_protocol::Refusal;
use lockstep_protocol::msg;
use names::Usage;
use std::collections::{BTreeMap, BTreeSet};

const ARROW: &str = "←";
const STATIC_DATA: u32 = 0x1001_0000;
/// The scope of what `.extern` declares. A label of the same name hides it.
const EXTERNAL: u32 = u32::MAX;

pub struct Target<'a> {
    pub elements: u32,
    pub values: &'a [f64],
    pub weights: &'a [f64],
}

/// What the lab needs to know of a program, and the machine does not.
#[derive(Default)]
pub struct Listing {
    /// Each instruction as written, and where.
    pub source: Vec<(String, Place)>,
    /// The registers that it names, each as first written.
    pub integers: BTreeMap<u8, String>,
    pub floats: BTreeMap<u8, (String, bool)>,
    pub vectors: BTreeMap<u8, String>,
    /// It has no `.data`, `main` or `syscall`, so whatever it reads but never sets is made up.
    pub is_bare: bool,
    /// The arrays that were made up.
    pub arrays: Vec<Named>,
    /// The names that arrow instructions compute on: scalars, and arrays that are taken to be in registers already.
    pub scalars: Vec<String>,
    pub residents: Vec<String>,
    /// The addresses of a bidiagonal system's three columns, and its block size.
    pub matrix: Option<[u32; 4]>,
    /// An instruction that keeps an exercise from being run in strips.
    pub once_only: Option<usize>,
    /// For each of the user's two lists that it reads, the bytes in an element.
    pub takes: [Option<u32>; 2],
}

/// By name and macro expansion. Each is marked if it is a label.
type Symbols<'a> = BTreeMap<(&'a str, u32), (i64, bool)>;

struct Assembler<'a> {
    target: &'a Target<'a>,
    usage: &'a Usage<'a>,
    /// The first pass only finds the labels.
    final_pass: bool,
    symbols: Symbols<'a>,
    defined: BTreeSet<(&'a str, u32)>,
    program: Program,
    listing: Listing,
    memory: AddressSpace,
    in_data: bool,
    data_end: u32,
    /// All the data so far. It may be laid over earlier data, so its addresses do not bound it.
    data_bytes: u64,
    external_end: u32,
    /// The size of the last numbers, and whether they were floating-point.
    last_size: (u32, bool),
    /// Data labels wait for the alignment of what follows them.
    unplaced: Vec<Token<'a>>,
    /// The `.globl` that names where the run starts.
    declared_entry: Option<Token<'a>>,
    /// The vector registers that a gather or a scatter takes its indices from.
    indices: Vec<u8>,
}

pub fn assemble(source: &str, target: &Target) -> Result<(Program, Start, Listing), Refusal> {
    let text = asm::clean(source)?;
    let lines = macros::expand(statements::separate(asm::lines(&text, Dialect::Mips)?)?)?;
    let usage = Usage::of(&lines);
    let (first, _) = Assembler::pass(&lines, target, &usage, None);
    let (assembler, errors) = Assembler::pass(&lines, target, &usage, Some(first.symbols));
    errors.finish()?;
    Ok(assembler.finish()?)
}

fn is_bare(lines: &[Line]) -> bool {
    let sets_up = |token: &Token| {
        [".DATA", ".EXTERN", "SYSCALL"].contains(&token.word.as_str())
            || entry::is_entry_name(token.text)
    };
    !lines.iter().any(|line| line.tokens.iter().any(sets_up))
}

impl<'a> Assembler<'a> {
    fn pass(
        lines: &[Line<'a>],
        target: &'a Target,
        usage: &'a Usage,
        symbols: Option<Symbols<'a>>,
    ) -> (Self, Errors) {
        let mut assembler = Self {
            target,
            usage,
            final_pass: symbols.is_some(),
            symbols: symbols.unwrap_or_default(),
            defined: BTreeSet::new(),
            program: Program::default(),
            listing: Listing {
                is_bare: is_bare(lines),
                ..Listing::default()
            },
            memory: AddressSpace::default(),
            in_data: false,
            data_end: STATIC_DATA,
            data_bytes: 0,
            external_end: DATA_START,
            last_size: (4, false),
            unplaced: Vec::new(),
            declared_entry: None,
            indices: Vec::new(),
        };
        let mut errors = Errors::default();
        for line in lines {
            if !(assembler.final_pass && errors.is_full()) {
                errors.note(assembler.line(&mut line.clone()));
            }
        }
        errors.note(assembler.place_labels());
        (assembler, errors)
    }

    fn define(&mut self, name: &Token<'a>, value: i64, label: bool) -> Parsed<()> {
        let key = (name.text, name.scope);
        if !self.defined.insert(key) {
            return Err(name.error(msg!("vector.error.twice")));
        }
        // It moves between the passes only if some size above depends on a name that is defined below.
        let moved = self
            .symbols
            .insert(key, (value, label))
            .is_some_and(|(before, _)| label && before != value);
        if moved {
            Err(name.error(msg!("vector.error.moved")))
        } else {
            Ok(())
        }
    }

    fn line(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        while line.ahead(1) == ":" {
            let name = line.tokens[line.at].clone();
            if !operands::is_symbol(&name) {
                return Err(line.expected(msg!("code.name")));
            }
            line.at += 2;
            if self.in_data {
                self.unplaced.push(name);
            } else {
                self.define(
                    &name,
                    i64::from(TEXT_START) + 4 * self.program.ops.len() as i64,
                    true,
                )?;
            }
        }
        if !self.in_data {
            line.refuse_number()?;
        }
        match (line.ahead(0), line.ahead(1)) {
            ("", _) => {}
            // `V3 = A` and `V3 := A` are arrow instructions gone wrong, and define nothing.
            ("=", _) | (_, "=" | "<=")
                if self.listing.is_bare && line.tokens.iter().any(operands::is_vector) =>
            {
                return Err(line.place().error(msg!("code.arrow")));
            }
            (_, "=") => {
                let name = line.name()?;
                line.at += 1;
                self.read_n_as_count(line);
                let value = self.constant(line)?;
                self.define(&name, value, false)?;
            }
            (word, _) if word.starts_with('.') || self.in_data => self.directive(line)?,
            _ => {
                // The slot is taken even by a faulty instruction, so that the labels after it stay where they are.
                self.listing.source.push((line.rest(), line.place()));
                let op = if line.ahead(1) == ARROW {
                    self.arrow(line)
                } else {
                    self.instruction(line)
                };
                self.program.ops.push(*op.as_ref().unwrap_or(&NOP));
                op?;
            }
        }
        line.finish()
    }
}

const NOP: Op = Op {
    code: Code::Add,
    d: crate::SINK,
    a: 0,
    b: 0,
    weight: 1,
    stalls: false,
    immediate: 0,
    target: 0,
};
