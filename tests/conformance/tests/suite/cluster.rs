//! Racks and switches, against the textbook's figures and against every possible cut.

use lockstep_conformance::*;
use lockstep_protocol::Body;
use lockstep_protocol::cluster::{Racks, Reach, Wire};
use proptest::prelude::*;
use serde_json::{Value, json};

fn racks(query: &str) -> Value {
    results(format!("#/cluster?{query}").into())
}

fn picture(page: &Page) -> Racks {
    let Body::Racks(racks) = &page.frame.as_ref().unwrap().pictures[0].body else {
        panic!("no racks")
    };
    racks.clone()
}

#[test]
fn the_textbook_cluster_has_its_published_figures() {
    let found = racks("");
    for (key, expected) in [
        ("max_racks", 64),
        ("links_per_rack", 4),
        ("bandwidth", 4000),
        ("to_internet", 2488),
        ("to_partner", 622),
        ("reachable", 63),
    ] {
        assert_eq!(found[key], expected, "{key}");
    }
    assert_eq!(racks("data=1+TB")["seconds"], 2000.0);
    let working = Page::at("cluster").notes("working");
    for part in [
        "128 / 2 = 64 racks",
        "2 × 2 = 4 links",
        "2488 Mb/s",
        "622 Mb/s",
    ] {
        assert!(working.contains(part), "{working}");
    }
}

#[test]
fn a_second_switch_survives_the_loss_of_one() {
    for switch in ["A", "B"] {
        let found = racks(&format!("failed={switch}"));
        let figures =
            ["reachable", "bandwidth", "to_internet", "to_partner"].map(|key| found[key].clone());
        assert_eq!(figures, [63, 2000, 2000, 622]);
    }
    for query in ["example=no-spare", "failed=A+B"] {
        let found = racks(query);
        assert_eq!(
            (
                &found["reachable"],
                &found["to_internet"],
                &found["seconds"]
            ),
            (&json!(0), &json!(0), &Value::Null)
        );
    }
}

#[test]
fn racks_with_no_switch_in_common_need_a_relay() {
    assert_eq!(
        racks("example=broken-links")["to_racks"],
        json!([null, 2000, 1000, 2000, 2000, 0])
    );
    let relayed = racks("example=relay");
    assert_eq!(
        relayed["to_racks"],
        json!([null, 2000, 2000, 2000, 2000, 2000])
    );
    assert_eq!(
        relayed["paths"][0],
        json!({"route": [1, "A", 2, "B", 6], "rate": 1000})
    );
}

#[test]
fn the_last_path_outside_takes_what_the_line_has_left() {
    let found = racks("target=internet");
    let rates: Vec<&Value> = found["paths"]
        .as_array()
        .unwrap()
        .iter()
        .map(|path| &path["rate"])
        .collect();
    assert_eq!(rates, [1000, 1000, 488]);
    assert_eq!(found["bottleneck"], json!(["internet"]));
    assert_eq!(racks("target=internet&failed=oc-48")["bandwidth"], 0);
}

#[test]
fn too_many_racks_are_refused_with_the_reason() {
    assert_refused(
        json!({"lab": "cluster", "racks": 65}),
        "need 130 ports on each switch, and a switch has 128",
    );
    assert_refused(
        json!({"lab": "cluster", "racks": 17, "ports": 50, "links": 3}),
        "enough for 16 racks",
    );
    assert_eq!(racks("ports=48")["to_racks"].as_array().unwrap().len(), 24);
    assert_refused(
        json!({"lab": "cluster", "from": 3, "to": 3}),
        "the rack that sends",
    );
}

#[test]
fn failures_are_read_as_people_write_them() {
    let expected = racks("failed=1A1+1A2+2B1+2B2+2A1+2A2+partner");
    for failed in [
        "1a, 2, OC12",
        "１Ａ，２、ＯＣ－１２",
        "1-A-1\r\n1-A-2\r\n2\r\n2\r\nPartner",
    ] {
        assert_eq!(
            results(json!({"lab": "cluster", "failed": failed})),
            expected,
            "{failed}"
        );
    }
    for failed in ["C", "65A1", "1A3", "A1", "0", "1AB", "-", "交换机"] {
        assert_refused(json!({"lab": "cluster", "failed": failed}), "1A1 to 64B2");
    }
}

#[test]
fn the_picture_follows_the_steps_and_takes_clicks() {
    let mut page = Page::at("cluster?racks=4&failed=1A1");
    page.seek(2);
    assert_eq!(
        picture(&page).racks[0].wires,
        [Wire::Failed, Wire::Carrying, Wire::Fresh, Wire::Idle]
    );
    page.seek(4);
    assert_eq!(
        picture(&page).racks[0].wires,
        [Wire::Failed, Wire::Full, Wire::Full, Wire::Full]
    );
    assert_eq!(picture(&page).racks[1].place.reach, Reach::Reduced);
    // The first click sends to a rack, and the second from it.
    for ends in [["1", "2"], ["2", "1"]] {
        page.send(picture(&page).racks[1].place.edits.clone());
        assert_eq!([page.value("from"), page.value("to")], ends);
    }
    assert_eq!(picture(&page).racks[2].place.reach, Reach::Whole);
}

/// The least that crosses between any two halves of the nodes that part the first from the last.
fn least_cut(edges: &[(usize, usize, u64)], nodes: usize, ends: [usize; 2]) -> u64 {
    let side = |halves: u32, node: usize| halves >> node & 1;
    let crossing = |halves| {
        edges
            .iter()
            .filter(|&&(one, other, _)| side(halves, one) != side(halves, other))
            .map(|&(_, _, capacity)| capacity)
            .sum()
    };
    (0..1 << nodes)
        .filter(|&halves| side(halves, ends[0]) > side(halves, ends[1]))
        .map(crossing)
        .min()
        .unwrap()
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn every_bandwidth_is_the_least_cut(
        (count, switches, links) in (2..=6_usize, 1..=2_usize, 1..=3_usize),
        broken in prop::collection::vec(prop::bool::weighted(0.35), 36),
        down in prop::collection::vec(prop::bool::weighted(0.1), 2),
        (relay, line) in (any::<bool>(), 1..5000_u64),
    ) {
        let mut failed = Vec::new();
        let mut edges = Vec::new();
        let router = count + switches;
        let outside = count + switches + 1;
        for switch in 0..switches {
            let letter = ["A", "B"][switch];
            failed.extend(down[switch].then(|| letter.to_owned()));
            for (rack, link) in (0..count * links).map(|index| (index / links, index % links)) {
                if broken[(rack * 2 + switch) * 3 + link] {
                    failed.push(format!("{}{letter}{}", rack + 1, link + 1));
                } else if !down[switch] {
                    edges.push((rack, count + switch, 1000));
                }
            }
        }
        let found = results(json!({
            "lab": "cluster", "racks": count, "switches": switches, "links": links, "failed": failed,
            "relay": relay, "internet_rate": line,
        }));
        let expected = |to: usize| {
            let mut edges = edges.clone();
            edges.retain(|&(rack, ..)| relay || rack == 0 || rack == to);
            if to == outside {
                edges.extend((count..router).map(|switch| (switch, router, 1 << 40)).chain([(router, outside, line)]));
            }
            least_cut(&edges, outside + 1, [0, to])
        };
        for rack in 1..count {
            prop_assert_eq!(&found["to_racks"][rack], expected(rack));
        }
        prop_assert_eq!(&found["to_internet"], expected(outside));

        // The bottleneck is no larger than the flow, and losing it leaves no path.
        let bottleneck = found["bottleneck"].as_array().unwrap();
        prop_assert_eq!(&found["bandwidth"], 1000 * bottleneck.len());
        failed.extend(bottleneck.iter().map(|name| name.as_str().unwrap().to_owned()));
        let after = results(json!({
            "lab": "cluster", "racks": count, "switches": switches, "links": links, "failed": failed, "relay": relay,
        }));
        prop_assert_eq!(&after["bandwidth"], 0);
    }
}
