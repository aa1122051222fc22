//! Assembles source in NASM's, Intel's or AT&T's syntax, or a listing from `objdump -d`.
//!
//! ```text
//!                                ┌─ directives ─ data ───────────────────────┐
//! text ─ syntax ─ statements ─▶ ─┤                                           ├─ link ─▶ Program
//!                                └─ instructions ─ scalar, vector ─ operands ┘
//! ```
//!
//! A name may be used before it is defined, and the size of some data may depend on it. So each
//! pass takes such names from the pass before, and passes are made until nothing moves. Only the
//! errors of that last pass are reported.

mod addresses;
mod data;
mod directives;
mod entry;
mod expressions;
mod instructions;
mod link;
mod listing;
mod mnemonics;
mod operands;
mod operators;
mod scalar;
mod slashes;
mod statements;
mod symbols;
mod syntax;
mod vector;

pub use mnemonics::is_scalar;

use crate::memory::Memory;
use crate::program::{CODE, Datum, Instruction, Kind, Program, Source, VectorInstruction};
use crate::registers::Register;
use data::Section;
use lockstep_asm::dialects::is_word_character;
use lockstep_asm::{Errors, Line, Parsed, Place, Token};
use lockstep_protocol::{Diagnostic, Refusal, msg, named};
use lockstep_simd::Extension;
use operators::Flavour;
use statements::Statement;
use std::collections::BTreeMap;
use symbols::Symbols;

const MAX_PASSES: usize = 5;

named! {
    /// A bare label means the memory at that address in `intel`, which is GNU's and MASM's syntax.
    /// In `nasm` it means the address itself.
    pub enum Syntax { Nasm = "nasm", Intel = "intel", Att = "att" }
}

/// An option that is `None` is worked out from the source.
pub struct Options {
    pub syntax: Option<Syntax>,
    /// Whether the source is 64-bit code.
    pub long: Option<bool>,
    /// The newest extension that the processor has.
    pub latest: Extension,
}

/// What one pass makes.
#[derive(Default)]
struct Pass {
    symbols: Symbols,
    code: Vec<Instruction>,
    sources: Vec<Source>,
    vectors: Vec<VectorInstruction>,
    /// The instructions that are the target of a `call`.
    called: Vec<u32>,
    /// The current section of data, or `None` among the instructions.
    section: Option<Section>,
    /// Whether the current section is only for the debugger or the linker.
    skips_section: bool,
    /// The bytes so far in each [`Section`].
    used: [u64; 3],
    memory: Memory,
    data: Vec<Datum>,
    errors: Errors,
    /// In a listing, the errors that are kept until the run reaches their lines.
    refusals: Vec<Diagnostic>,
}

/// What a pass needs of the pass before it.
#[derive(Default)]
struct EarlierPass {
    symbols: BTreeMap<String, i64>,
    instructions: usize,
}

struct Assembler {
    syntax: Syntax,
    flavour: Flavour,
    long: bool,
    latest: Extension,
    is_listing: bool,
    /// The address that `rip` stands for in the current statement.
    rip: i64,
    earlier: EarlierPass,
    pass: Pass,
}

/// Assembles the source as the user typed or pasted it.
pub fn assemble(source: &str, options: &Options) -> Result<Program, Refusal> {
    let text = syntax::clean(source, options.syntax)?;
    let origin = syntax::recognise(&text, options.syntax);
    let listing;
    let mut statements = if origin.is_listing {
        listing = listing::Listing::parse(&text);
        listing.statements(statements::Reader::new(&text, &origin))
    } else {
        statements::read(&text, &origin)?
    };
    let mut assembler = Assembler {
        syntax: origin.syntax,
        flavour: origin.flavour,
        long: options.long.unwrap_or_else(|| syntax::is_long(&statements)),
        latest: options.latest,
        is_listing: origin.is_listing,
        rip: 0,
        earlier: EarlierPass::default(),
        pass: Pass::default(),
    };
    for _ in 0..MAX_PASSES {
        assembler.run_pass(&mut statements);
        if assembler.has_settled() {
            return assembler.link(&statements);
        }
    }
    Err(Place::START.error(msg!("x86.error.circular")).into())
}

/// Whether a token is a name or a number.
fn is_word(token: &Token) -> bool {
    token.text.starts_with(is_word_character)
}

fn unsupported(token: &Token) -> Diagnostic {
    token.fault("unsupported", msg!("x86.error.unsupported"))
}

fn out_of_range(token: &Token, bits: u32) -> Diagnostic {
    token.fault("out-of-range", msg!("x86.error.too-large", bits))
}

/// Whether `word` is in a list of words that has spaces between them.
fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

impl Assembler {
    fn run_pass(&mut self, statements: &mut [Statement]) {
        let finished = std::mem::take(&mut self.pass);
        self.earlier = EarlierPass {
            symbols: finished.symbols.values,
            instructions: finished.code.len(),
        };
        for statement in statements {
            statement.line.at = 0;
            self.rip = statement.rip;
            let instructions_before = self.pass.code.len();
            if let Err(error) = self.statement(statement) {
                // A faulty line still takes the room of one instruction, so that the labels settle.
                if self.pass.code.len() == instructions_before && self.pass.section.is_none() {
                    self.emit_refusal(statement);
                }
                self.report(error);
            }
        }
        self.place_labels(self.next_instruction_address());
    }

    fn has_settled(&self) -> bool {
        self.pass.symbols.values == self.earlier.symbols
            && self.pass.code.len() == self.earlier.instructions
    }

    fn report(&mut self, error: Diagnostic) {
        if self.is_listing {
            self.pass.refusals.push(error);
        } else {
            self.pass.errors.push(error);
        }
    }

    // statement = { label ":" } [ directive | instruction ]
    fn statement(&mut self, statement: &mut Statement) -> Parsed<()> {
        let line = &mut statement.line;
        self.labels(line)?;
        statement.start = line.at;
        if !self.is_listing && !self.pass.skips_section {
            line.refuse_number()?;
        }
        if line.is_over() || self.directive(line)? {
            return line.finish();
        }
        let instruction = self.instruction(statement)?;
        self.emit(instruction, statement);
        Ok(())
    }

    fn labels(&mut self, line: &mut Line) -> Parsed<()> {
        while let Some(name) = line.peek_label()
            && is_word(&name)
        {
            line.skip(2);
            self.constant_or_label(&name, line)?;
        }
        Ok(())
    }

    fn next_instruction_address(&self) -> u64 {
        CODE + self.pass.code.len() as u64
    }

    fn emit_refusal(&mut self, statement: &Statement) {
        let instruction = Instruction {
            constant: self.pass.refusals.len() as u64,
            ..Instruction::new(Kind::Refused, 8)
        };
        self.emit(instruction, statement);
    }

    fn emit(&mut self, instruction: Instruction, statement: &Statement) {
        self.place_labels(self.next_instruction_address());
        let body = statement.body();
        self.pass.sources.push(Source {
            line: statement.line.number(),
            column: body.first().map_or(1, |token| token.place.column),
            text: statements::text_of(body),
            general: general_registers(&statement.line.tokens),
        });
        self.pass.code.push(instruction);
    }
}

/// The general registers that the tokens name, as a bit for each.
fn general_registers(tokens: &[Token]) -> u16 {
    let mut bits = 0;
    for token in tokens {
        if let Some(Register::General { number, .. } | Register::High(number)) =
            Register::named(token.text)
        {
            bits |= 1 << number;
        }
    }
    bits
}
