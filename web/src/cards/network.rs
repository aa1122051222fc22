//! The perfect shuffle of eight.

use crate::panels::canvas::{Canvas, Path, Point};

pub fn draw(canvas: &mut Canvas) {
    let at =
        |row: u32, line: u32| Point(41.0 + 34.0 * f64::from(line), 34.0 + 112.0 * f64::from(row));
    let (mut wires, mut chosen) = (Path::default(), Path::default());
    for line in 0..8 {
        if line == 3 { &mut chosen } else { &mut wires }
            .flow(at(0, line), at(1, (line << 1 | line >> 2) & 7));
    }
    canvas.path("trail", wires);
    canvas.path("route", chosen);
    for (row, line) in (0..16).map(|node| (node / 8, node % 8)) {
        canvas.circle(
            if line == 3 << row {
                "cell computed"
            } else {
                "cell"
            },
            at(row, line),
            10.0,
        );
    }
}
