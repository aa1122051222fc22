//! The variables of the labs that run C: their values, their parts, and what last wrote them.
//!
//! The expected values are worked out by hand from C's rules. A comment in a program marks each
//! line that a test speaks of.

use lockstep_conformance::{Page, assert_worded, cases};
use lockstep_lab::write_link;
use lockstep_protocol::outline::Entry;
use lockstep_protocol::{Body, Frame, Msg};
use proptest::prelude::*;

struct Debugger {
    page: Page,
    program: String,
}

fn english(message: &Msg) -> String {
    lockstep_conformance::CATALOGS[0].text(message)
}

fn entries(page: &Page) -> Vec<Entry> {
    let Body::Outline(rows) = &page.panel("variables").body else {
        panic!()
    };
    rows.iter().flat_map(|row| row.entries.clone()).collect()
}

impl Debugger {
    fn new(lab: &str, program: &str) -> Self {
        let page = Page::at(&write_link(lab, [("program", program)].into_iter()));
        assert!(page.frame.is_some(), "{:?}", page.form);
        let program = program.to_owned();
        Self { page, program }
    }

    fn frame(&self) -> &Frame {
        self.page.frame.as_ref().unwrap()
    }

    fn line(&self) -> &str {
        let number = self.frame().cursor.ran.unwrap_or(1);
        self.program.lines().nth(number as usize - 1).unwrap()
    }

    /// Goes to the first step that runs the line with this mark.
    fn go_to(&mut self, mark: &str) {
        self.page.seek(0);
        self.go_on_to(mark);
    }

    fn go_on_to(&mut self, mark: &str) {
        for step in self.frame().step + 1..=self.frame().steps {
            self.page.seek(step);
            if self.line().contains(mark) {
                return assert_worded(&self.page);
            }
        }
        panic!("no step runs {mark}");
    }

    /// The last entry whose name starts so.
    fn entry(&self, name: &str) -> Entry {
        let is_named = |entry: &Entry| {
            let own = english(&entry.name);
            own == name || name.ends_with(')') && own.starts_with(name)
        };
        let found = entries(&self.page).into_iter().rfind(is_named);
        found.unwrap_or_else(|| panic!("no {name} among {:?}", self.names()))
    }

    fn names(&self) -> Vec<String> {
        entries(&self.page)
            .iter()
            .map(|entry| english(&entry.name))
            .collect()
    }

    fn value(&self, name: &str) -> String {
        english(&self.entry(name).value.unwrap())
    }

    fn unfold(&mut self, names: &[&str]) {
        for name in names {
            self.page.unfold(self.entry(name).key);
        }
    }

    /// Goes back to what last wrote it, and returns that step's line.
    fn go_back(&mut self, name: &str) -> &str {
        self.page.send(self.entry(name).last_write.unwrap().edits);
        self.line()
    }

    fn remark(&self) -> String {
        english(&self.frame().narration[0])
    }

    /// What the editor shows for this expression on the line with this mark.
    fn hover(&self, mark: &str, name: &str) -> Option<String> {
        let line = self
            .program
            .lines()
            .position(|line| line.contains(mark))
            .unwrap() as u32
            + 1;
        let mut readings = self.frame().readings.iter();
        let found = readings.find(|own| own.name == name && own.place.unwrap().line == line);
        Some(english(&found?.value))
    }
}

const VALUES: &str = r#"#include <vector>
#include <string>
#include <stdlib.h>
enum Colour { RED, GREEN };
struct Point { int x; double y; };
struct Node { int value; Node* next; };
int total = 7;
int* escape() { int local = 1; return &local; }
int main() {
  int unset;
  int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
  Point p = {1, 2.5};
  char word[8] = "hi\n";
  const char* literal = "中文";
  char letter = 'a';
  bool flag = true;
  Colour colour = GREEN;
  int* inside = &grid[1][1];
  double* member = &p.y;
  int* nothing = NULL;
  int* freed = (int*)malloc(8);
  free(freed);
  int* gone = escape();
  std::vector<int> v = {10, 20, 30};
  std::string s = "abc";
  int n = 2;
  int rows[n][n + 1];
  rows[1][2] = 9;
  Node* list = NULL;
  for (int i = 0; i < 40; i++) list = new Node{i, list};
  total = v[1] + grid[n - 1][n] + list->next->value; // here
  return 0;
}"#;

#[test]
fn every_kind_of_value_is_shown_in_every_lab() {
    for lab in ["gpu", "intrinsics", "threads", "mpi"] {
        let mut debugger = Debugger::new(lab, VALUES);
        debugger.go_to("// here");
        for (name, value) in [
            ("unset", "not set"),
            ("grid", "{{1, 2, 3}, {4, 5, 6}}"),
            ("p", "{1, 2.5}"),
            ("word", r#""hi\n""#),
            ("literal", "→ \"中文\""),
            ("letter", "97 'a'"),
            ("flag", "true"),
            ("colour", "GREEN"),
            ("inside", "→ grid[1][1]: {5, 6}"),
            ("member", "→ p.y: 2.5"),
            ("nothing", "NULL"),
            ("freed", "→ dangling: freed on line 22"),
            ("gone", "→ dangling: what it pointed to is gone"),
            ("v", "{10, 20, 30}"),
            ("s", "\"abc\""),
            ("rows", "{?, {?, ?, 9}}"),
            ("list", "→ {39, →…}"),
        ] {
            assert_eq!(debugger.value(name), value, "{name} in {lab}");
        }
    }
}

#[test]
fn a_list_unfolds_to_its_end_and_stays_so_without_a_new_run() {
    let mut debugger = Debugger::new("intrinsics", VALUES);
    debugger.go_to("// here");
    let link = debugger.page.form.link.clone();
    debugger.unfold(&["list"]);
    debugger.unfold(&["next"; 39]);
    let step = debugger.frame().step;
    debugger.page.seek(0);
    debugger.page.seek(step);
    assert_eq!(
        [debugger.value("value"), debugger.value("next")],
        ["0", "NULL"]
    );
    assert_eq!((debugger.page.runs, &debugger.page.form.link), (1, &link));
}

#[test]
fn only_what_a_step_changed_is_marked() {
    let mut debugger = Debugger::new("intrinsics", VALUES);
    let changed = |debugger: &Debugger| -> Vec<String> {
        let marked = entries(&debugger.page)
            .into_iter()
            .filter(|entry| entry.changed);
        marked.map(|entry| english(&entry.name)).collect()
    };
    debugger.go_to("// here");
    assert_eq!(changed(&debugger), ["total"]);
    debugger.go_to("rows[1][2] = 9");
    debugger.unfold(&["rows", "[1]"]);
    assert_eq!(changed(&debugger), ["rows", "[1]", "[2]"]);
}

#[test]
fn a_million_elements_unfold_in_ranges() {
    let program = "#include <string.h>\nint a[1000000];\nint main() {\n  a[765432] = 5; // one\n  \
                   memset(a, 0, 4000);\n  return 0; // end\n}";
    let mut debugger = Debugger::new("intrinsics", program);
    debugger.go_to("// end");
    debugger.unfold(&["a", "[760000…769999]", "[765400…765499]"]);
    assert_eq!(debugger.value("[765432]"), "5");
    assert!(debugger.names().len() < 310);
    assert!(debugger.go_back("[765432]").contains("// one"));
    assert!(debugger.entry("[760000…769999]").changed);
}

const SCOPES: &str = "#define TWICE (x + x)
#define N 2
int x = 1;
int depth(int n) {
  int own = 10 * n;
  if (n == 0)
    return own; // bottom
  int below = depth(n - 1);
  return own + below; // up
}
struct Box { int side; int area() {
  return side * this->side; // method
} };
int main() {
  int a[4] = {5, 6, 7, 8};
  int y = x; // global
  {
    int x = 3; // inner
    y = TWICE + a[x - N] + a[x + 1 - y]; // both
  }
  Box box = {4};
  y = box.area();
  y = depth(3);
  return 0;
}";

#[test]
fn a_name_is_read_in_its_own_scope() {
    let mut debugger = Debugger::new("intrinsics", SCOPES);
    debugger.go_to("// global");
    assert_eq!(debugger.hover("// inner", "x"), None);
    debugger.go_to("// both");
    let hover = |mark, name| debugger.hover(mark, name);
    assert_eq!(hover("// global", "x").unwrap(), "1");
    assert_eq!(hover("// inner", "x").unwrap(), "3");
    assert_eq!(hover("// both", "a[x - N]").unwrap(), "6");
    assert_eq!(hover("// both", "a[x + 1 - y]").unwrap(), "no such memory");
    assert_eq!(hover("// both", "TWICE"), None);
    assert_eq!(hover("// up", "own"), None);
    debugger.go_to("// method");
    debugger.page.seek(debugger.frame().step - 1);
    assert_eq!(debugger.hover("// method", "side").unwrap(), "4");
    assert_eq!(debugger.hover("// method", "this->side").unwrap(), "4");
    assert_eq!(debugger.value("this"), "→ box: {4}");
}

#[test]
fn each_call_of_a_recursion_has_its_own_variables_and_its_own_writes() {
    let mut debugger = Debugger::new("intrinsics", SCOPES);
    debugger.go_to("// bottom");
    debugger.page.seek(debugger.frame().step - 1);
    assert_eq!(debugger.value("own"), "0");
    // This is the outermost of the calls, in which n is 3.
    debugger.unfold(&["depth()"]);
    assert_eq!(
        [debugger.value("own"), debugger.value("below")],
        ["30", "not set"]
    );
    assert!(debugger.go_back("own").contains("int own"));
    assert_eq!(debugger.value("n"), "3");
    let step = debugger.frame().step;
    debugger.go_back("own");
    assert_eq!(debugger.frame().step, step);
    assert_eq!(debugger.remark(), "This step was the first to write own.");
}

#[test]
fn an_earlier_calls_write_is_not_this_ones() {
    let program = "void touch(int* p) {}
void f(int writes) {
  int kept, stored;
  touch(&stored);
  if (writes) kept = stored = 1;
  writes = 0; // end
  writes = 0;
}
int main() { f(1); f(0); }";
    let mut debugger = Debugger::new("intrinsics", program);
    debugger.go_to("// end");
    debugger.go_on_to("// end");
    let step = debugger.frame().step;
    for name in ["kept", "stored"] {
        debugger.go_back(name);
        assert_eq!(debugger.frame().step, step);
        assert_eq!(debugger.remark(), format!("No earlier step wrote {name}."));
    }
}

#[test]
fn a_write_is_found_inside_a_loop_that_is_run_at_speed() {
    let program = "int a[2];
int main() {
  int same = 0;
  for (int i = 0; i < 60000; i++) {
    a[0] = i;
    if (i == 30000) { same = 0; a[1] = 0; }
  }
  return 0; // end
}";
    for names in [&["same"][..], &["a", "[1]"]] {
        let mut debugger = Debugger::new("intrinsics", program);
        debugger.go_to("// end");
        let (name, way) = names.split_last().unwrap();
        debugger.unfold(way);
        debugger.go_back(name);
        assert_eq!(debugger.value("i"), "30000");
        assert_eq!(debugger.frame().cursor.next, Some(6));
        // From a pause, each round's write is found in turn.
        for round in ["29999", "29998"] {
            debugger.go_back("i");
            assert_eq!(debugger.value("i"), round);
            assert_eq!(
                debugger.remark(),
                "The statement that is about to run writes i."
            );
        }
    }
}

#[test]
fn a_write_is_found_inside_a_stage_of_a_task() {
    let mut debugger = Debugger::new(
        "mapreduce",
        "int calls;
void map(int line, char* text) {
  calls++;
  emit(text, 1);
}
void reduce(char* key, long* values, int count) {}",
    );
    debugger.go_to("void map");
    let calls: u32 = debugger.value("calls").parse().unwrap();
    debugger.go_back("calls");
    assert_eq!(debugger.frame().cursor.next, Some(3));
    assert_eq!(debugger.value("calls"), (calls - 1).to_string());
    assert!(debugger.value("text").starts_with("→ \""));
}

#[test]
fn a_value_is_followed_back_from_the_host_into_a_warp() {
    let program = "__global__ void k(int* d) {
  __shared__ int s[64];
  int t = threadIdx.x; // index
  s[t] = t + blockIdx.x; // share
  __syncthreads();
  d[64 * blockIdx.x + t] = s[63 - t]; // store
}
int main() {
  int h[128], *d;
  cudaMalloc(&d, sizeof h);
  k<<<2, 64>>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost); // copy
  return 0; // end
}";
    let mut debugger = Debugger::new("gpu", program);
    debugger.go_to("// end");
    assert!(debugger.go_back("h").contains("// copy"));
    debugger.unfold(&["d", "[0…99]"]);
    assert_eq!(debugger.value("[64]"), "64");
    assert!(debugger.go_back("[64]").contains("// store"));
    assert_eq!(debugger.hover("// store", "blockIdx.x").unwrap(), "1");
    assert_eq!(debugger.hover("// store", "s[63 - t]").unwrap(), "64");
    assert!(debugger.go_back("s[63]").contains("// share"));
    assert_eq!(debugger.value("t"), "32");
    assert!(debugger.go_back("t").contains("// index"));
    assert_eq!(debugger.value("t"), "32");
    debugger.go_back("t");
    assert_eq!(debugger.remark(), "This step was the first to write t.");
}

#[test]
fn a_write_by_another_thread_is_found() {
    let program = "#include <omp.h>
int main() {
  int winner = 0;
  #pragma omp parallel num_threads(4)
  {
    int me = omp_get_thread_num();
    if (me == 2)
      winner = 0; // write
  }
  winner++; // end
  return 0;
}";
    let mut debugger = Debugger::new("threads", program);
    debugger.go_to("// end");
    assert!(debugger.go_back("winner").contains("// write"));
    assert_eq!(debugger.value("me"), "2");
    assert!(!debugger.entry("me").changed);
    assert!(debugger.go_back("me").contains("int me"));
    assert_eq!(debugger.value("me"), "2");
}

#[test]
fn a_receive_writes_its_own_ranks_buffer() {
    let program = "#include <mpi.h>
int main(int argc, char** argv) {
  int rank, x = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) MPI_Send(&x, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
  if (rank == 1)
    MPI_Recv(&x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // receive
  MPI_Finalize();
}";
    let mut debugger = Debugger::new("mpi", program);
    for (rank, line) in [("1", "// receive"), ("0", "x = 0")] {
        debugger.page.edit("rank", rank);
        debugger.page.seek(u64::MAX);
        assert!(debugger.go_back("x").contains(line));
    }
}

#[test]
fn a_task_shows_its_locals_at_a_fault() {
    let program = r#"#include "mapreduce.h"
int calls;
void map(int line, const char* text) {
  calls++;
  int zero = 0;
  int ratio = line / zero;
}
void reduce(const char* key, long* values, int count) {}"#;
    let debugger = Debugger::new("mapreduce", program);
    let values = ["calls", "zero", "ratio"].map(|name| debugger.value(name));
    assert_eq!(values, ["1", "0", "not set"]);
}

#[test]
fn a_register_is_read_by_each_of_its_names() {
    let x86 = [
        ("eax", "4863 (0x12ff)"),
        ("al", "-1 (0xff)"),
        ("ah", "18 (0x12)"),
    ];
    for (lab, program, expected) in [
        ("x86", "mov eax, 0x12ff", &x86[..]),
        ("vector", "li $t0, 42", &[("$t0", "42")]),
    ] {
        let mut debugger = Debugger::new(lab, program);
        let readings = debugger.page.seek(u64::MAX).readings;
        for (name, value) in expected {
            let reading = readings.iter().find(|reading| reading.name == *name);
            assert_eq!(english(&reading.unwrap().value), *value);
        }
    }
}

/// Whatever is marked as changed was written, so the next step must lead back to it.
#[test]
fn every_change_in_an_example_is_found_as_a_write() {
    for lab in ["gpu", "intrinsics", "threads", "mpi", "mapreduce"] {
        for example in Page::at(lab).form.examples.iter().take(2) {
            let mut page = Page::at(&format!("{lab}?example={}", example.value));
            let steps = page.frame.as_ref().unwrap().steps;
            for step in (1..steps.min(90)).step_by(3) {
                page.seek(step);
                let is_scalar = |entry: &Entry| entry.changed && entry.is_open.is_none();
                let changed: Vec<Entry> = entries(&page).into_iter().filter(is_scalar).collect();
                for write in changed.into_iter().filter_map(|entry| entry.last_write) {
                    page.seek(step + 1);
                    page.send(write.edits);
                    let frame = page.frame.as_ref().unwrap();
                    // A pause is inside the step after the frame's.
                    let is_paused = frame.debugging.as_ref().unwrap().statement.is_some();
                    let found = frame.step + u64::from(is_paused);
                    assert!(
                        found >= step,
                        "{} in {lab} {}",
                        english(&write.label),
                        example.value
                    );
                }
            }
        }
    }
}

/// Each writes 0 to `a[#]`, which holds 0 already.
const WAYS_TO_WRITE: [&str; 7] = [
    "a[#] = 0;",
    "*(alias + #) = 0;",
    "((char*)a)[4 * # + 3] = 0;",
    "memset(a + #, 0, 4);",
    "memcpy(&a[#], &zero, 4);",
    "sscanf(\"0\", \"%d\", a + #);",
    "std::fill(a + #, a + # + 1, 0);",
];

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn going_back_again_and_again_visits_every_write_and_no_other(
        writes in prop::collection::vec((0..WAYS_TO_WRITE.len(), 0..3_usize), 1..14),
    ) {
        let mut program = "#include <algorithm>\n#include <stdio.h>\n#include <string.h>\n\
                           int a[3], zero, *alias = a;\nint main() {\n".to_owned();
        let mut expected = Vec::new();
        for (line, &(way, index)) in (6..).zip(&writes) {
            program += &WAYS_TO_WRITE[way].replace('#', &index.to_string());
            program += "\n";
            if index == 1 {
                expected.insert(0, line);
            }
        }
        let mut debugger = Debugger::new("intrinsics", &(program + "return 0; // end\n}"));
        debugger.go_to("// end");
        debugger.unfold(&["a"]);
        for line in expected {
            debugger.go_back("[1]");
            prop_assert_eq!(debugger.frame().cursor.ran, Some(line));
        }
        let step = debugger.frame().step;
        debugger.go_back("[1]");
        prop_assert_eq!(debugger.frame().step, step);
    }
}

#[test]
fn bit_fields_and_long_doubles_show_their_values() {
    let program = "struct Flags { unsigned low : 3; int high : 9; };
        int main() {
          struct Flags flags = {5, -100};
          long double half = 0.5L, third = 1.0L / 3;
          return flags.low > half + third + 9; // end
        }";
    let mut debugger = Debugger::new("threads", program);
    debugger.go_to("// end");
    debugger.unfold(&["flags"]);
    let values = ["low", "high", "half"].map(|name| debugger.value(name));
    assert_eq!(values, ["5", "-100", "0.5"]);
    assert!(debugger.value("third").starts_with("≈ 0.3333"));
}
