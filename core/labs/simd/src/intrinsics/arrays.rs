//! The arrays that the running function can reach.

use crate::simd::{self, Region, Touch};
use lockstep_cc::ir::{Scalar, Shape, Space, pointer_to};
use lockstep_intrinsics::SimdMachine;
use lockstep_lab::lens::Lens;
use lockstep_protocol::{Panel, Width};
use lockstep_simd::Lane;
use lockstep_vm::fault::{Fault, MemoryAccess, Misuse};
use lockstep_vm::inspect::Whereabouts;
use lockstep_vm::memory::{Kind, Object, number_of, offset_of};

const MOST_ARRAYS: usize = 12;

pub struct Array {
    name: String,
    object: Object,
    pub lane: Lane,
}

pub fn lane_of(scalar: Scalar) -> Lane {
    use Lane::*;
    [I8, U8, I16, U16, I32, U32, F32, I64, U64, F64][scalar as usize]
}

/// Each goes by the first name that leads into it.
fn in_reach(now: &SimdMachine) -> Vec<Array> {
    let globals = (1..).zip(&now.host.image.program.globals);
    let globals =
        globals.filter(|(_, global)| global.space == Space::Host && !global.pos.in_library());
    let globals = globals.map(|(number, global)| {
        (
            &global.name,
            &global.shape,
            Whereabouts::Memory(pointer_to(number), 0),
        )
    });
    let locals = now
        .host
        .variables(&now.memory)
        .into_iter()
        .map(|(variable, place)| (&variable.name, &variable.shape, place));
    let mut arrays: Vec<Array> = Vec::new();
    for (name, shape, place) in locals.chain(globals) {
        let (pointer, element) = match (shape, place) {
            (Shape::Array(..), Whereabouts::Memory(pointer, _)) => (Some(pointer), shape.element()),
            (Shape::Pointer(element), _) => (place.read(&now.memory, 0, Scalar::U64), *element),
            _ => continue,
        };
        let object = pointer.and_then(|pointer| now.memory.object(pointer));
        let Some(&object) = object.filter(|object| {
            object.size > 0 && object.freed.is_none() && object.kind != Kind::Literal
        }) else {
            continue;
        };
        if arrays
            .iter()
            .all(|known| known.object.number != object.number)
        {
            // A pointer into the middle does not number the elements as the array does.
            let mark = if pointer.is_some_and(|pointer| offset_of(pointer) != 0) {
                "…"
            } else {
                ""
            };
            arrays.push(Array {
                name: [mark, name].concat(),
                object,
                lane: element.map_or(Lane::U8, lane_of),
            });
        }
    }
    arrays
}

pub fn holding(now: &SimdMachine, pointer: u64) -> Option<Array> {
    in_reach(now)
        .into_iter()
        .find(|array| array.object.number == number_of(pointer))
}

/// As `a[8]`.
pub fn element_at(now: &SimdMachine, pointer: u64) -> Option<String> {
    holding(now, pointer).map(|array| {
        format!(
            "{}[{}]",
            array.name,
            offset_of(pointer) / array.lane.bytes() as i64
        )
    })
}

/// Objects start at multiples of 16 in the pages. Doubling that leaves room for their skew.
fn address_of(now: &SimdMachine, object: &Object) -> u64 {
    0x10000 + 2 * u64::from(object.start) + u64::from(now.skew(object))
}

pub fn panel(now: &SimdMachine, lens: &Lens) -> Panel {
    let touch = |spot: &MemoryAccess, misaligned: bool| {
        let address = address_of(now, &spot.object?).saturating_add_signed(spot.offset);
        let bytes = spot.size as u32;
        Some(Touch {
            address,
            bytes,
            writes: spot.write,
            misaligned: misaligned.then_some(bytes),
        })
    };
    let touched = match now.reports.fatal.as_ref().map(|report| &report.fault) {
        Some(Fault::Memory(misuse, spot)) if spot.size <= 32 => {
            touch(spot, *misuse == Misuse::Misaligned)
        }
        _ => now
            .fresh()
            .and_then(|done| touch(done.touched.as_ref()?, false)),
    };
    let region = |Array { name, object, lane }| Region {
        name,
        address: address_of(now, &object),
        length: object.size.into(),
        lane,
        read: Box::new(move |offset| match offset < object.size.into() {
            true => now.memory.pages.read_any(object.start + offset as u32, 1).0 as u8,
            false => 0,
        }),
    };
    let regions: Vec<Region> = in_reach(now)
        .into_iter()
        .take(MOST_ARRAYS)
        .map(region)
        .collect();
    simd::memory(&regions, touched, lens, Width::Full)
}
