//! The instructions that each function ran, and the speedup of vector versions over a scalar one.

use lockstep_x86::Cpu;

/// Only this many functions are tried as the stem of another's name.
const MOST_STEMS: usize = 100;

pub struct Function {
    pub name: String,
    /// Its own instructions, without those of the functions that it calls.
    pub instructions: u64,
    /// How many of those were vector instructions.
    pub vectors: u64,
    /// Its speedup over the scalar version, if it is a vector version.
    pub speedup: Option<f64>,
    /// Whether it is the scalar version.
    pub is_baseline: bool,
}

/// The functions that ran.
pub fn functions(end: &Cpu) -> Vec<Function> {
    let program = &end.program;
    let mut functions: Vec<Function> = program
        .functions
        .iter()
        .map(|function| counted(end, &function.name, function.start))
        .filter(|function| function.instructions > 0)
        .collect();
    let Some(baseline) = find_baseline(&functions) else {
        return functions;
    };
    functions[baseline].is_baseline = true;
    let scalar = functions[baseline].instructions as f64;
    let mut all = program.functions.iter();
    let entry = all.find(|function| function.start == program.entry);
    for function in &mut functions {
        // The entry point only calls the versions, so it is not one of them.
        let is_entry = entry.is_some_and(|entry| entry.name == function.name);
        if function.vectors > 0 && !function.is_baseline && !is_entry {
            function.speedup = Some(scalar / function.instructions as f64);
        }
    }
    functions
}

fn counted(end: &Cpu, name: &str, start: u32) -> Function {
    let body = end.program.function_around(start);
    let all_vectors = &end.program.vectors;
    let first = all_vectors.partition_point(|vector| vector.at < body.start);
    let vectors = all_vectors[first..]
        .iter()
        .take_while(|vector| vector.at < body.end);
    let counts = &end.counts[body.start as usize..body.end as usize];
    Function {
        name: if name.is_empty() { "—" } else { name }.to_owned(),
        instructions: counts.iter().sum(),
        vectors: vectors.map(|vector| end.counts[vector.at as usize]).sum(),
        speedup: None,
        is_baseline: false,
    }
}

/// The scalar version has `scalar` in its name, or else a name that a vector version's starts with.
fn find_baseline(functions: &[Function]) -> Option<usize> {
    let says_scalar = |function: &Function| function.name.to_ascii_lowercase().contains("scalar");
    let is_stem = |stem: &Function| {
        let is_version = |other: &Function| other.vectors > 0 && other.name.starts_with(&stem.name);
        stem.vectors == 0 && functions.iter().any(is_version)
    };
    let named = functions.iter().position(says_scalar);
    named.or_else(|| functions.iter().take(MOST_STEMS).position(is_stem))
}
