//! The sites, their machines and the jobs at one moment.

use super::tables::{MOST_SECONDS, VISITS, visit_row};
use super::{Scheduler, jump_to};
use crate::cluster::{rate, seconds};
use lockstep_cluster::grid::{Activity, Event, Grid, Stage, Transfer};
use lockstep_protocol::schematics::Picture;
use lockstep_protocol::schematics::cluster::{Computer, Job, Site, Sites, Spot, State};
use lockstep_protocol::{Arg, Panel, Width, msg};

pub fn panel(model: &Scheduler, now: &Grid) -> Panel {
    let scenario = &model.scenario;
    let row = |machine: usize, visit| {
        let (site, number) = model.address(machine);
        visit_row(site, number, visit)
    };
    let mut known = Vec::new();
    for (index, machine) in scenario.machines.iter().enumerate() {
        known.extend(machine.visits.iter().map(|&visit| row(index, visit)));
    }
    // An owner who is called back comes at the next whole second, so the steps so far stay as they are.
    let back = now.time.floor() + 1.0;
    let visit = (back, back + scenario.habits.stay);
    let can_visit = visit.1 <= MOST_SECONDS && known.len() < VISITS.most_rows && !now.is_complete();
    let site = |(index, site): (usize, &lockstep_cluster::grid::Site)| Site {
        label: msg!("cluster.site", name = model.site_names[index].as_str()),
        line: [
            rate(site.bandwidth),
            msg!("cluster.milliseconds", value = 1e3 * site.latency),
        ],
        found: now.found[index],
        current: now.event == Event::Found(index),
    };
    let machine = |index: usize| {
        let drawn = computer(model, now, index);
        Computer {
            visit: (can_visit && drawn.state != State::Owner).then(|| row(index, visit)),
            ..drawn
        }
    };
    let picture = Sites {
        sites: scenario.sites.iter().enumerate().map(site).collect(),
        machines: (0..now.hosts.len()).map(machine).collect(),
        jobs: (0..now.jobs.len())
            .map(|index| job(model, now, index))
            .collect(),
        moved: moved(now).map(|(job, spot)| (job as u32, spot)),
        visits: known.join("\n"),
        jump: jump_to(back),
        key: now.steps,
    };
    Panel {
        headline: Some(
            model
                .record()
                .makespan()
                .map_or(msg!("cluster.unfinished"), |time| {
                    msg!("cluster.makespan", time = seconds(time))
                }),
        ),
        notes: vec![msg!("cluster.sites.hint").into()],
        ..Panel::new(
            "sites",
            msg!("cluster.sites", time = now.time),
            Width::Half,
            Picture::Sites(picture).into(),
        )
    }
}

/// The machine that the last step was about.
pub fn current(now: &Grid) -> Option<usize> {
    match now.event {
        Event::Placed(choice, _) | Event::Held(choice, _) => Some(choice.machine),
        Event::Arrived(job) | Event::Finished(job) => now.jobs[job].machine,
        Event::OwnerBack(machine, _) | Event::OwnerLeft(machine) => Some(machine),
        Event::Submitted | Event::Found(_) | Event::Delivered(_) => None,
    }
}

fn computer(model: &Scheduler, now: &Grid, index: usize) -> Computer {
    let (given, name) = (&model.scenario.machines[index], model.machine_name(index));
    let state = match now.hosts[index].activity {
        Activity::Idle => State::Idle,
        Activity::Owner => State::Owner,
        Activity::Receiving(_) => State::Receiving,
        Activity::Running(_) => State::Running,
    };
    let doing = super::schedule::doing(model, now.hosts[index].activity);
    Computer {
        site: given.site as u32,
        speed: given.speed,
        state,
        current: current(now) == Some(index),
        detail: msg!(
            "cluster.machine",
            name = name.as_str(),
            speed = given.speed,
            doing
        ),
        name,
        visit: None,
    }
}

fn job(model: &Scheduler, now: &Grid, index: usize) -> Job {
    let (given, name) = (&model.scenario.jobs[index], model.job_names[index].as_str());
    let on_line = |Transfer {
                       from,
                       to,
                       start,
                       arrival,
                       ..
                   }| match now.time - start {
        ..0.0 => Spot::Waiting(from as u32),
        gone => Spot::Between {
            from: from as u32,
            to: to as u32,
            share: (gone / (arrival - start).max(1e-6)) as f32,
        },
    };
    let spot = match now.jobs[index].stage {
        Stage::Waiting => Spot::Waiting(now.jobs[index].site as u32),
        Stage::Sending(transfer, _) | Stage::Returning(transfer) => on_line(transfer),
        Stage::Running { machine, .. } => Spot::Machine(machine as u32),
        Stage::Done(_) => Spot::Done,
    };
    let share = 1.0 - now.work_left(index) / given.work;
    let detail = msg!(
        "cluster.job",
        name,
        data = given.data,
        work = given.work,
        share = Arg::Percent(share)
    );
    Job {
        name: name.to_owned(),
        home: given.home as u32,
        spot,
        progress: share as f32,
        detail,
    }
}

/// The job that the last step moved, and where it came from.
fn moved(now: &Grid) -> Option<(usize, Spot)> {
    let from_line = |site: usize| Spot::Between {
        from: site as u32,
        to: site as u32,
        share: 1.0,
    };
    Some(match now.event {
        Event::Placed(choice, _) => (choice.job, Spot::Waiting(now.jobs[choice.job].site as u32)),
        Event::Arrived(job) => (job, from_line(now.jobs[job].site)),
        Event::Delivered(job) => (job, from_line(now.scenario.jobs[job].home)),
        Event::Finished(job) | Event::OwnerBack(_, Activity::Running(job)) => {
            (job, Spot::Machine(now.jobs[job].machine? as u32))
        }
        _ => return None,
    })
}
