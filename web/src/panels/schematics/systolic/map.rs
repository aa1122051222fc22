//! A large array, with a square for each cell and each queued value. Runs of one look are drawn as one.

use super::parts::{Drawn, margins, share, stream_class};
use crate::panels::canvas::{Canvas, Path, Point, Rect};
use crate::panels::stage::Stage;
use lockstep_protocol::schematics::systolic::{Cell, Flow, Picture, SUMS};
use std::ops::Range;

pub const LOOKS: [&str; 3] = ["block", "pool", "map-result"];
const WIDEST_CELL: f64 = 26.0;
/// Between the array and what is outside it.
const MOAT: f64 = 4.0;

fn look(cell: &Cell) -> usize {
    match cell {
        Cell { busy: true, .. } => 0,
        Cell { finished: true, .. } => 2,
        _ => 1,
    }
}

pub fn draw(picture: &Picture, room: Point, stage: &Stage) -> Drawn {
    let (wanted, [rows, columns]) = (margins(picture), picture.shape);
    let least = wanted.map(|steps| steps.min(3 + rows.max(columns) / 12));
    let room = room - Point(2.0, 2.0) * MOAT;
    let pitch = (room.0 / f64::from(columns + least[0]))
        .min(room.1 / f64::from(rows + least[1] + least[2]));
    let pitch = pitch.floor().clamp(1.0, WIDEST_CELL);
    let left = wanted[0]
        .min(rows.max(columns).max(least[0]))
        .min(((room.0 / pitch) as u16).saturating_sub(columns));
    let [above, below] = share(
        ((room.1 / pitch) as u16).saturating_sub(rows),
        wanted[1],
        wanted[2],
    );
    let length = |squares: u16| pitch * f64::from(squares);
    let x = ((room.0 - length(left + columns)) / 2.0).floor() + length(left) + MOAT;
    let array = Rect::new(x, length(above) + MOAT, length(columns), length(rows));
    let foot = array.y + array.height + MOAT;

    let (mut canvas, mut fills) = (Canvas::default(), <[Path; 3]>::default());
    let mut squares = Squares {
        pitch,
        seams: Path::default(),
        dots: Path::default(),
    };
    for (row, cells) in (0..).zip(picture.cells.chunks(columns.into())) {
        let mut at = Point(array.x, array.y + length(row));
        for run in cells.chunk_by(|one, next| look(one) == look(next)) {
            let rect = Rect::new(at.0, at.1, pitch * run.len() as f64, pitch);
            fills[look(&run[0])].rect(rect);
            if look(&run[0]) == 2 {
                squares.dot(rect);
            }
            at.0 += rect.width;
        }
    }
    squares.divide(array);
    // The part of a queue or a trail that is in sight: how far out it starts, and how long it is.
    let seen = |steps: &Range<u16>, most: u16| {
        let end = steps.end.min(most + 1);
        (steps.start < end).then(|| (length(steps.start - 1), length(end - steps.start)))
    };
    for (which, stream) in picture.streams[..SUMS].iter().enumerate() {
        let (mut queued, is_south) = (Path::default(), stream.flow == Flow::South);
        for (lane, queue) in (0..).zip(&stream.queues) {
            let Some((out, long)) = seen(queue, if is_south { above } else { left }) else {
                continue;
            };
            queued.rect(match is_south {
                true => Rect::new(
                    array.x + length(lane),
                    array.y - MOAT - out - long,
                    pitch,
                    long,
                ),
                false => Rect::new(
                    array.x - MOAT - out - long,
                    array.y + length(lane),
                    long,
                    pitch,
                ),
            });
        }
        canvas.path(stream_class(picture, which), queued);
    }
    for (column, trail) in (0..).zip(&picture.trails) {
        let Some((out, long)) = seen(trail, below) else {
            continue;
        };
        let rect = Rect::new(array.x + length(column), foot + out, pitch, long);
        fills[2].rect(rect);
        squares.dot(rect);
    }
    squares.divide(Rect::new(
        array.x - MOAT - length(left),
        array.y,
        length(left),
        array.height,
    ));
    squares.divide(Rect::new(array.x, 0.0, array.width, length(above)));
    squares.divide(Rect::new(array.x, foot, array.width, length(below)));
    LOOKS
        .into_iter()
        .zip(fills)
        .for_each(|(look, path)| canvas.path(look, path));
    canvas.path_with(
        "map-dots".into(),
        squares.dots,
        &[
            ("stroke-width", pitch / 2.0),
            ("stroke-dasharray", pitch / 2.0),
        ],
    );
    canvas.path_with(
        "map-seams".into(),
        squares.seams,
        &[("stroke-width", (pitch / 8.0).min(2.0))],
    );
    canvas.rect("wire arrow", array.inset(-1.0), 1.0);

    let pointed = stage
        .pointer
        .filter(|_| array.holds(stage.pointer))
        .map(|Point(x, y)| {
            let [row, column] = [y - array.y, x - array.x].map(|offset| (offset / pitch) as u16);
            (
                [row, column],
                Rect::new(
                    array.x + length(column),
                    array.y + length(row),
                    pitch,
                    pitch,
                ),
            )
        });
    Drawn {
        canvas,
        height: foot + length(below),
        pointed,
        looks: LOOKS,
    }
}

struct Squares {
    pitch: f64,
    seams: Path,
    /// A dashed line, whose dashes are the dots.
    dots: Path,
}

impl Squares {
    fn divide(
        &mut self,
        Rect {
            x,
            y,
            width,
            height,
        }: Rect,
    ) {
        let offsets = |length: f64| {
            (1..(length / self.pitch) as u32).map(|line| self.pitch * f64::from(line))
        };
        offsets(width).for_each(|across| {
            self.seams
                .line(Point(x + across, y), Point(x + across, y + height))
        });
        offsets(height).for_each(|down| {
            self.seams
                .line(Point(x, y + down), Point(x + width, y + down))
        });
    }

    /// Marks each square of a row or a column.
    fn dot(
        &mut self,
        Rect {
            x,
            y,
            width,
            height,
        }: Rect,
    ) {
        let (half, quarter) = (self.pitch / 2.0, self.pitch / 4.0);
        match width > height {
            true => self
                .dots
                .line(Point(x + quarter, y + half), Point(x + width, y + half)),
            false => self
                .dots
                .line(Point(x + half, y + quarter), Point(x + half, y + height)),
        }
    }
}
