//! Racks between two switches, with a transfer that takes the links of both.

use crate::panels::canvas::{Canvas, Path, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    let rack = |index: u32| Rect::new(37.0 + 43.0 * f64::from(index), 58.0, 31.0, 64.0);
    let [mut idle, mut live, mut pcs] = <[Path; 3]>::default();
    for (index, Rect { x, y, .. }) in (0..6).map(|index| (index, rack(index))) {
        let wires = if index == 0 || index == 4 {
            &mut live
        } else {
            &mut idle
        };
        [10.0, 21.0]
            .into_iter()
            .for_each(|link| wires.line(Point(x + link, 30.0), Point(x + link, 150.0)));
        (0..7).for_each(|shelf| {
            pcs.rect(Rect::new(
                x + 5.0,
                y + 6.0 + 8.0 * f64::from(shelf),
                21.0,
                4.5,
            ))
        });
    }
    canvas.path("cable", idle);
    canvas.path("cable live", live);
    (0..6).for_each(|index| {
        canvas.rect(
            if index % 4 == 0 {
                "rack target"
            } else {
                "rack"
            },
            rack(index),
            4.0,
        )
    });
    canvas.path("pcs", pcs);
    [18.0, 144.0]
        .into_iter()
        .for_each(|y| canvas.rect("block", Rect::new(30.0, y, 260.0, 18.0), 5.0));
}
