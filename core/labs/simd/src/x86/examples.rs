//! The built-in programs.

use lockstep_lab::Example;

macro_rules! examples {
    ($($name:literal $ending:literal,)*) => {
        &[
            $(($name, &[("program", include_str!(concat!("examples/", $name, $ending)))]),)*
            ("instructions", &[("mode", "instructions")]),
        ]
    };
}

/// The program of the first example, which the lab opens on.
pub const FIRST: &str = ALL[0].1[0].1;

pub const ALL: &[Example] = examples![
    "brighten" ".asm",
    "fragment" ".asm",
    "textbook" ".s",
    "listing" ".txt",
    "audio" ".asm",
    "fir" ".asm",
    "matrix" ".asm",
    "fft" ".asm",
    "dct" ".asm",
    "search" ".asm",
    "mask" ".asm",
    "widths" ".asm",
    "remainder" ".asm",
    "alignment-bug" ".asm",
];
