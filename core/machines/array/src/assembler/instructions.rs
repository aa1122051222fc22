//! Reads instructions.
//!
//! An operation's destination says who runs it: the control unit if it is a scalar, and the PEs if
//! it is a register.

use super::{Assembler, Symbol};
use crate::{Gather, Instruction, Kind, Op, Source};
use lockstep_asm::{Line, Parsed, Token};
use lockstep_parts::formula::Formula;
use lockstep_protocol::{Named, msg};

/// The mnemonics that are not an [`Op`].
pub const OTHER_MNEMONICS: [&str; 15] = [
    "LOAD", "STORE", "ROUTE", "SHIFT", "WHERE", "ELSE", "END", "COUNT", "ANY", "ALL", "FETCH",
    "IF", "JUMP", "PRINT", "HALT",
];
/// A machine with a narrower word has no floating-point operations.
const FLOAT_BITS: u32 = 32;

/// Reads a comma, and hands the line on to whatever reads the next operand.
fn comma<'l, 'a>(line: &'l mut Line<'a>) -> Parsed<&'l mut Line<'a>> {
    line.expect(",")?;
    Ok(line)
}

impl<'a> Assembler<'a> {
    pub(super) fn instruction(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let mnemonic = line.name()?;
        let depth = self.branches.len();
        let kind = self.kind(&mnemonic, line)?;
        self.program.instructions.push(Instruction {
            kind,
            depth,
            line: line.number(),
        });
        Ok(())
    }

    fn kind(&mut self, mnemonic: &Token, line: &mut Line<'a>) -> Parsed<Kind> {
        match mnemonic.word.as_str() {
            "LOAD" => {
                let register = self.register(line)?;
                let place = self.place(comma(line)?)?;
                Ok(Kind::Compute(Op::Move, register, Source::Memory(place)))
            }
            "STORE" => {
                let register = self.register(line)?;
                let place = self.place(comma(line)?)?;
                Ok(Kind::Store(register, place))
            }
            "ROUTE" => {
                let source = self.routed(line)?;
                let distance = self.formula(comma(line)?)?;
                Ok(Kind::Route(source, distance))
            }
            "SHIFT" => self.shift(mnemonic, line),
            "FETCH" => {
                let scalar = self.scalar(line)?;
                let pe = self.formula(comma(line)?)?;
                let source = self.source(comma(line)?)?;
                Ok(Kind::Fetch(scalar, pe, source))
            }
            "WHERE" => self.open_where(mnemonic, line),
            "ELSE" => self.open_else(mnemonic),
            "END" => self.close_where(mnemonic),
            "IF" => {
                let condition = self.formula(line)?;
                line.expect("GOTO")?;
                self.jump(condition, line)
            }
            "JUMP" | "GOTO" => self.jump(Formula::Constant(1.0), line),
            "PRINT" => line.list(|line| self.formula(line)).map(Kind::Print),
            "HALT" => Ok(Kind::Halt),
            word => {
                if let Some(op) = Op::from_name(word) {
                    self.operation(op, mnemonic, line)
                } else if let Some(gather) = Gather::from_name(word) {
                    self.gather(gather, line)
                } else {
                    let problem = msg!("array.error.instruction");
                    Err(lockstep_asm::unknown(mnemonic, problem, super::mnemonics()))
                }
            }
        }
    }

    // operation = mnemonic ( scalar "," expression | register "," source )
    fn operation(&self, op: Op, mnemonic: &Token, line: &mut Line) -> Parsed<Kind> {
        // `ABS` may leave out its second operand.
        let is_in_place = op == Op::Abs && line.ahead(1).is_empty();
        if let Some(Symbol::Scalar(_)) = self.symbol(line) {
            let scalar = self.scalar(line)?;
            let operand = if is_in_place {
                Formula::Variable(scalar)
            } else {
                self.formula(comma(line)?)?
            };
            return Ok(Kind::Scalar(op, scalar, operand));
        }
        let bits = self.target.word_bits;
        if op.is_float() && bits < FLOAT_BITS {
            let problem = msg!("array.error.no-float", text = mnemonic.text, bits);
            return Err(mnemonic.place.fault("unsupported", problem));
        }
        let register = self.register(line)?;
        let operand = if is_in_place {
            Source::Register(register)
        } else {
            self.source(comma(line)?)?
        };
        Ok(Kind::Compute(op, register, operand))
    }

    // gather = ( COUNT | ANY | ALL ) scalar "," condition
    fn gather(&self, gather: Gather, line: &mut Line) -> Parsed<Kind> {
        let scalar = self.scalar(line)?;
        let condition = self.condition(comma(line)?)?;
        Ok(Kind::Gather(gather, scalar, condition))
    }

    // shift = SHIFT source "," down "," across
    fn shift(&self, mnemonic: &Token, line: &mut Line) -> Parsed<Kind> {
        let pes = self.target.pes;
        if pes.isqrt().pow(2) != pes {
            return Err(mnemonic.error(msg!("array.error.not-square", pes)));
        }
        let source = self.routed(line)?;
        let down = self.formula(comma(line)?)?;
        let across = self.formula(comma(line)?)?;
        Ok(Kind::Shift(source, down, across))
    }

    /// Reads the word that each PE sends. Masked PEs send too, so it cannot depend on an index
    /// register that they may not have set.
    fn routed(&self, line: &mut Line) -> Parsed<Source> {
        let start = line.place();
        match self.source(line)? {
            Source::Memory(place) if place.indexed => {
                Err(start.error(msg!("array.error.indexed-route")))
            }
            source => Ok(source),
        }
    }
}
