//! The tasks. A budget leaves room for any sound use of the machine, but not for a serial one.

use super::{Rig, Task};

pub const TASKS: &[Task] = &[
    Task {
        id: "array-sum",
        rig: Rig::Array,
        starter: include_str!("../../programs/array-sum.starter.asm"),
        solution: include_str!("../../programs/array-sum.asm"),
        lengths: [64; 3],
        values: 0..=99,
        reference: |x| vec![x.iter().sum()],
        budget: 120,
    },
    Task {
        id: "array-peaks",
        rig: Rig::Array,
        starter: include_str!("../../programs/array-peaks.starter.asm"),
        solution: include_str!("../../programs/array-peaks.asm"),
        lengths: [64; 3],
        values: 0..=99,
        reference: peaks,
        budget: 80,
    },
    Task {
        id: "vector-formula",
        rig: Rig::Vector,
        starter: include_str!("../../programs/vector.starter.s"),
        solution: include_str!("../../programs/vector-formula.s"),
        lengths: [64, 40, 17],
        values: 0..=99,
        reference: |x| x.iter().map(|x| (x + 5).pow(2)).collect(),
        budget: 180,
    },
    Task {
        id: "vector-mask",
        rig: Rig::Vector,
        starter: include_str!("../../programs/vector.starter.s"),
        solution: include_str!("../../programs/vector-mask.s"),
        lengths: [64, 40, 17],
        values: 1..=99,
        reference: |x| x.iter().map(|&x| if x > 50 { x - 50 } else { x }).collect(),
        budget: 330,
    },
    Task {
        id: "x86-saturate",
        rig: Rig::X86,
        starter: include_str!("../../programs/x86.starter.asm"),
        solution: include_str!("../../programs/x86-saturate.asm"),
        lengths: [128; 3],
        values: 0..=255,
        reference: |x| (0..64).map(|i| (x[i] + x[64 + i]).min(255)).collect(),
        budget: 100,
    },
    Task {
        id: "x86-difference",
        rig: Rig::X86,
        starter: include_str!("../../programs/x86.starter.asm"),
        solution: include_str!("../../programs/x86-difference.asm"),
        lengths: [128; 3],
        values: 0..=255,
        reference: |x| (0..64).map(|i| x[i].abs_diff(x[64 + i])).collect(),
        budget: 120,
    },
    Task {
        id: "simd-square",
        rig: Rig::Intrinsics,
        starter: include_str!("../../programs/simd.starter.c"),
        solution: include_str!("../../programs/simd-square.c"),
        lengths: [256, 203, 5],
        values: 1..=999,
        reference: |x| x.iter().map(|x| x * x).collect(),
        budget: 600,
    },
    Task {
        id: "simd-count",
        rig: Rig::Intrinsics,
        starter: include_str!("../../programs/simd.starter.c"),
        solution: include_str!("../../programs/simd-count.c"),
        lengths: [256, 203, 71],
        values: 40..=70,
        reference: |x| vec![x.iter().filter(|&&x| x > 50).count() as u32],
        budget: 700,
    },
    Task {
        id: "gpu-reverse",
        rig: Rig::Gpu,
        starter: include_str!("../../programs/gpu.starter.cu"),
        solution: include_str!("../../programs/gpu-reverse.cu"),
        lengths: [512, 700, 33],
        values: 1..=999,
        reference: |x| x.iter().rev().copied().collect(),
        budget: 3000,
    },
    Task {
        id: "gpu-sum",
        rig: Rig::Gpu,
        starter: include_str!("../../programs/gpu.starter.cu"),
        solution: include_str!("../../programs/gpu-sum.cu"),
        lengths: [512, 700, 33],
        values: 1..=99,
        reference: |x| x.chunks(256).map(|block| block.iter().sum()).collect(),
        budget: 3000,
    },
    Task {
        id: "openmp-divisors",
        rig: Rig::Threads,
        starter: include_str!("../../programs/openmp-divisors.starter.c"),
        solution: include_str!("../../programs/openmp-divisors.c"),
        lengths: [32, 27, 3],
        values: 200..=300,
        reference: |x| vec![x.iter().map(|&value| count_divisors(value)).sum()],
        budget: 18_000,
    },
    Task {
        id: "mpi-prefix",
        rig: Rig::Mpi,
        starter: include_str!("../../programs/mpi-prefix.starter.c"),
        solution: include_str!("../../programs/mpi-prefix.c"),
        lengths: [16, 11, 2],
        values: 1..=99,
        reference: |x| (1..=x.len()).map(|end| x[..end].iter().sum()).collect(),
        budget: 30_000,
    },
];

/// The greatest of each value and its two neighbours, in a ring.
fn peaks(values: &[u32]) -> Vec<u32> {
    let count = values.len();
    let mut peaks = Vec::new();
    for (index, &value) in values.iter().enumerate() {
        let left = values[(index + count - 1) % count];
        let right = values[(index + 1) % count];
        peaks.push(value.max(left).max(right));
    }
    peaks
}

fn count_divisors(value: u32) -> u32 {
    (1..=value)
        .filter(|&divisor| value.is_multiple_of(divisor))
        .count() as u32
}
