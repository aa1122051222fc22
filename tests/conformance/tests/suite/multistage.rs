//! Multistage networks against published answers, and against plain models that wire them as the
//! books draw them.

use lockstep_conformance::*;
use lockstep_protocol::Body;
use lockstep_switching::fabric::{Control, Fabric, Kind};
use lockstep_switching::routing::Request;
use proptest::prelude::*;
use serde_json::{Value, json};

fn route(network: &str, nodes: usize, permutation: impl Into<Value>) -> Value {
    results(
        json!({"lab": "multistage", "network": network, "nodes": nodes, "permutation": permutation.into()}),
    )
}

fn permutations(count: u32) -> Vec<Vec<u32>> {
    let Some(last) = count.checked_sub(1) else {
        return vec![Vec::new()];
    };
    let with_last = |shorter: Vec<u32>| {
        (0..=last as usize).map(move |at| [&shorter[..at], &[last], &shorter[at..]].concat())
    };
    permutations(last).into_iter().flat_map(with_last).collect()
}

fn switch(signal: u8, [upper, lower]: [usize; 2]) -> [usize; 2] {
    match signal {
        b'1' => [lower, upper],
        b'u' => [upper; 2],
        b'l' => [lower; 2],
        _ => [upper, lower],
    }
}

/// What each output gets, given the signals of unit control as the lab writes them.
fn carried(network: &str, nodes: usize, signals: &str) -> Vec<usize> {
    let stages: Vec<&[u8]> = signals.split(',').map(str::as_bytes).collect();
    let mut lines: Vec<usize> = (0..nodes).collect();
    match network {
        "benes" => return benes(&stages, &lines),
        "omega" => {
            for stage in &stages {
                lines = (0..nodes / 2)
                    .flat_map(|k| switch(stage[k], [lines[k], lines[k + nodes / 2]]))
                    .collect();
            }
        }
        _ => {
            for (bit, stage) in stages.iter().enumerate() {
                for (upper, &signal) in (0..nodes).filter(|line| line >> bit & 1 == 0).zip(*stage) {
                    [lines[upper], lines[upper + (1 << bit)]] =
                        switch(signal, [lines[upper], lines[upper + (1 << bit)]]);
                }
            }
        }
    }
    lines
}

/// A stage, two networks of half the size, and a stage.
fn benes(stages: &[&[u8]], inputs: &[usize]) -> Vec<usize> {
    let [first, inner @ .., last] = stages else {
        return switch(stages[0][0], [inputs[0], inputs[1]]).into();
    };
    let dealt: Vec<[usize; 2]> = inputs
        .chunks(2)
        .zip(*first)
        .map(|(pair, &signal)| switch(signal, [pair[0], pair[1]]))
        .collect();
    let [upper, lower] = [0, 1].map(|half| {
        let stages: Vec<&[u8]> = inner
            .iter()
            .map(|stage| stage.chunks(stage.len() / 2).nth(half).unwrap())
            .collect();
        benes(
            &stages,
            &dealt.iter().map(|pair| pair[half]).collect::<Vec<_>>(),
        )
    });
    (0..upper.len())
        .flat_map(|k| switch(last[k], [upper[k], lower[k]]))
        .collect()
}

/// Every request is in one pass, and that pass's signals really carry it.
fn assert_delivered(network: &str, nodes: usize, mut wanted: Vec<[usize; 2]>, found: &Value) {
    let schedule: Vec<Vec<[usize; 2]>> = serde_json::from_value(found["schedule"].clone()).unwrap();
    for (pass, signals) in schedule.iter().zip(found["signals"].as_array().unwrap()) {
        let outputs = carried(network, nodes, signals.as_str().unwrap());
        for &[from, to] in pass {
            assert_eq!(outputs[to], from, "{network} {signals} {pass:?}");
        }
    }
    let mut sent = schedule.concat();
    sent.sort();
    wanted.sort();
    wanted.dedup();
    assert_eq!(sent, wanted);
}

#[test]
fn of_all_permutations_of_eight_benes_routes_every_one_and_omega_4096() {
    let (_, answer) = problem("P32");
    let fabric = |kind| Fabric {
        kind,
        bits: 3,
        control: Control::Unit,
        broadcasts: false,
    };
    let requests = |outputs: &[u32]| {
        (0..)
            .zip(outputs)
            .map(|(from, &to)| Request { from, to })
            .collect::<Vec<_>>()
    };
    let all = permutations(8);
    let mut passable = 0;
    for outputs in &all {
        let forwards = requests(outputs);
        let backwards: Vec<Request> = forwards
            .iter()
            .map(|request| Request {
                from: request.to,
                to: request.from,
            })
            .collect();
        let passes = fabric(Kind::Omega).send(&forwards).clashes.is_empty();
        passable += usize::from(passes);
        // The indirect binary n-cube passes exactly the inverses.
        assert_eq!(
            fabric(Kind::Cube).send(&backwards).clashes.is_empty(),
            passes
        );
        let signals = fabric(Kind::Benes).send(&forwards).signals;
        let stages: Vec<Vec<u8>> = signals
            .iter()
            .map(|stage| {
                stage
                    .iter()
                    .map(|signal| b'0' + signal.unwrap() as u8)
                    .collect()
            })
            .collect();
        let arrived = benes(
            &stages.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            &[0, 1, 2, 3, 4, 5, 6, 7],
        );
        assert!(
            forwards
                .iter()
                .all(|request| arrived[request.to as usize] == request.from as usize)
        );
    }
    assert_eq!(
        (json!(passable), json!(all.len())),
        (answer["passable"].clone(), answer["total"].clone())
    );
    assert!(
        Page::at("#/multistage")
            .notes("working")
            .contains(&format!("{}%", answer["percent"]))
    );
}

#[test]
fn the_textbook_permutations_pass_or_block_as_published() {
    let (given, answer) = problem("P34");
    for (cycles, passes) in given["permutations"]
        .as_array()
        .unwrap()
        .iter()
        .zip(answer["passes"].as_array().unwrap())
    {
        let text = cycles
            .to_string()
            .replace("],[", ")(")
            .replace("[[", "(")
            .replace("]]", ")");
        assert_eq!(
            route("omega", 8, text)["blocked"],
            !passes.as_bool().unwrap()
        );
    }
    let (_, answer) = problem("P35");
    for (sends, key) in [
        (true, "passes_all_active"),
        (false, "passes_fixed_points_masked"),
    ] {
        let found = results(
            json!({"lab": "multistage", "permutation": "butterfly", "fixed_points": sends}),
        );
        assert_eq!(
            (&found["passes"], &found["least_passes"]),
            (&answer[key], &answer[key])
        );
    }
    for (pairs, blocked) in [("5→0 7→1", [true, false]), ("0→5 1→7", [false, true])] {
        assert_eq!(
            ["omega", "cube"].map(|network| route(network, 8, pairs)["blocked"] == true),
            blocked
        );
    }
    assert!((0..8).all(|by| route("omega", 8, format!("shift+{by}"))["blocked"] == false));
    assert!(
        ["shuffle", "reverse"]
            .iter()
            .all(|function| route("omega", 8, *function)["blocked"] == true)
    );
}

#[test]
fn staran_control_words_are_the_published_ones() {
    let cube = |control: &str, key: &str, value: &str| {
        let mode = if key == "signals" {
            "switches"
        } else {
            "route"
        };
        results(
            json!({"lab": "multistage", "network": "cube", "control": control, "mode": mode, key: value}),
        )
    };
    let (given, answer) = problem("P31");
    let pairs: Vec<String> = given["pairs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|pair| format!("{}↔{}", pair[0], pair[1]))
        .collect();
    assert_eq!(
        cube("stage", "permutation", &pairs.join(" "))["signals"],
        json!([answer["control"]])
    );
    for word in 0..8 {
        let expected: Vec<u32> = (0..8).map(|input| input ^ word).collect();
        assert_eq!(
            cube("stage", "signals", &format!("{word:03b}"))["mapping"],
            json!(expected)
        );
    }
    for (by, modulus, signals) in [
        (1, 8, "1,10,100"),
        (2, 8, "0,11,110"),
        (4, 8, "0,00,111"),
        (1, 4, "1,10,000"),
        (2, 4, "0,11,000"),
        (1, 2, "1,00,000"),
    ] {
        let expected: Vec<u32> = (0..8)
            .map(|input| input - input % modulus + (input + by) % modulus)
            .collect();
        assert_eq!(
            cube("partial-stage", "signals", signals)["mapping"],
            json!(expected)
        );
        assert_eq!(
            cube(
                "partial-stage",
                "permutation",
                &format!("shift+{by} mod {modulus}")
            )["signals"],
            json!([signals])
        );
    }
}

#[test]
fn a_conflict_is_placed_by_the_books_numbering() {
    for (numbering, stage) in [("from-0", 1), ("from-1", 2), ("to-0", 1), ("to-1", 2)] {
        let found = results(
            json!({"lab": "multistage", "permutation": "5→0, 7→1", "numbering": numbering}),
        );
        assert_eq!(
            found["conflicts"],
            json!([{"stage": stage, "switch": 2, "requests": [[5, 0], [7, 1]]}])
        );
    }
    let first =
        results(json!({"lab": "multistage", "permutation": "0→0, 4→1", "numbering": "to-0"}));
    assert_eq!(first["conflicts"][0]["stage"], 2);
}

#[test]
fn a_broadcast_needs_four_function_switches_or_a_crossbar() {
    for (network, passes) in [("omega", 1), ("crossbar", 1), ("cube", 8), ("benes", 8)] {
        assert_eq!(route(network, 8, "2→all")["passes"], passes, "{network}");
    }
    assert_eq!(route("crossbar", 8, "0→3 1→3 2→3 4→4")["passes"], 3);
}

#[test]
fn every_way_of_writing_requests_gives_the_same_ones() {
    for text in [
        "(0 7 6 4 2)(1 3)(5)",
        "π=（0，7，6，4，2）（1，3）",
        "(07642)(13)",
        "σ = 7 3 0 1 2 5 4 6",
        "7 3 0 1 2 5 4 6",
        "[7, 3, 0, 1, 2, 5, 4, 6]",
        "Week 3\r\n\r\n0\t1\t2\t3\t4\t5\t6\t7\r\n7\t3\t0\t1\t2\t5\t4\t6\r\n",
        "(0 1 2 3 4 5 6 7\n 7 3 0 1 2 5 4 6)",
        "π = （0 1 2 3 4 5 6 7）\n（7 3 0 1 2 5 4 6）",
        "(0 1 2 3 4 5 6 7; 7 3 0 1 2 5 4 6)",
        "⎛0 1 2 3 4 5 6 7⎞\n⎝7 3 0 1 2 5 4 6⎠",
        "\\begin{pmatrix}0&1&2&3&4&5&6&7\\\\7&3&0&1&2&5&4&6\\end{pmatrix}",
        "输入 0 1 2 3 4 5 6 7\n输出 7 3 0 1 2 5 4 6",
        "| In | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 |\n|---|---|\n| Out | 7 | 3 | 0 | 1 | 2 | 5 | 4 | 6 |",
        "Permutation: 7 3 0 1 2 5 4 6",
        "111 011 000 001 010 101 100 110",
        "(000 111 110 100 010)(001 011)",
        "1. 0→7, 1↔3\n2. 2→0, 4→2\n3. 5→5, 6→4, 7→6",
        "from,to\n0,7\n1,3\n2,0\n3,1\n4,2\n5,5\n6,4\n7,6",
        "0->7, 1 <-> 3; 2→0 P4→P2 5:5 6-4 7 => 6",
    ] {
        assert_eq!(
            route("omega", 8, text)["mapping"],
            json!([7, 3, 0, 1, 2, 5, 4, 6]),
            "{text}"
        );
    }
    let pairs = json!([[0, 5], [1, 4], [2, 7], [3, 6]]);
    let texts = [
        "0;5\n1;4\n2;7\n3;6",
        "（0,5）、（1,4）、（2,7）、（3,6）",
        "[(0, 5), (1, 4), (2, 7), (3, 6)]",
    ];
    for given in texts
        .map(Value::from)
        .into_iter()
        .chain([pairs.clone(), pairs.to_string().into()])
    {
        assert_eq!(route("omega", 8, given)["schedule"][0], pairs);
    }
    assert_refused(
        json!({"lab": "multistage", "permutation": [[0, 7, 6, 4, 2], [1, 3], [5]]}),
        "pairs or cycles",
    );
    assert_eq!(
        route("omega", 4, "- 3 - 0")["schedule"],
        json!([[[1, 3], [3, 0]]])
    );
    assert_eq!(
        route("omega", 16, "0001→0010")["schedule"],
        json!([[[1, 2]]])
    );
    assert_eq!(route("omega", 16, "01→10")["schedule"], json!([[[1, 10]]]));
    assert_eq!(
        route("omega", 8, "（0,5）、（1,4）")["schedule"],
        json!([[[0, 5], [1, 4]]])
    );
    assert_eq!(
        route("omega", 8, "perfect shuffle")["mapping"],
        json!([0, 2, 4, 6, 1, 3, 5, 7])
    );
    assert_eq!(
        route("omega", 8, "bit reversal")["mapping"],
        json!([0, 4, 2, 6, 1, 5, 3, 7])
    );
    assert_eq!(route("omega", 16, "(0 F)")["mapping"][15], 0);
    assert_eq!(
        route("omega", 8, "1→{0, 2..4}")["schedule"],
        json!([[[1, 0], [1, 2], [1, 3], [1, 4]]])
    );
    for (text, expected) in [
        ("(0 5),(1 7)", "pairs or cycles"),
        ("(0 1)(1 2)", "1 is in the cycles twice"),
        (
            "7 3 0 1 2 5 4 4",
            "column 15: output 4 is used twice, and output 6 not at all",
        ),
        (
            "0 1 2 3 4 5 6 6\n7 3 0 1 2 5 4 6",
            "input 6 is in the top row twice",
        ),
        ("0001→0010", "an address has 3 bits"),
        ("O→5\n1→4", "line 1, column 1"),
        ("0→1→2", "both sides"),
        ("0→1, 2→", "leads nowhere"),
        ("0→9", "column 3: there is no line “9”"),
        ("1 2 3", "this has 3"),
        ("shufle", "not a function"),
    ] {
        assert_refused(json!({"lab": "multistage", "permutation": text}), expected);
    }
    assert_refused(
        json!({"lab": "multistage", "nodes": 1024, "permutation": "0→all 1→all 2→all"}),
        "at most 2048",
    );
}

#[test]
fn bit_reversal_takes_the_square_root_of_the_inputs_in_passes() {
    for (nodes, passes) in [(16, 4), (64, 8), (1024, 32)] {
        let found = route("omega", nodes, "reverse");
        assert_eq!(
            (&found["passes"], &found["least_passes"]),
            (&json!(passes), &json!(passes))
        );
    }
}

#[test]
fn a_switch_is_drawn_where_its_signal_is_written() {
    let page = Page::at("#/multistage?mode=switches&signals=0100,0000,00u0");
    let Body::Wiring(wiring) = &page.frame.as_ref().unwrap().pictures[0].body else {
        panic!()
    };
    let switch = &wiring.columns[2].switches[2];
    assert_eq!(
        (
            switch.feeding,
            wiring.board.as_ref().unwrap().signals.as_bytes()[switch.signal as usize]
        ),
        (Some([0, 0]), b'u')
    );
}

/// Two requests block in an Omega network if they are ever on one line: the low source bits and
/// then the top destination bits.
fn omega_clash(bits: usize, [a, x]: [usize; 2], [b, y]: [usize; 2]) -> bool {
    let line =
        |from: usize, to: usize, stage: usize| (from << stage | to >> (bits - stage)) % (1 << bits);
    a != b && (1..=bits).any(|stage| line(a, x, stage) == line(b, y, stage))
}

fn fits(requests: &[[usize; 2]], passes: &mut [Vec<[usize; 2]>]) -> bool {
    let Some((&request, rest)) = requests.split_first() else {
        return true;
    };
    (0..passes.len()).any(|pass| {
        !passes[pass]
            .iter()
            .any(|&other| omega_clash(3, request, other))
            && {
                passes[pass].push(request);
                (fits(rest, passes), passes[pass].pop()).0
            }
    })
}

fn written(requests: &[[usize; 2]]) -> String {
    requests
        .iter()
        .map(|[from, to]| format!("{from}>{to} "))
        .collect()
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn omega_takes_the_fewest_passes_that_trying_everything_finds(requests in prop::collection::vec([0..8_usize, 0..8], 1..11)) {
        let fewest = (1..).find(|&passes| fits(&requests, &mut vec![Vec::new(); passes])).unwrap();
        let found = route("omega", 8, written(&requests));
        prop_assert_eq!((&found["passes"], &found["least_passes"]), (&json!(fewest), &json!(fewest)));
    }

    #[test]
    fn the_signals_of_each_pass_carry_its_requests(bits in 1..6_usize, seeds in prop::collection::vec([0..32_usize, 0..32], 1..40)) {
        let requests: Vec<[usize; 2]> = seeds.iter().map(|pair| pair.map(|line| line % (1 << bits))).collect();
        for network in ["omega", "cube", "benes"] {
            assert_delivered(network, 1 << bits, requests.clone(), &route(network, 1 << bits, written(&requests)));
        }
    }

    #[test]
    fn switches_set_by_hand_do_what_the_wiring_says(stages in prop::collection::vec("[01ul]{8}", 4)) {
        let signals = stages.join(",");
        for network in ["omega", "cube"] {
            let config = json!({"lab": "multistage", "network": network, "nodes": 16, "mode": "switches", "switch": "four-function", "signals": signals});
            let wanted = carried(network, 16, &signals).into_iter().zip(0..).map(<[usize; 2]>::from).collect();
            assert_delivered(network, 16, wanted, &results(config));
        }
    }
}

proptest! {
    #![proptest_config(cases(3))]

    #[test]
    fn any_permutation_of_1024_is_routed(outputs in Just((0..1024).collect::<Vec<usize>>()).prop_shuffle()) {
        for network in ["benes", "omega"] {
            let found = route(network, 1024, outputs.clone());
            prop_assert_eq!(&found["blocked"], network == "omega");
            prop_assert!(found["least_passes"].as_u64() <= found["passes"].as_u64());
            assert_delivered(network, 1024, outputs.iter().enumerate().map(|(from, &to)| [from, to]).collect(), &found);
        }
    }
}
