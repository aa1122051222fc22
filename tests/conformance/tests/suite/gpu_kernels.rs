//! Kernels as judges and blogs have them: with no `main`, and beside what they do not need.

use lockstep_conformance::c::{assert_all_print_as_expected, config_of, files_in, run_source};
use lockstep_conformance::{complaints, repository, run};
use lockstep_core::{Report, Status};
use serde_json::{Value, json};
use std::fs;

fn judged(name: &str, mut settings: Value) -> Report {
    let path = format!("tests/conformance/data/cuda/judges/{name}.cu");
    settings["lab"] = "gpu".into();
    settings["program"] = fs::read_to_string(repository().join(path)).unwrap().into();
    run(&settings)
}

fn shape(report: &Report) -> Value {
    let kernel = &report.results["kernels"][0];
    json!([kernel["grid"], kernel["block"]])
}

#[test]
fn correct_kernels_run_clean_with_an_empty_form() {
    // The first row of the product of two 64 × 64 matrices of digits.
    let digit = |row: u32, column: u32| (row * 64 + column) % 10;
    let element = |column| (0..64).map(|k| digit(0, k) * digit(k, column)).sum::<u32>();
    let product = format!(": {} {} {} ", element(0), element(1), element(2));

    for path in files_in("cuda/judges", &["cu"]) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let report = judged(name, json!({}));
        let said = complaints(&report);
        let is_clean = said.lines().all(|line| line.contains("so it is left out"));
        assert!(
            report.status == Status::Finished && is_clean,
            "{name}: {said}"
        );
        if name.starts_with("matmul") && name != "matmul_naive" {
            assert!(
                report.stdout.contains(&product),
                "{name}: {}",
                report.stdout
            );
        }
    }
}

#[test]
fn the_guess_follows_the_kernel_and_what_was_typed() {
    for (name, settings, expected) in [
        ("matmul_tiled", json!({}), json!([[2, 2, 1], [32, 32, 1]])),
        ("matmul_torch", json!({}), json!([[8, 8, 1], [8, 8, 1]])),
        ("transpose_rows", json!({}), json!([[2, 2, 1], [32, 8, 1]])),
        ("softmax_rows", json!({}), json!([[64, 1, 1], [64, 1, 1]])),
        (
            "grey",
            json!({"threads": "32x4"}),
            json!([[2, 16, 1], [32, 4, 1]]),
        ),
        (
            "grey",
            json!({"arguments": "ones, zeros, 100, 30"}),
            json!([[7, 7, 1], [16, 16, 1]]),
        ),
        (
            "matmul_flat_block",
            json!({"template": "8"}),
            json!([[8, 8, 1], [64, 1, 1]]),
        ),
        (
            "rmsnorm",
            json!({"template": "<double, 32>"}),
            json!([[64, 1, 1], [32, 1, 1]]),
        ),
        (
            "matmul_solve",
            json!({"n": 1024}),
            json!([[2, 2, 1], [16, 16, 1]]),
        ),
    ] {
        let report = judged(name, settings);
        assert_eq!(
            (report.status, shape(&report)),
            (Status::Finished, expected),
            "{name}"
        );
    }
}

#[test]
fn a_host_function_is_the_entry_unless_the_form_sets_a_launch() {
    let program = "__global__ void add(int* a, int by) { a[threadIdx.x] += by; }
        void twice(int* a) { add<<<1, 2>>>(a, 5); add<<<1, 2>>>(a, 5); }
        void solve(int* a) { add<<<1, 1>>>(a, 7); }";
    for (mut settings, start) in [
        (json!({}), "a: 7 1 2"),
        (json!({"kernel": "twice"}), "a: 10 11 2"),
        (json!({"kernel": "add"}), "a: 5 6"),
        (json!({"grid": 1, "threads": 3}), "a: 3 4 5"),
    ] {
        settings["lab"] = "gpu".into();
        settings["program"] = program.into();
        let printed = run(&settings).stdout;
        assert!(printed.starts_with(start), "{printed}");
    }
}

#[test]
fn a_template_takes_the_arguments_of_its_launch() {
    let program =
        "template <class T, int K> __global__ void set(T* a) { a[threadIdx.x] = K / 2.0; }
        void start(double* a) { const int k = 5; set<double, k><<<1, 2>>>(a); }";
    assert_eq!(run_source(program).stdout, "a: 2.5 2.5\n");
}

#[test]
fn a_guess_does_not_hide_a_bug() {
    let program = "__global__ void shift(const float* a, float* b, int n) {
        int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
        if (x < n && y < n) b[y * n + x] = a[y * n + x + 1]; }";
    assert!(complaints(&run_source(program)).starts_with("out-of-bounds"));
}

#[test]
fn a_missing_header_is_an_error_only_if_something_fails() {
    let with = |body: &str| run_source(&format!("#include \"own.h\"\nint main() {{ {body} }}"));
    let unused = with("");
    assert_eq!(unused.status, Status::Finished);
    assert!(complaints(&unused).starts_with("missing-header: Line 1"));
    let needed = complaints(&with("helper();"));
    assert!(
        needed.starts_with("syntax: Line 1: There is no file own.h"),
        "{needed}"
    );
}

#[test]
fn what_a_lacking_library_declares_is_unsupported() {
    for program in [
        "namespace g = cooperative_groups; __global__ void k() { auto b = g::this_grid(); }",
        "using namespace cooperative_groups; __global__ void k() { thread_block b; }",
        "using namespace nvcuda; __global__ void k() { wmma::fragment<int> f; }",
        "int main() { return CUBLAS_OP_N; }",
        "__global__ void k(torch::PackedTensorAccessor32<float, 2> a) {}",
        "torch::Tensor f() { return torch::ones(3); } int main() { f(); }",
    ] {
        let report = run_source(program);
        let said = complaints(&report);
        assert_eq!(report.status, Status::Invalid, "{program}");
        assert!(said.starts_with("unsupported"), "{program}: {said}");
    }
    let own = "namespace cuda { int at = 3; } int main() { using namespace cuda; printf(\"%d\", cuda::at); }";
    assert_eq!(run_source(own).stdout, "3");
}

#[test]
fn the_runtime_and_the_helpers_of_the_samples_work() {
    assert_all_print_as_expected("cuda/runtime", "cu", |text| text);
}

/// `tests/oracle/nvcc.sh` writes the record. We may refuse anything as unsupported.
#[test]
fn we_compile_what_nvcc_compiles() {
    let record =
        fs::read_to_string(repository().join("tests/conformance/data/cuda/nvcc.txt")).unwrap();
    for path in [files_in("cuda", &["cu"]), files_in("c/errors", &["cu"])].concat() {
        let name = format!("/{}\n", path.file_name().unwrap().display());
        assert!(record.contains(&name), "{name} is not in the record");
    }
    for line in record.lines() {
        let (verdict, path) = line.split_once(' ').unwrap();
        let mut config = config_of("gpu", &repository().join(path), |text| text);
        config["limit"] = 1.into();
        let report = run(&config);
        let mut codes = report.diagnostics.iter().map(|diagnostic| &diagnostic.code);
        if report.status == Status::Invalid && codes.all(|code| *code == "unsupported") {
            continue;
        }
        let ours = if report.status == Status::Invalid {
            "rejects"
        } else {
            "accepts"
        };
        assert_eq!(ours, verdict, "{path}: {}", complaints(&report));
    }
}
