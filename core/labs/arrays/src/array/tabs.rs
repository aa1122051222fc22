//! Where the lab's panels go in the workbench.

use lockstep_lab::workbench::Arrangement;

pub const TABS: Arrangement = Arrangement {
    output: &["output"],
    variables: &["registers"],
    input: &["values", "weights"],
    tabs: &[
        ("machine", &["machine", "memory"]),
        ("time", &["answer", "overlap", "cycles"]),
        ("results", &["table"]),
        ("working", &["working", "history"]),
        ("edits", &["edits"]),
    ],
};
