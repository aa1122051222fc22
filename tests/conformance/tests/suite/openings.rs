//! Every example opens at the step that shows its point.

use lockstep_conformance::{CATALOGS, Page};
use lockstep_core::{labs, write_link};
use lockstep_protocol::Body;
use std::collections::BTreeMap;

/// Some examples, and words that must be in the line that has just run or in the narration.
type Point = (&'static str, &'static str);

/// The line that has just run, and what the narration says of it.
fn seen(page: &Page) -> String {
    let frame = page.frame.as_ref().unwrap();
    let mut parts = Vec::new();
    if let Some(number) = frame.cursor.ran {
        let line = page.value("program").lines().nth(number as usize - 1);
        parts.extend(line.unwrap().split_whitespace().map(str::to_owned));
    }
    parts.extend(frame.narration.iter().map(|said| CATALOGS[0].text(said)));
    parts.join(" ")
}

/// `points` must name every example of the lab. " … " stands between words that are apart.
#[track_caller]
fn assert_points(lab: &str, points: &[Point]) {
    let mut expected = BTreeMap::new();
    for (names, words) in points {
        expected.extend(names.split(' ').map(|name| (name, *words)));
    }
    let examples = labs()
        .iter()
        .find(|each| each.name == lab)
        .unwrap()
        .examples;
    let mut missed = Vec::new();
    for (name, _) in examples {
        let words = expected.remove(name).unwrap_or("a point of its own");
        let page = Page::at(&format!("#/{lab}?example={name}"));
        let seen = seen(&page);
        if !words.split(" … ").all(|part| seen.contains(part)) {
            missed.push(format!("{name} lacks “{words}”: {seen}"));
        }
        if let Some(workbench) = &page.form.workbench
            && let Some(wanted) = &workbench.example_tab
        {
            assert!(workbench.tabs.iter().any(|tab| tab.name == *wanted));
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
    assert!(expected.is_empty(), "{expected:?} are no examples");
}

#[test]
fn routes_and_networks_open_with_words_on_their_way() {
    assert_points(
        "routing",
        &[
            ("pu0-pu36 own-route torus", "from PU61 to PU60"),
            ("corners", "from PU0 to PU63 … arrives"),
            (
                "detour ring hypercube pm2i shuffle-exchange large",
                "the word moves … to go",
            ),
        ],
    );
    assert_points(
        "network",
        &[
            ("cube-shuffle book shuffles sub-super", "rotates"),
            ("cube", "inverts bit 1"),
            ("pm2i shift", "adds"),
            ("butterfly-reverse groups", "reverses"),
        ],
    );
    assert_points(
        "multistage",
        &[
            ("omega broadcast n-cube benes", "of each destination"),
            (
                "omega-blocks two-pairs butterfly crossbar reversal-1024",
                "is blocked",
            ),
            ("staran-flip staran-shift", "exchanges where"),
            ("control-word own-switches", "as its switches are set"),
        ],
    );
}

#[test]
fn array_programs_open_where_data_moves() {
    assert_points(
        "array",
        &[
            ("prefix-sum matmul-64", "ROUTE A, d"),
            ("max min and or xor dot", "ROUTE A, -d"),
            ("laplace laplace-large", "from the north"),
            ("matmul-1 matmul-8", "FMUL A, aik … broadcasts"),
            ("cannon", "A moves left"),
            ("straight", "all of it is in PE J"),
            ("skewed", "LOAD A, m[X]"),
            ("if-else", "SHR A, 1 … 32 of 64 PEs"),
            ("sort", "ROUTE A, -1"),
        ],
    );
}

#[test]
fn memories_open_on_the_access_that_conflicts_or_does_not() {
    assert_points(
        "bsp",
        &[
            ("triad peak", "fetches … The AEs work"),
            ("matrix", "A(3, :)"),
            ("sixteen", "A(K, :) … a conflict"),
            ("stride-17", "X(0:271:17) … a conflict"),
            ("classroom", "= DIAG(A) … no module wanted twice"),
            ("broadcast", "X(K)"),
            ("compress", "COMPRESS"),
            ("fft", "EXCHANGE"),
        ],
    );
    assert_points(
        "banks",
        &[
            ("stride-2 stride-32 cray-t932 straight", "still busy"),
            ("stride-1 prime", "is free … the last word is back"),
            ("skewed prime-matrix conflict-free", "takes 1 cycle"),
        ],
    );
}

#[test]
fn pipelines_open_full() {
    assert_points(
        "pipeline",
        &[
            ("bottleneck unknown", "2 of 4 stages work"),
            ("split duplicate", "6 of 6 stages work"),
            ("instructions", "5 of 5 stages work"),
            ("sum", "4 of 4 stages work"),
            ("dot-static dot-dynamic", "4 of 8 stages work"),
            ("table forbidden", "3 of 3 stages work"),
        ],
    );
    assert_points(
        "vector",
        &[
            ("chain", "first result of V4 ← V2 * V3"),
            ("five", "first result of B ← V5"),
            ("daxpy daxpy-cyber", "first result of MULVS.D"),
            ("daxpy-rv64v strip-loop", "first result of vmul"),
            ("add-vector", "v_add"),
            ("add-scalar", "add $t3, $t1, $t2"),
            ("add-bug", "which has only 64"),
            ("add-unrolled", "add $t3, $t3, $t4"),
            ("cray-80", "Cycle 68: V3 ← V0 * V1"),
            ("cray-160", "first result of V4 ← V2 + V3"),
            ("masked", "V1 ← V1 - V2"),
            ("gather", "LVI Va, (Ra + Vk)"),
            ("partition", "y - a * (y above)"),
            ("recurrence", "sub.d"),
            ("mips", "syscall"),
        ],
    );
}

#[test]
fn simd_programs_open_on_the_instruction_that_they_are_about() {
    assert_points(
        "x86",
        &[
            ("brighten instructions", "paddusb … saturated"),
            ("audio", "paddsw … saturated"),
            ("fragment dct", "paddw xmm0, xmm1"),
            ("textbook listing", "paddb"),
            ("fir", "pmaddwd"),
            ("matrix", "vfmadd231ps"),
            ("fft", "addsubps"),
            ("search", "pcmpistri"),
            ("mask", "pcmpgtd"),
            ("widths", "vpaddw"),
            ("remainder", "add ax, [b + 2 * rcx]"),
            ("alignment-bug", "raises #GP"),
        ],
    );
    assert_points(
        "intrinsics",
        &[
            ("add", "_mm_add_ps"),
            ("brighten", "_mm_adds_epu8 … saturated"),
            ("dot", "_mm256_fmadd_ps"),
            ("mask", "_mm_cmpgt_epi32"),
            ("transpose", "_mm_unpacklo_ps"),
            ("aligned-bug", "Misaligned"),
        ],
    );
}

#[test]
fn kernels_open_on_the_access_or_the_branch_that_they_are_about() {
    assert_points(
        "gpu",
        &[
            ("reduction reduce-1 reduce-3", "s[t] += s[t + d];"),
            ("daxpy", "y[i] = a * x[i] + y[i]; … 8 of its lanes"),
            ("blur", "sum += in[r * w + c];"),
            ("matmul-naive", "sum += a[row * N + k]"),
            ("matmul-tiled", "sum += sa[y][k]"),
            ("scan", "s[t] += left;"),
            ("histogram", "atomicAdd(&mine[in[i]], 1); … 32 lanes"),
            ("stencil", "s[R + BLOCK + t] ="),
            ("divergence", "v += 200; … 16 of its lanes"),
            ("shuffle", "__shfl_down_sync"),
            ("coalescing", "in[8 * i] takes 32 sectors"),
            ("bank-conflicts", "plain[x][y] is a 32-way bank conflict"),
            ("kernel-only", "c[i] = a[i] + b[i];"),
            ("reduce-2", "s[i] += s[i + d]; … -way bank conflict"),
            ("reduce-4", "s[t] = in[i] + in[i + blockDim.x];"),
            ("reduce-5 reduce-6", "v[t] += v[t + d];"),
            ("reduce-7", "mine += in[i]"),
            ("copy", "out[i] = in[i];"),
            ("transpose-naive", "out[x * n + y + j] takes 32 sectors"),
            (
                "transpose-coalesced",
                "tile[tx][ty + j] is a 32-way bank conflict",
            ),
            ("transpose-padded", "tile[tx][ty + j] has no bank conflict"),
            ("stride", "a[i * stride] takes 32 sectors"),
            ("aos-soa", "p[i].x += p[i].vx; … 32 sectors"),
            ("race-bug counter-bug sync-bug", "Data race"),
            ("bounds-bug", "Out of bounds"),
            ("uninitialized-bug", "No value yet"),
            ("barrier-bug", "Divergent barrier"),
            ("misaligned-bug", "Misaligned"),
            ("pointer-bug", "Host pointer on the GPU"),
            ("host-bug", "Device pointer on the host"),
            ("free-bug", "Use after free"),
            ("launch-bug", "Illegal launch"),
        ],
    );
}

#[test]
fn gpus_open_on_what_limits_them() {
    assert_points(
        "indexing",
        &[
            ("picture vector volume odd-block", "It diverges"),
            ("thread-514", "from position 512 to 543"),
            ("rounded-down", "to 767"),
            ("full-hd image-4096 long-vector", "they stay together"),
        ],
    );
    assert_points(
        "occupancy",
        &[
            (
                "registers rounding exam impossible",
                "does not fit … registers",
            ),
            ("full gt200 ptxas", "does not fit … warp slots"),
            ("shared", "does not fit … shared memory"),
            ("small-blocks", "at most 32 blocks"),
        ],
    );
    assert_points(
        "gpu-chip",
        &[
            (
                "gtx285 gtx260 textbook one-warp modern",
                "SM 0 runs threads",
            ),
            ("short-warp", "has no more threads"),
            ("tail", "of block 120"),
            ("simd-simt", "lanes of its mask"),
            ("agreeing", "its mask is empty"),
            ("straggler", "the 1 lane of its mask"),
        ],
    );
}

#[test]
fn parallel_programs_open_where_their_workers_meet() {
    assert_points(
        "threads",
        &[
            ("integral", "combines its private result"),
            ("hello", "hello from"),
            ("schedules", "finds no more iterations"),
            ("critical", "waits for critical"),
            ("stencil", "waits for a barrier"),
            ("tasks", "runs a task that thread"),
            ("mandelbrot", "for (int row = 0; row < H; row++)"),
            ("private-bug", "square = i * i; … data race"),
            ("lost-update-bug", "balance += 10; … data race"),
            ("queue", "pthread_cond_wait … sleeps until"),
            ("deadlock-bug", "Deadlock"),
        ],
    );
    assert_points(
        "mpi",
        &[
            ("pi", "receives … MPI_Reduce"),
            ("ring", "MPI_Recv(&token … receives"),
            ("ping-pong", "MPI_Recv(ball … receives"),
            ("collectives", "receives … MPI_Allreduce"),
            ("halo", "MPI_Waitall … receives"),
            ("workers", "MPI_ANY_SOURCE … receives"),
            ("grid", "MPI_Scatter … receives"),
            ("deadlock-bug", "Deadlock"),
            ("buffered-bug", "It is buffered"),
            ("types-bug", "The types differ"),
        ],
    );
    assert_points(
        "mapreduce",
        &[
            ("word-count skew", "has fetched its part"),
            ("chinese", "void map("),
            ("inverted-index", "void reduce("),
            ("dead-node", "node 1 dies"),
            ("slow-node", "Its twin on node 1"),
            ("wrong-combiner", "void combine("),
        ],
    );
    assert_points(
        "cluster",
        &[
            ("two-switches switch-lost relay large", "bottleneck"),
            ("no-spare broken-links", "No path"),
            ("internet", "the one line"),
            ("mixed data-heavy busy-owners", "migrates"),
            ("compute-heavy", "finishes"),
        ],
    );
}

#[test]
fn algorithms_open_at_work_or_on_their_result() {
    assert_points(
        "sort",
        &[
            ("batcher-merge batcher-sort", "compare-exchange"),
            ("shuffle", "interchange"),
            ("odd-even long-line bitonic large", "compare … exchange"),
            ("two-columns", "even rows interchange"),
            ("mesh-merge mesh-sort", "can still be out of order"),
        ],
    );
    assert_points(
        "systolic",
        &[
            (
                "matrix-vector symbols fir rectangular batch",
                "Every cell is busy",
            ),
            (
                "output-stationary weight-stationary own-symbols large",
                "which finishes",
            ),
        ],
    );
    assert_points(
        "speedup",
        &[
            (
                "sum-8 sum-1024 sum-million few-processors maximum dot",
                "the last one now covers",
            ),
            ("amdahl amdahl-serial", "the serial part still takes"),
            ("gustafson", "In the same time"),
            ("pipeline", "The pipeline is full"),
        ],
    );
    assert_points(
        "compare",
        &[("daxpy short sum matmul", "has the greatest speedup")],
    );
}

fn own_program(lab: &str, program: &str) -> Page {
    Page::at(&write_link(lab, [("program", program)].into_iter()))
}

#[test]
fn a_users_program_opens_by_the_same_rules_and_without_the_marks() {
    let array = own_program("array", "MOV A, ID\nROUTE A, 8\nADD A, R");
    assert!(seen(&array).starts_with("ROUTE A, 8"));
    let mips = own_program("vector", "li $t0, 6\naddi $t0, $t0, 1\nsll $t0, $t0, 1");
    assert!(seen(&mips).contains("$t0 is now 14"));

    let mut edited = Page::at("#/gpu?example=shuffle");
    let program = format!("\n{}", edited.value("program"));
    edited.edit("program", &program);
    assert!(!seen(&edited).contains("for (int d"));
}

#[test]
fn a_links_step_wins_and_slices_do_not_move_the_opening() {
    let linked = Page::at("#/gpu?example=shuffle&step=3");
    assert_eq!(linked.frame.unwrap().step, 3);

    let link = "#/bsp?example=matrix";
    let mut hurried = Page::default();
    hurried.hurried = true;
    hurried.open(link);
    assert!(hurried.frame == Page::at(link).frame);
}

#[test]
fn the_whole_output_is_there_at_the_opening() {
    let mut page = Page::at("#/vector?example=partition");
    let at_opening = page.panel("console").body.clone();
    page.seek(u64::MAX);
    assert!(matches!(&at_opening, Body::Output(printed) if !printed.is_empty()));
    assert_eq!(at_opening, page.panel("console").body);
}
