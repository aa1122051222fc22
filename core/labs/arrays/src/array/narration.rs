//! What the last instruction did.

use super::faults;
use super::workload::Workload;
use lockstep_array::{ArrayMachine, Event, Kind, Place, Shift, Source};
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, Named, msg};

pub fn sentences(workload: &Workload, now: &ArrayMachine) -> Vec<Msg> {
    if let Some(fault) = faults::explain(workload, now) {
        return vec![fault.message, msg!("code.step-back")];
    }
    let Some(event) = now.recent.back() else {
        return vec![msg!(
            "array.say.start",
            values = workload.loaded,
            pes = workload.hardware.pes()
        )];
    };
    let what = describe(workload, event);
    let mut sentences = vec![msg!("array.say", code = workload.code(event.pc), what)];
    if now.halted() {
        sentences.push(msg!("array.say.done", cycles = now.clock.cycles()));
    }
    sentences
}

fn describe(workload: &Workload, event: &Event) -> Msg {
    let word = event.word.unwrap_or(0.0);
    let address = event.address.unwrap_or(0.0);
    let scalar = |scalar: &usize| workload.program.scalars[*scalar].as_str();
    let message = match &workload.program.instructions[event.pc].kind {
        Kind::Scalar(_, target, _) => msg!("array.say.scalar", name = scalar(target), word),
        Kind::Jump(..) if !event.jumped => msg!("array.say.no-jump"),
        Kind::Jump(_, target) => match workload.program.instructions.get(*target) {
            Some(target) => msg!("array.say.jump", line = target.line),
            None => msg!("array.say.halt"),
        },
        Kind::Print(_) => msg!("array.say.print"),
        Kind::Halt => msg!("array.say.halt"),
        Kind::Compute(_, register, source) => {
            operand(source, word, address).with("register", register.name())
        }
        Kind::Store(register, place) => {
            let register = register.name();
            if place.indexed {
                msg!("array.say.store-indexed", register, address)
            } else {
                msg!("array.say.store", register, address)
            }
        }
        Kind::Route(..) | Kind::Shift(..) => route(event),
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
    let cycles = event.array_time.map_or(0, |time| time.end - time.start);
    message
        .with("active", event.active)
        .with("pes", workload.hardware.pes())
        .with("cycles", cycles)
}

/// Where a computation's operand came from.
fn operand(source: &Source, word: f64, address: f64) -> Msg {
    match source {
        Source::Broadcast(_) => msg!("array.say.broadcast", word),
        Source::Memory(Place { indexed: true, .. }) => msg!("array.say.read-indexed", address),
        Source::Memory(_) => msg!("array.say.read", address),
        Source::Register(_) | Source::Coordinate(_) => msg!("array.say.compute"),
    }
}

fn route(event: &Event) -> Msg {
    let hops = event.hops;
    match event.shift.unwrap_or(Shift::Along(0)) {
        Shift::Grid { down, across } => msg!("array.say.shift", down, across, hops),
        Shift::Along(distance) => msg!("array.say.route", distance, hops),
    }
}
