//! What a step did, or why it could not.

use super::pictures;
use crate::simd;
use lockstep_protocol::{Diagnostic, Msg, Named, msg};
use lockstep_x86::program::{Instruction, Kind};
use lockstep_x86::registers::{self, RCX, ZERO};
use lockstep_x86::{Access, Cpu, Exception, FUNCTIONS, MAX_BYTES, STACK_BYTES, STACK_TOP};

pub fn sentences(now: &Cpu) -> Vec<Msg> {
    let program = &now.program;
    let Some(last) = now.last.map(|last| last as usize) else {
        let bits = if program.long { 64 } else { 32 };
        return vec![msg!(
            "x86.say.start",
            bits,
            syntax = Msg::within("x86.syntax", program.syntax.name())
        )];
    };
    if let Some(fault) = fault(now) {
        return vec![fault.message];
    }
    let what = match pictures::shown(now).filter(|_| now.latest_is_fresh()) {
        Some(shown) => simd::sentence(&shown),
        None => {
            scalar(now, &program.code[last], last).with("text", program.sources[last].text.as_str())
        }
    };
    vec![msg!(
        "code.at",
        line = program.sources[last].line.to_string(),
        problem = what
    )]
}

fn scalar(now: &Cpu, instruction: &Instruction, index: usize) -> Msg {
    let (long, jumped) = (now.program.long, now.next as usize != index + 1);
    let line = now
        .program
        .sources
        .get(now.next as usize)
        .map_or(0, |source| source.line)
        .to_string();
    let set = |register: u8| {
        let value = now.general[usize::from(register)];
        msg!(
            "x86.say.register",
            register = registers::name(register, long),
            hex = format!("{value:#x}"),
            value = pictures::decimal(value, long)
        )
    };
    match instruction.kind {
        _ if now.status.is_some() => msg!("x86.say.ended", status = now.status.unwrap_or(0)),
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
        _ => match (
            now.access().filter(|access| access.writes),
            instruction.highs[0],
        ) {
            (Some(access), _) => about(msg!("x86.say.store"), access),
            (_, Some(register)) => set(register),
            _ if instruction.target < ZERO => set(instruction.target),
            _ if matches!(instruction.kind, Kind::MultiplyWide | Kind::Divide) => {
                set(registers::RAX)
            }
            _ => msg!("x86.say.ran"),
        },
    }
}

fn about(message: Msg, access: Access) -> Msg {
    message
        .with("bytes", access.bytes)
        .with("address", format!("{:#x}", access.address))
}

pub fn fault(end: &Cpu) -> Option<Diagnostic> {
    let source = &end.program.sources[end.last.unwrap_or(end.next) as usize];
    let (code, message) = match end.fault.as_ref()? {
        &Exception::Misaligned(access, alignment) => {
            let message = msg!(
                "x86.fault.misaligned",
                alignment,
                past = access.address % u64::from(alignment)
            );
            ("misaligned", about(message, access))
        }
        Exception::Outside(access)
            if (STACK_TOP - 2 * STACK_BYTES..STACK_TOP).contains(&access.address) =>
        {
            (
                "out-of-bounds",
                msg!("x86.fault.stack", limit = STACK_BYTES >> 20),
            )
        }
        Exception::Outside(access) => ("out-of-bounds", about(msg!("x86.fault.outside"), *access)),
        Exception::ReadOnly(access) => {
            ("out-of-bounds", about(msg!("x86.fault.read-only"), *access))
        }
        Exception::DivisionByZero => ("arithmetic", msg!("x86.fault.zero")),
        Exception::QuotientTooLarge => ("arithmetic", msg!("x86.fault.quotient")),
        Exception::Astray(address) => (
            "out-of-bounds",
            msg!("x86.fault.astray", address = format!("{address:#x}")),
        ),
        Exception::SystemCall(number) => (
            "unsupported",
            msg!("x86.fault.system", number = number.to_string()),
        ),
        Exception::Format(conversion) => (
            "bad-format",
            msg!("x86.fault.format", conversion = conversion.as_str()),
        ),
        Exception::Refused(index) => return Some(end.program.refusals[*index].clone()),
        Exception::InstructionLimit => (
            "limit",
            msg!("x86.limit.instructions", limit = end.instructions),
        ),
        Exception::MemoryLimit => ("limit", msg!("x86.limit.memory", limit = MAX_BYTES >> 20)),
        Exception::OutputLimit => (
            "limit",
            msg!(
                "x86.limit.output",
                limit = lockstep_x86::MAX_OUTPUT_BYTES >> 20
            ),
        ),
    };
    Some(source.fault(code, message))
}
