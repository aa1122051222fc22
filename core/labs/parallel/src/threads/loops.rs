//! Each shared loop's iterations, coloured by the thread that runs them.

use lockstep_labs_c::files::Files;
use lockstep_protocol::loops::{Chunk, Loop};
use lockstep_protocol::{Body, Named, Panel, Width, msg};
use lockstep_threads::log::SharedLoop;
use lockstep_threads::{Plan, Schedule, ThreadMachine};

/// The loop's schedule, as a program would write it.
pub fn clause(plan: &Plan) -> String {
    if plan.schedule == Schedule::Sections {
        return "sections".to_owned();
    }
    match plan.chunk {
        0 => format!("schedule({})", plan.schedule.name()),
        chunk => format!("schedule({}, {chunk})", plan.schedule.name()),
    }
}

pub fn panel(files: &Files, now: &ThreadMachine, end: &ThreadMachine) -> Option<Panel> {
    let logged = end.log.loops.iter();
    let strips: Vec<Loop> = logged
        .filter_map(|shared| strip(files, shared, now.step))
        .collect();
    if strips.is_empty() {
        return None;
    }
    let title = msg!("threads.loops");
    let body = Body::Loops(strips);
    Some(Panel::new("loops", title, Width::Half, body))
}

/// One loop as it stands at a step, unless it had no iterations.
fn strip(files: &Files, shared: &SharedLoop, step: u64) -> Option<Loop> {
    let last = shared.chunks.last()?;
    let shown = last.first + last.count;
    let title = if shown < shared.plan.iterations {
        msg!("threads.loop.start", shown)
    } else {
        msg!("threads.loop")
    };
    let chunks = shared.chunks.iter().map(|chunk| Chunk {
        first: chunk.first,
        count: chunk.count,
        owner: chunk.thread.into(),
        taken: chunk.step <= step,
    });
    Some(Loop {
        title: title
            .with("line", files.line(shared.pos))
            .with("clause", clause(&shared.plan))
            .with("all", shared.plan.iterations),
        iterations: shown,
        chunks: chunks.collect(),
    })
}
