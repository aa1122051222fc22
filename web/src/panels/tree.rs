//! Values flowing down through rows of operations. A row too crowded to draw becomes a band.

use super::canvas::{
    Canvas, Drawing, Path, Point, Rect, Stage, class_if, classes, text_width, widest,
};
use lockstep_protocol::{Tree, TreeCell, TreeRow, msg, number};

/// Up to this many columns, the picture scrolls rather than hide its values.
const ALWAYS_LEGIBLE: u32 = 16;
const TOP: f64 = 20.0;

struct Layout {
    left: f64,
    /// The width of the cells' area.
    span: f64,
    /// The width of the whole picture.
    width: f64,
    columns: f64,
    pitch: f64,
    /// Rows are tall enough for two lines of label.
    roomy: bool,
}

/// Which cell of the tree.
#[derive(Clone, Copy)]
struct Position {
    row: usize,
    index: usize,
}

impl Layout {
    fn new(tree: &Tree, stage: &Stage) -> Self {
        let pitch = ((stage.height - TOP) / tree.rows.len() as f64).clamp(18.0, 92.0);
        let pitch = pitch.min(stage.width / 5.0);
        let roomy = pitch >= 36.0 && stage.width > 480.0;
        let label = 1.1 * widest(&tree.rows, |row| stage.measure(&row.label));
        let caption = widest(&tree.rows, |row| stage.measure(&row.caption));
        let left = 12.0 + if roomy { label.max(caption) } else { label };
        let columns = f64::from(tree.columns);
        let mut span = stage.width - left - 4.0;
        if tree.columns <= ALWAYS_LEGIBLE {
            span = span.max(columns * (widest(&tree.rows, pill_width) + 2.0));
        } else {
            // The total sits in the last column, at the very edge.
            span -= tree.rows.last().map_or(0.0, pill_width) / 2.0;
        }
        Self {
            left,
            span,
            width: stage.width.max(left + span + 4.0),
            columns,
            pitch,
            roomy,
        }
    }

    fn y(&self, row: usize) -> f64 {
        TOP + self.pitch * (row as f64 + 0.5) - (self.pitch / 2.0 - 20.0).max(0.0)
    }

    fn at(&self, row: usize, cell: &TreeCell) -> Point {
        let x = self.left + self.span * f64::from(cell.column) / self.columns;
        Point::new(x, self.y(row))
    }

    /// The least distance between a row's cells.
    fn spacing(&self, row: &TreeRow) -> f64 {
        let mut least = self.columns;
        for pair in row.cells.windows(2) {
            least = least.min(f64::from(pair[1].column - pair[0].column));
        }
        least * self.span / self.columns
    }

    fn pointed(&self, tree: &Tree, stage: &Stage) -> Option<Position> {
        let pointer = stage.pointer?;
        for (row, entry) in tree.rows.iter().enumerate() {
            let width = self.spacing(entry).min(48.0);
            for (index, cell) in entry.cells.iter().enumerate() {
                if Rect::around(self.at(row, cell), width, self.pitch.min(32.0)).contains(pointer) {
                    return Some(Position { row, index });
                }
            }
        }
        None
    }
}

fn label(cell: &TreeCell) -> String {
    match cell.value {
        None => String::new(),
        Some(value) if cell.computed || !cell.sources.is_empty() => number::data(value),
        Some(input) => number::as_typed(input),
    }
}

fn pill_width(row: &TreeRow) -> f64 {
    (widest(&row.cells, |cell| text_width(&label(cell))) + 10.0).max(24.0)
}

pub fn draw(tree: &Tree, stage: &Stage) -> Drawing {
    let layout = Layout::new(tree, stage);
    let hovered = layout.pointed(tree, stage);
    let lit = ancestry(tree, hovered);

    let mut canvas = Canvas::default();
    for (index, row) in tree.rows.iter().enumerate() {
        heading(&mut canvas, &layout, index, row, stage);
    }
    owners(&mut canvas, tree, &layout);
    edges(&mut canvas, tree, &layout, &lit, stage.animated);
    for (index, row) in tree.rows.iter().enumerate() {
        let layer = if row.cells.is_empty() {
            band(&layout, index, row, stage)
        } else {
            nodes(&layout, index, row, &lit[index])
        };
        canvas.group(class_if(row.current, "landing"), layer);
    }

    let height = layout.y(tree.rows.len() - 1) + layout.pitch.min(44.0) / 2.0 + 2.0;
    let mut drawing = Drawing::new(canvas, layout.width, height);
    if let Some(Position { row, index }) = hovered {
        let cell = &tree.rows[row].cells[index];
        if let (Some(value), Some(pe)) = (cell.value, cell.pe) {
            let value = number::typeset(&number::plain_data(value));
            let detail = msg!("tree.holds", pe = pe.to_string(), value);
            drawing.tooltip(layout.at(row, cell), vec![("", stage.words.text(&detail))]);
        }
    }
    drawing
}

/// For each cell, whether the hovered cell's value comes from it.
fn ancestry(tree: &Tree, hovered: Option<Position>) -> Vec<Vec<bool>> {
    let mut lit = Vec::new();
    for row in &tree.rows {
        lit.push(vec![false; row.cells.len()]);
    }
    let Some(hovered) = hovered else {
        return lit;
    };
    lit[hovered.row][hovered.index] = true;
    for above in (0..hovered.row).rev() {
        for (index, cell) in tree.rows[above + 1].cells.iter().enumerate() {
            for &source in &cell.sources {
                lit[above][usize::from(source)] |= lit[above + 1][index];
            }
        }
    }
    lit
}

fn heading(canvas: &mut Canvas, layout: &Layout, index: usize, row: &TreeRow, stage: &Stage) {
    let y = layout.y(index);
    let middle = Point::new(layout.width / 2.0, y);
    let stripe = Rect::around(middle, layout.width, layout.pitch.min(44.0));
    canvas.rect(if row.current { "current" } else { "unseen" }, stripe, 6.0);
    let class = if row.reached { "strong" } else { "quiet" };
    let label_y = if layout.roomy { y - 8.0 } else { y };
    canvas.text(
        class,
        Point::new(6.0, label_y),
        stage.words.text(&row.label),
    );
    if layout.roomy {
        canvas.text(
            "quiet",
            Point::new(6.0, y + 8.0),
            stage.words.text(&row.caption),
        );
    }
}

/// Writes the PEs' names, over the first row that has one cell for each.
fn owners(canvas: &mut Canvas, tree: &Tree, layout: &Layout) {
    let has_owners = |row: &&TreeRow| row.cells.first().is_some_and(|cell| cell.pe.is_some());
    let Some(row) = tree.rows.iter().find(has_owners) else {
        return;
    };
    let spacing = layout.spacing(row);
    for (pe, cell) in (0..).zip(&row.cells) {
        if cell.pe != Some(pe) || spacing < 17.0 {
            return;
        }
        let prefix = if spacing >= 34.0 { "PE" } else { "" };
        let at = Point::new(layout.at(0, cell).x, 8.0);
        canvas.text("middle small quiet", at, format!("{prefix}{pe}"));
    }
}

fn edges(canvas: &mut Canvas, tree: &Tree, layout: &Layout, lit: &[Vec<bool>], animated: bool) {
    let mut ahead = Path::default();
    let mut spare = Path::default();
    let mut needed = Path::default();
    let mut traced = Path::default();
    let mut travellers = Canvas::default();
    for (index, rows) in tree.rows.windows(2).enumerate() {
        let above = &rows[0];
        let row = &rows[1];
        let room = layout.spacing(above).max(6.0);
        for (cell, &is_lit) in row.cells.iter().zip(&lit[index + 1]) {
            let edges = if is_lit {
                &mut traced
            } else if !row.reached {
                &mut ahead
            } else if cell.needed {
                &mut needed
            } else {
                &mut spare
            };
            for (nth, &source) in cell.sources.iter().enumerate() {
                let source = &above.cells[usize::from(source)];
                let mut edge = Path::default();
                edge.flow(layout.at(index, source), layout.at(index + 1, cell));
                edges.append(&edge);
                // After its first two, a PE takes in the values of its block one at a step.
                let count = cell.sources.len();
                let is_latest = count <= 2 || nth + 1 == count;
                if animated && row.current && cell.computed && is_latest {
                    travellers.carry(edge, &label(source), room);
                }
            }
        }
    }
    canvas.path("edge ahead", ahead);
    canvas.path("edge spare", spare);
    canvas.path("edge", needed);
    canvas.path("edge lit", traced);
    canvas.layer(travellers);
}

/// A row's cells, as pills with their values if those fit, and otherwise as dots.
fn nodes(layout: &Layout, index: usize, row: &TreeRow, lit: &[bool]) -> Canvas {
    let mut canvas = Canvas::default();
    let spacing = layout.spacing(row);
    let least_width = pill_width(row);
    let height = (layout.pitch - 2.0).min(28.0);
    for (cell, &is_lit) in row.cells.iter().zip(lit) {
        let at = layout.at(index, cell);
        let (shape, text) = match cell.value {
            None => ("cell ahead", "middle"),
            Some(_) if cell.computed && cell.needed => ("cell computed", "middle inverse"),
            Some(_) if cell.computed => ("cell spare", "middle"),
            Some(_) => ("cell", "middle"),
        };
        let shape = classes(&[shape, class_if(is_lit, "lit")]);
        if least_width <= spacing {
            let width = least_width.max(spacing.min(44.0) - 6.0);
            canvas.rect(shape, Rect::around(at, width, height), height / 2.0);
            canvas.text(text, at, label(cell));
        } else {
            canvas.circle(shape, at, (spacing / 2.0 - 1.0).clamp(2.0, 6.0));
        }
    }
    canvas
}

/// A crowded row, as the share of the processors that work in it.
fn band(layout: &Layout, index: usize, row: &TreeRow, stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    let centre = Point::new(layout.left + layout.span / 2.0, layout.y(index));
    let whole = Rect::around(centre, layout.span, (layout.pitch - 3.0).min(24.0));
    let busy = if row.reached {
        whole.width * f64::from(row.busy)
    } else {
        0.0
    };
    canvas.rect("pool", whole, 3.0);
    canvas.rect("band", whole.with_x(whole.right() - busy, busy), 3.0);
    canvas.text("middle", centre, stage.words.text(&row.caption));
    canvas
}
