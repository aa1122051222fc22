//! What the last step did, and why an instruction waits.

use super::faults;
use super::registers::{hex, word_text};
use super::workload::Workload;
use lockstep_parts::Machine;
use lockstep_protocol::{Msg, msg};
use lockstep_vector::timing::{Cause, Convention, Timed};
use lockstep_vector::{Code, Op, Rare, VectorMachine};

/// Why an instruction waits, in a word or two for a chart or a table.
pub fn cause_label(workload: &Workload, cause: Cause) -> Msg {
    cause_within("vector.short", workload, cause)
}

/// Why an instruction waits, in a sentence.
pub fn cause_sentence(workload: &Workload, cause: Cause) -> Msg {
    cause_within("vector.why", workload, cause)
}

fn cause_within(prefix: &str, workload: &Workload, cause: Cause) -> Msg {
    let (name, register) = match cause {
        Cause::InSequence => ("sequence", ""),
        Cause::Unit => ("unit", ""),
        Cause::SameSource(register) => ("source", workload.vector_name(register)),
        Cause::Destination(register) => ("destination", workload.vector_name(register)),
        Cause::Unchained(register) => ("unchained", workload.vector_name(register)),
        Cause::MissedSlot(register) => ("slot", workload.vector_name(register)),
        Cause::Memory => ("memory", ""),
        Cause::LoopOverhead => ("overhead", ""),
        Cause::Branch => ("branch", ""),
    };
    Msg::within(prefix, name).with("register", register)
}

pub fn sentences(workload: &Workload, now: &VectorMachine) -> Vec<Msg> {
    if let Some(fault) = faults::explain(workload, now) {
        return vec![fault.message, msg!("code.step-back")];
    }
    let Some(pc) = now.recent().next_back() else {
        return vec![opening(workload)];
    };
    let step = if now.ticked {
        tick(workload, now).with("cycle", now.clock)
    } else {
        let what = match now.timer.recent.back() {
            Some(timed) if timed.demand.pc == pc => issue(workload, timed),
            _ => scalar(workload, now, pc),
        };
        msg!("array.say", code = workload.code(pc), what)
    };
    let mut sentences = vec![step];
    if now.halted() {
        sentences.push(msg!("array.say.done", cycles = now.cycles()));
    }
    sentences
}

fn opening(workload: &Workload) -> Msg {
    if workload.program.exercise {
        msg!("vector.say.exercise", n = workload.program.elements)
    } else {
        msg!("vector.say.start")
    }
}

/// When a vector instruction that has just been issued will run.
fn issue(workload: &Workload, timed: &Timed) -> Msg {
    if timed.end == timed.start {
        return msg!("vector.say.streamed");
    }
    let message = if let Some(cause) = timed.cause {
        msg!("vector.say.waits", why = cause_sentence(workload, cause))
    } else if timed.chained[0].is_some() {
        msg!("vector.say.chained")
    } else if workload.rules.convention == Convention::Chimes {
        msg!("vector.say.joins", convoy = timed.convoy)
    } else {
        msg!("vector.say.free")
    };
    message
        .with("start", timed.start)
        .with("first", timed.first)
        .with("end", timed.end)
}

/// The most notable thing in a cycle: a start, or else a first result, or else a last one.
fn tick(workload: &Workload, now: &VectorMachine) -> Msg {
    let clock = now.clock;
    let recent = &now.timer.recent;
    let code = |timed: &Timed| workload.code(timed.demand.pc);
    if let Some(timed) = recent.back()
        && timed.start == clock
        && timed.end > clock
    {
        return match timed.chained[0] {
            Some(_) => msg!("vector.say.links", code = code(timed)),
            None => msg!("vector.say.begins", code = code(timed)),
        };
    }
    let running = || recent.iter().filter(|timed| timed.is_running(clock));
    if let Some(timed) = running().find(|timed| timed.first == clock) {
        return msg!("vector.say.first", code = code(timed));
    }
    if let Some(timed) = running().find(|timed| timed.end == clock) {
        return msg!("vector.say.last", code = code(timed));
    }
    match running().count() {
        0 => msg!("vector.say.idle"),
        count => msg!("vector.say.flowing", count),
    }
}

/// What an instruction did that the vector units had no part in.
fn scalar(workload: &Workload, now: &VectorMachine, pc: usize) -> Msg {
    let op = &workload.program.ops[pc];
    match op.code {
        Code::Syscall => return msg!("vector.say.syscall"),
        Code::Vector => return msg!("vector.say.control", length = now.length),
        _ => {}
    }
    let jumped = now.pc != pc + 1 && !workload.program.exercise;
    if jumped && let Some(line) = workload.line(now.pc) {
        return msg!("vector.say.jump", line, stall = workload.rules.branch_stall);
    }
    let word = now.registers[usize::from(op.d)];
    if matches!(op.code, Code::StoreByte | Code::StoreHalf | Code::StoreWord) {
        let address = hex(now.registers[usize::from(op.a)].wrapping_add(op.immediate));
        return msg!("vector.say.store", value = word as i32, address);
    }
    let value = word_text(word);
    match integer_destination(workload, op) {
        Some(name) if op.stalls => msg!("vector.say.stall", name, value),
        Some(name) => msg!("vector.say.sets", name, value),
        None if op.stalls => msg!("vector.say.float-stall"),
        None => msg!("vector.say.scalar"),
    }
}

/// The name of the integer register that an instruction writes, if it writes one.
fn integer_destination<'a>(workload: &'a Workload, op: &Op) -> Option<&'a str> {
    if matches!(op.code, Code::Rare(Rare::Float(..) | Rare::ToFloat)) {
        return None;
    }
    workload.listing.integers.get(&op.d).map(String::as_str)
}
