//! Finds the arrays that are in reach at a step, and names their elements.

use super::scene::Scene;
use lockstep_cc::ir::{Member, Scalar, Shape, pointer_to};
use lockstep_cuda::Access;
use lockstep_labs_c::variables::{self, Touched};
use lockstep_protocol::Edit;
use lockstep_vm::inspect::Whereabouts;
use lockstep_vm::memory::{Kind, Memory, Object};

const MOST_ARRAYS: usize = 16;

pub struct Array {
    pub name: String,
    pub object: Object,
    pub element: Scalar,
    /// The length of a row, if it was declared with two indices.
    pub row: Option<u32>,
}

/// The arrays that the kernel was passed, then its globals, and then its locals. While the host is
/// running, they are the host's.
pub fn in_reach(scene: &Scene) -> Vec<Array> {
    let now = scene.now;
    let mut finder = Finder {
        memory: &now.memory,
        found: Vec::new(),
    };
    let mut image = &*now.host.image;
    if let Some(shown) = &scene.shown {
        let kernel = &shown.grid.kernel;
        image = &kernel.image;
        for (parameter, &bits) in kernel
            .source()
            .parameters
            .iter()
            .zip(&*shown.grid.arguments)
        {
            let place = if parameter.copied.is_some() {
                Whereabouts::at(bits)
            } else {
                Whereabouts::Bits(Some(bits))
            };
            finder.add_variable(&parameter.name, &parameter.shape, place);
        }
    }

    let mut used = image.globals.clone();
    used.sort_unstable();
    for (index, global) in (0..).zip(&scene.model.program.globals) {
        if used.binary_search(&index).is_ok() && !global.pos.in_library() {
            let place = Whereabouts::at(pointer_to(index + 1));
            finder.add_variable(&global.name, &global.shape, place);
        }
    }

    for (variable, place) in scene.variables() {
        finder.add_variable(&variable.name, &variable.shape, place);
    }
    finder.found
}

struct Finder<'a> {
    memory: &'a Memory,
    found: Vec<Array>,
}

impl Finder<'_> {
    /// Adds the array that a variable is, or points into, or has a pointer to.
    fn add_variable(&mut self, name: &str, shape: &Shape, place: Whereabouts) {
        match (shape, place) {
            (Shape::Pointer(element), _) => self.add_pointee(name, *element, place, 0),
            (Shape::Record(members), _) if shape.element().is_none() => {
                for Member {
                    name: member,
                    offset,
                    shape,
                } in members.iter()
                {
                    let Shape::Pointer(element) = shape else {
                        continue;
                    };
                    // The library's containers keep their elements in `items`.
                    let name = if &**member == "items" {
                        name.to_owned()
                    } else {
                        [name, member].join(".")
                    };
                    self.add_pointee(&name, *element, place, *offset);
                }
            }
            (Shape::Array(inner, _), Whereabouts::Memory { pointer, .. }) => {
                let row = match **inner {
                    Shape::Array(_, row) => Some(row),
                    _ => None,
                };
                self.add(name, pointer, shape.element(), row);
            }
            (_, Whereabouts::Memory { pointer, .. }) if self.is_seen_by_many_threads(pointer) => {
                self.add(name, pointer, shape.element(), None);
            }
            _ => {}
        }
    }

    fn is_seen_by_many_threads(&self, pointer: u64) -> bool {
        let object = self.memory.object(pointer);
        object.is_some_and(|object| object.kind.is_global() || object.kind == Kind::Shared)
    }

    /// Adds the array that the pointer at this `offset` in a variable points into.
    fn add_pointee(
        &mut self,
        name: &str,
        element: Option<Scalar>,
        place: Whereabouts,
        offset: u32,
    ) {
        if let Some(pointer) = place.read(self.memory, offset, Scalar::U64) {
            self.add(name, pointer, element, None);
        }
    }

    fn add(&mut self, name: &str, pointer: u64, element: Option<Scalar>, row: Option<u32>) {
        let (Some(&object), Some(element)) = (self.memory.object(pointer), element) else {
            return;
        };
        let is_drawable =
            object.freed.is_none() && object.kind != Kind::Literal && object.size >= element.size();
        let is_new = self
            .found
            .iter()
            .all(|known| known.object.number != object.number);
        if is_drawable && is_new && self.found.len() < MOST_ARRAYS {
            self.found.push(Array {
                name: name.to_owned(),
                object,
                element,
                row,
            });
        }
    }
}

impl Array {
    pub fn length(&self) -> u64 {
        (self.object.size / self.element.size()).into()
    }

    /// The index of the first element that a lane touched, if it is in this array.
    pub fn index_of(&self, access: &Access, lane: usize) -> Option<u64> {
        let offset = access.at[lane]
            .checked_sub(self.object.start)
            .filter(|&offset| offset < self.object.size)?;
        Some((offset / self.element.size()).into())
    }

    fn place(&self, scene: &Scene, index: u64) -> Whereabouts {
        Whereabouts::Memory {
            pointer: pointer_to(self.object.number) + index * u64::from(self.element.size()),
            lane: scene.lane() as usize,
        }
    }

    /// `None` if the element has never been set.
    pub fn bits(&self, scene: &Scene, index: u64) -> Option<u64> {
        self.place(scene, index)
            .read(&scene.now.memory, 0, self.element)
    }

    /// Such as `s[4]`.
    fn element_name(&self, index: u64) -> String {
        match self.row.map(u64::from) {
            Some(row @ 1..) => format!("{}[{}][{}]", self.name, index / row, index % row),
            _ => format!("{}[{index}]", self.name),
        }
    }

    /// Goes back to what last wrote an element.
    pub fn last_write(&self, scene: &Scene, index: u64) -> Edit {
        let size = self.element.size();
        let first = self.object.start + scene.lane() * self.object.lane_stride();
        let start = first + index as u32 * size;
        variables::last_write_of_bytes(start..start + size, &self.element_name(index))
    }
}

/// The element that a lane touched in an access, if it is in an array in reach.
pub fn element(scene: &Scene, access: &Access, lane: u32) -> Option<Touched> {
    let mut arrays = scene.arrays().iter();
    let (array, index) =
        arrays.find_map(|array| Some((array, array.index_of(access, lane as usize)?)))?;
    Some(Touched {
        name: array.element_name(index),
        place: array.place(scene, index),
        scalar: array.element,
    })
}
