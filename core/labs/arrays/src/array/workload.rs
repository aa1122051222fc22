//! A program assembled for one size of machine, with its data loaded.

use super::config::Config;
use super::data::LIST_KEYS;
use super::presets::Preset;
use lockstep_array::assembler::{self, Input, Listing, Output, Target};
use lockstep_array::serial::{List, Transfers};
use lockstep_array::{ArrayMachine, Hardware, Program};
use lockstep_lab::Refusal;
use lockstep_parts::formula::is_whole;
use lockstep_parts::memory::Memory;
use lockstep_parts::topology::Wiring;
use lockstep_protocol::{Diagnostic, Msg, Named, msg};
use std::rc::Rc;

const ILLIAC_WORDS: usize = 2048;

pub struct Workload {
    pub preset: Preset,
    pub hardware: Rc<Hardware>,
    pub program: Rc<Program>,
    pub listing: Listing,
    /// How many values the I/O processor loaded.
    pub loaded: usize,
    /// The lengths of the two input lists.
    pub counts: [usize; 2],
    /// The least and the greatest of the values loaded.
    pub range: Extremes,
    pub limit: u64,
    memory: Memory,
}

#[derive(Clone, Copy)]
pub struct Extremes {
    pub least: f64,
    pub greatest: f64,
}

impl Extremes {
    /// The extremes of no values, which any value replaces.
    pub const EMPTY: Self = Self {
        least: f64::MAX,
        greatest: f64::MIN,
    };

    pub fn include(&mut self, values: &[f64]) {
        for &value in values {
            self.least = self.least.min(value);
            self.greatest = self.greatest.max(value);
        }
    }
}

impl Workload {
    /// `pes` is the user's number of PEs, or 1 for the serial baseline.
    pub fn new(config: &Config, inputs: &[Vec<f64>; 2], pes: u32) -> Result<Self, Refusal> {
        // One PE in place of many has all their memory, and may take twice as many instructions.
        let stands_for = (config.pes / pes) as usize;
        let memory_words = config
            .memory
            .map(|words| (words as usize).saturating_mul(stands_for));
        let limit = u64::from(config.limit) * stands_for.min(2) as u64;

        let counts = [inputs[0].len(), inputs[1].len()];
        let target = Target {
            pes,
            counts,
            memory_words,
            word_bits: config.word_bits,
        };
        let (program, listing) = assembler::assemble(&config.program, target)?;
        let [values_typed, _] = config.data.typed();
        if values_typed && listing.inputs.is_empty() {
            let error = Diagnostic::error("bad-value", msg!("array.error.unread"));
            return Err(error.on("values").into());
        }

        let memory_words = memory_words.unwrap_or(declared_rows(&program).max(ILLIAC_WORDS));
        let hardware = Hardware::new(
            Wiring::new(config.topology, pes),
            memory_words,
            config.word_bits,
            config.unit_bits,
            config.timing,
        );
        let mut workload = Self {
            preset: config.preset,
            hardware: Rc::new(hardware),
            program: Rc::new(program),
            listing,
            loaded: 0,
            counts,
            range: Extremes::EMPTY,
            limit,
            memory: Memory::new(pes as usize),
        };
        workload.load(inputs)?;
        workload.check_outputs()?;
        Ok(workload)
    }

    /// Deals the lists that the program asks for out to the PEs' memories.
    fn load(&mut self, inputs: &[Vec<f64>; 2]) -> Result<(), Diagnostic> {
        let lists = inputs.iter().zip(LIST_KEYS);
        for (&Input { array, place }, (values, key)) in self.listing.inputs.iter().zip(lists) {
            let words = fitted(values, self.hardware.word_bits).map_err(|error| error.on(key))?;
            let array = &self.program.arrays[array];
            if let Err(index) = array.load(&self.hardware, &words, &mut self.memory) {
                return Err(place.error(msg!(
                    "array.error.unplaced",
                    index,
                    count = words.len(),
                    name = array.name.as_str(),
                    places = array.rows * self.hardware.pes()
                )));
            }
            self.loaded += words.len();
            self.range.include(&words);
        }
        Ok(())
    }

    /// Checks, before the run, that every value to be read out has a place in its array.
    fn check_outputs(&self) -> Result<(), Diagnostic> {
        for output in &self.listing.outputs {
            let Output::Array {
                array,
                count,
                place,
            } = *output
            else {
                continue;
            };
            let array = &self.program.arrays[array];
            if let Err(index) = array.unload(&self.hardware, count, &self.memory) {
                let name = array.name.as_str();
                return Err(place.error(msg!("array.error.unheld", index, name)));
            }
        }
        Ok(())
    }

    pub fn network_name(&self) -> Msg {
        Msg::within("topology", self.hardware.wiring.topology.name())
    }

    /// An instruction as the user wrote it.
    pub fn code(&self, pc: usize) -> &str {
        &self.listing.source[pc].text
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
        let mut inputs = Vec::new();
        for (&Input { array, .. }, count) in self.listing.inputs.iter().zip(self.counts) {
            inputs.push(List { array, count });
        }
        let mut outputs = Vec::new();
        for output in &self.listing.outputs {
            if let Output::Array { array, count, .. } = *output {
                outputs.push(List { array, count });
            }
        }
        Transfers {
            inputs,
            outputs,
            names_results: !self.listing.outputs.is_empty(),
        }
    }

    /// The values that the program names as its output, all in one list.
    pub fn output(&self, end: &ArrayMachine) -> Vec<f64> {
        let mut values = Vec::new();
        for output in &self.listing.outputs {
            match *output {
                Output::Scalar(scalar) => values.push(end.state.scalars[scalar]),
                Output::Array { array, count, .. } => {
                    let array = &self.program.arrays[array];
                    let list = array.unload(&self.hardware, count, &end.state.memory);
                    values.extend(list.unwrap_or_default());
                }
            }
        }
        values
    }
}

/// How many words of each PE's memory the program's arrays take.
pub fn declared_rows(program: &Program) -> usize {
    let last = program.arrays.last();
    last.map_or(0, |array| array.base + array.rows)
}

/// The values as words of this width. From 32 bits up, a value that is no such integer is a float.
fn fitted(values: &[f64], bits: u32) -> Result<Vec<f64>, Diagnostic> {
    if bits == 64 {
        return Ok(values.to_vec());
    }
    let bound = f64::from(1u32 << (bits - 1));
    let mut words = Vec::with_capacity(values.len());
    for (index, &value) in values.iter().enumerate() {
        let single = value as f32;
        if is_whole(value) && (-bound..bound).contains(&value) {
            words.push(value);
        } else if bits == 32 && single.is_finite() {
            words.push(single.into());
        } else {
            let problem = msg!("array.error.wide", nth = index + 1, value, bits);
            return Err(Diagnostic::error("out-of-range", problem));
        }
    }
    Ok(words)
}
