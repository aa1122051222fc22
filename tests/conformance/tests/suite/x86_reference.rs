//! The list of instructions. Expected lanes are worked by hand from Intel's definitions.

use lockstep_conformance::*;
use lockstep_protocol::simd::Instruction;
use lockstep_protocol::{Body, Control};
use serde_json::{Value, json};

const LIST: &str = "#/x86?mode=instructions&";

fn link(parameters: &str) -> String {
    [LIST, parameters].concat()
}

fn outcome(parameters: &str) -> Value {
    results(link(parameters).into())
}

#[test]
fn a_sum_wraps_or_saturates() {
    let [wrapping, saturating] = ["paddb", "paddusb"]
        .map(|name| outcome(&format!("instruction={name}&form=mm,mm&a=250,1&b=10,2")));
    assert_eq!(
        (&wrapping["result"], &wrapping["wrapped"]),
        (&json!([4, 3, 0, 0, 0, 0, 0, 0]), &json!([0]))
    );
    assert_eq!(
        (&saturating["hex"], &saturating["saturated"]),
        (&json!("00000000000003ff"), &json!([0]))
    );
}

#[test]
fn values_may_be_floats_bits_or_text() {
    assert_eq!(
        outcome("instruction=addps&a=1.5,inf,0x3f800000&b=1,1,1")["result"],
        json!([2.5, "inf", 2.0, 0.0])
    );
    assert_eq!(
        outcome("instruction=pshufd&a=1,2,3,4&immediate=0x1b")["result"],
        json!([4, 3, 2, 1])
    );
    let search = outcome("instruction=pcmpistri&a=\"step\"&b=\"lockstep\"");
    assert_eq!(
        (&search["result"], &search["flags"]["CF"]),
        (&json!([4]), &json!(true))
    );
}

#[test]
fn mistakes_are_explained() {
    assert_refused(
        link("instruction=padddusb").into(),
        "The nearest is paddusb",
    );
    assert_refused(link("a=256").into(), "256 does not fit in a lane of u8");
    assert_refused(link("instruction=addpd&a=1,2,3").into(), "only 2 lanes");
}

#[test]
fn another_instruction_brings_its_own_values_where_the_users_do_not_fit() {
    let mut page = Page::at(&link("a=1,2,3"));
    page.edit("instruction", "psubusb");
    assert_eq!(page.value("a"), "1,2,3");
    page.edit("instruction", "sqrtpd");
    assert_eq!((page.value("form"), page.value("a")), ("xmm,xmm", "4 2"));
}

#[test]
fn every_form_runs_on_its_defaults_and_is_worded() {
    let frame = Page::at(LIST).frame.unwrap();
    let Body::InstructionIndex(index) = &frame.pictures[1].body else {
        panic!()
    };
    for Instruction { mnemonic, .. } in index
        .generations
        .iter()
        .flat_map(|generation| &generation.instructions)
    {
        let mut page = Page::at(&link(&format!("instruction={mnemonic}")));
        let field = page
            .form
            .fields
            .iter()
            .find(|field| field.key == "form")
            .unwrap();
        let Control::Choice(forms) = field.control.clone() else {
            panic!()
        };
        for form in forms {
            // A link spells the defaults out, so this also shows that they are valid.
            let given = link(&format!("instruction={mnemonic}&form={}", form.value));
            let report = run(&lockstep_core::link(params(&given.into())).unwrap().into());
            assert_eq!(complaints(&report), "", "{mnemonic} {}", form.value);
        }
        // These are the same each time.
        page.form.examples.clear();
        page.frame.as_mut().unwrap().pictures.truncate(1);
        assert_worded(&page);
    }
}
