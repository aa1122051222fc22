//! The shuffle: a wire from each part to its reducer, as thick as its bytes.

use super::cells::{Column, SMALL, reducer_class, state_class};
use crate::panels::canvas::{Canvas, LINE, Path, Point, Rect, class_if, classes, text_width};
use lockstep_protocol::mapreduce::{Dataflow, State, Wire};
use lockstep_protocol::number;

/// How far a wire runs straight down, behind its label.
const STEM: f64 = 11.0;

pub fn draw(picture: &Dataflow, maps: &[Column], reduces: &[Column], band: Rect) -> Canvas {
    let wires = &picture.wires;
    let most_bytes = wires.iter().filter_map(|wire| wire.bytes).fold(1, u64::max);
    let thickest = (60.0 / wires.len() as f64).clamp(0.3, 6.0);
    let mut canvas = Canvas::default();
    let mut labels = Canvas::default();
    for wire in wires.iter().filter(|wire| wire.bytes != Some(0)) {
        let bin = maps[wire.map as usize].bin(wire.reducer as usize, reduces.len());
        let from = Point::new(bin.x + bin.width / 2.0, band.y);
        // The wires of one reducer arrive side by side, in the order of their map tasks.
        let reducer = reduces[wire.reducer as usize];
        let share = 0.3 + 0.4 * (f64::from(wire.map) + 0.5) / maps.len() as f64;
        let to = Point::new(reducer.x + share * reducer.width, band.bottom());
        let thickness = match wire.bytes {
            Some(bytes) if wire.state != State::Ahead => {
                thickest.min(0.8) + thickest * bytes as f64 / most_bytes as f64
            }
            _ => thickest.min(1.0),
        };
        let stem_end = from + Point::new(0.0, STEM);
        let mut path = Path::through(&[from, stem_end]);
        path.flow(stem_end, to);
        if wire.state == State::Fresh {
            let pair = first_pair(picture, wire).unwrap_or_default();
            labels.carry(path.clone(), &pair, bin.width.max(LINE));
        }
        canvas.stroke(conduit_class(wire), path, thickness);
        if let Some(bytes) = wire.bytes {
            size_label(&mut labels, bytes, from, bin.width);
        }
    }
    canvas.layer(labels);
    canvas
}

fn conduit_class(wire: &Wire) -> String {
    classes(&[
        "conduit",
        reducer_class(wire.reducer),
        state_class(wire.state),
        class_if(wire.local, "local"),
    ])
}

/// A part travels as its first pair, with an ellipsis for any others.
fn first_pair(picture: &Dataflow, wire: &Wire) -> Option<String> {
    let parts = picture.maps.tasks[wire.map as usize].cells.last()?;
    let bin = parts.bins.get(wire.reducer as usize)?;
    let (key, value) = bin.items.first()?;
    let others = if bin.total > 1 { " …" } else { "" };
    Some([key, " ", value, others].concat())
}

fn size_label(canvas: &mut Canvas, bytes: u64, stem: Point, room: f64) {
    let label = number::readable(bytes as f64) + " B";
    let width = SMALL * text_width(&label);
    if width <= room + 4.0 {
        let centre = stem + Point::new(0.0, 7.0);
        canvas.rect("pair", Rect::around(centre, width + 4.0, 13.0), 3.0);
        canvas.text("small middle", centre, label);
    }
}
