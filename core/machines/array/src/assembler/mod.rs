//! Assembles the array machine's language. docs/array-language.md is its manual.
//!
//! One pass is enough, because every name but a label is declared before it is used. The jumps are
//! given their targets at the end.

mod control;
mod directives;
mod instructions;
mod operands;

use crate::{Coordinate, LAYOUT_VARIABLES, Op, Program, Register};
use control::{Branch, Jump, Position};
use lockstep_asm::dialects::Formulas;
use lockstep_asm::{Errors, Line, Parsed, Place, SourceText, Substitutions};
use lockstep_protocol::{Keyword, Named, Refusal};
use std::collections::BTreeMap;

/// The constants that tell a program the size of its data and of its machine.
const CONSTANTS: [&str; 4] = ["N", "N2", "PES", "SIDE"];

/// The words that the editor highlights and explains.
pub fn keywords() -> Vec<Keyword> {
    let instructions: Vec<&str> = mnemonics()
        .chain(directives::NAMES)
        .chain(["GOTO", "HOLDS"])
        .collect();
    let operands: Vec<&str> = operand_words().collect();
    lockstep_asm::keywords("array", &instructions, &operands)
}

fn mnemonics() -> impl Iterator<Item = &'static str> {
    let operations = Op::ALL.iter().map(|op| op.name());
    operations.chain(instructions::OTHER_MNEMONICS)
}

fn operand_words() -> impl Iterator<Item = &'static str> {
    let registers = Register::ALL.iter().map(|register| register.name());
    registers.chain(LAYOUT_VARIABLES).chain(CONSTANTS)
}

/// The machine and the data that a program is assembled for.
#[derive(Clone, Copy)]
pub struct Target {
    pub pes: u32,
    /// The lengths of the two input lists.
    pub counts: [usize; 2],
    /// The size of each PE's memory, if it is limited.
    pub memory_words: Option<usize>,
    pub word_bits: u32,
}

/// A result that `.output` names.
pub enum Output {
    Scalar(usize),
    Array {
        array: usize,
        /// How many of its elements are results.
        count: usize,
        /// Where its name is written.
        place: Place,
    },
}

/// An array that `.input` names.
#[derive(Clone, Copy)]
pub struct Input {
    pub array: usize,
    /// Where its name is written.
    pub place: Place,
}

/// What the lab needs to know of a program, and the machine does not.
#[derive(Default)]
pub struct Listing {
    /// Each instruction as it was written, and where.
    pub source: Vec<SourceText>,
    /// The array that each input list goes to.
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    /// The array to draw as a heat map.
    pub shown: Option<usize>,
    /// Whether the program says that it works on any number of PEs.
    pub any_size: bool,
}

#[derive(Clone, Copy)]
enum Symbol {
    Constant(f64),
    Scalar(usize),
    Array(usize),
    Register(Register),
    Coordinate(Coordinate),
}

struct Assembler<'a> {
    target: Target,
    program: Program,
    listing: Listing,
    /// Names are kept in capitals. One such as `a` is kept as written, so that `A` is still the
    /// register.
    symbols: BTreeMap<String, Symbol>,
    /// The words that `.define` has made stand for others.
    aliases: Substitutions<'a>,
    /// The branches that are open, from the outermost in.
    branches: Vec<Branch>,
    labels: BTreeMap<String, Position>,
    jumps: Vec<Jump<'a>>,
}

pub fn assemble(source: &str, target: Target) -> Result<(Program, Listing), Refusal> {
    let text = lockstep_asm::clean(source)?;
    let mut assembler = Assembler::new(target);
    let mut errors = Errors::default();
    // line = [ label ":" ] [ directive | instruction ]
    for mut line in lockstep_asm::lines(&text, Formulas)? {
        errors.note(assembler.label(&mut line));
        let is_declaration = line.ahead(0).starts_with('.');
        let has_failed = errors.note(assembler.statement(&mut line)).is_none();
        // After a bad declaration, every use of its name would be an error too.
        if has_failed && is_declaration || errors.is_full() {
            return Err(errors.into());
        }
    }
    assembler.finish_control(&mut errors);
    errors.finish()?;
    Ok((assembler.program, assembler.listing))
}

fn predefined_symbols(target: Target) -> BTreeMap<String, Symbol> {
    let [n, n2] = target.counts;
    let values = [
        n as f64,
        n2 as f64,
        target.pes.into(),
        target.pes.isqrt().into(),
    ];
    let mut symbols = BTreeMap::new();
    for (name, value) in CONSTANTS.into_iter().zip(values) {
        symbols.insert(name.to_owned(), Symbol::Constant(value));
    }
    for &register in Register::ALL {
        symbols.insert(register.name().to_owned(), Symbol::Register(register));
    }
    for &coordinate in Coordinate::ALL {
        symbols.insert(coordinate.name().to_owned(), Symbol::Coordinate(coordinate));
    }
    symbols
}

impl<'a> Assembler<'a> {
    fn new(target: Target) -> Self {
        Self {
            target,
            program: Program::default(),
            listing: Listing::default(),
            symbols: predefined_symbols(target),
            aliases: Substitutions::default(),
            branches: Vec::new(),
            labels: BTreeMap::new(),
            jumps: Vec::new(),
        }
    }

    fn statement(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let place = line.place();
        let text = self.respell(line);
        line.refuse_number()?;
        if line.ahead(0).starts_with('.') {
            self.directive(line)?;
        } else if !line.is_over() {
            self.instruction(line)?;
            self.listing.source.push(SourceText { text, place });
        }
        line.finish()
    }

    /// Replaces the aliases in the rest of a line, and gives each name the word that it has among
    /// the symbols. Returns the statement's text, with the aliases replaced there too.
    fn respell(&self, line: &mut Line<'a>) -> String {
        let mut text = line.rest();
        for token in &mut line.tokens[line.at..] {
            if let Some([meaning]) = self.aliases.expand(&token.word, token).as_deref() {
                text = text.replacen(token.text, meaning.text, 1);
                *token = meaning.clone();
            }
            if self.symbols.contains_key(token.text) {
                token.word = token.text.to_owned();
            }
        }
        text
    }
}
