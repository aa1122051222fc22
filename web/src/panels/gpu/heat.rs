//! An array as a heat map, with this step's reads and writes.

use crate::panels::canvas::{
    Canvas, Drawing, Hover, LINE, Legend, Looks, Path, Point, Rect, Stage, heat_class, heat_of,
    heat_scale, label_stride, small_width,
};
use lockstep_protocol::gpu::{Heat, HeatCell};
use lockstep_protocol::{Arg, Body, Mark, msg, number};

/// A lower row has no room for text.
const TEXT_HEIGHT: f64 = 13.0;

struct Layout {
    first_slot: Rect,
    columns: usize,
    rows: usize,
}

impl Layout {
    fn new(picture: &Heat, cells: usize, stage: &Stage) -> Self {
        let columns = picture.columns.max(1) as usize;
        let rows = cells.div_ceil(columns).max(1);
        let left = small_width(&index_label(picture, (rows - 1) * columns)) + 8.0;
        let width = ((stage.width - left - 1.0) / columns as f64).min(72.0);
        let height = ((stage.height - 2.0 * LINE) / rows as f64)
            .min(width)
            .min(26.0);
        Self {
            first_slot: Rect::new(left, 1.0, width, height),
            columns,
            rows,
        }
    }

    fn slot(&self, index: usize) -> Rect {
        self.first_slot.in_grid(index, self.columns)
    }

    fn cell(&self, index: usize) -> Rect {
        let is_tiny = self.first_slot.shorter_side() < 10.0;
        self.slot(index).inset(if is_tiny { 0.3 } else { 0.8 })
    }
}

/// The index in the array of the first element that a cell stands for.
fn first_element(picture: &Heat, cell: usize) -> u64 {
    picture.first + picture.span * cell as u64
}

fn index_label(picture: &Heat, cell: usize) -> String {
    number::readable(first_element(picture, cell) as f64)
}

fn finite_value(cell: &HeatCell) -> Option<f64> {
    cell.value.filter(|value| value.is_finite())
}

/// The least finite value and the greatest, in these cells and those of the twin.
fn range(cells: &[HeatCell], stage: &Stage) -> Option<(f64, f64)> {
    let twins = match stage.twin {
        Some(Body::Heat(twin)) => &twin.cells[..],
        _ => &[],
    };
    let mut range = None;
    for value in cells.iter().chain(twins).filter_map(finite_value) {
        let (low, high) = range.unwrap_or((value, value));
        range = Some((value.min(low), value.max(high)));
    }
    range
}

pub fn draw(picture: &Heat, stage: &Stage) -> Drawing {
    let cells = &picture.cells[..picture.cells.len().min(Heat::MOST_CELLS)];
    let layout = Layout::new(picture, cells.len(), stage);
    let range = range(cells, stage);

    let mut canvas = Canvas::default();
    canvas.layer(fills(cells, range, &layout));
    canvas.layer(row_labels(picture, &layout));
    canvas.layer(values(cells, &layout).unwrap_or_default());
    let mut outlines = Canvas::default();
    for (index, cell) in cells.iter().enumerate() {
        access(&mut outlines, cell.mark, layout.cell(index));
    }
    let mut hover = None;
    if let Some(index) = (0..cells.len()).find(|&index| stage.points_at(layout.slot(index))) {
        outlines.rect("spotlight", layout.slot(index), 1.0);
        hover = Some(describe(picture, index, layout.slot(index).centre()));
    }
    canvas.layer(outlines);

    let top = layout.first_slot.height * layout.rows as f64 + 7.0;
    if let Some(range) = range {
        heat_scale(&mut canvas, top, range);
    }
    let bottom = legend(&mut canvas, top + LINE - 1.0, stage);
    stage.finish(canvas, bottom, hover)
}

fn fills(cells: &[HeatCell], range: Option<(f64, f64)>, layout: &Layout) -> Canvas {
    let mut looks = Looks::default();
    for (index, cell) in cells.iter().enumerate() {
        let path = match (finite_value(cell), range) {
            (Some(value), Some(range)) => looks.path(Mark::Plain, Some(heat_of(value, range))),
            _ if cell.value.is_none() => looks.path(Mark::Unused, None),
            _ => looks.path(Mark::Conflict, None),
        };
        path.rect(layout.cell(index));
    }
    let mut canvas = Canvas::default();
    for (look, path) in looks.0 {
        match look.hue {
            Some(heat) => canvas.path(heat_class(heat), path),
            None if look.mark == Mark::Unused => canvas.path("unwritten", path),
            None => canvas.path("is-conflict", path),
        }
    }
    canvas
}

fn row_labels(picture: &Heat, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    for row in (0..layout.rows).step_by(label_stride(layout.first_slot.height, TEXT_HEIGHT)) {
        let first = row * layout.columns;
        let at = layout.slot(first).left_middle() - Point::new(5.0, 0.0);
        canvas.text("end small quiet", at, index_label(picture, first));
    }
    canvas
}

/// Either every number is printed or none is, so that the map does not look patchy.
fn values(cells: &[HeatCell], layout: &Layout) -> Option<Canvas> {
    let Rect { width, height, .. } = layout.first_slot;
    let mut canvas = Canvas::default();
    for (index, cell) in cells.iter().enumerate() {
        let text = cell.value.map(number::readable).unwrap_or_default();
        if height < TEXT_HEIGHT || small_width(&text) + 3.0 > width {
            return None;
        }
        canvas.text("middle small", layout.slot(index).centre(), text);
    }
    Some(canvas)
}

/// An outline for a read, and one with a folded corner for a write.
fn access(canvas: &mut Canvas, mark: Mark, rect: Rect) {
    if mark == Mark::Read {
        canvas.rect("touch read", rect.inset(0.5), 3.0);
    } else if mark == Mark::Written {
        let corner = rect.corner();
        let side = (0.7 * rect.shorter_side()).min(8.0);
        let fold = Path::through(&[
            corner,
            corner + Point::new(side, 0.0),
            corner + Point::new(0.0, side),
        ]);
        canvas.rect("touch", rect.inset(0.5), 0.0);
        canvas.path("block alternate", fold);
    }
}

fn legend(canvas: &mut Canvas, top: f64, stage: &Stage) -> f64 {
    let mut legend = Legend::new(top, stage.width);
    let read = legend.entry(stage.words.get("mark.read"));
    access(&mut legend.canvas, Mark::Read, read);
    let written = legend.entry(stage.words.get("mark.written"));
    access(&mut legend.canvas, Mark::Written, written);
    legend.patch("unwritten", stage.words.get("heat.unwritten"));
    legend.finish(canvas)
}

fn describe(picture: &Heat, index: usize, at: Point) -> Hover {
    let cell = &picture.cells[index];
    let first = first_element(picture, index);
    let last = (first + picture.span).min(picture.end).saturating_sub(1);
    let elements = if last > first {
        msg!("heat.elements", last = last.to_string())
    } else {
        msg!("heat.element")
    };
    let value = cell.value.map_or(msg!("heat.unwritten").into(), Arg::from);
    let detail = elements
        .with("name", &*picture.name)
        .with("first", first.to_string())
        .with("value", value);
    let mut hover = Hover::clickable(at, &detail, &cell.edits);
    match cell.mark {
        Mark::Read => hover.details.push(msg!("heat.read")),
        Mark::Written => hover.details.push(msg!("heat.written")),
        _ => {}
    }
    hover
}
