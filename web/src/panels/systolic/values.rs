//! A small array, with its wires and its queues, and every value written out.

use super::chips;
use super::layout::{ARROW, Layout, ZERO};
use super::parts::{CellClasses, Drawn, cell_at};
use crate::panels::canvas::{Canvas, Path, Point, Rect, Stage};
use lockstep_protocol::systolic::{Detail, Flow, Place, SUMS, Stream, SystolicArray};

pub const CLASSES: CellClasses = CellClasses {
    busy: "pe-busy",
    idle: "pe-idle",
    result: "block",
};
pub const CORNER_RADIUS: f64 = 8.0;
const EAST: Point = Point::new(1.0, 0.0);
const SOUTH: Point = Point::new(0.0, 1.0);

pub fn draw(picture: &SystolicArray, detail: &Detail, layout: &Layout, stage: &Stage) -> Drawn {
    let [rows, columns] = picture.shape;
    let mut cells = Canvas::default();
    let mut pointed = None;
    for row in 0..rows {
        for column in 0..columns {
            let index = [row, column];
            let rect = layout.cell(index);
            if cell_at(picture, index).busy {
                cells.rect(CLASSES.busy, rect, CORNER_RADIUS);
                let between_factors = layout.port(0, index).between(layout.port(1, index), 0.5);
                cells.text("middle", between_factors, "×".to_owned());
            } else {
                cells.rect(CLASSES.idle, rect, CORNER_RADIUS);
            }
            if stage.points_at(rect) {
                pointed = Some((index, rect));
            }
        }
    }
    let mut canvas = Canvas::default();
    canvas.group(layout.text.class, Wires::draw(picture, layout));
    canvas.group(layout.text.class, cells);
    canvas.group(
        layout.text.class,
        chips::draw(picture, &detail.tokens, layout),
    );
    Drawn {
        canvas,
        height: layout.height,
        pointed,
        classes: &CLASSES,
        shows_every_stream: true,
    }
}

/// What lies between the cells and around them.
struct Wires<'a> {
    picture: &'a SystolicArray,
    layout: &'a Layout,
    arrows: Path,
    shapes: Canvas,
}

impl<'a> Wires<'a> {
    fn draw(picture: &'a SystolicArray, layout: &'a Layout) -> Canvas {
        let mut wires = Self {
            picture,
            layout,
            arrows: Path::default(),
            shapes: Canvas::default(),
        };
        for (which, stream) in picture.streams.iter().enumerate() {
            if stream.flow != Flow::Stays {
                wires.stream(which, stream);
            }
        }
        if layout.shown.below > 0 {
            wires.exits();
        }
        let mut canvas = Canvas::default();
        canvas.path("wire arrow", wires.arrows);
        canvas.layer(wires.shapes);
        canvas
    }

    /// Draws an arrow into each cell, and what comes before it.
    fn stream(&mut self, which: usize, stream: &Stream) {
        let layout = self.layout;
        let [rows, columns] = self.picture.shape;
        for row in 0..rows {
            for column in 0..columns {
                let cell = layout.cell([row, column]);
                let port = layout.port(which, [row, column]);
                let (tip, direction, gap, lane, is_first) = match stream.flow {
                    Flow::South => (
                        Point::new(port.x, cell.y),
                        SOUTH,
                        layout.gap.y,
                        column,
                        row == 0,
                    ),
                    _ => (
                        Point::new(cell.x, port.y),
                        EAST,
                        layout.gap.x,
                        row,
                        column == 0,
                    ),
                };
                let length = if is_first { ARROW - 2.0 } else { gap - 1.0 };
                self.arrow(tip - direction, direction, length);
                if is_first && which == SUMS {
                    let at = tip - direction * (ZERO - 10.0);
                    self.shapes.text("middle quiet", at, "0".to_owned());
                } else if is_first {
                    self.queue(which, stream, lane, direction);
                } else if stream.flow == Flow::EastSlowly {
                    let delay = self.chip(which, Place::After([row, column - 1]));
                    self.shapes.rect(CLASSES.idle, delay, CORNER_RADIUS);
                }
            }
        }
    }

    /// Draws the places of a queue. The empty ones show the skew.
    fn queue(&mut self, which: usize, stream: &Stream, lane: u16, direction: Point) {
        let shown = self.layout.shown.before(stream.flow);
        for steps in 1..shown + 1 {
            let place = self.chip(which, Place::Queued { lane, steps });
            self.shapes.rect("pool", place.inset(1.0), CORNER_RADIUS);
        }
        let queue = &stream.queues[usize::from(lane)];
        if !queue.is_empty() && queue.end > shown + 1 {
            let last = self.chip(which, Place::Queued { lane, steps: shown });
            self.ellipsis(last, direction * -1.0);
        }
    }

    /// Draws an arrow out of each column that results leave by.
    fn exits(&mut self) {
        let [rows, columns] = self.picture.shape;
        let steps = self.layout.shown.below;
        let leave_every_column = self.picture.streams[SUMS].flow == Flow::South;
        let first = if leave_every_column { 0 } else { columns - 1 };
        for column in first..columns {
            let cell = self.layout.cell([rows - 1, column]);
            let length = ARROW - 1.0;
            self.arrow(
                Point::new(cell.centre().x, cell.bottom() + length),
                SOUTH,
                length,
            );
            if self.picture.trails[usize::from(column)].end > steps + 1 {
                self.ellipsis(self.chip(SUMS, Place::Left { column, steps }), SOUTH);
            }
        }
    }

    fn chip(&self, stream: usize, place: Place) -> Rect {
        let centre = self
            .layout
            .centre(stream, self.picture.streams[stream].flow, place);
        Rect::around(centre, self.layout.chip.x, self.layout.chip.y)
    }

    fn arrow(&mut self, tip: Point, direction: Point, length: f64) {
        self.arrows.line(tip - direction * length, tip);
        self.arrows.chevron(tip - direction, tip, 5.0, 3.5);
    }

    /// Draws three dots beyond the last chip, to say that there are more this way.
    fn ellipsis(&mut self, last: Rect, direction: Point) {
        let length = if direction.x == 0.0 {
            last.height
        } else {
            last.width
        };
        for dot in 0..3 {
            let distance = length / 2.0 + 5.0 + 4.0 * f64::from(dot);
            self.shapes
                .circle("serial", last.centre() + direction * distance, 1.1);
        }
    }
}
