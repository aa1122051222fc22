//! Instructions. An operation's destination says who runs it: a scalar, the control unit; a register, the PEs.

use super::{Assembler, Branch, Symbol};
use crate::{Gather, Instruction, Kind, MAX_DEPTH, Op, Place, Source};
use lockstep_asm::{self as asm, Line, Parsed, Token};
use lockstep_parts::formula::Formula;
use lockstep_protocol::{Named, msg};

/// Every mnemonic that is not an [`Op`].
pub const OTHERS: [&str; 15] = [
    "LOAD", "STORE", "ROUTE", "SHIFT", "WHERE", "ELSE", "END", "COUNT", "ANY", "ALL", "FETCH",
    "IF", "JUMP", "PRINT", "HALT",
];

impl<'a> Assembler<'a> {
    pub(super) fn instruction(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let (mnemonic, depth) = (line.name()?, self.branches.len());
        let kind = match mnemonic.word.as_str() {
            "LOAD" => Kind::Compute(
                Op::Move,
                self.register(line)?,
                Source::Memory(self.place(comma(line)?)?),
            ),
            "STORE" => Kind::Store(self.register(line)?, self.place(comma(line)?)?),
            "ROUTE" => Kind::Route(self.routed(line)?, self.formula(comma(line)?)?),
            "SHIFT" if self.target.pes.isqrt().pow(2) != self.target.pes => {
                return Err(mnemonic.error(msg!("array.error.not-square", pes = self.target.pes)));
            }
            "SHIFT" => Kind::Shift(
                self.routed(line)?,
                self.formula(comma(line)?)?,
                self.formula(comma(line)?)?,
            ),
            "WHERE" | "ELSE" | "END" => self.branch(&mnemonic, line)?,
            "FETCH" => Kind::Fetch(
                self.scalar(line)?,
                self.formula(comma(line)?)?,
                self.source(comma(line)?)?,
            ),
            "IF" => {
                let condition = self.formula(line)?;
                line.expect("GOTO")?;
                self.jump(condition, line)?
            }
            "JUMP" | "GOTO" => self.jump(Formula::Constant(1.0), line)?,
            "PRINT" => Kind::Print(line.list(|line| self.formula(line))?),
            "HALT" => Kind::Halt,
            word => match (Op::from_name(word), Gather::from_name(word)) {
                (Some(op), _) => self.operation(op, &mnemonic, line)?,
                (_, Some(gather)) => {
                    Kind::Gather(gather, self.scalar(line)?, self.condition(comma(line)?)?)
                }
                _ => {
                    return Err(asm::unknown(
                        &mnemonic,
                        msg!("array.error.instruction"),
                        super::mnemonics(),
                    ));
                }
            },
        };
        self.program.instructions.push(Instruction {
            kind,
            depth,
            line: line.number(),
        });
        Ok(())
    }

    // operation = mnemonic ( scalar "," expression | register "," source ); ABS may leave out the second
    fn operation(&self, op: Op, mnemonic: &Token, line: &mut Line) -> Parsed<Kind> {
        let in_place = op == Op::Abs && line.ahead(1).is_empty();
        if let Some(Symbol::Scalar(_)) = self.symbol(line) {
            let scalar = self.scalar(line)?;
            return Ok(Kind::Scalar(
                op,
                scalar,
                if in_place {
                    Formula::Variable(scalar)
                } else {
                    self.formula(comma(line)?)?
                },
            ));
        } else if op.is_float() && self.target.word_bits < 32 {
            let problem = msg!(
                "array.error.no-float",
                text = mnemonic.text,
                bits = self.target.word_bits
            );
            return Err(mnemonic.place.fault("unsupported", problem));
        }
        let register = self.register(line)?;
        Ok(Kind::Compute(
            op,
            register,
            if in_place {
                Source::Register(register)
            } else {
                self.source(comma(line)?)?
            },
        ))
    }

    /// Masked PEs send too, so a routed word cannot depend on an index that they may not have set.
    fn routed(&self, line: &mut Line) -> Parsed<Source> {
        let place = line.place();
        match self.source(line)? {
            Source::Memory(Place { indexed: true, .. }) => {
                Err(place.error(msg!("array.error.indexed-route")))
            }
            source => Ok(source),
        }
    }

    fn branch(&mut self, mnemonic: &Token, line: &mut Line) -> Parsed<Kind> {
        match (mnemonic.word.as_str(), self.branches.last_mut()) {
            ("WHERE", _) => {
                self.branches.push(Branch {
                    opened: mnemonic.place,
                    is_else: false,
                });
                if self.branches.len() > MAX_DEPTH {
                    return Err(mnemonic
                        .place
                        .fault("limit", msg!("array.error.deep", limit = MAX_DEPTH)));
                }
                self.condition(line).map(Kind::Where)
            }
            ("ELSE", Some(branch)) if !branch.is_else => {
                branch.is_else = true;
                Ok(Kind::Else)
            }
            ("END", Some(_)) => {
                self.branches.pop();
                Ok(Kind::End)
            }
            _ => Err(mnemonic.error(msg!("array.error.unopened"))),
        }
    }

    fn jump(&mut self, condition: Formula, line: &mut Line<'a>) -> Parsed<Kind> {
        self.jumps.push((
            self.program.instructions.len(),
            line.name()?,
            self.branches.clone(),
        ));
        Ok(Kind::Jump(condition, 0))
    }
}

fn comma<'l, 'a>(line: &'l mut Line<'a>) -> Parsed<&'l mut Line<'a>> {
    line.expect(",").map(|()| line)
}
