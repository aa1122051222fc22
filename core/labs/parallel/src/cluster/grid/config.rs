//! The fields of the grid view.

use super::tables::{self, KnownVisit, MOST_SECONDS};
use lockstep_cluster::grid::{Habits, Policy, Scenario};
use lockstep_lab::fields::Fields;
use lockstep_protocol::cluster::Sites;
use lockstep_protocol::msg;
use lockstep_typed::quantity::Unit;

const SITES: &str = "A, 1000, 5, 1 2\nB, 100, 20, 2 2 1\nC, 50, 50, 8 4";
const MIXED: &str = "\
    J1, 1500, 120, A, 10\n\
    J2, 50, 800, A, 10\n\
    J3, 1000, 100, A, 10\n\
    J4, 100, 400, A, 50\n\
    J5, 250, 200, B, 25\n\
    J6, 25, 320, B, 25\n\
    J7, 500, 120, B, 10\n\
    J8, 125, 160, A, 25";
const VISITS: &str = "C, 2, 110, 230";
pub const DATA_HEAVY: &str = "\
    J1, 2000, 60, A, 1\n\
    J2, 2000, 60, A, 1\n\
    J3, 2500, 80, A, 1\n\
    J4, 1500, 40, A, 1\n\
    J5, 2000, 60, B, 1\n\
    J6, 2500, 80, B, 1\n\
    J7, 1500, 60, B, 1\n\
    J8, 2000, 80, B, 1";
pub const COMPUTE_HEAVY: &str = "\
    J1, 5, 1600, A, 1\n\
    J2, 5, 1200, A, 1\n\
    J3, 5, 800, A, 1\n\
    J4, 5, 800, A, 1\n\
    J5, 5, 600, B, 1\n\
    J6, 5, 400, B, 1\n\
    J7, 5, 400, A, 1\n\
    J8, 5, 1600, A, 1";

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
    let mut sites = fields.data("sites", SITES, |field| field, tables::sites);
    // While the sites have a mistake, nothing can be said of the names in the other tables.
    let sound_sites = (!fields.has_errors()).then_some(&sites);
    let read_jobs = |text: &str| match sound_sites {
        Some(sites) => sites.jobs(text),
        None => Ok(Default::default()),
    };
    let jobs = fields.data("jobs", MIXED, |field| field, read_jobs);
    let visits = declare_visits(fields, sound_sites);
    let habits = declare_habits(fields);
    let checkpoints = fields.field("checkpoints").folded().toggle(true);
    // The default jobs may be at home at sites that the user's table lacks.
    if let Some(sites) = sound_sites
        && !fields.given("jobs")
        && let Err(fault) = sites.jobs(MIXED)
    {
        fields.reject("jobs", fault);
    }
    fields.show_first(&["mode", "policy", "jobs"]);

    for KnownVisit { machine, visit } in visits {
        let known = &mut sites.machines[machine].visits;
        let place = known.partition_point(|earlier| earlier.from <= visit.from);
        known.insert(place, visit);
    }
    let scenario = Scenario {
        sites: sites.sites,
        machines: sites.machines,
        jobs: jobs.jobs,
        habits,
        checkpoints,
    };
    Config {
        scenario,
        policy,
        site_names: sites.names,
        job_names: jobs.names,
    }
}

fn declare_visits(fields: &mut Fields, sites: Option<&tables::Sites>) -> Vec<KnownVisit> {
    // The default visit belongs to the default sites and jobs, and goes when they do.
    let is_default = |key, default| fields.text(key).is_none_or(|text| text == default);
    let has_default_tables = is_default("sites", SITES) && is_default("jobs", MIXED);
    let default = if has_default_tables { VISITS } else { "" };
    let has_default_visit = fields.text(Sites::VISITS) == Some(VISITS);
    let follows: &[&str] = if has_default_visit { &["sites"] } else { &[] };
    let hint = msg!("cluster.visits.hint");
    let read = |text: &str| match sites {
        Some(sites) => sites.visits(text),
        None => Ok(Default::default()),
    };
    fields.data(
        Sites::VISITS,
        default,
        |field| field.folded().follows(follows).placeholder(hint),
        read,
    )
}

fn declare_habits(fields: &mut Fields) -> Habits {
    let share = fields.field("owners").folded().real(0.0, 0.0..=0.9);
    let stay = fields.field("stay").folded().int_where(60, |text| {
        Ok(Unit::Seconds.read(text, 1.0, 1.0..=MOST_SECONDS)?.round() as u32)
    });
    let seed = fields.field("seed").folded().int(1, 0..=u32::MAX);
    Habits {
        share,
        stay: stay.into(),
        seed,
    }
}
