//! A grid: unlike machines at distant sites, which run other people's jobs while their owners are
//! away.
//!
//! ```text
//! Waiting ──→ Sending ──→ Running ──→ Returning ──→ Done
//!    ↑           │           │
//!    └───────────┴───────────┘   the machine's owner comes back
//! ```
//!
//! A job waits, is placed, has its data sent, runs, and has its result sent home. An owner's return
//! puts it back in the queue, with its data at the site that it had reached. Times are in seconds.

mod lines;
mod owners;
mod policy;
mod record;
mod run;

pub use lines::Transfer;
pub use policy::{Choice, Policy};
pub use record::{Migration, Record, Stretch, Whereabouts};
pub use run::{Activity, Event, Grid, Host, MOST_STEPS, Progress, Stage};

#[derive(Clone, Debug)]
pub struct Site {
    /// The rate of its line to the wide-area network, in each direction.
    pub bandwidth: f64,
    pub latency: f64,
}

#[derive(Clone, Debug)]
pub struct Computer {
    pub site: usize,
    pub speed: f64,
    /// When its owner is known to use it, in order of their starts.
    pub visits: Vec<Visit>,
}

/// A time during which an owner uses their machine.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub from: f64,
    pub until: f64,
}

#[derive(Clone, Debug)]
pub struct Job {
    /// The megabytes that must reach a machine before it starts.
    pub data: f64,
    /// Its time on a machine of speed 1.
    pub work: f64,
    /// The site where its data starts, and where its result must go.
    pub home: usize,
    /// The megabytes of its result.
    pub result: f64,
}

/// The habits of owners who come and go at random.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    /// The share of the time that they are there, below 1.
    pub share: f64,
    /// The mean length of a visit.
    pub stay: f64,
    pub seed: u32,
}

/// Everything about a run but its policy. Every site has a machine.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub sites: Vec<Site>,
    pub machines: Vec<Computer>,
    pub jobs: Vec<Job>,
    pub habits: Habits,
    /// A job that must leave a machine keeps the work that it has done.
    pub checkpoints: bool,
}

/// Rounds to the microsecond, so that times that are equal on paper are equal here.
fn tick(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}
