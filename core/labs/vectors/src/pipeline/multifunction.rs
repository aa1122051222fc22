//! A sum or a dot product on one pipeline whose stages can be joined up in two ways.

use super::running::Problem;
use super::times::Clock;
use super::{MAX_STAGES, lists};
use lockstep_lab::fields::Fields;
use lockstep_pipelines::stages::Multifunction;
use lockstep_protocol::{Msg, msg, named};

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
    let path = |text: &str| {
        Ok(lists::path(text)?
            .map(|stages| stages.iter().map(|stage| stage - 1).collect::<Vec<_>>()))
    };
    let add = fields.data("add", "1 2 3 4 5 8", |field| field, path);
    let (multiply, dynamic) = fields.when(job == Job::Dot, |fields| {
        (
            fields.data("multiply", "1 6 7 8", |field| field, path),
            fields.field("dynamic").toggle(false),
        )
    });
    let multiply = if job == Job::Dot {
        multiply
    } else {
        Vec::new()
    };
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

impl Config {
    pub fn problem(self) -> Problem {
        let Self { pipeline, terms } = self;
        let schedule = pipeline.schedule(terms);
        let (products, sums) = (schedule.tasks - (terms - 1), terms - 1);
        let (multiply, add) = (pipeline.multiply.len(), pipeline.add.len());
        let serial = u64::from(products) * multiply as u64 + u64::from(sums) * add as u64;
        let waits = match pipeline.dynamic {
            _ if products == 0 => msg!("pipeline.work.operands"),
            true => msg!("pipeline.work.dynamic"),
            false => msg!("pipeline.work.static"),
        };
        let count = if products == 0 {
            msg!("pipeline.work.sums")
        } else {
            msg!("pipeline.work.products", products, multiply)
        };
        Problem {
            lanes: (1..=pipeline.lanes)
                .map(|stage| Msg::plain(format!("S{stage}")))
                .collect(),
            working: vec![
                waits,
                count
                    .with("sums", sums)
                    .with("add", add)
                    .with("serial", serial)
                    .with("time", schedule.time()),
            ],
            results: vec![("operations", schedule.tasks.into())],
            clock: Clock::PLAIN,
            analysis: None,
            schedule,
            serial,
            products,
        }
    }
}
