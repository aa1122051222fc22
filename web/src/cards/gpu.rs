//! A warp whose active lanes thin out.

use crate::panels::canvas::{Canvas, Rect};

pub fn draw(canvas: &mut Canvas) {
    for (row, lane) in (0..80_u32).map(|cell| (cell / 16, cell % 16)) {
        let class = if lane % (1 << row) == 0 {
            "block"
        } else {
            "pool"
        };
        canvas.rect(
            class,
            Rect::new(
                25.0 + 17.0 * f64::from(lane),
                24.0 + 27.0 * f64::from(row),
                14.0,
                23.0,
            ),
            3.0,
        );
    }
}
