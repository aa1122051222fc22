//! A lab with a program states, as a constant, which of its panels go in which tab.

use lockstep_protocol::{Tab, Workbench};

type Names = &'static [&'static str];

/// The constant form of [`Workbench`], which explains each field.
pub struct Arrangement {
    pub output: Names,
    pub variables: Names,
    pub input: Names,
    /// The name of each tab, and its panels in order.
    pub tabs: &'static [(&'static str, Names)],
}

impl Arrangement {
    pub(crate) fn workbench(&self) -> Workbench {
        let tab = |&(name, panels): &(&str, Names)| Tab {
            name: name.to_owned(),
            panels: owned(panels),
        };
        Workbench {
            output: owned(self.output),
            variables: owned(self.variables),
            input: owned(self.input),
            tabs: self.tabs.iter().map(tab).collect(),
            example_tab: None,
        }
    }
}

fn owned(names: Names) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}
