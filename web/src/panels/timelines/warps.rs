//! The warps of one SM against cycles, with each span in the look of its cause. Under them is the
//! share of every cause.

use super::plot::Plot;
use crate::panels::canvas::{
    Canvas, Drawing, Hover, LINE, Legend, Path, Point, Rect, Stage, text_width,
};
use lockstep_protocol::gpu::{Cause, Schedule, ScheduleRow, Span};
use lockstep_protocol::{Body, Interval, Msg, Named, msg, number};
use yew::prelude::*;

const BLOCK_GAP: f64 = 4.0;
/// Lower rows have no room for a label each, so only their blocks are named.
const LABELLED_ROW: f64 = 12.0;
const BREAKDOWN_HEIGHT: f64 = 18.0;
const CAUSES: usize = Cause::ALL.len();

/// Bars by their cause. Every cause has a height or a pattern of its own, besides a colour.
#[derive(Default)]
struct CauseBars {
    bodies: [Path; CAUSES],
    patterns: [Path; CAUSES],
}

impl CauseBars {
    fn add(&mut self, cause: Cause, rect: Rect) {
        let height = match cause {
            Cause::Issuing => rect.height,
            Cause::Memory | Cause::Shared | Cause::Barrier => 0.7 * rect.height,
            Cause::Dependency | Cause::UnitBusy => 0.42 * rect.height,
            Cause::NotSelected => (0.12 * rect.height).max(1.0),
        };
        let centre = rect.centre();
        self.bodies[cause as usize].rect(Rect::around(centre, rect.width, height));
        if matches!(cause, Cause::Shared | Cause::Barrier | Cause::UnitBusy) && rect.width >= 4.0 {
            self.patterns[cause as usize].horizontal(centre.y, rect.x + 1.5, rect.right() - 1.0);
        }
    }

    /// Issuing goes on top, since a single cycle of it may be thinner than a pixel.
    fn paint(&self, canvas: &mut Canvas, row_height: f64) {
        for &cause in Cause::ALL.iter().rev() {
            let body = self.bodies[cause as usize].clone();
            canvas.path(["cause cause-", cause.name()].concat(), body);
            let pattern = self.patterns[cause as usize].clone();
            let share = if cause == Cause::Barrier { 0.14 } else { 0.7 };
            canvas.stroke(
                ["pattern cause-", cause.name()].concat(),
                pattern,
                share * row_height,
            );
        }
    }
}

fn shown_rows(picture: &Schedule) -> &[ScheduleRow] {
    &picture.rows[..picture.rows.len().min(Schedule::MOST_ROWS)]
}

fn pitch_of(rows: &[ScheduleRow]) -> f64 {
    (300.0 / rows.len().max(1) as f64).floor().clamp(6.0, 20.0)
}

fn row_names(rows: &[ScheduleRow], stage: &Stage) -> Vec<String> {
    let mut names = Vec::new();
    for row in rows {
        names.push(stage.words.text(&row_name(row, pitch_of(rows), stage)));
    }
    names
}

pub fn draw(picture: &Schedule, stage: &Stage) -> Drawing {
    let rows = shown_rows(picture);
    let pitch = pitch_of(rows);
    let names = row_names(rows, stage);
    let window = Interval::new(picture.cycles.start as f64, picture.cycles.end as f64);
    let mut plot = Plot::new(&names, rows.len(), pitch, window, stage.width);
    if let Some(Body::WarpSchedule(twin)) = stage.twin {
        let length = (twin.cycles.end - twin.cycles.start) as f64;
        plot.share_scale(&row_names(shown_rows(twin), stage), length, stage.width);
    }
    for lane in 1..rows.len() {
        if rows[lane].block != rows[lane - 1].block {
            plot.open_gap(lane, BLOCK_GAP);
        }
    }

    let mut canvas = Canvas::default();
    canvas.layer(blocks(rows, &names, &plot));
    canvas.layer(plot.axis("axis faint"));
    let mut bars = CauseBars::default();
    let mut pointed = None;
    for span in &picture.spans {
        if usize::from(span.row) < rows.len()
            && let Some(bar) = bar(span, &plot)
        {
            bars.add(span.cause, bar.with_y(bar.y, pitch - 1.0));
            if pointed.is_none() && stage.points_at(bar) {
                pointed = Some((span, bar));
            }
        }
    }
    bars.paint(&mut canvas, pitch - 1.0);

    // The breakdown's heading shares a line with the name of the axis.
    let top = plot.title(&mut canvas, stage.words.get("schedule.cycle"), stage);
    let mut hover = breakdown(&mut canvas, picture, top, stage);
    let bottom = legend(
        &mut canvas,
        picture,
        top + BREAKDOWN_HEIGHT + LINE + 2.0,
        stage,
    );
    if let Some(((span, bar), at)) = pointed.zip(stage.pointer) {
        canvas.rect("spotlight", bar, 1.0);
        hover = Some(Hover::new(at, details(span, &rows[usize::from(span.row)])));
    }
    let mut drawing = stage.finish(canvas, bottom, hover);
    drawing.caption = description(picture, stage);
    drawing
}

fn row_name(row: &ScheduleRow, pitch: f64, stage: &Stage) -> Msg {
    let key = if pitch < LABELLED_ROW {
        "schedule.block"
    } else if stage.is_narrow() {
        "schedule.row-short"
    } else {
        "schedule.row"
    };
    Msg::new(key)
        .with("block", row.block)
        .with("warp", row.warp)
}

fn bar(span: &Span, plot: &Plot) -> Option<Rect> {
    if span.end <= span.start {
        return None;
    }
    let times = Interval::new(span.start as f64, span.end as f64);
    let bar = plot.bar(span.row.into(), times, plot.pitch)?;
    let least = if span.cause == Cause::Issuing {
        1.0
    } else {
        0.1
    };
    Some(bar.with_width(bar.width.max(least)))
}

/// Shades every other block, and names the rows, or else the blocks as far as there is room.
fn blocks(rows: &[ScheduleRow], names: &[String], plot: &Plot) -> Canvas {
    let mut labels = Canvas::default();
    let mut last_y = f64::MIN;
    let mut name = |lane: u32, y: f64| {
        if y - last_y >= LABELLED_ROW - 1.0 {
            plot.name(
                &mut labels,
                "end small quiet",
                y,
                names[lane as usize].clone(),
            );
            last_y = y;
        }
    };
    let mut bands = Path::default();
    let mut first = 0;
    for (index, warps) in rows
        .chunk_by(|one, next| one.block == next.block)
        .enumerate()
    {
        let end = first + warps.len() as u32;
        let lane = plot.lane(first);
        let band = lane.with_y(lane.y - 1.0, plot.pitch * warps.len() as f64 + 2.0);
        if index.is_multiple_of(2) {
            bands.rect(band);
        }
        if plot.pitch < LABELLED_ROW {
            name(first, band.centre().y);
        } else {
            for lane in first..end {
                name(lane, plot.y(lane));
            }
        }
        first = end;
    }
    let mut canvas = Canvas::default();
    canvas.path("block-band", bands);
    canvas.layer(labels);
    canvas
}

fn details(span: &Span, row: &ScheduleRow) -> Vec<Msg> {
    let cycles = span.end - span.start;
    let mut details = vec![
        msg!("schedule.row", block = row.block, warp = row.warp),
        explanation(span.cause),
        msg!(
            "schedule.span",
            first = span.start,
            last = span.end - 1,
            cycles
        ),
    ];
    if span.line > 0 {
        details.push(msg!("schedule.line", line = span.line));
    }
    details
}

fn explanation(cause: Cause) -> Msg {
    Msg::within("schedule.why", cause.name())
}

fn share(picture: &Schedule, cause: Cause) -> f64 {
    let all: f64 = picture.breakdown.iter().sum();
    picture.breakdown[cause as usize] / all.max(f64::MIN_POSITIVE)
}

fn percent(picture: &Schedule, cause: Cause) -> String {
    number::percent((share(picture, cause) * 1000.0).round() / 1000.0)
}

/// A cause with its share of the time.
fn summary(picture: &Schedule, cause: Cause) -> Msg {
    msg!(
        "schedule.share",
        cause = cause.label(),
        share = percent(picture, cause)
    )
}

/// Draws the shares as one stacked bar, with its heading above `top`.
fn breakdown(canvas: &mut Canvas, picture: &Schedule, top: f64, stage: &Stage) -> Option<Hover> {
    let mut layer = Canvas::default();
    let heading = stage.words.get("schedule.breakdown");
    layer.text("small quiet", Point::new(1.0, top - LINE / 2.0), heading);
    let mut bars = CauseBars::default();
    let mut hover = None;
    let mut left = 1.0;
    for &cause in Cause::ALL {
        let width = (stage.width - 2.0) * share(picture, cause);
        let rect = Rect::new(left, top, width, BREAKDOWN_HEIGHT);
        left += width;
        bars.add(cause, rect.with_width(width - width.min(2.0) / 2.0));
        let percent = percent(picture, cause);
        if text_width(&percent) <= width {
            layer.text(
                "middle small strong",
                rect.centre() + Point::new(0.0, LINE),
                percent,
            );
        }
        if stage.points_at(rect) {
            let details = vec![summary(picture, cause), explanation(cause)];
            hover = Some(Hover::new(rect.centre(), details));
        }
    }
    bars.paint(&mut layer, BREAKDOWN_HEIGHT);
    canvas.layer(layer);
    hover
}

/// The legend serves both the rows and the breakdown. Returns where it ends.
fn legend(canvas: &mut Canvas, picture: &Schedule, top: f64, stage: &Stage) -> f64 {
    let mut legend = Legend::new(top, stage.width);
    for &cause in Cause::ALL {
        let swatch = legend.entry(stage.words.text(&summary(picture, cause)));
        let mut bars = CauseBars::default();
        bars.add(cause, swatch);
        bars.paint(&mut legend.canvas, swatch.height);
    }
    legend.finish(canvas)
}

/// The picture in words, for a screen reader.
fn description(picture: &Schedule, stage: &Stage) -> Html {
    let mut shares = Vec::new();
    for &cause in Cause::ALL {
        shares.push(stage.words.text(&summary(picture, cause)));
    }
    let text = msg!(
        "schedule.description",
        warps = picture.rows.len(),
        start = picture.cycles.start,
        end = picture.cycles.end,
        shares = shares.join("; ")
    );
    html!(<p class="unseen">{stage.words.text(&text)}</p>)
}
