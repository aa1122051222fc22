//! Who waits for whom: waiters on a ring, with the arrows of a cycle marked.

use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish, wrapped};
use crate::panels::marks::{clipped, owner_class};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::models::{Wait, Waiter, Waits};
use lockstep_protocol::msg;

const MOST_WAITERS: usize = 16;
const RADIUS: f64 = 14.0;
const TEXT_LINE: f64 = 14.0;
/// Where along its arrow a label may go, best first.
const LABEL_PLACES: [f64; 5] = [0.5, 0.38, 0.62, 0.27, 0.73];

/// Clockwise from the top left. They are evenly spaced down each side, so that their names never meet.
fn ring(count: usize, Point(width, height): Point) -> Vec<Point> {
    let (left, reach) = (
        (count / 2).max(1),
        (0.2 * width).min(if count > 6 { 150.0 } else { 105.0 }),
    );
    let place = |side: f64, row: usize, rows: usize| {
        let down = (2 * row + 1) as f64 / rows as f64 - 1.0;
        Point(
            width / 2.0 + side * reach * (1.0 - 0.9 * down * down).sqrt(),
            height / 2.0 * (1.0 + down),
        )
    };
    let seat = |index: usize| match index {
        0 => place(-1.0, 0, left),
        _ if index <= count - left => place(1.0, index - 1, count - left),
        _ => place(-1.0, count - index, left),
    };
    (0..count).map(seat).collect()
}

/// For each waiter, a bit for every one that it waits for, directly or not.
fn reach(arrows: &[&Wait]) -> [u16; MOST_WAITERS] {
    let mut reach = [0; MOST_WAITERS];
    for _ in 0..MOST_WAITERS {
        for wait in arrows {
            reach[wait.from as usize] |= 1 << wait.to | reach[wait.to as usize];
        }
    }
    reach
}

/// An arrow to the next waiter follows the ring, and one with a reverse keeps to its own left. The rest bend
/// inwards, clear of the waiters that they pass.
fn bend(from: usize, to: usize, count: usize, arrows: &[&Wait]) -> f64 {
    let returned = arrows
        .iter()
        .any(|wait| (wait.to as usize, wait.from as usize) == (from, to));
    match (to + count - from) % count {
        _ if returned => 0.17,
        1 => 0.12,
        ahead if ahead + 1 == count => -0.12,
        ahead if 2 * ahead == count => 0.05,
        ahead if 2 * ahead < count => -0.22,
        _ => 0.22,
    }
}

/// A cubic Bézier curve.
struct Curve([Point; 4]);

impl Curve {
    /// It bends to its left, or the other way if `bend` is negative.
    fn between(from: Point, to: Point, bend: f64) -> Self {
        let bend = (to - from).turned() * bend;
        let (out, back) = (from.between(to, 0.3) + bend, from.between(to, 0.7) + bend);
        Self([
            from.towards(out, RADIUS + 2.0),
            out,
            back,
            to.towards(back, RADIUS + 3.0),
        ])
    }

    /// From a waiter to itself, on the inside of the ring.
    fn around(at: Point, inwards: f64) -> Self {
        let (out, back) = (
            at + Point(62.0 * inwards, -38.0),
            at + Point(62.0 * inwards, 38.0),
        );
        Self([
            at.towards(out, RADIUS + 2.0),
            out,
            back,
            at.towards(back, RADIUS + 3.0),
        ])
    }

    fn at(&self, share: f64) -> Point {
        let [a, b, c, d] = self.0;
        let middle = b.between(c, share);
        let (early, late) = (a.between(b, share), c.between(d, share));
        early
            .between(middle, share)
            .between(middle.between(late, share), share)
    }

    fn paint(&self, canvas: &mut Canvas, class: &'static str) {
        let [start, out, back, tip] = self.0;
        let (mut shaft, mut head, mut layer) =
            (Path::default(), Path::default(), Canvas::default());
        shaft.command('M', &[start]);
        shaft.command('C', &[out, back, tip.towards(back, 7.0)]);
        head.head(back, tip, 9.0);
        layer.path("shaft", shaft);
        layer.path("head", head);
        canvas.group(class, 0, layer);
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    Rect::around(a.centre(), a.width + b.width, a.height + b.height).holds(Some(b.centre()))
}

/// Its disc, and outside the ring its name and state. Returns the room that they take.
fn waiter(
    canvas: &mut Canvas,
    waiter: &Waiter,
    at: Point,
    most_lines: usize,
    stage: &Stage,
) -> Rect {
    canvas.circle(["block ", owner_class(waiter.owner)].concat(), at, RADIUS);
    canvas.text("middle inverse", at, waiter.owner.to_string());
    let left = at.0 < stage.width / 2.0;
    let x = if left {
        at.0 - RADIUS - 6.0
    } else {
        at.0 + RADIUS + 6.0
    };
    let room = if left { x } else { stage.width - x };
    let mut state = wrapped(&stage.words.text(&waiter.state), room / 0.85);
    if state.len() > most_lines {
        let rest = state.split_off(most_lines - 1).concat();
        state.push(rest);
    }
    let (name, top) = (
        clipped(&stage.words.text(&waiter.name), room),
        at.1 - TEXT_LINE * state.len() as f64 / 2.0,
    );
    let (mut width, height) = (text_width(&name), TEXT_LINE * (state.len() + 1) as f64);
    canvas.text(
        if left { "end strong" } else { "strong" },
        Point(x, top),
        name,
    );
    for (row, line) in (1..).zip(state) {
        let line = clipped(line.trim_end(), room / 0.85);
        width = width.max(0.85 * text_width(&line));
        let class = if left {
            "end small quiet"
        } else {
            "small quiet"
        };
        canvas.text(class, Point(x, top + TEXT_LINE * f64::from(row)), line);
    }
    let edge = if left { x - width } else { at.0 - RADIUS };
    Rect::new(
        edge,
        at.1 - height / 2.0,
        width + 2.0 * RADIUS + 6.0,
        height,
    )
}

pub fn draw(picture: &Waits, stage: &Stage) -> Drawing {
    let waiters = &picture.waiters[..picture.waiters.len().min(MOST_WAITERS)];
    let known = |wait: &&Wait| (wait.from.max(wait.to) as usize) < waiters.len();
    let arrows: Vec<&Wait> = picture.arrows.iter().filter(known).collect();
    let rows = waiters.len().div_ceil(2);
    let (pitch, most_lines) = if rows > 3 { (50.0, 2) } else { (76.0, 3) };
    let height = (pitch * rows as f64).max(84.0);
    let (seats, reach) = (
        ring(waiters.len(), Point(stage.width, height)),
        reach(&arrows),
    );

    let (mut canvas, mut labels, mut taken, mut hover) =
        (Canvas::default(), Canvas::default(), Vec::new(), None);
    let mut offer = |details| {
        hover = stage.pointer.map(|at| Hover {
            at,
            details,
            edits: Vec::new(),
        })
    };
    for (each, &at) in waiters.iter().zip(&seats) {
        let room = waiter(&mut labels, each, at, most_lines, stage);
        if room.holds(stage.pointer) {
            offer(vec![each.name.clone(), each.state.clone()]);
        }
        taken.push(room);
    }
    let in_cycle = |wait: &Wait| reach[wait.to as usize] >> wait.from & 1 == 1;
    // The labels of a cycle have the first choice of places.
    let (cycle, rest): (Vec<&Wait>, Vec<&Wait>) = arrows.iter().partition(|wait| in_cycle(wait));
    for wait in cycle.iter().chain(&rest) {
        let (from, to) = (wait.from as usize, wait.to as usize);
        let inwards = (stage.width / 2.0 - seats[from].0).signum();
        let curve = if from == to {
            Curve::around(seats[from], inwards)
        } else {
            Curve::between(
                seats[from],
                seats[to],
                bend(from, to, waiters.len(), &arrows),
            )
        };
        curve.paint(
            &mut canvas,
            if in_cycle(wait) { "pass cycle" } else { "pass" },
        );
        let what = clipped(&stage.words.text(&wait.what), 0.36 * stage.width);
        let width = 0.85 * text_width(&what) + 4.0;
        let aside = Point(
            if from == to {
                inwards * (width / 2.0 + 2.0)
            } else {
                0.0
            },
            0.0,
        );
        let places =
            LABEL_PLACES.map(|share| Rect::around(curve.at(share) + aside, width, TEXT_LINE));
        if let Some(&place) = places
            .iter()
            .find(|&&place| !taken.iter().any(|&other| overlap(place, other)))
        {
            let class = if in_cycle(wait) {
                "middle small alarm"
            } else {
                "middle small"
            };
            labels.rect("backing", place, 4.0);
            labels.text(class, place.centre(), what);
            taken.push(place);
        }
        if (2..15).any(|part| {
            Rect::around(curve.at(f64::from(part) / 16.0), 20.0, 20.0).holds(stage.pointer)
        }) {
            let (from, to) = (waiters[from].name.clone(), waiters[to].name.clone());
            offer(vec![msg!("waits.arrow", from, to), wait.what.clone()]);
        }
    }
    canvas.group("", 0, labels);
    let kinds = [
        (&cycle, "waits.cycle", "pass cycle"),
        (&rest, "waits.other", "pass"),
    ];
    let kinds: Vec<_> = kinds
        .iter()
        .filter(|(arrows, ..)| !arrows.is_empty())
        .collect();
    let entries = kinds
        .iter()
        .map(|(_, key, _)| stage.words.get(key))
        .collect();
    let bottom = canvas.legend(height, stage.width, entries, &|canvas, index, rect| {
        let along = |share: f64| rect.centre() + Point(rect.width * (share - 0.5), 0.0);
        Curve([0.0, 0.2, 0.4, 1.0].map(along)).paint(canvas, kinds[index].2);
    });
    finish(canvas, bottom, hover, stage)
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
