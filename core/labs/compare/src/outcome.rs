//! The figures of one run, read from the report that its lab gives.

use super::config::Problem;
use super::machines::Kind;
use lockstep_lab::{Report, Status};
use serde_json::Value;

/// Setting up the data and printing the answer are left out of both counts.
pub struct Outcome {
    pub cycles: u64,
    pub instructions: u64,
    pub answer: Vec<f64>,
}

impl Outcome {
    pub fn read(kind: Kind, problem: Problem, n: u32, report: &Report) -> Option<Self> {
        let (results, printed) = (&report.results, &report.stdout);
        let whole = count(&results["cycles"]).filter(|_| report.status == Status::Finished)?;
        let (cycles, instructions) = match kind {
            Kind::Scalar | Kind::Sse | Kind::Avx => {
                let solve = results["functions"]
                    .as_array()?
                    .iter()
                    .find(|known| known["name"] == "solve")?;
                let operations = count(&solve["scalar"])? + count(&solve["vector"])?;
                (operations, operations)
            }
            Kind::Cray => (whole, count(&results["instructions"])?),
            Kind::Illiac => (whole, report.steps),
            Kind::Bsp => (whole, count(&results["statements"])?),
            Kind::Gpu => (whole, count(&results["longest"]["instructions"])?),
            // These programs time themselves. The rest of the run is serial, at an instruction a nanosecond.
            Kind::OpenMp | Kind::Mpi => {
                let timed: u64 = printed.split_once(" ns")?.0.parse().ok()?;
                let all = match kind {
                    Kind::Mpi => results["compute_cycles"]
                        .as_array()?
                        .iter()
                        .filter_map(count)
                        .sum(),
                    _ => count(&results["instructions"])?,
                };
                (timed, (all + timed).checked_sub(whole)?)
            }
        };
        let mut answer = match kind {
            Kind::Cray => numbers(&results["arrays"][problem.target()])?,
            Kind::Illiac | Kind::Bsp => numbers(&results["output"])?,
            _ => {
                let words = printed.lines().next_back()?.split_ascii_whitespace();
                words
                    .map(|word| word.parse::<u32>().ok().map(f64::from))
                    .collect::<Option<_>>()?
            }
        };
        // The vector lab makes every array as long as the inputs.
        answer.truncate(problem.answers(n) as usize);
        Some(Self {
            cycles: cycles.max(1),
            instructions,
            answer,
        })
    }
}

fn count(value: &Value) -> Option<u64> {
    value.as_f64().map(|count| count as u64)
}

fn numbers(list: &Value) -> Option<Vec<f64>> {
    list.as_array()?.iter().map(Value::as_f64).collect()
}
