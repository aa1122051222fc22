//! How each lab is given a program and its input, and where its output and its cost are found.

use crate::dice::joined;
use crate::mark::Outcome;
use lockstep_lab::write_link;
use serde_json::Value;

/// The callers in C print this before the output, so a program may print what it likes.
const OUTPUT_MARK: &str = "output:";

const X86_CALLER: &str = include_str!("../../callers/x86.asm");
const HOST_CALLER: &str = include_str!("../../callers/host.c");
const GPU_CALLER: &str = include_str!("../../callers/gpu.cu");
const MPI_CALLER: &str = include_str!("../../callers/mpi.c");

/// These values of each lab's `limit` stop a program that never ends.
const ARRAY_LIMIT: &str = "50000";
const X86_LIMIT: &str = "100000";
const C_LIMIT: &str = "5000000";

/// The lab that a task is run in.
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
        match self {
            Self::Array => "array",
            Self::Vector => "vector",
            Self::X86 => "x86",
            Self::Intrinsics => "intrinsics",
            Self::Gpu => "gpu",
            Self::Threads => "threads",
            Self::Mpi => "mpi",
        }
    }

    /// What a program's cost is counted in.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Array | Self::Gpu => "cycles",
            Self::Vector => "beats",
            Self::X86 => "instructions",
            Self::Intrinsics => "operations",
            Self::Threads | Self::Mpi => "nanoseconds",
        }
    }

    /// The link that runs `program` on `input`, for which it should give `outputs` values.
    pub fn link(self, program: &str, input: &[u32], outputs: usize) -> String {
        let values = joined(input, " ");
        let count = input.len().to_string();
        let link = |pairs: &[(&str, &str)]| write_link(self.lab(), pairs.iter().copied());
        // The caller follows the program, so that messages give the student's own line numbers.
        let called_by = |caller: &str| format!("{program}\n{caller}");
        let with_stdin = |caller: &str| {
            link(&[
                ("program", &called_by(caller)),
                ("stdin", &format!("{count} {outputs}\n{values}\n")),
                ("limit", C_LIMIT),
            ])
        };
        match self {
            Self::Array | Self::Vector => link(&[
                ("program", program),
                ("values", &values),
                ("limit", ARRAY_LIMIT),
            ]),
            Self::X86 => link(&[
                ("program", &called_by(&x86_caller(input))),
                ("limit", X86_LIMIT),
            ]),
            Self::Intrinsics | Self::Threads => with_stdin(HOST_CALLER),
            Self::Gpu => with_stdin(GPU_CALLER),
            Self::Mpi => link(&[
                ("program", &called_by(MPI_CALLER)),
                ("limit", C_LIMIT),
                ("ranks", &count),
                ("args", &values),
            ]),
        }
    }

    /// The values that a program gave.
    pub fn output(self, outcome: &Outcome) -> Vec<f64> {
        let results = &outcome.results;
        match self {
            Self::Array => numbers_in(&results["output"]),
            Self::Vector => array_named(&results["arrays"], "y")
                .map(numbers_in)
                .unwrap_or_default(),
            Self::X86 => register_bytes(&results["registers"]),
            Self::Intrinsics | Self::Gpu | Self::Threads | Self::Mpi => {
                printed_numbers(&outcome.stdout)
            }
        }
    }

    pub fn cost(self, outcome: &Outcome) -> u64 {
        let count = |value: &Value| value.as_f64().unwrap_or_default() as u64;
        let results = &outcome.results;
        match self {
            Self::X86 => count(&results["instructions"]),
            Self::Intrinsics => {
                let functions = items_of(&results["functions"]).iter();
                functions
                    .filter(|function| function["name"] == "solve")
                    .map(|function| count(&function["scalar"]) + count(&function["vector"]))
                    .sum()
            }
            _ => count(&results["cycles"]),
        }
    }
}

/// The caller, with the two halves of `input` as its data.
fn x86_caller(input: &[u32]) -> String {
    let (first, second) = input.split_at(input.len() / 2);
    X86_CALLER
        .replace("FIRST", &joined(first, ", "))
        .replace("SECOND", &joined(second, ", "))
}

fn items_of(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn numbers_in(list: &Value) -> Vec<f64> {
    items_of(list).iter().filter_map(Value::as_f64).collect()
}

fn array_named<'a>(arrays: &'a Value, wanted: &str) -> Option<&'a Value> {
    let mut arrays = arrays.as_object()?.iter();
    let (_, array) = arrays.find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
    Some(array)
}

/// The bytes of the two registers that the caller loads the output into, lowest first.
fn register_bytes(registers: &Value) -> Vec<f64> {
    let mut bytes = Vec::new();
    for name in ["ymm0", "ymm1"] {
        let digits = registers[name].as_str().unwrap_or_default();
        for index in (0..digits.len() / 2).rev() {
            if let Ok(byte) = u8::from_str_radix(&digits[2 * index..][..2], 16) {
                bytes.push(f64::from(byte));
            }
        }
    }
    bytes
}

/// The numbers on the line that the caller printed.
fn printed_numbers(stdout: &str) -> Vec<f64> {
    let (_, output) = stdout.rsplit_once(OUTPUT_MARK).unwrap_or_default();
    let line = output.lines().next().unwrap_or_default();
    line.split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect()
}
