//! Who waits for whom in a deadlock, in words and as a graph.

use super::names;
use crate::files::Files;
use lockstep_cc::Pos;
use lockstep_protocol::waits::{Waiter, Waits};
use lockstep_protocol::{Body, Msg, Panel, Width, msg, waits};
use lockstep_threads::{ThreadId, ThreadMachine, Wait};
use lockstep_vm::fault::Fault;

const MOST_WAITERS: usize = 16;
const MOST_ARROWS_EACH: usize = 4;

pub struct Blocked {
    thread: ThreadId,
    wait: Wait,
    pub pos: Pos,
}

pub fn has_happened(machine: &ThreadMachine) -> bool {
    let fatal = machine.reports.fatal.as_ref();
    fatal.is_some_and(|report| matches!(report.fault, Fault::Deadlock))
}

/// The threads that are waiting. Those that only wait for the others to end say least about the
/// cause, so they come last.
pub fn blocked_threads(machine: &ThreadMachine) -> Vec<Blocked> {
    let mut blocked = Vec::new();
    let mut bystanders = Vec::new();
    for thread in machine.threads() {
        let worker = &machine.workers[thread];
        let Some(wait) = worker.wait() else {
            continue;
        };
        let pos = worker.pos();
        let list = match wait {
            Wait::Join { .. } | Wait::RegionEnd => &mut bystanders,
            _ => &mut blocked,
        };
        list.push(Blocked { thread, wait, pos });
    }
    blocked.append(&mut bystanders);
    blocked
}

/// Threads that wait for the same thing at the same place are named together.
pub fn who_waits(files: &Files, machine: &ThreadMachine) -> Msg {
    let blocked = blocked_threads(machine);
    let clauses = blocked.iter().enumerate().filter_map(|(index, own)| {
        let is_alike = |other: &&Blocked| other.wait == own.wait && other.pos == own.pos;
        if blocked[..index].iter().any(|other| is_alike(&other)) {
            return None;
        }
        let clause = match blocked[index + 1..].iter().filter(is_alike).count() {
            0 => msg!("threads.fault.stuck"),
            more => msg!("threads.fault.stuck-together", more),
        };
        let clause = clause
            .with("who", names::thread(own.thread))
            .with("what", names::wait(machine, own.wait))
            .with("line", files.line(own.pos));
        Some(clause)
    });
    names::listed(clauses)
}

/// The wait-for graph, if the machine is deadlocked.
pub fn panel(files: &Files, now: &ThreadMachine) -> Option<Panel> {
    if !has_happened(now) {
        return None;
    }
    let mut blocked = blocked_threads(now);
    if blocked.is_empty() {
        return None;
    }
    blocked.truncate(MOST_WAITERS);

    // The graph has the blocked threads and, while there is room, any others that they wait for.
    let mut shown: Vec<ThreadId> = blocked.iter().map(|own| own.thread).collect();
    let mut arrows = Vec::new();
    for (from, waiter) in blocked.iter().enumerate() {
        let awaited = now.awaited_by(waiter.thread);
        for other in awaited.into_iter().take(MOST_ARROWS_EACH) {
            if !shown.contains(&other) && shown.len() < MOST_WAITERS {
                shown.push(other);
            }
            if let Some(to) = shown.iter().position(|&known| known == other) {
                arrows.push(waits::Wait {
                    from: from as u32,
                    to: to as u32,
                    what: names::wait(now, waiter.wait),
                });
            }
        }
    }

    let waiters = shown.into_iter().map(|thread| node(files, now, thread));
    let waiters = waiters.collect();
    let body = Body::Waits(Waits { waiters, arrows });
    let title = msg!("threads.waits");
    Some(Panel::new("waits", title, Width::Half, body))
}

fn node(files: &Files, now: &ThreadMachine, thread: ThreadId) -> Waiter {
    let worker = &now.workers[thread];
    let state = if worker.is_alive() {
        files.line(worker.pos())
    } else {
        msg!("threads.state.ended")
    };
    Waiter {
        owner: thread.into(),
        name: names::thread(thread),
        state,
    }
}
