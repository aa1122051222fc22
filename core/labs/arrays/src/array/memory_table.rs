//! A window on the PEs' registers and memories: a column for each PE.

use super::latest::Latest;
use super::workload::{Workload, declared_rows};
use lockstep_array::{ArrayMachine, Kind, Place, Register, Source};
use lockstep_lab::lens::Lens;
use lockstep_lab::memory_window::{self, ADDRESS, chip};
use lockstep_protocol::cells::{Cell, Cells, Heading};
use lockstep_protocol::{Arg, Body, Chip, Edit, Mark, Msg, Named, Panel, Width, msg};
use std::ops::Range;

const COLUMNS: usize = 16;
const ROWS: usize = 4;
/// What stands for a word that never arrived.
pub const MISSING: &str = "–";

pub fn panel(workload: &Workload, now: &ArrayMachine, lens: &Lens) -> Panel {
    let mut notes = Vec::new();
    let asked = memory_window::asked(lens, &mut notes, &|text| workload.find_address(text));
    let window = Window::new(workload, now, lens.pe as usize, asked);
    let mut rows = vec![window.row(msg!("array.mode"), &|pe| mode_cell(now, pe))];
    for &register in Register::ALL {
        if is_in_use(now, register) {
            let cell = |pe| register_cell(workload, now, register, pe);
            rows.push(window.row(Msg::plain(register.name()), &cell));
        }
    }
    for address in window.addresses.clone() {
        let label = match workload.row_name(address) {
            Some(row) => format!("{row} · {address}"),
            None => address.to_string(),
        };
        let cell = |pe| memory_cell(workload, now, address, pe);
        rows.push(window.row(Msg::plain(label), &cell));
    }
    let heading = |pe| Heading {
        label: Msg::plain(format!("PE{pe}")),
        edits: vec![Edit::set("pe", pe)],
    };
    let picture = Body::Cells(Cells {
        columns: window.pes.clone().map(heading).collect(),
        rows,
        legend: vec![
            Mark::Read.means(msg!("mark.read")),
            Mark::Written.means(msg!("mark.written")),
            Mark::Moving.means(msg!("mark.routed")),
            Mark::Masked.means(msg!("mark.masked")),
        ],
        chips: window.chips(workload, asked.is_none()),
        finder: Some(ADDRESS.to_owned()),
        whole_rows: None,
    });
    Panel {
        notes,
        ..Panel::new("memory", msg!("array.memory"), Width::Full, picture)
    }
}

/// A register that no instruction writes, and that holds only zeros, is not worth a row.
fn is_in_use(now: &ArrayMachine, register: Register) -> bool {
    let mut instructions = now.program.instructions.iter();
    instructions.any(|instruction| instruction.kind.written_register() == Some(register))
        || now.state.register(register).iter().any(|&word| word != 0.0)
}

/// The PEs and the addresses that are on show.
struct Window {
    pes: Range<usize>,
    addresses: Range<usize>,
}

impl Window {
    /// Unless the user has asked for an address, the window follows the latest access.
    fn new(workload: &Workload, now: &ArrayMachine, pe: usize, asked: Option<u64>) -> Self {
        let words = workload.hardware.memory_words;
        let (first, end) = match asked {
            Some(address) => (address as usize, words),
            None => {
                let latest = now.recent.iter().rev().find_map(|event| event.address);
                let latest = latest.unwrap_or(0.0) as usize;
                let used = declared_rows(&workload.program).max(latest + 1);
                (latest / ROWS * ROWS, used.min(words))
            }
        };
        let first = first.min(words - 1);
        let first_pe = pe / COLUMNS * COLUMNS;
        Self {
            pes: first_pe..workload.hardware.pes().min(first_pe + COLUMNS),
            addresses: first..end.min(first + ROWS),
        }
    }

    fn row(&self, label: Msg, cell: &dyn Fn(usize) -> Cell) -> (Heading, Vec<Cell>) {
        (label.into(), self.pes.clone().map(cell).collect())
    }

    /// The buttons that move the window.
    fn chips(&self, workload: &Workload, is_following: bool) -> Vec<Chip<Msg>> {
        let Self { pes, addresses } = self;
        let mut chips = Vec::new();
        if workload.hardware.pes() > COLUMNS {
            let lower = pes.start.checked_sub(COLUMNS);
            let higher = (pes.end < workload.hardware.pes()).then_some(pes.end);
            chips.push(chip(msg!("array.lower-pes"), "pe", lower));
            chips.push(chip(msg!("array.higher-pes"), "pe", higher));
        }
        let back = (addresses.start > 0).then(|| addresses.start.saturating_sub(ROWS));
        let on = (addresses.end < workload.hardware.memory_words).then_some(addresses.end);
        chips.extend(memory_window::pager(ADDRESS, [back, on], is_following));
        chips
    }
}

fn mode_cell(now: &ArrayMachine, pe: usize) -> Cell {
    if now.is_enabled(pe) {
        Workload::mode(pe).cell(now, 1, Mark::Plain)
    } else {
        Workload::mode(pe).cell(now, 0, Mark::Masked)
    }
}

fn register_cell(workload: &Workload, now: &ArrayMachine, register: Register, pe: usize) -> Cell {
    let writer = Latest::of(now).filter(|latest| latest.kind.written_register() == Some(register));
    let mark = if writer.is_some_and(Latest::is_route) {
        Mark::Moving
    } else if !now.is_enabled(pe) {
        Mark::Masked
    } else if writer.is_some() {
        Mark::Written
    } else {
        Mark::Plain
    };
    let value = word(now.state.register(register)[pe]);
    workload.register(register, pe).cell(now, value, mark)
}

fn memory_cell(workload: &Workload, now: &ArrayMachine, address: usize, pe: usize) -> Cell {
    let user = Latest::of(now).filter(|&latest| address_used(now, latest, pe) == Some(address));
    let mark = match user {
        Some(latest) if latest.is_store() => Mark::Written,
        Some(_) => Mark::Read,
        None => Mark::Unused,
    };
    let value = word(now.state.memory.row(address)[pe]);
    workload.word(address, pe).cell(now, value, mark)
}

fn word(value: f64) -> Arg {
    if value.is_nan() {
        MISSING.into()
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
