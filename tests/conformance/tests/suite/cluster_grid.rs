//! The grid, against schedules worked by hand, plain list scheduling, and what any schedule must
//! obey.

use lockstep_conformance::*;
use lockstep_core::Status;
use lockstep_protocol::{Body, Edit};
use proptest::prelude::*;
use serde_json::{Value, json};

const POLICIES: [&str; 4] = ["home", "first-idle", "fastest", "earliest-finish"];
/// 100 MB cross in 10 s, and nothing has latency.
const TWO_SITES: &str = "A 80 0 1; B 80 0 4";

fn grid(mut config: Value) -> Value {
    config["lab"] = "cluster".into();
    config["mode"] = "grid".into();
    results(config)
}

fn makespans(found: &Value) -> [f64; 4] {
    POLICIES.map(|policy| found["policies"][policy]["makespan"].as_f64().unwrap())
}

#[test]
fn a_job_pays_for_discovery_and_for_both_transfers() {
    // Discovery 2 × 0.3, data 0.4 + 100 × 8 / 40, work 100 / 4, result 0.4 + 10 × 8 / 40.
    let found = grid(
        json!({"sites": "A 80 100 1; B 40 300 4", "jobs": "J 100 100 A 10", "policy": "fastest"}),
    );
    assert_eq!(makespans(&found), [100.6, 100.6, 48.4, 48.4]);
    assert_near(&found["utilisation"], 25.0 / (2.0 * 48.4), 1e-12);
    assert_eq!(found["megabytes_sent"], 110.0);
}

#[test]
fn earliest_finish_counts_transfers_and_waits_for_a_busy_machine() {
    // Away: 100 + 10. At home: 40.
    assert_eq!(
        makespans(&grid(json!({"sites": TWO_SITES, "jobs": "J 1000 40 A"}))),
        [40.0, 40.0, 110.0, 40.0]
    );
    // The second job is done at 20 by waiting for B1, and at 40 on A1.
    assert_eq!(
        makespans(&grid(
            json!({"sites": TWO_SITES, "jobs": "J 0 40 B; K 0 40 B"})
        )),
        [20.0, 40.0, 40.0, 20.0]
    );
}

#[test]
fn transfers_take_turns_on_a_line() {
    let found = grid(
        json!({"sites": "A 80 0 1; B 80 0 4 4", "jobs": "J 100 8 A; K 100 8 A", "policy": "fastest"}),
    );
    assert_eq!(found["finished_at"], json!([12.0, 22.0]));
}

#[test]
fn a_job_migrates_when_the_owner_returns() {
    // On B1 from 10 to 20 it does 40 of its 100. Its data is back at A at 30.
    let mut config = json!({"sites": TWO_SITES, "jobs": "J 100 100 A", "visits": "B 1 20 500", "policy": "fastest"});
    let found = grid(config.clone());
    assert_eq!(
        (&found["makespan"], &found["migrations"]),
        (&json!(90.0), &json!(1))
    );
    assert_near(&found["utilisation"], (10.0 + 60.0) / (90.0 + 20.0), 1e-12);
    config["checkpoints"] = false.into();
    assert_eq!(grid(config.clone())["makespan"], 130.0);
    // The owner comes while the data is on its way, so it goes there and back for nothing.
    config["visits"] = "B 1 5 500".into();
    assert_eq!(grid(config.clone())["makespan"], 120.0);
    // A job that ends just as the owner comes is not disturbed.
    config["visits"] = "B 1 35 500".into();
    assert_eq!(grid(config)["makespan"], 35.0);
}

#[test]
fn each_kind_of_job_has_its_own_best_policy() {
    for (example, best) in [
        ("data-heavy", "home"),
        ("compute-heavy", "fastest"),
        ("mixed", "earliest-finish"),
    ] {
        assert_eq!(grid(json!({"example": example}))["best"], json!([best]));
    }
}

#[test]
fn a_job_that_can_never_finish_stops_at_the_limit() {
    let link = "#/cluster?mode=grid&sites=A+1+0+1&jobs=J+0+1000+A&owners=0.5&checkpoints=0";
    let report = run(&link.into());
    assert_eq!((report.status, report.steps), (Status::Limit, 10_000));
    let mut page = Page::at(link);
    page.seek(9000);
    assert_worded(&page);
}

#[test]
fn a_click_brings_an_owner_back_at_the_next_second() {
    let mut page = Page::at(
        "#/cluster?mode=grid&sites=Hong+Kong,+80,+0,+1+2&jobs=J,+0,+100,+Hong+Kong&step=2",
    );
    let frame = page.frame.clone().unwrap();
    let Body::Sites(sites) = &frame.pictures[0].body else {
        panic!("no sites")
    };
    page.send(vec![
        Edit::set("visits", sites.machines[1].visit.as_ref().unwrap()),
        sites.jump.clone(),
    ]);
    let said = CATALOGS[0].text(&page.frame.unwrap().narration[0]);
    assert!(
        said.starts_with("At 1 s the owner of Hong Kong 2 returns") && said.contains("2%"),
        "{said}"
    );
}

#[derive(Debug)]
struct Stretch {
    /// Its site, and its place there.
    machine: (usize, usize),
    activity: String,
    job: Option<usize>,
    from: f64,
    until: f64,
}

fn stretches(found: &Value) -> Vec<Stretch> {
    let read = |stretch: &Value| {
        let name = stretch["machine"].as_str().unwrap().as_bytes();
        Stretch {
            machine: (usize::from(name[0] - b'A'), usize::from(name[1] - b'1')),
            activity: stretch["activity"].as_str().unwrap().to_owned(),
            job: stretch["job"].as_u64().map(|job| job as usize - 1),
            from: stretch["from"].as_f64().unwrap(),
            until: stretch["until"].as_f64().unwrap(),
        }
    };
    found["schedule"]
        .as_array()
        .unwrap()
        .iter()
        .map(read)
        .collect()
}

fn letter(site: usize) -> char {
    char::from(b'A' + site as u8)
}

fn spaced(numbers: &[u32]) -> String {
    numbers.iter().map(|number| format!("{number} ")).collect()
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn one_site_is_plain_list_scheduling(
        speeds in prop::collection::vec(prop::sample::select(&[1_u32, 2, 4, 8][..]), 1..6),
        works in prop::collection::vec(1..200_u32, 1..15),
    ) {
        let jobs: String = works.iter().map(|work| format!("J 5 {work} A 5\n")).collect();
        let expected = POLICIES.map(|policy| {
            let mut free = vec![0.0_f64; speeds.len()];
            for &work in &works {
                let end = |machine: usize| free[machine] + f64::from(work) / f64::from(speeds[machine]);
                let rank = |machine: usize| match policy {
                    "first-idle" => (free[machine], 0.0),
                    "earliest-finish" => (end(machine), 0.0),
                    _ => (free[machine], -f64::from(speeds[machine])),
                };
                let best = (0..speeds.len()).min_by(|&a, &b| rank(a).partial_cmp(&rank(b)).unwrap()).unwrap();
                free[best] = end(best);
            }
            free.into_iter().fold(0.0, f64::max)
        });
        let found = grid(json!({"sites": format!("A 10 0 {}", spaced(&speeds)), "jobs": jobs}));
        prop_assert_eq!(makespans(&found), expected);
    }

    #[test]
    fn any_schedule_keeps_the_rules(
        sites in prop::collection::vec((10..200_u32, 0..300_u32, prop::collection::vec(1..9_u32, 1..4)), 1..4),
        jobs in prop::collection::vec((0..300_u32, 1..400_u32, 0..3_usize, 0..40_u32), 1..10),
        visits in prop::collection::vec((0..3_usize, 0..200_u32, 1..90_u32), 0..5),
        (policy, owners, seed) in (prop::sample::select(&POLICIES[..]), 0..3_u32, 0..1000_u32),
    ) {
        const SLACK: f64 = 1e-3;
        let site = |(index, (rate, latency, speeds)): (usize, &(u32, u32, Vec<u32>))| {
            format!("{} {rate} {latency} {}\n", letter(index), spaced(speeds))
        };
        let job = |&(data, work, home, result): &_| format!("J {data} {work} {} {result}\n", letter(home % sites.len()));
        let visit = |&(site, from, stay): &_| format!("{} 1 {from} {}\n", letter(site % sites.len()), from + stay);
        let found = grid(json!({
            "sites": sites.iter().enumerate().map(site).collect::<String>(),
            "jobs": jobs.iter().map(job).collect::<String>(),
            "visits": visits.iter().map(visit).collect::<String>(),
            "policy": policy, "owners": f64::from(owners) / 5.0, "seed": seed,
        }));
        let all = stretches(&found);
        let makespan = found["makespan"].as_f64().unwrap();
        for (index, later) in all.iter().enumerate() {
            let clashes = |earlier: &&Stretch| earlier.machine == later.machine || (later.job.is_some() && earlier.job == later.job);
            prop_assert!(all[..index].iter().filter(clashes).all(|earlier| earlier.until <= later.from), "{later:?}");
        }
        for &(site, from, stay) in &visits {
            let mut lent = all.iter().filter(|stretch| stretch.machine == (site % sites.len(), 0) && stretch.job.is_some());
            prop_assert!(lent.all(|stretch| stretch.until <= from.into() || stretch.from >= (from + stay).into()));
        }
        let crossing = |from: usize, to: usize, megabytes: u32| {
            if from == to {
                return 0.0;
            }
            let bandwidth = f64::from(sites[from].0.min(sites[to].0));
            let latency = f64::from(sites[from].1 + sites[to].1) / 1e3;
            f64::from(8 * megabytes) / bandwidth + latency
        };
        let discovery = f64::from(sites.iter().map(|(_, latency, _)| 2 * latency).max().unwrap()) / 1e3;
        let mut last = 0.0_f64;
        for (index, &(data, work, home, result)) in jobs.iter().enumerate() {
            let home = home % sites.len();
            let mut site = home;
            let mut time = discovery;
            let mut done = 0.0;
            for run in all.iter().filter(|run| run.job == Some(index) && run.activity == "run") {
                prop_assert!(run.from + SLACK >= time + crossing(site, run.machine.0, data), "{run:?}");
                prop_assert!(policy != "home" || run.machine.0 == home);
                done += (run.until - run.from) * f64::from(sites[run.machine.0].2[run.machine.1]);
                site = run.machine.0;
                time = run.until;
            }
            let finished = found["finished_at"][index].as_f64().unwrap();
            prop_assert!((done - f64::from(work)).abs() < SLACK && finished + SLACK >= time + crossing(site, home, result));
            last = last.max(finished);
        }
        prop_assert_eq!(makespan, last);
        let total = |activity| all.iter().filter(|stretch| stretch.activity == activity).map(|stretch| stretch.until - stretch.from).sum::<f64>();
        let machines: usize = sites.iter().map(|(_, _, speeds)| speeds.len()).sum();
        assert_near(&found["utilisation"], total("run") / (machines as f64 * makespan - total("owner")), 1e-6);
        prop_assert_eq!(&found["policies"][policy]["makespan"], makespan);
    }
}

#[test]
fn every_policy_meets_the_same_owners_for_about_their_share_of_the_time() {
    let owners = |policy, seed| {
        let found = grid(
            json!({"sites": "A 10 0 1 4", "jobs": "J 0 40000 A", "owners": "30%", "policy": policy, "seed": seed}),
        );
        let visits = stretches(&found)
            .into_iter()
            .filter(|stretch| stretch.activity == "owner" && stretch.until < 9000.0);
        visits
            .map(|visit| (visit.machine, visit.until - visit.from))
            .collect::<Vec<_>>()
    };
    let visits = owners("first-idle", 1);
    assert!(visits == owners("fastest", 1) && visits != owners("fastest", 2));
    assert_near(
        &(visits.iter().map(|visit| visit.1).sum::<f64>() / 18_000.0).into(),
        0.3,
        0.03,
    );
}
