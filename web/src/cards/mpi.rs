//! A broadcast down a tree, some work, and a reduction back up.

use crate::panels::canvas::{Canvas, Path, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    let y = |rank: u32| 30.0 + 40.0 * f64::from(rank);
    for (rank, end) in (0..).zip([200.0, 216.0, 208.0, 216.0]) {
        canvas.rect("pool", Rect::new(22.0, y(rank) - 8.0, 276.0, 16.0), 4.0);
        canvas.rect(
            "block",
            Rect::new(102.0, y(rank) - 8.0, end - 102.0, 16.0),
            4.0,
        );
    }
    let (mut shafts, mut heads) = (Path::default(), Path::default());
    for (from, to, x) in [
        (0, 2, 26.0),
        (0, 1, 64.0),
        (2, 3, 64.0),
        (1, 0, 218.0),
        (3, 2, 218.0),
        (2, 0, 256.0),
    ] {
        let edge = if from < to { 8.0 } else { -8.0 };
        let (start, end) = (Point(x, y(from) + edge), Point(x + 36.0, y(to) - edge));
        shafts.line(start, end.towards(start, 8.0));
        heads.head(start, end, 10.0);
    }
    let mut arrows = Canvas::default();
    arrows.path("shaft", shafts);
    arrows.path("head", heads);
    canvas.group("pass data", 0, arrows);
}
