//! The values that the machine holds: the words of its arrays, and its loop variables.

use super::activity::Activity;
use super::memory_map::{latest_access, mark};
use super::places;
use lockstep_bsp::Bsp;
use lockstep_lab::lens::Lens;
use lockstep_lab::memory_window::{self, ADDRESS};
use lockstep_protocol::cells::{Cell, Cells, Heading};
use lockstep_protocol::{Body, Msg, Panel, Width, msg, number};

const COLUMNS: u32 = 16;
const ROWS: usize = 4;

/// A few rows of memory. Unless the user has chosen an address, they follow the latest access.
pub fn panel(now: &Bsp, lens: &Lens) -> Panel {
    let program = &now.program;
    let mut notes = Vec::new();
    let asked = memory_window::asked(lens, &mut notes, &|text| {
        places::find_address(program, text)
    });
    let accessed = latest_access(now).and_then(|access| access.pass.served.first());
    let first = match asked {
        Some(address) => address as u32,
        None => accessed.map_or(0, |word| page_start(now, word.address)),
    };

    let activity = Activity::of(now);
    let mut rows = Vec::new();
    let mut next = first;
    while rows.len() < ROWS
        && let Some(array) = places::array_at(program, next)
    {
        // Each array starts a row of its own.
        let end = (next + COLUMNS).min(array.base + array.words());
        let cell = |address: u32| {
            let value = Msg::datum(now.memory.row(address as usize)[0]);
            places::word(array, address).cell(now, value, mark(&activity, address))
        };
        let heading = Heading::from(Msg::plain(places::word(array, next).name));
        rows.push((heading, (next..end).map(cell).collect()));
        next = end;
    }

    let back = first.checked_sub(1).map(|before| page_start(now, before));
    let on = (next < places::words(program)).then_some(next);
    let picture = Body::Cells(Cells {
        columns: Cells::offsets(0..COLUMNS),
        rows,
        chips: memory_window::pager(ADDRESS, [back, on], asked.is_none()),
        finder: Some(ADDRESS.to_owned()),
        ..Cells::default()
    });
    Panel {
        notes,
        ..Panel::new("contents", msg!("memory.title"), Width::Full, picture)
    }
}

/// Pages are counted from the start of each array.
fn page_start(now: &Bsp, address: u32) -> u32 {
    let base = places::array_at(&now.program, address).map_or(0, |array| array.base);
    address - (address - base) % (COLUMNS * ROWS as u32)
}

/// The control processor's loop variables, if the program has any.
pub fn variables(now: &Bsp) -> Option<Panel> {
    let cell = |(index, &value): (usize, &f64)| {
        places::variable(&now.program, index).named_cell(now, &number::data(value))
    };
    let cells: Vec<Cell> = now.variables.iter().enumerate().map(cell).collect();
    if cells.is_empty() {
        return None;
    }
    let picture = Body::Cells(Cells::flowing(cells));
    let title = msg!("bsp.variables");
    Some(Panel::new("registers", title, Width::Full, picture))
}
