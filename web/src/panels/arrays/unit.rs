//! The boxes at the top of an array processor: what feeds it, and its control unit.

use crate::panels::canvas::{Canvas, LINE, Point, Rect, clipped};

pub struct Unit<'a> {
    pub name: String,
    pub is_active: bool,
    /// Lines of text under the name, each after its class.
    pub lines: &'a [(&'static str, &'a str)],
}

impl Unit<'_> {
    fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        canvas.rect(
            if self.is_active {
                "unit active"
            } else {
                "unit"
            },
            rect,
            8.0,
        );
        let room = rect.width - 18.0;
        let mut at = rect.corner() + Point::new(9.0, 12.0);
        canvas.text("small quiet", at, clipped(&self.name, 1.12 * room));
        for &(class, line) in self.lines {
            at.y += LINE;
            let room = if class.starts_with("code") {
                0.86 * room
            } else {
                room
            };
            canvas.text(class, at, clipped(line, room));
        }
    }
}

/// Draws two units that are wired together. The first has the size given, and the second takes the
/// rest of the width. Returns the second's place.
pub fn pair(canvas: &mut Canvas, first: &Unit, second: &Unit, size: Point, width: f64) -> Rect {
    let left = Rect::new(1.0, 1.0, size.x, size.y);
    let right = Rect::new(size.x + 17.0, 1.0, width - size.x - 18.0, size.y);
    canvas.line("wire", left.right_middle(), right.left_middle());
    first.draw(canvas, left);
    second.draw(canvas, right);
    right
}
