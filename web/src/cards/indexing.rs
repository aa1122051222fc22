//! A grid of blocks that overhangs its data.

use crate::panels::canvas::{Canvas, Path, Rect};

pub fn draw(canvas: &mut Canvas) {
    let block = |column: u32, row: u32| {
        Rect::new(
            45.0 + 46.0 * f64::from(column),
            21.0 + 46.0 * f64::from(row),
            46.0,
            46.0,
        )
    };
    canvas.hatch(Rect {
        width: 230.0,
        height: 138.0,
        ..block(0, 0)
    });
    canvas.rect(
        "band",
        Rect {
            width: 208.0,
            height: 122.0,
            ..block(0, 0)
        },
        0.0,
    );
    let mut lines = Path::default();
    (0..15).for_each(|index| lines.rect(block(index % 5, index / 5)));
    canvas.path("edge", lines);
    canvas.rect("block", block(2, 1), 0.0);
    canvas.text("middle inverse", block(2, 1).centre(), "2, 1".to_owned());
}
