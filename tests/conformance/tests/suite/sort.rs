//! The sorts against the worked examples and cost formulas of the teaching texts, and against
//! `sort_by`.

use lockstep_conformance::*;
use lockstep_protocol::{Body, Edit, sorting};
use proptest::prelude::*;
use serde_json::{Value, json};

const SORTS: [&str; 4] = ["odd-even", "batcher", "bitonic", "mesh"];

fn output(results: &Value) -> Vec<f64> {
    serde_json::from_value(results["output"].clone()).unwrap()
}

fn cost(results: &Value) -> (u64, u64) {
    (
        results["routing_steps"].as_u64().unwrap(),
        results["compare_steps"].as_u64().unwrap(),
    )
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values
}

fn sorted_by(algorithm: &str, values: impl Into<Value>) -> Value {
    results(json!({"lab": "sort", "algorithm": algorithm, "values": values.into()}))
}

fn array_at(page: &mut Page, step: u64) -> sorting::Array {
    page.seek(step);
    let Body::SortingArray(array) = page.panel("sorter").body.clone() else {
        panic!("no array")
    };
    array
}

fn digits(values: impl IntoIterator<Item = sorting::Value>) -> String {
    values
        .into_iter()
        .map(|value| value.number.unwrap().to_string())
        .collect()
}

fn line_at(page: &mut Page, step: u64) -> String {
    digits(array_at(page, step).tiles.iter().map(|tile| tile.value))
}

/// Each row as `code = values = routing + compare`.
fn phases(link: &str) -> Vec<String> {
    let page = Page::at(link);
    let panel = page.panel("sort-phases");
    let Body::Table(table) = &panel.body else {
        panic!("no table")
    };
    let row = |row: &Vec<_>| {
        let [name, values, cost] =
            [0, 1, 2].map(|column| CATALOGS[0].value(&row[column]).replace('\u{a0}', " "));
        format!("{} = {values} = {cost}", name.split(':').next().unwrap())
    };
    table.rows[1..].iter().map(row).collect()
}

#[test]
fn a_shuffle_is_a_triangle_of_interchanges() {
    let layers = ["01452367", "01425367", "01243567", "02134657"];
    let mut shuffle = Page::at("#/sort?example=shuffle");
    let mut unshuffle = Page::at("#/sort?algorithm=unshuffle&values=0+2+1+3+4+6+5+7");
    for (step, layer) in (0..).zip(layers) {
        assert_eq!(line_at(&mut shuffle, step), layer);
        assert_eq!(line_at(&mut unshuffle, 3 - step), layer);
    }
    for half in 2..20 {
        let shuffled = sorted_by("shuffle", Vec::from_iter(0..2 * half));
        let interleaved = (0..half)
            .flat_map(|index| [index, half + index])
            .map(f64::from);
        assert_eq!(
            (output(&shuffled), cost(&shuffled)),
            (interleaved.collect(), (2 * half as u64 - 2, 0))
        );
    }
}

#[test]
fn batchers_merge_passes_through_the_lines_of_both_texts() {
    for (values, lines) in [
        (
            "1+3+4+6+0+2+5+7",
            ["14053627", "01452367", "02134657", "01234567"],
        ),
        (
            "1+2+4+8+3+5+6+7",
            ["14362857", "13462578", "12354768", "12345678"],
        ),
    ] {
        let link = format!("#/sort?algorithm=batcher&values={values}");
        let mut page = Page::at(&link);
        assert_eq!([3, 7, 10, 11].map(|step| line_at(&mut page, step)), lines);
        assert_eq!(cost(&results(link.into())), (22, 3));
    }
}

#[test]
fn the_recursion_trees_follow_the_article() {
    let page = Page::at("#/sort?example=batcher-sort");
    let levels = |id| {
        let Body::Recursion(levels) = page.panel(id).body.clone() else {
            panic!("no tree")
        };
        let nodes = |level: &sorting::Snapshot| {
            Vec::from_iter(
                level
                    .values
                    .chunks(level.group as usize)
                    .map(|node| digits(node.to_vec())),
            )
            .join(" ")
        };
        Vec::from_iter(levels.iter().map(nodes))
    };
    assert_eq!(
        levels("sort-tree"),
        [
            "81246753",
            "8124 6753",
            "81 24 67 53",
            "18 24 67 35",
            "1248 3567",
            "12345678"
        ]
    );
    assert_eq!(
        levels("merge-tree"),
        [
            "12483567",
            "1436 2857",
            "13 46 25 87",
            "13 46 25 78",
            "1346 2578",
            "12345678"
        ]
    );
}

#[test]
fn the_comparator_networks_are_the_published_ones() {
    let layers = |link: &str| {
        let Body::Comparators(network) = Page::at(link).panel("network").body.clone() else {
            panic!("no network")
        };
        Vec::from_iter(network.layers.iter().map(|layer| {
            let mut comparators = layer.comparators.clone();
            comparators.sort();
            comparators
        }))
    };
    let merge = [
        vec![(0, 4), (1, 5), (2, 6), (3, 7)],
        vec![(2, 4), (3, 5)],
        vec![(1, 2), (3, 4), (5, 6)],
    ];
    assert_eq!(layers("#/sort"), merge);
    for (algorithm, sizes) in [("batcher", [5, 19, 63, 191]), ("bitonic", [6, 24, 80, 240])] {
        let size = |n| {
            layers(&format!("#/sort?algorithm={algorithm}&task=sort&n={n}"))
                .concat()
                .len()
        };
        assert_eq!([4, 8, 16, 32].map(size), sizes);
    }
}

#[test]
fn two_columns_merge_as_on_the_slides() {
    let expected = [
        "J1 = 1 3 / 0 2 / 4 6 / 5 7 = 2 + 0",
        "J2 = 0 2 / 1 3 / 4 6 / 5 7 = 8 + 4",
        "J3 = 0 2 / 3 1 / 4 6 / 7 5 = 2 + 0",
        "J4 = 0 1 / 3 2 / 4 5 / 7 6 = 2 + 1",
    ];
    assert_eq!(phases("#/sort?example=two-columns"), expected);
    assert_eq!(cost(&sorted_by("mesh", "1 0 3 2 4 5 6 7")), (14, 5));
    let gathered = array_at(&mut Page::at("#/sort?example=two-columns"), 1).tiles;
    let held_by = |pe| {
        digits(
            gathered
                .iter()
                .filter(|tile| tile.pe == pe)
                .map(|tile| tile.value),
        )
    };
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6, 7].map(held_by),
        ["10", "", "", "32", "45", "", "", "67"]
    );
}

#[test]
fn a_mesh_of_four_by_four_merges_as_on_the_slides() {
    let expected = [
        "M1 = 2 4 0 1 / 5 8 3 6 / 10 13 7 9 / 14 15 11 12 = 2 + 0",
        "M2 = 2 0 4 1 / 5 3 8 6 / 10 7 13 9 / 14 11 15 12 = 2 + 0",
        "J1 = 2 5 4 8 / 0 3 1 6 / 10 14 13 15 / 7 11 9 12 = 2 + 0",
        "J2 = 0 3 1 6 / 2 5 4 8 / 7 11 9 12 / 10 14 13 15 = 8 + 4",
        "J3 = 0 3 1 6 / 5 2 8 4 / 7 11 9 12 / 14 10 15 13 = 2 + 0",
        "J4 = 0 2 1 4 / 5 3 8 6 / 7 10 9 12 / 14 11 15 13 = 2 + 1",
        "M4 = 0 1 2 4 / 5 8 3 6 / 7 9 10 12 / 14 15 11 13 = 2 + 0",
        "M5 = 0 1 2 4 / 8 5 6 3 / 7 9 10 12 / 15 14 13 11 = 2 + 0",
        "M6 = 0 1 2 3 / 7 6 5 4 / 8 9 10 11 / 15 14 13 12 = 4 + 1",
    ];
    assert_eq!(phases("#/sort?example=mesh-merge"), expected);
    let merged = sorted_by(
        "mesh",
        vec![2, 4, 0, 1, 8, 5, 6, 3, 10, 13, 7, 9, 15, 14, 12, 11],
    );
    assert_eq!(
        (output(&merged), cost(&merged)),
        ((0..16).map(f64::from).collect(), (26, 6))
    );
    assert_eq!(merged["grid"][1], json!([7.0, 6.0, 5.0, 4.0]));
}

#[test]
fn odd_even_transposition_needs_n_steps() {
    let mut page = Page::at("#/sort?example=odd-even");
    assert_eq!(
        [5, 6].map(|step| line_at(&mut page, step)),
        ["132546", "123456"]
    );
    assert!(
        page.notes("working")
            .contains("not yet sorted after 5: they need all 6")
    );
    let tuples =
        (0..6u32.pow(6)).map(|code| Vec::from_iter((0..6).map(|place| code / 6u32.pow(place) % 6)));
    let orders = tuples.filter(|tuple| (0..6).all(|value| tuple.contains(&value)));
    assert_eq!(
        orders
            .filter(|order| sorted_by("odd-even", order.clone())["last_exchange"] == 6)
            .count(),
        88
    );
}

#[test]
fn the_counts_equal_the_formulas() {
    let counted = |algorithm: &str, task: &str, n: u64, columns: u64| {
        let values = Vec::from_iter(0..n);
        cost(&results(
            json!({"lab": "sort", "algorithm": algorithm, "task": task, "values": values, "columns": columns}),
        ))
    };
    let line_merge = |log: u64| (4 * (1 << log) - 2 * log - 4, log);
    let mesh_merge = |j: u64, log: u64| (2 * j + 4 * (1 << log) + 4 * log - 6, j + log);
    let add = |sum: (u64, u64), next: (u64, u64)| (sum.0 + next.0, sum.1 + next.1);
    for (log, n) in (1..=8).map(|log| (log, 1 << log)) {
        assert_eq!(counted("odd-even", "sort", n + 1, 2), (2 * n + 2, n + 1));
        assert_eq!(counted("batcher", "merge", n, 2), line_merge(log));
        assert_eq!(
            counted("batcher", "sort", n, 2),
            (1..=log).map(line_merge).fold((0, 0), add)
        );
        assert_eq!(
            counted("bitonic", "sort", n, 2),
            (4 * n - 2 * log - 4, log * (log + 1) / 2)
        );
        for j in [2, 4, 6, 16] {
            assert_eq!(counted("mesh", "merge", j * n, n), mesh_merge(j, log));
            assert_eq!(
                counted("mesh", "sort", j * n, n),
                (1..=log)
                    .map(|log| mesh_merge(j, log))
                    .fold((2 * j, j), add)
            );
        }
    }
    assert_eq!(counted("mesh", "merge", 64, 8), (54, 11));
}

#[test]
fn no_value_moves_further_than_a_link_in_a_step() {
    for algorithm in SORTS {
        let mut page = Page::at(&format!("#/sort?algorithm={algorithm}&n=32"));
        let mut before = array_at(&mut page, 0);
        for step in 1..=page.frame.as_ref().unwrap().steps {
            let after = array_at(&mut page, step);
            let columns = after.columns as u16;
            for tile in &after.tiles {
                let was = before
                    .tiles
                    .iter()
                    .find(|was| was.value == tile.value)
                    .unwrap()
                    .pe;
                let links = (was / columns).abs_diff(tile.pe / columns)
                    + (was % columns).abs_diff(tile.pe % columns);
                assert!(
                    links <= 1 && tile.from == was,
                    "{algorithm}, step {step}: {tile:?} was in PE{was}"
                );
            }
            before = after;
        }
    }
}

#[test]
fn every_short_list_of_zeros_and_ones_is_sorted() {
    for (length, bits) in
        (1..=8).flat_map(|length| (0..1u32 << length).map(move |bits| (length, bits)))
    {
        let values = Vec::from_iter((0..length).map(|place| f64::from(bits >> place & 1)));
        for algorithm in SORTS {
            assert_eq!(
                output(&sorted_by(algorithm, values.clone())),
                sorted(&values),
                "{algorithm} {values:?}"
            );
        }
    }
}

#[test]
fn a_merge_takes_two_sorted_lists_of_any_length() {
    for algorithm in ["batcher", "mesh"] {
        let merged = results(
            json!({"lab": "sort", "algorithm": algorithm, "task": "merge", "values": "-2 5 5 9 0 5 7"}),
        );
        assert_eq!(
            (output(&merged), &merged["task"]),
            (vec![-2.0, 0.0, 5.0, 5.0, 5.0, 7.0, 9.0], &json!("merge"))
        );
    }
}

#[test]
fn the_page_says_which_task_it_chose_and_offers_the_other() {
    let mut page = Page::at("#/sort");
    assert!(page.notes("working").contains("only the merge ran"));
    let notes = &page.panel("working").notes;
    page.send(
        notes
            .iter()
            .flat_map(|note| &note.actions)
            .next()
            .unwrap()
            .edits
            .clone(),
    );
    assert_eq!(
        cost(&results(page.form.link.as_str().into())),
        (2 + 8 + 22, 1 + 2 + 3)
    );
    assert!(
        Page::at("#/sort?example=batcher-sort")
            .notes("working")
            .contains("the full sort ran")
    );
}

#[test]
fn typed_and_random_values_replace_each_other() {
    let mut page = Page::at("#/sort");
    page.edit("n", "20");
    assert_eq!((page.value("values"), page.frame.is_some()), ("", true));
    page.edit("values", "3 1 2");
    assert_eq!((page.value("n"), page.frame.is_some()), ("", true));
}

#[test]
fn strides_stop_at_the_ends_of_phases() {
    let mut page = Page::at("#/sort?example=mesh-merge");
    let stride = page.seek(5).strides[0].clone();
    assert_eq!(
        (stride.back, stride.forward),
        (Some(Edit::step(3)), Some(Edit::step(7)))
    );
}

#[test]
fn pasted_rows_give_the_mesh_its_shape() {
    for text in [
        "1 2 3 4 / 8 7 6 5",
        "Week 3\r\n1\t2\t3\t4\r\n8\t7\t6\t5\r\n",
        "１，２，３，４ ／ ８，７，６，５",
    ] {
        let merged = sorted_by("mesh", text);
        assert_eq!(
            (&merged["rows"], &merged["columns"]),
            (&json!(2), &json!(4)),
            "{text}"
        );
        assert_eq!(output(&merged), Vec::from_iter((1..=8).map(f64::from)));
    }
}

#[test]
fn bad_input_is_refused_with_its_cause_and_place() {
    for (settings, reason) in [
        (
            "task=merge&values=1+3+4+6+0+5+2+7",
            "5 (value 6) comes before 2 (value 7)",
        ),
        (
            "algorithm=mesh&task=merge&values=1+0+3+2+4+5+0+7",
            "snake order. But 4 (value 5) comes before 0 (value 7)",
        ),
        ("values=1+2+x", "line 1, column 5: “x” is not a number"),
        ("values=1+0/3+2", "column 3: “0/3” could be a fraction"),
        ("values=", "there are no values"),
        ("values=1+2&n=4", "both values and n"),
        ("n=65537", "from 1 to 65,536"),
        (
            "algorithm=shuffle&values=1+2+3+4+5",
            "even number of values",
        ),
        ("algorithm=mesh&columns=6", "6 is not a power of two"),
        (
            "algorithm=mesh&columns=2&n=1000",
            "500 rows, and the limit is 256",
        ),
    ] {
        assert_refused(format!("#/sort?{settings}").into(), reason);
    }
    assert_refused(
        json!({"lab": "sort", "values": vec![1; 65_537]}),
        "limit of 65,536",
    );
}

#[test]
fn every_step_of_an_awkward_size_is_drawn_and_worded() {
    let sorts = SORTS
        .into_iter()
        .flat_map(|algorithm| [1, 2, 3, 9].map(|n| (algorithm, n)));
    for (algorithm, n) in sorts.chain([("shuffle", 6), ("unshuffle", 4)]) {
        let mut page = Page::at(&format!("#/sort?algorithm={algorithm}&n={n}"));
        for step in 0..=page.frame.as_ref().unwrap().steps {
            let tiles = array_at(&mut page, step).tiles;
            assert_eq!(
                tiles
                    .iter()
                    .filter(|tile| tile.value.number.is_some())
                    .count(),
                n
            );
            assert_worded(&page);
        }
    }
}

#[test]
fn the_largest_mesh_is_sorted_and_drawn_from_a_sample() {
    for n in [65_535, 65_536] {
        let sorted = results(json!({"lab": "sort", "algorithm": "mesh", "n": n}));
        assert!(output(&sorted).into_iter().eq((1..=n).map(f64::from)));
    }
    let array = array_at(&mut Page::at("#/sort?algorithm=mesh&n=65536"), 300);
    assert_eq!(
        (array.sampled, array.tiles.len(), array.range),
        (true, 4096, (1.0, 65_536.0))
    );
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn any_values_come_back_sorted(quarters in prop::collection::vec(-2000..2000, 1..3000)) {
        let values = Vec::from_iter(quarters.into_iter().map(|quarters| f64::from(quarters) / 4.0));
        for algorithm in SORTS {
            prop_assert_eq!(output(&sorted_by(algorithm, values.clone())), sorted(&values));
        }
    }
}
