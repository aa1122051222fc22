//! A GPU as hardware: how many it has of each part, and the peaks that follow. docs/gpu-chip.md gives the sources.

pub mod branching;
pub mod launch;

use crate::capability::TEXTBOOK_GT200;
use crate::devices::{DEVICES, Device};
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

/// The multipliers in an SFU of capability 1.x, which are free while it has no function to work out.
pub const SFU_MULTIPLIERS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chip {
    pub device: Device,
    /// Clusters of TPCs. The GT200 has none.
    pub gpcs: u32,
    pub sms_per_tpc: u32,
    pub controllers: u32,
    pub l2_kib_per_controller: u32,
    pub memory: &'static str,
    pub pci_express: u32,
}

impl Chip {
    pub fn of(product: Product) -> Self {
        let (gpcs, sms_per_tpc, controllers, l2_kib_per_controller, memory, pci_express) =
            match product {
                Product::Gtx285 | Product::Textbook => (0, 3, 8, 32, "GDDR3", 2),
                Product::Gtx260 => (0, 3, 7, 32, "GDDR3", 2),
                Product::V100 => (6, 2, 8, 768, "HBM2", 3),
                Product::A100 => (7, 2, 10, 4096, "HBM2", 4),
                Product::H100 => (8, 2, 10, 5120, "HBM3", 5),
                Product::Rtx4090 => (11, 2, 12, 6144, "GDDR6X", 4),
            };
        let textbook = Device {
            sm: TEXTBOOK_GT200,
            transfer_rate: 2200,
            ..crate::devices::GTX285
        };
        let device = DEVICES
            .iter()
            .copied()
            .find(|device| device.name == product.name())
            .unwrap_or(textbook);
        Self {
            device,
            gpcs,
            sms_per_tpc,
            controllers,
            l2_kib_per_controller,
            memory,
            pci_express,
        }
    }

    pub fn is_tesla(&self) -> bool {
        self.device.capability < 20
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

    /// A multiply-add on every SP and a multiply on every multiplier of the SFUs, where the chip can issue both.
    pub fn gflops_with_multiply(&self) -> Option<f64> {
        let Device {
            cores,
            special_units,
            ..
        } = self.device;
        self.is_tesla()
            .then(|| self.gflops_at(2 * cores + SFU_MULTIPLIERS * special_units))
    }

    pub fn double_gflops(&self) -> f64 {
        self.gflops_at(2 * self.device.double_units)
    }

    fn gflops_at(&self, flops_per_sm: u32) -> f64 {
        f64::from(self.device.sms * flops_per_sm) * f64::from(self.device.clock_mhz) / 1000.0
    }
}
