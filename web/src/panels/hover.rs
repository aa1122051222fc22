//! Tooltips and clicks for whatever part of a picture the pointer is on.

use super::canvas::{Canvas, Point, text_width};
use super::stage::{Drawing, Stage, editing};
use lockstep_protocol::{Edit, Msg};

/// What lies under the pointer.
pub struct Hover {
    pub at: Point,
    pub details: Vec<Msg>,
    pub edits: Vec<Edit>,
}

/// Adds the hover's tooltip and its click.
pub fn finish(mut canvas: Canvas, height: f64, hover: Option<Hover>, stage: &Stage) -> Drawing {
    let (mut overlay, mut click) = (Canvas::default(), None);
    if let Some(Hover { at, details, edits }) = hover {
        let room = (stage.width - 20.0).min(320.0);
        let lines = details
            .iter()
            .flat_map(|detail| wrapped(&stage.words.text(detail), room));
        if !details.is_empty() {
            overlay.tooltip(
                at,
                Point(stage.width, height),
                lines.map(|line| ("", line)).collect(),
            );
        }
        click = editing(edits);
    }
    canvas.group("", 0, overlay);
    Drawing {
        click,
        ..Drawing::new(canvas, stage.width, height)
    }
}

/// Breaks after a space, an underscore or a Chinese character.
pub fn wrapped(text: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_inclusive(|character| matches!(character, ' ' | '_' | '\u{3000}'..)) {
        match lines
            .last_mut()
            .filter(|line| text_width(line) + text_width(word) <= room)
        {
            Some(line) => line.push_str(word),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
