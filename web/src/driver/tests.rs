use super::*;
use lockstep_protocol::{Outcome, Reply};

fn reply(link: &str, outcome: Outcome) -> Option<Reply> {
    Some(Reply {
        form: Some(Form {
            link: link.into(),
            ..Form::default()
        }),
        outcome,
    })
}

fn open(link: &str, edits: &[Edit]) -> Option<Request> {
    Some(Request::Open {
        link: link.into(),
        edits: edits.to_vec(),
        settled: false,
        hides_answer: false,
    })
}

#[test]
fn edits_made_while_waiting_go_out_together_on_the_new_link() {
    let mut driver = Driver::default();
    driver.navigate("a".into(), Vec::new());
    assert_eq!(driver.next_request(), open("a", &[]));
    let edits = [Edit::set("to", 1), Edit::set("to", 12)];
    for edit in &edits {
        driver.edit(vec![edit.clone()], false);
    }
    assert_eq!(driver.next_request(), None);
    driver.receive(reply("b", Outcome::Invalid));
    assert_eq!(driver.next_request(), open("b", &edits));
}

#[test]
fn a_stop_holds_even_if_progress_is_already_on_its_way() {
    let mut driver = Driver::default();
    driver.navigate("a".into(), Vec::new());
    driver.next_request();
    driver.receive(reply("a", Outcome::Working(0.1)));
    assert_eq!(driver.next_request(), Some(Request::Continue));
    driver.stop();
    driver.receive(Some(Reply {
        form: None,
        outcome: Outcome::Working(0.2),
    }));
    assert_eq!(
        (driver.next_request(), driver.status),
        (None, Status::Stopped(0.2))
    );
    driver.resume();
    assert_eq!(driver.next_request(), Some(Request::Continue));
}

#[test]
fn typed_text_survives_a_crash() {
    let mut driver = Driver::default();
    driver.navigate("a".into(), Vec::new());
    driver.next_request();
    driver.receive(reply("a", Outcome::Invalid));
    driver.edit(vec![Edit::set("to", 5)], false);
    driver.next_request();
    driver.receive(None);
    assert_eq!(driver.next_request(), None);
    driver.resume();
    assert_eq!(driver.next_request(), open("a", &[Edit::set("to", 5)]));
}

#[test]
fn edits_that_come_with_a_link_follow_its_form() {
    let mut driver = Driver::default();
    let edits = [Edit::set("program", "slow")];
    driver.navigate("a".into(), edits.to_vec());
    assert_eq!(driver.next_request(), open("a", &[]));
    driver.receive(reply("b", Outcome::Working(0.0)));
    assert_eq!(driver.next_request(), open("b", &edits));
}

#[test]
fn a_stop_while_the_engine_reads_ends_the_engine_and_keeps_the_text() {
    let mut driver = Driver::default();
    driver.navigate("a".into(), Vec::new());
    driver.next_request();
    driver.receive(reply("a", Outcome::Invalid));
    driver.form.lab = lockstep_protocol::Named::from_name("gpu");
    let edits = [Edit::set("program", "slow")];
    driver.edit(edits.to_vec(), false);
    driver.next_request();
    driver.stop();
    assert!(driver.take_kill());
    driver.receive(None);
    assert_eq!(
        (driver.next_request(), driver.status),
        (None, Status::Interrupted)
    );
    driver.resume();
    assert_eq!(driver.next_request(), open("a", &edits));
}

#[test]
fn a_reply_for_a_link_that_was_left_is_dropped() {
    let mut driver = Driver::default();
    driver.navigate("a".into(), Vec::new());
    driver.next_request();
    driver.navigate("b".into(), Vec::new());
    assert!(!driver.receive(reply("a", Outcome::Invalid)));
    assert_eq!(driver.next_request(), open("b", &[]));
}

#[test]
fn closing_ends_an_engine_that_is_still_reading_and_its_death_is_no_crash() {
    let mut driver = Driver::default();
    driver.navigate("a".into(), Vec::new());
    driver.next_request();
    driver.close();
    assert!(driver.take_kill());
    driver.navigate("b".into(), Vec::new());
    assert_eq!(driver.next_request(), None);
    assert!(!driver.receive(None));
    assert_eq!(driver.next_request(), open("b", &[]));
}
