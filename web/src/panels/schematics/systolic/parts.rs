//! What the two ways of drawing an array share.

use crate::panels::canvas::{Canvas, Rect};
use lockstep_protocol::schematics::systolic::{Cell, Flow, Index, Picture, SUMS};

/// What either way of drawing yields.
pub struct Drawn {
    pub canvas: Canvas,
    pub height: f64,
    /// The cell under the pointer.
    pub pointed: Option<(Index, Rect)>,
    /// Of the legend's swatches for a busy cell, an idle one and a result.
    pub looks: [&'static str; 3],
}

pub fn cell_at(picture: &Picture, [row, column]: Index) -> &Cell {
    &picture.cells[usize::from(row) * usize::from(picture.shape[1]) + usize::from(column)]
}

pub fn stream_class(picture: &Picture, stream: usize) -> &'static str {
    match (stream, picture.streams[stream].flow) {
        (SUMS, _) => "chip-sum",
        (_, Flow::Stays) => "chip-kept",
        (0, _) => "chip-first",
        _ => "chip-second",
    }
}

/// How many steps of queue there can be to the left of the array and above it, and of results below it.
pub fn margins(picture: &Picture) -> [u16; 3] {
    let longest = |flows: &[Flow]| {
        let mut factors = picture.streams[..SUMS].iter();
        factors
            .find(|stream| flows.contains(&stream.flow))
            .map_or(0, |stream| stream.longest)
    };
    [
        longest(&[Flow::East, Flow::EastSlowly]),
        longest(&[Flow::South]),
        picture.streams[SUMS].longest,
    ]
}

/// Shares out `room` steps between the queue above and the results below.
pub fn share(room: u16, above: u16, below: u16) -> [u16; 2] {
    let above = above.min(room - below.min(room / 3).max(below.min(1)).min(room));
    [above, below.min(room - above)]
}
