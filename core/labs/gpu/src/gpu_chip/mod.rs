//! The GPU as hardware: a chip to zoom through while a grid runs on it, and SIMD against SIMT.

mod branching;
mod config;
mod diagram;
mod findings;
mod hardware;
mod listing;
mod multiprocessor;
mod parts;
mod waves;

use lockstep_lab::fields::Fields;
use lockstep_lab::{Lab, Setup, setup};
use lockstep_protocol::{Tone, named};

/// The tones of the machine on the left, and of the one beside it.
const TONES: [Tone; 2] = [Tone::Main, Tone::Beside];

named! {
    enum Mode { Chip = "chip", Branching = "simd-simt" }
}

const BRANCHING: (&str, &str) = ("mode", "simd-simt");

pub const LAB: Lab = Lab {
    name: "gpu-chip",
    examples: &[
        ("gtx285", &[]),
        ("gtx260", &[("chip", "gtx260"), ("beside", "gtx285")]),
        ("textbook", &[("chip", "textbook"), ("beside", "gtx285")]),
        (
            "one-warp",
            &[("blocks", "1"), ("threads", "32"), ("zoom", "sm")],
        ),
        (
            "short-warp",
            &[("blocks", "60"), ("threads", "40"), ("zoom", "sm")],
        ),
        ("tail", &[("blocks", "121"), ("beside", "none")]),
        (
            "modern",
            &[("chip", "h100"), ("beside", "rtx4090"), ("blocks", "2000")],
        ),
        ("simd-simt", &[BRANCHING]),
        (
            "agreeing",
            &[BRANCHING, ("values", "64 64 64 64 64 64 64 64")],
        ),
        ("straggler", &[BRANCHING, ("values", "2 4 2 27 4 2 8 2")]),
    ],
    declare,
};

fn declare(fields: &mut Fields) -> Setup {
    let mode = fields.field("mode").choice("gpu-chip.mode", Mode::Chip);
    let hardware = fields.when(mode == Mode::Chip, config::declare);
    let values = fields.when(mode == Mode::Branching, branching::declare);
    match mode {
        Mode::Chip => setup::<hardware::Hardware>(hardware),
        Mode::Branching => setup::<branching::Branching>(values),
    }
}
