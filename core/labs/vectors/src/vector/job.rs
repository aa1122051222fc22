//! A program assembled, with its data and its rules.

use super::config::Config;
use lockstep_lab::Refusal;
use lockstep_protocol::{Diagnostic, msg};
use lockstep_vector::assembler::{self, Listing, Named, Target};
use lockstep_vector::timing::{Convention, Rules};
use lockstep_vector::{MASK, Program, Start, VectorMachine};
use std::rc::Rc;

pub struct Job {
    pub program: Rc<Program>,
    pub listing: Listing,
    pub rules: Rules,
    pub clock_ns: f64,
    pub scalar_cycles: Option<u32>,
    pub limit: u64,
    start: Start,
    stdin: Rc<[u8]>,
}

impl Job {
    pub fn new(config: &Config, source: &str) -> Result<Self, Refusal> {
        let (elements, [values, weights]) = (config.elements, &config.values);
        let (program, start, listing) = assembler::assemble(
            source,
            &Target {
                elements,
                values,
                weights,
            },
        )?;
        for ((given, taken), key) in config
            .values
            .iter()
            .zip(listing.takes)
            .zip(["values", "weights"])
            .filter(|((given, _), _)| !given.is_empty())
        {
            let problem = match (
                taken,
                given
                    .iter()
                    .find(|&&value| f64::from(value as i32) != value),
            ) {
                (None, _) => msg!("vector.error.unread"),
                (Some(4), Some(&value)) => msg!("vector.error.not-word", value),
                _ if listing.is_bare && given.len() != elements as usize => {
                    msg!("vector.error.count", count = elements, given = given.len())
                }
                _ => continue,
            };
            return Err(Diagnostic::error("bad-value", problem).on(key).into());
        }
        // The 1 + unit + 1 exercises have registers as long as their vectors.
        let unbounded = program.exercise && config.rules.convention == Convention::Beats;
        let rules = Rules {
            longest: if unbounded {
                u32::MAX
            } else {
                config.rules.longest
            },
            ..config.rules
        };
        if let Some(pc) = listing
            .once_only
            .filter(|_| program.exercise && elements > rules.longest)
        {
            return Err(listing.source[pc]
                .1
                .fault(
                    "unsupported",
                    msg!("vector.error.strips", elements, longest = rules.longest),
                )
                .into());
        }
        let Config {
            clock_ns,
            scalar_cycles,
            limit,
            ..
        } = *config;
        Ok(Self {
            program: Rc::new(program),
            listing,
            rules,
            clock_ns,
            scalar_cycles,
            limit,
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

    pub fn code(&self, pc: usize) -> &str {
        &self.listing.source[pc].0
    }

    pub fn vector_name(&self, register: u8) -> &str {
        self.listing
            .vectors
            .get(&register)
            .filter(|_| register != MASK)
            .map_or("VM", String::as_str)
    }

    pub fn array(&self, array: &Named, machine: &VectorMachine) -> Vec<f64> {
        let element = |index| {
            machine
                .memory
                .load_element(array.address + array.size * index, array.size == 4)
                .ok()
        };
        (0..array.count).filter_map(element).collect()
    }

    pub fn mflops(&self, flops: f64, cycles: f64) -> f64 {
        1000.0 * flops / (cycles.max(1.0) * self.clock_ns)
    }
}
