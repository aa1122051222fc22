//! Rows of inputs across columns of outputs, with the crosspoints that are asked for.

use super::trails::{TrailClasses, word_room};
use crate::panels::canvas::{
    Canvas, Drawing, Hover, Nearest, Path, Point, Rect, Stage, label_stride, text_width,
};
use lockstep_protocol::switching::{Crossbar, Crosspoint, CrosspointState, Wiring};
use lockstep_protocol::{Edit, Msg};

/// How far a finger may miss a crosspoint by.
const REACH: f64 = 24.0;

struct Layout {
    lines: u16,
    area: Rect,
    pitch: Point,
    /// The width of the longest line's number.
    number_width: f64,
}

impl Layout {
    fn new(picture: &Crossbar, stage: &Stage) -> Self {
        let lines = f64::from(picture.lines);
        let number_width = text_width(&picture.lines.to_string());
        let across = ((stage.width - 2.0 * (number_width + 26.0)) / lines).min(56.0);
        let down = ((stage.height - 52.0) / lines).min(56.0);
        let left = (stage.width - across * lines) / 2.0;
        Self {
            lines: picture.lines as u16,
            area: Rect::new(left, 18.0, across * lines, down * lines),
            pitch: Point::new(across, down),
            number_width,
        }
    }

    fn crosspoint(&self, input: u16, output: u16) -> Point {
        let x = self.pitch.x * (f64::from(output) + 0.5);
        let y = self.pitch.y * (f64::from(input) + 0.5);
        self.area.corner() + Point::new(x, y)
    }
}

pub fn draw(picture: &Crossbar, stage: &Stage) -> Drawing {
    let layout = Layout::new(picture, stage);
    let mut canvas = Canvas::default();
    wires(&mut canvas, &layout);
    requests(&mut canvas, picture, &layout);
    labels(&mut canvas, &layout, stage);
    stage.finish(
        canvas,
        layout.area.bottom() + 36.0,
        hover(picture, &layout, stage),
    )
}

fn wires(canvas: &mut Canvas, layout: &Layout) {
    let area = layout.area;
    let mut wires = Path::default();
    for line in (0..layout.lines).step_by(label_stride(layout.pitch.y, 4.0)) {
        let Point { x, y } = layout.crosspoint(line, line);
        wires.horizontal(y, area.x, area.right());
        wires.vertical(x, area.y, area.bottom());
    }
    canvas.path(
        if layout.pitch.y < 12.0 {
            "wire fine"
        } else {
            "wire"
        },
        wires,
    );
}

/// A closed crosspoint is a dot with a trail through it, and a refused one is a cross.
fn requests(canvas: &mut Canvas, picture: &Crossbar, layout: &Layout) {
    let radius = (0.2 * layout.pitch.y).clamp(1.5, 7.0);
    let mut other_trails = Path::default();
    let mut chosen_trail = Path::default();
    let mut closed = Path::default();
    let mut asked = Path::default();
    let mut refused = Path::default();
    let mut words = Canvas::default();
    for &Crosspoint {
        input,
        output,
        state,
    } in &picture.points
    {
        let at = layout.crosspoint(input, output);
        match state {
            CrosspointState::Requested => asked.dot(at),
            CrosspointState::Refused => refused.cross(at, radius),
            CrosspointState::Closed => {
                closed.dot(at);
                let trail = [
                    Point::new(layout.area.x, at.y),
                    at,
                    Point::new(at.x, layout.area.bottom()),
                ];
                if u32::from(input) == picture.chosen {
                    chosen_trail.polyline(&trail);
                } else if picture.lines <= Wiring::MOST_DRAWN {
                    other_trails.polyline(&trail);
                } else {
                    continue;
                }
                let room = word_room(layout.pitch.y);
                words.carry(Path::through(&trail), &input.to_string(), room);
            }
        }
    }
    let classes = TrailClasses::for_pitch(layout.pitch.y);
    canvas.path(classes.other, other_trails);
    canvas.path(classes.chosen, chosen_trail);
    canvas.stroke("crosspoints", closed, 2.0 * radius);
    canvas.stroke("crosspoints asked", asked, 1.4 * radius);
    canvas.path("cross", refused);
    canvas.layer(words);
}

fn labels(canvas: &mut Canvas, layout: &Layout, stage: &Stage) {
    let &Layout {
        lines,
        area,
        pitch,
        number_width,
    } = layout;
    for input in (0..lines).step_by(label_stride(pitch.y, 14.0)) {
        let at = Point::new(area.x - 7.0, layout.crosspoint(input, 0).y);
        canvas.text("end", at, input.to_string());
    }
    for output in (0..lines).step_by(label_stride(pitch.x, number_width + 6.0)) {
        let at = Point::new(layout.crosspoint(0, output).x, area.bottom() + 11.0);
        canvas.text("middle", at, output.to_string());
    }
    let above = Point::new(area.x - number_width - 7.0, 7.0);
    canvas.text("quiet", above, stage.words.get("multistage.inputs"));
    let below = Point::new(area.right(), area.bottom() + 27.0);
    canvas.text("end quiet", below, stage.words.get("multistage.outputs"));
}

fn hover(picture: &Crossbar, layout: &Layout, stage: &Stage) -> Option<Hover> {
    let pointer = stage.pointer?;
    let mut nearest = Nearest::within(REACH);
    for &Crosspoint { input, output, .. } in &picture.points {
        nearest.offer(
            (input, output),
            layout.crosspoint(input, output).distance(pointer),
        );
    }
    let (input, output) = nearest.found?;
    let detail = Msg::plain(format!("{input}→{output}"));
    Some(Hover::clickable(
        layout.crosspoint(input, output),
        &detail,
        &[Edit::set("input", input)],
    ))
}
