//! Several programming models in one program, and programs that are in the wrong lab.

use lockstep_conformance::*;
use lockstep_core::Status;
use lockstep_protocol::Address;
use serde_json::{Value, json};
use std::fs;

const CPU_LABS: [&str; 4] = ["threads", "intrinsics", "mpi", "gpu"];

/// A program with this body for its `main`. In the MPI lab there is one rank.
fn in_lab(lab: &str, body: &str) -> Value {
    let program = format!(
        "#include <immintrin.h>\n#include <omp.h>\n#include <pthread.h>\n\
         float v[32]; int x; pthread_mutex_t a, b; int main() {{\n{body}\n}}"
    );
    let mut config = json!({"lab": lab, "program": program});
    if lab == "mpi" {
        config["ranks"] = 1.into();
    }
    config
}

/// Two ranks that ask for this level of support for threads.
fn in_ranks(level: &str, body: &str) -> Value {
    let start = format!(
        "int main() {{ int rank, x = 0, y = 0; MPI_Comm W = MPI_COMM_WORLD; \
         MPI_Init_thread(0, 0, MPI_THREAD_{level}, &y); MPI_Comm_rank(W, &rank);"
    );
    let program =
        format!("#include <mpi.h>\n#include <omp.h>\n{start}\n{body}\nMPI_Finalize(); }}");
    json!({"lab": "mpi", "ranks": 2, "program": program})
}

/// The codes of a run's diagnostics, but for the offer of another lab.
fn codes(config: &Value) -> Vec<String> {
    let diagnostics = run(config).diagnostics.into_iter();
    let codes = diagnostics.map(|diagnostic| diagnostic.code.into_owned());
    codes.filter(|code| code != "wrong-lab").collect()
}

#[track_caller]
fn assert_says(config: &Value, expected: &str) {
    let said = complaints(&run(config));
    assert!(said.contains(expected), "{config}: {said}");
}

/// Each program of the reference data, in every lab that it is for.
fn reference_runs() -> Vec<(Value, String)> {
    let mut runs = Vec::new();
    for path in c::files_in("together", &["c", "cpp", "cu"]) {
        let program = fs::read_to_string(&path).unwrap();
        let expected = fs::read_to_string(path.with_extension("expected")).unwrap();
        let name = path.file_name().unwrap().to_str().unwrap();
        let own = name.split('_').next().unwrap();
        for lab in CPU_LABS
            .into_iter()
            .filter(|lab| own == "any" || own == *lab)
        {
            let mut config = json!({"lab": lab, "program": program});
            if own == "any" && lab == "mpi" {
                config["ranks"] = 1.into();
            }
            runs.push((config, expected.clone()));
        }
    }
    runs
}

#[test]
fn programs_print_what_gcc_and_mpich_printed() {
    for (mut config, expected) in reference_runs() {
        let seeds = if config["lab"] == "mpi" { 8 } else { 1 };
        for seed in 0..seeds {
            if seeds > 1 {
                config["seed"] = seed.into();
            }
            let mut report = run(&config);
            report.diagnostics.retain(|own| own.code != "wrong-lab");
            c::assert_prints(&report, &expected, &config.to_string());
        }
    }
}

#[test]
fn a_rank_runs_the_programs_of_the_threads_lab() {
    for path in c::files_in("pthreads", &["c"]) {
        let mut config = c::config_of("mpi", &path, |text| text);
        config["ranks"] = 1.into();
        let mut report = run(&config);
        report.diagnostics.retain(|own| own.code != "wrong-lab");
        let expected = fs::read_to_string(path.with_extension("expected")).unwrap();
        c::assert_prints(&report, &expected, &path.display().to_string());
    }
}

#[test]
fn every_step_of_a_threaded_program_can_be_shown() {
    for (config, _) in reference_runs() {
        let mut page = Page::at(&link_to(&config));
        let steps = run(&config).steps;
        for step in (0..=steps).step_by(steps as usize / 12 + 1) {
            page.seek(step);
            assert_worded(&page);
        }
    }
}

fn link_to(config: &Value) -> String {
    let mut link = format!("#/{}", config["lab"].as_str().unwrap());
    for (key, value) in params(config).pairs() {
        Address::append(&mut link, key, value);
    }
    link
}

#[test]
fn a_limit_may_stop_threads_anywhere() {
    for (mut config, _) in reference_runs() {
        for limit in (500..9000).step_by(1700) {
            config["limit"] = limit.into();
            let found = codes(&config);
            assert!(
                found.iter().all(|code| code == "limit"),
                "{config}: {found:?}"
            );
        }
    }
}

#[test]
fn every_lab_finds_the_mistakes_of_threads() {
    let race = "#pragma omp parallel\nx++;";
    let vectors_race = "#pragma omp parallel for\n\
        for (int i = 0; i < 16; i += 2) _mm_storeu_ps(v + i, _mm_set1_ps(i));";
    let shared_vector = "__m128 sum = _mm_setzero_ps();\n#pragma omp parallel\n\
        sum = _mm_add_ps(sum, _mm_set1_ps(1));";
    let deadlock = "#pragma omp parallel\npthread_mutex_lock(&a);";
    let misaligned = "_mm_store_ps(v + 1, _mm_setzero_ps());";
    for lab in CPU_LABS {
        for racy in [race, vectors_race, shared_vector] {
            assert_eq!(codes(&in_lab(lab, racy)), ["data-race"], "{lab}: {racy}");
        }
        assert_eq!(codes(&in_lab(lab, deadlock)), ["deadlock"], "{lab}");
        assert_says(&in_lab(lab, deadlock), "thread 0");
        assert_says(&in_lab(lab, "pthread_mutex_unlock(&b);"), "lock-misuse");
        assert_says(&in_lab(lab, misaligned), "multiple of 16");
        for mistake in [race, deadlock] {
            assert_worded(&Page::at(&link_to(&in_lab(lab, mistake))));
        }
    }
}

#[test]
fn an_immediate_must_be_a_constant() {
    let lane =
        "__m128i w = _mm_set1_epi32(1);\nfor (int i = 0; i < 4; i++) x += _mm_extract_epi32(w, i);";
    let count =
        "__m128i w = _mm_set1_epi32(1);\nfor (int i = 0; i < 4; i++) w = _mm_slli_epi32(w, i);";
    for lab in CPU_LABS {
        assert_refused(in_lab(lab, lane), "must be a constant");
        assert!(codes(&in_lab(lab, count)).is_empty(), "{lab}");
    }
}

#[test]
fn the_level_of_support_for_threads_is_checked() {
    let send = "MPI_Send(&rank, 1, MPI_INT, MPI_PROC_NULL, 0, W);";
    let by_all = format!("#pragma omp parallel\n{send}");
    let in_turn = format!("#pragma omp parallel\n#pragma omp critical\n{send}");
    let by_master = format!("#pragma omp parallel\n#pragma omp master\n{send}");
    for (level, body, is_allowed) in [
        ("FUNNELED", &by_master, true),
        ("FUNNELED", &in_turn, false),
        ("SERIALIZED", &in_turn, true),
        ("SERIALIZED", &by_all, false),
        ("MULTIPLE", &by_all, true),
    ] {
        let expected: &[&str] = if is_allowed { &[] } else { &["thread-level"] };
        assert_eq!(codes(&in_ranks(level, body)), expected, "{level}: {body}");
    }
}

#[test]
fn the_buffers_of_mpi_and_cuda_are_seen_by_the_race_finder() {
    let no_barrier = "#pragma omp parallel\n{\n#pragma omp master\n\
        MPI_Bcast(&x, 1, MPI_INT, 0, W);\nif (x == 5) puts(\"five\"); }";
    assert_eq!(codes(&in_ranks("FUNNELED", no_barrier)), ["data-race"]);
    assert_says(&in_ranks("FUNNELED", no_barrier), "rank 1");

    let one_target = "int* d; cudaMalloc(&d, 4); cudaMemset(d, 0, 4);\n#pragma omp parallel\n\
        cudaMemcpy(&x, d, 4, cudaMemcpyDeviceToHost);";
    assert_eq!(codes(&in_lab("gpu", one_target)), ["data-race"]);
}

#[test]
fn a_deadlock_between_ranks_is_found_whichever_thread_waits() {
    let body = "#pragma omp parallel\nif (omp_get_thread_num() == 2) \
        MPI_Recv(&x, 1, MPI_INT, 1 - rank, 0, W, MPI_STATUS_IGNORE);";
    let config = in_ranks("MULTIPLE", body);
    assert_eq!(codes(&config), ["deadlock"]);
    assert_says(&config, "MPI_Recv");
    assert_worded(&Page::at(&link_to(&config)));
}

#[test]
fn threads_shorten_a_ranks_time() {
    let body =
        "#pragma omp parallel for reduction(+ : x)\nfor (int i = 0; i < 40000; i++) x += i % 3;";
    let time_on = |threads: u32| {
        let mut config = in_ranks("FUNNELED", body);
        config["threads"] = threads.into();
        results(config)["cycles"].as_f64().unwrap()
    };
    let speedup = time_on(1) / time_on(4);
    assert!((3.8..=4.0).contains(&speedup), "{speedup}");
}

#[test]
fn each_thread_of_the_host_has_its_own_last_error() {
    let body = "#pragma omp parallel num_threads(2)\n{ if (omp_get_thread_num()) cudaSetDevice(9);\n\
        #pragma omp barrier\n#pragma omp master\nprintf(\"%d\", cudaGetLastError()); }";
    assert_eq!(run(&in_lab("gpu", body)).stdout, "0");
}

const JOB: &str =
    "void reduce(const char* key, long values[], int count) { emit(key, values[0]); }\n";

#[test]
fn a_task_of_mapreduce_has_vectors() {
    let program = format!(
        "#include <immintrin.h>\n{JOB}void map(int line, const char* text) {{\n\
         emit(\"lanes\", _mm_movemask_epi8(_mm_set1_epi16(0x80))); }}"
    );
    let report = run(&json!({"lab": "mapreduce", "program": program}));
    assert_eq!(report.status, Status::Finished, "{}", complaints(&report));
    assert!(report.results.to_string().contains("21845"));
}

#[test]
fn a_directive_that_cannot_run_is_refused() {
    let each = "\n#pragma omp parallel for\nfor (int i = 0; i < 2; i++);\n";
    let job = format!("{JOB}void map(int line, const char* text) {{{each}}}");
    assert_refused(
        json!({"lab": "mapreduce", "program": job}),
        "unsupported: Line 3",
    );
    for side in ["__global__", "__device__"] {
        let program = format!("{side} void f() {{ {{ }} {each}}}\nint main() {{}}");
        assert_refused(
            json!({"lab": "gpu", "program": program}),
            "unsupported: Line 2",
        );
    }
}

#[test]
fn a_program_in_the_wrong_lab_is_offered_the_right_one() {
    let kernel = "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }";
    let mpi = "#include <mpi.h>\nint main() { MPI_Init(0, 0); MPI_Finalize(); }";
    let openmp = "#include <stdio.h>\nint main() {\n#pragma omp parallel\nputs(\"\"); }";
    let vectors = "#include <immintrin.h>\nint main() { _mm_setzero_ps(); }";
    for (lab, program, offered) in [
        ("threads", kernel, "gpu"),
        ("threads", mpi, "mpi"),
        ("gpu", mpi, "mpi"),
        ("mpi", kernel, "gpu"),
        ("gpu", openmp, "threads"),
        ("mpi", openmp, "threads"),
        ("mapreduce", openmp, "threads"),
        ("mpi", vectors, "intrinsics"),
        ("x86", vectors, "intrinsics"),
        ("vector", kernel, "gpu"),
        ("intrinsics", "mov eax, 1\npaddd xmm0, xmm1", "x86"),
        ("threads", "main: li $v0, 10\nsyscall", "vector"),
    ] {
        let config = json!({"lab": lab, "program": program});
        let said = complaints(&run(&config));
        let offer = said.lines().find(|line| line.starts_with("wrong-lab"));
        assert!(
            offer.is_some_and(|line| line.contains(&format!("({offered})"))),
            "{config}: {said}"
        );
    }
    for lab in ["gpu", "mpi"] {
        let both = format!("#include <mpi.h>\n{kernel}");
        assert_refused(
            json!({"lab": lab, "program": both}),
            "unsupported: MPI and CUDA",
        );
    }
    let typo = openmp.replace("puts", "put");
    assert!(!complaints(&run(&json!({"lab": "threads", "program": typo}))).contains("wrong-lab"));
}
