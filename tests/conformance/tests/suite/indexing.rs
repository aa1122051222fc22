use lockstep_conformance::*;
use lockstep_core::Status;
use lockstep_protocol::Edit;
use proptest::prelude::*;
use serde_json::{Value, json};

#[track_caller]
fn check(link: &str, expected: Value) {
    let found = results(format!("#/indexing?{link}").into());
    for (pointer, value) in expected.as_object().unwrap() {
        assert_eq!(
            found.pointer(&format!("/{pointer}")),
            Some(value),
            "{pointer} of {link}"
        );
    }
}

/// Kirk, Hwu and El Hajj, Programming Massively Parallel Processors, 4th edition: exercises 3 to 5
/// of chapter 3, and 2, 3 and 9 of chapter 4. The answers are the community's, at
/// github.com/tugot17/pmpp.
#[test]
fn published_answers() {
    check(
        "size=300x150&block_dim=16x32",
        json!({"grid_dim": [19, 5, 1], "blocks": 95, "threads": 48_640, "idle_threads": 48_640 - 45_000}),
    );
    check("size=400x500&element=10,20", json!({"thread/index": 8010}));
    check(
        "size=400x500x300&element=10,20,5",
        json!({"thread/index": 1_008_010}),
    );
    check(
        "size=2000&block_dim=512",
        json!({"threads": 2048, "warps": 64, "divergent_warps": 1, "idle_warps": 1}),
    );
    assert_refused(
        "#/indexing?size=1024x1024&block_dim=32x32&limits=1.x".into(),
        "the 512 threads",
    );
}

/// What a launch does, thread by thread.
#[derive(Default)]
struct Enumeration {
    /// Each warp's lanes, as whether they have an element.
    warps: Vec<Vec<bool>>,
    /// Each thread as the results would give it.
    threads: Vec<Value>,
    /// The steps at which blocks begin.
    block_starts: Vec<u64>,
}

fn indices([width, height, depth]: [u64; 3]) -> Vec<[u64; 3]> {
    let mut all = Vec::new();
    for z in 0..depth {
        for y in 0..height {
            all.extend((0..width).map(|x| [x, y, z]));
        }
    }
    all
}

fn enumerate(data: [u64; 3], block: [u64; 3], grid: [u64; 3]) -> Enumeration {
    let mut found = Enumeration::default();
    let elements = indices(data);
    for block_idx in indices(grid) {
        found.block_starts.push(found.warps.len() as u64 + 1);
        for (warp, threads) in indices(block).chunks(32).enumerate() {
            let mut lanes = Vec::new();
            for (lane, thread_idx) in threads.iter().enumerate() {
                let position =
                    [0, 1, 2].map(|axis| block_idx[axis] * block[axis] + thread_idx[axis]);
                let index = elements
                    .binary_search_by(|element| element.iter().rev().cmp(position.iter().rev()))
                    .ok();
                lanes.push(index.is_some());
                found.threads.push(json!({
                    "block_idx": block_idx, "thread_idx": thread_idx, "position": position,
                    "index": index, "warp": warp, "lane": lane,
                }));
            }
            found.warps.push(lanes);
        }
    }
    found
}

fn diverges(lanes: &[bool]) -> bool {
    lanes.contains(&true) && lanes.contains(&false)
}

/// The steps that a stride stops at, from where the page is.
fn stops(page: &mut Page, stride: usize, forward: bool) -> Vec<u64> {
    let next = || {
        let stride = page.frame.as_ref().unwrap().strides[stride].clone();
        page.send(vec![if forward { stride.forward } else { stride.back }?]);
        Some(page.frame.as_ref().unwrap().step)
    };
    std::iter::from_fn(next).collect()
}

fn text(dim: [u64; 3]) -> String {
    dim.map(|length| length.to_string()).join("x")
}

#[test]
fn the_picture_of_76_by_62_has_31_divergent_warps() {
    let warps = enumerate([76, 62, 1], [16, 16, 1], [5, 4, 1]).warps;
    assert_eq!(
        (
            warps.len(),
            warps.iter().filter(|lanes| diverges(lanes)).count()
        ),
        (160, 31)
    );
    check(
        "example=picture",
        json!({"blocks": 20, "warps": 160, "divergent_warps": 31}),
    );
    assert!(
        Page::at("#/indexing")
            .notes("working")
            .contains("3 × 8 + 1 × 7 = 31")
    );
}

#[test]
fn a_thread_and_its_element_pick_each_other() {
    let mut page = Page::at("#/indexing?example=thread-514");
    assert!(page.notes("thread").contains("x = 1 × 512 + 2 = 514"));
    page.edit("element", "1100");
    assert_eq!(
        [page.value("block_idx"), page.value("thread_idx")],
        ["2", "76"]
    );
    assert!(page.notes("thread").contains("warp 2, lane 12"));
    page.send(vec![
        Edit::set("block_idx", 3),
        Edit::set("thread_idx", 500),
    ]);
    assert_eq!(page.value("element"), "");
    assert!(
        page.notes("thread")
            .contains("idle: x = 2036 fails the check x < 2000")
    );
}

#[test]
fn a_grid_that_is_too_small_says_what_it_misses() {
    let report = run(&"#/indexing?size=76x62&grid_dim=4x3&element=70,5".into());
    assert_eq!(
        (report.status, &report.results["thread"]),
        (Status::Finished, &Value::Null)
    );
    let complaint = complaints(&report);
    assert!(
        complaint.starts_with(
            "uncovered: No thread covers 1640 elements: any with x from 64 to 75, or y from 48 to 61."
        ),
        "{complaint}"
    );
}

#[test]
fn sizes_are_read_as_people_write_them() {
    for size in [
        "1920x1080",
        "1,920 × 1,080",
        "(1920, 1080)",
        "dim3(1920,1080)",
        "１９２０＊１０８０",
        "1920 1080 1",
    ] {
        assert_eq!(
            results(json!({"lab": "indexing", "size": size}))["grid_dim"],
            json!([120, 68, 1]),
            "{size}"
        );
    }
    assert_eq!(
        results(json!({"lab": "indexing", "size": [1920, 1080]}))["blocks"],
        8160
    );
    check("size=1,000", json!({"blocks": 4}));
    for (link, why) in [
        ("size=256,256", "ambiguous"),
        ("size=1x2x3x4", "not one to three"),
        ("size=5x0", "along y, 0 is out of range"),
    ] {
        assert_refused(format!("#/indexing?{link}").into(), why);
    }
}

#[test]
fn launch_limits_are_the_real_ones() {
    for (allowed, refused) in [
        ("block_dim=32x32", "block_dim=32x33"),
        ("block_dim=1x1x64", "block_dim=1x1x65"),
        ("block_dim=512&limits=1.x", "block_dim=513&limits=1.x"),
        ("grid_dim=1x65535", "grid_dim=1x65536"),
        ("grid_dim=65535&limits=2.x", "grid_dim=65536&limits=2.x"),
        ("grid_dim=1x1x2&limits=2.x", "grid_dim=1x1x2&limits=1.x"),
        ("size=2147483647&block_dim=1", "size=2147483648&block_dim=1"),
    ] {
        let is_drawn = |link| Page::at(&format!("#/indexing?{link}")).frame.is_some();
        assert!(is_drawn(allowed) && !is_drawn(refused), "{refused}");
    }
    assert_refused(
        "#/indexing?size=2^25&limits=1.x".into(),
        "takes 131072 blocks",
    );
    assert_refused(
        "#/indexing?grid_dim=2147483647x65535x65535".into(),
        "more threads than this lab’s limit",
    );
}

#[test]
fn a_trillion_elements_are_counted_and_searched_by_formula() {
    let mut page = Page::at("#/indexing?size=1000000000001&block_dim=1024&step=0");
    assert_eq!(page.frame.as_ref().unwrap().steps, 976_562_501 * 32);
    assert_eq!(stops(&mut page, 1, true), [1_000_000_000_000 / 32 + 1]);
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn formulas_agree_with_an_enumeration(
        data in [1..40u64, 1..12u64, 1..6u64],
        block in [1..20u64, 1..6u64, 1..4u64],
        grid in [1..5u64, 1..4u64, 1..4u64],
        pick: prop::sample::Index,
    ) {
        let Enumeration { warps, threads, block_starts } = enumerate(data, block, grid);
        let thread = pick.get(&threads);
        let working = warps.iter().flatten().filter(|&&works| works).count();
        let divergent: Vec<u64> = (1..).zip(&warps).filter(|(_, lanes)| diverges(lanes)).map(|(step, _)| step).collect();
        let config = json!({
            "lab": "indexing", "size": text(data), "block_dim": text(block), "grid_dim": text(grid),
            "block_idx": thread["block_idx"], "thread_idx": thread["thread_idx"],
        });
        prop_assert_eq!(results(config.clone()), json!({
            "grid_dim": grid,
            "blocks": block_starts.len(),
            "threads": threads.len(),
            "idle_threads": threads.len() - working,
            "uncovered_elements": indices(data).len() - working,
            "warps": warps.len(),
            "divergent_warps": divergent.len(),
            "idle_warps": warps.iter().filter(|lanes| !lanes.contains(&true)).count(),
            "thread": thread,
        }));
        let mut page = Page::at(&lockstep_core::link(params(&config)).unwrap());
        assert_worded(&page);
        for (stride, expected) in [block_starts, divergent].into_iter().enumerate() {
            page.seek(0);
            prop_assert_eq!(&stops(&mut page, stride, true), &expected);
            prop_assert_eq!(stops(&mut page, stride, false), expected.into_iter().rev().skip(1).collect::<Vec<_>>());
        }
    }
}
