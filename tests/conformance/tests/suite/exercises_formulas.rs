//! Every generator against the textbook's formula, which is given only what a student is told.

use super::{english, named, outcome};
use lockstep_exercises::{Question, Verdict, entries};
use lockstep_protocol::Arg;
use std::collections::BTreeSet;

struct Told<'a>(&'a Question);

impl Told<'_> {
    fn text(&self, name: &str) -> String {
        let template = &lockstep_conformance::CATALOGS[0].0[&*self.0.text.key];
        assert!(
            template.contains(&format!("{{{name}}}")),
            "{} does not say {name}",
            self.0.id
        );
        match self.0.text.arg(name).unwrap() {
            Arg::Number(value) | Arg::Percent(value) => value.to_string(),
            Arg::Text(text) => text.clone(),
            Arg::Msg(_) => unreachable!(),
        }
    }

    fn real(&self, name: &str) -> f64 {
        self.text(name).parse().unwrap()
    }

    fn wholes(&self, name: &str) -> Vec<u32> {
        self.text(name)
            .split(|found: char| !found.is_ascii_digit())
            .filter_map(|word| word.parse().ok())
            .collect()
    }

    fn lines(&self) -> Vec<&str> {
        self.0.listing.as_ref().unwrap().lines().collect()
    }
}

fn apply(formula: &str, nodes: u32, x: u32) -> u32 {
    let top = nodes.ilog2() - 1;
    formula.split('(').rev().skip(1).fold(x, |x, name| {
        let power = || 1 << (name.chars().last().unwrap() as u32 - '₀' as u32);
        match &*name.chars().take(4).collect::<String>() {
            "Cube" => x ^ power(),
            "PM2₊" => (x + power()) % nodes,
            "PM2₋" => (x + nodes - power()) % nodes,
            "Shuf" => (2 * x) % nodes + (x >> top),
            "Butt" if x >> top != x & 1 => x ^ (nodes / 2 + 1),
            "Butt" => x,
            _ => x.reverse_bits() >> (31 - top),
        }
    })
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The time on the pipeline, and one task after another.
fn pipeline(told: &Told) -> (f64, f64) {
    let stages = told.wholes("stages");
    let tasks = told.real("tasks");
    let one = f64::from(stages.iter().sum::<u32>());
    (
        one + (tasks - 1.0) * f64::from(*stages.iter().max().unwrap()),
        one * tasks,
    )
}

fn resident_blocks(told: &Told) -> u32 {
    let n = |name| told.wholes(name)[0];
    let by_registers = n("sm_registers") / (n("threads") * n("registers"));
    n("sm_blocks")
        .min(n("sm_threads") / n("threads"))
        .min(by_registers)
        .min(n("sm_shared") / n("shared"))
}

fn convoys(lines: &[&str]) -> u32 {
    let mut count = 1;
    let mut taken = BTreeSet::new();
    for unit in lines.iter().map(|line| line.matches(['+', '×']).next()) {
        if !taken.insert(unit) {
            count += 1;
            taken = BTreeSet::from([unit]);
        }
    }
    count
}

fn rounds_to_sort(mut values: Vec<u32>) -> u32 {
    let mut rounds = 0;
    while !values.is_sorted() {
        for pair in values[rounds % 2..].chunks_mut(2) {
            pair.sort();
        }
        rounds += 1;
    }
    rounds as u32
}

fn whole_answer(id: &str, told: &Told) -> u32 {
    let n = |name| told.wholes(name)[0];
    match id {
        "function" | "composition" => apply(&told.text("apply"), n("nodes"), n("input")),
        "cube-control" => n("input") ^ u32::from_str_radix(&told.text("signals"), 2).unwrap(),
        "illiac-route" => {
            let apart = n("to") as i32 - n("from") as i32;
            let steps = |rows: i32| {
                rows.unsigned_abs() + ((apart - 8 * rows + 32).rem_euclid(64) - 32).unsigned_abs()
            };
            (-8..=8).map(steps).min().unwrap()
        }
        "hypercube-route" => (n("from") ^ n("to")).count_ones(),
        "pipeline-time" => pipeline(told).0 as u32,
        "chained-beats" => (n("load") + 2) + (n("fmul") + 2) + n("n") - 1,
        "unchained-beats" => (n("load") + 1 + n("n")) + (n("fmul") + 1 + n("n")),
        "convoys" => convoys(&told.lines()),
        "strip-mining" => {
            n("n").div_ceil(n("mvl")) * (n("loop_overhead") + 3 * n("load") + n("fadd") + n("fmul"))
                + 3 * n("n")
        }
        "sum-steps" => n("n") / n("processors") - 1 + n("processors").ilog2(),
        "bank-stride" => {
            let used = n("banks") / gcd(n("stride"), n("banks"));
            let last = n("n") - 1;
            n("latency") + 1 + last / used * used.max(n("busy")) + last % used
        }
        "bank-matrix" => n("size").div_ceil(n("banks") / gcd(n("size"), n("banks"))),
        "merge-routing" => 4 * n("n") - 2 * n("n").ilog2() - 4,
        "bitonic-compares" => (1..=n("n").ilog2()).sum(),
        "odd-even-rounds" => rounds_to_sort(told.wholes("values")),
        "systolic-steps" => n("m") + n("n") + n("k") - 2,
        "thread-index" => {
            let [dim, block, thread] =
                ["block_dim", "block_idx", "thread_idx"].map(|name| told.wholes(name));
            (block[1] * dim[1] + thread[1]) * n("width") + block[0] * dim[0] + thread[0]
        }
        "idle-threads" => n("size").next_multiple_of(n("block_dim")) - n("size"),
        "divergent-warps" => {
            // A warp of a 16 × 16 block is 16 pixels wide and 2 high.
            let width = n("width");
            let height = n("height");
            width.div_ceil(16) * height.div_ceil(2) - (width / 16) * (height / 2)
        }
        "resident-blocks" => resident_blocks(told),
        _ => panic!("{id} has no formula"),
    }
}

/// The right answer, and one that is just wrong.
fn answers(id: &str, told: &Told) -> [String; 2] {
    let real = |value: f64| [format!("{value:.2e}"), (value * 0.985).to_string()];
    let bits = |bits: String| [bits.clone(), bits + "0"];
    let n = |name| told.wholes(name)[0];
    let law = || (told.real("serial_fraction"), told.real("processors"));
    match id {
        "mapping" => bits(
            (0..8)
                .map(|x| format!("{} ", apply(&told.text("apply"), 8, x)))
                .collect(),
        ),
        "omega-switches" => bits(format!(
            "{:01$b}",
            n("input") ^ n("to"),
            n("nodes").ilog2() as usize
        )),
        "omega-blocking" => {
            // After stage k, a request is on the line made of its source's low bits and its
            // destination's high ones.
            let ends = told.wholes("permutation");
            let line =
                |request: &[u32], stage: u32| ((request[0] << 4 | request[1]) >> (4 - stage)) % 16;
            let blocks = (1..=4).any(|stage| line(&ends[..2], stage) == line(&ends[2..], stage));
            [blocks.to_string(), (!blocks).to_string()]
        }
        "collision-vector" => {
            let clashes = |latency: usize| {
                told.lines().iter().any(|row| {
                    row.bytes()
                        .zip(row.bytes().skip(latency))
                        .any(|pair| pair == (b'X', b'X'))
                })
            };
            bits(
                (1..told.lines()[0].len())
                    .rev()
                    .map(|latency| if clashes(latency) { '1' } else { '0' })
                    .collect(),
            )
        }
        "pipeline-throughput" => real(told.real("tasks") / pipeline(told).0),
        "pipeline-speedup" => real(pipeline(told).1 / pipeline(told).0),
        "pipeline-efficiency" => real(pipeline(told).1 / pipeline(told).0 / told.real("count")),
        "amdahl" => real(1.0 / (law().0 + (1.0 - law().0) / law().1)),
        "gustafson" => real(law().1 - law().0 * (law().1 - 1.0)),
        "amdahl-fraction" => real(
            (told.real("processors") / told.real("speedup") - 1.0)
                / (told.real("processors") - 1.0),
        ),
        "occupancy" => {
            real(f64::from(resident_blocks(told) * n("threads")) / told.real("sm_threads"))
        }
        _ => [0, 1].map(|slip| (whole_answer(id, told) + slip).to_string()),
    }
}

#[test]
fn every_generator_agrees_with_its_formula_over_200_seeds() {
    let ids: Vec<&str> = entries()
        .filter(|entry| !entry.is_program)
        .map(|entry| entry.id)
        .collect();
    assert!(ids.len() >= 20);
    for id in ids {
        let mut seen = BTreeSet::new();
        for seed in 0..200 {
            let question = named(id, &seed.to_string());
            let link = question.runs("").remove(0);
            let outcomes = [outcome(&link)];
            let [right, wrong] = answers(id, &Told(&question));
            let mark = question.mark(&right, &outcomes);
            assert_eq!(
                mark.verdict,
                Verdict::Correct,
                "{link}: {right} against {}",
                english(&mark.expected)
            );
            assert_eq!(
                question.mark(&wrong, &outcomes).verdict,
                Verdict::Wrong,
                "{link}: {wrong}"
            );
            assert!(
                outcomes[0].diagnostics.is_empty(),
                "{link}: {:?}",
                outcomes[0].diagnostics
            );
            seen.insert(right);
        }
        assert!(seen.len() > 1, "{id} always has the same answer");
    }
}
