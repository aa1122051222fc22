//! What one streaming multiprocessor holds, for each CUDA compute capability.

/// How a block's threads and registers are handed out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Granularity {
    /// A block gets exactly what it asks for, as exam questions assume.
    Thread,
    /// A block gets whole warps, and each warp its own registers.
    Warp,
    /// A block gets whole warps, with all their registers in one piece (capability 1.x).
    Block,
}

/// The resources of a streaming multiprocessor. Every size of shared memory is in bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sm {
    pub threads: u32,
    pub blocks: u32,
    pub registers: u32,
    pub shared: u32,
    /// The `block_` figures are the most that one block may ask for.
    pub block_threads: u32,
    pub block_registers: u32,
    pub block_shared: u32,
    /// The most registers that one thread may have.
    pub thread_registers: u32,
    pub granularity: Granularity,
    /// Registers are handed out in multiples of this.
    pub register_unit: u32,
    /// The register file is in this many equal parts, and a warp lives in one of them.
    pub warp_unit: u32,
    /// A block must also fit with its warps rounded up to a multiple of this.
    pub launch_warp_unit: u32,
    /// Shared memory is handed out in multiples of this.
    pub shared_unit: u32,
    /// The shared memory that the system takes for each block.
    pub shared_reserved: u32,
}

impl Sm {
    /// An SM with no rounding, and no limits but these.
    pub const fn plain(
        threads: u32,
        blocks: u32,
        registers: u32,
        shared: u32,
        block_threads: u32,
    ) -> Self {
        Self {
            threads,
            blocks,
            registers,
            shared,
            block_threads,
            block_registers: registers,
            block_shared: shared,
            thread_registers: u32::MAX,
            granularity: Granularity::Thread,
            register_unit: 1,
            warp_unit: 1,
            launch_warp_unit: 1,
            shared_unit: 1,
            shared_reserved: 0,
        }
    }

    const fn sized(
        self,
        threads: u32,
        blocks: u32,
        shared_kib: u32,
        block_shared_kib: u32,
    ) -> Self {
        Self {
            threads,
            blocks,
            shared: shared_kib * 1024,
            block_shared: block_shared_kib * 1024,
            ..self
        }
    }

    const fn with_registers(self, registers: u32, block_registers: u32) -> Self {
        Self {
            registers,
            block_registers,
            ..self
        }
    }
}

/// More shared memory than this must be dynamic, and the kernel must opt in.
pub const STATIC_SHARED_LIMIT: u32 = 48 * 1024;

/// The GT200 of Yuan Chunfeng's textbook: 8 SPs, each with 64 threads and 1,024 registers.
/// The book gives no block limit or shared size, so those are the real chip's.
pub const TEXTBOOK_GT200: Sm = Sm::plain(8 * 64, 8, 8 * 1024, 16 * 1024, 512);

const TESLA: Sm = Sm {
    thread_registers: 124,
    granularity: Granularity::Block,
    register_unit: 256,
    warp_unit: 2,
    launch_warp_unit: 2,
    shared_unit: 512,
    ..Sm::plain(0, 0, 8192, 0, 512)
};
const GT200: Sm = Sm {
    register_unit: 512,
    ..TESLA.with_registers(16384, 16384)
};
const FERMI: Sm = Sm {
    thread_registers: 63,
    granularity: Granularity::Warp,
    register_unit: 64,
    warp_unit: 2,
    launch_warp_unit: 2,
    shared_unit: 128,
    ..Sm::plain(0, 0, 32768, 0, 1024)
};
const KEPLER: Sm = Sm {
    thread_registers: 255,
    granularity: Granularity::Warp,
    register_unit: 256,
    warp_unit: 4,
    launch_warp_unit: 4,
    shared_unit: 256,
    ..Sm::plain(0, 0, 65536, 0, 1024)
};
/// The first Kepler chips kept Fermi's limit on a thread's registers.
const GK104: Sm = Sm {
    thread_registers: 63,
    ..KEPLER
};
const GK210: Sm = KEPLER.with_registers(131_072, 65536);
/// The Jetson boards before Volta let a block have only half the registers.
const TEGRA: Sm = KEPLER.with_registers(65536, 32768);
const GP100: Sm = Sm {
    warp_unit: 2,
    ..KEPLER
};
const AMPERE: Sm = Sm {
    shared_unit: 128,
    shared_reserved: 1024,
    ..KEPLER
};

#[derive(Clone, Copy)]
pub struct Capability {
    /// Such as `8.6`.
    pub version: &'static str,
    /// It is empty where no name has been published.
    pub architecture: &'static str,
    pub sm: Sm,
}

const fn cc(version: &'static str, architecture: &'static str, sm: Sm) -> Capability {
    Capability {
        version,
        architecture,
        sm,
    }
}

/// The sizes are an SM's threads, blocks and KiB of shared memory, and the KiB for one block.
pub static CAPABILITIES: [Capability; 32] = [
    cc("1.0", "Tesla", TESLA.sized(768, 8, 16, 16)),
    cc("1.1", "Tesla", TESLA.sized(768, 8, 16, 16)),
    cc("1.2", "Tesla", GT200.sized(1024, 8, 16, 16)),
    cc("1.3", "Tesla", GT200.sized(1024, 8, 16, 16)),
    cc("2.0", "Fermi", FERMI.sized(1536, 8, 48, 48)),
    cc("2.1", "Fermi", FERMI.sized(1536, 8, 48, 48)),
    cc("3.0", "Kepler", GK104.sized(2048, 16, 48, 48)),
    cc("3.2", "Kepler", TEGRA.sized(2048, 16, 48, 48)),
    cc("3.5", "Kepler", KEPLER.sized(2048, 16, 48, 48)),
    cc("3.7", "Kepler", GK210.sized(2048, 16, 112, 48)),
    cc("5.0", "Maxwell", KEPLER.sized(2048, 32, 64, 48)),
    cc("5.2", "Maxwell", KEPLER.sized(2048, 32, 96, 48)),
    cc("5.3", "Maxwell", TEGRA.sized(2048, 32, 64, 48)),
    cc("6.0", "Pascal", GP100.sized(2048, 32, 64, 48)),
    cc("6.1", "Pascal", KEPLER.sized(2048, 32, 96, 48)),
    cc("6.2", "Pascal", TEGRA.sized(2048, 32, 64, 48)),
    cc("7.0", "Volta", KEPLER.sized(2048, 32, 96, 96)),
    cc("7.2", "Volta", KEPLER.sized(2048, 32, 96, 96)),
    cc("7.5", "Turing", KEPLER.sized(1024, 16, 64, 64)),
    cc("8.0", "Ampere", AMPERE.sized(2048, 32, 164, 163)),
    cc("8.6", "Ampere", AMPERE.sized(1536, 16, 100, 99)),
    cc("8.7", "Ampere", AMPERE.sized(1536, 16, 164, 163)),
    cc("8.8", "", AMPERE.sized(1536, 16, 100, 99)),
    cc("8.9", "Ada", AMPERE.sized(1536, 24, 100, 99)),
    cc("9.0", "Hopper", AMPERE.sized(2048, 32, 228, 227)),
    cc("10.0", "Blackwell", AMPERE.sized(2048, 32, 228, 227)),
    cc("10.1", "Blackwell", AMPERE.sized(1536, 24, 228, 227)),
    cc("10.3", "Blackwell", AMPERE.sized(2048, 32, 228, 227)),
    cc("10.7", "", AMPERE.sized(1024, 16, 228, 227)),
    cc("11.0", "Blackwell", AMPERE.sized(1536, 24, 228, 227)),
    cc("12.0", "Blackwell", AMPERE.sized(1536, 24, 100, 99)),
    cc("12.1", "Blackwell", AMPERE.sized(1536, 24, 100, 99)),
];

/// A product that a user may know their GPU by.
#[derive(Clone, Copy)]
pub struct Gpu {
    /// Its name in links.
    pub name: &'static str,
    pub product: &'static str,
    /// The [`Capability::version`] that it has.
    pub version: &'static str,
}

const fn gpu(name: &'static str, product: &'static str, version: &'static str) -> Gpu {
    Gpu {
        name,
        product,
        version,
    }
}

pub static GPUS: &[Gpu] = &[
    gpu("g80", "GeForce 8800 GTX (G80)", "1.0"),
    gpu("gtx260", "GeForce GTX 260", "1.3"),
    gpu("gtx280", "GeForce GTX 280", "1.3"),
    gpu("gtx285", "GeForce GTX 285", "1.3"),
    gpu("gtx480", "GeForce GTX 480", "2.0"),
    gpu("gtx680", "GeForce GTX 680", "3.0"),
    gpu("gtx980", "GeForce GTX 980", "5.2"),
    gpu("gtx1060", "GeForce GTX 1060", "6.1"),
    gpu("gtx1080", "GeForce GTX 1080", "6.1"),
    gpu("gtx1650", "GeForce GTX 1650", "7.5"),
    gpu("rtx2080", "GeForce RTX 2080", "7.5"),
    gpu("rtx3060", "GeForce RTX 3060", "8.6"),
    gpu("rtx3090", "GeForce RTX 3090", "8.6"),
    gpu("rtx4060", "GeForce RTX 4060", "8.9"),
    gpu("rtx4090", "GeForce RTX 4090", "8.9"),
    gpu("rtx5090", "GeForce RTX 5090", "12.0"),
    gpu("k20", "Tesla K20", "3.5"),
    gpu("k80", "Tesla K80", "3.7"),
    gpu("p100", "Tesla P100", "6.0"),
    gpu("v100", "Tesla V100", "7.0"),
    gpu("t4", "Tesla T4", "7.5"),
    gpu("a100", "A100", "8.0"),
    gpu("a10", "A10", "8.6"),
    gpu("l4", "L4", "8.9"),
    gpu("h100", "H100", "9.0"),
    gpu("h200", "H200", "9.0"),
    gpu("b200", "B200", "10.0"),
    gpu("nano", "Jetson Nano", "5.3"),
    gpu("orin", "Jetson Orin", "8.7"),
];
