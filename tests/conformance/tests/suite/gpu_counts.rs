//! What is counted beside each line, against a textbook problem and the programming guide's rules.

use lockstep_conformance::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// The counts of each line. The body starts on line 2.
fn lines(
    device: &str,
    blocks: &Value,
    threads: &Value,
    body: &str,
) -> impl Fn(u64) -> Value + use<> {
    let program = format!(
        "__global__ void k(float *g) {{ __shared__ float s[2048]; int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, n = 0;\n{body}\n}}
        int main() {{ float *g; cudaMalloc(&g, 8192); k<<<{blocks}, {threads}>>>(g); }}"
    );
    let all = results(json!({"lab": "gpu", "device": device, "program": program, "checks": false}));
    move |line| {
        all["lines"]
            .as_array()
            .unwrap()
            .iter()
            .find(|counts| counts["line"] == line)
            .unwrap()
            .clone()
    }
}

fn one_warp(device: &str, statement: &str) -> Value {
    lines(device, &json!(1), &json!(32), statement)(2)
}

#[test]
fn the_textbook_branches_diverge_as_published() {
    let (given, answer) = problem("P46");
    for (branch, condition) in [
        ("branch_a", "t < 40 || t >= 104"),
        ("branch_b", "i % 2 == 0"),
    ] {
        let body = format!("if ({condition})\nn++;");
        let answer = &answer[branch];
        let line = lines("a100", &given["blocks"], &given["threads_per_block"], &body);
        assert_eq!(line(2)["divergent_warps"], answer["divergent_warps"]);
        assert_eq!(line(3)["warps"], answer["active_warps"]);

        let body = format!(
            "if (blockIdx.x == 0 && ({condition})) {{\n{}}}",
            "if (t / 32 == n++)\ng[t] = 1;\n".repeat(4)
        );
        let program = format!(
            "__global__ void k(float *g) {{ int t = threadIdx.x, i = t, n = 0;\n{body}\n}}
            int main() {{ float *g; cudaMalloc(&g, 512); k<<<1, 128>>>(g); }}"
        );
        let all = results(json!({"lab": "gpu", "program": program}));
        let percent = |warp: u64| {
            let counts = all["lines"]
                .as_array()
                .unwrap()
                .iter()
                .find(|counts| counts["line"] == 4 + 2 * warp);
            counts.map_or(0, |counts| {
                (100.0 * counts["lane_use"].as_f64().unwrap()) as u64
            })
        };
        assert_eq!(
            json!([0, 1, 2, 3].map(percent)),
            answer["block0_lane_percent"]
        );
    }
}

#[test]
fn the_textbook_loop_has_three_uniform_and_two_divergent_rounds() {
    let (given, answer) = problem("P46");
    let body = "for (int j = 0; j < 5 - i % 3; j++)\nn++;";
    let line = lines("a100", &given["blocks"], &given["threads_per_block"], body);
    let [warps, uniform, divergent] = [
        "warps",
        "loop_uniform_iterations",
        "loop_divergent_iterations",
    ]
    .map(|key| answer[key].as_u64().unwrap());
    assert_eq!(line(2)["warps"], warps);
    assert_eq!(line(2)["divergences"], warps * divergent);
    assert_eq!(line(3)["executions"], warps * (uniform + divergent));
}

#[test]
fn lanes_rejoin_after_break_continue_goto_and_return() {
    for body in [
        "for (int j = 0; j < 9; j++) { if (j == t % 5) break; if (t & 1) continue; n++; }",
        "if (t & 1) goto on; if (t & 2) n++; on: ;",
        "switch (t % 4) { case 0: n++; case 1: break; default: n--; }",
        "n = [=] { if (t < 9) return 1; return 2; }();",
    ] {
        let after = lines("g80", &json!(1), &json!(32), &format!("{body}\ng[t] = n;"))(3);
        assert_eq!(
            (&after["executions"], &after["lane_use"]),
            (&json!(1), &json!(1.0)),
            "{body}"
        );
    }
}

/// Transactions and bytes, from appendix F of the CUDA C Programming Guide 4.0 and the Nsight
/// Compute guide.
#[test]
fn coalescing_follows_the_generation() {
    for (index, expected) in [
        ("t", [(2, 128), (2, 128), (4, 128)]),
        ("t + 1", [(32, 1024), (3, 224), (5, 160)]),
        ("2 * t", [(32, 1024), (2, 256), (8, 256)]),
        ("32 * t", [(32, 1024), (32, 1024), (32, 1024)]),
        ("0", [(32, 1024), (2, 64), (1, 32)]),
    ] {
        for (device, (transactions, bytes)) in ["g80", "gtx285", "a100"].into_iter().zip(expected) {
            let counts = one_warp(device, &format!("n = g[{index}];"));
            let found = (&counts["transactions"], &counts["bytes_moved"]);
            assert_eq!(
                found,
                (&json!(transactions), &json!(bytes)),
                "g[{index}] on {device}"
            );
        }
    }
}

#[test]
fn a_stride_conflicts_by_its_common_factor_with_the_banks() {
    for stride in [1, 2, 3, 4, 6, 16, 17, 32, 33] {
        let factor = |banks: u32| {
            (1..=banks)
                .rfind(|d| stride % d == 0 && banks.is_multiple_of(*d))
                .unwrap()
        };
        let passes = |device| one_warp(device, &format!("s[{stride} * t] = 1;"))["passes"].clone();
        // Tesla serves half a warp at a time.
        assert_eq!(
            (passes("gtx285"), passes("v100")),
            (json!(2 * factor(16)), json!(factor(32)))
        );
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn any_pattern_costs_its_sectors_and_its_fullest_bank(words in prop::array::uniform32(0..300_u32), mask in 1_u32..) {
        let table = words.map(|word| word.to_string()).join(",");
        let body = format!("int all[] = {{{table}}}, at = all[t];\nif ({mask}u >> t & 1) n = g[at] + s[at];");
        let counts = lines("a100", &json!(1), &json!(32), &body)(3);
        let used: BTreeSet<u32> = (0..32).filter(|lane| mask >> lane & 1 != 0).map(|lane| words[lane]).collect();
        let sectors: BTreeSet<u32> = used.iter().map(|word| word / 8).collect();
        let fullest = (0..32).map(|bank| used.iter().filter(|&word| word % 32 == bank).count()).max();
        prop_assert_eq!((&counts["transactions"], &counts["passes"]), (&json!(sectors.len()), &json!(fullest)));
    }
}
