//! C with intrinsics, against what gcc and a real processor print.

use lockstep_conformance::machine::{has_avx2, skip};
use lockstep_conformance::*;
use lockstep_core::{Report, Status};
use lockstep_protocol::Catalog;
use serde_json::{Value, json};
use std::process::Command;
use std::{env, fs};

const PROGRAMS: [&str; 5] = [
    "avx_dot_aligned",
    "pixels_saturate",
    "sse_filtered_sum",
    "language",
    "every",
];

fn source(name: &str) -> String {
    data(&format!("intrinsics/{name}.c"))
        .replace("#include \"every.h\"", &data("intrinsics/every.h"))
}

fn config(body: &str) -> Value {
    json!({"lab": "intrinsics", "program": format!("#include <immintrin.h>\nint main() {{\n{body}\n}}")})
}

fn assert_same_lines(name: &str, printed: &str) {
    let expected = data(&format!("intrinsics/{name}.expected"));
    let wrong: Vec<_> = printed
        .lines()
        .zip(expected.lines())
        .filter(|(ours, theirs)| ours != theirs)
        .collect();
    assert!(printed == expected, "{name}: {wrong:?}");
}

#[track_caller]
fn assert_fault(report: &Report, code: &str, line: u32, words: &str) {
    let first = &report.diagnostics[0];
    let said = complaints(report);
    assert_eq!(
        (report.status, &*first.code, first.place.unwrap().line),
        (Status::Fault, code, line),
        "{said}"
    );
    assert!(said.contains(words), "{said}");
}

#[test]
fn programs_print_what_the_processor_printed() {
    for name in PROGRAMS {
        let report = run(&json!({"lab": "intrinsics", "program": source(name)}));
        assert_eq!(
            report.status,
            Status::Finished,
            "{name}: {}",
            complaints(&report)
        );
        assert_same_lines(name, &report.stdout);
    }
}

/// `RENEW=1` records the outputs again.
#[test]
fn the_recorded_outputs_are_those_of_gcc() {
    if !has_avx2() {
        return skip("intrinsics beside gcc: this processor lacks AVX2 or FMA");
    }
    for name in PROGRAMS {
        let path = repository().join(format!("tests/conformance/data/intrinsics/{name}.c"));
        let binary = format!("{}/intrinsics-{name}", env!("CARGO_TARGET_TMPDIR"));
        let gcc = Command::new("gcc")
            .args(["-mavx2", "-mfma", "-w", "-o", &binary])
            .arg(&path)
            .status();
        assert!(gcc.unwrap().success(), "{name}");
        let printed = String::from_utf8(Command::new(&binary).output().unwrap().stdout).unwrap();
        if env::var("RENEW").is_ok() {
            fs::write(path.with_extension("expected"), &printed).unwrap();
        }
        assert_same_lines(name, &printed);
    }
}

#[test]
fn an_aligned_access_faults_off_its_boundary() {
    let misaligned = |body: &str, words| assert_fault(&run(&config(body)), "misaligned", 4, words);
    misaligned("float a[8] = {};\n_mm_load_ps(a + 1);", "byte 4 of a");
    misaligned(
        "float a[8] = {};\n__m128 v = *(__m128*)(a + 2);",
        "byte 8 of a",
    );
    misaligned(
        "float* a = (float*)malloc(64);\n_mm256_store_ps(a, _mm256_setzero_ps());",
        "promise only 16",
    );
    misaligned("float a[8] = {};\n_mm256_load_ps(a);", "promise only 16");
    results(config(
        "alignas(32) float a[16] = {}; _mm256_load_ps(a + 8); _mm256_loadu_ps(a + 1);",
    ));
    results(config(
        "__declspec(align(32)) float a[8] = {}; _mm256_load_ps(a);",
    ));
    results(config(
        "_mm_store_ps((float*)malloc(16), _mm_setzero_ps());",
    ));
}

#[test]
fn vectors_are_checked_like_any_other_access() {
    assert_fault(
        &run(&config("float a[7] = {};\n_mm_loadu_ps(a + 4);")),
        "out-of-bounds",
        4,
        "16 bytes from byte 16",
    );
    assert_fault(
        &run(&config("__m128 sum;\nsum = _mm_add_ps(sum, sum);")),
        "uninitialized-read",
        4,
        "reads sum,",
    );
    let mut partly_set = config("float a[4]; a[0] = a[1] = 1;\n_mm_loadu_ps(a);");
    assert_fault(&run(&partly_set), "uninitialized-read", 4, "reads a[2],");
    partly_set["checks"] = "0".into();
    results(partly_set);
}

#[test]
fn what_the_processor_lacks_is_refused_by_name() {
    for (generation, call, needs) in [
        ("mmx", "_mm_setzero_ps()", "SSE"),
        ("sse", "_mm_set1_epi8(1)", "SSE2"),
        ("sse2", "_mm_mullo_epi32({}, {})", "SSE4.1"),
        ("avx", "_mm256_add_epi32({}, {})", "AVX2"),
        ("avx2", "_mm_fmadd_ps({}, {}, {})", "FMA"),
    ] {
        let mut config = config(&format!("{call};"));
        config["generation"] = generation.into();
        assert_refused(config.clone(), &format!("needs {needs},"));
        config["generation"] = needs.to_lowercase().into();
        results(config);
    }
    for (body, name) in [
        ("__m512 v;", "__m512"),
        ("_mm256_i32gather_ps(0, 0, 4);", "_mm256_i32gather_ps"),
    ] {
        let report = run(&config(body));
        assert!(
            report.diagnostics[0].code == "unsupported" && complaints(&report).contains(name),
            "{}",
            complaints(&report)
        );
    }
}

#[test]
fn an_intrinsic_is_one_operation_and_one_step() {
    let measure = |more: &str| {
        let report = run(&config(&format!("__m128 v = _mm_set1_ps(1); {more}")));
        (report.results["cycles"].as_u64().unwrap(), report.steps)
    };
    let (cycles, steps) = measure("");
    assert_eq!(
        measure("v = _mm_add_ps(_mm_mul_ps(v, v), _mm_sqrt_ps(v));"),
        (cycles + 3, steps + 3)
    );
}

#[test]
fn the_examples_agree_with_their_scalar_twins_and_beat_them() {
    for (example, vectors, printed) in [
        ("add", 25 * 4, "103 of 103 sums agree\n"),
        ("brighten", 1 + 64 * 3, "same\n"),
        ("dot", 1 + 32 * 3 + 4, "packed 2545\nscalar 2545\n"),
        ("mask", 2 + 64 * 4, "packed 9421\nscalar 9421\n"),
        ("transpose", 16, "12 16\nsame\n"),
    ] {
        let report = run(&json!({"lab": "intrinsics", "example": example}));
        assert!(
            report.stdout.ends_with(printed),
            "{example}: {}",
            report.stdout
        );
        assert_eq!(report.results["vector_operations"], vectors, "{example}");
        assert!(
            report.results["speedup"].as_f64().unwrap() > 2.0,
            "{example}: {}",
            report.results
        );
    }
}

#[test]
fn every_step_of_every_example_is_worded() {
    for example in Page::at("intrinsics").form.examples {
        let mut page = Page::at(&format!("#/intrinsics?example={}", example.value));
        for step in 0..=page.frame.as_ref().unwrap().steps {
            page.seek(step);
            assert_worded(&page);
        }
    }
}

#[test]
fn every_intrinsic_is_drawn() {
    let mut page = Page::at("intrinsics");
    let program = source("every").replace("ROUNDS 6", "ROUNDS 1");
    let mut titles = String::new();
    // With no hashing or printing, most steps are intrinsics.
    let program = program.replace(
        "#define RETURNS(type, size, name, call) EACH(name, type result = call; mix(&result, size);)",
        "#define RETURNS(type, size, name, call) call;",
    );
    page.edit("program", &program);
    for step in 0..=page.frame.as_ref().unwrap().steps {
        let frame = page.seek(step);
        let lanes = page.panel("lanes");
        titles += &(CATALOGS[0].text(&lanes.title) + "\n");
        assert!(
            frame
                .narration
                .iter()
                .all(|sentence| !CATALOGS[0].text(sentence).contains(Catalog::MISSING))
        );
    }
    let only_casts = |name: &&str| {
        ["_cast", "_zext", "undefined", "_f32", "_f64", "si256_si32"]
            .iter()
            .any(|part| name.contains(part))
    };
    for name in data("intrinsics/every.expected")
        .lines()
        .filter_map(|line| line.split(' ').next())
        .filter(|name| !only_casts(name))
    {
        assert!(titles.contains(&format!("{name}\n")), "{name}");
    }
}
