//! A lab is a value, so the linker drops every lab that an engine does not list.

use crate::fields::Fields;
use crate::run::Setup;

/// A name and its parameters. Published links name examples, so an example never changes.
pub type Example = (&'static str, &'static [(&'static str, &'static str)]);

pub struct Lab {
    /// The lab's name in links, and in the table of labs.
    pub name: &'static str,
    /// The first example holds the lab's defaults.
    pub examples: &'static [Example],
    /// Declares the fields, and picks the model that they describe: see [`setup`](crate::setup).
    pub declare: fn(&mut Fields) -> Setup,
}

/// The labs that an engine can open.
pub type Labs = &'static [&'static Lab];
