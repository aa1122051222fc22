//! Where the lab's panels go in the workbench.

use lockstep_lab::workbench::Arrangement;

pub const TABS: Arrangement = Arrangement {
    output: &["console", "output"],
    variables: &["registers", "stack"],
    input: &["stdin", "values", "weights"],
    tabs: &[
        (
            "machine",
            &[
                "space-time",
                "stages",
                "beside",
                "units",
                "vectors",
                "matrix",
            ],
        ),
        ("time", &["answer", "schedule", "rates"]),
        ("working", &["working"]),
    ],
};
