//! The shuffle: a wire from each part to its reducer, as thick as its bytes.

use super::cells::{SMALL, bin_span, colour, state_class};
use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use lockstep_protocol::models::mapreduce::{State, Wire};
use lockstep_protocol::number;

/// A wire runs straight down behind its label.
const STEM: f64 = 11.0;

/// The columns are those of the map tasks, and then of the reduce tasks.
pub fn draw(wires: &[Wire], [maps, reduces]: [&[(f64, f64)]; 2], band: Rect) -> Canvas {
    let (mut lines, mut labels) = (Canvas::default(), Canvas::default());
    let most = wires
        .iter()
        .filter_map(|wire| wire.bytes)
        .max()
        .unwrap_or(0)
        .max(1) as f64;
    let thickest = (60.0 / wires.len() as f64).clamp(0.3, 6.0);
    for wire in wires.iter().filter(|wire| wire.bytes != Some(0)) {
        let (map, reducer) = (wire.map as usize, wire.reducer as usize);
        let ((x, width), (left, across)) = (
            bin_span(maps[map], reducer, reduces.len()),
            reduces[reducer],
        );
        let share = 0.3 + 0.4 * (map as f64 + 0.5) / maps.len() as f64;
        let (from, to) = (
            Point(x + width / 2.0, band.y),
            Point(left + share * across, band.y + band.height),
        );
        let mut path = Path::default();
        path.line(from, from + Point(0.0, STEM));
        path.flow(from + Point(0.0, STEM), to);
        let weight = match wire.bytes.filter(|_| wire.state != State::Ahead) {
            Some(bytes) => thickest.min(0.8) + thickest * bytes as f64 / most,
            None => thickest.min(1.0),
        };
        let mut numbers = vec![("stroke-width", weight)];
        let motion = match wire.state {
            _ if wire.local => "local",
            State::Fresh => {
                numbers.push(("pathLength", 1.0));
                "drawing"
            }
            _ => "",
        };
        let class = [
            "conduit",
            colour(wire.reducer),
            state_class(wire.state),
            motion,
        ]
        .join(" ");
        lines.path_with(class.into(), path, &numbers);
        let label = wire
            .bytes
            .map(|bytes| number::readable(bytes as f64) + " B");
        if let Some(label) = label.filter(|label| SMALL * text_width(label) <= width + 4.0) {
            let tag = Rect::around(
                from + Point(0.0, 7.0),
                SMALL * text_width(&label) + 4.0,
                13.0,
            );
            labels.rect("pair", tag, 3.0);
            labels.text("small middle", tag.centre(), label);
        }
    }
    let mut canvas = Canvas::default();
    canvas.group("", 0, lines);
    canvas.group("", 0, labels);
    canvas
}
