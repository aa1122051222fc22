//! What passes from lane to lane.

use super::layout::Layout;
use crate::panels::canvas::{Canvas, Path, Point, Rect};
use lockstep_protocol::Mark;
use lockstep_protocol::timelines::{Arrow, Timelines};

/// Control, data, and what went wrong, in the order of painting.
const KINDS: [&str; 3] = ["pass", "pass data", "pass wrong"];
/// More arrows than this are drawn finer, or they would hide the spans.
const FEW: usize = 80;

fn kind(mark: Mark) -> usize {
    match mark {
        Mark::Moving => 1,
        Mark::Conflict => 2,
        _ => 0,
    }
}

/// The part of an arrow that is in the window.
struct Course {
    start: Point,
    end: Point,
    /// Its tip is in the window too.
    arrives: bool,
}

impl Course {
    fn new(arrow: &Arrow, layout: &Layout) -> Option<Self> {
        let ((from, leaves), (to, arrives), (first, last)) =
            (arrow.from, arrow.to, layout.plot.window);
        if leaves.max(arrives) < first || leaves.min(arrives) > last {
            return None;
        }
        // From edge to edge of the spans. One that stays in its lane runs along their top.
        let edge = layout.bar / 2.0
            - if layout.pitch - layout.bar < 9.0 {
                layout.bar / 3.0
            } else {
                0.0
            };
        let (top, foot) = match from.cmp(&to) {
            std::cmp::Ordering::Less => (layout.y(from) + edge, layout.y(to) - edge),
            std::cmp::Ordering::Equal => (layout.y(from) - edge - 2.0, layout.y(to) - edge - 2.0),
            std::cmp::Ordering::Greater => (layout.y(from) - edge, layout.y(to) + edge),
        };
        let at = |time: f64, y: f64| {
            let cut = time.max(first).min(last) - time;
            Point(
                layout.plot.x(time),
                if cut == 0.0 {
                    y
                } else {
                    y + (foot - top) * cut / (arrives - leaves)
                },
            )
        };
        Some(Self {
            start: at(leaves, top),
            end: at(arrives, foot),
            arrives: layout.shows(arrives),
        })
    }
}

#[derive(Default)]
struct Quiver {
    shafts: Path,
    heads: Path,
}

impl Quiver {
    fn add(
        &mut self,
        Course {
            start,
            end,
            arrives,
        }: Course,
        head: f64,
    ) {
        let head = if arrives {
            head.min((end - start).length())
        } else {
            0.0
        };
        self.shafts.line(start, end.towards(start, 0.8 * head));
        if head > 0.0 {
            self.heads.head(start, end, head);
        }
    }

    fn paint(self, canvas: &mut Canvas, kind: usize, weight: &str) {
        let mut layer = Canvas::default();
        // A rim in the card's colour sets an arrow off from the spans that it crosses.
        if weight != " fine" {
            layer.path("rim", self.shafts.clone());
        }
        layer.path("shaft", self.shafts);
        layer.path("head", self.heads);
        canvas.group([KINDS[kind], weight].concat(), 0, layer);
    }
}

pub fn draw(picture: &Timelines, layout: &Layout) -> Canvas {
    let fine = picture.arrows.len() > FEW || layout.is_thin();
    let (mut canvas, mut quivers) = (Canvas::default(), <[Quiver; KINDS.len()]>::default());
    for (arrow, course) in picture
        .arrows
        .iter()
        .filter_map(|arrow| Some((arrow, Course::new(arrow, layout)?)))
    {
        quivers[kind(arrow.mark)].add(
            course,
            if fine {
                (0.6 * layout.pitch).min(5.0)
            } else {
                7.0
            },
        );
    }
    for (index, quiver) in quivers.into_iter().enumerate() {
        quiver.paint(
            &mut canvas,
            index,
            if fine && index != kind(Mark::Conflict) {
                " fine"
            } else {
                ""
            },
        );
    }
    canvas
}

fn single(canvas: &mut Canvas, mark: Mark, course: Course, head: f64, weight: &str) {
    let mut quiver = Quiver::default();
    quiver.add(course, head);
    quiver.paint(canvas, kind(mark), weight);
}

/// Draws it again, bold.
pub fn stress(canvas: &mut Canvas, arrow: &Arrow, layout: &Layout) {
    if let Some(course) = Course::new(arrow, layout) {
        single(canvas, arrow.mark, course, 10.0, " bold");
    }
}

pub fn distance(arrow: &Arrow, pointer: Point, layout: &Layout) -> Option<f64> {
    let Course { start, end, .. } = Course::new(arrow, layout)?;
    let (along, off) = (end - start, pointer - start);
    let share = (along.0 * off.0 + along.1 * off.1) / (along.length() * along.length()).max(0.001);
    Some((start.between(end, share.clamp(0.0, 1.0)) - pointer).length())
}

/// For each lane, the stretches of it, from left to right edge, that arrows cross.
pub fn crossings(picture: &Timelines, layout: &Layout) -> Vec<Vec<(f64, f64)>> {
    let mut crossings = vec![Vec::new(); picture.lanes.len()];
    for Course { start, end, .. } in picture
        .arrows
        .iter()
        .filter_map(|arrow| Course::new(arrow, layout))
    {
        let x = |y: f64| start.between(end, (y - start.1) / (end.1 - start.1)).0;
        for (y, stretches) in (0..).map(|lane| layout.y(lane)).zip(&mut crossings) {
            if (start.1.min(end.1)..start.1.max(end.1)).contains(&y) {
                let (above, below) = (x(y - 5.0), x(y + 5.0));
                stretches.push((above.min(below), above.max(below)));
            }
        }
    }
    crossings
}

pub fn has(picture: &Timelines, mark: Mark) -> bool {
    picture.arrows.iter().any(|arrow| arrow.mark == mark)
}

pub fn swatch(canvas: &mut Canvas, mark: Mark, rect: Rect) {
    let half = Point(rect.width / 2.0, 0.0);
    let course = Course {
        start: rect.centre() - half,
        end: rect.centre() + half,
        arrives: true,
    };
    single(canvas, mark, course, 7.0, "");
}
