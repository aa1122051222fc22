//! Finds what the program calls a piece of memory, so that a report can say `grid[2][3]`.
//!
//! A variable has a name of its own. What `malloc` returned has none, so it borrows the name of a
//! pointer in scope that leads to its start.

use super::{RoutineView, Scope, Whereabouts, variables};
use crate::image::Image;
use crate::interpreter::{Location, Thread};
use crate::memory::{Memory, Origin, number_of, offset_of};
use lockstep_cc::ir::{Home, Name, Program, Scalar, Shape, Variable};

/// What the program calls an object, and how it sees its contents.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: Name,
    /// The shape of the object's first `size` bytes. It is opaque if the pointer to them is to
    /// plain numbers.
    pub shape: Shape,
    pub size: u32,
}

/// Returns the name that an object was declared with.
pub fn declared_name(program: &Program, origin: Origin) -> Option<Name> {
    match origin {
        Origin::Global(index) => Some(program.globals[index as usize].name.clone()),
        Origin::Slot { function, slot } => {
            let slots = &program.functions[function.index()].slots;
            slots[slot as usize].name.clone()
        }
        _ => None,
    }
}

fn declared_shape(program: &Program, origin: Origin) -> Option<&Shape> {
    match origin {
        Origin::Global(index) => Some(&program.globals[index as usize].shape),
        Origin::Slot { function, slot } => {
            let mut variables = program.functions[function.index()].variables.iter();
            let variable = variables.find(|own| own.home == Home::Slot(slot) && !own.indirect)?;
            Some(&variable.shape)
        }
        _ => None,
    }
}

/// Returns what the code that has just run calls the object that `pointer` leads into.
pub fn name_of<const N: usize>(
    thread: &Thread<N>,
    image: &Image,
    memory: &Memory,
    pointer: u64,
    lane: usize,
) -> Option<Named> {
    let object = memory.object(pointer).copied().unwrap_or_default();
    let location = thread.in_user_code(image, thread.pc.saturating_sub(1), thread.frame);
    let search = Search {
        thread,
        image,
        memory,
        location,
        lane,
        pointer,
        size: object.size,
    };
    let Some(name) = declared_name(&image.program, object.origin) else {
        return search.by_pointer();
    };
    let shape = declared_shape(&image.program, object.origin)
        .cloned()
        .unwrap_or(Shape::Opaque);
    if matches!(shape, Shape::Array(_, 0))
        && let Some(named) = search.variable_length_array(&name)
    {
        return Some(named);
    }
    Some(Named {
        name,
        shape,
        size: object.size,
    })
}

/// A search among the variables in scope for one that leads to an object.
struct Search<'a, const N: usize> {
    thread: &'a Thread<N>,
    image: &'a Image,
    memory: &'a Memory,
    /// Where the user's own code is.
    location: Location,
    lane: usize,
    /// A pointer into the object, and the object's size.
    pointer: u64,
    size: u32,
}

impl<'a, const N: usize> Search<'a, N> {
    fn in_scope(&self) -> Vec<(&'a Variable, Whereabouts)> {
        let statement = self.image.places[self.location.pc as usize].statement;
        let scope = Scope {
            frame: self.location.frame,
            statement,
        };
        variables(self.thread, self.image, self.memory, scope, self.lane)
    }

    fn is_start(&self, held: u64) -> bool {
        number_of(held) == number_of(self.pointer) && (offset_of(held) == 0 || held == 0)
    }

    fn holds_start(&self, place: Whereabouts, offset: u32) -> bool {
        let held = place.read(self.memory, offset, Scalar::U64);
        held.is_some_and(|held| self.is_start(held))
    }

    /// The lengths of a variable-length array are known to the variables that stand for it, or
    /// point to it.
    fn variable_length_array(&self, name: &Name) -> Option<Named> {
        for (variable, place) in self.in_scope() {
            let leads_there = match (&variable.shape, place) {
                (Shape::Array(..), Whereabouts::Memory { pointer: start, .. }) => {
                    self.is_start(start)
                }
                _ => self.holds_start(place, 0),
            };
            if leads_there && let Some(named) = self.as_array(name, variable) {
                return Some(named);
            }
        }
        None
    }

    /// Names the object after the first pointer to it, which may be a member of a struct.
    fn by_pointer(&self) -> Option<Named> {
        let opaque = |name| Named {
            name,
            shape: Shape::Opaque,
            size: self.size,
        };
        for (variable, place) in self.in_scope() {
            let name = variable.name.clone();
            match &variable.shape {
                Shape::Pointer(_) if self.holds_start(place, 0) => {
                    let array = self.as_array(&name, variable);
                    return Some(array.unwrap_or_else(|| opaque(name)));
                }
                Shape::Record(members) => {
                    for member in members {
                        if !matches!(member.shape, Shape::Pointer(_))
                            || !self.holds_start(place, member.offset)
                        {
                            continue;
                        }
                        // The library's containers keep their elements in `items`.
                        if &*member.name == "items" {
                            return Some(opaque(name));
                        }
                        return Some(opaque(format!("{name}.{}", member.name).into()));
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// Sees the object as an array of the variable's elements, with the sizes that their rows have
    /// now.
    fn as_array(&self, name: &Name, variable: &Variable) -> Option<Named> {
        let element = variable.element.as_ref()?;
        let view = RoutineView {
            thread: self.thread,
            image: self.image,
            routine: self.thread.frames[self.location.frame as usize].routine,
            lane: self.lane,
            saved_in: None,
        };
        let mut shape = element.shape.clone();
        let mut size = element.size;
        for home in element.row_sizes.iter().rev() {
            let Home::Register { value, .. } = *home else {
                return None;
            };
            let row_size = u32::try_from(view.register(value)).ok()?;
            if row_size < size {
                return None;
            }
            shape = Shape::Array(Box::new(shape), row_size / size);
            size = row_size;
        }
        let count = self.size / size;
        Some(Named {
            name: name.clone(),
            shape: Shape::Array(Box::new(shape), count),
            size: count * size,
        })
    }
}
