//! The scalar instructions: their names, and the operands that each takes.

use super::instructions::suffix_bytes;
use super::operands::{DECLARED, Operand, Value};
use super::tokens::{Line, Token};
use super::{Assembler, Parsed};
use crate::flags::CONDITIONS;
use crate::program::{CODE, HIGH_BYTES, Instruction, Kind, READS, WRITES};
use crate::registers::{HIGH, LOADED, RAX, RCX, RDX, Register};
use lockstep_protocol::msg;
use lockstep_simd::Extension;

/// Each is the condition on which a string instruction goes on.
#[derive(Clone, Copy)]
pub enum Prefix {
    None = 0,
    WhileEqual = 4,
    WhileUnequal = 5,
}

/// `r` is a register, `m` memory and `i` an immediate. A capital is written. Alternatives are apart by spaces.
const TWO: &str = "Rr Rm Ri Mr Mi";
const TESTS: &str = "rr rm ri mr mi";
const INTO: &str = "Rr Rm";
const ONE: &str = "R M";
const SHIFTS: &str = "R M Ri Mi Rr Mr";

/// Names, kind, detail and operands.
#[rustfmt::skip]
const TABLE: &[(&str, Kind, u8, &str)] = &[
    ("mov", Kind::Move, 0, TWO), ("add", Kind::Add, 0, TWO), ("sub", Kind::Subtract, 0, TWO), ("adc", Kind::AddCarry, 0, TWO),
    ("sbb", Kind::SubtractBorrow, 0, TWO), ("and", Kind::And, 0, TWO), ("or", Kind::Or, 0, TWO), ("xor", Kind::Xor, 0, TWO),
    ("cmp", Kind::Compare, 0, TESTS), ("test", Kind::Test, 0, TESTS), ("bt", Kind::TestBit, 0, "rr ri mi"),
    ("inc", Kind::Count, 1, ONE), ("dec", Kind::Count, 255, ONE), ("neg", Kind::Negate, 0, ONE), ("not", Kind::Not, 0, ONE),
    ("lea", Kind::Address, 0, "Rm"), ("xchg", Kind::Exchange, 0, "RR RM MR"), ("bswap", Kind::SwapBytes, 0, "R"),
    ("movzx", Kind::ZeroExtend, 0, INTO), ("movsx movsxd", Kind::SignExtend, 0, INTO), ("crc32", Kind::Checksum, 0, INTO),
    ("shl sal", Kind::ShiftLeft, 0, SHIFTS), ("shr", Kind::ShiftRight, 0, SHIFTS), ("sar", Kind::ShiftSigned, 0, SHIFTS),
    ("rol", Kind::RotateLeft, 0, SHIFTS), ("ror", Kind::RotateRight, 0, SHIFTS),
    ("imul", Kind::Multiply, 0, "r m Rr Rm Ri Rri Rmi"), ("mul", Kind::MultiplyWide, 0, "r m"), ("div", Kind::Divide, 0, "r m"),
    ("idiv", Kind::Divide, 1, "r m"), ("bsf", Kind::LowestBit, 0, INTO), ("bsr", Kind::HighestBit, 0, INTO),
    ("tzcnt", Kind::TrailingZeros, 0, INTO), ("lzcnt", Kind::LeadingZeros, 0, INTO), ("popcnt", Kind::Population, 0, INTO),
    ("cbw", Kind::SignExtend, 2, ""), ("cwde", Kind::SignExtend, 4, ""), ("cdqe", Kind::SignExtend, 8, ""),
    ("cwd", Kind::Spread, 2, ""), ("cdq", Kind::Spread, 4, ""), ("cqo", Kind::Spread, 8, ""),
    ("push", Kind::Push, 0, "r m i"), ("pop", Kind::Pop, 0, ONE), ("leave", Kind::Leave, 0, ""), ("ret", Kind::Return, 0, " i"),
    ("jmp", Kind::JumpTo, 0, "r m i"), ("call", Kind::Call, 0, "r m i"), ("loop", Kind::Loop, 0, "i"),
    ("loope loopz", Kind::LoopIf, 4, "i"), ("loopne loopnz", Kind::LoopIf, 5, "i"), ("jecxz jrcxz", Kind::JumpIfNoCount, 0, "i"),
    ("cld", Kind::Direction, 0, ""), ("std", Kind::Direction, 1, ""), ("vzeroupper", Kind::ClearVectors, 16, ""),
    ("vzeroall", Kind::ClearVectors, 0, ""), ("syscall", Kind::System, 1, ""), ("int", Kind::System, 0, "i"), ("hlt", Kind::Halt, 0, ""),
];
/// Their operands are not even read.
const IDLE: &str = "nop endbr32 endbr64 emms pause sfence lfence mfence prefetcht0 prefetcht1 prefetcht2 prefetchnta";
const STRINGS: [(&str, u8); 5] = [
    ("movs", b'm'),
    ("stos", b's'),
    ("lods", b'l'),
    ("scas", b'a'),
    ("cmps", b'c'),
];
const LEFT_OUT: &str = "cpuid rdtsc rdtscp in out enter pusha pushad popa popad pushf pushfd pushfq popf popfd popfq rcl rcr shld shrd \
    bts btr btc xadd cmpxchg xlat xlatb stc clc cmc lahf sahf cli sti daa das aaa aas aam aad andn bextr blsr blsi bzhi mulx pdep pext \
    sarx shlx shrx rorx xgetbv ud2 int3";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn entry(name: &str) -> Option<(Kind, u8, &'static str)> {
    let conditional = [
        ("j", Kind::Branch, "i"),
        ("set", Kind::SetIf, ONE),
        ("cmov", Kind::MoveIf, INTO),
    ]
    .into_iter()
    .find_map(|(start, kind, forms)| {
        let ending = name.strip_prefix(start)?;
        Some((
            kind,
            CONDITIONS
                .iter()
                .position(|spellings| is_among(spellings, ending))? as u8,
            forms,
        ))
    });
    let string = STRINGS.iter().find(|(start, _)| {
        name.strip_prefix(start)
            .is_some_and(|size| ["", "b", "w", "d", "q"].contains(&size))
    });
    let plain = TABLE
        .iter()
        .find(|entry| entry.0.contains(name) && is_among(entry.0, name))
        .map(|entry| (entry.1, entry.2, entry.3));
    plain
        .or(conditional)
        .or(string.map(|(_, which)| (Kind::Strings, *which, "")))
        .or(is_among(IDLE, name).then_some((Kind::Nothing, 0, "")))
}

pub fn is_known(name: &str) -> bool {
    entry(name).is_some()
}

/// The names of the x87's instructions all start with an f.
pub fn is_left_out(name: &str) -> bool {
    is_among(LEFT_OUT, name) || name.starts_with('f') && name.len() > 2
}

fn register_bytes(operand: &Operand) -> Option<u8> {
    match operand.value {
        Value::Register(Register::General(_, bytes)) => Some(bytes),
        Value::Register(_) => Some(1),
        _ => None,
    }
}

impl Assembler {
    /// `sizes` are from AT&T's suffixes: of the operation, and of a narrower source.
    pub fn scalar(
        &mut self,
        name: &str,
        token: &Token,
        sizes: [Option<u8>; 2],
        prefix: Prefix,
        line: &mut Line,
    ) -> Parsed<Instruction> {
        let ((kind, detail, forms), word) = (
            entry(name).ok_or_else(|| token.unsupported())?,
            if self.long { 8 } else { 4 },
        );
        match kind {
            Kind::Checksum | Kind::Population => self.needs(Extension::Sse42, token)?,
            Kind::ClearVectors => self.needs(Extension::Avx, token)?,
            Kind::Nothing => return Ok(Instruction::new(kind, 8)),
            Kind::Strings => {
                let said = line.tokens[line.at..].iter().find_map(|own| {
                    match (Register::named(&own.text), own.lower().as_str()) {
                        (Some(Register::General(RAX, bytes)), _) => Some(bytes),
                        (_, word) => ["byte", "word", "dword", "qword"]
                            .iter()
                            .position(|size| *size == word)
                            .map(|index| 1 << index),
                    }
                });
                let bytes = name[4..]
                    .replace('d', "l")
                    .chars()
                    .next()
                    .and_then(suffix_bytes)
                    .or(sizes[0])
                    .or(said);
                let bytes = bytes.ok_or_else(|| token.error(msg!("x86.error.no-size")))?;
                return Ok(Instruction {
                    detail,
                    constant: prefix as u64,
                    ..Instruction::new(kind, bytes)
                });
            }
            _ => {}
        }
        let jumps = matches!(
            kind,
            Kind::Branch
                | Kind::JumpTo
                | Kind::Call
                | Kind::Loop
                | Kind::LoopIf
                | Kind::JumpIfNoCount
        );
        let operands = self.operands(line, jumps)?;
        let letter = |operand: &Operand| match operand.value {
            Value::Register(Register::General(..) | Register::High(_)) => 'r',
            Value::Register(_) => '?',
            Value::Memory(_) => 'm',
            Value::Immediate(_) => 'i',
        };
        let shape: String = operands.iter().map(letter).collect();
        let problem = if shape == "mm" {
            msg!("x86.error.two-memories")
        } else {
            msg!("x86.error.operands")
        };
        let form = forms
            .split(' ')
            .find(|form| form.eq_ignore_ascii_case(&shape))
            .ok_or_else(|| token.error(problem))?;
        let is_shift = forms == SHIFTS;
        let narrows = matches!(kind, Kind::ZeroExtend | Kind::SignExtend | Kind::Checksum)
            && !operands.is_empty();
        let bytes = match kind {
            _ if forms.is_empty() && matches!(kind, Kind::SignExtend | Kind::Spread) => detail,
            Kind::SetIf => self.size(&operands, Some(1), None, token)?,
            Kind::JumpIfNoCount => {
                if name == "jecxz" {
                    4
                } else {
                    8
                }
            }
            Kind::Push | Kind::Pop | Kind::JumpTo | Kind::Call if shape != "i" => {
                match self.size(&operands, sizes[0], Some(word), token)? {
                    bytes if bytes == word || bytes == 2 && !jumps => bytes,
                    _ => {
                        return Err(
                            token.error(msg!("x86.error.stack-size", bits = 8 * u32::from(word)))
                        );
                    }
                }
            }
            _ if jumps || shape == "i" || operands.is_empty() => word,
            Kind::Checksum => self.size(&operands[..1], None, None, token)?,
            _ => self.size(
                &operands[..if is_shift || narrows || kind == Kind::Address {
                    1
                } else {
                    operands.len()
                }],
                sizes[0],
                None,
                token,
            )?,
        };
        let mut instruction = Instruction {
            detail,
            ..Instruction::new(kind, bytes)
        };
        if narrows {
            let said =
                sizes[usize::from(kind != Kind::Checksum)].or((name == "movsxd").then_some(4));
            instruction.detail = self.size(&operands[1..], said, None, token)?;
            instruction.memory_bytes = instruction.detail;
        }
        // An only operand that is not written is a source.
        let skipped = usize::from(form.len() == 1 && form.starts_with(char::is_lowercase));
        for (index, (operand, letter)) in (skipped..).zip(operands.iter().zip(form.chars())) {
            let widest = if kind == Kind::Move && shape == "ri" {
                8
            } else {
                4
            };
            place(
                &mut instruction,
                index.min(1),
                operand,
                letter.is_uppercase(),
                if is_shift { 1 } else { bytes.min(widest) },
            )?;
        }
        self.complete(instruction, &shape, &operands, token)
    }

    /// The one size that the operands agree on.
    fn size(
        &self,
        operands: &[Operand],
        said: Option<u8>,
        usual: Option<u8>,
        token: &Token,
    ) -> Parsed<u8> {
        let written = operands
            .iter()
            .filter_map(|operand| register_bytes(operand).or(operand.bytes));
        // `add rax, byte 1` only asks for a short encoding.
        let fixed = operands
            .iter()
            .filter(|operand| !matches!(operand.value, Value::Immediate(_)));
        let mut firm = fixed
            .filter_map(|operand| register_bytes(operand).or(operand.bytes))
            .filter(|bytes| bytes & DECLARED == 0)
            .chain(said);
        match firm.next() {
            Some(bytes) if bytes <= 8 && firm.all(|other| other == bytes) => Ok(bytes),
            Some(_) => Err(token.error(msg!("x86.error.sizes"))),
            None => written
                .map(|bytes| bytes & !DECLARED)
                .chain(usual)
                .find(|bytes| *bytes <= 8)
                .ok_or_else(|| token.error(msg!("x86.error.no-size"))),
        }
    }

    /// What is particular to each kind.
    fn complete(
        &mut self,
        mut own: Instruction,
        shape: &str,
        operands: &[Operand],
        token: &Token,
    ) -> Parsed<Instruction> {
        let index = own
            .constant
            .checked_sub(CODE)
            .filter(|&index| index < 1 << 21 && shape == "i");
        let stray = || operands[0].token.error(msg!("x86.error.not-code"));
        match (own.kind, shape) {
            (Kind::Count, _) => own.constant = own.detail as i8 as u64,
            (Kind::Address, _) => own.extras = 0,
            (Kind::SignExtend, "") => {
                (own.target, own.source, own.detail) = (RAX, RAX, own.detail / 2)
            }
            (Kind::Spread, _) => (own.target, own.source) = (RDX, RAX),
            (Kind::Multiply, "r" | "m") => (own.kind, own.detail) = (Kind::MultiplyWide, 1),
            (Kind::Multiply, "rri" | "rmi") => own.detail = 1,
            (
                Kind::ShiftLeft
                | Kind::ShiftRight
                | Kind::ShiftSigned
                | Kind::RotateLeft
                | Kind::RotateRight,
                _,
            ) => match operands.get(1).map(|count| count.value) {
                None => own.constant = 1,
                Some(Value::Immediate(_) | Value::Register(Register::General(RCX, 1))) => {}
                Some(_) => return Err(token.error(msg!("x86.error.count"))),
            },
            (Kind::System, "i") if own.constant != 0x80 => return Err(token.unsupported()),
            (Kind::Call, "i") => self.pass.called.push(index.ok_or_else(stray)? as u32),
            (
                Kind::Branch | Kind::JumpTo | Kind::Loop | Kind::LoopIf | Kind::JumpIfNoCount,
                "i",
            ) => {
                own.constant = index
                    .filter(|&index| index <= self.length as u64)
                    .ok_or_else(stray)?;
                own.kind = if own.kind == Kind::JumpTo {
                    Kind::Jump
                } else {
                    own.kind
                };
            }
            _ => {}
        }
        Ok(own)
    }
}

/// As the target (0) or the source (1). An immediate has at most `widest` bytes.
fn place(
    own: &mut Instruction,
    role: usize,
    operand: &Operand,
    is_written: bool,
    widest: u8,
) -> Parsed<()> {
    let slot = match operand.value {
        Value::Register(Register::General(number, _)) => number,
        Value::Register(Register::High(number)) => {
            (own.highs[role], own.extras) = (Some(number), own.extras | HIGH_BYTES);
            HIGH[role]
        }
        Value::Memory(address) => {
            (own.address, own.extras) = (
                address,
                own.extras | if is_written { WRITES } else { READS },
            );
            LOADED
        }
        Value::Immediate(value) => {
            // A 32-bit immediate is extended by its sign, so in a 64-bit operation it cannot be unsigned.
            let bits = 8 * u32::from(widest);
            let top = if own.bytes() == 8 && widest == 4 {
                1 << 31
            } else {
                1_i128 << bits
            };
            if !(-1 << (bits - 1)..top).contains(&i128::from(value)) {
                return Err(operand
                    .token
                    .fault("out-of-range", msg!("x86.error.too-large", bits)));
            }
            own.constant = value as u64;
            return Ok(());
        }
        Value::Register(_) => return Ok(()),
    };
    *[&mut own.target, &mut own.source][role] = slot;
    Ok(())
}
