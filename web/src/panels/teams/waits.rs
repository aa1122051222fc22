//! Who waits for whom: waiters on a ring, with the arrows of a cycle marked.

use crate::panels::canvas::{
    Canvas, Drawing, Hover, Legend, Path, Point, Rect, Stage, class_if, classes, clipped,
    owner_class, text_width, wrapped,
};
use lockstep_protocol::waits::{Wait, Waiter, Waits};
use lockstep_protocol::{Msg, msg};

const MOST_WAITERS: usize = 16;
const RADIUS: f64 = 14.0;
const TEXT_LINE: f64 = 14.0;
/// The width of small text, as a share of the usual.
const SMALL: f64 = 0.85;
/// Where along its arrow a label may go, best first.
const LABEL_PLACES: [f64; 5] = [0.5, 0.38, 0.62, 0.27, 0.73];
const CYCLE_CLASS: &str = "pass cycle";
const OTHER_CLASS: &str = "pass";

/// The waiters' places, clockwise from the top left. They are evenly spaced down each side, so that
/// their names never meet.
fn ring(
    count: usize,
    Point {
        x: width,
        y: height,
    }: Point,
) -> Vec<Point> {
    let on_left = (count / 2).max(1);
    let half_width = (0.2 * width).min(if count > 6 { 150.0 } else { 105.0 });
    let mut seats = Vec::new();
    for index in 0..count {
        let (side, row, rows) = if (1..=count - on_left).contains(&index) {
            (1.0, index - 1, count - on_left)
        } else {
            (-1.0, (count - index) % count, on_left)
        };
        let down = (2 * row + 1) as f64 / rows as f64 - 1.0;
        let x = width / 2.0 + side * half_width * (1.0 - 0.9 * down * down).sqrt();
        seats.push(Point::new(x, height / 2.0 * (1.0 + down)));
    }
    seats
}

/// The transitive closure of the arrows: for each waiter, a bit for every one that it waits for,
/// directly or not. An arrow is in a cycle if its head reaches its tail.
fn reach(arrows: &[&Wait]) -> [u16; MOST_WAITERS] {
    let mut reach = [0; MOST_WAITERS];
    for _ in 0..MOST_WAITERS {
        for wait in arrows {
            reach[wait.from as usize] |= 1 << wait.to | reach[wait.to as usize];
        }
    }
    reach
}

/// An arrow to the next waiter follows the ring, and one with a reverse keeps to its own left. The
/// rest bend inwards, clear of the waiters that they pass.
fn bend(wait: &Wait, count: u32, arrows: &[&Wait]) -> f64 {
    if arrows
        .iter()
        .any(|other| other.to == wait.from && other.from == wait.to)
    {
        return 0.17;
    }
    match (wait.to + count - wait.from) % count {
        1 => 0.12,
        ahead if ahead + 1 == count => -0.12,
        ahead if 2 * ahead == count => 0.05,
        ahead if 2 * ahead < count => -0.22,
        _ => 0.22,
    }
}

/// A cubic Bézier curve.
struct Curve {
    start: Point,
    out: Point,
    back: Point,
    tip: Point,
}

impl Curve {
    /// Returns a curve from the rim of one waiter to the rim of another.
    fn joining(from: Point, out: Point, back: Point, to: Point) -> Self {
        Self {
            start: from.towards(out, RADIUS + 2.0),
            out,
            back,
            tip: to.towards(back, RADIUS + 3.0),
        }
    }

    /// It bends to its left, or the other way if `bend` is negative.
    fn between(from: Point, to: Point, bend: f64) -> Self {
        let aside = (to - from).turned() * bend;
        Self::joining(
            from,
            from.between(to, 0.3) + aside,
            from.between(to, 0.7) + aside,
            to,
        )
    }

    /// From a waiter to itself, on the inside of the ring.
    fn around(at: Point, inwards: f64) -> Self {
        let x = 62.0 * inwards;
        Self::joining(at, at + Point::new(x, -38.0), at + Point::new(x, 38.0), at)
    }

    /// The point at this share of the way, by de Casteljau's construction.
    fn at(&self, share: f64) -> Point {
        let early = self.start.between(self.out, share);
        let middle = self.out.between(self.back, share);
        let late = self.back.between(self.tip, share);
        early
            .between(middle, share)
            .between(middle.between(late, share), share)
    }

    fn is_pointed(&self, stage: &Stage) -> bool {
        let near =
            |sixteenths: i32| Rect::around(self.at(f64::from(sixteenths) / 16.0), 20.0, 20.0);
        (2..15).any(|sixteenths| stage.points_at(near(sixteenths)))
    }

    fn paint(&self, canvas: &mut Canvas, class: &'static str) {
        let mut shaft = Path::through(&[self.start]);
        shaft.cubic_to(self.out, self.back, self.tip.towards(self.back, 7.0));
        let mut head = Path::default();
        head.head(self.back, self.tip, 9.0);
        let mut layer = Canvas::default();
        layer.path("shaft", shaft);
        layer.path("head", head);
        canvas.group(class, layer);
    }
}

fn overlap(one: Rect, other: Rect) -> bool {
    let both = Rect::around(
        one.centre(),
        one.width + other.width,
        one.height + other.height,
    );
    both.contains(other.centre())
}

struct Painter<'a> {
    stage: &'a Stage<'a>,
    waiters: &'a [Waiter],
    arrows: &'a [&'a Wait],
    seats: Vec<Point>,
    curves: Canvas,
    labels: Canvas,
    /// The places that text already covers.
    taken: Vec<Rect>,
    /// What the tooltip says.
    details: Vec<Msg>,
}

impl Painter<'_> {
    /// Draws a waiter's disc, and outside the ring its name and its state.
    fn waiter(&mut self, index: usize, most_lines: usize) {
        let stage = self.stage;
        let waiter = &self.waiters[index];
        let at = self.seats[index];
        self.labels
            .circle(classes(&["block", owner_class(waiter.owner)]), at, RADIUS);
        self.labels
            .text("middle inverse", at, waiter.owner.to_string());

        let is_left = at.x < stage.width / 2.0;
        let anchor = class_if(is_left, "end");
        let x = if is_left {
            at.x - RADIUS - 6.0
        } else {
            at.x + RADIUS + 6.0
        };
        let room = if is_left { x } else { stage.width - x };
        let mut lines = wrapped(&stage.words.text(&waiter.state), room / SMALL);
        if lines.len() > most_lines {
            let rest = lines.split_off(most_lines - 1).concat();
            lines.push(rest);
        }
        let name = clipped(&stage.words.text(&waiter.name), room);
        let mut width = text_width(&name);
        let mut y = at.y - TEXT_LINE * lines.len() as f64 / 2.0;
        self.labels
            .text(classes(&[anchor, "strong"]), Point::new(x, y), name);
        for line in &lines {
            let line = clipped(line.trim_end(), room / SMALL);
            width = width.max(SMALL * text_width(&line));
            y += TEXT_LINE;
            self.labels
                .text(classes(&[anchor, "small quiet"]), Point::new(x, y), line);
        }

        let height = TEXT_LINE * (lines.len() + 1) as f64;
        let left = if is_left { x - width } else { at.x - RADIUS };
        let covered = Rect::new(
            left,
            at.y - height / 2.0,
            width + 2.0 * RADIUS + 6.0,
            height,
        );
        self.taken.push(covered);
        if stage.points_at(covered) {
            self.details = vec![waiter.name.clone(), waiter.state.clone()];
        }
    }

    /// Draws an arrow, with its label in the first place along it that is free.
    fn arrow(&mut self, wait: &Wait, class: &'static str) {
        let stage = self.stage;
        let what = clipped(&stage.words.text(&wait.what), 0.36 * stage.width);
        let width = SMALL * text_width(&what) + 4.0;
        let from = self.seats[wait.from as usize];
        let (curve, label_shift) = if wait.from == wait.to {
            let inwards = (stage.width / 2.0 - from.x).signum();
            (Curve::around(from, inwards), inwards * (width / 2.0 + 2.0))
        } else {
            let bend = bend(wait, self.waiters.len() as u32, self.arrows);
            (
                Curve::between(from, self.seats[wait.to as usize], bend),
                0.0,
            )
        };
        curve.paint(&mut self.curves, class);

        for &share in &LABEL_PLACES {
            let place = Rect::around(
                curve.at(share) + Point::new(label_shift, 0.0),
                width,
                TEXT_LINE,
            );
            if !self.taken.iter().any(|&other| overlap(place, other)) {
                let ink = classes(&["middle small", class_if(class == CYCLE_CLASS, "alarm")]);
                self.labels.rect("backing", place, 4.0);
                self.labels.text(ink, place.centre(), what);
                self.taken.push(place);
                break;
            }
        }
        if curve.is_pointed(stage) {
            let from = self.waiters[wait.from as usize].name.clone();
            let to = self.waiters[wait.to as usize].name.clone();
            self.details = vec![msg!("waits.arrow", from, to), wait.what.clone()];
        }
    }
}

pub fn draw(picture: &Waits, stage: &Stage) -> Drawing {
    let waiters = &picture.waiters[..picture.waiters.len().min(MOST_WAITERS)];
    let is_shown = |wait: &&Wait| (wait.from.max(wait.to) as usize) < waiters.len();
    let arrows: Vec<&Wait> = picture.arrows.iter().filter(is_shown).collect();
    let rows = waiters.len().div_ceil(2);
    let (pitch, most_lines) = if rows > 3 { (50.0, 2) } else { (76.0, 3) };
    let height = (pitch * rows as f64).max(84.0);

    let mut painter = Painter {
        stage,
        waiters,
        arrows: &arrows,
        seats: ring(waiters.len(), Point::new(stage.width, height)),
        curves: Canvas::default(),
        labels: Canvas::default(),
        taken: Vec::new(),
        details: Vec::new(),
    };
    for index in 0..waiters.len() {
        painter.waiter(index, most_lines);
    }
    let reach = reach(&arrows);
    let class_of = |wait: &Wait| {
        let is_in_cycle = reach[wait.to as usize] >> wait.from & 1 == 1;
        if is_in_cycle {
            CYCLE_CLASS
        } else {
            OTHER_CLASS
        }
    };
    let mut legend = Legend::new(height, stage.width);
    // The labels of a cycle have the first choice of places.
    for &(class, key) in &[(CYCLE_CLASS, "waits.cycle"), (OTHER_CLASS, "waits.other")] {
        let mut is_used = false;
        for wait in arrows.iter().filter(|wait| class_of(wait) == class) {
            painter.arrow(wait, class);
            is_used = true;
        }
        if is_used {
            let swatch = legend.entry(stage.words.get(key));
            straight_arrow(swatch).paint(&mut legend.canvas, class);
        }
    }

    let mut canvas = painter.curves;
    canvas.layer(painter.labels);
    let bottom = legend.finish(&mut canvas);
    let hover = stage.pointer.map(|at| Hover::new(at, painter.details));
    stage.finish(canvas, bottom, hover)
}

fn straight_arrow(swatch: Rect) -> Curve {
    let start = swatch.left_middle();
    let tip = swatch.right_middle();
    Curve {
        start,
        out: start.between(tip, 0.2),
        back: start.between(tip, 0.4),
        tip,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_those_in_a_cycle_reach_themselves() {
        let waits = [(0, 1), (1, 2), (2, 3), (3, 1), (4, 4), (15, 4)];
        let waits = waits.map(|(from, to)| Wait {
            from,
            to,
            what: msg!("plain"),
        });
        let reach = reach(&waits.each_ref());
        let circling: Vec<_> = (0..MOST_WAITERS)
            .filter(|&waiter| reach[waiter] >> waiter & 1 == 1)
            .collect();
        assert_eq!(circling, [1, 2, 3, 4]);
    }
}
