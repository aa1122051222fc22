//! A window on the PEs' registers and memories: a column for each PE.

use super::job::Job;
use super::processors::{is_enabled, last, written};
use lockstep_array::{ArrayMachine, Condition, Event, Kind, Place, Register, Source};
use lockstep_lab::lens::Lens;
use lockstep_protocol::diagrams::{Cell, Cells, Heading, Mark, Picture};
use lockstep_protocol::{Arg, Edit, Msg, Named, Note, Panel, Width, msg};

const COLUMNS: usize = 16;
const ROWS: usize = 8;

fn place(kind: &Kind) -> Option<&Place> {
    let sources = match kind {
        Kind::Store(_, place) => return Some(place),
        Kind::Compute(_, _, source)
        | Kind::Route(source, _)
        | Kind::Shift(source, ..)
        | Kind::Fetch(_, _, source) => [source, source],
        Kind::Where(Condition(a, _, b)) | Kind::Gather(_, _, Condition(a, _, b)) => [b, a],
        _ => return None,
    };
    sources.into_iter().find_map(|source| {
        if let Source::Memory(place) = source {
            Some(place)
        } else {
            None
        }
    })
}

/// The address that this PE has just used.
fn accessed(now: &ArrayMachine, (event, kind): (&Event, &Kind), pe: usize) -> Option<usize> {
    let depth = now.program.instructions[event.pc].depth;
    let took_part = event.fetched.map_or(
        event.shift.is_some() || now.state.mode[pe] >> depth & 1 == 1,
        |fetched| fetched as usize == pe,
    );
    let local = match place(kind)?.indexed {
        // The index that was used is gone if the instruction loaded X itself.
        true if written(kind) == Some(Register::X) => return None,
        true => now.state.registers[Register::X as usize][pe],
        false => 0.0,
    };
    took_part.then_some((event.address? + local) as usize)
}

fn word(value: f64) -> Arg {
    if value.is_nan() {
        "–".into()
    } else {
        Msg::datum(value).into()
    }
}

pub fn panel(job: &Job, now: &ArrayMachine, lens: &Lens) -> Panel {
    let (pes, words) = (job.hardware.pes(), job.hardware.memory_words);
    let first_pe = lens.pe as usize / COLUMNS * COLUMNS;
    let columns = first_pe..pes.min(first_pe + COLUMNS);
    let declared = job
        .program
        .arrays
        .last()
        .map_or(1, |array| array.base + array.rows);
    let latest = now
        .recent
        .iter()
        .rev()
        .find_map(|event| event.address)
        .map_or(0, |address| address as usize);
    let first = lens
        .address
        .map_or(latest / ROWS * ROWS, |address| address as usize)
        .min(words - 1);
    let past = if lens.address.is_some() {
        words
    } else {
        declared.max(latest + 1).min(words)
    };
    let addresses = first..past.min(first + ROWS);
    let last = last(now);

    let row = |label: Msg, cell: &dyn Fn(usize) -> Cell| {
        (Heading::from(label), columns.clone().map(cell).collect())
    };
    let idle = |pe| {
        if is_enabled(now, pe) {
            Mark::Plain
        } else {
            Mark::Masked
        }
    };
    let mut rows = vec![row(msg!("array.mode"), &|pe| {
        Cell::new(u32::from(is_enabled(now, pe)), idle(pe))
    })];
    for &register in Register::ALL {
        let mark = |pe| match last.filter(|(_, kind)| written(kind) == Some(register)) {
            Some((event, _)) if event.shift.is_some() => Mark::Moving,
            Some(_) if is_enabled(now, pe) => Mark::Written,
            _ => idle(pe),
        };
        rows.push(row(Msg::plain(register.name()), &|pe| {
            Cell::new(word(now.state.registers[register as usize][pe]), mark(pe))
        }));
    }
    for address in addresses.clone() {
        let array = job
            .program
            .arrays
            .iter()
            .find(|array| (array.base..array.base + array.rows).contains(&address));
        let name = array
            .map(|array| format!("{}[{}] · ", array.name, address - array.base))
            .unwrap_or_default();
        let mark = |pe| match last.filter(|&last| accessed(now, last, pe) == Some(address)) {
            Some((_, Kind::Store(..))) => Mark::Written,
            Some(_) => Mark::Read,
            None => Mark::Unused,
        };
        rows.push(row(Msg::plain(format!("{name}{address}")), &|pe| {
            Cell::new(word(now.state.memory.row(address)[pe]), mark(pe))
        }));
    }
    let legend = vec![
        (Mark::Read, msg!("mark.read")),
        (Mark::Written, msg!("mark.written")),
        (Mark::Moving, msg!("mark.routed")),
        (Mark::Masked, msg!("mark.masked")),
    ];
    let cells = Cells {
        columns: columns
            .clone()
            .map(|pe| Msg::plain(format!("PE{pe}")).into())
            .collect(),
        rows,
        legend,
    };

    let mut note = Note::from(msg!(
        "array.window",
        first_pe,
        last_pe = columns.end - 1,
        first,
        last = addresses.end - 1,
        words
    ));
    let turns = [
        (
            first_pe > 0,
            msg!("array.lower-pes"),
            Edit::set("pe", first_pe.saturating_sub(COLUMNS)),
        ),
        (
            columns.end < pes,
            msg!("array.higher-pes"),
            Edit::set("pe", columns.end),
        ),
        (
            first > 0,
            msg!("array.lower-addresses"),
            Edit::set("address", first.saturating_sub(ROWS)),
        ),
        (
            addresses.end < declared,
            msg!("array.higher-addresses"),
            Edit::set("address", addresses.end),
        ),
        (
            lens.address.is_some(),
            msg!("array.follow"),
            Edit::set("address", ""),
        ),
    ];
    for (_, label, edit) in turns.into_iter().filter(|(possible, ..)| *possible) {
        note = note.offering(label, vec![edit]);
    }
    // A single row of PEs leaves room for the table under it, beside the program.
    let width = if pes <= 8 && pes != 4 {
        Width::TwoThirds
    } else {
        Width::Full
    };
    Panel {
        notes: vec![note],
        ..Panel::new(
            "memory",
            msg!("array.memory"),
            width,
            Picture::Cells(cells).into(),
        )
    }
}
