//! Any array in reach as a heat map, with this step's reads and writes.

use super::scene::Scene;
use super::{lanes, values};
use lockstep_cc::ir::{Scalar, Shape, pointer_to};
use lockstep_cuda::Access;
use lockstep_protocol::gpu::{Chip, Heat, HeatCell, Picture};
use lockstep_protocol::{Edit, Mark, Note, Panel, Width, msg};
use lockstep_vm::inspect::Whereabouts;
use lockstep_vm::memory::{Kind, Memory, Object};

const MOST_ARRAYS: usize = 16;
/// Around the access, in an array that is too long to show whole.
const WINDOW: u64 = 256;
/// A cell that stands for many elements shows the mean of this many of them, evenly spaced.
const SAMPLES: u64 = 4;

struct Array {
    name: String,
    object: Object,
    element: Scalar,
    /// The length of a row, if it was declared with two indices.
    row: Option<u32>,
}

struct Arrays<'a> {
    memory: &'a Memory,
    found: Vec<Array>,
}

impl Arrays<'_> {
    /// Adds the array that a variable is, or points into, or has a pointer to.
    fn add(&mut self, name: &str, shape: &Shape, place: Whereabouts, offset: u32) {
        let (pointer, element, row) = match (shape, place) {
            (Shape::Pointer(element), _) => {
                (place.read(self.memory, offset, Scalar::U64), *element, None)
            }
            (Shape::Record(members), _) if shape.element().is_none() => {
                for lockstep_cc::ir::Member {
                    name: member,
                    offset: own,
                    shape,
                } in members
                    .iter()
                    .filter(|member| matches!(member.shape, Shape::Pointer(_)))
                {
                    self.add(
                        &if &**member == "items" {
                            name.to_owned()
                        } else {
                            [name, member].join(".")
                        },
                        shape,
                        place,
                        offset + own,
                    );
                }
                return;
            }
            (Shape::Array(inner, _), Whereabouts::Memory(pointer, _)) => (
                Some(pointer),
                shape.element(),
                if let Shape::Array(_, row) = **inner {
                    Some(row)
                } else {
                    None
                },
            ),
            (_, Whereabouts::Memory(pointer, _))
                if self.memory.object(pointer).is_some_and(|object| {
                    object.kind.is_global() || object.kind == Kind::Shared
                }) =>
            {
                (Some(pointer), shape.element(), None)
            }
            _ => return,
        };
        let object = pointer
            .and_then(|pointer| self.memory.object(pointer))
            .filter(|object| object.freed.is_none() && object.kind != Kind::Literal);
        if let Some((&object, element)) = object
            .zip(element)
            .filter(|(object, element)| object.size >= element.size())
            && self.found.len() < MOST_ARRAYS
            && self
                .found
                .iter()
                .all(|known| known.object.number != object.number)
        {
            self.found.push(Array {
                name: name.to_owned(),
                object,
                element,
                row,
            });
        }
    }
}

fn arrays(scene: &Scene) -> Vec<Array> {
    let (now, mut arrays) = (
        scene.now,
        Arrays {
            memory: &scene.now.memory,
            found: Vec::new(),
        },
    );
    let mut globals: Vec<u32> = now.host.image.globals.clone();
    if let Some(shown) = &scene.shown {
        for (parameter, &bits) in shown
            .grid
            .kernel
            .source()
            .parameters
            .iter()
            .zip(&*shown.grid.arguments)
        {
            let place = if parameter.copied.is_some() {
                Whereabouts::Memory(bits, 0)
            } else {
                Whereabouts::Bits(Some(bits))
            };
            arrays.add(&parameter.name, &parameter.shape, place, 0);
        }
        globals.clone_from(&shown.grid.kernel.image.globals);
    }
    globals.sort_unstable();
    for (index, global) in (0..)
        .zip(&scene.job.program.globals)
        .filter(|(index, global)| globals.binary_search(index).is_ok() && !global.pos.in_library())
    {
        arrays.add(
            &global.name,
            &global.shape,
            Whereabouts::Memory(pointer_to(index + 1), 0),
            0,
        );
    }
    let in_scope = scene.shown.as_ref().map_or_else(
        || Some(now.host_variables()),
        |shown| now.thread_variables(shown.thread(shown.lane).thread),
    );
    in_scope
        .into_iter()
        .flatten()
        .for_each(|(variable, place)| arrays.add(&variable.name, &variable.shape, place, 0));

    arrays.found
}

impl Array {
    fn length(&self) -> u64 {
        (self.object.size / self.element.size()).into()
    }

    /// The index of the first element that a lane touched, if it is in this array.
    fn index_of(&self, access: &Access, lane: usize) -> Option<u64> {
        let offset = access.at[lane]
            .checked_sub(self.object.start)
            .filter(|&offset| offset < self.object.size)?;
        Some((offset / self.element.size()).into())
    }

    fn bits(&self, scene: &Scene, index: u64) -> Option<u64> {
        let lane = scene.shown.as_ref().map_or(0, |shown| shown.lane as usize);
        Whereabouts::Memory(pointer_to(self.object.number), lane).read(
            &scene.now.memory,
            index as u32 * self.element.size(),
            self.element,
        )
    }

    /// A square array under a two-dimensional launch is most likely a matrix.
    fn columns(&self, scene: &Scene) -> u32 {
        let (length, side) = (self.length(), self.length().isqrt());
        let flat = scene
            .now
            .latest
            .as_ref()
            .is_none_or(|launch| launch.shape.block[1] == 1 && launch.shape.grid[1] == 1);
        let row = self
            .row
            .or((!flat && side * side == length).then_some(side as u32));
        row.filter(|row| (1..=64).contains(row))
            .unwrap_or(if length <= 128 { 16 } else { 32 })
    }
}

/// What a lane's access is called, as `s[4]`, and the value that is there now.
pub fn element(scene: &Scene, access: &Access, lane: u32) -> Option<(String, Option<String>)> {
    let (array, index) = scene
        .arrays
        .get_or_init(|| Found(arrays(scene)))
        .0
        .iter()
        .find_map(|array| Some((array, array.index_of(access, lane as usize)?)))?;
    let name = match array.row.map(u64::from) {
        Some(row @ 1..) => format!("{}[{}][{}]", array.name, index / row, index % row),
        _ => format!("{}[{index}]", array.name),
    };
    Some((
        name,
        array
            .bits(scene, index)
            .map(|bits| values::scalar(array.element, bits)),
    ))
}

/// The arrays in reach at one step.
pub struct Found(Vec<Array>);

pub fn panel(scene: &Scene) -> Panel {
    let (Found(arrays), access) = (
        scene.arrays.get_or_init(|| Found(arrays(scene))),
        scene.access().map(|(_, access)| access),
    );
    let touched = access.and_then(|access| {
        arrays
            .iter()
            .position(|array| array.object.number == access.object.number)
    });
    let asked = scene
        .lens
        .array
        .map(|index| index as usize)
        .filter(|&index| index < arrays.len());
    let chosen = asked.or(touched).unwrap_or(0);
    let Some(array) = arrays.get(chosen) else {
        return Panel::of_notes(
            "memory",
            msg!("gpu.memory"),
            Width::Half,
            vec![msg!("gpu.no-arrays").into()],
        );
    };
    let (length, columns, most) = (
        array.length(),
        array.columns(scene),
        Heat::MOST_CELLS as u64,
    );
    let most = most - most % u64::from(columns);
    let near =
        access.and_then(|access| array.index_of(access, access.mask.trailing_zeros() as usize));
    let (first, span, count) = match (scene.lens.offset.filter(|&offset| offset < length), near) {
        _ if length <= most => (0, 1, length),
        (Some(offset), _) => (offset - offset % u64::from(columns), 1, WINDOW),
        (None, Some(index)) => (index - index % WINDOW, 1, WINDOW),
        (None, None) => (0, length.div_ceil(most).next_power_of_two(), most),
    };
    let end = length.min(first + span * count);
    let cell = |start: u64| {
        let samples = (start..end.min(start + span)).step_by(span.div_ceil(SAMPLES) as usize);
        let known: Vec<f64> = samples
            .filter_map(|index| array.bits(scene, index))
            .map(|bits| values::as_number(array.element, bits))
            .collect();
        let value = (!known.is_empty()).then(|| known.iter().sum::<f64>() / known.len() as f64);
        HeatCell {
            value,
            mark: Mark::Plain,
            edits: Vec::from_iter((span > 1).then(|| Edit::set("offset", start))),
        }
    };
    let mut cells: Vec<HeatCell> = (first..end).step_by(span as usize).map(cell).collect();
    for (access, lane) in scene
        .accesses()
        .iter()
        .flat_map(|access| lockstep_vm::lanes(access.mask).map(move |lane| (access, lane)))
    {
        let elements = array.index_of(access, lane).map_or(0..0, |index| {
            index..index + u64::from(access.size.div_ceil(array.element.size()))
        });
        for cell in elements
            .filter(|index| (first..end).contains(index))
            .map(|index| ((index - first) / span) as usize)
        {
            cells[cell].mark = if cells[cell].mark == Mark::Written {
                Mark::Written
            } else {
                lanes::mark(access)
            };
        }
    }
    let unset = |key: &str| Edit {
        key: key.to_owned(),
        value: None,
    };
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
    let mut note = Note::from(msg!(
        "gpu.array-size",
        name = array.name.as_str(),
        length,
        place = super::checks::space(array.object.kind)
    ));
    if span == 1 && first > 0 {
        note = note.offering(
            msg!("gpu.earlier"),
            vec![
                Edit::set("array", chosen),
                Edit::set("offset", first.saturating_sub(WINDOW)),
            ],
        );
    }
    if span == 1 && end < length {
        note = note.offering(
            msg!("gpu.later"),
            vec![Edit::set("array", chosen), Edit::set("offset", end)],
        );
    }
    if scene.lens.array.is_some() || scene.lens.offset.is_some() {
        note = note.offering(
            msg!("gpu.follow-access"),
            vec![unset("array"), unset("offset")],
        );
    }
    Panel {
        notes: vec![note],
        ..Panel::new(
            "memory",
            msg!("gpu.memory"),
            Width::Half,
            Picture::Heat(heat).into(),
        )
    }
}
