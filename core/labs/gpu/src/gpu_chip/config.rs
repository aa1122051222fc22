//! The fields of the chip view.

use super::hardware::{Hardware, Side};
use lockstep_gpu::chip::{Chip, Product};
use lockstep_gpu::occupancy::Kernel;
use lockstep_lab::fields::{Fields, named_choice, whole};
use lockstep_protocol::{Choice, Diagnostic, Msg, Named, msg, named};
use lockstep_typed::normalised;
use lockstep_typed::quantity::Unit;

const MAX_MEGAHERTZ: u32 = 10_000;
/// The longest grid of capability 1.x.
const MAX_BLOCKS: u32 = 65_535;
const MAX_TPCS: u32 = 72;
const MAX_SMS_PER_TPC: u32 = 4;
/// The numbers of SPs that an SM may have. A warp must take a whole number of passes through them.
const SPS: [u32; 5] = [8, 16, 32, 64, 128];
/// The prefix of the messages that name the products.
const NAMES: &str = "gpu-chip.chip";

named! {
    pub enum Zoom { Chip = "chip", Tpc = "tpc", Sm = "sm" }
}

pub fn declare(fields: &mut Fields) -> Hardware {
    let product = fields.field("chip").choice(NAMES, Product::Gtx285);
    let beside = declare_beside(fields);
    let blocks = fields.field("blocks").int(300, 1..=MAX_BLOCKS);
    let kernel = Kernel {
        threads: fields.field("threads").int(256, 1..=1024),
        registers: fields.field("registers").folded().int(16, 1..=255),
        shared: fields.field("shared").folded().int(0, 0..=1 << 18),
    };
    let mut sides = vec![side(product, altered(fields, Chip::of(product)))];
    if let Some(other) = beside {
        sides.push(side(other, Chip::of(other)));
    }
    declare_lens(fields, &sides);
    Hardware {
        sides,
        blocks,
        kernel,
    }
}

fn declare_beside(fields: &mut Fields) -> Option<Product> {
    let names = Product::ALL
        .iter()
        .map(|other| other.name())
        .chain(["none"]);
    let choices = names.map(|name| named_choice(NAMES, name)).collect();
    let chosen = fields
        .field("beside")
        .select(choices, Product::A100 as usize, normalised);
    Product::ALL.get(chosen).copied()
}

/// A chip goes by its product's name, with a remark if its figures have been changed.
fn side(product: Product, chip: Chip) -> Side {
    let mut name = Msg::within(NAMES, product.name());
    if chip != Chip::of(product) {
        name = msg!("gpu-chip.altered", name);
    }
    Side { name, chip }
}

/// How far to zoom in, and on which SM.
fn declare_lens(fields: &mut Fields, sides: &[Side]) {
    let sms = sides
        .iter()
        .map(|side| side.chip.device.sms)
        .fold(1, u32::max);
    fields.lens.zoom = fields
        .field("zoom")
        .lens()
        .choice("gpu-chip.zoom", Zoom::Chip) as usize;
    let sm = fields
        .field("sm")
        .folded()
        .lens()
        .follows(&["chip", "beside", "tpcs", "sms_per_tpc"]);
    fields.lens.sm = sm.int(0, 0..=sms - 1);
}

/// Each figure is the product's own until it is edited, and again once another product is chosen.
fn altered(fields: &mut Fields, mut chip: Chip) -> Chip {
    let figure = |fields: &mut Fields, key, default, most| {
        fields
            .field(key)
            .folded()
            .preset_by(&["chip"])
            .int(default, 1..=most)
    };
    let bits = chip.controller_bits();
    let tpcs = figure(fields, "tpcs", chip.tpcs(), MAX_TPCS);
    chip.sms_per_tpc = figure(fields, "sms_per_tpc", chip.sms_per_tpc, MAX_SMS_PER_TPC);
    chip.device.sms = tpcs * chip.sms_per_tpc;
    chip.gpcs = chip.gpcs.min(tpcs);
    chip.device.cores = declare_sps(fields, chip.device.cores);
    chip.device.clock_mhz = fields
        .field("clock")
        .folded()
        .preset_by(&["chip"])
        .int_where(chip.device.clock_mhz, megahertz);
    chip.controllers = figure(fields, "controllers", chip.controllers, 16);
    chip.device.bus_bits = chip.controllers * figure(fields, "controller_bits", bits, 2048);
    chip.device.transfer_rate = figure(fields, "transfer_rate", chip.device.transfer_rate, 100_000);
    chip
}

fn declare_sps(fields: &mut Fields, usual: u32) -> u32 {
    let choices = SPS
        .iter()
        .map(|&sps| Choice {
            value: sps.to_string(),
            label: Msg::plain(sps),
        })
        .collect();
    let default = SPS.iter().position(|&sps| sps == usual).unwrap_or(0);
    let field = fields.field("sps").folded().preset_by(&["chip"]);
    SPS[field.select(choices, default, normalised)]
}

/// Reads `1476`, `1476 MHz` or `1.476 GHz`.
fn megahertz(text: &str) -> Result<u32, Diagnostic> {
    if !text.to_ascii_lowercase().contains("hz") {
        return whole(text, 1..=MAX_MEGAHERTZ);
    }
    let megahertz = Unit::Megahertz.read(text, 1.0, 1.0..=MAX_MEGAHERTZ.into())?;
    Ok(megahertz.round() as u32)
}
