//! What the sentences call a thread, a place in memory and a wait.

use crate::elements;
use lockstep_protocol::{Msg, msg};
use lockstep_threads::{ThreadId, ThreadMachine, Wait};
use lockstep_vm::fault::MemoryAccess;
use lockstep_vm::inspect::Named;
use lockstep_vm::libc::Caller;
use lockstep_vm::memory::Kind;

/// Every lock, condition, semaphore and barrier is one `int`.
const SYNC_OBJECT_BYTES: u64 = 4;
const MOST_LISTED: usize = 4;

/// A thread's name inside a sentence.
pub fn thread(thread: ThreadId) -> Msg {
    msg!("threads.thread", who = thread.to_string())
}

/// A thread's name at the start of a sentence, or as a heading.
pub fn subject(thread: ThreadId) -> Msg {
    msg!("threads.subject", who = thread.to_string())
}

/// Names what an access touches, as in `grid[2][3]` or `queue.count`, given its object's name.
/// Allocated memory counts as an array.
pub fn element(access: &MemoryAccess, object_name: Option<&Named>) -> Option<String> {
    let (Some(named), Some(_)) = (object_name, access.object) else {
        return None;
    };
    if let Some(element) = elements::element(named, access, 1) {
        return Some(element);
    }
    let index = access.offset / access.size.max(1) as i64;
    Some(format!("{}[{index}]", named.name))
}

/// Names a lock, a condition, a semaphore or a barrier.
pub fn sync_object(now: &ThreadMachine, address: u64) -> Msg {
    let access = now.memory.access_at(address, 0, SYNC_OBJECT_BYTES, false);
    // The lock of a critical section is the string literal that holds the section's name.
    if let Some(object) = access.object
        && object.kind == Kind::Literal
    {
        let name = Caller::HOST.string(&now.memory, address);
        return match name.as_deref() {
            Ok("") | Err(_) => Msg::plain("critical"),
            Ok(name) => Msg::plain(format!("critical({name})")),
        };
    }
    match element(&access, now.name_at(address).as_ref()) {
        Some(name) => Msg::plain(name),
        None => msg!("c.unnamed"),
    }
}

/// Says what is waited for, in a word or two.
pub fn wait(now: &ThreadMachine, wait: Wait) -> Msg {
    match wait {
        Wait::Lock { address, .. }
        | Wait::Condition(address)
        | Wait::Semaphore(address)
        | Wait::Barrier(address) => sync_object(now, address),
        Wait::Outside => msg!("c.together.outside"),
        Wait::Join { thread: other, .. } => msg!("threads.wait.join", other = thread(other)),
        Wait::Future(_) => msg!("threads.wait.future"),
        Wait::Dependences => msg!("threads.wait.dependences"),
        Wait::TeamBarrier => msg!("threads.wait.barrier"),
        Wait::RegionEnd => msg!("threads.wait.end"),
        Wait::ChildTasks | Wait::DescendantTasks => msg!("threads.wait.tasks"),
        Wait::Ordered => msg!("threads.wait.turn"),
    }
}

/// Strings the first few clauses together, and says if there are more.
pub fn listed(mut clauses: impl Iterator<Item = Msg>) -> Msg {
    let all = clauses
        .by_ref()
        .take(MOST_LISTED)
        .reduce(|first, second| msg!("threads.both", first, second))
        .unwrap_or_else(|| Msg::plain(""));
    if clauses.next().is_some() {
        msg!("threads.and-so-on", all)
    } else {
        all
    }
}
