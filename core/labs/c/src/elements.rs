//! Names a place in memory as the program would write it: `grid[2][3]`, or `student.name[4]`.

use lockstep_cc::ir::{Member, Shape};
use lockstep_lab::joined;
use lockstep_vm::fault::MemoryAccess;
use lockstep_vm::inspect::Named;

/// Names the innermost part of the object that holds the first `size` bytes of the access. It may
/// lie past either end of an array. Returns `None` if the object's shape is not known.
pub fn element(named: &Named, access: &MemoryAccess, size: u64) -> Option<String> {
    if matches!(named.shape, Shape::Opaque | Shape::Array(_, 0)) {
        return None;
    }
    Some(named.name.to_string() + &path(&named.shape, named.size, access.offset, size))
}

/// Whether the shape is more than a row of numbers, so that one index does not name a part of it.
pub fn is_structured(shape: &Shape) -> bool {
    match shape {
        Shape::Array(element, _) => matches!(**element, Shape::Array(..) | Shape::Record(_)),
        _ => matches!(shape, Shape::Record(_)),
    }
}

/// Returns the sizes of an array of several dimensions, as in `3 × 4`.
pub fn dimensions(mut shape: &Shape) -> Option<String> {
    let mut counts = Vec::new();
    while let Shape::Array(element, count) = shape {
        counts.push(*count);
        shape = element;
    }
    if counts.len() < 2 || counts.contains(&0) {
        return None;
    }
    Some(joined(counts, " × "))
}

/// Spells the way to `wanted` bytes at `offset`, such as `[2].lock`, in something that has at most
/// `room` bytes.
fn path(shape: &Shape, room: u32, offset: i64, wanted: u64) -> String {
    match shape {
        Shape::Array(element, count) => {
            let each = element.size().or(room.checked_div(*count)).unwrap_or(0);
            if each == 0 {
                return String::new();
            }
            let index = offset.div_euclid(each.into());
            let inner = path(element, each, offset.rem_euclid(each.into()), wanted);
            format!("[{index}]{inner}")
        }
        Shape::Record(members) => member_path(members, room, offset, wanted).unwrap_or_default(),
        _ => String::new(),
    }
}

fn member_path(members: &[Member], room: u32, offset: i64, wanted: u64) -> Option<String> {
    let index = members
        .iter()
        .rposition(|member| i64::from(member.offset) <= offset)?;
    let Member {
        name,
        offset: start,
        shape,
    } = &members[index];
    let end = members.get(index + 1).map_or(room, |next| next.offset);
    let size = shape.size().unwrap_or(end.saturating_sub(*start));
    let within = offset - i64::from(*start);
    // The library's members are left out. A long struct's last members are not kept in its shape.
    if name.starts_with("__") || within as u64 + wanted > size.into() {
        return None;
    }
    Some(format!(".{name}{}", path(shape, size, within, wanted)))
}
