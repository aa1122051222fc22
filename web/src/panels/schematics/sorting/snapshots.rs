//! The values at chosen steps: as the levels of a recursion tree, or as small meshes side by side.

use super::values::{self, jump};
use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::hover;
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::schematics::sorting::{Progress, Snapshot};

const LEVEL_PITCH: f64 = 52.0;
const CAPTION: f64 = 20.0;

/// Values that the run has yet to reach are empty boxes.
fn fill(canvas: &mut Canvas, snapshot: &Snapshot, widest: f64, place: &dyn Fn(u32) -> Rect) {
    let cell = place(0);
    let type_class = values::type_for(widest, cell.width, cell.height.min(20.0));
    if !snapshot.reached {
        let mut boxes = Path::default();
        (0..snapshot.values.len() as u32).for_each(|index| boxes.rect(place(index)));
        canvas.path("cell ahead", boxes);
    } else if type_class.is_none() {
        values::swatches(
            canvas,
            (0..)
                .zip(&snapshot.values)
                .map(|(index, &value)| (value, place(index))),
        );
    } else {
        (0..)
            .zip(&snapshot.values)
            .for_each(|(index, &value)| values::tile(canvas, value, place(index), type_class));
    }
}

fn label_class(snapshot: &Snapshot) -> &'static str {
    if snapshot.progress == Progress::Current {
        "strong"
    } else {
        "quiet"
    }
}

pub fn tree(levels: &[Snapshot], stage: &Stage) -> Drawing {
    let labels: Vec<String> = levels
        .iter()
        .map(|level| stage.words.text(&level.label))
        .collect();
    let (count, widest) = (
        levels[0].values.len() as u32,
        values::widest(&levels[0].values),
    );
    let margin = 14.0
        + labels
            .iter()
            .map(|label| text_width(label))
            .fold(0.0, f64::max);
    // On a narrow screen, numbers matter more than the levels' names.
    let margin = if (stage.width - margin) / f64::from(count) < widest + 4.0 {
        0.0
    } else {
        margin
    };
    let pitch = ((stage.width - margin) / f64::from(count)).min((widest + 16.0).max(72.0));
    let cell = (values::SMALL * widest + 2.0)
        .clamp(0.84 * pitch, 0.95 * pitch)
        .min((widest + 14.0).max(32.0));
    let left = margin.max((stage.width - pitch * f64::from(count)) / 2.0);
    // The middle of the node that holds a value.
    let node = |row: usize, index: u32| {
        let group = levels[row].group;
        Point(
            left + pitch * (f64::from(index / group) + 0.5) * f64::from(group),
            18.0 + LEVEL_PITCH * row as f64,
        )
    };
    let (mut canvas, mut hover) = (Canvas::default(), None);
    for (row, (level, label)) in levels.iter().zip(labels).enumerate() {
        let mut layer = Canvas::default();
        let area = Rect::around(Point(stage.width / 2.0, node(row, 0).1), stage.width, 34.0);
        if level.progress == Progress::Current {
            layer.rect("current", area, 7.0);
        }
        if let Some(above) = row.checked_sub(1) {
            let mut edges = Path::default();
            for index in (0..count).step_by(level.group.min(levels[above].group) as usize) {
                edges.flow(
                    node(above, index) + Point(0.0, 12.0),
                    node(row, index) - Point(0.0, 12.0),
                );
            }
            layer.path(
                if level.progress == Progress::Ahead {
                    "edge ahead"
                } else {
                    "edge"
                },
                edges,
            );
        }
        if margin > 0.0 {
            layer.text(
                label_class(level),
                Point(left - margin + 6.0, area.centre().1),
                label,
            );
        }
        fill(&mut layer, level, widest, &|index| {
            let offset = f64::from(index % level.group) + 0.5 - f64::from(level.group) / 2.0;
            Rect::around(
                node(row, index) + Point(cell * offset, 0.0),
                cell - 1.0,
                24.0,
            )
        });
        canvas.group("", 0, layer);
        hover = hover.or(jump(area, stage.pointer, level.step, Vec::new()));
    }
    hover::finish(
        canvas,
        36.0 + LEVEL_PITCH * (levels.len() - 1) as f64,
        hover,
        stage,
    )
}

/// As many frames as fit, a page at a time.
pub fn storyboard(frames: &[Snapshot], stage: &Stage) -> Drawing {
    let (columns, widest) = (frames[0].group, values::widest(&frames[0].values));
    let grid = Point(
        columns.into(),
        (frames[0].values.len() as u32 / columns).into(),
    );
    let room = Point(stage.width, stage.height - 20.0);
    let arrange = |scale: f64| {
        let across = (scale * 24.0)
            .max(widest + 4.0 * scale)
            .min((room.0 - 14.0) / grid.0);
        let cell = Point(across, ((room.1 - 30.0) / grid.1).min(21.0 * scale));
        let least = Point(
            (cell.0 * grid.0 + 14.0).max(72.0),
            cell.1 * grid.1 + CAPTION + 10.0,
        );
        let across = ((room.0 / least.0) as usize).clamp(1, frames.len());
        (
            cell,
            least,
            across,
            across * ((room.1 / least.1) as usize).max(1),
        )
    };
    let mut all_at_once = [1.5, 1.2, 1.0, 0.85]
        .map(arrange)
        .into_iter()
        .filter(|(.., fit)| *fit >= frames.len());
    let (cell, least, across, per_page) = all_at_once.next().unwrap_or(arrange(0.85));
    let current = frames
        .iter()
        .position(|frame| frame.progress == Progress::Current)
        .unwrap_or(0);
    let first = (current / per_page * per_page).min(frames.len().saturating_sub(per_page));
    let (mut canvas, mut hover, width) = (Canvas::default(), None, room.0 / across as f64);
    for (place, frame) in frames[first..].iter().take(per_page).enumerate() {
        let mut layer = Canvas::default();
        let area = Rect::new(
            width * (place % across) as f64,
            least.1 * (place / across) as f64,
            width,
            least.1,
        );
        if frame.progress == Progress::Current {
            layer.rect("current", area.inset(1.0), 8.0);
        }
        let corner = Point(
            area.centre().0 - cell.0 * grid.0 / 2.0,
            area.y + CAPTION + 3.0,
        );
        let caption = Point(area.centre().0, area.y + 12.0);
        layer.text(
            ["middle ", label_class(frame)].concat(),
            caption,
            stage.words.text(&frame.label),
        );
        fill(&mut layer, frame, widest, &|index| {
            let at = corner
                + Point(
                    cell.0 * f64::from(index % columns),
                    cell.1 * f64::from(index / columns),
                );
            Rect::new(at.0, at.1, cell.0, cell.1).inset(0.75)
        });
        canvas.group("", 0, layer);
        hover = hover.or(jump(area, stage.pointer, frame.step, Vec::new()));
    }
    hover::finish(
        canvas,
        least.1 * frames.len().min(per_page).div_ceil(across) as f64,
        hover,
        stage,
    )
}
