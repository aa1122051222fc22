//! A mnemonic in any syntax, and the vector instructions.

use super::operands::{DECLARED, Operand, Value};
use super::scalar::{self, Prefix};
use super::tokens::{Line, Token};
use super::{Assembler, Parsed, Syntax};
use crate::FUNCTIONS;
use crate::program::{Instruction, Kind, READS, VectorInstruction, WRITES};
use crate::registers::{MM, RAX, RCX, RDX, Register, VECTOR_GENERAL, VECTOR_LOADED, VECTOR_RESULT};
use lockstep_protocol::{Named, msg};
use lockstep_simd::{Extension, Form, Misfit, Place, Slots, Written, resolve};

const IDLE_PREFIXES: [&str; 6] = ["lock", "notrack", "bnd", "cs", "ds", "data16"];
const ATT_NAMES: [(&str, &str); 7] = [
    ("cbtw", "cbw"),
    ("cwtl", "cwde"),
    ("cltq", "cdqe"),
    ("cwtd", "cwd"),
    ("cltd", "cdq"),
    ("cqto", "cqo"),
    ("movabs", "mov"),
];

pub fn suffix_bytes(letter: char) -> Option<u8> {
    "bwlq".find(letter).map(|index| 1 << index)
}

fn is_vector(mnemonic: &str) -> bool {
    !matches!(resolve(mnemonic, &[]), Err(Misfit::Unknown))
}

impl Assembler {
    pub fn is_mnemonic(&self, word: &str) -> bool {
        scalar::is_known(word)
            || is_vector(word)
            || IDLE_PREFIXES.contains(&word)
            || word.starts_with("rep")
    }

    pub fn instruction(&mut self, line: &mut Line) -> Parsed<()> {
        let mut prefix = Prefix::None;
        let token = loop {
            let token = line.take()?;
            match token.lower().as_str() {
                "rep" | "repe" | "repz" if !line.is_over() => prefix = Prefix::WhileEqual,
                "repne" | "repnz" if !line.is_over() => prefix = Prefix::WhileUnequal,
                word if IDLE_PREFIXES.contains(&word) && !line.is_over() => {}
                _ => break token,
            }
        };
        let written = token.lower();
        let uses_vectors = line.tokens[line.at..].iter().any(|own| {
            matches!(
                Register::named(&own.text),
                Some(Register::Mm(_) | Register::Xmm(_) | Register::Ymm(_))
            )
        });
        let (name, sizes) = self.plain_name(&written, uses_vectors);
        let instruction = match name.as_str() {
            "call" | "jmp"
                if library_function(line).is_some()
                    && !self.earlier.contains_key(&*line.tokens[line.at].text) =>
            {
                Instruction {
                    detail: library_function(line).unwrap_or(0),
                    constant: (name == "jmp").into(),
                    ..Instruction::new(Kind::Library, 8)
                }
            }
            "call" if line.ahead(0) == "?" => {
                return Err(token.fault("unsupported", msg!("x86.error.unlinked")));
            }
            _ if scalar::is_known(&name) && !uses_vectors => {
                self.scalar(&name, &token, sizes, prefix, line)?
            }
            _ if is_vector(&name) => self.vector(&name, &token, sizes[0], line)?,
            _ if scalar::is_known(&name) => return Err(token.error(msg!("x86.error.operands"))),
            _ if scalar::is_left_out(&name) || self.is_listing => return Err(token.unsupported()),
            _ if line.follows_semicolon => return Err(token.error(msg!("x86.error.semicolon"))),
            _ => return Err(token.error(msg!("x86.error.unknown"))),
        };
        self.emit(instruction, line);
        Ok(())
    }

    /// Intel's name, and the sizes that AT&T's suffixes give: of the operation, and of a narrower source.
    fn plain_name(&self, written: &str, uses_vectors: bool) -> (String, [Option<u8>; 2]) {
        let renamed = |name: &str| {
            ATT_NAMES
                .iter()
                .find(|(att, _)| *att == name)
                .map_or(name, |(_, intel)| intel)
                .to_owned()
        };
        let known = |name: &str| {
            if uses_vectors {
                is_vector(name)
            } else {
                scalar::is_known(&renamed(name))
            }
        };
        let Some((stem, last)) = written
            .char_indices()
            .next_back()
            .map(|(at, last)| (&written[..at], last))
        else {
            return Default::default();
        };
        match written.strip_prefix("mov").map(str::as_bytes) {
            _ if self.syntax != Syntax::Att => (renamed(written), [None; 2]),
            Some(
                &[
                    how @ (b's' | b'z'),
                    from @ (b'b' | b'w' | b'l'),
                    b'w' | b'l' | b'q',
                ],
            ) => (
                format!("mov{}x", char::from(how)),
                [suffix_bytes(last), suffix_bytes(from.into())],
            ),
            _ if known(written) => (renamed(written), [None; 2]),
            _ if known(stem) && suffix_bytes(last).is_some() => {
                (renamed(stem), [suffix_bytes(last), None])
            }
            _ if is_vector(stem) && !is_vector(written) && "lqxy".contains(last) => (
                stem.to_owned(),
                ["lqxy".find(last).map(|index| 4 << index), None],
            ),
            _ => (written.to_owned(), [None; 2]),
        }
    }

    pub fn needs(&self, extension: Extension, token: &Token) -> Parsed<()> {
        let [needed, latest] = [extension, self.latest].map(|own| own.name().to_ascii_uppercase());
        if extension > self.latest {
            Err(token.fault("generation", msg!("x86.error.generation", needed, latest)))
        } else {
            Ok(())
        }
    }

    fn vector(
        &mut self,
        name: &str,
        token: &Token,
        suffix: Option<u8>,
        line: &mut Line,
    ) -> Parsed<Instruction> {
        if matches!(resolve(name, &[]), Err(Misfit::LeftOut)) {
            return Err(token.unsupported());
        }
        let operands = self.operands(line, false)?;
        let kind = |operand: &Operand| match operand.value {
            Value::Register(Register::Mm(_)) => Written::Mm,
            Value::Register(Register::Xmm(_)) => Written::Xmm,
            Value::Register(Register::Ymm(_)) => Written::Ymm,
            Value::Register(Register::General(_, bytes)) => Written::General(bytes),
            Value::Register(_) => Written::General(0),
            Value::Memory(_) => Written::Memory(
                operand
                    .bytes
                    .filter(|bytes| bytes & DECLARED == 0)
                    .or(suffix),
            ),
            Value::Immediate(_) => Written::Immediate,
        };
        let form =
            resolve(name, &operands.iter().map(kind).collect::<Vec<_>>()).map_err(|misfit| {
                match misfit {
                    Misfit::Operands(forms) => {
                        token.error(msg!("x86.error.forms", forms = forms.join("; ")))
                    }
                    _ => token.unsupported(),
                }
            })?;
        self.needs(form.extension, token)?;
        let mask = operands
            .get(2)
            .filter(|_| form.sources.contains(&Place::Xmm0));
        if let Some(mask) =
            mask.filter(|mask| !matches!(mask.value, Value::Register(Register::Xmm(0))))
        {
            return Err(mask.token.error(msg!("x86.error.mask")));
        }
        let (instruction, vector) = self.wired(form, &operands)?;
        self.pass.vectors.push(vector);
        Ok(instruction)
    }

    /// Gives each of the form's places a slot.
    fn wired(&self, form: Form, operands: &[Operand]) -> Parsed<(Instruction, VectorInstruction)> {
        let implicit = |register, name: &str| Some((Value::Register(register), name.to_owned()));
        let at = |place: Place| match place {
            Place::Nowhere => None,
            Place::Operand(index) => operands
                .get(usize::from(index))
                .map(|own| (own.value, own.text.clone())),
            Place::Xmm0 => implicit(Register::Xmm(0), "xmm0"),
            Place::Eax => implicit(Register::General(RAX, 4), "eax"),
            Place::Ecx => implicit(Register::General(RCX, 4), "ecx"),
            Place::Edx => implicit(Register::General(RDX, 4), "edx"),
        };
        let own_slot = |value: Value| match value {
            Value::Register(Register::Mm(number)) => Some(MM + number),
            Value::Register(Register::Xmm(number) | Register::Ymm(number)) => Some(number),
            _ => None,
        };
        let (target, target_name) = at(form.target).unzip();
        let output = if let Some(Value::Register(Register::General(number, bytes))) = target {
            Some((number, bytes))
        } else {
            None
        };
        let mut instruction = Instruction::new(Kind::Vector, output.map_or(8, |(_, bytes)| bytes));
        let mut slots = Slots {
            target: target.and_then(own_slot).unwrap_or(VECTOR_RESULT),
            ..Slots::default()
        };
        let (mut inputs, mut source_names) = (Vec::new(), Vec::new());
        for (slot, (value, name)) in slots
            .sources
            .iter_mut()
            .zip(form.sources.into_iter().map_while(at))
        {
            *slot = match value {
                Value::Register(Register::General(number, bytes)) => {
                    inputs.push((number, bytes));
                    VECTOR_GENERAL + inputs.len() as u8 - 1
                }
                _ => own_slot(value).unwrap_or(VECTOR_LOADED),
            };
            source_names.push(name);
        }
        for operand in operands {
            match operand.value {
                Value::Memory(address) => {
                    instruction.address = address;
                    instruction.detail = if matches!(target, Some(Value::Memory(_))) {
                        WRITES
                    } else {
                        READS
                    };
                }
                Value::Immediate(value @ -128..=255) => slots.immediate = value as u8,
                Value::Immediate(_) => {
                    return Err(operand
                        .token
                        .fault("out-of-range", msg!("x86.error.too-large", bits = 8)));
                }
                Value::Register(_) => {}
            }
        }
        if instruction.detail == 0 && inputs.is_empty() && output.is_none() && !form.sets_flags {
            instruction.kind = Kind::VectorRegisters;
            instruction.shortcut = lockstep_simd::Shortcut::of(&form.operation, slots)
                .map(|own| (own, form.zeroes_upper));
        }
        instruction.constant = self.pass.vectors.len() as u64;
        let (output, target_name, at) = (
            output.map(|(number, _)| number),
            target_name.unwrap_or_default(),
            self.pass.code.len() as u32,
        );
        Ok((
            instruction,
            VectorInstruction {
                form,
                slots,
                inputs,
                output,
                source_names,
                target_name,
                at,
            },
        ))
    }
}

/// The C function that the rest of the line names, as `printf`, `_printf`, `printf@PLT` or `printf wrt ..plt`.
fn library_function(line: &Line) -> Option<u8> {
    let word = line.ahead(0);
    let name = word.trim_start_matches('_').split('@').next()?;
    FUNCTIONS
        .iter()
        .position(|known| *known == name)
        .map(|index| index as u8)
}
