//! The stairs of a space-time diagram.

use crate::panels::canvas::{Canvas, Rect};

pub fn draw(canvas: &mut Canvas) {
    for (stage, cycle) in (0..36).map(|cell| (cell / 9, cell % 9)) {
        let class = match cycle - stage {
            task @ 0..6 => ["block", "block alternate"][task as usize % 2],
            _ => "pool",
        };
        canvas.rect(
            class,
            Rect::new(
                26.0 + 30.0 * f64::from(cycle),
                128.0 - 35.0 * f64::from(stage),
                27.0,
                32.0,
            ),
            4.0,
        );
    }
}
