//! One request through an Omega network of eight.

use crate::panels::canvas::{Canvas, Path, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    let at = |x: f64, line: u32| Point(x, 23.5 + 19.0 * f64::from(line));
    let (mut wires, mut route, mut ours) = (Path::default(), Path::default(), 1);
    route.command('M', &[at(26.0, ours)]);
    for (left, port) in [(26.0, 1), (114.0, 1), (202.0, 0)] {
        let shuffled = |line: u32| (line << 1 | line >> 2) & 7;
        (0..8).for_each(|line| wires.line(at(left, line), at(left + 56.0, shuffled(line))));
        for upper in [0, 2, 4, 6] {
            canvas.rect(
                "switch",
                Rect::new(left + 56.0, at(0.0, upper).1 - 6.0, 32.0, 31.0),
                4.0,
            );
        }
        route.command(
            'L',
            &[
                at(left + 56.0, shuffled(ours)),
                at(left + 88.0, shuffled(ours) & 6 | port),
            ],
        );
        ours = shuffled(ours) & 6 | port;
    }
    canvas.path("wire", wires);
    canvas.path("route", route);
}
