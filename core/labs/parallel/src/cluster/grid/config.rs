//! The fields of the grid view.

use super::tables::{self, MOST_SECONDS};
use lockstep_cluster::grid::{Habits, Policy, Scenario};
use lockstep_lab::fields::Fields;
use lockstep_protocol::msg;
use lockstep_protocol::schematics::cluster::Sites;
use lockstep_typed::quantity::Unit;

const SITES: &str = "A, 1000, 5, 1 2\nB, 100, 20, 2 2 1\nC, 50, 50, 8 4";
const MIXED: &str = "J1, 1500, 120, A, 10\nJ2, 50, 800, A, 10\nJ3, 1000, 100, A, 10\nJ4, 100, 400, A, 50\n\
                     J5, 250, 200, B, 25\nJ6, 25, 320, B, 25\nJ7, 500, 120, B, 10\nJ8, 125, 160, A, 25";
const VISITS: &str = "C, 2, 110, 230";
pub const DATA_HEAVY: &str = "J1, 2000, 60, A, 1\nJ2, 2000, 60, A, 1\nJ3, 2500, 80, A, 1\nJ4, 1500, 40, A, 1\n\
                              J5, 2000, 60, B, 1\nJ6, 2500, 80, B, 1\nJ7, 1500, 60, B, 1\nJ8, 2000, 80, B, 1";
pub const COMPUTE_HEAVY: &str = "J1, 5, 1600, A, 1\nJ2, 5, 1200, A, 1\nJ3, 5, 800, A, 1\nJ4, 5, 800, A, 1\n\
                                 J5, 5, 600, B, 1\nJ6, 5, 400, B, 1\nJ7, 5, 400, A, 1\nJ8, 5, 1600, A, 1";

pub struct Config {
    pub scenario: Scenario,
    pub policy: Policy,
    pub site_names: Vec<String>,
    pub job_names: Vec<String>,
}

pub fn declare(fields: &mut Fields) -> Config {
    let policy = fields
        .field("policy")
        .choice("cluster.policy", Policy::EarliestFinish);
    let sites = fields.data("sites", SITES, |field| field, tables::sites);
    // While the sites have a mistake, nothing can be said of the names in the other tables.
    let is_sound = !fields.has_errors();
    let tables::Jobs {
        names: job_names,
        jobs,
    } = fields.data(
        "jobs",
        MIXED,
        |field| field,
        |text| {
            if is_sound {
                sites.jobs(text)
            } else {
                Ok(Default::default())
            }
        },
    );
    // Our own visit belongs to our own sites and jobs.
    let is_ours = [("sites", SITES), ("jobs", MIXED)]
        .iter()
        .all(|&(key, ours)| fields.text(key).is_none_or(|text| text == ours));
    let follows: &[&str] = if fields.text(Sites::VISITS) == Some(VISITS) {
        &["sites"]
    } else {
        &[]
    };
    let visits = fields.data(
        Sites::VISITS,
        if is_ours { VISITS } else { "" },
        |field| {
            field
                .folded()
                .follows(follows)
                .placeholder(msg!("cluster.visits.hint"))
        },
        |text| sites.visits(if is_sound { text } else { "" }),
    );
    let share = fields.field("owners").folded().real(0.0, 0.0..=0.9);
    let stay = fields.field("stay").folded().int_where(60, |text| {
        Ok(Unit::Seconds.read(text, 1.0, 1.0..=MOST_SECONDS)?.round() as u32)
    });
    let seed = fields.field("seed").folded().int(1, 0..=u32::MAX);
    let checkpoints = fields.field("checkpoints").folded().toggle(true);
    // Our own jobs may be at home at sites that the user's table lacks.
    if let Some(Err(fault)) = (is_sound && !fields.given("jobs")).then(|| sites.jobs(MIXED)) {
        fields.reject("jobs", fault);
    }
    fields.show_first(&["mode", "policy", "jobs"]);

    let tables::Sites {
        names: site_names,
        sites,
        mut machines,
    } = sites;
    for (machine, visit) in visits {
        let known = &mut machines[machine].visits;
        known.insert(known.partition_point(|earlier| earlier.0 <= visit.0), visit);
    }
    let habits = Habits {
        share,
        stay: stay.into(),
        seed,
    };
    Config {
        scenario: Scenario {
            sites,
            machines,
            jobs,
            habits,
            checkpoints,
        },
        policy,
        site_names,
        job_names,
    }
}
