//! Names a place in memory as the program would write it: `grid[2][3]`, or `student.name[4]`.

use lockstep_cc::ir::Shape;
use lockstep_lab::joined;
use lockstep_vm::fault::MemoryAccess;
use lockstep_vm::inspect::Named;

/// The innermost part of the object that holds the first `size` bytes of the spot. It may lie past either end of an
/// array. `None` if the object's shape is not known.
pub fn element(named: &Named, spot: &MemoryAccess, size: u64) -> Option<String> {
    if matches!(named.shape, Shape::Opaque | Shape::Array(_, 0)) {
        return None;
    }
    Some(named.name.to_string() + &path(&named.shape, named.size, spot.offset, size))
}

/// It is more than a row of numbers, so one index does not name a part of it.
pub fn is_structured(shape: &Shape) -> bool {
    match shape {
        Shape::Array(element, _) => matches!(**element, Shape::Array(..) | Shape::Record(_)),
        _ => matches!(shape, Shape::Record(_)),
    }
}

/// As `3 × 4`, for an array of several dimensions.
pub fn dimensions(mut shape: &Shape) -> Option<String> {
    let mut counts = Vec::new();
    while let Shape::Array(element, count) = shape {
        counts.push(*count);
        shape = element;
    }
    (counts.len() > 1 && !counts.contains(&0)).then(|| joined(counts, " × "))
}

/// As `[2].lock`: the way to `wanted` bytes at `offset`, in something that has at most `room` bytes.
fn path(shape: &Shape, room: u32, offset: i64, wanted: u64) -> String {
    match shape {
        Shape::Array(element, count) => {
            let each = element.size().or(room.checked_div(*count)).unwrap_or(0);
            if each == 0 {
                return String::new();
            }
            let inner = path(element, each, offset.rem_euclid(each.into()), wanted);
            format!("[{}]{inner}", offset.div_euclid(each.into()))
        }
        Shape::Record(members) => {
            let Some(index) = members
                .iter()
                .rposition(|(_, start, _)| i64::from(*start) <= offset)
            else {
                return String::new();
            };
            let (name, start, inner) = &members[index];
            let end = members.get(index + 1).map_or(room, |(_, next, _)| *next);
            let size = inner.size().unwrap_or(end.saturating_sub(*start));
            let within = offset - i64::from(*start);
            // The library's members are left out. A long struct's last members are not kept in its shape.
            if name.starts_with("__") || within as u64 + wanted > size.into() {
                return String::new();
            }
            format!(".{name}{}", path(inner, size, within, wanted))
        }
        _ => String::new(),
    }
}
