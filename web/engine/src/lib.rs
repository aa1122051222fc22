//! The core as a WebAssembly module. It touches no DOM, so it runs in a worker and in Node.
//!
//! It has two kinds of caller. The page talks to a [`Session`], in the protocol's wire format. The
//! JavaScript API turns a [`Config`] into a [`Job`], and gets a report as a plain object. Both do
//! their work in slices of time, so that the caller can stop a long run.

mod api;
mod clock;
#[cfg(target_arch = "wasm32")]
mod memory;
mod report;
mod session;

pub use api::{Config, Job, Messages};
pub use session::Session;

use lockstep_lab::Labs;
use std::cell::Cell;

thread_local! {
    static LABS: Cell<Labs> = const { Cell::new(&[]) };
}

/// Sets the labs that this module serves. Each engine calls it from its `main`, which runs when the
/// module is instantiated.
pub fn serve(labs: Labs) {
    LABS.set(labs);
}
