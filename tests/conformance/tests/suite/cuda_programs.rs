//! Correct CUDA programs, against an emulation on the CPU, with which an H100 agrees. None may draw
//! a report from the checks.

use lockstep_conformance::c::{assert_all_print_as_expected, assert_prints, files_in};
use lockstep_conformance::{complaints, run};
use serde_json::json;
use std::fs;

#[test]
fn programs_print_what_the_emulation_prints() {
    assert_all_print_as_expected("cuda", "cu", std::convert::identity);
}

#[test]
fn examples_print_what_the_emulation_prints() {
    for path in files_in("cuda/examples", &["expected"]) {
        let example = path.file_stem().unwrap().to_str().unwrap();
        let report = run(&json!({"lab": "gpu", "example": example}));
        assert_prints(&report, &fs::read_to_string(&path).unwrap(), example);
    }
}

/// The last three count on a warp in lockstep, which the emulation does not have.
#[test]
fn the_seven_reductions_add_up() {
    let sum: u32 = (0..1 << 14).map(|index| index % 10).sum();
    for example in (1..=7).map(|number| format!("reduce-{number}")) {
        let report = run(&json!({"lab": "gpu", "example": example, "args": "14"}));
        assert_prints(&report, &format!("sum {sum}, expected {sum}\n"), &example);
    }
}

#[test]
fn the_three_transposes_swap_rows_and_columns() {
    for example in ["transpose-naive", "transpose-coalesced", "transpose-padded"] {
        let report = run(&json!({"lab": "gpu", "example": example, "args": "96"}));
        assert_prints(&report, "out[1] = 96, 0 wrong\n", example);
    }
}

#[test]
fn the_stride_example_prints_a_rate_for_each_stride() {
    let report = run(&json!({"lab": "gpu", "example": "stride"}));
    assert_eq!(complaints(&report), "");
    let rows: Vec<Vec<&str>> = report
        .stdout
        .lines()
        .map(|line| line.split_whitespace().collect())
        .collect();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| row[1])),
        ["1:", "2:", "4:", "8:", "16:", "32:"]
    );
    assert!(
        rows.iter()
            .all(|row| row[2].parse().is_ok_and(f64::is_normal)),
        "{}",
        report.stdout
    );
}

#[test]
fn a_program_from_visual_studio_runs_unchanged() {
    let program = r#"
        #include "stdafx.h"
        #include <Windows.h>
        __global__ void twice(__int64 *n) { *n *= 2; }
        int main() {
            __int64 *n;
            LARGE_INTEGER start, end, rate;
            cudaMallocManaged(&n, sizeof *n);
            scanf_s("%I64d", n);
            twice << <1, 1 >> >(n);
            cudaDeviceSynchronize();
            QueryPerformanceFrequency(&rate);
            QueryPerformanceCounter(&start);
            Sleep(250);
            QueryPerformanceCounter(&end);
            printf_s("%I64d，耗时 %.2f 秒\n", *n, (double)(end.QuadPart - start.QuadPart) / rate.QuadPart);
            system("PAUSE");
        }"#;
    let report = run(&json!({"lab": "gpu", "program": program, "stdin": "5000000000"}));
    assert_prints(&report, "10000000000，耗时 0.25 秒\n", "Visual Studio");
}

#[test]
fn the_books_error_checks_are_built_in_unless_their_headers_are_given() {
    let program = r#"
        #include "../common/book.h"
        #include <helper_cuda.h>
        int main(int argc, char **argv) {
            checkCudaErrors(cudaSetDevice(findCudaDevice(argc, (const char **)argv)));
            getLastCudaError("first");
            puts("one GPU");
            HANDLE_ERROR(cudaSetDevice(1));
            puts("two GPUs");
        }"#;
    let printed = run(&json!({"lab": "gpu", "program": program})).stdout;
    assert!(printed.starts_with("GPU Device 0: "));
    assert!(printed.ends_with("one GPU\ninvalid device ordinal in main.cu at line 8\n"));
    let files = json!({"book.h": "#define HANDLE_ERROR(call)"}).to_string();
    let printed = run(&json!({"lab": "gpu", "program": program, "files": files})).stdout;
    assert!(printed.ends_with("one GPU\ntwo GPUs\n"));
}

#[test]
fn a_header_can_tell_that_the_runtime_is_there() {
    let program = r#"
        #if defined(__DRIVER_TYPES_H__) && defined(__CUDA_RUNTIME_H__)
        int main() {
            int mode = -1;
            cudaDeviceGetAttribute(&mode, cudaDevAttrComputeMode, 0);
            printf("%d", mode == cudaComputeModeDefault);
        }
        #endif"#;
    assert_eq!(run(&json!({"lab": "gpu", "program": program})).stdout, "1");
}

#[test]
fn cancelling_a_thread_is_refused_only_if_it_happens() {
    let header = "#include <pthread.h>\nvoid destroy(pthread_t t) { pthread_cancel(t); }";
    let with_body = |body: &str| {
        let program = format!("{header}\nint main() {{ {body} puts(\"end\"); }}");
        run(&json!({"lab": "gpu", "program": program}))
    };
    assert_eq!(with_body("").stdout, "end\n");
    let refused = with_body("destroy(pthread_self());");
    assert_eq!(refused.diagnostics.last().unwrap().code, "unsupported");
}
