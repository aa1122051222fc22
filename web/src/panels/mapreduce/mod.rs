//! Data flows down the page: a column for each map task, the shuffle's wires, and a column for each reduce task.

mod cells;
mod wires;

use super::canvas::{Canvas, Point, Rect, text_width};
use super::hover::{Hover, finish};
use super::stage::{Drawing, Stage};
use lockstep_protocol::models::mapreduce::{Phase, Picture, Task};

const HEADING: f64 = 18.0;
const ROW_GAP: f64 = 9.0;
const SHUFFLE: f64 = 68.0;
const MOST_LINES: usize = 6;
/// A column needs this much to show its pairs.
const READABLE: f64 = 84.0;
const WIDEST: f64 = 330.0;
/// In a narrower picture, the rows' names go above them.
const NARROW: f64 = 480.0;

/// Where a phase's tasks and rows are.
struct Grid<'a> {
    phase: &'a Phase,
    /// The left edge and the width of each task.
    columns: Vec<(f64, f64)>,
    /// The lines of pairs that each row would need.
    lines: Vec<usize>,
}

impl<'a> Grid<'a> {
    fn new(phase: &'a Phase, left: f64, room: f64) -> Self {
        let count = phase.tasks.len() as f64;
        let gap = (0.1 * room / count).min(12.0);
        let shared = room - gap * (count - 1.0);
        let even = (shared / count).min(WIDEST);
        let focus = if even < READABLE {
            (0.3 * room).max(130.0)
        } else {
            even
        };
        let other = if even < READABLE {
            (shared - focus) / (count - 1.0)
        } else {
            even
        };
        let (mut x, mut columns) = (left + (shared - even * count) / 2.0, Vec::new());
        for task in 0..phase.tasks.len() {
            let width = if task == phase.focus as usize {
                focus
            } else {
                other
            };
            columns.push((x, width));
            x += width + gap;
        }
        let lines = |row: usize| {
            let cells = phase.tasks.iter().zip(&columns);
            cells
                .map(|(task, (_, width))| cells::lines(&task.cells[row], *width, MOST_LINES))
                .max()
                .unwrap_or(1)
        };
        Self {
            phase,
            lines: (0..phase.rows.len()).map(lines).collect(),
            columns,
        }
    }

    fn height(&self, most_lines: usize, gap: f64) -> f64 {
        self.lines
            .iter()
            .map(|&lines| cells::height(lines.min(most_lines)) + gap)
            .sum::<f64>()
            + HEADING
    }
}

struct Painter<'a> {
    stage: &'a Stage<'a>,
    canvas: Canvas,
    hover: Option<Hover>,
    most_lines: usize,
    narrow: bool,
    y: f64,
}

impl Painter<'_> {
    fn headings(&mut self, grid: &Grid) {
        let mut layer = Canvas::default();
        for (task, &(x, width)) in grid.phase.tasks.iter().zip(&grid.columns) {
            heading(
                &mut layer,
                task,
                Rect::new(x, self.y, width, HEADING),
                self.stage,
            );
        }
        self.canvas.group("", 0, layer);
        self.y += HEADING;
    }

    fn rows(&mut self, grid: &Grid) {
        for (row, name) in grid.phase.rows.iter().enumerate() {
            let (name, mut layer) = (self.stage.words.text(name), Canvas::default());
            let gap = if self.narrow {
                HEADING
            } else if row > 0 {
                ROW_GAP
            } else {
                0.0
            };
            let (top, height) = (
                self.y + gap,
                cells::height(grid.lines[row].min(self.most_lines)),
            );
            let y = if self.narrow {
                top - 8.0
            } else {
                top + height / 2.0
            };
            layer.text(name_class(self.narrow), Point(0.0, y), name);
            for (task, &(x, width)) in grid.phase.tasks.iter().zip(&grid.columns) {
                let (cell, rect) = (&task.cells[row], Rect::new(x, top, width, height));
                if row > 0 && width > 20.0 && !(self.narrow && rect.centre().0 < 70.0) {
                    cells::arrow(&mut layer, Point(rect.centre().0, top - (gap - 5.0) / 2.0));
                }
                cells::draw(&mut layer, cell, rect, task.chosen);
                let reach = Rect::new(x, self.y, width, gap + height);
                if let Some(at) = self
                    .stage
                    .pointer
                    .filter(|_| reach.holds(self.stage.pointer))
                {
                    self.hover = Some(Hover {
                        at,
                        details: vec![cell.detail.clone()],
                        edits: task.edits.clone(),
                    });
                }
            }
            self.canvas.group("", 0, layer);
            self.y = top + height;
        }
    }
}

fn name_class(narrow: bool) -> &'static str {
    if narrow {
        "small quiet rimmed"
    } else {
        "quiet"
    }
}

/// The task's name, with as much about its node as fits.
fn heading(canvas: &mut Canvas, task: &Task, rect: Rect, stage: &Stage) {
    let (y, mut used) = (rect.centre().1, text_width(&task.name) + 8.0);
    if used - 4.0 <= rect.width {
        let class = if task.mishap.is_some() {
            "strong alarm"
        } else {
            "strong"
        };
        canvas.text(class, Point(rect.x + 1.0, y), task.name.clone());
    }
    for (class, text) in [("small quiet", &task.place), ("small alarm", &task.mishap)] {
        let Some(text) = text.as_ref().map(|text| stage.words.text(text)) else {
            continue;
        };
        let width = cells::SMALL * text_width(&text);
        if used + width <= rect.width + 6.0 {
            canvas.text(class, Point(rect.x + used, y), text);
            used += width + 2.0;
        }
    }
}

pub fn draw(picture: &Picture, stage: &Stage) -> Drawing {
    let narrow = stage.width < NARROW;
    let names = picture
        .maps
        .rows
        .iter()
        .chain([&picture.shuffle])
        .chain(&picture.reduces.rows);
    let gutter = if narrow {
        0.0
    } else {
        names
            .map(|name| text_width(&stage.words.text(name)))
            .fold(0.0, f64::max)
    };
    let left = gutter + if narrow { 1.0 } else { 6.0 };
    let [maps, reduces] = [&picture.maps, &picture.reduces]
        .map(|phase| Grid::new(phase, left, stage.width - left - 1.0));
    let fits = |&lines: &usize| {
        maps.height(lines, ROW_GAP) + reduces.height(lines, ROW_GAP) + SHUFFLE - 2.0 * ROW_GAP
            <= stage.height
    };
    let most_lines = if narrow {
        4
    } else {
        (2..=MOST_LINES).rfind(fits).unwrap_or(2)
    };
    let mut painter = Painter {
        stage,
        canvas: Canvas::default(),
        hover: None,
        most_lines,
        narrow,
        y: 0.0,
    };
    painter.headings(&maps);
    painter.rows(&maps);
    // The wires go on behind the name of the row that they lead to.
    let band = Rect::new(
        0.0,
        painter.y,
        stage.width,
        SHUFFLE + if narrow { HEADING } else { 0.0 },
    );
    let mut layer = wires::draw(&picture.wires, [&maps.columns, &reduces.columns], band);
    layer.text(
        name_class(narrow),
        Point(0.0, band.centre().1),
        stage.words.text(&picture.shuffle),
    );
    painter.canvas.group("", 0, layer);
    painter.y += SHUFFLE;
    painter.rows(&reduces);
    painter.headings(&reduces);
    let mut canvas = Canvas::default();
    canvas.group("flow", 0, painter.canvas);
    finish(canvas, painter.y, painter.hover, stage)
}
