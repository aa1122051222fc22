//! A memory or a matrix as a grid of cells. It scrolls sideways rather than squeeze its text.

use super::canvas::{
    Canvas, Drawing, Legend, Looks, Path, Point, Rect, Stage, mark_class, text_width, widest,
};
use lockstep_protocol::Mark;
use lockstep_protocol::cells::{Cell, Cells, Heading};

/// The height of the columns' headings.
const HEAD: f64 = 22.0;
/// Banks beyond this many share hues. Their numbers still tell them apart.
const HUES: u32 = 12;

struct Layout {
    first_slot: Rect,
    /// The cells are coloured by their banks.
    is_banked: bool,
}

impl Layout {
    fn new(grid: &Cells, stage: &Stage) -> Self {
        let left = widest(&grid.rows, |(heading, _)| stage.measure(&heading.label)) + 12.0;
        let widest_heading = widest(&grid.columns, |heading| stage.measure(&heading.label));
        let mut least_width = (0.9 * widest_heading + 3.0).max(20.0);
        let mut is_banked = false;
        for (_, cells) in &grid.rows {
            for cell in cells {
                least_width = least_width.max(text_width(&stage.words.value(&cell.value)) + 8.0);
                is_banked |= cell.bank.is_some();
            }
        }
        let even_width = (stage.width - left - 1.0) / grid.columns.len() as f64;
        let width = even_width.min(96.0).max(least_width);
        let even_height = (stage.height - HEAD - 24.0) / grid.rows.len() as f64;
        let height = if is_banked {
            even_height.min(width).max(20.0)
        } else {
            23.0
        };
        Self {
            first_slot: Rect::new(left, HEAD, width, height),
            is_banked,
        }
    }

    /// A cell, with the gap around it.
    fn slot(&self, row: usize, column: usize) -> Rect {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.first_slot;
        Rect::new(
            x + width * column as f64,
            y + height * row as f64,
            width,
            height,
        )
    }
}

pub fn draw(grid: &Cells, stage: &Stage) -> Drawing {
    let layout = Layout::new(grid, stage);
    let mut placed = Vec::new();
    for (row, (_, cells)) in grid.rows.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            placed.push((cell, layout.slot(row, column)));
        }
    }
    let hovered = placed.iter().find(|(_, slot)| stage.points_at(*slot));
    let lit_bank = hovered.and_then(|(cell, _)| cell.bank);

    let mut canvas = Canvas::default();
    let hovered_heading = headings(&mut canvas, grid, &layout, stage);
    contents(&mut canvas, &placed, &layout, lit_bank, stage);
    let past_end = layout.slot(grid.rows.len(), grid.columns.len());
    let bottom = Legend::of_marks(&mut canvas, past_end.y + 6.0, &grid.legend, stage);

    let mut drawing = Drawing::new(canvas, stage.width.max(past_end.x + 1.0), bottom);
    if let Some(heading) = hovered_heading {
        drawing.edit_on_click(&heading.edits);
    } else if let Some((cell, slot)) = hovered {
        drawing.edit_on_click(&cell.edits);
        if let Some(detail) = &cell.detail {
            drawing.tooltip(slot.centre(), vec![("", stage.words.text(detail))]);
        }
    }
    drawing
}

/// Draws the headings, and returns the one that a click would act on.
fn headings<'a>(
    canvas: &mut Canvas,
    grid: &'a Cells,
    layout: &Layout,
    stage: &Stage,
) -> Option<&'a Heading> {
    let mut layer = Canvas::default();
    let mut hovered = None;
    let mut add = |heading: &'a Heading, rect: Rect, class: &'static str, at: Point| {
        layer.text(class, at, stage.words.text(&heading.label));
        if stage.points_at(rect) && !heading.edits.is_empty() {
            layer.rect("spotlight", rect.inset(1.5), 4.0);
            hovered = Some(heading);
        }
    };
    for (column, heading) in grid.columns.iter().enumerate() {
        let rect = layout.slot(0, column).with_y(0.0, HEAD);
        add(heading, rect, "middle small quiet", rect.centre());
    }
    for (row, (heading, _)) in grid.rows.iter().enumerate() {
        let rect = layout.slot(row, 0).with_x(0.0, layout.first_slot.x);
        add(
            heading,
            rect,
            "end quiet",
            rect.right_middle() - Point::new(8.0, 0.0),
        );
    }
    canvas.layer(layer);
    hovered
}

fn contents(
    canvas: &mut Canvas,
    placed: &[(&Cell, Rect)],
    layout: &Layout,
    lit_bank: Option<u32>,
    stage: &Stage,
) {
    let mut looks = Looks::default();
    let mut values = Canvas::default();
    let mut outlines = Canvas::default();
    for (cell, slot) in placed {
        let rect = slot.inset(1.5);
        looks
            .path(cell.mark, cell.bank.map(|bank| bank % HUES))
            .rect(rect);
        let class = match cell.mark {
            Mark::Masked => "middle quiet",
            Mark::Read | Mark::Conflict if layout.is_banked => "middle strong",
            _ => "middle",
        };
        let value = stage.words.value(&cell.value);
        if cell.has_advanced {
            let mut piece = Canvas::default();
            piece.text(class, rect.centre(), value);
            let mut before = rect.centre();
            before.x = (before.x - slot.width).max(layout.first_slot.x);
            values.slide(Path::through(&[before, rect.centre()]), piece);
        } else {
            values.text(class, rect.centre(), value);
        }
        if lit_bank.is_some() && cell.bank == lit_bank {
            outlines.rect("spotlight", rect, 0.0);
        }
    }
    let mut fills = Canvas::default();
    for (look, path) in looks.0 {
        let mark = mark_class(look.mark);
        match look.hue {
            Some(hue) => fills.path(format!("{mark} bank bank-{hue}"), path),
            None => fills.path(mark, path),
        }
    }
    canvas.layer(fills);
    canvas.layer(values);
    canvas.layer(outlines);
}
