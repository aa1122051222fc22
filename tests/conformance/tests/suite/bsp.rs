use lockstep_conformance::*;
use lockstep_core::Status;
use lockstep_protocol::Body;
use lockstep_protocol::gantt::Gantt;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

fn example(name: &str) -> Value {
    results(json!({"lab": "bsp", "example": name}))
}

#[test]
fn a_long_run_reaches_50_mflops_and_10_ns_a_word() {
    let found = example("peak");
    assert_near(&found["mflops"], 50.0, 0.05);
    assert_near(&found["ns_per_word"], 10.0, 0.01);
}

#[test]
fn sixteen_modules_conflict_and_so_does_stride_17() {
    assert_eq!(example("sixteen")["conflict_cycles"], 4 * 15);
    assert_eq!(
        results(json!({"lab": "bsp", "example": "sixteen", "modules": 17}))["conflict_cycles"],
        0
    );
    assert_eq!(
        [
            &example("stride-17")["conflict_cycles"],
            &example("broadcast")["conflict_cycles"]
        ],
        [15, 0]
    );
}

#[test]
fn a_matrix_with_17_16_or_18_rows_spoils_one_kind_of_line() {
    for (rows, spoiled) in [(17, "A(0, :)"), (16, "DIAG(A)"), (18, "ANTIDIAG(A)")] {
        for line in ["A(0, :)", "A(0:15, 0)", "DIAG(A)", "ANTIDIAG(A)"] {
            let found = results(
                json!({"lab": "bsp", "program": format!("ARRAY A({rows}, 16)\nARRAY V(16)\nV = {line}")}),
            );
            assert_eq!(
                found["conflict_cycles"],
                if line == spoiled { 15 } else { 0 },
                "{line} with {rows} rows"
            );
        }
    }
}

#[test]
fn the_classroom_model_has_the_textbooks_table() {
    let mut page = Page::at("#/bsp?example=classroom");
    let Body::Cells(cells) = page.panel("memory").body.clone() else {
        panic!()
    };
    let rows: Vec<String> = cells
        .rows
        .iter()
        .map(|(_, cells)| {
            cells
                .iter()
                .map(|cell| CATALOGS[0].value(&cell.value).replace(',', "") + " ")
                .collect()
        })
        .collect();
    assert_eq!(
        rows[..3],
        [
            "A00 A10 A20 A30 A01 A11  ",
            "A31 A02 A12 A22 A32  A21 ",
            "A23 A33 A04 A14  A03 A13 "
        ]
    );
    page.seek(2);
    let Body::Crossbars(machine) = page.panel("machine").body.clone() else {
        panic!()
    };
    assert_eq!(
        machine
            .input
            .closed
            .iter()
            .map(|point| point.module)
            .collect::<Vec<_>>(),
        [1, 5, 2, 6, 3]
    );
}

#[test]
fn no_stage_and_no_memory_clock_is_used_twice() {
    for name in ["triad", "sixteen", "compress", "fft", "broadcast"] {
        let mut page = Page::at(&format!("#/bsp?example={name}"));
        for step in 0..=page.frame.as_ref().unwrap().steps {
            page.seek(step);
            let Body::Gantt(Gantt { spans, .. }) = page.panel("pipeline").body.clone() else {
                panic!()
            };
            // Fetch and store share the memory.
            let mut used: Vec<_> = spans
                .iter()
                .flat_map(|span| {
                    (span.time.start..span.time.end).map(|clock| (span.lane % 4, clock))
                })
                .collect();
            used.sort();
            assert!(
                used.windows(2).all(|pair| pair[0] != pair[1]),
                "{name} at step {step}"
            );
        }
    }
}

#[test]
fn mistakes_are_explained_at_their_line() {
    for (statement, status, expected) in [
        (
            "X(1:8) = 0",
            Status::Fault,
            "out-of-bounds: Line 3: “X” has no subscript 8",
        ),
        (
            "X = A(0, :)",
            Status::Fault,
            "Line 3: a vector of 8 elements meets one of 4",
        ),
        (
            "X = 1 / X",
            Status::Fault,
            "Line 3: element 0 has no finite value",
        ),
        (
            "X(0:7:0) = 1",
            Status::Fault,
            "Line 3: 0 cannot be a stride",
        ),
        ("X = EXCHANGE(X, 8)", Status::Fault, "bad-route: Line 3"),
        (
            "DO K = 0, 1, 0\nEND",
            Status::Fault,
            "Line 3: 0 cannot be a stride or a step",
        ),
        (
            "DO K = 0, 1e12\nEND",
            Status::Limit,
            "still running after 5000 clocks",
        ),
        ("X = A(1)", Status::Invalid, "“A” takes 2 subscripts"),
        ("X = DIAG(X)", Status::Invalid, "not the name of a matrix"),
        (
            "X = COMPRES(X, X)",
            Status::Invalid,
            "Did you mean COMPRESS?",
        ),
        (
            "ARRAY B(4096, 4096)",
            Status::Invalid,
            "more than the memory’s 8,388,608 words",
        ),
        (
            "ARRAY B(4) = INPUT",
            Status::Invalid,
            "needs 4 of your values, with 0 left",
        ),
    ] {
        let report = run(
            &json!({"lab": "bsp", "limit": 5000, "program": format!("ARRAY X(8) = I\nARRAY A(4, 4)\n{statement}")}),
        );
        assert!(
            report.status == status && complaints(&report).contains(expected),
            "{statement}: {}",
            complaints(&report)
        );
    }
    assert_refused(
        json!({"lab": "bsp", "values": "1 2"}),
        "you gave 2, but the program reads 0",
    );
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn statements_match_serial_loops(x in vec(-20..20i64, 64), elements in 1..20u32, spare in 0..3u32, stride in 1..9usize) {
        let output = |statements: &str| {
            let program = format!("ARRAY X(64) = INPUT\nARRAY A(8, 8) = I * 8 + J\nARRAY Y(64)\n{statements}\nPRINT Y");
            let found = results(json!({"lab": "bsp", "elements": elements, "modules": elements + spare, "values": x, "program": program}));
            found["output"].as_array().unwrap().iter().map(|value| value.as_f64().unwrap() as i64).collect::<Vec<_>>()
        };
        let each = |element: &dyn Fn(usize) -> i64| (0..64).map(element).collect::<Vec<_>>();
        prop_assert_eq!(output("Y = X * X - 3 * X(5)\nY = Y + Y(::-1)"), each(&|i| x[i] * x[i] + x[63 - i] * x[63 - i] - 6 * x[5]));
        prop_assert_eq!(output(&format!("Y(::{stride}) = -X(::{stride})")), each(&|i| if i % stride == 0 { -x[i] } else { 0 }));
        prop_assert_eq!(output("Y = X\nY(1:63) = Y(0:62)"), each(&|i| x[i.max(1) - 1]));
        prop_assert_eq!(output("Y = COMPRESS(X, X > 0)\nY = EXPAND(Y * Y, X > 0)"), each(&|i| x[i].max(0).pow(2)));
        prop_assert_eq!(output(&format!("Y = EXCHANGE(X, {stride})")), each(&|i| x[i ^ stride]));
        let lines = "DO K = 0, 7\nY(0:7) = Y(0:7) + A(:, K) * X(K)\nEND\nY(8:15) = DIAG(A) + ANTIDIAG(A) + A(2, :)";
        let expected = |i: usize| match i as i64 {
            row @ 0..8 => (0..8).map(|k| (row * 8 + k) * x[k as usize]).sum(),
            k @ 8..16 => 9 * (k - 8) + 7 * (k - 7) + 16 + (k - 8),
            _ => 0,
        };
        prop_assert_eq!(output(lines), each(&expected));

        let hadamard = |i: usize| (0..16).map(|j| if (i & j).count_ones().is_multiple_of(2) { x[j] } else { -x[j] }).sum::<i64>() as f64;
        let found = results(json!({"lab": "bsp", "example": "fft", "values": x[..16]}));
        prop_assert_eq!(&found["output"], &json!((0..16).map(hadamard).collect::<Vec<_>>()));
    }
}
