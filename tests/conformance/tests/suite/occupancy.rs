use lockstep_conformance::*;
use lockstep_gpu::capability::{CAPABILITIES, Capability, GPUS, Granularity};
use lockstep_gpu::occupancy::{Fit, Kernel, Knob, gains};
use lockstep_protocol::{Body, Named};
use proptest::prelude::*;
use serde_json::{Value, json};

fn launch(cc: &str, threads: u32, registers: u32, shared: u32) -> Value {
    results(
        json!({"lab": "occupancy", "cc": cc, "threads": threads, "registers": registers, "shared": shared}),
    )
}

#[test]
fn all_of_nvidias_answers_match_in_every_column() {
    let rows = table("occupancy.csv");
    assert_eq!(rows.len(), 4000);
    for row in rows {
        let number = |column: &str| row[column].parse::<u32>().ok();
        let [threads, registers, shared] = [
            "threads_per_block",
            "registers_per_thread",
            "shared_bytes_per_block",
        ]
        .map(|column| number(column).unwrap());
        let found = launch(&row["cc"], threads, registers, shared);
        assert_eq!(
            found["blocks_per_sm"],
            json!(number("blocks_per_sm")),
            "{row:?}"
        );
        for pool in ["warps", "registers", "shared", "blocks"] {
            assert_eq!(
                found["limits"][pool],
                json!(number(&format!("limit_{pool}"))),
                "{pool} of {row:?}"
            );
        }
    }
}

#[test]
fn the_device_table_is_nvidias() {
    let rows = table("devices.csv");
    assert_eq!(rows.len(), CAPABILITIES.len());
    for (row, capability) in rows.iter().zip(&CAPABILITIES) {
        let Capability {
            version: cc,
            architecture,
            sm,
        } = capability;
        assert_eq!([&row["cc"], &row["architecture"]], [cc, architecture]);
        assert_eq!(
            row["register_granularity"] == "block",
            sm.granularity == Granularity::Block
        );
        for (column, ours) in [
            ("max_threads_per_block", sm.block_threads),
            ("max_warps_per_sm", sm.threads / 32),
            ("max_blocks_per_sm", sm.blocks),
            ("registers_per_sm", sm.registers),
            ("max_registers_per_block", sm.block_registers),
            ("max_registers_per_thread", sm.thread_registers),
            ("register_unit", sm.register_unit),
            ("warp_unit", sm.warp_unit),
            ("shared_per_sm", sm.shared),
            ("max_shared_per_block_optin", sm.block_shared),
            ("shared_reserved_per_block", sm.shared_reserved),
            ("shared_unit", sm.shared_unit),
        ] {
            assert_eq!(row[column], ours.to_string(), "{column} of {cc}");
        }
    }
}

#[test]
fn p47_without_rounding() {
    let (given, answer) = problem("P47");
    for (kernel, expected) in given["kernels"]
        .as_array()
        .unwrap()
        .iter()
        .zip(answer["results"].as_array().unwrap())
    {
        let sm = &given["sm"];
        let found = results(json!({
            "lab": "occupancy", "cc": "custom", "sm_threads": sm["threads"], "sm_blocks": sm["blocks"],
            "sm_registers": sm["registers"], "threads": kernel["threads"], "registers": kernel["registers_each"],
        }));
        assert_eq!(found["threads_per_sm"], expected["resident_threads"]);
        assert_eq!(
            found["limited_by"],
            json!([expected["limit"]
                .as_str()
                .unwrap()
                .replace("threads", "warps")])
        );
    }
}

/// Worked by hand from section 4.2 of the CUDA 4.0 programming guide.
#[test]
fn capability_1_allocates_registers_by_the_block() {
    for (cc, threads, registers, blocks) in [
        ("1.3", 256, 16, 4),
        ("1.3", 256, 17, 3),
        ("1.3", 96, 20, 6),
        ("1.0", 256, 10, 3),
        ("1.0", 256, 11, 2),
    ] {
        assert_eq!(launch(cc, threads, registers, 0)["blocks_per_sm"], blocks);
    }
}

#[test]
fn the_textbooks_gt200_is_half_the_real_one() {
    let found = launch("textbook", 256, 16, 0);
    assert_eq!(
        [&found["threads_per_sm"], &found["beside"]["threads_per_sm"]],
        [512, 1024]
    );
}

#[test]
fn an_impossible_launch_says_why() {
    for (threads, registers, shared, why) in [
        (1025, 8, 0, "at most 1024 threads"),
        (32, 256, 0, "at most 255 registers"),
        (
            1024,
            72,
            0,
            "at most 65,536 registers, and this one takes 73,728",
        ),
        (32, 8, 101_377, "at most 101,376 bytes"),
    ] {
        let report = run(
            &json!({"lab": "occupancy", "threads": threads, "registers": registers, "shared": shared}),
        );
        assert_eq!(
            (
                &report.results["blocks_per_sm"],
                &report.results["occupancy"]
            ),
            (&json!(0), &json!(0.0))
        );
        assert!(complaints(&report).contains(why), "{}", complaints(&report));
    }
}

#[test]
fn devices_go_by_any_of_their_names() {
    for gpu in GPUS {
        assert_eq!(
            results(json!({"lab": "occupancy", "gpu": gpu.name}))["cc"],
            gpu.version
        );
    }
    for config in [
        json!({"cc": 9}),
        json!({"cc": "sm_90a"}),
        json!({"gpu": "H 100"}),
    ] {
        let mut config = config;
        config["lab"] = "occupancy".into();
        assert_eq!(results(config)["cc"], "9.0");
    }
    assert_refused(
        json!({"lab": "occupancy", "gpu": "a100", "cc": "8.6"}),
        "8.0, not 8.6",
    );
    let mut page = Page::at("#/occupancy");
    page.edit("gpu", "t4");
    assert_eq!(page.value("cc"), "7.5");
    page.edit("cc", "textbook");
    assert_eq!([page.value("gpu"), page.value("beside")], ["any", "1.3"]);
}

fn kernels() -> impl Strategy<Value = (usize, Kernel)> {
    (
        0..CAPABILITIES.len(),
        1..1100u32,
        1..130u32,
        prop_oneof![Just(0), 0..30_000u32],
    )
        .prop_map(|(device, threads, registers, shared)| {
            (
                device,
                Kernel {
                    threads,
                    registers,
                    shared,
                },
            )
        })
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn the_advice_is_what_trying_every_value_finds((device, kernel) in kernels()) {
        let Capability { version: cc, sm, .. } = &CAPABILITIES[device];
        let blocks = |kernel| Fit::new(sm, kernel).blocks;
        let smallest = |knob: &Knob| {
            let lower = (u32::from(*knob != Knob::Shared)..knob.of(kernel)).rev().map(|value| knob.set(kernel, value));
            lower.into_iter().find(|&changed| blocks(changed) > blocks(kernel))
        };
        let occupied = |kernel: &Kernel| Fit::new(sm, *kernel).occupancy();
        let singles: Vec<Kernel> = Knob::ALL.iter().filter_map(smallest).filter(|changed| occupied(changed) > occupied(&kernel)).collect();
        let advised = gains(sm, kernel);
        prop_assert!(singles.is_empty() || (advised.len() == singles.len() && singles.iter().all(|single| advised.contains(single))));
        prop_assert!(advised.iter().all(|changed| blocks(*changed) > blocks(kernel) && occupied(changed) > occupied(&kernel)));
        prop_assert!(advised.is_sorted_by(|first, second| occupied(first) >= occupied(second)));
        prop_assert!(blocks(kernel) > 0 || !advised.is_empty());

        let occupancy = |threads| Fit::new(sm, Kernel { threads, ..kernel }).occupancy();
        let best = launch(cc, kernel.threads, kernel.registers, kernel.shared)["best_threads"].as_u64().unwrap_or(1) as u32;
        prop_assert!((1..=1024).all(|threads| occupancy(threads) <= occupancy(best)));
    }

    #[test]
    fn the_charts_hold_the_occupancy_of_every_value((device, kernel) in kernels()) {
        let Capability { version: cc, sm, .. } = &CAPABILITIES[device];
        let Kernel { threads, registers, shared } = kernel;
        let page = Page::at(&format!("#/occupancy?cc={cc}&threads={threads}&registers={registers}&shared={shared}"));
        for knob in Knob::ALL {
            let Body::Chart(chart) = &page.panel(knob.name()).body else { panic!() };
            let points = &chart.series[0].points;
            let end = points[points.len() - 1].0 as u32;
            for value in (1..=end).step_by(1 + end as usize / 700) {
                let drawn = points.iter().find(|point| point.0 >= f64::from(value)).unwrap().1;
                prop_assert_eq!(drawn, Fit::new(sm, knob.set(kernel, value)).occupancy(), "{:?} = {}", knob, value);
            }
        }
    }
}
