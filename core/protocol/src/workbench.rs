//! Where the panels and the fields of a lab with a program go on the page.

use crate::wire::Codec;
use serde::Serialize;

/// Panels are named by their ids, and fields by their keys. A name that the lab lacks just now is
/// passed over.
#[derive(Clone, Debug, Default, PartialEq, Codec, Serialize)]
pub struct Workbench {
    /// The panels under the editor that show what the program printed.
    pub output: Vec<String>,
    /// The panels under the editor that show what the program holds.
    pub variables: Vec<String>,
    /// The fields under the editor, which the program reads.
    pub input: Vec<String>,
    /// The tabs beside the editor. The first also takes any panel that is named nowhere.
    pub tabs: Vec<Tab>,
    /// The tab that shows the point of the example in the editor, unless the first does.
    pub example_tab: Option<String>,
}

impl Workbench {
    /// The panel that lists the problems of a run, or says that it has none.
    pub const CHECKS: &str = "checks";

    /// Whether the panel with this id has been given a place.
    pub fn places(&self, id: &str) -> bool {
        let is_among = |ids: &[String]| ids.iter().any(|placed| placed == id);
        id == Self::CHECKS
            || is_among(&self.output)
            || is_among(&self.variables)
            || self.tabs.iter().any(|tab| is_among(&tab.panels))
    }
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Tab {
    /// The tab's name in links. Its label is the message `tab.<name>`.
    pub name: String,
    pub panels: Vec<String>,
}
