//! MapReduce against a plain count in Rust, schedules worked out from the rules, and the rules that
//! any schedule must keep.

use lockstep_conformance::*;
use lockstep_core::Status;
use lockstep_protocol::Body;
use lockstep_protocol::mapreduce::{Dataflow, State};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const MAP: &str = "void map(int line, const char* text) { emit(text, 1); }\n";
const REDUCE: &str =
    "void reduce(const char* key, long values[], int count) { emit(key, count); }\n";

fn job(mut config: Value) -> Value {
    config["lab"] = "mapreduce".into();
    config
}

#[track_caller]
fn stdout(config: Value) -> String {
    let report = run(&job(config));
    assert_eq!(
        (report.status, complaints(&report).as_str()),
        (Status::Finished, "")
    );
    report.stdout
}

/// As `tr ' ' '\n' | sort | uniq -c` would.
fn counts(text: &str) -> BTreeMap<&str, u64> {
    let mut counts = BTreeMap::new();
    for word in text.split_whitespace() {
        *counts.entry(word).or_default() += 1;
    }
    counts
}

fn counted(text: &str) -> String {
    counts(text)
        .iter()
        .map(|(word, count)| format!("{word}\t{count}\n"))
        .collect()
}

fn indexed(text: &str) -> String {
    let mut index: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (line, words) in (1..).zip(text.lines().map(counts)) {
        for word in words.into_keys() {
            index.entry(word).or_default().push(format!("{line}"));
        }
    }
    index
        .iter()
        .map(|(word, lines)| format!("{word}\t{}\n", lines.join(" ")))
        .collect()
}

/// Each as "task node start-end outcome".
fn attempts(results: &Value) -> Vec<String> {
    let line = |one: &Value| {
        format!(
            "{} {} {}-{} {}",
            one["task"], one["node"], one["start"], one["end"], one["outcome"]
        )
        .replace('"', "")
    };
    results["attempts"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

fn flow(page: &Page) -> Dataflow {
    let Body::MapReduce(picture) = &page.panel("flow").body else {
        panic!()
    };
    picture.clone()
}

#[test]
fn the_examples_give_their_counts_and_their_index() {
    for (example, answer) in [
        (
            "word-count",
            "hill 2,is 1,on 4,or 1,rain 3,sea 4,sun 3,the 6,",
        ),
        (
            "dead-node",
            "hill 2,is 1,on 4,or 1,rain 3,sea 4,sun 3,the 6,",
        ),
        (
            "slow-node",
            "hill 2,is 1,on 4,or 1,rain 3,sea 4,sun 3,the 6,",
        ),
        ("chinese", "上 1,下 1,中 2,山 7,有 4,水 5,深 2,高 2,"),
        ("skew", "east 1,go 17,home 1,north 1,south 1,"),
        (
            "inverted-index",
            "cats 1 5 6,chase 1 2,eat 3 4,mice 1 2 3 4,owls 2 4 6,seeds 3,sleep 5 6,wake 6,",
        ),
    ] {
        assert_eq!(
            stdout(json!({"example": example}))
                .replace('\t', " ")
                .replace('\n', ","),
            answer
        );
    }
}

/// Two nodes, each with one line. "a" hashes to reducer 1 and "b" to reducer 0, and a pair is 9
/// bytes.
fn small(changes: Value) -> Value {
    let mut config =
        job(json!({"text": "a a b\nb b b a", "nodes": 2, "splits": 2, "bandwidth": 9}));
    config
        .as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    results(config)
}

#[test]
fn a_small_job_takes_the_ticks_and_bytes_that_the_rules_give() {
    // M0 is (1 + 3) + (1 + 2) + 1, and M1 one more. Each reducer is (1 + 1) + (1 + 2) + (1 + 1).
    let combined = small(json!({}));
    assert_eq!(
        attempts(&combined),
        [
            "M0 0 0-8 done",
            "M1 1 0-9 done",
            "R0 0 9-16 done",
            "R1 1 9-16 done"
        ]
    );
    assert_eq!(combined["output"], json!([["a", 3], ["b", 4]]));
    let figures = |results: &Value| {
        json!(
            [
                "bytes_mapped",
                "bytes_shuffled",
                "network_bytes",
                "makespan"
            ]
            .map(|key| results[key].clone())
        )
    };
    assert_eq!(figures(&combined), json!([63, 36, 18, 16]));
    // R0 starts at 6, fetches three of its four pairs from node 1, and so ends at 6 + 4 + 5 + 2.
    let plain = small(json!({"combiner": 0}));
    assert_eq!(figures(&plain), json!([63, 63, 45, 17]));
    assert_eq!(
        plain["reducers"],
        json!([{"keys": 1, "pairs": 4, "bytes": 36}, {"keys": 1, "pairs": 3, "bytes": 27}])
    );
}

#[test]
fn a_death_undoes_only_what_is_still_needed() {
    let after = |kill: &str, reducers: u32| {
        attempts(&small(json!({"kill": kill, "reducers": reducers})))[1..].join(", ")
    };
    assert_eq!(
        after("1@3", 1),
        "M1 1 0-3 killed, M1 0 8-17 done, R0 0 17-26 done"
    );
    assert_eq!(
        after("1@10", 1),
        "M1 1 0-9 lost, R0 0 9-10 abandoned, M1 0 10-19 done, R0 0 19-28 done"
    );
    // The one reducer has all that it needs by tick 12.
    assert_eq!(after("1@12", 1), "M1 1 0-9 lost, R0 0 9-20 done");
    assert_eq!(
        after("1@12", 2),
        "M1 1 0-9 lost, R0 0 9-16 done, R1 1 9-12 killed, M1 0 16-25 done, R1 0 25-31 done"
    );
}

#[test]
fn a_backup_beats_a_straggler() {
    let [with, without] =
        [1, 0].map(|backup| small(json!({"slow": "1x5", "reducers": 1, "backup": backup})));
    assert_eq!(
        attempts(&with),
        [
            "M0 0 0-8 done",
            "M1 1 0-17 beaten",
            "M1 0 8-17 done",
            "R0 0 17-26 done"
        ]
    );
    assert_eq!(
        attempts(&without),
        ["M0 0 0-8 done", "M1 1 0-45 done", "R0 0 45-56 done"]
    );
    assert_eq!(with["attempts"][2]["backup"], true);
}

fn lines() -> impl Strategy<Value = String> {
    let line = prop::collection::vec("[a-cx-z]{1,2}|山|水", 1..7).prop_map(|words| words.join(" "));
    prop::collection::vec(line, 1..14).prop_map(|lines| lines.join("\n"))
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn any_cluster_gives_the_same_answer_by_a_lawful_schedule(
        text in lines(),
        (splits, reducers, combiner, backup, is_index) in (1..9_usize, 1..6, any::<bool>(), any::<bool>(), any::<bool>()),
        mut nodes in prop::collection::vec((prop::option::of(0..90_u64), 1..5), 1..7),
        survivor: prop::sample::Index,
    ) {
        survivor.get_mut(&mut nodes).0 = None;
        let kill: Vec<_> = (0..).zip(&nodes).filter_map(|(node, (at, _))| Some(format!("{node}@{}", (*at)?))).collect();
        let slow: Vec<_> = (0..).zip(&nodes).map(|(node, (_, times))| format!("{node}x{times}")).collect();
        let example = if is_index { "inverted-index" } else { "word-count" };
        let report = run(&job(json!({"example": example, "text": text, "nodes": nodes.len(), "splits": splits,
            "reducers": reducers, "combiner": combiner, "backup": backup, "kill": kill, "slow": slow})));
        prop_assert_eq!(complaints(&report), "");
        prop_assert_eq!(&report.stdout, &if is_index { indexed(&text) } else { counted(&text) });

        let lines: Vec<_> = text.lines().collect();
        let maps = splits.min(lines.len());
        let bytes_of_split = |split: usize| {
            let own = lines[(split * lines.len()).div_ceil(maps)..((split + 1) * lines.len()).div_ceil(maps)].join(" ");
            let pairs = |count| if combiner && !is_index { 1 } else { count };
            counts(&own).iter().map(|(word, count)| (word.len() as u64 + 8) * pairs(*count)).sum::<u64>()
        };
        prop_assert_eq!(&report.results["bytes_shuffled"], (0..maps).map(bytes_of_split).sum::<u64>());

        let mut free = vec![0; nodes.len()];
        let mut done = 0;
        for attempt in report.results["attempts"].as_array().unwrap() {
            let [node, start, end] = ["node", "start", "end"].map(|key| attempt[key].as_u64().unwrap());
            prop_assert!(start >= std::mem::replace(&mut free[node as usize], end), "one task at a time");
            prop_assert!(nodes[node as usize].0.is_none_or(|death| start < death && end <= death));
            prop_assert!(backup || attempt["backup"] == false);
            done += i32::from(attempt["outcome"] == "done" && attempt["task"].as_str().unwrap().starts_with('R'));
        }
        prop_assert_eq!(done, reducers);
        prop_assert_eq!(&report.results["makespan"], free.into_iter().max().unwrap());
    }
}

#[test]
fn a_long_text_is_counted_in_steps_that_grow_with_it() {
    let text = |words: u32| {
        let mut random = oorandom::Rand32::new(9);
        let word = |index: u32| {
            let most = random.rand_range(1..3000);
            format!(
                "w{}{}",
                random.rand_range(0..most),
                if index % 12 == 11 { '\n' } else { ' ' }
            )
        };
        (0..words).map(word).collect::<String>()
    };
    let [short, long] = [12_000, 48_000].map(|words| {
        let report = run(&job(json!({"text": text(words), "kill": "1@3000"})));
        assert_eq!(report.stdout, counted(&text(words)));
        report.steps
    });
    assert!(
        (2 * short..5 * short).contains(&long),
        "{short} and {long} steps"
    );
    assert_eq!(
        stdout(json!({"example": "inverted-index", "text": text(12_000)})),
        indexed(&text(12_000))
    );
}

#[test]
fn a_text_is_read_however_it_was_saved() {
    let clean = results(job(
        json!({"example": "inverted-index", "text": "a b\nb c\nc"}),
    ));
    for text in [
        "\u{FEFF}a b\r\nb c\r\nc\r\n",
        "\n\na b\n \t\nb c\n\u{3000}\nc\n\n",
        "A, b!\rＢ　ｃ。\r“c”",
    ] {
        assert_eq!(
            results(job(json!({"example": "inverted-index", "text": text}))),
            clean,
            "{text:?}"
        );
    }
    let words = stdout(json!({"text": "'Don’t' don't—École, école; GPU并行2次。Мир мир"}));
    assert_eq!(
        words,
        "2\t1\ndon't\t2\ngpu\t1\nécole\t2\nмир\t2\n并\t1\n次\t1\n行\t1\n"
    );
    assert_eq!(stdout(json!({"text": "……"})), "");
}

#[test]
fn failures_are_read_however_they_are_typed() {
    let clean = results(job(json!({"kill": "0@0 1@24", "slow": "2x4"})));
    for (kill, slow) in [
        ("１＠２４，0", "２×４"),
        ("0 @ 0; 1 : 24", "2 X 4"),
        ("0\n1@24\n", "2"),
    ] {
        assert_eq!(results(job(json!({"kill": kill, "slow": slow}))), clean);
    }
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    for (key, value, expected) in [
        ("kill", "3@5", "“3@5” is not a node from 0 to 2 and a tick"),
        ("kill", "0 1 2@900", "One node must survive"),
        ("kill", "1@5 1@6", "Node 1 is given twice"),
        (
            "slow",
            "1x1.5",
            "“1x1.5” is not a node from 0 to 2 and a whole factor",
        ),
        ("task", "T1", "“T1” is not a task"),
        ("text", " \r\n", "at least one line"),
        ("text", &"a".repeat((2 << 20) + 1), "limit of 2 MB"),
        (
            "program",
            REDUCE,
            "no map function. Write one that begins: void map(int line, const char* text)",
        ),
        ("program", MAP, "no reduce function"),
        (
            "program",
            &format!("{REDUCE}void map(char* text) {{}}"),
            "Line 2: map must be declared as",
        ),
        (
            "program",
            &format!("{MAP}void reduce(char* key, float* v, int n) {{}}"),
            "Line 2: reduce must be declared as",
        ),
        (
            "program",
            &format!("{MAP}{REDUCE}void partition(char* key, int n) {{}}"),
            "Line 3: partition must be",
        ),
        (
            "program",
            &format!("{MAP}void combine(char* k, int* v, int n) {{}}\n{REDUCE}"),
            "values of the same type",
        ),
        (
            "program",
            &format!("{MAP}{REDUCE}int main() {{}}"),
            "Line 3: the framework has its own main",
        ),
    ] {
        assert_refused(job(json!({key: value})), expected);
    }
}

#[test]
fn a_fault_names_its_line_and_its_record_or_key() {
    let mapping = |body: &str| {
        format!("{REDUCE}void map(int line, const char* text) {{\n if (line == 2) {{ {body} }}\n}}")
    };
    let on_record = "M1 was on record 2, “two”.";
    for (program, start, end) in [
        (
            mapping("emit(text, text[9]);"),
            "out-of-bounds: Line 3: Out of bounds: map reads text[9]",
            on_record,
        ),
        (
            mapping("emit(NULL, 1);"),
            "out-of-bounds: Line 3: Null pointer",
            on_record,
        ),
        (
            mapping("emit(text, text);"),
            "bad-emit: Line 3: map emits the string “two”, but reduce takes",
            on_record,
        ),
        (
            mapping("emit(text, 0.5);"),
            "bad-emit: Line 3: map emits the double 0.5",
            on_record,
        ),
        (
            mapping("free(split_words(text));"),
            "wrong-memory: Line 3: This cannot be freed",
            on_record,
        ),
        (
            mapping("int n; emit(text, n);"),
            "uninitialized-read: Line 3: No value yet",
            on_record,
        ),
        (
            mapping("for (;;) {}"),
            "limit: Line 3: The job has reached its limit of 500,000",
            on_record,
        ),
        (
            mapping("exit(1);"),
            "bad-call: Line 2: map calls exit",
            on_record,
        ),
        (
            format!(
                "{MAP}void reduce(const char* key, long* v, int n) {{ emit(key, 1 / (key[0] - 't')); }}"
            ),
            "arithmetic: Line 2: Division by zero: reduce",
            "was on the key “two”.",
        ),
        (
            format!(
                "{MAP}{REDUCE}int partition(const char* key, int reducers) {{ return reducers; }}"
            ),
            "bad-partition: Line 3: partition returns 2, but the reducers are numbered from 0 to 1.",
            "M0 was on the key “one”.",
        ),
    ] {
        let config = job(json!({"program": program, "text": "one\n\ntwo", "limit": 500_000}));
        let said = complaints(&run(&config));
        assert!(said.starts_with(start) && said.ends_with(end), "{said}");
        let mut page = Page::at(&lockstep_core::link(params(&config)).unwrap());
        page.edit("task", "M1");
        assert_worded(&page);
    }
}

#[test]
fn each_attempt_is_a_fresh_process_that_really_runs() {
    let program = r#"#include <mapreduce.h>
        int seen = 0;
        void map(long line, char* text) { printf("%s ", text); emit("seen", ++seen); }
        void reduce(char* key, double values[], size_t count) { for (int i = 0; i < count; i++) emit(key, values[i] + seen); }"#;
    let config =
        json!({"program": program, "text": "a\nb\nc\nd", "splits": 2, "nodes": 2, "kill": "1@2"});
    assert_eq!(
        stdout(config.clone()),
        "seen\t1\nseen\t2\nseen\t1\nseen\t2\n"
    );
    assert_eq!(results(job(config))["printed"], "a b c d ");

    // The instructions for one attempt at the task are not enough for two.
    let slow = format!(
        "void map(int line, const char* text) {{ for (int i = 0; i < 20000; i++) line += i; }}{REDUCE}"
    );
    let status = |limit: u64, kill: &str| {
        run(&job(
            json!({"program": slow, "text": "a", "limit": limit, "kill": kill, "combiner": 0}),
        ))
        .status
    };
    let enough = (1..40)
        .map(|step| 20_000 * step)
        .find(|&limit| status(limit, "") == Status::Finished)
        .unwrap();
    assert_eq!(
        [status(enough, "0@1"), status(2 * enough, "0@1")],
        [Status::Limit, Status::Finished]
    );
}

#[test]
fn values_may_be_strings_and_the_output_has_one_order() {
    let program = r#"
        void map(int line, const char* text) {
          for (char** word = split_words(text); word[0] && word[1]; word++) emit(word[0], word[1]);
        }
        void reduce(const char* key, const char* next[], int count) {
          for (int i = 0; i < count; i++) emit(next[i], key);
        }"#;
    for reducers in 1..=3 {
        let config = json!({"program": program, "text": "b z a y\nb x", "reducers": reducers});
        assert_eq!(stdout(config), "y\ta\nz\tb\nx\tb\na\tz\n");
    }
}

#[test]
fn a_combiner_that_changes_the_answer_is_reported() {
    let report = run(&job(json!({"example": "wrong-combiner"})));
    let expected = "combine changes the answer: (Haikou, 23) with it, but (Haikou, 24) without.";
    assert_eq!(
        (report.status, complaints(&report)),
        (
            Status::Finished,
            format!("wrong-combiner: Line 16: {expected}")
        )
    );
    assert_eq!(
        stdout(json!({"example": "wrong-combiner", "combiner": 0})),
        "Haikou\t24\nHarbin\t6\n"
    );
}

#[test]
fn the_picture_fills_in_and_clicks_kill_and_choose() {
    let mut page = Page::at("#/mapreduce?step=2");
    let states = |page: &Page| {
        flow(page).maps.tasks[0]
            .cells
            .iter()
            .map(|cell| cell.state)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        states(&page),
        [State::Done, State::Fresh, State::Running, State::Ahead]
    );
    assert_eq!(
        flow(&page).maps.tasks[0].cells[1].bins[0].items[0],
        ("rain".into(), "1".into())
    );
    page.send(flow(&page).maps.tasks[0].edits.clone());
    let Body::Table(table) = &page.panel("task").body else {
        panic!()
    };
    assert_eq!(
        (table.rows.len(), &table.rows[3][1], page.runs),
        (8, &"(hill, 1)".into(), 1)
    );

    assert!(!page.notes("flow").contains("same answer"));
    let Body::Timelines(nodes) = &page.panel("nodes").body else {
        panic!()
    };
    page.send(nodes.spans[1].edits.clone());
    assert_eq!(page.value("kill"), "1@8");
    assert!(page.notes("flow").contains("The same answer"));
    page.seek(u64::MAX);
    let bytes: u64 = flow(&page).wires.iter().filter_map(|wire| wire.bytes).sum();
    assert!(
        page.notes("working")
            .contains(&format!("With the combiner: 16 pairs = {bytes} bytes"))
    );
}

#[test]
fn every_step_of_a_troubled_run_is_drawn_and_worded() {
    let mut page =
        Page::at("#/mapreduce?nodes=5&splits=6&reducers=3&kill=0@3 1@14 2@48&slow=3x3&task=R1");
    for step in 0..=page.frame.as_ref().unwrap().steps {
        assert!(!page.seek(step).narration.is_empty());
        assert_worded(&page);
    }
}
