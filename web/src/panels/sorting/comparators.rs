//! A comparator network, with the values on its wires as far as the run has got.

use super::values::{self, arrowhead, jump};
use crate::panels::canvas::{Canvas, Drawing, Legend, Path, Point, Rect, Stage, class_if, widest};
use lockstep_protocol::msg;
use lockstep_protocol::sorting::{Comparators, Layer, Progress, Value};

/// The least room for a lane of comparators, if values are to be drawn after every layer.
const LEAST_LANE: f64 = 7.0;
const KEPT: &str = "comparator";
const EXCHANGED: &str = "comparator exchanged";

/// A layer's comparators, set out side by side so that none overlap.
struct Packing {
    /// The lane of each comparator.
    lanes: Vec<usize>,
    /// The number of lanes, with one more for a margin.
    breadth: f64,
}

impl Packing {
    /// Each comparator takes the first lane in which the wires that it spans are free.
    fn new(layer: &Layer) -> Self {
        let mut lanes = Vec::new();
        let mut taken: Vec<u64> = vec![0];
        for &(one, other) in &layer.comparators {
            let wires = (2u64 << one.max(other)) - (1 << one.min(other));
            let free = taken.iter().position(|taken| taken & wires == 0);
            let lane = free.unwrap_or(taken.len());
            if free.is_none() {
                taken.push(0);
            }
            taken[lane] |= wires;
            lanes.push(lane);
        }
        Self {
            lanes,
            breadth: taken.len() as f64 + 1.0,
        }
    }
}

struct Layout {
    /// The distance from one wire to the next.
    pitch: f64,
    lane_width: f64,
    tile: Point,
    type_class: Option<&'static str>,
    /// There is room for the values after every layer, and not just after the latest.
    shows_all_values: bool,
    /// Some comparators send the smaller value down, so all have arrowheads.
    is_directed: bool,
}

impl Layout {
    fn new(network: &Comparators, packings: &[Packing], stage: &Stage) -> Self {
        let Comparators { inputs, layers } = network;
        let lanes: f64 = packings.iter().map(|packing| packing.breadth).sum();
        let height = (stage.height - 34.0).min(0.9 * stage.width);
        let pitch = (height / inputs.len() as f64).min(48.0);
        let number_width = widest(inputs, values::width);
        let tile_width = if pitch < 14.0 {
            10.0
        } else {
            (number_width.min(stage.width / 6.0) + 8.0).max(20.0)
        };
        let tile_height = (pitch - 2.0).min(24.0);
        let all_columns = (layers.len() + 1) as f64;
        let shows_all_values = tile_width * all_columns + LEAST_LANE * lanes <= stage.width;
        let columns = if shows_all_values { all_columns } else { 2.0 };
        let descends = |layer: &Layer| layer.comparators.iter().any(|(low, high)| low > high);
        Self {
            pitch,
            lane_width: (stage.width - tile_width * columns) / lanes,
            tile: Point::new(tile_width, tile_height),
            type_class: values::type_for(number_width, tile_width, tile_height.min(20.0)),
            shows_all_values,
            is_directed: layers.iter().any(descends),
        }
    }

    fn y(&self, wire: usize) -> f64 {
        self.pitch * (wire as f64 + 0.5)
    }

    fn values(&self, canvas: &mut Canvas, left: f64, values: &[Value]) {
        let Point {
            x: width,
            y: height,
        } = self.tile;
        for (wire, &value) in values.iter().enumerate() {
            let rect = Rect::new(left, self.y(wire) - height / 2.0, width, height);
            values::tile(canvas, value, rect, self.type_class);
        }
    }

    /// Each value goes along its wire through the layer in `area`, and crosses to the other wire of
    /// a comparator that exchanges it.
    fn words(&self, area: Rect, layer: &Layer, packing: &Packing, inputs: &[Value]) -> Canvas {
        let mut canvas = Canvas::default();
        for (&(low, high), &lane) in layer.comparators.iter().zip(&packing.lanes) {
            let x = area.x + self.lane_width * (lane + 1) as f64;
            for [wire, other] in [[low, high], [high, low]] {
                let wire = usize::from(wire);
                let is_kept = inputs[wire] == layer.outputs[wire];
                let exit = if is_kept { wire } else { other.into() };
                let way = Path::through(&[
                    Point::new(area.x - self.tile.x / 2.0, self.y(wire)),
                    Point::new(x, self.y(wire)),
                    Point::new(x, self.y(exit)),
                    Point::new(area.right() + self.tile.x / 2.0, self.y(exit)),
                ]);
                canvas.carry(way, &values::text(inputs[wire]), self.tile.x);
            }
        }
        canvas
    }

    fn comparators(
        &self,
        canvas: &mut Canvas,
        left: f64,
        layer: &Layer,
        packing: &Packing,
        inputs: &[Value],
    ) {
        let dot_radius = (0.45 * self.lane_width)
            .min(0.22 * self.pitch)
            .clamp(1.0, 4.0);
        let mut kept = Path::default();
        let mut exchanged = Path::default();
        let mut dots = Path::default();
        for (&(low, high), &lane) in layer.comparators.iter().zip(&packing.lanes) {
            let low = usize::from(low);
            let x = left + self.lane_width * (lane + 1) as f64;
            let from = Point::new(x, self.y(low));
            let to = Point::new(x, self.y(high.into()));
            let has_exchanged = is_reached(layer) && inputs[low] != layer.outputs[low];
            let path = if has_exchanged {
                &mut exchanged
            } else {
                &mut kept
            };
            path.line(from, to);
            dots.dot(from);
            if self.is_directed {
                arrowhead(path, from, to, 1.6 * dot_radius);
            } else {
                dots.dot(to);
            }
        }
        let (line_class, dot_class) = if is_reached(layer) {
            (KEPT, EXCHANGED)
        } else {
            ("comparator ahead", "comparator terminal")
        };
        canvas.path(line_class, kept);
        canvas.stroke(EXCHANGED, exchanged, (0.8 * dot_radius).max(1.4));
        canvas.stroke(dot_class, dots, 2.0 * dot_radius);
    }
}

fn is_reached(layer: &Layer) -> bool {
    layer.progress != Progress::Ahead
}

pub fn draw(network: &Comparators, stage: &Stage) -> Drawing {
    let Comparators { inputs, layers } = network;
    let packings: Vec<Packing> = layers.iter().map(Packing::new).collect();
    let layout = Layout::new(network, &packings, stage);
    let height = layout.pitch * inputs.len() as f64;

    let mut highlight = Canvas::default();
    let mut shapes = Canvas::default();
    let mut hover = None;
    layout.values(&mut shapes, 0.0, inputs);
    let mut left = layout.tile.x;
    let mut latest = inputs;
    for (index, (layer, packing)) in layers.iter().zip(&packings).enumerate() {
        let area = Rect::new(left, 0.0, layout.lane_width * packing.breadth, height);
        layout.comparators(&mut shapes, left, layer, packing, latest);
        if layer.progress == Progress::Current {
            highlight.rect("current", area, 6.0);
            highlight.layer(layout.words(area, layer, packing, latest));
        }
        let detail = msg!("sort.network.layer", layer = index + 1, step = layer.step);
        hover = hover.or(jump(area, layer.step, &[detail], stage));
        left = area.right();

        let is_latest = is_reached(layer) && !layers.get(index + 1).is_some_and(is_reached);
        if is_reached(layer) {
            latest = &layer.outputs;
        }
        if layout.shows_all_values || is_latest {
            if is_reached(layer) {
                let mut outputs = Canvas::default();
                layout.values(&mut outputs, left, latest);
                let is_current = layer.progress == Progress::Current;
                shapes.group(class_if(is_current, "landing"), outputs);
            }
            left += layout.tile.x;
        }
    }

    let mut wires = Path::default();
    for wire in 0..inputs.len() {
        wires.horizontal(layout.y(wire), layout.tile.x, stage.width);
    }
    let mut canvas = Canvas::default();
    canvas.layer(highlight);
    canvas.path("wire", wires);
    canvas.layer(shapes);
    let bottom = legend(&mut canvas, height + 8.0, stage);
    stage.finish(canvas, bottom, hover)
}

fn legend(canvas: &mut Canvas, top: f64, stage: &Stage) -> f64 {
    let mut legend = Legend::new(top, stage.width);
    for &(class, key) in &[(EXCHANGED, "sort.key.exchanged"), (KEPT, "sort.key.kept")] {
        let swatch = legend.entry(stage.words.get(key)).inset(2.0);
        let line = Path::through(&[swatch.left_middle(), swatch.right_middle()]);
        legend.canvas.stroke(class, line, 3.2);
    }
    legend.finish(canvas)
}
