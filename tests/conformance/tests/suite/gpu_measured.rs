//! The CUDA lab against what a real H100 did. `tests/oracle/gpu.sh` recorded the answers.

use lockstep_conformance::c::{assert_prints, config_of, files_in, run_source};
use lockstep_conformance::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;

/// How the lines begin that we print otherwise. docs/gpu-hardware.md says why.
fn known_differences(probe: &str) -> &'static [&'static str] {
    match probe {
        "floats" => &[
            "sinf", "tanf", "tanhf", "cbrtf", "log2f", "__sinf", "__powf(y",
        ],
        "memory_calls" => &["cudaMemcpy(e, d, 256, cudaMemcpyHostToDevice)"],
        _ => &[],
    }
}

#[test]
fn probes_print_what_the_gpu_printed() {
    for path in files_in("h100", &["cu"]) {
        let mut config = config_of("gpu", &path, std::convert::identity);
        config["device"] = "h100".into();
        let report = run(&config);
        let real = fs::read_to_string(path.with_extension("expected")).unwrap();
        let probe = path.file_stem().unwrap().to_str().unwrap();
        let mut ours = report.stdout.lines();
        for line in real.lines() {
            let differs = known_differences(probe)
                .iter()
                .any(|start| line.starts_with(start));
            let own = ours.next();
            assert_eq!(
                own != Some(line),
                differs,
                "{probe}: {line} and {own:?}\n{}",
                complaints(&report)
            );
        }
        assert_eq!(ours.next(), None, "{probe}");
    }
}

#[test]
fn the_checks_find_all_that_compute_sanitizer_finds() {
    // It looks for races only in shared memory, and does not watch the host.
    let beyond_it = ["counter-bug", "host-bug", "sync-bug"];
    for row in table("h100/sanitizer.csv") {
        let found = complaints(&run(
            &json!({"lab": "gpu", "example": row["example"], "device": "h100"}),
        ));
        let codes: &[&str] = match row["tools"].split(' ').next_back().unwrap() {
            "memcheck" => &[
                "out-of-bounds",
                "misaligned",
                "wrong-memory",
                "use-after-free",
                "illegal-launch",
            ],
            "racecheck" => &["data-race"],
            "initcheck" => &["uninitialized-read"],
            "synccheck" => &["barrier-divergence"],
            _ => {
                assert_eq!(
                    !found.is_empty(),
                    beyond_it.contains(&&*row["example"]),
                    "{row:?}: {found}"
                );
                continue;
            }
        };
        assert!(
            codes.iter().any(|code| found.starts_with(code)),
            "{row:?}: {found}"
        );
    }
}

#[test]
fn each_lines_counts_are_nsight_computes() {
    const COLUMNS: [&str; 4] = ["line", "transactions", "passes", "divergences"];
    let mut profiled: BTreeMap<String, Vec<[u64; 4]>> = BTreeMap::new();
    for row in table("h100/lines.csv") {
        let counts = COLUMNS.map(|key| row[key].parse().unwrap());
        profiled
            .entry(row["example"].clone())
            .or_default()
            .push(counts);
    }
    for (example, real) in profiled {
        // It counts each branch within `&&`, `||` and `?:`, and gives an atomic's traffic to a
        // header's line.
        let unlike: &[u64] = match &*example {
            "blur" => &[5, 9],
            "scan" => &[11],
            "histogram" => &[12, 14],
            "shuffle" => &[9],
            _ => &[],
        };
        let comparable = |counts: &[u64; 4]| counts[1..] != [0; 3] && !unlike.contains(&counts[0]);
        let results =
            results(json!({"lab": "gpu", "example": example, "device": "h100", "checks": false}));
        let lines = results["lines"].as_array().unwrap().iter();
        let ours = lines
            .map(|line| COLUMNS.map(|key| line[key].as_u64().unwrap()))
            .filter(comparable);
        assert_eq!(
            Vec::from_iter(ours),
            Vec::from_iter(real.into_iter().filter(comparable)),
            "{example}"
        );
    }
}

/// Of each launch on an `h100`, at its 1,980 MHz.
fn microseconds(mut config: Value) -> Vec<f64> {
    config["lab"] = "gpu".into();
    config["device"] = "h100".into();
    config["checks"] = false.into();
    let kernels = results(config)["kernels"].take();
    kernels
        .as_array()
        .unwrap()
        .iter()
        .map(|kernel| kernel["cycles"].as_f64().unwrap() / 1980.0)
        .collect()
}

struct Timed {
    example: String,
    size: String,
    measured: f64,
    model: f64,
}

/// The size is the example's `N`, or else its argument.
fn timed(sizes: &[&str]) -> Vec<Timed> {
    let rows = table("h100/times.csv");
    let mut all = Vec::new();
    for launches in rows.chunk_by(|_, next| next["launch"] != "0") {
        let example = &launches[0]["example"];
        let size = &launches[0]["size"];
        if !sizes.contains(&format!("{} {size}", example.split('-').next().unwrap()).as_str()) {
            continue;
        }
        let source = fs::read_to_string(
            repository().join(format!("core/labs/gpu/src/gpu/examples/{example}.cu")),
        )
        .unwrap();
        let config = match source.lines().find(|line| line.starts_with("#define N ")) {
            Some(line) => json!({"program": source.replace(line, &format!("#define N {size}"))}),
            None => json!({"example": example, "args": size}),
        };
        all.extend(
            launches
                .iter()
                .zip(microseconds(config))
                .map(|(row, model)| Timed {
                    example: example.clone(),
                    size: size.clone(),
                    measured: row["kernel_us"].parse().unwrap(),
                    model,
                }),
        );
    }
    all
}

/// Recordings of a short kernel differ by some tenths of a microsecond, so smaller gaps say
/// nothing.
#[test]
fn kernels_come_in_the_measured_order_and_near_the_measured_time() {
    for family in [
        "reduce 18",
        "transpose 512",
        "copy 1048576",
        "stride 32768",
        "aos 32768",
        "matmul 256",
    ] {
        let kernels = timed(&[family]);
        assert!(!kernels.is_empty(), "{family}");
        for slow in &kernels {
            let ratio = slow.model / slow.measured;
            assert!((0.5..2.0).contains(&ratio), "{}: {ratio}", slow.example);
            for fast in kernels
                .iter()
                .filter(|fast| fast.measured + 0.3 < slow.measured)
            {
                assert!(
                    fast.model < slow.model,
                    "{} and {}",
                    fast.example,
                    slow.example
                );
            }
        }
    }
}

#[test]
#[ignore = "takes a minute; with --nocapture it prints the table of docs/gpu-timing.md"]
fn large_kernels_are_within_three_times_of_the_measured_time() {
    let sizes = [
        "reduce 22",
        "transpose 2048",
        "copy 16777216",
        "stride 1048576",
        "aos 1048576",
        "matmul 512",
    ];
    for Timed {
        example,
        size,
        measured,
        model,
    } in timed(&sizes)
    {
        println!(
            "| `{example}` | {size} | {measured:.1} | {model:.1} | {:.2} |",
            model / measured
        );
        assert!((1.0 / 3.0..3.0).contains(&(model / measured)), "{example}");
    }
}

#[test]
fn starting_blocks_printing_and_contended_atomics_take_their_time() {
    let source = fs::read_to_string(repository().join("tests/oracle/microbenchmarks.cu")).unwrap();
    let kernels = &source[source.find("__global__").unwrap()..source.find("#define").unwrap()];
    let rows = table("h100/microbenchmarks.csv");
    for (launch, least) in [
        ("nothing<<<65536, 32>>>()", 0.9),
        ("print<<<1, 1>>>(1)", 0.9),
        ("print<<<1, 1>>>(10)", 0.9),
        ("print<<<64, 32>>>(1)", 0.9),
        ("add_to_one<<<1024, 256>>>(ints)", 0.6),
        ("add_to_one<<<1024, 256>>>(floats)", 0.25),
        ("add_to_many<<<1024, 256>>>(ints, 8)", 0.6),
    ] {
        let program = format!(
            "__global__ void nothing() {{}} {kernels}
            int main() {{ int *ints; float *floats; cudaMalloc(&ints, 32); cudaMalloc(&floats, 4); {launch}; }}"
        );
        let measured = &rows.iter().find(|row| row["launch"] == launch).unwrap()["kernel_us"];
        let ratio = microseconds(json!({"program": program}))[0] / measured.parse::<f64>().unwrap();
        assert!((least..1.1).contains(&ratio), "{launch}: {ratio}");
    }
}

/// CUDA 13 takes a location where 12 took a device's number.
#[test]
fn memory_hints_are_accepted_in_both_forms() {
    let program = r#"int main() {
        char *p; cudaMallocManaged(&p, 8);
        cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
        printf("%d", cudaMemPrefetchAsync(p, 8, gpu, 0) + cudaMemPrefetchAsync(p, 8, 0, 0)
          + cudaMemAdvise(p, 8, cudaMemAdviseSetReadMostly, gpu) + cudaMemAdvise(p, 8, cudaMemAdviseSetReadMostly, 0));
    }"#;
    assert_prints(&run_source(program), "0", "hints");
}
