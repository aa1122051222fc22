//! A strip for each loop, with its iterations in the colours of the threads that run them.

use crate::panels::canvas::{
    Canvas, Drawing, Hover, LINE, Looks, OWNER_COLOURS, Path, Point, Rect, Stage, class_if,
    classes, clipped, owner_class, small_width, text_width,
};
use lockstep_protocol::loops::{Chunk, Loop};
use lockstep_protocol::{Mark, Msg};

const CELL_HEIGHT: f64 = 20.0;
const WIDEST_CELL: f64 = 44.0;
/// The height of a row of cells, with the names of their owners under it.
const ROW: f64 = CELL_HEIGHT + 16.0;
const MOST_ROWS: u64 = 2;

/// Where the iterations of one loop go.
struct Strip {
    top: f64,
    columns: u64,
    cell_width: f64,
    /// Each iteration has room for its number.
    numbered: bool,
}

impl Strip {
    fn new(iterations: u64, top: f64, width: f64) -> Self {
        let iterations = iterations.max(1);
        let least = small_width(&(iterations - 1).to_string()) + 3.0;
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
            cell_width: (width / columns as f64).min(WIDEST_CELL),
            numbered,
        }
    }

    /// The place of iterations that are all in one row.
    fn rect(&self, first: u64, count: u64) -> Rect {
        let x = self.cell_width * (first % self.columns) as f64;
        let y = self.top + ROW * (first / self.columns) as f64;
        Rect::new(x, y, self.cell_width * count as f64, CELL_HEIGHT)
    }

    /// A chunk's part of each row that it is in.
    fn pieces(&self, chunk: &Chunk) -> Vec<Rect> {
        let mut pieces = Vec::new();
        let end = chunk.first + chunk.count;
        for row in chunk.first / self.columns..end.div_ceil(self.columns) {
            let start = chunk.first.max(row * self.columns);
            let mut piece = self.rect(start, end.min((row + 1) * self.columns) - start);
            if piece.width > 6.0 {
                piece.width -= 2.0;
            }
            pieces.push(piece);
        }
        pieces
    }

    /// Numbers each iteration of a chunk, with a seam between each two.
    fn number(&self, chunk: &Chunk, labels: &mut Canvas, seams: &mut Path) {
        for iteration in chunk.first..chunk.first + chunk.count {
            let cell = self.rect(iteration, 1);
            labels.text(
                ink(chunk),
                cell.centre() - Point::new(1.0, 0.0),
                iteration.to_string(),
            );
            if iteration > chunk.first {
                seams.vertical(cell.x - 1.0, cell.y, cell.bottom());
            }
        }
    }
}

pub fn draw(loops: &[Loop], stage: &Stage) -> Drawing {
    let mut canvas = Canvas::default();
    let mut hover = None;
    let mut top = 0.0;
    for each in loops {
        let title = clipped(&stage.words.text(&each.title), 1.1 * stage.width);
        canvas.text("quiet", Point::new(0.0, top + 7.0), title);
        let strip = Strip::new(each.iterations, top + LINE, stage.width);
        canvas.group(
            "iterations",
            chunks(&each.chunks, &strip, &mut hover, stage),
        );
        let rows = each.iterations.div_ceil(strip.columns).max(1);
        top = strip.top + ROW * rows as f64 + 2.0;
    }
    stage.finish(canvas, top, hover)
}

fn ink(chunk: &Chunk) -> &'static str {
    if chunk.taken {
        "middle small inverse"
    } else {
        "middle small quiet"
    }
}

fn chunks(chunks: &[Chunk], strip: &Strip, hover: &mut Option<Hover>, stage: &Stage) -> Canvas {
    let mut looks = Looks::default();
    let mut seams = Path::default();
    let mut labels = Canvas::default();
    for chunk in chunks {
        let mark = if chunk.taken {
            Mark::Busy
        } else {
            Mark::Unused
        };
        for &piece in &strip.pieces(chunk) {
            looks
                .path(mark, Some(chunk.owner % OWNER_COLOURS))
                .rect(piece);
            if piece.width >= 7.0 {
                name_owner(&mut labels, chunk, piece, stage);
            }
            if piece.width >= 30.0 && !strip.numbered {
                let range = stage.words.text(&with_range("owners.range", chunk));
                if small_width(&range) + 4.0 <= piece.width {
                    labels.text(ink(chunk), piece.centre(), range);
                }
            }
            let reach = Rect::new(piece.x, piece.y, piece.width + 2.0, ROW);
            if hover.is_none()
                && let Some(at) = stage.pointer_in(reach)
            {
                labels.rect("spotlight", piece, 1.0);
                *hover = Some(Hover::new(at, details(chunk)));
            }
        }
        if strip.numbered {
            strip.number(chunk, &mut labels, &mut seams);
        }
    }
    let mut canvas = Canvas::default();
    for (look, path) in looks.0 {
        let untaken = class_if(look.mark == Mark::Unused, "untaken");
        canvas.path(
            classes(&["block", untaken, look.hue.map_or("", owner_class)]),
            path,
        );
    }
    canvas.path("seam", seams);
    canvas.layer(labels);
    canvas
}

/// Names a chunk's thread under it, as fully as there is room for.
fn name_owner(canvas: &mut Canvas, chunk: &Chunk, piece: Rect, stage: &Stage) {
    for &key in &["owners.thread", "owners.short"] {
        let name = stage.words.text(&Msg::new(key).with("thread", chunk.owner));
        if 0.8 * text_width(&name) <= piece.width + 1.0 {
            let class = if chunk.taken {
                "middle small"
            } else {
                "middle small quiet"
            };
            let below = Point::new(piece.centre().x, piece.bottom() + 7.0);
            return canvas.text(class, below, name);
        }
    }
}

fn with_range(key: &'static str, chunk: &Chunk) -> Msg {
    let last = (chunk.first + chunk.count).saturating_sub(1);
    Msg::new(key).with("first", chunk.first).with("last", last)
}

fn details(chunk: &Chunk) -> Vec<Msg> {
    let which = if chunk.count == 1 {
        "owners.iteration"
    } else {
        "owners.iterations"
    };
    let state = if chunk.taken {
        "owners.taken"
    } else {
        "owners.untaken"
    };
    vec![
        with_range(which, chunk),
        Msg::new(state).with("thread", chunk.owner),
    ]
}
