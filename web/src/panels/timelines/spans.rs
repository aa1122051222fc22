//! What each lane does, as bars.

use super::arrows;
use super::layout::Layout;
use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::marks::{Looks, mark_class, owner_class};
use crate::panels::stage::Stage;
use crate::panels::time_plot::Labels;
use lockstep_protocol::Mark;
use lockstep_protocol::timelines::{Span, Timelines};

/// A wait for a lock is a low bar, so that colour is not its only cue.
fn shaped(mark: Mark, rect: Rect) -> Rect {
    match mark {
        Mark::Held => Rect::around(rect.centre(), rect.width, (0.4 * rect.height).max(2.0)),
        _ => rect,
    }
}

pub fn rect(span: &Span, layout: &Layout) -> Option<Rect> {
    let ((start, end), (first, last)) = (span.time, layout.plot.window);
    let (left, width) = (
        layout.plot.x(start),
        layout.plot.x(end) - layout.plot.x(start),
    );
    let width = if width > 5.0 {
        width - 1.0
    } else {
        width.max(0.7)
    };
    let top = (layout.y(span.lane) - layout.bar / 2.0).round();
    (end > first && start < last).then(|| Rect::new(left, top, width, layout.bar))
}

pub fn draw(picture: &Timelines, layout: &Layout, labels: &mut Labels, stage: &Stage) -> Canvas {
    let (mut looks, mut stripes) = (Looks::default(), Path::default());
    // Thin lanes have none, and so get no stripes or labels.
    let crossings = if layout.is_thin() {
        Vec::new()
    } else {
        arrows::crossings(picture, layout)
    };
    for (span, rect) in picture
        .spans
        .iter()
        .filter_map(|span| Some((span, rect(span, layout)?)))
    {
        let mark = if span.owner.is_some() {
            Mark::Busy
        } else {
            span.mark
        };
        looks.add(
            (mark, span.owner.map(|owner| owner % 8)),
            shaped(mark, rect),
        );
        let Some(crossed) = crossings.get(span.lane as usize) else {
            continue;
        };
        if mark == Mark::Waiting {
            stripes.stripes(rect);
        }
        if rect.width >= 9.0 && mark != Mark::Held {
            label(labels, span, mark, rect, crossed, stage);
        }
    }
    // Work goes underneath, since a wait thinner than a pixel should still show.
    let (work, rest): (Vec<_>, Vec<_>) = looks
        .0
        .into_iter()
        .partition(|((mark, _), _)| *mark == Mark::Busy);
    let mut canvas = Canvas::default();
    for ((mark, owner), path) in work.into_iter().chain(rest) {
        canvas.path(
            [mark_class(mark), " ", owner.map_or("", owner_class)].concat(),
            path,
        );
    }
    canvas.path("stripes", stripes);
    canvas
}

/// Its label, or else the number of an owner that the lane does not already name. It keeps clear of arrows if it can.
fn label(
    labels: &mut Labels,
    span: &Span,
    mark: Mark,
    rect: Rect,
    crossed: &[(f64, f64)],
    stage: &Stage,
) {
    let number = || {
        span.owner
            .filter(|&owner| owner != span.lane)
            .map(|owner| owner.to_string())
    };
    let Some(text) = span
        .label
        .as_ref()
        .map(|label| stage.words.text(label))
        .or_else(number)
    else {
        return;
    };
    let width = 0.88 * text_width(&text);
    let slack = rect.width - width - 2.0;
    if slack >= 0.0 {
        let places = [0.0, -0.2, 0.2, -0.35, 0.35, -0.5, 0.5]
            .map(|share| rect.centre() + Point(share * slack, 0.0));
        let clear = |at: &Point| {
            crossed
                .iter()
                .all(|&(left, right)| right < at.0 - width / 2.0 || left > at.0 + width / 2.0)
        };
        let at = places.into_iter().find(clear).unwrap_or(rect.centre());
        labels.write(mark, at, text);
    }
}

pub fn has(picture: &Timelines, mark: Mark) -> bool {
    picture.spans.iter().any(|span| span.mark == mark)
}

pub fn swatch(canvas: &mut Canvas, picture: &Timelines, mark: Mark, rect: Rect) {
    if picture
        .spans
        .iter()
        .any(|span| span.mark == mark && span.owner.is_some_and(|owner| owner > 0))
    {
        let width = rect.width / 4.0;
        for owner in 0..4 {
            let part = Rect {
                x: rect.x + width * f64::from(owner),
                width,
                ..rect
            };
            canvas.rect(["block ", owner_class(owner)].concat(), part, 0.0);
        }
    } else if mark == Mark::Waiting {
        canvas.hatch(rect);
    } else {
        canvas.rect(mark_class(mark), shaped(mark, rect), 0.0);
    }
}
