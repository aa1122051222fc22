//! Racks on cluster switches that may fail, and a grid of machines that lend their idle time.

mod grid;
mod racks;

use lockstep_lab::fields::Fields;
use lockstep_lab::{Lab, Setup, setup};
use lockstep_protocol::{Msg, msg, named};

named! {
    enum Mode { Racks = "racks", Grid = "grid" }
}

const GRID: (&str, &str) = ("mode", "grid");

pub const LAB: Lab = Lab {
    name: "cluster",
    examples: &[
        ("two-switches", &[]),
        ("switch-lost", &[("failed", "A")]),
        ("no-spare", &[("switches", "1"), ("failed", "A")]),
        ("internet", &[("racks", "8"), ("target", "internet")]),
        (
            "broken-links",
            &[("racks", "6"), ("failed", "1B1 1B2 3A1 6A1 6A2")],
        ),
        (
            "relay",
            &[
                ("racks", "6"),
                ("failed", "1B1 1B2 3A1 6A1 6A2"),
                ("relay", "1"),
            ],
        ),
        ("large", &[("ports", "512")]),
        ("mixed", &[GRID]),
        (
            "data-heavy",
            &[
                GRID,
                ("jobs", grid::DATA_HEAVY),
                ("policy", "fastest"),
                ("visits", "A, 2, 20, 60"),
            ],
        ),
        (
            "compute-heavy",
            &[
                GRID,
                ("jobs", grid::COMPUTE_HEAVY),
                ("policy", "fastest"),
                ("visits", ""),
            ],
        ),
        ("busy-owners", &[GRID, ("visits", ""), ("owners", "30%")]),
    ],
    declare,
};

fn declare(fields: &mut Fields) -> Setup {
    let mode = fields.field("mode").choice("cluster.mode", Mode::Racks);
    let racks = fields.when(mode == Mode::Racks, racks::declare);
    let grid = fields.when(mode == Mode::Grid, grid::declare);
    match mode {
        Mode::Racks => setup::<racks::Room>(racks),
        Mode::Grid => setup::<grid::Scheduler>(grid),
    }
}

fn rate(rate: impl Into<f64>) -> Msg {
    msg!("cluster.rate", rate = rate.into())
}

fn seconds(seconds: f64) -> Msg {
    msg!("cluster.seconds", seconds)
}
