//! Numbers and lists as people really type and paste them.

use lockstep_conformance::*;
use serde_json::json;

#[test]
fn a_number_has_many_spellings() {
    for text in [
        "1024",
        " 1024 ",
        "1,024",
        "1\u{a0}024",
        "1'024",
        "\u{200e}1024",
        "１０２４",
        "2^10",
        "2**10",
        "32×32",
        "1K",
        "1 KiB",
        "0x400",
        "1.024e3",
        "1.024×10^3",
    ] {
        assert_eq!(
            results(json!({"lab": "speedup", "n": text}))["serial_steps"],
            1023,
            "{text}"
        );
    }
    for text in ["0.05", ".05", "5%", "５％", "1/20", "0。05", "0,050"] {
        assert_eq!(
            results(json!({"lab": "speedup", "model": "amdahl", "serial_fraction": text}))["serial_fraction"],
            0.05,
            "{text}"
        );
    }
    for text in ["NaN", "inf", "1/0", "five"] {
        assert_refused(
            json!({"lab": "speedup", "model": "amdahl", "serial_fraction": text}),
            "is not a number",
        );
    }
}

#[test]
fn a_list_has_many_forms() {
    for text in [
        "10 -2.5 300 4",
        "10,-2.5,300,4",
        "[10, -2.5, 300, 4,]",
        "10;-2.5;300;4",
        "10\t-2.5\r\n\r\n300\t4\r\n",
        "10,-2.5\n300,4\n",
        "１０，－２．５、３００　４",
        "\u{FEFF}\"10\"\r\"−2.5\"\r\"300\"\r\"4\"",
        "Week 3 marks\n10\n-2.5\n300\n4",
        "# Export\n\nvalue\n-\n10\n-2.5\n300\n4",
        "```csv\n10,-2.5,300,4\n```",
        "(10, -2.5, 300, 4)",
        "数据\n10 -2.5 300 4",
    ] {
        let found = results(json!({"lab": "speedup", "values": text}));
        assert_eq!(
            (&found["result"], &found["serial_steps"]),
            (&json!(311.5), &json!(3)),
            "{text:?}"
        );
    }
}

#[test]
fn a_list_is_never_guessed_at() {
    for (text, why) in [
        ("1,234\n5,678", "“1,234” could be one number or several"),
        ("1,5; 2,5", "“1,5” could be one number or several"),
        ("1,5\n2,25", "“1,5” could be one number or several"),
        ("12\n(7.25)", "“(7.25)” could be a negative number"),
        ("4O\n1\n2", "“4O” is not a number"),
        ("1 2\n3 4O", "line 2, column 3: “4O” is not a number"),
        ("l 2 3\n4 5", "line 1, column 1: “l” is not a number"),
    ] {
        assert_refused(json!({"lab": "speedup", "values": text}), why);
    }
    assert_refused(
        json!({"lab": "speedup", "values": "1 ".repeat((1 << 20) + 1)}),
        "limit of 1,048,576",
    );
}
