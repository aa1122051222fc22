//! One module a lab: its fields, its machine and its panels.

mod array;
mod banks;
mod bsp;
mod c;
mod cluster;
mod compare;
mod gpu;
mod gpu_chip;
mod indexing;
mod intrinsics;
mod mapreduce;
mod mpi;
mod multistage;
mod network;
mod occupancy;
mod pipeline;
mod programs;
mod routing;
mod simd;
mod sort;
mod speedup;
mod systolic;
mod threads;
mod vector;
mod x86;

use crate::lab::Lab;
use lockstep_protocol::{LabId, Named};

/// web/js/editions.ts must agree on which edition has which lab.
const LABS: &[(LabId, &Lab)] = &[
    (LabId::Compare, &compare::LAB),
    (LabId::Occupancy, &occupancy::LAB),
    (LabId::Routing, &routing::LAB),
    (LabId::Speedup, &speedup::LAB),
    (LabId::Array, &array::LAB),
    (LabId::Bsp, &bsp::LAB),
    (LabId::Banks, &banks::LAB),
    (LabId::Pipeline, &pipeline::LAB),
    (LabId::Vector, &vector::LAB),
    (LabId::GpuChip, &gpu_chip::LAB),
    (LabId::Indexing, &indexing::LAB),
    (LabId::Network, &network::LAB),
    (LabId::Multistage, &multistage::LAB),
    (LabId::Sort, &sort::LAB),
    (LabId::Systolic, &systolic::LAB),
    (LabId::Gpu, &gpu::LAB),
    (LabId::X86, &x86::LAB),
    (LabId::Intrinsics, &intrinsics::LAB),
    (LabId::Cluster, &cluster::LAB),
    (LabId::MapReduce, &mapreduce::LAB),
    (LabId::Mpi, &mpi::LAB),
    (LabId::Threads, &threads::LAB),
];

/// Only the labs of this edition.
pub fn find(name: &str) -> Option<(LabId, &'static Lab)> {
    LABS.iter().copied().find(|(id, _)| Some(*id) == LabId::from_name(name.trim()))
}

/// The items' texts with `separator` between them.
fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
