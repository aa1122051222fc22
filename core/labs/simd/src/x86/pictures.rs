//! The latest vector instruction, the general registers and memory, as pictures.

use crate::shared::{self, Region, Shown, Touch};
use lockstep_lab::lens::Lens;
use lockstep_protocol::simd::Moment;
use lockstep_protocol::{Body, Panel, Variable, Width, msg};
use lockstep_simd::Lane;
use lockstep_x86::program::Kind;
use lockstep_x86::registers;
use lockstep_x86::{Access, Cpu, Exception};
use std::ops::Range;

const MOST_REGIONS: usize = 16;
/// A value this large is probably an address, so it is shown in hexadecimal.
const LEAST_ADDRESS: u32 = 1 << 24;
/// How many bytes are shown around an access that no label covers.
const WINDOW: u64 = 64;

/// The latest vector instruction, which may have run some steps ago.
pub fn shown(now: &Cpu) -> Option<Shown> {
    let (vector, trace) = now.trace()?;
    let text = now.program.sources[vector.at as usize].text.clone();
    Some(Shown {
        text,
        trace,
        sources: vector.source_names.clone(),
        target: vector.target_name.clone(),
    })
}

pub fn wires(now: &Cpu, lens: &Lens) -> Panel {
    let moment = if now.latest_is_fresh() {
        Moment::Now
    } else {
        Moment::Earlier
    };
    shared::wires(shown(now).as_ref(), moment, lens, Width::Half)
}

/// A register as a signed number, of 64 bits if `long` and else of 32.
pub fn decimal(value: u64, long: bool) -> String {
    if long {
        (value as i64).to_string()
    } else {
        (value as i32).to_string()
    }
}

pub fn flags(now: &Cpu) -> String {
    let all = [("CF", 0), ("ZF", 6), ("SF", 7), ("OF", 11), ("PF", 2)];
    lockstep_lab::joined(
        all.map(|(name, bit)| format!("{name}={}", now.flags() >> bit & 1)),
        " ",
    )
}

/// The general registers that the program has used so far, and the flags.
pub fn general(now: &Cpu) -> Panel {
    let program = &now.program;
    // A bit for each register that is named by an instruction that has run.
    let mut named = 0;
    for (source, &count) in program.sources.iter().zip(&now.counts) {
        if count > 0 {
            named |= source.general;
        }
    }
    let written = written_register(now);
    let mut variables = Vec::new();
    for number in 0..16 {
        let value = now.general[usize::from(number)];
        let is_named = named >> number & 1 != 0;
        if is_named || (value != 0 && number != registers::RSP) {
            variables.push(Variable {
                name: registers::name(number, program.long),
                value: Some(register_text(value, program.long)),
                changed: written == Some(number),
            });
        }
    }
    variables.push(Variable {
        name: "flags".to_owned(),
        value: Some(flags(now)),
        changed: false,
    });
    let body = Body::Variables(variables);
    Panel::new("general", msg!("x86.general"), Width::Half, body)
}

/// The general register that the last instruction wrote, if any.
fn written_register(now: &Cpu) -> Option<u8> {
    let last = &now.program.code[now.last? as usize];
    match last.kind {
        Kind::Compare | Kind::Test | Kind::TestBit => None,
        Kind::Loop => Some(registers::RCX),
        Kind::Vector => now.program.vectors[last.constant as usize].output,
        _ => Some(last.highs[0].unwrap_or(last.target)),
    }
}

fn register_text(value: u64, long: bool) -> String {
    let size = if long {
        (value as i64).unsigned_abs()
    } else {
        (value as i32).unsigned_abs().into()
    };
    if size < LEAST_ADDRESS.into() {
        decimal(value, long)
    } else {
        format!("{value:#x}")
    }
}

/// The latest access, unless it was the stack's, which would keep taking the picture away from the
/// data.
fn data_access(now: &Cpu) -> Option<Access> {
    if let Some(last) = now.last
        && let Kind::Call | Kind::Return | Kind::Push | Kind::Pop | Kind::Leave =
            now.program.code[last as usize].kind
    {
        return None;
    }
    now.access().filter(|access| access.address < 1 << 32)
}

pub fn memory(now: &Cpu, lens: &Lens) -> Panel {
    let misaligned = match now.fault {
        Some(Exception::Misaligned(_, alignment)) => Some(alignment),
        _ => None,
    };
    let touch = data_access(now).map(|access| Touch {
        address: access.address,
        bytes: access.bytes,
        writes: access.writes,
        misaligned,
    });
    let region = |name: String, Range { start, end }: Range<u64>, lane: Lane| Region {
        name,
        address: start,
        length: end - start,
        lane,
        read: Box::new(move |offset| now.byte(start + offset)),
    };
    let labelled = || now.program.data.iter().take(MOST_REGIONS);
    let mut regions: Vec<Region> = labelled()
        .map(|data| region(data.name.clone(), data.addresses.clone(), data.lane))
        .collect();
    if let Some(Touch { address, .. }) = touch
        && !labelled().any(|data| data.addresses.contains(&address))
    {
        let start = address & !(WINDOW / 2 - 1);
        let name = format!("{start:#x}");
        regions.push(region(name, start..start + WINDOW, Lane::U8));
    }
    shared::memory(&regions, touch, lens, Width::Half)
}
