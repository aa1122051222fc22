//! States round an ellipse, with labelled arrows between them.

use super::canvas::{Canvas, Drawing, Path, Point, Rect, Stage, text_width, widest};
use js_sys::Math::{cos, sin};
use lockstep_protocol::states::{Arrow, States};
use std::f64::consts::TAU;

const BOX_HEIGHT: f64 = 26.0;
/// How far an arrow from a state to itself reaches out.
const LOOP: f64 = 58.0;

struct Layout {
    size: Point,
    box_width: f64,
    count: f64,
}

impl Layout {
    fn new(diagram: &States, stage: &Stage) -> Self {
        let count = diagram.states.len() as f64;
        let height = (190.0 + 45.0 * count).min(stage.height);
        Self {
            size: Point::new(stage.width, height.min(stage.width * 1.1)),
            box_width: 1.08 * widest(&diagram.states, |state| text_width(state)) + 18.0,
            count,
        }
    }

    /// The states go clockwise from the top.
    fn centre(&self, state: u32) -> Point {
        let middle = self.size * 0.5;
        if self.count == 1.0 {
            return middle;
        }
        let radius_y = middle.y - LOOP - 10.0;
        let radius_x = (middle.x - self.box_width / 2.0 - 12.0).min(1.7 * radius_y);
        let angle = TAU * f64::from(state) / self.count;
        middle + Point::new(radius_x * sin(angle), -radius_y * cos(angle))
    }

    /// Where the line from a state's centre towards a point leaves its box.
    fn edge(&self, centre: Point, towards: Point) -> Point {
        let away = towards - centre;
        let to_side = (self.box_width / 2.0 + 2.0) / away.x.abs();
        let to_top = (BOX_HEIGHT / 2.0 + 2.0) / away.y.abs();
        centre + away * to_side.min(to_top)
    }

    /// Traces an arrow, and returns the place for its label.
    fn trace(&self, arrow: &Arrow, path: &mut Path) -> Point {
        let from = self.centre(arrow.from);
        let to = self.centre(arrow.to);
        if arrow.from == arrow.to {
            let outwards = if from.y <= self.size.y / 2.0 {
                -LOOP
            } else {
                LOOP
            };
            let out = from + Point::new(-32.0, outwards);
            let back = from + Point::new(32.0, outwards);
            let tip = self.edge(to, back);
            path.move_to(self.edge(from, out));
            path.cubic_to(out, back, tip);
            path.chevron(back, tip, 8.0, 3.6);
            return from + Point::new(0.0, outwards);
        }
        let control = from.between(to, 0.5) + (to - from).turned() * 0.16;
        let start = self.edge(from, control);
        let tip = self.edge(to, control);
        path.move_to(start);
        path.quadratic_to(control, tip);
        path.chevron(control, tip, 8.0, 3.6);
        // Short of halfway, the labels of two arrows that cross do not meet.
        let along = 0.4;
        start
            .between(control, along)
            .between(control.between(tip, along), along)
    }
}

pub fn draw(diagram: &States, stage: &Stage) -> Drawing {
    let layout = Layout::new(diagram, stage);
    let mut canvas = Canvas::default();
    let mut labels = Canvas::default();
    for arrow in &diagram.arrows {
        let (line_class, label_class) = if arrow.best {
            ("edge", "tone-main middle strong on-wire")
        } else {
            ("wire arrow", "middle on-wire")
        };
        let mut path = Path::default();
        let at = layout.trace(arrow, &mut path);
        canvas.path(line_class, path);
        labels.text(label_class, at, arrow.label.clone());
    }
    for (state, name) in (0..).zip(&diagram.states) {
        let rect = Rect::around(layout.centre(state), layout.box_width, BOX_HEIGHT);
        let is_current = diagram.current == Some(state);
        canvas.rect(
            if is_current { "is-written" } else { "is-plain" },
            rect,
            6.0,
        );
        let class = if state == 0 {
            "middle code strong"
        } else {
            "middle code"
        };
        canvas.text(class, rect.centre(), name.clone());
    }
    canvas.layer(labels);
    Drawing::new(canvas, layout.size.x, layout.size.y)
}
