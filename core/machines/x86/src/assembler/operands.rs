//! An instruction's operands, in Intel's order whatever the syntax.

use super::expressions::Sum;
use super::tokens::{Line, Token};
use super::{Assembler, Parsed, Syntax};
use crate::memory::THREAD_AREA;
use crate::program::Address;
use crate::registers::{RSP, Register, ZERO, is_left_out};
use lockstep_protocol::msg;

const SIZES: [(&str, u8); 9] = [
    ("byte", 1),
    ("word", 2),
    ("dword", 4),
    ("qword", 8),
    ("mmword", 8),
    ("oword", 16),
    ("xmmword", 16),
    ("yword", 32),
    ("ymmword", 32),
];

#[derive(Clone, Copy)]
pub enum Value {
    Register(Register),
    Memory(Address),
    Immediate(i64),
}

#[derive(Clone)]
pub struct Operand {
    pub value: Value,
    /// As a word such as `dword` gives it.
    pub bytes: Option<u8>,
    pub text: String,
    pub token: Token,
}

impl Assembler {
    /// For a jump or a call, a bare address is the target itself in every syntax.
    pub fn operands(&self, line: &mut Line, jumps: bool) -> Parsed<Vec<Operand>> {
        let mut operands: Vec<Operand> = Vec::new();
        while !line.is_over() && operands.len() < 5 && (operands.is_empty() || line.eat(",")) {
            let start = line.at;
            let (mut value, bytes) = if self.syntax == Syntax::Att {
                (self.att(line, jumps)?, None)
            } else {
                self.intel(line, jumps)?
            };
            let is_wide = matches!(
                operands[..],
                [Operand {
                    value: Value::Register(Register::General(_, 8)),
                    ..
                }]
            );
            if let Value::Immediate(number) = &mut value
                && !is_wide
            {
                *number = self.narrowed(*number, line, start);
            }
            let (token, text) = (line.tokens[start].clone(), line.text(start..line.at));
            operands.push(Operand {
                value,
                bytes,
                text,
                token,
            });
        }
        line.finish()?;
        if self.syntax == Syntax::Att {
            operands.reverse();
        }
        Ok(operands)
    }

    /// The start of a segment that is named before a colon.
    fn segment(line: &mut Line) -> Option<i64> {
        let skipped = usize::from(line.ahead(0) == "%");
        let name = line.ahead(skipped);
        if line.ahead(skipped + 1) != ":"
            || !["cs", "ds", "es", "fs", "gs", "ss"].contains(&name.as_str())
        {
            return None;
        }
        line.at += skipped + 2;
        Some(if name == "fs" || name == "gs" {
            THREAD_AREA as i64
        } else {
            0
        })
    }

    fn intel(&self, line: &mut Line, jumps: bool) -> Parsed<(Value, Option<u8>)> {
        // gcc writes a jump through a table as `[QWORD PTR table[…]]`.
        if jumps && line.ahead(0) == "[" && line.ahead(2) == "ptr" {
            line.at += 1;
            return self
                .intel(line, false)
                .and_then(|inner| line.expect("]").map(|()| inner));
        }
        let bytes = SIZES
            .iter()
            .find(|(name, _)| line.eat(name))
            .map(|(_, bytes)| *bytes);
        ["short", "near"].iter().for_each(|word| _ = line.eat(word));
        let (points, offset) = (line.eat("ptr"), line.eat("offset"));
        if line.ahead(0) == "flat" {
            line.at += 2;
        }
        let (segment, start) = (Self::segment(line), line.at);
        let sum = self.sum(line)?;
        let in_memory = points
            || segment.is_some()
            || self.syntax == Syntax::Intel && sum.labelled && !offset && !jumps;
        let value = match sum.registers[..] {
            _ if sum.bracketed || in_memory => {
                Value::Memory(self.address(sum, segment, line, start)?)
            }
            [] => Value::Immediate(sum.constant),
            [(register, 1)] if line.at == start + 1 => Value::Register(register),
            _ => return Err(line.tokens[start].error(msg!("x86.error.brackets"))),
        };
        // MASM knows the size of a label's data.
        let declared = || {
            let datum = self
                .pass
                .data
                .iter()
                .rev()
                .take(1000)
                .find(|datum| *datum.name == *line.tokens[start].text);
            datum
                .filter(|_| self.syntax == Syntax::Intel && !offset)
                .map(|datum| datum.lane.bytes() as u8)
        };
        Ok((
            value,
            bytes.or_else(|| declared().map(|bytes| bytes | DECLARED)),
        ))
    }

    fn register(&self, line: &mut Line) -> Parsed<Register> {
        line.expect("%")?;
        let token = line.take()?;
        match Register::named(&token.text) {
            Some(register) => self.allowed(register, &token),
            None if is_left_out(&token.text) => Err(token.unsupported()),
            None => Err(token.error(msg!("x86.error.register"))),
        }
    }

    // att = "%" register | "$" number | [ "*" ] [ segment ":" ] [ number ] [ "(" [ base ] [ "," index [ "," scale ] ] ")" ]
    fn att(&self, line: &mut Line, jumps: bool) -> Parsed<Value> {
        let (indirect, segment, start) = (line.eat("*"), Self::segment(line), line.at);
        if line.ahead(0) == "%" {
            return self.register(line).map(Value::Register);
        } else if line.eat("$") {
            return self.number(line).map(Value::Immediate);
        }
        let opens =
            |line: &Line| line.ahead(0) == "(" && ["%", ","].contains(&line.ahead(1).as_str());
        let mut sum = Sum {
            constant: if opens(line) { 0 } else { self.number(line)? },
            ..Sum::default()
        };
        if !line.eat("(") {
            return if jumps && !indirect {
                Ok(Value::Immediate(sum.constant))
            } else {
                self.address(sum, segment, line, start).map(Value::Memory)
            };
        } else if line.ahead(0) == "%" {
            sum.registers.push((self.register(line)?, 1));
        }
        if line.eat(",") {
            sum.registers.push((
                self.register(line)?,
                if line.eat(",") { self.number(line)? } else { 1 },
            ));
        }
        line.expect(")")
            .and_then(|()| self.address(sum, segment, line, start))
            .map(Value::Memory)
    }

    fn address(
        &self,
        sum: Sum,
        segment: Option<i64>,
        line: &Line,
        start: usize,
    ) -> Parsed<Address> {
        let offset = sum.constant.wrapping_add(segment.unwrap_or(0));
        let parts = |base, index, scale: i64, bytes| Address {
            base,
            index,
            scale: scale as u8,
            short: bytes == 4,
            offset,
        };
        let general = |(register, scale): &(Register, i64)| match *register {
            Register::General(number, bytes @ (4 | 8)) => Some((number, *scale, bytes)),
            _ => None,
        };
        let terms: Option<Vec<_>> = sum.registers.iter().map(general).collect();
        match terms.as_deref() {
            // In source, `rip` only says how the label is to be reached.
            None if sum.registers == [(Register::Rip, 1)] => Ok(Address {
                offset: offset.wrapping_add(line.rip),
                ..parts(ZERO, ZERO, 1, 8)
            }),
            Some([]) => Ok(parts(ZERO, ZERO, 1, if self.long { 8 } else { 4 })),
            Some(&[(only, scale @ (1 | 2 | 3 | 4 | 5 | 8 | 9), bytes)])
                if scale == 1 || only != RSP =>
            {
                Ok(parts(ZERO, only, scale, bytes))
            }
            Some(
                &[(base, 1, bytes), (index, scale, same)]
                | &[(index, scale, bytes), (base, 1, same)],
            ) if bytes == same && [1, 2, 4, 8].contains(&scale) && (scale == 1 || index != RSP) => {
                Ok(parts(base, index, scale, bytes))
            }
            _ => Err(line.tokens[start].error(msg!("x86.error.address"))),
        }
    }
}

/// Marks a size that comes only from a label's data. Any other operand overrules it.
pub const DECLARED: u8 = 128;
