//! The 2 × 2 switches of a wiring, and clicks on them.

use super::layout::Layout;
use crate::panels::canvas::{Canvas, Path, Point, Rect};
use crate::panels::hover::Hover;
use crate::panels::stage::Stage;
use lockstep_protocol::Edit;
use lockstep_protocol::schematics::switching::{Board, Switch, Wiring};

pub fn draw(
    picture: &Wiring,
    board: &Board,
    layout: &Layout,
    stage: &Stage,
    hover: &mut Option<Hover>,
) -> Canvas {
    let (mut canvas, mut inside) = (Canvas::default(), Path::default());
    let stages = &picture.columns[..picture.columns.len() - 1];
    for (index, column) in stages.iter().enumerate() {
        let is_current = index + 1 == picture.reached as usize;
        let class = if is_current { "switch now" } else { "switch" };
        if column.switches.is_empty() {
            let top = layout.entry(index, 0);
            canvas.rect(
                class,
                Rect::new(
                    top.0,
                    top.1 - 2.0,
                    layout.switch_width,
                    layout.bottom() - top.1 + 4.0,
                ),
                2.0,
            );
        }
        for (number, switch) in (0..).zip(&column.switches) {
            let rect = layout.switch(index, number);
            canvas.rect(
                if column.clashes.contains(&number) {
                    "switch clash"
                } else {
                    class
                },
                rect,
                (0.2 * layout.pitch).min(6.0),
            );
            for (output, input) in (0..).zip(switch.feeding.into_iter().flatten()) {
                inside.line(
                    layout.entry(index, 2 * number + u16::from(input)),
                    layout.exit(index, 2 * number + output),
                );
            }
            if rect.holds(stage.pointer) {
                *hover = Some(Hover {
                    at: rect.centre(),
                    details: vec![switch.detail.clone()],
                    edits: turned(board, switch),
                });
                canvas.rect("spotlight", rect, 4.0);
            }
        }
    }
    canvas.path("wire arrow", inside);
    canvas
}

/// The numbers of the lines, where they leave each switch.
pub fn names(picture: &Wiring, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    // The words cover the numbers of the stage that they have just left.
    let covered = picture.reached as usize
        * usize::from(picture.reached as usize + 1 < picture.columns.len());
    let has_room =
        |index: usize| layout.is_roomy() && layout.spacing() > 80.0 && index + 1 != covered;
    for (index, column) in picture
        .columns
        .iter()
        .enumerate()
        .filter(|(index, _)| has_room(*index))
    {
        for (position, name) in (0..).zip(&column.names) {
            canvas.text(
                "small quiet line-name",
                layout.exit(index, position) + Point(3.0, -8.0),
                name.to_string(),
            );
        }
    }
    canvas
}

fn turned(board: &Board, switch: &Switch) -> Vec<Edit> {
    let (at, mut signals) = (switch.signal as usize, board.signals.clone());
    let next = board
        .symbols
        .find(&signals[at..=at])
        .map_or(0, |now| (now + 1) % board.symbols.len());
    signals.replace_range(at..=at, &board.symbols[next..=next]);
    board
        .edits
        .iter()
        .cloned()
        .chain([Edit::set("signals", signals)])
        .collect()
}
