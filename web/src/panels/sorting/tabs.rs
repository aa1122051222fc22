//! A row of the phases around the current one, with a bracket under those that make up the
//! recursion.

use super::values::jump;
use crate::panels::canvas::{Canvas, Hover, Path, Point, Rect, Stage, text_width, widest};
use lockstep_protocol::sorting::{Array, Progress};
use std::slice;

const TAB_HEIGHT: f64 = 26.0;

pub fn height(array: &Array) -> f64 {
    TAB_HEIGHT + if array.recursion.is_some() { 24.0 } else { 4.0 }
}

/// Draws as many tabs as fit, and returns the hover of the one under the pointer.
pub fn draw(canvas: &mut Canvas, array: &Array, top: f64, stage: &Stage) -> Option<Hover> {
    let phases = &array.phases;
    let least_pitch = widest(phases, |tab| stage.measure(&tab.code)).max(12.0) + 15.0;
    let count = phases.len().min((stage.width / least_pitch) as usize);
    let current = phases
        .iter()
        .position(|tab| tab.progress == Progress::Current);
    let first = current
        .unwrap_or(0)
        .saturating_sub(count / 2)
        .min(phases.len() - count);
    let shown = &phases[first..first + count];
    let pitch = (stage.width / count as f64).min(least_pitch.max(58.0));
    let left = (stage.width - pitch * count as f64) / 2.0;

    let mut layer = Canvas::default();
    let mut hover = None;
    for (index, tab) in shown.iter().enumerate() {
        let x = left + pitch * index as f64;
        let rect = Rect::new(x + 2.0, top, pitch - 4.0, TAB_HEIGHT);
        let (shape, ink) = match tab.progress {
            Progress::Done => ("current", "middle"),
            Progress::Current => ("block", "middle inverse"),
            Progress::Ahead => ("cell ahead", "middle quiet"),
        };
        layer.rect(shape, rect, 7.0);
        layer.text(ink, rect.centre(), stage.words.text(&tab.code));
        if index > 0 && shown[index - 1].merge != tab.merge {
            layer.line(
                "wire arrow",
                Point::new(x, top - 3.0),
                Point::new(x, rect.bottom() + 7.0),
            );
        }
        hover = hover.or(jump(
            rect.inset(-2.0),
            tab.step,
            slice::from_ref(&tab.name),
            stage,
        ));
    }

    let mut x = left;
    for run in shown.chunk_by(|one, next| one.nested == next.nested) {
        let length = pitch * run.len() as f64;
        if run[0].nested
            && let Some(name) = &array.recursion
        {
            let start = Point::new(x, top + TAB_HEIGHT + 3.0);
            bracket(&mut layer, start, length, stage.words.text(name));
        }
        x += length;
    }
    canvas.layer(layer);
    hover
}

fn bracket(canvas: &mut Canvas, Point { x, y }: Point, length: f64, mut name: String) {
    let left = x + 3.0;
    let right = x + length - 3.0;
    let corners = [
        Point::new(left, y),
        Point::new(left, y + 4.0),
        Point::new(right, y + 4.0),
        Point::new(right, y),
    ];
    canvas.path("wire arrow", Path::rounded(&corners, 3.0));
    // Short of room, the code that the name starts with will do.
    if text_width(&name) >= length {
        name = name.chars().take(2).collect();
    }
    canvas.text(
        "middle quiet small",
        Point::new(x + length / 2.0, y + 13.0),
        name,
    );
}
