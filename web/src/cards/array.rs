//! One instruction, broadcast to a grid of PEs.

use crate::panels::canvas::{Canvas, Path, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    canvas.rect("block alternate", Rect::new(115.0, 14.0, 90.0, 28.0), 6.0);
    canvas.text("middle inverse", Point(160.0, 28.0), "ADD A, R".to_owned());
    let mut bus = Path::default();
    bus.line(Point(160.0, 42.0), Point(160.0, 56.0));
    bus.line(Point(41.0, 56.0), Point(279.0, 56.0));
    let x = |column: u32| 41.0 + 34.0 * f64::from(column);
    (0..8).for_each(|column| bus.line(Point(x(column), 56.0), Point(x(column), 150.0)));
    canvas.path("edge", bus);
    for pe in 0..24 {
        let tile = Rect::around(
            Point(x(pe % 8), 84.0 + 34.0 * f64::from(pe / 8)),
            27.0,
            27.0,
        );
        canvas.rect(if pe < 4 { "cell ahead" } else { "block" }, tile, 5.0);
    }
}
