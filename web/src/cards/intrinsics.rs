//! The low halves of two vectors, interleaved.

use crate::panels::canvas::{Canvas, Path, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    let lane =
        |index: u32, y: f64| Rect::around(Point(279.0 - 34.0 * f64::from(index), y), 30.0, 24.0);
    for index in 0..8 {
        let (class, y) = [("block", 26.0), ("band", 154.0)][index as usize % 2];
        let (mut wire, inwards) = (
            Path::default(),
            Point(0.0, if y < 90.0 { 12.0 } else { -12.0 }),
        );
        wire.flow(
            lane(index / 2, y).centre() + inwards,
            lane(index, 90.0).centre() - inwards,
        );
        canvas.path("edge", wire);
        canvas.rect("pool", lane(4 + index / 2, y), 4.0);
        canvas.rect(class, lane(index / 2, y), 4.0);
        canvas.rect(class, lane(index, 90.0), 4.0);
    }
}
