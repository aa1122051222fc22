//! An instruction's operands as rows of lanes, with a wire from each lane that was read to the lane
//! that it made.

use super::scene::Scene;
use crate::panels::canvas::{Canvas, Drawing, LINE, Point, Rect, Stage, class_if};
use lockstep_protocol::simd::{Moment, Wires};

pub fn draw(picture: &Wires, stage: &Stage) -> Drawing {
    let height = if picture.roomy {
        260.0
    } else {
        stage.height.clamp(180.0, 232.0)
    };
    let has_result = !picture.result.cells.is_empty();
    if picture.sources.is_empty() && !has_result {
        return placeholder(height + LINE, stage);
    }
    let scene = Scene::new(picture, height, stage);
    let is_now = picture.moment == Moment::Now;
    let is_animated = is_now && stage.animated;

    let mut canvas = Canvas::default();
    canvas.layer(scene.halves());
    canvas.group(class_if(!is_now, "resting"), scene.wires());
    for source in 0..scene.result {
        canvas.layer(scene.row(source));
    }
    let outcome = if has_result {
        scene.row(scene.result)
    } else {
        scene.flags(stage)
    };
    canvas.group(class_if(is_animated, "landing"), outcome);
    canvas.layer(scene.operators());
    if is_animated {
        canvas.layer(scene.words(stage));
    }
    let bottom = scene.legend(stage).finish(&mut canvas);
    stage.finish(canvas, bottom, scene.hover())
}

/// Two rows of empty lanes, until an instruction has run.
fn placeholder(height: f64, stage: &Stage) -> Drawing {
    const LANES: u32 = 8;
    let mut canvas = Canvas::default();
    let pitch = stage.width / f64::from(LANES);
    for lane in 0..LANES {
        let upper = Rect::new(pitch * f64::from(lane) + 2.0, 15.0, pitch - 4.0, 32.0);
        canvas.rect("cell ahead", upper, 5.0);
        canvas.rect("cell ahead", upper.with_y(height - 60.0, upper.height), 5.0);
    }
    let centre = Point::new(stage.width, height - 13.0) * 0.5;
    canvas.text("middle quiet", centre, stage.words.get("simd.wires.none"));
    Drawing::new(canvas, stage.width, height)
}
