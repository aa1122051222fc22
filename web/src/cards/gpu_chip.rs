//! The SMs on a die.

use crate::panels::canvas::{Canvas, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    canvas.rect("part die", Rect::new(36.0, 12.0, 248.0, 134.0), 8.0);
    for tpc in 0..10 {
        let (x, y) = (
            43.0 + 47.5 * f64::from(tpc % 5),
            19.0 + 51.0 * f64::from(tpc / 5),
        );
        canvas.rect("part cluster", Rect::new(x, y, 44.0, 47.0), 5.0);
        for sm in 0..3 {
            let class = if 3 * tpc + sm < 22 { "block" } else { "band" };
            canvas.rect(
                class,
                Rect::new(x + 4.0 + 12.7 * f64::from(sm), y + 5.0, 10.6, 37.0),
                2.0,
            );
        }
    }
    canvas.rect("part link", Rect::new(43.0, 124.0, 234.0, 14.0), 4.0);
    for x in (0..8).map(|controller| 55.0 + 30.0 * f64::from(controller)) {
        canvas.line("bus", Point(x, 138.0), Point(x, 154.0));
        canvas.rect("part storage", Rect::new(x - 12.5, 154.0, 25.0, 15.0), 3.0);
    }
}
