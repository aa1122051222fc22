//! What is where at this cycle: elements in the units' stages and the banks, registers, the matrix and the console.

use super::config::unit_name;
use super::job::Job;
use super::narration::shown;
use lockstep_protocol::diagrams::{Cell, Cells, Heading, Mark, Picture};
use lockstep_protocol::{Arg, Msg, Panel, Width, msg, number};
use lockstep_vector::timing::{BANK_BUSY, BANKS, Convention, Timed};
use lockstep_vector::{Value, VectorMachine};

const MOST_STAGES: u64 = 16;
const SHOWN_ELEMENTS: u32 = 8;
const MOST_ORDER: u32 = 18;
const CONSOLE_BYTES: usize = 1500;

pub fn panels(job: &Job, now: &VectorMachine) -> Vec<Panel> {
    let mut panels: Vec<Panel> = matrix(job, now).into_iter().collect();
    if !job.program.vector_ops.is_empty() {
        panels.extend([units(job, now), vectors(job, now)]);
        panels.extend((job.rules.convention == Convention::Cray1).then(|| banks(now)));
    }
    panels.extend(scalars(job, now).into_iter().chain(console(job, now)));
    panels
}

fn grid(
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
    Panel::new(id, title, width, Picture::Cells(cells).into())
}

fn number_or_text(value: f64) -> Arg {
    if value.is_finite() {
        Msg::datum(value).into()
    } else {
        value.to_string().into()
    }
}

/// The first element of the group that has spent this many cycles in the instruction's pipeline.
fn element_at(job: &Job, timed: &Timed, clock: u64, age: u64) -> Option<u64> {
    Some(timed.group_at(clock, age)? * u64::from(job.rules.lanes))
        .filter(|&element| element < timed.demand.length.into())
}

fn units(job: &Job, now: &VectorMachine) -> Panel {
    let depth = |timed: &Timed| timed.first - timed.start;
    let mut lanes: Vec<&Timed> = Vec::new();
    // The latest instruction in each unit, and any others that are still in it.
    for timed in now
        .timer
        .recent
        .iter()
        .rev()
        .filter(|timed| timed.end > timed.start)
    {
        if timed.is_running(now.clock)
            || lanes
                .iter()
                .all(|later| later.demand.unit != timed.demand.unit)
        {
            lanes.insert(
                lanes.partition_point(|other| (other.demand.unit as u8) < timed.demand.unit as u8),
                timed,
            );
        }
    }
    let columns = lanes
        .iter()
        .map(|timed| depth(timed))
        .max()
        .unwrap_or(0)
        .clamp(1, MOST_STAGES);
    let row = |timed: &&Timed| {
        let stage = |age| {
            element_at(job, timed, now.clock, age).map_or(Cell::new("", Mark::Plain), |element| {
                Cell::new(element, Mark::Moving)
            })
        };
        (
            unit_name(timed.demand.unit).into(),
            (1..=depth(timed).min(columns)).map(stage).collect(),
        )
    };
    let width = if job.listing.matrix.is_some() {
        Width::Half
    } else {
        Width::TwoThirds
    };
    grid(
        "units",
        msg!("vector.units", cycle = now.clock),
        width,
        (1..=columns).map(Msg::plain).collect(),
        lanes.iter().map(row).collect(),
    )
}

fn banks(now: &VectorMachine) -> Panel {
    let mut cells = vec![Cell::new("", Mark::Plain); BANKS as usize];
    for timed in now
        .timer
        .recent
        .iter()
        .filter(|timed| timed.demand.unit.is_memory())
    {
        for element in (1..=BANK_BUSY)
            .filter_map(|age| timed.group_at(now.clock, age.into()))
            .filter(|&element| element < timed.demand.length.into())
        {
            let bank = timed.demand.stride.map(|stride| {
                timed
                    .demand
                    .first_word
                    .wrapping_add((element as u32).wrapping_mul(stride as u32))
                    % BANKS
            });
            bank.into_iter()
                .for_each(|bank| cells[bank as usize] = Cell::new(element, Mark::Moving));
        }
    }
    grid(
        "banks",
        msg!("vector.banks"),
        Width::Full,
        (0..BANKS).map(Msg::plain).collect(),
        vec![(msg!("vector.element").into(), cells)],
    )
}

fn vectors(job: &Job, now: &VectorMachine) -> Panel {
    // How many of an instruction's results are out by now.
    let done = |timed: &Timed| match now.clock.checked_sub(timed.first) {
        _ if now.clock >= timed.end => u64::MAX,
        since => since.map_or(0, |since| {
            (since / u64::from(timed.interval) + 1) * u64::from(job.rules.lanes)
        }),
    };
    let writer = |register: u8| {
        now.timer
            .recent
            .iter()
            .rfind(|timed| timed.demand.result == Some(register))
    };
    let front = now
        .timer
        .recent
        .iter()
        .rev()
        .map(done)
        .find(|&done| done > 0 && done < u64::MAX)
        .unwrap_or(1);
    let first = (front as u32 - 1).min(now.length.max(1) - 1) / SHOWN_ELEMENTS * SHOWN_ELEMENTS;
    let elements = first..now.length.max(1).min(first + SHOWN_ELEMENTS);
    let row = |&register: &u8| {
        let out = writer(register).map_or(u64::MAX, done);
        let cell = |index: u32| match u64::from(index) {
            place if place >= out => Cell::new("", Mark::Masked),
            place => Cell::new(
                number_or_text(now.element(Value::Vector(register), index)),
                if out - place <= job.rules.lanes.into() {
                    Mark::Written
                } else {
                    Mark::Plain
                },
            ),
        };
        (
            Msg::plain(job.vector_name(register)).into(),
            elements.clone().map(cell).collect(),
        )
    };
    let columns = elements
        .clone()
        .map(|index| Msg::plain(now.strip.first + index))
        .collect();
    let width = if job.listing.matrix.is_some() {
        Width::Half
    } else {
        Width::Full
    };
    grid(
        "vectors",
        msg!("vector.vectors", length = now.length),
        width,
        columns,
        job.listing.vectors.keys().map(row).collect(),
    )
}

fn scalars(job: &Job, now: &VectorMachine) -> Option<Panel> {
    let written = now
        .recent()
        .next_back()
        .filter(|_| !now.ticked)
        .map(|pc| job.program.ops[pc].d);
    let cell = |name: &str, value: String, register: u8| {
        Cell::new(
            format!("{name} = {value}"),
            if written == Some(register) {
                Mark::Written
            } else {
                Mark::Plain
            },
        )
    };
    let integers =
        job.listing.integers.iter().map(|(&register, name)| {
            cell(name, shown(now.registers[usize::from(register)]), register)
        });
    let float = |value: f64| {
        if value.is_finite() && value.abs() < 1e15 && (value == 0.0 || value.abs() > 1e-9) {
            number::data(value)
        } else {
            format!("{value:.3e}")
        }
    };
    let floats = job
        .listing
        .floats
        .iter()
        .map(|(&register, (name, double))| {
            cell(name, float(now.read_float(register, *double)), u8::MAX)
        });
    let cells: Vec<Cell> = integers.chain(floats).collect();
    let rows = cells
        .chunks(6)
        .map(|row| (Msg::plain("").into(), row.to_vec()))
        .collect();
    (!cells.is_empty()).then(|| {
        grid(
            "registers",
            msg!("vector.scalars"),
            Width::Full,
            vec![Msg::plain(""); cells.len().min(6)],
            rows,
        )
    })
}

fn console(job: &Job, now: &VectorMachine) -> Option<Panel> {
    let output = &now.console.output;
    let tail = String::from_utf8_lossy(&output[output.len().saturating_sub(CONSOLE_BYTES)..]);
    let text = [
        if output.len() > CONSOLE_BYTES {
            "…"
        } else {
            ""
        },
        &tail,
    ]
    .concat();
    let calls = job
        .program
        .ops
        .iter()
        .any(|op| op.code == lockstep_vector::Code::Syscall);
    calls.then(|| {
        Panel::of_notes(
            "console",
            msg!("vector.console"),
            Width::Full,
            vec![Msg::plain(text).into()],
        )
    })
}

/// A bidiagonal system, read from the program's own memory: its sub-diagonal, its fill-in and its right side.
fn matrix(job: &Job, now: &VectorMachine) -> Option<Panel> {
    let ([sub, fill, right, block], order) =
        (job.listing.matrix?, job.program.elements.min(MOST_ORDER));
    let entry = |base: u32, row: u32| {
        now.memory
            .load_double(base.wrapping_add(8 * row))
            .unwrap_or(0.0)
    };
    let cell = |row: u32, column: u32| {
        let filled = if column + 1 == row / block * block {
            entry(fill, row)
        } else {
            0.0
        };
        match (column + 1 == row).then(|| entry(sub, row)) {
            _ if column == order => Cell::new(number_or_text(entry(right, row)), Mark::Written),
            _ if column == row => Cell::new(1, Mark::Plain),
            Some(value) if value != 0.0 => Cell::new(number_or_text(value), Mark::Plain),
            _ if filled != 0.0 => Cell::new(number_or_text(filled), Mark::Moving),
            Some(_) => Cell::new("", Mark::Masked),
            None => Cell::new("", Mark::Unused),
        }
    };
    let columns = (1..=order)
        .map(|unknown| Msg::plain(format!("x{unknown}")))
        .chain([Msg::plain("y")])
        .map(Heading::from)
        .collect();
    let rows = (0..order)
        .map(|row| {
            (
                Msg::plain(row + 1).into(),
                (0..=order).map(|column| cell(row, column)).collect(),
            )
        })
        .collect();
    let legend = vec![
        (Mark::Masked, msg!("vector.legend.gone")),
        (Mark::Moving, msg!("vector.legend.fill")),
    ];
    Some(Panel::new(
        "matrix",
        msg!("vector.matrix", shown = order, order = job.program.elements),
        Width::Full,
        Picture::Cells(Cells {
            columns,
            rows,
            legend,
        })
        .into(),
    ))
}
