use crate::panels::canvas::{Canvas, Point, Rect};
use crate::panels::marks::clipped;

/// A part of a machine: a box with its name, and lines of text under that.
pub fn unit(
    canvas: &mut Canvas,
    rect: Rect,
    active: bool,
    name: String,
    lines: &[(&'static str, &str)],
) {
    canvas.rect(if active { "unit active" } else { "unit" }, rect, 8.0);
    let room = rect.width - 18.0;
    canvas.text(
        "small quiet",
        Point(rect.x + 9.0, rect.y + 12.0),
        clipped(&name, 1.12 * room),
    );
    for (row, (class, line)) in (0..).zip(lines) {
        let room = if class.contains("code") {
            0.86 * room
        } else {
            room
        };
        canvas.text(
            *class,
            Point(rect.x + 9.0, rect.y + 29.0 + 17.0 * f64::from(row)),
            clipped(line, room),
        );
    }
}
