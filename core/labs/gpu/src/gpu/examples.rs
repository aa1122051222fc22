//! The built-in programs.

use lockstep_lab::Example;

/// One file, or a kernel followed by the `main` that it shares with its relatives.
macro_rules! program {
    ($($file:literal),+) => {
        ("program", concat!($(include_str!(concat!("examples/", $file, ".cu"))),+))
    };
}

/// Each row is `"kernel"`, with `+ "main"` and `on "device"` after it if it needs them.
macro_rules! examples {
    ($($name:literal $(+ $main:literal)? $(on $device:literal)?,)*) => {
        &[$(($name, &[program!($name $(, $main)?) $(, ("device", $device))?]),)*]
    };
}

/// The program that the lab opens with, which is the first example's.
pub const FIRST: &str = include_str!("examples/reduction.cu");

pub const ALL: &[Example] = examples![
    "reduction",
    "daxpy",
    "blur",
    "matmul-naive",
    "matmul-tiled",
    "scan",
    "histogram",
    "stencil",
    "divergence",
    "shuffle",
    "coalescing",
    "bank-conflicts",
    "kernel-only",
    "reduce-1" + "reduce-main" on "g80",
    "reduce-2" + "reduce-main" on "g80",
    "reduce-3" + "reduce-main" on "g80",
    "reduce-4" + "reduce-main" on "g80",
    "reduce-5" + "reduce-main" on "g80",
    "reduce-6" + "reduce-main" on "g80",
    "reduce-7" + "reduce-main" on "g80",
    "copy",
    "transpose-naive" + "transpose-main",
    "transpose-coalesced" + "transpose-main",
    "transpose-padded" + "transpose-main",
    "stride",
    "aos-soa",
    "race-bug",
    "counter-bug",
    "sync-bug",
    "bounds-bug",
    "uninitialized-bug",
    "barrier-bug",
    "misaligned-bug",
    "pointer-bug",
    "host-bug",
    "free-bug",
    "launch-bug",
];
