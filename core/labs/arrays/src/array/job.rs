//! A program assembled for one size of machine, with its data loaded.

use super::config::Config;
use super::presets::Preset;
use lockstep_array::assembler::{self, Listing, Output, Target};
use lockstep_array::serial::{List, Transfers};
use lockstep_array::{ArrayMachine, Hardware, Program};
use lockstep_lab::Refusal;
use lockstep_parts::formula::is_whole;
use lockstep_parts::memory::Memory;
use lockstep_parts::topology::Wiring;
use lockstep_protocol::{Diagnostic, msg};
use std::rc::Rc;

const ILLIAC_WORDS: usize = 2048;

pub struct Job {
    pub preset: Preset,
    pub hardware: Rc<Hardware>,
    pub program: Rc<Program>,
    pub listing: Listing,
    pub loaded: usize,
    /// The lengths of the two input lists.
    pub counts: [usize; 2],
    /// The least and the greatest of the values loaded.
    pub range: (f64, f64),
    pub limit: u64,
    memory: Memory,
}

impl Job {
    pub fn new(config: &Config, inputs: &[Vec<f64>; 2], pes: u32) -> Result<Self, Refusal> {
        // One PE in place of many has all their memory, and may take as many instructions as they did together.
        let stands_for = (config.pes / pes) as usize;
        let memory_words = config
            .memory
            .map(|words| (words as usize).saturating_mul(stands_for));
        let counts = [inputs[0].len(), inputs[1].len()];
        let (program, listing) = assembler::assemble(
            &config.program,
            Target {
                pes,
                counts,
                memory_words,
                word_bits: config.word_bits,
            },
        )?;
        if listing.inputs.is_empty() && config.typed()[0] {
            return Err(Diagnostic::error("bad-value", msg!("array.error.unread"))
                .on("values")
                .into());
        }
        let declared = program
            .arrays
            .last()
            .map_or(0, |array| array.base + array.rows);
        let memory_words = memory_words.unwrap_or(declared.max(ILLIAC_WORDS));
        let hardware = Hardware::new(
            Wiring::new(config.topology, pes),
            memory_words,
            config.word_bits,
            config.unit_bits,
            config.timing,
        );

        let (mut memory, mut loaded, mut range) =
            (Memory::new(pes as usize), 0, (f64::MAX, f64::MIN));
        for ((&(array, place), values), key) in
            listing.inputs.iter().zip(inputs).zip(["values", "weights"])
        {
            let words = fitted(values, config.word_bits).map_err(|fault| fault.on(key))?;
            let array = &program.arrays[array];
            array
                .load(&hardware, &words, &mut memory)
                .map_err(|index| {
                    place.error(msg!(
                        "array.error.unplaced",
                        index,
                        count = words.len(),
                        name = array.name.as_str(),
                        places = array.rows * pes as usize
                    ))
                })?;
            loaded += words.len();
            range = words
                .iter()
                .fold(range, |(low, high), &word| (low.min(word), high.max(word)));
        }
        for output in &listing.outputs {
            if let Output::Array(array, count, place) = *output {
                let array = &program.arrays[array];
                let missing = |index| {
                    place.error(msg!(
                        "array.error.unheld",
                        index,
                        name = array.name.as_str()
                    ))
                };
                array.unload(&hardware, count, &memory).map_err(missing)?;
            }
        }
        let limit = u64::from(config.limit) * stands_for.min(2) as u64;
        Ok(Self {
            preset: config.preset,
            hardware: Rc::new(hardware),
            program: Rc::new(program),
            listing,
            loaded,
            counts,
            range,
            limit,
            memory,
        })
    }

    pub fn start(&self) -> ArrayMachine {
        ArrayMachine::new(
            self.hardware.clone(),
            self.program.clone(),
            self.memory.clone(),
            self.limit,
        )
    }

    pub fn transfers(&self) -> Transfers {
        let inputs = self.listing.inputs.iter().zip(self.counts);
        let outputs = self
            .listing
            .outputs
            .iter()
            .filter_map(|output| match *output {
                Output::Array(array, count, _) => Some(List { array, count }),
                Output::Scalar(_) => None,
            });
        Transfers {
            inputs: inputs
                .map(|(&(array, _), count)| List { array, count })
                .collect(),
            outputs: outputs.collect(),
            names_results: !self.listing.outputs.is_empty(),
        }
    }

    pub fn output(&self, end: &ArrayMachine) -> Vec<f64> {
        let values = |output: &Output| match *output {
            Output::Scalar(scalar) => vec![end.state.scalars[scalar]],
            Output::Array(array, count, _) => self.program.arrays[array]
                .unload(&self.hardware, count, &end.state.memory)
                .unwrap_or_default(),
        };
        self.listing
            .outputs
            .iter()
            .map(values)
            .collect::<Vec<_>>()
            .concat()
    }
}

/// The values as words of this width. From 32 bits up, a value that is no such integer is a float.
fn fitted(values: &[f64], bits: u32) -> Result<Vec<f64>, Diagnostic> {
    if bits == 64 {
        return Ok(values.to_vec());
    }
    let bound = f64::from(1u32 << (bits - 1));
    let word = |(index, &value): (usize, &f64)| match f64::from(value as f32) {
        _ if is_whole(value) && (-bound..bound).contains(&value) => Ok(value),
        rounded if bits == 32 && rounded.is_finite() => Ok(rounded),
        _ => Err(Diagnostic::error(
            "out-of-range",
            msg!("array.error.wide", nth = index + 1, value, bits),
        )),
    };
    values.iter().enumerate().map(word).collect()
}
