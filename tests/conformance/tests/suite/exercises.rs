//! Sheets, their links, and answers as people type them.

#[path = "exercises_answers.rs"]
mod answers;
#[path = "exercises_class.rs"]
mod class;
#[path = "exercises_exports.rs"]
mod exports;
#[path = "exercises_formulas.rs"]
mod formulas;
#[path = "exercises_tasks.rs"]
mod tasks;

use lockstep_conformance::{CATALOGS, cases, data, run};
use lockstep_core::{Job, Params};
use lockstep_exercises::{
    Item, Mark, Outcome, OwnQuestion, Problem, Question, Sheet, Verdict, askable, entries,
};
use lockstep_protocol::{Catalog, LabId, Msg, Named};
use proptest::prelude::*;
use serde_json::json;

fn english(message: &Msg) -> String {
    CATALOGS[0].text(message)
}

fn outcome(link: &str) -> Outcome {
    let report = run(&json!(link));
    let problems = report.diagnostics.iter().map(|problem| Problem {
        severity: if problem.is_error() {
            "error"
        } else {
            "warning"
        }
        .to_owned(),
        message: english(&problem.message),
    });
    let status = format!("{:?}", report.status).to_lowercase();
    Outcome {
        status,
        steps: report.steps,
        diagnostics: problems.collect(),
        stdout: report.stdout,
        results: report.results,
    }
}

fn pose(item: Item, seed: &str) -> Question {
    Sheet {
        questions: vec![item],
        seed: seed.to_owned(),
        ..Sheet::default()
    }
    .pose()
    .unwrap()
    .remove(0)
}

fn named(id: &str, seed: &str) -> Question {
    pose(Item::Named(id.to_owned()), seed)
}

fn own(link: &str, result: &str, tolerance: Option<f64>) -> Item {
    Item::Own(OwnQuestion {
        link: link.into(),
        result: result.into(),
        text: "How *many* {x}?".into(),
        tolerance,
    })
}

fn mark(question: &Question, answer: &str) -> Mark {
    question.mark(
        answer,
        &question
            .runs(answer)
            .iter()
            .map(|link| outcome(link))
            .collect::<Vec<_>>(),
    )
}

fn working(link: &str, panel: &str) -> String {
    let mut job = Job::new(Params::from_link(link), u64::MAX);
    job.advance(&mut || true);
    job.working(panel).iter().map(english).collect()
}

#[test]
fn the_working_arrives_at_each_numeric_answer() {
    for id in entries()
        .filter(|entry| !entry.is_program)
        .map(|entry| entry.id)
    {
        for question in ["1", "2", "3"].map(|seed| named(id, seed)) {
            let (link, panel) = question.working().unwrap();
            let working = working(link, panel).replace(',', "");
            let answer = english(&mark(&question, "").expected);
            // These are shown as percentages, as bits, or in words.
            let is_recast = [
                "omega",
                "cube",
                "mapping",
                "odd-even",
                "occupancy",
                "pipeline-eff",
            ]
            .iter()
            .any(|start| id.starts_with(start));
            assert!(
                !working.is_empty() && (is_recast || working.contains(&answer)),
                "{id} {answer}: {working}"
            );
        }
    }
}

/// The file has each generator, with a checksum of its parameters for 20 seeds.
#[test]
fn a_seed_fixes_its_question_for_ever() {
    let line = |id: &str| {
        let facts = |seed: u32| {
            let params = Params::from_link(&named(id, &seed.to_string()).runs("")[0]);
            params
                .pairs()
                .iter()
                .map(|(key, value)| format!("{key}={value}&"))
                .collect::<String>()
        };
        let sum = (2_024_001..2_024_021).flat_map(|seed| facts(seed).into_bytes());
        format!(
            "{id} {:08x}\n",
            sum.fold(0u32, |sum, byte| sum
                .wrapping_mul(31)
                .wrapping_add(byte.into()))
        )
    };
    let now: String = entries()
        .filter(|entry| !entry.is_program)
        .map(|entry| line(entry.id))
        .collect();
    for pinned in data("exercise-seeds.txt").lines() {
        assert!(
            now.lines().any(|line| line == pinned),
            "{pinned} is not among\n{now}"
        );
    }
    assert_eq!(
        now.lines().count(),
        data("exercise-seeds.txt").lines().count(),
        "{now}"
    );
}

#[test]
fn a_seed_ignores_case_width_and_gaps_and_a_repeated_question_differs() {
    let runs = |seed| named("composition", seed).runs("");
    assert_eq!(runs("pb2024001"), runs(" ＰＢ２０２４００１ "));
    assert_ne!(runs("pb2024001"), runs("pb2024002"));
    let twice = Sheet::from_link("#/exercises?q=composition,composition&seed=张三")
        .unwrap()
        .pose()
        .unwrap();
    assert_ne!(twice[0].runs(""), twice[1].runs(""));
}

#[test]
fn every_exercise_is_worded_in_every_language() {
    for entry in entries() {
        let question = named(entry.id, "1");
        let solved = mark(&question, "");
        for message in [
            &question.title(),
            &question.text,
            &question.hint(),
            &solved.message,
            &solved.expected,
        ] {
            assert!(
                CATALOGS
                    .iter()
                    .all(|catalog| !catalog.text(message).contains(Catalog::MISSING)),
                "{message:?}"
            );
        }
        assert_eq!(
            (solved.verdict, &*outcome(&solved.link).status),
            (Verdict::Blank, "finished"),
            "{}",
            entry.id
        );
    }
}

#[test]
fn every_lab_has_results_to_ask_for_and_its_working_can_be_read() {
    for lab in LabId::ALL
        .iter()
        .map(|lab| lab.name())
        .filter(|lab| *lab != "compare")
    {
        let link = format!("#/{lab}?v=1");
        let outcomes = [outcome(&link)];
        let results = askable(&outcomes[0]);
        assert!(!results.is_empty(), "{lab}");
        for (path, shown) in results {
            let mark = pose(own(&link, &path, None), "").mark(&shown, &outcomes);
            assert_eq!(mark.verdict, Verdict::Correct, "{lab} {path} {shown}");
        }
        let working = working(&link, "working");
        assert!(
            !working.contains(Catalog::MISSING) && (!working.is_empty() || lab == "gpu-chip"),
            "{lab}"
        );
    }
}

#[test]
fn answers_are_read_as_people_type_them() {
    let check = |item: Item, [right, wrong, unreadable]: [&str; 3]| {
        let question = pose(item, "");
        for (answers, verdict) in [
            (right, Verdict::Correct),
            (wrong, Verdict::Wrong),
            (unreadable, Verdict::Unreadable),
        ] {
            for answer in answers.split('¦').filter(|answer| !answer.is_empty()) {
                assert_eq!(mark(&question, answer).verdict, verdict, "{answer}");
            }
        }
    };
    let route = "#/routing?from=0&to=36";
    let amdahl = "#/speedup?model=amdahl&processors=4&serial_fraction=0.2";
    let sevens = "7¦seven¦ ７ ¦7.0¦7 Steps¦７步。¦7 个时钟周期¦d = 4 + 3 = 7¦14/2¦0b111¦7Δt";
    check(
        own(route, "distance", None),
        [sevens, "8¦7.01¦-7¦7%", "sevenish¦7 or 8¦7 ms¦7 8¦7万"],
    );
    check(own(route, "distance", Some(0.2)), ["8¦6", "9", ""]);
    check(
        own(amdahl, "speedup", None),
        [
            "2.5¦2.52¦5/2¦2,5¦2.5x¦2.5倍¦≈2.48¦S=２．５",
            "2.53¦25",
            "2.5.1¦1/0",
        ],
    );
    check(
        own(amdahl, "efficiency", None),
        ["62.5%¦６２．５％¦.625¦5/8¦0.63", "0.64¦6.25%", ""],
    );
    let shuffle = "#/network?nodes=4&apply=shuffle";
    let lists = "0 2 1 3¦0,2,1,3¦[0, 2, 1, 3]¦０、２、１、３¦PU0→PU2→PU1→PU3";
    check(
        own(shuffle, "mapping", None),
        [lists, "0 2 1¦0 1 2 3¦0 2 1 3 4", "0 2 l 3"],
    );
    let blocking = "#/multistage?permutation=0→0,4→1";
    check(
        own(blocking, "blocked", None),
        ["Yes¦是¦会。¦yes, it blocks¦TRUE", "no¦不会", "maybe"],
    );
    check(
        own("#/vector", "formula", None),
        ["N+16¦ｎ ＋ １６", "N + 1 6¦2N + 15", ""],
    );
}

#[test]
fn a_share_may_lack_its_sign_and_switches_may_be_named() {
    let share = named("occupancy", "1");
    let percent = 100.0 * english(&mark(&share, "").expected).parse::<f64>().unwrap();
    assert_eq!(mark(&share, &percent.to_string()).verdict, Verdict::Correct);
    let switches = named("omega-switches", "1");
    let bits = english(&mark(&switches, "").expected);
    for [straight, exchange] in [
        ["Straight, ", "exchange, "],
        ["直连、", "交换、"],
        ["０ ", "１ "],
    ] {
        assert_eq!(
            mark(
                &switches,
                &bits.replace('0', straight).replace('1', exchange)
            )
            .verdict,
            Verdict::Correct
        );
    }
}

#[test]
fn a_wrong_answer_opens_the_step_that_shows_why() {
    let switches = named("omega-switches", "1");
    let mut bits = english(&mark(&switches, "").expected).into_bytes();
    bits[1] ^= 1;
    assert!(
        mark(&switches, &String::from_utf8(bits).unwrap())
            .link
            .ends_with("&step=2")
    );
    assert!(
        mark(&named("pipeline-time", "1"), "9")
            .link
            .ends_with("&step=9")
    );
    let chosen = pose(
        own(
            "https://example.org/#/routing?step=3&lang=zh-Hant&embed=1",
            "distance",
            None,
        ),
        "",
    );
    assert_eq!(mark(&chosen, "1").link, "#/routing?v=1&step=3");
    assert_eq!(english(&chosen.text), "How *many* {x}?");
}

#[test]
fn a_bad_sheet_says_what_is_wrong() {
    for (link, cause) in [
        ("#/exercises?q=amdhal", "“amdhal”"),
        ("#/exercises?q=amdahl&sede=4", "“sede”"),
        ("#/exercises?q=amdahl&a2=4", "“a2”"),
        ("#/exercises?q=amdahl&a1.z=eJz", "cut off"),
        ("#/exercises?q=own&lab1=routing&within1=2", "tolerance"),
        ("#/routing?q=amdahl", "not a link to a worksheet"),
        (
            &format!("#/exercises?q={}", "amdahl+".repeat(37)),
            "at most 36",
        ),
    ] {
        let problem = english(
            &Sheet::from_link(link)
                .and_then(|sheet| sheet.pose())
                .err()
                .unwrap(),
        );
        assert!(problem.contains(cause), "{link}: {problem}");
    }
    let broken = mark(&pose(own("#/routing?nodes=63", "distance", None), ""), "");
    assert!(broken.verdict == Verdict::Broken && english(&broken.message).contains("63"));
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_sheet_survives_its_link_and_any_answer_is_marked(title in ".{0,20}", seed in ".{0,9}", answer in "(?s).{0,300}") {
        let questions = vec![Item::Named("mapping".into()), own("#/routing?v=1&to=9", "distance", Some(0.05))];
        let sheet = Sheet { title, questions, seed, answers: vec![String::new(), answer.clone()] };
        prop_assert_eq!(&Sheet::from_link(&sheet.link()).unwrap(), &sheet);
        for question in sheet.pose().unwrap() {
            prop_assert_ne!(mark(&question, &answer).verdict, Verdict::Broken);
        }
    }
}
