//! The tree of a parallel sum.

use crate::panels::canvas::{Canvas, Path, Point};

pub fn draw(canvas: &mut Canvas) {
    let at = |level: u32, index: u32| {
        Point(
            24.0 + 34.0 * f64::from(1 << level) * (f64::from(index) + 0.5),
            28.0 + 41.0 * f64::from(level),
        )
    };
    let nodes = || (0..4).flat_map(|level| (0..8 >> level).map(move |index| (level, index)));
    let mut wires = Path::default();
    nodes()
        .filter(|&(level, _)| level < 3)
        .for_each(|(level, index)| wires.flow(at(level, index), at(level + 1, index / 2)));
    canvas.path("edge", wires);
    for (level, index) in nodes() {
        let sum: u32 = ((index << level) + 1..=(index + 1) << level).sum();
        canvas.circle(
            if level == 0 { "cell" } else { "cell computed" },
            at(level, index),
            13.0,
        );
        canvas.text(
            if level == 0 {
                "middle"
            } else {
                "middle inverse"
            },
            at(level, index),
            sum.to_string(),
        );
    }
}
