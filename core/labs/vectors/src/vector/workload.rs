//! A program assembled, with its data and its rules.

use super::config::{Config, LIST_KEYS};
use lockstep_lab::Refusal;
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_vector::assembler::{self, Listing, Named, Target};
use lockstep_vector::timing::{Convention, Rules};
use lockstep_vector::{MASK, Program, Start, VectorMachine};
use std::rc::Rc;

pub struct Workload {
    pub program: Rc<Program>,
    pub listing: Listing,
    pub rules: Rules,
    pub clock_ns: f64,
    pub scalar_cycles: Option<u32>,
    pub limit: u64,
    start: Start,
    stdin: Rc<[u8]>,
}

impl Workload {
    pub fn new(config: &Config, source: &str) -> Result<Self, Refusal> {
        let elements = config.elements;
        let [values, weights] = &config.values;
        let target = Target {
            elements,
            values,
            weights,
        };
        let (program, start, listing) = assembler::assemble(source, &target)?;
        for (list, key) in LIST_KEYS.into_iter().enumerate() {
            if let Some(problem) = list_problem(config, &listing, list) {
                return Err(Diagnostic::error("bad-value", problem).on(key).into());
            }
        }

        let mut rules = config.rules;
        if program.exercise && rules.convention == Convention::Beats {
            // The books that count beats give their exercises registers as long as their vectors.
            rules.longest = u32::MAX;
        }
        let needs_strips = program.exercise && elements > rules.longest;
        if needs_strips && let Some(pc) = listing.once_only {
            let place = listing.source[pc].place;
            let problem = msg!("vector.error.strips", elements, longest = rules.longest);
            return Err(place.fault("unsupported", problem).into());
        }
        Ok(Self {
            program: Rc::new(program),
            listing,
            rules,
            clock_ns: config.clock_ns,
            scalar_cycles: config.scalar_cycles,
            limit: config.limit,
            start,
            stdin: config.stdin.as_bytes().into(),
        })
    }

    pub fn start(&self) -> VectorMachine {
        VectorMachine::new(
            self.program.clone(),
            &self.start,
            self.rules,
            self.stdin.clone(),
            self.limit,
        )
    }

    /// Whether an address is in the data that the program starts with, below the heap and the stack.
    pub fn is_static(&self, address: u32) -> bool {
        if self.listing.is_bare {
            return !super::places::is_stack(address);
        }
        address < self.start.memory.heap
    }

    /// An instruction as the user wrote it.
    pub fn code(&self, pc: usize) -> &str {
        &self.listing.source[pc].text
    }

    /// An instruction's line, unless `pc` is past the end of the program.
    pub fn line(&self, pc: usize) -> Option<u32> {
        Some(self.listing.source.get(pc)?.place.line)
    }

    pub fn vector_name(&self, register: u8) -> &str {
        match self.listing.vectors.get(&register) {
            Some(name) if register != MASK => name,
            _ => "VM",
        }
    }

    /// The values that a made-up array now has.
    pub fn array(&self, array: &Named, machine: &VectorMachine) -> Vec<f64> {
        let element = |index| {
            let address = array.address + array.size * index;
            machine.memory.load_element(address, array.size == 4).ok()
        };
        (0..array.count).filter_map(element).collect()
    }

    pub fn mflops(&self, flops: f64, cycles: f64) -> f64 {
        1000.0 * flops / (cycles.max(1.0) * self.clock_ns)
    }

    pub fn mflops_of(&self, end: &VectorMachine) -> f64 {
        self.mflops(end.counts.flops as f64, end.cycles() as f64)
    }
}

/// Why the program cannot take one of the user's two lists, if it cannot.
fn list_problem(config: &Config, listing: &Listing, list: usize) -> Option<Msg> {
    let values = &config.values[list];
    if values.is_empty() {
        return None;
    }
    let Some(element_bytes) = listing.takes[list] else {
        return Some(msg!("vector.error.unread"));
    };
    let is_word = |value: f64| f64::from(value as i32) == value;
    if element_bytes == 4
        && let Some(&value) = values.iter().find(|&&value| !is_word(value))
    {
        return Some(msg!("vector.error.not-word", value));
    }
    let count = config.elements;
    if listing.is_bare && values.len() != count as usize {
        return Some(msg!("vector.error.count", count, given = values.len()));
    }
    None
}
