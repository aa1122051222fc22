//! A few rows of the data memory or of the stack.

use super::places::Landmark;
use super::registers::{float_text, hex, word_text};
use super::workload::Workload;
use lockstep_lab::edits::{self, Format};
use lockstep_lab::fields::Fields;
use lockstep_lab::lens::Lens;
use lockstep_lab::memory_window::{self, ADDRESS};
use lockstep_parts::pokes::Pokeable;
use lockstep_protocol::cells::{Cell, Cells, Heading};
use lockstep_protocol::{Body, Chip, Choice, Edit, Mark, Msg, Panel, Width, msg};
use lockstep_typed::normalised;
use lockstep_vector::assembler::{SP, register_named};
use lockstep_vector::{Access, Code, Float, Precision, Rare, Value, VectorMachine};

const ROWS: u32 = 4;
const SHOW: &str = "show";
const AUTO: &str = "auto";
const HEX: &str = "hex";
/// What memory can be shown as. All but the first two are the names of formats.
const SHOWN_AS: [&str; 7] = [AUTO, HEX, "u8", "i16", "i32", "f32", "f64"];

fn label(shown_as: &'static str) -> Msg {
    match shown_as {
        AUTO => msg!("simd.auto"),
        _ => Msg::plain(shown_as),
    }
}

/// Declares the fields `address` and `show`.
pub fn declare_lens(fields: &mut Fields) {
    memory_window::declare(fields);
    let choices = SHOWN_AS.map(|name| Choice {
        value: name.to_owned(),
        label: label(name),
    });
    let field = fields.field(SHOW).lens().folded();
    fields.lens.show = SHOWN_AS[field.select(choices.into(), 0, normalised)];
}

struct Window<'a> {
    workload: &'a Workload,
    now: &'a VectorMachine,
    access: Option<Access>,
    format: Format,
    in_hex: bool,
}

/// Unless the user has chosen an address, the rows follow the program's accesses.
pub fn panel(workload: &Workload, now: &VectorMachine, lens: &Lens) -> Panel {
    let mut notes = Vec::new();
    let asked = memory_window::asked(lens, &mut notes, &|text| find(workload, now, text));
    let asked = asked.map(|address| address as u32);
    let focus = asked.unwrap_or_else(|| followed(workload, now));
    let landmark = workload.landmark_before(focus);
    let format = match lens.show {
        HEX => Format::Unsigned(32),
        name => Format::named(name).unwrap_or_else(|| usual_format(workload, landmark)),
    };
    let window = Window {
        workload,
        now,
        access: now.latest_access(),
        format,
        in_hex: lens.show == HEX,
    };

    let row_bytes = window.columns() * format.bytes();
    let page_bytes = ROWS * row_bytes;
    // Pages are counted from a label, and a double need only be on a word boundary.
    let origin = asked.or(landmark.map(|landmark| landmark.address));
    let origin = origin.unwrap_or(0) & !(format.bytes().min(4) - 1);
    let first = focus - (focus - origin) % page_bytes;
    let starts = (0..ROWS).map(|row| first + row * row_bytes);
    let mapped = starts.take_while(|&start| is_mapped(now, start));

    let turn_to = |start: u32| is_mapped(now, start).then(|| hex(start));
    let back = (1..=ROWS)
        .rev()
        .find_map(|rows| turn_to(first - rows * row_bytes));
    let pages = [back, turn_to(first + page_bytes)];
    let mut chips = memory_window::pager(ADDRESS, pages, asked.is_none());
    chips.extend(SHOWN_AS.map(|name| Chip {
        label: label(name),
        chosen: name == lens.show,
        edits: vec![Edit::set(SHOW, name)],
    }));
    let offsets = (0..row_bytes).step_by(format.bytes() as usize);
    let picture = Body::Cells(Cells {
        columns: Cells::offsets(offsets),
        rows: mapped.map(|start| window.row(start)).collect(),
        chips,
        finder: Some(ADDRESS.to_owned()),
        ..Cells::default()
    });
    Panel {
        notes,
        ..Panel::new("memory", msg!("memory.title"), Width::Full, picture)
    }
}

fn is_mapped(now: &VectorMachine, address: u32) -> bool {
    now.memory.load(address, 1).is_ok()
}

/// An integer register stands for the address that it holds at this step.
fn find(workload: &Workload, now: &VectorMachine, text: &str) -> Result<u64, Msg> {
    let address = edits::address(text, &|name| match register_named(name) {
        Some(Value::Integer(number)) => Some(now.registers[usize::from(number)].into()),
        _ => workload.label(name),
    })?;
    if !u32::try_from(address).is_ok_and(|address| is_mapped(now, address)) {
        return Err(msg!("edits.unmapped", address = format!("{address:#x}")));
    }
    Ok(address)
}

/// Where the program has lately been at work, or else the first of its data, or else its stack.
fn followed(workload: &Workload, now: &VectorMachine) -> u32 {
    let first_data = workload.landmarks().next().map(|mark| mark.address);
    let stack = now.registers[usize::from(SP)];
    let mut candidates = now
        .recent_address()
        .into_iter()
        .chain(first_data)
        .chain([stack]);
    let mapped = candidates.find(|&address| is_mapped(now, address));
    mapped.unwrap_or(lockstep_vector::STACK_END - 4)
}

/// Space that has no type of its own is taken to hold doubles if the program works on any.
fn usual_format(workload: &Workload, landmark: Option<Landmark>) -> Format {
    let Some(landmark) = landmark else {
        return Format::Signed(32);
    };
    let program = &workload.program;
    let stores_double = Code::Rare(Rare::Float(Float::Store, Precision::Double));
    let has_doubles = || {
        let is_access = |action| matches!(action, lockstep_vector::Action::Access { .. });
        let mut vector_ops = program.vector_ops.iter();
        vector_ops.any(|op| is_access(op.action) && !op.words)
            || program.ops.iter().any(|op| op.code == stores_double)
    };
    match landmark.format {
        Some(format) => format,
        None if has_doubles() => Format::Double,
        None => Format::Signed(32),
    }
}

impl Window<'_> {
    fn columns(&self) -> u32 {
        if self.format.bytes() == 1 { 16 } else { 8 }
    }

    fn row(&self, start: u32) -> (Heading, Vec<Cell>) {
        let heading = match self.workload.relative_address(start) {
            Some(name) => format!("{name} · {}", hex(start)),
            None => hex(start),
        };
        let addresses = (0..self.columns()).map(|column| start + column * self.format.bytes());
        let cells = addresses.map_while(|address| self.cell(address));
        (Msg::plain(heading).into(), cells.collect())
    }

    /// There is no cell where the memory ends.
    fn cell(&self, address: u32) -> Option<Cell> {
        let place = self.workload.memory(address, self.format);
        let bits = self.now.peek(place.location)?;
        let text = match self.format {
            _ if self.in_hex => format!("{bits:08x}"),
            Format::Signed(32) => word_text(bits as u32),
            Format::Single => float_text(f32::from_bits(bits as u32).into()),
            Format::Double => float_text(f64::from_bits(bits)),
            format => format.text(bits),
        };
        let mark = match &self.access {
            Some(access) if !access.covers(place.location) => Mark::Plain,
            Some(access) if access.is_store => Mark::Written,
            Some(_) => Mark::Read,
            None => Mark::Plain,
        };
        Some(place.cell(self.now, text, mark))
    }
}
