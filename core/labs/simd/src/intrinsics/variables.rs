//! The variables in scope: vectors as registers, and the rest as text.

use super::{arrays, operation};
use crate::shared;
use lockstep_cc::ir::{self, Scalar, Shape};
use lockstep_intrinsics::SimdMachine;
use lockstep_lab::lens::Lens;
use lockstep_labs_c::values;
use lockstep_protocol::{Body, Panel, Variable, Width, msg};
use lockstep_simd::{Lane, Vector};
use lockstep_vm::inspect::{self, Whereabouts};

const MOST_SCALARS: usize = 40;
const MOST_VECTORS: usize = 16;

/// A type such as `__m128d`.
struct VectorType {
    /// What it is declared to hold.
    element: Scalar,
    bytes: u32,
}

/// The library's vectors are structs whose one member is `__lanes`.
fn as_vector(shape: &Shape) -> Option<VectorType> {
    let Shape::Record(members) = shape else {
        return None;
    };
    let [lanes] = &members[..] else {
        return None;
    };
    if &*lanes.name != "__lanes" || !matches!(lanes.shape, Shape::Array(..)) {
        return None;
    }
    Some(VectorType {
        element: lanes.shape.element()?,
        bytes: lanes.shape.size()?,
    })
}

fn is_at(place: Whereabouts, pointer: u64) -> bool {
    matches!(place, Whereabouts::Memory { pointer: own, .. } if own == pointer)
}

/// Returns the name of the vector variable that a pointer leads to.
pub fn vector_at(now: &SimdMachine, pointer: u64) -> Option<String> {
    for (variable, place) in now.host.variables(&now.memory) {
        if is_at(place, pointer) && as_vector(&variable.shape).is_some() {
            return Some(variable.name.to_string());
        }
    }
    None
}

/// Returns `None` if the vector has no value yet.
fn read_vector(now: &SimdMachine, place: Whereabouts, bytes: u32) -> Option<Vector> {
    let byte = |offset| place.read(&now.memory, offset, Scalar::U8);
    byte(0)?;
    let mut value = Vector::default();
    for offset in 0..bytes.min(value.len() as u32) {
        value[offset as usize] = byte(offset).unwrap_or(0) as u8;
    }
    Some(value)
}

/// The type of a vector of integers does not say how wide they are, so its last use must.
fn lane_of_vector(now: &SimdMachine, element: Scalar, value: &Vector) -> Lane {
    if element.is_float() {
        return arrays::lane_of(element);
    }
    match operation::last_used_as(now, value, u64::MAX) {
        None | Some(Lane::F32 | Lane::F64) => Lane::I32,
        Some(lane) => lane,
    }
}

/// Shows the vectors that have a value.
pub fn vectors(now: &SimdMachine, lens: &Lens) -> Panel {
    let mut registers = Vec::new();
    let mut changed = None;
    for (variable, place) in now.host.variables(&now.memory) {
        let Some(VectorType { element, bytes }) = as_vector(&variable.shape) else {
            continue;
        };
        let Some(value) = read_vector(now, place, bytes) else {
            continue;
        };
        if now.fresh().is_some_and(|done| is_at(place, done.target)) {
            changed = Some(registers.len());
        }
        registers.push(shared::VectorRegister {
            name: variable.name.to_string(),
            bytes: bytes as usize,
            value,
            last_used_as: lane_of_vector(now, element, &value),
        });
        if registers.len() == MOST_VECTORS {
            break;
        }
    }
    shared::registers(&registers, changed, lens, Width::Half)
}

/// A pointer into an array is shown as the element that it leads to.
fn value_text(now: &SimdMachine, shape: &Shape, place: Whereabouts) -> Option<String> {
    if let Shape::Pointer(_) = shape
        && let Some(pointer) = place.read(&now.memory, 0, Scalar::U64)
        && let Some(element) = arrays::element_at(now, pointer)
    {
        return Some(format!("→ {element}"));
    }
    values::text(&now.memory, shape, place, 0)
}

fn was_assigned(now: &SimdMachine, variable: &ir::Variable) -> bool {
    let Some(statement) = now.host.statement else {
        return false;
    };
    now.reports.fatal.is_none() && inspect::assigns(&now.host.image, statement, variable)
}

pub fn scalars(now: &SimdMachine) -> Panel {
    let mut shown = Vec::new();
    for (variable, place) in now.host.variables(&now.memory) {
        if as_vector(&variable.shape).is_none() && shown.len() < MOST_SCALARS {
            shown.push(Variable {
                name: variable.name.to_string(),
                value: value_text(now, &variable.shape, place),
                changed: was_assigned(now, variable),
            });
        }
    }
    let mut notes = Vec::new();
    if shown.is_empty() {
        notes.push(msg!("c.no-variables").into());
    }
    let title = msg!("intrinsics.variables");
    let body = Body::Variables(shown);
    Panel {
        notes,
        ..Panel::new("variables", title, Width::Half, body)
    }
}
