//! Programs of several files, the two passes over CUDA, and texts that could be C or C++.

use lockstep_conformance::c::{assert_prints, run_source};
use lockstep_conformance::{complaints, repository, run};
use lockstep_core::Report;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fs;

fn run_with(program: &str, files: Value) -> Report {
    run(&json!({"lab": "gpu", "program": program, "files": files.to_string()}))
}

fn run_on_cpu(program: &str, files: Value) -> Report {
    run(&json!({"lab": "threads", "program": program, "files": files.to_string()}))
}

#[test]
fn programs_of_several_files_print_what_gcc_makes_them_print() {
    for folder in fs::read_dir(repository().join("tests/conformance/data/linked")).unwrap() {
        let folder = folder.unwrap().path();
        let mut files = BTreeMap::new();
        for file in fs::read_dir(&folder).unwrap() {
            let file = file.unwrap();
            let name = file.file_name().into_string().unwrap();
            files.insert(name, fs::read_to_string(file.path()).unwrap());
        }
        let expected = files.remove("main.expected").unwrap();
        let program = files.remove("main.c").or(files.remove("main.cpp")).unwrap();
        let report = run_on_cpu(&program, json!(files));
        assert_prints(&report, &expected, &folder.display().to_string());
    }
}

#[test]
fn what_does_not_link_is_reported_at_its_file_and_line() {
    for (start, other, expected) in [
        (
            "int f() { return 1; }",
            "\nint f() { return 2; }",
            "b.c, line 2: f is defined here",
        ),
        (
            "int f();",
            "static int f() { return 2; }",
            "Line 1: f is declared, but",
        ),
        (
            "int f();",
            "extern int n;\nint f() { return n; }",
            "n is declared, but no file",
        ),
        (
            "int f();",
            "int f(int n) { return n; }",
            "Line 1: f takes 1",
        ),
    ] {
        let program = format!("{start} int main() {{ return f(); }}");
        let said = complaints(&run_on_cpu(&program, json!({"b.c": other})));
        assert!(said.contains(expected), "{other}: {said}");
    }
}

#[test]
fn old_c_may_call_what_it_has_not_declared() {
    let program = "#include \"twice.c\"
        int main() { show(twice(max(1, 2))); }
        int max(int a, int b) { return 9; }";
    let files = json!({
        "twice.c": "int twice(int n) { return 2 * n; }",
        "show.c": "void show(int n) { printf(\"%d\", n); }",
    });
    assert_prints(&run_on_cpu(program, files), "18", program);
}

#[test]
fn kernels_and_device_functions_may_be_in_other_files() {
    let program = r#"extern "C" void fill(int*, int);
        __global__ void add(int*);
        __device__ int twice(int);
        extern __constant__ int step;
        __global__ void scale(int* a) { a[threadIdx.x] = twice(a[threadIdx.x]); }
        int main() {
            int *a, ten = 10;
            cudaMallocManaged(&a, 16);
            fill(a, 4);
            cudaMemcpyToSymbol(step, &ten, 4);
            add<<<1, 4>>>(a);
            scale<<<1, 4>>>(a);
            cudaDeviceSynchronize();
            printf("%d", a[3]);
            cudaFree(a);
        }"#;
    let files = json!({
        "fill.c": "void fill(int* new, int n) { while (n--) new[n] = n; }",
        "add.cu": "__constant__ int step;
            __global__ void add(int* a) { a[threadIdx.x] += step; }
            __device__ int twice(int n) { return 2 * n; }",
    });
    assert_prints(&run_with(program, files), "26", program);
}

#[test]
fn each_side_takes_its_own_branch() {
    let program = r#"template <class T> __host__ __device__ T side(T one) {
        #ifdef __CUDA_ARCH__
            return one;
        #else
            return -one;
        #endif
        }
        __device__ int total = 100;
        template <class F> __global__ void apply(F f) { total += f(); }
        int main() {
            int ten = 10, result;
            auto f = [=] __host__ __device__() { return side(ten); };
            apply<<<1, 1>>>(f);
            cudaMemcpyFromSymbol(&result, total, 4);
            printf("%d %d", result, f());
        }"#;
    assert_prints(&run_source(program), "110 -10", program);
}

#[test]
fn a_text_that_could_be_either_language_is_warned_of_where_they_differ() {
    for (statement, expected) in [
        ("float x = 2; double y = sqrt(x);", "C++ would call sqrtf"),
        ("int n = abs(-2.5);", "abs cuts"),
        ("int n = sizeof('a');", "an int of 4 bytes"),
        ("struct E {}; int n = sizeof(struct E);", "an empty struct"),
        (
            "struct T { int a; }; int n = sizeof(T);",
            "T means the variable",
        ),
        ("double y = sqrt(2.0) + fabs(1.5f) + pow(1.5f, 2);", ""),
        ("float* x = malloc(4); *x = 2; *x = sqrt(*x); free(x);", ""),
    ] {
        let program = format!(
            "#include <math.h>\n#include <stdlib.h>\nchar T[9];\nint main() {{ {statement} }}"
        );
        let said = complaints(&run_on_cpu(&program, json!({})));
        let is_warned = said.starts_with("c-or-cpp: Line 4") && said.contains(expected);
        assert!(
            if expected.is_empty() {
                said.is_empty()
            } else {
                is_warned
            },
            "{statement}: {said}"
        );
    }
}

#[test]
fn what_one_macro_declares_twice_is_two_things() {
    let statics = r#"
        #define TICK(x) { static int count; count += x; printf("%d ", count); }
        #define BOTH TICK(1) TICK(5)
        int main() { BOTH }"#;
    let other = json!({"other.c": "int unused;"});
    assert_prints(&run_on_cpu(statics, other), "1 5 ", "statics");
    let lambdas = r#"
        #ifdef __CUDA_ARCH__
        #endif
        template <class F> __global__ void show(F f) { printf("%d ", f()); }
        #define SHOW(x) show<<<1, 1>>>([] __device__ () { return x; });
        #define BOTH SHOW(1) SHOW(2)
        int main() { BOTH cudaDeviceSynchronize(); }"#;
    assert_prints(&run_with(lambdas, json!({})), "1 2 ", "lambdas");
}

#[test]
fn a_thread_local_is_initialised_wherever_it_is_defined() {
    let user = r#"#include <cstdio>
        extern thread_local int seed;
        int main() { printf("%d", seed); }"#;
    let definition =
        "int calls; int next() { return ++calls * 7; } thread_local int seed = next();";
    let below = format!("{user}\n{definition}");
    assert_prints(&run_on_cpu(&below, json!({})), "7", "below");
    let elsewhere = json!({"seed.cpp": definition});
    assert_prints(&run_on_cpu(user, elsewhere), "7", "elsewhere");
}

#[test]
fn a_macro_can_show_that_a_text_is_cpp() {
    let program =
        "#define HALF(x) static_cast<double>(x) / 2\nint main() { printf(\"%g\", HALF(3)); }";
    assert_prints(&run_on_cpu(program, json!({})), "1.5", "macro");
}

#[test]
fn an_inline_thread_local_is_initialised_once() {
    let header = "inline int next() { static int calls; return ++calls; }
        inline thread_local int ticket = next();";
    let files = json!({
        "ticket.h": header,
        "other.cpp": "#include \"ticket.h\"\nint other() { return ticket; }",
    });
    let program = r#"#include <cstdio>
        #include "ticket.h"
        int other();
        int main() { int first = ticket; printf("%d %d", first, other()); }"#;
    assert_prints(&run_on_cpu(program, files), "1 1", "ticket");
}
