//! Runs vector instructions: brings their operands into slots, and takes their results out.

use crate::cpu::{Access, Cpu, Exception, Outcome, SLOTS};
use crate::flags::Flags;
use crate::program::{Inlined, Instruction, READS, VectorInstruction, WRITES};
use crate::registers::{VECTOR_GENERAL, VECTOR_LOADED, VECTOR_RESULT};
use lockstep_simd::{Trace, Vector};

/// Memory is read and written in words of at most this many bytes.
const WORD_BYTES: u32 = 8;

/// The operands of one run of one instruction.
#[derive(Clone)]
pub(crate) struct KeptOperands {
    at: u32,
    /// How often the instruction had run.
    count: u64,
    operands: [Vector; 4],
}

impl Cpu {
    /// Whether the latest step ran a vector instruction to its end.
    pub fn latest_is_fresh(&self) -> bool {
        let Some(latest) = self.latest_vector else {
            return false;
        };
        let was_last = self.last == Some(self.program.vectors[latest as usize].at);
        was_last && matches!(self.fault, None | Some(Exception::InstructionLimit))
    }

    /// The latest vector instruction, worked again to find where each lane of its result came from.
    pub fn trace(&self) -> Option<(&VectorInstruction, Trace)> {
        let vector = &self.program.vectors[self.latest_vector? as usize];
        let operands = self.operands_of(vector);
        let trace = vector
            .form
            .operation
            .trace(&operands, vector.slots.immediate);
        Some((vector, trace))
    }

    /// What the latest vector instruction read.
    fn operands_of(&self, latest: &VectorInstruction) -> [Vector; 4] {
        if let Some(kept) = &self.kept_operands
            && kept.at == latest.at
            && kept.count == self.counts[latest.at as usize]
        {
            return kept.operands;
        }
        latest.slots.sources.map(|slot| {
            if slot == latest.slots.target {
                self.overwritten
            } else {
                self.vectors[usize::from(slot)]
            }
        })
    }

    /// Saves what the latest vector instruction read, before a poke changes its registers.
    pub(crate) fn keep_operands(&mut self) {
        let Some(latest) = self.latest_vector else {
            return;
        };
        let latest = &self.program.vectors[latest as usize];
        self.kept_operands = Some(Box::new(KeptOperands {
            at: latest.at,
            count: self.counts[latest.at as usize],
            operands: self.operands_of(latest),
        }));
    }

    /// Runs the program's vector instruction `index` by its shortcut.
    #[inline(always)]
    pub(crate) fn run_inlined(&mut self, inlined: &Inlined, index: u64) {
        let target = usize::from(inlined.shortcut.slots.target) % SLOTS;
        let zeroes_upper = inlined.zeroes_upper;
        self.remember(index, target);
        inlined.shortcut.run(&mut self.vectors);
        if zeroes_upper {
            self.zero_upper_half(target);
        }
    }

    /// Runs the program's vector instruction `index` on its slots, and returns the flags.
    #[inline(always)]
    pub(crate) fn run_operation(&mut self, vector: &VectorInstruction, index: u64) -> u32 {
        let target = usize::from(vector.slots.target) % SLOTS;
        let zeroes_upper = vector.form.zeroes_upper;
        self.remember(index, target);
        let flags = vector.form.operation.run(&mut self.vectors, &vector.slots);
        if zeroes_upper {
            self.zero_upper_half(target);
        }
        flags
    }

    /// Keeps what [`Cpu::trace`] will need.
    #[inline(always)]
    fn remember(&mut self, index: u64, target: usize) {
        self.latest_vector = Some(index as u32);
        self.overwritten = self.vectors[target];
    }

    /// AVX's instructions on `xmm` registers clear the rest of their `ymm` register.
    #[inline(always)]
    fn zero_upper_half(&mut self, slot: usize) {
        self.vectors[slot][16..].copy_from_slice(&[0; 16]);
    }

    /// Runs a vector instruction that uses memory, a general register or the flags.
    #[inline(never)]
    pub(crate) fn run_vector(
        &mut self,
        instruction: &Instruction,
        vector: &VectorInstruction,
    ) -> Outcome {
        let bytes = u32::from(vector.form.memory_bytes);
        let mut address = 0;
        if instruction.detail != 0 {
            let access = Access {
                address: self.locate(&instruction.address),
                bytes,
                writes: instruction.detail == WRITES,
            };
            address = self.check_aligned(access, vector.form.alignment.into())?;
        }
        if instruction.detail == READS {
            self.load_vector(address, bytes);
        }
        for (slot, input) in (VECTOR_GENERAL..).zip(&vector.inputs) {
            let value = self.get(input.number) & u64::MAX >> (64 - 8 * input.bytes);
            let slot = &mut self.vectors[usize::from(slot)];
            *slot = Vector::default();
            slot[..8].copy_from_slice(&value.to_le_bytes());
        }

        let flags = self.run_operation(vector, instruction.constant);

        if instruction.detail == WRITES {
            self.store_vector(address, bytes);
        }
        if let Some(register) = vector.output {
            self.set(register, self.low_word(VECTOR_RESULT), instruction);
        }
        if vector.form.sets_flags {
            self.flags = Flags::from_bits(flags);
        }
        Ok(())
    }

    /// The low 64 bits of a vector slot.
    #[inline(always)]
    pub(crate) fn low_word(&self, slot: u8) -> u64 {
        let (words, _) = self.vectors[usize::from(slot)].as_chunks();
        u64::from_le_bytes(words[0])
    }

    #[inline(always)]
    fn check_aligned(&mut self, access: Access, alignment: u32) -> Outcome<u32> {
        if alignment > 1 && !access.address.is_multiple_of(alignment.into()) {
            self.log(access);
            return Err(Exception::Misaligned(access, alignment).into());
        }
        self.check(access)
    }

    #[inline(always)]
    fn load_vector(&mut self, address: u32, bytes: u32) {
        let loaded = &mut self.vectors[usize::from(VECTOR_LOADED)];
        *loaded = Vector::default();
        let (words, _) = loaded.as_chunks_mut();
        for (word, index) in words.iter_mut().zip(0..bytes.div_ceil(WORD_BYTES)) {
            let offset = index * WORD_BYTES;
            let size = (bytes - offset).min(WORD_BYTES);
            *word = self
                .memory
                .read(address.wrapping_add(offset), size)
                .to_le_bytes();
        }
    }

    #[inline(always)]
    fn store_vector(&mut self, address: u32, bytes: u32) {
        let (words, _) = self.vectors[usize::from(VECTOR_RESULT)].as_chunks();
        for (word, index) in words.iter().zip(0..bytes.div_ceil(WORD_BYTES)) {
            let offset = index * WORD_BYTES;
            let size = (bytes - offset).min(WORD_BYTES);
            self.memory.write(
                address.wrapping_add(offset),
                size,
                u64::from_le_bytes(*word),
            );
        }
    }
}
