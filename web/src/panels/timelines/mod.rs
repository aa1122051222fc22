//! Workers against time. Shapes of one look are a single path, however many there are.

mod arrows;
mod layout;
mod spans;

use super::canvas::{Canvas, LINE, Path, Point, Rect, text_width};
use super::hover::{Hover, finish};
use super::marks::clipped;
use super::stage::{Drawing, Stage};
use super::time_plot::Labels;
use layout::{Layout, NAMED_LANE};
use lockstep_protocol::timelines::{Flag, Timelines};
use lockstep_protocol::{Edit, Msg};

const FLAG_RADIUS: f64 = 7.0;
/// How far a finger may miss by, and how near to an arrow it must be to take it from the span behind.
const REACH: f64 = 14.0;
const AIM: f64 = 6.0;

pub fn draw(picture: &Timelines, stage: &Stage) -> Drawing {
    let names: Vec<String> = picture
        .lanes
        .iter()
        .map(|lane| clipped(&stage.words.text(&lane.label), 0.28 * stage.width))
        .collect();
    let layout = Layout::new(picture, &names, stage);
    let (mut canvas, mut labels) = (Canvas::default(), Labels::new(&layout.plot, picture.now));
    canvas.group("", 0, frame(picture, names, &layout));
    canvas.group(
        if layout.is_thin() {
            "spans thin"
        } else {
            "spans"
        },
        0,
        spans::draw(picture, &layout, &mut labels, stage),
    );
    canvas.group("", 0, labels.past);
    canvas.group("", 0, arrows::draw(picture, &layout));
    canvas.group("", 0, flags(picture, &layout));
    let mut overlay = Canvas::default();
    layout.plot.now(&mut overlay, picture.now, labels.ahead);
    for arrow in picture.arrows.iter().filter(|arrow| arrow.chosen) {
        arrows::stress(&mut overlay, arrow, &layout);
    }
    let hover = stage
        .pointer
        .and_then(|pointer| pointed(&mut overlay, picture, pointer, &layout));
    canvas.group("spans", 0, overlay);
    let bottom = footer(&mut canvas, picture, layout.plot.bottom + 21.0, stage);
    finish(canvas, bottom, hover, stage)
}

fn frame(picture: &Timelines, names: Vec<String>, layout: &Layout) -> Canvas {
    let (Layout { plot, pitch, .. }, mut canvas) = (layout, Canvas::default());
    let (mut labels, mut grid, mut bands) = (Canvas::default(), Path::default(), Path::default());
    let every = ((NAMED_LANE / pitch).ceil() as u32).next_power_of_two();
    let current = picture
        .lanes
        .iter()
        .position(|lane| lane.current)
        .map(|lane| layout.y(lane as u32));
    for ((index, lane), name) in (0..).zip(&picture.lanes).zip(names) {
        let y = layout.y(index);
        if lane.current {
            bands.rect(Rect::new(0.0, y - pitch / 2.0, plot.right, *pitch));
        }
        let clear = current.is_none_or(|current| (current - y).abs() >= NAMED_LANE);
        if current == Some(y) || (index % every == 0 && clear) {
            let class = if lane.current {
                "end strong"
            } else {
                "end quiet"
            };
            labels.text(class, Point(plot.left - 7.0, y), name);
            grid.line(Point(plot.left - 4.0, y), Point(plot.right, y));
        }
    }
    plot.ticks(&mut labels, &mut grid);
    canvas.path("current", bands);
    canvas.path("grid", grid);
    canvas.group("", 0, labels);
    canvas
}

/// On the upper edge of its lane's spans, so that it hides little of them.
fn flag_centre(flag: &Flag, layout: &Layout) -> Option<Point> {
    let (lane, time) = flag.at;
    let lift = if layout.is_thin() {
        0.0
    } else {
        layout.bar / 2.0 - 3.0
    };
    layout
        .shows(time)
        .then(|| Point(layout.plot.x(time), layout.y(lane) - lift))
}

fn flags(picture: &Timelines, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    for centre in picture
        .flags
        .iter()
        .filter_map(|flag| flag_centre(flag, layout))
    {
        canvas.circle("is-held", centre, FLAG_RADIUS);
        canvas.text("middle small inverse", centre, "!".to_owned());
    }
    canvas
}

/// Finds what the pointer is on, or else near, and lights it up.
fn pointed(overlay: &mut Canvas, picture: &Timelines, at: Point, layout: &Layout) -> Option<Hover> {
    let hover = |detail: &Msg, edits: &[Edit]| Hover {
        at,
        details: vec![detail.clone()],
        edits: edits.to_vec(),
    };
    let flag = nearest(&picture.flags, |flag| {
        Some((flag_centre(flag, layout)? - at).length())
    });
    if let Some((flag, _)) = flag.filter(|(_, distance)| *distance <= FLAG_RADIUS + 4.0) {
        overlay.circle("spotlight", flag_centre(flag, layout)?, FLAG_RADIUS + 1.0);
        return Some(hover(&flag.detail, &flag.edits));
    }
    let index = (at.1 / layout.pitch) as u32;
    let lane = picture.lanes.get(index as usize)?;
    if at.0 < layout.plot.left - 4.0 {
        return (layout.is_thin() || !lane.edits.is_empty())
            .then(|| hover(&lane.label, &lane.edits));
    }
    let span = nearest(&picture.spans, |span| {
        let rect = (span.lane == index).then(|| spans::rect(span, layout))??;
        Some(((rect.centre().0 - at.0).abs() - rect.width / 2.0).max(0.0))
    });
    let on_span = span
        .is_some_and(|(_, off)| off == 0.0 && (layout.y(index) - at.1).abs() <= layout.bar / 2.0);
    let arrow = nearest(&picture.arrows, |arrow| arrows::distance(arrow, at, layout));
    if let Some((arrow, _)) = arrow.filter(|(_, distance)| !on_span || *distance <= AIM) {
        arrows::stress(overlay, arrow, layout);
        return Some(hover(&arrow.detail, &arrow.edits));
    }
    let (span, _) = span?;
    overlay.rect("spotlight", spans::rect(span, layout)?, 1.0);
    Some(hover(&span.detail, &span.edits))
}

/// Within reach. Of those equally near, the last.
fn nearest<T>(shapes: &[T], distance: impl Fn(&T) -> Option<f64>) -> Option<(&T, f64)> {
    let measured = shapes
        .iter()
        .rev()
        .filter_map(|shape| Some((shape, distance(shape)?)));
    measured
        .filter(|(_, distance)| *distance <= REACH)
        .min_by(|a, b| a.1.total_cmp(&b.1))
}

/// The legend and the name of the axis, on one line if they fit. Returns where they end.
fn footer(canvas: &mut Canvas, picture: &Timelines, top: f64, stage: &Stage) -> f64 {
    let labels: Vec<String> = picture
        .legend
        .iter()
        .map(|(_, label)| stage.words.text(label))
        .collect();
    let (mut layer, axis) = (Canvas::default(), stage.words.text(&picture.axis));
    let beside = text_width(&axis) < 0.22 * stage.width
        || labels
            .iter()
            .map(|label| text_width(label) + 38.0)
            .sum::<f64>()
            + text_width(&axis)
            < stage.width;
    let (room, below) = if beside {
        (stage.width - text_width(&axis), top)
    } else {
        (stage.width, top + LINE)
    };
    layer.text(
        "end quiet",
        Point(stage.width - 1.0, top + LINE / 2.0),
        axis,
    );
    let end = layer.legend(
        below,
        room,
        labels,
        &|canvas, index, rect| match picture.legend[index].0 {
            mark if spans::has(picture, mark) || !arrows::has(picture, mark) => {
                spans::swatch(canvas, picture, mark, rect)
            }
            mark => arrows::swatch(canvas, mark, rect),
        },
    );
    canvas.group("spans", 0, layer);
    if picture.legend.is_empty() {
        top + LINE
    } else {
        end
    }
}
