//! Threads, ranks or machines against time, with the arrows that pass between them.

use super::arrows::{self, Crossing};
use super::plot::{NAMED_LANE, Plot};
use super::spans::Spans;
use crate::panels::canvas::{
    Canvas, Drawing, Hover, Nearest, OWNER_COLOURS, Point, Rect, Stage, classes, clipped,
    mark_class, owner_class, small_width,
};
use lockstep_protocol::timelines::{Flag, LaneTime, Span, Timelines};
use lockstep_protocol::{Body, Mark};

const FLAG_RADIUS: f64 = 7.0;
/// How far a finger may miss by.
const REACH: f64 = 14.0;
/// How near to an arrow the pointer must be, to choose it over the span behind it.
const AIM: f64 = 6.0;

pub(super) struct Layout {
    pub plot: Plot,
    pub bar_height: f64,
}

impl Layout {
    fn new(picture: &Timelines, names: &[String], stage: &Stage) -> Self {
        let count = names.len().max(1) as f64;
        let has_messages = arrows::has(picture, Mark::Moving);
        // A narrow picture shares its card, or its screen, with others.
        let (room, tallest) = if stage.width >= 700.0 {
            (stage.height - 80.0, 44.0)
        } else if has_messages {
            (230.0, 44.0)
        } else if picture.arrows.is_empty() {
            (190.0, 28.0)
        } else {
            (190.0, 36.0)
        };
        let lowest = if count <= 24.0 {
            NAMED_LANE + 1.0
        } else {
            (320.0 / count).max(2.0)
        };
        let pitch = (room / count).clamp(lowest, tallest).floor();
        let mut plot = Plot::new(names, names.len(), pitch, picture.window, stage.width);
        if let Some(Body::Timelines(twin)) = stage.twin {
            let length = (twin.window.end - twin.window.start) * twin.unit / picture.unit;
            plot.share_scale(&lane_names(twin, stage), length, stage.width);
        }
        plot.now = picture.now;

        let share = if has_messages { 0.45 } else { 0.68 };
        let bar_height = if plot.is_thin() {
            pitch - (pitch / 4.0).floor()
        } else {
            (share * pitch).clamp(12.0, 24.0).round()
        };
        Self { plot, bar_height }
    }

    fn bar(&self, span: &Span) -> Option<Rect> {
        let mut bar = self.plot.bar(span.lane, span.time, self.bar_height)?;
        bar.y = bar.y.round();
        bar.width = if bar.width > 5.0 {
            bar.width - 1.0
        } else {
            bar.width.max(0.7)
        };
        Some(bar)
    }

    /// A flag sits on the upper edge of its lane's spans, so that it hides little of them.
    fn flag(&self, flag: &Flag) -> Option<Point> {
        let LaneTime { lane, time } = flag.at;
        if !self.plot.shows(time) {
            return None;
        }
        let lift = if self.plot.is_thin() {
            0.0
        } else {
            self.bar_height / 2.0 - 3.0
        };
        Some(Point::new(self.plot.x(time), self.plot.y(lane) - lift))
    }
}

fn lane_names(picture: &Timelines, stage: &Stage) -> Vec<String> {
    let mut names = Vec::new();
    for lane in &picture.lanes {
        names.push(clipped(&stage.words.text(&lane.label), 0.28 * stage.width));
    }
    names
}

pub fn draw(picture: &Timelines, stage: &Stage) -> Drawing {
    let names = lane_names(picture, stage);
    let mut current = Vec::new();
    for (index, lane) in (0..).zip(&picture.lanes) {
        if lane.current {
            current.push(index);
        }
    }
    let layout = Layout::new(picture, &names, stage);
    let plot = &layout.plot;

    let mut canvas = plot.frame(names, &current);
    let class = if plot.is_thin() {
        "spans thin"
    } else {
        "spans"
    };
    let labels_ahead = spans(picture, &layout, stage).paint(&mut canvas, class, owner_class);
    canvas.layer(arrows::draw(picture, &layout));
    canvas.layer(flags(picture, &layout));

    let mut overlay = Canvas::default();
    plot.cursor(&mut overlay, labels_ahead);
    for arrow in picture.arrows.iter().filter(|arrow| arrow.chosen) {
        arrows::stress(&mut overlay, arrow, &layout);
    }
    let hover = stage
        .pointer
        .and_then(|pointer| pointed(&mut overlay, picture, pointer, &layout));
    let draw_swatch = |canvas: &mut Canvas, mark, rect| swatch(canvas, picture, mark, rect);
    let bottom = plot.footer(
        &mut overlay,
        &picture.axis,
        &picture.legend,
        &draw_swatch,
        stage,
    );
    canvas.group("spans", overlay);
    stage.finish(canvas, bottom, hover)
}

/// A wait for a lock is a low bar, so that colour is not its only cue.
fn shaped(mark: Mark, bar: Rect) -> Rect {
    match mark {
        Mark::Held => Rect::around(bar.centre(), bar.width, (0.4 * bar.height).max(2.0)),
        _ => bar,
    }
}

fn spans<'a>(picture: &Timelines, layout: &'a Layout, stage: &Stage) -> Spans<'a> {
    let mut spans = Spans::new(&layout.plot, 0.0);
    // Thin lanes have no entry here, and so get no labels.
    let crossings = if layout.plot.is_thin() {
        Vec::new()
    } else {
        arrows::crossings(picture, layout)
    };
    for span in &picture.spans {
        let Some(bar) = layout.bar(span) else {
            continue;
        };
        let mark = if span.owner.is_some() {
            Mark::Busy
        } else {
            span.mark
        };
        let colour = span.owner.map(|owner| owner % OWNER_COLOURS);
        spans.add(mark, colour, shaped(mark, bar));
        if bar.width >= 9.0
            && mark != Mark::Held
            && let Some(crossings) = crossings.get(span.lane as usize)
            && let Some(text) = label(span, stage)
            && let Some(at) = label_place(small_width(&text), bar, crossings)
        {
            spans.label(mark, at, text);
        }
    }
    spans
}

/// A span's own label, or else the number of an owner that its lane does not already name.
fn label(span: &Span, stage: &Stage) -> Option<String> {
    match (&span.label, span.owner) {
        (Some(label), _) => Some(stage.words.text(label)),
        (None, Some(owner)) if owner != span.lane => Some(owner.to_string()),
        _ => None,
    }
}

/// Where in a bar a label goes, if it fits. It keeps clear of arrows if it can.
fn label_place(width: f64, bar: Rect, crossings: &[Crossing]) -> Option<Point> {
    let slack = bar.width - width - 2.0;
    if slack < 0.0 {
        return None;
    }
    for shift in &[0.0, -0.2, 0.2, -0.35, 0.35, -0.5, 0.5] {
        let at = bar.centre() + Point::new(shift * slack, 0.0);
        let misses = |crossing: &Crossing| {
            crossing.right < at.x - width / 2.0 || crossing.left > at.x + width / 2.0
        };
        if crossings.iter().all(misses) {
            return Some(at);
        }
    }
    Some(bar.centre())
}

fn flags(picture: &Timelines, layout: &Layout) -> Canvas {
    let mut canvas = Canvas::default();
    for flag in &picture.flags {
        if let Some(centre) = layout.flag(flag) {
            canvas.circle("is-held", centre, FLAG_RADIUS);
            canvas.text("middle small inverse", centre, "!".to_owned());
        }
    }
    canvas
}

/// Finds what the pointer is on, or else near, and lights it up.
fn pointed(overlay: &mut Canvas, picture: &Timelines, at: Point, layout: &Layout) -> Option<Hover> {
    let flag = nearest(&picture.flags, |flag| Some(layout.flag(flag)?.distance(at)));
    if let Some((flag, distance)) = flag
        && distance <= FLAG_RADIUS + 4.0
    {
        overlay.circle("spotlight", layout.flag(flag)?, FLAG_RADIUS + 1.0);
        return Some(Hover::clickable(at, &flag.detail, &flag.edits));
    }

    let plot = &layout.plot;
    let index = (at.y / plot.pitch) as u32;
    let lane = picture.lanes.get(index as usize)?;
    if at.x < plot.left - 4.0 {
        if lane.edits.is_empty() && !plot.is_thin() {
            return None;
        }
        return Some(Hover::clickable(at, &lane.label, &lane.edits));
    }

    let span = nearest(&picture.spans, |span| {
        if span.lane != index {
            return None;
        }
        let bar = layout.bar(span)?;
        Some(((bar.centre().x - at.x).abs() - bar.width / 2.0).max(0.0))
    });
    let is_level_with_bars = (plot.y(index) - at.y).abs() <= layout.bar_height / 2.0;
    let is_on_span = is_level_with_bars && span.is_some_and(|(_, distance)| distance == 0.0);
    let arrow = nearest(&picture.arrows, |arrow| arrows::distance(arrow, at, layout));
    if let Some((arrow, distance)) = arrow
        && (!is_on_span || distance <= AIM)
    {
        arrows::stress(overlay, arrow, layout);
        return Some(Hover::clickable(at, &arrow.detail, &arrow.edits));
    }
    let (span, _) = span?;
    overlay.rect("spotlight", layout.bar(span)?, 1.0);
    Some(Hover::clickable(at, &span.detail, &span.edits))
}

/// The nearest shape within reach, with its distance. Of shapes that are equally near, it is the
/// last, which is drawn on top.
fn nearest<T>(shapes: &[T], measure: impl Fn(&T) -> Option<f64>) -> Option<(&T, f64)> {
    let mut nearest = Nearest::within(REACH);
    for shape in shapes.iter().rev() {
        if let Some(distance) = measure(shape) {
            nearest.offer(shape, distance);
        }
    }
    Some((nearest.found?, nearest.distance))
}

/// A mark's swatch is an arrow if only arrows have that mark. If spans with that mark take their
/// owners' colours, it shows the first few of those.
fn swatch(canvas: &mut Canvas, picture: &Timelines, mark: Mark, rect: Rect) {
    const SHOWN_OWNERS: u32 = 4;
    let marked = || picture.spans.iter().filter(|span| span.mark == mark);
    if marked().next().is_none() && arrows::has(picture, mark) {
        arrows::swatch(canvas, mark, rect);
    } else if marked().any(|span| span.owner > Some(0)) {
        let mut stripe = rect.with_width(rect.width / f64::from(SHOWN_OWNERS));
        for owner in 0..SHOWN_OWNERS {
            canvas.rect(classes(&["block", owner_class(owner)]), stripe, 0.0);
            stripe.x += stripe.width;
        }
    } else if mark == Mark::Waiting {
        canvas.hatch(rect);
    } else {
        canvas.rect(mark_class(mark), shaped(mark, rect), 0.0);
    }
}
