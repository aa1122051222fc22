//! The 2 × 2 switches of a wiring, and clicks on them.

use super::layout::Layout;
use crate::panels::canvas::{Canvas, Hover, Path, Point, Rect, Stage};
use lockstep_protocol::Edit;
use lockstep_protocol::switching::{Board, Switch, Wiring};

/// Draws the switches, if there are any, and returns the hover of the one under the pointer.
pub fn draw(
    canvas: &mut Canvas,
    picture: &Wiring,
    layout: &Layout,
    stage: &Stage,
) -> Option<Hover> {
    let board = picture.board.as_ref()?;
    let (_outputs, stages) = picture.columns.split_last()?;
    let mut hover = None;
    let mut connections = Path::default();
    for (index, column) in stages.iter().enumerate() {
        let is_current = index + 1 == picture.reached as usize;
        let class = if is_current { "switch now" } else { "switch" };
        // A network too large for its switches to be drawn has one box for each stage.
        if column.switches.is_empty() {
            let Point { x, y } = layout.entry(index, 0);
            let height = layout.bottom() - y + 4.0;
            canvas.rect(
                class,
                Rect::new(x, y - 2.0, layout.switch_width, height),
                2.0,
            );
        }
        for (number, switch) in (0..).zip(&column.switches) {
            let rect = layout.switch(index, number);
            let class = if column.clashes.contains(&number) {
                "switch clash"
            } else {
                class
            };
            canvas.rect(class, rect, (0.2 * layout.pitch).min(6.0));
            if let Some(feeding) = &switch.feeding {
                for (output, &input) in (0..).zip(feeding) {
                    let from = layout.entry(index, 2 * number + u16::from(input));
                    connections.line(from, layout.exit(index, 2 * number + output));
                }
            }
            if stage.points_at(rect) {
                hover = Some(Hover::clickable(
                    rect.centre(),
                    &switch.detail,
                    &turned(board, switch),
                ));
                canvas.rect("spotlight", rect, 4.0);
            }
        }
    }
    canvas.path("wire arrow", connections);
    hover
}

/// The numbers of the lines, where they leave each switch.
pub fn line_names(picture: &Wiring, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    if !layout.is_roomy() || layout.spacing <= 80.0 {
        return canvas;
    }
    let reached = picture.reached as usize;
    let is_under_way = reached + 1 < picture.columns.len();
    for (index, column) in picture.columns.iter().enumerate() {
        // The words cover the numbers of the stage that they have just left.
        if is_under_way && index + 1 == reached {
            continue;
        }
        for (position, name) in (0..).zip(&column.names) {
            let at = layout.exit(index, position) + Point::new(3.0, -8.0);
            canvas.text("small quiet line-name", at, name.to_string());
        }
    }
    canvas
}

/// The edits that turn a switch to its next setting.
fn turned(board: &Board, switch: &Switch) -> Vec<Edit> {
    let symbols = board.symbols.as_bytes();
    let mut signals = String::new();
    for (index, mut signal) in (0..).zip(board.signals.bytes()) {
        if index == switch.signal {
            let now = symbols.iter().position(|&symbol| symbol == signal);
            signal = symbols[now.map_or(0, |now| (now + 1) % symbols.len())];
        }
        signals.push(signal.into());
    }
    let mut edits = board.edits.clone();
    edits.push(Edit::set("signals", signals));
    edits
}
