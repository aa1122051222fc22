//! An array as a heat map, with this step's reads and writes.

use crate::panels::canvas::{Canvas, LINE, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::marks::{Looks, heat_of, scale};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::gpu::Heat;
use lockstep_protocol::{Arg, Mark, Msg, msg, number};

pub fn draw(picture: &Heat, stage: &Stage) -> Drawing {
    let cells = &picture.cells[..picture.cells.len().min(Heat::MOST_CELLS)];
    let columns = picture.columns.max(1) as usize;
    let rows = cells.len().div_ceil(columns).max(1);
    let start = |cell: usize| picture.first + picture.span * cell as u64;
    let row_label = |row: usize| number::readable(start(row * columns) as f64);
    let left = 0.88 * text_width(&row_label(rows - 1)) + 8.0;
    let across = ((stage.width - left - 1.0) / columns as f64).min(72.0);
    let down = ((stage.height - 2.0 * LINE) / rows as f64)
        .min(across)
        .min(26.0);
    let margin = if across.min(down) < 10.0 { 0.3 } else { 0.8 };
    let slot = |cell: usize| {
        Rect::new(
            left + across * (cell % columns) as f64,
            1.0 + down * (cell / columns) as f64,
            across,
            down,
        )
    };
    let finite = cells
        .iter()
        .filter_map(|cell| cell.value)
        .filter(|value| value.is_finite());
    let range = finite
        .map(|value| (value, value))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));

    let mut looks = Looks::default();
    let [mut canvas, mut fills, mut labels, mut touches] = <[Canvas; 4]>::default();
    // Either every number is printed or none is, so that the map does not look patchy.
    let printed = |value: Option<f64>| {
        Some(value.map_or_else(String::new, number::readable))
            .filter(|text| 0.88 * text_width(text) + 3.0 <= across)
    };
    let texts: Option<Vec<String>> = cells
        .iter()
        .map(|cell| printed(cell.value).filter(|_| down >= 13.0))
        .collect();
    for (index, cell) in cells.iter().enumerate() {
        let heat = cell
            .value
            .filter(|value| value.is_finite())
            .zip(range)
            .map(|(value, range)| heat_of(value, range));
        looks.add(
            (
                if cell.value.is_some() {
                    Mark::Plain
                } else {
                    Mark::Unused
                },
                heat,
            ),
            slot(index).inset(margin),
        );
        touch(&mut touches, cell.mark, slot(index).inset(margin));
    }
    for ((mark, heat), path) in looks.0 {
        let unheated = if mark == Mark::Unused {
            "unwritten"
        } else {
            "is-conflict"
        };
        fills.path(
            heat.map_or(unheated.to_owned(), |heat| format!("heat heat-{heat}")),
            path,
        );
    }
    for row in (0..rows).step_by(((13.0 / down).ceil() as usize).next_power_of_two()) {
        labels.text(
            "end small quiet",
            Point(left - 5.0, slot(row * columns).centre().1),
            row_label(row),
        );
    }
    for (index, text) in texts.into_iter().flatten().enumerate() {
        labels.text("middle small", slot(index).centre(), text);
    }
    let hovered = (0..cells.len()).find(|&index| slot(index).holds(stage.pointer));
    hovered
        .into_iter()
        .for_each(|index| touches.rect("spotlight", slot(index), 1.0));
    [fills, labels, touches]
        .into_iter()
        .for_each(|layer| canvas.group("", 0, layer));

    let top = down * rows as f64 + 7.0;
    range
        .into_iter()
        .for_each(|range| _ = scale(&mut canvas, top, range));
    let entries = ["mark.read", "mark.written", "heat.unwritten"].map(|key| stage.words.get(key));
    let bottom = canvas.legend(
        top + LINE - 1.0,
        stage.width,
        entries.into(),
        &|canvas, index, rect| match index {
            2 => canvas.rect("unwritten", rect, 0.0),
            _ => touch(canvas, [Mark::Read, Mark::Written][index], rect),
        },
    );
    let hover = hovered.map(|index| {
        let (cell, first) = (&cells[index], start(index));
        let last = (first + picture.span).min(picture.end).saturating_sub(1);
        let detail = if last > first {
            msg!("heat.elements", last = last.to_string())
        } else {
            msg!("heat.element")
        };
        let value = cell
            .value
            .map_or(Msg::new("heat.unwritten").into(), Arg::from);
        let detail = detail
            .with("name", &*picture.name)
            .with("first", first.to_string())
            .with("value", value);
        let touched = match cell.mark {
            Mark::Read => Some(msg!("heat.read")),
            Mark::Written => Some(msg!("heat.written")),
            _ => None,
        };
        Hover {
            at: slot(index).centre(),
            details: [detail].into_iter().chain(touched).collect(),
            edits: cell.edits.clone(),
        }
    });
    finish(canvas, bottom, hover, stage)
}

/// An outline, with a folded corner for a write.
fn touch(canvas: &mut Canvas, mark: Mark, rect: Rect) {
    match mark {
        Mark::Read => canvas.rect("touch read", rect.inset(0.5), 3.0),
        Mark::Written => {
            let (corner, side) = (
                Point(rect.x, rect.y),
                (0.7 * rect.width.min(rect.height)).min(8.0),
            );
            let mut fold = Path::default();
            fold.command(
                'M',
                &[corner, corner + Point(side, 0.0), corner + Point(0.0, side)],
            );
            canvas.rect("touch", rect.inset(0.5), 0.0);
            canvas.path("block alternate", fold);
        }
        _ => {}
    }
}
