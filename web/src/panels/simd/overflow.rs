//! How a lane that overflowed is marked.

use crate::panels::canvas::{Canvas, Path, Point};
use lockstep_protocol::simd::Overflow;

pub fn overflow_class(overflow: Overflow) -> &'static str {
    match overflow {
        Overflow::Wrapped => "wrapped",
        Overflow::Saturated => "saturated",
    }
}

/// An arrow that turns back on itself, or one that has run into a ceiling.
pub fn badge(canvas: &mut Canvas, overflow: Overflow, at: Point) {
    let mut glyph = Path::default();
    let mut stroke = |letter: char, points: &[(f64, f64)]| {
        glyph.command(
            letter,
            &points
                .iter()
                .map(|&(x, y)| at + Point(x, y))
                .collect::<Vec<_>>(),
        );
    };
    if overflow == Overflow::Wrapped {
        stroke('M', &[(2.6, 1.7)]);
        stroke(
            'C',
            &[
                (0.9, 4.2),
                (-3.1, 3.1),
                (-3.1, 0.0),
                (-3.1, -3.2),
                (1.0, -4.2),
                (2.8, -1.2),
            ],
        );
        stroke('M', &[(3.1, -3.2), (3.1, -0.8), (0.7, -0.8)]);
    } else {
        stroke('M', &[(-2.8, -3.0), (2.8, -3.0)]);
        stroke('M', &[(0.0, 3.8), (0.0, -1.2)]);
        stroke('M', &[(-2.3, 1.1), (0.0, -1.2), (2.3, 1.1)]);
    }
    canvas.circle(["overflow", overflow_class(overflow)].join(" "), at, 6.3);
    canvas.path("overflow-sign", glyph);
}
