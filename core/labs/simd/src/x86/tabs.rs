//! Where the lab's panels go in the workbench.

use lockstep_lab::workbench::Arrangement;

pub const TABS: Arrangement = Arrangement {
    output: &["output"],
    variables: &["general", "stack"],
    input: &[],
    tabs: &[
        ("lanes", &["lanes", "vectors", "memory"]),
        ("counts", &["figures", "functions"]),
        ("working", &["working"]),
    ],
};
