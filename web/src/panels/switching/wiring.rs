//! Lines from left to right, through wires and switches, with the data's trails on them.

use super::layout::{Layout, TAG_DIGIT};
use super::{switches, trails};
use crate::panels::canvas::{
    Canvas, Drawing, Hover, Path, Point, Rect, Stage, label_stride, text_width,
};
use lockstep_protocol::Edit;
use lockstep_protocol::switching::Wiring;

pub fn draw(picture: &Wiring, stage: &Stage) -> Drawing {
    let layout = Layout::new(picture, stage);
    let mut canvas = Canvas::default();
    canvas.path(
        if layout.pitch < 12.0 {
            "wire fine"
        } else {
            "wire"
        },
        wires(picture, &layout),
    );
    let mut boxes = Canvas::default();
    let mut hover = switches::draw(&mut boxes, picture, &layout, stage);
    canvas.layer(boxes);

    // The trail under the pointer stands out in place of the chosen one.
    let mut chosen = picture.chosen as u16;
    if hover.is_none()
        && let Some(pointer) = stage.pointer
        && let Some((trail, at)) = trails::nearest(picture, &layout, pointer)
    {
        chosen = trail.from;
        hover = Some(Hover::clickable(
            at,
            &trail.detail,
            &[Edit::set("input", chosen)],
        ));
    }
    canvas.layer(trails::draw(picture, &layout, chosen, stage));
    canvas.layer(switches::line_names(picture, &layout));
    canvas.layer(headings(picture, &layout, stage));
    canvas.layer(numbers(picture, &layout));
    canvas.layer(tags(picture, &layout, chosen));
    canvas.group("landing", trails::words(picture, &layout, chosen));

    let mut drawing = stage.finish(canvas, layout.bottom() + 4.0, hover);
    drawing.size.x = layout.width.max(stage.width);
    drawing
}

fn wires(picture: &Wiring, layout: &Layout) -> Path {
    let mut path = Path::default();
    for (index, column) in picture.columns.iter().enumerate() {
        for (from, &to) in (0..).zip(&column.wires) {
            path.polyline(&layout.wire(index, from, to));
        }
    }
    path
}

/// Names each stage above its switches, or each function above its wires, as far as there is room.
fn headings(picture: &Wiring, layout: &Layout, stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    let mut free_from = 0.0;
    for (index, column) in picture.columns.iter().enumerate() {
        let Some(label) = &column.label else {
            continue;
        };
        let other_side = match picture.board {
            Some(_) => layout.exit(index, 0),
            None => layout.before(index, 0),
        };
        let middle = layout.entry(index, 0).between(other_side, 0.5).x;
        let text = stage.words.text(label);
        let half = text_width(&text) / 2.0;
        if middle - half >= free_from {
            free_from = middle + half + 4.0;
            let is_current = index + 1 == picture.reached as usize;
            let class = if is_current {
                "middle strong"
            } else {
                "middle quiet"
            };
            canvas.text(class, Point::new(middle, 9.0), text);
        }
    }
    canvas
}

/// Numbers the inputs and the outputs, and the lines between two functions if there is room.
fn numbers(picture: &Wiring, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let mut number = |x: f64, class_beside: &'static str, offset: f64| {
        for line in (0..picture.lines as u16).step_by(label_stride(layout.pitch, 12.0)) {
            let y = layout.input(line).y;
            if layout.is_roomy() {
                canvas.circle("cell", Point::new(x, y), layout.radius);
                canvas.text(layout.number_class(), Point::new(x, y), line.to_string());
            } else {
                canvas.text(class_beside, Point::new(x + offset, y), line.to_string());
            }
        }
    };
    number(layout.input(0).x, "end small quiet", -(layout.radius + 4.0));
    let numbers_all = picture.board.is_none() && layout.is_roomy();
    for column in 0..picture.columns.len() {
        if numbers_all || column + 1 == picture.columns.len() {
            number(layout.entry(column, 0).x, "small quiet", 4.0);
        }
    }
    canvas
}

/// The destination tags beside the inputs, with the digit that is being read picked out.
fn tags(picture: &Wiring, layout: &Layout, chosen: u16) -> Canvas {
    let mut canvas = Canvas::default();
    for (line, tag) in (0..).zip(&picture.tags) {
        for (index, digit) in (0..).zip(tag.chars()) {
            let at = Point::new(
                TAG_DIGIT * (f64::from(index) + 0.5) + 1.0,
                layout.input(line).y,
            );
            let mut ink = "middle quiet";
            if picture.reading == Some(index) {
                let backing = if line == chosen { "band" } else { "current" };
                canvas.rect(backing, Rect::around(at, TAG_DIGIT, 14.0), 2.0);
                ink = "middle strong";
            }
            canvas.text(ink, at, digit.to_string());
        }
    }
    canvas
}
