//! Where the lab's panels go in the workbench.

use lockstep_lab::workbench::Arrangement;

pub const TABS: Arrangement = Arrangement {
    output: &["output"],
    variables: &["registers"],
    input: &["values", "weights"],
    tabs: &[
        ("machine", &["machine", "contents"]),
        ("modules", &["memory"]),
        ("time", &["pipeline", "answer"]),
        ("results", &["table"]),
        ("working", &["working"]),
        ("edits", &["edits"]),
    ],
};
