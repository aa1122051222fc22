//! Lockstep's simulators, with no browser and no prose.
//!
//! ```
//! use lockstep_core::{Job, Params, Status};
//!
//! let report = Job::new(Params::from_link("#/routing?from=0&to=36"), 1000).finish();
//! assert_eq!(report.status, Status::Finished);
//! assert_eq!(report.results["distance"], 7);
//! ```

pub mod engines;

use lockstep_lab::{Lab, Labs};
use lockstep_protocol::{Diagnostic, Msg, Reply, Request};
use std::sync::LazyLock;

pub use lockstep_lab::{Params, Report, Status, write_link};

/// Every lab of every engine.
pub fn labs() -> Labs {
    static LABS: LazyLock<Vec<&Lab>> = LazyLock::new(|| {
        engines::ALL
            .iter()
            .flat_map(|(_, labs)| labs.iter().copied())
            .collect()
    });
    &LABS
}

/// The link that spells out `params`. Invalid values are kept, so that the page can explain them.
pub fn link(params: Params) -> Result<String, Vec<Diagnostic>> {
    lockstep_lab::spell_out(labs(), params)
}

/// A run of any lab from start to finish, with no pictures.
pub struct Job(lockstep_lab::Job);

impl Job {
    pub fn new(params: Params, max_steps: u64) -> Self {
        Self(lockstep_lab::Job::new(labs(), params, max_steps))
    }

    /// Works until the run is over (true) or `has_time` says no (false).
    pub fn advance(&mut self, has_time: &mut dyn FnMut() -> bool) -> bool {
        self.0.advance(has_time)
    }

    /// The sentences of one of the lab's panels, once the run has come to its end.
    pub fn working(&self, panel: &str) -> Vec<Msg> {
        self.0.working(panel)
    }

    pub fn finish(self) -> Report {
        self.0.finish()
    }
}

/// A conversation with the page, about any lab.
pub struct Session(lockstep_lab::Conversation);

impl Default for Session {
    fn default() -> Self {
        Self(lockstep_lab::Conversation::new(labs()))
    }
}

impl Session {
    /// Works on `request` until it is done or `has_time` says no.
    pub fn handle(&mut self, request: Request, has_time: &mut dyn FnMut() -> bool) -> Reply {
        self.0.handle(request, has_time)
    }
}
