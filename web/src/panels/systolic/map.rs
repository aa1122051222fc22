//! A large array, with a square for each cell and each queued value. Runs of one look are drawn as
//! one.

use super::parts::{CellClasses, Drawn, Margins, stream_class};
use crate::panels::canvas::{Canvas, Path, Point, Rect, Stage};
use lockstep_protocol::systolic::{Cell, Flow, Index, SUMS, Stream, SystolicArray};
use std::ops::Range;

const CLASSES: CellClasses = CellClasses {
    busy: "block",
    idle: "pool",
    result: "map-result",
};
const WIDEST_CELL: f64 = 26.0;
/// The gap between the array and what is outside it.
const MOAT: f64 = 4.0;

#[derive(PartialEq)]
enum State {
    Busy,
    Idle,
    Finished,
}

fn state(cell: &Cell) -> State {
    if cell.busy {
        State::Busy
    } else if cell.finished {
        State::Finished
    } else {
        State::Idle
    }
}

struct Layout {
    /// The side of a square.
    pitch: f64,
    array: Rect,
    shown: Margins,
}

impl Layout {
    fn new(picture: &SystolicArray, room: Point) -> Self {
        let [rows, columns] = picture.shape;
        let longer_side = rows.max(columns);
        let wanted = Margins::wanted(picture);
        let least = wanted.at_most(3 + longer_side / 12);
        let room = room - Point::new(MOAT, MOAT) * 2.0;
        let across = room.x / f64::from(columns + least.left);
        let down = room.y / f64::from(rows + least.above + least.below);
        let pitch = across.min(down).floor().clamp(1.0, WIDEST_CELL);

        let spare_columns = ((room.x / pitch) as u16).saturating_sub(columns);
        let spare_rows = ((room.y / pitch) as u16).saturating_sub(rows);
        let mut shown = wanted.sharing(spare_rows);
        shown.left = wanted
            .left
            .min(longer_side.max(least.left))
            .min(spare_columns);

        let length = |squares: u16| pitch * f64::from(squares);
        let centring = ((room.x - length(shown.left + columns)) / 2.0).floor();
        let x = centring + length(shown.left) + MOAT;
        let array = Rect::new(x, length(shown.above) + MOAT, length(columns), length(rows));
        Self {
            pitch,
            array,
            shown,
        }
    }

    fn length(&self, squares: u16) -> f64 {
        self.pitch * f64::from(squares)
    }

    fn cell(&self, [row, column]: Index) -> Rect {
        let Point { x, y } =
            self.array.corner() + Point::new(self.length(column), self.length(row));
        Rect::new(x, y, self.pitch, self.pitch)
    }

    /// How far out a queue or a trail starts and ends, as far as it is within `most` steps.
    fn in_sight(&self, steps: &Range<u16>, most: u16) -> Option<Range<f64>> {
        let end = steps.end.min(most + 1);
        if steps.start >= end {
            return None;
        }
        Some(MOAT + self.length(steps.start - 1)..MOAT + self.length(end - 1))
    }

    fn queues(&self, stream: &Stream) -> Path {
        let mut path = Path::default();
        for (lane, queue) in (0..).zip(&stream.queues) {
            let Some(out) = self.in_sight(queue, self.shown.before(stream.flow)) else {
                continue;
            };
            let length = out.end - out.start;
            path.rect(match stream.flow {
                Flow::South => self.cell([0, lane]).with_y(self.array.y - out.end, length),
                _ => self.cell([lane, 0]).with_x(self.array.x - out.end, length),
            });
        }
        path
    }

    /// The lines that cut the array and its margins into squares.
    fn seams(&self) -> Path {
        let array = self.array;
        let left = self.length(self.shown.left);
        let areas = [
            array,
            array.with_x(array.x - MOAT - left, left),
            array.with_y(0.0, self.length(self.shown.above)),
            array.with_y(array.bottom() + MOAT, self.length(self.shown.below)),
        ];
        let mut seams = Path::default();
        for area in &areas {
            for line in 1..(area.width / self.pitch) as u16 {
                seams.vertical(area.x + self.length(line), area.y, area.bottom());
            }
            for line in 1..(area.height / self.pitch) as u16 {
                seams.horizontal(area.y + self.length(line), area.x, area.right());
            }
        }
        seams
    }

    fn pointed(&self, stage: &Stage) -> Option<(Index, Rect)> {
        let Point { x, y } = stage.pointer_in(self.array)? - self.array.corner();
        let index = [(y / self.pitch) as u16, (x / self.pitch) as u16];
        Some((index, self.cell(index)))
    }
}

/// Results have a dot in each square, so that colour is not their only cue.
#[derive(Default)]
struct Results {
    squares: Path,
    /// A dashed line, whose dashes are the dots.
    dots: Path,
}

impl Results {
    /// Adds a run of squares along a row or a column.
    fn add(&mut self, run: Rect) {
        self.squares.rect(run);
        let margin = run.shorter_side() / 4.0;
        if run.width > run.height {
            self.dots
                .horizontal(run.centre().y, run.x + margin, run.right());
        } else {
            self.dots
                .vertical(run.centre().x, run.y + margin, run.bottom());
        }
    }
}

pub fn draw(picture: &SystolicArray, room: Point, stage: &Stage) -> Drawn {
    let layout = Layout::new(picture, room);
    let Layout {
        pitch,
        array,
        shown,
    } = layout;
    let mut busy = Path::default();
    let mut idle = Path::default();
    let mut results = Results::default();
    for (row, cells) in (0..).zip(picture.cells.chunks(picture.shape[1].into())) {
        let mut column = 0;
        for run in cells.chunk_by(|one, next| state(one) == state(next)) {
            let rect = layout
                .cell([row, column])
                .with_width(pitch * run.len() as f64);
            match state(&run[0]) {
                State::Busy => busy.rect(rect),
                State::Idle => idle.rect(rect),
                State::Finished => results.add(rect),
            }
            column += run.len() as u16;
        }
    }
    for (column, trail) in (0..).zip(&picture.trails) {
        if let Some(out) = layout.in_sight(trail, shown.below) {
            let top = array.bottom() + out.start;
            results.add(layout.cell([0, column]).with_y(top, out.end - out.start));
        }
    }

    let mut canvas = Canvas::default();
    for (which, stream) in picture.streams[..SUMS].iter().enumerate() {
        canvas.path(stream_class(picture, which), layout.queues(stream));
    }
    canvas.path(CLASSES.busy, busy);
    canvas.path(CLASSES.idle, idle);
    canvas.path(CLASSES.result, results.squares);
    let dashes = [
        ("stroke-width", pitch / 2.0),
        ("stroke-dasharray", pitch / 2.0),
    ];
    canvas.path_with("map-dots".into(), results.dots, &dashes);
    canvas.stroke("map-seams", layout.seams(), (pitch / 8.0).min(2.0));
    canvas.rect("wire arrow", array.inset(-1.0), 1.0);
    Drawn {
        canvas,
        height: array.bottom() + MOAT + layout.length(shown.below),
        pointed: layout.pointed(stage),
        classes: &CLASSES,
        shows_every_stream: false,
    }
}
