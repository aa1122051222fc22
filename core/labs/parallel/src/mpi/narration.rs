//! What a step did, and why.

use super::job::Job;
use super::{checks, duration};
use lockstep_cc::Pos;
use lockstep_mpi::{Effect, Envelope, MpiMachine, Waiting};
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, msg};

/// The line that this step ran, or the place where the run went wrong.
pub fn pos(now: &MpiMachine) -> Option<Pos> {
    let image = &now.world.image;
    let ran = || match now.latest.as_ref()? {
        (rank, Effect::Ran | Effect::Ended, _) => {
            Some(image.statements[now.ranks[*rank as usize].host.statement? as usize].pos)
        }
        (.., site) => Some(site.pos(image)),
    };
    now.world
        .reports
        .fatal
        .as_ref()
        .map(|report| report.pos)
        .or_else(ran)
}

/// Adds `from`, `to`, `items`, `bytes`, `tag` and `number`.
pub fn about(message: Msg, envelope: &Envelope) -> Msg {
    let message = message
        .with("from", envelope.from)
        .with("to", envelope.to)
        .with("number", envelope.number);
    message
        .with("items", envelope.items.text())
        .with("bytes", envelope.items.bytes())
        .with("tag", envelope.pattern.tag)
}

/// As "a message from rank 2 with tag 7".
fn wanted(waiting: &Waiting) -> Msg {
    match (waiting.peer, waiting.tag) {
        (Some(other), Some(tag)) => msg!("mpi.wanted.both", other, tag),
        (Some(other), None) => msg!("mpi.wanted.source", other),
        (None, Some(tag)) => msg!("mpi.wanted.tag", tag),
        (None, None) => msg!("mpi.wanted.any"),
    }
}

pub fn sentence(job: &Job, now: &MpiMachine) -> Msg {
    let world = &now.world;
    let mut reports = world.reports.fatal.iter().chain(&world.reports.minor);
    if let Some(report) = reports.find(|report| report.step == world.step) {
        return checks::explain(job, report).message;
    }
    let Some((rank, effect, site)) = &now.latest else {
        return msg!("mpi.step.start", ranks = world.settings.ranks);
    };
    let sentence = match effect {
        _ if now.halted() => return msg!("mpi.step.all-ended", time = duration(now.time())),
        Effect::Ran if now.ranks[*rank as usize].host.fast_forwarded => msg!("mpi.step.hurried"),
        Effect::Ran => msg!("mpi.step.ran"),
        Effect::Sent(envelope) => {
            let sentence = match (envelope.pattern.is_collective(), envelope.eager) {
                (true, _) => msg!("mpi.step.sent-part"),
                (_, true) => msg!("mpi.step.sent"),
                (_, false) => msg!("mpi.step.offered"),
            };
            about(sentence, envelope).with(
                "time",
                duration(world.settings.transit(envelope.items.bytes())),
            )
        }
        Effect::Received(envelope) if envelope.pattern.is_collective() => {
            about(msg!("mpi.step.received-part"), envelope)
        }
        Effect::Received(envelope) => about(msg!("mpi.step.received"), envelope),
        Effect::Posted(waiting) => msg!("mpi.step.posted", wanted = wanted(waiting)),
        Effect::Waits(Waiting {
            sends: true, peer, ..
        }) => {
            msg!("mpi.step.waits-send", other = peer.unwrap_or(0))
        }
        Effect::Waits(waiting) => msg!("mpi.step.waits", wanted = wanted(waiting)),
        Effect::Polled => msg!("mpi.step.polled"),
        Effect::Finalizes => msg!("mpi.step.finalizes"),
        Effect::Ended => msg!("mpi.step.ended"),
    };
    let sentence = sentence.with("rank", *rank).with("call", job.call(*site));
    pos(now).map_or(sentence.clone(), |pos| job.files.at(pos, sentence))
}
