//! What the last step did, why an instruction waits, and what went wrong.

use super::job::Job;
use lockstep_parts::Machine;
use lockstep_parts::memory::MAX_BYTES;
use lockstep_protocol::{Diagnostic, Msg, msg};
use lockstep_vector::assembler::Named;
use lockstep_vector::timing::{Cause, Convention, Timed};
use lockstep_vector::{Code, Fault, MAX_OUTPUT_BYTES, STACK_BYTES, STACK_END, VectorMachine};

/// Why an instruction waits: in a word or two for the chart (`short`), or in a sentence (`why`).
pub fn cause(job: &Job, cause: Cause, length: &str) -> Msg {
    let (name, register) = match cause {
        Cause::InSequence => ("sequence", None),
        Cause::Unit => ("unit", None),
        Cause::SameSource(register) => ("source", Some(register)),
        Cause::Destination(register) => ("destination", Some(register)),
        Cause::Unchained(register) => ("unchained", Some(register)),
        Cause::MissedSlot(register) => ("slot", Some(register)),
        Cause::Memory => ("memory", None),
        Cause::LoopOverhead => ("overhead", None),
        Cause::Branch => ("branch", None),
    };
    Msg::within(&["vector.", length].concat(), name).with(
        "register",
        register.map_or("", |register| job.vector_name(register)),
    )
}

pub fn sentences(job: &Job, now: &VectorMachine) -> Vec<Msg> {
    if let Some(fault) = fault(job, now) {
        return vec![fault.message, msg!("code.step-back")];
    }
    let Some(pc) = now.recent().next_back() else {
        return vec![if job.program.exercise {
            msg!("vector.say.exercise", n = job.program.elements)
        } else {
            msg!("vector.say.start")
        }];
    };
    let latest = now.timer.recent.back();
    let said = match latest.filter(|timed| timed.demand.pc == pc) {
        _ if now.ticked => tick(job, now),
        Some(timed) => msg!("array.say", code = job.code(pc), what = issue(job, timed)),
        None => msg!(
            "array.say",
            code = job.code(pc),
            what = scalar(job, now, pc)
        ),
    };
    [said]
        .into_iter()
        .chain(
            now.halted()
                .then(|| msg!("array.say.done", cycles = now.cycles())),
        )
        .collect()
}

fn issue(job: &Job, timed: &Timed) -> Msg {
    let message = match (timed.cause, timed.chained[0]) {
        _ if timed.end == timed.start => return msg!("vector.say.streamed"),
        (Some(why), _) => msg!("vector.say.waits", why = cause(job, why, "why")),
        (None, Some(_)) => msg!("vector.say.chained"),
        (None, None) if job.rules.convention == Convention::Chimes => {
            msg!("vector.say.joins", convoy = timed.convoy)
        }
        (None, None) => msg!("vector.say.free"),
    };
    message
        .with("start", timed.start)
        .with("first", timed.first)
        .with("end", timed.end)
}

fn tick(job: &Job, now: &VectorMachine) -> Msg {
    let clock = now.clock;
    let running = || {
        now.timer
            .recent
            .iter()
            .filter(|timed| timed.is_running(clock))
    };
    let starting = now
        .timer
        .recent
        .back()
        .filter(|timed| timed.start == clock && timed.end > clock);
    let message = match (
        starting,
        running().find(|timed| timed.first == clock),
        running().find(|timed| timed.end == clock),
    ) {
        (Some(timed), ..) if timed.chained[0].is_some() => {
            msg!("vector.say.links", code = job.code(timed.demand.pc))
        }
        (Some(timed), ..) => msg!("vector.say.begins", code = job.code(timed.demand.pc)),
        (_, Some(timed), _) => msg!("vector.say.first", code = job.code(timed.demand.pc)),
        (.., Some(timed)) => msg!("vector.say.last", code = job.code(timed.demand.pc)),
        _ if running().next().is_none() => msg!("vector.say.idle"),
        _ => msg!("vector.say.flowing", count = running().count()),
    };
    message.with("cycle", clock)
}

fn scalar(job: &Job, now: &VectorMachine, pc: usize) -> Msg {
    let op = &job.program.ops[pc];
    let stores = matches!(op.code, Code::StoreByte | Code::StoreHalf | Code::StoreWord);
    let integer = !matches!(
        op.code,
        Code::Rare(lockstep_vector::Rare::Float(..) | lockstep_vector::Rare::ToFloat)
    );
    let value = now.registers[usize::from(op.d)];
    match (
        op.code,
        job.listing.integers.get(&op.d).filter(|_| integer),
        job.listing.source.get(now.pc),
    ) {
        (Code::Syscall, ..) => msg!("vector.say.syscall"),
        (Code::Vector, ..) => msg!("vector.say.control", length = now.length),
        (.., Some((_, place))) if now.pc != pc + 1 && !job.program.exercise => {
            msg!(
                "vector.say.jump",
                line = place.line,
                stall = job.rules.branch_stall
            )
        }
        _ if stores => msg!(
            "vector.say.store",
            value = value as i32,
            address = hex(now.registers[usize::from(op.a)].wrapping_add(op.immediate))
        ),
        (_, Some(name), _) if op.stalls => {
            msg!(
                "vector.say.stall",
                name = name.as_str(),
                value = shown(value)
            )
        }
        (_, Some(name), _) => msg!(
            "vector.say.sets",
            name = name.as_str(),
            value = shown(value)
        ),
        _ if op.stalls => msg!("vector.say.float-stall"),
        _ => msg!("vector.say.scalar"),
    }
}

fn hex(address: u32) -> String {
    format!("{address:#010x}")
}

/// A word that is probably an address is shown as one.
pub fn shown(word: u32) -> String {
    if matches!(word >> 20, 0x004 | 0x100..0x300 | 0x7C0..0x800) {
        hex(word)
    } else {
        (word as i32).to_string()
    }
}

/// What is wrong with the stack, if an access that failed was to it.
fn stack_problem(machine: &VectorMachine, address: u32) -> Option<Msg> {
    const SP: usize = 29;
    const LARGEST_FRAME: u32 = 1 << 20;
    let (pointer, limit) = (machine.registers[SP], STACK_END - STACK_BYTES);
    if pointer.abs_diff(address) > LARGEST_FRAME {
        None
    } else if (limit - 4 * STACK_BYTES..limit).contains(&address) {
        Some(msg!("vector.fault.stack", limit = STACK_BYTES >> 20))
    } else if (STACK_END..STACK_END + STACK_BYTES).contains(&address) {
        Some(msg!("vector.fault.stack-empty", address = hex(address)))
    } else {
        None
    }
}

fn unmapped(job: &Job, address: u32) -> Msg {
    let is_before = |array: &&Named| array.address <= address && address - array.address < 1 << 24;
    let problem = match job.listing.arrays.iter().rfind(is_before) {
        Some(array) => {
            let index = (address - array.address) / array.size;
            msg!(
                "vector.fault.past",
                name = array.name.as_str(),
                index,
                count = array.count
            )
        }
        None => msg!("vector.fault.unmapped"),
    };
    problem.with("address", hex(address))
}

pub fn fault(job: &Job, machine: &VectorMachine) -> Option<Diagnostic> {
    let (code, problem) = match machine.fault? {
        Fault::Unmapped(address) => (
            "out-of-bounds",
            stack_problem(machine, address).unwrap_or_else(|| unmapped(job, address)),
        ),
        Fault::Misaligned { address, size } => (
            "misaligned",
            msg!("vector.fault.misaligned", address = hex(address), size),
        ),
        Fault::BadJump(address) => (
            "out-of-bounds",
            msg!("vector.fault.jump", address = hex(address)),
        ),
        Fault::Overflow => ("arithmetic", msg!("vector.fault.overflow")),
        Fault::DivideByZero => ("arithmetic", msg!("array.fault.zero")),
        Fault::NotWhole(value) if value.is_finite() => {
            ("arithmetic", msg!("vector.fault.whole", value))
        }
        Fault::NotWhole(value) => (
            "arithmetic",
            msg!("vector.fault.whole", value = value.to_string()),
        ),
        Fault::Length(length) => (
            "out-of-range",
            msg!("vector.fault.length", length, longest = job.rules.longest),
        ),
        // SPIM or MARS has these.
        Fault::Syscall(service @ (13..=16 | 30..=59)) => {
            ("unsupported", msg!("vector.fault.syscall", service))
        }
        Fault::Syscall(service) => (
            "bad-syscall",
            msg!("vector.fault.no-service", service = shown(service)),
        ),
        Fault::NoInput => ("no-input", msg!("vector.fault.no-input")),
        Fault::BadInput => ("bad-input", msg!("vector.fault.bad-input")),
        Fault::MemoryFull => ("limit", msg!("vector.error.data", limit = MAX_BYTES >> 20)),
        Fault::OutputFull => (
            "limit",
            msg!("vector.fault.output", limit = MAX_OUTPUT_BYTES >> 20),
        ),
        Fault::TooLong => ("limit", msg!("vector.fault.too-long", limit = job.limit)),
    };
    Some(job.listing.source[machine.pc].1.fault(code, problem))
}
