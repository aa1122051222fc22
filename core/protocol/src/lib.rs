//! The plain data that crosses from the engine to the page, and the catalogs that put it into words.

mod address;
mod catalog;
pub mod compare;
pub mod diagrams;
pub mod forecast;
mod form;
pub mod gpu;
mod labs;
mod message;
pub mod models;
pub mod number;
mod panel;
mod picture;
mod presentation;
pub mod schematics;
mod session;
pub mod simd;
pub mod timelines;

pub use address::Address;
pub use catalog::{Catalog, Span};
pub use form::{
    Choice, Control, Diagnostic, Edit, Field, Form, Jump, Keyword, Refusal, Severity, Slider,
    Syntax,
};
pub use labs::LabId;
pub use message::{Arg, Msg};
pub use panel::{
    Action, Axis, Body, Chart, Figure, Note, Panel, Series, Table, Tone, Verdict, Width,
};
pub use picture::{
    Bar, Bars, Link, Mark, Network, Node, Resource, Shape, Sm, SpaceTime, Tool, Tree, TreeCell,
    TreeRow,
};
pub use presentation::{Language, Layout, Presentation, Theme, switch};
pub use session::{Cursor, Findings, Frame, Margin, Outcome, Reply, Request, Stride};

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
    ($(#[$meta:meta])* $vis:vis enum $type:ident { $($(#[$doc:meta])* $variant:ident = $name:literal),+ $(,)? }) => {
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
