//! A program's values as text.

use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::{Scalar, Shape};
use lockstep_lab::joined;
use lockstep_vm::inspect::Whereabouts;
use lockstep_vm::memory::{Kind, Memory, offset_of};

const ELEMENTS_SHOWN: u32 = 4;

pub fn as_number(scalar: Scalar, bits: u64) -> f64 {
    f64::from_bits(converted(scalar, Scalar::F64, bits))
}

pub fn scalar(scalar: Scalar, bits: u64) -> String {
    match scalar {
        _ if scalar.is_float() => {
            let value = as_number(scalar, bits);
            match value.abs() {
                // As many digits as it takes to tell it from its neighbours.
                0.0 | 1e-5..1e15 if scalar == Scalar::F32 => (value as f32).to_string(),
                0.0 | 1e-5..1e15 => value.to_string(),
                _ => format!("{value:.6e}"),
            }
        }
        Scalar::U64 => bits.to_string(),
        _ => (converted(scalar, Scalar::I64, bits) as i64).to_string(),
    }
}

/// Where a pointer leads, since its bits would tell a student nothing.
fn pointer(memory: &Memory, bits: u64, element: Option<Scalar>) -> String {
    let Some(object) = memory.object(bits).filter(|object| object.number != 0) else {
        return if bits == 0 {
            "NULL".to_owned()
        } else {
            format!("{bits:#x}")
        };
    };
    let space = match object.kind {
        _ if object.freed.is_some() => "freed",
        Kind::Device => "global",
        Kind::Managed => "managed",
        Kind::Constant | Kind::Argument => "constant",
        Kind::Shared => "shared",
        Kind::Local => "local",
        _ => "host",
    };
    match offset_of(bits) / i64::from(element.map_or(1, Scalar::size)) {
        0 => format!("→ {space}"),
        index => format!("→ {space}[{index}]"),
    }
}

/// `None` if it has no value yet.
pub fn text(memory: &Memory, shape: &Shape, place: Whereabouts, offset: u32) -> Option<String> {
    let braced = |parts: Vec<Option<String>>, more: bool| {
        let any = parts.iter().any(Option::is_some);
        let parts = parts
            .into_iter()
            .map(|part| part.unwrap_or_else(|| "?".to_owned()))
            .chain(more.then(|| "…".to_owned()));
        any.then(|| ["{", &joined(parts, ", "), "}"].concat())
    };
    match shape {
        Shape::Scalar(own) => place
            .read(memory, offset, *own)
            .map(|bits| scalar(*own, bits)),
        Shape::Pointer(element) => place
            .read(memory, offset, Scalar::U64)
            .map(|bits| pointer(memory, bits, *element)),
        Shape::Array(element, count) => {
            let Some(size) = element
                .size()
                .filter(|_| !matches!(**element, Shape::Array(..)) && *count > 0)
            else {
                return Some("{…}".to_owned());
            };
            braced(
                (0..ELEMENTS_SHOWN.min(*count))
                    .map(|index| text(memory, element, place, offset + index * size))
                    .collect(),
                *count > ELEMENTS_SHOWN,
            )
        }
        Shape::Record(members) => {
            let shown = members
                .iter()
                .take(ELEMENTS_SHOWN as usize)
                .map(|(_, own, shape)| text(memory, shape, place, offset + own));
            braced(shown.collect(), members.len() > ELEMENTS_SHOWN as usize)
                .or_else(|| members.is_empty().then(|| "{}".to_owned()))
        }
        Shape::Opaque => Some("…".to_owned()),
    }
}
