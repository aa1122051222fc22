//! A wavefront crossing three by three cells, with skewed data queued at two edges.

use crate::panels::canvas::{Canvas, Path, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    let at = |across: f64, down: f64| Point(150.0 + 38.0 * across, 78.0 + 38.0 * down);
    let [mut wires, mut rows, mut columns, mut busy, mut idle] = <[Path; 5]>::default();
    for lane in 0..3 {
        let line = f64::from(lane);
        wires.line(at(-0.8, line), at(2.0, line));
        wires.line(at(line, -0.8), at(line, 2.0));
        for place in 0..3 {
            let cells = if lane + place < 3 {
                &mut busy
            } else {
                &mut idle
            };
            cells.rect(Rect::around(at(place.into(), line), 27.0, 27.0));
        }
        for out in (0..=lane).map(|place| -0.8 - 0.42 * f64::from(place)) {
            rows.rect(Rect::around(at(out, line), 12.0, 12.0));
            columns.rect(Rect::around(at(line, out), 12.0, 12.0));
        }
    }
    let layers = [
        ("wire", wires),
        ("chip-first", rows),
        ("chip-second", columns),
        ("block", busy),
        ("band", idle),
    ];
    layers
        .into_iter()
        .for_each(|(class, path)| canvas.path(class, path));
}
