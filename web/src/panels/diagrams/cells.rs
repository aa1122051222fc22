//! A memory or a matrix as a grid of cells. It scrolls sideways rather than squeeze its text.

use crate::panels::canvas::{Canvas, Point, Rect, text_width};
use crate::panels::marks::{Looks, legend, mark_class};
use crate::panels::stage::{Drawing, Stage, editing};
use lockstep_protocol::Edit;
use lockstep_protocol::diagrams::{Cells, Mark};

const HEAD: f64 = 22.0;
/// Banks beyond this share hues; their numbers still tell them apart.
const HUES: u32 = 12;

pub fn draw(cells: &Cells, stage: &Stage) -> Drawing {
    let words = stage.words;
    let column_labels: Vec<String> = cells
        .columns
        .iter()
        .map(|heading| words.text(&heading.label))
        .collect();
    let row_labels: Vec<String> = cells
        .rows
        .iter()
        .map(|(heading, _)| words.text(&heading.label))
        .collect();
    let all = || {
        (0..).zip(&cells.rows).flat_map(|(row, (_, cells))| {
            (0..)
                .zip(cells)
                .map(move |(column, cell)| (row, column, cell))
        })
    };
    let left = row_labels
        .iter()
        .map(|label| text_width(label))
        .fold(0.0, f64::max)
        + 12.0;
    let least = all()
        .map(|(.., cell)| text_width(&words.value(&cell.value)) + 8.0)
        .chain(
            column_labels
                .iter()
                .map(|label| 0.9 * text_width(label) + 3.0),
        )
        .fold(20.0, f64::max);
    let (columns, rows) = (cells.columns.len() as f64, cells.rows.len() as f64);
    let across = ((stage.width - left - 1.0) / columns).min(96.0).max(least);
    let banked = all().any(|(.., cell)| cell.bank.is_some());
    let down = if banked {
        ((stage.height - HEAD - 24.0) / rows).min(across).max(20.0)
    } else {
        23.0
    };
    let slot = |row: u32, column: u32| {
        Rect::new(
            left + across * f64::from(column),
            HEAD + down * f64::from(row),
            across,
            down,
        )
    };
    let inset = |slot: Rect| Rect::around(slot.centre(), slot.width - 3.0, slot.height - 3.0);
    let hovered = all().find(|&(row, column, _)| slot(row, column).holds(stage.pointer));

    let (mut canvas, mut labels, mut overlay) = <(Canvas, Canvas, Canvas)>::default();
    let mut click: Option<&Vec<Edit>> = hovered.map(|(.., cell)| &cell.edits);
    let tops = (0..)
        .zip(&cells.columns)
        .zip(column_labels)
        .map(|((column, heading), label)| {
            (
                Rect {
                    y: 0.0,
                    height: HEAD,
                    ..slot(0, column)
                },
                heading,
                label,
            )
        });
    let sides = (0..)
        .zip(&cells.rows)
        .zip(row_labels)
        .map(|((row, (heading, _)), label)| {
            (
                Rect {
                    x: 0.0,
                    width: left,
                    ..slot(row, 0)
                },
                heading,
                label,
            )
        });
    for (rect, heading, label) in tops.chain(sides) {
        let (class, at) = if rect.x > 0.0 {
            ("middle small quiet", rect.centre())
        } else {
            ("end quiet", Point(left - 8.0, rect.centre().1))
        };
        labels.text(class, at, label);
        if rect.holds(stage.pointer) && !heading.edits.is_empty() {
            overlay.rect("spotlight", inset(rect), 4.0);
            click = Some(&heading.edits);
        }
    }
    let mut looks = Looks::default();
    for (row, column, cell) in all() {
        let (look, rect) = (
            (cell.mark, cell.bank.map(|bank| bank % HUES)),
            inset(slot(row, column)),
        );
        looks.add(look, rect);
        let class = match cell.mark {
            Mark::Masked => "middle quiet",
            Mark::Read | Mark::Conflict if banked => "middle strong",
            _ => "middle",
        };
        labels.text(class, rect.centre(), words.value(&cell.value));
        if cell.bank.is_some() && hovered.is_some_and(|(.., other)| other.bank == cell.bank) {
            overlay.rect("spotlight", rect, 0.0);
        }
    }
    let mut fills = Canvas::default();
    for ((mark, hue), path) in looks.0 {
        fills.path(
            hue.map_or(mark_class(mark).to_owned(), |hue| {
                format!("{} bank bank-{hue}", mark_class(mark))
            }),
            path,
        );
    }
    canvas.group("", 0, fills);
    canvas.group("", 0, labels);
    let size = Point(
        stage.width.max(left + across * columns + 1.0),
        legend(&mut canvas, HEAD + down * rows + 6.0, &cells.legend, stage),
    );
    if let Some((row, column, Some(detail))) =
        hovered.map(|(row, column, cell)| (row, column, &cell.detail))
    {
        overlay.tooltip(
            slot(row, column).centre(),
            size,
            vec![("", words.text(detail))],
        );
    }
    canvas.group("", 0, overlay);
    let click = click.cloned().and_then(editing);
    Drawing {
        click,
        ..Drawing::new(canvas, size.0, size.1)
    }
}
