//! Where the lab's panels go in the workbench.

use lockstep_lab::workbench::Arrangement;

pub const TABS: Arrangement = Arrangement {
    output: &["output"],
    variables: &["stack", "variables"],
    input: &[
        "stdin",
        "args",
        "grid",
        "threads",
        "n",
        "arguments",
        "kernel",
        "template",
        "shared",
    ],
    tabs: &[
        ("warps", &["lanes", "sms", "figures"]),
        ("memory", &["memory"]),
        ("scheduler", &["schedule", "latency-hiding"]),
        ("lines", &["lines"]),
        ("time", &["comparison", "roofline", "launches"]),
        ("files", &["files"]),
        ("working", &["working"]),
    ],
};
