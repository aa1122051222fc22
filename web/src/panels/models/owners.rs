//! A strip for each loop, with its iterations in the colours of the threads that run them.

use crate::panels::canvas::{Canvas, LINE, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::marks::{Looks, clipped, owner_class};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::models::{Chunk, Loop};
use lockstep_protocol::{Mark, Msg, msg};

const CELL_HEIGHT: f64 = 20.0;
const WIDEST_CELL: f64 = 44.0;
/// A row of cells, and under it the names of their owners.
const ROW: f64 = CELL_HEIGHT + 16.0;
const MOST_ROWS: u64 = 2;

/// Where the iterations of one loop go.
struct Strip {
    top: f64,
    columns: u64,
    cell: f64,
    /// Each iteration has room for its number.
    numbered: bool,
}

impl Strip {
    fn new(iterations: u64, top: f64, width: f64) -> Self {
        let iterations = iterations.max(1);
        let least = 0.88 * text_width(&(iterations - 1).to_string()) + 3.0;
        let rows = iterations.div_ceil((width / least) as u64);
        let numbered = rows <= MOST_ROWS;
        let columns = if numbered {
            iterations.div_ceil(rows)
        } else {
            iterations
        };
        Self {
            top,
            columns,
            cell: (width / columns as f64).min(WIDEST_CELL),
            numbered,
        }
    }

    /// Of iterations in one row.
    fn rect(&self, first: u64, count: u64) -> Rect {
        let (x, y) = (
            self.cell * (first % self.columns) as f64,
            ROW * (first / self.columns) as f64,
        );
        Rect::new(x, self.top + y, self.cell * count as f64, CELL_HEIGHT)
    }

    /// A chunk's part of each row that it is in.
    fn pieces(&self, &Chunk { first, count, .. }: &Chunk) -> impl Iterator<Item = Rect> {
        let end = first + count;
        (first / self.columns..end.div_ceil(self.columns)).map(move |row| {
            let start = first.max(row * self.columns);
            let rect = self.rect(start, end.min((row + 1) * self.columns) - start);
            Rect {
                width: rect.width - if rect.width > 6.0 { 2.0 } else { 0.0 },
                ..rect
            }
        })
    }
}

pub fn draw(loops: &[Loop], stage: &Stage) -> Drawing {
    let (mut canvas, mut hover, mut top) = (Canvas::default(), None, 0.0);
    for each in loops {
        let title = clipped(&stage.words.text(&each.title), 1.1 * stage.width);
        canvas.text("quiet", Point(0.0, top + 7.0), title);
        let strip = Strip::new(each.iterations, top + LINE, stage.width);
        canvas.group("iterations", 0, chunks(each, &strip, &mut hover, stage));
        top = strip.top + ROW * each.iterations.div_ceil(strip.columns).max(1) as f64 + 2.0;
    }
    finish(canvas, top, hover, stage)
}

fn chunks(each: &Loop, strip: &Strip, hover: &mut Option<Hover>, stage: &Stage) -> Canvas {
    let (mut looks, mut seams, mut labels) = (Looks::default(), Path::default(), Canvas::default());
    for chunk in &each.chunks {
        let (mark, ink) = if chunk.taken {
            (Mark::Busy, "middle small inverse")
        } else {
            (Mark::Unused, "middle small quiet")
        };
        for rect in strip.pieces(chunk) {
            looks.add((mark, Some(chunk.owner % 8)), rect);
            if rect.width >= 7.0 {
                name_owner(&mut labels, chunk, rect, stage);
            }
            if rect.width >= 30.0 && !strip.numbered {
                let range = stage.words.text(&span_of(chunk, "owners.range"));
                if 0.88 * text_width(&range) + 4.0 <= rect.width {
                    labels.text(ink, rect.centre(), range);
                }
            }
            if (Rect {
                height: ROW,
                width: rect.width + 2.0,
                ..rect
            })
            .holds(stage.pointer)
                && hover.is_none()
            {
                labels.rect("spotlight", rect, 1.0);
                *hover = stage.pointer.map(|at| Hover {
                    at,
                    details: details(chunk),
                    edits: Vec::new(),
                });
            }
        }
        for iteration in (chunk.first..chunk.first + chunk.count).take_while(|_| strip.numbered) {
            let cell = strip.rect(iteration, 1);
            labels.text(ink, cell.centre() - Point(1.0, 0.0), iteration.to_string());
            if iteration > chunk.first {
                seams.line(
                    Point(cell.x - 1.0, cell.y),
                    Point(cell.x - 1.0, cell.y + cell.height),
                );
            }
        }
    }
    let mut canvas = Canvas::default();
    for ((mark, owner), path) in looks.0 {
        let look = if mark == Mark::Busy {
            "block "
        } else {
            "block untaken "
        };
        canvas.path([look, owner.map_or("", owner_class)].concat(), path);
    }
    canvas.path("seam", seams);
    canvas.group("", 0, labels);
    canvas
}

/// Under the chunk, as fully as there is room for.
fn name_owner(canvas: &mut Canvas, chunk: &Chunk, rect: Rect, stage: &Stage) {
    let mut names = ["owners.thread", "owners.short"]
        .into_iter()
        .map(|key| stage.words.text(&Msg::new(key).with("thread", chunk.owner)));
    if let Some(name) = names.find(|name| 0.8 * text_width(name) <= rect.width + 1.0) {
        let class = if chunk.taken {
            "middle small"
        } else {
            "middle small quiet"
        };
        canvas.text(
            class,
            rect.centre() + Point(0.0, CELL_HEIGHT / 2.0 + 7.0),
            name,
        );
    }
}

fn span_of(chunk: &Chunk, key: &'static str) -> Msg {
    Msg::new(key)
        .with("first", chunk.first)
        .with("last", (chunk.first + chunk.count).saturating_sub(1))
}

fn details(chunk: &Chunk) -> Vec<Msg> {
    let what = span_of(
        chunk,
        if chunk.count == 1 {
            "owners.iteration"
        } else {
            "owners.iterations"
        },
    );
    let thread = chunk.owner;
    vec![
        what,
        if chunk.taken {
            msg!("owners.taken", thread)
        } else {
            msg!("owners.untaken", thread)
        },
    ]
}
