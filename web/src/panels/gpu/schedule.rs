//! The warps of one SM against cycles, each span in the look of its cause, over the share of every cause.

use crate::panels::canvas::{Canvas, LINE, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::gpu::{Cause, Schedule, Span};
use lockstep_protocol::{Msg, Named, msg, number};
use std::ops::Range;
use yew::prelude::*;

const AXIS: f64 = 18.0;
const BLOCK_GAP: f64 = 4.0;
/// Lower rows have no room for a label each, so only their blocks are named.
const LABELLED_ROW: f64 = 12.0;
const CAUSES: usize = Cause::ALL.len();

/// One path for each cause, however many spans there are. Every cause has a shape or a pattern of its own.
#[derive(Default)]
struct Inks {
    bodies: [Path; CAUSES],
    patterns: [Path; CAUSES],
}

impl Inks {
    fn add(&mut self, cause: Cause, rect: Rect) {
        let height = match cause {
            Cause::Issuing => rect.height,
            Cause::Memory | Cause::Shared | Cause::Barrier => 0.7 * rect.height,
            Cause::Dependency | Cause::UnitBusy => 0.42 * rect.height,
            Cause::NotSelected => (0.12 * rect.height).max(1.0),
        };
        let (centre, index) = (rect.centre(), cause as usize);
        self.bodies[index].rect(Rect::around(centre, rect.width, height));
        if matches!(cause, Cause::Shared | Cause::Barrier | Cause::UnitBusy) && rect.width >= 4.0 {
            self.patterns[index].line(
                Point(rect.x + 1.5, centre.1),
                Point(rect.x + rect.width - 1.0, centre.1),
            );
        }
    }

    /// Issuing goes on top, since a single cycle of it may be thinner than a pixel.
    fn paint(self, canvas: &mut Canvas, row_height: f64) {
        for ((cause, body), pattern) in Cause::ALL.iter().zip(self.bodies).zip(self.patterns).rev()
        {
            let width = row_height * if *cause == Cause::Barrier { 0.14 } else { 0.7 };
            canvas.path(["cause cause-", cause.name()].concat(), body);
            let class = ["pattern cause-", cause.name()].concat();
            canvas.path_with(class.into(), pattern, &[("stroke-width", width)]);
        }
    }
}

struct Plot {
    cycles: Range<u64>,
    left: f64,
    width: f64,
    pitch: f64,
    tops: Vec<f64>,
}

impl Plot {
    fn x(&self, cycle: u64) -> f64 {
        let Range { start, end } = self.cycles;
        self.left + self.width * (cycle.clamp(start, end) - start) as f64 / (end - start) as f64
    }

    fn rect(&self, span: &Span) -> Option<Rect> {
        let (top, left) = (self.tops.get(usize::from(span.row))?, self.x(span.start));
        let width = self.x(span.end) - left;
        let least = if span.cause == Cause::Issuing {
            1.0
        } else {
            0.1
        };
        (width > 0.0).then(|| Rect::new(left, *top, width.max(least), self.pitch))
    }
}

pub fn draw(picture: &Schedule, stage: &Stage) -> Drawing {
    let rows = &picture.rows[..picture.rows.len().min(Schedule::MOST_ROWS)];
    let pitch = (300.0 / rows.len().max(1) as f64).floor().clamp(6.0, 20.0);
    let blocks = || rows.chunk_by(|a, b| a.block == b.block);
    let (mut tops, mut labels, mut bands, mut bottom) = (Vec::new(), Vec::new(), Vec::new(), AXIS);
    for (index, warps) in blocks().enumerate() {
        let height = pitch * warps.len() as f64;
        bands.extend((index % 2 == 0).then_some((bottom - 1.0, height + 2.0)));
        if pitch < LABELLED_ROW {
            labels.push((
                bottom + height / 2.0,
                msg!("schedule.block", block = warps[0].block),
            ));
        }
        for row in warps {
            let key = if stage.width < 480.0 {
                "schedule.row-short"
            } else {
                "schedule.row"
            };
            let label = Msg::new(key)
                .with("block", row.block)
                .with("warp", row.warp);
            labels.extend((pitch >= LABELLED_ROW).then_some((bottom + pitch / 2.0, label)));
            tops.push(bottom);
            bottom += pitch;
        }
        bottom += BLOCK_GAP;
    }
    let labels: Vec<_> = labels
        .iter()
        .map(|(y, label)| (*y, stage.words.text(label)))
        .collect();
    let unit = stage.words.get("schedule.cycle");
    let widest = labels
        .iter()
        .map(|(_, label)| text_width(label))
        .fold(text_width(&unit), f64::max);
    let left = 0.875 * widest + 10.0;
    let Range { start, end } = picture.cycles;
    let plot = Plot {
        cycles: start..end.max(start + 1),
        left,
        width: stage.width - left - 2.0,
        pitch,
        tops,
    };

    let (mut canvas, mut stripes) = (Canvas::default(), Path::default());
    bands
        .into_iter()
        .for_each(|(top, height)| stripes.rect(Rect::new(0.0, top, stage.width, height)));
    canvas.path("block-band", stripes);
    canvas.text("small quiet", Point(3.0, 7.0), unit);
    canvas.group("", 0, axis(&plot, bottom - 2.0));
    let mut inks = Inks::default();
    for span in &picture.spans {
        plot.rect(span).into_iter().for_each(|rect| {
            inks.add(
                span.cause,
                Rect {
                    height: pitch - 1.0,
                    ..rect
                },
            )
        });
    }
    inks.paint(&mut canvas, pitch - 1.0);
    let mut last = f64::MIN;
    for (y, label) in labels {
        if y - last >= LABELLED_ROW - 1.0 {
            canvas.text("small quiet", Point(3.0, y), label);
            last = y;
        }
    }
    let mut hover = None;
    let bottom = breakdown(&mut canvas, picture, bottom + 4.0, &mut hover, stage);
    let pointed = |span: &Span| plot.rect(span).filter(|rect| rect.holds(stage.pointer));
    if let Some((span, rect)) = picture
        .spans
        .iter()
        .find_map(|span| Some((span, pointed(span)?)))
    {
        canvas.rect("spotlight", rect, 1.0);
        let (row, cycles) = (&rows[usize::from(span.row)], span.end - span.start);
        let mut details = vec![
            msg!("schedule.row", block = row.block, warp = row.warp),
            Msg::within("schedule.why", span.cause.name()),
            msg!(
                "schedule.span",
                first = span.start,
                last = span.end - 1,
                cycles
            ),
        ];
        details.extend((span.line > 0).then(|| msg!("schedule.line", line = span.line)));
        hover = stage.pointer.map(|at| Hover {
            at,
            details,
            edits: Vec::new(),
        });
    }
    Drawing {
        caption: description(picture, stage),
        ..finish(canvas, bottom, hover, stage)
    }
}

fn axis(plot: &Plot, bottom: f64) -> Canvas {
    let (mut canvas, mut grid, Range { start, end }) =
        (Canvas::default(), Path::default(), plot.cycles.clone());
    let label = |cycle: u64| number::readable(cycle as f64);
    let room = text_width(&label(end)) + 20.0;
    let least = (end - start) as f64 * room / plot.width;
    let strides = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let stride = strides
        .into_iter()
        .find(|&stride| stride as f64 >= least)
        .unwrap_or(end);
    for cycle in (start.div_ceil(stride)..=end / stride).map(|tick| tick * stride) {
        let (x, text) = (plot.x(cycle), label(cycle));
        grid.line(Point(x, 2.0), Point(x, bottom));
        if x + 3.0 + 0.875 * text_width(&text) <= plot.left + plot.width {
            canvas.text("small quiet", Point(x + 3.0, 7.0), text);
        }
    }
    canvas.path("axis faint", grid);
    canvas
}

fn shares(picture: &Schedule) -> [f64; CAUSES] {
    let all = picture.breakdown.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    picture.breakdown.map(|cycles| cycles / all)
}

fn percent(share: f64) -> String {
    number::percent((share * 1000.0).round() / 1000.0)
}

fn entries(picture: &Schedule, stage: &Stage) -> Vec<String> {
    let entry = |(cause, share): (&Cause, f64)| {
        stage.words.text(&msg!(
            "schedule.share",
            cause = cause.label(),
            share = percent(share)
        ))
    };
    Cause::ALL.iter().zip(shares(picture)).map(entry).collect()
}

/// The stacked bar, and the legend that serves both it and the rows. Returns where they end.
fn breakdown(
    canvas: &mut Canvas,
    picture: &Schedule,
    top: f64,
    hover: &mut Option<Hover>,
    stage: &Stage,
) -> f64 {
    let (mut layer, mut inks, mut left) = (Canvas::default(), Inks::default(), 1.0);
    layer.text(
        "small quiet",
        Point(1.0, top + 7.0),
        stage.words.get("schedule.breakdown"),
    );
    for (&cause, share) in Cause::ALL.iter().zip(shares(picture)) {
        let rect = Rect::new(left, top + LINE, (stage.width - 2.0) * share, 18.0);
        left += rect.width;
        inks.add(
            cause,
            Rect {
                width: rect.width - rect.width.min(2.0) / 2.0,
                ..rect
            },
        );
        if text_width(&percent(share)) <= rect.width {
            layer.text(
                "middle small strong",
                rect.centre() + Point(0.0, LINE),
                percent(share),
            );
        }
        if rect.holds(stage.pointer) {
            let entry = msg!(
                "schedule.share",
                cause = cause.label(),
                share = percent(share)
            );
            let details = vec![entry, Msg::within("schedule.why", cause.name())];
            *hover = Some(Hover {
                at: rect.centre(),
                details,
                edits: Vec::new(),
            });
        }
    }
    inks.paint(&mut layer, 18.0);
    let end = layer.legend(
        top + 2.0 * LINE + 20.0,
        stage.width,
        entries(picture, stage),
        &|canvas, index, rect| {
            let mut inks = Inks::default();
            inks.add(Cause::ALL[index], rect);
            inks.paint(canvas, rect.height);
        },
    );
    canvas.group("", 0, layer);
    end
}

fn description(picture: &Schedule, stage: &Stage) -> Html {
    let Range { start, end } = picture.cycles;
    let shares = entries(picture, stage).join("; ");
    let text = msg!(
        "schedule.description",
        warps = picture.rows.len(),
        start,
        end,
        shares
    );
    html!(<p class="unseen">{stage.words.text(&text)}</p>)
}
