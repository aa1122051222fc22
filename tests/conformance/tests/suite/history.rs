//! However long a C program runs, its checkpoints and logs stay within their budgets.

use lockstep_cc::ir::Program;
use lockstep_cc::{Platform, Sources};
use lockstep_cuda as cuda;
use lockstep_gpu::devices::TEACHING;
use lockstep_intrinsics as intrinsics;
use lockstep_lab::timeline::Timeline;
use lockstep_mpi as mpi;
use lockstep_parts::Machine;
use lockstep_simd::Extension;
use lockstep_threads as threads;

use std::collections::BTreeMap;
use std::rc::Rc;

const BUDGET: usize = 4 << 20;
/// With a checkpoint of every step, this would be many times the budget.
const TOUCH: &str = "for (int i = 0; i < 16384; i += 1024) a[i]++;";

fn endless(start: &str, round: &str, platform: &dyn Platform) -> Rc<Program> {
    let source = format!("int a[16384];\n{start} for (;;) {{ {TOUCH}\n{round} }} }}");
    let compiled = lockstep_cc::compile(&Sources {
        files: &[("main.c", &source)],
        driven: false,
        language: None,
        platform,
    });
    Rc::new(compiled.unwrap())
}

/// Runs it until `is_long`, and then twice as far again. Pages are really counted, in all the
/// checkpoints.
#[track_caller]
fn assert_bounded<M: Machine>(machine: M, is_long: fn(&M) -> bool) -> M {
    let mut timeline = Timeline::new(machine, BUDGET);
    let mut slices = 0;
    while !is_long(timeline.end()) {
        assert!(!timeline.extend(u64::MAX, 100_000));
        slices += 1;
    }
    let size = timeline.end().bytes();
    for _ in 0..2 * slices {
        assert!(!timeline.extend(u64::MAX, 100_000));
    }
    assert!(timeline.seek(timeline.steps() / 3, u64::MAX));
    let held = timeline.kept().map(|(_, kept)| kept.bytes()).sum::<usize>()
        + timeline.end().bytes_kept_by_clones();
    // The start, the cursor and the end are beyond the budget.
    assert!(
        held < BUDGET + BUDGET / 4 && timeline.kept().count() > 6,
        "{held} bytes in {}",
        timeline.kept().count()
    );
    assert!(
        timeline.end().bytes() < size + size / 4,
        "from {size} to {}",
        timeline.end().bytes()
    );
    timeline.end().clone()
}

#[test]
fn endless_launches() {
    let start = "__global__ void k(int *d) { d[threadIdx.x] = 1; } int main() { int *d; cudaMalloc(&d, 128);";
    let program = endless(start, "k<<<1, 32>>>(d);", &cuda::Cuda { architecture: 750 });
    let settings = cuda::Settings {
        device: TEACHING,
        host_threads: 1,
        checks: true,
        timing: true,
        policy: cuda::timing::Policy::GreedyThenOldest,
        registers: None,
        limit: u64::MAX,
        arguments: Vec::new(),
        input: Vec::new(),
        folder: Default::default(),
    };
    let end = assert_bounded(
        cuda::CudaMachine::new(&program, Rc::new(settings))
            .ok()
            .unwrap(),
        |now| now.launch_count > 1500,
    );
    assert_eq!(end.launches.len(), cuda::MOST_LAUNCHES_KEPT);
}

#[test]
fn endless_parallel_regions() {
    let program = endless(
        "int main() {",
        "#pragma omp parallel\n#pragma omp critical\na[1]++;",
        &threads::Multicore,
    );
    let settings = threads::Settings {
        checks: true,
        limit: u64::MAX,
        arguments: Vec::new(),
        input: Vec::new(),
        folder: Default::default(),
        threads: 4,
        schedule: threads::Schedule::Static,
        chunk: 0,
        cores: 4,
        seed: 1,
        choices: BTreeMap::new(),
    };
    let end = assert_bounded(
        threads::ThreadMachine::new(&program, settings)
            .ok()
            .unwrap(),
        |now| now.log.is_full(),
    );
    assert_eq!(end.log.entries().count(), threads::log::MOST_ENTRIES);
}

#[test]
fn endless_messages() {
    let program = endless(
        "int main() { MPI_Init(0, 0);",
        "MPI_Barrier(MPI_COMM_WORLD);",
        &mpi::Mpi,
    );
    let settings = mpi::Settings {
        ranks: 2,
        threads: 1,
        seed: 0,
        latency: 1000,
        bandwidth: 1000.0,
        eager: 1024,
        checks: true,
        limit: u64::MAX,
        arguments: Vec::new(),
        input: Vec::new(),
        folder: Default::default(),
    };
    let end = assert_bounded(
        mpi::MpiMachine::new(&program, settings).ok().unwrap(),
        |now| now.world.handled > 4000,
    );
    assert!(
        end.world.network.log.messages.len() < 1000 && end.world.network.log.calls.len() < 1000
    );
}

#[test]
fn endless_intrinsics() {
    let platform = intrinsics::X86::new(Extension::Avx2);
    let program = endless(
        "int main() { __m128i v = _mm_set1_epi32(1);",
        "v = _mm_add_epi32(v, v);",
        &platform,
    );
    let settings = intrinsics::Settings {
        threads: 1,
        checks: true,
        limit: u64::MAX,
        arguments: Vec::new(),
        input: Vec::new(),
        folder: Default::default(),
    };
    let machine = intrinsics::SimdMachine::new(&program, settings);
    assert!(
        assert_bounded(machine.ok().unwrap(), |now| now.step > 150)
            .recent
            .len()
            <= 16
    );
}

/// Its first steps cost a thousand times as much as the rest, as a host's loops do beside a warp's
/// statements.
#[derive(Clone)]
struct Uneven(u64);

impl Machine for Uneven {
    fn halted(&self) -> bool {
        self.0 == 500_000
    }

    fn step(&mut self) -> u64 {
        self.0 += 1;
        if self.0 <= 1000 { 50_000 } else { 50 }
    }

    fn progress(&self) -> f32 {
        0.0
    }
}

#[test]
fn a_seek_replays_a_small_share_of_the_work_where_steps_are_costly_too() {
    let mut timeline = Timeline::new(Uneven(0), BUDGET);
    while !timeline.extend(u64::MAX, 100_000) {}
    let whole = 1000 * 50_000 + 499_000 * 50;
    for target in [499_999, 250_000, 999, 700, 333] {
        assert!(timeline.seek(target, whole / 20), "{target}");
    }
}
