//! A sum or a dot product on one pipeline whose stages can be joined up in two ways.

use super::clock::Clock;
use super::model::Problem;
use super::{MAX_STAGES, lists, stage_labels};
use lockstep_lab::fields::Fields;
use lockstep_pipelines::stages::Multifunction;
use lockstep_protocol::{Diagnostic, msg, named};
use lockstep_typed::Read;

const MAX_TERMS: u32 = 1024;

named! {
    enum Job { Sum = "sum", Dot = "dot" }
}

pub struct Config {
    pipeline: Multifunction,
    terms: u32,
}

pub fn declare(fields: &mut Fields) -> Config {
    let job = fields.field("job").choice("pipeline.job", Job::Dot);
    let terms = fields.field("terms").int(4, 2..=MAX_TERMS);
    let add = fields.data("add", "1 2 3 4 5 8", |field| field, read_lanes);
    let mut multiply = fields.when(job == Job::Dot, |fields| {
        fields.data("multiply", "1 6 7 8", |field| field, read_lanes)
    });
    if job == Job::Sum {
        multiply.clear();
    }
    let dynamic = fields.when(job == Job::Dot, |fields| {
        fields.field("dynamic").toggle(false)
    });
    let used = add.iter().chain(&multiply).max().map_or(1, |last| last + 1);
    let lanes = fields
        .field("total_stages")
        .folded()
        .follows(&["add", "multiply", "job"])
        .optional_int(used..=MAX_STAGES as u32);
    Config {
        pipeline: Multifunction {
            add,
            multiply,
            lanes: lanes.unwrap_or(used),
            dynamic,
        },
        terms,
    }
}

/// Users number the stages from 1, and the machine numbers its lanes from 0.
fn read_lanes(text: &str) -> Result<Read<Vec<u32>>, Diagnostic> {
    let path = lists::path(text)?;
    Ok(path.map(|stages| stages.iter().map(|stage| stage - 1).collect()))
}

impl Config {
    pub fn problem(self) -> Problem {
        let Self { pipeline, terms } = self;
        let schedule = pipeline.schedule(terms);
        let sums = terms - 1;
        let products = schedule.tasks - sums;
        let multiply = pipeline.multiply.len();
        let add = pipeline.add.len();
        let serial = u64::from(products) * multiply as u64 + u64::from(sums) * add as u64;

        let why_tasks_wait = if products == 0 {
            msg!("pipeline.work.operands")
        } else if pipeline.dynamic {
            msg!("pipeline.work.dynamic")
        } else {
            msg!("pipeline.work.static")
        };
        let operations = match products {
            0 => msg!("pipeline.work.sums"),
            _ => msg!("pipeline.work.products", products, multiply),
        };
        let operations = operations
            .with("sums", sums)
            .with("add", add)
            .with("serial", serial)
            .with("time", schedule.time());
        Problem {
            lanes: stage_labels(pipeline.lanes as usize),
            working: vec![why_tasks_wait, operations],
            results: vec![("operations", schedule.tasks.into())],
            clock: Clock::PLAIN,
            analysis: None,
            schedule,
            serial,
            products,
        }
    }
}
