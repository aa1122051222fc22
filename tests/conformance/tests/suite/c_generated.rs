//! Random programs, against gcc and g++, which must be installed. `SEEDS=500` tries more of them.

use lockstep_conformance::c::{assert_prints, run_source};
use lockstep_conformance::generated;
use lockstep_conformance::generated::cpp::Topic;
use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

struct Compiler {
    command: &'static str,
    standard: &'static str,
    extension: &'static str,
    /// How many seeds are tried if `SEEDS` is not set.
    seeds: u64,
}

const GCC: Compiler = Compiler {
    command: "gcc",
    standard: "-std=gnu99",
    extension: "c",
    seeds: 12,
};

const GXX: Compiler = Compiler {
    command: "g++",
    standard: "-std=c++17",
    extension: "cpp",
    seeds: 2,
};

fn seeds(compiler: &Compiler) -> Range<u64> {
    0..env::var("SEEDS").map_or(compiler.seeds, |count| count.parse().unwrap())
}

/// The source is left in the build folder if the outputs differ.
fn compare(compiler: &Compiler, name: &str, ours: &str, for_gcc: &str) {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let source = binary.with_extension(compiler.extension);
    fs::write(&source, for_gcc).unwrap();
    let mut gcc = Command::new(compiler.command);
    gcc.args([compiler.standard, "-w", "-ffp-contract=off"])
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
    for seed in seeds(&GCC) {
        let program = generated::program(seed);
        compare(&GCC, &format!("program-{seed}"), &program, &program);
    }
}

#[test]
fn diverging_threads_compute_what_a_loop_computes_under_gcc() {
    for seed in seeds(&GCC) {
        let (cuda, as_loop) = generated::kernel(seed);
        compare(&GCC, &format!("kernel-{seed}"), &cuda, &as_loop);
    }
}

#[test]
fn cpp_programs_print_what_gxx_makes_them_print() {
    for seed in seeds(&GXX) {
        for topic in [
            Topic::Hierarchies,
            Topic::Lifetimes,
            Topic::Overloads,
            Topic::Templates,
        ] {
            let program = generated::cpp::program(topic, seed);
            compare(&GXX, &format!("{topic:?}-{seed}"), &program, &program);
        }
    }
}
