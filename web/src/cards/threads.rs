//! One thread forks into four, which meet at a barrier and then join.

use crate::panels::canvas::{Canvas, Path, Point, Rect};

pub fn draw(canvas: &mut Canvas) {
    let y = |thread: u32| 36.0 + 36.0 * f64::from(thread);
    let mut wires = Path::default();
    for (trunk, branch) in [(34.0, 72.0), (286.0, 248.0)] {
        for y in (0..4).map(y) {
            let middle = (trunk + branch) / 2.0;
            wires.command('M', &[Point(trunk, 90.0)]);
            wires.command(
                'C',
                &[Point(middle, 90.0), Point(middle, y), Point(branch, y)],
            );
        }
        canvas.rect(
            "block",
            Rect::around(Point(trunk + (trunk - branch) / 4.0, 90.0), 20.0, 22.0),
            3.0,
        );
    }
    canvas.path("edge", wires);
    for (thread, work) in (0..).zip([74.0, 104.0, 56.0, 86.0]) {
        let (class, top) = (
            ["block", "block alternate"][thread as usize % 2],
            y(thread) - 11.0,
        );
        canvas.hatch(Rect::new(72.0 + work, top, 104.0 - work, 22.0));
        canvas.rect(class, Rect::new(72.0, top, work, 22.0), 0.0);
        canvas.rect(class, Rect::new(184.0, top, 64.0, 22.0), 0.0);
    }
    canvas.line("spotlight", Point(180.0, 16.0), Point(180.0, 164.0));
}
