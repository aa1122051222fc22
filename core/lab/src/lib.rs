//! What every lab stands on: its fields, its link, its timeline, and the conversation with the page.
//!
//! A [`Lab`] declares its fields and picks a [`Model`], which runs a machine. The model's [`View`]
//! draws it. A [`Conversation`] serves the page with both, and a [`Job`] serves the API. A
//! [`BareRun`] lets one lab run the model of another.

mod answer;
mod bare_run;
pub mod debugger;
pub mod edits;
mod elsewhere;
mod examples;
pub mod fields;
mod goal;
mod job;
mod lab;
mod last_write;
pub mod lens;
pub mod link;
pub mod memory_window;
mod model;
mod open;
pub mod opening;
mod pinning;
mod previous;
pub mod printed;
pub mod programs;
mod run;
pub mod search;
mod session;
pub mod timeline;
mod view;
pub mod workbench;

pub use answer::Concealed;
pub use bare_run::BareRun;
pub use job::{Job, Report, Status};
pub use lab::{Example, Lab, Labs};
pub use last_write::{Effect, Watch};
pub use link::{Params, write as write_link};
pub use lockstep_protocol::Refusal;
pub use model::{Model, object};
pub use open::spell_out;
pub use pinning::{Conversation, figures, or_dash};
pub use run::{FUEL, Setup, rerun, setup};
pub use view::View;

/// The items' texts with `separator` between them.
pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    texts.join(separator)
}
