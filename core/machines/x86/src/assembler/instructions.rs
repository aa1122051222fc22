//! Reads a mnemonic in any syntax, and hands its instruction to the scalar or the vector side.

use super::mnemonics::{self, is_scalar, is_vector};
use super::statements::Statement;
use super::{Assembler, Syntax, unsupported};
use crate::FUNCTIONS;
use crate::flags::condition;
use crate::program::{Instruction, Kind};
use crate::registers::Register;
use lockstep_asm::{Line, Parsed, Token};
use lockstep_protocol::{Named, msg};
use lockstep_simd::Extension;

/// These prefixes change nothing on a processor that has one thread and flat memory.
const IDLE_PREFIXES: [&str; 6] = ["lock", "notrack", "bnd", "cs", "ds", "data16"];

/// A mnemonic, with what its prefixes and AT&T's suffixes say.
pub struct Mnemonic<'a> {
    pub token: Token<'a>,
    /// Intel's name for the instruction.
    pub name: String,
    /// The size of the operation, if a suffix gives it.
    pub bytes: Option<u8>,
    /// The size of a narrower source, as the `b` of `movzbl` gives it.
    pub source_bytes: Option<u8>,
    /// The condition on which a `rep` prefix repeats the instruction.
    pub repeats_while: Option<u8>,
}

/// The bytes that one of AT&T's suffixes stands for.
fn suffix_bytes(letter: char) -> Option<u8> {
    match letter {
        'b' => Some(1),
        'w' => Some(2),
        'l' => Some(4),
        'q' => Some(8),
        _ => None,
    }
}

/// The bytes of a vector instruction's memory operand, which has two more suffixes.
fn vector_suffix_bytes(letter: char) -> Option<u8> {
    match letter {
        'l' | 'q' => suffix_bytes(letter),
        'x' => Some(16),
        'y' => Some(32),
        _ => None,
    }
}

fn intel_name(name: &str) -> &str {
    match name {
        "cbtw" => "cbw",
        "cwtl" => "cwde",
        "cltq" => "cdqe",
        "cwtd" => "cwd",
        "cltd" => "cdq",
        "cqto" => "cqo",
        "movabs" => "mov",
        _ => name,
    }
}

impl<'a> Mnemonic<'a> {
    /// Reads a mnemonic and the prefixes before it.
    fn read(line: &mut Line<'a>) -> Parsed<Self> {
        let mut repeats_while = None;
        let mut token = line.take()?;
        while !line.is_over() {
            match token.word.as_str() {
                "rep" | "repe" | "repz" => repeats_while = Some(condition::EQUAL),
                "repne" | "repnz" => repeats_while = Some(condition::UNEQUAL),
                word if IDLE_PREFIXES.contains(&word) => {}
                _ => break,
            }
            token = line.take()?;
        }
        Ok(Self {
            name: intel_name(&token.word).to_owned(),
            token,
            bytes: None,
            source_bytes: None,
            repeats_while,
        })
    }

    /// Takes AT&T's suffixes off the name. The operands settle whether `movq` has one.
    fn strip_suffixes(&mut self, has_vector_operand: bool) {
        let written = self.token.word.as_str();
        if let &[b'm', b'o', b'v', extension @ (b's' | b'z'), from, to] = written.as_bytes()
            && b"bwl".contains(&from)
            && b"wlq".contains(&to)
        {
            self.name = format!("mov{}x", char::from(extension));
            self.bytes = suffix_bytes(to.into());
            self.source_bytes = suffix_bytes(from.into());
            return;
        }
        let is_known = |name: &str| {
            if has_vector_operand {
                is_vector(name)
            } else {
                is_scalar(intel_name(name))
            }
        };
        if is_known(written) {
            return;
        }
        let mut letters = written.chars();
        let suffix = letters.next_back().unwrap_or_default();
        let stem = letters.as_str();
        if is_known(stem) && suffix_bytes(suffix).is_some() {
            self.name = intel_name(stem).to_owned();
            self.bytes = suffix_bytes(suffix);
        } else if is_vector(stem) && !is_vector(written) && vector_suffix_bytes(suffix).is_some() {
            self.name = stem.to_owned();
            self.bytes = vector_suffix_bytes(suffix);
        } else {
            self.name = written.to_owned();
        }
    }
}

impl Assembler {
    pub(super) fn is_mnemonic(&self, word: &str) -> bool {
        is_scalar(word)
            || is_vector(word)
            || IDLE_PREFIXES.contains(&word)
            || word.starts_with("rep")
    }

    pub(super) fn instruction(&mut self, statement: &mut Statement) -> Parsed<Instruction> {
        let line = &mut statement.line;
        let mut mnemonic = Mnemonic::read(line)?;
        let has_vector_operand = line
            .unread()
            .iter()
            .any(|token| Register::named(token.text).is_some_and(Register::is_vector));
        if self.syntax == Syntax::Att {
            mnemonic.strip_suffixes(has_vector_operand);
        }
        let Mnemonic { name, token, .. } = &mnemonic;

        if let Some(call) = self.library_call(name, line) {
            Ok(call)
        } else if name == "call" && line.ahead(0) == "?" {
            Err(token.fault("unsupported", msg!("x86.error.unlinked")))
        } else if is_scalar(name) && !has_vector_operand {
            self.scalar(&mnemonic, line)
        } else if is_vector(name) {
            self.vector(&mnemonic, line)
        } else if is_scalar(name) {
            Err(token.error(msg!("x86.error.operands")))
        } else if mnemonics::is_left_out(name) || self.is_listing {
            Err(unsupported(token))
        } else if statement.follows_semicolon {
            Err(token.error(msg!("x86.error.semicolon")))
        } else {
            Err(token.error(msg!("x86.error.unknown")))
        }
    }

    /// The instruction for a call or a jump to a C function that the program does not define. The
    /// function may be written `printf`, `_printf`, `printf@PLT` or `printf wrt ..plt`.
    fn library_call(&self, mnemonic: &str, line: &Line) -> Option<Instruction> {
        if mnemonic != "call" && mnemonic != "jmp" {
            return None;
        }
        let target = line.peek()?;
        if self.earlier.symbols.contains_key(target.text) {
            return None;
        }
        let name = target.word.trim_start_matches('_').split('@').next()?;
        let function = FUNCTIONS.iter().position(|known| *known == name)?;
        Some(Instruction {
            detail: function as u8,
            constant: (mnemonic == "jmp").into(),
            ..Instruction::new(Kind::Library, 8)
        })
    }

    /// Refuses an instruction of an extension that is newer than the processor.
    pub(super) fn require(&self, extension: Extension, mnemonic: &Token) -> Parsed<()> {
        if extension <= self.latest {
            return Ok(());
        }
        let needed = extension.name().to_ascii_uppercase();
        let latest = self.latest.name().to_ascii_uppercase();
        Err(mnemonic.fault("generation", msg!("x86.error.generation", needed, latest)))
    }
}
