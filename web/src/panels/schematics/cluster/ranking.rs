//! Alternatives, one in each row, with a column of bars for each measure.

use crate::panels::canvas::{Canvas, LINE, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::schematics::cluster::Ranking;

pub fn draw(ranking: &Ranking, stage: &Stage) -> Drawing {
    let (words, mut canvas, mut hover) = (stage.words, Canvas::default(), None);
    let widest = ranking
        .entries
        .iter()
        .map(|entry| text_width(&words.text(&entry.label)))
        .fold(0.0, f64::max);
    // On a phone, each name goes above its bars.
    let (left, lift) = if stage.width < 440.0 {
        (6.0, LINE)
    } else {
        (1.1 * widest + 16.0, 0.0)
    };
    let (column, pitch) = (
        (stage.width - left) / ranking.measures.len() as f64,
        30.0 + lift,
    );
    let values = ranking
        .entries
        .iter()
        .flat_map(|entry| &entry.bars)
        .filter(|bar| bar.0 > 0.0);
    let length = column
        - 14.0
        - values
            .map(|bar| text_width(&words.text(&bar.1)))
            .fold(0.0, f64::max);
    for (index, measure) in (0..).zip(&ranking.measures) {
        canvas.text(
            "quiet",
            Point(left + column * f64::from(index), 9.0),
            words.text(measure),
        );
    }
    for (index, entry) in (0..).zip(&ranking.entries) {
        let row = Rect::new(0.0, 22.0 + pitch * f64::from(index), stage.width, pitch);
        let (y, class) = (
            row.y + lift + 15.0,
            if entry.chosen { "strong" } else { "" },
        );
        canvas.rect(if entry.chosen { "current" } else { "unseen" }, row, 6.0);
        canvas.text(class, Point(6.0, y - lift), words.text(&entry.label));
        for (measure, (share, value)) in (0..).zip(&entry.bars) {
            let bar = Rect::new(
                left + column * f64::from(measure),
                y - 8.0,
                length * share,
                16.0,
            );
            canvas.rect(if measure == 0 { "block" } else { "band" }, bar, 2.0);
            canvas.text("", Point(bar.x + bar.width + 6.0, y), words.text(value));
        }
        if row.holds(stage.pointer) && !entry.chosen {
            canvas.rect("goal", row, 6.0);
            hover = Some(Hover {
                at: row.centre(),
                details: Vec::new(),
                edits: entry.edits.clone(),
            });
        }
    }
    finish(
        canvas,
        24.0 + pitch * ranking.entries.len() as f64,
        hover,
        stage,
    )
}
