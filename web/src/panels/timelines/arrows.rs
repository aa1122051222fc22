//! What passes from one worker's lane to another's.

use super::plot::WORD_ROOM;
use super::workers::Layout;
use crate::panels::canvas::{Canvas, Path, Point, Rect, classes};
use lockstep_protocol::Mark;
use lockstep_protocol::timelines::{Arrow, LaneTime, Passage, Timelines};
use std::cmp::Ordering;

/// More arrows than this are drawn finer, or they would hide the spans.
const FEW: usize = 80;
const HEAD_LENGTH: f64 = 7.0;

/// Arrows for control, for data and for what went wrong, in the order of painting.
const KINDS: [&str; 3] = ["pass", "pass data", "pass wrong"];

fn kind_class(mark: Mark) -> &'static str {
    match mark {
        Mark::Moving => KINDS[1],
        Mark::Conflict => KINDS[2],
        _ => KINDS[0],
    }
}

/// The part of an arrow that is in the window.
struct Course {
    start: Point,
    end: Point,
    /// The arrow's tip is in the window too.
    arrives: bool,
}

impl Course {
    fn new(arrow: &Arrow, layout: &Layout) -> Option<Self> {
        let plot = &layout.plot;
        let LaneTime {
            lane: from,
            time: departure,
        } = arrow.from;
        let LaneTime {
            lane: to,
            time: arrival,
        } = arrow.to;
        if departure.max(arrival) < plot.first || departure.min(arrival) > plot.last {
            return None;
        }
        // An arrow runs from edge to edge of the spans, and overlaps them if they are close.
        let mut edge = layout.bar_height / 2.0;
        if plot.pitch - layout.bar_height < 9.0 {
            edge -= layout.bar_height / 3.0;
        }
        let (start_y, end_y) = match from.cmp(&to) {
            Ordering::Less => (plot.y(from) + edge, plot.y(to) - edge),
            Ordering::Greater => (plot.y(from) - edge, plot.y(to) + edge),
            // One that stays in its lane runs along the top of the spans.
            Ordering::Equal => (plot.y(from) - edge - 2.0, plot.y(to) - edge - 2.0),
        };
        // An end outside the window slides along the arrow to the window's edge.
        let clip = |time: f64, mut y: f64| {
            let cut = time.max(plot.first).min(plot.last) - time;
            if cut != 0.0 {
                y += (end_y - start_y) * cut / (arrival - departure);
            }
            Point::new(plot.x(time), y)
        };
        Some(Self {
            start: clip(departure, start_y),
            end: clip(arrival, end_y),
            arrives: plot.shows(arrival),
        })
    }
}

/// Arrows that look alike.
#[derive(Default)]
struct Batch {
    shafts: Path,
    heads: Path,
}

impl Batch {
    fn add(&mut self, course: &Course, head_length: f64) {
        let Course {
            start,
            end,
            arrives,
        } = *course;
        let head = if arrives {
            head_length.min(end.distance(start))
        } else {
            0.0
        };
        self.shafts.line(start, end.towards(start, 0.8 * head));
        if head > 0.0 {
            self.heads.head(start, end, head);
        }
    }

    fn paint(self, canvas: &mut Canvas, kind: &str, weight: &str) {
        let mut layer = Canvas::default();
        // A rim in the card's colour sets an arrow off from the spans that it crosses.
        if weight != "fine" {
            layer.path("rim", self.shafts.clone());
        }
        layer.path("shaft", self.shafts);
        layer.path("head", self.heads);
        canvas.group(classes(&[kind, weight]), layer);
    }
}

pub fn draw(picture: &Timelines, layout: &Layout) -> Canvas {
    let is_crowded = picture.arrows.len() > FEW || layout.plot.is_thin();
    let head_length = if is_crowded {
        (0.6 * layout.plot.pitch).min(5.0)
    } else {
        HEAD_LENGTH
    };
    let mut canvas = Canvas::default();
    for &kind in &KINDS {
        let mut batch = Batch::default();
        for arrow in &picture.arrows {
            if kind_class(arrow.mark) == kind
                && let Some(course) = Course::new(arrow, layout)
            {
                batch.add(&course, head_length);
            }
        }
        let is_fine = is_crowded && kind != kind_class(Mark::Conflict);
        batch.paint(&mut canvas, kind, if is_fine { "fine" } else { "" });
    }
    for arrow in &picture.arrows {
        if let Some(Passage { label, part }) = &arrow.passage
            && let Some(Course { start, end, .. }) = Course::new(arrow, layout)
        {
            let ends = [start.between(end, part.start), start.between(end, part.end)];
            canvas.carry(Path::through(&ends), label, WORD_ROOM);
        }
    }
    canvas
}

fn single(canvas: &mut Canvas, mark: Mark, course: &Course, head_length: f64, weight: &str) {
    let mut batch = Batch::default();
    batch.add(course, head_length);
    batch.paint(canvas, kind_class(mark), weight);
}

/// Draws an arrow again, in bold.
pub fn stress(canvas: &mut Canvas, arrow: &Arrow, layout: &Layout) {
    if let Some(course) = Course::new(arrow, layout) {
        single(canvas, arrow.mark, &course, 10.0, "bold");
    }
}

pub fn swatch(canvas: &mut Canvas, mark: Mark, rect: Rect) {
    let course = Course {
        start: rect.left_middle(),
        end: rect.right_middle(),
        arrives: true,
    };
    single(canvas, mark, &course, HEAD_LENGTH, "");
}

pub fn has(picture: &Timelines, mark: Mark) -> bool {
    picture.arrows.iter().any(|arrow| arrow.mark == mark)
}

/// The distance from the pointer to the nearest point of an arrow that is in the window.
pub fn distance(arrow: &Arrow, pointer: Point, layout: &Layout) -> Option<f64> {
    let Course { start, end, .. } = Course::new(arrow, layout)?;
    let along = end - start;
    let offset = pointer - start;
    let projection = along.x * offset.x + along.y * offset.y;
    let share = projection / (along.length() * along.length()).max(0.001);
    Some(start.between(end, share.clamp(0.0, 1.0)).distance(pointer))
}

/// A stretch of a lane in which an arrow would cross a label.
pub struct Crossing {
    pub left: f64,
    pub right: f64,
}

/// The crossings of each lane.
pub fn crossings(picture: &Timelines, layout: &Layout) -> Vec<Vec<Crossing>> {
    const HALF_LABEL: f64 = 5.0;
    let mut lanes = Vec::new();
    lanes.resize_with(picture.lanes.len(), Vec::new);
    for arrow in &picture.arrows {
        let Some(Course { start, end, .. }) = Course::new(arrow, layout) else {
            continue;
        };
        let x_at = |y: f64| start.between(end, (y - start.y) / (end.y - start.y)).x;
        for (lane, crossings) in (0..).zip(&mut lanes) {
            let y = layout.plot.y(lane);
            if (start.y.min(end.y)..start.y.max(end.y)).contains(&y) {
                let above = x_at(y - HALF_LABEL);
                let below = x_at(y + HALF_LABEL);
                crossings.push(Crossing {
                    left: above.min(below),
                    right: above.max(below),
                });
            }
        }
    }
    lanes
}
