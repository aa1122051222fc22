//! A window on the PEs' registers and memories: a column for each PE.

use super::latest::{Latest, is_enabled};
use super::workload::{Workload, declared_rows};
use lockstep_array::{ArrayMachine, Kind, Place, Register, Source};
use lockstep_lab::lens::Lens;
use lockstep_protocol::cells::{Cell, Cells, Heading};
use lockstep_protocol::{Arg, Body, Edit, Mark, Msg, Named, Note, Panel, Width, msg};
use std::ops::Range;

const COLUMNS: usize = 16;
const ROWS: usize = 8;

pub fn panel(workload: &Workload, now: &ArrayMachine, lens: &Lens) -> Panel {
    let window = Window::new(workload, now, lens);
    let mut rows = vec![window.row(msg!("array.mode"), &|pe| mode_cell(now, pe))];
    for &register in Register::ALL {
        let label = Msg::plain(register.name());
        rows.push(window.row(label, &|pe| register_cell(now, register, pe)));
    }
    for address in window.addresses.clone() {
        let label = address_label(workload, address);
        rows.push(window.row(label, &|pe| memory_cell(now, address, pe)));
    }
    let heading = |pe| Msg::plain(format!("PE{pe}")).into();
    let picture = Body::Cells(Cells {
        columns: window.pes.clone().map(heading).collect(),
        rows,
        legend: vec![
            Mark::Read.means(msg!("mark.read")),
            Mark::Written.means(msg!("mark.written")),
            Mark::Moving.means(msg!("mark.routed")),
            Mark::Masked.means(msg!("mark.masked")),
        ],
    });

    // A single row of PEs leaves room for the table under it, beside the program.
    let pes = workload.hardware.pes();
    let is_single_row = pes <= 8 && pes != 4;
    let width = if is_single_row {
        Width::TwoThirds
    } else {
        Width::Full
    };
    Panel {
        notes: vec![window.pager(workload, lens)],
        ..Panel::new("memory", msg!("array.memory"), width, picture)
    }
}

/// The PEs and the addresses that are on show.
struct Window {
    pes: Range<usize>,
    addresses: Range<usize>,
}

impl Window {
    /// Unless the user has chosen an address, the window follows the latest access.
    fn new(workload: &Workload, now: &ArrayMachine, lens: &Lens) -> Self {
        let words = workload.hardware.memory_words;
        let (first, end) = match lens.address {
            Some(address) => (address as usize, words),
            None => {
                let latest = now.recent.iter().rev().find_map(|event| event.address);
                let latest = latest.unwrap_or(0.0) as usize;
                let used = declared_rows(&workload.program).max(latest + 1);
                (latest / ROWS * ROWS, used.min(words))
            }
        };
        let first = first.min(words - 1);
        let first_pe = lens.pe as usize / COLUMNS * COLUMNS;
        Self {
            pes: first_pe..workload.hardware.pes().min(first_pe + COLUMNS),
            addresses: first..end.min(first + ROWS),
        }
    }

    fn row(&self, label: Msg, cell: &dyn Fn(usize) -> Cell) -> (Heading, Vec<Cell>) {
        (label.into(), self.pes.clone().map(cell).collect())
    }

    /// Says what is on show, with buttons that move the window.
    fn pager(&self, workload: &Workload, lens: &Lens) -> Note {
        let Self { pes, addresses } = self;
        let mut note = Note::from(msg!(
            "array.window",
            first_pe = pes.start,
            last_pe = pes.end - 1,
            first = addresses.start,
            last = addresses.end - 1,
            words = workload.hardware.memory_words
        ));
        if pes.start > 0 {
            let edit = Edit::set("pe", pes.start - COLUMNS);
            note = note.offering(msg!("array.lower-pes"), vec![edit]);
        }
        if pes.end < workload.hardware.pes() {
            note = note.offering(msg!("array.higher-pes"), vec![Edit::set("pe", pes.end)]);
        }
        if addresses.start > 0 {
            let edit = Edit::set("address", addresses.start.saturating_sub(ROWS));
            note = note.offering(msg!("array.lower-addresses"), vec![edit]);
        }
        if addresses.end < declared_rows(&workload.program) {
            let edit = Edit::set("address", addresses.end);
            note = note.offering(msg!("array.higher-addresses"), vec![edit]);
        }
        if lens.address.is_some() {
            note = note.offering(msg!("array.follow"), vec![Edit::set("address", "")]);
        }
        note
    }
}

/// The address, after its place in an array if it is in one.
fn address_label(workload: &Workload, address: usize) -> Msg {
    for array in &workload.program.arrays {
        if (array.base..array.base + array.rows).contains(&address) {
            let index = address - array.base;
            return Msg::plain(format!("{}[{index}] · {address}", array.name));
        }
    }
    Msg::plain(address.to_string())
}

fn mode_cell(now: &ArrayMachine, pe: usize) -> Cell {
    if is_enabled(now, pe) {
        Cell::new(1, Mark::Plain)
    } else {
        Cell::new(0, Mark::Masked)
    }
}

fn register_cell(now: &ArrayMachine, register: Register, pe: usize) -> Cell {
    let writer = Latest::of(now).filter(|latest| latest.kind.written_register() == Some(register));
    let mark = if writer.is_some_and(Latest::is_route) {
        Mark::Moving
    } else if !is_enabled(now, pe) {
        Mark::Masked
    } else if writer.is_some() {
        Mark::Written
    } else {
        Mark::Plain
    };
    Cell::new(word(now.state.register(register)[pe]), mark)
}

fn memory_cell(now: &ArrayMachine, address: usize, pe: usize) -> Cell {
    let user = Latest::of(now).filter(|&latest| address_used(now, latest, pe) == Some(address));
    let mark = match user {
        Some(latest) if latest.is_store() => Mark::Written,
        Some(_) => Mark::Read,
        None => Mark::Unused,
    };
    Cell::new(word(now.state.memory.row(address)[pe]), mark)
}

/// A word that never arrived is shown as a dash.
fn word(value: f64) -> Arg {
    if value.is_nan() {
        "–".into()
    } else {
        Msg::datum(value).into()
    }
}

/// The address that this PE has just used, if it used one.
fn address_used(now: &ArrayMachine, latest: Latest, pe: usize) -> Option<usize> {
    let depth = now.program.instructions[latest.event.pc].depth;
    let took_part = match latest.event.fetched {
        Some(fetched) => fetched as usize == pe,
        None => latest.is_route() || now.state.is_enabled(pe, depth),
    };
    if !took_part {
        return None;
    }
    let mut address = latest.event.address?;
    if memory_operand(latest.kind)?.indexed {
        // The index that was used is gone if the instruction loaded X itself.
        if latest.kind.written_register() == Some(Register::X) {
            return None;
        }
        address += now.state.register(Register::X)[pe];
    }
    Some(address as usize)
}

/// The instruction's memory operand. Of two, it is the second, whose address was last on the bus.
fn memory_operand(kind: &Kind) -> Option<&Place> {
    match kind {
        Kind::Store(_, place) => Some(place),
        Kind::Compute(_, _, source)
        | Kind::Route(source, _)
        | Kind::Shift(source, ..)
        | Kind::Fetch(_, _, source) => place_of(source),
        Kind::Where(condition) | Kind::Gather(_, _, condition) => {
            place_of(&condition.right).or(place_of(&condition.left))
        }
        _ => None,
    }
}

fn place_of(source: &Source) -> Option<&Place> {
    match source {
        Source::Memory(place) => Some(place),
        _ => None,
    }
}
