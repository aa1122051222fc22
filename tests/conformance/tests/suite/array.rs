//! The array machine's examples, against published counts and plain serial computations.

use lockstep_conformance::*;
use lockstep_parts::topology::Topology;
use lockstep_protocol::Named;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

fn example(name: &str, mut settings: Value) -> Value {
    settings["lab"] = "array".into();
    settings["example"] = name.into();
    results(settings)
}

fn output(found: &Value) -> Vec<f64> {
    serde_json::from_value(found["output"].clone()).unwrap()
}

fn floats(values: impl IntoIterator<Item = i64>) -> Vec<f64> {
    values.into_iter().map(|value| value as f64).collect()
}

fn counts(found: &Value) -> [u64; 3] {
    ["multiplies", "adds", "hops"].map(|key| found[key].as_u64().unwrap())
}

#[test]
fn sixty_four_values_take_6_adds_and_14_hops() {
    let found = example("prefix-sum", json!({}));
    assert_eq!(counts(&found), [0, 6, 14]);
    assert_eq!(output(&found), floats((1..=64).map(|n| n * (n + 1) / 2)));
    assert_eq!(found["serial_measured"], true);
}

#[test]
fn p38_dot_product_on_a_ring() {
    let (given, answer) = problem("P38");
    let found = example(
        "dot",
        json!({
            "pes": given["pes"], "topology": "ring", "n": given["terms"], "t_add": given["add"], "t_multiply": given["multiply"],
            "t_hop": given["hop"], "t_simple": 0, "t_memory": 0, "t_route": 0, "t_control": 0,
        }),
    );
    assert_eq!(
        [&found["cycles"], &found["serial_cycles"]],
        [&answer["simd"], &answer["serial"]]
    );
}

#[test]
fn p40_matrix_product_by_broadcast() {
    let (given, answer) = problem("P40");
    let n = given["n"].as_u64().unwrap();
    let found = example("matmul-8", json!({"pes": given["pes"], "n": n * n}));
    assert_eq!(
        [&found["multiplies"], &found["adds"], &found["fetches"]],
        [&answer["simd"]; 3]
    );
    assert_eq!(
        (&found["speedup"].as_f64().map(f64::round), &found["hops"]),
        (&answer["speedup"].as_f64(), &json!(0))
    );
    assert_eq!(
        example("matmul-1", json!({"n": n * n}))["multiplies"],
        answer["serial"]
    );
}

#[test]
fn the_64_pe_products_have_their_counts() {
    assert_eq!(counts(&example("matmul-64", json!({}))), [8, 24, 56]);
    assert_eq!(counts(&example("cannon", json!({}))), [8, 8, 14]);
}

#[test]
fn cannon_on_an_open_mesh_is_a_bad_route_not_a_wrong_answer() {
    let report = run(&json!({"lab": "array", "example": "cannon", "topology": "mesh"}));
    assert!(
        complaints(&report).starts_with("bad-route: Line 22: in PE7, R holds no word"),
        "{}",
        complaints(&report)
    );
}

#[test]
fn a_million_values_are_summed() {
    let found = example("prefix-sum", json!({"n": 1 << 20, "pes": 65536}));
    assert_eq!(output(&found).last(), Some(&(524_288.0 * 1_048_577.0)));
}

#[test]
fn narrow_machines_pay_for_each_bit() {
    for (machine, pes, add, multiply) in [
        ("mpp", 16384, 32, 1024),
        ("dap", 4096, 32, 1024),
        ("cm2", 65536, 32, 1024),
        ("mp1", 16384, 8, 64),
        ("illiac", 64, 7, 9),
        ("illiac-256", 256, 6, 10),
    ] {
        let cost =
            |program| results(json!({"lab": "array", "machine": machine, "program": program}));
        assert_eq!(
            [
                &cost("FADD A, B")["compute_cycles"],
                &cost("FMUL A, B")["compute_cycles"],
                &cost("FADD A, B")["pe_operations"]
            ],
            [add, multiply, pes]
        );
    }
}

#[test]
fn scalar_work_hides_behind_array_work_until_a_result_is_needed() {
    let cycles = |program: &str, overlap| {
        results(
            json!({"lab": "array", "program": format!(".scalar k\n{program}"), "overlap": overlap}),
        )["cycles"]
            .clone()
    };
    // One cycle to issue, then nine to multiply; each scalar instruction takes one.
    assert_eq!(
        [
            cycles("FMUL A, B\nADD k, 1\nADD k, 1", true),
            cycles("FMUL A, B\nADD k, 1\nADD k, 1", false)
        ],
        [10, 12]
    );
    assert_eq!(cycles("FMUL A, B\nANY k, A > 0\nADD k, 1", true), 12);
    // The twelfth multiplication is issued once the fourth has begun, at cycle 28, and 100 scalar
    // cycles follow.
    assert_eq!(
        cycles(
            &("FMUL A, B\n".repeat(12) + &"ADD k, 1\n".repeat(100)),
            true
        ),
        28 + 1 + 100
    );
}

fn shapes() -> impl Strategy<Value = (u32, &'static str)> {
    (1..70u32, prop::sample::select(Topology::ALL)).prop_map(|(size, topology)| {
        (
            (1..=size).rfind(|&pes| topology.allows(pes)).unwrap_or(1),
            topology.name(),
        )
    })
}

fn product(a: &[i64], b: &[i64]) -> Vec<f64> {
    let n = a.len().isqrt();
    floats((0..n * n).map(|index| {
        (0..n)
            .map(|k| a[index / n * n + k] * b[k * n + index % n])
            .sum()
    }))
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn scans_and_reductions_match_a_serial_loop((pes, topology) in shapes(), terms in vec((-999..999i64, -9..9i64), 1..200)) {
        let (values, weights): (Vec<i64>, Vec<i64>) = terms.iter().copied().unzip();
        let each = || values.iter().copied();
        let prefixes = (1..=values.len()).map(|length| values[..length].iter().sum());
        for (name, expected) in [
            ("prefix-sum", floats(prefixes)),
            ("max", floats(each().max())),
            ("min", floats(each().min())),
            ("and", floats(each().reduce(|a, b| a & b))),
            ("or", floats(each().reduce(|a, b| a | b))),
            ("xor", floats(each().reduce(|a, b| a ^ b))),
            ("dot", floats([terms.iter().map(|(a, b)| a * b).sum()])),
        ] {
            let found = example(name, json!({"pes": pes, "topology": topology, "values": values, "weights": weights}));
            prop_assert_eq!((output(&found), &found["serial_measured"]), (expected, &json!(true)), "{}", name);
        }
    }

    #[test]
    fn every_matrix_product_matches_a_triple_loop(n in prop::sample::select(&[2usize, 4, 8][..]), entries in vec(-50..50i64, 128)) {
        let a = &entries[..n * n];
        let b = &entries[64..64 + n * n];
        for (name, pes) in [("matmul-1", 1), ("matmul-8", 2), ("matmul-8", n), ("matmul-64", n * n), ("cannon", n * n)] {
            prop_assert_eq!(output(&example(name, json!({"pes": pes, "values": a, "weights": b}))), product(a, b), "{}", name);
        }
    }

    #[test]
    fn laplace_matches_jacobi_iteration(side in 3..9usize, entries in vec(0..100i64, 64), topology in "illiac|mesh|torus") {
        let mut grid = floats(entries[..side * side].iter().copied());
        let found = run(&json!({"lab": "array", "example": "laplace", "pes": side * side, "topology": topology, "values": grid}));
        let mut sweeps = 0;
        loop {
            let old = grid.clone();
            for at in (1..side - 1).flat_map(|row| (1..side - 1).map(move |column| row * side + column)) {
                grid[at] = (old[at - side] + old[at + side] + old[at - 1] + old[at + 1]) / 4.0;
            }
            sweeps += 1;
            if grid.iter().zip(&old).all(|(new, old)| (new - old).abs() <= 0.001) {
                break;
            }
        }
        prop_assert_eq!((output(&found.results), found.stdout), (grid, format!("{sweeps}\n")));
    }

    #[test]
    fn both_storages_give_the_row_the_diagonal_and_the_column(n in 4..10usize, entries in vec(0..999i64, 81)) {
        let matrix = &entries[..n * n];
        let lines = (0..n).map(|k| 2 * n + k).chain((0..n).map(|k| k * n + k)).chain((0..n).map(|k| k * n + 3));
        let expected = floats(lines.map(|index| matrix[index]));
        for name in ["straight", "skewed"] {
            prop_assert_eq!(&output(&example(name, json!({"pes": n, "values": matrix}))), &expected, "{}", name);
        }
    }

    #[test]
    fn masks_branch_and_sort((pes, topology) in shapes(), entries in vec(-99..99i64, 1..70)) {
        let mut values = entries[..entries.len().min(pes as usize)].to_vec();
        let settings = json!({"pes": pes, "topology": topology, "values": values});
        let branched = values.iter().map(|value| if value % 2 == 0 { value / 2 } else { 3 * value + 1 });
        prop_assert_eq!(output(&example("if-else", settings.clone())), floats(branched));
        values.sort();
        if pes > 1 {
            prop_assert_eq!(output(&example("sort", settings)), floats(values));
        }
    }
}
