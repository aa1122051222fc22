use lockstep_conformance::*;
use proptest::prelude::*;
use serde_json::{Value, json};

fn banks(mut settings: Value) -> Value {
    settings["lab"] = "banks".into();
    results(settings)
}

#[test]
fn times_may_have_units() {
    let with = |bank: &str, clock: &str| {
        results(json!({"lab": "banks", "bank_ns": bank, "clock_ns": clock}))
    };
    assert_eq!(with("0.3 μs", "50ns"), with("300", "50"));
}

#[test]
fn p16_banks_for_the_cray_t932() {
    let (given, answer) = problem("P16");
    let ports = given["processors"].as_u64().unwrap()
        * given["references_per_cycle_each"].as_u64().unwrap();
    let with = |count: u64| {
        banks(
            json!({"banks": count, "ports": ports, "bank_ns": given["bank_cycle_ns"], "clock_ns": given["clock_ns"], "n": 20000}),
        )
    };
    let fewest = answer["banks"].as_u64().unwrap();
    assert_eq!(
        [&with(8)["busy"], &with(8)["fewest_banks"]],
        [&answer["busy_cycles"], &answer["banks"]]
    );
    assert!(with(fewest)["stalls"] == 0 && with(fewest - 1)["stalls"] != 0);
}

#[test]
fn p17_one_word_a_cycle() {
    let (given, answer) = problem("P17");
    let start = given["start_byte"].as_u64().unwrap() / given["word_bytes"].as_u64().unwrap();
    let found = banks(
        json!({"banks": answer["banks"], "busy": given["busy_cycles"], "n": given["n"], "stride": given["stride"], "start": start}),
    );
    assert_eq!(
        [&found["fewest_power_of_two"], &found["requests"][0]["bank"]],
        [&answer["banks"], &answer["first_bank"]]
    );
    let in_bank_0 = found["requests"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|request| request["bank"] == 0);
    assert_eq!(
        json!(
            in_bank_0
                .take(2)
                .map(|request| &request["cycle"])
                .collect::<Vec<_>>()
        ),
        answer["bank0_first_two_cycles"]
    );
}

/// Hennessy and Patterson's example: 8 banks, busy for 6 cycles, with a latency of 12.
#[test]
fn a_64_word_load_takes_76_cycles_or_391() {
    assert_eq!(
        [
            &banks(json!({"stride": 1}))["cycles"],
            &banks(json!({"stride": 32}))["cycles"]
        ],
        [76, 391]
    );
}

#[test]
fn the_textbooks_layouts() {
    let lines = |settings| banks(settings)["cycles_by_line"].clone();
    assert_eq!(
        lines(json!({"mode": "matrix"})),
        json!({"row": 1, "column": 8, "diagonal": 1, "antidiagonal": 1})
    );
    assert_eq!(
        lines(json!({"mode": "matrix", "mapping": "skewed"})),
        json!({"row": 1, "column": 1, "diagonal": 2, "antidiagonal": 8})
    );
    for (size, fewest, skew) in [(4, 5, 2), (16, 17, 4)] {
        let found = banks(json!({"mode": "matrix", "size": size}));
        assert!(
            found["fewest_banks"] == fewest
                && found["skews"]
                    .as_array()
                    .unwrap()
                    .contains(&json!([skew, 1]))
        );
    }
}

#[test]
fn the_search_finds_what_trying_every_layout_finds() {
    for size in 2..=9u32 {
        let spreads = |count: u32, a: u32, b: u32| {
            let lines: [&dyn Fn(u32) -> (u32, u32); 4] =
                [&|k| (0, k), &|k| (k, 0), &|k| (k, k), &|k| {
                    (k, size - 1 - k)
                }];
            lines.iter().all(|line| {
                (0..size)
                    .map(line)
                    .map(|(i, j)| (a * i + b * j) % count)
                    .collect::<std::collections::BTreeSet<_>>()
                    .len()
                    == size as usize
            })
        };
        let fewest = (1..).find(|&count| {
            (0..count * count).any(|pair| spreads(count, pair / count, pair % count))
        });
        assert_eq!(
            banks(json!({"mode": "matrix", "size": size}))["fewest_banks"],
            json!(fewest)
        );
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_load_matches_a_cycle_by_cycle_model(count in 1..40usize, busy in 1..12u32, latency in 0..20u32, n in 1..150usize, stride in 0..70usize, ports in 1..4u32) {
        let mut left = vec![0u32; count];
        let mut sent = 0;
        let mut cycle = 0;
        while sent < n {
            for _ in 0..ports {
                if sent < n && left[sent * stride % count] == 0 {
                    left[sent * stride % count] = busy;
                    sent += 1;
                }
            }
            for cycles in &mut left {
                *cycles = cycles.saturating_sub(1);
            }
            cycle += 1;
        }
        let settings = json!({"banks": count, "busy": busy, "latency": latency, "n": n, "stride": stride, "ports": ports});
        prop_assert_eq!(&banks(settings.clone())["cycles"], &json!(cycle + latency));

        let mut long = settings;
        long["n"] = 20000.into();
        let charted = lockstep_parts::banks::bandwidth(count as u32, busy, ports, stride as u32);
        assert_near(&banks(long)["bandwidth"], charted, 0.01);
    }
}
