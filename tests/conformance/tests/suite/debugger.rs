//! Breakpoints, stepping and the call stack. Each count is plain from the program's text.

use lockstep_conformance::{CATALOGS, Page, assert_worded};
use lockstep_protocol::debugging::Motion::{self, Back, Forward, Into, Out, Over, ToLine};
use lockstep_protocol::{Body, Frame, Pin};

const C_LABS: [&str; 4] = ["gpu", "intrinsics", "threads", "mpi?ranks=1"];

const LOOPS: &str = "#include <stdio.h>
int twice(int x) {
  return 2 * x;
}
int main() {
  int sum = 0;
  for (int i = 0; i < 40; i++) {
    int square = i * i;
    // A comment.

    sum += twice(square); sum++;
  }
  for (int j = 0; j < 25; j++) sum += j;
  int k = 0;
  while (k < 12) k++;
  for (int a = 0; a < 3; a++) for (int b = 0; b < 5; b++) if (b) sum--;
  switch (k) {
    case 1: sum++; break; case 12: sum--; break;
  }
  printf(\"%d\", sum);
}";

const FIBONACCI: &str = "int fib(int n) {
  if (n < 2)
    return n;
  return fib(n - 1) + fib(n - 2);
}
int main() {
  int a = fib(12);
  int b = fib(4);
  return a + b - 147;
}";

/// The program, at its start.
fn debugging(lab: &str, program: &str, breakpoints: &str) -> Page {
    let mut page = Page::at(&format!("#/{lab}"));
    page.edit("program", program);
    page.edit("breakpoints", breakpoints);
    assert!(page.frame.is_some(), "{:?}", page.form.diagnostics);
    page.seek(0);
    page
}

fn paused_at(frame: &Frame) -> Option<u32> {
    frame.debugging.as_ref().unwrap().paused_at
}

/// The frame at each breakpoint, when Play goes `pace` steps at a time.
fn stops_at_pace(page: &mut Page, pace: u64) -> Vec<Frame> {
    let mut frame = page.seek(0);
    let mut stops = Vec::new();
    while frame.step < frame.steps {
        frame = page.run_to(frame.step.saturating_add(pace));
        if frame.at_breakpoint {
            assert_worded(page);
            stops.push(frame.clone());
        }
    }
    stops
}

fn stops(page: &mut Page) -> Vec<Frame> {
    stops_at_pace(page, u64::MAX)
}

fn lines_after(page: &mut Page, motions: &[Motion]) -> Vec<u32> {
    let go = |&motion: &Motion| paused_at(&page.go(motion)).unwrap_or(0);
    motions.iter().map(go).collect()
}

fn sentence(frame: &Frame) -> String {
    CATALOGS[0].text(frame.narration.last().unwrap())
}

fn stack(page: &Page) -> Vec<String> {
    let Body::Stack(rows) = &page.panel("stack").body else {
        panic!("the stack is another kind of panel");
    };
    rows.iter().map(|row| CATALOGS[0].text(&row.text)).collect()
}

fn value(frame: &Frame, name: &str) -> String {
    let panel = frame.pictures.iter().find(|panel| panel.id == "variables");
    let Body::Outline(rows) = &panel.unwrap().body else {
        panic!("the variables are another kind of panel");
    };
    let mut entries = rows.iter().flat_map(|row| &row.entries);
    let found = entries.find(|entry| CATALOGS[0].text(&entry.name) == name);
    let value = found.and_then(|entry| entry.value.as_ref());
    CATALOGS[0].text(value.unwrap_or_else(|| panic!("no variable is {name}")))
}

#[test]
fn a_breakpoint_stops_each_time_that_its_line_runs() {
    for lab in C_LABS {
        let mut page = debugging(lab, LOOPS, "");
        // Each breakpoint, the line that it stops at, and how often.
        for (breakpoint, line, count) in [
            (1, 3, 40),
            (6, 6, 1),
            (7, 7, 41),
            (9, 11, 40),
            (13, 13, 25),
            (15, 15, 12),
            (16, 16, 15),
            (18, 18, 1),
            (21, 0, 0),
        ] {
            page.edit("breakpoints", &breakpoint.to_string());
            let lines: Vec<_> = stops(&mut page).iter().flat_map(paused_at).collect();
            assert_eq!(lines, vec![line; count], "{lab}, line {breakpoint}");
        }
    }
}

#[test]
fn each_stop_shows_the_variables_of_its_round_at_any_pace() {
    for lab in C_LABS {
        let mut page = debugging(lab, LOOPS, "11");
        for pace in [1, 1000] {
            let stops = stops_at_pace(&mut page, pace);
            let squares: Vec<_> = stops.iter().map(|stop| value(stop, "square")).collect();
            let expected: Vec<_> = (0..40).map(|i| (i * i).to_string()).collect();
            assert_eq!(squares, expected, "{lab}");
        }
    }
}

#[test]
fn a_breakpoint_stops_late_in_a_long_loop_however_the_work_is_sliced() {
    let program = "int main() {\n int hits = 0;\n for (int i = 0; i < 200000; i++)\n  if (i % 70001 == 70000)\n   hits++;\n}";
    for lab in C_LABS {
        let mut page = debugging(lab, program, "5");
        page.hurried = true;
        let rounds: Vec<_> = stops(&mut page)
            .iter()
            .map(|stop| value(stop, "i"))
            .collect();
        assert_eq!(rounds, ["70000", "140001"], "{lab}");
    }
}

/// Asserts that each of `who` stops `rounds` times at the line, and nobody else does.
fn assert_each_stops(page: &mut Page, line: u32, who: &[&str], rounds: usize) {
    page.edit("breakpoints", &line.to_string());
    let mut told: Vec<String> = stops(page).iter().map(sentence).collect();
    told.sort();
    let each = |who| vec![format!("Paused before line {line}, in {who}."); rounds];
    assert_eq!(told, who.iter().flat_map(each).collect::<Vec<_>>());
}

const TEAM: &str = "#include <omp.h>
int total;
int work(int n) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += i;
  return sum;
}
int main() {
  #pragma omp parallel num_threads(3)
  {
    int mine = work(20);
    mine += work(30);
    #pragma omp atomic
    total += mine;
  }
  #pragma omp parallel for num_threads(3)
  for (int i = 0; i < 45; i++) work(0);
}";

const RING: &str = "#include <mpi.h>
int main() {
  MPI_Init(0, 0);
  int sum = 0, all;
  for (int i = 0; i < 10; i++) {
    MPI_Allreduce(&i, &all, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    sum += all;
  }
  MPI_Finalize();
}";

const KERNEL: &str = "__device__ int fact(int n) {
  if (n < 2) return 1;
  return n * fact(n - 1);
}
__global__ void fill(int* out) {
  int sum = fact(3);
  for (int i = 0; i < 5; i++) {
    __syncthreads();
    sum += i;
  }
  out[blockIdx.x * 64 + threadIdx.x] = sum;
}
int main() {
  int* out;
  cudaMalloc(&out, 512);
  fill<<<2, 64>>>(out);
  cudaDeviceSynchronize();
}";

#[test]
fn every_thread_rank_and_warp_stops() {
    let threads = ["thread 0", "thread 1", "thread 2"];
    let mut page = debugging("threads", TEAM, "");
    assert_each_stops(&mut page, 6, &threads, 50);
    assert_each_stops(&mut page, 15, &threads, 1);
    assert_each_stops(&mut page, 18, &threads, 15);

    let mut page = debugging("mpi?ranks=3", RING, "");
    assert_each_stops(&mut page, 6, &["rank 0", "rank 1", "rank 2"], 10);

    let warps = [
        "warp 0 of block 0",
        "warp 0 of block 1",
        "warp 1 of block 0",
        "warp 1 of block 1",
    ];
    let mut page = debugging("gpu", KERNEL, "");
    assert_each_stops(&mut page, 6, &warps, 1);
    assert_each_stops(&mut page, 9, &warps, 5);
    assert_each_stops(&mut page, 2, &warps, 3);
    assert_each_stops(&mut page, 17, &["the host"], 1);
}

#[test]
fn every_task_stops_for_each_of_its_records() {
    let mut page = Page::at("#/mapreduce?splits=2&text=a+b+c%0Ad+e+f%0Aa+b+c%0Ad+e+f");
    assert_each_stops(&mut page, 2, &["task M0", "task M1"], 2);
    assert_each_stops(&mut page, 3, &["task M0", "task M1"], 6);

    // The combiner calls `reduce`.
    page.edit("breakpoints", "7");
    page.seek(0);
    page.run_to(u64::MAX);
    assert_eq!(stack(&page), ["reduce line 7", "combine line 14"]);
    assert_eq!(lines_after(&mut page, &[Over, Over, Out]), [8, 9, 14]);
}

#[test]
fn steps_over_into_and_out_of_a_recursion() {
    for lab in C_LABS {
        let mut page = debugging(lab, FIBONACCI, "");
        assert_eq!(
            lines_after(&mut page, &[ToLine(8), Into, Over]),
            [8, 2, 4],
            "{lab}"
        );
        assert_eq!(lines_after(&mut page, &[Into, Into, Into]), [2, 4, 2]);
        assert_eq!(
            stack(&page),
            ["fib line 2", "fib line 4 × 2", "main line 8"]
        );
        assert_eq!(value(page.frame.as_ref().unwrap(), "n"), "2");

        // The way out of fib(2) leads to fib(3), and not into the fib(1) that comes next.
        assert_eq!(value(&page.go(Out), "n"), "3");
        assert_eq!(value(&page.go(Over), "n"), "4");
        assert_eq!(lines_after(&mut page, &[Out, Out, Over]), [8, 8, 9]);
        assert_eq!(value(page.frame.as_ref().unwrap(), "b"), "3");
        let end = page.go(Over);
        assert_eq!(end.step, end.steps);
    }
}

#[test]
fn stepping_stops_at_a_breakpoint_on_the_way() {
    let mut page = debugging("intrinsics", LOOPS, "3");
    assert_eq!(
        lines_after(&mut page, &[ToLine(11), Over, Out, Over, ToLine(13)]),
        [11, 3, 11, 7, 3]
    );
}

#[test]
fn stepping_stays_with_its_thread_rank_or_warp() {
    for (lab, program, line, lines) in [
        ("threads", TEAM, "12", &[13, 15][..]),
        ("mpi?ranks=3", RING, "6", &[7, 5, 6]),
        ("gpu", KERNEL, "8", &[9, 7, 8]),
    ] {
        let mut page = debugging(lab, program, line);
        page.run_to(u64::MAX);
        let second = sentence(&page.run_to(u64::MAX));
        let (_, who) = second.split_once(", in ").unwrap();
        page.edit("breakpoints", "");
        assert_eq!(sentence(page.frame.as_ref().unwrap()), second);
        for line in lines {
            let told = sentence(&page.go(Over));
            assert_eq!(told, format!("Paused before line {line}, in {who}"));
        }
    }
}

#[test]
fn the_host_steps_over_a_launch_or_into_it() {
    let mut page = debugging("gpu", KERNEL, "");
    assert_eq!(lines_after(&mut page, &[ToLine(16), Over]), [16, 17]);
    page.seek(0);
    assert_eq!(
        lines_after(&mut page, &[ToLine(16), Into, Into, Over, Into]),
        [16, 6, 2, 3, 2]
    );
    assert_eq!(stack(&page), ["fact line 2", "fact line 3", "fill line 6"]);
    assert_eq!(
        lines_after(&mut page, &[Out, Out, ToLine(11), ToLine(17)]),
        [3, 6, 11, 17]
    );
}

#[test]
fn a_plain_step_inside_a_long_one_is_a_statement() {
    let mut page = debugging("gpu", LOOPS, "8");
    for _ in 0..20 {
        page.run_to(u64::MAX);
    }
    assert_eq!(
        lines_after(&mut page, &[Forward, Forward, Back, Back]),
        [11, 3, 11, 8]
    );
    assert_eq!(value(page.frame.as_ref().unwrap(), "i"), "19");
}

#[test]
fn a_link_opens_at_its_pause_and_the_run_is_the_same_with_breakpoints() {
    for (lab, program) in [("gpu", KERNEL), ("threads", TEAM), ("mpi?ranks=3", RING)] {
        let mut plain = debugging(lab, program, "");
        let mut page = debugging(lab, program, "6");
        let stop = stops(&mut page).pop().unwrap();
        let statement = stop.debugging.as_ref().unwrap().statement.unwrap();
        let link = format!(
            "{}&step={}&statement={statement}",
            page.form.link, stop.step
        );
        assert_eq!(Page::at(&link).frame.as_ref(), Some(&stop), "{lab}");

        assert_eq!(page.findings, plain.findings);
        for step in [stop.step, stop.step + 1] {
            assert_eq!(page.seek(step).pictures, plain.seek(step).pictures);
        }
    }
}

#[test]
fn a_plain_step_goes_on_through_a_longer_pinned_run() {
    let mut page = debugging("intrinsics", LOOPS, "");
    page.edit(Pin::KEY, Pin::THIS);
    page.edit("program", "int main() {\n  return 0;\n}");
    page.edit("breakpoints", "2");
    page.seek(0);
    assert_eq!(paused_at(&page.run_to(u64::MAX)), Some(2));
    let steps = [Forward, Forward, Forward, Back].map(|motion| page.go(motion).step);
    assert_eq!(steps, [1, 2, 3, 2]);
}

#[test]
fn a_deep_stack_is_folded() {
    let program = "int odd(int n);
int even(int n) { return n ? odd(n - 1) : 1; }
int odd(int n) {
  if (n == 0)
    return 0;
  return even(n - 1);
}
int main() { return even(1001); }";
    let mut page = debugging("intrinsics", program, "5");
    page.run_to(u64::MAX);
    // There are 1,002 calls besides `main`, and 11 rows show one each.
    let stack = stack(&page);
    assert_eq!(stack[..2], ["odd line 5", "even line 2"]);
    assert_eq!(
        stack[8..],
        ["… 992 more …", "odd line 6", "even line 2", "main line 8"]
    );
}

#[test]
fn a_parallel_region_is_called_from_its_pragma() {
    let program = "int a[8];
int main() {
#pragma omp parallel num_threads(1)
  {
    a[0] = 1;
    a[1] = 2;
  }
}";
    let mut page = debugging("threads", program, "6");
    page.run_to(u64::MAX);
    assert_eq!(stack(&page), ["main line 6", "main line 3"]);
}

const X86: &str = "main:
    mov ecx, 3
    call down
    mov eax, 0
    ret
down:
    dec ecx
    jz done
    call down
done:
    ret";

const MIPS: &str = "main:
    li $a0, 3
    jal down
    li $v0, 10
    syscall
down:
    addi $a0, $a0, -1
    beqz $a0, done
    addi $sp, $sp, -4
    sw $ra, 0($sp)
    jal down
    lw $ra, 0($sp)
    addi $sp, $sp, 4
done:
    jr $ra";

#[test]
fn assembly_calls_are_stepped_over_and_out_of() {
    for (lab, program, call, after, last) in [("x86", X86, 9, 11, 11), ("vector", MIPS, 11, 12, 15)]
    {
        let mut page = debugging(lab, program, "");
        assert_eq!(lines_after(&mut page, &[Over, Over]), [3, 4], "{lab}");
        page.seek(0);
        assert_eq!(
            lines_after(&mut page, &[Over, Into, ToLine(last)]),
            [3, 7, last]
        );
        let calls = [
            format!("down line {last}"),
            format!("down line {call} × 2"),
            "main line 3".to_owned(),
        ];
        assert_eq!(stack(&page), calls);
        assert_eq!(lines_after(&mut page, &[Out, Out, Out]), [after, after, 4]);
    }
}

#[test]
fn assembly_breakpoints_stop_on_the_first_line_and_on_labels() {
    let array = ".scalar k\nADD A, 1\nup:\nADD k, 1\nIF k < 5 GOTO up\nHALT";
    let bsp = "ARRAY A(16)\nA = 1\nDO K = 1, 5\n\nA = A + K\nEND\nPRINT A";
    for (lab, program, breakpoints, expected) in [
        ("x86", X86, "1 6", &[2, 7, 7, 7][..]),
        ("vector", MIPS, "1 6", &[2, 7, 7, 7]),
        ("array", array, "1 3", &[2, 4, 4, 4, 4, 4]),
        ("bsp", bsp, "1 4 7", &[2, 5, 5, 5, 5, 5, 7]),
    ] {
        let mut page = debugging(lab, program, breakpoints);
        for pace in [1, 1000] {
            let stops = stops_at_pace(&mut page, pace);
            let lines: Vec<_> = stops.iter().flat_map(paused_at).collect();
            assert_eq!(lines, expected, "{lab}");
        }
    }
    let mut page = debugging("bsp", bsp, "");
    assert_eq!(
        lines_after(&mut page, &[Over, Over, Over, ToLine(7)]),
        [2, 3, 5, 7]
    );
    assert!(!page.seek(0).debugging.unwrap().has_calls);
}

/// Calls `check` on each example of these labs that is quick to run.
fn each_example(labs: &[&str], check: fn(&mut Page)) {
    for lab in labs {
        let mut page = Page::at(&format!("#/{lab}"));
        for example in page.form.examples.clone() {
            page.edit("example", &example.value);
            if page.frame.as_ref().is_some_and(|frame| frame.steps < 5000) {
                println!("{lab}: {}", example.value);
                check(&mut page);
            }
        }
    }
}

/// A pause shows a machine in the middle of a step, which no other test draws.
#[test]
fn every_example_can_be_stepped_through_and_drawn() {
    let others = ["mapreduce", "x86", "vector", "array", "bsp"];
    each_example(&[&C_LABS[..3], &["mpi"], &others].concat(), |page| {
        let Frame { step, steps, .. } = page.frame.clone().unwrap();
        for start in [0, step.saturating_sub(2), steps.saturating_sub(2)] {
            page.seek(start);
            for motion in [Into, Into, Forward, Over, Into, Back, Out, Over] {
                page.go(motion);
                assert_worded(page);
            }
        }
    });
}

/// If a probe changed how a machine runs, a scout from far back would lose count of the steps.
#[test]
fn a_late_breakpoint_is_found_at_the_same_place_from_near_and_far() {
    each_example(&["gpu", "intrinsics", "threads", "mpi"], |page| {
        let program = page.value("program");
        let before = &program[..program.rfind("printf").unwrap_or(0)];
        let line = before.matches('\n').count() + 1;
        page.edit("breakpoints", &line.to_string());
        page.seek(0);
        let from_afar = page.run_to(u64::MAX);
        assert!(from_afar.at_breakpoint || from_afar.step == from_afar.steps);
        page.seek(from_afar.step.saturating_sub(1));
        assert!(page.run_to(u64::MAX) == from_afar);
    });
}
