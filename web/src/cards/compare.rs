//! Bars of different lengths from one starting line, each made of as many pieces as its machine is wide.

use crate::panels::canvas::{Canvas, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    for (row, (owner, pieces)) in (0..).zip([
        ("owner-7", 1),
        ("owner-3", 4),
        ("owner-0", 9),
        ("owner-2", 12),
        ("owner-1", 6),
    ]) {
        for piece in 0..pieces {
            let place = Rect::new(
                46.0 + 20.0 * f64::from(piece),
                24.0 + 28.0 * f64::from(row),
                17.0,
                20.0,
            );
            canvas.rect(["block ", owner].concat(), place, 3.0);
        }
    }
    canvas.line("spotlight", Point(38.0, 16.0), Point(38.0, 164.0));
}
