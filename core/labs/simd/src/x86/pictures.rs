//! The processor's state, for the pictures that both SIMD labs have.

use crate::simd::{self, Region, Shown, Touch};
use lockstep_lab::lens::Lens;
use lockstep_protocol::gpu::Variable;
use lockstep_protocol::{Body, Panel, Width, msg};
use lockstep_simd::Lane;
use lockstep_x86::program::Kind;
use lockstep_x86::registers::{self, MM, VECTOR_LOADED, ZERO};
use lockstep_x86::{Cpu, Exception};

const MOST_REGIONS: usize = 16;
/// Around an access that no label covers.
const WINDOW: u64 = 64;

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
    simd::wires(
        shown(now).as_ref(),
        now.latest_is_fresh(),
        lens,
        Width::BesideEditor,
    )
}

/// The registers of the vector instructions that have run, as the nearest arithmetic before this point sees them.
pub fn vectors(now: &Cpu, lens: &Lens) -> Panel {
    const LOOKED_AT: usize = 200;
    let (all, latest) = (&now.program.vectors, now.trace().map(|(vector, _)| vector));
    let (before, after) = all.split_at(
        all.partition_point(|vector| latest.is_some_and(|latest| vector.at <= latest.at)),
    );
    let nearest = before
        .iter()
        .rev()
        .chain(after)
        .filter(|vector| now.counts[vector.at as usize] > 0)
        .take(LOOKED_AT);
    // For each: its bytes, its lane type, and whether an instruction that cares about lanes gave that.
    let mut seen: [Option<(usize, Lane, bool)>; VECTOR_LOADED as usize] = [None; _];
    let function = now
        .program
        .function_around(latest.map_or(0, |vector| vector.at));
    for vector in nearest.filter(|vector| function.contains(&vector.at)) {
        let trace = vector
            .form
            .operation
            .trace(&Default::default(), vector.slots.immediate);
        let (telling, slots) = (!["move", "logic"].contains(&trace.family), &vector.slots);
        let sources = slots
            .sources
            .iter()
            .zip(&trace.sources)
            .zip(&vector.source_names);
        for ((&slot, lanes), name) in [((&slots.target, &trace.result), &vector.target_name)]
            .into_iter()
            .chain(sources)
        {
            let Some(own) = seen.get_mut(usize::from(slot)) else {
                continue;
            };
            let bytes = if slot >= MM {
                8
            } else if name.contains(['y', 'Y']) {
                32
            } else {
                16
            };
            let (known, lane, told) = own.get_or_insert((bytes, lanes.lane, telling));
            (*known, *lane, *told) = (
                bytes.max(*known),
                if *told || !telling { *lane } else { lanes.lane },
                *told || telling,
            );
        }
    }
    let used = || {
        seen.iter()
            .enumerate()
            .filter_map(|(slot, own)| Some((slot, (*own)?)))
    };
    let row = |(slot, (bytes, lane, _)): (usize, (usize, Lane, bool))| {
        let name = format!(
            "{}{}",
            ["mm", "xmm", "ymm"][bytes / 16],
            slot % usize::from(MM)
        );
        (name, bytes, now.vectors[slot], lane)
    };
    let changed = latest
        .filter(|_| now.latest_is_fresh())
        .and_then(|vector| used().position(|(slot, _)| slot == usize::from(vector.slots.target)));
    simd::registers(
        &used().map(row).collect::<Vec<_>>(),
        changed,
        lens,
        Width::BesideEditor,
    )
}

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

/// The general registers that the program has used so far. Addresses are shown in hexadecimal.
pub fn general(now: &Cpu) -> Panel {
    let (program, last) = (
        &now.program,
        now.last.map(|last| &now.program.code[last as usize]),
    );
    let named = program
        .sources
        .iter()
        .zip(&now.counts)
        .filter(|(_, count)| **count > 0)
        .fold(0, |all, (source, _)| all | source.general);
    let written = last.map(|own| match own.kind {
        Kind::Compare | Kind::Test | Kind::TestBit => ZERO,
        Kind::Loop => registers::RCX,
        Kind::Vector => program.vectors[own.constant as usize]
            .output
            .unwrap_or(ZERO),
        _ => own.highs[0].unwrap_or(own.target),
    });
    let register = |number: u8| {
        let value = now.general[usize::from(number)];
        let is_small = (value as i64).unsigned_abs() < 1 << 24
            || !program.long && (value as i32).unsigned_abs() < 1 << 24;
        let text = if is_small {
            decimal(value, program.long)
        } else {
            format!("{value:#x}")
        };
        Variable {
            name: registers::name(number, program.long),
            value: Some(text),
            changed: written == Some(number),
        }
    };
    let used = (0..16).filter(|number| {
        named >> number & 1 != 0
            || now.general[usize::from(*number)] != 0 && *number != registers::RSP
    });
    let flags = Variable {
        name: "flags".to_owned(),
        value: Some(flags(now)),
        changed: false,
    };
    Panel::new(
        "general",
        msg!("x86.general"),
        Width::UnderEditor,
        Body::Variables(used.map(register).chain([flags]).collect()),
    )
}

pub fn memory(now: &Cpu, lens: &Lens) -> Panel {
    let misaligned = if let Some(Exception::Misaligned(_, alignment)) = now.fault {
        Some(alignment)
    } else {
        None
    };
    // The stack's traffic would keep taking the picture away from the data.
    let is_stack = now.last.is_some_and(|last| {
        matches!(
            now.program.code[last as usize].kind,
            Kind::Call | Kind::Return | Kind::Push | Kind::Pop | Kind::Leave
        )
    });
    let access = now
        .access()
        .filter(|access| !is_stack && access.address < 1 << 32);
    let touch = access.map(|access| Touch {
        address: access.address,
        bytes: access.bytes,
        writes: access.writes,
        misaligned,
    });
    let region = |name: String, address: u64, length: u64, lane: Lane| Region {
        name,
        address,
        length,
        lane,
        read: Box::new(move |offset| now.byte(address + offset)),
    };
    let data = now.program.data.iter().take(MOST_REGIONS);
    let mut regions: Vec<Region> = data
        .map(|own| {
            region(
                own.name.clone(),
                own.addresses.start,
                own.addresses.end - own.addresses.start,
                own.lane,
            )
        })
        .collect();
    let covers = |own: &Region, at: u64| (own.address..own.address + own.length).contains(&at);
    if let Some(stray) =
        access.filter(|access| !regions.iter().any(|own| covers(own, access.address)))
    {
        let start = stray.address & !(WINDOW / 2 - 1);
        regions.push(region(format!("{start:#x}"), start, WINDOW, Lane::U8));
    }
    simd::memory(&regions, touch, lens, Width::Half)
}
