//! What each event did, and why.

use super::Scheduler;
use lockstep_cluster::grid::{Activity, Event, Grid, Stage, Transfer};
use lockstep_protocol::{Arg, Msg, Named, msg};

pub fn sentences(model: &Scheduler, now: &Grid) -> Vec<Msg> {
    let mut sentences = vec![event(model, now)];
    match now.event {
        Event::Placed { choice, .. } => sentences.push(next(now, choice.job)),
        Event::Arrived(job) if now.jobs[job].stage == Stage::Waiting => {}
        Event::Arrived(job) | Event::Finished(job) => sentences.push(next(now, job)),
        _ => {}
    }
    if now.is_complete() {
        sentences.push(msg!("cluster.event.complete"));
    }
    sentences
        .into_iter()
        .map(|sentence| sentence.with("time", now.time))
        .collect()
}

fn event(model: &Scheduler, now: &Grid) -> Msg {
    let of_machine = |message: Msg, machine| message.with("machine", model.machine_name(machine));
    let of_job = |message: Msg, job: usize| {
        let machine = now.jobs[job].machine.map(|index| model.machine_name(index));
        message
            .with("job", model.job_names[job].as_str())
            .with("machine", machine.unwrap_or_default())
    };
    match now.event {
        Event::Submitted => msg!(
            "cluster.event.submitted",
            jobs = now.jobs.len(),
            sites = now.found.len()
        ),
        Event::Found(site) => found(model, now, site),
        Event::Placed {
            choice,
            migrated_from,
        } => {
            let placed = match migrated_from {
                Some(left) => msg!("cluster.event.migrated", left = model.machine_name(left)),
                None => msg!("cluster.event.placed"),
            };
            let why = Msg::within("cluster.why", model.policy.name()).with("finish", choice.finish);
            of_job(placed.with("why", why), choice.job)
        }
        Event::Held { awaited, refused } => msg!(
            "cluster.event.held",
            job = model.job_names[awaited.job].as_str(),
            machine = model.machine_name(awaited.machine),
            finish = awaited.finish,
            idle = model.machine_name(refused.machine),
            later = refused.finish
        ),
        Event::Arrived(job) if now.jobs[job].stage == Stage::Waiting => {
            of_job(msg!("cluster.event.stranded"), job)
        }
        Event::Arrived(job) => of_job(msg!("cluster.event.arrived"), job),
        Event::Finished(job) => of_job(msg!("cluster.event.finished"), job),
        Event::Delivered(job) => of_job(msg!("cluster.event.delivered"), job),
        Event::OwnerBack(_, Activity::Running(job)) if model.scenario.checkpoints => {
            let share = Arg::Percent(1.0 - now.jobs[job].left / model.scenario.jobs[job].work);
            of_job(msg!("cluster.event.evicted", share), job)
        }
        Event::OwnerBack(_, Activity::Running(job)) => of_job(msg!("cluster.event.restarted"), job),
        Event::OwnerBack(_, Activity::Receiving(job)) => {
            of_job(msg!("cluster.event.forestalled"), job)
        }
        Event::OwnerBack(machine, _) => of_machine(msg!("cluster.event.back"), machine),
        Event::OwnerLeft(machine) => of_machine(msg!("cluster.event.left"), machine),
    }
}

fn found(model: &Scheduler, now: &Grid, site: usize) -> Msg {
    let mut machines = 0_usize;
    let mut idle = 0_usize;
    for (machine, host) in model.scenario.machines.iter().zip(&now.hosts) {
        if machine.site == site {
            machines += 1;
            idle += usize::from(host.activity == Activity::Idle);
        }
    }
    let latency = 1e3 * model.scenario.sites[site].latency;
    let site = model.site_names[site].as_str();
    msg!("cluster.event.found", site, latency, idle, machines)
}

/// What the job has just begun to do.
fn next(now: &Grid, job: usize) -> Msg {
    match now.jobs[job].stage {
        Stage::Sending(transfer, _) => msg!("cluster.next.data", sum = duration(now, transfer)),
        Stage::Returning(transfer) => msg!("cluster.next.result", sum = duration(now, transfer)),
        Stage::Running { machine, .. } => {
            let work = now.jobs[job].left;
            let speed = now.scenario.machines[machine].speed;
            msg!("cluster.next.run", work, speed, seconds = work / speed)
        }
        Stage::Waiting | Stage::Done(_) => msg!("cluster.next.home"),
    }
}

/// The sum that gives a transfer's time, with any wait for the lines.
fn duration(now: &Grid, transfer: Transfer) -> Msg {
    let sum = msg!(
        "cluster.sum",
        megabytes = transfer.megabytes,
        rate = transfer.rate,
        latency = transfer.latency,
        seconds = transfer.arrival - transfer.start
    );
    if transfer.start > now.time {
        msg!("cluster.sum.queued", sum, wait = transfer.start - now.time)
    } else {
        sum
    }
}
