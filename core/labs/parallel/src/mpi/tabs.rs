//! Where the lab's panels go in the workbench.

use lockstep_lab::workbench::Arrangement;

pub const TABS: Arrangement = Arrangement {
    output: &["output"],
    variables: &["stack", "variables"],
    input: &["stdin", "args"],
    tabs: &[
        ("messages", &["waits", "messages", "message", "ranks"]),
        ("speedup", &["speedup", "split"]),
        ("files", &["files"]),
        ("working", &["working"]),
    ],
};
