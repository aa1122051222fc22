//! The GPUs that programs run on. Every figure is the hardware's own, and docs/gpu-timing.md gives
//! the sources.

use crate::capability::{CAPABILITIES, Sm};
use crate::occupancy::WARP;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Device {
    /// Its name in links.
    pub name: &'static str,
    pub product: &'static str,
    /// Ten times the compute capability.
    pub capability: u32,
    pub sm: Sm,
    pub sms: u32,
    pub clock_mhz: u32,
    /// This and the counts of cores and units are for one SM.
    pub schedulers: u32,
    pub cores: u32,
    pub special_units: u32,
    /// If there are none, doubles take as long as floats.
    pub double_units: u32,
    /// The part of an SM's cache that is left for global memory. It is 0 if there is no cache.
    pub cache_kib: u32,
    /// This is only reported to programs, since the timing model has no L2.
    pub l2_mib: u32,
    /// The time between the starts of two blocks, anywhere on the GPU. It is 0 where it has not
    /// been measured.
    pub block_picoseconds: u32,
    /// The latencies are in cycles, from issue until the result can be used.
    pub arithmetic_latency: u32,
    pub shared_latency: u32,
    pub cache_latency: u32,
    pub memory_latency: u32,
    pub bus_bits: u32,
    /// Millions of transfers a second on that bus.
    pub transfer_rate: u32,
    pub memory_mib: u32,
    /// These two are only reported to programs.
    pub copy_engines: u32,
    pub has_ecc: bool,
    /// The rate of PCI Express with 16 lanes, one way.
    pub link_gb_per_s: f64,
}

/// The SM of a capability below 10.0, given as ten times its number. It must be in the table.
pub const fn sm_of(capability: u32) -> Sm {
    let mut index = 0;
    loop {
        if let [major, b'.', minor] = CAPABILITIES[index].version.as_bytes()
            && (*major - b'0') as u32 * 10 + (*minor - b'0') as u32 == capability
        {
            return CAPABILITIES[index].sm;
        }
        index += 1;
    }
}

/// This is not a real chip. It has today's rules, round numbers, and few enough warps to draw.
pub const TEACHING: Device = Device {
    name: "teaching",
    product: "Lockstep Teaching GPU",
    capability: 75,
    sm: Sm {
        blocks: 8,
        ..sm_of(75)
    },
    sms: 4,
    clock_mhz: 1000,
    schedulers: 1,
    cores: 32,
    special_units: 8,
    double_units: 16,
    cache_kib: 0,
    l2_mib: 0,
    block_picoseconds: 0,
    arithmetic_latency: 4,
    shared_latency: 20,
    cache_latency: 30,
    memory_latency: 200,
    bus_bits: 128,
    transfer_rate: 4000,
    memory_mib: 4096,
    copy_engines: 1,
    has_ecc: false,
    link_gb_per_s: 8.0,
};

pub const GTX285: Device = Device {
    name: "gtx285",
    product: "GeForce GTX 285",
    capability: 13,
    sm: sm_of(13),
    sms: 30,
    clock_mhz: 1476,
    schedulers: 1,
    cores: 8,
    special_units: 2,
    double_units: 1,
    cache_kib: 0,
    l2_mib: 0,
    block_picoseconds: 0,
    arithmetic_latency: 24,
    shared_latency: 38,
    cache_latency: 0,
    memory_latency: 440,
    bus_bits: 512,
    transfer_rate: 2484,
    memory_mib: 1024,
    copy_engines: 1,
    has_ecc: false,
    link_gb_per_s: 8.0,
};

const V100: Device = Device {
    name: "v100",
    product: "Tesla V100-PCIE-16GB",
    capability: 70,
    sm: sm_of(70),
    sms: 80,
    clock_mhz: 1380,
    schedulers: 4,
    cores: 64,
    special_units: 16,
    double_units: 32,
    cache_kib: 64,
    l2_mib: 6,
    block_picoseconds: 0,
    arithmetic_latency: 4,
    shared_latency: 24,
    cache_latency: 30,
    memory_latency: 408,
    bus_bits: 4096,
    transfer_rate: 1754,
    memory_mib: 16 << 10,
    copy_engines: 1,
    has_ecc: false,
    link_gb_per_s: 15.75,
};

pub static DEVICES: [Device; 8] = [
    TEACHING,
    Device {
        name: "g80",
        product: "GeForce 8800 GTX",
        capability: 10,
        sm: sm_of(10),
        sms: 16,
        clock_mhz: 1350,
        double_units: 0,
        bus_bits: 384,
        transfer_rate: 1800,
        memory_mib: 768,
        link_gb_per_s: 4.0,
        ..GTX285
    },
    Device {
        name: "gtx260",
        product: "GeForce GTX 260 Core 216",
        sms: 27,
        clock_mhz: 1242,
        bus_bits: 448,
        transfer_rate: 1998,
        memory_mib: 896,
        ..GTX285
    },
    GTX285,
    V100,
    Device {
        name: "a100",
        product: "NVIDIA A100-PCIE-40GB",
        capability: 80,
        sm: sm_of(80),
        sms: 108,
        clock_mhz: 1410,
        cache_kib: 96,
        l2_mib: 40,
        shared_latency: 29,
        cache_latency: 38,
        memory_latency: 466,
        bus_bits: 5120,
        transfer_rate: 2430,
        memory_mib: 40 << 10,
        link_gb_per_s: 31.5,
        ..V100
    },
    Device {
        name: "h100",
        product: "NVIDIA H100 80GB HBM3",
        capability: 90,
        sm: sm_of(90),
        sms: 132,
        clock_mhz: 1980,
        cores: 128,
        double_units: 64,
        cache_kib: 128,
        l2_mib: 50,
        block_picoseconds: 600,
        shared_latency: 30,
        cache_latency: 38,
        memory_latency: 835,
        bus_bits: 5120,
        transfer_rate: 5238,
        memory_mib: 81_079,
        copy_engines: 3,
        has_ecc: true,
        link_gb_per_s: 63.0,
        ..V100
    },
    Device {
        name: "rtx4090",
        product: "NVIDIA GeForce RTX 4090",
        capability: 89,
        sm: sm_of(89),
        sms: 128,
        clock_mhz: 2520,
        cores: 128,
        double_units: 2,
        l2_mib: 72,
        shared_latency: 30,
        cache_latency: 43,
        memory_latency: 542,
        bus_bits: 384,
        transfer_rate: 21000,
        memory_mib: 24 << 10,
        link_gb_per_s: 31.5,
        ..V100
    },
];

impl Device {
    /// The memory's peak bandwidth: the width of its bus times the transfer rate.
    pub fn gb_per_s(&self) -> f64 {
        f64::from(self.bus_bits) / 8.0 * f64::from(self.transfer_rate) / 1000.0
    }

    /// The rate with a multiply-add on every core in every cycle.
    pub fn peak_gflops(&self) -> f64 {
        2.0 * f64::from(self.sms * self.cores) * f64::from(self.clock_mhz) / 1000.0
    }

    pub fn cycles_in(&self, nanoseconds: u64) -> u64 {
        nanoseconds * u64::from(self.clock_mhz) / 1000
    }

    /// Whether it has the Tesla architecture of capability 1.x, like the G80 and the GT200.
    #[inline]
    pub fn is_tesla(&self) -> bool {
        self.capability < 20
    }

    pub fn warp_slots(&self) -> u32 {
        self.sm.threads / WARP
    }

    /// Before Volta, a warp has one program counter, and its threads cannot drift apart.
    pub fn runs_in_lockstep(&self) -> bool {
        self.capability < 70
    }
}

/// The most threads along x, y and z of a block. The first is also the most in all.
pub fn block_limits(capability: u32) -> [u32; 3] {
    if capability < 20 {
        [512, 512, 64]
    } else {
        [1024, 1024, 64]
    }
}

/// The most blocks along x, y and z of a grid.
pub fn grid_limits(capability: u32) -> [u32; 3] {
    match capability {
        ..20 => [65_535, 65_535, 1],
        20..30 => [65_535; 3],
        _ => [i32::MAX as u32, 65_535, 65_535],
    }
}
