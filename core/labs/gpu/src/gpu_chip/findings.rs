//! The peaks with their working, and the textbook's GT200 against the real one.

use lockstep_gpu::chip::{Chip, Product, SFU_MULTIPLIERS};
use lockstep_gpu::devices::Device;
use lockstep_protocol::{Arg, Body, Msg, Note, Panel, Table, Width, msg};

pub fn peaks(title: Msg, chip: &Chip) -> Panel {
    let mut lines = arithmetic(chip);
    lines.extend(memory(chip));
    let notes = lines.into_iter().map(Note::from).collect();
    Panel::of_notes("peaks", title, Width::Half, notes)
}

/// Works out the peak rates of arithmetic from the count of cores.
fn arithmetic(chip: &Chip) -> Vec<Msg> {
    let device = &chip.device;
    let cores = chip.cores();
    let sms = device.sms;
    let sps = device.cores;
    let clock = f64::from(device.clock_mhz) / 1000.0;
    let mut lines = vec![
        msg!(
            "gpu-chip.peaks.cores",
            tpcs = chip.tpcs(),
            sms = chip.sms_per_tpc,
            sps,
            cores
        ),
        msg!(
            "gpu-chip.peaks.single",
            cores,
            clock,
            gflops = device.peak_gflops()
        ),
    ];
    if let Some(gflops) = chip.gflops_with_multiply() {
        lines.push(msg!(
            "gpu-chip.peaks.multiply",
            sms,
            sps,
            sfus = device.special_units,
            each = SFU_MULTIPLIERS,
            clock,
            gflops
        ));
    }
    lines.push(msg!(
        "gpu-chip.peaks.double",
        sms,
        units = device.double_units,
        clock,
        gflops = chip.double_gflops()
    ));
    lines
}

/// The peak bandwidth, and how much arithmetic there is to each byte of it.
fn memory(chip: &Chip) -> [Msg; 2] {
    let gflops = chip.device.peak_gflops();
    let bandwidth = chip.device.gb_per_s();
    let bytes = f64::from(chip.controller_bits()) / 8.0;
    let rate = f64::from(chip.device.transfer_rate) / 1000.0;
    [
        msg!(
            "gpu-chip.peaks.bandwidth",
            controllers = chip.controllers,
            bytes,
            rate,
            bandwidth
        ),
        msg!(
            "gpu-chip.peaks.balance",
            gflops,
            bandwidth,
            ratio = gflops / bandwidth
        ),
    ]
}

/// The figures in which the textbook's GT200 differs from the real one, each with the reason.
pub fn textbook() -> Panel {
    let book = Chip::of(Product::Textbook).device;
    let real = Chip::of(Product::Gtx285).device;
    let row = |name: &str, figure: fn(&Device) -> f64| -> Vec<Arg> {
        vec![
            Msg::within("gpu-chip.book", name).into(),
            figure(&book).into(),
            figure(&real).into(),
            Msg::within("gpu-chip.book.why", name).into(),
        ]
    };
    let table = Table {
        columns: ["figure", "book", "chip", "why"]
            .map(|name| Msg::within("gpu-chip.book.column", name))
            .into(),
        rows: vec![
            row("sm-threads", |device| device.sm.threads.into()),
            row("sp-threads", |device| {
                (device.sm.threads / device.cores).into()
            }),
            row("registers", |device| {
                (device.sm.registers / device.cores).into()
            }),
            row("bandwidth", Device::gb_per_s),
        ],
        row_per_step: false,
    };
    Panel {
        notes: vec![msg!("gpu-chip.book.barrier").into()],
        ..Panel::new(
            "textbook",
            msg!("gpu-chip.book.title"),
            Width::Full,
            Body::Table(table),
        )
    }
}
