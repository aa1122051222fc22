//! What one streaming multiprocessor holds, for each CUDA compute capability.

/// How a block's threads and registers are handed out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Granularity {
    /// Exactly what it asks for, as exam questions assume.
    Thread,
    Warp,
    /// Whole warps, with the registers in one piece (capability 1.x).
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sm {
    pub threads: u32,
    pub blocks: u32,
    pub registers: u32,
    /// In bytes, like every size of shared memory.
    pub shared: u32,
    /// The most that one block, or one thread, may ask for.
    pub block_threads: u32,
    pub block_registers: u32,
    pub block_shared: u32,
    pub thread_registers: u32,
    pub granularity: Granularity,
    pub register_unit: u32,
    /// The register file is in this many equal parts, and a warp lives in one of them.
    pub warp_unit: u32,
    /// A block must also fit with its warps rounded up to a multiple of this.
    pub launch_warp_unit: u32,
    pub shared_unit: u32,
    /// Taken by the system from each block.
    pub shared_reserved: u32,
}

impl Sm {
    /// No rounding, and no limits but these.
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
const AMPERE: Sm = Sm {
    shared_unit: 128,
    shared_reserved: 1024,
    ..KEPLER
};

/// Capability, architecture (where it has a published name) and SM.
pub static CAPABILITIES: [(&str, &str, Sm); 32] = [
    ("1.0", "Tesla", TESLA.sized(768, 8, 16, 16)),
    ("1.1", "Tesla", TESLA.sized(768, 8, 16, 16)),
    (
        "1.2",
        "Tesla",
        Sm {
            block_registers: 16384,
            registers: 16384,
            register_unit: 512,
            ..TESLA.sized(1024, 8, 16, 16)
        },
    ),
    (
        "1.3",
        "Tesla",
        Sm {
            block_registers: 16384,
            registers: 16384,
            register_unit: 512,
            ..TESLA.sized(1024, 8, 16, 16)
        },
    ),
    ("2.0", "Fermi", FERMI.sized(1536, 8, 48, 48)),
    ("2.1", "Fermi", FERMI.sized(1536, 8, 48, 48)),
    (
        "3.0",
        "Kepler",
        Sm {
            thread_registers: 63,
            ..KEPLER.sized(2048, 16, 48, 48)
        },
    ),
    (
        "3.2",
        "Kepler",
        Sm {
            block_registers: 32768,
            ..KEPLER.sized(2048, 16, 48, 48)
        },
    ),
    ("3.5", "Kepler", KEPLER.sized(2048, 16, 48, 48)),
    (
        "3.7",
        "Kepler",
        Sm {
            registers: 131072,
            ..KEPLER.sized(2048, 16, 112, 48)
        },
    ),
    ("5.0", "Maxwell", KEPLER.sized(2048, 32, 64, 48)),
    ("5.2", "Maxwell", KEPLER.sized(2048, 32, 96, 48)),
    (
        "5.3",
        "Maxwell",
        Sm {
            block_registers: 32768,
            ..KEPLER.sized(2048, 32, 64, 48)
        },
    ),
    (
        "6.0",
        "Pascal",
        Sm {
            warp_unit: 2,
            ..KEPLER.sized(2048, 32, 64, 48)
        },
    ),
    ("6.1", "Pascal", KEPLER.sized(2048, 32, 96, 48)),
    (
        "6.2",
        "Pascal",
        Sm {
            block_registers: 32768,
            ..KEPLER.sized(2048, 32, 64, 48)
        },
    ),
    ("7.0", "Volta", KEPLER.sized(2048, 32, 96, 96)),
    ("7.2", "Volta", KEPLER.sized(2048, 32, 96, 96)),
    ("7.5", "Turing", KEPLER.sized(1024, 16, 64, 64)),
    ("8.0", "Ampere", AMPERE.sized(2048, 32, 164, 163)),
    ("8.6", "Ampere", AMPERE.sized(1536, 16, 100, 99)),
    ("8.7", "Ampere", AMPERE.sized(1536, 16, 164, 163)),
    ("8.8", "", AMPERE.sized(1536, 16, 100, 99)),
    ("8.9", "Ada", AMPERE.sized(1536, 24, 100, 99)),
    ("9.0", "Hopper", AMPERE.sized(2048, 32, 228, 227)),
    ("10.0", "Blackwell", AMPERE.sized(2048, 32, 228, 227)),
    ("10.1", "Blackwell", AMPERE.sized(1536, 24, 228, 227)),
    ("10.3", "Blackwell", AMPERE.sized(2048, 32, 228, 227)),
    ("10.7", "", AMPERE.sized(1024, 16, 228, 227)),
    ("11.0", "Blackwell", AMPERE.sized(1536, 24, 228, 227)),
    ("12.0", "Blackwell", AMPERE.sized(1536, 24, 100, 99)),
    ("12.1", "Blackwell", AMPERE.sized(1536, 24, 100, 99)),
];

/// Name in links, product name and capability.
pub static GPUS: &[(&str, &str, &str)] = &[
    ("g80", "GeForce 8800 GTX (G80)", "1.0"),
    ("gtx260", "GeForce GTX 260", "1.3"),
    ("gtx280", "GeForce GTX 280", "1.3"),
    ("gtx285", "GeForce GTX 285", "1.3"),
    ("gtx480", "GeForce GTX 480", "2.0"),
    ("gtx680", "GeForce GTX 680", "3.0"),
    ("gtx980", "GeForce GTX 980", "5.2"),
    ("gtx1060", "GeForce GTX 1060", "6.1"),
    ("gtx1080", "GeForce GTX 1080", "6.1"),
    ("gtx1650", "GeForce GTX 1650", "7.5"),
    ("rtx2080", "GeForce RTX 2080", "7.5"),
    ("rtx3060", "GeForce RTX 3060", "8.6"),
    ("rtx3090", "GeForce RTX 3090", "8.6"),
    ("rtx4060", "GeForce RTX 4060", "8.9"),
    ("rtx4090", "GeForce RTX 4090", "8.9"),
    ("rtx5090", "GeForce RTX 5090", "12.0"),
    ("k20", "Tesla K20", "3.5"),
    ("k80", "Tesla K80", "3.7"),
    ("p100", "Tesla P100", "6.0"),
    ("v100", "Tesla V100", "7.0"),
    ("t4", "Tesla T4", "7.5"),
    ("a100", "A100", "8.0"),
    ("a10", "A10", "8.6"),
    ("l4", "L4", "8.9"),
    ("h100", "H100", "9.0"),
    ("h200", "H200", "9.0"),
    ("b200", "B200", "10.0"),
    ("nano", "Jetson Nano", "5.3"),
    ("orin", "Jetson Orin", "8.7"),
];
