//! Where the lab's panels go in the workbench.

use lockstep_lab::workbench::Arrangement;

pub const TABS: Arrangement = Arrangement {
    output: &["output"],
    variables: &["memory"],
    input: &["values", "weights"],
    tabs: &[
        ("machine", &["machine"]),
        ("time", &["pipeline", "answer"]),
        ("working", &["working"]),
    ],
};
