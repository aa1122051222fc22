//! One block's threads, in the block's own shape if that fits, and otherwise a warp to a row.

use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::marks::WARP;
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::msg;
use lockstep_protocol::schematics::indexing::Threads;
use std::ops::Range;

const TOP: f64 = 15.0;

/// Planes of `columns` by `rows` cells, `across` to a row of planes.
struct Layout {
    by_warp: bool,
    /// Every cell has room for its label. Otherwise a row gives only its first.
    labelled: bool,
    columns: u32,
    rows: u32,
    across: u32,
    left: f64,
    cell: Point,
    /// From one plane to the next.
    pitch: Point,
}

impl Layout {
    fn new(picture: &Threads, stage: &Stage) -> Self {
        let [x, y, z] = picture.shape;
        let by_warp = y * z == 1 || x > WARP || y > WARP || z > 16;
        let [columns, rows, planes] = if by_warp {
            [WARP, (x * y * z).div_ceil(WARP), 1]
        } else {
            [x, y, z]
        };
        let widest = picture
            .threads
            .iter()
            .map(|thread| text_width(&thread.label))
            .fold(0.0, f64::max);
        let left = if by_warp {
            0.88 * text_width(&warp_name(rows, stage)) + 6.0
        } else {
            20.0
        };
        let labelled = (0.75 * widest + 2.0) * f64::from(WARP) <= stage.width - left;
        let left = if labelled {
            left
        } else {
            left + 0.88 * widest + 8.0
        };
        let gap = if planes > 1 {
            Point(8.0, TOP + 3.0)
        } else {
            Point(0.0, 0.0)
        };
        let fit = |across: u32| {
            let width = ((stage.width - left - 2.0 + gap.0) / f64::from(across) - gap.0)
                / f64::from(columns);
            let height = ((stage.height - TOP - 70.0 + gap.1) / f64::from(planes.div_ceil(across))
                - gap.1)
                / f64::from(rows);
            let side = width.min(height).min(30.0);
            if by_warp {
                Point(width, side.max(height.min(15.0)))
            } else {
                Point(side, side)
            }
        };
        // A plane must also be as wide as its heading.
        let most = planes.min(((stage.width - left) / 52.0) as u32).max(1);
        let across = (1..=most)
            .max_by(|&a, &b| fit(a).1.total_cmp(&fit(b).1))
            .unwrap_or(1);
        let cell = fit(across);
        let pitch = Point(
            (cell.0 * f64::from(columns)).max(44.0),
            cell.1 * f64::from(rows),
        ) + gap;
        Self {
            by_warp,
            labelled,
            columns,
            rows,
            across,
            left,
            cell,
            pitch,
        }
    }

    fn rect(&self, thread: u32) -> Rect {
        let (row, plane) = (thread / self.columns, thread / self.columns / self.rows);
        let x = self.pitch.0 * f64::from(plane % self.across)
            + self.cell.0 * f64::from(thread % self.columns);
        let y = self.pitch.1 * f64::from(plane / self.across)
            + self.cell.1 * f64::from(row % self.rows);
        Rect::new(self.left + x, TOP + y, self.cell.0, self.cell.1)
    }

    /// Adds the sides of these threads' cells that face none of the others.
    fn outline(&self, path: &mut Path, threads: Range<u32>) {
        for thread in threads.clone() {
            let (column, row, rect) = (
                thread % self.columns,
                thread / self.columns % self.rows,
                self.rect(thread),
            );
            let corner = |x: f64, y: f64| Point(rect.x + x * rect.width, rect.y + y * rect.height);
            let sides = [
                (
                    (column > 0).then(|| thread - 1),
                    corner(0.0, 0.0),
                    corner(0.0, 1.0),
                ),
                (
                    (column + 1 < self.columns).then_some(thread + 1),
                    corner(1.0, 0.0),
                    corner(1.0, 1.0),
                ),
                (
                    (row > 0).then(|| thread - self.columns),
                    corner(0.0, 0.0),
                    corner(1.0, 0.0),
                ),
                (
                    (row + 1 < self.rows).then_some(thread + self.columns),
                    corner(0.0, 1.0),
                    corner(1.0, 1.0),
                ),
            ];
            for (neighbour, from, to) in sides {
                if neighbour.is_none_or(|neighbour| !threads.contains(&neighbour)) {
                    path.line(from, to);
                }
            }
        }
    }
}

fn warp_name(warp: u32, stage: &Stage) -> String {
    stage.words.text(&msg!("threads.warp", warp))
}

pub fn draw(picture: &Threads, stage: &Stage) -> Drawing {
    let (layout, count) = (Layout::new(picture, stage), picture.threads.len() as u32);
    let all = || (0..).zip(&picture.threads);
    let [mut even, mut odd, mut idle, mut slashes] = <[Path; 4]>::default();
    for (number, thread) in all() {
        let rect = layout.rect(number).inset(0.6);
        if thread.idle {
            idle.rect(rect);
            slashes.line(
                Point(rect.x + rect.width, rect.y),
                Point(rect.x, rect.y + rect.height),
            );
        } else {
            if (number / WARP).is_multiple_of(2) {
                &mut even
            } else {
                &mut odd
            }
            .rect(rect);
        }
    }
    let [mut borders, mut divergent, mut current] = <[Path; 3]>::default();
    for warp in 0..count.div_ceil(WARP) {
        let path = match picture.divergent >> warp & 1 {
            _ if picture.current == Some(warp) => &mut current,
            1 => &mut divergent,
            _ => &mut borders,
        };
        layout.outline(path, warp * WARP..count.min((warp + 1) * WARP));
    }
    let mut canvas = Canvas::default();
    let fills = [
        ("band", even),
        ("band odd", odd),
        ("waste", idle),
        ("stripes faint", slashes),
    ];
    let lines = [
        ("block-lines", borders),
        ("diverging", divergent),
        ("spotlight heavy", current),
    ];
    fills
        .into_iter()
        .chain(lines)
        .for_each(|(class, path)| canvas.path(class, path));
    let mut marks = Canvas::default();
    let hovered = all().find(|&(number, _)| layout.rect(number).holds(stage.pointer));
    hovered
        .into_iter()
        .for_each(|(number, _)| marks.rect("spotlight", layout.rect(number), 1.0));
    picture
        .chosen
        .into_iter()
        .for_each(|number| marks.rect("pin", layout.rect(number), 2.0));
    canvas.group("", 0, marks);
    canvas.group("", 0, labels(picture, &layout, stage));

    let last = layout.rect(count.saturating_sub(1));
    let entries =
        ["coverage.working", "coverage.idle", "threads.divergent"].map(|key| stage.words.get(key));
    let bottom = canvas.legend(
        last.y + last.height + 7.0,
        stage.width,
        entries.into(),
        &|canvas, index, rect| match index {
            1 => canvas.hatch(rect),
            _ => canvas.rect(["band", "", "diverging"][index], rect, 2.0),
        },
    );
    let hover = hovered.map(|(number, thread)| Hover {
        at: layout.rect(number).centre(),
        details: vec![thread.detail.clone()],
        edits: thread.edits.clone(),
    });
    finish(canvas, bottom, hover, stage)
}

fn labels(picture: &Threads, layout: &Layout, stage: &Stage) -> Canvas {
    let (mut canvas, count) = (Canvas::default(), picture.threads.len() as u32);
    let every = |size: f64, needs: f64| ((needs / size).ceil() as usize).next_power_of_two();
    let plane = layout.columns * layout.rows;
    if count > plane {
        for first in (0..count).step_by(plane as usize) {
            let rect = layout.rect(first);
            canvas.text(
                "small quiet",
                Point(rect.x, rect.y - 8.0),
                format!("z = {}", first / plane),
            );
        }
    } else {
        for column in (0..layout.columns).step_by(every(layout.cell.0, 24.0)) {
            canvas.text(
                "middle small quiet",
                Point(layout.rect(column).centre().0, 6.0),
                column.to_string(),
            );
        }
    }
    for row in (0..layout.rows).step_by(every(layout.cell.1, 13.0)) {
        let (first, end) = (row * layout.columns, layout.left - 5.0);
        let y = layout.rect(first).centre().1;
        if !layout.by_warp {
            canvas.text("end small quiet", Point(end, y), row.to_string());
            continue;
        }
        canvas.text("small quiet", Point(1.0, y), warp_name(row, stage));
        if !layout.labelled {
            canvas.text(
                "end small",
                Point(end, y),
                picture.threads[first as usize].label.clone(),
            );
        }
    }
    let fits = |text: &str| 0.72 * text_width(text) <= layout.cell.0 && layout.cell.1 >= 10.0;
    for (number, thread) in (0..).zip(&picture.threads) {
        let text = match layout.by_warp {
            true => Some(thread.label.clone()).filter(|label| layout.labelled && !label.is_empty()),
            false => {
                Some(format!("w{}", number / WARP)).filter(|name| number % WARP == 0 && fits(name))
            }
        };
        let class = if picture.chosen == Some(number) {
            "middle tiny inverse"
        } else {
            "middle tiny"
        };
        text.into_iter()
            .for_each(|text| canvas.text(class, layout.rect(number).centre(), text));
    }
    canvas
}
