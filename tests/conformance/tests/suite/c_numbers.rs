//! Undefined arithmetic in every lab, and the multiply-adds that nvcc fuses.

use lockstep_conformance::c::run_source;
use lockstep_conformance::*;
use lockstep_core::Status;
use serde_json::json;

#[test]
fn undefined_arithmetic_gives_what_an_x86_gives_and_warns_once_a_line() {
    let program = data("undefined/arithmetic.c");
    let mut marked = Vec::new();
    for (number, line) in (1..).zip(program.lines()) {
        if line.ends_with("// undefined") {
            marked.push(number);
        }
    }
    for lab in ["gpu", "threads", "intrinsics", "mpi"] {
        let mut config = json!({"lab": lab, "program": program});
        if lab == "mpi" {
            config["ranks"] = 1.into();
        }
        let report = run(&config);
        assert_eq!(
            report.status,
            Status::Finished,
            "{lab}: {}",
            complaints(&report)
        );
        assert_eq!(
            report.stdout,
            data("undefined/arithmetic.expected"),
            "{lab}"
        );
        let mut warned = Vec::new();
        for warning in &report.diagnostics {
            if warning.code == "undefined-arithmetic" {
                warned.push(warning.place.unwrap().line);
            }
        }
        warned.sort();
        assert_eq!(warned, marked, "{lab}");
    }
}

#[test]
fn a_warning_shows_the_operands_and_the_result() {
    let report = run_source("int main() {\n  int n = 50000;\n  return n * n == 0;\n}");
    let found = complaints(&report);
    assert!(
        found.starts_with("undefined-arithmetic: Line 3: Overflow"),
        "{found}"
    );
    assert!(
        found.contains("50000 * 50000, which does not fit in int"),
        "{found}"
    );
    assert!(found.ends_with("gives -1794967296."), "{found}");
}

#[test]
fn a_quotient_that_overflows_stops_the_host() {
    let report = run_source("int main() { int a = -2147483647 - 1, b = -1; return a / b; }");
    assert_eq!(report.status, Status::Fault);
    assert!(complaints(&report).starts_with("arithmetic: Line 1: Overflow"));
}

/// Each row has some statements that set `r`, and what `cuobjdump -sass` shows that nvcc 12.9 makes
/// of them. `M` is a product that is rounded.
const FUSIONS: [(&str, &str); 18] = [
    ("r = a * b + c;", "fma(a, b, c)"),
    ("r = a * b - c;", "fma(a, b, -c)"),
    ("r = c - a * b;", "fma(-a, b, c)"),
    ("r = -(a * b) + c;", "fma(-a, b, c)"),
    ("r = a * b + c * d;", "fma(a, b, M(c, d))"),
    ("r = a * b - c * d;", "fma(a, b, -M(c, d))"),
    (
        "r = a * b + c * d + d * a;",
        "fma(d, a, fma(a, b, M(c, d)))",
    ),
    ("r = d - a * b - c * d;", "fma(-c, d, fma(-a, b, d))"),
    ("T p = a * b, q = c * d; r = q + p;", "fma(a, b, M(c, d))"),
    (
        "T p = a * b; r = (p + c) / (p - d);",
        "fma(a, b, c) / fma(a, b, -d)",
    ),
    ("T p = a * b; kept = p; r = p + c;", "M(a, b) + c"),
    (
        "T p = a * b; kept = p; r = p + c * d;",
        "fma(c, d, M(a, b))",
    ),
    (
        "T p = a * b; r = p + c; if (p > 9) kept = 0;",
        "M(a, b) + c",
    ),
    (
        "T p = a * b; r = c; if (i % 3) r += p;",
        "i % 3 ? fma(a, b, c) : c",
    ),
    (
        "T p = a * b; r = c; for (int j = 0; j < 2; j++) r += p;",
        "fma(a, b, fma(a, b, c))",
    ),
    (
        "T p = d; if (i % 3) p = a * b; r = p + c;",
        "(i % 3 ? M(a, b) : d) + c",
    ),
    ("r = a; r *= b; r += c;", "fma(a, b, c)"),
    ("T x = a, p = x * b; x = d; r = p + x;", "fma(a, b, d)"),
];

#[test]
fn a_kernel_fuses_what_nvcc_fuses_and_the_host_nothing() {
    for ty in ["float", "double"] {
        let mut program = format!(
            "#include <stdio.h>
            typedef {ty} T;
            __host__ __device__ T M(T a, T b) {{ volatile T p = a * b; return p; }}
            __host__ __device__ T both(T a, T b, T c) {{ return a * b + c; }}
            __device__ T sink[64];
            #define NUMBERS T a = 1 + i / (T)7, b = 1 - i / (T)97, c = i / (T)13 - 3, d = i / (T)-11 + (T)0.3
            __global__ void check() {{
              int i = threadIdx.x;
              NUMBERS;
              T &kept = sink[i];
              if (both(a, b, c) != fma(a, b, c)) printf(\"both\\n\");\n"
        );
        for (row, (statements, expected)) in FUSIONS.iter().enumerate() {
            program +=
                &format!("{{ T r; {statements} if (r != ({expected})) printf(\"{row}\\n\"); }}\n");
        }
        program += "}
            int main() {
              check<<<1, 64>>>();
              cudaDeviceSynchronize();
              int differences = 0;
              for (int i = 0; i < 64; i++) {
                NUMBERS;
                if (both(a, b, c) != M(a, b) + c) printf(\"host\\n\");
                differences += both(a, b, c) != fma(a, b, c);
              }
              printf(\"%d\\n\", differences > 10);
            }";
        let report = run_source(&program);
        assert_eq!(report.stdout, "1\n", "{ty}: {}", complaints(&report));
    }
}
