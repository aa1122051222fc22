//! Any array in reach as a heat map, with this step's reads and writes.

use super::arrays::Array;
use super::scene::Scene;
use super::wording::memory_name;
use super::{lanes, unset};
use lockstep_cuda::Access;
use lockstep_labs_c::values;
use lockstep_protocol::gpu::{Heat, HeatCell};
use lockstep_protocol::{Body, Chip, Edit, Mark, Note, Panel, Width, msg};

/// How many elements are shown around the access, in an array that is too long to show whole.
const WINDOW: u64 = 256;
/// A cell that stands for many elements shows the mean of this many of them, evenly spaced.
const SAMPLES: u64 = 4;

/// The elements `first..end` of an array, with `span` of them to a cell.
#[derive(Clone, Copy)]
struct Window {
    first: u64,
    end: u64,
    span: u64,
}

pub fn panel(scene: &Scene) -> Panel {
    let arrays = scene.arrays();
    let chosen = chosen_array(scene);
    let Some(array) = arrays.get(chosen) else {
        let notes = vec![msg!("gpu.no-arrays").into()];
        return Panel::of_notes("memory", msg!("gpu.memory"), Width::Half, notes);
    };
    let columns = columns(scene, array);
    let window = window(scene, array, columns.into());
    let Window { first, end, span } = window;
    let starts = (first..end).step_by(span as usize);
    let mut cells: Vec<HeatCell> = starts
        .map(|start| cell(scene, array, window, start))
        .collect();
    for access in scene.accesses() {
        mark_access(&mut cells, array, window, access);
    }
    let chip = |(index, array): (usize, &Array)| Chip {
        label: array.name.clone(),
        chosen: index == chosen,
        edits: vec![Edit::set("array", index), unset("offset")],
    };
    let heat = Heat {
        name: array.name.clone(),
        first,
        span,
        end,
        columns,
        cells,
        arrays: arrays.iter().enumerate().map(chip).collect(),
    };
    Panel {
        notes: vec![note(scene, chosen, window)],
        ..Panel::new("memory", msg!("gpu.memory"), Width::Half, Body::Heat(heat))
    }
}

/// The index of the array that the user asked for, or else of the one that this step touched.
fn chosen_array(scene: &Scene) -> usize {
    let arrays = scene.arrays();
    if let Some(asked) = scene.lens.array
        && (asked as usize) < arrays.len()
    {
        return asked as usize;
    }
    let Some(access) = scene.access() else {
        return 0;
    };
    let is_touched = |array: &Array| array.object.number == access.object.number;
    arrays.iter().position(is_touched).unwrap_or(0)
}

fn columns(scene: &Scene, array: &Array) -> u32 {
    let length = array.length();
    let side = length.isqrt();
    let launch = scene.now.latest.as_ref();
    let is_flat =
        launch.is_none_or(|launch| launch.shape.block[1] == 1 && launch.shape.grid[1] == 1);
    let mut row = array.row;
    // A square array under a two-dimensional launch is most likely a matrix.
    if row.is_none() && !is_flat && side * side == length {
        row = Some(side as u32);
    }
    match row {
        Some(row @ 1..=64) => row,
        _ if length <= 128 => 16,
        _ => 32,
    }
}

/// All of a short array. Of a long one, the part that the user asked for, or else the part that
/// this step touched, or else a summary of it all.
fn window(scene: &Scene, array: &Array, columns: u64) -> Window {
    let length = array.length();
    let most_cells = Heat::MOST_CELLS as u64 / columns * columns;
    if length <= most_cells {
        return Window {
            first: 0,
            end: length,
            span: 1,
        };
    }
    let from = |first: u64| Window {
        first,
        end: length.min(first + WINDOW),
        span: 1,
    };
    if let Some(offset) = scene.lens.offset
        && offset < length
    {
        return from(offset - offset % columns);
    }
    if let Some(access) = scene.access()
        && let Some(index) = array.index_of(access, access.mask.trailing_zeros() as usize)
    {
        return from(index - index % WINDOW);
    }
    Window {
        first: 0,
        end: length,
        span: length.div_ceil(most_cells).next_power_of_two(),
    }
}

/// The cell whose first element is `start`. Clicking on a summary's cell zooms in on it, and on
/// an element's goes back to what last wrote it.
fn cell(scene: &Scene, array: &Array, Window { end, span, .. }: Window, start: u64) -> HeatCell {
    let samples = (start..end.min(start + span)).step_by(span.div_ceil(SAMPLES) as usize);
    let known: Vec<f64> = samples
        .filter_map(|index| array.bits(scene, index))
        .map(|bits| values::as_number(array.element, bits))
        .collect();
    let mut cell = HeatCell {
        value: None,
        mark: Mark::Plain,
        edits: Vec::new(),
    };
    if !known.is_empty() {
        cell.value = Some(known.iter().sum::<f64>() / known.len() as f64);
    }
    if span > 1 {
        cell.edits.push(Edit::set("offset", start));
    } else {
        cell.edits.push(array.last_write(scene, start));
    }
    cell
}

/// Marks the cells that an access touched. A write outranks a read.
fn mark_access(cells: &mut [HeatCell], array: &Array, window: Window, access: &Access) {
    let elements_per_lane = u64::from(access.size.div_ceil(array.element.size()));
    for lane in lockstep_vm::lanes(access.mask) {
        let Some(start) = array.index_of(access, lane) else {
            continue;
        };
        for index in start.max(window.first)..window.end.min(start + elements_per_lane) {
            let cell = &mut cells[((index - window.first) / window.span) as usize];
            if cell.mark != Mark::Written {
                cell.mark = lanes::mark(access);
            }
        }
    }
}

/// The array's size, with buttons that move the window.
fn note(scene: &Scene, chosen: usize, Window { first, end, span }: Window) -> Note {
    let array = &scene.arrays()[chosen];
    let length = array.length();
    let mut note = Note::from(msg!(
        "gpu.array-size",
        name = array.name.as_str(),
        length,
        place = memory_name(array.object.kind)
    ));
    let move_to = |offset: u64| vec![Edit::set("array", chosen), Edit::set("offset", offset)];
    if span == 1 && first > 0 {
        note = note.offering(msg!("gpu.earlier"), move_to(first.saturating_sub(WINDOW)));
    }
    if span == 1 && end < length {
        note = note.offering(msg!("gpu.later"), move_to(end));
    }
    if scene.lens.array.is_some() || scene.lens.offset.is_some() {
        note = note.offering(
            msg!("gpu.follow-access"),
            vec![unset("array"), unset("offset")],
        );
    }
    note
}
