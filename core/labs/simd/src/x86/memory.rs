//! The memory panel: the program's labelled data, and whatever else is accessed or asked for.

use super::places;
use crate::shared::{self, Region, Touch};
use lockstep_lab::edits::{self, Format};
use lockstep_lab::lens::Lens;
use lockstep_lab::memory_window;
use lockstep_protocol::cells::Slot;
use lockstep_protocol::simd::{Contents, Memory};
use lockstep_protocol::{Body, Msg, Named, Panel, Width, msg};
use lockstep_simd::Lane;
use lockstep_x86::program::Kind;
use lockstep_x86::registers::{self, RSP, Register};
use lockstep_x86::{Cpu, Exception, Protection};
use std::ops::Range;

/// Only so many labels have a button. The others are reached by their names.
const MOST_REGIONS: usize = 16;
/// How many bytes are shown around an access that no label covers.
const WINDOW: u64 = 64;
/// How many bytes can be paged through from an address that the user asked for.
const ASKED_BYTES: u64 = 1 << 16;
const PAGE_BYTES: u64 = 4096;

pub fn panel(now: &Cpu, lens: &Lens) -> Panel {
    let touch = touch(now);
    let region = |name: &str, Range { start, end }: Range<u64>, lane: Lane| Region {
        name: name.to_owned(),
        address: start,
        length: end - start,
        lane,
        read: Box::new(move |offset| now.byte(start + offset)),
    };
    let touched = touch.and_then(|touch| places::datum_at(&now.program, touch.address));
    let mut regions = Vec::new();
    for (index, datum) in now.program.data.iter().enumerate() {
        let is_touched = touched.is_some_and(|touched| std::ptr::eq(touched, datum));
        if index < MOST_REGIONS || is_touched || datum.name == lens.region {
            regions.push(region(&datum.name, datum.addresses.clone(), datum.lane));
        }
    }
    if let (Some(Touch { address, .. }), None) = (touch, touched) {
        let start = address & !(WINDOW / 2 - 1);
        let name = format!("{start:#x}");
        regions.push(region(&name, start..start + WINDOW, Lane::U8));
    }
    let mut notes = Vec::new();
    if !regions.iter().any(|region| region.name == lens.region)
        && let Some(start) = memory_window::asked(lens, &mut notes, &|text| find(now, text))
    {
        regions.push(region(&lens.region, mapped_from(now, start), Lane::U8));
    }
    if regions.is_empty() {
        let stack = now.general[usize::from(RSP)];
        let name = registers::name(RSP, now.program.long);
        let end = mapped_from(now, stack)
            .end
            .min(stack.saturating_add(WINDOW));
        regions.push(region(&name, stack..end, Lane::U8));
    }

    let mut panel = shared::memory(&regions, touch, lens, Width::Half);
    if let Body::Memory(picture) = &mut panel.body {
        make_editable(picture, now);
    }
    panel.notes.append(&mut notes);
    panel
}

/// The latest access, unless it was the stack's, which would keep taking the picture away from the
/// data. That of an earlier step has no bytes, so it holds the picture in place and is not marked.
fn touch(now: &Cpu) -> Option<Touch> {
    let (access, kind) = now.latest_access()?;
    let is_of_stack = matches!(
        kind,
        Kind::Call | Kind::Return | Kind::Push | Kind::Pop | Kind::Leave
    );
    if is_of_stack || access.address >= 1 << 32 {
        return None;
    }
    Some(Touch {
        address: access.address,
        bytes: now.access().map_or(0, |access| access.bytes),
        writes: access.writes,
        misaligned: match now.fault {
            Some(Exception::Misaligned(_, alignment)) => Some(alignment),
            _ => None,
        },
    })
}

/// A general register stands for the address that it holds at this step.
fn find(now: &Cpu, text: &str) -> Result<u64, Msg> {
    let address = edits::address(text, &|name| match Register::named(name) {
        Some(Register::General { number, .. }) => {
            Some(now.general[usize::from(number)].min(u32::MAX.into()))
        }
        _ => places::label(&now.program, name),
    })?;
    match now.program.protection(address, 1) {
        Protection::Unmapped => Err(msg!("edits.unmapped", address = format!("{address:#x}"))),
        _ => Ok(address),
    }
}

/// The addresses from `start` on, as far as the memory goes.
fn mapped_from(now: &Cpu, start: u64) -> Range<u64> {
    let mut end = start;
    while end - start < ASKED_BYTES && now.program.protection(end, 1) != Protection::Unmapped {
        end = (end + 1).next_multiple_of(PAGE_BYTES);
    }
    start..end
}

fn make_editable(picture: &mut Memory, now: &Cpu) {
    picture.finder = Some("memory".to_owned());
    if let Contents::Bytes { first, bytes } = &picture.contents {
        let slot = |(address, byte): (u64, &Option<u8>)| byte.and_then(|_| slot(now, address));
        picture.slots = (*first..).zip(bytes).map(slot).collect();
    }
}

/// A byte opens the whole element that it is part of, in the type that its label was declared with.
fn slot(now: &Cpu, address: u64) -> Option<Slot> {
    let mut format = Format::Unsigned(8);
    let mut start = address;
    if let Some(datum) = places::datum_at(&now.program, address) {
        format = Format::named(datum.lane.name())?;
        start -= (address - datum.addresses.start) % u64::from(format.bytes());
    }
    Some(places::memory(&now.program, start, format).ok()?.slot(now))
}
