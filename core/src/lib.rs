//! Lockstep's simulators, with no browser and no prose.
//!
//! ```
//! use lockstep_core::{Job, Params, Status};
//!
//! let report = Job::new(Params::from_link("#/routing?from=0&to=36"), 1000).finish();
//! assert_eq!(report.status, Status::Finished);
//! assert_eq!(report.results["distance"], 7);
//! ```

mod asm;
mod examples;
mod fields;
mod job;
mod lab;
mod labs;
mod lens;
mod link;
mod open;
pub mod search;
mod session;
pub mod timeline;
pub mod typed;

pub use job::{Job, Report, Status};
pub use link::{Params, write as write_link};
pub use lockstep_machines as machines;
pub use open::link;
pub use session::Session;
