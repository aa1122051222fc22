//! A systolic array at one step.

use crate::wire::Codec;
use serde::Serialize;
use std::ops::Range;

/// The most steps ahead of the array, or behind it, for which tokens are sent.
pub const MOST_QUEUED: u16 = 8;
/// The place of the sums among the streams, after the two factors.
pub const SUMS: usize = 2;

/// A row and a column, from 0.
pub type Index = [u16; 2];

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct SystolicArray {
    /// Rows and columns of cells.
    pub shape: Index,
    pub streams: [Stream; 3],
    /// The cells, row by row.
    pub cells: Vec<Cell>,
    /// For each column, how many steps ago results left its foot.
    pub trails: Vec<Range<u16>>,
    /// This is left out if the array is too large to write values in.
    pub detail: Option<Detail>,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Flow {
    Stays,
    East,
    /// Through a delay register between each two cells.
    EastSlowly,
    South,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Stream {
    pub name: Name,
    pub flow: Flow,
    /// For each lane, the steps from now at which values enter it.
    pub queues: Vec<Range<u16>>,
    /// How many steps long the queue, or the trail of results, ever is.
    pub longest: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub struct Name {
    pub letter: char,
    pub is_vector: bool,
}

impl Name {
    /// `A` for a matrix, `x` for a vector.
    pub fn whole(self) -> String {
        if self.is_vector {
            self.letter.to_string()
        } else {
            self.letter.to_ascii_uppercase().to_string()
        }
    }

    /// `x₃`, `a₁₂`, or `a₁,₁₂` once an index has two digits.
    pub fn entry(self, [row, column]: Index) -> String {
        let plain = match (self.letter, row + 1, column + 1) {
            (letter, row, _) if self.is_vector => format!("{letter}{row}"),
            (letter, row @ ..10, column @ ..10) => format!("{letter}{row}{column}"),
            (letter, row, column) => format!("{letter}{row},{column}"),
        };
        subscripted(&plain)
    }
}

pub fn subscripted(text: &str) -> String {
    let lowered = |digit| char::from_u32(u32::from('₀') + digit);
    text.chars()
        .map(|character| {
            character
                .to_digit(10)
                .and_then(lowered)
                .unwrap_or(character)
        })
        .collect()
}

/// `2` in a line of cells, and `(2, 3)` in a grid.
pub fn cell_name(shape: Index, [row, column]: Index) -> String {
    if shape[0] == 1 {
        (column + 1).to_string()
    } else {
        format!("({}, {})", row + 1, column + 1)
    }
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Cell {
    pub busy: bool,
    pub finished: bool,
    /// The entry of the result that is here.
    pub sum: Option<PartialSum>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct PartialSum {
    pub entry: Index,
    pub amount: Amount,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub enum Amount {
    Number(f64),
    /// A sum of products, with the factors of the first and of the last.
    Products {
        count: u16,
        first: [Index; 2],
        last: [Index; 2],
    },
    /// Every term, in an array that is small enough.
    Written(String),
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Detail {
    pub tokens: Vec<Token>,
    /// The longest texts of the whole run, so that the layout holds still.
    pub longest_factor: String,
    pub longest_name: String,
    pub longest_sum: Vec<String>,
}

/// A value in the array, queued before it, or leaving it.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Token {
    pub stream: usize,
    pub place: Place,
    /// A line may break between these. A result that has left has its name and its value.
    pub terms: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Place {
    /// The value enters the lane after so many steps.
    Queued {
        lane: u16,
        steps: u16,
    },
    In(Index),
    /// The value is in the delay register that follows the cell.
    After(Index),
    /// The value left the foot of the column so many steps ago.
    Left {
        column: u16,
        steps: u16,
    },
}
