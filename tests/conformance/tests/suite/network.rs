//! Interconnection functions against a textbook's answers, and against the same rules worked on
//! strings of digits.

use lockstep_conformance::*;
use proptest::prelude::*;
use serde_json::{Value, json};

fn applied(nodes: u32, apply: &str) -> Value {
    results(json!({"lab": "network", "nodes": nodes, "apply": apply}))
}

fn mapping(nodes: u32, apply: &str) -> Vec<usize> {
    serde_json::from_value(applied(nodes, apply)["mapping"].clone()).unwrap()
}

#[test]
fn the_textbook_queries_give_the_published_outputs() {
    let (given, answer) = problem("P26");
    let output = |query: &Value| {
        let config = json!({"lab": "network", "nodes": given["nodes"], "apply": query["apply_in_order"], "input": query["input"]});
        results(config)["output"].clone()
    };
    assert_eq!(
        given["queries"]
            .as_array()
            .unwrap()
            .iter()
            .map(output)
            .collect::<Value>(),
        answer["outputs"]
    );
}

#[test]
fn cycles_and_the_inverse_of_the_shuffle() {
    let found = applied(8, "shuffle");
    assert_eq!(found["cycles"], json!([[0], [1, 2, 4], [3, 6, 5], [7]]));
    assert_eq!(found["inverse"], json!([0, 4, 1, 5, 2, 6, 3, 7]));
    assert!(
        Page::at("#/network?nodes=8&apply=cube0+shuffle")
            .notes("working")
            .contains("x₁x\u{304}₀x₂")
    );
}

#[test]
fn books_spellings_mean_what_the_plain_ones_do() {
    for (plain, spellings) in [
        (
            "cube0 shuffle",
            &[
                "σ(Cube0(x))",
                "σ∘Cube₀",
                "E, S",
                "交换，混洗",
                "\\sigma(Cube_{0}(x))",
                "ＣＵＢＥ０\r\n\r\nShuffle",
                "cube 0 -> sh",
                "σ（C0（3））=？",
            ][..],
        ),
        (
            "pm2+3",
            &[
                "PM2+3",
                "PM2₊₃",
                "PM2_{+3}",
                "PM2I + 3",
                "shift+8",
                "shift 8",
                "PM2−3^-1",
            ],
        ),
        (
            "shuffle shuffle",
            &["σ²", "σ^2", "Shuffle(Shuffle(x))", "unshuffle^3"],
        ),
        (
            "shuffle",
            &[
                "Perfect Shuffle",
                "the perfect shuffle permutation",
                "perfect_shuffle",
                "均匀洗牌置换",
                "完美洗牌",
                "混洗函數",
            ],
        ),
        (
            "reverse",
            &[
                "bit reversal",
                "Bit‐Reversal permutation",
                "bitreverse",
                "位反转",
                "位元反轉",
                "反位序函数",
            ],
        ),
        (
            "unshuffle",
            &[
                "inverse perfect shuffle",
                "inverse-shuffle",
                "逆均匀洗牌",
                "σ⁻¹",
                "σ^{-1}",
                "逆混洗",
            ],
        ),
        (
            "subshuffle3",
            &["σ₍₃₎", "σ_3", "σ₃", "sub-shuffle 3", "子混洗3"],
        ),
        ("superbutterfly3", &["β⁽³⁾", "β^(3)", "超蝶式3"]),
        ("subunshuffle3", &["σ₍₃₎⁻¹", "σ^-1_3"]),
        ("superunshuffle3", &["σ⁽³⁾⁻¹"]),
        (
            "shuffle cube0",
            &["shuffle-exchange", "混洗置换，Cube0 置换"],
        ),
        ("cube0 cube1", &["flip4", "Cube0Cube1"]),
    ] {
        for spelling in spellings {
            assert_eq!(mapping(32, spelling), mapping(32, plain), "{spelling}");
        }
    }
    // 10010 becomes 10011, and then 00111.
    for apply in ["σ(Cube0(18))", "σ(Cube0(10010))", "σ∘cube0(0b10010)"] {
        assert_eq!(
            (&applied(32, apply)["input"], &applied(32, apply)["output"]),
            (&json!(18), &json!(7))
        );
    }
    assert_eq!(
        results(json!({"lab": "network", "nodes": 16, "input": "0011"}))["input"],
        3
    );
    let by_top_bit =
        results(json!({"lab": "network", "nodes": 32, "apply": "σ_2", "subscripts": "top-bit"}));
    assert_eq!(by_top_bit["mapping"], json!(mapping(32, "subshuffle3")));
}

#[test]
fn what_cannot_be_read_is_refused_at_its_place() {
    for (apply, expected) in [
        ("cube0 shufle", "column 7: “shufle” is not a function"),
        ("混洗函数 σ", "another name for the one before it"),
        ("cube4", "from 0 to 3, not 4"),
        ("cube", "needs a number"),
        ("pm23", "needs a sign"),
        ("σ(3)(9)", "lowered or raised"),
        ("shuffle3", "lowered or raised"),
        ("σ·cube0", "both orders"),
        ("Cube3(13), σ(13)", "one at a time"),
        ("σ(16)", "no input 16"),
        ("σ(cube0(3)", "closing bracket"),
        ("flip3", "power of two"),
        ("subcube1", "sub- and super-"),
        ("σ^24 σ", "at most 24"),
        (&"σ(".repeat(200), "at most 24"),
    ] {
        assert_refused(json!({"lab": "network", "apply": apply}), expected);
    }
    assert_refused(json!({"lab": "network", "nodes": 12}), "8 and 16");
}

/// A function's name, and what it does to an address of `bits` digits, highest first.
fn on_digits(kind: usize, k: usize, digits: &mut Vec<u8>) -> String {
    let bits = digits.len();
    let mut add = |by: isize, width: usize| {
        let low =
            isize::from_str_radix(str::from_utf8(&digits[bits - width..]).unwrap(), 2).unwrap();
        digits.splice(
            bits - width..,
            format!("{:0width$b}", (low + by).rem_euclid(1 << width)).bytes(),
        );
    };
    match kind {
        0 => (add(1 << k, bits), format!("pm2+{k}")).1,
        1 => (add(-(1 << k), bits), format!("pm2-{k}")).1,
        2 => (add(-2, k + 1), format!("shift-2 mod {}", 2 << k)).1,
        3 => (digits[bits - 1 - k] ^= 1, format!("cube{k}")).1,
        _ => {
            let (form, part) = if kind.is_multiple_of(2) {
                ("sub", &mut digits[bits - 1 - k..])
            } else {
                ("super", &mut digits[..=k])
            };
            let name = match kind / 2 {
                2 => (part.rotate_left(1), "shuffle").1,
                3 => (part.rotate_right(1), "unshuffle").1,
                4 => (part.swap(0, k), "butterfly").1,
                _ => (part.reverse(), "reverse").1,
            };
            format!("{form}{name}{}", k + 1)
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn any_composition_matches_the_rules_on_digits(bits in 1..9_usize, chosen in prop::collection::vec((0..12_usize, 0..8_usize), 1..5)) {
        let work = |x: usize| {
            let mut digits = format!("{x:0bits$b}").into_bytes();
            let names: Vec<String> = chosen.iter().map(|&(kind, k)| on_digits(kind, k % bits, &mut digits)).collect();
            (names.join(" "), usize::from_str_radix(str::from_utf8(&digits).unwrap(), 2).unwrap())
        };
        let nodes = 1 << bits;
        let apply = work(0).0;
        prop_assert_eq!(mapping(nodes, &apply), (0..1 << bits).map(|x| work(x).1).collect::<Vec<_>>(), "{}", apply);

        // The inverse that the working prints can be typed back in.
        let mut page = Page::at(&format!("#/network?nodes={nodes}"));
        page.edit("apply", &apply);
        let working = page.notes("working");
        let inverse = working.split("f⁻¹(x) = ").nth(1).unwrap().split(", which").next().unwrap();
        prop_assert_eq!(json!(mapping(nodes, inverse)), applied(nodes, &apply)["inverse"].clone(), "{}", inverse);
    }
}
