//! What the registers and the console hold in this cycle.

use super::workload::Workload;
use lockstep_protocol::cells::{Cell, Cells, Heading};
use lockstep_protocol::{Arg, Body, Mark, Msg, Panel, Width, msg, number};
use lockstep_vector::assembler::NamedFloat;
use lockstep_vector::timing::Timed;
use lockstep_vector::{Code, Value, VectorMachine};
use std::ops::Range;

const SHOWN_ELEMENTS: u32 = 8;
const SCALARS_IN_A_ROW: usize = 6;
const CONSOLE_BYTES: usize = 1500;
/// The count of results that stands for all of them.
const ALL_RESULTS: u64 = u64::MAX;

/// The vector registers. The machine has every result already, so those that the timing has not yet
/// delivered are hidden.
pub fn vectors(workload: &Workload, now: &VectorMachine) -> Panel {
    let elements = shown_elements(workload, now);
    let mut rows = Vec::new();
    for &register in workload.listing.vectors.keys() {
        let delivered = match now.timer.producer(register) {
            Some(timed) => results_out(workload, timed, now.clock),
            None => ALL_RESULTS,
        };
        let cell = |index: u32| {
            if u64::from(index) >= delivered {
                return Cell::new("", Mark::Masked);
            }
            let is_new = delivered - u64::from(index) <= workload.rules.lanes.into();
            let mark = if is_new { Mark::Written } else { Mark::Plain };
            let value = now.element(Value::Vector(register), index);
            Cell::new(number_or_text(value), mark)
        };
        let name = Msg::plain(workload.vector_name(register));
        rows.push((name.into(), elements.clone().map(cell).collect()));
    }
    let columns = elements.map(|index| Msg::plain(now.strip.first + index));
    let width = match workload.listing.matrix {
        Some(_) => Width::Half,
        None => Width::Full,
    };
    let title = msg!("vector.vectors", length = now.length);
    grid("vectors", title, width, columns.collect(), rows)
}

/// How many of an instruction's results are out by this cycle.
fn results_out(workload: &Workload, timed: &Timed, clock: u64) -> u64 {
    if clock >= timed.end {
        return ALL_RESULTS;
    }
    if clock < timed.first {
        return 0;
    }
    let groups = (clock - timed.first) / u64::from(timed.interval) + 1;
    groups * u64::from(workload.rules.lanes)
}

/// The page of elements that the latest instruction in full flow is delivering.
fn shown_elements(workload: &Workload, now: &VectorMachine) -> Range<u32> {
    let newest_first = now.timer.recent.iter().rev();
    let mut counts = newest_first.map(|timed| results_out(workload, timed, now.clock));
    let front = counts.find(|&count| count > 0 && count < ALL_RESULTS);
    let length = now.length.max(1);
    let latest = (front.unwrap_or(1) as u32).min(length) - 1;
    let first = latest / SHOWN_ELEMENTS * SHOWN_ELEMENTS;
    first..length.min(first + SHOWN_ELEMENTS)
}

/// The scalar registers that the program names, if it names any.
pub fn scalars(workload: &Workload, now: &VectorMachine) -> Option<Panel> {
    let written = match now.recent().next_back() {
        Some(pc) if !now.ticked => Some(workload.program.ops[pc].d),
        _ => None,
    };
    let mut cells = Vec::new();
    for (&register, name) in &workload.listing.integers {
        let value = word_text(now.registers[usize::from(register)]);
        let mark = if written == Some(register) {
            Mark::Written
        } else {
            Mark::Plain
        };
        cells.push(Cell::new(format!("{name} = {value}"), mark));
    }
    for (&register, NamedFloat { name, precision }) in &workload.listing.floats {
        let value = float_text(now.read_float(register, *precision));
        cells.push(Cell::new(format!("{name} = {value}"), Mark::Plain));
    }
    if cells.is_empty() {
        return None;
    }
    let unlabelled = |row: &[Cell]| (Msg::plain("").into(), row.to_vec());
    let rows = cells.chunks(SCALARS_IN_A_ROW).map(unlabelled).collect();
    let columns = vec![Msg::plain(""); cells.len().min(SCALARS_IN_A_ROW)];
    let title = msg!("vector.scalars");
    Some(grid("registers", title, Width::Full, columns, rows))
}

/// The end of what has been printed, for a program that has syscalls.
pub fn console(workload: &Workload, end: &VectorMachine) -> Option<Panel> {
    if !workload
        .program
        .ops
        .iter()
        .any(|op| op.code == Code::Syscall)
    {
        return None;
    }
    let output = &end.console.output;
    let hidden = output.len().saturating_sub(CONSOLE_BYTES);
    let mut text = String::from_utf8_lossy(&output[hidden..]).into_owned();
    if hidden > 0 {
        text.insert(0, '…');
    }
    let notes = vec![Msg::plain(text).into()];
    let title = msg!("vector.console");
    Some(Panel::of_notes("console", title, Width::Full, notes))
}

/// A panel of cells with no legend.
pub fn grid(
    id: &'static str,
    title: Msg,
    width: Width,
    columns: Vec<Msg>,
    rows: Vec<(Heading, Vec<Cell>)>,
) -> Panel {
    let cells = Cells {
        columns: columns.into_iter().map(Heading::from).collect(),
        rows,
        legend: Vec::new(),
    };
    Panel::new(id, title, width, Body::Cells(cells))
}

pub fn hex(address: u32) -> String {
    format!("{address:#010x}")
}

/// A word in decimal, unless it looks like an address in the code, the data or the stack.
pub fn word_text(word: u32) -> String {
    if matches!(word >> 20, 0x004 | 0x100..0x300 | 0x7C0..0x800) {
        hex(word)
    } else {
        (word as i32).to_string()
    }
}

fn float_text(value: f64) -> String {
    let is_ordinary = value == 0.0 || (value.abs() > 1e-9 && value.abs() < 1e15);
    if is_ordinary {
        number::data(value)
    } else {
        format!("{value:.3e}")
    }
}

/// Infinities and NaN are sent as text, since they are no numbers in JSON.
pub fn number_or_text(value: f64) -> Arg {
    if value.is_finite() {
        Msg::datum(value).into()
    } else {
        value.to_string().into()
    }
}
