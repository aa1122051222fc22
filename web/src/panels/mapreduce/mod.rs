//! Data flows down the page: a column for each map task, the shuffle's wires, and a column for each
//! reduce task.

mod cells;
mod wires;

use super::canvas::{Canvas, Drawing, Hover, Path, Point, Rect, Stage, text_width, widest};
use cells::Column;
use lockstep_protocol::Msg;
use lockstep_protocol::mapreduce::{Dataflow, Phase, Task};

const HEADING: f64 = 18.0;
const ROW_GAP: f64 = 9.0;
const SHUFFLE_HEIGHT: f64 = 68.0;
const MOST_LINES: usize = 6;
/// A column needs this much to show its pairs.
const READABLE: f64 = 84.0;
const WIDEST: f64 = 330.0;

/// Where a phase's tasks and rows are.
struct Grid<'a> {
    phase: &'a Phase,
    columns: Vec<Column>,
    /// The lines of pairs that each row would need.
    lines: Vec<usize>,
}

impl<'a> Grid<'a> {
    /// If the columns would be too narrow to read, the one in focus takes room from the others.
    fn new(phase: &'a Phase, left: f64, room: f64) -> Self {
        let count = phase.tasks.len() as f64;
        let gap = (0.1 * room / count).min(12.0);
        let shared = room - gap * (count - 1.0);
        let even_width = (shared / count).min(WIDEST);
        let focus_width = (0.3 * room).max(130.0);

        let mut columns = Vec::new();
        let mut lines = vec![1; phase.rows.len()];
        let mut x = left + (shared - even_width * count) / 2.0;
        for (index, task) in (0..).zip(&phase.tasks) {
            let width = if even_width >= READABLE {
                even_width
            } else if index == phase.focus {
                focus_width
            } else {
                (shared - focus_width) / (count - 1.0)
            };
            columns.push(Column { x, width });
            x += width + gap;
            for (needed, cell) in lines.iter_mut().zip(&task.cells) {
                *needed = cells::lines(cell, width, MOST_LINES).max(*needed);
            }
        }
        Self {
            phase,
            columns,
            lines,
        }
    }

    fn height(&self, most_lines: usize) -> f64 {
        let mut height = HEADING - ROW_GAP;
        for &lines in &self.lines {
            height += cells::height(lines.min(most_lines)) + ROW_GAP;
        }
        height
    }
}

pub fn draw(picture: &Dataflow, stage: &Stage) -> Drawing {
    // In a narrow picture, the rows' names go above them, and not at their left.
    let left = if stage.is_narrow() {
        1.0
    } else {
        let names_width = |phase: &Phase| widest(&phase.rows, |name| stage.measure(name));
        let shuffle = stage.measure(&picture.shuffle);
        shuffle
            .max(names_width(&picture.maps))
            .max(names_width(&picture.reduces))
            + 6.0
    };
    let room = stage.width - left - 1.0;
    let maps = Grid::new(&picture.maps, left, room);
    let reduces = Grid::new(&picture.reduces, left, room);
    let fits = |&lines: &usize| {
        maps.height(lines) + SHUFFLE_HEIGHT + reduces.height(lines) <= stage.height
    };
    let most_lines = if stage.is_narrow() {
        4
    } else {
        (2..=MOST_LINES).rfind(fits).unwrap_or(2)
    };

    let mut painter = Painter {
        stage,
        canvas: Canvas::default(),
        hover: None,
        most_lines,
        y: 0.0,
    };
    painter.headings(&maps);
    painter.rows(&maps);
    painter.shuffle(picture, &maps, &reduces);
    painter.rows(&reduces);
    painter.headings(&reduces);
    let mut canvas = Canvas::default();
    canvas.group("flow", painter.canvas);
    stage.finish(canvas, painter.y, painter.hover)
}

/// Draws the picture from the top down.
struct Painter<'a> {
    stage: &'a Stage<'a>,
    canvas: Canvas,
    hover: Option<Hover>,
    most_lines: usize,
    /// How far down it has got.
    y: f64,
}

impl Painter<'_> {
    fn headings(&mut self, grid: &Grid) {
        let mut layer = Canvas::default();
        for (task, column) in grid.phase.tasks.iter().zip(&grid.columns) {
            heading(&mut layer, task, column.rect(self.y, HEADING), self.stage);
        }
        self.canvas.layer(layer);
        self.y += HEADING;
    }

    fn rows(&mut self, grid: &Grid) {
        let is_narrow = self.stage.is_narrow();
        for (row, name) in grid.phase.rows.iter().enumerate() {
            let gap = match row {
                _ if is_narrow => HEADING,
                0 => 0.0,
                _ => ROW_GAP,
            };
            let top = self.y + gap;
            let height = cells::height(grid.lines[row].min(self.most_lines));
            self.row_name(
                name,
                if is_narrow {
                    top - 8.0
                } else {
                    top + height / 2.0
                },
            );

            let mut layer = Canvas::default();
            for (task, column) in grid.phase.tasks.iter().zip(&grid.columns) {
                let cell = &task.cells[row];
                let rect = column.rect(top, height);
                let is_under_name = is_narrow && rect.centre().x < 70.0;
                if row > 0 && column.width > 20.0 && !is_under_name {
                    let tip = Point::new(rect.centre().x, top - (gap - 5.0) / 2.0);
                    let mut arrow = Path::default();
                    arrow.chevron(tip - Point::new(0.0, 1.0), tip, 5.0, 4.0);
                    layer.path("onward", arrow);
                }
                cells::draw(&mut layer, cell, rect, task.chosen);
                if let Some(at) = self.stage.pointer_in(column.rect(self.y, gap + height)) {
                    self.hover = Some(Hover::clickable(at, &cell.detail, &task.edits));
                }
            }
            self.canvas.layer(layer);
            self.y = top + height;
        }
    }

    fn shuffle(&mut self, picture: &Dataflow, maps: &Grid, reduces: &Grid) {
        // The wires go on behind the name of the row that they lead to.
        let name_height = if self.stage.is_narrow() { HEADING } else { 0.0 };
        let band = Rect::new(0.0, self.y, self.stage.width, SHUFFLE_HEIGHT + name_height);
        self.canvas
            .layer(wires::draw(picture, &maps.columns, &reduces.columns, band));
        self.row_name(&picture.shuffle, band.centre().y);
        self.y += SHUFFLE_HEIGHT;
    }

    fn row_name(&mut self, name: &Msg, y: f64) {
        let class = if self.stage.is_narrow() {
            "small quiet rimmed"
        } else {
            "quiet"
        };
        self.canvas
            .text(class, Point::new(0.0, y), self.stage.words.text(name));
    }
}

/// Writes a task's name, with as much about its node as fits.
fn heading(canvas: &mut Canvas, task: &Task, rect: Rect, stage: &Stage) {
    let y = rect.centre().y;
    let mut used = text_width(&task.name) + 8.0;
    if used - 4.0 <= rect.width {
        let class = if task.mishap.is_some() {
            "strong alarm"
        } else {
            "strong"
        };
        canvas.text(class, Point::new(rect.x + 1.0, y), task.name.clone());
    }
    for &(class, remark) in &[("small quiet", &task.place), ("small alarm", &task.mishap)] {
        let Some(remark) = remark else { continue };
        let width = cells::SMALL * stage.measure(remark);
        if used + width <= rect.width + 6.0 {
            canvas.text(
                class,
                Point::new(rect.x + used, y),
                stage.words.text(remark),
            );
            used += width + 2.0;
        }
    }
}
