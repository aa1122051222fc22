//! What the last instruction did.

use super::faults;
use super::job::Job;
use lockstep_array::{ArrayMachine, Event, Kind, Place, Shift, Source};
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, Named, msg};

pub fn sentences(job: &Job, now: &ArrayMachine) -> Vec<Msg> {
    if let Some(fault) = faults::explain(job, now) {
        return vec![fault.message, msg!("code.step-back")];
    }
    let Some(event) = now.recent.back() else {
        return vec![msg!(
            "array.say.start",
            values = job.loaded,
            pes = job.hardware.pes()
        )];
    };
    let (code, what) = (
        job.listing.source[event.pc].0.as_str(),
        describe(job, event),
    );
    let mut sentences = vec![msg!("array.say", code, what)];
    sentences.extend(
        now.halted()
            .then(|| msg!("array.say.done", cycles = now.clock.cycles())),
    );
    sentences
}

fn describe(job: &Job, event: &Event) -> Msg {
    let (word, address) = (event.word.unwrap_or(0.0), event.address.unwrap_or(0.0));
    let scalar = |scalar: &usize| job.program.scalars[*scalar].as_str();
    let message = match &job.program.instructions[event.pc].kind {
        Kind::Scalar(_, target, _) => msg!("array.say.scalar", name = scalar(target), word),
        Kind::Jump(_, target) => match job
            .program
            .instructions
            .get(*target)
            .filter(|_| event.jumped)
        {
            Some(target) => msg!("array.say.jump", line = target.line),
            None if event.jumped => msg!("array.say.halt"),
            None => msg!("array.say.no-jump"),
        },
        Kind::Print(_) => msg!("array.say.print"),
        Kind::Halt => msg!("array.say.halt"),
        Kind::Compute(_, register, source) => match source {
            Source::Broadcast(_) => msg!("array.say.broadcast", word),
            Source::Memory(Place { indexed: true, .. }) => msg!("array.say.read-indexed", address),
            Source::Memory(_) => msg!("array.say.read", address),
            Source::Register(_) | Source::Coordinate(_) => msg!("array.say.compute"),
        }
        .with("register", register.name()),
        Kind::Store(register, Place { indexed: true, .. }) => {
            msg!(
                "array.say.store-indexed",
                register = register.name(),
                address
            )
        }
        Kind::Store(register, _) => msg!("array.say.store", register = register.name(), address),
        Kind::Route(..) | Kind::Shift(..) => match event.shift {
            Some(Shift::Grid { down, across }) => msg!("array.say.shift", down, across),
            Some(Shift::Along(distance)) => msg!("array.say.route", distance),
            None => msg!("array.say.route", distance = 0),
        }
        .with("hops", event.hops),
        Kind::Where(_) => msg!("array.say.where"),
        Kind::Else => msg!("array.say.else"),
        Kind::End => msg!("array.say.end"),
        Kind::Gather(_, target, _) => msg!("array.say.gather", name = scalar(target), word),
        Kind::Fetch(target, ..) => {
            msg!(
                "array.say.fetch",
                name = scalar(target),
                word,
                pe = event.fetched.unwrap_or(0).to_string()
            )
        }
    };
    let cycles = event.array_time.map_or(0, |(start, end)| end - start);
    message
        .with("active", event.active)
        .with("pes", job.hardware.pes())
        .with("cycles", cycles)
}
