//! Getting about in a run, the launch form and pinning.

use lockstep_conformance::*;
use lockstep_protocol::{Body, Edit};
use serde_json::json;

const ADD: &str = "__global__ void add(const float *a, const float *b, float *c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}";

fn narration(page: &Page) -> String {
    page.frame
        .iter()
        .flat_map(|frame| &frame.narration)
        .map(|text| CATALOGS[0].text(text))
        .collect()
}

fn variable(page: &Page, name: &str) -> Option<String> {
    let Body::Variables(variables) = &page.panel("variables").body else {
        panic!()
    };
    variables
        .iter()
        .find(|variable| variable.name == name)
        .unwrap()
        .value
        .clone()
}

fn stride(page: &mut Page, which: usize, forward: bool) -> u64 {
    let stride = page.frame.as_ref().unwrap().strides[which].clone();
    page.send(vec![
        if forward { stride.forward } else { stride.back }.unwrap(),
    ]);
    page.frame.as_ref().unwrap().step
}

fn offered(page: &Page, panel: &str) -> Vec<Edit> {
    let notes = &page.panel(panel).notes;
    notes
        .iter()
        .flat_map(|note| &note.actions)
        .next()
        .unwrap()
        .edits
        .clone()
}

#[test]
fn strides_stop_at_each_warp_and_each_barrier_both_ways() {
    let mut page = Page::at("#/gpu?step=0");
    let warps = [0; 5].map(|_| stride(&mut page, 0, true));
    page.seek(0);
    let barriers = [0; 3].map(|_| stride(&mut page, 1, true));
    // The first stop is the launch, and a block has two warps.
    assert_eq!(barriers, [warps[0], warps[2], warps[4]]);
    assert_eq!(
        (stride(&mut page, 0, false), stride(&mut page, 1, false)),
        (warps[3], warps[2])
    );
}

#[test]
fn any_thread_can_be_followed_without_a_new_run() {
    let mut page = Page::at("#/gpu?example=daxpy");
    page.edit("block", "2");
    page.edit("thread", "37");
    assert!(
        narration(&page).contains("warp 1 in block 2"),
        "{}",
        narration(&page)
    );
    assert_eq!(
        (variable(&page, "i"), page.runs),
        (Some((2 * 64 + 37).to_string()), 1)
    );
}

#[test]
fn every_picture_can_be_drawn_anywhere_in_a_run() {
    let stops: u64 = std::env::var("STOPS").map_or(8, |stops| stops.parse().unwrap());
    let files = ["c", "cuda"].into_iter().flat_map(|folder| {
        std::fs::read_dir(repository().join("tests/conformance/data").join(folder)).unwrap()
    });
    let paths = files.map(|entry| entry.unwrap().path());
    let programs = paths
        .filter(|path| {
            path.extension()
                .is_some_and(|ending| ["c", "cpp", "cu"].iter().any(|known| ending == *known))
        })
        .map(|path| std::fs::read_to_string(path).unwrap());
    let least = [
        "int main() {}",
        "int main() { puts(\"总和\"); }",
        "__global__ void k() {} int main() { k<<<1, 1>>>(); }",
    ];
    for program in least.map(String::from).into_iter().chain(programs) {
        let mut page = Page::at("#/gpu");
        page.edit("program", &program);
        let Some(steps) = page.frame.as_ref().map(|frame| frame.steps) else {
            continue;
        };
        for stop in 0..=stops {
            page.edit(
                ["thread", "array", "access", "offset"][stop as usize % 4],
                &(stop * 7 % 16).to_string(),
            );
            assert!(
                !page.seek(steps * stop / stops).narration.is_empty(),
                "{program}"
            );
            assert_worded(&page);
        }
    }
}

#[test]
fn a_declaration_that_faults_leaves_its_variable_unset() {
    let page = Page::at("#/gpu?example=bounds-bug");
    assert_eq!(
        (variable(&page, "i"), variable(&page, "degrees")),
        (Some("101".into()), None)
    );
}

#[test]
fn a_lone_kernel_is_launched_from_the_form() {
    let config = json!({"lab": "gpu", "program": ADD, "grid": 2, "threads": 32, "arguments": "index, ones, zeros, 5"});
    assert!(run(&config).stdout.ends_with("c: 1 2 3 4 5 0 0 0 ...\n"));
    assert_refused(
        json!({"lab": "gpu", "program": ADD, "arguments": "twos"}),
        "twos",
    );
    assert_refused(
        json!({"lab": "gpu", "program": ADD, "kernel": "sub"}),
        "add",
    );

    let mut page = Page::at("#/gpu?example=kernel-only");
    let before = run(&page.form.link.as_str().into()).stdout;
    page.send(offered(&page, "output"));
    assert!(page.value("program").contains("int main()"));
    assert_eq!(run(&page.form.link.as_str().into()).stdout, before);
}

#[test]
fn a_pinned_run_outlives_the_example_and_travels_in_the_link() {
    let mut page = Page::at("#/gpu?example=transpose-naive");
    page.send(offered(&page, "comparison"));
    let headline = |page: &Page| page.panel("comparison").headline.clone().unwrap().key;
    assert_eq!(headline(&page), "pin.same");
    page.edit("example", "transpose-padded");
    assert_eq!(page.form.example.as_deref(), Some("transpose-padded"));
    assert_eq!(headline(&Page::at(&page.form.link)), "pin.down");
}
