//! An address as a row of bits for each function, with a wire from where each bit was.

use crate::panels::canvas::{
    Canvas, Drawing, Path, Point, Rect, Stage, class_if, text_width, widest,
};
use lockstep_protocol::switching::{BitOrigin, BitRow, Bits};

const TOP: f64 = 20.0;

/// Row 0 is the input, and row n + 1 is the result of function n.
struct Layout {
    bits: u32,
    left: f64,
    /// The distance from one bit to the next, and from one row to the next.
    pitch: Point,
    /// The side of a bit's box.
    side: f64,
}

impl Layout {
    fn new(picture: &Bits, stage: &Stage) -> Self {
        let bits = f64::from(picture.width);
        let functions = picture.rows.len() as f64;
        let left = widest(&picture.rows, |row| text_width(&row.function)) + 12.0;
        let right = text_width(&format!("= {}", 1 << picture.width)) + 20.0;
        let room = stage.width - left - right;
        let across = (room / bits).min(64.0);
        let tallest = (0.4 * stage.height / (functions + 1.0)).clamp(20.0, 38.0);
        let side = (0.8 * across).min(tallest);
        let even_pitch = (stage.height - TOP - side - 8.0) / functions.max(1.0);
        Self {
            bits: picture.width,
            left: left + (room - across * bits) / 2.0,
            pitch: Point::new(across, even_pitch.max(side + 30.0).min(side + 96.0)),
            side,
        }
    }

    fn centre(&self, row: u32, bit: u32) -> Point {
        let x = self.left + self.pitch.x * (f64::from(self.bits - bit) - 0.5);
        Point::new(x, TOP + self.side / 2.0 + self.pitch.y * f64::from(row))
    }

    /// The point halfway down to the next row.
    fn below(&self, row: u32, bit: u32) -> Point {
        self.centre(row, bit)
            .between(self.centre(row + 1, bit), 0.5)
    }
}

pub fn draw(picture: &Bits, stage: &Stage) -> Drawing {
    let layout = Layout::new(picture, stage);
    let mut canvas = Canvas::default();
    for bit in 0..picture.width {
        let at = Point::new(layout.centre(0, bit).x, TOP - 10.0);
        canvas.text("middle small quiet", at, bit.to_string());
    }
    for (index, function) in (0..).zip(&picture.rows) {
        let is_current = index + 1 == picture.reached;
        canvas.layer(wires(picture, index, &layout));
        canvas.layer(operators(function, index, is_current, &layout));
    }
    address(&mut canvas, picture, 0, None, &layout);
    for (row, function) in (1..).zip(&picture.rows) {
        address(&mut canvas, picture, row, Some(function), &layout);
    }
    let height = TOP + layout.side + layout.pitch.y * picture.rows.len() as f64 + 4.0;
    Drawing::new(canvas, stage.width, height)
}

/// The function leaves this bit where it is, and as it is.
fn keeps(function: &BitRow, bit: u32) -> bool {
    function.origins[bit as usize] == BitOrigin::Copied(bit)
}

fn wires(picture: &Bits, row: u32, layout: &Layout) -> Canvas {
    let function = &picture.rows[row as usize];
    let reached = picture.reached;
    let operand = match row {
        0 => picture.input,
        _ => picture.rows[row as usize - 1].value,
    };
    let mut canvas = Canvas::default();
    let mut straight = Path::default();
    let half = Point::new(0.0, layout.side / 2.0);
    for (bit, origin) in (0..).zip(&function.origins) {
        let from = match *origin {
            BitOrigin::Copied(from) | BitOrigin::Inverted(from) => from,
            BitOrigin::Sum => bit,
        };
        let mut path = Path::default();
        path.flow(
            layout.centre(row, from) + half,
            layout.centre(row + 1, bit) - half,
        );
        if row + 1 == reached {
            let digit = (operand >> from & 1).to_string();
            canvas.carry(path.clone(), &digit, layout.side);
        }
        if keeps(function, bit) {
            straight.append(&path);
        } else {
            canvas.path(if row < reached { "edge" } else { "edge ahead" }, path);
        }
    }
    canvas.path("wire", straight);
    canvas
}

/// A function's name, a ¬ on each wire that it inverts, and an adder across the bits of a sum.
fn operators(function: &BitRow, row: u32, is_current: bool, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let mut summed = Vec::new();
    for (bit, origin) in (0..).zip(&function.origins) {
        let at = layout.below(row, bit);
        match origin {
            BitOrigin::Sum => summed.push(at),
            BitOrigin::Inverted(_) => {
                canvas.circle("cell", at, 9.5);
                canvas.text(
                    "middle strong digit",
                    at - Point::new(0.0, 1.0),
                    "¬".to_owned(),
                );
            }
            BitOrigin::Copied(_) => {}
        }
    }
    if let (Some(&lowest), Some(&highest)) = (summed.first(), summed.last()) {
        let centre = lowest.between(highest, 0.5);
        let width = (lowest.x - highest.x + layout.side).max(text_width(&function.added) + 8.0);
        canvas.rect("cell", Rect::around(centre, width, 20.0), 10.0);
        canvas.text("middle strong", centre, function.added.clone());
    }
    let class = if is_current {
        "end strong"
    } else {
        "end quiet"
    };
    let at = Point::new(layout.left - 8.0, layout.below(row, 0).y);
    canvas.text(class, at, function.function.clone());
    canvas
}

/// Draws the input, or the result of a function. Its bits are blank until the run gets there.
fn address(
    canvas: &mut Canvas,
    picture: &Bits,
    row: u32,
    function: Option<&BitRow>,
    layout: &Layout,
) {
    let value = function.map_or(picture.input, |function| function.value);
    let is_known = row <= picture.reached;
    let side = layout.side;
    let mut layer = Canvas::default();
    for bit in 0..picture.width {
        let rect = Rect::around(layout.centre(row, bit), side, side);
        if !is_known {
            layer.rect("cell ahead", rect, 0.18 * side);
            continue;
        }
        let (shape, ink) = match function {
            Some(function) if !keeps(function, bit) => ("cell computed", "middle inverse digit"),
            _ => ("cell", "middle digit"),
        };
        layer.rect(shape, rect, 0.18 * side);
        layer.text(ink, layout.centre(row, bit), (value >> bit & 1).to_string());
    }
    if is_known {
        let at = layout.centre(row, 0) + Point::new(side / 2.0 + 8.0, 0.0);
        layer.text("strong digit", at, format!("= {value}"));
    }
    let is_current = row == picture.reached;
    canvas.group(class_if(is_current, "landing"), layer);
}
