//! The page as a WebAssembly module. Its exports are in the library.

use lockstep_web as _;

fn main() {}
