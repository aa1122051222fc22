//! Which element lies where in the memory: a column for each module, and a row for each offset.

use super::activity::{Access, Activity, fetch_at, store_at};
use super::pictures::SHOWN_CLOCKS;
use super::places;
use crate::first_distinct;
use lockstep_bsp::{Bsp, Hardware};
use lockstep_protocol::cells::{Cell, Cells};
use lockstep_protocol::{Body, Mark, Msg, Panel, Width, msg, number};

const SHOWN_OFFSETS: u32 = 8;

pub fn panel(now: &Bsp) -> Panel {
    let Hardware {
        elements, modules, ..
    } = now.hardware;
    let activity = Activity::of(now);
    let mut rows = Vec::new();
    for offset in shown_offsets(now) {
        let cells = (0..modules).map(|module| cell(now, &activity, offset, module));
        rows.push((msg!("bsp.offset", offset).into(), cells.collect()));
    }
    let heading = |module| Msg::plain(format!("M{module}")).into();
    let cells = Cells {
        columns: (0..modules).map(heading).collect(),
        rows,
        legend: vec![
            Mark::Read.means(msg!("mark.read")),
            Mark::Written.means(msg!("mark.written")),
            Mark::Conflict.means(msg!("mark.waits")),
            Mark::Masked.means(msg!("mark.never-used")),
        ],
        ..Cells::default()
    };
    let title = msg!("bsp.memory", modules, elements);
    Panel::new("memory", title, Width::Full, Body::Cells(cells))
}

pub fn latest_access(now: &Bsp) -> Option<Access<'_>> {
    let mut recent_clocks = (0..now.clocks).rev().take(SHOWN_CLOCKS as usize);
    recent_clocks.find_map(|clock| store_at(now, clock).or(fetch_at(now, clock)))
}

/// The rows of the latest access, and then rows near them to fill the picture.
fn shown_offsets(now: &Bsp) -> Vec<u32> {
    let hardware = now.hardware;
    let mut offsets = Vec::new();
    if let Some(access) = latest_access(now) {
        for pass in std::iter::once(access.pass).chain(access.later) {
            offsets.extend(pass.served.iter().map(|word| hardware.offset(word.address)));
        }
    }
    let page_start = offsets.first().unwrap_or(&0) / SHOWN_OFFSETS * SHOWN_OFFSETS;
    let last_address = places::words(&now.program).saturating_sub(1);
    let nearby = page_start..=hardware.offset(last_address);
    first_distinct(offsets.into_iter().chain(nearby), SHOWN_OFFSETS as usize)
}

fn cell(now: &Bsp, activity: &Activity, offset: u32, module: u32) -> Cell {
    let hardware = now.hardware;
    let mut row = offset * hardware.elements..(offset + 1) * hardware.elements;
    let Some(address) = row.find(|&address| hardware.module(address) == module) else {
        return Cell::new(String::new(), Mark::Masked);
    };
    let Some(array) = places::array_at(&now.program, address) else {
        return Cell::new(String::new(), Mark::Unused);
    };
    let name = format!("{}{}", array.name, places::subscripts(array, address));
    let detail = msg!(
        "bsp.cell",
        name = name.as_str(),
        value = number::data(now.memory.row(address as usize)[0]),
        address,
        modules = hardware.modules,
        module
    );
    Cell {
        detail: Some(detail),
        ..places::word(array, address).cell(now, name, mark(activity, address))
    }
}

pub fn mark(activity: &Activity, address: u32) -> Mark {
    let serves = |access: Access| access.pass.serves(address);
    let defers = |access: Access| access.later.iter().any(|pass| pass.serves(address));
    if activity.store.is_some_and(defers) || activity.fetch.is_some_and(defers) {
        Mark::Conflict
    } else if activity.store.is_some_and(serves) {
        Mark::Written
    } else if activity.fetch.is_some_and(serves) {
        Mark::Read
    } else {
        Mark::Plain
    }
}

/// The name of the word at an address, such as `A1,2`, if an array holds it.
pub fn element_name(now: &Bsp, address: u32) -> Option<String> {
    let mut arrays = now.program.arrays.iter();
    let array = arrays.find(|array| (array.base..array.base + array.words()).contains(&address))?;
    let index = address - array.base;
    let name = &array.name;
    Some(match array.columns {
        Some(_) => format!("{name}{},{}", index % array.rows, index / array.rows),
        None => format!("{name}{index}"),
    })
}
