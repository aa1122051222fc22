//! The plain data that crosses from the engine to the page, and the catalogs that put it into
//! words.
//!
//! The data crosses in the format of [`wire`]. It also implements serde's `Serialize`, with which
//! the tests look through every kind of picture alike.

mod address;
mod catalog;
pub mod debugging;
pub mod forecast;
mod form;
mod labs;
mod message;
pub mod number;
mod panel;
mod pictures;
mod pinning;
mod presentation;
mod session;
pub mod wire;
mod workbench;

pub use address::Address;
pub use catalog::{Catalog, Span};
pub use form::{
    Choice, Control, Diagnostic, Edit, Field, Form, Jump, Keyword, Position, Refusal, Severity,
    Slider, Syntax,
};
pub use labs::LabId;
pub use message::{Arg, Msg};
pub use panel::{
    Action, Axis, Body, Chart, Figure, Note, Panel, Series, Table, Tone, Verdict, Width,
};
pub use pictures::bars::{Bar, Bars};
pub use pictures::listing::{MOST_OUTPUT_BYTES, Printed, Variable};
pub use pictures::network::{Link, Network, Node, Shape, Tool};
pub use pictures::occupancy::{Resource, Sm};
pub use pictures::space_time::SpaceTime;
pub use pictures::tree::{Tree, TreeCell, TreeRow};
pub use pictures::{
    Chip, Interval, Mark, Meaning, cells, cluster, compare, crossbars, floorplan, folder, gantt,
    gpu, indexing, loops, mapreduce, outline, processors, simd, sorting, states, switching,
    systolic, team, timelines, waits,
};
pub use pinning::{Pin, PinnedFindings, PinnedFrame};
pub use presentation::{Language, Layout, Presentation, Theme, switch};
pub use session::{Cursor, Findings, Frame, Margin, Outcome, Reply, Request, Stride};
pub use workbench::{Tab, Workbench};

/// An enum whose variants have stable names in links, results and message keys.
pub trait Named: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|variant| variant.name().eq_ignore_ascii_case(name))
    }
}

/// Declares an enum together with its [`Named`] names.
#[macro_export]
macro_rules! named {
    (
        $(#[$meta:meta])*
        $vis:vis enum $type:ident { $($(#[$doc:meta])* $variant:ident = $name:literal),+ $(,)? }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $(#[$meta])*
        $vis enum $type { $($(#[$doc])* $variant),+ }

        impl $crate::Named for $type {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }
    };
}
