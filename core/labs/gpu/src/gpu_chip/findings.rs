//! The peaks with their working, and the textbook's GT200 against the real one.

use lockstep_gpu::chip::{Chip, Product, SFU_MULTIPLIERS};
use lockstep_protocol::{Body, Msg, Note, Panel, Table, Width, msg};

pub fn peaks(title: Msg, chip: &Chip) -> Panel {
    let device = &chip.device;
    let (cores, sms, sps, clock) = (
        chip.cores(),
        device.sms,
        device.cores,
        f64::from(device.clock_mhz) / 1000.0,
    );
    let (gflops, bandwidth) = (device.peak_gflops(), device.gb_per_s());
    let (bytes, rate) = (
        f64::from(chip.controller_bits()) / 8.0,
        f64::from(device.transfer_rate) / 1000.0,
    );
    let with_multiply = chip.gflops_with_multiply().map(|gflops| {
        msg!(
            "gpu-chip.peaks.multiply",
            sms,
            sps,
            sfus = device.special_units,
            each = SFU_MULTIPLIERS,
            clock,
            gflops
        )
    });
    let lines = [
        Some(msg!(
            "gpu-chip.peaks.cores",
            tpcs = chip.tpcs(),
            sms = chip.sms_per_tpc,
            sps,
            cores
        )),
        Some(msg!("gpu-chip.peaks.single", cores, clock, gflops)),
        with_multiply,
        Some(msg!(
            "gpu-chip.peaks.double",
            sms,
            units = device.double_units,
            clock,
            gflops = chip.double_gflops()
        )),
        Some(msg!(
            "gpu-chip.peaks.bandwidth",
            controllers = chip.controllers,
            bytes,
            rate,
            bandwidth
        )),
        Some(msg!(
            "gpu-chip.peaks.balance",
            gflops,
            bandwidth,
            ratio = gflops / bandwidth
        )),
    ];
    Panel::of_notes(
        "peaks",
        title,
        Width::Half,
        lines.into_iter().flatten().map(Note::from).collect(),
    )
}

pub fn textbook() -> Panel {
    let figures = |product| {
        let device = Chip::of(product).device;
        let per_sp = |count: u32| f64::from(count / device.cores);
        [
            device.sm.threads.into(),
            per_sp(device.sm.threads),
            per_sp(device.sm.registers),
            device.gb_per_s(),
        ]
    };
    let (book, real) = (figures(Product::Textbook), figures(Product::Gtx285));
    let row = |(index, name): (usize, &str)| {
        let (what, why) = (
            Msg::within("gpu-chip.book", name),
            Msg::within("gpu-chip.book.why", name),
        );
        vec![
            what.into(),
            book[index].into(),
            real[index].into(),
            why.into(),
        ]
    };
    let table = Table {
        columns: ["figure", "book", "chip", "why"]
            .map(|name| Msg::within("gpu-chip.book.column", name))
            .into(),
        rows: ["sm-threads", "sp-threads", "registers", "bandwidth"]
            .into_iter()
            .enumerate()
            .map(row)
            .collect(),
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
