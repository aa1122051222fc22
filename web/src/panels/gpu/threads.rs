//! One block's threads, in the block's own shape if that fits, and otherwise a warp to a row.

use super::WARP;
use crate::panels::canvas::{
    Canvas, Drawing, Hover, Legend, Path, Point, Rect, Stage, label_stride, small_width,
    text_width, widest,
};
use lockstep_protocol::indexing::Threads;
use lockstep_protocol::msg;
use std::ops::Range;

const TOP: f64 = 15.0;
const MOST_PLANES: u32 = 16;

/// Planes of `columns` by `rows` cells, with `across` of them side by side.
struct Layout {
    by_warp: bool,
    /// Every cell has room for its label. Otherwise a row gives only its first.
    labelled: bool,
    columns: u32,
    rows: u32,
    across: u32,
    left: f64,
    cell: Point,
    /// The distance from one plane to the next.
    pitch: Point,
}

impl Layout {
    fn new(picture: &Threads, stage: &Stage) -> Self {
        let [x, y, z] = picture.shape;
        let by_warp = y * z == 1 || x > WARP || y > WARP || z > MOST_PLANES;
        let [columns, rows, planes] = if by_warp {
            [WARP, (x * y * z).div_ceil(WARP), 1]
        } else {
            [x, y, z]
        };
        let label_width = widest(&picture.threads, |thread| text_width(&thread.label));
        let mut left = if by_warp {
            small_width(&warp_name(rows, stage)) + 6.0
        } else {
            20.0
        };
        let labelled = (0.75 * label_width + 2.0) * f64::from(WARP) <= stage.width - left;
        if !labelled {
            left += 0.88 * label_width + 8.0;
        }

        let gap = if planes > 1 {
            Point::new(8.0, TOP + 3.0)
        } else {
            Point::new(0.0, 0.0)
        };
        let room = Point::new(stage.width - left - 2.0, stage.height - TOP - 70.0) + gap;
        let cell_size = |across: u32| {
            let down = planes.div_ceil(across);
            let width = (room.x / f64::from(across) - gap.x) / f64::from(columns);
            let height = (room.y / f64::from(down) - gap.y) / f64::from(rows);
            let side = width.min(height).min(30.0);
            if by_warp {
                Point::new(width, side.max(height.min(15.0)))
            } else {
                Point::new(side, side)
            }
        };
        // A plane must also be as wide as its heading.
        let most_across = planes.min(((stage.width - left) / 52.0) as u32);
        let mut across = 1;
        for choice in 2..=most_across {
            if cell_size(choice).y >= cell_size(across).y {
                across = choice;
            }
        }
        let cell = cell_size(across);
        let plane = Point::new(
            (cell.x * f64::from(columns)).max(44.0),
            cell.y * f64::from(rows),
        );
        Self {
            by_warp,
            labelled,
            columns,
            rows,
            across,
            left,
            cell,
            pitch: plane + gap,
        }
    }

    fn row(&self, thread: u32) -> u32 {
        thread / self.columns % self.rows
    }

    fn rect(&self, thread: u32) -> Rect {
        let plane = thread / self.columns / self.rows;
        let x = self.pitch.x * f64::from(plane % self.across)
            + self.cell.x * f64::from(thread % self.columns);
        let y = self.pitch.y * f64::from(plane / self.across)
            + self.cell.y * f64::from(self.row(thread));
        Rect::new(self.left + x, TOP + y, self.cell.x, self.cell.y)
    }

    /// Adds the sides of these threads' cells that face none of the others.
    fn outline(&self, path: &mut Path, threads: Range<u32>) {
        for thread in threads.clone() {
            let column = thread % self.columns;
            let row = self.row(thread);
            let rect = self.rect(thread);
            if column == 0 || thread == threads.start {
                path.vertical(rect.x, rect.y, rect.bottom());
            }
            if column + 1 == self.columns || thread + 1 == threads.end {
                path.vertical(rect.right(), rect.y, rect.bottom());
            }
            if row == 0 || thread < threads.start + self.columns {
                path.horizontal(rect.y, rect.x, rect.right());
            }
            if row + 1 == self.rows || thread + self.columns >= threads.end {
                path.horizontal(rect.bottom(), rect.x, rect.right());
            }
        }
    }
}

fn warp_name(warp: u32, stage: &Stage) -> String {
    stage.words.text(&msg!("threads.warp", warp))
}

pub fn draw(picture: &Threads, stage: &Stage) -> Drawing {
    let layout = Layout::new(picture, stage);
    let count = picture.threads.len() as u32;
    let mut canvas = Canvas::default();
    fills(&mut canvas, picture, &layout);
    warp_outlines(&mut canvas, picture, &layout);

    let mut marks = Canvas::default();
    let mut hover = None;
    if let Some(number) = (0..count).find(|&number| stage.points_at(layout.rect(number))) {
        let thread = &picture.threads[number as usize];
        let rect = layout.rect(number);
        marks.rect("spotlight", rect, 1.0);
        hover = Some(Hover::clickable(
            rect.centre(),
            &thread.detail,
            &thread.edits,
        ));
    }
    if let Some(chosen) = picture.chosen {
        marks.rect("pin", layout.rect(chosen), 2.0);
    }
    canvas.layer(marks);
    canvas.layer(column_labels(count, &layout));
    canvas.layer(row_labels(picture, &layout, stage));
    canvas.layer(cell_labels(picture, &layout));

    let last = layout.rect(count.saturating_sub(1));
    let mut legend = Legend::new(last.bottom() + 7.0, stage.width);
    legend.patch("band", stage.words.get("coverage.working"));
    legend.hatched(stage.words.get("coverage.idle"));
    legend.patch("diverging", stage.words.get("threads.divergent"));
    let bottom = legend.finish(&mut canvas);
    stage.finish(canvas, bottom, hover)
}

/// Warps alternate in shade, and idle threads are struck through.
fn fills(canvas: &mut Canvas, picture: &Threads, layout: &Layout) {
    let mut even = Path::default();
    let mut odd = Path::default();
    let mut idle = Path::default();
    let mut slashes = Path::default();
    for (number, thread) in (0..).zip(&picture.threads) {
        let rect = layout.rect(number).inset(0.6);
        if thread.idle {
            idle.rect(rect);
            slashes.line(
                Point::new(rect.right(), rect.y),
                Point::new(rect.x, rect.bottom()),
            );
        } else if (number / WARP).is_multiple_of(2) {
            even.rect(rect);
        } else {
            odd.rect(rect);
        }
    }
    canvas.path("band", even);
    canvas.path("band odd", odd);
    canvas.path("waste", idle);
    canvas.path("stripes faint", slashes);
}

fn warp_outlines(canvas: &mut Canvas, picture: &Threads, layout: &Layout) {
    let count = picture.threads.len() as u32;
    let mut plain = Path::default();
    let mut divergent = Path::default();
    let mut current = Path::default();
    for warp in 0..count.div_ceil(WARP) {
        let path = if picture.current == Some(warp) {
            &mut current
        } else if picture.divergent >> warp & 1 == 1 {
            &mut divergent
        } else {
            &mut plain
        };
        layout.outline(path, warp * WARP..count.min((warp + 1) * WARP));
    }
    canvas.path("block-lines", plain);
    canvas.path("diverging", divergent);
    canvas.path("spotlight heavy", current);
}

/// Names the planes if there are several, and otherwise numbers the columns.
fn column_labels(count: u32, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    let plane_size = layout.columns * layout.rows;
    if count > plane_size {
        for plane in 0..count.div_ceil(plane_size) {
            let at = layout.rect(plane * plane_size).corner() - Point::new(0.0, 8.0);
            canvas.text("small quiet", at, format!("z = {plane}"));
        }
    } else {
        for column in (0..layout.columns).step_by(label_stride(layout.cell.x, 24.0)) {
            let at = Point::new(layout.rect(column).centre().x, 6.0);
            canvas.text("middle small quiet", at, column.to_string());
        }
    }
    canvas
}

fn row_labels(picture: &Threads, layout: &Layout, stage: &Stage) -> Canvas {
    let mut canvas = Canvas::default();
    for row in (0..layout.rows).step_by(label_stride(layout.cell.y, 13.0)) {
        let first = row * layout.columns;
        let beside = Point::new(layout.left - 5.0, layout.rect(first).centre().y);
        if !layout.by_warp {
            canvas.text("end small quiet", beside, row.to_string());
            continue;
        }
        canvas.text(
            "small quiet",
            Point::new(1.0, beside.y),
            warp_name(row, stage),
        );
        if !layout.labelled {
            canvas.text(
                "end small",
                beside,
                picture.threads[first as usize].label.clone(),
            );
        }
    }
    canvas
}

/// With a warp to a row, each thread has its own label. Otherwise each warp's first thread names
/// it.
fn cell_labels(picture: &Threads, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    for (number, thread) in (0..).zip(&picture.threads) {
        let mut write = |text: String| {
            let is_chosen = picture.chosen == Some(number);
            let class = if is_chosen {
                "middle tiny inverse"
            } else {
                "middle tiny"
            };
            canvas.text(class, layout.rect(number).centre(), text);
        };
        if layout.by_warp {
            if layout.labelled && !thread.label.is_empty() {
                write(thread.label.clone());
            }
        } else if number.is_multiple_of(WARP) {
            let name = format!("w{}", number / WARP);
            if 0.72 * text_width(&name) <= layout.cell.x && layout.cell.y >= 10.0 {
                write(name);
            }
        }
    }
    canvas
}
