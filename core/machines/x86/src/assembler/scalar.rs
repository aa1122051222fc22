//! Scalar instructions: checks their operands against their forms, and works out their size.

use super::instructions::Mnemonic;
use super::mnemonics::{self, Definition};
use super::operands::{Operand, Purpose, Value, size_named};
use super::{Assembler, out_of_range, unsupported};
use crate::program::{CODE, HIGH_BYTES, Instruction, Kind, READS, SIGNED, WRITES};
use crate::registers::{HIGH, LOADED, RAX, RCX, RDX, Register};
use lockstep_asm::{Line, Parsed, Token};
use lockstep_protocol::msg;
use lockstep_simd::Extension;

/// No program has this many instructions, so a higher address is not one of code.
const MAX_INSTRUCTIONS: u64 = 1 << 21;
/// Linux takes 32-bit system calls through this interrupt.
const LINUX_INTERRUPT: u64 = 0x80;

/// An instruction as the source has it.
struct Written<'w> {
    mnemonic: &'w Mnemonic<'w>,
    operands: &'w [Operand<'w>],
    /// A letter for each operand, as in the table of forms but all in lower case.
    shape: String,
}

/// The two operands that an [`Instruction`] has, in the order of its `highs`.
#[derive(Clone, Copy)]
enum Role {
    Target,
    Source,
}

fn shape_letter(operand: &Operand) -> char {
    match operand.value {
        Value::Register(Register::General { .. } | Register::High(_)) => 'r',
        Value::Register(_) => '?',
        Value::Memory(_) => 'm',
        Value::Immediate(_) => 'i',
    }
}

impl Assembler {
    pub(super) fn scalar(&mut self, mnemonic: &Mnemonic, line: &mut Line) -> Parsed<Instruction> {
        let token = &mnemonic.token;
        let definition = mnemonics::scalar(&mnemonic.name).ok_or_else(|| unsupported(token))?;
        let kind = definition.kind;
        match kind {
            Kind::Crc32 | Kind::PopulationCount => self.require(Extension::Sse42, token)?,
            Kind::ClearVectors => self.require(Extension::Avx, token)?,
            Kind::Nothing => return Ok(Instruction::new(kind, 8)),
            _ if kind.is_string() => return string_instruction(definition, mnemonic, line),
            _ => {}
        }
        let purpose = if kind.takes_jump_target() {
            Purpose::JumpTarget
        } else {
            Purpose::Data
        };
        let operands = self.operands(line, purpose)?;
        let written = Written {
            mnemonic,
            operands: &operands,
            shape: operands.iter().map(shape_letter).collect(),
        };
        let form = written.form_among(definition.forms)?;
        let bytes = self.operation_bytes(definition, &written)?;

        let mut instruction = Instruction::new(kind, bytes);
        instruction.detail = definition.detail;
        if kind.has_narrow_source() && !operands.is_empty() {
            instruction.detail = written.narrow_source_bytes(kind)?;
            instruction.memory_bytes = instruction.detail;
        }
        written.place_operands(form, &mut instruction)?;
        written.add_implied_operands(&mut instruction)?;
        if kind.takes_jump_target() && written.shape == "i" {
            self.aim(&mut instruction, &operands[0].token)?;
        }
        Ok(instruction)
    }

    fn operation_bytes(&self, definition: Definition, written: &Written) -> Parsed<u8> {
        if let Some(bytes) = definition.bytes {
            return Ok(bytes);
        }
        let kind = definition.kind;
        let operands = written.operands;
        let suffix = written.mnemonic.bytes;
        let word = if self.long { 8 } else { 4 };
        if operands.is_empty() || written.shape == "i" {
            return Ok(word);
        }
        match kind {
            Kind::SetIf => written.agreed_bytes(operands, Some(1), None),
            Kind::Push | Kind::Pop | Kind::JumpTo | Kind::Call => {
                let bytes = written.agreed_bytes(operands, suffix, Some(word))?;
                if bytes == word || bytes == 2 && !kind.takes_jump_target() {
                    return Ok(bytes);
                }
                let problem = msg!("x86.error.stack-size", bits = 8 * u32::from(word));
                Err(written.mnemonic.token.error(problem))
            }
            // The suffix of `crc32` is the size of its source.
            Kind::Crc32 => written.agreed_bytes(&operands[..1], None, None),
            _ if kind.is_shift() || kind.has_narrow_source() || kind == Kind::LoadAddress => {
                written.agreed_bytes(&operands[..1], suffix, None)
            }
            _ => written.agreed_bytes(operands, suffix, None),
        }
    }

    /// Checks the address that a direct jump or call goes to. A jump keeps its index instead.
    fn aim(&mut self, instruction: &mut Instruction, target: &Token) -> Parsed<()> {
        let not_code = || target.error(msg!("x86.error.not-code"));
        let index = instruction.constant.wrapping_sub(CODE);
        if index >= MAX_INSTRUCTIONS {
            return Err(not_code());
        }
        if instruction.kind == Kind::Call {
            self.pass.called.push(index as u32);
            return Ok(());
        }
        if index > self.earlier.instructions as u64 {
            return Err(not_code());
        }
        instruction.constant = index;
        if instruction.kind == Kind::JumpTo {
            instruction.kind = Kind::Jump;
        }
        Ok(())
    }
}

/// A string instruction's operands are fixed, so any that are written only tell its size.
fn string_instruction(
    definition: Definition,
    mnemonic: &Mnemonic,
    line: &Line,
) -> Parsed<Instruction> {
    let bytes_told_by = |token: &Token| match Register::named(token.text) {
        Some(Register::General { number: RAX, bytes }) => Some(bytes),
        _ if token.is_one_of(&["byte", "word", "dword", "qword"]) => size_named(&token.word),
        _ => None,
    };
    let told = line.unread().iter().find_map(bytes_told_by);
    let Some(bytes) = definition.bytes.or(mnemonic.bytes).or(told) else {
        return Err(mnemonic.token.error(msg!("x86.error.no-size")));
    };
    Ok(Instruction {
        constant: mnemonic.repeats_while.unwrap_or(0).into(),
        ..Instruction::new(definition.kind, bytes)
    })
}

fn register_bytes(operand: &Operand) -> Option<u8> {
    match operand.value {
        Value::Register(Register::General { bytes, .. }) => Some(bytes),
        Value::Register(_) => Some(1),
        _ => None,
    }
}

impl Written<'_> {
    fn form_among(&self, forms: &'static str) -> Parsed<&'static str> {
        let mut forms = forms.split(' ');
        match forms.find(|form| form.eq_ignore_ascii_case(&self.shape)) {
            Some(form) => Ok(form),
            None if self.shape == "mm" => {
                Err(self.mnemonic.token.error(msg!("x86.error.two-memories")))
            }
            None => Err(self.mnemonic.token.error(msg!("x86.error.operands"))),
        }
    }

    /// The one size that these operands and the `required` size agree on. If none of them is firm,
    /// it is the first that any operand hints at, or else the `default`.
    fn agreed_bytes(
        &self,
        operands: &[Operand],
        required: Option<u8>,
        default: Option<u8>,
    ) -> Parsed<u8> {
        let token = &self.mnemonic.token;
        // An immediate's size is not firm: `add rax, byte 1` only asks for a short encoding.
        let mut firm = operands
            .iter()
            .filter(|operand| !matches!(operand.value, Value::Immediate(_)))
            .filter_map(|operand| register_bytes(operand).or(operand.size.stated()))
            .chain(required);
        if let Some(bytes) = firm.next() {
            if bytes > 8 || firm.any(|other| other != bytes) {
                return Err(token.error(msg!("x86.error.sizes")));
            }
            return Ok(bytes);
        }
        let hints = operands.iter().filter_map(|operand| operand.size.known());
        hints
            .chain(default)
            .find(|&bytes| bytes <= 8)
            .ok_or_else(|| token.error(msg!("x86.error.no-size")))
    }

    fn narrow_source_bytes(&self, kind: Kind) -> Parsed<u8> {
        let required = if kind == Kind::Crc32 {
            self.mnemonic.bytes
        } else if self.mnemonic.name == "movsxd" {
            Some(4)
        } else {
            self.mnemonic.source_bytes
        };
        self.agreed_bytes(&self.operands[1..], required, None)
    }

    fn place_operands(&self, form: &str, instruction: &mut Instruction) -> Parsed<()> {
        let immediate_bytes = if instruction.kind.is_shift() {
            1
        } else if instruction.kind == Kind::Move && self.shape == "ri" {
            instruction.bytes()
        } else {
            instruction.bytes().min(4)
        };
        for (index, (operand, letter)) in self.operands.iter().zip(form.chars()).enumerate() {
            let is_written = letter.is_uppercase();
            // An only operand that is not written is a source.
            let role = if index == 0 && (is_written || form.len() > 1) {
                Role::Target
            } else {
                Role::Source
            };
            match operand.value {
                Value::Register(Register::General { number, .. }) => {
                    set_slot(instruction, role, number);
                }
                Value::Register(Register::High(number)) => {
                    instruction.highs[role as usize] = Some(number);
                    instruction.extras |= HIGH_BYTES;
                    set_slot(instruction, role, HIGH[role as usize]);
                }
                Value::Register(_) => {}
                Value::Memory(address) => {
                    instruction.address = address;
                    instruction.extras |= if is_written { WRITES } else { READS };
                    set_slot(instruction, role, LOADED);
                }
                Value::Immediate(value) => {
                    if !fits(value, immediate_bytes, instruction.bytes()) {
                        return Err(out_of_range(&operand.token, 8 * immediate_bytes));
                    }
                    instruction.constant = value as u64;
                }
            }
        }
        Ok(())
    }

    /// Fills in what the mnemonic or the shape implies, and checks operands that must be just so.
    fn add_implied_operands(&self, instruction: &mut Instruction) -> Parsed<()> {
        let Mnemonic { name, token, .. } = self.mnemonic;
        match (instruction.kind, self.shape.as_str()) {
            (Kind::AddKeepingCarry, _) => {
                let step: i64 = if name == "inc" { 1 } else { -1 };
                instruction.constant = step as u64;
            }
            // `lea` does not touch the memory at its address.
            (Kind::LoadAddress, _) => instruction.extras = 0,
            (Kind::SignExtend, "") => {
                instruction.target = RAX;
                instruction.source = RAX;
                instruction.detail = instruction.bytes() as u8 / 2;
            }
            (Kind::FillWithSign, _) => {
                instruction.target = RDX;
                instruction.source = RAX;
            }
            (Kind::Multiply, "r" | "m") => {
                instruction.kind = Kind::MultiplyWide;
                instruction.detail = SIGNED;
            }
            (Kind::Multiply, "rri" | "rmi") => instruction.kind = Kind::MultiplyByConstant,
            (Kind::Interrupt, _) if instruction.constant != LINUX_INTERRUPT => {
                return Err(unsupported(token));
            }
            (kind, _) if kind.is_shift() => match self.operands.get(1).map(|count| count.value) {
                None => instruction.constant = 1,
                Some(Value::Immediate(_) | Value::Register(CL)) => {}
                Some(_) => return Err(token.error(msg!("x86.error.count"))),
            },
            _ => {}
        }
        Ok(())
    }
}

/// The only register that can hold the count of a shift.
const CL: Register = Register::General {
    number: RCX,
    bytes: 1,
};

fn set_slot(instruction: &mut Instruction, role: Role, slot: u8) {
    match role {
        Role::Target => instruction.target = slot,
        Role::Source => instruction.source = slot,
    }
}

/// Whether an immediate fits its bytes, as a signed or an unsigned number.
fn fits(value: i64, immediate_bytes: u32, operation_bytes: u32) -> bool {
    let bits = 8 * immediate_bytes;
    // A 64-bit operation extends a 32-bit immediate by its sign, so that one cannot be unsigned.
    let is_sign_extended = operation_bytes == 8 && immediate_bytes == 4;
    let end: i128 = if is_sign_extended { 1 << 31 } else { 1 << bits };
    (-1 << (bits - 1)..end).contains(&i128::from(value))
}
