//! States round an ellipse, with labelled arrows between them.

use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::stage::{Drawing, Stage};
use js_sys::Math::{cos, sin};
use lockstep_protocol::diagrams::States;
use std::f64::consts::TAU;

const BOX_HEIGHT: f64 = 26.0;
const LOOP: f64 = 58.0;

pub fn draw(diagram: &States, stage: &Stage) -> Drawing {
    let count = diagram.states.len() as f64;
    let width = diagram
        .states
        .iter()
        .map(|state| 1.08 * text_width(state))
        .fold(0.0, f64::max)
        + 18.0;
    let size = Point(
        stage.width,
        (190.0 + 45.0 * count)
            .min(stage.height)
            .min(stage.width * 1.1),
    );
    let (centre, radii) = (
        size * 0.5,
        Point((size.0 - width) / 2.0 - 12.0, size.1 / 2.0 - LOOP - 10.0),
    );
    let at = |state: u32| {
        let angle = TAU * f64::from(state) / count;
        if count == 1.0 {
            centre
        } else {
            centre
                + Point(
                    radii.0.min(1.7 * radii.1) * sin(angle),
                    -radii.1 * cos(angle),
                )
        }
    };
    // Where the line from a state towards a point leaves its box.
    let edge = |state: Point, towards: Point| {
        let away = towards - state;
        state
            + away
                * ((width / 2.0 + 2.0) / away.0.abs()).min((BOX_HEIGHT / 2.0 + 2.0) / away.1.abs())
    };
    let (mut canvas, mut labels) = (Canvas::default(), Canvas::default());
    for arrow in &diagram.arrows {
        let (from, to, mut path) = (at(arrow.from), at(arrow.to), Path::default());
        let (control, label) = if arrow.from == arrow.to {
            let out = if from.1 <= centre.1 { -LOOP } else { LOOP };
            let controls = [from + Point(-32.0, out), from + Point(32.0, out)];
            path.command('M', &[edge(from, controls[0])]);
            path.command('C', &[controls[0], controls[1], edge(to, controls[1])]);
            (controls[1], from + Point(0.0, out))
        } else {
            let control = from.between(to, 0.5) + (to - from).turned() * 0.16;
            let (start, end) = (edge(from, control), edge(to, control));
            path.command('M', &[start]);
            path.command('Q', &[control, end]);
            (
                control,
                start
                    .between(control, 0.4)
                    .between(control.between(end, 0.4), 0.4),
            )
        };
        let tip = edge(to, control);
        let back = tip.towards(control, 8.0) - tip;
        path.command(
            'M',
            &[
                tip + back + back.turned() * 0.45,
                tip,
                tip + back - back.turned() * 0.45,
            ],
        );
        canvas.path(if arrow.best { "edge" } else { "wire arrow" }, path);
        labels.text(
            if arrow.best {
                "tone-main middle strong on-wire"
            } else {
                "middle on-wire"
            },
            label,
            arrow.label.clone(),
        );
    }
    for (state, name) in (0..).zip(&diagram.states) {
        let rect = Rect::around(at(state), width, BOX_HEIGHT);
        canvas.rect(
            if diagram.current == Some(state) {
                "is-written"
            } else {
                "is-plain"
            },
            rect,
            6.0,
        );
        canvas.text(
            if state == 0 {
                "middle code strong"
            } else {
                "middle code"
            },
            rect.centre(),
            name.clone(),
        );
    }
    canvas.group("", 0, labels);
    Drawing::new(canvas, size.0, size.1)
}
