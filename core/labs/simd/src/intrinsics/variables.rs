//! The variables in scope: vectors as registers, and the rest as text.

use super::{arrays, operation};
use crate::simd;
use lockstep_cc::ir::{self, Scalar, Shape};
use lockstep_intrinsics::SimdMachine;
use lockstep_lab::lens::Lens;
use lockstep_labs_c::values;
use lockstep_protocol::gpu::Variable;
use lockstep_protocol::{Body, Panel, Width, msg};
use lockstep_simd::Lane;
use lockstep_vm::inspect::{self, Whereabouts};

const MOST_SCALARS: usize = 40;
const MOST_VECTORS: usize = 16;

/// The number that a vector is declared to hold, and its bytes.
fn as_vector(shape: &Shape) -> Option<(Scalar, u32)> {
    let Shape::Record(members) = shape else {
        return None;
    };
    let [(name, _, lanes @ Shape::Array(_, count))] = &members[..] else {
        return None;
    };
    lanes
        .element()
        .filter(|_| &**name == "__lanes")
        .map(|scalar| (scalar, count * scalar.size()))
}

fn is_vector_at((variable, place): &(&ir::Variable, Whereabouts), pointer: u64) -> bool {
    as_vector(&variable.shape).is_some()
        && matches!(place, Whereabouts::Memory(own, _) if *own == pointer)
}

pub fn vector_at(now: &SimdMachine, pointer: u64) -> Option<String> {
    let in_scope = now.host.variables(&now.memory);
    in_scope
        .iter()
        .find(|found| is_vector_at(found, pointer))
        .map(|(variable, _)| variable.name.to_string())
}

/// Those that have a value.
pub fn vectors(now: &SimdMachine, lens: &Lens) -> Panel {
    let (mut all, mut changed) = (Vec::new(), None);
    let in_scope = now.host.variables(&now.memory);
    for found @ (variable, place) in in_scope
        .iter()
        .filter(|found| as_vector(&found.0.shape).is_some())
    {
        let Some((scalar, bytes)) = as_vector(&variable.shape) else {
            continue;
        };
        let byte = |offset| {
            place
                .read(&now.memory, offset, Scalar::U8)
                .filter(|_| offset < bytes)
        };
        if byte(0).is_none() || all.len() == MOST_VECTORS {
            continue;
        }
        let value = std::array::from_fn(|offset| byte(offset as u32).unwrap_or(0) as u8);
        let whole = |lane: &Lane| !matches!(lane, Lane::F32 | Lane::F64);
        let lane = match scalar.is_float() {
            true => arrays::lane_of(scalar),
            false => operation::last_used_as(now, &value, u64::MAX)
                .filter(whole)
                .unwrap_or(Lane::I32),
        };
        if now
            .fresh()
            .is_some_and(|done| is_vector_at(found, done.target))
        {
            changed = Some(all.len());
        }
        all.push((variable.name.to_string(), bytes as usize, value, lane));
    }
    simd::registers(&all, changed, lens, Width::BesideEditor)
}

pub fn scalars(now: &SimdMachine) -> Panel {
    let describe = |(variable, place): (&ir::Variable, Whereabouts)| {
        let pointer = place
            .read(&now.memory, 0, Scalar::U64)
            .filter(|_| matches!(variable.shape, Shape::Pointer(_)));
        let element = pointer.and_then(|pointer| arrays::element_at(now, pointer));
        let ran = now.host.statement.filter(|_| now.reports.fatal.is_none());
        Variable {
            name: variable.name.to_string(),
            value: element
                .map(|element| format!("→ {element}"))
                .or_else(|| values::text(&now.memory, &variable.shape, place, 0)),
            changed: ran
                .is_some_and(|statement| inspect::assigns(&now.host.image, statement, variable)),
        }
    };
    let in_scope = now
        .host
        .variables(&now.memory)
        .into_iter()
        .filter(|found| as_vector(&found.0.shape).is_none());
    let shown: Vec<Variable> = in_scope.take(MOST_SCALARS).map(describe).collect();
    let notes = Vec::from_iter(shown.is_empty().then(|| msg!("c.no-variables").into()));
    let title = msg!("intrinsics.variables");
    Panel {
        notes,
        ..Panel::new(
            "variables",
            title,
            Width::UnderEditor,
            Body::Variables(shown),
        )
    }
}
