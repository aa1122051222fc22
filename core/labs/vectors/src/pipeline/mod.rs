//! Pipelines: linear ones with a bottleneck, multifunction ones, and non-linear ones with a reservation table.

mod linear;
mod lists;
mod multifunction;
mod reservation;
mod running;
mod table;
mod times;

use lockstep_lab::fields::Fields;
use lockstep_lab::{Lab, Setup, setup};
use lockstep_protocol::named;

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
    setup::<running::Running>(match mode {
        Mode::Linear => Box::new(|| linear.problem()),
        Mode::Multifunction => Box::new(|| Ok(multifunction.problem())),
        Mode::Reservation => Box::new(|| reservation.problem()),
    })
}
