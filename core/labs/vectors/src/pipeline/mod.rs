//! The `pipeline` lab: linear pipelines with a bottleneck, multifunction ones, and non-linear ones
//! with a reservation table.
//!
//! Each mode turns its fields into a schedule. From there on the modes are alike: [`model`] plays
//! the schedule out, one tick of time a step, and [`view`] draws it.

mod clock;
mod linear;
mod lists;
mod model;
mod multifunction;
mod reservation;
mod reservation_view;
mod table;
mod times;
mod view;
use lockstep_lab::fields::Fields;
use lockstep_lab::{Lab, Setup, setup};
use lockstep_protocol::{Msg, named};

const MAX_TASKS: u32 = 10_000;
const MAX_STAGES: usize = 16;

named! {
    enum Mode { Linear = "linear", Multifunction = "multifunction", Reservation = "reservation" }
}

const MULTIFUNCTION: (&str, &str) = ("mode", "multifunction");
const RESERVATION: (&str, &str) = ("mode", "reservation");

pub const LAB: Lab = Lab {
    name: "pipeline",
    examples: &[
        ("bottleneck", &[]),
        ("split", &[("remedy", "split")]),
        ("duplicate", &[("remedy", "duplicate")]),
        (
            "instructions",
            &[
                ("stages", "1 1 1 1 1"),
                ("names", "IF ID EX MEM WB"),
                ("tasks", "8"),
            ],
        ),
        (
            "unknown",
            &[("stages", "1 1 1 ?"), ("tasks", "4"), ("total", "15")],
        ),
        (
            "sum",
            &[
                MULTIFUNCTION,
                ("job", "sum"),
                ("terms", "8"),
                ("add", "1 2 3 4"),
            ],
        ),
        ("dot-static", &[MULTIFUNCTION]),
        ("dot-dynamic", &[MULTIFUNCTION, ("dynamic", "1")]),
        ("table", &[RESERVATION]),
        ("forbidden", &[RESERVATION, ("forbidden", "2 4 6")]),
    ],
    declare,
};

fn declare(fields: &mut Fields) -> Setup {
    let mode = fields.field("mode").choice("pipeline.mode", Mode::Linear);
    let linear = fields.when(mode == Mode::Linear, linear::declare);
    let multifunction = fields.when(mode == Mode::Multifunction, multifunction::declare);
    let reservation = fields.when(mode == Mode::Reservation, reservation::declare);
    setup::<model::Pipeline>(match mode {
        Mode::Linear => Box::new(|| linear.problem()),
        Mode::Multifunction => Box::new(|| Ok(multifunction.problem())),
        Mode::Reservation => Box::new(|| reservation.problem()),
    })
}

/// The usual name of a stage, from S1 for stage 0.
fn stage_name(stage: usize) -> String {
    format!("S{}", stage + 1)
}

fn stage_labels(stages: usize) -> Vec<Msg> {
    (0..stages).map(stage_name).map(Msg::plain).collect()
}
