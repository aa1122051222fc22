//! What the machine that runs the tests can do.

use std::io::Write;

pub fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
    #[cfg(not(target_arch = "x86_64"))]
    return false;
}

/// Says that a test checks nothing here. The harness would hide what `eprintln!` prints in a test
/// that passes, so this writes to the stream itself.
pub fn skip(reason: &str) {
    let line = format!("SKIPPED {reason}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}
