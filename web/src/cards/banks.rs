//! Banks that are busy in turn.

use crate::panels::canvas::{Canvas, Rect};

pub fn draw(canvas: &mut Canvas) {
    let lane = |bank: u32| Rect::new(24.0, 20.0 + 24.0 * f64::from(bank), 272.0, 19.0);
    (0..6).for_each(|bank| canvas.rect("pool", lane(bank), 4.0));
    for request in 0..14 {
        let span = Rect {
            x: 24.0 + 15.0 * f64::from(request),
            width: 76.0,
            ..lane(request % 6)
        };
        canvas.rect(
            if request % 2 == 0 {
                "block"
            } else {
                "block alternate"
            },
            span,
            4.0,
        );
    }
}
