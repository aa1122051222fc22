//! Where the lab's panels go in the workbench.

use lockstep_lab::workbench::Arrangement;

pub const TABS: Arrangement = Arrangement {
    output: &["console", "output"],
    variables: &["stack", "all-registers"],
    input: &["stdin", "values", "weights"],
    tabs: &[
        (
            "machine",
            &[
                "space-time",
                "stages",
                "vectors",
                "registers",
                "memory",
                "matrix",
                "beside",
                "units",
            ],
        ),
        ("time", &["answer", "schedule", "rates"]),
        ("results", &["table"]),
        ("working", &["working"]),
        ("edits", &["edits"]),
    ],
};
