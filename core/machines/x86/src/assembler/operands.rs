//! Reads an instruction's operands, and puts them in Intel's order whatever the syntax.

use super::expressions::{Scaled, Sum};
use super::statements::text_of;
use super::{Assembler, Syntax, unsupported};
use crate::memory::THREAD_AREA;
use crate::program::Address;
use crate::registers::{Register, is_left_out};
use lockstep_asm::{Line, Parsed, Token};
use lockstep_protocol::msg;

const MAX_OPERANDS: usize = 5;
/// Only so many of the latest labels are searched for the size of a variable.
const MAX_SEARCHED_LABELS: usize = 1000;

#[derive(Clone, Copy)]
pub enum Value {
    Register(Register),
    Memory(Address),
    Immediate(i64),
}

/// The bytes in an operand, as far as the source tells them.
#[derive(Clone, Copy)]
pub enum Size {
    Unknown,
    /// A word such as `dword` gives them.
    Stated(u8),
    /// MASM takes them from the data at the operand's label. Any other operand overrules this.
    Declared(u8),
}

impl Size {
    pub fn stated(self) -> Option<u8> {
        match self {
            Self::Stated(bytes) => Some(bytes),
            Self::Unknown | Self::Declared(_) => None,
        }
    }

    pub fn known(self) -> Option<u8> {
        match self {
            Self::Stated(bytes) | Self::Declared(bytes) => Some(bytes),
            Self::Unknown => None,
        }
    }
}

pub struct Operand<'a> {
    pub value: Value,
    pub size: Size,
    pub text: String,
    /// The operand's first token, which errors point at.
    pub token: Token<'a>,
}

/// What an operand is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Data,
    /// For a jump or a call, a bare address is the target itself, in every syntax.
    JumpTarget,
}

/// The bytes that a word such as `dword` stands for.
pub fn size_named(word: &str) -> Option<u8> {
    Some(match word {
        "byte" => 1,
        "word" => 2,
        "dword" => 4,
        "qword" | "mmword" => 8,
        "oword" | "xmmword" => 16,
        "yword" | "ymmword" => 32,
        _ => return None,
    })
}

/// Reads a segment and its colon, if they come next, and returns the segment's start.
fn segment(line: &mut Line) -> Option<i64> {
    let name_at = usize::from(line.ahead(0) == "%");
    if line.ahead(name_at + 1) != ":" {
        return None;
    }
    let start = match line.ahead(name_at) {
        "cs" | "ds" | "es" | "ss" => 0,
        "fs" | "gs" => THREAD_AREA as i64,
        _ => return None,
    };
    line.skip(name_at + 2);
    Some(start)
}

impl Assembler {
    /// Reads all the operands, up to the end of the line.
    pub(super) fn operands<'a>(
        &self,
        line: &mut Line<'a>,
        purpose: Purpose,
    ) -> Parsed<Vec<Operand<'a>>> {
        let mut operands: Vec<Operand> = Vec::new();
        while !line.is_over() && operands.len() < MAX_OPERANDS {
            if !operands.is_empty() && !line.eat(",") {
                break;
            }
            let start = line.at;
            let (mut value, size) = match self.syntax {
                Syntax::Att => (self.att_operand(line, purpose)?, Size::Unknown),
                Syntax::Intel | Syntax::Nasm => self.intel_operand(line, purpose)?,
            };
            let tokens = &line.tokens[start..line.at];
            if let Value::Immediate(number) = &mut value
                && !is_one_64_bit_register(&operands)
            {
                *number = self.narrowed(*number, tokens);
            }
            operands.push(Operand {
                value,
                size,
                text: text_of(tokens),
                token: line.tokens[start].clone(),
            });
        }
        line.finish()?;
        if self.syntax == Syntax::Att {
            operands.reverse();
        }
        Ok(operands)
    }

    // intel = [ size ] [ "short" ] [ "near" ] [ "ptr" ] [ "offset" ] [ "flat" ":" ] [ segment ] sum
    fn intel_operand(&self, line: &mut Line, purpose: Purpose) -> Parsed<(Value, Size)> {
        // gcc writes a jump through a table as `[QWORD PTR table[…]]`.
        if purpose == Purpose::JumpTarget && line.ahead(0) == "[" && line.ahead(2) == "ptr" {
            line.skip(1);
            let inner = self.intel_operand(line, Purpose::Data)?;
            line.expect("]")?;
            return Ok(inner);
        }
        let stated = size_named(line.ahead(0));
        if stated.is_some() {
            line.skip(1);
        }
        line.eat("short");
        line.eat("near");
        let has_ptr = line.eat("ptr");
        let has_offset = line.eat("offset");
        if line.ahead(0) == "flat" {
            line.skip(2);
        }
        let segment = segment(line);
        let start = line.at;
        let sum = self.sum(line)?;
        let first = &line.tokens[start];

        let label_means_data = self.syntax == Syntax::Intel && !has_offset;
        let is_variable = label_means_data && sum.labelled && purpose == Purpose::Data;
        let value = if sum.bracketed || has_ptr || segment.is_some() || is_variable {
            Value::Memory(self.address(&sum, segment, first)?)
        } else {
            match sum.registers[..] {
                [] => Value::Immediate(sum.constant),
                [Scaled { register, scale: 1 }] if line.at == start + 1 => {
                    Value::Register(register)
                }
                _ => return Err(first.error(msg!("x86.error.brackets"))),
            }
        };
        let size = match stated {
            Some(bytes) => Size::Stated(bytes),
            None if label_means_data => self.declared_size(first.text),
            None => Size::Unknown,
        };
        Ok((value, size))
    }

    fn declared_size(&self, label: &str) -> Size {
        let mut latest = self.pass.data.iter().rev().take(MAX_SEARCHED_LABELS);
        match latest.find(|datum| datum.name == label) {
            Some(datum) => Size::Declared(datum.lane.bytes() as u8),
            None => Size::Unknown,
        }
    }

    // att = [ "*" ] [ segment ] ( register | "$" number | [ number ] [ "(" registers ")" ] )
    fn att_operand(&self, line: &mut Line, purpose: Purpose) -> Parsed<Value> {
        let is_indirect = line.eat("*");
        let segment = segment(line);
        let start = line.at;
        if line.ahead(0) == "%" {
            return self.att_register(line).map(Value::Register);
        }
        if line.eat("$") {
            return self.number(line).map(Value::Immediate);
        }
        let mut sum = Sum::default();
        let starts_with_registers = line.ahead(0) == "(" && line.has_ahead(1, &["%", ","]);
        if !starts_with_registers {
            sum.constant = self.number(line)?;
        }
        if line.eat("(") {
            sum.registers = self.att_address_registers(line)?;
            line.expect(")")?;
        } else if purpose == Purpose::JumpTarget && !is_indirect {
            return Ok(Value::Immediate(sum.constant));
        }
        let address = self.address(&sum, segment, &line.tokens[start])?;
        Ok(Value::Memory(address))
    }

    // registers = [ base ] [ "," index [ "," scale ] ]
    fn att_address_registers(&self, line: &mut Line) -> Parsed<Vec<Scaled>> {
        let mut registers = Vec::new();
        if line.ahead(0) == "%" {
            registers.push(Scaled::once(self.att_register(line)?));
        }
        if line.eat(",") {
            registers.push(Scaled {
                register: self.att_register(line)?,
                scale: self.optional_number(line, 1)?,
            });
        }
        Ok(registers)
    }

    fn att_register(&self, line: &mut Line) -> Parsed<Register> {
        line.expect("%")?;
        let token = line.take()?;
        match Register::named(token.text) {
            Some(register) => self.check_mode(register, &token),
            None if is_left_out(token.text) => Err(unsupported(&token)),
            None => Err(token.error(msg!("x86.error.register"))),
        }
    }
}

fn is_one_64_bit_register(operands: &[Operand]) -> bool {
    let [only] = operands else {
        return false;
    };
    matches!(
        only.value,
        Value::Register(Register::General { bytes: 8, .. })
    )
}
