//! The array machine's instructions, errors and faults.

use lockstep_conformance::*;
use lockstep_core::{Report, Status};
use lockstep_protocol::Named;
use proptest::prelude::*;
use serde_json::{Value, json};

fn run_with(program: &str, mut settings: Value) -> Report {
    settings["lab"] = "array".into();
    settings["program"] = program.into();
    run(&settings)
}

#[track_caller]
fn assert_ends(program: &str, settings: Value, status: Status, expected: &str) {
    let report = run_with(program, settings);
    assert!(
        complaints(&report).contains(expected),
        "{program}\n{}",
        complaints(&report)
    );
    assert_eq!(report.status, status, "{program}");
}

#[test]
fn a_program_reads_the_same_however_it_was_typed() {
    let clean = ".array 数据[1]\n.input 数据\n.output 数据, N\nLOAD A, 数据\nagain: ADD A, 2 * 3 ; 加六，好\nSTORE A, 数据[0]";
    for variant in [
        clean.to_owned(),
        clean.to_lowercase(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{FEFF}{}", clean.replace(' ', "\t\u{3000}")),
        clean.replace(';', "#"),
    ] {
        assert_eq!(
            run_with(&variant, json!({"values": "1 2"})).results["output"],
            json!([7.0, 8.0]),
            "{variant}"
        );
    }
}

#[test]
fn tests_are_gathered_and_masks_nest() {
    let program = "
        .scalar some, every, count, word
        WHERE ID < 6
          WHERE ID >= 2
            MOV A, 1
          ELSE
            MOV A, 2
            ALL every, A == 2
          END
        ELSE
          MOV A, 3
          ANY some, ID == 0
        END
        COUNT count, A == 3
        MOV X, COL
        STORE A, [X + 100]
        FETCH word, 1, [101]
        PRINT some, every, count, word, -7 // 2, -7 % 3, 2 ** 3 ** 2, -2 ** 2, 1e-1 + 0x10";
    assert_eq!(
        run_with(program, json!({})).stdout,
        "0 1 58 2 -4 2 512 -4 16.1\n"
    );
}

#[test]
fn errors_name_their_place_and_come_several_at_a_time() {
    let report = run_with(
        ".scalar k\nLAOD A, [0]\nADD A 1\n  ADD Q, 1\nJUMP nowhere\nWHERE A > 0",
        json!({}),
    );
    let places: Vec<_> = report
        .diagnostics
        .iter()
        .map(|fault| fault.place.unwrap())
        .map(|place| (place.line, place.column))
        .collect();
    assert_eq!(places, [(2, 1), (3, 7), (4, 7), (6, 1), (5, 6)]);
    assert!(complaints(&report).contains("there is no instruction “LAOD”. Did you mean LOAD?"));
    for (program, expected) in [
        ("ADD A, §", "“§” has no meaning"),
        ("ADD A, B + 1", "“B” is in the PEs"),
        ("IF A > 0 GOTO x\nx:", "“A” is in the PEs"),
        (".scalar A", "a register or a constant of the language"),
        (".scalar k, K", "already has a meaning"),
        ("JUMP in\nWHERE A > 0\nin: END", "inside a WHERE"),
        ("ELSE", "belongs to no WHERE"),
        (&"WHERE A > 0\n".repeat(8), "only 7 nested"),
        ("MOV A, 1 / 0", "no finite result"),
        (".array v[0.5]", "must be a whole number"),
        (".array v[2000000]", "limit of 512 MB"),
        (".array v[1] holds 0\n.input v", "no place for value 1"),
        (
            ".require N == 3",
            "needs N == 3, but there are 64 PEs, N = 64",
        ),
        (&format!("MOV A, {}1", "(".repeat(300)), "more than 256"),
        (&"\n".repeat(1_100_000), "limit of 1 MB"),
    ] {
        assert_ends(program, json!({}), Status::Invalid, expected);
    }
    assert_ends(
        "FADD A, B",
        json!({"width": 16}),
        Status::Invalid,
        "unsupported: Line 1: FADD needs words of at least 32 bits",
    );
    assert_ends(
        ".array v[1]\n.input v",
        json!({"width": 8, "values": "1 128"}),
        Status::Invalid,
        "value 2, 128, does not fit",
    );
    assert_ends(
        ".array v[3000]",
        json!({"memory": 2048}),
        Status::Invalid,
        "need 3000 words in each PE, which has 2048",
    );
}

const FAULTS: [(&str, &str); 11] = [
    (
        "MOV X, ID\nMUL X, 100\nLOAD A, [X]",
        "out-of-bounds: Line 3: in PE21, there is no address 2100",
    ),
    (
        ".array v[4]\nMOV A, 1\nSTORE A, v[4]",
        "out-of-bounds: Line 3: v[4] does not exist",
    ),
    (
        ".scalar k\nMOV A, 1\nFETCH k, 64, A",
        "Line 3: there is no PE 64",
    ),
    (
        "MOV A, 1\n\nROUTE A, 64",
        "bad-route: Line 3: a word cannot be routed by 64",
    ),
    ("MOV A, 1\n\nSHIFT A, 0.5, 0", "bad-route: Line 3"),
    (
        "MOV A, 1.5\n\nADD A, 1",
        "Line 3: in PE0, this is an integer instruction, and 1.5 is not whole",
    ),
    (
        "MOV A, 1\n\nFDIV A, COL",
        "Line 3: in PE0, this divides by zero",
    ),
    ("MOV A, 2 ** 52\n\nMUL A, 2", "overflows the word"),
    (
        ".scalar k\nMOV A, 1\nMOV A, 1 / k",
        "Line 3: an expression here has no finite value",
    ),
    (
        "MOV A, ID\nspin: XOR A, 1\nJUMP spin",
        "endless-loop: Line 3: this loop never ends",
    ),
    (
        ".scalar k\nup: ADD k, 2\nIF k != 7 GOTO up",
        "limit: Line 3: this loop is still running after 1000 instructions",
    ),
];

#[test]
fn a_fault_is_explained_at_its_line_and_can_be_stepped_back_from() {
    for (program, expected) in FAULTS {
        assert_ends(
            program,
            json!({"limit": 1000}),
            if expected.starts_with("limit") {
                Status::Limit
            } else {
                Status::Fault
            },
            expected,
        );
        let mut page = Page::at("#/array?limit=1000");
        page.edit("program", program);
        let last = page.run_to(u64::MAX);
        assert_eq!(
            (
                last.step,
                last.cursor.ran,
                last.fault.unwrap().place.unwrap().line
            ),
            (last.steps, Some(3), 3)
        );
        assert_eq!(page.seek(last.steps - 1).cursor.next, Some(3));
    }
}

#[test]
fn the_word_width_bounds_integers_and_rounds_floats() {
    assert_ends(
        "MOV A, 127\nADD A, 1",
        json!({"width": 8}),
        Status::Fault,
        "the result, 128, overflows",
    );
    let third = ".scalar k\n.output k\nMOV A, 1\nFDIV A, 3\nFETCH k, 0, A";
    assert_eq!(
        run_with(third, json!({"width": 32})).results["output"][0],
        f64::from(1.0f32 / 3.0)
    );
}

#[test]
fn breakpoints_stop_a_run_without_restarting_it() {
    let mut page = Page::at("#/array");
    page.edit(
        "program",
        ".scalar k\nup: ADD k, 1\nADD A, k\nIF k < 3 GOTO up\nHALT",
    );
    page.seek(1);
    page.edit("breakpoints", "3");
    assert_eq!(page.frame.as_ref().unwrap().step, 1);
    let stops = [(); 3]
        .map(|()| page.run_to(u64::MAX))
        .map(|frame| (frame.step, frame.at_breakpoint));
    assert_eq!(stops, [(4, true), (7, true), (10, false)]);
}

#[test]
fn a_link_names_an_unedited_program_and_packs_an_edited_one() {
    let mut page = Page::at("#/array?example=cannon");
    page.edit("t_hop", "5");
    assert!(
        page.form.link.contains("example=cannon")
            && !page.form.link.contains("program")
            && !page.field("program").is_own
    );
    let edited = page.value("program").to_owned() + "; 我的";
    page.edit("program", &edited);
    assert!(
        page.form.link.contains("program.z=")
            && !page.form.link.contains("example")
            && page.field("program").is_own
    );
    let reopened = Page::at(&page.form.link);
    assert_eq!(
        [reopened.value("program"), reopened.value("topology")],
        [&edited, "torus"]
    );
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn integer_instructions_match_the_cpu(a in -100_000..100_000i64, b in -40..40i64) {
        use lockstep_array::Op;
        let floor = |a: i64, b: i64| (a as f64 / b as f64).floor() as i64;
        for (op, expected) in [
            (Op::Add, Some(a + b)),
            (Op::Subtract, Some(a - b)),
            (Op::Multiply, Some(a * b)),
            (Op::Divide, (b != 0).then(|| floor(a, b))),
            (Op::Modulo, (b != 0).then(|| a - b * floor(a, b))),
            (Op::And, Some(a & b)),
            (Op::Or, Some(a | b)),
            (Op::Xor, Some(a ^ b)),
            (Op::ShiftLeft, (0..30).contains(&b).then(|| a << b)),
            (Op::ShiftRight, (b >= 0).then(|| a >> b)),
            (Op::Min, Some(a.min(b))),
            (Op::Abs, Some(b.abs())),
        ] {
            let Some(expected) = expected else { continue };
            let op = op.name();
            let program = format!(".scalar p, q\nMOV p, {a}\n{op} p, {b}\nMOV A, {a}\n{op} A, {b}\nFETCH q, 0, A\nPRINT p, q");
            prop_assert_eq!(run_with(&program, json!({"pes": 1})).stdout, format!("{expected} {expected}\n"), "{}", op);
        }
    }

    /// An example with a few of its words swapped for others is nearly a program, and reaches every
    /// corner.
    #[test]
    fn a_mangled_program_runs_or_is_explained(lab in "array|bsp|vector", example: prop::sample::Index, swaps in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index)>(), 1..3), step: prop::sample::Index) {
        let name = example.get(&Page::at(&lab).form.examples).value.clone();
        prop_assume!(!["laplace-large", "peak"].contains(&name.as_str()));
        let mut page = Page::at(&format!("#/{lab}?example={name}&limit=3000"));
        let code: String = page.value("program").lines().map(|line| line.split([';', '#']).next().unwrap().to_owned() + "\n").collect();
        let mut words: Vec<&str> = code.split_inclusive(|character: char| !character.is_alphanumeric()).flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.floor_char_boundary(piece.len() - 1)))).collect();
        let places: Vec<usize> = (0..words.len()).filter(|&index| words[index].starts_with(char::is_alphanumeric)).collect();
        let pool: Vec<&str> = places.iter().map(|&index| words[index]).chain(["0", "-1", "0.5", "1e300", "X", "R", "ID", "", "99", "(", "甲"]).collect();
        for (place, word) in &swaps {
            words[*place.get(&places)] = *word.get(&pool);
        }
        page.edit("program", &words.concat());

        prop_assert_eq!(page.frame.is_none(), !page.form.diagnostics.is_empty());
        if let Some(steps) = page.frame.as_ref().map(|frame| frame.steps) {
            for step in [step.index(steps as usize + 1) as u64, steps] {
                page.seek(step);
                assert_worded(&page);
            }
        }
        assert_worded(&page);
    }
}
