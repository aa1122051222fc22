//! The lab opens at what went wrong, or else where threads wait for each other or share out tasks,
//! or else at the last step with all of them at work.

use super::checks;
use lockstep_lab::opening::{Interest, Opening};
use lockstep_labs_c::files::Files;
use lockstep_threads::{Event, ThreadMachine, Wait};

const WAITS_AT_BARRIER: u8 = 1;
const WAITS_FOR_LOCK: u8 = 2;
const TAKES_TASK: u8 = 3;
const WAITS_FOR_SIGNAL: u8 = 4;

pub fn opening(files: &Files, end: &ThreadMachine) -> Opening {
    if let Some(fatal) = &end.reports.fatal {
        return Opening::at(fatal.step);
    }
    if let Some(step) = end.first_lost_update {
        return Opening::at(step);
    }
    if let Some(finding) = checks::findings(files, end).first() {
        return Opening::at(finding.step);
    }
    Opening {
        otherwise: end.all_at_work.unwrap_or(u64::MAX),
        ..Opening::EARLY
    }
}

/// A wait shows more if other threads are waiting too.
pub fn interest(now: &ThreadMachine) -> Interest {
    if now.fast_forwarded {
        return Interest::NONE;
    }
    let kind = match now.events.last() {
        Some(Event::Waits(Wait::TeamBarrier | Wait::Barrier(_))) => WAITS_AT_BARRIER,
        Some(Event::Waits(Wait::Lock { .. })) => WAITS_FOR_LOCK,
        Some(Event::Waits(Wait::Condition(_) | Wait::Semaphore(_) | Wait::Future(_))) => {
            WAITS_FOR_SIGNAL
        }
        Some(&Event::TakesTask { creator }) if creator != now.current => {
            return Interest::of_kind(TAKES_TASK);
        }
        _ => return Interest::NONE,
    };
    let workers = now.workers.iter();
    let waiting = workers.filter(|worker| worker.wait().is_some()).count();
    Interest {
        kind,
        degree: waiting as u64,
    }
}
