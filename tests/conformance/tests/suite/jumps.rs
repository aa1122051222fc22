//! Edits that move the timeline or the lens, and so run nothing again.

use lockstep_conformance::*;
use lockstep_protocol::Edit;

fn step_and_runs(page: &Page) -> (u64, usize) {
    (page.frame.as_ref().unwrap().step, page.runs)
}

#[test]
fn a_jump_keeps_the_run_and_stays_out_of_the_link() {
    let mut page = Page::at("#/array");
    let link = page.form.link.clone();
    page.send(vec![Edit::step(7)]);
    assert_eq!((step_and_runs(&page), &page.form.link), ((7, 1), &link));
    page.send(vec![Edit::step(11), Edit::set("pe", 9)]);
    assert_eq!((step_and_runs(&page), page.value("pe")), ((11, 1), "9"));
    assert!(page.form.diagnostics.is_empty() && !page.form.link.contains("step"));
}

#[test]
fn a_step_or_a_goal_past_the_end_goes_to_the_last_step() {
    for edit in [Edit::step(1000), Edit::reach(0, 1)] {
        let mut page = Page::at("#/routing");
        page.send(vec![edit]);
        assert_eq!(step_and_runs(&page), (8, 1));
    }
}

#[test]
fn a_jump_that_comes_with_a_new_setting_moves_in_the_new_run() {
    let mut page = Page::at("#/indexing?size=1000");
    page.hurried = true;
    page.send(vec![Edit::set("block_dim", 64), Edit::reach(0, 5)]);
    assert_eq!(step_and_runs(&page), (9, 2));
    page.send(vec![Edit::step(3), Edit::set("example", "volume")]);
    let (opening, _) = step_and_runs(&Page::at("#/indexing?example=volume"));
    assert_eq!(step_and_runs(&page), (opening, 3));
}

#[test]
fn a_slip_in_a_lens_field_does_not_cost_the_run() {
    let mut page = Page::at("#/array?step=5");
    page.edit("pe", "x");
    assert!(page.frame.is_none());
    page.edit("pe", "3");
    assert_eq!(step_and_runs(&page), (5, 1));
}
