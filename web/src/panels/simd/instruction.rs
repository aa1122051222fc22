//! An instruction's operands as rows of lanes, with a wire from each lane that was read to the lane that it made.

use super::scene::Scene;
use crate::panels::canvas::{Canvas, LINE, Point, Rect};
use crate::panels::hover::finish;
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::simd::{Moment, Wires};

pub fn draw(picture: &Wires, stage: &Stage) -> Drawing {
    let (mut canvas, room) = (Canvas::default(), if picture.roomy { 260.0 } else { 232.0 });
    if picture.sources.is_empty() && picture.result.cells.is_empty() {
        return waiting(room + LINE, stage);
    }
    let scene = Scene::new(picture, room, stage);
    let (is_new, key) = (
        picture.moment == Moment::Now && stage.animated,
        picture.key ^ picture.moment as u32,
    );
    canvas.group("", 0, scene.halves());
    canvas.group(
        if picture.moment == Moment::Now {
            ""
        } else {
            "resting"
        },
        key,
        scene.wires(is_new),
    );
    (0..scene.result).for_each(|row| canvas.group("", 0, scene.row(row)));

    let outcome = if picture.result.cells.is_empty() {
        scene.flags(stage)
    } else {
        scene.row(scene.result)
    };
    canvas.group(if is_new { "landing" } else { "" }, key, outcome);
    canvas.group("", 0, scene.operators());
    let height = scene.legend(&mut canvas, stage);
    finish(canvas, height, scene.hover(), stage)
}

fn waiting(height: f64, stage: &Stage) -> Drawing {
    let (mut canvas, width) = (Canvas::default(), stage.width / 8.0);
    for (lane, y) in (0..8).flat_map(|lane| [15.0, height - 60.0].map(|y| (f64::from(lane), y))) {
        canvas.rect(
            "cell ahead",
            Rect::new(width * lane + 2.0, y, width - 4.0, 32.0),
            5.0,
        );
    }
    canvas.text(
        "middle quiet",
        Point(stage.width, height - 13.0) * 0.5,
        stage.words.get("simd.wires.none").to_string(),
    );
    Drawing::new(canvas, stage.width, height)
}
