//! How a lane that overflowed is marked.

use crate::panels::canvas::{Canvas, Path, Point, classes};
use lockstep_protocol::simd::Overflow;

pub fn overflow_class(overflow: Overflow) -> &'static str {
    match overflow {
        Overflow::Wrapped => "wrapped",
        Overflow::Saturated => "saturated",
    }
}

/// Draws an arrow that turns back on itself, or one that has run into a ceiling.
pub fn badge(canvas: &mut Canvas, overflow: Overflow, centre: Point) {
    let at = |x: f64, y: f64| centre + Point::new(x, y);
    let mut glyph = Path::default();
    match overflow {
        Overflow::Wrapped => {
            glyph.move_to(at(2.6, 1.7));
            glyph.cubic_to(at(0.9, 4.2), at(-3.1, 3.1), at(-3.1, 0.0));
            glyph.cubic_to(at(-3.1, -3.2), at(1.0, -4.2), at(2.8, -1.2));
            glyph.polyline(&[at(3.1, -3.2), at(3.1, -0.8), at(0.7, -0.8)]);
        }
        Overflow::Saturated => {
            glyph.line(at(-2.8, -3.0), at(2.8, -3.0));
            glyph.line(at(0.0, 3.8), at(0.0, -1.2));
            glyph.polyline(&[at(-2.3, 1.1), at(0.0, -1.2), at(2.3, 1.1)]);
        }
    }
    canvas.circle(
        classes(&["overflow", overflow_class(overflow)]),
        centre,
        6.3,
    );
    canvas.path("overflow-sign", glyph);
}
