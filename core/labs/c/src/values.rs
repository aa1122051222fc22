//! A program's values as text.

use lockstep_cc::arithmetic::converted;
use lockstep_cc::ir::{Scalar, Shape};
use lockstep_vm::inspect::Whereabouts;
use lockstep_vm::memory::{Kind, Memory, offset_of};

const ELEMENTS_SHOWN: usize = 4;

pub fn as_number(scalar: Scalar, bits: u64) -> f64 {
    f64::from_bits(converted(scalar, Scalar::F64, bits))
}

pub fn scalar(scalar: Scalar, bits: u64) -> String {
    if scalar == Scalar::U64 {
        return bits.to_string();
    }
    if !scalar.is_float() {
        return (converted(scalar, Scalar::I64, bits) as i64).to_string();
    }
    let value = as_number(scalar, bits);
    match value.abs() {
        // These get as many digits as it takes to tell them from their neighbours.
        0.0 | 1e-5..1e15 if scalar == Scalar::F32 => (value as f32).to_string(),
        0.0 | 1e-5..1e15 => value.to_string(),
        _ => format!("{value:.6e}"),
    }
}

/// CUDA's word for a kind of memory, unless it is the host's.
pub(crate) fn gpu_space(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::Device => Some("global"),
        Kind::Managed => Some("managed"),
        Kind::Constant | Kind::Argument => Some("constant"),
        Kind::Shared => Some("shared"),
        Kind::Local => Some("local"),
        _ => None,
    }
}

/// Says where a pointer leads, since its bits would tell a student nothing.
fn pointer(memory: &Memory, bits: u64, element: Option<Scalar>) -> String {
    if bits == 0 {
        return "NULL".to_owned();
    }
    let Some(object) = memory.object(bits).filter(|object| object.number != 0) else {
        return format!("{bits:#x}");
    };
    let space = match object.freed {
        Some(_) => "freed",
        None => gpu_space(object.kind).unwrap_or("host"),
    };
    match offset_of(bits) / i64::from(element.map_or(1, Scalar::size)) {
        0 => format!("→ {space}"),
        index => format!("→ {space}[{index}]"),
    }
}

/// Spells the value that lies `offset` bytes into a variable. Returns `None` if it has not been
/// set.
pub fn text(memory: &Memory, shape: &Shape, place: Whereabouts, offset: u32) -> Option<String> {
    match shape {
        Shape::Scalar(own) => Some(scalar(*own, place.read(memory, offset, *own)?)),
        Shape::Pointer(element) => {
            let bits = place.read(memory, offset, Scalar::U64)?;
            Some(pointer(memory, bits, *element))
        }
        Shape::Array(element, count) => {
            let is_flat = *count > 0 && !matches!(**element, Shape::Array(..));
            match element.size() {
                Some(size) if is_flat => braced(
                    (0..*count).map(|index| text(memory, element, place, offset + index * size)),
                ),
                _ => Some("{…}".to_owned()),
            }
        }
        Shape::Record(members) if members.is_empty() => Some("{}".to_owned()),
        Shape::Record(members) => braced(
            members
                .iter()
                .map(|member| text(memory, &member.shape, place, offset + member.offset)),
        ),
        Shape::Opaque => Some("…".to_owned()),
    }
}

/// Lists the first few parts, as in `{1, ?, 3, 4, …}`. Returns `None` if none of those has been
/// set.
fn braced(parts: impl ExactSizeIterator<Item = Option<String>>) -> Option<String> {
    let has_more = parts.len() > ELEMENTS_SHOWN;
    let shown: Vec<Option<String>> = parts.take(ELEMENTS_SHOWN).collect();
    if shown.iter().all(Option::is_none) {
        return None;
    }
    let mut texts: Vec<&str> = shown
        .iter()
        .map(|part| part.as_deref().unwrap_or("?"))
        .collect();
    if has_more {
        texts.push("…");
    }
    Some(format!("{{{}}}", texts.join(", ")))
}
