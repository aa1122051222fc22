//! Four saturating additions at once, one of which stops at 255.

use crate::panels::canvas::{Canvas, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    for (lane, [a, b]) in (0..).zip([[60_u8, 40], [250, 10], [100, 100], [10, 20]]) {
        let x = 64.0 + 64.0 * f64::from(lane);
        canvas.line("edge", Point(x, 30.0), Point(x, 148.0));
        canvas.circle("cell", Point(x, 58.0), 8.5);
        canvas.text("middle strong", Point(x, 57.5), "+".to_owned());
        let sum = if a.checked_add(b).is_some() {
            ("block", "middle inverse")
        } else {
            ("waste", "middle strong")
        };
        for (y, (class, text), value) in [
            (30.0, ("band", "middle"), a),
            (86.0, ("band", "middle"), b),
            (148.0, sum, a.saturating_add(b)),
        ] {
            canvas.rect(class, Rect::around(Point(x, y), 59.0, 28.0), 5.0);
            canvas.text(text, Point(x, y), value.to_string());
        }
    }
}
