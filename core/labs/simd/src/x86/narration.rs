//! What a step did, or why it could not.

use super::pictures;
use crate::shared;
use lockstep_protocol::{Diagnostic, Msg, Named, msg};
use lockstep_x86::program::{Instruction, Kind};
use lockstep_x86::registers::{self, RCX, ZERO};
use lockstep_x86::{
    Access, Cpu, Exception, FUNCTIONS, MAX_BYTES, MAX_OUTPUT_BYTES, STACK_BYTES, STACK_TOP,
};

pub fn sentences(now: &Cpu) -> Vec<Msg> {
    let program = &now.program;
    let Some(last) = now.last.map(|last| last as usize) else {
        let bits = if program.long { 64 } else { 32 };
        let syntax = Msg::within("x86.syntax", program.syntax.name());
        return vec![msg!("x86.say.start", bits, syntax)];
    };
    if let Some(fault) = fault(now) {
        return vec![fault.message];
    }
    let source = &program.sources[last];
    let what = if now.latest_is_fresh()
        && let Some(shown) = pictures::shown(now)
    {
        shared::sentence(&shown)
    } else {
        scalar(now, &program.code[last], last).with("text", source.text.as_str())
    };
    let line = source.line.to_string();
    vec![msg!("code.at", line, problem = what)]
}

/// What the instruction at `index`, which is not a vector instruction, has just done.
fn scalar(now: &Cpu, instruction: &Instruction, index: usize) -> Msg {
    if let Some(status) = now.status {
        return msg!("x86.say.ended", status);
    }
    let jumped = now.next as usize != index + 1;
    let next_source = now.program.sources.get(now.next as usize);
    let line = next_source.map_or(0, |source| source.line).to_string();
    match instruction.kind {
        Kind::Loop if jumped => msg!("x86.say.loop", count = now.general[usize::from(RCX)], line),
        Kind::Loop => msg!("x86.say.loop-done"),
        Kind::Branch | Kind::LoopIf | Kind::JumpIfNoCount if jumped => msg!("x86.say.taken", line),
        Kind::Branch | Kind::LoopIf | Kind::JumpIfNoCount => msg!("x86.say.not-taken"),
        Kind::Jump | Kind::JumpTo | Kind::Call | Kind::Return => msg!("x86.say.jump", line),
        Kind::Library => msg!(
            "x86.say.library",
            function = FUNCTIONS[usize::from(instruction.detail)]
        ),
        Kind::Compare | Kind::Test | Kind::TestBit => {
            msg!("x86.say.flags", flags = pictures::flags(now))
        }
        _ => written(now, instruction),
    }
}

/// The memory or the register that an instruction wrote.
fn written(now: &Cpu, instruction: &Instruction) -> Msg {
    if let Some(access) = now.access()
        && access.writes
    {
        return about(msg!("x86.say.store"), access);
    }
    let register = if let Some(register) = instruction.highs[0] {
        register
    } else if instruction.target < ZERO {
        instruction.target
    } else if matches!(instruction.kind, Kind::MultiplyWide | Kind::Divide) {
        registers::RAX
    } else {
        return msg!("x86.say.ran");
    };
    let long = now.program.long;
    let value = now.general[usize::from(register)];
    msg!(
        "x86.say.register",
        register = registers::name(register, long),
        hex = format!("{value:#x}"),
        value = pictures::decimal(value, long)
    )
}

fn about(message: Msg, access: Access) -> Msg {
    message
        .with("bytes", access.bytes)
        .with("address", format!("{:#x}", access.address))
}

pub fn fault(end: &Cpu) -> Option<Diagnostic> {
    let exception = end.fault.as_ref()?;
    let message = match exception {
        Exception::Refused(index) => return Some(end.program.refusals[*index].clone()),
        &Exception::Misaligned(access, alignment) => {
            let past = access.address % u64::from(alignment);
            about(msg!("x86.fault.misaligned", alignment, past), access)
        }
        Exception::Outside(access) if is_near_stack(access.address) => {
            msg!("x86.fault.stack", limit = STACK_BYTES >> 20)
        }
        Exception::Outside(access) => about(msg!("x86.fault.outside"), *access),
        Exception::ReadOnly(access) => about(msg!("x86.fault.read-only"), *access),
        Exception::DivisionByZero => msg!("x86.fault.zero"),
        Exception::QuotientTooLarge => msg!("x86.fault.quotient"),
        Exception::Astray(address) => msg!("x86.fault.astray", address = format!("{address:#x}")),
        Exception::SystemCall(number) => msg!("x86.fault.system", number = number.to_string()),
        Exception::Format(conversion) => msg!("x86.fault.format", conversion = conversion.as_str()),
        Exception::InstructionLimit => msg!("x86.limit.instructions", limit = end.instructions),
        Exception::MemoryLimit => msg!("x86.limit.memory", limit = MAX_BYTES >> 20),
        Exception::OutputLimit => msg!("x86.limit.output", limit = MAX_OUTPUT_BYTES >> 20),
    };
    let code = match exception {
        Exception::Misaligned(..) => "misaligned",
        Exception::Outside(_) | Exception::ReadOnly(_) | Exception::Astray(_) => "out-of-bounds",
        Exception::DivisionByZero | Exception::QuotientTooLarge => "arithmetic",
        Exception::SystemCall(_) | Exception::Refused(_) => "unsupported",
        Exception::Format(_) => "bad-format",
        Exception::InstructionLimit | Exception::MemoryLimit | Exception::OutputLimit => "limit",
    };
    let source = &end.program.sources[end.last.unwrap_or(end.next) as usize];
    Some(source.fault(code, message))
}

/// A bad access just below the stack is taken for an overflow of it.
fn is_near_stack(address: u64) -> bool {
    (STACK_TOP - 2 * STACK_BYTES..STACK_TOP).contains(&address)
}
