//! Speedup and efficiency: of a parallel sum, by Amdahl's and Gustafson's laws, and of a pipeline.

mod law;
mod pipeline;
mod shared;
mod sum;

use lockstep_lab::fields::Fields;
use lockstep_lab::{Lab, Setup, setup};
use lockstep_protocol::named;
use lockstep_speedup::scaling::Law;

named! {
    enum Kind { Sum = "sum", Amdahl = "amdahl", Gustafson = "gustafson", Pipeline = "pipeline" }
}

pub const LAB: Lab = Lab {
    name: "speedup",
    examples: &[
        ("sum-8", &[]),
        ("sum-1024", &[("n", "1024")]),
        ("sum-million", &[("n", "1048576")]),
        ("few-processors", &[("n", "16"), ("processors", "4")]),
        (
            "maximum",
            &[
                ("operation", "max"),
                ("scheme", "tree"),
                ("values", "23 7 41 15 8 36 29 12"),
            ],
        ),
        ("dot", &[("operation", "dot"), ("scheme", "tree")]),
        ("amdahl", &[("model", "amdahl")]),
        (
            "amdahl-serial",
            &[
                ("model", "amdahl"),
                ("solve", "serial_fraction"),
                ("processors", "100"),
                ("speedup", "80"),
            ],
        ),
        (
            "gustafson",
            &[
                ("model", "gustafson"),
                ("processors", "1024"),
                ("serial_fraction", "0.004"),
            ],
        ),
        ("pipeline", &[("model", "pipeline")]),
    ],
    declare,
};

fn declare(fields: &mut Fields) -> Setup {
    let kind = fields.field("model").choice("speedup.model", Kind::Sum);
    let chosen_law = if kind == Kind::Gustafson {
        Law::Gustafson
    } else {
        Law::Amdahl
    };
    // Every model declares its fields, but only those of the chosen model are in use.
    let sum = fields.when(kind == Kind::Sum, sum::declare);
    let law = fields.when(matches!(kind, Kind::Amdahl | Kind::Gustafson), |fields| {
        law::declare(fields, chosen_law)
    });
    let pipeline = fields.when(kind == Kind::Pipeline, pipeline::declare);
    match kind {
        Kind::Sum => setup::<sum::Sum>(sum),
        Kind::Amdahl | Kind::Gustafson => setup::<law::Scaling>(law),
        Kind::Pipeline => setup::<pipeline::Pipelining>(pipeline),
    }
}
