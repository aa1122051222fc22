//! Where the lab's panels go in the workbench.

use lockstep_lab::workbench::Arrangement;

pub const TABS: Arrangement = Arrangement {
    output: &["answer", "output"],
    variables: &["task", "variables", "stack"],
    input: &["text"],
    tabs: &[
        ("dataflow", &["flow"]),
        ("nodes", &["nodes"]),
        ("working", &["working"]),
    ],
};
