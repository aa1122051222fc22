//! What a task holds after one stage: boxes of pairs, with a count of those that do not fit.

use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::marks::{clipped, owner_class};
use lockstep_protocol::models::mapreduce::{Bin, Cell, State, owner_of};
use lockstep_protocol::number;

/// The size of small type, as a share of the usual.
pub const SMALL: f64 = 0.875;
/// How much wider a value's type is.
const BOLD: f64 = 1.06;
const PITCH: f64 = 18.0;
const PADDING: f64 = 3.0;
const GAP: f64 = 3.0;
/// A narrower bin shows only its count.
const LEAST: f64 = 44.0;

pub fn height(lines: usize) -> f64 {
    PITCH * lines as f64 + 2.0 * PADDING - 2.0
}

/// The place of one of `count` bins across a task's column.
pub fn bin_span((x, width): (f64, f64), index: usize, count: usize) -> (f64, f64) {
    let gap = (0.1 * width / count as f64).min(GAP);
    let pitch = (width + gap) / count as f64;
    (x + pitch * index as f64, pitch - gap)
}

/// A pair, or with no key the count of those left out.
struct Chip {
    key: String,
    value: String,
    line: usize,
    x: f64,
    width: f64,
}

fn chip(key: &str, value: &str, room: f64) -> Chip {
    let room = (room - 7.0) / SMALL;
    let key = clipped(key, (room - text_width(value)).max(0.6 * room));
    let value = clipped(value, room - text_width(&key));
    let width = SMALL * (text_width(&key) + BOLD * text_width(&value)) + 10.0;
    Chip {
        key,
        value,
        line: 0,
        x: 0.0,
        width,
    }
}

/// The items that fit in so many lines, and then the count of the rest, if there are any.
fn arranged(bin: &Bin, width: f64, lines: usize) -> (Vec<Chip>, Option<Chip>) {
    let (room, mut chips) = (width - 2.0 * PADDING, Vec::<Chip>::new());
    let after = |last: Option<&Chip>, chip: Chip, breaks: bool| match last {
        Some(last) if breaks || last.x + last.width + GAP + chip.width > room => Chip {
            line: last.line + 1,
            ..chip
        },
        Some(last) => Chip {
            line: last.line,
            x: last.x + last.width + GAP,
            ..chip
        },
        None => chip,
    };
    for (key, value) in bin.items.iter().filter(|_| width >= LEAST) {
        // The last line of a text leaves room for the count, if it is wide enough to share.
        let is_last = bin.lines && chips.len() + 1 == lines && bin.total > lines as u64;
        let spare = if is_last && room > 150.0 { 50.0 } else { 0.0 };
        let next = after(chips.last(), chip(key, value, room - spare), bin.lines);
        if next.line >= lines {
            break;
        }
        chips.push(next);
    }
    while (chips.len() as u64) < bin.total {
        let count = number::readable((bin.total - chips.len() as u64) as f64);
        let value = if chips.is_empty() {
            count
        } else {
            ["+", &count].concat()
        };
        let width = SMALL * text_width(&value);
        let rest = after(
            chips.last(),
            Chip {
                key: String::new(),
                value,
                line: 0,
                x: 0.0,
                width,
            },
            false,
        );
        if rest.line < lines {
            return (chips, Some(rest));
        }
        chips.pop();
    }
    (chips, None)
}

/// How many lines a cell would like, up to `most`.
pub fn lines(cell: &Cell, width: f64, most: usize) -> usize {
    let (_, width) = bin_span((0.0, width), 0, cell.bins.len());
    let last_line = |bin: &Bin| {
        let (chips, rest) = arranged(bin, width, most);
        rest.as_ref().or(chips.last()).map_or(0, |chip| chip.line)
    };
    1 + cell.bins.iter().map(last_line).max().unwrap_or(0)
}

fn contents(bin: &Bin, rect: Rect) -> Canvas {
    let mut canvas = Canvas::default();
    let (chips, rest) = arranged(bin, rect.width, (rect.height / PITCH) as usize);
    let place = |chip: &Chip| {
        Rect::new(
            rect.x + PADDING + chip.x,
            rect.y + PADDING + PITCH * chip.line as f64,
            chip.width,
            PITCH - 2.0,
        )
    };
    match rest {
        Some(rest) if rest.width > rect.width => {}
        Some(rest) if chips.is_empty() => {
            canvas.text("small quiet middle", rect.centre(), rest.value)
        }
        Some(rest) => canvas.text(
            "small quiet",
            Point(place(&rest).x, place(&rest).centre().1),
            rest.value,
        ),
        None => {}
    }
    for chip in chips {
        let (place, Chip { key, value, .. }) = (place(&chip), chip);
        let (left, y) = (place.x + 3.0, place.centre().1);
        if bin.lines {
            let indent = SMALL * text_width(&key) + 5.0;
            canvas.text("small quiet", Point(left, y), key);
            canvas.text("small", Point(left + indent, y), value);
        } else {
            canvas.rect("pair", place, 3.0);
            canvas.text("small", Point(left, y), key);
            canvas.text(
                "small end value",
                Point(place.x + place.width - 3.0, y),
                value,
            );
        }
    }
    canvas
}

pub fn state_class(state: State) -> &'static str {
    ["ahead", "running", "fresh", "made", "lost"][state as usize]
}

pub fn colour(reducer: u32) -> &'static str {
    owner_class(owner_of(reducer))
}

pub fn draw(canvas: &mut Canvas, cell: &Cell, rect: Rect, chosen: bool) {
    let mut layer = Canvas::default();
    // Bins that would be slivers are drawn as one.
    let bins = if rect.width / (cell.bins.len() as f64) < 3.0 {
        &[][..]
    } else {
        &cell.bins
    };
    if bins.is_empty() {
        layer.rect("bin", rect, 1.0);
    }
    for (index, bin) in bins.iter().enumerate() {
        let (x, width) = bin_span((rect.x, rect.width), index, bins.len());
        let (rect, mut own) = (Rect { x, width, ..rect }, Canvas::default());
        own.rect("bin", rect, (width / 4.0).min(5.0));
        if !matches!(cell.state, State::Ahead | State::Running) {
            own.group(
                if cell.state == State::Fresh {
                    "held landing"
                } else {
                    "held"
                },
                0,
                contents(bin, rect),
            );
        }
        layer.group(
            bin.reducer
                .map_or(if bin.lines { "lines" } else { "" }, colour),
            0,
            own,
        );
    }
    if chosen {
        layer.rect("spotlight", rect.inset(-1.0), 5.0);
    }
    canvas.group(state_class(cell.state), cell.state as u32, layer);
}

pub fn arrow(canvas: &mut Canvas, tip: Point) {
    let mut head = Path::default();
    head.command('M', &[tip + Point(-4.0, -5.0), tip, tip + Point(4.0, -5.0)]);
    canvas.path("onward", head);
}
