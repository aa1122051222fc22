//! The variables in scope: the vectors as registers, and all of them for the debugger.

use super::{SimdProgram, arrays, operation};
use crate::shared;
use lockstep_cc::ir::{Scalar, Shape};
use lockstep_intrinsics::SimdMachine;
use lockstep_lab::lens::Lens;
use lockstep_labs_c::files::Files;
use lockstep_labs_c::threads::hosted;
use lockstep_labs_c::variables::{Debuggee, Owner, Subject, Watchable};
use lockstep_protocol::{Panel, Width, msg};
use lockstep_simd::{Lane, Vector};
use lockstep_vm::inspect::{Viewpoint, Whereabouts};
use lockstep_vm::memory::Memory;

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

impl Debuggee for SimdProgram {
    fn files(&self) -> &Files {
        &self.files
    }

    fn subject(&self, now: &SimdMachine, _: &Lens) -> Subject {
        let owner = hosted::current_owner(now.threads.as_ref(), 0);
        Subject::new(msg!("intrinsics.variables"), owner)
    }

    fn thread(now: &SimdMachine, owner: Owner) -> Option<(Viewpoint<'_>, &Memory)> {
        let fault = now.reports.fatal.as_ref().map(|report| &report.fault);
        let host = hosted::host_of(now.threads.as_ref(), &now.host, owner)?;
        Some((host.viewpoint().cut_short_by(fault), &now.memory))
    }

    fn watchable(now: &mut SimdMachine, owner: Owner) -> Option<Watchable<'_>> {
        let host = hosted::host_mut(now.threads.as_mut(), &mut now.host, owner)?;
        Some(Watchable::of_host(host, &mut now.memory))
    }

    fn global(now: &SimdMachine, owner: Owner, index: u32) -> Option<u64> {
        hosted::global_of(now.threads.as_ref(), owner, index)
    }

    fn lanes(now: &SimdMachine, declared: Scalar, bytes: &[u8]) -> Scalar {
        let mut value = Vector::default();
        for (own, &byte) in value.iter_mut().zip(bytes) {
            *own = byte;
        }
        match lane_of_vector(now, declared, &value) {
            Lane::I8 => Scalar::I8,
            Lane::U8 => Scalar::U8,
            Lane::I16 => Scalar::I16,
            Lane::U16 => Scalar::U16,
            Lane::I32 => Scalar::I32,
            Lane::U32 => Scalar::U32,
            Lane::I64 => Scalar::I64,
            Lane::U64 => Scalar::U64,
            Lane::F32 => Scalar::F32,
            Lane::F64 => Scalar::F64,
        }
    }
}
