//! What a step did, and why.

use super::wording::{duration, with_envelope};
use super::{MpiProgram, checks};
use lockstep_cc::Pos;
use lockstep_labs_c::threads::hosted;
use lockstep_mpi::{Direction, Effect, Envelope, MpiMachine, Operation, RankId, Settings, Step};
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, msg};

/// The line that this step ran, or the place where the run went wrong.
pub fn pos(now: &MpiMachine) -> Option<Pos> {
    if let Some(report) = &now.world.reports.fatal {
        return Some(report.pos);
    }
    let step = now.latest.as_ref()?;
    match step.effect {
        Effect::Ran | Effect::Ended => now.ranks[step.rank].statement_pos(),
        _ => Some(step.site.pos(&now.world.image)),
    }
}

pub fn sentence(model: &MpiProgram, now: &MpiMachine) -> Msg {
    let world = &now.world;
    if let Some(problem) = checks::of_threads(model, now).found_in(world.step) {
        return problem;
    }
    let mut reports = world.reports.gravest_first();
    if let Some(report) = reports.find(|report| report.step == world.step) {
        return checks::explain(model, report).message;
    }
    let Some(step) = &now.latest else {
        return msg!("mpi.step.start", ranks = world.settings.ranks);
    };
    if now.halted() {
        return msg!("mpi.step.all-ended", time = duration(now.time()));
    }
    // A message of a non-blocking collective is named for that, whichever call moves it on.
    let site = match &step.effect {
        Effect::Sent(envelope) | Effect::Received(envelope) if envelope.pattern.is_collective() => {
            envelope.site
        }
        _ => step.site,
    };
    let sentence = tell_effect(now, step)
        .with("rank", step.rank)
        .with("call", model.call_name(site));
    let sentence = hosted::in_thread(sentence, now.ranks[step.rank].threads.as_ref());
    match pos(now) {
        Some(pos) => model.files.at(pos, sentence),
        None => sentence,
    }
}

fn tell_effect(now: &MpiMachine, step: &Step) -> Msg {
    match &step.effect {
        Effect::Ran if now.ranks[step.rank].host.fast_forwarded => msg!("mpi.step.hurried"),
        Effect::Ran => msg!("mpi.step.ran"),
        Effect::Sent(envelope) => tell_send(envelope, &now.world.settings),
        Effect::Received(envelope) if envelope.pattern.is_collective() => {
            with_envelope(msg!("mpi.step.received-part"), envelope)
        }
        Effect::Received(envelope) => with_envelope(msg!("mpi.step.received"), envelope),
        Effect::Posted(receive) => msg!("mpi.step.posted", wanted = wanted(receive)),
        Effect::Waits(lock) if lock.wants_lock => {
            msg!(
                "mpi.step.waits-lock",
                other = lock.peer.unwrap_or(lock.rank)
            )
        }
        Effect::Waits(send) if send.direction == Direction::Send => {
            let other = send.peer.unwrap_or(RankId(0));
            msg!("mpi.step.waits-send", other)
        }
        Effect::Waits(receive) => msg!("mpi.step.waits", wanted = wanted(receive)),
        Effect::Polled => msg!("mpi.step.polled"),
        Effect::Finalizes => msg!("mpi.step.finalizes"),
        Effect::Ended => msg!("mpi.step.ended"),
    }
}

fn tell_send(envelope: &Envelope, settings: &Settings) -> Msg {
    let sentence = if envelope.pattern.is_one_sided() {
        msg!("mpi.step.one-sided")
    } else if envelope.pattern.is_collective() {
        msg!("mpi.step.sent-part")
    } else if envelope.is_eager {
        msg!("mpi.step.sent")
    } else {
        msg!("mpi.step.offered")
    };
    let time = duration(settings.transit(envelope.items.bytes()));
    with_envelope(sentence, envelope).with("time", time)
}

/// Says what a receive would take, as in "a message from rank 2 with tag 7".
fn wanted(receive: &Operation) -> Msg {
    match (receive.peer, receive.tag) {
        (Some(other), Some(tag)) => msg!("mpi.wanted.both", other, tag),
        (Some(other), None) => msg!("mpi.wanted.source", other),
        (None, Some(tag)) => msg!("mpi.wanted.tag", tag),
        (None, None) => msg!("mpi.wanted.any"),
    }
}
