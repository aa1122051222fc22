//! Batcher's network for four values.

use crate::panels::canvas::{Canvas, Path, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    let y = |wire: u32| 36.0 + 36.0 * f64::from(wire);
    let (mut wires, mut comparators, mut ends) =
        (Path::default(), Path::default(), Path::default());
    (0..4).for_each(|wire| wires.line(Point(50.0, y(wire)), Point(270.0, y(wire))));
    for (x, low, high) in [
        (100.0, 0, 1),
        (100.0, 2, 3),
        (148.0, 0, 2),
        (172.0, 1, 3),
        (220.0, 1, 2),
    ] {
        let [from, to] = [low, high].map(|wire| Point(x, y(wire)));
        comparators.line(from, to);
        [from, to].into_iter().for_each(|end| ends.line(end, end));
    }
    canvas.path("wire", wires);
    canvas.path("edge", comparators);
    canvas.path_with(
        "comparator exchanged".into(),
        ends,
        &[("stroke-width", 10.0)],
    );
    for (wire, input) in (0..).zip([3, 1, 4, 2]) {
        for (x, class, text, value) in [
            (50.0, "band", "middle", input),
            (270.0, "block", "middle inverse", wire + 1),
        ] {
            canvas.rect(class, Rect::around(Point(x, y(wire)), 28.0, 26.0), 5.0);
            canvas.text(text, Point(x, y(wire)), value.to_string());
        }
    }
}
