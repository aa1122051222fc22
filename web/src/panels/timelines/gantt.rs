//! A Gantt chart. The spans of one job light up together, and links show results that are chained.

use super::plot::{Plot, WORD_ROOM};
use super::spans::{Spans, shade_class};
use crate::panels::canvas::{
    Canvas, Drawing, Hover, Path, Point, Rect, Stage, clipped, small_width,
};
use lockstep_protocol::gantt::{Gantt, Link, Span};
use lockstep_protocol::{Body, Interval, Mark, Msg, msg};

const CORNER_RADIUS: f64 = 3.0;
/// A label leaves this much of its bar free, so that it does not run into the next.
const LABEL_MARGIN: f64 = 3.0;

struct Layout {
    plot: Plot,
    /// The length of a cycle, in the unit of the axis.
    tick: f64,
}

impl Layout {
    fn new(gantt: &Gantt, names: &[String], stage: &Stage) -> Self {
        let is_main_picture = names.len() > 5 || gantt.now.is_some();
        let tallest = if is_main_picture { 44.0 } else { 32.0 };
        let pitch = ((stage.height - 64.0) / names.len() as f64).clamp(19.0, tallest);
        let tick = gantt.tick;
        let time = |cycle: u64| cycle as f64 * tick;
        let window = Interval::new(time(gantt.window.start), time(gantt.window.end));
        let mut plot = Plot::new(names, names.len(), pitch, window, stage.width);
        if let Some(Body::Gantt(twin)) = stage.twin
            && twin.axis == gantt.axis
        {
            let length = (twin.window.end - twin.window.start) as f64 * twin.tick;
            plot.share_scale(&lane_names(twin, stage), length, stage.width);
        }
        plot.now = gantt.now.map(time);
        Self { plot, tick }
    }

    fn time(&self, cycle: u64) -> f64 {
        cycle as f64 * self.tick
    }

    /// Returns `None` if none of the span is in the window.
    fn bar(&self, span: &Span) -> Option<Rect> {
        let Interval { start, end } = span.time;
        if end <= start {
            return None;
        }
        let pitch = self.plot.pitch;
        let times = Interval::new(self.time(start), self.time(end));
        let mut bar = self.plot.bar(span.lane, times, 0.76 * pitch)?;
        bar.width = (bar.width - 1.0).max(0.6);
        // A held request is a strip under the lane's work, which goes on meanwhile.
        if span.mark == Mark::Held {
            bar = bar.with_y(bar.y + 0.7 * pitch, 0.2 * pitch);
        }
        Some(bar)
    }
}

fn lane_names(gantt: &Gantt, stage: &Stage) -> Vec<String> {
    let mut names = Vec::new();
    for lane in &gantt.lanes {
        names.push(clipped(&stage.words.text(lane), 0.34 * stage.width));
    }
    names
}

pub fn draw(gantt: &Gantt, stage: &Stage) -> Drawing {
    let names = lane_names(gantt, stage);
    let layout = Layout::new(gantt, &names, stage);
    let plot = &layout.plot;
    let is_pointed = |span: &&Span| layout.bar(span).is_some_and(|bar| stage.points_at(bar));
    let hovered = gantt.spans.iter().rfind(is_pointed);

    let mut spans = Spans::new(plot, CORNER_RADIUS);
    let mut overlay = Canvas::default();
    for span in &gantt.spans {
        let Some(bar) = layout.bar(span) else {
            continue;
        };
        let shade = (span.mark == Mark::Busy).then_some(span.job % 2);
        spans.add(span.mark, shade, bar);
        let label = stage.words.value(&span.label);
        if !label.is_empty() && small_width(&label) + LABEL_MARGIN <= bar.width {
            spans.label(span.mark, bar.centre(), label);
        }
        let is_lit = match hovered {
            Some(hovered) => hovered.job == span.job,
            None => span.newest && span.mark != Mark::Held,
        };
        if is_lit {
            overlay.rect("spotlight", bar, CORNER_RADIUS);
        }
    }

    let mut canvas = plot.frame(names, &[]);
    let labels_ahead = spans.paint(&mut canvas, "", shade_class);
    canvas.layer(chains(gantt, &layout));
    canvas.layer(transits(gantt, &layout));
    plot.cursor(&mut overlay, labels_ahead);
    canvas.layer(overlay);
    let bottom = plot.footer(
        &mut canvas,
        &gantt.axis,
        &gantt.legend,
        &Canvas::swatch,
        stage,
    );
    let hover = hovered
        .zip(stage.pointer)
        .map(|(span, at)| Hover::new(at, details(span, &layout, stage)));
    stage.finish(canvas, bottom, hover)
}

/// An arrow for each result that goes straight from one lane to another.
fn chains(gantt: &Gantt, layout: &Layout) -> Canvas {
    let plot = &layout.plot;
    let mut canvas = Canvas::default();
    let mut arrows = Path::default();
    for &Link { from, to, cycle } in &gantt.links {
        if cycle < gantt.window.start {
            continue;
        }
        let x = plot.x(layout.time(cycle));
        let start = Point::new(x, plot.y(from));
        let tip = Point::new(x, plot.y(to) - 0.18 * plot.pitch);
        arrows.line(start, tip);
        arrows.chevron(start, tip, 6.0, 4.0);
        canvas.circle("chain-end", start, 3.5);
    }
    canvas.path("chain", arrows);
    canvas
}

fn transits(gantt: &Gantt, layout: &Layout) -> Canvas {
    let plot = &layout.plot;
    let mut canvas = Canvas::default();
    for transit in &gantt.transits {
        let mut corners = Vec::new();
        for at in &transit.way {
            corners.push(Point::new(plot.x(at.time * layout.tick), plot.y(at.lane)));
        }
        canvas.carry(Path::through(&corners), &transit.label, WORD_ROOM);
    }
    canvas
}

fn details(span: &Span, layout: &Layout, stage: &Stage) -> Vec<Msg> {
    let Interval { start, end } = span.time;
    vec![
        Msg::plain(stage.words.value(&span.label)),
        msg!(
            "gantt.span",
            start = layout.time(start),
            cycles = layout.time(end - start)
        ),
    ]
}
