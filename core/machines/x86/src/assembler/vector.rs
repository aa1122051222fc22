//! Vector instructions. `lockstep-simd` knows their forms; this file connects each to its operands.
//!
//! An operation reads and writes only slots of the vector file. So an operand in memory or in a
//! general register is given a spare slot, which the processor fills before and empties after.

use super::instructions::Mnemonic;
use super::operands::{Operand, Purpose, Value};
use super::{Assembler, out_of_range, unsupported};
use crate::program::{GeneralInput, Inlined, Instruction, Kind, READS, VectorInstruction, WRITES};
use crate::registers::{MM, RAX, RCX, RDX, Register, VECTOR_GENERAL, VECTOR_LOADED, VECTOR_RESULT};
use lockstep_asm::{Line, Parsed};
use lockstep_protocol::msg;
use lockstep_simd::{Form, Misfit, Place, Shortcut, Slots, Written, resolve};

/// An operand that is either written in the source or implied by the instruction.
struct Argument<'o> {
    value: Value,
    name: &'o str,
}

fn argument_at<'o>(place: Place, operands: &'o [Operand]) -> Option<Argument<'o>> {
    let general = |number| Register::General { number, bytes: 4 };
    let (register, name) = match place {
        Place::Nowhere => return None,
        Place::Operand(index) => {
            let operand = operands.get(usize::from(index))?;
            return Some(Argument {
                value: operand.value,
                name: &operand.text,
            });
        }
        Place::Xmm0 => (Register::Xmm(0), "xmm0"),
        Place::Eax => (general(RAX), "eax"),
        Place::Ecx => (general(RCX), "ecx"),
        Place::Edx => (general(RDX), "edx"),
    };
    Some(Argument {
        value: Value::Register(register),
        name,
    })
}

/// The slot of a vector register, or `None` for any other operand.
fn vector_slot(value: Value) -> Option<u8> {
    match value {
        Value::Register(Register::Mm(number)) => Some(MM + number),
        Value::Register(Register::Xmm(number) | Register::Ymm(number)) => Some(number),
        _ => None,
    }
}

/// The kind of an operand, by which an instruction's form is chosen.
fn as_written(operand: &Operand, suffix_bytes: Option<u8>) -> Written {
    match operand.value {
        Value::Register(Register::Mm(_)) => Written::Mm,
        Value::Register(Register::Xmm(_)) => Written::Xmm,
        Value::Register(Register::Ymm(_)) => Written::Ymm,
        Value::Register(Register::General { bytes, .. }) => Written::General(bytes),
        // No form takes `ah` or `rip`.
        Value::Register(Register::High(_) | Register::Rip) => Written::General(0),
        Value::Memory(_) => Written::Memory(operand.size.stated().or(suffix_bytes)),
        Value::Immediate(_) => Written::Immediate,
    }
}

impl Assembler {
    pub(super) fn vector(&mut self, mnemonic: &Mnemonic, line: &mut Line) -> Parsed<Instruction> {
        let Mnemonic { name, token, .. } = mnemonic;
        if matches!(resolve(name, &[]), Err(Misfit::LeftOut)) {
            return Err(unsupported(token));
        }
        let operands = self.operands(line, Purpose::Data)?;
        let kinds: Vec<Written> = operands
            .iter()
            .map(|operand| as_written(operand, mnemonic.bytes))
            .collect();
        let form = match resolve(name, &kinds) {
            Ok(form) => form,
            Err(Misfit::Operands(forms)) => {
                return Err(token.error(msg!("x86.error.forms", forms = forms.join("; "))));
            }
            Err(_) => return Err(unsupported(token)),
        };
        self.require(form.extension, token)?;
        // SSE's blends may name their mask, but it is always `xmm0`.
        if form.sources.contains(&Place::Xmm0)
            && let Some(mask) = operands.get(2)
            && !matches!(mask.value, Value::Register(Register::Xmm(0)))
        {
            return Err(mask.token.error(msg!("x86.error.mask")));
        }
        let vector = connect(form, &operands, self.pass.code.len() as u32)?;
        let instruction = Instruction {
            constant: self.pass.vectors.len() as u64,
            ..instruction_for(&vector, &operands)
        };
        self.pass.vectors.push(vector);
        Ok(instruction)
    }
}

/// Gives the form's target and each of its sources a slot. `at` is the index of the instruction.
fn connect(form: Form, operands: &[Operand], at: u32) -> Parsed<VectorInstruction> {
    let mut vector = VectorInstruction {
        slots: Slots {
            target: VECTOR_RESULT,
            ..Slots::default()
        },
        form,
        inputs: Vec::new(),
        output: None,
        source_names: Vec::new(),
        target_name: String::new(),
        at,
    };
    if let Some(target) = argument_at(vector.form.target, operands) {
        vector.target_name = target.name.to_owned();
        vector.slots.target = vector_slot(target.value).unwrap_or(VECTOR_RESULT);
        if let Value::Register(Register::General { number, .. }) = target.value {
            vector.output = Some(number);
        }
    }
    for (slot, place) in vector.slots.sources.iter_mut().zip(vector.form.sources) {
        let Some(source) = argument_at(place, operands) else {
            break;
        };
        if let Value::Register(Register::General { number, bytes }) = source.value {
            *slot = VECTOR_GENERAL + vector.inputs.len() as u8;
            vector.inputs.push(GeneralInput { number, bytes });
        } else {
            *slot = vector_slot(source.value).unwrap_or(VECTOR_LOADED);
        }
        vector.source_names.push(source.name.to_owned());
    }
    for operand in operands {
        if let Value::Immediate(value) = operand.value {
            if !(-128..=255).contains(&value) {
                return Err(out_of_range(&operand.token, 8));
            }
            vector.slots.immediate = value as u8;
        }
    }
    Ok(vector)
}

/// The instruction that runs `vector`, by the fastest path that its operands allow.
fn instruction_for(vector: &VectorInstruction, operands: &[Operand]) -> Instruction {
    let VectorInstruction { form, slots, .. } = vector;
    let target = argument_at(form.target, operands).map(|target| target.value);
    let bytes = match target {
        Some(Value::Register(Register::General { bytes, .. })) => bytes,
        _ => 8,
    };
    let mut instruction = Instruction::new(Kind::Vector, bytes);
    for operand in operands {
        if let Value::Memory(address) = operand.value {
            instruction.address = address;
            instruction.detail = match target {
                Some(Value::Memory(_)) => WRITES,
                _ => READS,
            };
        }
    }
    let uses_memory = instruction.detail != 0;
    let uses_general = !vector.inputs.is_empty() || vector.output.is_some();
    if !uses_memory && !uses_general && !form.sets_flags {
        instruction.kind = Kind::VectorRegisters;
        instruction.inlined = Shortcut::of(&form.operation, *slots).map(|shortcut| Inlined {
            shortcut,
            zeroes_upper: form.zeroes_upper,
        });
    }
    instruction
}
