//! One to three numbers, as people write a size or an index: `76 x 62`, `(4, 3)`, `dim3(16, 16)`
//! or `2^25`.

use lockstep_gpu::indexing::Dim;
use lockstep_lab::fields::count;
use lockstep_lab::joined;
use lockstep_protocol::{Diagnostic, msg};
use lockstep_typed::{excerpt, has_thousands, normalised};

pub const AXES: [&str; 3] = ["x", "y", "z"];

/// Reads numbers that are each from `least` to their axis's `most`. An axis that is left out gets
/// `least`.
pub fn parse(text: &str, least: u64, most: Dim) -> Result<Dim, Diagnostic> {
    let plain = normalised(text).replace("**", "^");
    let numbers = split(plain.trim_start_matches("dim3"))?;
    if !(1..=3).contains(&numbers.len()) {
        return Err(Diagnostic::error(
            "bad-value",
            msg!("indexing.input.dims", text = excerpt(text)),
        ));
    }
    let mut dim = [least; 3];
    for (axis, number) in numbers.into_iter().enumerate() {
        dim[axis] = count(number, least..=most[axis]).map_err(|error| on_axis(error, axis))?;
    }
    Ok(dim)
}

fn on_axis(error: Diagnostic, axis: usize) -> Diagnostic {
    let message = msg!(
        "indexing.input.axis",
        axis = AXES[axis],
        problem = error.message
    );
    Diagnostic { message, ..error }
}

/// Cuts the text into numbers. A comma may part two numbers or group thousands, and `16,256` could
/// be either. It groups if a zero follows it, or if the numbers are parted by a times sign.
fn split(text: &str) -> Result<Vec<&str>, Diagnostic> {
    let times = ['x', '×', '*'];
    let mut numbers = Vec::new();
    for chunk in text.split(|found| times.contains(&found) || " ;()[]{}".contains(found)) {
        let chunk = chunk.trim_matches(',');
        if !has_thousands(chunk.trim_end_matches(char::is_alphabetic)) {
            numbers.extend(chunk.split(',').filter(|number| !number.is_empty()));
        } else if chunk.contains(",0") || text.contains(times) {
            numbers.push(chunk);
        } else {
            return Err(Diagnostic::error(
                "ambiguous",
                msg!("input.comma", text = excerpt(chunk)),
            ));
        }
    }
    Ok(numbers)
}

/// How many axes are in use: those up to the last that is longer than 1.
pub fn dimensions(size: Dim) -> usize {
    size.iter().rposition(|&length| length > 1).unwrap_or(0) + 1
}

pub fn size_text(size: Dim, dimensions: usize) -> String {
    joined(&size[..dimensions], " × ")
}

/// An index as a field's value.
pub fn index_value(index: Dim, dimensions: usize) -> String {
    joined(&index[..dimensions], ", ")
}

/// An index as part of a sentence.
pub fn index_text(index: Dim, dimensions: usize) -> String {
    let value = index_value(index, dimensions);
    if dimensions == 1 {
        value
    } else {
        format!("({value})")
    }
}
