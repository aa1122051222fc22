//! Guesses a function's whole numbers from their names and uses, and an array length that suits them.

use super::source::{Function, Words, has, name_of};
use crate::gpu::driver::MOST_ELEMENTS;

const VECTOR_LENGTH: u32 = 256;
const MATRIX_SIDE: u32 = 64;
const VOLUME_SIDE: u32 = 16;
/// How many matrices, channels or heads there are.
pub const COPIES: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// The length of a vector, or a side of a matrix.
    Side,
    /// The number of all the elements, beside the sides.
    Total,
    /// A count of matrices, which multiplies the length of the arrays.
    Copies,
    /// The width of a filter, or the like.
    Small(u32),
    /// It is an array or a float.
    Other,
}

/// What the user has typed.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub arguments: &'a [String],
    pub elements: Option<u32>,
}

pub struct Sizes {
    roles: Vec<Role>,
    typed: Vec<Option<u32>>,
    /// 1 for a vector, 2 for a matrix and 3 for a volume.
    pub rank: u32,
    pub side: u32,
    /// How many numbers an element may take, as a pixel takes three or four.
    spread: u32,
}

impl Sizes {
    /// `code` is all that the function runs. No side is less than `tile`, unless the user says so.
    pub fn new(function: &Function, code: Words, given: Given, tile: u32) -> Self {
        let names: Vec<String> = function
            .parameters
            .iter()
            .map(|own| name_of(own).to_ascii_lowercase())
            .collect();
        let mut roles = Vec::new();
        let mut is_strided = false;
        let mut is_scaled = false;
        for (parameter, name) in function.parameters.iter().zip(&names) {
            let is_whole = !parameter
                .iter()
                .any(|word| ["*", "[", "float", "double"].contains(word));
            let role = if is_whole {
                role(name, &names)
            } else {
                Role::Other
            };
            if role == Role::Side {
                is_strided |= is_row_length(name_of(parameter), code);
            }
            is_scaled |= role == Role::Side && has(code, &["2", "*", name_of(parameter)]);
            roles.push(role);
        }
        let sides = roles.iter().filter(|role| **role == Role::Side).count();
        let is_named = |wanted: &[&str]| {
            names
                .iter()
                .any(|name| wanted.iter().any(|part| name.contains(part)))
        };
        let is_volume =
            has(code, &["threadIdx", ".", "z"]) || sides > 2 && is_named(&["depth", "nz"]);
        let is_plane = has(code, &["threadIdx", ".", "y"]) || has(code, &["blockIdx", ".", "y"]);
        let is_image = sides > 1 && is_named(&["width", "cols"]);
        let rank = if is_volume {
            3
        } else if is_plane || is_image || is_strided {
            2
        } else {
            1
        };
        let has_bytes = function
            .parameters
            .iter()
            .any(|own| own.contains(&"char") || own.contains(&"uint8_t"));
        let has_channels = has_bytes
            || ["3", "4"]
                .iter()
                .any(|count| has(code, &["*", count]) || has(code, &[count, "*"]))
            || code
                .iter()
                .any(|word| word.eq_ignore_ascii_case("channels"));
        let mut sizes = Self {
            roles,
            typed: given
                .arguments
                .iter()
                .map(|text| text.parse().ok())
                .collect(),
            rank,
            side: [VECTOR_LENGTH, MATRIX_SIDE, VOLUME_SIDE][rank as usize - 1].max(tile),
            spread: if is_image && has_channels {
                4
            } else {
                1 + u32::from(is_scaled)
            },
        };
        if let Some(side) = sizes.largest_typed_side() {
            sizes.side = side;
        } else if let Some(elements) = given.elements {
            let each = elements / sizes.copies().max(1) / sizes.spread;
            sizes.side =
                [each, each.isqrt(), libm::cbrt(each.into()) as u32][rank as usize - 1].max(1);
        }
        sizes
    }

    fn typed(&self, index: usize) -> Option<u32> {
        *self.typed.get(index)?
    }

    fn largest_typed_side(&self) -> Option<u32> {
        let sides = (0..self.roles.len()).filter(|&index| self.roles[index] == Role::Side);
        sides.filter_map(|index| self.typed(index)).max()
    }

    pub fn has_side(&self) -> bool {
        self.roles.contains(&Role::Side)
    }

    pub fn copies(&self) -> u32 {
        let counts = (0..self.roles.len()).filter(|&index| self.roles[index] == Role::Copies);
        counts
            .map(|index| self.typed(index).unwrap_or(COPIES))
            .fold(1, u32::saturating_mul)
    }

    /// The number of the elements of all the matrices.
    pub fn total(&self) -> u32 {
        self.side
            .saturating_pow(self.rank)
            .saturating_mul(self.copies())
    }

    pub fn array_length(&self) -> u32 {
        self.total()
            .saturating_mul(self.spread)
            .clamp(1, MOST_ELEMENTS)
    }

    /// Whether there is only a vector, and numbers that may all be its length.
    pub fn is_plain(&self) -> bool {
        let is_length = |role: &Role| matches!(role, Role::Side | Role::Total | Role::Other);
        self.rank == 1 && self.spread == 1 && self.roles.iter().all(is_length)
    }

    pub fn number(&self, index: usize) -> Option<u32> {
        match self.roles.get(index)? {
            Role::Side => Some(self.side),
            Role::Total => Some(self.total()),
            Role::Copies => Some(COPIES),
            Role::Small(number) => Some(*number),
            Role::Other => None,
        }
    }
}

/// Whether the number is multiplied by a variable, as in `row * n`, or splits an index, as in `i / n`.
fn is_row_length(name: &str, code: Words) -> bool {
    let is_variable = |word: &str| {
        word != "sizeof" && word.starts_with(|first: char| first.is_alphabetic() || first == ')')
    };
    code.windows(5).any(|words| match *words {
        // This is the end of `sizeof(float) * n`.
        ["(", _, ")", "*", _] => false,
        [_, _, other, "*", own] | [_, _, own, "*", other] if own == name => is_variable(other),
        [_, _, _, "/", own] => own == name && has(code, &["%", name]),
        _ => false,
    })
}

/// `name` is in lower case, as are `all` the names of the function's parameters.
fn role(name: &str, all: &[String]) -> Role {
    let mentions = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let has_one_of = |names: &[&str]| all.iter().any(|own| names.contains(&own.as_str()));
    let is_window = |name: &str| {
        ["kernel", "filter", "mask", "window", "pool", "ksize"]
            .iter()
            .any(|part| name.contains(part))
            || ["kh", "kw", "k_size"].contains(&name)
    };
    let has_image = has_one_of(&["h", "height"]) && has_one_of(&["w", "width"]);
    match name {
        "b" if has_one_of(&["t", "n", "c", "h"]) => Role::Copies,
        "n" | "c" if has_image && has_one_of(&["c", "channels"]) => Role::Copies,
        "h" | "nh" if !has_one_of(&["w", "width"]) && has_one_of(&["d_model", "t", "d"]) => {
            Role::Copies
        }
        "k" if has_image => Role::Small(3),
        "pad" | "padding" | "offset" | "start" => Role::Small(0),
        _ if mentions(&["batch", "channel", "heads"]) => Role::Copies,
        _ if is_window(name) => Role::Small(3),
        _ if mentions(&["radius", "dilation"]) => Role::Small(1),
        _ if mentions(&["stride"])
            && all
                .iter()
                .any(|own| is_window(own) || own.starts_with("pad")) =>
        {
            Role::Small(1)
        }
        _ if mentions(&["bins", "buckets"]) => Role::Small(16),
        _ if name.starts_with("iter") || mentions(&["_iter", "steps", "rounds"]) => Role::Small(2),
        _ if mentions(&["total", "numel"]) => Role::Total,
        _ => Role::Side,
    }
}
