//! What a task holds after one stage: boxes of pairs, with a count of those that do not fit.

use crate::panels::canvas::{Canvas, Point, Rect, class_if, clipped, owner_class, text_width};
use lockstep_protocol::mapreduce::{Bin, Cell, State, owner_of};
use lockstep_protocol::number;

/// The size of small type, as a share of the usual.
pub const SMALL: f64 = 0.875;
/// How much wider a value's type is.
const BOLD: f64 = 1.06;
const LINE_PITCH: f64 = 18.0;
const PADDING: f64 = 3.0;
const GAP: f64 = 3.0;
/// A narrower bin shows only its count.
const LEAST_WIDTH: f64 = 44.0;

pub fn height(lines: usize) -> f64 {
    LINE_PITCH * lines as f64 + 2.0 * PADDING - 2.0
}

/// The sides of a task, or of one of its bins.
#[derive(Clone, Copy)]
pub struct Column {
    pub x: f64,
    pub width: f64,
}

impl Column {
    /// One of `count` bins across this column.
    pub fn bin(self, index: usize, count: usize) -> Self {
        let gap = (0.1 * self.width / count as f64).min(GAP);
        let pitch = (self.width + gap) / count as f64;
        Self {
            x: self.x + pitch * index as f64,
            width: pitch - gap,
        }
    }

    pub fn rect(self, top: f64, height: f64) -> Rect {
        Rect::new(self.x, top, self.width, height)
    }
}

/// A pair, or else the count of those that are left out, which has no key.
#[derive(Default)]
struct Chip {
    key: String,
    value: String,
    line: usize,
    x: f64,
    width: f64,
}

impl Chip {
    fn pair(key: &str, value: &str, room: f64) -> Self {
        let room = (room - 7.0) / SMALL;
        let key = clipped(key, (room - text_width(value)).max(0.6 * room));
        let value = clipped(value, room - text_width(&key));
        let width = SMALL * (text_width(&key) + BOLD * text_width(&value)) + 10.0;
        Self {
            key,
            value,
            width,
            ..Self::default()
        }
    }

    fn count(value: String) -> Self {
        Self {
            width: SMALL * text_width(&value),
            value,
            ..Self::default()
        }
    }

    /// Moves beside the last chip if it can end within `room` there, and otherwise under it.
    fn follow(&mut self, chips: &[Self], room: f64) {
        let Some(last) = chips.last() else { return };
        let x = last.x + last.width + GAP;
        if x + self.width <= room {
            self.line = last.line;
            self.x = x;
        } else {
            self.line = last.line + 1;
        }
    }

    fn rect(&self, bin: Rect) -> Rect {
        let y = bin.y + PADDING + LINE_PITCH * self.line as f64;
        Rect::new(bin.x + PADDING + self.x, y, self.width, LINE_PITCH - 2.0)
    }
}

/// The items of a bin that fit in so many lines, and then the count of the rest, if there are any.
struct Arrangement {
    items: Vec<Chip>,
    rest: Option<Chip>,
}

impl Arrangement {
    fn new(bin: &Bin, width: f64, lines: usize) -> Self {
        let room = width - 2.0 * PADDING;
        let mut items = if width >= LEAST_WIDTH {
            fitting_items(bin, room, lines)
        } else {
            Vec::new()
        };
        // Items give way until the count fits too.
        while (items.len() as u64) < bin.total {
            let sign = if items.is_empty() { "" } else { "+" };
            let count = number::readable((bin.total - items.len() as u64) as f64);
            let mut rest = Chip::count([sign, &count].concat());
            rest.follow(&items, room);
            if rest.line < lines {
                return Self {
                    items,
                    rest: Some(rest),
                };
            }
            items.pop();
        }
        Self { items, rest: None }
    }
}

fn fitting_items(bin: &Bin, room: f64, lines: usize) -> Vec<Chip> {
    let mut chips = Vec::new();
    for (key, value) in &bin.items {
        // The last line of a text leaves room for the count, if it is wide enough to share.
        let is_last = bin.lines && chips.len() + 1 == lines && bin.total > lines as u64;
        let reserved = if is_last && room > 150.0 { 50.0 } else { 0.0 };
        let mut chip = Chip::pair(key, value, room - reserved);
        // The lines of a text are never side by side.
        chip.follow(&chips, if bin.lines { 0.0 } else { room });
        if chip.line >= lines {
            break;
        }
        chips.push(chip);
    }
    chips
}

/// How many lines a cell would like, up to `most`.
pub fn lines(cell: &Cell, width: f64, most: usize) -> usize {
    let bin_width = Column { x: 0.0, width }.bin(0, cell.bins.len()).width;
    let mut lines = 1;
    for bin in &cell.bins {
        let Arrangement { items, rest } = Arrangement::new(bin, bin_width, most);
        if let Some(last) = rest.as_ref().or(items.last()) {
            lines = lines.max(last.line + 1);
        }
    }
    lines
}

fn contents(bin: &Bin, rect: Rect) -> Canvas {
    let mut canvas = Canvas::default();
    let lines = (rect.height / LINE_PITCH) as usize;
    let Arrangement { items, rest } = Arrangement::new(bin, rect.width, lines);
    if let Some(rest) = rest
        && rest.width <= rect.width
    {
        if items.is_empty() {
            canvas.text("small quiet middle", rect.centre(), rest.value);
        } else {
            canvas.text("small quiet", rest.rect(rect).left_middle(), rest.value);
        }
    }
    for chip in items {
        let place = chip.rect(rect);
        let start = place.left_middle() + Point::new(3.0, 0.0);
        if bin.lines {
            let indent = SMALL * text_width(&chip.key) + 5.0;
            canvas.text("small quiet", start, chip.key);
            canvas.text("small", start + Point::new(indent, 0.0), chip.value);
        } else {
            canvas.rect("pair", place, 3.0);
            canvas.text("small", start, chip.key);
            canvas.text(
                "small end value",
                place.right_middle() - Point::new(3.0, 0.0),
                chip.value,
            );
        }
    }
    canvas
}

pub fn state_class(state: State) -> &'static str {
    match state {
        State::Ahead => "ahead",
        State::Running => "running",
        State::Fresh => "fresh",
        State::Done => "made",
        State::Lost => "lost",
    }
}

pub fn reducer_class(reducer: u32) -> &'static str {
    owner_class(owner_of(reducer))
}

pub fn draw(canvas: &mut Canvas, cell: &Cell, rect: Rect, is_chosen: bool) {
    let mut layer = Canvas::default();
    let count = cell.bins.len();
    // Bins that would be slivers are drawn as one.
    if count == 0 || rect.width / (count as f64) < 3.0 {
        layer.rect("bin", rect, 1.0);
    } else {
        let column = Column {
            x: rect.x,
            width: rect.width,
        };
        for (index, bin) in cell.bins.iter().enumerate() {
            let place = column.bin(index, count).rect(rect.y, rect.height);
            draw_bin(&mut layer, bin, cell.state, place);
        }
    }
    if is_chosen {
        layer.rect("spotlight", rect.inset(-1.0), 5.0);
    }
    canvas.group(state_class(cell.state), layer);
}

fn draw_bin(canvas: &mut Canvas, bin: &Bin, state: State, rect: Rect) {
    let mut layer = Canvas::default();
    layer.rect("bin", rect, (rect.width / 4.0).min(5.0));
    match state {
        State::Ahead | State::Running => {}
        State::Fresh => layer.group("held landing", contents(bin, rect)),
        State::Done | State::Lost => layer.group("held", contents(bin, rect)),
    }
    let colour = bin
        .reducer
        .map_or(class_if(bin.lines, "lines"), reducer_class);
    canvas.group(colour, layer);
}
