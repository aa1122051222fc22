//! Values flowing down through rows of operations. A row too crowded to draw becomes a band.

use super::canvas::{Canvas, Path, Point, Rect, text_width};
use super::stage::{Drawing, Stage};
use lockstep_protocol::{Tree, TreeCell, TreeRow, msg, number};

/// Up to this many columns, the picture scrolls rather than hide its values.
const ALWAYS_LEGIBLE: u32 = 16;
const TOP: f64 = 20.0;

struct Layout {
    left: f64,
    /// Of the cells' area, and of the whole picture.
    span: f64,
    width: f64,
    columns: f64,
    pitch: f64,
    /// Rows are tall enough for two lines of label.
    roomy: bool,
}

impl Layout {
    fn new(tree: &Tree, stage: &Stage) -> Self {
        let pitch = ((stage.height - TOP) / tree.rows.len() as f64)
            .clamp(18.0, 92.0)
            .min(stage.width / 5.0);
        let roomy = pitch >= 36.0 && stage.width > 480.0;
        let widest = |text: &dyn Fn(&TreeRow) -> String| {
            tree.rows
                .iter()
                .map(|row| text_width(&text(row)))
                .fold(0.0, f64::max)
        };
        let (label, caption) = (
            1.1 * widest(&|row| stage.words.text(&row.label)),
            widest(&|row| stage.words.text(&row.caption)),
        );
        let left = 12.0 + if roomy { label.max(caption) } else { label };
        let columns = f64::from(tree.columns);
        let mut span = stage.width - left - 4.0;
        if tree.columns <= ALWAYS_LEGIBLE {
            span = span.max(columns * (tree.rows.iter().map(pill_width).fold(0.0, f64::max) + 2.0));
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
        Point(
            self.left + self.span * f64::from(cell.column) / self.columns,
            self.y(row),
        )
    }

    /// The least distance between a row's cells.
    fn spacing(&self, row: &TreeRow) -> f64 {
        let gaps = row
            .cells
            .windows(2)
            .map(|pair| f64::from(pair[1].column - pair[0].column));
        gaps.fold(self.columns, f64::min) * self.span / self.columns
    }
}

fn label(cell: &TreeCell) -> String {
    let digits = if cell.computed || !cell.sources.is_empty() {
        number::data
    } else {
        number::as_typed
    };
    cell.value.map(digits).unwrap_or_default()
}

fn pill_width(row: &TreeRow) -> f64 {
    row.cells
        .iter()
        .map(|cell| text_width(&label(cell)) + 10.0)
        .fold(24.0, f64::max)
}

pub fn draw(tree: &Tree, stage: &Stage) -> Drawing {
    let layout = Layout::new(tree, stage);
    let size = Point(
        layout.width,
        layout.y(tree.rows.len() - 1) + layout.pitch.min(44.0) / 2.0 + 2.0,
    );
    let cells = || {
        tree.rows.iter().enumerate().flat_map(|(row, entry)| {
            entry
                .cells
                .iter()
                .enumerate()
                .map(move |(index, cell)| (row, index, cell))
        })
    };
    let reach = |row: usize| layout.spacing(&tree.rows[row]).min(48.0);
    let hovered = cells().find(|&(row, _, cell)| {
        Rect::around(layout.at(row, cell), reach(row), layout.pitch.min(32.0)).holds(stage.pointer)
    });
    let lit = ancestry(tree, hovered.map(|(row, index, _)| (row, index)));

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
        canvas.group(if row.current { "landing" } else { "" }, 0, layer);
    }
    let mut overlay = Canvas::default();
    if let Some((
        row,
        _,
        cell @ TreeCell {
            value: Some(value),
            pe: Some(pe),
            ..
        },
    )) = hovered
    {
        let text = stage.words.text(&msg!(
            "tree.holds",
            pe = pe.to_string(),
            value = number::typeset(&number::plain_data(*value))
        ));
        overlay.tooltip(layout.at(row, cell), size, vec![("", text)]);
    }
    canvas.group("", 0, overlay);
    Drawing::new(canvas, size.0, size.1)
}

/// For each cell, whether the hovered cell's value comes from it.
fn ancestry(tree: &Tree, hovered: Option<(usize, usize)>) -> Vec<Vec<bool>> {
    let mut lit: Vec<Vec<bool>> = tree
        .rows
        .iter()
        .map(|row| vec![false; row.cells.len()])
        .collect();
    if let Some((last, index)) = hovered {
        lit[last][index] = true;
        for row in (1..=last).rev() {
            for (index, cell) in tree.rows[row].cells.iter().enumerate() {
                for &source in &cell.sources {
                    lit[row - 1][usize::from(source)] |= lit[row][index];
                }
            }
        }
    }
    lit
}

fn heading(canvas: &mut Canvas, layout: &Layout, index: usize, row: &TreeRow, stage: &Stage) {
    let y = layout.y(index);
    let stripe = Rect::around(
        Point(layout.width / 2.0, y),
        layout.width,
        layout.pitch.min(44.0),
    );
    canvas.rect(if row.current { "current" } else { "unseen" }, stripe, 6.0);
    let class = if row.reached { "strong" } else { "quiet" };
    canvas.text(
        class,
        Point(6.0, if layout.roomy { y - 8.0 } else { y }),
        stage.words.text(&row.label),
    );
    if layout.roomy {
        canvas.text("quiet", Point(6.0, y + 8.0), stage.words.text(&row.caption));
    }
}

/// The PEs' names, over the first row that has one cell for each.
fn owners(canvas: &mut Canvas, tree: &Tree, layout: &Layout) {
    let Some(row) = tree
        .rows
        .iter()
        .find(|row| row.cells.first().is_some_and(|cell| cell.pe.is_some()))
    else {
        return;
    };
    let spacing = layout.spacing(row);
    for (pe, cell) in (0..)
        .zip(&row.cells)
        .take_while(|(pe, cell)| cell.pe == Some(*pe) && spacing >= 17.0)
    {
        let name = if spacing >= 34.0 {
            format!("PE{pe}")
        } else {
            pe.to_string()
        };
        canvas.text("middle small quiet", Point(layout.at(0, cell).0, 8.0), name);
    }
}

fn edges(canvas: &mut Canvas, tree: &Tree, layout: &Layout, lit: &[Vec<bool>], animated: bool) {
    let classes = ["edge ahead", "edge spare", "edge", "edge lit"];
    let mut paths: [Path; 4] = Default::default();
    let (mut moving, mut step) = (Canvas::default(), 0);
    for (index, row) in tree.rows.iter().enumerate().skip(1) {
        for (cell, &lit) in row.cells.iter().zip(&lit[index]) {
            for (nth, &source) in cell.sources.iter().enumerate() {
                let mut edge = Path::default();
                edge.flow(
                    layout.at(index - 1, &tree.rows[index - 1].cells[usize::from(source)]),
                    layout.at(index, cell),
                );
                paths[if lit {
                    3
                } else {
                    usize::from(row.reached) + usize::from(row.reached && cell.needed)
                }]
                .append(&edge);
                if animated && row.current && cell.computed {
                    moving.path_with(
                        "traveller".into(),
                        edge,
                        &[("pathLength", 1.0), ("stroke-width", 9.0)],
                    );
                    step = step.max(100 * index + nth);
                }
            }
        }
    }
    classes
        .into_iter()
        .zip(paths)
        .for_each(|(class, path)| canvas.path(class, path));
    canvas.group("", step as u32, moving);
}

fn nodes(layout: &Layout, index: usize, row: &TreeRow, lit: &[bool]) -> Canvas {
    let mut canvas = Canvas::default();
    let (spacing, needed) = (layout.spacing(row), pill_width(row));
    let height = (layout.pitch - 2.0).min(28.0);
    for (cell, &lit) in row.cells.iter().zip(lit) {
        let at = layout.at(index, cell);
        let kind = match cell {
            TreeCell { value: None, .. } => "cell ahead",
            TreeCell {
                computed: true,
                needed: true,
                ..
            } => "cell computed",
            TreeCell { computed: true, .. } => "cell spare",
            _ => "cell",
        };
        let class = [kind, if lit { " lit" } else { "" }].concat();
        if needed <= spacing {
            canvas.rect(
                class,
                Rect::around(at, needed.max(spacing.min(44.0) - 6.0), height),
                height / 2.0,
            );
            canvas.text(
                if kind == "cell computed" {
                    "middle inverse"
                } else {
                    "middle"
                },
                at,
                label(cell),
            );
        } else {
            canvas.circle(class, at, (spacing / 2.0 - 1.0).clamp(2.0, 6.0));
        }
    }
    canvas
}

fn band(layout: &Layout, index: usize, row: &TreeRow, stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    let whole = Rect::around(
        Point(layout.left + layout.span / 2.0, layout.y(index)),
        layout.span,
        (layout.pitch - 3.0).min(24.0),
    );
    canvas.rect("pool", whole, 3.0);
    let busy = whole.width * f64::from(row.busy) * f64::from(u8::from(row.reached));
    canvas.rect(
        "band",
        Rect {
            x: whole.x + whole.width - busy,
            width: busy,
            ..whole
        },
        3.0,
    );
    canvas.text("middle", whole.centre(), stage.words.text(&row.caption));
    canvas
}
