use lockstep_conformance::*;
use lockstep_gpu::chip::branching::{DEEPEST_STACK, SIMT, Unit};
use lockstep_gpu::chip::launch::Launch;
use lockstep_gpu::chip::{Chip, Product};
use lockstep_gpu::occupancy::Kernel;
use lockstep_parts::Machine;
use lockstep_protocol::Named;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn chip(link: &str) -> Value {
    results(format!("#/gpu-chip?{link}").into())
}

/// From the specification pages that docs/gpu-chip.md lists, to the digits that they give.
#[test]
fn a_clock_may_have_a_unit() {
    let with = |clock: &str| results(json!({"lab": "gpu-chip", "clock": clock}));
    assert_eq!(
        [with("1.3 GHz"), with("1300MHz")],
        [with("1300"), with("1300")]
    );
}

#[test]
fn peaks_match_the_published_figures() {
    for (link, result, published, tolerance) in [
        ("chip=gtx285", "cores", 240.0, 0.0),
        ("chip=gtx285", "gflops", 708.0, 0.5),
        ("chip=gtx285", "bandwidth", 158.976, 1e-9),
        ("chip=gtx285", "cycles_per_warp", 4.0, 0.0),
        ("chip=textbook", "bandwidth", 140.8, 1e-9),
        ("chip=gtx260", "cores", 216.0, 0.0),
        ("chip=gtx260", "bandwidth", 111.9, 0.05),
        // The GTX 280, and then the GTX 275.
        ("clock=1296", "gflops_with_multiply", 933.0, 0.5),
        ("transfer_rate=2214", "bandwidth", 141.7, 0.05),
        ("clock=1404", "gflops", 673.9, 0.05),
        ("clock=1404", "gflops_double", 84.24, 0.005),
        ("controllers=7&transfer_rate=2268", "bandwidth", 127.0, 0.05),
        ("chip=v100", "cores", 5120.0, 0.0),
        ("chip=a100", "cores", 6912.0, 0.0),
        ("chip=a100", "gflops", 19_500.0, 50.0),
        ("chip=a100", "gflops_double", 9700.0, 50.0),
        ("chip=a100", "bandwidth", 1555.0, 0.5),
        ("chip=h100", "cores", 16_896.0, 0.0),
        ("chip=h100", "gflops", 66_900.0, 50.0),
        ("chip=h100", "gflops_double", 33_500.0, 50.0),
        ("chip=rtx4090", "gflops", 82_600.0, 50.0),
        ("chip=rtx4090", "bandwidth", 1008.0, 0.5),
    ] {
        assert_near(&chip(link)[result], published, tolerance);
    }
    assert_eq!(chip("")["beside"]["gflops_with_multiply"], Value::Null);
}

#[test]
fn choosing_a_chip_replaces_only_the_figures_that_were_left_alone() {
    let mut page = Page::at("#/gpu-chip?tpcs=3");
    assert!(page.notes("peaks").contains("3 TPC × 3 SM × 8 SP = 72"));
    page.edit("chip", "gtx260");
    assert_eq!([page.value("tpcs"), page.value("controllers")], ["3", "7"]);
    assert_eq!(page.field("tpcs").notes[0].key, "form.kept");
    page.edit("chip", "textbook");
    assert!(
        page.notes("peaks")
            .contains("8 × 8 B × 2.2 GT/s = 140.8 GB/s")
    );
}

#[test]
fn zooming_keeps_the_run_and_lists_the_parts_in_view() {
    let mut page = Page::at("#/gpu-chip");
    assert!(page.notes("parts").contains("ROPs") && !page.notes("parts").contains("SFUs"));
    page.edit("zoom", "sm");
    assert!(page.notes("parts").contains("has 2048 32-bit registers"));
    assert_eq!(page.runs, 1);
}

#[test]
fn a_block_that_fits_one_chip_only_says_why() {
    let report = run(&"#/gpu-chip?threads=1024".into());
    assert_eq!(
        complaints(&report),
        "cannot-launch: GTX 285: A block may have at most 512 threads."
    );
    assert_eq!(
        [&report.results["waves"], &report.results["beside"]["waves"]],
        [0, 2]
    );
    for (link, reason) in [
        ("registers=100", "needs 25,600 registers"),
        ("shared=20000", "16,384 bytes"),
    ] {
        assert!(
            Page::at(&format!("#/gpu-chip?{link}"))
                .notes("waves")
                .contains(reason),
            "{link}"
        );
    }
    for (values, reason) in [
        ("3 0", "1,000,000"),
        ("2.5", "whole"),
        ("", "at least one"),
        (&"1 ".repeat(33), "32"),
    ] {
        assert_refused(
            json!({"lab": "gpu-chip", "mode": "simd-simt", "values": values}),
            reason,
        );
    }
}

#[test]
fn strides_visit_each_wave_and_each_block_of_the_first_sm() {
    for (stride, stops) in [(0, 10), (1, 3)] {
        let mut page = Page::at("#/gpu-chip?step=0");
        let mut count = 0;
        while let Some(edit) = page.frame.as_ref().unwrap().strides[stride].forward.clone() {
            page.send(vec![edit]);
            count += 1;
        }
        assert_eq!(count, stops);
    }
}

/// The parities of x on its way to 1.
fn path(mut x: u64) -> Vec<bool> {
    let mut odd = Vec::new();
    while x > 1 {
        odd.push(x % 2 == 1);
        x = if x % 2 == 1 { 3 * x + 1 } else { x / 2 };
    }
    odd
}

/// OEIS A006577.
#[test]
fn the_loop_counts_collatz_steps() {
    let found = chip("mode=simd-simt&values=1,2,3,7,27,97,837799");
    assert_eq!(found["simd"]["output"], json!([0, 1, 7, 16, 111, 118, 524]));
    assert_eq!(found["simt"]["output"], found["simd"]["output"]);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn waves_and_cycles_match_a_plain_count(product in prop::sample::select(Product::ALL), tpcs in 1..20u32, sps in 3..8u32, blocks in 1..3000u32, threads in 1..=512u32) {
        let found = chip(&format!("chip={}&tpcs={tpcs}&sps={}&blocks={blocks}&threads={threads}", product.name(), 1 << sps));
        let [sms, room] = ["sms", "blocks_per_sm"].map(|key| found[key].as_u64().unwrap() as u32);
        let schedulers = Chip::of(product).device.schedulers.max((1 << sps) / 32);
        let mut left = blocks;
        let mut waves = 0;
        let mut cycles = 0;
        while left > 0 {
            let taken = left.min(sms * room);
            let warps = taken.div_ceil(sms) * threads.div_ceil(32);
            cycles += warps.div_ceil(schedulers) * 32 * schedulers / (1 << sps);
            left -= taken;
            waves += 1;
        }
        prop_assert_eq!([&found["waves"], &found["cycles"]], [&json!(waves), &json!(cycles)]);
        prop_assert!(found["utilisation"].as_f64().unwrap() <= 1.0);
    }

    #[test]
    fn every_thread_meets_an_sp_exactly_once(product in prop::sample::select(Product::ALL), sms in 1..6u32, blocks in 1..60u32, threads in 1..200u32) {
        let mut chip = Chip::of(product);
        chip.device.sms = sms;
        let mut launch = Launch::new(&chip, blocks, Kernel { threads, registers: 32, shared: 0 });
        let mut seen = BTreeSet::new();
        while !launch.halted() {
            launch.step();
            let schedulers = (0..sms).flat_map(|sm| (0..chip.schedulers()).map(move |scheduler| (sm, scheduler)));
            for (warp, lanes) in schedulers.filter_map(|(sm, scheduler)| launch.issuing(sm, scheduler)) {
                for thread in lanes.map(|lane| 32 * warp.number + lane).filter(|&thread| thread < threads) {
                    prop_assert!(warp.block < blocks && seen.insert((warp.block, thread)));
                }
            }
        }
        prop_assert_eq!(seen.len() as u32, blocks * threads);
    }

    #[test]
    fn both_loops_match_threads_run_one_at_a_time(values in prop::collection::vec(prop_oneof![1..20u64, 1..=1_000_000u64], 1..=32)) {
        let paths: Vec<_> = values.iter().map(|&x| path(x)).collect();
        let output: Vec<_> = paths.iter().map(Vec::len).collect();
        let trips = *output.iter().max().unwrap();
        let taken = |trip: usize, odd: bool| usize::from(paths.iter().any(|path| path.get(trip) == Some(&odd)));
        let warp: usize = (0..trips).map(|trip| 6 + 2 * taken(trip, true) + taken(trip, false)).sum();
        let early_exits = output.iter().collect::<BTreeSet<_>>().len() - 1;
        let splits = early_exits + (0..trips).map(|trip| taken(trip, true) * taken(trip, false)).sum::<usize>();
        let alone: usize = paths.iter().flatten().map(|&odd| 7 + usize::from(odd)).sum();
        prop_assert_eq!(
            results(json!({"lab": "gpu-chip", "mode": "simd-simt", "values": values})),
            json!({
                "simd": {"output": output, "instructions": 8 * trips + 3, "mask_instructions": 3 * trips + 1},
                "simt": {"output": output, "instructions": warp + 3, "divergent_branches": splits},
                "scalar_instructions": alone + 3 * values.len(),
            })
        );
        let mut unit = Unit::new(SIMT, &values);
        while !unit.halted() {
            unit.step();
            prop_assert!(unit.stack.len() <= DEEPEST_STACK);
        }
    }
}
