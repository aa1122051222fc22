//! What the registers and the console hold in this cycle.

use super::places::Place;
use super::workload::Workload;
use lockstep_lab::fields::Fields;
use lockstep_lab::lens::Lens;
use lockstep_lab::{memory_window, printed};
use lockstep_protocol::cells::{Cell, Cells, Heading, WholeRows};
use lockstep_protocol::outline::Reading;
use lockstep_protocol::{Arg, Body, MOST_OUTPUT_BYTES, Mark, Msg, Panel, Width, msg, number};
use lockstep_vector::assembler::NamedFloat;
use lockstep_vector::timing::Timed;
use lockstep_vector::{Code, LO, Value, VectorMachine};
use std::ops::Range;

const SHOWN_ELEMENTS: u32 = 8;
/// Every frame carries the registers for export, so longer ones are exported a part at a time.
const EXPORTED_ELEMENTS: u32 = 1 << 12;
/// The count of results that stands for all of them.
const ALL_RESULTS: u64 = u64::MAX;
/// The field that holds the first element that is shown.
const ELEMENT: &str = "element";

pub fn declare_lens(fields: &mut Fields) {
    let field = fields.field(ELEMENT).placeholder(msg!("simd.follows"));
    fields.lens.offset = field.lens().folded().optional_count(0..=u32::MAX.into());
}

/// The vector registers. The machine has every result already, so those that the timing has not yet
/// delivered are hidden.
pub fn vectors(workload: &Workload, now: &VectorMachine, lens: &Lens) -> Panel {
    let elements = shown_elements(workload, now, lens);
    let first_exported = elements.start - elements.start % EXPORTED_ELEMENTS;
    let exported = first_exported..now.length.min(first_exported + EXPORTED_ELEMENTS);
    let mut rows = Vec::new();
    let mut values = Vec::new();
    for &register in workload.listing.vectors.keys() {
        let delivered = match now.timer.producer(register) {
            Some(timed) => results_out(workload, timed, now.clock),
            None => ALL_RESULTS,
        };
        let cell = |index| element_cell(workload, now, register, index, delivered);
        let name = Msg::plain(workload.vector_name(register));
        rows.push((name.into(), elements.clone().map(cell).collect()));
        let out = exported
            .clone()
            .filter(|&index| u64::from(index) < delivered);
        let value = |index| now.element(Value::Vector(register), index);
        values.push(out.map(value).collect());
    }

    let first = now.strip.first;
    let back = elements.start.checked_sub(1);
    let on = (elements.end < now.length).then_some(elements.end);
    let pages = [back, on].map(|index| Some(first + index?));
    let heading = |index| Heading::from(Msg::plain(first + index));
    let picture = Body::Cells(Cells {
        columns: elements.map(heading).collect(),
        rows,
        legend: Vec::new(),
        chips: memory_window::pager(ELEMENT, pages, lens.offset.is_none()),
        finder: Some(ELEMENT.to_owned()),
        whole_rows: Some(WholeRows {
            first: first + first_exported,
            values,
        }),
    });
    let title = msg!("vector.vectors", length = now.length);
    let mut panel = Panel::new("vectors", title, Width::Full, picture);
    if now.length > EXPORTED_ELEMENTS {
        let note = msg!("vector.exported", count = EXPORTED_ELEMENTS);
        panel.notes.push(note.into());
    }
    panel
}

/// `index` counts from the start of the strip.
fn element_cell(
    workload: &Workload,
    now: &VectorMachine,
    register: u8,
    index: u32,
    delivered: u64,
) -> Cell {
    let place = workload.element(register, now.strip.first + index);
    if u64::from(index) >= delivered {
        let place = place.locked(msg!("vector.locked.in-flight"));
        let mut cell = place.cell(now, "", Mark::Masked);
        if let Some(slot) = &mut cell.slot {
            slot.text = "…".to_owned();
        }
        return cell;
    }
    let is_new = delivered - u64::from(index) <= workload.rules.lanes.into();
    let mark = if is_new { Mark::Written } else { Mark::Plain };
    let value = now.element(Value::Vector(register), index);
    let mut cell = place.cell(now, number_or_text(value), mark);
    let is_reader =
        |timed: &Timed| timed.end > now.clock && timed.demand.sources.contains(&Some(register));
    if now.timer.recent.iter().any(is_reader)
        && let Some(slot) = &mut cell.slot
    {
        slot.hint = msg!("vector.already-read");
    }
    cell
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

/// The page that has the element which the user asked for. Otherwise it is the one that the latest
/// instruction in full flow is delivering.
fn shown_elements(workload: &Workload, now: &VectorMachine, lens: &Lens) -> Range<u32> {
    let newest_first = now.timer.recent.iter().rev();
    let mut counts = newest_first.map(|timed| results_out(workload, timed, now.clock));
    let front = counts.find(|&count| count > 0 && count < ALL_RESULTS);
    let focus = match lens.offset {
        Some(element) => (element as u32).saturating_sub(now.strip.first),
        None => front.unwrap_or(1) as u32 - 1,
    };
    let length = now.length.max(1);
    let first = focus.min(length - 1) / SHOWN_ELEMENTS * SHOWN_ELEMENTS;
    first..length.min(first + SHOWN_ELEMENTS)
}

fn integer_cell(place: &Place, now: &VectorMachine) -> Cell {
    let word = now.registers[place.location.index as usize];
    place.named_cell(now, &word_text(word))
}

/// These integer registers, and the floating-point ones that the program names.
fn scalar_cells(
    workload: &Workload,
    now: &VectorMachine,
    integers: impl Iterator<Item = u8>,
) -> Vec<Cell> {
    let mut cells = Vec::new();
    for number in integers {
        cells.push(integer_cell(&workload.integer(number), now));
    }
    for (&number, NamedFloat { name, precision }) in &workload.listing.floats {
        let value = float_text(now.read_float(number, *precision));
        cells.push(Workload::float(name, number, *precision).named_cell(now, &value));
    }
    cells
}

/// The scalar registers that the program names, if it names any.
pub fn scalars(workload: &Workload, now: &VectorMachine) -> Option<Panel> {
    let cells = scalar_cells(workload, now, workload.listing.integers.keys().copied());
    if cells.is_empty() {
        return None;
    }
    let picture = Body::Cells(Cells::flowing(cells));
    let title = msg!("vector.scalars");
    Some(Panel::new("registers", title, Width::Full, picture))
}

/// The same registers, for the editor to show.
pub fn readings(workload: &Workload, now: &VectorMachine) -> Vec<Reading> {
    let mut readings = Vec::new();
    for (&register, name) in &workload.listing.integers {
        let value = word_text(now.registers[usize::from(register)]);
        readings.push(Reading::of_register(name.to_string(), Msg::plain(value)));
    }
    for (&register, NamedFloat { name, precision }) in &workload.listing.floats {
        let value = float_text(now.read_float(register, *precision));
        readings.push(Reading::of_register(name.to_string(), Msg::plain(value)));
    }
    readings
}

/// The scalar registers that the program names, and the vector length. A whole MIPS program has all
/// the other integer registers too.
pub fn all_scalars(workload: &Workload, now: &VectorMachine) -> Panel {
    let listing = &workload.listing;
    let is_shown =
        |number: &u8| listing.integers.contains_key(number) || (*number <= LO && !listing.is_bare);
    let integers = (0..=u8::MAX).filter(is_shown);
    let mut cells = scalar_cells(workload, now, integers);
    cells.push(workload.length().named_cell(now, &now.length.to_string()));
    let picture = Body::Cells(Cells::flowing(cells));
    Panel::new("all-registers", msg!("registers.all"), Width::Full, picture)
}

/// What the whole run prints, for a program that has syscalls.
pub fn console(workload: &Workload, end: &VectorMachine) -> Option<Panel> {
    let mut ops = workload.program.ops.iter();
    if !ops.any(|op| op.code == Code::Syscall) {
        return None;
    }
    let output = &end.console.output;
    let skipped = output.len().saturating_sub(MOST_OUTPUT_BYTES);
    let text = String::from_utf8_lossy(&output[skipped..]).into_owned();
    let hidden = (skipped > 0).then(|| msg!("vector.console.end", skipped));
    Some(printed::panel(
        "console",
        msg!("vector.console"),
        text,
        hidden,
    ))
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
        ..Cells::default()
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

pub fn float_text(value: f64) -> String {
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
