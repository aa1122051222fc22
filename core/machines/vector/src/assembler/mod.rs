//! Assembles MIPS as SPIM and MARS take it, with three spellings of vector instructions and the
//! arrow form of exercises. docs/vector-language.md is the manual.
//!
//! ```text
//!                                         ┌─ directives ─ data ─────┐
//! text ─ statements ─ macros ─ usage ─▶ ──┼─ scalar, float, vector ─┼─ setup ─ inputs ─▶ Program
//!                                         └─ arrows ─ terms ────────┘
//! ```
//!
//! There are two passes, of which the first only finds the labels. A listing from a book often has
//! no set-up at all. Such a *bare* listing is given whatever it reads but never sets.

mod arithmetic;
mod arrows;
mod data;
mod directives;
mod entry;
mod float;
mod inputs;
mod macros;
mod mnemonics;
mod operands;
mod registers;
mod scalar;
mod setup;
mod slips;
mod statements;
mod symbols;
mod terms;
mod usage;
mod uses;
mod vector;

pub use data::Element;
pub use mnemonics::keywords;
pub use registers::builtins;
pub use registers::{MIPS_NAMES, SP, register_named};
pub use setup::Named;

use crate::{AddressSpace, Code, DATA_START, Op, Precision, Program, SINK, Start, TEXT_START};
use lockstep_asm::dialects::Mips;
use lockstep_asm::{Errors, Line, Parsed, SourceText, Token};
use lockstep_protocol::{Refusal, msg};
use std::collections::{BTreeMap, BTreeSet};
use symbols::{Key, Symbol, Symbols};
use usage::Usage;

const ARROW: &str = "←";
/// The address at which `.data` starts. What `.extern` declares lies below it.
const STATIC_DATA: u32 = 0x1001_0000;

const NOP: Op = Op {
    code: Code::Add,
    d: SINK,
    a: 0,
    b: 0,
    weight: 1,
    stalls: false,
    immediate: 0,
    target: 0,
};

/// The data that a program is assembled for.
pub struct Target<'a> {
    pub elements: u32,
    /// The user's two lists. Either may be empty.
    pub values: &'a [f64],
    pub weights: &'a [f64],
}

impl<'a> Target<'a> {
    /// The user's list of this index. Past the second, every list is empty.
    fn list(&self, index: usize) -> &'a [f64] {
        match index {
            0 => self.values,
            1 => self.weights,
            _ => &[],
        }
    }
}

/// A floating-point register that the program names.
pub struct NamedFloat {
    pub name: String,
    pub precision: Precision,
}

impl NamedFloat {
    /// A register is taken to hold a double until an instruction uses it for a single.
    fn new(name: String) -> Self {
        Self {
            name,
            precision: Precision::Double,
        }
    }
}

/// A label in the data.
pub struct Label {
    pub name: String,
    pub address: u32,
    /// What was laid out after it, unless that is only empty space.
    pub element: Option<Element>,
}

/// What the lab needs to know of a program, and the machine does not.
#[derive(Default)]
pub struct Listing {
    /// Each instruction as it was written, and where.
    pub source: Vec<SourceText>,
    /// The first label of each instruction that has one.
    pub code_labels: BTreeMap<u32, String>,
    /// The integer registers that the program names, each as it was first written.
    pub integers: BTreeMap<u8, String>,
    /// The floating-point registers likewise.
    pub floats: BTreeMap<u8, NamedFloat>,
    pub vectors: BTreeMap<u8, String>,
    /// Whether the program has no `.data`, `main` or `syscall`, so that its inputs are made up.
    pub is_bare: bool,
    /// The labels of the data, in the order of their addresses.
    pub labels: Vec<Label>,
    /// The arrays that were made up.
    pub arrays: Vec<Named>,
    /// The scalars that arrow instructions name.
    pub scalars: Vec<String>,
    /// The arrays that arrow instructions compute on, which are taken to be in registers already.
    pub residents: Vec<String>,
    /// The addresses of a bidiagonal system's three columns, and its block size.
    pub matrix: Option<[u32; 4]>,
    /// The first instruction that keeps an exercise from being run in strips.
    pub once_only: Option<usize>,
    /// The bytes in an element of each of the user's two lists, if the program reads that list.
    pub takes: [Option<u32>; 2],
}

struct Assembler<'a> {
    target: &'a Target<'a>,
    usage: &'a Usage<'a>,
    final_pass: bool,
    /// In the final pass, this starts with all that the first pass found.
    symbols: Symbols<'a>,
    /// The symbols that this pass has defined.
    defined: BTreeSet<Key<'a>>,
    program: Program,
    listing: Listing,
    memory: AddressSpace,
    in_data: bool,
    data_end: u32,
    /// The size of all the data so far. Data may overlay other data, so addresses do not bound it.
    data_bytes: u64,
    external_end: u32,
    /// The type of the latest list of numbers, which may go on in the next line.
    last_element: Element,
    /// The labels of data that wait for the alignment of what follows them.
    unplaced: Vec<Token<'a>>,
    /// The name in the `.globl` that says where the run starts.
    declared_entry: Option<Token<'a>>,
}

pub fn assemble(source: &str, target: &Target) -> Result<(Program, Start, Listing), Refusal> {
    let text = lockstep_asm::clean(source)?;
    let lines = lockstep_asm::lines(&text, Mips::default())?;
    let lines = macros::expand(statements::separate(lines)?)?;
    let usage = Usage::of(&lines);

    // The first pass lacks the labels that lie ahead, so its errors mean nothing.
    let mut first = Assembler::new(target, &usage);
    first.run_pass(&lines);
    let mut second = Assembler {
        final_pass: true,
        symbols: first.symbols,
        ..Assembler::new(target, &usage)
    };
    second.run_pass(&lines).finish()?;
    Ok(second.finish()?)
}

impl<'a> Assembler<'a> {
    fn new(target: &'a Target, usage: &'a Usage) -> Self {
        Self {
            target,
            usage,
            final_pass: false,
            symbols: Symbols::new(),
            defined: BTreeSet::new(),
            program: Program::default(),
            listing: Listing {
                is_bare: !usage.has_setup,
                ..Listing::default()
            },
            memory: AddressSpace::default(),
            in_data: false,
            data_end: STATIC_DATA,
            data_bytes: 0,
            external_end: DATA_START,
            last_element: Element::Word,
            unplaced: Vec::new(),
            declared_entry: None,
        }
    }

    fn run_pass(&mut self, lines: &[Line<'a>]) -> Errors {
        let mut errors = Errors::default();
        for line in lines {
            if self.final_pass && errors.is_full() {
                break;
            }
            errors.note(self.line(&mut line.clone()));
        }
        errors.note(self.place_labels());
        errors
    }

    // line = { label ":" } [ name "=" constant | directive | instruction | arrow ]
    fn line(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        self.labels(line)?;
        if line.is_over() {
            return Ok(());
        }
        if !self.in_data {
            line.refuse_number()?;
        }
        if self.listing.is_bare && is_mistyped_arrow(line) {
            return Err(line.place().error(msg!("code.arrow")));
        }
        if line.ahead(1) == "=" {
            let name = line.name()?;
            line.skip(1);
            self.read_n_as_count(line);
            self.define_constant(&name, line)?;
        } else if self.in_data || line.ahead(0).starts_with('.') {
            self.directive(line)?;
        } else {
            self.add_instruction(line)?;
        }
        line.finish()
    }

    fn labels(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        while let Some(name) = line.peek_label() {
            if !registers::is_symbol(&name) {
                return Err(line.expected(msg!("code.name")));
            }
            line.skip(2);
            if self.in_data {
                self.unplaced.push(name);
            } else {
                self.define(&name, Symbol::label(self.text_end()))?;
                let label = self
                    .listing
                    .code_labels
                    .entry(self.program.ops.len() as u32);
                label.or_insert_with(|| name.text.to_owned());
            }
        }
        Ok(())
    }

    fn add_instruction(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        // Even a faulty instruction takes its slot, so that the labels after it do not move.
        let slot = self.program.ops.len();
        self.program.ops.push(NOP);
        self.listing.source.push(SourceText {
            text: line.rest(),
            place: line.place(),
        });
        self.program.ops[slot] = if line.ahead(1) == ARROW {
            self.arrow(line)?
        } else {
            self.instruction(line)?
        };
        Ok(())
    }

    /// The address just past the instructions so far.
    fn text_end(&self) -> u32 {
        TEXT_START + 4 * self.program.ops.len() as u32
    }
}

/// Whether a line such as `V3 = A` or `V3 := A` was meant to have an arrow.
fn is_mistyped_arrow(line: &Line) -> bool {
    let assigns = line.ahead(0) == "=" || line.has_ahead(1, &["=", "<="]);
    assigns && line.tokens.iter().any(registers::is_vector)
}
