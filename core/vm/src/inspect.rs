//! Looks at a thread's variables, for showing them and for naming memory in reports.

use crate::image::{Image, Statement, Value};
use crate::interpreter::Thread;
use crate::memory::{Memory, Origin, number_of, offset_of};
use lockstep_cc::ir::{Element, Home, Name, Program, Scalar, Shape, Variable};

#[derive(Clone, Copy)]
pub enum Whereabouts {
    /// In a register. `None` if it has no value yet.
    Bits(Option<u64>),
    /// At this pointer, as this lane sees it.
    Memory(u64, usize),
}

impl Whereabouts {
    /// The scalar that starts `offset` bytes in, if it is there and has been set.
    pub fn read(self, memory: &Memory, offset: u32, scalar: Scalar) -> Option<u64> {
        match self {
            Self::Bits(bits) => bits,
            Self::Memory(pointer, lane) => {
                let at = memory
                    .check(
                        &memory.spot(pointer, offset.into(), scalar.size().into(), false),
                        u8::MAX,
                        lane,
                    )
                    .ok()?;
                let (bits, set) = memory.pages.read_any(at, scalar.size());
                let bits = if scalar.size() < 4 {
                    lockstep_cc::arithmetic::converted(Scalar::U32, scalar, bits)
                } else {
                    bits
                };
                set.then_some(bits)
            }
        }
    }
}

/// The bits in one of a routine's registers, as the compiler numbered them.
fn register_of<const N: usize>(
    thread: &Thread<N>,
    image: &Image,
    routine: u32,
    register: u32,
    lane: usize,
) -> u64 {
    let scalar = if image.function(routine).wide[register as usize] {
        Scalar::U64
    } else {
        Scalar::U32
    };
    thread.get(
        Value {
            register: image.routines[routine as usize].registers[register as usize],
            scalar,
        },
        lane,
    )
}

/// The variables that are in scope at instruction `pc` of `frame`, outermost first.
pub fn variables<'a, const N: usize>(
    thread: &Thread<N>,
    image: &'a Image,
    memory: &Memory,
    (frame, statement): (u32, u32),
    lane: usize,
) -> Vec<(&'a Variable, Whereabouts)> {
    let Some(frame) = thread.frames.get(frame as usize) else {
        return Vec::new();
    };
    let (routine, function) = (
        &image.routines[frame.routine as usize],
        image.function(frame.routine),
    );
    let local = image
        .statements
        .get(statement as usize)
        .map_or(0, |statement| statement.local);
    let read = |register: u32| register_of(thread, image, frame.routine, register, lane);
    let locate = |variable: &'a Variable| {
        let own = match variable.home {
            Home::Register(value, flag) => {
                Whereabouts::Bits(flag.is_none_or(|flag| read(flag) != 0).then(|| read(value)))
            }
            Home::Slot(slot) => match routine
                .slots
                .binary_search_by_key(&slot, |(index, _)| *index)
            {
                Ok(found) => Whereabouts::Memory(
                    thread.wide[routine.slots[found].1 as usize][lane % N],
                    lane,
                ),
                Err(_) => Whereabouts::Bits(None),
            },
        };
        let referent = || {
            own.read(memory, 0, Scalar::U64)
                .map_or(Whereabouts::Bits(None), |pointer| {
                    Whereabouts::Memory(pointer, lane)
                })
        };
        (variable, if variable.indirect { referent() } else { own })
    };
    function
        .variables
        .iter()
        .filter(|variable| variable.statements.contains(&local) && !variable.name.starts_with("__"))
        .map(locate)
        .collect()
}

/// The statement assigns the variable, if that is in a register.
pub fn assigns(image: &Image, statement: u32, variable: &Variable) -> bool {
    let Some((own, Home::Register(register, _))) = image
        .statements
        .get(statement as usize)
        .map(|own| (own.routine, variable.home))
    else {
        return false;
    };
    let (routine, function) = (&image.routines[own as usize], image.function(own));
    let is_its = |to: Value| {
        function
            .variables
            .iter()
            .any(|own| std::ptr::eq(own, variable))
            && (to.register, to.scalar.is_wide())
                == (
                    routine.registers[register as usize],
                    function.wide[register as usize],
                )
    };
    let code = image
        .code
        .iter()
        .zip(&image.places)
        .skip(routine.entry as usize);
    code.filter(|(_, place)| place.statement == statement)
        .any(|(code, _)| image.result_of(code).is_some_and(is_its))
}

pub fn declares(image: &Image, statement: &Statement, variable: &Variable) -> bool {
    let function = image.function(statement.routine);
    let mut locals = function.variables.iter().skip(function.parameters.len());
    variable.statements.start == statement.local && locals.any(|own| std::ptr::eq(own, variable))
}

/// The name that an object was declared with.
pub fn declared_name(program: &Program, origin: Origin) -> Option<Name> {
    match origin {
        Origin::Global(index) => Some(program.globals[index as usize].name.clone()),
        Origin::Slot(function, slot) => program.functions[function as usize].slots[slot as usize]
            .name
            .clone(),
        _ => None,
    }
}

/// What the program calls an object, and how it sees its contents.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: Name,
    /// The shape of the object's first `size` bytes. It is opaque if the pointer to them is to plain numbers.
    pub shape: Shape,
    pub size: u32,
}

/// What the code that has just run calls the object that `pointer` is into: its own name, or a pointer's.
pub fn name_of<const N: usize>(
    thread: &Thread<N>,
    image: &Image,
    memory: &Memory,
    pointer: u64,
    lane: usize,
) -> Option<Named> {
    let object = memory.object(pointer).copied().unwrap_or_default();
    let opaque = |name: Name| Named {
        name,
        shape: Shape::Opaque,
        size: object.size,
    };
    let is_start =
        |held: u64| number_of(held) == number_of(pointer) && (offset_of(held) == 0 || held == 0);
    let (pc, frame) = thread.in_user_code(image, thread.pc.saturating_sub(1), thread.frame);
    let in_scope = || {
        variables(
            thread,
            image,
            memory,
            (frame, image.places[pc as usize].statement),
            lane,
        )
    };
    let as_array = |name: Name, variable: &Variable| {
        let read = |register| {
            register_of(
                thread,
                image,
                thread.frames[frame as usize].routine,
                register,
                lane,
            )
        };
        let (element, each) = measure(variable.element.as_ref()?, &read)?;
        let count = object.size / each;
        Some(Named {
            name,
            shape: Shape::Array(Box::new(element), count),
            size: count * each,
        })
    };
    if let Some(name) = declared_name(&image.program, object.origin) {
        let shape = declared_shape(&image.program, object.origin)
            .cloned()
            .unwrap_or(Shape::Opaque);
        // The lengths of a variable-length array are known to the variables that stand for it, or point to it.
        if matches!(shape, Shape::Array(_, 0)) {
            for (variable, place) in in_scope() {
                let start = match (&variable.shape, place) {
                    (Shape::Array(..), Whereabouts::Memory(start, _)) => Some(start),
                    _ => place.read(memory, 0, Scalar::U64),
                };
                if start.is_some_and(is_start)
                    && let Some(named) = as_array(name.clone(), variable)
                {
                    return Some(named);
                }
            }
        }
        return Some(Named {
            name,
            shape,
            size: object.size,
        });
    }
    for (variable, place) in in_scope() {
        let name = variable.name.clone();
        let points_there = |shape: &Shape, offset: u32| {
            matches!(shape, Shape::Pointer(_))
                && place
                    .read(memory, offset, Scalar::U64)
                    .is_some_and(is_start)
        };
        if points_there(&variable.shape, 0) {
            return as_array(name.clone(), variable).or_else(|| Some(opaque(name)));
        }
        if let Shape::Record(members) = &variable.shape
            && let Some((member, ..)) = members
                .iter()
                .find(|(_, offset, shape)| points_there(shape, *offset))
        {
            // The library's containers keep their elements in `items`.
            return Some(opaque(if &**member == "items" {
                name
            } else {
                [&name, ".", member].concat().into()
            }));
        }
    }
    None
}

/// The shape and the bytes that an element has now, unless it is empty.
fn measure(element: &Element, read: &dyn Fn(u32) -> u64) -> Option<(Shape, u32)> {
    let mut shape = element.shape.clone();
    let mut size = element.size;
    for home in element.row_sizes.iter().rev() {
        let Home::Register(register, _) = *home else {
            return None;
        };
        let row = u32::try_from(read(register))
            .ok()
            .filter(|&row| row >= size)?;
        shape = Shape::Array(Box::new(shape), row / size);
        size = row;
    }
    Some((shape, size))
}

fn declared_shape(program: &Program, origin: Origin) -> Option<&Shape> {
    match origin {
        Origin::Global(index) => Some(&program.globals[index as usize].shape),
        Origin::Slot(function, slot) => {
            let variables = &program.functions[function as usize].variables;
            variables
                .iter()
                .find(|own| own.home == Home::Slot(slot) && !own.indirect)
                .map(|own| &own.shape)
        }
        _ => None,
    }
}
