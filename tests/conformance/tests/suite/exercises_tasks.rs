//! Each program to write: a good one passes, and the starter, a wrong one and a slow one do not.

use super::{english, mark, named};
use lockstep_exercises::{Verdict, entries};

/// A task; a piece of its solution and a slip to put there; and a right but slow text for its
/// starter's gap.
const ATTEMPTS: [(&str, [&str; 2], &str); 12] = [
    (
        "array-sum",
        ["d < N", "d < 32"],
        "MOV B, A\nagain: ROUTE B, 1\nMOV B, R\nADD A, R\nADD d, 1\nIF d < 63 GOTO again",
    ),
    (
        "array-peaks",
        ["B, -1", "B, 2"],
        ".scalar k\nMOV B, A\nagain: ROUTE B, 1\nWHERE ID == k\nMAX A, R\nEND\nROUTE B, -1\nWHERE ID == k\nMAX A, R\nEND\n\
         ADD k, 1\nIF k < 64 GOTO again",
    ),
    (
        "vector-formula",
        ["V1 × V1", "V1 × V0"],
        "V1 <- V0 * V0\nV2 <- V0 * 10\nV3 <- V1 + V2\nV0 <- V3 + 25",
    ),
    (
        "vector-mask",
        ["> 50", "> 30"],
        "Y <- V0\nV1 <- Y\nV2 <- V1 - 25\nV3 <- V2 - 25\nVM <- V1 > 50\nV0 <- V3 + 0",
    ),
    (
        "x86-saturate",
        ["paddusb", "paddb"],
        "add al, [rdx + rcx]\nsbb r8b, r8b\nor al, r8b",
    ),
    (
        "x86-difference",
        ["por", "pand"],
        "sub al, [rdx + rcx]\njnc .kept\nneg al\n.kept:",
    ),
    (
        "simd-square",
        ["for (; i < n; i++) y[i] = x[i] * x[i];", ""],
        "for (int i = 0; i < n; i++) y[i] = x[i] * x[i];",
    ),
    (
        "simd-count",
        ["set1_epi32(50)", "set1_epi32(49)"],
        "for (int i = 0; i < n; i++) y[0] += x[i] > 50;",
    ),
    (
        "gpu-reverse",
        ["if (i < n)", ""],
        "if (i == 0) for (int k = 0; k < n; k++) y[k] = x[n - 1 - k];",
    ),
    (
        "gpu-sum",
        ["__syncthreads();", ""],
        "if (i == 0) for (int k = 0; k < n; k++) y[k / 256] += x[k];",
    ),
    (
        "openmp-divisors",
        ["reduction(+ : total)", ""],
        "for (int i = 0; i < n; i++) y[0] += divisors(x[i]);",
    ),
    (
        "mpi-prefix",
        ["MPI_Scan", "MPI_Allreduce"],
        "int before = 0;\nif (rank) MPI_Recv(&before, 1, MPI_INT, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);\n\
         x += before;\nif (rank + 1 < size) MPI_Send(&x, 1, MPI_INT, rank + 1, 0, MPI_COMM_WORLD);",
    ),
];

/// The starter's last empty line is where the work goes.
fn filled(starter: &str, work: &str) -> String {
    let (before, after) = starter.rsplit_once("\n\n").unwrap();
    format!("{before}\n{work}\n{after}")
}

#[test]
fn only_a_right_and_fast_program_passes() {
    assert!(
        entries()
            .filter(|entry| entry.is_program)
            .map(|entry| entry.id)
            .eq(ATTEMPTS.map(|(id, ..)| id))
    );
    for (id, [sound, slip], slow) in ATTEMPTS {
        for seed in ["1", "2024001"] {
            let question = named(id, seed);
            let starter = question.starter().unwrap();
            let solution = english(&mark(&question, "").expected);
            for (program, verdict) in [
                (solution.clone(), Verdict::Correct),
                (solution.replace('\n', "\r\n"), Verdict::Correct),
                (starter.to_owned(), Verdict::Wrong),
                (solution.replace(sound, slip), Verdict::Wrong),
                (filled(starter, slow), Verdict::Slow),
            ] {
                let mark = mark(&question, &program);
                assert_eq!(
                    mark.verdict,
                    verdict,
                    "{program}\n{}",
                    english(&mark.message)
                );
            }
        }
    }
}

#[test]
fn a_program_that_never_ends_is_stopped() {
    let counting = "for (volatile unsigned k = 0;; k++) {}";
    for (id, work) in [
        ("array-sum", "again: ADD d, 1\nJUMP again"),
        ("vector-formula", "again: addiu $t0, $t0, 1\nj again"),
        ("x86-saturate", ".again: inc r8\njmp .again"),
        ("simd-square", counting),
        ("gpu-sum", counting),
        ("openmp-divisors", counting),
        ("mpi-prefix", counting),
    ] {
        let question = named(id, "1");
        let program = filled(question.starter().unwrap(), work);
        let mark = question.mark(&program, &[super::outcome(&question.runs(&program)[0])]);
        assert!(
            english(&mark.message).contains("was stopped"),
            "{id}: {}",
            english(&mark.message)
        );
    }
}

#[test]
fn a_compile_error_has_the_students_own_line() {
    let question = named("simd-square", "1");
    let message =
        english(&mark(&question, &filled(question.starter().unwrap(), "y[0] = z;")).message);
    assert!(message.contains("Line 4"), "{message}");
}
