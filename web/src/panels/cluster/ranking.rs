//! Alternatives, one in each row, with a column of bars for each measure.

use crate::panels::canvas::{Canvas, Drawing, LINE, Point, Rect, Stage, class_if, widest};
use lockstep_protocol::cluster::{Bar, Ranking};

const HEAD: f64 = 22.0;

pub fn draw(ranking: &Ranking, stage: &Stage) -> Drawing {
    let Ranking { measures, entries } = ranking;
    // On a phone, each name goes above its bars.
    let (left, name_height) = if stage.width < 440.0 {
        (6.0, LINE)
    } else {
        (
            1.1 * widest(entries, |entry| stage.measure(&entry.label)) + 16.0,
            0.0,
        )
    };
    let column_width = (stage.width - left) / measures.len() as f64;
    let column_x = |measure: usize| left + column_width * measure as f64;
    let longest_bar = column_width - 14.0 - widest_value(ranking, stage);
    let pitch = 30.0 + name_height;

    let height = HEAD + pitch * entries.len() as f64 + 2.0;
    let mut drawing = Drawing::new(Canvas::default(), stage.width, height);
    for (index, measure) in measures.iter().enumerate() {
        drawing.canvas.text(
            "quiet",
            Point::new(column_x(index), 9.0),
            stage.words.text(measure),
        );
    }
    for (index, entry) in entries.iter().enumerate() {
        let canvas = &mut drawing.canvas;
        let row = Rect::new(0.0, HEAD + pitch * index as f64, stage.width, pitch);
        canvas.rect(if entry.chosen { "current" } else { "unseen" }, row, 6.0);
        let name = stage.words.text(&entry.label);
        canvas.text(
            class_if(entry.chosen, "strong"),
            Point::new(6.0, row.y + 15.0),
            name,
        );
        let y = row.y + name_height + 15.0;
        for (measure, Bar { share, value }) in entry.bars.iter().enumerate() {
            let bar = Rect::new(column_x(measure), y - 8.0, longest_bar * share, 16.0);
            canvas.rect(if measure == 0 { "block" } else { "band" }, bar, 2.0);
            canvas.text(
                "",
                Point::new(bar.right() + 6.0, y),
                stage.words.text(value),
            );
        }
        if stage.points_at(row) && !entry.chosen {
            canvas.rect("goal", row, 6.0);
            drawing.edit_on_click(&entry.edits);
        }
    }
    drawing
}

/// The value of a bar that has no length can take the bar's own room.
fn widest_value(ranking: &Ranking, stage: &Stage) -> f64 {
    let mut widest = 0.0;
    for entry in &ranking.entries {
        for Bar { share, value } in &entry.bars {
            if *share > 0.0 {
                widest = stage.measure(value).max(widest);
            }
        }
    }
    widest
}
