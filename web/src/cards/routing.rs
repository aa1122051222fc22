//! A route round the closed spiral.

use crate::panels::canvas::{Canvas, Path, Point};

pub fn draw(canvas: &mut Canvas) {
    let at = |column: f64, row: f64| Point(62.0 + 28.0 * column, 28.0 + 28.0 * row);
    let mut wires = Path::default();
    for column in (0..8).map(f64::from) {
        wires.line(at(column, -0.5), at(column, 4.5));
    }
    for row in (0..5).map(f64::from) {
        wires.line(at(-0.5, row), at(7.5, row));
    }
    canvas.path("wire", wires);
    let route = [
        (0.0, 0.0),
        (-1.0, 0.0),
        (-1.0, 4.9),
        (8.0, 4.9),
        (8.0, 4.0),
        (4.0, 4.0),
        (4.0, 2.0),
    ];
    canvas.path(
        "route",
        Path::rounded(&route.map(|(column, row)| at(column, row)), 10.0),
    );
    for (column, row) in (0..40).map(|node| (node % 8, node / 8)) {
        let class = match (column, row) {
            (0, 0) | (4.., 4) | (4, 2..) => "node visited".to_owned(),
            _ => format!("node shade-{}", (column + row).min(12 - column - row)),
        };
        canvas.circle(class, at(column.into(), row.into()), 8.5);
    }
}
