//! A value looks the same in every picture: its rank as a colour, and its number if there is room.

use crate::panels::canvas::{
    Canvas, Hover, Looks, Path, Point, Rect, Stage, classes, clipped, heat_class, heat_of,
    text_width,
};
use lockstep_protocol::sorting::Value;
use lockstep_protocol::{Edit, Mark, Msg, number};

/// The size of small type, as a share of the usual.
pub const SMALL: f64 = 0.86;
/// Classes of text from the largest down, each with its size as a share of the usual.
const TYPES: [(&str, f64); 3] = [
    ("middle numeral", 1.42),
    ("middle", 1.0),
    ("middle small", SMALL),
];
/// In a box this wide, a long number is cut short rather than hide all the others.
const ROOMY: f64 = 34.0;

pub fn text(value: Value) -> String {
    value.number.map_or("∞".to_owned(), number::as_typed)
}

pub fn width(value: &Value) -> f64 {
    text_width(&text(*value))
}

/// The largest type in which numbers as wide as `widest` fit a box.
pub fn type_for(widest: f64, width: f64, height: f64) -> Option<&'static str> {
    for &(class, scale) in &TYPES {
        if widest * scale + 14.0 * (scale - SMALL) <= width && 19.0 * scale - 5.0 <= height {
            return Some(class);
        }
    }
    (width >= ROOMY && height >= 12.0).then_some("middle small")
}

/// The ∞ in a spare PE has no colour.
fn heat(value: Value) -> Option<u32> {
    value.number?;
    Some(heat_of(value.level.into(), (0.0, u8::MAX.into())))
}

fn colour_class(heat: Option<u32>) -> String {
    heat.map_or("pool".to_owned(), heat_class)
}

pub fn tile(canvas: &mut Canvas, value: Value, rect: Rect, type_class: Option<&'static str>) {
    let radius = (rect.shorter_side() / 6.0).min(6.0);
    canvas.rect(colour_class(heat(value)), rect, radius);
    if let Some(class) = type_class {
        let number = clipped(&text(value), (rect.width + 2.0) / SMALL);
        canvas.text(class, rect.centre(), number);
    }
}

/// Values that are too small for their numbers. All those of one colour are a single path.
#[derive(Default)]
pub struct Swatches(Looks);

impl Swatches {
    pub fn add(&mut self, value: Value, rect: Rect) {
        self.0.path(Mark::Plain, heat(value)).rect(rect);
    }

    pub fn paint(self, canvas: &mut Canvas) {
        let Self(Looks(paths)) = self;
        for (look, path) in paths {
            canvas.path(classes(&[&colour_class(look.hue), "seamless"]), path);
        }
    }
}

/// An arrowhead at `tip`, for a line that comes from `from`.
pub fn arrowhead(path: &mut Path, from: Point, tip: Point, length: f64) {
    path.chevron(from, tip, length, 0.7 * length);
}

/// If the pointer is in `area`, a hover whose click goes to `step`.
pub fn jump(area: Rect, step: u32, details: &[Msg], stage: &Stage) -> Option<Hover> {
    Some(Hover {
        at: stage.pointer_in(area)?,
        details: details.to_vec(),
        edits: vec![Edit::step(step.into())],
    })
}
