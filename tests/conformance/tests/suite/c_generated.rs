//! Random programs, against gcc, which must be installed. `SEEDS=500` tries more of them.

use lockstep_conformance::c::{assert_prints, run_source};
use lockstep_conformance::generated;
use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn seeds() -> Range<u64> {
    0..env::var("SEEDS").map_or(12, |count| count.parse().unwrap())
}

/// The source is left in the build folder if the outputs differ.
fn compare(name: &str, ours: &str, for_gcc: &str) {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let source = binary.with_extension("c");
    fs::write(&source, for_gcc).unwrap();
    let mut gcc = Command::new("gcc");
    gcc.args(["-std=gnu99", "-w", "-ffp-contract=off"])
        .arg(&source)
        .args(["-lm", "-o"])
        .arg(&binary);
    assert!(
        gcc.status().expect("gcc is not installed").success(),
        "{}",
        source.display()
    );
    let output = Command::new(&binary).output().unwrap();
    assert!(output.status.success(), "{}", source.display());
    let expected = String::from_utf8(output.stdout).unwrap();
    assert_prints(&run_source(ours), &expected, &source.display().to_string());
    for path in [source, binary] {
        fs::remove_file(path).unwrap();
    }
}

#[test]
fn host_programs_print_what_gcc_makes_them_print() {
    for seed in seeds() {
        let program = generated::program(seed);
        compare(&format!("program-{seed}"), &program, &program);
    }
}

#[test]
fn diverging_threads_compute_what_a_loop_computes_under_gcc() {
    for seed in seeds() {
        let (cuda, as_loop) = generated::kernel(seed);
        compare(&format!("kernel-{seed}"), &cuda, &as_loop);
    }
}
