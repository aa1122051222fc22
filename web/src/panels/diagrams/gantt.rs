//! Lanes against time.

use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::marks::{clipped, legend, mark_class};
use crate::panels::stage::{Drawing, Stage};
use crate::panels::time_plot::{Labels, TimePlot};
use lockstep_protocol::diagrams::{Gantt, Mark, Span};
use lockstep_protocol::msg;

/// A cycle is `tick` long on the axis.
pub fn draw(gantt: &Gantt, tick: f64, stage: &Stage) -> Drawing {
    let names: Vec<String> = gantt
        .lanes
        .iter()
        .map(|lane| clipped(&stage.words.text(lane), 0.34 * stage.width))
        .collect();
    let (first, last) = gantt.window;
    let pitch = ((stage.height - 64.0) / names.len() as f64).clamp(
        19.0,
        if names.len() > 5 || gantt.now.is_some() {
            44.0
        } else {
            32.0
        },
    );
    let bottom = pitch * names.len() as f64;
    let time = |cycle: u64| cycle as f64 * tick;
    let plot = TimePlot::new(
        &names,
        (time(first), time(last)),
        Point(stage.width, bottom),
    );
    let (left, x) = (plot.left, |cycle: u64| plot.x(time(cycle)));
    let rect = |span: &Span| {
        // A wait is a strip under the lane's work, which goes on meanwhile.
        let (top, height) = if span.mark == Mark::Held {
            (0.72, 0.24)
        } else {
            (0.1, 0.76)
        };
        Rect::new(
            x(span.time.0),
            pitch * (f64::from(span.lane) + top),
            (x(span.time.1) - x(span.time.0) - 1.0).max(0.6),
            pitch * height,
        )
    };
    let visible = || {
        gantt
            .spans
            .iter()
            .filter(|span| span.time.1.min(last) > span.time.0.max(first))
    };
    let hovered = visible().rfind(|span| rect(span).holds(stage.pointer));

    let (mut canvas, mut frame, mut grid) = (Canvas::default(), Canvas::default(), Path::default());
    for (lane, name) in (0..).zip(names) {
        frame.text(
            "end quiet",
            Point(left - 8.0, pitch * (f64::from(lane) + 0.48)),
            name,
        );
        grid.line(
            Point(left, pitch * f64::from(lane + 1)),
            Point(x(last), pitch * f64::from(lane + 1)),
        );
    }
    plot.ticks(&mut frame, &mut grid);
    frame.text(
        "middle quiet",
        Point(stage.width / 2.0, bottom + 30.0),
        stage.words.text(&gantt.axis),
    );
    canvas.path("grid", grid);
    canvas.group("", 0, frame);

    let (mut bars, mut overlay) = (Canvas::default(), Canvas::default());
    let now = gantt.now.map(time);
    let mut labels = Labels::new(&plot, now);
    for span in visible() {
        let rect = rect(span);
        match span.mark {
            Mark::Waiting => bars.hatch(rect),
            Mark::Busy if span.job % 2 == 1 => bars.rect("block alternate", rect, 3.0),
            mark => bars.rect(mark_class(mark), rect, 3.0),
        }
        let label = stage.words.value(&span.label);
        if !label.is_empty() && 0.88 * text_width(&label) <= rect.width {
            labels.write(span.mark, rect.centre(), label);
        }
        if hovered.map_or(span.newest && span.mark != Mark::Held, |hovered| {
            hovered.job == span.job
        }) {
            overlay.rect("spotlight", rect, 3.0);
        }
    }
    canvas.group("", 0, bars);
    canvas.group("", 0, labels.past);
    let mut links = Path::default();
    for &(from, to, cycle) in gantt.links.iter().filter(|link| link.2 >= first) {
        let (start, tip) = (
            Point(x(cycle), pitch * (f64::from(from) + 0.48)),
            Point(x(cycle), pitch * (f64::from(to) + 0.3)),
        );
        links.line(start, tip);
        links.command('M', &[tip + Point(-4.0, -6.0), tip, tip + Point(4.0, -6.0)]);
        overlay.circle("chain-end", start, 3.5);
    }
    canvas.path("chain", links);
    plot.now(&mut overlay, now, labels.ahead);
    let size = Point(
        stage.width,
        legend(&mut canvas, bottom + 41.0, &gantt.legend, stage),
    );
    if let Some((span, pointer)) = hovered.zip(stage.pointer) {
        let text = msg!(
            "gantt.span",
            start = time(span.time.0),
            cycles = time(span.time.1 - span.time.0)
        );
        let lines = [stage.words.value(&span.label), stage.words.text(&text)];
        overlay.tooltip(
            pointer,
            size,
            lines
                .into_iter()
                .filter(|line| !line.is_empty())
                .map(|line| ("", line))
                .collect(),
        );
    }
    canvas.group("", 0, overlay);
    Drawing::new(canvas, size.0, size.1)
}
