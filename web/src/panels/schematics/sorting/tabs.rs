//! A row of the phases around the current one, with a bracket under those that make up the recursion.

use super::values::jump;
use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::hover::Hover;
use crate::panels::stage::Stage;
use lockstep_protocol::schematics::sorting::{Array, Progress};

const TAB_HEIGHT: f64 = 26.0;

pub fn height(array: &Array) -> f64 {
    TAB_HEIGHT + if array.recursion.is_some() { 24.0 } else { 4.0 }
}

pub fn draw(canvas: &mut Canvas, array: &Array, top: f64, stage: &Stage) -> Option<Hover> {
    let codes: Vec<String> = array
        .phases
        .iter()
        .map(|tab| stage.words.text(&tab.code))
        .collect();
    let least = 15.0
        + codes
            .iter()
            .map(|code| text_width(code))
            .fold(12.0, f64::max);
    let count = codes.len().min((stage.width / least) as usize);
    let current = array
        .phases
        .iter()
        .position(|tab| tab.progress == Progress::Current)
        .unwrap_or(0);
    let first = current.saturating_sub(count / 2).min(codes.len() - count);
    let pitch = (stage.width / count as f64).min(least.max(58.0));
    let left = (stage.width - pitch * count as f64) / 2.0;
    let (mut layer, mut hover, mut x) = (Canvas::default(), None, left);
    let shown = &array.phases[first..first + count];
    for (index, tab) in shown.iter().enumerate() {
        let rect = Rect::new(
            left + pitch * index as f64 + 2.0,
            top,
            pitch - 4.0,
            TAB_HEIGHT,
        );
        let (shape, text) = match tab.progress {
            Progress::Done => ("current", "middle"),
            Progress::Current => ("block", "middle inverse"),
            Progress::Ahead => ("cell ahead", "middle quiet"),
        };
        layer.rect(shape, rect, 7.0);
        layer.text(text, rect.centre(), codes[first + index].clone());
        if index > 0 && shown[index - 1].merge != tab.merge {
            layer.line(
                "wire arrow",
                Point(rect.x - 2.0, top - 3.0),
                Point(rect.x - 2.0, top + TAB_HEIGHT + 7.0),
            );
        }
        hover = hover.or(jump(
            rect.inset(-2.0),
            stage.pointer,
            tab.step,
            vec![tab.name.clone()],
        ));
    }
    for group in shown.chunk_by(|one, next| one.nested == next.nested) {
        let (length, y) = (pitch * group.len() as f64, top + TAB_HEIGHT + 3.0);
        if let Some(name) = array.recursion.as_ref().filter(|_| group[0].nested) {
            let corners = [
                (3.0, 0.0),
                (3.0, 4.0),
                (length - 3.0, 4.0),
                (length - 3.0, 0.0),
            ];
            layer.path(
                "wire arrow",
                Path::rounded(&corners.map(|(dx, dy)| Point(x + dx, y + dy)), 3.0),
            );
            let name = stage.words.text(name);
            // Short of room, the code that the name starts with will do.
            let name = if text_width(&name) < length {
                name
            } else {
                name.chars().take(2).collect()
            };
            layer.text(
                "middle quiet small",
                Point(x + length / 2.0, y + 13.0),
                name,
            );
        }
        x += length;
    }
    canvas.group("", 0, layer);
    hover
}
