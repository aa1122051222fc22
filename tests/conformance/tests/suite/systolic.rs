//! Systolic arrays, against the published example, plain loops and the closed forms.

use lockstep_conformance::*;
use lockstep_protocol::{Body, systolic};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

type Matrix = Vec<Vec<i64>>;

fn narration(page: &mut Page, step: u64) -> String {
    let sentences = page.seek(step).narration;
    sentences
        .iter()
        .map(|sentence| CATALOGS[0].text(sentence))
        .collect::<Vec<_>>()
        .join(" ")
}

fn picture(link: &str) -> systolic::SystolicArray {
    let Body::Systolic(picture) = Page::at(link).frame.unwrap().pictures[0].body.clone() else {
        panic!()
    };
    picture
}

/// A times the identity, which is A as it was read.
fn read_back(a: &str) -> Value {
    json!({"lab": "systolic", "design": "output-stationary", "a": a, "b": "1 0 0; 0 1 0; 0 0 1"})
}

#[test]
fn three_cells_give_the_published_outputs_by_step() {
    let found =
        results(json!({"lab": "systolic", "a": [[1, 2, 3], [4, 5, 6], [7, 8, 9]], "x": [1, 2, 3]}));
    let outputs = json!([
        [1, null, null],
        [4, 5, null],
        [7, 14, 14],
        [null, 23, 32],
        [null, null, 50]
    ]);
    assert_eq!(found["outputs_by_step"], outputs);
    assert_eq!(
        (&found["output"], &found["finished_at"]),
        (&json!([14, 32, 50]), &json!([3, 4, 5]))
    );
    assert_eq!(
        (&found["steps"], &found["busy_cell_steps"]),
        (&json!(5), &json!(9))
    );
    assert_eq!(
        (&found["utilisation"], &found["speedup"]),
        (&json!(0.6), &json!(1.8))
    );
}

#[test]
fn the_page_explains_each_step_and_the_answer() {
    let mut page = Page::at("#/systolic");
    assert_eq!(
        narration(&mut page, 2),
        "a₁₂ meets x₂ in cell 2, so y₁ becomes 1 + 2 × 2 = 5. The data has yet to reach 1 cell."
    );
    assert!(narration(&mut page, 3).ends_with("finishes y₁ = 5 + 3 × 3 = 14. Every cell is busy."));
    for line in [
        "y = (14, 32, 50)",
        "3 + 3 − 1 = 5 steps",
        "9 / 15 = 60%",
        "9 / 5 = 1.8",
    ] {
        assert!(page.notes("working").contains(line), "{line}");
    }
    assert!(
        narration(&mut Page::at("#/systolic?example=fir"), 3)
            .contains("y₁ = 3 crosses the last cell")
    );
}

#[test]
fn symbols_are_written_as_on_paper() {
    let found = results(json!({"lab": "systolic", "data": "symbols"}));
    assert_eq!(
        found["outputs_by_step"][1],
        json!(["a₂₁x₁", "a₁₁x₁ + a₁₂x₂", null])
    );
    let found = results(json!({"lab": "systolic", "data": "symbols", "m": 12, "k": 2}));
    assert_eq!(found["output"][11], "a₁₂,₁x₁ + a₁₂,₂x₂");
    let found = results(json!({"lab": "systolic", "example": "own-symbols"}));
    assert_eq!(
        found["output"],
        json!([["ae + bg", "af + bh"], ["ce + dg", "cf + dh"]])
    );
    let found = results(json!({"lab": "systolic", "a": "2 -1 4; 0 -λ 0; 0 0 0", "x": "x1 x_2 3"}));
    assert_eq!(found["output"], json!(["2x₁ − x₂ + 12", "−λx₂", "0"]));
}

#[test]
fn decimals_and_the_largest_entries_come_out_as_on_paper() {
    let found = results(json!({"lab": "systolic", "a": "0.1 0.2 -0.3; 0.1 0.2 0", "x": "1 1 1"}));
    assert_eq!(found["output"], json!([0, 0.3]));
    let large = vec![9_999_999_i64; 64];
    let found = results(json!({"lab": "systolic", "a": [large], "x": large}));
    assert_eq!(found["output"][0], 64 * large[0] * large[0]);
}

#[test]
fn the_queues_are_skewed_and_a_large_array_sends_no_tokens() {
    let start = picture("#/systolic?example=rectangular&step=0");
    assert_eq!(start.streams[0].queues, [1..5, 2..6]);
    assert_eq!(start.streams[1].queues, [1..5, 2..6, 3..7]);
    assert_eq!(
        picture("#/systolic?example=weight-stationary&step=6").trails,
        [1..4, 1..3, 1..2]
    );
    let large = picture("#/systolic?example=large&step=64");
    assert_eq!(
        large.cells.iter().filter(|cell| cell.busy).count(),
        64 * 65 / 2
    );
    assert!(large.cells[0].finished && large.detail.is_none());
}

#[test]
fn a_matrix_has_many_forms() {
    for text in [
        "1 -2.5 3; 40 5 6",
        "1,-2.5,3;40,5,6;",
        "1 -2.5 3;\n40 5 6;",
        "1\t-2.5\t3\r\n\r\n40\t5\t6\r\n",
        "\t1\t-2.5\t3\t\n\t\t\t\t\n\t40\t5\t6\t\n",
        "1,-2.5,3\r40,5,6",
        "sep=;\n1;-2.5;3\n;;\n40;5;6",
        "1;-2,5;3\n40;5;6",
        "\u{FEFF}\"1\",\"−2.5\",\"3\"\n\"40\",\"5\",\"6\"",
        "Week 3\n1 -2.5 3\n40 5 6",
        "矩阵 A\n\n甲,乙,丙\n1,-2.5,3\n40,5,6",
        "x1,x2,x3\n1,-2.5,3\n40,5,6",
        "mass [kg]\tlength (m)\ttime\n1\t-2.5\t3\n40\t5\t6",
        ",c1,c2,c3\nr1,1,-2.5,3\nr2,40,5,6",
        "| p | q | r |\n|---|---|---|\n| 1 | -2.5 | 3 |\n| 40 | 5 | 6 |",
        "【１，－２．５，３；４０　５　６】",
        "A = [1 -5/2 3; 40 5 6];",
        "A =\n\n   1  -2.5   3\n  40     5   6\n",
        "[1 -2.5 3\n 40 5 6]",
        "[[1, -2.5, 3], [40, 5, 6]]",
        "np.array([[ 1. , -2.5,\n  3. ],\n [40. ,  5. ,  6. ]], dtype=float32)",
        "float a[2][3] = {\n  {1.0f, -2.5f, 3},\n  {40, 5, 6},\n};",
        "((1, -2.5, 3), (40, 5, 6))",
    ] {
        assert_eq!(
            results(read_back(text))["output"],
            json!([[1, -2.5, 3], [40, 5, 6]]),
            "{text:?}"
        );
    }
    for x in [
        json!("1,2,3"),
        json!("x\n1\n2\n3"),
        json!("[1; 2; 3]"),
        json!("(1, 2, 3)"),
        json!([[1], [2], [3]]),
    ] {
        assert_eq!(
            results(json!({"lab": "systolic", "x": x}))["output"],
            json!([14, 32, 50]),
            "{x}"
        );
    }
}

#[test]
fn a_line_that_is_passed_over_is_named_and_brackets_keep_it() {
    assert!(
        complaints(&run(&read_back("a b c\n1 2 3"))).contains("“a b c” was taken for a heading")
    );
    for kept in ["[a b c\n1 2 3]", "a b c; 1 2 3"] {
        assert_eq!(
            results(read_back(kept))["output"],
            json!([["a", "b", "c"], ["1", "2", "3"]])
        );
    }
}

#[test]
fn a_matrix_is_never_guessed_at() {
    for (text, why) in [
        ("1 2 3; 4 5", "row 2 has 2 entries, but row 1 has 3"),
        ("1,2,3\n4,,6", "row 2, column 2: the entry is empty"),
        (
            "1 2 3\n4 5O 6",
            "row 2, column 2: “5O” is neither a number nor a symbol",
        ),
        ("1\t2\t3\n-\t-\t-", "row 2, column 1: “-” is neither"),
        ("1 2k 3", "“2k” is neither"),
        ("(1)\t2\t3", "“(1)” is neither"),
        ("1,5 2,5 3,5", "“1,5” could be one number or several"),
        ("1,000,2", "“1,000” could be one number or several"),
        (
            "p;q;r\n1,234;2;3",
            "row 1, column 1: the comma in “1,234” could mark thousands or decimals",
        ),
        ("[1 2 3; 4 5 6]'", "“'” follows the last bracket"),
        ("[[1, 2, 3], [4, 5, 6]", "do not pair up"),
        ("1 2 1e8", "row 1, column 3: 1e8 is out of range"),
        (" ", "there are no entries"),
        (
            "1 2; 3 4",
            "A has 2 columns, so B needs as many rows, but it has 3",
        ),
        (
            &"1 2 3\n".repeat(65),
            "the matrix is 65 × 3, and the limit is 64 × 64",
        ),
        (&"1 ".repeat(1 << 20), "limit of 256 KB"),
    ] {
        assert_refused(read_back(text), why);
    }
    assert_refused(
        json!({"lab": "systolic", "x": "1 2"}),
        "x needs as many entries, but it has 2",
    );
    assert_refused(
        json!({"lab": "systolic", "x": "1,5\n2,5\n3,5"}),
        "this is a 3 × 2 matrix",
    );
    assert_refused(
        json!({"lab": "systolic", "design": "fir", "samples": vec![1; 1025]}),
        "limit of 1024",
    );
}

fn check_products(a: &Matrix, b: &Matrix) {
    let m = a.len();
    let k = b.len();
    let n = b[0].len();
    let mut c = vec![vec![0; n]; m];
    for (i, row) in c.iter_mut().enumerate() {
        for (j, entry) in row.iter_mut().enumerate() {
            *entry = (0..k).map(|inner| a[i][inner] * b[inner][j]).sum::<i64>();
        }
    }
    let finished_at: Vec<Vec<usize>> = (0..m)
        .map(|i| (0..n).map(|j| i + j + k).collect())
        .collect();
    for (design, cells) in [("output-stationary", m * n), ("weight-stationary", k * n)] {
        let found = results(json!({"lab": "systolic", "design": design, "a": a, "b": b}));
        assert_eq!(
            (&found["output"], &found["finished_at"]),
            (&json!(c), &json!(finished_at)),
            "{design}"
        );
        let counts = ["steps", "cells", "busy_cell_steps"].map(|key| found[key].clone());
        assert_eq!(counts, [m + k + n - 2, cells, m * k * n], "{design}");
    }
    let first_column = |matrix: &Matrix| json!(matrix.iter().map(|row| row[0]).collect::<Vec<_>>());
    let found = results(json!({"lab": "systolic", "a": a, "x": first_column(b)}));
    assert_eq!(
        (&found["output"], &found["steps"]),
        (&first_column(&c), &json!(m + k - 1))
    );
}

#[test]
fn the_largest_product_is_right() {
    let matrix = |step: i64| {
        (0..64)
            .map(|i| (0..64).map(|j| (i * step + j * j) % 101 - 50).collect())
            .collect()
    };
    check_products(&matrix(7), &matrix(31));
}

fn matrix(rows: usize, columns: usize) -> impl Strategy<Value = Matrix> {
    vec(vec(-99..100_i64, columns), rows)
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn products_equal_a_triple_loop(
        (a, b) in (1..9_usize, 1..9_usize, 1..9_usize).prop_flat_map(|(m, k, n)| (matrix(m, k), matrix(k, n))),
    ) {
        check_products(&a, &b);
    }

    #[test]
    fn any_text_gives_a_picture_or_a_reason(
        pieces in vec(prop::sample::select("1 -2 .5 a b2 名 ， , ; [ ] ( ) { } = \" | \t \n \u{3000}".split(' ').collect::<Vec<_>>()), 0..14),
    ) {
        let mut page = Page::at("#/systolic?example=fir");
        page.edit("samples", &pieces.concat());
        prop_assert_eq!(page.frame.is_none(), !page.form.diagnostics.is_empty());
        assert_worded(&page);
    }

    #[test]
    fn the_filter_equals_a_convolution(x in vec(-99..100_i64, 1..20), w in vec(-9..10_i64, 1..8), tail: bool) {
        let outputs = x.len() + if tail { w.len() - 1 } else { 0 };
        let mut y = vec![0; outputs];
        let mut products = 0;
        for (i, j) in (0..x.len()).flat_map(|i| (0..w.len()).map(move |j| (i, j))).filter(|(i, j)| i + j < outputs) {
            y[i + j] += x[i] * w[j];
            products += 1;
        }
        let found = results(json!({"lab": "systolic", "design": "fir", "samples": x, "weights": w, "tail": tail}));
        prop_assert_eq!(&found["output"], &json!(y));
        prop_assert_eq!(&found["steps"], outputs + w.len() - 1);
        prop_assert_eq!(&found["busy_cell_steps"], products);
    }
}
