//! What each event did, and why.

use super::Scheduler;
use lockstep_cluster::grid::{Activity, Choice, Event, Grid, Stage, Transfer};
use lockstep_protocol::{Arg, Msg, Named, msg};

pub fn sentences(model: &Scheduler, now: &Grid) -> Vec<Msg> {
    let of_job = |message: Msg, job: usize| {
        let message = message.with("job", model.job_names[job].as_str());
        message.with(
            "machine",
            now.jobs[job]
                .machine
                .map(|machine| model.machine_name(machine))
                .unwrap_or_default(),
        )
    };
    let mut sentences = match now.event {
        Event::Submitted => {
            vec![msg!(
                "cluster.event.submitted",
                jobs = now.jobs.len(),
                sites = now.found.len()
            )]
        }
        Event::Found(site) => vec![found(model, now, site)],
        Event::Placed(
            Choice {
                job,
                machine,
                finish,
            },
            left,
        ) => {
            let placed = match left.filter(|&left| left != machine) {
                Some(left) => msg!("cluster.event.migrated", left = model.machine_name(left)),
                None => msg!("cluster.event.placed"),
            };
            let why = Msg::within("cluster.why", model.policy.name()).with("finish", finish);
            vec![of_job(placed.with("why", why), job), next(now, job)]
        }
        Event::Held(awaited, refused) => vec![msg!(
            "cluster.event.held",
            job = model.job_names[awaited.job].as_str(),
            machine = model.machine_name(awaited.machine),
            finish = awaited.finish,
            idle = model.machine_name(refused.machine),
            later = refused.finish
        )],
        Event::Arrived(job) if now.jobs[job].stage == Stage::Waiting => {
            vec![of_job(msg!("cluster.event.stranded"), job)]
        }
        Event::Arrived(job) => vec![of_job(msg!("cluster.event.arrived"), job), next(now, job)],
        Event::Finished(job) => vec![of_job(msg!("cluster.event.finished"), job), next(now, job)],
        Event::Delivered(job) => vec![of_job(msg!("cluster.event.delivered"), job)],
        Event::OwnerBack(_, Activity::Running(job)) if model.scenario.checkpoints => {
            let share = Arg::Percent(1.0 - now.jobs[job].left / model.scenario.jobs[job].work);
            vec![of_job(msg!("cluster.event.evicted", share), job)]
        }
        Event::OwnerBack(_, Activity::Running(job)) => {
            vec![of_job(msg!("cluster.event.restarted"), job)]
        }
        Event::OwnerBack(_, Activity::Receiving(job)) => {
            vec![of_job(msg!("cluster.event.forestalled"), job)]
        }
        Event::OwnerBack(machine, _) => {
            vec![msg!(
                "cluster.event.back",
                machine = model.machine_name(machine)
            )]
        }
        Event::OwnerLeft(machine) => vec![msg!(
            "cluster.event.left",
            machine = model.machine_name(machine)
        )],
    };
    sentences.extend(now.is_complete().then(|| msg!("cluster.event.complete")));
    sentences
        .into_iter()
        .map(|sentence| sentence.with("time", now.time))
        .collect()
}

fn found(model: &Scheduler, now: &Grid, site: usize) -> Msg {
    let here = || {
        model
            .scenario
            .machines
            .iter()
            .zip(&now.hosts)
            .filter(|(machine, _)| machine.site == site)
    };
    msg!(
        "cluster.event.found",
        site = model.site_names[site].as_str(),
        latency = 1e3 * model.scenario.sites[site].latency,
        idle = here()
            .filter(|(_, host)| host.activity == Activity::Idle)
            .count(),
        machines = here().count()
    )
}

/// What the job has just begun to do.
fn next(now: &Grid, job: usize) -> Msg {
    let sum = |transfer: Transfer| {
        let Transfer {
            megabytes,
            rate,
            latency,
            start,
            arrival,
            ..
        } = transfer;
        let sum = msg!(
            "cluster.sum",
            megabytes,
            rate,
            latency,
            seconds = arrival - start
        );
        if start > now.time {
            msg!("cluster.sum.queued", sum, wait = start - now.time)
        } else {
            sum
        }
    };
    match now.jobs[job].stage {
        Stage::Sending(transfer, _) => msg!("cluster.next.data", sum = sum(transfer)),
        Stage::Returning(transfer) => msg!("cluster.next.result", sum = sum(transfer)),
        Stage::Running { machine, .. } => {
            let (work, speed) = (now.jobs[job].left, now.scenario.machines[machine].speed);
            msg!("cluster.next.run", work, speed, seconds = work / speed)
        }
        Stage::Waiting | Stage::Done(_) => msg!("cluster.next.home"),
    }
}
