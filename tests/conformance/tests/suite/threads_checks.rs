//! Races, deadlocks and misused locks are reported under every seed, and correct programs draw no
//! report.

use lockstep_conformance::c::{config_of, files_in};
use lockstep_conformance::{cases, complaints, run};
use proptest::prelude::*;
use serde_json::json;

#[test]
fn each_planted_bug_is_reported_at_its_lines_under_twenty_seeds() {
    for path in files_in("thread-bugs", &["c", "cpp"]) {
        let mut config = config_of("threads", &path, |text| text);
        let header = config["program"]
            .as_str()
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .to_owned();
        let words: Vec<&str> = header.split_whitespace().skip(2).collect();
        for seed in 1..=20 {
            config["seed"] = seed.into();
            let said = complaints(&run(&config)).to_lowercase();
            let own = said
                .lines()
                .filter(|line| line.starts_with(words[0]))
                .collect::<String>();
            let is_named = |line: &&str| own.contains(&format!("line {line}"));
            assert!(
                words[1..].iter().all(is_named),
                "{} with seed {seed}: {said}",
                path.display()
            );
        }
    }
}

/// In one phase, a thread touches `1 << size` bytes.
#[derive(Clone, Debug)]
struct Access {
    thread: usize,
    phase: usize,
    size: usize,
    index: usize,
    writes: bool,
    atomic: bool,
}

impl Access {
    fn bytes(&self) -> std::ops::Range<usize> {
        let start = self.index >> self.size << self.size;
        start..start + (1 << self.size)
    }

    /// The definition, for a program whose only ordering is its barriers.
    fn races_with(&self, other: &Self) -> bool {
        let overlap = self.bytes().any(|byte| other.bytes().contains(&byte));
        let both_atomic = [self, other]
            .iter()
            .all(|access| access.atomic && access.writes);
        self.thread != other.thread
            && self.phase == other.phase
            && overlap
            && (self.writes || other.writes)
            && !both_atomic
    }

    fn code(&self, guard: &str) -> String {
        let place = format!(
            "(({}*)memory)[{}]",
            ["char", "short", "int", "long"][self.size],
            self.index >> self.size
        );
        let statement = match (self.writes, self.atomic) {
            (true, true) => format!("#pragma omp atomic\n{place}++;"),
            (true, false) => format!("{place} = 1;"),
            (false, _) => format!("seen += {place};"),
        };
        format!(
            "if (me == {}) {{\n{guard}\n{{\n{statement}\n}} }}\n",
            self.thread
        )
    }
}

fn accesses() -> impl Strategy<Value = Vec<Access>> {
    let access = (
        0..5_usize,
        0..3_usize,
        0..4_usize,
        0..24_usize,
        any::<bool>(),
        any::<bool>(),
    );
    let access = access.prop_map(|(thread, phase, size, index, writes, atomic)| Access {
        thread,
        phase,
        size,
        index,
        writes,
        atomic,
    });
    prop::collection::vec(access, 2..14)
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn a_race_is_reported_exactly_when_there_is_one(all in accesses(), seed in 0..1000_u32) {
        let reports = |guard: &str| {
            let phase = |phase| all.iter().filter(|access| access.phase == phase).map(|access| access.code(guard)).collect::<String>();
            let body = [0, 1, 2].map(phase).join("#pragma omp barrier\n");
            let program = format!("long memory[3];\nint main() {{\n#pragma omp parallel\n{{ long me = omp_get_thread_num(), seen = 0;\n{body}}} }}");
            complaints(&run(&json!({"lab": "threads", "program": program, "threads": 5, "seed": seed})))
        };
        let said = reports("");
        let has_race = all.iter().any(|a| all.iter().any(|b| a.races_with(b)));
        prop_assert!(said.lines().all(|line| line.starts_with("data-race")) && said.is_empty() != has_race, "{said}");
        prop_assert_eq!(reports("#pragma omp critical"), "");
    }
}

fn reports_under_seeds(program: &str) -> Vec<String> {
    (0..20)
        .map(|seed| {
            complaints(&run(
                &json!({"lab": "threads", "program": program, "seed": seed}),
            ))
        })
        .collect()
}

const OPPOSITE_ORDERS: &str = "pthread_mutex_t a, b, gate;
    void both(pthread_mutex_t* x, pthread_mutex_t* y) {
      if (GATED) pthread_mutex_lock(&gate);
      pthread_mutex_lock(x); pthread_mutex_lock(y); pthread_mutex_unlock(y); pthread_mutex_unlock(x);
      if (GATED) pthread_mutex_unlock(&gate);
    }
    void* late(void*) { usleep(10); both(&b, &a); return 0; }
    int main() {
      pthread_t t;
      pthread_create(&t, 0, late, 0);
      if (JOINED) pthread_join(t, 0);
      both(&a, &b);
      if (!JOINED) pthread_join(t, 0);
    }";

#[test]
fn opposite_lock_orders_are_a_deadlock_unless_something_keeps_them_apart() {
    let with = |gated, joined| {
        reports_under_seeds(
            &OPPOSITE_ORDERS
                .replace("GATED", gated)
                .replace("JOINED", joined),
        )
    };
    assert!(
        with("0", "0")
            .iter()
            .all(|said| said.starts_with("deadlock") && said.contains("holds b and asks for a"))
    );
    assert_eq!([with("1", "0"), with("0", "1")].concat().concat(), "");
}

#[test]
fn an_atomic_flag_orders_what_it_announces_and_a_plain_one_does_not() {
    let program = "int data, flag;
        int main() {
          #pragma omp parallel num_threads(2)
          if (omp_get_thread_num()) {
            data = 42;
            #pragma omp atomic write
            flag = 1;
          } else for (int seen = 0; !seen || data != 42;) {
            #pragma omp atomic read
            seen = flag;
          }
        }";
    assert_eq!(reports_under_seeds(program).concat(), "");
    assert!(
        reports_under_seeds(&program.replace("#pragma omp atomic", "//"))
            .iter()
            .all(|said| said.contains("flag"))
    );
}

#[test]
fn atomic_covers_only_its_variable_and_copies_race_too() {
    for (body, named) in [
        ("#pragma omp atomic\nx += y++;", " y,"),
        ("#pragma omp atomic\nx = x + y++;", " y,"),
        ("memset(row, 0, sizeof row);", " row[0],"),
        ("pair = Pair{1, 2};", " pair."),
        ("grid[1][2] = 3;", " grid[1][2],"),
    ] {
        let program = format!(
            "int x, y, row[9], grid[3][3]; struct Pair {{ int a, b; }} pair;\nint main() {{\n#pragma omp parallel\n{{\n{body}\n}} }}"
        );
        for said in reports_under_seeds(&program) {
            assert!(
                said.starts_with("data-race") && said.contains(named),
                "{body}: {said}"
            );
        }
    }
}

#[test]
fn a_private_copy_starts_with_no_value() {
    let program = "int main() { int x = 5;\n#pragma omp parallel private(x)\nprintf(\"%d\", x); }";
    assert!(
        reports_under_seeds(program)
            .iter()
            .all(|said| said.starts_with("uninitialized-read: Line 3"))
    );
}

#[test]
fn leaving_threads_behind_is_a_warning_and_joining_twice_an_error() {
    let program = |end| {
        format!(
            "void* f(void*) {{ sleep(1); return 0; }} int main() {{ pthread_t t; pthread_create(&t, 0, f, 0); {end} }}"
        )
    };
    let left = run(&json!({"lab": "threads", "program": program("")}));
    assert!(
        left.status == lockstep_core::Status::Finished
            && complaints(&left).starts_with("not-joined")
    );
    assert!(
        reports_under_seeds(&program("pthread_join(t, 0); pthread_join(t, 0);"))[0]
            .starts_with("bad-call")
    );
}

#[test]
fn a_static_local_is_initialised_once_with_no_race_and_hides_no_other() {
    let outcome = |body: &str, seed: u32| {
        let program = format!(
            "#include <vector>\nint first() {{ printf(\"once\"); return 7; }}\nint use() {{ {body} }}\nint main() {{\n#pragma omp parallel\nuse();\n}}"
        );
        let report = run(&json!({"lab": "threads", "program": program, "seed": seed}));
        (complaints(&report), report.stdout)
    };
    for seed in 1..6 {
        for (body, printed) in [
            ("static int a[] = {1, -2, 3}; return a[1];", ""),
            (
                "static pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER; static int n; pthread_mutex_lock(&m); n++; return pthread_mutex_unlock(&m);",
                "",
            ),
            ("static int n = first(); return n;", "once"),
            (
                "static std::vector<int> v(3, first()); return v[2];",
                "once",
            ),
        ] {
            assert_eq!(
                outcome(body, seed),
                (String::new(), printed.to_owned()),
                "{body}"
            );
        }
        assert!(
            outcome("static int n = first(); return n++;", seed)
                .0
                .contains("data-race")
        );
    }
}
