//! OpenMP and Pthreads programs against gcc, and what the lab makes of a run.

use lockstep_conformance::c::{assert_prints, config_of, files_in};
use lockstep_conformance::{CATALOGS, Page, assert_refused, cases, complaints, results, run};
use lockstep_core::Status;
use lockstep_protocol::{Body, Edit};
use proptest::prelude::*;
use serde_json::json;
use std::collections::BTreeSet;
use std::fs;

#[test]
fn programs_print_what_gcc_makes_them_print_under_twenty_seeds() {
    for path in ["openmp", "pthreads"]
        .into_iter()
        .flat_map(|folder| files_in(folder, &["c", "cpp"]))
    {
        let expected = fs::read_to_string(path.with_extension("expected")).unwrap();
        let mut config = config_of("threads", &path, |text| text);
        for seed in 1..=20 {
            config["seed"] = seed.into();
            assert_prints(
                &run(&config),
                &expected,
                &format!("{} with seed {seed}", path.display()),
            );
        }
        let from_windows = config_of("threads", &path, |text| text.replace('\n', "\r\n"));
        assert_prints(&run(&from_windows), &expected, &path.display().to_string());
    }
}

#[test]
fn a_seed_fixes_the_interleaving_and_seeds_differ() {
    let printed =
        |seed: u32| run(&json!({"lab": "threads", "example": "hello", "seed": seed})).stdout;
    assert_eq!(printed(7), printed(7));
    assert!((0..20).map(printed).collect::<BTreeSet<_>>().len() > 5);
}

/// The owner of each iteration.
fn owners(clause: &str, iterations: usize, threads: usize) -> Vec<usize> {
    let program = format!(
        "int owner[{iterations} + 1];
        int main() {{
          #pragma omp parallel for {clause}
          for (int i = 0; i < {iterations}; i++) owner[i] += 1 + omp_get_thread_num();
          for (int i = 0; i < {iterations}; i++) printf(\"%d \", owner[i] - 1);
        }}"
    );
    let report = run(&json!({"lab": "threads", "program": program, "threads": threads}));
    assert_eq!(complaints(&report), "");
    report
        .stdout
        .split_whitespace()
        .map(|owner| owner.parse().unwrap())
        .collect()
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn schedules_deal_iterations_as_the_standard_says(iterations in 0..70_usize, threads in 1..9_usize, chunk in 1..6_usize) {
        let block = |thread| vec![thread; iterations / threads + usize::from(thread < iterations % threads)];
        prop_assert_eq!(owners("", iterations, threads), (0..threads).flat_map(block).collect::<Vec<_>>());
        let cyclic: Vec<usize> = (0..iterations).map(|index| index / chunk % threads).collect();
        prop_assert_eq!(owners(&format!("schedule(static, {chunk})"), iterations, threads), cyclic);
        for kind in ["dynamic", "guided"] {
            let mut rest = &owners(&format!("schedule({kind}, {chunk})"), iterations, threads)[..];
            while !rest.is_empty() {
                let size = if kind == "guided" { rest.len().div_ceil(threads).max(chunk) } else { chunk };
                let (own, later) = rest.split_at(size.min(rest.len()));
                prop_assert!(own.iter().all(|&owner| owner == own[0] && owner < threads));
                rest = later;
            }
        }
    }
}

fn cycles(config: serde_json::Value) -> f64 {
    results(config)["cycles"].as_f64().unwrap()
}

#[test]
fn speedup_follows_amdahls_law_and_stops_at_the_cores() {
    let program = "int main() { long a = 0, b = 0;
        for (long i = 0; i < 20000; i++) a += i * i;
        #pragma omp parallel for reduction(+:b)
        for (long i = 0; i < 80000; i++) b += i * i;
    }";
    let on = |threads: u32, cores: u32| {
        cycles(json!({"lab": "threads", "program": program, "threads": threads, "cores": cores}))
    };
    for (threads, cores) in [(2, 2), (4, 4), (16, 16), (8, 2), (3, 1)] {
        let speedup = on(1, 1) / on(threads, cores);
        let law = 1.0 / (0.2 + 0.8 / f64::from(cores));
        assert!(
            (speedup / law - 1.0).abs() < 0.15,
            "{threads} threads, {cores} cores: {speedup} against {law}"
        );
    }
}

#[test]
fn uneven_work_is_quicker_with_a_dynamic_schedule() {
    let with =
        |schedule| cycles(json!({"lab": "threads", "example": "schedules", "schedule": schedule}));
    // The last of four equal blocks of a triangle has 7/16 of its area, and an even share is 4/16.
    assert!((1.4..1.75).contains(&(with("static") / with("dynamic"))));
}

#[test]
fn a_critical_section_takes_as_long_as_all_its_turns() {
    let on = |threads| cycles(json!({"lab": "threads", "example": "critical", "threads": threads}));
    assert!(on(4) > 0.9 * on(1));
}

#[test]
fn sleeping_threads_wake_in_order_and_outlive_a_main_that_exits_by_itself() {
    let program = "void* nap(void* n) { sleep((long)n); printf(\"%ld\", (long)n); return 0; }
        int main() { pthread_t t; for (long n = 3; n; n--) pthread_create(&t, 0, nap, (void*)n); pthread_exit(0); }";
    let report = run(&json!({"lab": "threads", "program": program}));
    assert_prints(&report, "123", "naps");
    assert_eq!(report.results["cycles"].as_u64().unwrap() / 1_000_000, 3000);
}

/// Presses a thread's button, and returns what the step says.
fn choose(page: &mut Page, who: u32) -> String {
    let panel = page.panel("team");
    let Body::Team(members) = &panel.body else {
        panic!("no team")
    };
    let edits: Vec<Edit> = members
        .iter()
        .find(|member| member.owner == Some(who))
        .unwrap()
        .action
        .clone()
        .unwrap()
        .edits;
    page.send(edits);
    page.frame
        .as_ref()
        .unwrap()
        .narration
        .iter()
        .map(|sentence| CATALOGS[0].text(sentence))
        .collect()
}

#[test]
fn choosing_who_goes_next_loses_an_update_and_the_link_keeps_it() {
    let mut page = Page::at("#/threads?example=lost-update-bug&order=2:0&step=2");
    for who in [1, 2] {
        let mut said = (0..3).map(|_| choose(&mut page, who));
        assert!(said.any(|said| said.contains("reads balance = 0")));
    }
    assert!(choose(&mut page, 1).contains("writes 10 to balance"));
    assert!(choose(&mut page, 2).contains("that update is lost"));
    let step = page.frame.as_ref().unwrap().step;
    assert_eq!(
        Page::at(&page.form.link).seek(step).narration,
        page.frame.unwrap().narration
    );
}

#[test]
fn the_working_and_the_chart_come_from_runs_on_each_number_of_threads() {
    let on = |threads| cycles(json!({"lab": "threads", "threads": threads}));
    let page = Page::at("#/threads");
    assert!(page.notes("working").contains("400 ÷ 4 = 100 iterations"));
    let Body::Chart(chart) = &page.panel("speedup").body else {
        panic!()
    };
    for (&(threads, speedup), expected) in chart.series[0].points.iter().zip([1, 2, 4, 8, 12, 16]) {
        assert_eq!((threads, speedup), (expected.into(), on(1) / on(expected)));
        assert!(speedup <= chart.series[1].points[expected as usize - 1].1);
    }
}

#[test]
fn wrong_and_unsupported_directives_are_refused_at_their_lines() {
    for (lines, expected) in [
        (
            "#pragma omp paralel for\nfor (i = 0; i < n; i++) s++;",
            "Line 2: OpenMP has no directive “paralel”. Did you mean parallel?",
        ),
        (
            "#pragma omp parallel privte(i)\ns++;",
            "Did you mean private?",
        ),
        (
            "#pragma omp parallel {\ns++; }",
            "Put the brace on the next one",
        ),
        (
            "#pragma omp parallel shared(s) private(s)\ns++;",
            "s is in more than one",
        ),
        (
            "#pragma omp parallel default(none)\ns++;",
            "Line 3: With default(none), s must be listed",
        ),
        (
            "#pragma omp parallel for\nwhile (n) n--;",
            "Line 3: Threads can only share a loop",
        ),
        (
            "#pragma omp parallel for\nfor (i = 0; i < n; i++) break;",
            "break may not leave",
        ),
        ("#pragma omp critical\nreturn 1;", "return may not leave"),
        (
            "#pragma omp parallel reduction(&:d)\nd++;",
            "cannot be reduced with &",
        ),
        (
            "#pragma omp atomic\nputs(\"\");",
            "omp atomic takes one update",
        ),
        (
            "#pragma omp parallel for\nfor (i = 0; i < n; i++)\n#pragma omp single\ns++;",
            "Line 4: omp single may not stand inside omp for",
        ),
        (
            "#pragma omp for ordered(1)\nfor (i = 0; i < n; i++) s++;",
            "unsupported: Line 2: ordered(n)",
        ),
        (
            "#pragma omp task detach(s)\ns++;",
            "unsupported: Line 2: omp detach",
        ),
    ] {
        let config = json!({"lab": "threads", "program": format!("int main() {{ int i, n = 3, s = 0; double d = 0;\n{lines}\n}}")});
        assert_eq!(
            run(&config).diagnostics.len(),
            1,
            "{}",
            complaints(&run(&config))
        );
        assert_refused(config, expected);
    }
}

#[test]
fn a_program_cut_off_anywhere_is_refused_or_runs() {
    let program = fs::read_to_string(&files_in("openmp", &["c"])[2]).unwrap();
    for (end, _) in program.match_indices(['(', ':', ',', ' ']).step_by(9) {
        let report =
            run(&json!({"lab": "threads", "program": format!("{}\n;}}}}", &program[..end])}));
        assert!(report.status == Status::Finished || !report.diagnostics.is_empty());
    }
}

#[test]
fn the_limits_are_named() {
    let team = |size: u32| {
        format!(
            "int main() {{ int n = 0;\n#pragma omp parallel num_threads({size}) reduction(+:n)\nn++;\nprintf(\"%d\", n); }}"
        )
    };
    assert_prints(
        &run(&json!({"lab": "threads", "program": team(256)})),
        "256",
        "the largest team",
    );
    let created = |count: u32| {
        format!(
            "void* same(void* x) {{ return x; }}\nint main() {{ pthread_t t[{count}]; long sum = 0; void* x;
             for (long i = 0; i < {count}; i++) pthread_create(&t[i], 0, same, (void*)i);
             for (int i = 0; i < {count}; i++) pthread_join(t[i], &x), sum += (long)x;
             printf(\"%ld\", sum); }}"
        )
    };
    assert_prints(
        &run(&json!({"lab": "threads", "program": created(256)})),
        "32640",
        "the most threads",
    );
    let endless = "int main() {\n#pragma omp parallel\nfor (;;); }";
    for (config, expected) in [
        (
            json!({"lab": "threads", "program": created(257)}),
            "limit of 256 threads",
        ),
        (
            json!({"lab": "threads", "program": team(257)}),
            "limit of 256 threads",
        ),
        (
            json!({"lab": "threads", "program": endless, "limit": 50_000}),
            "limit of 50,000 instructions",
        ),
    ] {
        let report = run(&config);
        assert!(
            report.status == Status::Limit && complaints(&report).contains(expected),
            "{}",
            complaints(&report)
        );
    }
}
