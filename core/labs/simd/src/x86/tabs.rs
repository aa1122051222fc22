//! Where the lab's panels go in the workbench.

use lockstep_lab::workbench::Arrangement;

pub const TABS: Arrangement = Arrangement {
    output: &["output"],
    variables: &["all-registers", "stack", "all-vectors"],
    input: &[],
    tabs: &[
        ("lanes", &["lanes", "vectors", "general", "memory"]),
        ("counts", &["figures", "functions"]),
        ("working", &["working"]),
        ("edits", &["edits"]),
    ],
};
