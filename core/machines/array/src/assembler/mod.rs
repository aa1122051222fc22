//! The array machine's assembly language. docs/array-language.md is its manual.
//!
//! line = [ label ":" ] [ directive | instruction ]

mod directives;
mod instructions;
mod operands;

use crate::{Coordinate, Kind, LAYOUT_VARIABLES, Op, Program, Register};
use lockstep_asm::{self as asm, Errors, Line, Parsed, Place, Token};
use lockstep_protocol::Refusal;
use lockstep_protocol::{Keyword, Named, msg};
use std::collections::BTreeMap;

const CONSTANTS: [&str; 4] = ["N", "N2", "PES", "SIDE"];

pub fn keywords() -> Vec<Keyword> {
    let instructions: Vec<&str> = mnemonics()
        .chain(directives::NAMES)
        .chain(["GOTO", "HOLDS"])
        .collect();
    lockstep_asm::keywords("array", &instructions, &operand_words().collect::<Vec<_>>())
}

fn mnemonics() -> impl Iterator<Item = &'static str> {
    Op::ALL
        .iter()
        .map(|op| op.name())
        .chain(instructions::OTHERS)
}

fn operand_words() -> impl Iterator<Item = &'static str> {
    Register::ALL
        .iter()
        .map(|register| register.name())
        .chain(LAYOUT_VARIABLES)
        .chain(CONSTANTS)
}

/// The machine and the data that a program is assembled for.
#[derive(Clone, Copy)]
pub struct Target {
    pub pes: u32,
    /// The lengths of the two input lists.
    pub counts: [usize; 2],
    pub memory_words: Option<usize>,
    pub word_bits: u32,
}

pub enum Output {
    Scalar(usize),
    Array(usize, usize, Place),
}

/// What the lab needs to know of a program, and the machine does not.
#[derive(Default)]
pub struct Listing {
    /// Each instruction as written, and where.
    pub source: Vec<(String, Place)>,
    pub inputs: Vec<(usize, Place)>,
    pub outputs: Vec<Output>,
    /// The array to draw as a heat map.
    pub shown: Option<usize>,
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

/// A branch of a `WHERE` that is still open.
#[derive(Clone, Copy, PartialEq)]
struct Branch {
    opened: Place,
    is_else: bool,
}

struct Assembler<'a> {
    target: Target,
    program: Program,
    listing: Listing,
    /// In capitals, but for a name such as `a`, which is kept as written so that `A` is still the register.
    symbols: BTreeMap<String, Symbol>,
    aliases: BTreeMap<String, Token<'a>>,
    branches: Vec<Branch>,
    /// Each label's instruction, and each jump's, with the branches that it is in.
    labels: BTreeMap<String, (usize, Vec<Branch>)>,
    jumps: Vec<(usize, Token<'a>, Vec<Branch>)>,
}

pub fn assemble(source: &str, target: Target) -> Result<(Program, Listing), Refusal> {
    let text = asm::clean(source)?;
    let mut assembler = Assembler::new(target);
    let mut errors = Errors::default();
    for mut line in asm::lines(&text, asm::Dialect::Formulas)? {
        errors.note(assembler.label(&mut line));
        let declares = line.ahead(0).starts_with('.');
        // After a bad declaration, every use of its name would be an error too.
        if errors.note(assembler.statement(&mut line)).is_none() && declares || errors.is_full() {
            return errors.refuse();
        }
    }
    for branch in &assembler.branches {
        errors.note::<()>(Err(branch.opened.error(msg!("array.error.unclosed"))));
    }
    for jump in std::mem::take(&mut assembler.jumps) {
        if !errors.is_full() {
            errors.note(assembler.aim(jump));
        }
    }
    errors.finish()?;
    Ok((assembler.program, assembler.listing))
}

impl<'a> Assembler<'a> {
    fn new(target: Target) -> Self {
        let values = [
            target.counts[0] as f64,
            target.counts[1] as f64,
            target.pes.into(),
            target.pes.isqrt().into(),
        ];
        let constants = CONSTANTS.into_iter().zip(values.map(Symbol::Constant));
        let registers = Register::ALL
            .iter()
            .map(|&register| (register.name(), Symbol::Register(register)));
        let coordinates = Coordinate::ALL
            .iter()
            .map(|&coordinate| (coordinate.name(), Symbol::Coordinate(coordinate)));
        let mut symbols = BTreeMap::new();
        for (name, symbol) in constants.chain(registers).chain(coordinates) {
            symbols.insert(name.to_owned(), symbol);
        }
        let (program, listing, aliases, branches, labels, jumps) = Default::default();
        Self {
            target,
            program,
            listing,
            symbols,
            aliases,
            branches,
            labels,
            jumps,
        }
    }

    fn label(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        if line.ahead(1) != ":" {
            return Ok(());
        }
        let name = line.name();
        line.at = 2;
        let (name, here) = (
            name?,
            (self.program.instructions.len(), self.branches.clone()),
        );
        self.labels
            .insert(name.word.clone(), here)
            .map_or(Ok(()), |_| Err(name.error(msg!("code.twice"))))
    }

    fn statement(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let (mut text, place) = (line.rest(), line.place());
        for token in line.tokens.iter_mut().skip(line.at) {
            if let Some(meaning) = self.aliases.get(&token.word) {
                text = text.replacen(token.text, meaning.text, 1);
                *token = Token {
                    place: token.place,
                    ..meaning.clone()
                };
            }
            if self.symbols.contains_key(token.text) {
                token.word = token.text.to_owned();
            }
        }
        line.refuse_number()?;
        match line.ahead(0) {
            "" => {}
            word if word.starts_with('.') => self.directive(line)?,
            _ => {
                self.instruction(line)?;
                self.listing.source.push((text, place));
            }
        }
        line.finish()
    }

    fn aim(&mut self, (index, name, branches): (usize, Token, Vec<Branch>)) -> Parsed<()> {
        let missing = || {
            asm::unknown(
                &name,
                msg!("array.error.no-label"),
                self.labels.keys().map(String::as_str),
            )
        };
        let (destination, inside) = self
            .labels
            .get(&name.text.to_ascii_uppercase())
            .ok_or_else(missing)?;
        if !branches.starts_with(inside) {
            return Err(name.error(msg!("array.error.into-where")));
        } else if let Kind::Jump(_, target) = &mut self.program.instructions[index].kind {
            *target = *destination;
        }
        Ok(())
    }
}
