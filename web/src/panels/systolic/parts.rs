//! What the two ways of drawing an array share.

use crate::panels::canvas::{Canvas, Rect};
use lockstep_protocol::systolic::{Cell, Flow, Index, SUMS, SystolicArray};

/// What either way of drawing yields.
pub struct Drawn {
    pub canvas: Canvas,
    pub height: f64,
    /// The cell under the pointer.
    pub pointed: Option<(Index, Rect)>,
    pub classes: &'static CellClasses,
    /// A map shows only the streams that queue.
    pub shows_every_stream: bool,
}

pub struct CellClasses {
    pub busy: &'static str,
    pub idle: &'static str,
    pub result: &'static str,
}

pub fn cell_at(picture: &SystolicArray, [row, column]: Index) -> &Cell {
    let columns = usize::from(picture.shape[1]);
    &picture.cells[usize::from(row) * columns + usize::from(column)]
}

pub fn stream_class(picture: &SystolicArray, stream: usize) -> &'static str {
    match (stream, picture.streams[stream].flow) {
        (SUMS, _) => "chip-sum",
        (_, Flow::Stays) => "chip-kept",
        (0, _) => "chip-first",
        _ => "chip-second",
    }
}

/// Numbers of steps: of the queues to the left of the array and above it, and of results below it.
#[derive(Clone, Copy, Default)]
pub struct Margins {
    pub left: u16,
    pub above: u16,
    pub below: u16,
}

impl Margins {
    /// Returns margins that hold the longest queues and trail of results of the whole run.
    pub fn wanted(picture: &SystolicArray) -> Self {
        let mut margins = Self {
            below: picture.streams[SUMS].longest,
            ..Self::default()
        };
        // If both factors come from one side, the first decides.
        for factor in picture.streams[..SUMS].iter().rev() {
            match factor.flow {
                Flow::East | Flow::EastSlowly => margins.left = factor.longest,
                Flow::South => margins.above = factor.longest,
                Flow::Stays => {}
            }
        }
        margins
    }

    pub fn at_most(self, steps: u16) -> Self {
        Self {
            left: self.left.min(steps),
            above: self.above.min(steps),
            below: self.below.min(steps),
        }
    }

    /// Cuts the margins above and below to `steps` between them. The results keep a third, or at
    /// least one.
    pub fn sharing(self, steps: u16) -> Self {
        let kept_for_results = self.below.min((steps / 3).max(1)).min(steps);
        let above = self.above.min(steps - kept_for_results);
        Self {
            above,
            below: self.below.min(steps - above),
            ..self
        }
    }

    /// The margin that values with this flow queue in.
    pub fn before(self, flow: Flow) -> u16 {
        if flow == Flow::South {
            self.above
        } else {
            self.left
        }
    }
}
