//! An SM's resources, partly taken.

use crate::panels::canvas::{Canvas, Rect};

pub fn draw(canvas: &mut Canvas) {
    for (row, (taken, used)) in (0..).zip([(44.0, 44.0), (51.0, 43.0), (26.0, 21.0), (17.0, 17.0)])
    {
        let y = 22.0 + 37.0 * f64::from(row);
        canvas.rect("pool", Rect::new(24.0, y, 272.0, 26.0), 4.0);
        for block in 0..5 {
            let x = 24.0 + taken * f64::from(block);
            canvas.rect(
                if block % 2 == 0 {
                    "block"
                } else {
                    "block alternate"
                },
                Rect::new(x, y, used, 26.0),
                0.0,
            );
            canvas.hatch(Rect::new(x + used, y, taken - used, 26.0));
        }
    }
}
