//! Where each thread's time went.

use lockstep_protocol::{Arg, Body, Msg, Panel, Table, Width, msg};
use lockstep_threads::log::Activity;
use lockstep_threads::{ThreadMachine, Worker};

#[derive(Clone, Copy)]
pub enum TimeUse {
    Working,
    AwaitingLock,
    AwaitingOthers,
    AwaitingCore,
    Asleep,
}

impl TimeUse {
    const ALL: [Self; 5] = [
        Self::Working,
        Self::AwaitingLock,
        Self::AwaitingOthers,
        Self::AwaitingCore,
        Self::Asleep,
    ];

    /// The nanoseconds that a thread put to this use.
    pub fn of(self, worker: &Worker) -> u64 {
        match self {
            Self::Working => {
                let ready =
                    worker.time_spent(Activity::Working) + worker.time_spent(Activity::Holding);
                ready.saturating_sub(worker.time_queued)
            }
            Self::AwaitingLock => worker.time_spent(Activity::AwaitingLock),
            Self::AwaitingOthers => worker.time_spent(Activity::AwaitingOthers),
            Self::AwaitingCore => worker.time_queued,
            Self::Asleep => worker.time_spent(Activity::Asleep),
        }
    }

    fn heading(self) -> Msg {
        match self {
            Self::Working => msg!("threads.activity.working"),
            Self::AwaitingLock => msg!("threads.activity.awaiting-lock"),
            Self::AwaitingOthers => msg!("threads.activity.awaiting-others"),
            Self::AwaitingCore => msg!("threads.activity.awaiting-core"),
            Self::Asleep => msg!("threads.activity.asleep"),
        }
    }
}

/// The table has a row for each thread, and a column for each use that any thread put time to.
pub fn panel(end: &ThreadMachine) -> Panel {
    let is_used = |time_use: &TimeUse| end.workers.iter().any(|worker| time_use.of(worker) > 0);
    let uses: Vec<TimeUse> = TimeUse::ALL.into_iter().filter(is_used).collect();

    let mut columns = vec![msg!("threads.column")];
    columns.extend(uses.iter().map(|time_use| time_use.heading()));
    let mut rows = Vec::new();
    for (number, worker) in end.workers.iter().enumerate() {
        let mut row = vec![Arg::from(number)];
        row.extend(uses.iter().map(|time_use| Arg::from(time_use.of(worker))));
        rows.push(row);
    }

    let body = Body::Table(Table {
        columns,
        rows,
        row_per_step: false,
    });
    Panel::new("times", msg!("threads.times"), Width::Half, body)
}
