//! The built-in names that each lab gives its editor.

use lockstep_conformance::Page;

#[test]
fn a_lab_lists_the_names_of_its_library_and_none_of_its_inner_workings() {
    for (lab, names) in [
        (
            "gpu",
            "printf sqrtf cudaMalloc cudaMemcpyHostToDevice atomicMax __shfl_xor_sync dim3 NULL",
        ),
        (
            "threads",
            "omp_get_thread_num pthread_mutex_lock pthread_t sem_wait num_threads",
        ),
        (
            "mpi",
            "MPI_Allreduce MPI_INT MPI_COMM_WORLD MPI_STATUS_IGNORE MPI_Status size_t",
        ),
        ("mapreduce", "emit split_words strcmp"),
        (
            "intrinsics",
            "_mm256_add_ps _mm_shuffle_epi8 _MM_SHUFFLE malloc",
        ),
        ("x86", "mov jne cmovg vpaddw rax r8d ymm15"),
        ("vector", "$t0 $ra $f12"),
    ] {
        let builtins = Page::at(&format!("#/{lab}")).form.builtins;
        let listed: Vec<&str> = builtins
            .lines()
            .flat_map(|line| line.split('\t').next())
            .collect();
        for name in names.split(' ') {
            assert!(listed.contains(&name), "{lab} lacks {name}");
        }
        assert!(!builtins.contains("__runtime"), "{lab}");
    }
}

#[test]
fn a_function_comes_with_its_declaration() {
    let builtins = Page::at("#/gpu").form.builtins;
    let printf = "printf\tint printf(const char* format, ...)";
    assert!(builtins.lines().any(|line| line == printf));
}
