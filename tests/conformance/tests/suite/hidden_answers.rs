//! A frame whose answer is hidden tells nothing of the steps to come, in any lab.

use lockstep_conformance::*;
use lockstep_protocol::{Body, Frame, LabId, Named, Pin, Request};

fn hidden(link: &str) -> Page {
    let mut page = Page::default();
    page.hides_answers = true;
    page.open(link);
    page
}

fn frame(page: &Page) -> &Frame {
    page.frame.as_ref().unwrap()
}

fn is_hidden(page: &Page) -> bool {
    frame(page).withheld.is_some()
}

fn assert_tells_nothing(page: &Page, link: &str) {
    assert!(is_hidden(page) && frame(page).fault.is_none(), "{link}");
    assert_worded(page);
    for panel in &frame(page).pictures {
        let place = format!("{} of {link}", panel.id);
        assert!(panel.headline.is_none() && panel.id != "checks", "{place}");
        let is_judged = panel.notes.iter().any(|note| note.verdict.is_some());
        assert!(!is_judged, "{place}");
        match &panel.body {
            Body::Gantt(chart) => {
                let now = chart.now.unwrap_or(u64::MAX);
                let mut spans = chart.spans.iter();
                assert!(spans.all(|span| span.time.end <= now), "{place}");
            }
            Body::Timelines(chart) => {
                let now = chart.now.unwrap();
                let mut spans = chart.spans.iter();
                assert!(spans.all(|span| span.time.end <= now), "{place}");
            }
            Body::Network(network) => {
                assert!(network.route.len() <= network.travelled as usize + 1);
            }
            Body::Figures(_) | Body::Chart(_) => panic!("{place}"),
            _ => {}
        }
    }
}

fn assert_hidden_until_the_end(link: &str) {
    let mut page = hidden(link);
    assert_eq!(frame(&page).step, 0, "{link}");
    assert_tells_nothing(&page, link);
    let steps = frame(&page).steps;
    for step in [1, 2, steps / 2, steps.saturating_sub(1)] {
        if step < steps {
            page.seek(step);
            assert_tells_nothing(&page, link);
        }
    }
    let last = page.seek(steps);
    assert!(last.withheld.is_none(), "{link}");
    assert!(page.seek(0).withheld.is_none(), "{link}");
}

#[test]
fn each_lab_hides_its_answer_until_the_end_of_the_run() {
    for lab in LabId::ALL {
        assert_hidden_until_the_end(lab.name());
    }
}

#[test]
fn so_does_every_example() {
    for lab in LabId::ALL {
        for example in Page::at(lab.name()).form.examples {
            assert_hidden_until_the_end(&format!("#/{}?example={}", lab.name(), example.value));
        }
    }
}

#[test]
fn runs_that_differ_only_in_what_is_to_come_look_the_same() {
    let source = |tail: &str| {
        let program = format!(
            "#include <stdio.h>\nint main() {{ int a = 1;\na++;\na++;\na++;\na++;\n{tail} }}"
        );
        lockstep_core::write_link("threads", [("program", program.as_str())].into_iter())
    };
    let short = source("return 0;");
    let faulty = source("puts(\"x\");\nint *p = 0;\nreturn *p;");
    for (one, other) in [
        ("#/pipeline?tasks=6", "#/pipeline?tasks=9"),
        ("#/banks?n=8", "#/banks?n=64"),
        (
            "#/speedup?model=pipeline&n=5",
            "#/speedup?model=pipeline&n=11",
        ),
        (
            "#/speedup?model=amdahl&processors=16",
            "#/speedup?model=amdahl&processors=64",
        ),
        (&short, &faulty),
    ] {
        let mut one = hidden(one);
        let mut other = hidden(other);
        for step in 0..3 {
            let one = one.seek(step);
            let other = other.seek(step);
            assert_eq!(one.pictures.len(), other.pictures.len());
            for (one, other) in one.pictures.iter().zip(&other.pictures) {
                assert_eq!(CATALOGS[0].text(&one.title), CATALOGS[0].text(&other.title));
                assert_eq!(one.body, other.body);
                assert_eq!(one.notes, other.notes);
            }
            assert_eq!(one.narration, other.narration);
        }
    }
}

#[test]
fn a_new_run_is_hidden_again_but_another_view_of_the_same_run_is_not() {
    let mut page = hidden("#/multistage?step=1");
    assert_eq!(frame(&page).step, 1);
    page.ask(Request::ShowAnswer);
    assert_eq!(page.frame, Page::at("#/multistage?step=1").frame);
    page.edit("input", "3");
    assert!(!is_hidden(&page));
    page.edit("network", "cube");
    assert!(is_hidden(&page) && frame(&page).step == 0);
}

#[test]
fn a_run_that_opens_at_its_end_waits_to_be_asked() {
    for link in ["#/routing?from=3&to=3", "#/routing?to=1&step=1"] {
        let mut page = hidden(link);
        assert!(is_hidden(&page));
        page.ask(Request::ShowAnswer);
        assert!(!is_hidden(&page));
        page.ask(Request::HideAnswer);
        assert!(is_hidden(&page) && frame(&page).step == 0);
    }
}

#[test]
fn a_pinned_run_is_hidden_too_until_the_longer_run_has_ended() {
    let mut page = hidden("#/pipeline?tasks=9");
    page.edit(Pin::KEY, Pin::THIS);
    page.edit("tasks", "2");
    assert_eq!(frame(&page).step, 0);
    // With stages of 1, 1, 3 and 1 cycles, two tasks take 9 cycles, and nine take 30.
    for step in [0, 9, 29] {
        let frame = page.seek(step);
        assert!(frame.withheld.is_some());
        assert_eq!(frame.pinned.unwrap().pictures[0].headline, None);
    }
    assert!(page.seek(30).withheld.is_none());
}
