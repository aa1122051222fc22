//! The sites, their machines and the jobs at one moment.

use super::tables::{MOST_SECONDS, VISITS, visit_row};
use super::{Scheduler, jump_to};
use crate::cluster::{rate, seconds};
use lockstep_cluster::grid::{Activity, Event, Grid, Stage, Transfer, Visit};
use lockstep_protocol::cluster::{Computer, Job, Location, Site, Sites, State};
use lockstep_protocol::{Arg, Body, Panel, Width, msg};

pub fn panel(model: &Scheduler, now: &Grid) -> Panel {
    let headline = match model.record().makespan() {
        Some(time) => msg!("cluster.makespan", time = seconds(time)),
        None => msg!("cluster.unfinished"),
    };
    let title = msg!("cluster.sites", time = now.time);
    let picture = Body::Sites(picture(model, now));
    Panel {
        headline: Some(headline),
        notes: vec![msg!("cluster.sites.hint").into()],
        ..Panel::new("sites", title, Width::Half, picture)
    }
}

fn picture(model: &Scheduler, now: &Grid) -> Sites {
    let scenario = &model.scenario;
    let mut known_visits = Vec::new();
    for (index, machine) in scenario.machines.iter().enumerate() {
        for &visit in &machine.visits {
            known_visits.push(visit_row(model.address(index), visit));
        }
    }
    // A click on a machine calls its owner back. They come at the next whole second, so the steps
    // so far stay as they are.
    let from = now.time.floor() + 1.0;
    let until = from + scenario.habits.stay;
    let can_visit =
        until <= MOST_SECONDS && known_visits.len() < VISITS.most_rows && !now.is_complete();
    let mut machines = Vec::new();
    for index in 0..now.hosts.len() {
        let mut machine = computer(model, now, index);
        if can_visit && machine.state != State::Owner {
            machine.visit = Some(visit_row(model.address(index), Visit { from, until }));
        }
        machines.push(machine);
    }
    let sites = (0..scenario.sites.len()).map(|index| site(model, now, index));
    let jobs = (0..now.jobs.len()).map(|index| job(model, now, index));
    Sites {
        sites: sites.collect(),
        machines,
        jobs: jobs.collect(),
        visits: known_visits.join("\n"),
        jump: jump_to(from),
    }
}

fn site(model: &Scheduler, now: &Grid, index: usize) -> Site {
    let given = &model.scenario.sites[index];
    let latency = msg!("cluster.milliseconds", value = 1e3 * given.latency);
    Site {
        label: msg!("cluster.site", name = model.site_names[index].as_str()),
        line: [rate(given.bandwidth), latency],
        found: now.found[index],
        current: now.event == Event::Found(index),
    }
}

/// The machine that the last step was about.
pub fn current(now: &Grid) -> Option<usize> {
    match now.event {
        Event::Placed { choice, .. } => Some(choice.machine),
        Event::Held { awaited, .. } => Some(awaited.machine),
        Event::Arrived(job) | Event::Finished(job) => now.jobs[job].machine,
        Event::OwnerBack(machine, _) | Event::OwnerLeft(machine) => Some(machine),
        Event::Submitted | Event::Found(_) | Event::Delivered(_) => None,
    }
}

fn computer(model: &Scheduler, now: &Grid, index: usize) -> Computer {
    let given = &model.scenario.machines[index];
    let name = model.machine_name(index);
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

/// How far a transfer has got at `time`.
fn location_on_line(transfer: Transfer, time: f64) -> Location {
    let from = transfer.from as u32;
    if time < transfer.start {
        return Location::Waiting(from);
    }
    let duration = (transfer.arrival - transfer.start).max(1e-6);
    Location::Between {
        from,
        to: transfer.to as u32,
        share: ((time - transfer.start) / duration) as f32,
    }
}

fn job(model: &Scheduler, now: &Grid, index: usize) -> Job {
    let given = &model.scenario.jobs[index];
    let name = model.job_names[index].as_str();
    let location = match now.jobs[index].stage {
        Stage::Waiting => Location::Waiting(now.jobs[index].site as u32),
        Stage::Sending(transfer, _) | Stage::Returning(transfer) => {
            location_on_line(transfer, now.time)
        }
        Stage::Running { machine, .. } => Location::Machine(machine as u32),
        Stage::Done(_) => Location::Done,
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
        location,
        came_from: earlier_location(now, index).filter(|&earlier| earlier != location),
        progress: share as f32,
        detail,
    }
}

/// Where a job was before the last step, if that step was about it or it is on a line.
fn earlier_location(now: &Grid, index: usize) -> Option<Location> {
    let progress = &now.jobs[index];
    let transfer = match (now.event, progress.stage) {
        (Event::Placed { choice, .. }, _) if choice.job == index => {
            return Some(Location::Waiting(progress.site as u32));
        }
        (Event::Finished(job) | Event::OwnerBack(_, Activity::Running(job)), _) if job == index => {
            return Some(Location::Machine(progress.machine? as u32));
        }
        (Event::Arrived(job) | Event::Delivered(job), _) if job == index => now.last_transfer?,
        (_, Stage::Sending(transfer, _) | Stage::Returning(transfer)) => transfer,
        _ => return None,
    };
    Some(location_on_line(transfer, now.previous_time))
}
