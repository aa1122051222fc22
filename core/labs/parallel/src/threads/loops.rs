//! Each shared loop's iterations, by the thread that runs them.

use super::job::Job;
use lockstep_protocol::models::{Chunk, Loop, Picture};
use lockstep_protocol::{Named, Panel, Width, msg};
use lockstep_threads::ThreadMachine;
use lockstep_threads::log::{self, SharedLoop};
use lockstep_threads::schedule::{Plan, Schedule};

/// As it would be written.
pub fn clause(plan: &Plan) -> String {
    match plan.chunk {
        _ if plan.schedule == Schedule::Sections => "sections".to_owned(),
        0 => format!("schedule({})", plan.schedule.name()),
        chunk => format!("schedule({}, {chunk})", plan.schedule.name()),
    }
}

pub fn panel(job: &Job, now: &ThreadMachine, end: &ThreadMachine) -> Option<Panel> {
    let strip = |shared: &SharedLoop| {
        let (all, last) = (shared.plan.iterations, shared.chunks.last()?);
        let (shown, line, clause) = (
            last.first + last.count,
            job.files.line(shared.pos),
            clause(&shared.plan),
        );
        let title = if shown < all {
            msg!("threads.loop.start", shown)
        } else {
            msg!("threads.loop")
        };
        let chunk = |own: &log::Chunk| Chunk {
            first: own.first,
            count: own.count,
            owner: own.thread.into(),
            taken: own.step <= now.step,
        };
        let title = title
            .with("line", line)
            .with("clause", clause)
            .with("all", all);
        Some(Loop {
            title,
            iterations: shown,
            chunks: shared.chunks.iter().map(chunk).collect(),
        })
    };
    let loops: Vec<Loop> = end
        .log
        .loops
        .iter()
        .filter_map(|shared| strip(shared))
        .collect();
    (!loops.is_empty()).then(|| {
        Panel::new(
            "loops",
            msg!("threads.loops"),
            Width::BesideEditor,
            Picture::Owners(loops).into(),
        )
    })
}
