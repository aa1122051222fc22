//! How each lab is given a program and its input, and where its output and its cost are found.

use crate::dice::joined;
use crate::mark::Outcome;
use lockstep_lab::write_link;
use serde_json::Value;

/// The callers in C print this before the output, so a program may print what it likes.
const OUTPUT_MARK: &str = "output:";

#[derive(Clone, Copy)]
pub enum Rig {
    Array,
    Vector,
    X86,
    Intrinsics,
    Gpu,
    Threads,
    Mpi,
}

impl Rig {
    pub fn lab(self) -> &'static str {
        [
            "array",
            "vector",
            "x86",
            "intrinsics",
            "gpu",
            "threads",
            "mpi",
        ][self as usize]
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Array | Self::Gpu => "cycles",
            Self::Vector => "beats",
            Self::X86 => "instructions",
            Self::Intrinsics => "operations",
            Self::Threads | Self::Mpi => "nanoseconds",
        }
    }

    /// The caller follows the program, so that messages give the student's own line numbers. Each lab's `limit`
    /// stops a program that never ends.
    pub fn link(self, program: &str, input: &[u32], outputs: usize) -> String {
        let values = joined(input, " ");
        let in_c = |caller: &str| {
            vec![
                ("program", format!("{program}\n{caller}")),
                ("stdin", format!("{} {outputs}\n{values}\n", input.len())),
                ("limit", "5000000".to_owned()),
            ]
        };
        let mut pairs = match self {
            Self::Array | Self::Vector => {
                vec![
                    ("program", program.to_owned()),
                    ("values", values.clone()),
                    ("limit", "50000".to_owned()),
                ]
            }
            Self::X86 => {
                let (first, second) = input.split_at(input.len() / 2);
                let caller = include_str!("../../callers/x86.asm");
                let caller = caller
                    .replace("FIRST", &joined(first, ", "))
                    .replace("SECOND", &joined(second, ", "));
                vec![
                    ("program", format!("{program}\n{caller}")),
                    ("limit", "100000".to_owned()),
                ]
            }
            Self::Intrinsics | Self::Threads => in_c(include_str!("../../callers/host.c")),
            Self::Gpu => in_c(include_str!("../../callers/gpu.cu")),
            Self::Mpi => in_c(include_str!("../../callers/mpi.c")),
        };
        if let Self::Mpi = self {
            pairs.retain(|(key, _)| *key != "stdin");
            pairs.extend([("ranks", input.len().to_string()), ("args", values)]);
        }
        write_link(
            self.lab(),
            pairs.iter().map(|(key, value)| (*key, &**value)),
        )
    }

    pub fn output(self, outcome: &Outcome) -> Vec<f64> {
        let numbers = |list: &Value| {
            list.as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_f64)
                .collect()
        };
        let results = &outcome.results;
        match self {
            Self::Array => numbers(&results["output"]),
            Self::Vector => {
                let mut arrays = results["arrays"].as_object().into_iter().flatten();
                arrays
                    .find(|(name, _)| name.eq_ignore_ascii_case("y"))
                    .map_or(Vec::new(), |(_, y)| numbers(y))
            }
            Self::X86 => ["ymm0", "ymm1"]
                .iter()
                .filter_map(|name| results["registers"][name].as_str())
                .flat_map(|digits| {
                    (0..digits.len() / 2)
                        .rev()
                        .map(|byte| &digits[2 * byte..][..2])
                })
                .filter_map(|byte| u8::from_str_radix(byte, 16).ok().map(f64::from))
                .collect(),
            _ => {
                let printed = outcome
                    .stdout
                    .rsplit_once(OUTPUT_MARK)
                    .and_then(|(_, rest)| rest.lines().next());
                printed
                    .unwrap_or_default()
                    .split_whitespace()
                    .filter_map(|word| word.parse().ok())
                    .collect()
            }
        }
    }

    pub fn cost(self, outcome: &Outcome) -> u64 {
        let count = |value: &Value| value.as_f64().unwrap_or_default() as u64;
        let results = &outcome.results;
        match self {
            Self::X86 => count(&results["instructions"]),
            Self::Intrinsics => {
                let functions = results["functions"].as_array().into_iter().flatten();
                let solve = functions.filter(|function| function["name"] == "solve");
                solve
                    .map(|function| count(&function["scalar"]) + count(&function["vector"]))
                    .sum()
            }
            _ => count(&results["cycles"]),
        }
    }
}
