//! A GPU as hardware: how many it has of each part, and the peaks that follow. docs/gpu-chip.md
//! gives the sources.
//!
//! ```text
//! chip ─┬─ GPC ── TPC ── SM ─┬─ scheduler ── SPs (cores)
//!       │                    └─ SFUs, double-precision units, shared memory
//!       └─ memory controller, with its slice of L2 ── DRAM
//! ```

pub mod branching;
pub mod launch;

use crate::capability::TEXTBOOK_GT200;
use crate::devices::{DEVICES, Device, GTX285};
use crate::occupancy::WARP;
use lockstep_protocol::{Named, named};

named! {
    pub enum Product {
        Gtx285 = "gtx285",
        Gtx260 = "gtx260",
        // The GTX 285 as Yuan Chunfeng's textbook describes it.
        Textbook = "textbook",
        V100 = "v100",
        A100 = "a100",
        H100 = "h100",
        Rtx4090 = "rtx4090",
    }
}

/// The multipliers in an SFU of capability 1.x, which are free while it has no function to compute.
pub const SFU_MULTIPLIERS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chip {
    pub device: Device,
    /// A GPC is a cluster of TPCs. The GT200 has none.
    pub gpcs: u32,
    pub sms_per_tpc: u32,
    pub controllers: u32,
    pub l2_kib_per_controller: u32,
    /// The kind of DRAM.
    pub memory: &'static str,
    /// The generation of its link to the host.
    pub pci_express: u32,
}

impl Chip {
    pub fn of(product: Product) -> Self {
        // The textbook's chip is the only one that programs cannot be run on.
        let textbook = Device {
            sm: TEXTBOOK_GT200,
            transfer_rate: 2200,
            ..GTX285
        };
        let device = DEVICES
            .iter()
            .copied()
            .find(|device| device.name == product.name())
            .unwrap_or(textbook);
        let gt200 = Self {
            device,
            gpcs: 0,
            sms_per_tpc: 3,
            controllers: 8,
            l2_kib_per_controller: 32,
            memory: "GDDR3",
            pci_express: 2,
        };
        let volta = Self {
            device,
            gpcs: 6,
            sms_per_tpc: 2,
            controllers: 8,
            l2_kib_per_controller: 768,
            memory: "HBM2",
            pci_express: 3,
        };
        match product {
            Product::Gtx285 | Product::Textbook => gt200,
            Product::Gtx260 => Self {
                controllers: 7,
                ..gt200
            },
            Product::V100 => volta,
            Product::A100 => Self {
                gpcs: 7,
                controllers: 10,
                l2_kib_per_controller: 4096,
                pci_express: 4,
                ..volta
            },
            Product::H100 => Self {
                gpcs: 8,
                controllers: 10,
                l2_kib_per_controller: 5120,
                memory: "HBM3",
                pci_express: 5,
                ..volta
            },
            Product::Rtx4090 => Self {
                gpcs: 11,
                controllers: 12,
                l2_kib_per_controller: 6144,
                memory: "GDDR6X",
                pci_express: 4,
                ..volta
            },
        }
    }

    pub fn is_tesla(&self) -> bool {
        self.device.is_tesla()
    }

    pub fn tpcs(&self) -> u32 {
        self.device.sms / self.sms_per_tpc
    }

    pub fn cores(&self) -> u32 {
        self.device.sms * self.device.cores
    }

    pub fn controller_bits(&self) -> u32 {
        self.device.bus_bits / self.controllers
    }

    /// One scheduler feeds at most a warp's worth of SPs.
    pub fn schedulers(&self) -> u32 {
        self.device.schedulers.max(self.device.cores / WARP)
    }

    /// The SPs that one scheduler feeds.
    pub fn lanes(&self) -> u32 {
        self.device.cores / self.schedulers()
    }

    pub fn cycles_per_warp(&self) -> u32 {
        WARP / self.lanes()
    }

    /// The peak with a multiply-add on every SP and a multiply on every multiplier of the SFUs.
    /// `None` if the chip cannot issue both.
    pub fn gflops_with_multiply(&self) -> Option<f64> {
        if !self.is_tesla() {
            return None;
        }
        let flops = 2 * self.device.cores + SFU_MULTIPLIERS * self.device.special_units;
        Some(self.gflops_at(flops))
    }

    pub fn double_gflops(&self) -> f64 {
        self.gflops_at(2 * self.device.double_units)
    }

    fn gflops_at(&self, flops_per_sm: u32) -> f64 {
        f64::from(self.device.sms * flops_per_sm) * f64::from(self.device.clock_mhz) / 1000.0
    }
}
