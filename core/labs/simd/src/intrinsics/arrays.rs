//! The arrays that the running function can reach.

use crate::shared::{self, Region, Touch};
use lockstep_cc::ir::{Scalar, Shape, Space, pointer_to};
use lockstep_intrinsics::SimdMachine;
use lockstep_lab::lens::Lens;
use lockstep_protocol::{Panel, Width};
use lockstep_simd::Lane;
use lockstep_vm::fault::{Fault, Misuse};
use lockstep_vm::inspect::Whereabouts;
use lockstep_vm::memory::{Kind, Object, number_of, offset_of};

const MOST_ARRAYS: usize = 12;
/// The address that the first object is shown at.
const FIRST_ADDRESS: u64 = 0x10000;

pub struct Array {
    name: String,
    object: Object,
    pub lane: Lane,
}

pub fn lane_of(scalar: Scalar) -> Lane {
    match scalar {
        Scalar::I8 => Lane::I8,
        Scalar::U8 => Lane::U8,
        Scalar::I16 => Lane::I16,
        Scalar::U16 => Lane::U16,
        Scalar::I32 => Lane::I32,
        Scalar::U32 => Lane::U32,
        Scalar::F32 => Lane::F32,
        Scalar::I64 => Lane::I64,
        Scalar::U64 => Lane::U64,
        Scalar::F64 => Lane::F64,
    }
}

/// Returns the array that a variable is, or that it points into.
fn array_of(now: &SimdMachine, name: &str, shape: &Shape, place: Whereabouts) -> Option<Array> {
    let (pointer, element) = match (shape, place) {
        (Shape::Array(..), Whereabouts::Memory { pointer, .. }) => (pointer, shape.element()),
        (Shape::Pointer(element), _) => (place.read(&now.memory, 0, Scalar::U64)?, *element),
        _ => return None,
    };
    let object = *now.memory.object(pointer)?;
    if object.size == 0 || object.freed.is_some() || object.kind == Kind::Literal {
        return None;
    }
    // A pointer into the middle does not number the elements as the array does.
    let mark = if offset_of(pointer) == 0 { "" } else { "…" };
    Some(Array {
        name: format!("{mark}{name}"),
        object,
        lane: element.map_or(Lane::U8, lane_of),
    })
}

/// Returns the arrays of the local variables and then the global ones. Each goes by the first name
/// that leads into it.
fn in_reach(now: &SimdMachine) -> Vec<Array> {
    let mut arrays: Vec<Array> = Vec::new();
    let mut add = |name: &str, shape: &Shape, place| {
        if let Some(array) = array_of(now, name, shape, place)
            && arrays
                .iter()
                .all(|known| known.object.number != array.object.number)
        {
            arrays.push(array);
        }
    };
    for (variable, place) in now.host.variables(&now.memory) {
        add(&variable.name, &variable.shape, place);
    }
    for (number, global) in (1..).zip(&now.host.image.program.globals) {
        if global.space == Space::Host && !global.pos.in_library() {
            let place = Whereabouts::at(pointer_to(number));
            add(&global.name, &global.shape, place);
        }
    }
    arrays
}

/// Returns the array that a pointer leads into.
pub fn holding(now: &SimdMachine, pointer: u64) -> Option<Array> {
    in_reach(now)
        .into_iter()
        .find(|array| array.object.number == number_of(pointer))
}

/// Names the element that a pointer leads to, as in `a[8]`.
pub fn element_at(now: &SimdMachine, pointer: u64) -> Option<String> {
    let array = holding(now, pointer)?;
    let index = offset_of(pointer) / array.lane.bytes() as i64;
    Some(format!("{}[{index}]", array.name))
}

/// Objects start at multiples of 16 in the pages. Doubling that leaves room for their skew.
fn address_of(now: &SimdMachine, object: &Object) -> u64 {
    FIRST_ADDRESS + 2 * u64::from(object.start) + u64::from(now.skew(object))
}

/// Returns the access that ended the run, or else the one that this step made.
fn touched(now: &SimdMachine) -> Option<Touch> {
    let fatal = now.reports.fatal.as_ref().map(|report| &report.fault);
    let (access, is_misaligned) = match fatal {
        Some(Fault::Memory(misuse, access)) if access.size <= 32 => {
            (*access, *misuse == Misuse::Misaligned)
        }
        _ => (now.fresh()?.touched?, false),
    };
    let bytes = access.size as u32;
    Some(Touch {
        address: address_of(now, &access.object?).saturating_add_signed(access.offset),
        bytes,
        writes: access.write,
        misaligned: is_misaligned.then_some(bytes),
    })
}

fn region(now: &SimdMachine, array: Array) -> Region<'_> {
    let Array { name, object, lane } = array;
    let read = move |offset| {
        if offset >= u64::from(object.size) {
            return 0;
        }
        now.memory
            .pages
            .read_any(object.start + offset as u32, 1)
            .bits as u8
    };
    Region {
        name,
        address: address_of(now, &object),
        length: object.size.into(),
        lane,
        read: Box::new(read),
    }
}

pub fn panel(now: &SimdMachine, lens: &Lens) -> Panel {
    let arrays = in_reach(now).into_iter().take(MOST_ARRAYS);
    let regions: Vec<Region> = arrays.map(|array| region(now, array)).collect();
    shared::memory(&regions, touched(now), lens, Width::Full)
}
