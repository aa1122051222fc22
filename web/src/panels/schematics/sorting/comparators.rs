//! A comparator network, with the values on its wires as far as the run has got.

use super::values::{self, arrowhead, jump};
use crate::panels::canvas::{Canvas, Path, Point, Rect};
use crate::panels::hover;
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::msg;
use lockstep_protocol::schematics::sorting::{Comparators, Layer, Progress, Value};

/// The least room for a column of comparators, if values are to be drawn after every layer.
const LEAST_LANE: f64 = 7.0;

/// The column of each comparator of a layer, such that none overlap.
fn lanes(layer: &Layer) -> Vec<usize> {
    let mut taken: Vec<u64> = Vec::new();
    let place = |&(one, other): &(u8, u8)| {
        let wires = (2u64 << one.max(other)) - (1 << one.min(other));
        let lane = taken
            .iter()
            .position(|taken| taken & wires == 0)
            .unwrap_or(taken.len());
        taken.resize(taken.len().max(lane + 1), 0);
        taken[lane] |= wires;
        lane
    };
    layer.comparators.iter().map(place).collect()
}

pub fn draw(network: &Comparators, stage: &Stage) -> Drawing {
    let Comparators { inputs, layers } = network;
    let lanes: Vec<Vec<usize>> = layers.iter().map(lanes).collect();
    // With a lane's worth of margin.
    let breadth = |lanes: &Vec<usize>| lanes.iter().max().map_or(2.0, |&last| last as f64 + 2.0);
    let all_lanes: f64 = lanes.iter().map(breadth).sum();
    let pitch = ((stage.height - 34.0).min(0.9 * stage.width) / inputs.len() as f64).min(48.0);
    let widest = values::widest(inputs).min(stage.width / 6.0);
    let tile_width = if pitch < 14.0 {
        10.0
    } else {
        (widest + 8.0).max(20.0)
    };
    let tile = Point(tile_width, (pitch - 2.0).min(24.0));
    let type_class = values::type_for(values::widest(inputs), tile.0, tile.1.min(20.0));
    let after_each = tile.0 * (layers.len() + 1) as f64 + LEAST_LANE * all_lanes <= stage.width;
    let columns = if after_each { layers.len() + 1 } else { 2 };
    let lane = (stage.width - tile.0 * columns as f64) / all_lanes;
    let (y, height) = (
        |wire: usize| pitch * (wire as f64 + 0.5),
        pitch * inputs.len() as f64,
    );

    let (mut canvas, mut marks, mut wires) =
        (Canvas::default(), Canvas::default(), Path::default());
    let column = |canvas: &mut Canvas, left: f64, column: &[Value]| {
        for (wire, &value) in column.iter().enumerate() {
            values::tile(
                canvas,
                value,
                Rect::new(left, y(wire) - tile.1 / 2.0, tile.0, tile.1),
                type_class,
            );
        }
    };
    column(&mut marks, 0.0, inputs);
    let directed = layers
        .iter()
        .flat_map(|layer| &layer.comparators)
        .any(|(low, high)| low > high);
    let dot = (0.45 * lane).min(0.22 * pitch).clamp(1.0, 4.0);
    let (mut left, mut latest, mut hover, mut highlight) =
        (tile.0, inputs, None, Canvas::default());
    for (index, (layer, lanes)) in layers.iter().zip(&lanes).enumerate() {
        let area = Rect::new(left, 0.0, lane * breadth(lanes), height);
        let reached = layer.progress != Progress::Ahead;
        // Those that left their values alone, and those that exchanged them.
        let mut paths = [Path::default(), Path::default()];
        let mut ends = Path::default();
        for (&(low, high), &place) in layer.comparators.iter().zip(lanes) {
            let [from, to] =
                [low, high].map(|wire| Point(left + lane * (place + 1) as f64, y(wire.into())));
            let path = &mut paths[usize::from(
                reached && latest[usize::from(low)] != layer.outputs[usize::from(low)],
            )];
            path.line(from, to);
            ends.line(from, from);
            if directed {
                arrowhead(path, from, to, 1.6 * dot)
            } else {
                ends.line(to, to)
            }
        }
        let [kept, exchanged] = paths;
        marks.path(
            if reached {
                "comparator"
            } else {
                "comparator ahead"
            },
            kept,
        );
        marks.path_with(
            "comparator exchanged".into(),
            exchanged,
            &[("stroke-width", (0.8 * dot).max(1.4))],
        );
        let class = if reached {
            "comparator exchanged"
        } else {
            "comparator terminal"
        };
        marks.path_with(class.into(), ends, &[("stroke-width", 2.0 * dot)]);
        if layer.progress == Progress::Current {
            highlight.rect("current", area, 6.0);
        }
        let details = vec![msg!(
            "sort.network.layer",
            layer = index + 1,
            step = layer.step
        )];
        hover = hover.or(jump(area, stage.pointer, layer.step, details));
        latest = if reached { &layer.outputs } else { latest };
        let is_last_reached = layers
            .get(index + 1)
            .is_none_or(|next| next.progress == Progress::Ahead);
        let has_column = after_each || (reached && is_last_reached);
        if has_column && reached {
            column(&mut marks, left + area.width, latest);
        }
        left += area.width + if has_column { tile.0 } else { 0.0 };
    }
    (0..inputs.len())
        .for_each(|wire| wires.line(Point(tile.0, y(wire)), Point(stage.width, y(wire))));
    canvas.group("", 0, highlight);
    canvas.path("wire", wires);
    canvas.group("", 0, marks);
    let bottom = key(&mut canvas, height + 8.0, stage);
    hover::finish(canvas, bottom, hover, stage)
}

fn key(canvas: &mut Canvas, top: f64, stage: &Stage) -> f64 {
    let labels = vec![
        stage.words.get("sort.key.exchanged"),
        stage.words.get("sort.key.kept"),
    ];
    canvas.legend(top, stage.width, labels, &|canvas, index, rect| {
        let mut path = Path::default();
        path.line(
            rect.centre() - Point(8.0, 0.0),
            rect.centre() + Point(8.0, 0.0),
        );
        canvas.path_with(
            ["comparator exchanged", "comparator"][index].into(),
            path,
            &[("stroke-width", 3.2)],
        );
    })
}
