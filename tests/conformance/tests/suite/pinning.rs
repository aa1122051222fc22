//! Pin and compare, in the engine.

use lockstep_conformance::*;
use lockstep_core::{Params, Session, Status};
use lockstep_protocol::{Address, Body, Edit, LabId, Named, Outcome, Pin, Request};
use proptest::prelude::*;

fn pinned_at(link: &str) -> Page {
    let mut page = Page::at(link);
    page.edit(Pin::KEY, Pin::THIS);
    page
}

/// The textbook's 80 cycles with chaining are pinned, and its 143 without are live.
fn unchained() -> Page {
    let mut page = pinned_at("#/vector");
    page.edit("chaining", "0");
    page
}

fn ratio(page: &Page) -> String {
    let summary = page.panel(Pin::SUMMARY);
    let headline = summary.headline.as_ref().unwrap();
    [&summary.title, headline]
        .map(|text| CATALOGS[0].text(text))
        .join(": ")
}

/// The summary's pinned value, live value and ratio under a heading, if it has that heading.
fn figure(page: &Page, heading: &str) -> Option<Vec<String>> {
    let Body::Table(table) = &page.panel(Pin::SUMMARY).body else {
        return None;
    };
    let mut headings = table.columns.iter();
    let column = headings.position(|label| CATALOGS[0].text(label) == heading)?;
    let rows = table.rows.iter();
    Some(rows.map(|row| CATALOGS[0].value(&row[column])).collect())
}

fn changes(page: &Page) -> Vec<String> {
    let changes = page.form.pin.iter().flat_map(|pin| &pin.changes);
    changes.map(|change| CATALOGS[0].text(change)).collect()
}

fn pinned_link(page: &Page) -> String {
    let params = Params::from_link(&page.form.link);
    params.get(Pin::KEY).unwrap().to_owned()
}

#[test]
fn the_summary_has_the_change_the_ratio_and_only_the_figures_that_differ() {
    let page = unchained();
    assert_eq!(changes(&page), ["Chaining: on → off"]);
    assert_eq!(ratio(&page), "Cycles: Up 1.79×");
    assert_eq!(figure(&page, "Cycles").unwrap(), ["80", "143", "1.79"]);
    assert_eq!(figure(&page, "Instructions"), None);
}

#[test]
fn every_lab_compares_two_of_its_examples_and_its_link_holds_both() {
    for lab in LabId::ALL {
        let mut page = pinned_at(lab.name());
        assert!(ratio(&page).ends_with("The same"), "{}", lab.name());
        assert_worded(&page);
        let first = pinned_link(&page);
        page.edit("example", &page.form.examples[1].value.clone());
        assert_eq!(pinned_link(&page), first);
        assert_worded(&page);

        let reopened = Page::at(&page.form.link);
        assert!(reopened.frame == page.frame, "{}", lab.name());
        assert!(reopened.pinned == page.pinned, "{}", lab.name());
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn each_run_is_at_the_shared_step_or_at_its_end(
        tasks in [1..12u32, 1..12u32],
        steps in prop::collection::vec(0..50u64, 1..6),
        hurried: bool,
    ) {
        let links = tasks.map(|tasks| format!("#/pipeline?stages=1+1+3+1&tasks={tasks}"));
        let mut alone = links.clone().map(|link| Page::at(&link));
        let mut page = pinned_at(&links[0]);
        page.hurried = hurried;
        page.edit("tasks", &tasks[1].to_string());
        // The first task takes 6 steps, and each later one waits 3 for the slowest stage.
        let longer = 6 + 3 * u64::from(tasks[0].max(tasks[1]) - 1);
        let opening = alone[1].frame.as_ref().unwrap().step;
        prop_assert_eq!(page.frame.as_ref().unwrap().step, opening);
        for step in steps {
            let frame = page.seek(step);
            prop_assert_eq!((frame.step, frame.steps), (step.min(longer), longer));
            prop_assert!(frame.pinned.unwrap().pictures == alone[0].seek(step).pictures);
            prop_assert!(frame.pictures == alone[1].seek(step).pictures);
        }
    }
}

#[test]
fn a_swap_keeps_the_step_and_a_pin_never_holds_a_pin() {
    let mut page = unchained();
    page.seek(120);
    page.edit(Pin::KEY, Pin::SWAP);
    assert_eq!(page.value("chaining"), "1");
    assert_eq!(ratio(&page), "Cycles: Down 1.79×");
    let frame = page.frame.clone().unwrap();
    assert_eq!(frame.step, 120);
    assert!(CATALOGS[0].text(&frame.narration[0]).starts_with("Ended"));

    page.edit(Pin::KEY, &page.form.link.clone());
    assert_eq!(Address::new(&pinned_link(&page)).get(Pin::KEY), None);
    page.send(Pin::edit(None));
    assert_eq!(page.form, Page::at("#/vector").form);
    assert!(page.pinned.is_none() && page.frame.unwrap().pinned.is_none());
}

#[test]
fn a_pin_takes_its_place_among_edits_that_arrive_together() {
    let mut page = Page::at("#/vector");
    page.send(vec![
        Edit::set("chaining", 0),
        Edit::set(Pin::KEY, Pin::THIS),
        Edit::set("chaining", 1),
    ]);
    assert_eq!(figure(&page, "Cycles").unwrap(), ["143", "80", "0.56"]);
}

#[test]
fn a_linked_step_is_checked_against_the_longer_run() {
    let mut page = unchained();
    page.edit(Pin::KEY, Pin::SWAP);
    let within = Page::at(&format!("{}&step=120", page.form.link));
    assert_eq!(within.form.diagnostics, []);
    assert_eq!(within.frame.unwrap().step, 120);
    let past = Page::at(&format!("{}&step=9999", page.form.link));
    assert_eq!(past.form.diagnostics[0].code, "out-of-range");
}

#[test]
fn a_breakpoint_of_the_live_run_stops_both() {
    let mut page = unchained();
    page.edit(Edit::BREAKPOINTS, "5");
    page.seek(0);
    let frame = page.run_to(u64::MAX);
    assert!(frame.at_breakpoint);
    let alone = Page::at("#/vector").seek(frame.step);
    assert_eq!(frame.pinned.unwrap().pictures, alone.pictures);
    assert_eq!(changes(&page).len(), 1);
}

#[test]
fn the_pin_outlives_an_invalid_form_which_cannot_itself_be_pinned() {
    let mut page = unchained();
    let pinned = pinned_link(&page);
    page.edit("n", "x");
    for action in [Pin::THIS, Pin::SWAP] {
        page.edit(Pin::KEY, action);
        assert_eq!(page.form.diagnostics.last().unwrap().code, "no-run");
        assert_eq!(pinned_link(&page), pinned);
    }
    page.edit("n", "64");
    assert_eq!(ratio(&page), "Cycles: Up 1.79×");
}

#[test]
fn a_run_that_ends_in_a_fault_gives_no_ratio() {
    let mut page = pinned_at("#/vector");
    page.edit("example", "add-bug");
    assert_eq!(page.notes(Pin::SUMMARY), "This run ends in a fault.");
    page.edit(Pin::KEY, Pin::SWAP);
    assert_eq!(page.notes(Pin::SUMMARY), "The pinned run ends in a fault.");
}

#[test]
fn a_bad_pin_is_reported_and_has_a_way_on() {
    let whole = unchained().form.link;
    let start = whole.find("pin.z=").unwrap() + "pin".len();
    let mut links: Vec<String> = (start..whole.len() - 1)
        .step_by(7)
        .map(|end| whole[..end].to_owned())
        .collect();
    for pin in ["#/pipeline", "#/vector?n=x", "nonsense"] {
        links.push(Address::new(&whole).with(Pin::KEY, pin));
    }
    for link in links {
        let mut page = Page::at(&link);
        assert!(page.frame.is_none(), "{link}");
        assert_eq!(page.form.diagnostics[0].message.key, "pin.unreadable");
        page.send(Vec::new());
        assert!(page.frame.is_some() && page.form.pin.is_none());
        assert_eq!(page.value("chaining"), "0");
    }
}

#[test]
fn the_api_reports_the_live_run() {
    let report = run(&unchained().form.link.into());
    assert_eq!(report.status, Status::Finished);
    assert_eq!(report.results["cycles"], 143);
}

#[test]
fn an_edit_does_not_run_the_pinned_run_again() {
    /// Returns the new link, and how many slices of work it took.
    fn slices(session: &mut Session, link: &str, edits: Vec<Edit>) -> (String, u32) {
        let mut count = 0;
        let request = Request::Open {
            link: link.to_owned(),
            edits,
            settled: true,
            hides_answer: false,
        };
        let reply = session.handle(request, &mut || {
            count += 1;
            true
        });
        assert!(matches!(reply.outcome, Outcome::Drawn { .. }));
        (reply.form.unwrap().link, count)
    }
    let program = |rounds| {
        let source = format!("int main() {{ for (volatile int i = 0; i < {rounds}; i++); }}");
        Edit::set(Edit::PROGRAM, source)
    };
    let mut session = Session::default();
    let (link, long) = slices(&mut session, "#/gpu", vec![program(1_000_000)]);
    let (link, _) = slices(&mut session, &link, Pin::edit(Some(Pin::THIS)));
    let (_, short) = slices(&mut session, &link, vec![program(2)]);
    assert!(long > 10 && short < long / 5, "{long} and {short}");
}

#[test]
fn both_runs_show_the_cycles_that_the_user_turns_to() {
    let mut page = pinned_at("#/gpu?example=matmul-naive");
    page.edit("example", "matmul-tiled");
    assert!(changes(&page)[0].starts_with("Example: Matrix product: naive → "));
    page.send(vec![Edit::set("cycle", 100), Edit::set("cycles", 200)]);
    let pinned = &page.pinned.as_ref().unwrap().panels;
    let twin = pinned.iter().find(|panel| panel.id == "schedule").unwrap();
    for panel in [twin, page.panel("schedule")] {
        assert!(matches!(&panel.body, Body::WarpSchedule(shown) if shown.cycles == (100..300)));
    }
}

#[test]
fn a_link_that_pins_figures_alone_still_compares_them() {
    let figures = "4.592+4592+9000+0.5+1+77+0+0.1+0.9+0+0+0+0+0";
    let link = format!("#/gpu?v=1&example=matmul-naive&pinned=multiply+%40+teaching%3A+{figures}");
    let mut page = Page::at(&link);
    assert!(changes(&page)[0].contains("multiply @ teaching"));
    assert_eq!(figure(&page, "Cycles").unwrap()[0], "4592");
    assert_eq!(figure(&page, "Occupancy").unwrap()[0], "50%");
    assert_eq!(figure(&page, "Lanes active"), None);
    assert!(page.frame.as_ref().unwrap().pinned.is_none());
    assert_worded(&page);
    assert_eq!(run(&link.as_str().into()).status, Status::Finished);

    page.edit("example", "matmul-tiled");
    let reopened = Page::at(&page.form.link);
    assert_eq!(figure(&reopened, "Cycles").unwrap()[0], "4592");
    page.edit(Pin::KEY, Pin::THIS);
    assert_eq!(Address::new(&page.form.link).get("pinned"), None);

    assert!(Page::at("#/gpu?pinned=").frame.is_some());
    assert!(Page::at("#/gpu?pinned=a%3A+1+2").frame.is_none());
}
