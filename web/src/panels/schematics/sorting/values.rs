//! A value looks the same in every picture: its rank as a colour, and its number wherever there is room.

use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::hover::Hover;
use crate::panels::marks::{clipped, heat_of};
use lockstep_protocol::schematics::sorting::Value;
use lockstep_protocol::{Edit, Msg, number};
use std::collections::BTreeMap;

/// Classes of text, with their size as a share of the usual.
const TYPES: [(&str, f64); 3] = [
    ("middle numeral", 1.42),
    ("middle", 1.0),
    ("middle small", SMALL),
];
pub const SMALL: f64 = 0.86;
/// In a box this wide, a long number is cut short rather than hide all the others.
const ROOMY: f64 = 34.0;

pub fn text(value: Value) -> String {
    value.number.map_or("∞".to_owned(), number::as_typed)
}

pub fn widest<'a>(values: impl IntoIterator<Item = &'a Value>) -> f64 {
    values
        .into_iter()
        .map(|&value| text_width(&text(value)))
        .fold(0.0, f64::max)
}

/// The largest type in which numbers as wide as `widest` fit a box.
pub fn type_for(widest: f64, width: f64, height: f64) -> Option<&'static str> {
    let fits = |scale: f64| {
        widest * scale + 14.0 * (scale - SMALL) <= width && 19.0 * scale - 5.0 <= height
    };
    let cut_short = TYPES.last().filter(|_| width >= ROOMY && height >= 12.0);
    TYPES
        .iter()
        .find(|(_, scale)| fits(*scale))
        .or(cut_short)
        .map(|(class, _)| *class)
}

fn heat(value: Value) -> Option<u32> {
    value
        .number
        .map(|_| heat_of(value.level.into(), (0.0, 255.0)))
}

fn class(heat: Option<u32>) -> String {
    heat.map_or("pool".to_owned(), |heat| format!("heat heat-{heat}"))
}

pub fn tile(canvas: &mut Canvas, value: Value, rect: Rect, type_class: Option<&'static str>) {
    canvas.rect(
        class(heat(value)),
        rect,
        (rect.width.min(rect.height) / 6.0).min(6.0),
    );
    if let Some(class) = type_class {
        canvas.text(
            class,
            rect.centre(),
            clipped(&text(value), (rect.width + 2.0) / SMALL),
        );
    }
}

/// Values too small for numbers. All those of one colour are a single path.
pub fn swatches(canvas: &mut Canvas, values: impl Iterator<Item = (Value, Rect)>) {
    let mut paths: BTreeMap<Option<u32>, Path> = BTreeMap::new();
    values.for_each(|(value, rect)| paths.entry(heat(value)).or_default().rect(rect));
    paths
        .into_iter()
        .for_each(|(heat, path)| canvas.path(class(heat) + " seamless", path));
}

/// An arrowhead at `tip`, for a line that comes from `from`.
pub fn arrowhead(path: &mut Path, from: Point, tip: Point, length: f64) {
    let back = tip.towards(from, length);
    let side = (back - tip).turned() * 0.7;
    path.command('M', &[back + side, tip, back - side]);
}

/// A click there goes to `step`.
pub fn jump(area: Rect, pointer: Option<Point>, step: u32, details: Vec<Msg>) -> Option<Hover> {
    pointer.filter(|_| area.holds(pointer)).map(|at| Hover {
        at,
        details,
        edits: vec![Edit::step(step.into())],
    })
}
