use lockstep_conformance::*;
use lockstep_parts::topology::{Topology, Wiring};
use lockstep_protocol::Named;
use proptest::prelude::*;
use serde_json::{Value, json};

#[test]
fn p37_spiral_against_mesh() {
    let (given, answer) = problem("P37");
    let nodes = given["side"].as_u64().unwrap().pow(2);
    let found = results(
        json!({"lab": "routing", "nodes": nodes, "from": given["from"], "to": given["to"]}),
    );
    assert_eq!(found["distance"], answer["spiral_steps"]);
    assert_eq!(found["diameter"], answer["spiral_diameter"]);
    assert_eq!(found["beside"]["distance"], answer["mesh_steps"]);
}

#[test]
fn p28_shuffle_exchange() {
    let (given, answer) = problem("P28");
    let found = results(
        json!({"lab": "routing", "topology": "shuffle-exchange", "nodes": given["nodes"], "from": given["from"], "to": given["to"]}),
    );
    assert_eq!(
        [&found["diameter"], &found["distance"], &found["path"]],
        [&answer["diameter"], &answer["steps"], &answer["path"]]
    );
}

#[test]
fn p29_pm2i() {
    let (given, answer) = problem("P29");
    let found = results(
        json!({"lab": "routing", "topology": "pm2i", "nodes": given["nodes"], "from": given["from"]}),
    );
    assert_eq!(found["reached_by_step"], answer["reached_by_step"]);
}

#[test]
fn illiac_iv_has_its_published_figures() {
    let found = results(json!({"lab": "routing", "beside": "torus"}));
    let sizes: Vec<usize> = found["reached_by_step"]
        .as_array()
        .unwrap()
        .iter()
        .map(|list| list.as_array().unwrap().len())
        .collect();
    assert_eq!(sizes, [4, 8, 12, 15, 12, 8, 4]);
    assert_eq!(found["reached_by_step"][6], json!([28, 29, 35, 36]));
    assert_eq!(
        (
            &found["mean_distance"],
            &found["degree"],
            &found["beside"]["diameter"]
        ),
        (&json!(4.0), &json!(4), &json!(8))
    );
}

#[test]
fn traced_routes_are_judged() {
    for (trace, valid, shortest, reason) in [
        ("0 63 62 61 60 52 44 36", true, true, "valid and shortest"),
        (
            "PU0→PU63→PU55→PU47→PU39→PU38→PU37→PU36",
            true,
            true,
            "valid and shortest",
        ),
        (
            "PU0PU63PU55PU47PU39PU38PU37PU36",
            true,
            true,
            "valid and shortest",
        ),
        (
            "０，１，２，３，４->12->20->28->36",
            true,
            false,
            "8 steps, and 7 would do",
        ),
        ("0 9 36", false, false, "no link leads from PU0 to PU9"),
        ("0 63", false, false, "Go on to PU36"),
        ("4 12 20 28 36", false, false, "starts at PU4"),
    ] {
        assert_eq!(
            results(json!({"lab": "routing", "trace": trace}))["trace"],
            json!({"valid": valid, "shortest": shortest})
        );
        let mut page = Page::at("#/routing");
        page.edit("trace", trace);
        assert!(
            page.notes("network").contains(reason),
            "{}",
            page.notes("network")
        );
    }
}

#[test]
fn the_working_is_the_textbooks() {
    let page = Page::at("#/routing");
    assert_eq!(
        page.notes("working"),
        "36 − 0 ≡ −28 (mod 64), and −28 = 4 × (−1) + 3 × (−8): 7 steps.\n\
         The moves can come in any order: 7! / (4! × 3!) = 35 shortest paths."
    );
}

#[test]
fn the_largest_mesh_counts_its_paths_exactly() {
    let found = results(json!({"lab": "routing", "topology": "mesh", "nodes": 4096, "to": 4095}));
    // C(126, 63)
    assert_eq!(found["path_count"], "6034934435761406706427864636568328000");
}

#[test]
fn changing_the_network_keeps_what_still_fits() {
    let mut page = Page::at("#/routing?topology=ring&nodes=20&from=3&to=18&cuts=0-19");
    page.edit("nodes", "16");
    assert_eq!(
        [page.value("from"), page.value("to"), page.value("cuts")],
        ["3", "9", ""]
    );
    page.edit("nodes", "20");
    page.edit("topology", "hypercube");
    assert_eq!([page.value("nodes"), page.value("from")], ["64", "3"]);
    assert!(page.frame.is_some());
}

#[test]
fn mistakes_are_named() {
    assert_refused(
        json!({"lab": "routing", "nodes": 60}),
        "60 is not n × n. Try 49 or 64",
    );
    assert_refused(
        json!({"lab": "routing", "topology": "pm2i", "nodes": 12}),
        "Try 8 or 16",
    );
    assert_refused(json!({"lab": "routing", "nodes": 8192}), "from 4 to 4096");
    assert_refused(
        json!({"lab": "routing", "to": 64}),
        "out-of-range: To (to): 64 is out of range",
    );
    assert_refused(
        json!({"lab": "routing", "cuts": "0-9"}),
        "no link between PU0 and PU9",
    );
    assert_refused(
        json!({"lab": "routing", "trace": "0 1\n2 x"}),
        "line 2, column 3",
    );
    assert_refused(
        json!({"lab": "routing", "route": 36}),
        "shortest paths is 35",
    );
}

/// The definitions as books state them, with none of the product's code.
fn linked(topology: &str, nodes: usize, a: usize, b: usize) -> bool {
    let side = nodes.isqrt();
    let rows = (a / side).abs_diff(b / side);
    let columns = (a % side).abs_diff(b % side);
    let apart = |offset: usize| (a + offset) % nodes == b || (b + offset) % nodes == a;
    a != b
        && match topology {
            "illiac" => apart(1) || apart(side),
            "mesh" => rows + columns == 1,
            "torus" => rows.min(side - rows) + columns.min(side - columns) == 1,
            "line" => a.abs_diff(b) == 1,
            "ring" => apart(1),
            "hypercube" => (a ^ b).count_ones() == 1,
            "pm2i" => (0..nodes.ilog2()).any(|bit| apart(1 << bit)),
            _ => a ^ b == 1 || b == 2 * a % nodes + 2 * a / nodes,
        }
}

/// Floyd–Warshall, with the number of shortest paths between each pair.
fn all_pairs(nodes: usize, linked: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<Option<(u64, u128)>>> {
    let row = |a| (0..nodes).map(|b| linked(a, b).then_some((1, 1))).collect();
    let mut best: Vec<Vec<Option<(u64, u128)>>> = (0..nodes).map(row).collect();
    for (via, a, b) in
        (0..nodes.pow(3)).map(|index| (index / nodes / nodes, index / nodes % nodes, index % nodes))
    {
        if let (Some(first), Some(second), true) = (best[a][via], best[via][b], a != b) {
            let length = first.0 + second.0;
            let count = first.1 * second.1;
            best[a][b] = Some(match best[a][b] {
                Some(known) if known.0 < length => known,
                Some(known) if known.0 == length => (length, known.1 + count),
                _ => (length, count),
            });
        }
    }
    for (node, from_node) in best.iter_mut().enumerate() {
        from_node[node] = Some((0, 1));
    }
    best
}

#[test]
fn the_formulas_for_distance_and_diameter_match_a_search() {
    for &topology in Topology::ALL {
        for nodes in (2..=36)
            .chain([49, 64, 81])
            .filter(|&nodes| topology.allows(nodes))
        {
            let best = all_pairs(nodes as usize, &|a, b| {
                linked(topology.name(), nodes as usize, a, b)
            });
            let longest = best
                .iter()
                .flatten()
                .map(|path| path.unwrap().0)
                .max()
                .unwrap();
            for (from, to) in (0..nodes * nodes).map(|pair| (pair / nodes, pair % nodes)) {
                let wiring = Wiring::new(topology, nodes);
                let steps = best[from as usize][to as usize].unwrap().0;
                assert_eq!(
                    [
                        wiring.distance(from, to).into(),
                        wiring.path(from, to).len() as u64 - 1
                    ],
                    [steps; 2],
                    "{wiring:?} {from} {to}"
                );
            }
            assert_eq!(
                u64::from(Wiring::new(topology, nodes).diameter()),
                longest,
                "{topology:?} {nodes}"
            );
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn every_figure_matches_floyd_warshall(
        topology in prop::sample::select(Topology::ALL),
        size in 2..90u32,
        ends in any::<(usize, usize)>(),
        cuts in prop::collection::vec(any::<usize>(), 0..4),
    ) {
        let nodes = (2..=size).rfind(|&nodes| topology.allows(nodes)).unwrap_or(4) as usize;
        let from = ends.0 % nodes;
        let to = ends.1 % nodes;
        let pairs = || (0..nodes * nodes).map(|index| (index / nodes, index % nodes));
        let links: Vec<_> = pairs().filter(|&(a, b)| linked(topology.name(), nodes, a, b)).collect();
        let cuts: Vec<_> = cuts.iter().map(|cut| links[cut % links.len()]).collect();
        let open = |a, b| linked(topology.name(), nodes, a, b) && !cuts.contains(&(a, b)) && !cuts.contains(&(b, a));
        let best = all_pairs(nodes, &open);
        let config = json!({"lab": "routing", "topology": topology.name(), "nodes": nodes, "from": from, "to": to, "cuts": cuts});
        let found = results(config.clone());

        prop_assert_eq!(&found["distance"], &json!(best[from][to].map(|path| path.0)));
        let count = best[from][to].map_or(0, |path| path.1);
        prop_assert_eq!(&found["path_count"], &json!(count.to_string()));
        let lengths: Option<Vec<u64>> = pairs().map(|(a, b)| Some(best[a][b]?.0)).collect();
        prop_assert_eq!(&found["diameter"], &json!(lengths.as_ref().and_then(|all| all.iter().max())));
        let mean = lengths.map(|all| all.iter().sum::<u64>() as f64 / (nodes * (nodes - 1)) as f64);
        prop_assert_eq!(&found["mean_distance"], &json!(mean));
        let degree = (0..nodes).map(|a| (0..nodes).filter(|&b| open(a, b) || open(b, a)).count()).max();
        prop_assert_eq!(&found["degree"], &json!(degree));

        let mut seen: Vec<Value> = Vec::new();
        for route in (1..=count as u64).rev().take(6) {
            let mut config = config.clone();
            config["route"] = route.into();
            let path = results(config)["path"].clone();
            let hops: Vec<usize> = serde_json::from_value(path.clone()).unwrap();
            prop_assert!(hops.windows(2).all(|hop| open(hop[0], hop[1])) && !seen.contains(&path));
            prop_assert_eq!((hops[0], hops[hops.len() - 1], hops.len() as u64 - 1), (from, to, best[from][to].unwrap().0));
            seen.push(path);
        }
    }
}
