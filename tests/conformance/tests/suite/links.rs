use lockstep_conformance::*;
use lockstep_core::{Job, Params, Status, link};
use proptest::prelude::*;
use serde_json::{Value, json};

#[test]
fn golden_links_keep_their_results() {
    let golden: Vec<Value> = serde_json::from_str(&data("golden-links.json")).unwrap();
    let improved: Value = serde_json::from_str(&data("improved-times.json")).unwrap();
    for mut entry in golden {
        if let Some(time) = improved.get(entry["link"].as_str().unwrap()) {
            entry["results"]["cycles"] = time["cycles"].clone();
        }
        let found = results(entry["link"].clone());
        for (key, expected) in entry["results"].as_object().unwrap() {
            match expected.as_f64() {
                Some(number) => assert_near(&found[key], number, 1e-9),
                // JavaScript, too, has only one kind of number.
                None => assert_eq!(
                    found[key]
                        .to_string()
                        .replace(".0,", ",")
                        .replace(".0]", "]"),
                    expected.to_string(),
                    "{key} of {}",
                    entry["link"]
                ),
            }
        }
    }
}

#[test]
fn a_link_spells_out_every_parameter_and_names_an_unedited_example() {
    let spelled = "topology=illiac&nodes=64&beside=mesh&from=0&to=36&tool=ends&trace=&cuts=&route=1&beside_route=1";
    let made = link(params(
        &json!({"lab": "routing", "step": 4, "lang": "zh-hans"}),
    ))
    .unwrap();
    assert_eq!(
        made,
        format!("#/routing?v=1&example=pu0-pu36&{spelled}&step=4&lang=zh-Hans")
    );
    let edited = link(Params::from_link("#/routing?example=pu0-pu36&to=5")).unwrap();
    assert_eq!(
        edited,
        format!("#/routing?v=1&{}", spelled.replace("to=36", "to=5"))
    );
}

#[test]
fn links_survive_being_passed_around() {
    for text in [
        "https://example.org/a?b=c#/routing?v=1&to=9",
        " #/Routing/?TO=9&\n",
        "#/routing?v=1&amp;to=9",
        "routing?to=9&to=9",
    ] {
        assert_eq!(results(text.into())["distance"], 2, "{text}");
    }
}

#[test]
fn a_bad_link_names_its_fault() {
    for (link, why) in [
        ("#/rooting", "unknown-lab: There is no lab called “rooting”"),
        (
            "#/routing?form=3",
            "unknown-parameter: This lab has no parameter “form”",
        ),
        (
            "#/routing?v=2&future=1",
            "newer-version: This link was made by a newer Lockstep",
        ),
        (
            "#/routing?v=1&topol",
            "cut-off-link: The link is cut off or damaged at “topol”",
        ),
        ("#/routing?v=1&trace=0%E2%86", "cut-off-link"),
        ("#/routing?v=1&trace=0%2", "cut-off-link"),
        ("#/routing?v=1&nodes=", "the link may be cut off"),
        (
            "#/routing?v=1&topology=ill",
            "“ill” is not one of: illiac, mesh",
        ),
        ("#/routing?to=1&to=2", "gives “to” twice"),
        ("#/routing?example=nope", "“nope” is not one of: pu0-pu36"),
        ("#/routing?lang=fr", "en, zh-Hans, zh-Hant"),
        ("#/routing?step=-1", "out-of-range"),
    ] {
        assert_refused(link.into(), why);
    }
}

#[test]
fn a_compressed_value_cut_anywhere_is_noticed() {
    let whole = link(params(
        &json!({"lab": "speedup", "values": (0..150).collect::<Vec<_>>()}),
    ))
    .unwrap();
    let start = whole.find("values.z=").unwrap() + "values.z=".len();
    for end in start..start + whole[start..].find('&').unwrap() {
        assert_refused(whole[..end].into(), "cut off or damaged at “values”");
    }
}

#[test]
fn a_value_that_is_ignored_is_reported_and_kept() {
    let report = run(&json!({"lab": "speedup", "model": "sum", "serial_fraction": 0.3}));
    assert_eq!(report.status, Status::Finished);
    assert!(complaints(&report).starts_with("unused-parameter: “serial_fraction”"));
    let mut page = Page::at("#/speedup?values=5+6+7");
    page.edit("model", "amdahl");
    page.edit("model", "sum");
    assert_eq!(page.value("values"), "5 6 7");
}

#[test]
fn a_step_past_the_end_shows_the_last_and_says_so() {
    let page = Page::at("#/routing?step=99");
    assert_eq!(
        (page.frame.unwrap().step, &*page.form.diagnostics[0].code),
        (8, "out-of-range")
    );
}

#[test]
fn max_steps_ends_a_run() {
    let status = |max_steps| {
        Job::new(Params::from_link("#/speedup?n=100&processors=1"), max_steps)
            .finish()
            .status
    };
    assert_eq!([status(98), status(99)], [Status::Limit, Status::Finished]);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn any_text_comes_back_out_of_a_link(text in "(?s).{0,300}") {
        let mut page = Page::at("#/occupancy");
        page.edit("ptxas", &text);
        let reopened = Page::at(&page.form.link);
        prop_assert_eq!(reopened.value("ptxas"), text);
    }

    #[test]
    fn a_link_cut_anywhere_runs_or_says_why_not(example in "ptxas|exam|gt200", end in any::<prop::sample::Index>()) {
        let whole = Page::at(&format!("#/occupancy?example={example}")).form.link;
        let report = run(&whole[..end.index(whole.len())].into());
        prop_assert!(report.status == Status::Finished || report.diagnostics.iter().any(|fault| fault.is_error()));
    }
}

/// The start-up script reads a little of a link too, and is tested on the same table.
#[test]
fn a_link_is_split_as_the_table_of_addresses_says() {
    let cases: Vec<serde_json::Value> = serde_json::from_str(&data("addresses.json")).unwrap();
    for case in cases {
        let address = lockstep_protocol::Address::new(case["link"].as_str().unwrap());
        let parameter = |key: &str| [key.to_lowercase(), address.get(key).unwrap()];
        let parameters: Vec<_> = address.keys().map(parameter).collect();
        assert_eq!(case["route"], address.route, "{case}");
        assert_eq!(case["parameters"], serde_json::json!(parameters), "{case}");
    }
}
