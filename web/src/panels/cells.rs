//! A memory or a matrix as a grid of cells. It scrolls sideways rather than squeeze its text.

use super::canvas::{
    Canvas, Drawing, Legend, Looks, Path, Point, Rect, Stage, mark_class, text_width, widest,
};
use super::slots;
use lockstep_protocol::Mark;
use lockstep_protocol::cells::{Cell, Cells, Heading};

/// The height of the columns' headings.
const HEAD: f64 = 22.0;
/// Banks beyond this many share hues. Their numbers still tell them apart.
const HUES: u32 = 12;
/// Registers and memory are set close, so that they fit under a lab's main picture.
const CLOSE_PITCH: f64 = 20.0;

struct Layout {
    first_slot: Rect,
    /// How many cells a line has, if they flow.
    across: Option<usize>,
    /// The cells are coloured by their banks.
    is_banked: bool,
}

/// Whether the grid shows registers or memory.
fn has_slots(grid: &Cells) -> bool {
    let mut cells = grid.rows.iter().flat_map(|(_, cells)| cells);
    cells.any(|cell| cell.slot.is_some())
}

/// About how high a panel of registers or memory is, with its title.
pub fn fixed_height(grid: &Cells) -> Option<i32> {
    const TITLE: f64 = 46.0;
    const USUAL_ACROSS: usize = 6;
    if !has_slots(grid) {
        return None;
    }
    let lines = if grid.columns.is_empty() {
        grid.rows[0].1.len().div_ceil(USUAL_ACROSS)
    } else {
        1 + grid.rows.len() + usize::from(!grid.legend.is_empty())
    };
    Some((TITLE + CLOSE_PITCH * lines as f64) as i32)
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
        if grid.columns.is_empty() {
            let width = least_width + 6.0;
            return Self {
                first_slot: Rect::new(0.0, 0.0, width, CLOSE_PITCH),
                across: Some((((stage.width - 1.0) / width) as usize).max(1)),
                is_banked,
            };
        }
        let even_width = (stage.width - left - 1.0) / grid.columns.len() as f64;
        let width = even_width.min(96.0).max(least_width);
        let even_height = (stage.height - HEAD - 24.0) / grid.rows.len() as f64;
        let height = if is_banked {
            even_height.min(width).max(20.0)
        } else if has_slots(grid) {
            CLOSE_PITCH
        } else {
            23.0
        };
        Self {
            first_slot: Rect::new(left, HEAD, width, height),
            across: None,
            is_banked,
        }
    }

    /// A cell, with the gap around it.
    fn slot(&self, row: usize, column: usize) -> Rect {
        if let Some(across) = self.across {
            return self.first_slot.in_grid(column, across);
        }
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
    let past_end = match (layout.across, placed.last()) {
        (Some(_), Some((_, last))) => Point::new(last.right(), last.bottom()),
        _ => {
            let slot = layout.slot(grid.rows.len(), grid.columns.len());
            Point::new(slot.x, slot.y)
        }
    };
    let bottom = Legend::of_marks(&mut canvas, past_end.y + 6.0, &grid.legend, stage);

    let mut drawing = Drawing::new(canvas, stage.width.max(past_end.x + 1.0), bottom);
    if let Some(heading) = hovered_heading {
        drawing.edit_on_click(&heading.edits);
    } else if let Some((cell, slot)) = hovered {
        drawing.edit_on_click(&cell.edits);
        drawing.open_on_click(cell.slot.as_ref());
        if let Some(detail) = slots::tooltip(cell.slot.as_ref(), cell.detail.clone()) {
            drawing.tooltip(slot.centre(), vec![("", stage.words.text(&detail))]);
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
        slots::mark_if_edited(&mut outlines, cell.slot.as_ref(), rect);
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
