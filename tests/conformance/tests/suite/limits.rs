//! Short inputs that would take all the time or memory there is, or trap. Each is refused by name.

use lockstep_conformance::*;
use lockstep_core::{Params, Status, write_link};
use serde_json::json;

/// `§` stands for each number in turn, and `¶` for the next.
fn numbered(count: usize, text: &str) -> String {
    (0..count)
        .map(|number| {
            text.replace('§', &number.to_string())
                .replace('¶', &(number + 1).to_string())
        })
        .collect()
}

#[track_caller]
fn assert_limited(lab: &str, program: &[&str], expected: &str) {
    let said = complaints(&run(&json!({"lab": lab, "program": program.concat()})));
    assert!(
        said.starts_with("limit: ") && said.contains(expected),
        "{said}"
    );
}

#[test]
fn a_value_that_is_cut_off_still_counts_towards_a_links_text() {
    let link = write_link("array", [("program", &*" ".repeat(17 << 20))].into_iter());
    let cut = &link.split_once("program").unwrap().1;
    let link = format!("#/array?a{0}&b{0}", &cut[..(cut.len() - 7) / 4 * 4 + 3]);
    let codes: Vec<_> = Params::from_link(&link)
        .faults()
        .iter()
        .map(|fault| fault.code.to_string())
        .collect();
    assert_eq!(codes, ["cut-off-link", "limit"]);
}

#[test]
fn mips_macros_pay_for_long_arguments_calls_and_strings() {
    let many = |text: &str| text.repeat(20_000);
    for program in [
        &[
            ".macro m(%a)\n",
            &many("%a "),
            "\n.end_macro\nm(",
            &many("-"),
            "1)",
        ][..],
        &[".macro m\n", &many("nop\n"), ".end_macro\nm", &many(",")],
        &[
            ".eqv S \"",
            &many("a"),
            "\"\n.data\n.ascii ",
            &many("S,"),
            "S",
        ],
    ] {
        assert_limited("vector", program, "expand to 2,000,000");
    }
}

#[test]
fn mips_data_that_is_laid_over_itself_is_counted_each_time() {
    assert_limited(
        "vector",
        &[&".data 0x10010000\n.space 300000000\n".repeat(2)],
        "512 MB",
    );
    assert_limited("vector", &[".extern a 60000\n.extern b 60000"], "64 KB");
}

#[test]
fn x86_definitions_labels_and_addresses_are_bounded() {
    let doubling = numbered(15, "%define A¶ A§ A§\n");
    assert_limited(
        "x86",
        &[
            ".intel_syntax\n%define A0 1\n",
            &doubling,
            &"A15;".repeat(10_000),
        ],
        "%define",
    );
    assert_limited(
        "x86",
        &[
            "%define S '",
            &"a".repeat(20_000),
            "'\ndb ",
            &"S,".repeat(20_000),
        ],
        "%define",
    );
    assert_limited("x86", &[&"a".repeat(256), ":\n.local: nop"], "255 bytes");
    let cancelling = ["lea eax, [(eax", &"+eax".repeat(20), ")*0]"].concat();
    assert_refused(
        json!({"lab": "x86", "program": cancelling}),
        "An address is",
    );
}

#[test]
fn an_x86_program_cannot_start_past_its_last_instruction() {
    let report = run(&json!({"lab": "x86", "program": "helper: ret\nmain:"}));
    assert_eq!(
        complaints(&report),
        "syntax: Line 2: The program starts at “main”, but no instruction follows it."
    );
}

#[test]
fn the_compiler_pays_for_what_a_line_brings_about() {
    let objects = numbered(1000, "S s§; if (x) return 0;\n");
    assert_limited(
        "gpu",
        &["struct S { ~S() {} }; int x; int main() {", &objects, "}"],
        "expands",
    );
    let jumps = [numbered(2000, "S s§;"), "goto end;".repeat(2000)].concat();
    assert_limited(
        "gpu",
        &["struct S { ~S() {} }; int main() { {", &jumps, "} end:; }"],
        "expands",
    );
    let parameters = [
        "#define F(",
        &numbered(8000, "a§,"),
        "z) ",
        &"a0 ".repeat(8000),
    ]
    .concat();
    assert_limited(
        "gpu",
        &[&parameters, "\nF(", &",".repeat(8000), ")"],
        "Macros expand",
    );
}

#[test]
fn long_strings_are_measured_and_are_not_cut_short() {
    let program = r#"
        int main() {
            char* text = (char*)malloc(20 << 20);
            memset(text + 1, 'a', 10 << 20);
            text[0] = 'b', text[9000] = 'c', text[10 << 20] = 0;
            printf("%zu %c%c%c", strlen(text), text[4904], text[9000], text[13096]);
            sprintf(text + (10 << 20), "%s", text + 9);
        }"#;
    let report = run(&json!({"lab": "gpu", "program": program}));
    assert_eq!(
        (&*report.stdout, report.status),
        ("10485760 aca", Status::Limit),
        "{}",
        complaints(&report)
    );
}

#[test]
fn a_vector_that_no_machine_could_hold_throws() {
    let program = "#include <vector>\nint main() { std::vector<int> v(1L << 40); }";
    assert!(
        complaints(&run(&json!({"lab": "gpu", "program": program}))).contains("std::bad_alloc")
    );
}
