use crate::{Msg, Named, named};
use serde::{Deserialize, Serialize};

named! {
    /// Every lab, in the order of the navigation.
    #[derive(Serialize, Deserialize)]
    pub enum LabId {
        Routing = "routing",
        Array = "array",
        Bsp = "bsp",
        Banks = "banks",
        Network = "network",
        Multistage = "multistage",
        Pipeline = "pipeline",
        Vector = "vector",
        X86 = "x86",
        Intrinsics = "intrinsics",
        Indexing = "indexing",
        Occupancy = "occupancy",
        Gpu = "gpu",
        GpuChip = "gpu-chip",
        Threads = "threads",
        Mpi = "mpi",
        MapReduce = "mapreduce",
        Cluster = "cluster",
        Sort = "sort",
        Systolic = "systolic",
        Speedup = "speedup",
        Compare = "compare",
    }
}

impl LabId {
    /// The message `<lab>.<part>`.
    pub fn message(self, part: &str) -> Msg {
        Msg::within(self.name(), part)
    }

    /// The heading that the lab is listed under.
    pub fn group(self) -> Msg {
        Msg::new(match self {
            Self::Routing
            | Self::Array
            | Self::Bsp
            | Self::Banks
            | Self::Network
            | Self::Multistage => "group.arrays",
            Self::Pipeline | Self::Vector | Self::X86 | Self::Intrinsics => "group.vectors",
            Self::Indexing | Self::Occupancy | Self::Gpu | Self::GpuChip => "group.gpu",
            Self::Threads | Self::Mpi | Self::MapReduce | Self::Cluster => "group.models",
            Self::Sort | Self::Systolic | Self::Speedup | Self::Compare => "group.algorithms",
        })
    }
}
