//! Where the lab's panels go in the workbench.

use lockstep_lab::workbench::Arrangement;

pub const TABS: Arrangement = Arrangement {
    output: &["answer", "output"],
    variables: &["stack", "variables"],
    input: &["text"],
    tabs: &[
        ("dataflow", &["flow", "task"]),
        ("nodes", &["nodes"]),
        ("files", &["files"]),
        ("working", &["working"]),
    ],
};
